"""Hypothesis strategies for your own tests on plain NumPy arrays."""

from verify.strategies.distributions import FiniteDistribution, finite_distributions, weights
from verify.strategies.functions import (
    Function,
    convex_functions,
    smooth_functions,
    strongly_convex_functions,
)
from verify.strategies.numbers import vectors
from verify.strategies.spectra import (
    matrices,
    orthogonal_matrices,
    positive_definite_matrices,
    positive_semidefinite_matrices,
    symmetric_matrices,
)

__all__ = [
    "FiniteDistribution",
    "Function",
    "convex_functions",
    "finite_distributions",
    "matrices",
    "orthogonal_matrices",
    "positive_definite_matrices",
    "positive_semidefinite_matrices",
    "smooth_functions",
    "strongly_convex_functions",
    "symmetric_matrices",
    "vectors",
    "weights",
]
