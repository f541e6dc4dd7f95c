"""All that is taken without proof.

A law says what an operation of the language means, as the rules do. A foundation is a fact from a
textbook, and every result lists those that it rests on.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType

from verify.kernel.errors import require
from verify.kernel.facts import Fact, _conclude
from verify.language.algebra import (
    Sum,
    basis,
    det,
    diag,
    exp,
    identity,
    inner,
    lambda_max,
    lambda_min,
    log,
    norm,
    op_norm,
)
from verify.language.analysis import (
    convex_on,
    differentiable_at,
    gradient,
    hessian_at,
    near,
    open_set,
    throughout,
    twice_differentiable_on,
)
from verify.language.binding import bind
from verify.language.declarations import dimension, integer, matrix, natural, real, region, vector
from verify.language.logic import (
    And,
    Eq,
    Implies,
    Ne,
    between,
    exists,
    for_all,
    full_column_rank,
    indicator,
    invertible,
    orthogonal,
    positive_definite,
    symmetric,
)
from verify.language.notation import Matrix, Maximum, Product
from verify.language.probability import OMEGA, RANDOM_INDEX, E, determined, independent
from verify.language.sorts import FORMULA, INTEGER, OUTCOME, REAL, Sort, function_sort, matrix_sort
from verify.language.terms import Term, variable


@dataclass(frozen=True, eq=False)
class Axiom:
    name: str
    title: str
    is_foundation: bool
    _state: Callable[[], Term]

    @cached_property
    def fact(self) -> Fact:
        require(AXIOMS.get(self.name) is self, f"{self.name} is not one of the kernel's axioms")
        foundation = self.name if self.is_foundation else None
        return _conclude("axiom", self._state(), foundation=foundation)


_listed: dict[str, Axiom] = {}
AXIOMS = MappingProxyType(_listed)


def _axiom(title: str, is_foundation: bool) -> Callable[[Callable[[], Term]], Axiom]:
    def register(state: Callable[[], Term]) -> Axiom:
        _listed[state.__name__] = Axiom(state.__name__, title, is_foundation, state)
        return _listed[state.__name__]

    return register


def _law(title: str) -> Callable[[Callable[[], Term]], Axiom]:
    return _axiom(title, is_foundation=False)


def _foundation(title: str) -> Callable[[Callable[[], Term]], Axiom]:
    return _axiom(title, is_foundation=True)


def _unknown(name: str, argument: Sort, result: Sort = REAL) -> Term:
    return variable(name, function_sort(argument, result))


n, d, p, q = map(dimension, "ndpq")
i, j, low, high = map(integer, ["i", "j", "low", "high"])
A, M, N = matrix("A", d, d), matrix("M", n, d), matrix("N", n, d)
v, w, c = vector("v", d), vector("w", d), real("c")
a, b = _unknown("a", INTEGER), _unknown("b", INTEGER)
x, y = real("x"), real("y")
span = (i, low, high)

# Laws


@_law("Matrices with the same entries are equal")
def extensionality() -> Term:
    return Implies(for_all([(i, 1, n), (j, 1, d)], Eq(M[i, j], N[i, j])), Eq(M, N))


@_law("The entries of a basis vector")
def basis_entries() -> Term:
    return Implies(between(1, i, d), Eq(basis(d, i).T * basis(d, j), indicator(Eq(i, j))))


@_law("An inverse cancels")
def inverse_cancels() -> Term:
    return Implies(invertible(A), Eq(A * A.inv(), identity(d)) & Eq(A.inv() * A, identity(d)))


@_law("Sums of equal terms are equal")
def sum_congruence() -> Term:
    a, b = (_unknown(name, INTEGER, M.sort) for name in "ab")
    return Implies(for_all(span, Eq(a[i], b[i])), Eq(Sum(a[i], span), Sum(b[i], span)))


@_law("Sums keep the order of their terms")
def sum_monotone() -> Term:
    return Implies(for_all(span, a[i] <= b[i]), Sum(a[i], span) <= Sum(b[i], span))


@_law("A sum with a single term")
def sum_single() -> Term:
    a = _unknown("a", INTEGER, M.sort)
    return Implies(between(low, j, high), Eq(Sum(indicator(Eq(i, j)) * a[i], span), a[j]))


@_law("A product starts at 1, and takes in one factor at a time")
def product_step() -> Term:
    step = Eq(Product(a[i], (i, low, high + 1)), Product(a[i], span) * a[high + 1])
    return Eq(Product(a[i], (i, low, low - 1)), 1) & Implies(low <= high + 1, step)


@_law("A finite maximum bounds its terms, and is one of them")
def maximum_attained() -> Term:
    most = Maximum(a[i], span)
    return Implies(low <= high, for_all(span, a[i] <= most) & exists(span, Eq(a[i], most)))


@_law("Equal random quantities have equal expectations")
def expectation_congruence() -> Term:
    a, b = (_unknown(name, OUTCOME, M.sort)(OMEGA) for name in "ab")
    return Implies(for_all(OMEGA, Eq(a, b)), Eq(E(a), E(b)))


# Foundations


@_foundation("The spectral theorem")
def spectral_theorem() -> Term:
    Q, lam = matrix("Q", d, d), vector(r"\lambda", d)
    decomposition = [
        orthogonal(Q),
        Eq(A, Q * diag(lam) * Q.T),
        Eq(lam[1], lambda_min(A)),
        Eq(lam[d], lambda_max(A)),
        for_all((i, 1, d), between(lambda_min(A), lam[i], lambda_max(A))),
    ]
    return Implies(symmetric(A), exists([Q, lam], decomposition))


@_foundation("The operator norm bounds how far a matrix stretches")
def operator_norm_bound() -> Term:
    return norm(M * v) <= op_norm(M) * norm(v)


@_foundation("The operator norm is attained")
def operator_norm_attained() -> Term:
    return exists(v, [Eq(norm(v), 1), Eq(norm(M * v), op_norm(M))])


@_foundation("A square matrix with independent columns is invertible")
def full_rank_invertible() -> Term:
    return Implies(full_column_rank(A), invertible(A))


@_foundation("The determinant ignores a transpose, and det I = 1")
def det_basics() -> Term:
    return Eq(det(A.T), det(A)) & Eq(det(identity(d)), 1)


@_foundation("The determinant is multiplicative")
def det_product() -> Term:
    B = matrix("B", d, d)
    return Eq(det(A * B), det(A) * det(B))


@_foundation("The determinant of a diagonal matrix is the product of its diagonal")
def det_diagonal() -> Term:
    return Eq(det(diag(v)), Product(v[i], (i, 1, d)))


@_foundation("The determinants of 1 × 1, 2 × 2 and 3 × 3 matrices")
def det_small() -> Term:
    a, b, c, d, e, f, g, h, k = map(real, "abcdefghk")
    sarrus = a * e * k + b * f * g + c * d * h - c * e * g - b * d * k - a * f * h
    return And(
        Eq(det(x), x),
        Eq(det(Matrix([[a, b], [c, d]])), a * d - b * c),
        Eq(det(Matrix([[a, b, c], [d, e, f], [g, h, k]])), sarrus),
    )


@_foundation("A matrix whose determinant is not 0 is invertible")
def det_invertible() -> Term:
    return Implies(Ne(det(A), 0), invertible(A))


@_foundation("Sylvester's determinant identity")
def det_sylvester() -> Term:
    return Eq(det(identity(n) + M * N.T), det(identity(d) + N.T * M))


@_foundation("A positive definite matrix has a positive determinant")
def det_definite() -> Term:
    return Implies(positive_definite(A), det(A) > 0)


@_foundation("exp turns sums into products")
def exp_add() -> Term:
    return Eq(exp(x + y), exp(x) * exp(y))


@_foundation("exp lies above its tangent at 0")
def exp_tangent() -> Term:
    return exp(x) >= 1 + x


@_foundation("exp undoes log")
def exp_log() -> Term:
    return Implies(x > 0, Eq(exp(log(x)), x))


@_foundation("A differentiable function is continuous")
def continuity() -> Term:
    x, S = matrix("x", n, d), region("S", (p, q))
    g = _unknown("g", x.sort, matrix_sort(p, q))
    preimage = bind("y", x.sort, lambda y: S.contains(g(y)))
    return Implies(differentiable_at(g, x) & near(g(x), S), near(x, preimage))


@_foundation("A bound on the chords bounds the slope")
def slope_bound() -> Term:
    phi, s, delta = _unknown("phi", REAL), real("s"), real("delta")
    chords = for_all(s, phi(s) <= phi(0) + c * s, where=[s > 0, s < delta])
    return Implies(And(differentiable_at(phi, 0), delta > 0, chords), gradient(phi, 0) <= c)


@_foundation("The mean value theorem")
def mean_value() -> Term:
    phi, s, xi = _unknown("phi", REAL), real("s"), real("xi")
    smooth = for_all(s, differentiable_at(phi, s), where=between(x, s, y))
    secant = Eq(phi(y) - phi(x), gradient(phi, xi) * (y - x))
    return Implies(And(x < y, smooth), exists(xi, [x < xi, xi < y, secant]))


@_foundation("A Hessian is symmetric")
def hessian_symmetric() -> Term:
    f, W = _unknown("f", v.sort), region("W", d)
    inside = And(open_set(W), twice_differentiable_on(f, W), W.contains(w))
    return Implies(inside, symmetric(hessian_at(f, w)))


@_foundation("A convex function on an open set has subgradients")
def subgradient_exists() -> Term:
    f, W, g = _unknown("f", v.sort), region("W", d), vector("g", d)
    supports = throughout(W, "v", lambda v: f(v) >= f(w) + inner(g, v - w))
    return Implies(And(convex_on(f, W), open_set(W), W.contains(w)), exists(g, supports))


@_foundation("Expectation is linear, and E[1] = 1")
def expectation_linear() -> Term:
    a, b = (_unknown(name, OUTCOME, v.sort)(OMEGA) for name in "ab")
    return Eq(E(M * a + M * b), M * E(a) + M * E(b)) & Eq(E(1), 1)


@_foundation("Expectation is monotone")
def expectation_monotone() -> Term:
    a, b = (_unknown(name, OUTCOME)(OMEGA) for name in "ab")
    return Implies(for_all(OMEGA, a <= b), E(a) <= E(b))


@_foundation("Expectation factors over a new independent draw")
def independent_product() -> Term:
    draws, D = _unknown("I", INTEGER, RANDOM_INDEX), _unknown("D", INTEGER, FORMULA)
    Z, m = _unknown("Z", OUTCOME, M.sort), natural("m")
    earlier = [independent(draws, D), for_all((i, 1, j), D(i)), m < j, determined(Z, draws, m)]
    return Implies(And(*earlier), Eq(E(a[draws[j]] * Z(OMEGA)), E(a[draws[j]]) * E(Z(OMEGA))))


@_foundation("Some natural number exceeds any real")
def archimedean() -> Term:
    return exists(natural("T"), natural("T") > c)


def behind(fact: Fact) -> Axiom | None:
    """The axiom that a fact is, if any."""
    if fact.rule != "axiom":
        return None
    return next(axiom for axiom in AXIOMS.values() if vars(axiom).get("fact") is fact)


FOUNDATIONS = MappingProxyType({name: a for name, a in AXIOMS.items() if a.is_foundation})
