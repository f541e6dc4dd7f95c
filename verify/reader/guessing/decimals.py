"""Where no Let is at work, `1/3 = 0.333` may mean that a number is rounded, or cut off."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from verify.language.logic import And
from verify.language.terms import number
from verify.reader.document import Claim, Guess
from verify.reader.parsing.syntax import Chain, Negated, Node, Number
from verify.reader.parsing.units import mentions_of
from verify.reader.parsing.writing import written
from verify.reader.resolving.claims import Due

_REMEDY = r"Write \approx, or an exact fraction."


def _places(node: Node) -> int:
    digits = node.body if isinstance(node, Negated) else node
    return digits.places if isinstance(digits, Number) else 0


def with_rounding(claim: Claim, due: Due) -> Iterator[Claim]:
    """The exact reading, and then the rounded one, if there is one."""
    link, names = due.node, mentions_of(due.node)
    is_firm = bool(names) and not claim.guesses
    if is_firm or not isinstance(link, Chain) or claim.claim.op != "eq":
        yield claim
        return
    side = next((n for n in (1, 0) if _places(link.sides[n])), None)
    inner = [
        p
        for p in link.walk()
        if _places(p) > 2 and not (side is not None and p in link.sides[side].walk())
    ]
    doubt = Guess(f"{written(inner[0])} may be rounded", _REMEDY) if inner else None
    if side is None or not claim.claim.args[0].sort.is_scalar:
        yield replace(claim, gap=claim.gap or doubt)
        return
    guess = Guess(f"{written(link.sides[side])} is rounded", _REMEDY)
    yield replace(claim, gap=claim.gap or replace(guess, what=guess.what.replace("is", "may be")))
    unit = number(Fraction(1, 10 ** _places(link.sides[side])))
    excess = claim.claim.args[1 - side] - claim.claim.args[side]
    excess = -excess if isinstance(link.sides[side], Negated) else excess
    rounded = And(-unit / 2 <= excess, excess < unit)
    yield replace(
        claim, claim=rounded, guesses=(*claim.guesses, guess), gap=claim.gap or doubt, others=()
    )
