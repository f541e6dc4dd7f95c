"""Markdown, as GitHub or Jupyter renders it. Neither has links inside a formula."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from verify.report import document as model
from verify.report.writers.layout import set_lines
from verify.typeset.latex import latex
from verify.typeset.nodes import Row, Word
from verify.typeset.symbols import visible

_PAGE = 36.0
_LONGEST_FORMULA = 4000
"""MathJax stops expanding macros in a formula of 5,120 characters."""
# These two would start a formula even after a backslash, since maths is found in a pass of its own.
_ENTITIES = {"$": "<span>&#36;</span>", "\\": "<span>&#92;</span>", "<": "&lt;", "&": "&amp;"}
_SIGNS = {"good": "✓ ", "bad": "✗ ", "doubtful": "", "neutral": ""}


def plain(text: str) -> str:
    marked = r"[$\\<&*_`\[\]>#|~]|:(?=\S)|@|(?<=www)\."
    return re.sub(marked, lambda found: _ENTITIES.get(found[0], "\\" + found[0]), visible(text))


def _maths(row: Row) -> str:
    """Even an escaped dollar may end a formula, so its full-width form stands in."""
    return latex(row).replace(r"\$", "\\text{\N{FULLWIDTH DOLLAR SIGN}}")


def _at_line_start(line: str) -> str:
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", line.strip())


def _anchor(anchor: str) -> str:
    return anchor and f'<a id="{anchor}"></a>'


def _fenced(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


@dataclass(frozen=True)
class Markdown:
    is_github: bool
    image: Callable[[model.Picture, int], str]
    """The address of a picture's panel, by its number from 1."""
    contents: Sequence[model.Heading] = ()
    file_of: Callable[[str], str] = lambda anchor: ""
    has_links: bool = True
    """Without them, as in a cell's output, what is cited is given by its title."""

    def blocks(self, blocks: Sequence[model.Block]) -> str:
        return "\n\n".join(part for block in blocks for part in self._block(block))

    def text(self, text: model.Text) -> str:
        written = ""
        for part in text:
            # GitHub sees a formula only after a space or a bracket, and before no letter.
            is_apart = isinstance(part, model.Maths) and written[-1:] not in ("", " ", "(")
            shown = self._inline(part)
            is_apart |= written.endswith("$") and shown[:1].isalnum()
            written += " " * is_apart + shown
        return written

    def _inline(self, part: model.Inline) -> str:
        match part:
            case str():
                return plain(part)
            case model.Maths(formula):
                return f"$`{_maths(formula)}`$" if self.is_github else f"${_maths(formula)}$"
            case model.Strong(text):
                return f"**{plain(text.strip())}**"
            case model.Code(text):
                return f"<code>{plain(text)}</code>"
            case model.Link(_, text, gloss) if not self.has_links:
                return plain(f"“{gloss}”" if gloss else text)
            case model.Link(anchor, text, gloss):
                link = f"[{plain(text)}]({self.file_of(anchor)}#{anchor})"
                return link + (gloss and plain(f" ({gloss})"))
            case model.Mark(tone, text):
                return f"**{_SIGNS[tone]}{plain(text)}**"

    def _block(self, block: model.Block) -> Iterator[str]:
        match block:
            case model.Heading(level, text, number, anchor):
                title = plain(f"{number}\N{EN SPACE}{text}" if number else text)
                yield f"{'#' * (level + 1)} {_anchor(anchor)}{title}"
            case model.Paragraph(text, anchor=anchor):
                yield _anchor(anchor) + _at_line_start(self.text(text))
            case model.Steps(steps):
                yield from self._steps(steps)
            case model.Table(header, rows):
                cells = [map(plain, header), ["---"] * len(header)]
                cells += [map(self.text, row) for row in rows]
                yield "\n".join(f"| {' | '.join(row)} |" for row in cells)
            case model.Box(_, blocks):
                yield self.blocks(blocks)
            case model.Listing(text):
                fence = _fenced(text, 3)
                yield "\n".join([f"{fence}text", *map(visible, text.splitlines()), fence])
            case model.Picture(_, panels, caption, description):
                numbers = range(1, len(panels) + 1)
                alternative = re.sub(r"[^\w ,.]|_", "", description)
                yield " ".join(f"![{alternative}]({self.image(block, k)})" for k in numbers)
                yield _at_line_start(self.text(caption))
            case model.Contents():
                yield "\n".join(
                    f"{'  ' * (heading.level > 1)}- "
                    + self.text(
                        [model.Link(heading.anchor, f"{heading.number} {heading.text}".strip())]
                    )
                    for heading in self.contents
                )

    def _steps(self, steps: Sequence[model.Step]) -> Iterator[str]:
        """Aligned formulas, then the links that their notes could not hold."""
        displays: list[list[str]] = [[]]
        for row in (row for step in steps for row in _rows(step)):
            is_full = displays[-1] and sum(map(len, [*displays[-1], row])) > _LONGEST_FORMULA
            displays += [[row]] if is_full else [[*displays.pop(), row]]
        if anchors := "".join(_anchor(step.anchor) for step in steps if self.has_links):
            yield anchors
        for rows in displays:
            aligned = "\n".join([r"\begin{aligned}", " \\\\\n".join(rows), r"\end{aligned}"])
            yield f"```math\n{aligned}\n```" if self.is_github else f"$$\n{aligned}\n$$"
        notes = [part for step in steps for line in step.lines for part in line.note]
        cited = dict.fromkeys(part for part in notes if isinstance(part, model.Link) and part.gloss)
        if cited:
            links: list[model.Text] = [
                [link] if self.has_links else [f"{link.text} ({link.gloss})"] for link in cited
            ]
            yield self.text(["This cites ", *model.listed(links, " and "), "."])


def _rows(step: model.Step) -> Iterator[str]:
    for number, line in enumerate(set_lines(step, _PAGE, can_align=False)):
        label = "" if number else step.label
        label = label if re.fullmatch(r"(\(\d+\))?", label) else _maths((Word(label),))
        indent = r"\quad " * (step.depth + round(line.indent / 1.5) + 2 * bool(line.under))
        note = f" && {_note(line.note)}" if line.note else ""
        yield f"& {label} && {indent}{_maths(line.formula)}{note}"


def _note(note: model.Text) -> str:
    written, pending = [], ""
    for part in note:
        if isinstance(part, model.Maths):
            written += [_maths((Word(pending),)), _maths(part.formula)]
            pending = ""
        else:
            pending += visible(part if isinstance(part, str) else part.text)
    return " ".join(filter(None, [*written, _maths((Word(pending),))]))
