"""Which of a sentence's conditions hold for which of its links."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias

from verify.language.terms import Term
from verify.reader.parsing.syntax import Chain
from verify.reader.resolving.scope import Doubt, Scope, quantities_in
from verify.reader.tokens import Token

Assumed: TypeAlias = dict[Token, set[Term]]
"""Where each formula or description is, with the hypotheses that it has added."""


class Conditions:
    def __init__(self, signs: Iterable[Token], lasting: Assumed, local: Assumed) -> None:
        """`local` has those that end with the sentence, such as one after "if"."""
        self._signs = sorted(sign.position.order for sign in signs)
        self._local = set[Term]().union(*local.values())
        self._groups: dict[int, set[Term]] = defaultdict(set)
        """By the number of links that stand before them. An empty one was not read firmly."""
        for at, formulas in (lasting | local).items():
            if formulas or at in local:
                self._groups[self._links_before(at)] |= formulas

    def scope_of(self, chain: Chain, number: int, scope: Scope) -> Scope:
        if not self._groups:
            return scope
        own = self._own_group(self._links_before(chain.signs[number]))
        # An opening condition may hold for every case.
        cases = self._groups.keys() - {own, 0 if self._are_trailing else own}
        names = set[Term]().union(*map(quantities_in, self._groups[own]))
        others = set[Term]().union(*(self._groups[case] for case in cases))
        others = {f for f in others if f in self._local or quantities_in(f) & names}
        if others or (cases and not names):
            scope = scope.without(others)
            scope.doubts.append(Doubt("the other cases of this sentence are not assumed", None))
        if 0 not in self._groups and own <= self._links_before(chain.signs[0]):
            scope = scope.copy()  # it stands after an earlier formula, and may be of that alone
            scope.wane(self._groups[own] & self._local, "for the later formulas too")
        points = {formula for formula in self._groups[own] & self._local if formula.op == "eq"}
        if len({point.args[0] for point in points}) < len(points):
            scope = scope.copy()
            scope.doubts.append(Doubt("the values of one name may be cases: state each", None))
        following = chain.signs[number + 1 : number + 2]
        if points and any(self._links_before(sign) < own for sign in following):
            # In f′(x) = 2x − 2 = 0 at x = 1, the point may be meant for the last link alone.
            scope = scope.copy()
            scope.wane(points, "for the earlier links too", is_a_stretch=True)
        return scope

    def _links_before(self, token: Token) -> int:
        return bisect_left(self._signs, token.position.order)

    @property
    def _are_trailing(self) -> bool:
        return len(self._signs) in self._groups

    def _own_group(self, link: int) -> int:
        if self._are_trailing:
            return min((group for group in self._groups if group > link), default=len(self._signs))
        return max((group for group in self._groups if group <= link), default=min(self._groups))
