"""Small repairs of a false claim. One is named only when the repaired claim is proved."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from verify.deciding.library import Library
from verify.deciding.proving import Setting
from verify.kernel.errors import TooLarge
from verify.kernel.normal import canonical
from verify.language.binding import abstract, opened
from verify.language.logic import TRUE, positive_definite, positive_semidefinite, symmetric
from verify.language.sorts import REAL, StatementError
from verify.language.statements import Statement
from verify.language.terms import Term, in_order, node, number
from verify.numeric import Counterexample, find_instance
from verify.numeric.searching import Search

MOST_CANDIDATES = 60
MOST_PROOFS = 2
_REVERSED = {"le": "ge", "lt": "gt", "preceq": "succeq", "prec": "succ", "convex": "concave"}
_REVERSED |= {after: before for before, after in _REVERSED.items()}
_WEAKENED = {"lt": "le", "gt": "ge", "prec": "preceq", "succ": "succeq"}
_WEAKENED |= {"positive_definite": "positive_semidefinite", "strictly_convex": "convex"}
_WEAKENED |= {"unique_minimiser": "minimiser"}
_RELATIONS = ("eq", "le", "lt", "ge", "gt", "preceq", "prec", "succeq", "succ")
_TRANSPARENT = ("named", "restricted", "number", "variable")

Repair = tuple[str, Statement]


def repair(stated: Statement, found: Counterexample, library: Library) -> str | None:
    try:
        candidates = list(islice(_candidates(stated, found), MOST_CANDIDATES))
        by_algebra = [c for c in candidates if canonical(c[1].claim) is TRUE]
    except TooLarge:
        return None
    plausible = (c for c in candidates if _survives(c[1], stated))
    for words, repaired in islice(by_algebra or plausible, MOST_PROOFS):
        proved = Setting(repaired, library).prove()
        if proved is not None and not proved.provisos:
            return words
    return None


def _survives(repaired: Statement, original: Statement) -> bool:
    if Search(repaired).at_random(trials=6):
        return False
    return repaired.given == original.given or find_instance(repaired) is not None


def _candidates(stated: Statement, found: Counterexample) -> Iterator[Repair]:
    claim = stated.claim

    def instead(words: str, repaired: Term) -> Repair:
        return f"{words}: {repaired}", Statement(stated.given, repaired)

    if claim.op in _WEAKENED:
        yield instead("true if not strict", node(_WEAKENED[claim.op], claim.args))
    if claim.op in _RELATIONS:
        left, right = claim.args
        for factor in _factors(found) if claim.op == "eq" else ():
            words = "the sign is wrong" if factor == -1 else f"off by a factor of {number(factor)}"
            yield instead(
                words, claim.with_args(left, -right if factor == -1 else number(factor) * right)
            )
    if claim.op in _REVERSED:
        yield instead("true in the other direction", node(_REVERSED[claim.op], claim.args))
    for hypothesis in _missing(stated):
        yield f"true if {hypothesis}", Statement((*stated.given, hypothesis), claim)
    last = len(claim.args) - 1
    for position in (last, *range(last)) if claim.op in _RELATIONS else (last,)[: last > 1]:
        # A whole side of an inequality, negated or scaled, often gives something true but idle.
        for words, changed in _slips(claim.args[position], is_summand=claim.op not in _REVERSED):
            try:
                yield instead(
                    words,
                    claim.with_args(*claim.args[:position], changed, *claim.args[position + 1 :]),
                )
            except StatementError:
                continue
    if claim.op in ("le", "lt", "ge", "gt"):
        for scale in (number(2), number(Fraction(1, 2))):
            scaled = claim.with_args(claim.args[0], scale * claim.args[1])
            yield instead(f"true with a factor of {scale}", scaled)
    for hypothesis in _missing(stated, last_resort=True):
        yield f"true if {hypothesis}", Statement((*stated.given, hypothesis), claim)


def _factors(found: Counterexample) -> list[Fraction]:
    """The ratio of the two sides at the counterexample first, then the usual suspects."""
    usual = [Fraction(-1), Fraction(2), Fraction(1, 2)]
    try:
        left, right = (
            Fraction(str(side).strip("[]").replace("−", "-")) for side in (found.left, found.right)
        )
        return list(dict.fromkeys([left / right, *usual])) if left else usual
    except (ValueError, ZeroDivisionError):
        return usual


def _missing(stated: Statement, last_resort: bool = False) -> Iterator[Term]:
    """Symmetry, which is the likeliest. Then positivity."""
    names = in_order(stated.claim.free)
    squares = [m for m in names if m.sort.is_value and m.sort.rows == m.sort.cols != 1]
    if not last_resort:
        yield from map(symmetric, squares)
        return
    yield from (has(m) for has in (positive_semidefinite, positive_definite) for m in squares)
    yield from (sign for x in names if x.sort == REAL for sign in (x >= 0, x > 0))
    if len(squares) > 1:
        yield node("and", tuple(map(symmetric, squares)))


def _slips(term: Term, is_summand: bool = True) -> Iterator[tuple[str, Term]]:
    """The term with one sign, factor of 2 or transpose changed."""
    if term.op == "lambda":
        name, body = opened(term)
        yield from ((words, abstract(name, new, term.label)) for words, new in _slips(body))
        return
    if is_summand and term.sort.is_value and term.op != "add":
        plain = term.args[0] if term.op == "neg" else term
        yield "a sign is wrong", plain if term.op == "neg" else -term
        for words, new in (
            ("a factor of 2 is missing", 2 * plain),
            ("a factor of 2 is too many", plain / 2),
        ):
            yield words, -new if term.op == "neg" else new
    if term.op == "transpose" and term.sort.rows == term.sort.cols:
        yield "a transpose is too many", term.args[0]
    elif (
        term.op in ("variable", "named")
        and term.sort.is_value
        and term.sort.rows == term.sort.cols != 1
    ):
        yield "a transpose is missing", term.T
    for position, arg in enumerate(term.args) if term.op not in _TRANSPARENT else ():
        if arg.sort.is_integer and term.op not in ("add", "mul"):
            continue
        for words, new in _slips(arg, is_summand=term.op == "add"):
            try:
                yield words, term.with_args(*term.args[:position], new, *term.args[position + 1 :])
            except StatementError:
                continue
