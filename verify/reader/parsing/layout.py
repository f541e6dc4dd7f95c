"""A formula's rows, columns and remarks, as chains of relations with the words between them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from verify.reader.limits import (
    MOST_SEPARATORS_IN_A_FORMULA,
    MOST_TOKENS_IN_A_FORMULA,
    MOST_TOKENS_IN_A_SIDE,
)
from verify.reader.parsing.parser import broken, parsed
from verify.reader.parsing.spelling import respelled
from verify.reader.parsing.syntax import Chain, Node, Omitted, bounded_by, name_of
from verify.reader.parsing.vocabulary import CLAIMING, GAP, INFIX, RELATIONS, REMARK, ROW, sign_of
from verify.reader.scanning.pieces import Maths, words_of
from verify.reader.tokens import Token, Unreadable, joined

_JOINING = RELATIONS | INFIX - {"*"} | {"+", "-"}
_PUNCTUATION = (".", ",", ";")
_LOGIC = {"∀": "for all", "∃": "there exists", "⇒": "implies", "⇔": "iff"}
_SEPARATORS = RELATIONS | {*_LOGIC, ",", ";", "&", GAP, ROW}
_CONDITION = re.compile(
    r"\W*(for|where|if|when|whenever|provided|or|iff|s\.t|subject to|such that|otherwise"
    r"|in general)\b",
    re.I,
)
_IMPLYING = re.compile(r"\W*(and |which )?(implies|so|hence|thus|therefore|gives)( that)?\W*", re.I)
_SUBJECT_TO = re.compile(r"\W*(s\.t|subject to)\b", re.I)
_TAG = re.compile(r"[(\[][\d.*a-z]{1,4}[)\]]")


@dataclass(frozen=True)
class Formula:
    node: Node
    displayed: bool
    is_afterthought: bool = False
    """As `x > 0` is in `f(x) = log x, x > 0`."""


def laid_out(maths: Maths) -> list[Token | Formula]:
    try:
        if not maths.closed:
            raise Unreadable(maths.at, "this formula is never closed")
        tokens = _with_angles(_respelled_within_limits(maths))
    except Unreadable as error:
        return [_broken_formula(maths, error)]
    if joined(tokens[:1]) == r"\begin{array}" and joined(tokens[-1:]) == r"\end{array}":
        tokens = tokens[1:-1]
    tokens = _with_lists_joined(tokens)
    statements: list[list[Token]] = []
    conditions: list[Token] = []
    for row in _split(tokens, {ROW}, _environment_depths(tokens))[0]:
        main, condition = _without_remarks(row)
        conditions += condition
        if main and statements and _continues(statements[-1], main, row[0].text == "&"):
            is_repeated = statements[-1][-1].text == main[0].text and main[0].text in _JOINING
            statements[-1] += main[is_repeated:]
        elif main:
            statements.append(main)
    pieces: list[Token | Formula] = []
    for statement in statements:
        if pieces and statement[0].text not in _LOGIC:
            pieces.append(statement[0].spelled(","))
        pieces += _pieces(statement, maths.displayed)
    pieces += _pieces(conditions, False)
    visible = [t for t in tokens if t.text not in ("&", GAP, ROW) and not _is_remark(t)]
    return pieces + [token for token in visible[-1:] if token.text in _PUNCTUATION]


def _respelled_within_limits(maths: Maths) -> list[Token]:
    if len(maths.tokens) > MOST_TOKENS_IN_A_FORMULA:
        cause = f"this formula has more than {MOST_TOKENS_IN_A_FORMULA:,} characters and commands"
        raise Unreadable(maths.at, cause)
    tokens = respelled(maths.tokens)
    if sum(t.text in _SEPARATORS or _is_remark(t) for t in tokens) > MOST_SEPARATORS_IN_A_FORMULA:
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
            if start == 0 or tokens[start - 1].text in _JOINING or follows_equals:
                result[start], result[end] = tokens[start].spelled("⟨"), tokens[end].spelled("⟩")
    return result


def _with_lists_joined(tokens: list[Token]) -> list[Token]:
    """A row that ends with a comma inside brackets goes on in the next."""
    ends = [n for n in range(1, len(tokens)) if joined(tokens[n - 1 : n + 1]) == "," + ROW]
    if not ends:
        return tokens
    brackets, grids = _bracket_depths(tokens), _environment_depths(tokens)
    inside = {n for n in ends if brackets[n] and not grids[n]}
    return [token for n, token in enumerate(tokens) if n not in inside]


def _is_remark(token: Token) -> bool:
    return token.text.startswith(REMARK)


def _depths(tokens: list[Token], opening: tuple[str, ...], closing: tuple[str, ...]) -> list[int]:
    """A bracket without a partner does not count, so that it spoils one side alone."""
    changes, pending = [0] * (len(tokens) + 1), []
    for number, token in enumerate(tokens):
        if token.text.startswith(opening):
            pending.append(number)
        elif token.text.startswith(closing) and pending:
            changes[pending.pop() + 1] += 1
            changes[number] -= 1
    depths = [0]
    for change in changes[:-1]:
        depths.append(depths[-1] + change)
    return depths[1:]


def _environment_depths(tokens: list[Token]) -> list[int]:
    return _depths(tokens, (r"\begin",), (r"\end",))


def _bracket_depths(tokens: list[Token]) -> list[int]:
    return _depths(
        tokens, ("(", "[", "{", r"\{", "⟨", r"\begin"), (")", "]", "}", r"\}", "⟩", r"\end")
    )


def _split(
    tokens: list[Token], separators: Collection[str], depths: list[int] | None = None
) -> tuple[list[list[Token]], list[Token]]:
    """The parts between the separators that no bracket encloses, and those separators."""
    parts: list[list[Token]] = [[]]
    found = []
    for token, depth in zip(tokens, depths or _bracket_depths(tokens), strict=True):
        if token.text in separators and not depth:
            parts.append([])
            found.append(token)
        else:
            parts[-1].append(token)
    return parts, found


def _has_relation(tokens: list[Token]) -> bool:
    return bool(_split(tokens, RELATIONS)[1])


def _without_remarks(row: list[Token]) -> tuple[list[Token], list[Token]]:
    """A row's mathematics, with commas between its formulas, and a condition that follows it."""
    separators = {"&", GAP, "∀", *(token.text for token in row if _is_remark(token))}
    (main, *parts), found = _split(row, separators)
    condition: list[Token] = []
    for number, (separator, part) in enumerate(zip(found, parts, strict=True)):
        words = separator.text.removeprefix(REMARK).strip()
        is_complete = _has_relation(main) and main[-1].text not in _JOINING
        goes_on = bool(part) and part[0].text in _JOINING - {":"}
        if main and (separator.text == "∀" or (_is_remark(separator) and _CONDITION.match(words))):
            condition = [
                t for s, p in zip(found[number:], parts[number:], strict=True) for t in (s, *p)
            ]
            break
        if separator.text == "∀" or (not main and _SUBJECT_TO.match(words)):
            main = [separator, *part]
        elif _IMPLYING.fullmatch(words) and main:
            main += [separator.spelled("⇒"), *part]
        elif not is_complete or goes_on or (part and part[0].text in _LOGIC):
            is_comma = main[:1] and main[0].text == "∀" and part and not goes_on and is_complete
            main += [separator.spelled(","), *part] if is_comma else part
        elif (_is_remark(separator) and words.strip(", ") != "and") or joined(part) == "|":
            break
        elif _has_relation(part):
            main += [separator.spelled(","), *part]
        elif part and (separator.text == "&" or _is_aside(part)):
            inside = _trimmed(part)[1:-1]
            if _has_relation(inside):
                word = "for" if bounded_by(_chain(inside, separator)) else "since"
                condition = [separator.spelled(REMARK + word), *inside]
            break
        else:
            main += part
    return _trimmed(_without_spacing(main)), _without_spacing(condition)


def _is_aside(part: list[Token]) -> bool:
    """A number, or words or a relation in brackets."""
    is_worded = any(_is_remark(token) or token.text.startswith(r"\mathrm") for token in part)
    if joined(part).replace(".", "") in ("QED", r"\mathrm{QED}"):
        return True
    is_bracketed = part[0].text in ("(", "[") and (is_worded or _has_relation(part[1:-1]))
    return is_bracketed or bool(_TAG.fullmatch(joined(_trimmed(part))))


def _without_spacing(tokens: list[Token]) -> list[Token]:
    depths = zip(tokens, _environment_depths(tokens), strict=True)
    return [token for token, depth in depths if token.text != GAP and (depth or token.text != "&")]


def _trimmed(tokens: list[Token]) -> list[Token]:
    end = len(tokens)
    while end and tokens[end - 1].text in _PUNCTUATION:
        end -= 1
    return tokens[:end]


def _continues(statement: list[Token], row: list[Token], is_indented: bool) -> bool:
    if statement[-1].text in _JOINING or row[0].text in _JOINING - {"-"}:
        return True
    if not _has_relation(row):
        return True
    is_closed = joined(_split(statement, RELATIONS)[0][-1]) in ("0", r"\mathbf{0}")
    return row[0].text == "-" and ((is_indented and not is_closed) or not _has_relation(statement))


def _pieces(tokens: list[Token], displayed: bool) -> Iterator[Token | Formula]:
    sides, arrows = _split(tokens, {"→"})
    if arrows and all(_split(side, CLAIMING)[1] for side in sides):
        tokens = [token.spelled("⇒") if token in arrows else token for token in tokens]
    separators = {*_LOGIC, *(token.text for token in tokens if _is_remark(token))}
    parts, found = _split(tokens, separators)
    for separator, part in zip([None, *found], parts, strict=True):
        if separator is not None:
            words = _LOGIC.get(separator.text) or separator.text.removeprefix(REMARK)
            yield from (word for word in words_of(words.lower(), separator) if word.text != ".")
        is_quantifier = separator is not None and separator.text == "∀"
        if (
            separator is not None
            and separator.text in ("∀", "∃")
            and (colon := _split(part, {":"}))[1]
        ):
            part = [t.spelled(",") if t is colon[1][0] else t for t in part]
        previous: Node | None = None
        for formula in _formulas(_trimmed(part), is_quantifier):
            node = _chain(formula, formula[0])
            is_afterthought = bool(previous and not bounded_by(previous) and bounded_by(node))
            if previous is not None:
                yield formula[0].spelled(",")
            is_bound = is_quantifier and previous is None
            yield Formula(node, displayed and not (is_afterthought or is_bound), is_afterthought)
            previous = previous if is_afterthought else node


def _formulas(tokens: list[Token], is_quantifier: bool) -> list[list[Token]]:
    """Split at the commas between formulas, but not at those of `a, b > 0` or `i = 1, …, n`."""
    parts, commas = _split(tokens, {",", ";"})
    formulas: list[list[Token]] = []
    listed: list[Token] = []
    for part, comma in zip(parts, [*commas, None], strict=True):
        if not part:
            continue
        left = _split(part, RELATIONS)[0][0]
        if listed and is_quantifier and not formulas and len(left) > 1 and left != part:
            formulas.append(listed[:-1])
            listed = []
        listed += part
        if formulas and _share_bounds(formulas[-1], listed):
            formulas[-1] += [listed[0].spelled(","), *listed]
            listed = []
        elif _has_relation(part):
            formulas.append(listed)
            listed = []
        elif comma is not None:
            listed.append(comma)
    if listed and formulas:
        formulas[-1] += [listed[0].spelled(","), *listed]
    return formulas or ([listed] if listed else [])


def _share_bounds(first: list[Token], second: list[Token]) -> bool:
    """As the two halves of `0 < p, q < 1` do."""
    (low, *middle), rising = _split(first, RELATIONS)
    (names, *high), more = _split(second, RELATIONS)
    if len(middle) != 1 or len(high) != 1 or not {s.text for s in rising + more} <= {"<", "≤"}:
        return False
    one, other = (parsed(side, first[0]) for side in (middle[0], names))
    is_a_number = bool(re.fullmatch(r"-?[\d.]+", joined(low)))
    is_repeated = joined(middle[0]) in (joined(names), joined(high[0]))
    return is_a_number and bool(name_of(one) and bounded_by(other)) and not is_repeated


def _chain(tokens: list[Token], at: Token) -> Node:
    sides, signs = _split(tokens, RELATIONS)
    if len(signs) > 1 and not sides[-1]:  # the next display repeats the sign
        sides, signs = sides[:-1], signs[:-1]
    if not signs:
        return parsed(tokens, at)
    first = parsed(sides[0], at) if sides[0] else Omitted(signs[0])
    others = [parsed(side, sign) for side, sign in zip(sides[1:], signs, strict=True)]
    if joined(signs) == "≕":
        return Chain(signs[0], (others[0], first), (signs[0].spelled("≔"),))
    return Chain(signs[0], (first, *others), tuple(signs))
