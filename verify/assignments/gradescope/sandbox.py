"""Marks for a student's code, which runs in a process that can reach neither key nor results."""

import json
import os
import select
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from verify.assignments.exercises import CODE, Exercise
from verify.assignments.functions import Specification
from verify.assignments.marking.marks import Note, Outcome, for_review, full, nothing

_LONGEST_REPLY = 2**16
_SECONDS_TO_START = 30
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "LANG": "C.UTF-8"}


class _Raised(Exception):
    def __repr__(self) -> str:
        return str(self)


class _Sandbox:
    def __init__(self, function: str, seconds: float) -> None:
        self.ended = ""
        """Why it answers no more."""
        self._seconds = seconds
        self._deadline = time.monotonic() + _SECONDS_TO_START
        command = [sys.executable, "-I", str(Path(__file__).with_name("runner.py")), function]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd="/", env=_ENVIRONMENT
        )

    def start(self) -> None:
        """The code's own time counts from when the process is confined."""
        with suppress(_Raised):
            self.ask(None)
        self._deadline = time.monotonic() + self._seconds

    def ask(self, request: dict[str, Any] | None) -> Any:
        if not self.ended:
            try:
                reply = self._exchange(request)
            except TimeoutError:
                self.ended = f"the code took more than {self._seconds:g} s"
            except (OSError, ValueError, TypeError, RecursionError):
                self.ended = "the code ended its process, or returned far too much"
        if self.ended or "error" in reply:
            raise _Raised(self.ended or reply["error"])
        return reply.get("value")

    def _exchange(self, request: dict[str, Any] | None) -> dict[str, Any]:
        """Neither writing nor reading may block, whatever the code does."""
        inward, outward = self.process.stdin, self.process.stdout
        assert inward is not None
        assert outward is not None
        unsent, received = b"" if request is None else json.dumps(request).encode() + b"\n", b""
        while not received.endswith(b"\n"):
            left = self._deadline - time.monotonic()
            if left <= 0:
                raise TimeoutError
            readable, writable, _ = select.select([outward], [inward] * bool(unsent), [], left)
            if writable:
                unsent = unsent[os.write(inward.fileno(), unsent[: select.PIPE_BUF]) :]
            if readable:
                received += (more := os.read(outward.fileno(), _LONGEST_REPLY))
                if not more or len(received) > _LONGEST_REPLY:
                    raise ValueError
        return dict(json.loads(received))

    def __call__(self, *arguments: Any) -> Any:
        return self.ask({"call": [np.asarray(argument).tolist() for argument in arguments]})


def mark_code(exercise: Exercise, code: str, seconds: float) -> Outcome:
    if os.geteuid() != 0:
        return for_review("the code was not run: only root can confine it")
    sandbox = _Sandbox(exercise.function, seconds)
    with sandbox.process:
        try:
            return _tested(exercise, code, sandbox)
        finally:
            sandbox.process.kill()


def _tested(exercise: Exercise, code: str, sandbox: _Sandbox) -> Outcome:
    sandbox.start()
    if sandbox.ended:
        return for_review("the code was not run: its process could not be confined")
    try:
        if not sandbox.ask({"code": code}):
            return nothing(f"{CODE} does not define {exercise.function}")
    except _Raised as error:
        return for_review(sandbox.ended or f"{CODE} cannot be loaded: it raises {error}")
    failure = Specification(exercise).first_failure(sandbox)
    if sandbox.ended:
        return for_review(sandbox.ended)
    if failure is None:
        return full("it agrees with the formula on every input that was tried")
    detail = f"it {failure.problem}, but should return {failure.expected}"
    note = Note(CODE, "wrong", failure.call, "", f"it {failure.problem}", detail)
    return nothing("it fails on an input", note)
