"""Whether two scalar formulas are equal, beside Math-Verify.

A line of `identities.jsonl` has a formula, one that equals it wherever both are defined, and one
with a slip. They are model-written and model-labelled, and nothing is tuned to them.
"""

import json
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.speed.rows import COMMAND, PYTHON, TWICE_AS_FAST, Row
from benchmarks.speed.timing import ROUNDS, in_new_process, medians, timed, verify
from benchmarks.tables import head, row

PEER = "Math-Verify"
_EQUAL = {"proved": True, "conditional": True, "refuted": False}
_ANY_VERDICT = range(4)
Judge = Callable[[str, str], bool | None]
"""None is for no answer."""


class Pair(NamedTuple):
    left: str
    right: str
    is_equal: bool


class Run(NamedTuple):
    start_up: float
    """From the start of the process to the end of the first pair."""
    seconds: list[float]
    answers: list[bool | None]


def pairs() -> list[Pair]:
    """Every other line comes first, so that each half has every kind of formula."""
    lines = Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines()
    cases = map(json.loads, [*lines[::2], *lines[1::2]])
    return [
        Pair(case["left"], case[key], key == "right") for case in cases for key in ("right", "slip")
    ]


def worksheet(left: str, right: str) -> str:
    """Its letters are declared real, as the peer takes them to be."""
    letters = sorted(set(re.findall("[abcnptxyz]", re.sub(r"\\[a-zA-Z]+", "", left + right))))
    declaration = rf"Let ${', '.join(letters)} \in \mathbb{{R}}$." if letters else ""
    return f"{declaration}\n\n$${left} = {right}$$\n"


def ours(with_hints: bool = False) -> Judge:
    from verify import decide
    from verify.reader import read

    def judge(left: str, right: str) -> bool | None:
        for step in read(worksheet(left, right)).claims:
            verdict = decide(step.claim, step.given)
            if with_hints:
                str(verdict)
            if not (step.gap and verdict.kind == "refuted"):  # as with sin, which is unknown
                return _EQUAL.get(verdict.kind)
        return None

    return judge


def theirs() -> Judge:
    """With its defaults, except that it must not take letters such as `ab` for a unit."""
    from dataclasses import replace

    import math_verify

    default = math_verify.LatexExtractionConfig()
    no_units = replace(default.normalization_config, units=False)
    targets = [replace(default, normalization_config=no_units)]
    return lambda *sides: math_verify.verify(*(math_verify.parse(f"${s}$", targets) for s in sides))


def _run(side: Callable[[], Judge], count: int | None = None) -> Run:
    judge, (first, *others) = side(), pairs()[:count]
    runs = [timed(judge, first.left, first.right)]
    start_up = time.process_time()
    runs += [timed(judge, pair.left, pair.right) for pair in others]
    return Run(start_up, *map(list, zip(*runs, strict=True)))


def _score(name: str, run: Run) -> str:
    counts = Counter(zip((pair.is_equal for pair in pairs()), run.answers, strict=True))
    cells = (counts[label, said] for label in (True, False) for said in (label, not label, None))
    return row(name, *cells)


def _through_the_command(count: int) -> Row:
    with TemporaryDirectory() as folder:
        parts = (f"# Part\n\n{worksheet(left, right)}\n" for left, right, _ in pairs()[:count])
        (sheet := Path(folder, "pairs.md")).write_text("".join(parts), "utf-8")
        own, other = medians(
            partial(verify, "check", sheet, statuses=_ANY_VERDICT),
            lambda: timed(in_new_process, _run, theirs, count)[0],
        )
    work = "One pair" if count == 1 else f"{count} pairs, with hints"
    return Row(work, COMMAND, own, PEER, other, TWICE_AS_FAST)


def identities(is_small: bool) -> Iterator[Row | str]:
    sides = ours, partial(ours, with_hints=True), theirs
    rounds = [[in_new_process(_run, side) for side in sides] for _ in range(ROUNDS)]
    plain, hinted, peer = zip(*rounds, strict=True)
    half = len(pairs()) // 2

    def compared(work: str, measure: Callable[[Run], float], runs: tuple[Run, ...] = plain) -> Row:
        own, other = (median(map(measure, each)) for each in (runs, peer))
        return Row(work, PYTHON, own, PEER, other, TWICE_AS_FAST if runs is plain else None)

    yield compared("Start-up: the imports, and one pair", lambda run: run.start_up)
    yield compared(f"Warming up: the next {half - 1} pairs", lambda run: sum(run.seconds[1:half]))
    yield compared(f"Steady: the other {half} pairs", lambda run: sum(run.seconds[half:]))
    yield compared("Steady: the median pair", lambda run: median(run.seconds[half:]))
    yield compared("Steady, with a hint for each slip", lambda run: sum(run.seconds[half:]), hinted)
    yield _through_the_command(1)
    yield _through_the_command(len(pairs()))
    kinds = (f"{half} {kind} pairs: right" for kind in ("equal", "unequal"))
    yield "\n" + head("", *(title for kind in kinds for title in (kind, "wrong", "no answer")))
    yield _score("`verify`", plain[0])
    yield _score(PEER, peer[0])
