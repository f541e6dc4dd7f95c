"""Differentiation, forward and in one direction at a time. There is no table of gradients."""

from collections.abc import Callable
from functools import lru_cache, reduce
from typing import NamedTuple

from verify.language.algebra import (
    ELEMENTARY,
    add,
    inner,
    mul,
    over_basis,
    power,
    range_sum,
    trace,
)
from verify.language.analysis import differentiable_at, gradient, near
from verify.language.binding import CACHE_SIZE, abstract, bind, fresh, substitute
from verify.language.logic import Ne, forall_range, indicator, nonsingular
from verify.language.operands import as_like
from verify.language.sorts import INTEGER, Sort
from verify.language.terms import Term, node, number
from verify.language.unfolding import core


class Derivative(NamedTuple):
    needs: tuple[Term, ...]
    """If these hold, the function is differentiable at the point."""
    gradient: Term | None
    """And this is its gradient there, if its values are numbers."""


@lru_cache(CACHE_SIZE)
def derivative(function: Term, point: Term) -> Derivative:
    sort, taken = function.sort.argument, function.free | point.free
    name, direction = fresh("#x", sort, taken), fresh("#h", sort, taken)
    body = core(function(name))
    forward = _Forward(name, direction)
    change = forward.tangent(body)
    needs = tuple(substitute(condition, {name: point}) for condition in forward.needs)
    if not body.sort.is_scalar:
        return Derivative(needs, None)
    if change is None:
        return Derivative(needs, as_like(0, sort))
    slope = change
    return Derivative(
        needs, _assembled(sort, lambda unit: substitute(slope, {name: point, direction: unit}))
    )


def _assembled(sort: Sort, entry: Callable[[Term], Term]) -> Term:
    """The matrix whose entry at each unit matrix U is `entry(U)`."""
    return over_basis(
        sort.rows, lambda e: over_basis(sort.cols, lambda f: entry(e * f.T) * (e * f.T))
    )


def _total(*parts: Term | None) -> Term | None:
    present = [part for part in parts if part is not None]
    return add(*present) if present else None


class _Forward:
    """The derivative of terms in `name`, towards `direction`. None stands for zero."""

    def __init__(self, name: Term, direction: Term) -> None:
        self.name, self.direction = name, direction
        self.needs: dict[Term, None] = {}
        self._done: dict[Term, Term | None] = {}

    def tangent(self, term: Term) -> Term | None:
        if self.name not in term.free:
            return None
        if term not in self._done:
            self._done[term] = self._rule(term)
        return self._done[term]

    def _need(self, *conditions: Term) -> None:
        self.needs.update(dict.fromkeys(conditions))

    def _rule(self, term: Term) -> Term | None:
        args = term.args
        moving = [self.name in arg.free for arg in args]
        match term.op:
            case "variable":
                return self.direction
            case "add":
                return _total(*map(self.tangent, args))
            case "mul":
                left, right = map(self.tangent, args)
                return _total(
                    None if left is None else left * args[1],
                    None if right is None else args[0] * right,
                )
            case "max":
                self._need(Ne(*args))
                pairs = zip(map(self.tangent, args), (args, args[::-1]), strict=True)
                return _total(*(None if d is None else indicator(a > b) * d for d, (a, b) in pairs))
            case "sum" if moving == [False, False, True]:
                return self._sum(term)
            case "gradient" if args[0].op == "lambda" and _is_explicit(derivative(*args)):
                needs, closed_form = derivative(*args)
                assert closed_form is not None
                self._need(*(near(self.name, abstract(self.name, need)) for need in needs))
                return self.tangent(core(closed_form))
            case "apply" | "gradient" if not moving[0] and args[0].sort.argument.kind == "real":
                outer = bind("", args[0].sort.argument, lambda z: term.with_args(args[0], z))
                return self._chain(args[0] if term.op == "apply" else outer, args[1])
            case op if op in _UNARY and not any(moving[1:]):
                return self._unary(term)
        return self._chain(abstract(self.name, term, ""), self.name)

    def _unary(self, term: Term) -> Term | None:
        inside = term.args[0]
        change = self.tangent(inside)
        if term.op in ELEMENTARY:
            self._need(*ELEMENTARY[term.op].smooth_where(inside))
        elif term.op in ("inverse", "det") or (
            term.op == "power" and not term.args[1].sort.is_natural
        ):
            self._need(nonsingular(inside))
        if change is None:
            return None
        match term.op:
            case "inverse":
                return -(term * change * term)
            case "det":
                return term * trace(inside.inv() * change)
            case "power":
                return _power_tangent(inside, term.args[1], change)
            case op if op in ELEMENTARY:
                return ELEMENTARY[op].derivative(inside) * change
        return node(term.op, (change,))

    def _sum(self, term: Term) -> Term | None:
        low, high, summand = term.args
        index = fresh("#i", INTEGER, term.free)
        within = _Forward(self.name, self.direction)
        change = within.tangent(core(summand(index)))
        self._need(*(forall_range(low, high, abstract(index, c, "i")) for c in within.needs))
        return None if change is None else range_sum(low, high, abstract(index, change, "i"))

    def _chain(self, outer: Term, inside: Term) -> Term | None:
        """The chain rule, through a function that we know nothing of."""
        self._need(differentiable_at(outer, inside))
        change = self.tangent(inside)
        if change is None:
            return None
        if outer.sort.result.is_scalar:
            return inner(gradient(outer, inside), change)

        def entry(unit: Term) -> Term:
            component = bind("y", outer.sort.argument, lambda y: inner(unit, outer(y)))
            return inner(gradient(component, inside), change)

        return _assembled(outer.sort.result, entry)


_UNARY = frozenset({"neg", "transpose", "trace", "inverse", "det", "power", *ELEMENTARY})


def _is_explicit(found: Derivative) -> bool:
    """Whether a closed form says more than "the gradient of this very expression"."""
    parts = (part for need in found.needs for part in need.subterms())
    return not any(part.op == "differentiable_at" and part.args[0].op == "lambda" for part in parts)


def _power_tangent(base: Term, exponent: Term, change: Term) -> Term:
    if base.sort.is_scalar:
        # As a literal, 4 − 1 is a natural number, so the next derivative needs no x ≠ 0.
        lower = number(exponent.label - 1) if exponent.op == "number" else exponent - 1
        return exponent * power(base, lower) * change

    def spread(times: Term, sign: int) -> Term:
        """Σ Mᵏ dM Mⁿ⁻¹⁻ᵏ over k = 0, …, n − 1, or for n < 0, over k = n, …, −1."""
        low, high = (0, times - 1) if sign > 0 else (times, -1)
        factors = bind(
            "k",
            INTEGER,
            lambda k: reduce(mul, [power(base, k), change, power(base, times - 1 - k)]),
        )
        return mul(sign, range_sum(low, high, factors))

    # One of the two sums is empty.
    return (
        spread(exponent, 1)
        if exponent.sort.is_natural
        else spread(exponent, 1) + spread(exponent, -1)
    )
