"""A worksheet's own text in paragraphs and formulas, each with its place.

Only headings, paragraphs, lists and code are laid out. Definitions of macros are left out, and all
other markup stays as it was written.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

from verify.reader.scanning.delimiters import DISPLAYS, INNER_DISPLAYS, spans
from verify.reader.scanning.macros import DEFINING
from verify.reader.scanning.pieces import Maths
from verify.reader.tokens import FAULT, Source, Token
from verify.report.document import Heading, Listing

_DEEPEST_BRACES = 8
_GROUP = reduce(
    lambda inner, _: rf"\{{(?:\\.|[^{{}}\\]|{inner})*+\}}", range(_DEEPEST_BRACES), "(?!)"
)
_COMMAND = r"[ \t]*\\(?:[a-zA-Z]+|.)"
DEFINITIONS = (
    rf"(?:[ \t]*(?:\\let{_COMMAND}[ \t]*=?{_COMMAND}|(?:{'|'.join(map(re.escape, DEFINING))})\b\*?"
    rf"(?:{_COMMAND})?(?:[ \t]*(?:#\d|\[[^\]\n]*\]|{_GROUP}))+))+"
)
"""A pattern for a run of macro definitions, and nothing that follows them."""
_MARKDOWN = re.compile(
    r"^[ \t]*(?P<fence>```+|~~~+)[^\n]*\n(?P<code>(?s:.*?))(?:^[ \t]*(?P=fence)[^\n]*|\Z)"
    r"|^(?P<level>#{1,6})[ \t]+(?P<heading>.*)|\n[ \t]*(?=\n)|\n(?=[ \t]*(?:[-*+>|]|\d+[.)])\s)"
    rf"|^(?P<macros>{DEFINITIONS})",
    re.MULTILINE,
)
_LATEX = re.compile(
    r"\\begin\{(?P<fence>verbatim|lstlisting)\}(?P<code>(?s:.*?))(?:\\end\{(?P=fence)\}|\Z)"
    r"|\\(?P<level>(?:sub)*)section\*?\{(?P<heading>[^{}]*)\}|\n[ \t]*(?=\n)|(?=\\item\b)"
    r"|\\begin\{(?P<named>theorem|lemma|proposition|corollary|definition|proof|solution)\*?\}"
    r"|\\(?:begin|end)\{[a-zA-Z]+\*?\}|\\maketitle\b"
    rf"|^(?P<macros>{DEFINITIONS})",
    re.MULTILINE,
)
_LONGEST_COMMENT = 2_000
_UNSET = re.compile(r"(?<!\\)%.*|\\label\{[^{}]*\}")
_LAYOUT = re.compile(
    rf"\\(?:begin|end)\s*\{{(?:{DISPLAYS}|{INNER_DISPLAYS}|math)\*?\}}(?:\{{\d\}})?"
    r"|\\(?:label|tag\*?)\s*\{(?:[^{}]|\{[^{}]*\})*\}|(?<=\\\\)\[[-\d. ]+[a-z]{2}\]"
)


@dataclass(frozen=True)
class Formula:
    tokens: Sequence[Token]
    """With macros expanded, and without what only numbers or aligns it."""
    start: int
    end: int
    is_displayed: bool

    @property
    def written(self) -> str:
        """As LaTeX, on one line."""
        return " ".join(latex_of(self.tokens).split())


@dataclass(frozen=True)
class Break:
    """The end of a paragraph, and the block that caused it."""

    offset: int
    block: Heading | Listing | None = None


def latex_of(tokens: Sequence[Token]) -> str:
    """A space keeps a command apart from a letter that a macro put after it."""
    pairs = pairwise([*(token.text for token in tokens), ""])
    return "".join(
        text + " " * (text[1:].isalpha() and after[:1].isalpha()) for text, after in pairs
    )


def transcript(
    source: Source, formulas: Sequence[Maths], is_latex: bool
) -> Iterator[str | Formula | Break]:
    text = source.text
    body = re.search(r"\\begin\s*\{document\}", text) if is_latex else None
    position = body.end() if body else 0
    finish = text.find(r"\end{document}", position) if is_latex else -1
    limits = [*(each.at.offset for each in formulas[1:]), len(text)]
    for maths, limit in zip(formulas, limits, strict=False):
        start = maths.at.offset
        yield from _prose(text, position, start, is_latex)
        position = max(position, _end(text, maths, limit))
        yield Formula(_bare(maths.tokens), start, position, maths.displayed)
    yield from _prose(text, position, finish if finish >= position else len(text), is_latex)
    yield Break(len(text) + 1)


def _end(text: str, maths: Maths, limit: int) -> int:
    start = maths.at.offset
    written = text[start:limit]
    if fenced := re.match(r"(```+|~~~+)(?s:.*?)(?:\1|\Z)", written):
        return start + fenced.end()
    if (span := next(spans(written), None)) and span.start == 0:
        return start + span.end
    # A macro opened it, so one closes it.
    last = max([start, *(t.offset for t in maths.tokens if t.source is maths.at.source)])
    closing = re.compile(r"(?:\\[a-zA-Z]+|.)(?:\s*\{[^{}]*\})*\}*(?:\s*\\[a-zA-Z]+)?", re.DOTALL)
    found = closing.match(text, last, max(limit, last + 1))
    return found.end() if found else last


def _bare(tokens: Sequence[Token]) -> list[Token]:
    shown = [token.spelled("?") if token.text.startswith(FAULT) else token for token in tokens]
    written = "".join(token.text for token in shown)
    dropped = {k for found in _LAYOUT.finditer(written) for k in range(*found.span())}
    kept, position = [], 0
    for token in shown:
        kept += [] if position in dropped else [token]
        position += len(token.text)
    return kept


def _prose(text: str, start: int, end: int, is_latex: bool) -> Iterator[str | Break]:
    def words(written: str) -> str:
        if is_latex:
            written = re.sub(r"\\item\b", "•", _UNSET.sub("", written)).replace("~", " ")
        return re.sub(r"\s+", " ", written)

    position = start
    for found in (_LATEX if is_latex else _MARKDOWN).finditer(text, start, max(start, end)):
        line = text[max(found.start() - _LONGEST_COMMENT, 0) : found.start()].rpartition("\n")[2]
        if is_latex and re.search(r"(?<!\\)%", line) and not found[0].startswith("\n"):
            continue
        yield words(text[position : found.start()])
        position = found.end()
        if found["macros"]:
            continue
        block: Heading | Listing | None = None
        if found["heading"] is not None:
            depth = found["level"].count("sub") + 1 if is_latex else len(found["level"])
            block = Heading(min(depth + 1, 3), found["heading"].strip())
        elif found["code"] is not None:
            block = Listing(found["code"].strip("\n"))
        elif is_latex and found["named"]:
            block = Heading(3, found["named"].title())
        yield Break(found.start(), block)
    yield words(text[position:end])
