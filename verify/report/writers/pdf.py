"""PDF, through Typst, with its own fonts. Text reaches it as string literals only.

Measuring doubles Typst's work, so it is told what fits with room to spare.
"""

from collections.abc import Sequence
from importlib.resources import files
from math import inf

import typst as compiler

from verify.report import document as model
from verify.report.writers import Written
from verify.report.writers.layout import INDENT, LABEL, SetLine, in_text, set_lines
from verify.typeset.breaking import width
from verify.typeset.nodes import Row, Word, is_tall
from verify.typeset.symbols import scripted, visible
from verify.typeset.typst import string, typst

_PAGE = 43.0
_BOX = 1.5
"""In ems: the width of the text, and what a box takes of it."""
_LONGEST_WORD = 30
_SURELY = 0.8
"""The share of the room within which an estimated width is trusted."""
_WIDEST_PIECE = 32
_LINES_OF_A_SHORT_BOX = 12


def write(document: model.Document, folder: str) -> Written:
    return Written(
        compiler.compile(source(document).encode(), ignore_system_fonts=True, timestamp=0)
    )


def source(document: model.Document) -> str:
    template = files(__package__).joinpath("template.typ").read_text("utf-8")
    blocks = [_block(block, _PAGE) for block in document.blocks]
    return "\n\n".join([template, f"#show: handout.with([{_plain(document.title)}])", *blocks])


def _breakable(text: str) -> str:
    """With a chance to break within any word that could run off the page."""
    return " ".join(
        "\N{ZERO WIDTH SPACE}".join(word) if len(word) > _LONGEST_WORD else word
        for word in visible(text).split(" ")
    )


def _plain(text: str) -> str:
    return "".join(
        f"#{kind}({string(run)});" if kind else f"#{string(run)};"
        for kind, run in scripted(_breakable(text))
    )


def _piece(row: Row) -> str:
    formula = f"tall(${typst(row)}$)" if is_tall(row) else f"${typst(row)}$"
    is_narrow = width(row) <= _SURELY * _WIDEST_PIECE
    return f"#box({formula});" if is_narrow else f"#piece({formula}, {_WIDEST_PIECE}em);"


def _inline(part: model.Inline) -> str:
    match part:
        case str():
            return _plain(part)
        case model.Maths(formula):
            return in_text(formula, _piece, "#sym.zws;", " ")
        case model.Strong(text):
            return f"#strong[{_plain(text)}];"
        case model.Code(text):
            return f"#code({string(_breakable(text))});"
        case model.Link(anchor, text, gloss):
            return f"#link(<{anchor}>)[{_plain(text)}];" + (gloss and _plain(f" ({gloss})"))
        case model.Mark(tone, text):
            return f'#mark("{tone}")[{_plain(text)}];'


def _text(text: model.Text) -> str:
    return f"[{''.join(map(_inline, text))}]"


def _width(text: model.Text) -> float:
    def row(part: model.Inline) -> Row:
        if isinstance(part, model.Maths):
            return part.formula
        words = part if isinstance(part, str) else part.text
        return (Word(words + getattr(part, "gloss", "")),)

    return sum(width(row(part)) for part in text)


def _is_roomy(line: SetLine, room: float) -> bool:
    return line.indent + width(line.under + line.formula) + _width(line.note) <= _SURELY * room


def _line_count(block: model.Block, page: float) -> float:
    if isinstance(block, model.Steps):
        return sum(1 for step in block.steps for _ in set_lines(step, page))
    return 1 + _width(block.text) // page if isinstance(block, model.Paragraph) else inf


def _anchor(anchor: str) -> str:
    return anchor and f"#metadata(none)<{anchor}>"


def _displayed(row: Row) -> str:
    return f"$display({typst(row)})$" if row else "[]"


def _stays(steps: Sequence[model.Step], place: int) -> bool:
    """No page ends with the step that opens a block, or starts with the last step alone."""
    following = steps[place + 1 : place + 3]
    return bool(following) and (len(following) == 1 or following[0].depth > steps[place].depth)


def _step(step: model.Step, page: float, stays: bool) -> str:
    lines = list(set_lines(step, page))
    return "\n".join(
        "#step-line({}, {}, {}em, {}, {}, {}, {}, {})".format(
            step.depth,
            "[]" if number else f"[{_anchor(step.anchor)}{_plain(step.label)}]",
            line.indent,
            _displayed(line.under),
            _displayed(line.formula),
            _text(line.note) if line.note else "none",
            str(not (number and line.note) if number < len(lines) - 1 else stays).lower(),
            str(_is_roomy(line, page - LABEL - INDENT * step.depth)).lower(),
        )
        for number, line in enumerate(lines)
    )


def _block(block: model.Block, page: float) -> str:
    match block:
        case model.Heading(level, text, number, anchor):
            body = f"{_plain(number)}#h(0.7em);" * bool(number) + _plain(text)
            shown = f"#heading(level: {level}, outlined: {str(bool(anchor)).lower()})[{body}]"
            return shown + (anchor and f" <{anchor}>")
        case model.Paragraph(text, is_aside, leads, anchor):
            body = f"{_anchor(anchor)}#{'aside' * is_aside}{_text(text)}"
            return f"#lead[{body}]" if leads else body
        case model.Steps(steps):
            lines = "\n".join(_step(step, page, _stays(steps, k)) for k, step in enumerate(steps))
            return f"#block(width: 100%, spacing: 0.7em)[{lines}]"
        case model.Table(header, rows, shares):
            widths = "".join(f"{share}fr, " for share in shares)
            titles = "".join(f"[{_plain(title)}], " for title in header)
            cells = ",\n".join(", ".join(map(_text, row)) for row in rows)
            return f"#listed(({widths}), ({titles}),\n{cells})"
        case model.Box(tone, blocks):
            inside = "\n\n".join(_block(inner, page - _BOX) for inner in blocks)
            count = sum(_line_count(inner, page - _BOX) for inner in blocks)
            is_short = count <= _LINES_OF_A_SHORT_BOX and "mat(" not in inside
            return f'#framed("{tone}", {str(is_short).lower()})[{inside}]'
        case model.Listing(text):
            return f"#listing({string(chr(10).join(map(_breakable, text.splitlines())))})"
        case model.Picture(_, panels, caption, description):
            images = "".join(
                f"image(bytes({string(panel.rendered('svg').decode())}), width: 100%, "
                f"alt: {string(description)}), "
                for panel in panels
            )
            return f"#picture(({images}), {_text(caption)})"
        case model.Contents():
            return "#contents()"
        case model.Runnable():
            return ""
