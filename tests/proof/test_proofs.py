"""Proofs that must pass, on statements that are not in the catalogue."""

import pytest

import verify as v
from verify import Eq, Sum, norm, theorem
from verify.foundations import operator_norm_bound
from verify.proof.derivation import Reason

n, d, t, i = v.dimension("n"), v.dimension("d"), v.natural("t"), v.integer("i")
a, b = v.real("a"), v.real("b")
x, y, A, B = v.vector("x", d), v.vector("y", d), v.matrix("A", d, d), v.matrix("B", d, d)
c, z, f = v.family("c", n), v.random_variable("z"), v.function("f", d)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (Eq(A.inv() - B.inv(), A.inv() * (B - A) * B.inv()), [v.invertible(A), v.invertible(B)]),
        (Eq(norm(A * x), norm(x)), [v.orthogonal(A)]),
        (Eq((x.T * A * x).diff(x), 2 * A * x), [v.symmetric(A)]),
        (Eq(v.trace(A * B * A.inv()), v.trace(B)), [v.invertible(A)]),
        (Eq(v.log(a).diff(a), 1 / a), [a > 0]),
        (Eq(f(2 * x).diff(x), 2 * v.grad(f)(2 * x)), [v.differentiable(f)]),
        (Eq(f(x), f(y)), [Eq(2 * x, y + x)]),
        (Eq(x / a * a, x), [a > 0]),
        (Eq(x, y), [norm(x - y) <= 0]),
        (v.Ne(x, 0), [Eq(norm(x), 1)]),
        (norm(x) > 0, [v.Ne(x, 0)]),
        (x.T * A.T * A * x >= 0, []),
        (Sum(c[i], (i, 1, n)) <= n, [v.for_all((i, 1, n), c[i] <= 1)]),
        (v.E(z) <= 1, [z <= 1]),
        (Eq(v.E((z - v.E(z)) ** 2), v.E(z**2) - v.E(z) ** 2), []),
        (v.exp(a) > 0, []),
        (v.log(a) <= v.log(b), [0 < a, a <= b]),
        (Eq(v.log(a), 0), [Eq(a, 1)]),
        (Eq((1 / (1 + v.exp(-a))).diff(a), v.exp(-a) / (1 + v.exp(-a)) ** 2), []),
        (a**t > 0, [a > 0]),
        (Eq(v.hessian(f)(x).T.T, v.hessian(f)(x)), [v.twice_differentiable(f)]),
        (c[1] <= Sum(c[i], (i, 1, n)), [v.for_all((i, 1, n), c[i] >= 0)]),
        (t + 1 <= n, [t < n]),
        (t**4 - 4 * t**2 + 4 > 0, []),
        (v.convex(f), [v.strongly_convex(f, a)]),
    ],
    ids=str,
)
def test_one_step_suffices(claim, given):
    derivation = theorem("A test", claim=claim, given=given)(
        lambda proof: proof.have(claim)
    ).check()
    assert not derivation.fact.hypotheses


def test_induction_from_one():
    @theorem("Bernoulli", given=[a >= 0, t >= 1], claim=(1 + a) ** t >= 1 + a)
    def bernoulli(proof):
        with proof.induction(t):
            proof.have((1 + a) ** (t + 1) >= 1 + a, by=at_least_one)

    @theorem("At least one", given=a >= 0, claim=(1 + a) ** t >= 1)
    def at_least_one(proof):
        with proof.induction(t):
            proof.have((1 + a) ** (t + 1) >= 1)

    assert bernoulli.check().entries[0].base is not None


def test_a_lemma_fits_other_names_and_shapes():
    X, u = v.matrix("X", 3, n), v.vector("u", n)
    claim = norm(X * (2 * u)) <= v.op_norm(X) * norm(2 * u)
    result = theorem("A test", claim=claim)(lambda proof: proof.have(claim, by=operator_norm_bound))
    assert "operator_norm_bound" in result.check().foundations


def test_reasons_are_those_that_the_kernel_used():
    @theorem("A test", given=[a > 0, b > 0], claim=2 * a > 0)
    def doubled(proof):
        proof.have(2 * a > a - 1, by=operator_norm_bound.at(M=A, v=x))
        proof.have(2 * a > 0)

    derivation = doubled.check()
    assert derivation.entries[0].reasons == (Reason("hypothesis", "H1"),)
    assert derivation.foundations == []
    assert derivation.used == {a > 0}
