"""The functions and sets that stand in for unknown ones, with what is known of each.

Each function is written in u = w − centre, and has 0 as a gradient or subgradient at u = 0. So a
linear term sets its gradient at the centre, in rational numbers.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from verify.language.algebra import (
    Max,
    Min,
    exp,
    frobenius_norm,
    inner,
    lambda_max,
    lambda_min,
    log,
    op_norm,
    sqrt,
)
from verify.language.logic import FALSE, TRUE, positive_semidefinite, symmetric
from verify.language.sorts import REAL, Sort, matrix_sort
from verify.language.terms import Term, number

Parameters: TypeAlias = Callable[[str, Sort], Term]
"""Makes a parameter from a name and a sort."""

ZERO = number(0)
HALF = number(Fraction(1, 2))


@dataclass(frozen=True)
class Member:
    """A function, with facts that hold whenever its parameters meet `requires`."""

    value: Term
    requires: tuple[Term, ...] = ()
    convex: Term = TRUE
    """A condition under which it is convex."""
    strength: Term = ZERO
    """If it is convex, it stays so when strength · ‖u‖²/2 is taken away."""
    smoothness: Term | None = None
    """A Lipschitz constant of its gradient."""
    steepness: Term | None = None
    """A Lipschitz constant of the function itself."""
    basin: bool = False
    """Whether it is quasiconvex and least at the centre, even if it is not convex."""
    curvatures: tuple[Term, Term] | None = None
    """Bounds on the eigenvalues of its Hessian, where they say more than the rest."""

    @property
    def least_curvature(self) -> Term | None:
        if self.curvatures is not None:
            return self.curvatures[0]
        if self.convex is TRUE:
            return self.strength
        return None if self.smoothness is None else -self.smoothness

    @property
    def most_curvature(self) -> Term | None:
        return self.smoothness if self.curvatures is None else self.curvatures[1]


Family: TypeAlias = Callable[[Term, Parameters], Member]


def _direction(u: Term, parameter: Parameters, name: str = "a") -> tuple[Term, Term]:
    """A direction a, and ⟨a, u⟩."""
    a = parameter(name, u.sort)
    return a, inner(a, u)


def _weight(parameter: Parameters, name: str) -> tuple[Term, tuple[Term]]:
    weight = parameter(name, REAL)
    return weight, (weight >= 0,)


def flat(u: Term, parameter: Parameters) -> Member:
    return Member(ZERO, smoothness=ZERO, steepness=ZERO)


def quadratic(u: Term, parameter: Parameters) -> Member:
    Q = parameter("Q", matrix_sort(u.sort.rows, u.sort.rows))
    value, convex = HALF * inner(u, Q * u), positive_semidefinite(Q)
    extremes = lambda_min(Q), lambda_max(Q)
    return Member(value, (symmetric(Q),), convex, extremes[0], op_norm(Q), curvatures=extremes)


def softplus(u: Term, parameter: Parameters) -> Member:
    a, z = _direction(u, parameter)
    value = log(1 + exp(z)) - HALF * z
    return Member(value, smoothness=inner(a, a) / 4, steepness=frobenius_norm(a) / 2)


def log_sum_exp(u: Term, parameter: Parameters) -> Member:
    (a, y), (b, z) = _direction(u, parameter), _direction(u, parameter, "b")
    value = log(exp(y) + exp(z) + exp(-(y + z)))
    longest = Max(inner(a, a), inner(b, b), inner(a + b, a + b))
    return Member(value, smoothness=longest, steepness=sqrt(longest))


def huber(u: Term, parameter: Parameters) -> Member:
    """With a weight of either sign, so that it may also be concave."""
    (a, z), weight = _direction(u, parameter), parameter("h", REAL)
    value = weight * HALF * (z**2 - Max(z - 1, 0) ** 2 - Max(-z - 1, 0) ** 2)
    bend = weight * inner(a, a)
    return Member(
        value,
        convex=weight >= 0,
        smoothness=abs(bend),
        steepness=abs(weight) * frobenius_norm(a),
        curvatures=(Min(bend, 0), Max(bend, 0)),
    )


def exponential(u: Term, parameter: Parameters) -> Member:
    z = _direction(u, parameter)[1]
    return Member(exp(z) - z)


def hinges(u: Term, parameter: Parameters) -> Member:
    gap, requires = _weight(parameter, "g")
    (a, y), (b, z) = _direction(u, parameter), _direction(u, parameter, "b")
    steepness = Max(frobenius_norm(a), frobenius_norm(b))
    return Member(Max(y, z - gap, 0), requires, steepness=steepness)


def cone(u: Term, parameter: Parameters) -> Member:
    weight, requires = _weight(parameter, "h")
    return Member(weight * frobenius_norm(u), requires, steepness=weight)


def cusp(u: Term, parameter: Parameters) -> Member:
    return Member(sqrt(frobenius_norm(u)), convex=FALSE, basin=True)


def well(u: Term, parameter: Parameters) -> Member:
    a, z = _direction(u, parameter)
    smoothness, steepness = inner(a, a) * 2, frobenius_norm(a)
    return Member(log(1 + z**2), (), FALSE, ZERO, smoothness, steepness, basin=True)


def quartic(u: Term, parameter: Parameters) -> Member:
    z = _direction(u, parameter)[1]
    p, q, r = (parameter(name, REAL) for name in "pqr")
    return Member(p * frobenius_norm(u) ** 2 + q * z**3 + r * z**4, convex=FALSE)


def with_ridge(family: Family) -> Family:
    """A family plus a multiple of ‖u‖²."""

    def ridged(u: Term, parameter: Parameters) -> Member:
        member, (ridge, requires) = family(u, parameter), _weight(parameter, "ridge")
        bounds = member.curvatures
        return replace(
            member,
            value=member.value + ridge * HALF * frobenius_norm(u) ** 2,
            requires=member.requires + requires,
            strength=ridge,
            smoothness=None if member.smoothness is None else member.smoothness + ridge,
            steepness=None,
            curvatures=bounds and (bounds[0] + ridge, bounds[1] + ridge),
        )

    return ridged


FUNCTIONS: dict[str, Family] = {
    "affine": flat,
    "round quadratic": with_ridge(flat),
    "quadratic": quadratic,
    "quartic": quartic,
    "norm": cone,
    "root of a norm": cusp,
    "Huber": huber,
    "softplus": softplus,
    "maximum of affine maps": hinges,
    "logarithmic well": well,
    "exponential": exponential,
    "log-sum-exp": log_sum_exp,
    "Huber with a ridge": with_ridge(huber),
    "softplus with a ridge": with_ridge(softplus),
    "maximum with a ridge": with_ridge(hinges),
}
"""The simplest come first."""


def _half_space(w: Term, parameter: Parameters) -> Term:
    return parameter("level", REAL) - _direction(w, parameter)[1]


def _ball(w: Term, parameter: Parameters) -> Term:
    return parameter("level", REAL) - frobenius_norm(w - parameter("centre", w.sort)) ** 2


def _outside_ball(w: Term, parameter: Parameters) -> Term:
    return -_ball(w, parameter)


REGIONS: dict[str, Callable[[Term, Parameters], Term]] = {
    "everything": lambda w, parameter: TRUE,
    "open half-space": lambda w, parameter: _half_space(w, parameter) > 0,
    "open ball": lambda w, parameter: _ball(w, parameter) > 0,
    "closed half-space": lambda w, parameter: _half_space(w, parameter) >= 0,
    "closed ball": lambda w, parameter: _ball(w, parameter) >= 0,
    "outside of a ball": lambda w, parameter: _outside_ball(w, parameter) > 0,
}
"""Each has a level that can be raised or lowered until it takes in any given points."""
