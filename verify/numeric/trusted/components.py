"""Groups of hypotheses that share no variable but sizes. Each can be met apart from the others.

Random variables of different groups live on the product of their spaces.
"""

from collections.abc import Sequence
from functools import lru_cache

from verify.language.sorts import DIMENSION
from verify.language.terms import Term


def components(formulas: Sequence[Term]) -> list[tuple[Term, ...]]:
    """In order. A size that some formula constrains by itself ties together all that has it."""
    return list(_components(tuple(formulas)))


@lru_cache(8)  # one claim asks several times
def _components(formulas: tuple[Term, ...]) -> list[tuple[Term, ...]]:
    constrained = frozenset().union(
        *(f.free for f in formulas if all(name.sort.is_integer for name in f.free))
    )
    groups: dict[int, tuple[set[Term], list[int]]] = {}
    homes: dict[Term, int] = {}
    for place, formula in enumerate(formulas):
        names = {name for name in formula.free if name.sort != DIMENSION or name in constrained}
        linked = [groups.pop(home) for home in {homes[name] for name in names if name in homes}]
        places = [place, *(k for _, others in linked for k in others)]
        groups[place] = names.union(*(others for others, _ in linked)), sorted(places)
        homes.update(dict.fromkeys(groups[place][0], place))
    return [tuple(formulas[k] for k in places) for places in sorted(p for _, p in groups.values())]


def bearing_on(claim: Term, given: Sequence[Term]) -> tuple[Term, ...]:
    """The hypotheses in the claim's own group."""
    return components([claim, *given])[0][1:]
