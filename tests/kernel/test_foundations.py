"""Each foundation is property-tested, as it is stated. Where it says that something exists, or
assumes something of all numbers, the test supplies it."""

import pytest

import verify as v
from verify.kernel.axioms import FOUNDATIONS
from verify.language.analysis import near
from verify.language.binding import bind, body_at, substitute
from verify.language.probability import over_outcomes
from verify.language.sorts import REAL
from verify.language.unfolding import conjuncts
from verify.numeric.checking import PropertyCheck

d, i = v.dimension("d"), v.integer("i")
Q, lam = v.matrix("Q", d, d), v.vector("mu", d)
ascending = v.for_all((i, 1, d), v.between(lam[1], lam[i], lam[d]))
a, b = v.real("a"), v.real("b")


def as_stated(formula, names):
    return v.statement(*formula.args[::-1]) if formula.op == "implies" else v.statement(formula)


def at_witnesses(formula, *witnesses):
    for witness in witnesses:
        formula = body_at(formula.args[0], witness)
    return formula


def spectral_theorem(formula, names):
    claim = at_witnesses(formula.args[1], Q, lam)
    built = substitute(claim, {names["A"]: Q * v.diag(lam) * Q.T})
    return v.statement(built, [v.orthogonal(Q), ascending])


def operator_norm_attained(formula, names):
    built = substitute(formula, {names["n"]: d, names["M"]: v.diag(lam) * Q.T})
    top = Q * v.basis(d, d)
    return v.statement(at_witnesses(built, top), [v.orthogonal(Q), lam[1] >= 0, ascending])


def continuity(formula, names):
    one = v.from_sympy(v.Rational(1))
    values = {names[size]: one for size in "ndpq"}
    values |= {names["x"]: a, names["S"]: bind("z", REAL, lambda z: z > b)}
    built = substitute(formula, {**values, names["g"]: v.function("g", 1)})
    assert built.args[1].op == near.name
    return as_stated(built, names)


def slope_bound(formula, names):
    """The chords of a convex function on (0, δ) are no steeper than the one to δ."""
    phi, delta = names["phi"], names["delta"]
    built = substitute(formula, {names["c"]: (phi(delta) - phi(0)) / delta})
    *others, chords = conjuncts(built.args[0])
    return v.statement([chords, built.args[1]], [v.convex(phi), v.differentiable(phi), *others])


def mean_value(formula, names):
    x, y = names["x"], names["y"]
    built = substitute(formula, {names["phi"]: bind("s", REAL, lambda s: s**3 + a * s)})
    middle = v.sqrt((x**2 + x * y + y**2) / 3)
    return v.statement(at_witnesses(built.args[1], middle), [0 <= x, x + 1 <= y])


def independent_product(formula, names):
    j, m = names["j"], names["m"]
    k = v.dimension("k")
    draws, u = v.random_indices("I", k, among=3), v.sequence("u", d)
    earlier = v.Sum(u[draws[i]], (i, 1, m))
    values = {names["I"]: draws, names["n"]: d, names["d"]: v.from_sympy(v.Rational(1))}
    values[names["Z"]] = over_outcomes(v.norm(earlier) ** 2 * earlier)
    return v.statement(substitute(formula.args[1], values), [m < j, j <= k])


def subgradient_exists(formula, names):
    f = names["f"]
    claim = at_witnesses(formula.args[1], v.grad(f)(names["w"]))
    return v.statement(claim, [formula.args[0], v.differentiable_at(f, names["w"])])


def archimedean(formula, names):
    t = v.natural("t")
    return v.statement(at_witnesses(formula, t + 1), names["c"] <= t)


SUPPLIED = {
    test.__name__: test
    for test in (
        *(spectral_theorem, operator_norm_attained, continuity),
        *(slope_bound, mean_value, subgradient_exists, independent_product, archimedean),
    )
}


@pytest.mark.parametrize("name", FOUNDATIONS)
def test_a_foundation_holds_on_samples(name):
    formula = FOUNDATIONS[name].fact.formula
    stated = SUPPLIED.get(name, as_stated)(formula, {x.label: x for x in formula.free})
    report = PropertyCheck(stated, name).run(seed=0)
    assert (report.counterexample, report.problem, report.unsampled) == (None, None, ())
    assert report.samples >= 1000
