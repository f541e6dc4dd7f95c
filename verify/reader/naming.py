"""What the prose calls a name may say more than its declaration does."""

from collections.abc import Iterator, Mapping

from verify.reader.document import Guess
from verify.reader.parsing.keys import shown
from verify.reader.parsing.units import has_average, mentions_of
from verify.reader.resolving.claims import Due


def guesses_from_nouns(due: Due, nouns: Mapping[str, set[str]]) -> Iterator[Guess]:
    for key in sorted(mentions_of(due.node) & nouns.keys()):
        symbol = due.scope.symbols.get(key)
        if "quantity" in nouns[key] and symbol is None:
            yield Guess(f"{shown(key)} is the usual constant", "If it is not, declare it with Let.")
        if "chance" in nouns[key] and symbol and not symbol.is_random and _is_averaged(key, due):
            yield Guess(f"{shown(key)} is not random", "If it is, say so with Let.")


def _is_averaged(key: str, due: Due) -> bool:
    """Beside a random index, the data are fixed as a matter of course."""
    sides = (side for side in due.node.children if has_average(side))
    is_drawn = any(
        symbol.term.sort.is_integer for symbol in due.scope.symbols.values() if symbol.is_random
    )
    return not is_drawn and any(key in mentions_of(side) for side in sides)


def doubts_from_nouns(due: Due, nouns: Mapping[str, set[str]]) -> Iterator[str]:
    for key in sorted(mentions_of(due.node) & nouns.keys()):
        free = [term for term in due.scope.terms_of([key]) if term.op == "variable"]
        is_unbounded = free and not any(free[0] in formula.free for formula in due.scope.given)
        if "step size" in nouns[key] and is_unbounded:
            yield f"{shown(key)} is a step size, which may be meant as positive"
