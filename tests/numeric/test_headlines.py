import pytest

from tests.catalogue.headlines import HEADLINE, OF_LEAST_SQUARES
from tests.numeric.checks import check_true, each_seed
from verify.catalogue import find

THEOREMS = {result.name: result.statement for result in find() if result.kind == "theorem"}


@each_seed
@pytest.mark.parametrize("name", HEADLINE)
def test_a_headline_result_passes_many_varied_samples(name, seed):
    limits = [part for part in THEOREMS[name].claim.args if part.op == "tends_to"]
    assert len(limits) == (name == "gd_converges")
    report = check_true(THEOREMS[name], seed, samples=10_000, unsampled=limits)
    assert report.draws >= 100
    assert report.large_share["d"] >= 0.5
    assert name not in OF_LEAST_SQUARES or report.worst_condition >= 0.99e12
