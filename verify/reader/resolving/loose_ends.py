"""Notation with a usual reading, which some authors mean otherwise. It casts doubt on a failure."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from verify.reader.parsing.syntax import (
    Bracketed,
    Node,
    Sum,
    factors_of,
    is_mark,
    name_of,
    scripted,
)
from verify.reader.parsing.units import (
    free_letters,
    is_derivative,
    leibniz_variable,
    letters_bound_by,
    mentions_of,
    operator_of,
)


def loose_ends(link: Node) -> Iterator[str]:
    for part in link.walk():
        factors = factors_of(part)
        for sign, operand in pairwise(map(scripted, factors)):
            inside = operand.base.items if isinstance(operand.base, Bracketed) else ()
            if (
                operator_of(sign) == r"\E"
                and operand.sup
                and any(isinstance(i, Sum) for i in inside)
            ):
                yield "the power may belong inside the expectation: write brackets"
        is_divided = len(factors) > 2 and name_of(factors[1]) and is_mark(factors[2], "/")
        if is_divided and operator_of(factors[0]) == r"\log":
            yield "the quotient may belong inside the logarithm: write brackets"
        if _has_a_loose_factor(factors):
            yield "the last factor may stand outside the product: write brackets"
        if isinstance(part, Sum) and _reaches_on(part):
            yield "the derivative may reach over the whole sum: write brackets"


def _has_a_loose_factor(factors: Sequence[Node]) -> bool:
    """As in Πᵢ xᵢ · c."""
    letters = {n for f in factors if operator_of(f) == r"\prod" for n in letters_bound_by(f)}
    has_a_dot = len(factors) > 3 and is_mark(factors[-2], "·")
    return bool(letters) and has_a_dot and letters.isdisjoint(free_letters(factors[-1]))


def _reaches_on(terms: Sum) -> bool:
    """As in d/dx x² + 3x."""
    (sign, *operand), rest = factors_of(terms.terms[0]), terms.terms[1:]
    if not operand or not (variable := leibniz_variable(sign)):
        return False
    is_bracketed = isinstance(scripted(operand[-1]).base, Bracketed)
    is_open = len(factors_of(sign.children[0])) == 1 and not is_bracketed
    has_variable = bool(mentions_of(rest[0]) & mentions_of(variable))
    return is_open and has_variable and not any(is_derivative(p) for t in rest for p in t.walk())
