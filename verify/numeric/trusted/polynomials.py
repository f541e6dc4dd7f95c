"""Degrees of terms, and what decides a quadratic inequality at all points at once."""

from collections.abc import Set
from functools import lru_cache
from math import inf

import numpy as np

from verify.language.sorts import Sort
from verify.language.terms import Term
from verify.numeric.trusted.arithmetic import Array

_LINEAR = frozenset({"add", "neg", "transpose", "trace", "sum", "expectation", "apply"})


def degree(term: Term, unknowns: Set[Term], bound: tuple[float, ...] = ()) -> float:
    """A bound on the joint degree in `unknowns`, and in bound variables of the given degrees."""
    done: dict[Term, float] = {}

    def visit(part: Term) -> float:
        if part.free.isdisjoint(unknowns) and not any(bound[: part.loose]):
            return 0
        if part not in done:
            done[part] = of_operation(part)
        return done[part]

    def of_operation(part: Term) -> float:
        match part.op:
            case "variable":
                return part in unknowns
            case "bound":
                return bound[int(part.label)] if part.label < len(bound) else 0
            case "lambda":
                return degree(part.args[0], unknowns, (0, *bound))
            case "gradient" if part.args[0].op == "lambda":
                point = visit(part.args[1])
                body = degree(part.args[0].args[0], unknowns, (point, *bound))
                return inf if point == inf else max(body - point, 0)
        degrees = [visit(arg) for arg in part.args]
        if not any(degrees):
            return 0
        if any(d and arg.sort.is_integer for d, arg in zip(degrees, part.args, strict=True)):
            return inf
        if part.op == "power" and part.args[1].op == "number" and part.args[1].label > 0:
            return degrees[0] * int(part.args[1].label)
        if part.op == "apply" and degrees[1]:
            return inf
        return sum(degrees) if part.op == "mul" else max(degrees) if part.op in _LINEAR else inf

    return visit(term)


@lru_cache(1024)
def quadratic_matrix(formula: Term) -> tuple[list[Sort], Term] | None:
    """The variables and body of ∀x…: body, if it is constant or a relation of degree 2 at most."""
    sorts = []
    while formula.op == "forall" and formula.args[0].sort.argument.kind == "real":
        sorts.append(formula.args[0].sort.argument)
        formula = formula.args[0].args[0]
    parts, most = (formula.args, 2) if formula.op in ("eq", "le", "lt") else ((formula,), 0)
    fits = all(degree(part, frozenset(), (1,) * len(sorts)) <= most for part in parts)
    return (sorts, formula) if sorts and fits else None


def probes(count: int) -> Array:
    """The points eᵢ + eⱼ for i, j = 0, …, count, with e₀ = 0. They determine a quadratic."""
    units = np.eye(count + 1)[:, 1:]
    return np.asarray(units[:, None] + units).reshape(-1, count)


def bordered(values: Array, count: int) -> Array:
    """From p at the probes, the symmetric G with 2p(x) = (1, x)ᵀG(1, x)."""
    p = values[..., 0, 0, :].reshape(count + 1, count + 1, *values.shape[1:-3], -1)
    origin, units = p[0, 0], p[0]
    form: Array = p - units[:, None] - units + origin
    diagonal = np.arange(count + 1)
    form[0] = form[:, 0] = units - origin - form[diagonal, diagonal] / 2
    form[0, 0] = origin * 2
    return np.moveaxis(form, (0, 1), (-3, -2))
