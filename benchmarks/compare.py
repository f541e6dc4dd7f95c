"""Measure `verify` beside plain SymPy and Hypothesis (`baseline.py`), in one run."""

import os
import platform
import subprocess
import sys
import time
from pathlib import Path
from statistics import geometric_mean, median

import baseline
import hypothesis

from verify.catalogue import find
from verify.numeric.checking import PropertyCheck

ROOT = Path(__file__).resolve().parents[1]
REPEATS = 5
ROUNDS = 3
SAME_RESULT = {
    "test_gd_property": ["gd_converges"],
    "test_rate_property": ["optimal_step_size", "optimal_contraction"],
    "test_unbiased_property": ["sgd_unbiased"],
    "test_jensen_property": ["jensen_finite"],
    "test_minimum_property": ["stationary_is_global_minimum", "unique_global_minimum"],
    "test_gap_property": ["loss_gap"],
}
HEADLINE = [
    *(name for names in SAME_RESULT.values() for name in names),
    *("gd_error_recurrence", "gd_error_bound", "contraction_factor", "jensen"),
    *("first_order_condition", "loss_gap_as_printed"),
]
RESULTS = {result.name: result for result in find()}


def rate(run):
    """Samples a CPU second, where `run(seed)` says how many samples passed."""
    rates = []
    for seed in range(REPEATS):
        start = time.process_time()
        samples = run(seed)
        rates.append(samples / (time.process_time() - start))
    return median(rates)


def theirs(test):
    def run(seed):
        hypothesis.seed(seed)(getattr(baseline, test))()
        return hypothesis.settings().max_examples

    return rate(run)


def ours(names):
    return rate(
        lambda seed: sum(PropertyCheck(RESULTS[n].sampled, n).run(seed).samples for n in names)
    )


def wall_times(commands):
    """Medians. The commands take turns; the median leaves out a round that fills the caches."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    times = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            start = time.perf_counter()
            subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)
            times[name].append(time.perf_counter() - start)
    return {name: median(measured) for name, measured in times.items()}


def compare_samples():
    print("| Result | Baseline, samples/s | verify, samples/s | Ratio |\n| --- | --- | --- | --- |")
    ratios = []
    for test, names in SAME_RESULT.items():
        plain, batched = theirs(test), ours(names)
        ratios.append(batched / plain)
        print(f"| {', '.join(names)} | {plain:,.0f} | {batched:,.0f} | {ratios[-1]:.0f}× |")
    print(f"| Geometric mean | | | {geometric_mean(ratios):.0f}× |\n")


def compare_wall_times():
    pytest = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    command = [sys.executable, "-c", "import sys, verify.cli; sys.exit(verify.cli.main())"]
    times = wall_times(
        {
            "`pytest benchmarks/baseline.py`": [*pytest, "benchmarks/baseline.py"],
            f"pytest on the {len(HEADLINE)} headline results": [
                *pytest,
                *(f"{RESULTS[name].place.file}::{name}" for name in HEADLINE),
            ],
            "`pytest theorems/`": [*pytest, "theorems"],
            "`verify list`": [*command, "list"],
            "`verify show gd_converges`": [*command, "show", "gd_converges"],
        }
    )
    print("| Command | Wall time | Against the baseline |\n| --- | --- | --- |")
    for name, seconds in times.items():
        print(f"| {name} | {seconds:.2f} s | {seconds / next(iter(times.values())):.1f}× |")


_TIMED = """
import time
{imports}
start = time.process_time()
{work}
print(time.process_time() - start)
"""
PROOF_AND_PEER = {
    "Checking `gd_convex_rate` and its lemmas, for every t": _TIMED.format(
        imports="import z3; from theorems.rates.descent import gd_convex_rate",
        work="gd_convex_rate.check()",
    ),
    "PEPit, for t = 20": _TIMED.format(
        imports="import cvxpy; from PEPit.examples import unconstrained_convex_minimization as u",
        work="u.wc_gradient_descent(L=1, gamma=1, n=20, verbose=-1)",
    ),
}


def compare_with_pepit():
    """Each in a fresh process, so that no lemma is checked beforehand."""
    times = {name: [] for name in PROOF_AND_PEER}
    for _ in range(REPEATS):
        for name, script in PROOF_AND_PEER.items():
            times[name].append(float(subprocess.check_output([sys.executable, "-c", script])))
    proof, peer = map(median, times.values())
    print("\n| Work | CPU time, imports aside | Against PEPit |\n| --- | --- | --- |")
    for name, seconds in zip(times, (proof, peer), strict=True):
        print(f"| {name} | {seconds:.2f} s | {seconds / peer:.2f}× |")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    compare_samples()
    compare_wall_times()
    compare_with_pepit()
