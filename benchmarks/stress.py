"""Run the prover and the refuter apart on generated statements, and report any that both settle.

python benchmarks/stress.py RESULTS.jsonl --seeds 0 100000   # skips statements that it has
python benchmarks/stress.py RESULTS.jsonl                    # only reports
python benchmarks/stress.py --show SEED
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path

from benchmarks.tables import head, row
from tests.stress.judging import DECIDED, FINDINGS, Judgement, judge, unjudged
from tests.stress.statements import KINDS, fingerprint, generate, kind_of
from verify.assignments.workers import Limits, Stopped, each
from verify.collector import rare_collections
from verify.language.terms import OPERATIONS

LIMITS = Limits(seconds=120, megabytes=5000)
OUTCOMES = (*DECIDED, "vacuous", "undecided")


def stored(results: Path) -> list[Judgement]:
    lines = results.read_text("utf-8").splitlines() if results.exists() else []
    return [Judgement(**json.loads(line)) for line in lines]


def with_new_statements(seeds: Iterable[int], judged: list[Judgement]) -> Iterator[int]:
    done, seen = {j.seed for j in judged}, {j.fingerprint for j in judged}
    for seed in seeds:
        if seed not in done and (key := fingerprint(generate(seed).statement)) not in seen:
            seen.add(key)
            yield seed


@rare_collections()
def judged_in_a_worker(seed: int) -> Judgement:
    return judge(seed)


def run(results: Path, seeds: Iterable[int], workers: int) -> None:
    tasks = [(seed,) for seed in with_new_statements(seeds, stored(results))]
    with results.open("a", encoding="utf-8", buffering=1) as file:
        for task, judgement in each(judged_in_a_worker, tasks, workers, LIMITS):
            if isinstance(judgement, Stopped):
                judgement = replace(unjudged(*tasks[task])[1], detail=judgement.why)
            print(json.dumps(asdict(judgement)), file=file)


def print_outcomes(judgements: list[Judgement]) -> None:
    groups = defaultdict(list)
    for judgement in sorted(judgements, key=lambda judgement: judgement.kind):
        groups[judgement.kind].append(judgement)
    groups["Made true"] = [judgement for judgement in judgements if judgement.is_true]
    groups["Near misses"] = [judgement for judgement in judgements if not judgement.is_true]
    groups["All"] = judgements
    titles = "Kind", "Statements", *map(str.capitalize, OUTCOMES), "Prover, ms", "Refuter, ms"
    print("\n" + head(*titles))
    for name, group in groups.items():
        counts = Counter(judgement.outcome for judgement in group)
        totals = [sum(j.seconds.get(side, 0) for j in group) for side in ("prover", "refuter")]
        means = [round(1000 * total / max(len(group), 1)) for total in totals]
        print(row(name, len(group), *(counts[outcome] for outcome in OUTCOMES), *means))


def print_operations(judgements: list[Judgement]) -> None:
    decided = [judgement for judgement in judgements if judgement.outcome in DECIDED]
    refuted = Counter(op for j in decided if j.outcome == "refuted" for op in j.operations)
    proved = Counter(op for j in decided if j.outcome != "refuted" for op in j.operations)
    generated = Counter(op for judgement in judgements for op in judgement.operations)
    print("\n" + head("Operation", "In statements", "In proved ones", "In refuted ones"))
    for op in sorted(OPERATIONS, key=lambda op: -generated[op]):
        print(row(op, generated[op], proved[op], refuted[op]))


def report(results: Path) -> bool:
    everything = stored(results)  # the files of two runs may have been joined
    judgements = list({judgement.fingerprint: judgement for judgement in everything}.values())
    print_operations(judgements)
    print_outcomes(judgements)
    print(f"\n{sum(j.by_normal_form for j in judgements):,} proofs need only the normal form.")
    findings = [judgement for judgement in everything if judgement.outcome in FINDINGS]
    print(", ".join(f"{name}: {sum(j.outcome == name for j in findings)}" for name in FINDINGS))
    for judgement in findings:
        print(f"seed {judgement.seed}: {judgement.outcome}", *judgement.detail.splitlines()[-1:])
    return not findings


def show(seed: int) -> bool:
    stated, about = unjudged(seed)
    print(f"{about.kind}, {'made true' if about.is_true else 'a near miss'}")
    print(*(f"given {h}" for h in stated.given), f"claim {stated.claim}", sep="\n", flush=True)
    judgement = judge(seed)
    print(judgement.outcome, judgement.detail)
    return judgement.outcome not in FINDINGS


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    wanted = parser.add_mutually_exclusive_group(required=True)
    wanted.add_argument("results", nargs="?", type=Path)
    wanted.add_argument("--show", type=int, metavar="SEED")
    parser.add_argument("--seeds", nargs=2, type=int, metavar=("FIRST", "END"))
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS, metavar="KIND")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8")
    if options.results is None:
        sys.exit(not show(options.show))
    if options.seeds:
        seeds = (seed for seed in range(*options.seeds) if kind_of(seed) in options.kinds)
        run(options.results, seeds, max(options.workers, 1))
    elif not options.results.exists():
        parser.error(f"{options.results} does not exist: give --seeds to make it")
    sys.exit(not report(options.results))


if __name__ == "__main__":
    main()
