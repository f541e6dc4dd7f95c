"""Work on several cores.

On Linux, workers are forked before Python 3.14, and that is safe only in a process with one thread.
OpenBLAS and z3 end theirs at a fork. Typst keeps its own, so a command writes its PDF last.
"""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concurrent.futures import Executor


_MOST_WORKERS_ON_WINDOWS = 61


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _MOST_WORKERS_ON_WINDOWS)


@contextmanager
def worker_pool(count: int) -> Iterator["Executor"]:
    """Work that has not started when the block ends is dropped."""
    from concurrent.futures import ProcessPoolExecutor  # slow to import

    # An interrupt ends a worker at once, and without a traceback.
    pool = ProcessPoolExecutor(
        count, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_DFL)
    )
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
