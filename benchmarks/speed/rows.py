"""One measurement beside another, as a row of a Markdown table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from benchmarks.speed.timing import medians, pytest
from benchmarks.tables import head, row

BASELINE = "benchmarks/baseline.py"
TWICE_AS_FAST = 1 / 2
COMMAND, PYTEST, PYTHON = "command", "pytest", "Python"
HEAD = head("Work", "Through", "Time", "Beside", "Its time", "Ratio", "Aim")


@dataclass(frozen=True)
class Row:
    work: str
    interface: str
    seconds: float
    peer: str
    peer_seconds: float
    aim: float | None = None
    """The most that the ratio should be."""

    def __str__(self) -> str:
        ratio = self.seconds / self.peer_seconds
        aim = "" if self.aim is None else _ratio(self.aim) + ", missed" * (ratio > self.aim)
        times = _time(self.seconds), self.peer, _time(self.peer_seconds)
        return row(self.work, self.interface, *times, _ratio(ratio), aim)


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.1 else f"{seconds:.3g} s"


def _ratio(ratio: float) -> str:
    return f"1/{1 / ratio:.0f}" if 0 < ratio < 0.1 else f"{ratio:.{2 if ratio < 1 else 3}g}"


@cache
def baseline() -> float:
    """B, the yardstick for work that no peer does."""
    return medians(lambda: pytest(BASELINE))[0]


def in_baselines(work: str, interface: str, seconds: float, aim: float | None = None) -> Row:
    return Row(work, interface, seconds, "B", baseline(), aim)


def repeated(
    work: str, interface: str, measure: Callable[[], float], aim: float | None = None
) -> Row:
    return in_baselines(work, interface, *medians(measure), aim)
