"""Where no Let is at work, `1/3 = 0.333` may mean that a number is rounded.

That takes two digits or more, and with three it may also be cut off.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from verify.language.terms import number
from verify.reader.document import Claim, Guess
from verify.reader.parsing.syntax import Chain, Negated, Node, Number
from verify.reader.parsing.units import mentions_of
from verify.reader.parsing.writing import written
from verify.reader.resolving.claims import Due

_REMEDY = r"Write \approx, or an exact fraction."


def _decimal(node: Node) -> Number | None:
    digits = node.body if isinstance(node, Negated) else node
    return digits if isinstance(digits, Number) and digits.places else None


def with_rounding(claim: Claim, due: Due) -> Iterator[Claim]:
    """The exact reading, and then the rounded one, if there is one."""
    link, names = due.node, mentions_of(due.node)
    is_firm = bool(names) and not claim.guesses
    if is_firm or not isinstance(link, Chain) or claim.claim.op != "eq":
        yield claim
        return
    side = next((n for n in (1, 0) if _decimal(link.sides[n])), None)
    written_out = None if side is None else _decimal(link.sides[side])
    long = [
        p for p in link.walk() if isinstance(p, Number) and p.places > 2 and p is not written_out
    ]
    gap = claim.gap or (Guess(f"{written(long[0])} may be rounded", _REMEDY) if long else None)
    if side is None or written_out is None or not claim.claim.args[0].sort.is_scalar:
        yield replace(claim, gap=gap)
        return
    unit, text = Fraction(1, 10**written_out.places), written(link.sides[side])
    digits = len(str(written_out.value / unit))
    if digits < 2:
        yield replace(claim, gap=gap, doubts=(*claim.doubts, f"{text} may be rounded"))
        return
    yield replace(claim, gap=gap or Guess(f"{text} may be rounded", _REMEDY))
    error = abs(claim.claim.args[1 - side] - claim.claim.args[side])
    rounded = error < number(unit) if digits > 2 else error <= number(unit / 2)
    guesses = (*claim.guesses, Guess(f"{text} is rounded", _REMEDY))
    yield replace(claim, claim=rounded, guesses=guesses, gap=gap, others=())
