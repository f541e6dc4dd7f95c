import pytest

from tests.numeric.seeds import SEEDS
from verify import Theorem
from verify.catalogue import find
from verify.numeric.checking import PropertyCheck

THEOREMS = {r.name: r.statement for r in find() if isinstance(r, Theorem) and r.kind == "theorem"}
LEAST_SQUARES = [
    "gd_error_recurrence",
    "gd_error_bound",
    "contraction_factor",
    "gd_converges",
    "optimal_step_size",
    "optimal_contraction",
    "loss_gap",
]
OTHERS = [
    "sgd_unbiased",
    "jensen_finite",
    "jensen",
    "first_order_condition",
    "stationary_is_global_minimum",
    "unique_global_minimum",
]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", LEAST_SQUARES + OTHERS)
def test_a_headline_result_passes_many_varied_samples(name, seed):
    report = PropertyCheck(THEOREMS[name], name).run(seed)
    assert (report.counterexample, report.problem) == (None, None)
    assert report.draws >= 100
    assert report.samples >= 10_000
    assert report.large_share["d"] >= 0.5
    assert name in OTHERS or report.worst_condition >= 0.99e12
    assert [part.op for part in report.unsampled] == ["tends_to"] * (name == "gd_converges")
