import pytest

from tests.numeric.checks import check_small, each_refuter, each_seed
from tests.numeric.planted import PLANTED
from verify.numeric import find_counterexample


@each_seed
@each_refuter
@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_error_is_refuted(name, refuter, seed):
    found = refuter(PLANTED[name], seed)
    check_small(found, sizes="d", most=3, characters=60)
    assert "d" in found.exact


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
