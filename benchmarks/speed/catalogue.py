"""Proofs and property tests, beside plain SymPy and Hypothesis, and beside PEPit."""

from collections.abc import Iterator
from functools import cache, partial
from statistics import geometric_mean, median

from benchmarks.speed.rows import (
    BASELINE,
    COMMAND,
    PYTEST,
    PYTHON,
    TWICE_AS_FAST,
    Row,
    in_baselines,
    repeated,
)
from benchmarks.speed.timing import imports_aside, medians, pytest, python, timed, verify
from tests.catalogue.headlines import HEADLINE

SEEDS = 5
IN_THE_BASELINE = {
    "gd": ["gd_converges"],
    "rate": ["optimal_step_size", "optimal_contraction"],
    "unbiased": ["sgd_unbiased"],
    "jensen": ["jensen_finite"],
    "minimum": ["stationary_is_global_minimum", "unique_global_minimum"],
    "gap": ["loss_gap"],
}
SHARED = [name for names in IN_THE_BASELINE.values() for name in names]
RATE = "gd_convex_rate"
_PEPIT_IMPORT = "from PEPit.examples.unconstrained_convex_minimization import wc_gradient_descent"
_PEPIT_WORK = "wc_gradient_descent(L=1, gamma=1, n=20, verbose=-1)"


@cache
def results() -> dict:
    from verify.catalogue import find

    return {result.name: result for result in find()}


def _items(names: list[str], check: str = "") -> list[str]:
    return [f"{results()[name].place.file}::{name}{check}" for name in names]


def _proving(names: list[str]):
    import z3  # noqa: F401

    from verify import Theorem

    theorems = [results()[name] for name in names if isinstance(results()[name], Theorem)]
    return lambda: [theorem.check() for theorem in theorems]


def _plain_sympy():
    from benchmarks import baseline

    return lambda: [getattr(baseline, f"test_{name}_sympy")() for name in IN_THE_BASELINE]


def _pepit():
    exec(f"import cvxpy; {_PEPIT_IMPORT}", names := {})
    return partial(exec, _PEPIT_WORK, names)


def proofs(is_small: bool) -> Iterator[Row]:
    work, peer = f"`{RATE}` and its lemmas, for every t", "PEPit, t = 20"
    ours, theirs = medians(
        partial(imports_aside, _proving, [RATE]), partial(imports_aside, _pepit), rounds=5
    )
    yield Row(work, PYTHON, ours, peer, theirs, TWICE_AS_FAST)
    ours, theirs = medians(
        partial(verify, "show", RATE), partial(python, "-c", f"{_PEPIT_IMPORT}; {_PEPIT_WORK}")
    )
    yield Row(work, COMMAND, ours, peer, theirs, TWICE_AS_FAST)
    work, peer = "The baseline's six results, with their lemmas", "SymPy, in part"
    ours, theirs = medians(
        partial(imports_aside, _proving, SHARED), partial(imports_aside, _plain_sympy)
    )
    yield Row(work, PYTHON, ours, peer, theirs)
    ours, theirs = medians(
        partial(pytest, *_items(SHARED, "::proof")), partial(pytest, BASELINE, "-k", "sympy")
    )
    yield Row(work, PYTEST, ours, peer, theirs)
    if not is_small:
        seconds = imports_aside(_proving, list(results()))
        yield in_baselines("Every theorem of the catalogue", PYTHON, seconds)


def _samples(names: list[str], seed: int = 0) -> int:
    from verify.numeric.checking import PropertyCheck

    return sum(PropertyCheck(results()[n].sampled, n).run(seed).samples for n in names)


def _examples(name: str, seed: int) -> int:
    import hypothesis

    from benchmarks import baseline

    hypothesis.seed(seed)(getattr(baseline, f"test_{name}_property"))()
    return hypothesis.settings().max_examples


def _thousand_samples(name: str) -> list[float]:
    """Our seconds, and the baseline's."""
    sides = partial(_samples, IN_THE_BASELINE[name]), partial(_examples, name)
    runs = [[timed(side, seed) for side in sides] for seed in range(SEEDS)]
    return [median(1000 * s / count for s, count in own) for own in zip(*runs, strict=True)]


def properties(is_small: bool) -> Iterator[Row]:
    times = [_thousand_samples(name) for name in IN_THE_BASELINE]
    for names, (ours, theirs) in zip(IN_THE_BASELINE.values(), times, strict=True):
        work = f"1,000 samples of `{'`, `'.join(names)}`"
        yield Row(work, PYTHON, ours, "Hypothesis", theirs, TWICE_AS_FAST)
    ours, theirs = map(geometric_mean, zip(*times, strict=True))
    yield Row("Their geometric mean", PYTHON, ours, "Hypothesis", theirs, 1 / 100)
    ours, theirs = medians(
        partial(pytest, *_items(SHARED, "::property")), partial(pytest, BASELINE, "-k", "property")
    )
    examples = sum(_examples(name, 0) for name in IN_THE_BASELINE)
    work = f"One run of those tests: {_samples(SHARED):,} samples"
    yield Row(work, PYTEST, ours, f"Hypothesis, {examples:,} examples", theirs)


def _probing(name: str):
    from verify import probe

    return partial(probe, results()[name])


def checklist(is_small: bool) -> Iterator[Row]:
    """Both checks of each result."""
    yield repeated("`verify list`, which checks nothing", COMMAND, partial(verify, "list"))
    work = "Probing `gd_converges`"
    yield repeated(work, COMMAND, partial(verify, "probe", "gd_converges"))
    yield repeated(work, PYTHON, partial(imports_aside, _probing, "gd_converges"))
    names = [*HEADLINE, "loss_gap_as_printed"]
    work = f"The {len(names)} headline results"
    yield repeated(work, PYTEST, partial(pytest, *_items(names)), aim=3)
    if not is_small:
        work = f"All {len(results())} results"
        yield in_baselines(work, PYTEST, pytest("theorems"), aim=20)
        yield in_baselines(work, COMMAND, checking_everything(), aim=20)


@cache
def checking_everything() -> float:
    return verify("list", "--json")
