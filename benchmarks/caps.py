"""Caps on a process's memory and processor time, where the platform has them.

They work from inside the process, and count processor time, so other work on the machine does not
change what a measurement finds.
"""

import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context

MOST_BYTES = 2**30


class OutOfTime(BaseException):
    """No `except Exception` of the product can swallow it."""


def capped_process() -> ProcessPoolExecutor:
    """A new one, with a cap on its memory."""
    return ProcessPoolExecutor(1, get_context("spawn"), cap_memory)


def cap_memory(most_bytes: int = MOST_BYTES) -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such cap, and macOS refuses
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))


@contextmanager
def capped_time(seconds: float, is_fatal: bool = True) -> Iterator[None]:
    """Python raises `OutOfTime`, and again each second if that is swallowed.

    Code in C does not notice, so if `is_fatal` the process is ended at twice the time.
    """
    if sys.platform == "win32":
        yield
        return

    def stop(*_: object) -> None:
        raise OutOfTime(f"more than {seconds:g} s of processor time")

    previous = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds, 1)
    signal.setitimer(signal.ITIMER_VIRTUAL, 2 * seconds if is_fatal else 0)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGPROF, previous)
