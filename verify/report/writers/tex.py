"""LaTeX for pdflatex. Its figures are PDF files in a folder beside it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from importlib.resources import files

from verify.report import document as model
from verify.report.writers import Written
from verify.report.writers.layout import INDENT, in_text, set_lines
from verify.report.writers.pictures import panel_file, panel_files
from verify.typeset.latex import latex
from verify.typeset.parsing import is_typesettable, parse
from verify.typeset.symbols import BRACKETS, script_kind, scripted, visible

_PAGE = 44.0
_LONGEST_WORD = 30
_ESCAPES = {
    **{character: "\\" + character for character in "#%&_"},
    **{character: f"{{{character}}}" for character in "[]"},
    **{character: rf"\texttt{{\char{ord(character)}}}" for character in '\\{}^~"`$<>|'},
}
_KNOWN_TO_LATEX = "ŁłØøßÆæŒœıÅå–—‘’“”…§¡¿\N{NO-BREAK SPACE}"
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307", "`'^~=u.", strict=True)) | dict(
    zip("\u0308\u030a\u030b\u030c\u0323\u0327", '"rHvdc', strict=True)
)
_SECTIONS = {1: "section", 2: "subsection", 3: "subsubsection"}


def write(document: model.Document, folder: str) -> Written:
    title = rf"{{\LARGE\bfseries {_plain(document.title)}\par}}"
    body = "\n\n".join([title, *_blocks(document.blocks, folder)])
    declarations = [
        rf"\DeclareUnicodeCharacter{{{ord(character):04X}}}{{{_spelled(character)}}}"
        for character in sorted(set(body) - set(_KNOWN_TO_LATEX))
        if not character.isascii()
    ]
    preamble = files(__package__).joinpath("preamble.ltx").read_text("utf-8")
    lines = [preamble, *declarations, "", r"\begin{document}", body, r"\end{document}", ""]
    return Written("\n".join(lines).encode(), panel_files(document, "pdf"))


def _spelled(character: str) -> str:
    """A character in commands. One that TeX's own fonts lack is given by its number."""
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and marks and set(marks) <= _ACCENTS.keys():
        for mark in marks:
            letter = rf"\{_ACCENTS[mark]}{{{letter}}}"
        return letter
    if fraction := re.fullmatch(r"(\d+)⁄(\d+)", unicodedata.normalize("NFKC", character)):
        return rf"\ensuremath{{\frac{{{fraction[1]}}}{{{fraction[2]}}}}}"
    is_sign = not script_kind(character) and is_typesettable(character)
    if is_sign and (written := latex(parse(character)).removeprefix("{} ")).isascii():
        written = BRACKETS[character][0] if character in BRACKETS else written
        return rf"\ensuremath{{{{{written}}}}}"
    return rf"\mbox{{\texttt{{[U+{ord(character):04X}]}}}}"


def _escaped(text: str) -> str:
    words = [
        r"\allowbreak{}".join(_ESCAPES.get(c, c) for c in word)
        if len(word) > _LONGEST_WORD
        else "".join(_ESCAPES.get(c, c) for c in word)
        for word in text.split(" ")
    ]
    return re.sub("-(?=-)", "-{}", " ".join(words))


def _plain(text: str) -> str:
    return "".join(
        rf"\text{kind}script{{{_escaped(run)}}}" if kind else _escaped(run)
        for kind, run in scripted(unicodedata.normalize("NFC", visible(text)))
    )


def _inline(part: model.Inline) -> str:
    match part:
        case str():
            return _plain(part)
        case model.Maths(formula):
            return in_text(formula, lambda row: rf"\piece{{{latex(row)}}}", r"\allowbreak", " ")
        case model.Strong(text):
            return rf"\textbf{{{_plain(text)}}}"
        case model.Code(text):
            return rf"\texttt{{{_plain(text)}}}"
        case model.Link(anchor, text, gloss):
            return rf"\hyperlink{{{anchor}}}{{{_plain(text)}}}" + (gloss and _plain(f" ({gloss})"))
        case model.Mark(tone, text):
            return rf"\verdict{{{tone}}}{{{_plain(text)}}}"


def _text(text: model.Text) -> str:
    return "".join(map(_inline, text))


def _anchor(anchor: str) -> str:
    return anchor and rf"\anchor{{{anchor}}}"


def _step(step: model.Step) -> Iterator[str]:
    lines = list(set_lines(step, _PAGE))
    for number, line in enumerate(lines):
        label = "" if number else _anchor(step.anchor) + _plain(step.label)
        indent = rf"\hspace{{{line.indent:g}em}}" * bool(line.indent)
        indent += rf"\hphantom{{$\displaystyle {latex(line.under)}$}}" * bool(line.under)
        arguments = [f"{INDENT * step.depth:g}em", label, indent, latex(line.formula)]
        stays = r"\nopagebreak" * (number < len(lines) - 1 and not line.note)
        yield r"\stepline{" + "}{".join([*arguments, _text(line.note)]) + "}" + stays


def _table(table: model.Table) -> str:
    columns = "".join(
        rf">{{\raggedright}}p{{\dimexpr {share / sum(table.shares) - 0.001:.3f}\linewidth"
        r"-2\tabcolsep\relax}"
        for share in table.shares
    )
    header = " & ".join(rf"\textbf{{{_plain(title)}}}" for title in table.header)
    rows = [" & ".join(map(_text, row)) + r"\tabularnewline[2pt]" for row in table.rows]
    opening = rf"{{\small\begin{{longtable}}{{{columns}}}"
    return "\n".join(
        [opening, header + r"\tabularnewline\hline\endhead", *rows, r"\end{longtable}}"]
    )


def _heading(heading: model.Heading) -> str:
    section = _SECTIONS[heading.level]
    title = (heading.number and rf"{_plain(heading.number)}\quad ") + _plain(heading.text)
    # A bookmark takes no commands, so it gets the letters and digits alone.
    bookmark = re.sub(r"[^\w .,:()'–-]|_", "", f"{heading.number} {heading.text}".strip())
    bookmark = unicodedata.normalize("NFKD", bookmark).encode("ascii", "ignore").decode()
    entry = rf"\texorpdfstring{{{title}}}{{{_escaped(bookmark)}}}"
    listed = _anchor(heading.anchor) and rf"\addcontentsline{{toc}}{{{section}}}{{{entry}}}"
    return rf"\{section}*{{{_anchor(heading.anchor)}{title}}}{listed}"


def _blocks(blocks: Sequence[model.Block], folder: str) -> Iterator[str]:
    for block in blocks:
        match block:
            case model.Heading():
                yield _heading(block)
            case model.Paragraph(text, is_aside, leads, anchor):
                body = rf"\aside{{{_text(text)}}}" if is_aside else _text(text)
                yield _anchor(anchor) + body + r"\par\nopagebreak" * leads
            case model.Steps(steps):
                lines = [line for step in steps for line in _step(step)]
                yield "\n".join([r"\begin{steps}", *lines, r"\end{steps}"])
            case model.Table():
                yield _table(block)
            case model.Box(tone, inside):
                yield from [
                    rf"\begin{{framed}}{{{tone}}}",
                    *_blocks(inside, folder),
                    r"\end{framed}",
                ]
            case model.Listing(text):
                spaced = (re.sub("(?<= ) ", "~", _plain(line)) for line in text.splitlines())
                lines = [rf"\mbox{{}}{line}\par" for line in spaced]
                yield "\n".join([r"{\small\ttfamily\setlength{\parskip}{0pt}", *lines, "}"])
            case model.Picture(_, panels, caption):
                names = (panel_file(block, k + 1, "pdf") for k in range(len(panels)))
                images = "\n".join(
                    rf"\includegraphics[width=0.49\linewidth]{{{folder}/{name}}}" for name in names
                )
                yield rf"\panels{{{images}}}{{{_text(caption)}}}"
            case model.Contents():
                yield (
                    r"{\setlength{\parskip}{0pt}\hypersetup{linkcolor=black}"
                    r"\csname @starttoc\endcsname{toc}}"
                )
