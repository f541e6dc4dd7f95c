"""A statement as a list of goals: the parts of its claim that share their premises."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from math import prod

from verify.language.logic import And
from verify.language.statements import Statement
from verify.language.terms import Term, in_order
from verify.numeric.sampling.construction import Builder
from verify.numeric.sampling.sizes import Admissible
from verify.numeric.sampling.variants import Variants, declared_domains
from verify.numeric.trusted.claims import Part, split_claim, with_witnesses

MOST_ENTRIES = 100


def is_too_large(formula: Term) -> bool:
    """Whether its sizes that are numbers give some vector or matrix too many entries to sample."""
    shapes = (part.shape for part in formula.subterms() if part.sort.is_value)
    return any(prod(n for n in shape if isinstance(n, int)) > MOST_ENTRIES for shape in shapes)


class Goal:
    def __init__(self, given: Sequence[Term], parts: Sequence[Part]) -> None:
        self.parts = parts
        self.premises = parts[0].premises if parts else ()
        self.is_partial = any(part.consequence is not None for part in parts)
        """Whether it can refute its parts, but is no evidence for them."""
        whole = Statement((*given, *self.premises), And(*(part.formula for part in parts)))
        self._assumptions = with_witnesses(whole.assumptions, whole.variables)
        terms = [*self._assumptions, *(part.formula for part in parts)]
        self.names = in_order(frozenset().union(*(term.free for term in terms)))
        self._is_too_large = any(map(is_too_large, terms))
        self._domains = declared_domains(terms)
        self._variants = Variants(self._assumptions, parts, self.names)
        self._pending, self._builders = iter(self._variants), list[Builder]()

    def builders(self) -> Iterator[Builder]:
        """One for each variant. They are made when first needed, which is often never."""
        for place in count():
            if place == len(self._builders):
                variant = next(self._pending, None)
                if variant is None:
                    return
                self._builders.append(
                    Builder(variant, self._assumptions, self.names, self._domains)
                )
            yield self._builders[place]

    @cached_property
    def all_builders(self) -> list[Builder]:
        return list(self.builders())

    @cached_property
    def can_be_sampled(self) -> bool:
        return not self._is_too_large and next(self.builders(), None) is not None

    @property
    def obstacle(self) -> str:
        """Why it cannot be sampled."""
        too_large = f"a vector or matrix has over {MOST_ENTRIES} entries: use letters for sizes"
        return too_large if self._is_too_large else self._variants.obstacle

    @cached_property
    def sizes(self) -> Admissible:
        first = next(self.builders())
        return Admissible(
            first.sizes, first.size_conditions(), first.integer_conditions, first.integer_solutions
        )


def goals_of(statement: Statement) -> tuple[list[Goal], list[Term]]:
    """The goals, and the parts of the claim that no sample can test in full."""
    parts, unsampled = split_claim(statement)
    groups: dict[tuple[tuple[Term, ...], bool], list[Part]] = {}
    for part in parts:
        groups.setdefault((part.premises, part.consequence is None), []).append(part)
    return [Goal(statement.given, group) for group in groups.values()], unsampled
