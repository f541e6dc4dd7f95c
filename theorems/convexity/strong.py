"""Strong convexity is convexity with (m/2)‖w‖² to spare, so each condition carries over."""

from theorems.convexity.first_order import first_order_condition, first_order_sufficient
from theorems.convexity.minima import unique_global_minimum
from theorems.convexity.second_order import second_order_condition
from theorems.convexity.setting import W, above_tangents, d, f, m, s, v, w
from theorems.least_squares.setting import (
    A,
    lam_min,
    normal_equations_hold,
    squared_error,
    w_hat,
)
from theorems.tools.eigenvalues import gram_eigenvalues, rayleigh_bounds
from verify import (
    Eq,
    Equivalent,
    Proof,
    Term,
    convex,
    convex_set,
    differentiable,
    for_all,
    function,
    grad,
    hessian,
    identity,
    inner,
    invertible,
    norm,
    open_set,
    positive_semidefinite,
    strongly_convex,
    theorem,
    twice_differentiable,
    unique_minimiser,
    vector,
)

SOURCE = "ETH IML, Lecture 4, Section 5"
g = function("g", W, lambda w: f(w) - m / 2 * norm(w) ** 2)
margin = m / 2 * norm(v - w) ** 2
above_parabolas = above_tangents(f, margin)


def semidefinite_throughout(matrix: Term) -> Term:
    return for_all(w, positive_semidefinite(matrix), where=W.contains(w))


excess = hessian(f)(w) - m * identity(d)


@theorem(
    "Strong convexity is convexity after a shift",
    source=SOURCE,
    given=m > 0,
    claim=Equivalent(strongly_convex(f, m), convex(g)),
)
def strong_convexity_shift(proof: Proof) -> None:
    mix = s * w + (1 - s) * v
    sag = s * norm(w) ** 2 + (1 - s) * norm(v) ** 2 - norm(mix) ** 2
    proof.have(Eq(sag, s * (1 - s) * norm(w - v) ** 2))
    proof.have(Equivalent(strongly_convex(f, m), convex(g)))


@theorem(
    "The first-order condition for strong convexity",
    source=SOURCE,
    given=[m > 0, convex_set(W), open_set(W), differentiable(f)],
    claim=Equivalent(strongly_convex(f, m), above_parabolas),
)
def strong_convexity_first_order(proof: Proof) -> None:
    proof.have(differentiable(g))
    proof.have(for_all(w, Eq(grad(g)(w), grad(f)(w) - m * w), where=W.contains(w)))
    with proof.assume(strongly_convex(f, m)):
        proof.have(convex(g), by=strong_convexity_shift)
        with proof.fix([w, v], given=[W.contains(w), W.contains(v)]):
            proof.have(g(v) >= g(w) + inner(grad(g)(w), v - w), by=first_order_condition.at(f=g))
            proof.have(f(v) >= f(w) + inner(grad(f)(w), v - w) + m / 2 * norm(v - w) ** 2)
    with proof.assume(above_parabolas):
        proof.have(above_tangents(g), by=above_parabolas)
        proof.have(convex(g), by=first_order_sufficient.at(f=g))
        proof.have(strongly_convex(f, m), by=strong_convexity_shift)


@theorem(
    "The second-order condition for strong convexity",
    source=SOURCE,
    given=[m > 0, convex_set(W), open_set(W), twice_differentiable(f)],
    claim=Equivalent(strongly_convex(f, m), semidefinite_throughout(excess)),
)
def strong_convexity_second_order(proof: Proof) -> None:
    proof.have(twice_differentiable(g))
    with proof.fix(w, given=W.contains(w)):
        proof.have(Eq(hessian(g)(w), excess))
        proof.have(Equivalent(positive_semidefinite(hessian(g)(w)), positive_semidefinite(excess)))
    proof.have(Equivalent(semidefinite_throughout(hessian(g)(w)), semidefinite_throughout(excess)))
    proof.have(
        Equivalent(convex(g), semidefinite_throughout(hessian(g)(w))),
        by=second_order_condition.at(f=g),
    )
    proof.have(Equivalent(strongly_convex(f, m), convex(g)), by=strong_convexity_shift)


@theorem(
    "At full rank, least squares is strongly convex",
    source=SOURCE,
    given=[invertible(A), normal_equations_hold],
    claim=[strongly_convex(squared_error, 2 * lam_min), unique_minimiser(w_hat, squared_error)],
)
def least_squares_strongly_convex(proof: Proof) -> None:
    L, h = squared_error, vector("h", d)
    proof.have(lam_min > 0, by=gram_eigenvalues)
    with proof.fix([w, h]):
        proof.chain(h.T * hessian(L)(w) * h).eq(2 * (h.T * A * h)).ge(
            2 * lam_min * norm(h) ** 2, by=rayleigh_bounds
        )
    proof.have(
        strongly_convex(L, 2 * lam_min), by=strong_convexity_second_order.at(f=L, m=2 * lam_min)
    )
    proof.have(unique_minimiser(w_hat, L), by=unique_global_minimum.at(f=L, m=2 * lam_min))
