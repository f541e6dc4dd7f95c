"""How many seeds the slow tests try. `VERIFY_SEEDS=50 pytest tests/numeric` is the full run."""

import os

SEEDS = range(int(os.environ.get("VERIFY_SEEDS", "1")))
