"""Matrices have the spectrum that was asked for, by NumPy's own decompositions."""

import numpy as np
import pytest
from hypothesis import find, given
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from verify import strategies as vs

SIZES = st.integers(1, 5)


def singular_values(matrix):
    return np.linalg.svd(matrix, compute_uv=False)


@given(SIZES.flatmap(vs.orthogonal_matrices))
def test_orthogonal(Q):
    np.testing.assert_allclose(Q.T @ Q, np.eye(len(Q)), atol=1e-13)


@given(SIZES, SIZES, st.data())
def test_rank(rows, cols, data):
    rank = data.draw(st.integers(0, min(rows, cols)))
    X = data.draw(vs.matrices(rows, cols, rank=rank))
    assert X.shape == (rows, cols)
    assert np.linalg.matrix_rank(X, rtol=1e-12) == rank


@given(st.floats(1, 1e8), st.data())
def test_condition_number(condition, data):
    for strategy in (
        vs.matrices(5, 3, condition=condition),
        vs.symmetric_matrices(3, condition=condition),
        vs.positive_definite_matrices(3, condition=condition),
    ):
        assert np.linalg.cond(data.draw(strategy)) == pytest.approx(condition, rel=1e-6)


@given(vs.matrices(4, 4, rank=2, condition=50))
def test_the_condition_number_leaves_out_zeros(X):
    first, second, third, _ = singular_values(X)
    assert (first / second, third) == pytest.approx((50, 0), abs=1e-10)


@given(vs.matrices(2, 4, singular_values=[1, 3]), vs.symmetric_matrices(3, eigenvalues=[2, -1, 0]))
def test_a_given_spectrum(X, A):
    assert singular_values(X) == pytest.approx([3, 1])
    assert np.linalg.eigvalsh(A) == pytest.approx([-1, 0, 2])
    assert (A == A.T).all()


@given(vs.positive_definite_matrices(4, extremes=(0.5, 8)), vs.positive_semidefinite_matrices(3))
def test_positive(A, B):
    assert np.linalg.eigvalsh(A)[[0, -1]] == pytest.approx([0.5, 8])
    assert np.linalg.eigvalsh(B)[0] >= -1e-12


def test_they_shrink_to_diagonal_matrices():
    assert (find(vs.orthogonal_matrices(3), lambda _: True) == np.eye(3)).all()
    assert (find(vs.matrices(3, 2), lambda _: True) == np.eye(3, 2)).all()
    indefinite = find(vs.symmetric_matrices(2), lambda A: np.linalg.det(A) < 0)
    assert (indefinite == np.diag([1, -1])).all() or (indefinite == np.diag([-1, 1])).all()


def test_they_reach_singular_and_full_matrices():
    assert (
        np.linalg.matrix_rank(find(vs.matrices(3, 3), lambda X: abs(np.linalg.det(X)) < 1e-20)) < 3
    )
    assert find(vs.positive_definite_matrices(2), lambda A: abs(A[0, 1]) > 0.1)[1, 0] != 0


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: vs.matrices(0, 2), "rows=0 must be an integer of at least 1"),
        (lambda: vs.matrices(2, 2.0), "cols=2.0 must be an integer"),
        (lambda: vs.matrices(3, 2, rank=3), "rank=3 is more than this shape allows"),
        (lambda: vs.matrices(2, 2, condition=0.5), "must be from 1 to"),
        (lambda: vs.matrices(2, 2, condition=float("nan")), "must be a finite number"),
        (lambda: vs.matrices(3, 1, condition=2), "rank 1 cannot have condition=2"),
        (lambda: vs.matrices(2, 2, singular_values=[1]), "a list of 2 finite numbers"),
        (lambda: vs.matrices(2, 2, singular_values=[1, -1]), "cannot be negative"),
        (lambda: vs.symmetric_matrices(2, eigenvalues="ab"), "must be a list of numbers"),
        (lambda: vs.symmetric_matrices(2, eigenvalues=[1, 2], rank=2), "leave them out"),
        (lambda: vs.positive_definite_matrices(2, extremes=(2, 1)), "0 < least ≤ greatest"),
        (lambda: vs.positive_definite_matrices(1, extremes=(1, 2)), "one eigenvalue"),
        (lambda: vs.vectors(2, bound=0), "bound=0 must be a finite number above 0"),
    ],
)
def test_bad_arguments(make, message):
    with pytest.raises(InvalidArgument, match=message):
        make()
