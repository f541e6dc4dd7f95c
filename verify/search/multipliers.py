"""A goal as a combination of facts, with multipliers that are rational in its parameters.

z3 is slow where many inner products and function values meet constants such as L and η. But these
problems are linear in the former, so linear algebra finds the multipliers, and z3 only their signs.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import fmpq_mpoly_ctx

from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand, expand_core
from verify.kernel.polynomials import UNIT, Monomial, Polynomial, monomial_term, polynomial_term
from verify.language.algebra import add, mul
from verify.language.binding import CACHE_SIZE, bind
from verify.language.logic import Eq, conjunction
from verify.language.sorts import REAL
from verify.language.terms import Term, in_order, number

FEWEST_UNKNOWNS = 4
MOST_FACTS = 24

Vector = dict[Any, "_Ratio"]
"""For each product of atoms that are no parameters, a rational function of the parameters."""


@lru_cache(CACHE_SIZE)
def is_parameter(term: Term) -> bool:
    return all(name.sort.is_scalar for name in term.free)


def _split(polynomial: Polynomial) -> dict[Monomial, Polynomial]:
    grouped: dict[Monomial, Polynomial] = {}
    for monomial, value in polynomial.items():
        own = tuple(factor for factor in monomial.factors if is_parameter(factor[0]))
        rest = tuple(factor for factor in monomial.factors if not is_parameter(factor[0]))
        grouped.setdefault(Monomial(rest), {})[Monomial(own)] = value
    return grouped


def _generators(polynomial: Polynomial) -> Iterator[Term]:
    for atom in (atom for monomial in polynomial for atom, _ in monomial.factors):
        if atom.op == "inverse" and is_parameter(atom):
            yield from _generators(expand_core(atom.args[0]))
        elif is_parameter(atom):
            yield atom


class _Ratio:
    """A rational function, in lowest terms."""

    def __init__(self, top: Any, bottom: Any) -> None:
        if not bottom:
            raise ZeroDivisionError
        common = top.gcd(bottom) * bottom.leading_coefficient()
        self.top, self.bottom = top / common, bottom / common

    def __bool__(self) -> bool:
        return bool(self.top)

    def __neg__(self) -> "_Ratio":
        return _Ratio(-self.top, self.bottom)

    def __add__(self, other: "_Ratio") -> "_Ratio":
        return _Ratio(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __mul__(self, other: "_Ratio") -> "_Ratio":
        return _Ratio(self.top * other.top, self.bottom * other.bottom)

    def __truediv__(self, other: "_Ratio") -> "_Ratio":
        return _Ratio(self.top * other.bottom, self.bottom * other.top)


class _Field:
    """Rational functions of some parameters, in which inverses cancel."""

    def __init__(self, polynomials: Sequence[Polynomial]) -> None:
        self._atoms = in_order({atom for p in polynomials for atom in _generators(p)})
        self._ring = fmpq_mpoly_ctx.get(("x", len(self._atoms) + 1))
        self._unit = self._ring.constant(1)
        self.one = _Ratio(self._unit, self._unit)
        self._values = {a: _Ratio(self._ring.gen(k), self._unit) for k, a in enumerate(self._atoms)}

    def element(self, polynomial: Polynomial) -> _Ratio:
        total = _Ratio(self._unit * 0, self._unit)
        for monomial, value in polynomial.items():
            product = _Ratio(self._unit * value.numerator, self._unit * value.denominator)
            for atom in (atom for atom, power in monomial.factors for _ in range(power)):
                if atom not in self._values:
                    self._values[atom] = self.one / self.element(expand_core(atom.args[0]))
                product *= self._values[atom]
            total += product
        return total

    def vector(self, polynomial: Polynomial) -> Vector:
        entries = {m: self.element(part) for m, part in _split(polynomial).items() if m != UNIT}
        return {monomial: value for monomial, value in entries.items() if value}

    def term(self, element: _Ratio) -> Term:
        def written(polynomial: Any) -> Term:
            parts = [number(0)]
            for powers, value in polynomial.terms():
                product = number(Fraction(int(value.p), int(value.q)))
                for atom, power in zip(self._atoms, powers, strict=False):
                    product = mul(product, atom ** int(power))
                parts.append(product)
            return add(*parts)

        return canonical(written(element.top) / written(element.bottom))


def _less(vector: Vector, scale: _Ratio, other: Vector) -> Vector:
    result = dict(vector)
    for key, value in other.items():
        result[key] = result[key] + -scale * value if key in result else -scale * value
    return {key: value for key, value in result.items() if value}


def _solved(target: Vector, columns: Iterable[Vector], one: _Ratio) -> Vector | None:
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
    goal: Term, facts: Sequence[Fact], about_parameters: Callable[[Term], Fact | None]
) -> Fact | None:
    """`facts` come in order of preference, and `about_parameters` proves the signs."""
    key = canonical(goal)
    if key.op not in ("eq", "le") or not key.args[0].sort.is_scalar:
        return None
    wanted = _split(gap := expand_core(key.args[1]))
    if len(wanted) < FEWEST_UNKNOWNS or all(part.keys() == {UNIT} for part in wanted.values()):
        return None
    usable = [fact for fact in facts if _is_usable(canonical(fact.formula), key.op)][:MOST_FACTS]
    keys = [canonical(fact.formula) for fact in usable]
    gaps = [expand_core(k.args[1]) for k in keys]
    rationals = _Field([gap, *gaps])
    try:
        solution = _solved(rationals.vector(gap), map(rationals.vector, gaps), rationals.one)
    except ZeroDivisionError:
        return None
    if solution is None:
        return None
    parts = []
    for position, value in sorted(solution.items()):
        fact, multiplier = rules.restate(usable[position], keys[position]), rationals.term(value)
        if keys[position].op == "eq":
            parts.append(rules.congruence(fact, bind("", REAL, multiplier.__mul__)))
        elif (sign := about_parameters(number(0) <= multiplier)) is not None:
            parts.append(rules.multiply(sign, fact))
        else:
            return None
    return _with_remainder(goal, key, parts, about_parameters)


def _is_usable(key: Term, relation: str) -> bool:
    allowed = ("eq",) if relation == "eq" else ("eq", "le", "lt")
    return key.op in allowed and key.args[0].sort.is_scalar and not is_parameter(key)


def _with_remainder(
    goal: Term, key: Term, parts: list[Fact], about_parameters: Callable[[Term], Fact | None]
) -> Fact | None:
    """What the multiples leave of the goal has coefficients that cancel, and a constant."""
    left = _split(expand(add(key.args[1], *(p.formula.args[0] - p.formula.args[1] for p in parts))))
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
