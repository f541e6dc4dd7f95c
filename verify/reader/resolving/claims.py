"""A claim as it was written, and the formula that it is in a scope."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from verify.language.logic import between
from verify.language.terms import Term
from verify.reader.document import Claim, Guess, Problem, Role
from verify.reader.parsing.keys import shown
from verify.reader.parsing.syntax import Chain, Node, factors_of, name_of, scripted
from verify.reader.parsing.units import (
    mentions_of,
    occurrences,
    operator_of,
)
from verify.reader.resolving.dependence import refuse_hidden_dependence, refuse_idle_chain_rule
from verify.reader.resolving.expressions import Resolver
from verify.reader.resolving.givens import guarded, problem
from verify.reader.resolving.loose_ends import loose_ends
from verify.reader.resolving.properties import OF_FUNCTIONS, property_of
from verify.reader.resolving.relations import related, with_free_indices
from verify.reader.resolving.scope import Scope
from verify.reader.roles.descriptions import Trait
from verify.reader.roles.notes import Place
from verify.reader.tokens import IllFormed, ReadingError, Token


@dataclass(frozen=True)
class Due:
    at: Token
    node: Node
    """The link, or what the trait is said of."""
    scope: Scope
    """All that is firm there."""
    place: Place
    ended_theorem: tuple[int, ...] | None = None
    is_absurd: bool = False
    trait: Trait | None = None
    chain: tuple[Chain, ...] = ()
    """The other links of its chain."""
    doubts: tuple[str, ...] = ()
    guesses: tuple[Guess, ...] = ()
    otherwise: Role | None = None

    def claim_in(self, scope: Scope) -> Claim:
        """Raises `ReadingError`."""
        try:
            claim, indices = guarded(
                lambda: with_free_indices(Resolver(scope), self._built, self.node, is_bound=False),
                self.at,
            )
        except IllFormed:
            if narrower := scope.with_equal_sizes():
                return self.claim_in(narrower)
            raise
        ranges = [between(ends[0], index, ends[1]) for index, ends in indices if ends]
        signs = _unsaid_signs(claim, scope)
        return Claim(
            self.at.position,
            self.at.source_line,
            claim,
            (*scope.given, *ranges, *signs),
            self.place.region,
            (
                *self.doubts,
                *scope.doubts_about([claim]),
                *self._about_domain(),
                *self._about_points(),
                *loose_ends(self.node, self.scope),
            ),
            guesses=(*self.guesses, *scope.guesses, *signs.values()),
            otherwise=self.otherwise,
            is_absurd=self.is_absurd,
        )

    def problem(self, error: ReadingError) -> Problem:
        doubts = (*self.doubts, *loose_ends(self.node, self.scope), *filter(None, [error.doubt]))
        return replace(problem(self.at, error, doubts), otherwise=self.otherwise)

    def _built(self, resolver: Resolver) -> Term:
        if self.trait is not None:
            return property_of(resolver, self.node, self.trait)
        assert isinstance(self.node, Chain)
        for side in self.node.sides:
            refuse_hidden_dependence(resolver, side)
        relation = related(resolver, self.node)
        refuse_idle_chain_rule(relation, self.at)
        return relation

    def _about_points(self) -> Iterator[str]:
        """∇ₓ f(x − ηg) may be f's own gradient, at that point."""
        for found in occurrences(self.node):
            name = name_of(scripted(found.before or found.node).sub or Node(self.at))
            symbol = self.scope.symbols.get(name_of(found.node) or "")
            if symbol and found.brackets and operator_of(found.before) == r"\nabla":
                using = [item for item in found.brackets.items if name in mentions_of(item)]
                if name in symbol.parameters and list(map(name_of, using)) not in ([], [name]):
                    yield r"this may be the gradient at that point: write plain \nabla for that"
            if symbol and operator_of(found.before) == r"\partial" and len(symbol.parameters) > 1:
                others = self.scope.terms_of(symbol.parameters)
                if any(term.op == "named" and term.free for term in others):
                    yield "the other arguments may be held fixed: write the function with them"

    def _about_domain(self) -> tuple[str, ...]:
        """After "Let x > 0. Define f(x) = x³", f may be meant for x > 0 alone."""
        head, *call = factors_of(self.node)
        symbol = self.scope.symbols.get(name_of(head) or "")
        if symbol is None or self.trait is None or self.trait.name not in OF_FUNCTIONS:
            return ()
        if symbol.term.op == "restricted" or symbol.domain is not None:
            return ()
        return tuple(
            f'{shown(name)} is confined, but its function is not: add "for …" to the definition'
            for name in sorted(set(symbol.parameters).union(*map(mentions_of, call)))
            for point in self.scope.terms_of([name])
            if any(formula.free == {point} for formula in self.scope.given)
        )


def _unsaid_signs(claim: Term, scope: Scope) -> dict[Term, Guess]:
    """Who calls a function m-strongly convex takes m to be positive."""
    if claim.op != "strongly_convex" or not claim.args[2].free:
        return {}
    sign = claim.args[2] > 0
    guess = Guess(str(sign), f"State {sign} with Assume.", (sign,), is_for_proofs=True)
    return {} if sign in scope.given else {sign: guess}
