"""Choose families for a statement's unknown functions and sets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, product
from typing import NamedTuple

from verify.language.analysis import differentiable_on
from verify.language.logic import everything
from verify.language.operands import as_like
from verify.language.sorts import FORMULA
from verify.language.terms import Term
from verify.numeric.trusted.arithmetic import Unevaluable
from verify.numeric.trusted.claims import Part
from verify.numeric.trusted.families import FUNCTIONS, REGIONS
from verify.numeric.trusted.problems import Problem, specialise
from verify.numeric.trusted.properties import with_properties
from verify.numeric.trusted.stand_ins import BARRIER, Choice
from verify.numeric.trusted.tables import is_tabular, signature

_BARRIER_DOMAINS = ("open half-space", "open ball")


class Variant(NamedTuple):
    families: tuple[str, ...]
    problem: Problem
    automatic: frozenset[Term]
    """The hypotheses that hold by the choice of a centre."""


def declared_domains(terms: Sequence[Term]) -> dict[Term, Term]:
    restrictions = (p for term in terms for p in term.subterms() if p.op == "restricted")
    return {p.args[0]: p.args[1] for p in restrictions if not p.loose}


def _is_set(name: Term) -> bool:
    return signature(name.sort)[1] == FORMULA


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

    def _centre_on(self, written: Term) -> None:
        formula = with_properties(written)
        anchor = _anchor(formula, self._unknowns)
        if anchor is None or self._choices[anchor[0]].centre is not None:
            return
        function, point, slope = anchor
        self._choices[function] = Choice("", point, slope)
        if formula.op == "eq":
            self._automatic.add(written)
            # Some families have a kink at the centre.
            domain = self._domains.get(function, everything(point.sort))
            self._assumptions.append(differentiable_on(function, domain))

    def _attempt(self, families: Mapping[Term, str]) -> Variant | None:
        choices = {
            name: replace(choice, family=families[name], domain=self._domains.get(name))
            for name, choice in self._choices.items()
        }
        try:
            problem = specialise(self._assumptions, self._parts, choices)
        except Unevaluable as error:
            self.obstacle = self.obstacle or str(error)
            return None
        return Variant(tuple(families.values()), problem, frozenset(self._automatic))

    def __iter__(self) -> Iterator[Variant]:
        menus = {name: list(REGIONS if _is_set(name) else FUNCTIONS) for name in self._unknowns}
        alike = (
            tuple(menu[0 if _is_set(name) else k] for name, menu in menus.items())
            for k in range(len(FUNCTIONS))
        )
        simple = islice(product(*(menu[:3] for menu in menus.values())), 27)
        for combination in dict.fromkeys(chain(alike, simple)):
            if first := self._attempt(dict(zip(menus, combination, strict=True))):
                yield first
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
                    yield found
        start = dict(zip(menus, first, strict=True))
        for name, domain in self._domains.items():
            for region in _BARRIER_DOMAINS if name in menus and domain in menus else ():
                if found := self._attempt(start | {name: BARRIER, domain: region}):
                    yield found
