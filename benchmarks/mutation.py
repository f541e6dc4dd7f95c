"""Change each theorem's statement in one place, and see what the two checks make of it.

A mutant counts as false unless the kernel proves it. docs/mutation.md has the method.
"""

import argparse
import json
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from random import Random
from typing import NamedTuple, TypeVar

from benchmarks.caps import OutOfTime, capped_time
from benchmarks.mutant_proofs import proved_by
from benchmarks.mutants import KINDS, Mutant, mutants
from verify import ProofError, Theorem
from verify.catalogue import find
from verify.numeric import find_undefined
from verify.numeric.checking import PropertyCheck, Report

VERDICTS = ("refuted", "proved", "ill-formed", "survived", "crashed", "unsound")
FAULTS = ("crashed", "unsound")
LONGEST_SECONDS = 8
"""Of processor time, for each check of one mutant."""
OUT_OF_TIME = "ran out of time"

Value = TypeVar("Value")


class Task(NamedTuple):
    theorem: str
    place: int
    """Among the theorem's mutants."""
    seed: int = 0
    kernel: bool = True
    """Whether the kernel is also run on a mutant that is refuted."""


@dataclass(frozen=True)
class Outcome:
    theorem: str
    kind: str
    change: str
    verdict: str
    detail: str
    seconds: float


@cache
def theorems() -> dict[str, Theorem]:
    return {result.name: result for result in find() if isinstance(result, Theorem)}


@cache
def mutants_of(name: str) -> list[Mutant]:
    return mutants(theorems()[name].statement)


def _in_time(work: Callable[[], Value]) -> Value | None:
    """None if it takes too long."""
    with suppress(OutOfTime), capped_time(LONGEST_SECONDS, is_fatal=False):
        return work()
    return None


def judged(original: Theorem, mutant: Mutant, seed: int, kernel: bool = True) -> tuple[str, str]:
    """A verdict, and the evidence for it."""
    report = _in_time(lambda: PropertyCheck(mutant.statement, original.name).run(seed))
    found = None if report is None else report.counterexample
    if found is not None and not kernel:
        return "refuted", str(found)
    means = _in_time(lambda: proved_by(original, mutant) or "")
    late = [f"the kernel {OUT_OF_TIME}"] if means is None else []
    if found is not None:
        if means:
            return "unsound", f"proved by {means}, but {found}"
        return "refuted", "; ".join([str(found), *late])
    if means:
        return "proved", means
    if undefined := _in_time(lambda: find_undefined(mutant.statement)):
        return "ill-formed", f"the claim needs {undefined.claim}"
    return "survived", "; ".join([*_remarks(report), *late])


def _remarks(report: Report | None) -> Iterator[str]:
    if report is None:
        yield f"the property test {OUT_OF_TIME}"
        return
    yield f"{report.samples} samples"
    if report.problem:
        yield report.problem
    if report.unconfirmed:
        yield f"{report.unconfirmed} unconfirmed"
    if report.unsampled:
        yield "a part is unsampled"


def outcome(task: Task) -> Outcome:
    started, mutant = time.process_time(), mutants_of(task.theorem)[task.place]
    try:
        verdict, detail = judged(theorems()[task.theorem], mutant, task.seed, task.kernel)
    except Exception as error:
        # One fault should not lose a long run. It counts against the rate, and fails the command.
        place = traceback.extract_tb(error.__traceback__)[-1]
        verdict, detail = "crashed", f"{error!r} at {place.filename}:{place.lineno}"
    seconds = round(time.process_time() - started, 2)
    return Outcome(task.theorem, mutant.kind, mutant.change, verdict, detail, seconds)


def tasks(
    names: Iterable[str], seed: int, sample: int | None, kernel: bool = True, match: str = ""
) -> list[Task]:
    every = [
        Task(name, place, seed, kernel)
        for name in names
        for place, mutant in enumerate(mutants_of(name))
        if match in mutant.change
    ]
    if sample is None or sample >= len(every):
        return every
    return [every[k] for k in sorted(Random(seed).sample(range(len(every)), sample))]


def outcomes(chosen: Sequence[Task], jobs: int) -> Iterator[Outcome]:
    if jobs == 1:
        yield from map(outcome, chosen)
        return
    with ProcessPoolExecutor(jobs) as pool:
        yield from pool.map(outcome, chosen, chunksize=4)


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole}" + (f" ({part / whole:.1%})" if whole else "")


def summary(done: Sequence[Outcome]) -> Iterator[str]:
    for verdict in ("ill-formed", "survived", *FAULTS):
        for each in (each for each in done if each.verdict == verdict):
            yield f"{verdict}  {each.theorem}  {each.change}  [{each.detail}]"
    yield f"\n{'':12}" + "".join(f"{verdict:>12}" for verdict in VERDICTS)
    for kind in (*KINDS, "all"):
        counts = Counter(each.verdict for each in done if kind in (each.kind, "all"))
        yield f"{kind:12}" + "".join(f"{counts[verdict]:12}" for verdict in VERDICTS)
    refuted, unproved = counts["refuted"], len(done) - counts["proved"]
    well_formed = unproved - counts["ill-formed"]
    yield f"\nRefuted, of all that are not proved: {_share(refuted, unproved)}"
    yield f"Refuted, of those that are also well formed: {_share(refuted, well_formed)}"
    yield f"A check {OUT_OF_TIME} on {sum(OUT_OF_TIME in each.detail for each in done)}."


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a positive integer")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, every theorem")
    parser.add_argument("--seed", type=int, default=0, help="of the sample and the property tests")
    parser.add_argument("--sample", type=_positive, help="judge only this many mutants")
    parser.add_argument("--jobs", type=_positive, default=1, help="the number of processes")
    parser.add_argument("--match", default="", help="only the changes that contain this text")
    parser.add_argument("--json", action="store_true", help="print one object a mutant")
    parser.add_argument(
        "--quick", action="store_true", help="do not run the kernel on refuted mutants"
    )
    options = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8")
    if unknown := [name for name in options.names if name not in theorems()]:
        parser.error(f"no theorem is called {', '.join(unknown)}")
    names = options.names or theorems()
    chosen = tasks(names, options.seed, options.sample, not options.quick, options.match)
    for name in dict.fromkeys(task.theorem for task in chosen):
        try:
            theorems()[name].check()
        except ProofError:
            print(f"{name} is not proved, so its true mutants will survive", file=sys.stderr)
    done = []
    for each in outcomes(chosen, options.jobs):
        done.append(each)
        if options.json:
            print(json.dumps(asdict(each), ensure_ascii=False), flush=True)
    print(*summary(done), sep="\n", file=sys.stderr if options.json else sys.stdout)
    return int(any(each.verdict in FAULTS for each in done))


if __name__ == "__main__":
    sys.exit(main())
