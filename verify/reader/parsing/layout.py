"""A formula as chains of relations, with the words between them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from verify.reader.limits import (
    MOST_SEPARATORS_IN_A_FORMULA,
    MOST_TOKENS_IN_A_FORMULA,
    MOST_TOKENS_IN_A_SIDE,
)
from verify.reader.parsing.parser import broken, parsed
from verify.reader.parsing.remarks import asides_in
from verify.reader.parsing.rows import statements_in, unwrapped
from verify.reader.parsing.spelling import respelled
from verify.reader.parsing.splitting import (
    PUNCTUATION,
    chain_of,
    has_relation,
    is_remark,
    split,
    trimmed,
)
from verify.reader.parsing.syntax import Chain, Node, bounded_by, name_of
from verify.reader.parsing.vocabulary import (
    ASIDE,
    CLAIMING,
    GAP,
    JOINING,
    LOGIC,
    RELATIONS,
    REMARK,
    ROW,
    sign_of,
)
from verify.reader.scanning.pieces import Maths, words_of
from verify.reader.tokens import Token, Unreadable, joined

_SEPARATORS = RELATIONS | {*LOGIC, ",", ";", "&", GAP, ROW}


@dataclass(frozen=True)
class Formula:
    node: Node
    displayed: bool
    is_afterthought: bool = False
    """As `x > 0` is in `f(x) = log x, x > 0`."""
    asides: Mapping[Token, list[Token]] = field(default_factory=dict, compare=False)
    """For a relation's sign, the words of the remarks and tags beside it."""
    doubts: Mapping[Token, str] = field(default_factory=dict, compare=False)
    """For a relation's sign, why its sides may be cut wrongly."""
    unread: Sequence[Token] = field(default=(), compare=False)
    """The signs of the relations in its remarks."""


def laid_out(maths: Maths) -> list[Token | Formula]:
    try:
        if not maths.closed:
            raise Unreadable(maths.at, "this formula is never closed")
        tokens = _with_angles(_respelled_within_limits(maths))
    except Unreadable as error:
        return [_broken_formula(maths, error)]
    tokens = unwrapped(tokens)
    asides = asides_in(tokens)
    tokens = [token for token in tokens if not token.text.startswith(ASIDE)]
    statements, conditions, unread, doubts = statements_in(tokens)
    pieces: list[Token | Formula] = []
    for statement in statements:
        if pieces and statement[0].text not in LOGIC:
            pieces.append(statement[0].spelled(","))
        pieces += _pieces(statement, maths.displayed)
    pieces += _pieces(conditions, False)
    for place, piece in enumerate(pieces if asides or doubts or unread else ()):
        if isinstance(piece, Formula):
            pieces[place], unread = replace(piece, asides=asides, doubts=doubts, unread=unread), []
    visible = [t for t in tokens if t.text not in ("&", GAP, ROW) and not is_remark(t)]
    return pieces + [token for token in visible[-1:] if token.text in PUNCTUATION]


def _respelled_within_limits(maths: Maths) -> list[Token]:
    if len(maths.tokens) > MOST_TOKENS_IN_A_FORMULA:
        cause = f"this formula has more than {MOST_TOKENS_IN_A_FORMULA:,} characters and commands"
        raise Unreadable(maths.at, cause)
    tokens = respelled(maths.tokens)
    if sum(t.text in _SEPARATORS or is_remark(t) for t in tokens) > MOST_SEPARATORS_IN_A_FORMULA:
        cause = f"more than {MOST_SEPARATORS_IN_A_FORMULA:,} relations, rows, columns and commas"
        raise Unreadable(maths.at, f"this formula has {cause}")
    return tokens


def _broken_formula(maths: Maths, error: Unreadable) -> Formula:
    """With its first relation, if it has one, so that it is reported as a claim would be."""
    tokens = [token.spelled(sign_of(token.text)) for token in maths.tokens[:MOST_TOKENS_IN_A_SIDE]]
    node = broken(error, tokens)
    signs = [token for token in tokens if token.text in RELATIONS]
    if not signs:
        return Formula(node, maths.displayed)
    left = broken(error, tokens[: tokens.index(signs[0])])
    return Formula(Chain(signs[0], (left, node), (signs[0],)), maths.displayed)


def _with_angles(tokens: list[Token]) -> list[Token]:
    """`<u, v>` is an inner product where it cannot be two inequalities."""
    result = list(tokens)
    signs = [n for n, token in enumerate(tokens) if token.text in RELATIONS | {ROW, GAP}]
    for earlier, start, end in zip([None, *signs], signs, signs[1:], strict=False):
        if tokens[start].text + tokens[end].text == "<>" and "," in joined(tokens[start:end]):
            follows_equals = earlier is not None and result[earlier].text in ("=", "⟩")
            if start == 0 or tokens[start - 1].text in JOINING or follows_equals:
                result[start], result[end] = tokens[start].spelled("⟨"), tokens[end].spelled("⟩")
    return result


def _pieces(tokens: list[Token], displayed: bool) -> Iterator[Token | Formula]:
    sides, arrows = split(tokens, {"→"})
    if arrows and all(split(side, CLAIMING)[1] for side in sides):
        tokens = [token.spelled("⇒") if token in arrows else token for token in tokens]
    separators = {*LOGIC, *(token.text for token in tokens if is_remark(token))}
    parts, found = split(tokens, separators)
    for separator, part, after in zip([None, *found], parts, [*found, None], strict=True):
        if separator is not None:
            words = LOGIC.get(separator.text) or separator.text.removeprefix(REMARK)
            yield from (word for word in words_of(words.lower(), separator) if word.text != ".")
        is_quantifier = separator is not None and separator.text in ("∀", "∃", "∄")
        if is_quantifier and (colon := split(part, {":", "∣"}))[1]:
            part = [t.spelled(",") if t is colon[1][0] else t for t in part]
        previous: Node | None = None
        for formula in _formulas(trimmed(part), is_quantifier):
            node = chain_of(formula, formula[0])
            is_afterthought = bool(previous and not bounded_by(previous) and bounded_by(node))
            is_afterthought &= after is None or after.text != "⇒"
            if previous is not None:
                yield formula[0].spelled(",")
            is_bound = is_quantifier and previous is None
            yield Formula(node, displayed and not (is_afterthought or is_bound), is_afterthought)
            previous = previous if is_afterthought else node


def _formulas(tokens: list[Token], is_quantifier: bool) -> list[list[Token]]:
    """Split at the commas between formulas, but not at those of `a, b > 0` or `i = 1, …, n`."""
    parts, commas = split(tokens, {",", ";"})
    formulas: list[list[Token]] = []
    listed: list[Token] = []
    for part, comma in zip(parts, [*commas, None], strict=True):
        if not part:
            continue
        left = split(part, RELATIONS)[0][0]
        if listed and is_quantifier and not formulas and len(left) > 1 and left != part:
            formulas.append(listed[:-1])
            listed = []
        listed += part
        if formulas and _share_bounds(formulas[-1], listed):
            formulas[-1] += [listed[0].spelled(","), *listed]
            listed = []
        elif has_relation(part):
            formulas.append(listed)
            listed = []
        elif comma is not None:
            listed.append(comma)
    if listed and formulas:
        formulas[-1] += [listed[0].spelled(","), *listed]
    return formulas or ([listed] if listed else [])


def _share_bounds(first: list[Token], second: list[Token]) -> bool:
    """As the two halves of `0 < p, q < 1` do."""
    (low, *middle), rising = split(first, RELATIONS)
    (names, *high), more = split(second, RELATIONS)
    if len(middle) != 1 or len(high) != 1 or not {s.text for s in rising + more} <= {"<", "≤"}:
        return False
    one, other = (parsed(side, first[0]) for side in (middle[0], names))
    is_a_number = bool(re.fullmatch(r"-?[\d.]+", joined(low)))
    is_repeated = joined(middle[0]) in (joined(names), joined(high[0]))
    return is_a_number and bool(name_of(one) and bounded_by(other)) and not is_repeated
