import pytest

from tests.numeric.planted import PLANTED
from tests.numeric.seeds import SEEDS
from verify.numeric import find_counterexample
from verify.numeric.checking import PropertyCheck


def assert_small(found):
    assert found is not None
    assert found.exact["d"] <= 3
    assert max(map(len, found.values.values())) <= 60, found


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", PLANTED)
def test_the_search_refutes_a_planted_error(name, seed):
    assert_small(find_counterexample(PLANTED[name], seed))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", PLANTED)
def test_the_property_test_refutes_a_planted_error(name, seed):
    assert_small(PropertyCheck(PLANTED[name], name).run(seed).counterexample)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("A1", "X = [[1]], η = 2: the left side is 1, the right side 1"),
        ("B1", "X = [[1]]: the left side is 1/2, the right side 0"),
    ],
)
def test_the_smallest_counterexample_is_shown(name, expected):
    assert str(find_counterexample(PLANTED[name])) == expected


def test_a_function_is_shown_as_its_formula():
    assert find_counterexample(PLANTED["D1"]).values["f"].startswith("w ↦ ")
    assert "²" in find_counterexample(PLANTED["E2"]).values["f"]
