"""Derivatives, and the properties of sets and functions that optimisation rests on."""

from collections.abc import Callable, Sequence

from verify import language
from verify.language.algebra import demand, frobenius_norm, maximum, over_basis
from verify.language.binding import abstract, bind
from verify.language.logic import (
    TRUE,
    And,
    Eq,
    Implies,
    Ne,
    between,
    every,
    everything,
    is_set,
    predicate,
    some,
)
from verify.language.operands import as_formula, as_like, as_term, as_variable
from verify.language.sorts import FORMULA, REAL, Size, Sort, matrix_sort
from verify.language.terms import Operand, Operation, Term


def _takes(function: Term, point: Term) -> bool:
    sort = function.sort
    return sort.is_function and sort.argument.kind == "real" and point.sort.fits(sort.argument)


def _gradient_sort(function: Term, point: Term) -> Sort:
    fits = _takes(function, point) and function.sort.result.is_scalar
    demand(fits, "take this gradient", function, point)
    return function.sort.argument


def _hessian_sort(function: Term, point: Term) -> Sort:
    demand(_gradient_sort(function, point).cols == 1, "take this Hessian", function, point)
    return matrix_sort(point.sort.rows, point.sort.rows)


def _differentiable_sort(function: Term, point: Term) -> Sort:
    fits = _takes(function, point) and function.sort.result.is_value
    demand(fits, "differentiate", function, point)
    return FORMULA


def _set_sort(region: Term) -> Sort:
    demand(is_set(region) and region.sort.argument.kind == "real", "take this as a set", region)
    return FORMULA


def _near_sort(point: Term, region: Term) -> Sort:
    demand(_takes(region, point), "look near this point", point, region)
    return _set_sort(region)


def _property_sort(function: Term, domain: Term, *constants: Term) -> Sort:
    _set_sort(domain)
    sort = function.sort
    fits = sort.is_function and sort.argument == domain.sort.argument and sort.result.is_scalar
    demand(fits, "take this as a real function on this set", function, domain)
    demand(all(c.sort.is_scalar for c in constants), "take this as a constant", *constants)
    return FORMULA


def _minimiser_sort(function: Term, domain: Term, point: Term) -> Sort:
    demand(_takes(function, point), "minimise here", function, point)
    return _property_sort(function, domain)


def throughout(domain: Term, hint: str, body: Callable[[Term], Term]) -> Term:
    return every(hint, domain.sort.argument, lambda w: Implies(domain.contains(w), body(w)))


def _on_pairs(domain: Term, body: Callable[[Term, Term], Term]) -> Term:
    return throughout(domain, "w", lambda w: throughout(domain, "v", lambda v: body(w, v)))


def _on_chords(domain: Term, body: Callable[[Term, Term, Term, Term], Term]) -> Term:
    """`body(w, v, s, s·w + (1 − s)·v)` for all w and v in the domain and s in [0, 1]."""
    return _on_pairs(
        domain,
        lambda w, v: every(
            "s", REAL, lambda s: Implies(between(0, s, 1), body(w, v, s, s * w + (1 - s) * v))
        ),
    )


def _defined_on_domain(function: Term, domain: Term, *_: Term) -> Sequence[Term]:
    return language.conditions(throughout(domain, "w", lambda w: Eq(function(w), 0)))


def _near(point: Term, region: Term) -> Term:
    def ball_inside(radius: Term) -> Term:
        return (radius > 0) & every(
            "y", region.sort.argument, lambda y: (frobenius_norm(y - point) < radius) >> region(y)
        )

    return some(bind("delta", REAL, ball_inside))


def _jacobian_sort(function: Term, point: Term) -> Sort:
    fits = _takes(function, point) and function.sort.result.is_value
    demand(
        fits and function.sort.result.cols == point.sort.cols == 1, "differentiate", function, point
    )
    return matrix_sort(function.sort.result.rows, point.sort.rows)


def _by_rows(size: Size, values: Callable[[Term], Term], point: Term, sort: Sort) -> Term:
    """The matrix whose rows are the gradients of the entries of `values`."""
    return over_basis(
        size, lambda e: e * gradient(bind("y", sort, lambda y: e.T * values(y)), point).T
    )


def _hessian(function: Term, point: Term) -> Term:
    return _by_rows(point.sort.rows, lambda y: gradient(function, y), point, function.sort.argument)


def _strongly_convex(f: Term, domain: Term, m: Term) -> Term:
    def below_chord(w: Term, v: Term, s: Term, mix: Term) -> Term:
        sag = m / 2 * s * (1 - s) * frobenius_norm(w - v) ** 2
        return f(mix) <= s * f(w) + (1 - s) * f(v) - sag

    return And(m > 0, convex_set(domain), _on_chords(domain, below_chord))


def _strictly_below(f: Term, w: Term, v: Term, s: Term, mix: Term) -> Term:
    return And(Ne(w, v), s > 0, s < 1) >> (f(mix) < s * f(w) + (1 - s) * f(v))


def _smooth(f: Term, domain: Term, constant: Term) -> Term:
    def is_close(w: Term, v: Term) -> Term:
        return frobenius_norm(gradient(f, w) - gradient(f, v)) <= constant * frobenius_norm(w - v)

    return differentiable_on(f, domain) & _on_pairs(domain, is_close)


gradient = Operation("gradient", _gradient_sort)
differentiable_at = predicate(
    "differentiable_at", _differentiable_sort, "{0} is differentiable at {1}"
)

# Definitions

hessian_at = Operation("hessian", _hessian_sort, meaning=_hessian)
jacobian = Operation(
    "jacobian",
    _jacobian_sort,
    "D({0})({1})",
    r"D\left({0}\right)({1})",
    meaning=lambda f, point: _by_rows(f.sort.result.rows, f, point, f.sort.argument),
)
near = predicate("near", _near_sort, "{1} holds near {0}", _near)
open_set = predicate(
    "open_set", _set_sort, "{0} is open", lambda W: throughout(W, "w", lambda w: near(w, W))
)
convex_set = predicate(
    "convex_set",
    _set_sort,
    "{0} is convex",
    lambda W: _on_chords(W, lambda w, v, s, mix: W.contains(mix)),
)
convex_on = predicate(
    "convex",
    _property_sort,
    "{0} is convex{1:on}",
    lambda f, W: (
        convex_set(W) & _on_chords(W, lambda w, v, s, mix: f(mix) <= s * f(w) + (1 - s) * f(v))
    ),
    _defined_on_domain,
)
strictly_convex_on = predicate(
    "strictly_convex",
    _property_sort,
    "{0} is strictly convex{1:on}",
    lambda f, W: convex_on(f, W) & _on_chords(W, lambda *chord: _strictly_below(f, *chord)),
    _defined_on_domain,
)
concave_on = predicate(
    "concave",
    _property_sort,
    "{0} is concave{1:on}",
    lambda f, W: convex_on(bind("w", f.sort.argument, lambda w: -f(w)), W),
    _defined_on_domain,
)
lipschitz_on = predicate(
    "lipschitz",
    _property_sort,
    "{0} is {2:atom}-Lipschitz{1:on}",
    lambda f, W, B: _on_pairs(W, lambda w, v: abs(f(w) - f(v)) <= B * frobenius_norm(w - v)),
    _defined_on_domain,
)
quasiconvex_on = predicate(
    "quasiconvex",
    _property_sort,
    "{0} is quasiconvex{1:on}",
    lambda f, W: convex_set(W) & _on_chords(W, lambda w, v, s, mix: f(mix) <= maximum(f(w), f(v))),
    _defined_on_domain,
)
strongly_convex_on = predicate(
    "strongly_convex",
    _property_sort,
    "{0} is {2:atom}-strongly convex{1:on}",
    _strongly_convex,
    _defined_on_domain,
)
differentiable_on = predicate(
    "differentiable",
    _property_sort,
    "{0} is differentiable{1:on}",
    lambda f, W: throughout(W, "w", lambda w: differentiable_at(f, w)),
)
twice_differentiable_on = predicate(
    "twice_differentiable",
    _property_sort,
    "{0} is twice differentiable{1:on}",
    lambda f, W: (
        differentiable_on(f, W)
        & throughout(
            W, "w", lambda w: differentiable_at(bind("y", w.sort, lambda y: gradient(f, y)), w)
        )
    ),
    lambda f, W: language.conditions(differentiable_on(f, W)),
)
smooth_on = predicate(
    "smooth",
    _property_sort,
    "{0} is {2:atom}-smooth{1:on}",
    _smooth,
    lambda f, W, _: language.conditions(differentiable_on(f, W)),
)
nondecreasing_on = predicate(
    "nondecreasing",
    _property_sort,
    "{0} is nondecreasing{1:on}",
    lambda f, W: _on_pairs(W, lambda w, v: (w <= v) >> (f(w) <= f(v))),
    _defined_on_domain,
)
minimiser_on = predicate(
    "minimiser",
    _minimiser_sort,
    "{2} minimises {0}{1:on}",
    lambda f, W, best: W.contains(best) & throughout(W, "v", lambda v: f(v) >= f(best)),
    _defined_on_domain,
)
unique_minimiser_on = predicate(
    "unique_minimiser",
    _minimiser_sort,
    "{2} is the one minimiser of {0}{1:on}",
    lambda f, W, best: (
        W.contains(best) & throughout(W, "v", lambda v: Ne(v, best) >> (f(v) > f(best)))
    ),
    _defined_on_domain,
)


def domain_of(function: Operand) -> Term:
    """The set that a function was declared on."""
    term: Term | None = as_term(function)
    demand(as_term(function).sort.is_function, "take this as a function", as_term(function))
    while term is not None and term.op != "restricted":
        term = language.unfold(term)
    return everything(as_term(function).sort.argument) if term is None else term.args[1]


def is_everything(domain: Term) -> bool:
    return domain.op == "lambda" and domain.args[0] is TRUE


def grad(function: Operand) -> Term:
    """The function ∇f. A gradient has the shape of its variable, so for a number it is f′."""
    return bind("w", domain_of(function).sort.argument, lambda w: gradient(function, w))


def hessian(function: Operand) -> Term:
    return bind("w", domain_of(function).sort.argument, lambda w: hessian_at(function, w))


def convex(function: Operand) -> Term:
    return convex_on(function, domain_of(function))


def strictly_convex(function: Operand) -> Term:
    return strictly_convex_on(function, domain_of(function))


def concave(function: Operand) -> Term:
    return concave_on(function, domain_of(function))


def lipschitz(function: Operand, constant: Operand) -> Term:
    return lipschitz_on(function, domain_of(function), constant)


def quasiconvex(function: Operand) -> Term:
    return quasiconvex_on(function, domain_of(function))


def nondecreasing(function: Operand) -> Term:
    domain = domain_of(function)
    demand(domain.sort.argument.is_scalar, "order the arguments", as_term(function))
    return nondecreasing_on(function, domain)


def strongly_convex(function: Operand, m: Operand) -> Term:
    return strongly_convex_on(function, domain_of(function), m)


def differentiable(function: Operand) -> Term:
    return differentiable_on(function, domain_of(function))


def twice_differentiable(function: Operand) -> Term:
    return twice_differentiable_on(function, domain_of(function))


def smooth(function: Operand, constant: Operand) -> Term:
    """Differentiable, with a gradient that is Lipschitz with this constant."""
    return smooth_on(function, domain_of(function), constant)


def holds_near(variable: Operand, point: Operand, formula: Operand) -> Term:
    """The formula holds for all values of the variable that are near enough to the point."""
    name = as_variable(variable)
    return near(as_like(point, name.sort), abstract(name, as_formula(formula)))


def minimiser(point: Operand, function: Operand) -> Term:
    domain = domain_of(function)
    return minimiser_on(function, domain, as_like(point, domain.sort.argument))


def unique_minimiser(point: Operand, function: Operand) -> Term:
    domain = domain_of(function)
    return unique_minimiser_on(function, domain, as_like(point, domain.sort.argument))
