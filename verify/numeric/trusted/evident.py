"""Replace a hypothesis about infinitely many points by one that implies it and can be evaluated.

Only the form of a term is used: sums and products of positive terms are positive, and
compositions of smooth operations are smooth. Where that fails, the result is FALSE.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, reduce

from verify.language.algebra import ELEMENTARY, plus
from verify.language.binding import abstract, body_at, opened_apart
from verify.language.logic import FALSE, TRUE, And, Implies, Or, forall, forall_range
from verify.language.sorts import DIMENSION, OUTCOME
from verify.language.terms import Term, number
from verify.language.unfolding import conjuncts
from verify.numeric.trusted.evaluation import evaluable
from verify.numeric.trusted.formulas import is_decidable

_ZERO = number(0)
_MULTIPLES = (number(Fraction(1, 4)), number(1), number(4))
_POLYNOMIAL = frozenset({"add", "neg", "mul", "transpose", "trace", "det"})


def all_of(parts: Iterable[Term]) -> Term:
    kept = list(dict.fromkeys(part for whole in parts for part in conjuncts(whole)))
    return FALSE if FALSE in kept else And(*kept)


def any_of(parts: Iterable[Term]) -> Term:
    kept = [part for part in parts if part is not FALSE]
    if TRUE in kept or len(kept) < 2:
        return TRUE if TRUE in kept else kept[0] if kept else FALSE
    return evaluable(Or(kept[0], any_of(kept[1:])))


def requantified(quantifier: Term, name: Term, body: Term) -> Term:
    """A ∀ or a sum's range around a new body, one conjunct at a time."""
    ends = quantifier.args[:-1]
    wrap: Callable[[Term], Term] = (lambda f: forall_range(*ends, f)) if ends else forall
    return all_of(
        wrap(abstract(name, part, "")) if name in part.free else part for part in conjuncts(body)
    )


def is_square(term: Term) -> bool:
    """Whether it is ⟨u, u⟩ for some u."""
    product = term.args[0] if term.op == "trace" else term
    if product.op != "mul" or not term.sort.is_scalar:
        return False
    left, right = product.args
    return left is right.T or (left is right and left.sort.is_scalar)


@dataclass(frozen=True)
class Scope:
    """Variables that range over infinitely many values, and what is assumed of them."""

    unbounded: frozenset[Term] = frozenset()
    known: frozenset[Term] = frozenset()
    taken: frozenset[Term] = frozenset()

    def moves(self, term: Term) -> bool:
        return not self.unbounded.isdisjoint(term.free)

    def _entered(self, function: Term, unbounded: bool) -> tuple["Scope", Term, Term]:
        name, body = opened_apart(function, self.taken.union(*(fact.free for fact in self.known)))
        more = self.unbounded | {name} if unbounded else self.unbounded
        return replace(self, unbounded=more, taken=self.taken | {name}), name, body

    def throughout(self, binder: Term, condition: Callable[["Scope", Term], Term]) -> Term:
        """A condition on the body of a ∀, a sum or an expectation, at each of its points."""
        *ends, function = binder.args
        if function.op != "lambda":
            return FALSE
        finite = not any(map(self.moves, ends)) if ends else function.sort.argument == OUTCOME
        scope, name, body = self._entered(function, unbounded=not finite)
        if ends:
            scope = replace(scope, known=scope.known | {ends[0] <= name, name <= ends[1]})
        result = condition(scope, body)
        return requantified(binder, name, result) if finite else result

    def sufficient(self, formula: Term) -> Term:
        if formula in self.known and self.moves(formula):
            return TRUE
        match formula.op:
            case "and":
                return all_of(map(self.sufficient, formula.args))
            case "forall" | "forall_range":
                by_form = self.throughout(formula, Scope.sufficient)
                if formula.op != "forall" or formula.args[0].sort.argument == OUTCOME:
                    return by_form
                bare = () if by_form is TRUE else _without_guards(formula)
                return any_of(
                    [by_form, *(f for f in bare if not self.moves(f) and is_decidable(f))]
                )
            case "implies":
                guard, body = formula.args
                if self.moves(guard) or not is_decidable(guard):
                    return replace(self, known=self.known.union(conjuncts(guard))).sufficient(body)
                body = self.sufficient(body)
                return body if body is TRUE or guard is TRUE else Implies(guard, body)
        by_form = self._atom(formula)
        if by_form is TRUE or self.moves(formula):
            return by_form
        return formula if is_decidable(formula) else FALSE

    def _atom(self, formula: Term) -> Term:
        args = formula.args
        match formula.op:
            case "le" | "lt" if args[0] is _ZERO:
                return self.positive(args[1], formula.op == "lt")
            case "not" if args[0].op == "eq" and args[0].args[1] is _ZERO:
                return self.positive(args[0].args[0], strictly=True)
            case "eq" if args[0] is args[1]:
                return TRUE
            case "differentiable_at" | "near":
                function, point = args if formula.op == "differentiable_at" else args[::-1]
                return self._around(function, point, formula.op == "near")
        return FALSE

    def _around(self, function: Term, point: Term, is_set: bool) -> Term:
        """That a function is differentiable at a point, or that a set has it in its interior."""
        if function.op != "lambda":
            return FALSE
        if point in self.unbounded and point not in function.free:
            scope, name, body = self, point, body_at(function, point)
        else:
            scope, name, body = replace(self, taken=self.taken | point.free)._entered(
                function, True
            )
        if not is_set:
            return scope.smooth(body, name, 1)
        if name is not point:
            return scope.sufficient(body)
        anywhere = replace(self, known=frozenset(k for k in self.known if name not in k.free))

        def nearby(part: Term) -> Term:
            if part.op == "lt":
                continuous = [self.smooth(side, name, 0) for side in part.args]
                return all_of([self.sufficient(part), *continuous])
            # The interior of a set is open.
            if part.op == "near" and part.args[0] is name and name not in part.args[1].free:
                return self.sufficient(part)
            # What an integer has by its sort, such as t ≥ 0, the reals beside it may lack.
            return FALSE if name.sort.is_integer else anywhere.sufficient(part)

        return all_of(map(nearby, conjuncts(body)))

    def positive(self, term: Term, strictly: bool) -> Term:
        by_form = self._positive_by_form(term, strictly)
        if (
            by_form is FALSE
            and len(points := term.free & self.unbounded) == 1
            and _may_avoid_zero(term)
        ):
            everywhere = forall(abstract(next(iter(points)), _ZERO < term, ""))
            return everywhere if is_decidable(everywhere) else FALSE
        if by_form is TRUE or self.moves(term) or term.op == "number":
            return by_form
        return _ZERO < term if strictly else _ZERO <= term

    def _positive_by_form(self, term: Term, strictly: bool) -> Term:
        args = term.args
        if term.op == "number":
            return TRUE if term.label > 0 or (term.label == 0 and not strictly) else FALSE
        even = term.op == "power" and args[1].op == "number" and args[1].label % 2 == 0
        if term.op == "exp" or term.sort == DIMENSION:
            return TRUE
        if not strictly and (term.sort.is_natural or even or is_square(term)):
            return TRUE
        options = [
            self.positive(fact.args[0], strictly and fact.op == "le")
            for fact in sorted(self.known, key=lambda fact: fact.digest)
            if fact.op in ("le", "lt") and fact.args[1] is term and self.moves(term)
            if not self.moves(fact.args[0])
        ]
        if term.op == "add":
            one = any_of(self.positive(part, True) for part in args) if strictly else TRUE
            options.append(all_of([one, *(self.positive(part, False) for part in args)]))
        elif term.op in ("mul", "inverse", "sqrt", "power") and args[0].sort.is_scalar:
            factors = args if term.op == "mul" else args[:1]
            options.append(all_of(self.positive(factor, strictly) for factor in factors))
        elif term.op == "max":
            options.extend(self.positive(side, strictly) for side in args)
        elif term.op == "sum" and (
            not strictly or (args[0] is number(1) and args[1].sort == DIMENSION)
        ):
            options.append(
                self.throughout(term, lambda scope, body: scope.positive(body, strictly))
            )
        return any_of(options)

    def smooth(self, term: Term, name: Term, order: int) -> Term:
        """That the term has `order` continuous derivatives in `name`, near the point `name`."""
        args = term.args
        if name not in term.free or term is name:
            return TRUE
        if term.op in ("sum", "expectation"):
            if any(name in end.free for end in args[:-1]):
                return FALSE
            return self.throughout(term, lambda scope, body: scope.smooth(body, name, order))
        if term.op == "gradient" and args[0].op == "lambda":
            if args[1] is not name or name in args[0].free:
                return FALSE
            return self.smooth(body_at(args[0], name), name, order + 1)
        needs: list[Term] = []
        if term.op == "power" and args[1].sort.is_natural:
            base, exponent = args
            is_ramp = base.op == "max" and base.args[1] is _ZERO
            if is_ramp and exponent.op == "number" and exponent.label > order:
                args = base.args
        elif term.op == "sqrt" and order == 0 and is_square(args[0]):
            needs = []
        elif term.op in ELEMENTARY:
            needs = [evaluable(need) for need in ELEMENTARY[term.op].smooth_where(args[0])]
        elif term.op == "inverse" and term.sort.is_scalar:
            needs = [_ZERO < args[0]]
        elif term.op not in _POLYNOMIAL and (term.op != "max" or order):
            return FALSE
        return all_of([*map(self.sufficient, needs), *(self.smooth(a, name, order) for a in args)])


def _without_guards(formula: Term) -> Iterator[Term]:
    """Stronger formulas: the guards are dropped, or a multiple of their slack is given up."""
    names: list[Term] = []
    guards: list[Term] = []
    taken = formula.free
    while formula.op in ("forall", "implies"):
        if formula.op == "implies":
            guards += conjuncts(formula.args[0])
            formula = formula.args[1]
        else:
            name, formula = opened_apart(formula.args[0], [*taken, *names])
            names.append(name)
    bodies = [formula]
    slacks = [g.args[1] - g.args[0] for g in guards if g.op in ("le", "lt")]
    if slacks and len(names) == 1 and formula.op in ("le", "lt"):
        left, right = formula.args
        bodies += [formula.with_args(left + k * reduce(plus, slacks), right) for k in _MULTIPLES]
    for body in bodies:
        yield reduce(lambda inner, name: forall(abstract(name, inner, "")), names[::-1], body)


def _may_avoid_zero(square: Term) -> bool:
    """Whether it is ⟨u, u⟩ for a u such as Xw − y, rather than w − c."""
    if square.op != "mul" or not is_square(square) or square.args[1].op != "add":
        return False
    return any(part.op == "mul" for term in square.args[1].args for part in (term, *term.args))


@lru_cache(4096)
def sufficient(formula: Term) -> Term:
    """A formula that implies this one and that the evaluator can decide."""
    return Scope(taken=formula.free).sufficient(formula)
