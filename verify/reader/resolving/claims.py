"""The claims that a sentence makes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from verify.language.logic import between
from verify.language.terms import Term
from verify.reader.document import Claim, Context, Item
from verify.reader.parsing.syntax import Broken, Chain, Node, items_of, name_of, names_in
from verify.reader.parsing.vocabulary import CLAIMING
from verify.reader.resolving.expressions import Resolver
from verify.reader.resolving.givens import guarded, problem
from verify.reader.resolving.properties import OF_FUNCTIONS, PROPERTIES, property_of
from verify.reader.resolving.relations import related, with_free_indices
from verify.reader.resolving.scope import Scope, shown
from verify.reader.roles.descriptions import Content, Trait
from verify.reader.tokens import ReadingError, Token, Unreadable


def unchecked(at: Token, why: str) -> Context:
    return Context(at.position, at.source_line, "unchecked", why)


@dataclass(frozen=True)
class Claims:
    scope: Scope
    section: tuple[int, ...]
    doubts: tuple[str, ...]
    """Those that the sentence itself raises."""

    def of_link(self, link: Chain) -> list[Item]:
        sign = link.signs[0]
        beyond = [side for side in link.sides if isinstance(side, Broken) and side.is_beyond]
        if beyond:
            return [unchecked(sign, beyond[0].cause)]
        if sign.text not in CLAIMING:
            return [unchecked(sign, f"{sign.text} makes no claim that can be checked")]
        return self._made(sign, link, partial(related, link=link))

    def of_descriptions(self, content: Content, at: Token) -> Iterator[Item]:
        """`at` is where the sentence starts."""
        for description in content.descriptions:
            traits = [trait for trait in description.traits if trait.name in PROPERTIES]
            subjects = [s for s in description.subjects if not isinstance(s, Chain)]
            if isinstance(last := description.subjects[-1], Chain):
                subjects.append(last.sides[0])
            if traits and content.unknown:
                word = content.unknown[0]
                yield problem(
                    at, Unreadable(word, f'the word "{word.text}" is not understood here')
                )
                return
            for subject in (item for node in subjects for item in items_of(node)):
                for trait in traits:
                    build = partial(property_of, subject=subject, trait=trait)
                    yield from self._made(at, subject, build, self._about_domain(subject, trait))

    def _about_domain(self, subject: Node, trait: Trait) -> tuple[str, ...]:
        """After "Let x > 0. Define f(x) = x³", f may be meant for x > 0 alone."""
        symbol = self.scope.symbols.get(name_of(subject) or "")
        if trait.name not in OF_FUNCTIONS or symbol is None:
            return ()
        if symbol.term.op == "restricted" or symbol.domain is not None:
            return ()
        return tuple(
            f'{shown(name)} is confined, but its function is not: add "for …" to the definition'
            for name in symbol.parameters
            for point in self.scope.terms_of([name])
            if any(formula.free == {point} for formula in self.scope.given)
        )

    def _made(
        self, at: Token, node: Node, build: Callable[[Resolver], Term], doubts: tuple[str, ...] = ()
    ) -> list[Item]:
        scope = self.scope

        def made() -> list[Item]:
            claim, indices = with_free_indices(Resolver(scope), build, node, is_bound=False)
            ranges = [between(ends[0], index, ends[1]) for index, ends in indices if ends]
            open_to = (*self.doubts, *doubts, *scope.doubts_about([claim]))
            given = (*scope.given, *ranges)
            return [Claim(at.position, at.source_line, claim, given, self.section, open_to)]

        try:
            return guarded(made, at)
        except ReadingError as error:
            return [problem(at, error, scope.doubts_about(scope.terms_of(names_in(node))))]
