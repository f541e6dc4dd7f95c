"""Each erratum is refuted from its statement alone, by a counterexample that a reader can check."""

import pytest

from tests.numeric.seeds import SEEDS
from verify.catalogue import find
from verify.numeric import find_counterexample
from verify.numeric.checking import PropertyCheck

# No finite instance refutes an O(·).
ERRATA = {
    result.name: result.statement
    for result in find()
    if result.kind == "erratum" and result.statement.claim.op != "big_o"
}


def assert_small(found):
    assert found is not None
    assert all(found.exact.get(size, 1) <= 2 for size in "ndt"), found
    assert max(map(len, found.values.values())) <= 80, found


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ERRATA)
def test_the_search_refutes_an_erratum(name, seed):
    assert_small(find_counterexample(ERRATA[name], seed))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ERRATA)
def test_the_property_test_refutes_an_erratum(name, seed):
    assert_small(PropertyCheck(ERRATA[name], name).run(seed).counterexample)


def test_a_dimension_that_a_sequence_shows_is_left_out():
    found = find_counterexample(ERRATA["sgd_guarantee_as_printed"])
    assert ("d" in found.values, found.values["n"], found.exact["d"]) == (False, "1", 1)
