"""Failures, placed in the author's file."""

import os
import sys
import traceback
from pathlib import Path
from types import FrameType
from typing import NamedTuple

_ENGINE = f"{Path(__file__).parents[1]}{os.sep}"


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        path = Path(self.file)
        shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        return f"{shown}:{self.line}"


class ProofError(Exception):
    """A proof does not check. The message is for the author, and needs no traceback."""

    def __init__(self, place: Place, message: str, *details: str) -> None:
        super().__init__("\n".join([f"{place}: {message}", *details]))
        self.place = place


def _is_authors(file: str) -> bool:
    return not file.startswith((_ENGINE, "<frozen")) and Path(file).name != "contextlib.py"


def caller() -> Place:
    """The line of the author's code that is running."""
    frame: FrameType = sys._getframe(1)
    while frame.f_back is not None and not _is_authors(frame.f_code.co_filename):
        frame = frame.f_back
    return Place(frame.f_code.co_filename, frame.f_lineno)


def origin(error: BaseException, default: Place) -> Place:
    """The last line of the author's code on the way to an error."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return Place(error.filename, error.lineno)
    places = [
        Place(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)
    ]
    own = [p for p in places if p.file == default.file]
    beside = [p for p in places if _is_authors(p.file) and "site-packages" not in p.file]
    return (beside or own or [default])[-1]


def explained(error: Exception, default: Place) -> ProofError:
    """Any error that the author's code ran into, as a message about their line."""
    if isinstance(error, ProofError):
        return error
    ours = type(error).__module__.startswith("verify.")
    return ProofError(
        origin(error, default), str(error) if ours else f"{type(error).__name__}: {error}"
    )
