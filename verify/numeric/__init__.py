"""Counterexamples and instances: floats nominate them, and exact arithmetic confirms them.

The property test is in `verify.numeric.checking`, which alone imports Hypothesis.
"""

from verify.numeric.results import Counterexample, Instance
from verify.numeric.searching import find_counterexample, find_instance, find_undefined

__all__ = ["Counterexample", "Instance", "find_counterexample", "find_instance", "find_undefined"]
