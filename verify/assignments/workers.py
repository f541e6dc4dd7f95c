"""Work on every core, where a task that runs away is stopped and costs no other."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

import psutil

Result = TypeVar("Result")
_SECONDS_BETWEEN_LOOKS = 0.1
_MEGABYTES_OF_GROWTH = 200
"""A submission leaves 2 to 4 MB in the caches, and a new worker takes a second to warm up."""


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: int


@dataclass(frozen=True)
class Stopped:
    why: str


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers itself
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            function, arguments = connection.recv()
            try:
                result = function(*arguments)
            except Exception as error:
                result = Stopped(f"failed: {error}")
            connection.send(result)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _Worker:
    def __init__(self) -> None:
        self.connection, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self.task, self._since, self._least = 0, 0.0, inf

    def give(self, task: int, call: object) -> None:
        self.task, self._since = task, time.monotonic()
        with suppress(OSError):  # a death shows at the next look
            self.connection.send(call)

    @property
    def megabytes(self) -> float:
        with suppress(psutil.Error):
            return float(psutil.Process(self._process.pid).memory_info().rss / 2**20)
        return 0.0

    def outcome(self, limits: Limits) -> list[Any]:
        """Empty while the task goes on."""
        try:
            if self.connection.poll():
                return [self.connection.recv()]
        except (EOFError, OSError):
            return [Stopped("ended the process that it ran in")]
        if time.monotonic() - self._since > limits.seconds:
            return [Stopped(f"took more than {limits.seconds:g} s")]
        if self.megabytes > limits.megabytes:
            return [Stopped(f"took more than {limits.megabytes} MB")]
        return []

    def is_spent(self, limits: Limits) -> bool:
        """Between tasks: whether those so far have left so much that it could cost the next."""
        size = self.megabytes
        self._least = min(self._least, size)
        return size > min(self._least + _MEGABYTES_OF_GROWTH, limits.megabytes / 2)

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


def each(
    function: Callable[..., Result], tasks: Sequence[tuple[Any, ...]], count: int, limits: Limits
) -> Generator[tuple[int, Result | Stopped], None, None]:
    """Each task's number with its result, as they finish."""
    waiting = list(enumerate(tasks))[::-1]
    busy: list[_Worker] = []
    idle: list[_Worker] = []
    try:
        while waiting or busy:
            while waiting and len(busy) < count:
                busy.append(idle.pop() if idle else _Worker())
                number, arguments = waiting.pop()
                busy[-1].give(number, (function, arguments))
            wait([worker.connection for worker in busy], _SECONDS_BETWEEN_LOOKS)
            for worker in list(busy):
                for result in worker.outcome(limits):
                    busy.remove(worker)
                    if isinstance(result, Stopped) or worker.is_spent(limits):
                        worker.end()
                    else:
                        idle.append(worker)
                    yield worker.task, result
    finally:
        for worker in (*busy, *idle):
            worker.end()
