"""A goal as a combination of facts, with multipliers that are rational in its parameters.

z3 is slow where many inner products and function values meet constants such as L and η. But these
problems are linear in the former, so linear algebra finds the multipliers, and z3 only their signs.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

import numpy as np

from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand, expand_core
from verify.kernel.polynomials import UNIT, Monomial, Polynomial, monomial_term, polynomial_term
from verify.language.algebra import add
from verify.language.binding import bind
from verify.language.logic import Eq, conjunction
from verify.language.sorts import REAL
from verify.language.terms import Term, number
from verify.search.ratios import Field, Ratio, Vector, by_unknowns, is_parameter
from verify.search.simplex import support

FEWEST_UNKNOWNS = 3
MOST_FACTS = 160
MOST_POINTS = 3
_GUESSES = 150

AboutParameters = Callable[[Term], Fact | None]


def _less(vector: Vector, scale: Ratio, other: Vector) -> Vector:
    result = dict(vector)
    for key, value in other.items():
        result[key] = result[key] + -scale * value if key in result else -scale * value
    return {key: value for key, value in result.items() if value}


def _solved(target: Vector, columns: Iterable[Vector], one: Ratio) -> Vector | None:
    """Multipliers that give the target, from as early columns as possible."""
    pivots: list[tuple[Monomial, Vector, Vector]] = []
    found: Vector = {}
    for position, column in enumerate(columns):
        if not target:
            break
        sources: Vector = {position: one}
        for pivot, row, row_sources in pivots:
            if pivot in column:
                scale = column[pivot] / row[pivot]
                column, sources = _less(column, scale, row), _less(sources, scale, row_sources)
        if column:
            pivot = max(column, key=Monomial.order)
            pivots.append((pivot, column, sources))
            if pivot in target:
                scale = target[pivot] / column[pivot]
                target, found = _less(target, scale, column), _less(found, -scale, sources)
    return None if target else found


def by_multipliers(
    goal: Term, facts: Sequence[Fact], about_parameters: AboutParameters
) -> Fact | None:
    """`facts` come in order of preference, and `about_parameters` proves the signs."""
    key = canonical(goal)
    if key.op not in ("eq", "le") or not key.args[0].sort.is_scalar or is_parameter(key):
        return None
    keys = {fact: canonical(fact.formula) for fact in facts}
    usable = [fact for fact in facts if _is_usable(keys[fact], key.op)][:MOST_FACTS]
    gap, *gaps = (expand_core(k.args[1]) for k in [key, *(keys[fact] for fact in usable)])
    grouped = [by_unknowns(polynomial) for polynomial in (gap, *gaps)]
    is_linear = all(part.keys() == {UNIT} for groups in grouped for part in groups.values())
    if is_linear or len({m for groups in grouped for m in groups}) < FEWEST_UNKNOWNS:
        return None
    field, tried = Field([gap, *gaps]), set()
    limits = [k for k in keys.values() if k.op in ("le", "lt") and is_parameter(k)]
    are_equations = [keys[fact].op == "eq" for fact in usable]
    try:
        for chosen in _selections(grouped, are_equations, limits, key.op):
            if chosen in tried:
                continue
            tried.add(chosen)
            solution = _solved(
                field.vector(gap), (field.vector(gaps[k]) for k in chosen), field.one
            )
            if solution is not None:
                terms = [(usable[chosen[k]], field.term(value)) for k, value in solution.items()]
                if (fact := _combined(goal, terms, about_parameters)) is not None:
                    return fact
    except ZeroDivisionError:
        return None
    return None


def _selections(
    grouped: list[dict[Monomial, Polynomial]],
    are_equations: list[bool],
    limits: list[Term],
    relation: str,
) -> Iterator[tuple[int, ...]]:
    """Facts that give the goal at some values of the parameters. They often do at all values."""
    if relation == "eq":
        yield tuple(range(len(are_equations)))
        return
    rows = {m: k for k, m in enumerate(dict.fromkeys([UNIT, *(m for g in grouped for m in g)]))}
    signed = [(k, s) for k, both in enumerate(are_equations) for s in ((1, -1) if both else (1,))]
    signed.sort(key=lambda column: not are_equations[column[0]])
    for point in _points(limits):
        table = np.zeros((len(rows), len(grouped)))
        for column, groups in enumerate(grouped):
            for monomial, coefficient in groups.items():
                table[rows[monomial], column] = point.value(coefficient)
        slack = np.eye(len(rows), 1)
        found = support(
            np.hstack([*(s * table[:, [k + 1]] for k, s in signed), slack]), table[:, 0]
        )
        if found is None:
            return
        yield tuple(signed[column][0] for column in found if column < len(signed))


class _Point:
    """Values for parameters, drawn as they are asked for."""

    def __init__(self, random: Random) -> None:
        self._random, self._values = random, dict[Term, float]()

    def value(self, polynomial: Polynomial) -> float:
        total = 0.0
        for monomial, coefficient in polynomial.items():
            product = float(coefficient)
            for atom, power in monomial.factors:
                product *= self._atom(atom) ** power
            total += product
        return total

    def _atom(self, atom: Term) -> float:
        if atom not in self._values:
            if atom.op in ("inverse", "sqrt"):
                inside = self.value(expand_core(atom.args[0]))
                self._values[atom] = 1 / inside if atom.op == "inverse" else abs(inside) ** 0.5
            else:
                self._values[atom] = 2 ** self._random.uniform(0 if atom.sort.is_integer else -3, 2)
        return self._values[atom]


def _points(limits: list[Term]) -> Iterator[_Point]:
    """Positive values that meet as many of the limits as any that were tried."""
    random, best, found = Random(0), (-1, _Point(Random(0))), 0
    for _ in range(_GUESSES):
        point = _Point(random)
        met = sum(point.value(expand_core(limit.args[1])) >= 0 for limit in limits)
        best = max(best, (met, point), key=lambda scored: scored[0])
        if met == len(limits):
            yield point
            if (found := found + 1) == MOST_POINTS:
                return
    yield best[1]


def _combined(
    goal: Term, terms: list[tuple[Fact, Term]], about_parameters: AboutParameters
) -> Fact | None:
    parts = []
    for known, multiplier in terms:
        fact = rules.restate(known, canonical(known.formula))
        if fact.formula.op == "eq":
            parts.append(rules.congruence(fact, bind("", REAL, multiplier.__mul__)))
        elif (sign := about_parameters(number(0) <= multiplier)) is not None:
            parts.append(rules.multiply(sign, fact))
        else:
            return None
    return _with_remainder(goal, canonical(goal), parts, about_parameters)


def _is_usable(key: Term, relation: str) -> bool:
    allowed = ("eq",) if relation == "eq" else ("eq", "le", "lt")
    return key.op in allowed and key.args[0].sort.is_scalar and not is_parameter(key)


def _with_remainder(
    goal: Term, key: Term, parts: list[Fact], about_parameters: AboutParameters
) -> Fact | None:
    """What the multiples leave of the goal has coefficients that cancel, and a constant."""
    left = by_unknowns(
        expand(add(key.args[1], *(p.formula.args[0] - p.formula.args[1] for p in parts)))
    )
    constant = key.with_args(number(0), polynomial_term(left.pop(UNIT, {})))
    shown = about_parameters(
        conjunction(constant, *(Eq(0, polynomial_term(c)) for c in left.values()))
    )
    if shown is None:
        return None
    parts = [*parts, rules.conjunct(shown, 0)]
    for position, monomial in enumerate(left, 1):
        times = bind("", REAL, monomial_term(monomial, 1).__mul__)
        parts.append(rules.congruence(rules.conjunct(shown, position), times))
    return rules.restate(rules.algebra(key, [(1, part) for part in parts]), goal)
