"""Choose families for a statement's unknown functions and sets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, product
from typing import NamedTuple

from verify.language.algebra import lambda_max, lambda_min
from verify.language.analysis import differentiable_on
from verify.language.logic import Eq, everything, for_all, symmetric
from verify.language.operands import as_like
from verify.language.sorts import FORMULA, REAL
from verify.language.terms import Term, variable
from verify.numeric.trusted.arithmetic import Unevaluable
from verify.numeric.trusted.claims import Part
from verify.numeric.trusted.families import FUNCTIONS, REGIONS
from verify.numeric.trusted.inequalities import with_properties
from verify.numeric.trusted.problems import Problem, specialise
from verify.numeric.trusted.stand_ins import BARRIER, Choice
from verify.numeric.trusted.tables import is_tabular, signature, spine

_BARRIER_DOMAINS = ("open half-space", "open ball")


class Variant(NamedTuple):
    families: tuple[str, ...]
    problem: Problem
    automatic: frozenset[Term]
    """The hypotheses that hold by the choice of a centre."""


class _SpecialCase(NamedTuple):
    choices: dict[Term, Choice]
    further: list[Term]
    """Hypotheses that are added."""


def declared_domains(terms: Sequence[Term]) -> dict[Term, Term]:
    restrictions = (p for term in terms for p in term.subterms() if p.op == "restricted")
    return {_declared(p.args[0]): p.args[1] for p in restrictions if not p.loose}


def _declared(function: Term) -> Term:
    """A family whose members have a domain is declared as i ↦ (fᵢ on that domain)."""
    if function.op == "lambda" and function.args[0].op == "restricted":
        return spine(function.args[0].args[0])[0]
    return function


def _extreme_eigenvalues(assumptions: Sequence[Term]) -> Iterator[list[Term]]:
    """Further hypotheses that pick λ in Au = λu, for when A cannot be built to suit it."""
    for formula in map(with_properties, assumptions):
        for left, right in (formula.args, formula.args[::-1]) if formula.op == "eq" else ():
            if left.op != "mul" or right.op != "mul" or left.args[1] is not right.args[1]:
                continue
            A, value = left.args[0], right.args[0]
            is_unknown = value.op == "variable" and value.sort == REAL and value not in A.free
            if is_unknown and not A.sort.is_scalar:
                yield [symmetric(A), Eq(value, lambda_max(A))]
                yield [symmetric(A), Eq(value, lambda_min(A))]
                return


def _is_set(name: Term) -> bool:
    return signature(name.sort)[1] == FORMULA


def _takes_only(name: Term, point: Term) -> bool:
    """Whether it is a real function of such a point, or a family of them."""
    (*indices, last), result = signature(name.sort)
    return last == point.sort and result == REAL and all(sort.is_integer for sort in indices)


def _anchor(formula: Term, unknowns: Sequence[Term]) -> tuple[Term, Term, Term] | None:
    """A function, a point and the gradient that a hypothesis gives it there."""
    found = []
    if formula.op in ("minimiser", "unique_minimiser"):
        found = [(formula.args[0], formula.args[2], as_like(0, formula.args[2].sort))]
    elif formula.op == "eq":
        sides = (formula.args, formula.args[::-1])
        found = [(a.args[0], a.args[1], b) for a, b in sides if a.op == "gradient"]
    for function, point, slope in found:
        if function in unknowns and (point.free | slope.free).isdisjoint(unknowns):
            return function, point, slope
    return None


class Variants:
    """The ways to specialise a statement, found one by one from the simplest."""

    def __init__(
        self, assumptions: Sequence[Term], parts: Sequence[Part], names: Sequence[Term]
    ) -> None:
        self._assumptions, self._parts = list(assumptions), parts
        # A barrier is built on its set, so sets come first.
        self._unknowns = sorted(
            (n for n in names if not is_tabular(n.sort)), key=_is_set, reverse=True
        )
        self._domains = declared_domains([*assumptions, *(part.formula for part in parts)])
        self._choices = dict.fromkeys(self._unknowns, Choice(""))
        self._automatic: set[Term] = set()
        self.obstacle = ""
        """Why the first attempt failed, if it did."""
        for written in assumptions if self._unknowns else ():
            self._centre_on(written)
        self._special_cases = [
            *self._centred_on_joint_minimisers(),
            _SpecialCase(self._choices, []),
            *(_SpecialCase(self._choices, more) for more in _extreme_eigenvalues(assumptions)),
        ]

    def _differentiable(self, function: Term) -> Term:
        """Some families have a kink at the centre, which this rules out."""
        indices = [variable(f"i#{k}", sort) for k, sort in enumerate(signature(function.sort)[0])]
        if indices := indices[:-1]:
            member = function(*indices)
            return for_all([*indices], differentiable_on(member, everything(member.sort.argument)))
        domain = self._domains.get(function, everything(function.sort.argument))
        return differentiable_on(function, domain)

    def _centred_on_joint_minimisers(self) -> Iterator[_SpecialCase]:
        """If p minimises a sum of unknown functions, centres at p make its gradient rational."""
        for formula in map(with_properties, self._assumptions if self._unknowns else ()):
            if formula.op not in ("minimiser", "unique_minimiser"):
                continue
            function, _, point = formula.args
            centred = {
                name: Choice("", point)
                for name, choice in self._choices.items()
                if name in function.free and choice.centre is None and _takes_only(name, point)
            }
            if centred and point.free.isdisjoint(self._unknowns):
                yield _SpecialCase(self._choices | centred, [*map(self._differentiable, centred)])
                return

    def _centre_on(self, written: Term) -> None:
        formula = with_properties(written)
        anchor = _anchor(formula, self._unknowns)
        if anchor is None or self._choices[anchor[0]].centre is not None:
            return
        function, point, slope = anchor
        self._choices[function] = Choice("", point, slope)
        if formula.op == "eq":
            self._automatic.add(written)
            self._assumptions.append(self._differentiable(function))

    def _attempt(self, families: Mapping[Term, str]) -> list[Variant]:
        problems: list[Problem] = []
        for case in self._special_cases:
            choices = {
                name: replace(choice, family=families[name], domain=self._domains.get(name))
                for name, choice in case.choices.items()
            }
            try:
                problems += specialise([*self._assumptions, *case.further], self._parts, choices)
            except Unevaluable as error:
                self.obstacle = self.obstacle or ("" if case.further else str(error))
        return [Variant(tuple(families.values()), p, frozenset(self._automatic)) for p in problems]

    def __iter__(self) -> Iterator[Variant]:
        menus = {name: list(REGIONS if _is_set(name) else FUNCTIONS) for name in self._unknowns}
        alike = (
            tuple(menu[0 if _is_set(name) else k] for name, menu in menus.items())
            for k in range(len(FUNCTIONS))
        )
        simple = islice(product(*(menu[:3] for menu in menus.values())), 27)
        for combination in dict.fromkeys(chain(alike, simple)):
            if first := self._attempt(dict(zip(menus, combination, strict=True))):
                yield from first
                yield from self._others(menus, combination)
                return

    def _others(self, menus: Mapping[Term, list[str]], first: tuple[str, ...]) -> Iterator[Variant]:
        """Each family for each unknown, while the others take turns among those that worked."""
        worked = {name: [family] for name, family in zip(menus, first, strict=True)}
        for name, menu in menus.items():
            for family in menu:
                turn = len(worked[name])
                families = {other: good[turn % len(good)] for other, good in worked.items()}
                if family not in worked[name] and (
                    found := self._attempt(families | {name: family})
                ):
                    worked[name].append(family)
                    yield from found
        start = dict(zip(menus, first, strict=True))
        for name, domain in self._domains.items():
            for region in _BARRIER_DOMAINS if name in menus and domain in menus else ():
                yield from self._attempt(start | {name: BARRIER, domain: region})
