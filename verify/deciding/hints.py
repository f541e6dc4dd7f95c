"""Small repairs of a false claim. One is named only when the repaired claim is proved."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice, starmap

from verify.deciding import slips
from verify.deciding.library import Library
from verify.deciding.proving import Setting
from verify.deciding.slips import Edit, Editor
from verify.deciding.verdicts import Repair
from verify.kernel.errors import TooLarge
from verify.kernel.normal import canonical
from verify.language.definedness import conditions
from verify.language.logic import TRUE, And, positive_definite, positive_semidefinite, symmetric
from verify.language.sorts import REAL
from verify.language.statements import Statement
from verify.language.terms import Term, in_order, node, number
from verify.numeric.refuting import can_hold
from verify.numeric.screening import Screen
from verify.numeric.searching import Search

MOST_CANDIDATES = 400
MOST_LIKELY = 20
MOST_TESTED = 6
MOST_PROOFS = 2
_REVERSED = {"le": "ge", "lt": "gt", "preceq": "succeq", "prec": "succ", "convex": "concave"}
_REVERSED |= {after: before for before, after in _REVERSED.items()}
_WEAKENED = {"lt": "le", "gt": "ge", "prec": "preceq", "succ": "succeq"}
_WEAKENED |= {"positive_definite": "positive_semidefinite", "strictly_convex": "convex"}
_WEAKENED |= {"unique_minimiser": "minimiser"}
_RELATIONS = ("eq", "le", "lt", "ge", "gt", "preceq", "prec", "succeq", "succ")


def repair(stated: Statement, library: Library) -> Repair | None:
    screen = Screen(stated)
    provisos = set(map(canonical, conditions(stated.claim)))
    with suppress(TooLarge):
        candidates = islice(_candidates(stated, screen), MOST_CANDIDATES)
        plausible = (c for c in candidates if not screen.rejects(_as_formula(c[1], stated)))
        likely = list(islice(plausible, MOST_LIKELY))
        by_algebra = [c for c in likely if canonical(c[1].claim) is TRUE]
        tested = by_algebra or (c for c in likely[:MOST_TESTED] if _survives(c[1], stated))
        for words, repaired in islice(tested, MOST_PROOFS):
            proved = Setting(repaired, library).economise().prove()
            if proved is not None and provisos.issuperset(map(canonical, proved.provisos)):
                is_edited = repaired.claim is not stated.claim
                return f"{words}: {_shown(repaired.claim)}" if is_edited else words, repaired
    return None


def _shown(claim: Term) -> str:
    is_idle = claim.op in _RELATIONS and str(claim.args[0]) == str(claim.args[1])
    return "the sides are otherwise the same" if is_idle else str(claim)


def _as_formula(repaired: Statement, original: Statement) -> Term:
    added = repaired.given[len(original.given) :]
    return And(*added) >> repaired.claim if added else repaired.claim


def _survives(repaired: Statement, original: Statement) -> bool:
    if Search(repaired).at_random(trials=4):
        return False
    return repaired.given == original.given or can_hold(
        (*repaired.given, *conditions(repaired.claim))
    )


def _candidates(stated: Statement, screen: Screen) -> Iterator[Repair]:
    """The likeliest first."""
    claim, names = stated.claim, in_order(stated.claim.free)
    squares = [m for m in names if m.sort.is_value and slips.is_square(m)]

    def assuming(hypothesis: Term) -> Repair:
        return f"true if {hypothesis}", Statement((*stated.given, hypothesis), claim)

    def instead(words: str, repaired: Term) -> Repair:
        return words, Statement(stated.given, repaired)

    if claim.op in _WEAKENED:
        yield instead("true if not strict", node(_WEAKENED[claim.op], claim.args))
    if claim.op == "eq" and (factor := screen.ratio(*claim.args)):
        left, right = claim.args
        if factor == -1:
            yield instead("the sign is wrong", claim.with_args(left, -right))
        else:
            scale = number(factor)
            yield instead(f"off by a factor of {scale}", claim.with_args(left, scale * right))
    if claim.op in _REVERSED:
        yield instead("true in the other direction", node(_REVERSED[claim.op], claim.args))
    yield from (assuming(symmetric(m)) for m in squares)
    yield from starmap(instead, _edited(claim, slips.of_signs))
    if claim.op == "eq":
        yield from starmap(instead, _with_a_coefficient(claim, screen))
    yield from starmap(instead, _edited(claim, slips.of_structure))
    if claim.op == "eq":  # a further factor would make most inequalities true, and idle
        symbols = [name for name in names if name.sort.is_scalar]
        yield from starmap(instead, _edited(claim, slips.of_factors(symbols)))
    if claim.op in ("le", "lt", "ge", "gt"):
        for scale in (number(2), number(Fraction(1, 2))):
            scaled = claim.with_args(claim.args[0], scale * claim.args[1])
            yield instead(f"true with a factor of {scale}", scaled)
    yield from map(assuming, _positivity(names, squares))
    if len(squares) > 1:
        yield assuming(And(*map(symmetric, squares)))


def _edited(claim: Term, editor: Editor) -> Iterator[Edit]:
    """Each side of a relation, the right one first, or the constant or point of a property."""
    positions = (1, 0) if claim.op in _RELATIONS else range(2, len(claim.args))[-1:]
    for position in positions:
        # A whole side of an inequality, negated or scaled, often gives something true but idle.
        yield from slips.in_argument(claim, position, editor, claim.op not in _REVERSED)


def _with_a_coefficient(claim: Term, screen: Screen) -> Iterator[Edit]:
    """The gap is affine in the factor of most summands, so its values at 1 and 2 give the root."""
    gap = claim.args[1] - claim.args[0]
    for place, (_, doubled) in enumerate(_edited(claim, slips.scaled_by(Fraction(2)))):
        shortfall = screen.ratio(gap, doubled.args[1] - doubled.args[0] - gap)
        if shortfall and shortfall != 1:
            yield from islice(_edited(claim, slips.scaled_by(1 - shortfall)), place, place + 1)


def _positivity(names: list[Term], squares: list[Term]) -> Iterator[Term]:
    yield from (has(m) for has in (positive_semidefinite, positive_definite) for m in squares)
    yield from (sign for x in names if x.sort == REAL for sign in (x >= 0, x > 0))
