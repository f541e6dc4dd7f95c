"""Each erratum is refuted from its statement alone, by a counterexample that a reader can check."""

import pytest

from tests.numeric.checks import check_small, each_refuter, each_seed
from verify.catalogue import find
from verify.numeric import find_counterexample

# No finite instance refutes an O(·).
ERRATA = {
    result.name: result.statement
    for result in find()
    if result.kind == "erratum" and result.statement.claim.op != "big_o"
}


@each_seed
@each_refuter
@pytest.mark.parametrize("name", ERRATA)
def test_an_erratum_is_refuted(name, refuter, seed):
    check_small(refuter(ERRATA[name], seed), sizes="ndt", most=2, characters=80)


def test_a_dimension_that_a_sequence_shows_is_left_out():
    found = find_counterexample(ERRATA["sgd_guarantee_as_printed"])
    assert ("d" in found.values, found.values["n"], found.exact["d"]) == (False, "1", 1)
