"""Where a long formula breaks: at its weakest joints first, and inside brackets last."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from verify.typeset.nodes import (
    Bracket,
    Fenced,
    Fraction,
    Grid,
    Node,
    Row,
    Scripts,
    Space,
    Styled,
    Symbol,
    Word,
    is_tall,
    nucleus,
    role,
)

HANG = 1.5
"""How far a line that continues a formula is indented, in ems."""
_WIDEST_WITHOUT_A_JOINT = 24
_SCRIPT_SCALE = 0.76
_AROUND = {"binary": 0.45, "relation": 0.56, "punctuation": 0.17, "large": 0.3}
_CHARACTERS = {
    **dict.fromkeys(" ,.:;!|′'ijlft", 0.32),
    **dict.fromkeys("‖⟨⟩()[]{}/rsℓ", 0.45),
    **dict.fromkeys("mwω", 0.8),
    **dict.fromkeys("MW→↦⇒⇔", 1.05),
    **dict.fromkeys("∑∏…⋯", 1.4),
    **dict.fromkeys("⟹⟺", 2.3),
}


def _characters(text: str) -> float:
    return sum(_CHARACTERS.get(c, 0.53 if c.islower() or c.isdigit() else 0.8) for c in text)


@lru_cache(1 << 14)
def width(row: Row, is_small: bool = False) -> float:
    """In ems, as near as one can tell without the font."""
    return sum(_width(node, is_small) for node in row)


def _width(node: Node, is_small: bool) -> float:
    match node:
        case Symbol(text, kind):
            return _characters(text) + (0 if is_small else _AROUND.get(kind, 0))
        case Word(text, kind):
            return _characters(text) + 0.2 * (kind == "operator")
        case Space(is_wide):
            return 1 if is_wide else 0.17
        case Bracket(_, _, tall):
            return 0.8 if tall else 0.45
        case Fenced(_, body, _):
            return width(body, is_small) + (1.7 if is_tall(body) else 0.9)
        case Styled(style, body):
            return width(body, is_small) + (style == "sqrt")
        case Scripts(base, below, above):
            scripts = _SCRIPT_SCALE * max(width(below, True), width(above, True))
            own = _width(base, is_small)
            return max(own, scripts + 0.2) if role(base) == "large" else own + scripts + 0.05
        case Fraction(top, bottom):
            return max(width(top, is_small), width(bottom, is_small)) + 0.25
        case Grid(rows):
            return sum(max(map(width, column)) + 0.9 for column in zip(*rows, strict=True)) - 0.7


def _is(node: Node, characters: str) -> bool:
    return isinstance(node, Symbol) and node.text in characters and node.role != "sign"


def _says(node: Node, pattern: str) -> bool:
    return isinstance(node, Word) and node.role == "prose" and bool(re.search(pattern, node.text))


def _is_factor(node: Node) -> bool:
    return isinstance(nucleus(node), Fenced | Fraction)


_JOINTS: list[Callable[[Node, Node], bool]] = [
    lambda before, after: _is(before, ":") or _says(before, r"[:;] $"),
    lambda before, after: _is(after, "⟺⇔"),
    lambda before, after: _is(after, "⟹⇒"),
    lambda before, after: _says(before, r" (and|or|to) $|, $") or after == Space(True),
    lambda before, after: _says(after, r"^ \w"),
    lambda before, after: role(after) == "relation" and not _is(after, "∈"),
    lambda before, after: _is(before, ",;") and not isinstance(after, Space),
    lambda before, after: _is(after, "+−±"),
    lambda before, after: _says(before, " $") or role(after) in ("binary", "relation"),
    lambda before, after: _is_factor(before) and (_is_factor(after) or role(after) == "large"),
]


def parts(row: Row) -> list[Row]:
    """The row cut at each of its weakest joints, or whole if it has none."""
    for is_joint in _JOINTS:
        cuts = [k for k, pair in enumerate(pairwise(row), 1) if is_joint(*pair)]
        if cuts:
            return [row[start:end] for start, end in pairwise([0, *cuts, len(row)])]
    for place in sorted(range(len(row)), key=lambda k: -width(row[k : k + 1])):
        if len(inside := _opened(row[place])) > 1:
            return [row[:place] + inside[0], *inside[1:-1], inside[-1] + row[place + 1 :]]
    return _halves(row) if width(row) > _WIDEST_WITHOUT_A_JOINT else [row]


def _halves(row: Row) -> list[Row]:
    if len(row) == 1 and isinstance(word := row[0], Word):
        middle = len(word.text) // 2
        return [(replace(word, text=half),) for half in (word.text[:middle], word.text[middle:])]
    return [row[: len(row) // 2], row[len(row) // 2 :]] if len(row) > 1 else [row]


def _opened(node: Node) -> list[Row]:
    if isinstance(node, Word) and node.role == "prose":
        return [(Word(word),) for word in re.findall(r" *[^ ]+ *", node.text)]
    fence = nucleus(node)
    if not isinstance(fence, Fenced) or len(inside := parts(fence.body)) == 1:
        return [(node,)]
    tall = is_tall(fence.body)
    closing: Node = Bracket(fence.closing, False, tall)
    closing = replace(node, base=closing) if isinstance(node, Scripts) else closing
    return [(Bracket(fence.opening, True, tall), *inside[0]), *inside[1:-1], (*inside[-1], closing)]


def pieces(row: Row, widest: float) -> Iterator[Row]:
    """Parts no wider than this, as far as there are joints, for running text."""
    inside = parts(row) if width(row) > widest else [row]
    for part in inside:
        yield from pieces(part, widest) if len(inside) > 1 else [part]


def unspaced(row: Row) -> tuple[bool, Row]:
    """Whether a piece starts with a space, and the piece without: no line should start with one."""
    if row and isinstance(first := row[0], Word) and _says(first, "^ +[^ ]"):
        return True, (Word(first.text.lstrip(" ")), *row[1:])
    return False, row


def lines(row: Row, room: float, is_first: bool = True) -> list[Row]:
    """Lines within the room, of which all but the first hang. A broken part ends its line."""
    done: list[Row] = []
    current: Row = ()
    inside = parts(row) if width(row) > room - HANG * (not is_first) else [row]
    for part in inside:
        limit = room - HANG * (bool(done) or not is_first)
        if len(inside) == 1 or width(current + part) <= limit:
            current += part
        elif current and width(part) <= room - HANG:
            done, current = [*done, current], part
        else:
            # A short beginning, such as "f(x)" before a long "= …", stays on its line.
            lead = current if width(current) < room / 4 else ()
            done += [current] if current and not lead else []
            first, *others = lines(part, room - width(lead), is_first and not done)
            done, current = [*done, lead + first, *others], ()
    return [*done, current] if current or not done else done
