"""A display's rows, columns and remarks, joined up into statements. No relation is left out."""

import re
from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from verify.reader.parsing.remarks import (
    CONDITION,
    CONNECTIVE,
    EQUALLING,
    IMPLYING,
    OPERATION,
    OPERATOR,
    PLACE,
    REASON,
    SUBJECT_TO,
)
from verify.reader.parsing.splitting import (
    bracket_depths,
    chain_of,
    environment_depths,
    has_relation,
    is_remark,
    split,
    trimmed,
)
from verify.reader.parsing.syntax import Chain, Number, bounded_by, name_of, scripted
from verify.reader.parsing.vocabulary import (
    ASIDE,
    CLAIMING,
    GAP,
    JOINING,
    LOGIC,
    RELATIONS,
    REMARK,
    ROW,
)
from verify.reader.tokens import FAULT, Token, joined

_TAG = re.compile(r"[(\[][\d.*a-z]{1,4}[)\]]|(--+|…+)\([\d.a-z]{1,4}\)")
_LEADING_TAG = re.compile(r"\(?([\d.]{1,4}|[a-z]|[ivx]{1,4})\)|\d{1,2}\.")
_LIST_OF_ROWS = re.compile(r"\\begin\{(array|d?cases|matrix)\}")


class Statements(NamedTuple):
    asserted: list[list[Token]]
    conditions: list[Token]
    """With the words that introduce them, as remarks."""
    unread: list[Token]
    """The signs of the relations in remarks."""
    doubts: dict[Token, str]
    """For a relation's sign, why its sides may be cut wrongly."""


class _Row(NamedTuple):
    main: list[Token]
    is_indented: bool
    is_aligned: bool
    """It has a left side in a cell of its own."""


def statements_in(tokens: list[Token]) -> Statements:
    tokens = _with_lists_joined(tokens)
    columns: dict[int, list[_Row]] = defaultdict(list)
    beside = Statements([], [], [], {})
    for row in split(tokens, {ROW}, environment_depths(tokens))[0]:
        for number, cells in _columns(row, columns).items():
            main = _without_remarks(cells, beside)
            if number and _is_about_a_name(main) and "&" not in joined(cells).strip("&"):
                _set_beside(main, beside)
            elif main:
                is_aligned = "&" in joined(split(cells, RELATIONS)[0][0]).lstrip("&")
                columns[number].append(_Row(main, cells[0].text == "&", is_aligned))
    asserted = [each for n in sorted(columns) for each in _joined_up(columns[n], beside.doubts)]
    return beside._replace(asserted=[*asserted, *beside.asserted])


def unwrapped(tokens: list[Token]) -> list[Token]:
    """Without an environment that only stacks relations. Those behind a brace may be conditions."""
    is_braced = joined(tokens[:1]) == r"\{"
    whole = trimmed(tokens[is_braced:])
    name = _LIST_OF_ROWS.fullmatch(joined(whole[:1]))
    if not name or not all(environment_depths(whole)[1:-1]) or "end" not in whole[-1].text:
        return tokens
    inside = whole[1:-1]
    rows = filter(None, split(inside, {ROW}, environment_depths(inside))[0])
    if name[1] != "array" and not all(map(_starts_with_a_relation, rows)):
        return tokens
    if not is_braced and "cases" not in name[1]:
        return inside
    doubt = whole[0].spelled(ASIDE + "if")
    return [t for token in inside for t in ([token, doubt] if token.text in CLAIMING else [token])]


def _starts_with_a_relation(row: list[Token]) -> bool:
    first, *others = split(row, {"&"})[0]
    return has_relation(first) or any(joined(cell[:1]) in RELATIONS for cell in others[:1])


def _with_lists_joined(tokens: list[Token]) -> list[Token]:
    """A row that ends with a comma inside brackets goes on in the next."""
    ends = [n for n in range(1, len(tokens)) if joined(tokens[n - 1 : n + 1]) == "," + ROW]
    if not ends:
        return tokens
    brackets, grids = bracket_depths(tokens), environment_depths(tokens)
    inside = {n for n in ends if brackets[n] and not grids[n]}
    return [token for n, token in enumerate(tokens) if n not in inside]


def _is_complete(tokens: list[Token]) -> bool:
    maths = [token for token in tokens if token.text not in ("&", GAP) and not is_remark(token)]
    return has_relation(maths) and maths[-1].text not in JOINING


def _is_about_a_name(tokens: list[Token]) -> bool:
    """As a bound or a value is."""
    node = chain_of(tokens, tokens[0]) if has_relation(tokens) else None
    if not isinstance(node, Chain) or isinstance(scripted(node.sides[0]).sup, Number):
        return False
    return bool(bounded_by(node) or name_of(node.sides[0]))


def _set_beside(relation: list[Token], beside: Statements) -> None:
    """A bound at the side of a row is its condition, and anything else its reason."""
    word = "for" if bounded_by(chain_of(relation, relation[0])) else "since"
    beside.conditions.extend([relation[0].spelled(REMARK + word), *relation])


def _columns(row: list[Token], earlier: Container[int]) -> dict[int, list[Token]]:
    """As `align` has them: each is two cells, and the second starts with the relation."""
    (first, *cells), marks = split(row, {"&"})
    number, columns = 0, {0: first}
    is_complete, is_worded = _is_complete(first), False
    for place, (mark, cell) in enumerate(zip(marks, cells, strict=True), 1):
        following = joined(cells[place][:1]) if place < len(cells) else ""
        start = next((token for token in cell if token.text != GAP), None)
        if start is None:
            is_new = place % 2 == 0 and place // 2 in earlier and following in JOINING
        else:
            is_maths = start.text not in JOINING - {"-"} | LOGIC.keys() and not is_remark(start)
            is_new = is_complete and is_maths and (has_relation(cell) or following in RELATIONS)
        if is_new and not is_worded:
            number, is_complete = max(number + 1, place // 2), _is_complete(cell)
            columns[number] = list(cell)
            continue
        columns[number] += [mark, *cell]
        is_worded |= start is not None and is_remark(start) and is_complete
        if start is not None and not is_remark(start):
            is_complete = _is_complete(columns[number])
    return columns


def _without_remarks(row: list[Token], beside: Statements) -> list[Token]:
    """A row's mathematics, with commas between its formulas. The rest goes `beside` it."""
    separators = {"&", GAP, "∀", *(token.text for token in row if is_remark(token))}
    (main, *parts), found = split(row, separators)
    words = ""  # those since the last mathematics
    for number, (separator, part) in enumerate(zip(found, parts, strict=True)):
        own = separator.text.removeprefix(REMARK).strip() if is_remark(separator) else ""
        words, start = f"{words} {own}".strip(), joined(part[:1])
        is_adjacent = number == 0 or bool(parts[number - 1])
        if is_adjacent and not part and own.isalpha() and separator.text == REMARK + own:
            beside.doubts.update(dict.fromkeys(_signs(main)[-1:], f'"{own}" may be a factor'))
        if main and (separator.text == "∀" or CONDITION.match(own)):
            rest = zip(found[number:], parts[number:], strict=True)
            beside.conditions.extend(_listed([t for mark, later in rest for t in (mark, *later)]))
            break
        goes_on = start in JOINING - {":"} and not _TAG.fullmatch(joined(part))
        goes_on &= not (start == "-" and has_relation(part) and REASON.match(words))
        if separator.text == GAP and _LEADING_TAG.fullmatch(joined(main)) and not goes_on:
            main = part
        elif joined(main[-1:]) == ":" and has_relation(part) and _is_a_case(main[:-1]):
            beside.unread.append(_signs(main)[0])
            beside.doubts.update(dict.fromkeys(_signs(part), "the case before it is not assumed"))
            main = part
        elif separator.text == "∀" or (not main and SUBJECT_TO.match(own)):
            main = [separator, *part]
        elif IMPLYING.fullmatch(own) and main:
            main += [separator.spelled("⇒"), *part]
        elif EQUALLING.fullmatch(own) and main and not has_relation(part):
            main = [*trimmed(main), separator.spelled("="), *part]
        elif own and _is_an_operation(own, main):
            main += [separator.spelled(FAULT + "words inside a formula are not read"), *part]
        elif not _is_complete(main) or goes_on or start in LOGIC or main[-1].text in LOGIC:
            main += part
        elif has_relation(part) and PLACE.fullmatch(words):
            is_a_reason = "with" in words.lower() and not _is_about_a_name(part)
            word = "since" if is_a_reason else "if"
            beside.conditions.extend([separator.spelled(REMARK + word), *part])
        elif has_relation(part) and _is_asserted(part, words):
            if words and any(mark.text == "&" for mark in found[:number]):
                beside.asserted.append(trimmed(part))  # the next row goes on from the aligned one
            else:
                main += [separator.spelled(","), *part]
        elif part and (words.strip(", ") not in ("", "and") or joined(part) == "|"):
            # The mathematics of a remark, or the operation that is applied to both sides.
            beside.unread.extend(sign for later in parts[number:] for sign in _signs(later))
            break
        elif part and (separator.text == "&" or _is_aside(part)):
            if has_relation(inside := trimmed(part)[1:-1]):
                _set_beside(inside, beside)
        else:
            main += part
        words = "" if part else words
    return trimmed(_without_spacing(main))


def _listed(tokens: list[Token]) -> list[Token]:
    """With a comma where only a gap stands between two relations."""
    parts, gaps = split(tokens, {GAP})
    listed, last = list(parts[0]), parts[0]
    for gap, part in zip(gaps, parts[1:], strict=True):
        is_next = _is_complete(last) and has_relation(part) and part[0].text not in JOINING
        is_next = is_next and not is_remark(part[0]) and not is_remark(last[-1])
        listed += [gap.spelled(","), *part] if is_next else part
        last = part or last
    return _without_spacing(listed)


def _signs(tokens: list[Token]) -> list[Token]:
    return split(tokens, CLAIMING)[1]


def _is_a_case(tokens: list[Token]) -> bool:
    return bool(_signs(tokens)) and _is_about_a_name(tokens)


def _is_an_operation(words: str, before: list[Token]) -> bool:
    if not before:
        return bool(OPERATOR.fullmatch(words)) and not REASON.match(words)
    return before[-1].text in JOINING - RELATIONS or bool(OPERATION.fullmatch(words))


def _is_asserted(relation: list[Token], words: str) -> bool:
    """After other words than "and" or "but", a bound or a value belongs to the remark."""
    is_in_the_remark = REASON.match(words) or words.count("(") > words.count(")")
    return not is_in_the_remark and bool(
        CONNECTIVE.fullmatch(words) or not _is_about_a_name(relation)
    )


def _is_aside(part: list[Token]) -> bool:
    """A number, or words or a relation in brackets."""
    is_worded = any(is_remark(token) or token.text.startswith(r"\mathrm") for token in part)
    if joined(part).replace(".", "") in ("QED", r"\mathrm{QED}"):
        return True
    is_bracketed = part[0].text in ("(", "[") and (is_worded or has_relation(part[1:-1]))
    return is_bracketed or bool(_TAG.fullmatch(joined(trimmed(part))))


def _without_spacing(tokens: list[Token]) -> list[Token]:
    depths = zip(tokens, environment_depths(tokens), strict=True)
    return [token for token, depth in depths if token.text != GAP and (depth or token.text != "&")]


def _joined_up(rows: list[_Row], doubts: dict[Token, str]) -> list[list[Token]]:
    statements: list[_Row] = []
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        if statements and _continues(statements[-1], row, following):
            last = statements[-1].main
            is_repeated = last[-1].text == row.main[0].text and last[-1].text in JOINING
            last += row.main[is_repeated:]
            continue
        if statements and _may_continue(statements[-1], row) and not row.is_aligned:
            signs = [*_signs(statements[-1].main)[-1:], *_signs(row.main)[:1]]
            doubts.update(dict.fromkeys(signs, "the row with a minus may go on from the last"))
        statements.append(row)
    return [statement.main for statement in statements]


def _continues(statement: _Row, row: _Row, following: _Row | None) -> bool:
    last, start = statement.main, row.main[0].text
    if last[-1].text in JOINING or start in JOINING - {"-"}:
        return True
    is_further_in = row.is_indented and not statement.is_indented
    if not has_relation(row.main):
        is_a_left_side = following is not None and following.main[0].text in RELATIONS
        return start == "-" or is_further_in or not (is_a_left_side and has_relation(last))
    return (is_further_in and _may_continue(statement, row)) or (
        start == "-" and not has_relation(last)
    )


def _may_continue(statement: _Row, row: _Row) -> bool:
    is_closed = joined(split(statement.main, RELATIONS)[0][-1]) in ("0", r"\mathbf{0}")
    return row.main[0].text == "-" and not is_closed
