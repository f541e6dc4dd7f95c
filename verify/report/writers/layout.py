"""How a step falls into lines, on a page whose width is known."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from verify.report.document import Step, Text
from verify.typeset.breaking import HANG, lines, pieces, unspaced, width
from verify.typeset.nodes import Row, role

LABEL = 2.6
INDENT = 1.4
"""In ems: the column of labels, and each level of depth."""
INLINE_PIECE = 9
"""A formula in running text may break once it is wider than this."""


class SetLine(NamedTuple):
    indent: float
    formula: Row
    note: Text = ()
    under: Row = ()
    """It starts where this, on the line above, ends."""


def in_text(formula: Row, piece: Callable[[Row], str], joint: str, space: str) -> str:
    """A formula in running text: its pieces, each written out, with a joint or a space between."""
    written, is_after_comma = "", False
    for is_spaced, row in map(unspaced, pieces(formula, INLINE_PIECE)):
        written += (space if is_spaced or is_after_comma else joint * bool(written)) + piece(row)
        is_after_comma = bool(row) and role(row[-1]) == "punctuation"
    return written


def is_beside(step: Step, room: float) -> bool:
    """Whether the lines fit after the start, which otherwise gets a line of its own."""
    start = width(step.start)
    return start <= room / 8 or (
        start <= room / 2.4 and all(start + width(line.formula) <= room for line in step.lines)
    )


def set_lines(step: Step, page: float, can_align: bool = True) -> Iterator[SetLine]:
    room = page - LABEL - INDENT * step.depth
    beside = is_beside(step, room) and (can_align or len(step.lines) == 1)
    start = step.start if beside else ()
    indent = HANG if step.start and not beside else 0
    if indent:
        for number, row in enumerate(lines(step.start, room)):
            yield SetLine(2 * HANG * bool(number), row)
    is_first = True
    for line in step.lines:
        rows = lines(line.formula, room - indent - width(start))
        for number, row in enumerate(rows):
            note = line.note if number == len(rows) - 1 else ()
            if is_first:
                yield SetLine(indent, start + row, note)
            else:
                yield SetLine(indent + HANG * bool(number), row, note, start)
            is_first = False
