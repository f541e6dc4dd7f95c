"""Markdown. The maths is taken out first, since a Markdown parser would mangle it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from verify.reader.scanning.delimiters import Span, spans
from verify.reader.scanning.macros import DEFINING, Macros
from verify.reader.scanning.pieces import (
    RULE,
    WORD,
    Block,
    BlockEnd,
    Heading,
    Maths,
    ParagraphEnd,
    Piece,
    TitledCase,
    block_kind,
    limits_a_block,
    names_a_case,
)
from verify.reader.tokens import Source, Token

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FENCE = (
    r"(?<![`~])(?P<fence>`{3,}+|~{3,}+)(?P<language>[^`\n]{0,500})\n"
    r"(?P<code>(?s:.*?))(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)"
)
_IGNORED = "|".join(
    [
        r"\A---\n\w[\w-]*:(?s:.*?)\n---$",
        _FENCE,
        r"(?<!`)(?P<ticks>`++)(?:[^\n]|\n(?![ \t]*\n)){1,5000}?(?<!`)(?P=ticks)(?!`)",
        r"<!--(?s:.*?)(?:-->|\Z)",
        r"(?<!~)~~(?=[^\s~])(?:[^\n~]|~(?!~)|\n(?![ \t]*\n)){1,2000}+~~",
        r"<(?P<tag>pre|code|script|style|del|s|strike)\b(?s:.*?)(?:</(?P=tag)>|\Z)",
        r"\]\([^\s()]*\)",
        r"^[ \t]*:::.*",
        rf"^[ \t]*(?:{'|'.join(map(re.escape, DEFINING))})\b.*",
    ]
)
_PROSE = re.compile(rf"</?[a-zA-Z][^<>\n]*>|&\w+;|\*\*(?P<bold>[a-zA-Z])\*\*|(?P<word>{WORD})")
_ADMONITION = re.compile(r"^(?:\?\?\?|!!!)[+ ]", re.MULTILINE)
_RULE = re.compile(r"\s*[-*_][-*_\s]*")
"""Masked code looks like one to the parser."""
_WIDEST_MARGIN = 60
_MARGIN = re.compile(r"^(?:[ \t>]|(?:[-+*]|\d{1,9}[.)])(?=[ \t]))++", re.MULTILINE)
_NEARBY = 80


@cache
def _block_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    options = {"maxNesting": 2 * _WIDEST_MARGIN}
    return MarkdownIt("commonmark", options).disable(["inline", "reference"])


def scan_markdown(source: Source, macros: Macros) -> Iterator[Piece]:
    text = source.text
    found = _with_inline_pairs(text, list(spans(text, _IGNORED)))
    ends = [span.end - 1 for span in found]
    line_starts = [*source.line_starts, len(text)]
    in_heading = False
    for block in _block_parser().parse(_masked(text, found)):
        if block.type == "heading_open" and block.map:
            start = line_starts[block.map[0]]
            yield Heading(int(block.tag[1]))
            if names_a_case(source.lines[block.map[0]]):
                yield TitledCase(Token("#", source, start))
        elif block.type == "hr" and block.map and _RULE.fullmatch(source.lines[block.map[0]]):
            yield RULE
        elif block.type == "list_item_open" and block.info:
            yield ParagraphEnd(starts_an_item=True)
        elif block.type in ("inline", "html_block") and block.map and not in_heading:
            start, end = (line_starts[line] for line in block.map)
            for span in found[bisect_left(ends, start) : bisect_left(ends, end) + 1]:
                if start <= span.start < end:
                    yield from _words(source, start, span.start)
                    yield from _contents(source, span, macros)
                if span.start < end:
                    start = span.end
            yield from _words(source, start, end)
            yield ParagraphEnd()
        in_heading = block.type == "heading_open"


def _with_inline_pairs(text: str, found: list[Span]) -> list[Span]:
    """Jekyll has `$$` alone, and it is a display only on a line of its own."""

    def is_in_text(span: Span) -> bool:
        before = text[max(span.start - _NEARBY, 0) : span.start].rpartition("\n")[2]
        after = text[span.end : span.end + _NEARBY].partition("\n")[0]
        return span.kind == "display" and any(map(str.isalpha, before + after))

    if any(span.kind == "inline" for span in found) or not any(
        is_in_text(span) and re.fullmatch(r"\s*\\?\w+\s*", text[slice(*span.inside)])
        for span in found
    ):
        return found
    return [span._replace(kind="inline") if is_in_text(span) else span for span in found]


def _masked(text: str, found: list[Span]) -> str:
    """The text with letters in place of the spans, line for line."""
    parts, position = [], 0
    for span in found:
        hidden = text[span.start : span.end]
        # What follows a fence starts a new block, as it would after a rule.
        filler = "_" if re.match(_FENCE, hidden, re.MULTILINE) and not _is_maths(hidden) else "x"
        parts += [text[position : span.start], re.sub(".", filler, hidden)]
        position = span.end
    # What is indented under MkDocs' `!!! note` is no code, as in a list.
    return _MARGIN.sub(_narrowed, _ADMONITION.sub("-   ", "".join([*parts, text[position:]])))


def _narrowed(margin: re.Match[str]) -> str:
    """The parser drops what is nested too deep, so the deepest lists and quotes become prose."""
    columns = margin[0].expandtabs(4)
    is_narrow = len(columns) <= _WIDEST_MARGIN
    is_blank = not margin[0].strip() and margin.string[margin.end() : margin.end() + 1] in "\n"
    return margin[0] if is_narrow or is_blank else columns[:_WIDEST_MARGIN] + "x"


def _is_maths(fenced: str) -> bool:
    return bool(re.match(r"[`~]{3,} *\{?math\}?[ \t]*\n", fenced))


def _words(source: Source, start: int, end: int) -> Iterator[Token | Maths]:
    for found in _PROSE.finditer(source.text, start, end):
        at = Token(found[0], source, found.start())
        if found["bold"]:
            yield Maths(at, [at.spelled(r"\mathbf"), at.spelled(found["bold"])], False)
        elif found["word"]:
            yield at


def _contents(source: Source, span: Span, macros: Macros) -> Iterator[Piece]:
    inside, written = span.inside, source.text[span.start : span.end]
    if span.kind == "ignored":
        if written.lstrip().startswith("\\"):
            macros.expand(source.tokens(span.start, span.end))
        if written.lstrip().startswith(":::"):
            name = written.strip(": \t")
            yield Block(block_kind(name.partition(" ")[0])) if name else BlockEnd()
            if limits_a_block(name):
                yield TitledCase(Token(":", source, span.start))
        fence = re.compile(_FENCE, re.MULTILINE).match(source.text, span.start, span.end)
        if not fence or not _is_maths(written):
            return
        inside = fence.span("code")
    at = Token(written[:2], source, span.start)
    quotes = re.match(r"[ \t>]*", at.source_line)
    tokens = _without_margins(source.tokens(*inside), quotes[0].count(">") if quotes else 0)
    yield Maths(at, macros.expand(tokens), span.kind != "inline", span.closed)


def _without_margins(tokens: list[Token], quotes: int) -> list[Token]:
    """Without comments, the marks of a quotation, and the backticks of GitHub's $`x`$."""
    kept, marks, in_comment = [], 0, False
    for token in tokens:
        if token.text == "\n":
            marks, in_comment = quotes, False
        elif token.text == ">" and marks:
            marks -= 1
            continue
        elif not token.text.isspace():
            marks, in_comment = 0, in_comment or token.text == "%"
        if not in_comment and token.text != "`":
            kept.append(token)
    return kept
