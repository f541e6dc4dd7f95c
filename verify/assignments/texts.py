"""Markdown, LaTeX and notebooks as one kind of text, with its headings and formulas."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from verify.reader import FileError, Format
from verify.reader.limits import MOST_CHARACTERS
from verify.reader.scanning.latex import scan_latex
from verify.reader.scanning.loading import Folder, cells_of, text_of
from verify.reader.scanning.macros import Macros
from verify.reader.scanning.markdown import scan_markdown
from verify.reader.scanning.pieces import Maths
from verify.reader.tokens import Source
from verify.report.printouts.transcript import DEFINITIONS, Break, Formula, transcript

SUFFIXES = (".md", ".tex", ".ipynb")
_DEFINING_LINE = re.compile(rf"^[ \t]*\$*({DEFINITIONS})", re.MULTILINE)
_FENCED = r"^[ \t]*(?P<fence>`{3,}|~{3,})[^\n]*\n(?s:.*?)(?:^[ \t]*(?P=fence)[ \t]*$|\Z)"
_COMMENT = {
    "markdown": re.compile(rf"{_FENCED}|(?P<comment><!--(?s:.*?)(?:-->|\Z))", re.MULTILINE),
    "latex": re.compile(
        r"\\begin\{verbatim\}(?s:.*?)\\end\{verbatim\}|\\[\\%]"
        r"|(?P<comment>%.*|\\begin\{comment\}(?s:.*?)\\end\{comment\})"
    ),
}
_HEADING = {
    "markdown": re.compile(
        rf"{_FENCED}|^ {{0,3}}(?P<rank>#{{1,6}})[ \t]*(?P<title>.*)", re.MULTILINE
    ),
    "latex": re.compile(
        r"\\(?P<rank>(?:sub){0,2}section|paragraph)\*?\{(?P<title>(?:[^{}]|\{[^{}]*\})*)\}"
    ),
}
_LATEX_LEVELS = ("section", "subsection", "subsubsection", "paragraph")


class Section(NamedTuple):
    title: str
    start: int
    """Of the heading. The `body` starts after it."""
    body: int
    level: int
    """Greater for a heading that is further in."""


@dataclass(frozen=True)
class Text:
    """Without comments, though every line keeps its number."""

    content: str
    format: Format = "markdown"
    cells: tuple[tuple[int, int], ...] = ()
    """For a notebook, each cell's first line and number."""

    def place(self, line: int) -> str:
        if not self.cells:
            return f"line {line}"
        first, cell = self.cells[max(bisect_right(self.cells, line, key=lambda c: c[0]) - 1, 0)]
        return f"cell {cell}, line {line - first + 1}"

    def line_at(self, offset: int) -> int:
        return self.content.count("\n", 0, offset) + 1

    def sections(self) -> list[Section]:
        level = _LATEX_LEVELS.index if self.format == "latex" else len
        found = (f for f in _HEADING[self.format].finditer(self.content) if f["title"])
        return [Section(f["title"].strip(" *#"), *f.span(), level(f["rank"])) for f in found]

    def part(self, start: int, end: int) -> "Text":
        """With the macros that were defined before it, and nothing else of the rest."""
        before = self.content[:start]
        opening = re.search(r"\\begin\s*\{document\}", before) if self.format == "latex" else None
        preamble = before[: opening.end()] if opening else ""
        kept = _definitions_in(before[len(preamble) :])
        return replace(self, content=preamble + kept + self.content[start:end])

    def scanned(self, folder: Path | None = None) -> tuple[Source, list[Maths]]:
        source, macros = Source(self.content), Macros()
        macros.folder = Folder(folder)
        pieces = (scan_latex if self.format == "latex" else scan_markdown)(source, macros)
        return source, [piece for piece in pieces if isinstance(piece, Maths)]

    def parts(self, folder: Path | None = None) -> Iterator[str | Formula | Break]:
        source, formulas = self.scanned(folder)
        if any(formula.at.source is not source for formula in formulas):
            raise FileError(r"it takes formulas from another file with \input: paste them in")
        return transcript(source, formulas, self.format == "latex")

    def formulas(self) -> list[Formula]:
        return [part for part in self.parts() if isinstance(part, Formula) and part.tokens]

    def written_formulas(self) -> list[str]:
        """Without the punctuation that ends them."""
        return [formula.written.rstrip(".,") for formula in self.formulas()]


def _definitions_in(content: str) -> str:
    """With as many lines, and each definition on one."""
    lines = []
    for k, piece in enumerate(_DEFINING_LINE.split(content)):
        lines.append(re.sub(r"%?\n", " ", piece).strip() * (k % 2) + "\n" * piece.count("\n"))
    return "".join(lines)


def opened(path: Path) -> Text:
    """Raises `FileError`."""
    if path.suffix.lower() not in SUFFIXES:
        raise FileError("its name must end in .md, .tex or .ipynb")
    return of_suffix(text_of(path), path.suffix.lower())


def of_suffix(content: str, suffix: str) -> Text:
    text = Text(content, "latex" if suffix == ".tex" else "markdown")
    text = _of_notebook(content) if suffix == ".ipynb" else text
    if len(text.content) > MOST_CHARACTERS:
        raise FileError(f"it has more than {MOST_CHARACTERS:,} characters")

    def blanked(found: re.Match[str]) -> str:
        # An empty line would end a LaTeX paragraph, so the sign of a comment stays.
        sign = "%" * (text.format == "latex")
        return f"{sign}\n" * found[0].count("\n") + sign if found["comment"] else found[0]

    return replace(text, content=_COMMENT[text.format].sub(blanked, text.content))


def _of_notebook(content: str) -> Text:
    lines: list[str] = []
    cells = []
    for number, (kind, text) in enumerate(cells_of(content), 1):
        source = re.split(r"\r\n?|\n", text)
        cells.append((len(lines) + 1, number))
        if source[0].startswith("%%verify"):
            source[0] = ""
        elif kind != "markdown":
            source = ["~~~~~~python", *source, "~~~~~~"] if any(source) else []
        lines += [*source, ""]
    return Text("\n".join(lines), "markdown", tuple(cells))
