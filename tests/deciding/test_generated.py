"""Odd statements, such as `benchmarks/stress.py` generates, end in a verdict."""

import pytest

import verify as v
from verify import Eq, decide
from verify.kernel import sums
from verify.language.operands import as_term

d, t, i = v.dimension("d"), v.natural("t"), v.integer("i")
u, w, A, B = v.vector("u", d), v.vector("w", d), v.matrix("A", d, d), v.matrix("B", d, d)
FIVE = as_term(2) ** 2 + 1

FALSE_CLAIMS = {
    "a vector scaled by an inner product": Eq(v.inner(u, (u.T * w) * w), 1),
    "a summand without its index": Eq(
        v.Sum(v.log(FIVE), (i, 1, t + 1)), v.log(v.Product(FIVE, (i, 1, t)))
    ),
}


@pytest.mark.parametrize("claim", FALSE_CLAIMS.values(), ids=FALSE_CLAIMS)
def test_the_prover_gives_up_on_a_false_claim(claim):
    assert decide(claim, refute=False).kind == "undecided"


def test_a_square_factor_may_be_a_product_of_oblong_ones():
    X = v.matrix("X", v.dimension("n"), d)
    given = [v.invertible(A), v.invertible(X.T * X)]
    assert decide(v.invertible(A * (X.T * X)), given).kind == "proved"


def test_an_equation_is_not_put_under_ever_more_sums(monkeypatch):
    orders, permutations = [], sums.permutations

    def counted(indices):
        for order in permutations(indices):
            orders.append(order)
            assert len(orders) < 10_000
            yield order

    monkeypatch.setattr(sums, "permutations", counted)
    I = v.identity(d)
    claim = Eq((I + A * B).inv() * A, A * (I + v.hadamard(B, A)).inv())
    assert decide(claim, refute=False).kind == "undecided"
