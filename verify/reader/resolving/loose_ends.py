"""Notation with a usual reading, which some authors mean otherwise. It casts doubt on a failure."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from verify.reader.parsing.syntax import (
    Bracketed,
    Node,
    Number,
    Quotient,
    Scripted,
    Sum,
    factors_of,
    is_mark,
    is_round,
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
    pair_in,
)
from verify.reader.parsing.vocabulary import INDEX_LETTERS
from verify.reader.parsing.writing import written
from verify.reader.resolving.scope import Scope


def loose_ends(link: Node, scope: Scope) -> Iterator[str]:
    for part in link.walk():
        factors = factors_of(part)
        for sign, operand in pairwise(map(scripted, factors)):
            if _has_a_loose_power(sign, operand):
                yield "the power may belong inside the operator: write brackets"
        if _has_a_loose_operand(factors):
            yield "what follows may belong inside the function: write brackets"
        if _ends_in_a_number(factors) and part.walk()[-1] is link.walk()[-1]:
            yield "the last bracket may be the number of the equation"
        if _is_a_power_first(scripted(part)):
            yield "this may be an entry of the power: write brackets"
        if written(part) == r"1 - \pi" and not scope.is_declared(r"\pi"):
            yield "π may be a probability: declare it with Let"
        if any(map(_is_a_mixed_number, factors, factors[1:])):
            yield "this may be a whole number plus a fraction: write + or ·"
        if name_of(part) == r"\mathbb{1}":
            yield r"\mathbb{1} may be the identity: write I, or \mathbf{1}"
        if _has_a_loose_factor(factors):
            yield "the last factor may stand outside the product: write brackets"
        if isinstance(part, Sum) and _reaches_on(part):
            yield "the derivative may reach over the whole sum: write brackets"


def _is_a_mixed_number(whole: Node, fraction: Node) -> bool:
    is_a_fraction = isinstance(fraction, Quotient)
    return is_a_fraction and all(isinstance(n, Number) for n in (whole, *fraction.children))


def _has_a_loose_power(sign: Scripted, operand: Scripted) -> bool:
    """As in E[X − μ]² and log(x)²."""
    if not isinstance(operand.base, Bracketed) or operand.sup is None:
        return False
    is_a_sum = any(isinstance(item, Sum) for item in operand.base.items)
    is_linear = operator_of(sign) in (r"\E", r"\tr") or name_of(sign) == "E"
    return operator_of(sign) == r"\log" or (is_linear and is_a_sum)


def _has_a_loose_operand(factors: Sequence[Node]) -> bool:
    """As in log x/y and log a · b."""
    return any(
        operator_of(sign) in (r"\log", r"\exp", r"\E")
        and name_of(first)
        and (is_mark(mark, "/") or (is_mark(mark, "·") and name_of(second)))
        for sign, first, mark, second in zip(*(factors[k:] for k in range(4)), strict=False)
    )


def _ends_in_a_number(factors: Sequence[Node]) -> bool:
    """As b² (2) does."""
    if len(factors) < 2 or not is_round(last := factors[-1]):
        return False
    is_set_off = last.at.source.text[last.at.offset - 1] in " ;,~"
    return is_set_off and isinstance(last.items[0], Number) and last.items[0].value.denominator == 1


def _is_a_power_first(node: Scripted) -> bool:
    """As in A^2_{ij}."""
    if not isinstance(node.sup, Number) or node.sub is None or not pair_in(node.sub, INDEX_LETTERS):
        return False
    return node.sup.at.offset < node.sub.at.offset


def _has_a_loose_factor(factors: Sequence[Node]) -> bool:
    """As in Πᵢ xᵢ · c."""
    letters = {n for f in factors if operator_of(f) == r"\prod" for n in letters_bound_by(f)}
    has_a_mark = len(factors) > 3 and (is_mark(factors[-2], "·") or is_mark(factors[-2], "/"))
    return bool(letters) and has_a_mark and letters.isdisjoint(free_letters(factors[-1]))


def _reaches_on(terms: Sum) -> bool:
    """As in d/dx x² + 3x."""
    (sign, *operand), rest = factors_of(terms.terms[0]), terms.terms[1:]
    if not operand or not (variable := leibniz_variable(sign)):
        return False
    is_bracketed = isinstance(scripted(operand[-1]).base, Bracketed)
    is_open = len(factors_of(sign.children[0])) == 1 and not is_bracketed
    has_variable = bool(mentions_of(rest[0]) & mentions_of(variable))
    return is_open and has_variable and not any(is_derivative(p) for t in rest for p in t.walk())
