"""What the tables of true and false statements are put through."""

import os

import pytest

from verify.numeric import find_counterexample, find_instance
from verify.numeric.checking import PropertyCheck

# `VERIFY_SEEDS=50 pytest tests/numeric` is the full run.
each_seed = pytest.mark.parametrize("seed", range(int(os.environ.get("VERIFY_SEEDS", "1"))))


def by_property_test(stated, seed):
    return PropertyCheck(stated, "false").run(seed).counterexample


each_refuter = pytest.mark.parametrize("refuter", [find_counterexample, by_property_test])


def check_true(stated, seed, samples, unsampled=()):
    """Its hypotheses have an instance, and at least so many samples pass. Gives the report."""
    assert find_instance(stated) is not None
    report = PropertyCheck(stated, "true").run(seed)
    assert (report.counterexample, report.problem) == (None, None), report
    assert report.unsampled == tuple(unsampled), report
    assert report.samples >= samples, report
    return report


def check_small(found, sizes, most, characters):
    assert found is not None
    assert all(found.exact.get(size, 1) <= most for size in sizes), found
    assert max(map(len, found.values.values())) <= characters, found
