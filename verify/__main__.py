"""The process of the command `verify`, which `python -m verify` starts too."""

import gc
import sys

from verify.cli import main
from verify.collector import rare_collections


@rare_collections()
def program() -> int:
    """What is loaded stays until the end, so the collector is spared looking through it."""
    gc.freeze()
    try:
        return main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    sys.exit(program())
