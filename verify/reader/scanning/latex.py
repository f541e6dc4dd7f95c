"""LaTeX. Macros are expanded first, since one may open a formula."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate

from verify.reader.scanning.delimiters import DISPLAYS, INNER_DISPLAYS, spans
from verify.reader.scanning.macros import Macros, uncommented
from verify.reader.scanning.pieces import (
    WORD,
    Block,
    BlockEnd,
    Heading,
    Maths,
    Omission,
    ParagraphEnd,
    PartEdge,
    Piece,
    TitledCase,
    block_kind,
    limits_a_block,
    names_a_case,
)
from verify.reader.tokens import FAULT, Source, Token, joined

_HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph")
_GROUP = r"\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_OPTION = r"(?:[ \t]*\[[^\]\n]{0,500}\])?"
_HEADING = rf"\\(?P<heading>{'|'.join(_HEADINGS)})\*?{_OPTION}{_GROUP}"
_WITHOUT_PROSE = (
    r"label|[cC]?ref|eqref|autoref|cite[a-z]*|url|href|includegraphics|[hv]space|color|textcolor"
    r"|title|author|date|index|documentclass|[sx]out"
)
_ENVIRONMENT = (
    rf"\\(?P<edge>begin|end)\s*\{{(?!(?:{DISPLAYS}|{INNER_DISPLAYS}|math)\*?\}})(?P<name>[^{{}}]*)\}}"
    r"(?P<title>[ \t]*\[(?:[^\[\]]|\[[^\[\]]*\]){0,500}\])?"
    r"(?P<slide>(?<=frame\})\{[^{}]*\})?(?:\s*\\label\{(?P<label>[^{}]*)\})?"
)
_PARTS = re.compile(r"(example|exercise|problem|question|task|frame|solution)\*?")
_IGNORED = rf"{_HEADING}|{_ENVIRONMENT}|\\(?:{_WITHOUT_PROSE})\*?{_OPTION}{_GROUP}"
_PROSE = re.compile(
    rf"(?P<fault>{FAULT})|\\(?P<part>question|problem|part)\b{_OPTION}"
    rf"|(?P<end>\n\s*\n|\\(?:par\b|newline\b|item\b{_OPTION}))"
    rf"|\\\\{_OPTION}|\\[a-zA-Z]+|\\.|(?P<word>{WORD})"
)


class _Expanded:
    """Tokens as one text for patterns to search, with the way back from it."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens
        shown = [FAULT if token.text.startswith(FAULT) else token.text for token in tokens]
        self.text = "".join(shown)
        self._starts = list(accumulate(map(len, shown), initial=0))

    def at(self, offset: int) -> Token:
        return self._tokens[bisect_right(self._starts, offset) - 1]

    def between(self, start: int, end: int) -> list[Token]:
        return self._tokens[bisect_left(self._starts, start) : bisect_left(self._starts, end)]


def scan_latex(source: Source, macros: Macros) -> Iterator[Piece]:
    whole = _Expanded(macros.expand(uncommented(source)))
    begin = re.search(r"\\begin\s*\{document\}", whole.text)
    end = re.search(r"\\end\s*\{document\}", whole.text)
    start = begin.end() if begin else 0
    yield from (piece for piece in _prose(whole, 0, start) if isinstance(piece, Omission))
    body = _Expanded(whole.between(start, end.start() if end else len(whole.text)))
    position = 0
    for span in spans(body.text, _IGNORED):
        yield from _prose(body, position, span.start)
        position = span.end
        if span.kind != "ignored":
            at = body.at(span.start).spelled(joined(body.between(span.start, span.start + 2)))
            yield Maths(at, body.between(*span.inside), span.kind == "display", span.closed)
        elif heading := re.match(_HEADING, body.text[span.start : span.end]):
            yield Heading(_HEADINGS.index(heading["heading"]) + 1)
            if names_a_case(heading[0]):
                yield TitledCase(body.at(span.start))
        elif environment := re.match(_ENVIRONMENT, body.text[span.start : span.end]):
            yield _edge(environment)
            if limits_a_block(environment["title"] or "") or names_a_case(
                environment["slide"] or ""
            ):
                yield TitledCase(body.at(span.start))
    yield from _prose(body, position, len(body.text))
    yield ParagraphEnd()


def _edge(environment: re.Match[str]) -> Piece:
    kind = block_kind(environment["name"])
    part = _PARTS.fullmatch(environment["name"].lower())
    # A problem's solution follows its end.
    if part and (environment["edge"] == "begin" or part[1] in ("example", "solution")):
        return PartEdge(part[1], is_an_end=environment["edge"] == "end")
    if kind == "other":
        return ParagraphEnd()
    if environment["edge"] == "end":
        return BlockEnd()
    named = re.search(r"ref\*?\{([^{}]*)\}", environment["title"] or "")
    return Block(kind, (named[1] if named else None) if kind == "proof" else environment["label"])


def _prose(body: _Expanded, start: int, end: int) -> Iterator[Piece]:
    for found in _PROSE.finditer(body.text, start, end):
        at = body.at(found.start())
        if found["fault"]:
            yield Omission(at, at.text.removeprefix(FAULT))
        elif found["part"]:
            yield PartEdge(found["part"])
        elif found["end"]:
            yield ParagraphEnd(found["end"].startswith(r"\item"))
        elif found["word"]:
            yield at.spelled(found[0])
