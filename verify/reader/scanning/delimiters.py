"""Where the maths is in a text. A formula that is never closed takes no other with it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

DISPLAYS = (
    "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|dmath|IEEEeqnarray|empheq"
)
INNER_DISPLAYS = "aligned|alignedat|gathered|split|multlined"
_OPENING = (
    rf"\\begin\s*\{{(?P<environment>(?:{DISPLAYS}|{INNER_DISPLAYS}|math)\*?)\}}"
    r"|(?P<delimiter>\$\$?|\\[\[(])|\\[\\$`]"
)
_BLANK_LINE = re.compile(r"\n[ \t>]*\n|\Z")
_OF_DISPLAYS = rf"\\\[|\\begin\s*\{{(?:{DISPLAYS})\*?\}}"
_REMARK = r"\\(?:text[a-z]*|mbox|tag)\s*\{(?:[^{}]|\{[^{}]*\})*\}"
# A closing delimiter, or else a sign that the next formula has begun.
_ENDINGS = {
    "$": re.compile(rf"(?P<closing>\$)|(?P<next>{_OF_DISPLAYS})|{_REMARK}|\\."),
    "$$": re.compile(rf"(?P<closing>\$\$)|{_REMARK}|\\."),
    r"\[": re.compile(r"(?P<closing>\\\])|(?P<next>\\\[)|\\."),
    r"\(": re.compile(rf"(?P<closing>\\\))|(?P<next>\\\(|{_OF_DISPLAYS})|{_REMARK}|\\."),
}
_END_OF_UNCLOSED = re.compile(rf"(?=\.\s|\s\$|\\\(|{_OF_DISPLAYS})|\Z")
_Endings: TypeAlias = dict[str, re.Match[str] | None]
"""The last search for each environment's end, so that many open ones cost one search."""


class Span(NamedTuple):
    kind: Literal["inline", "display", "ignored"]
    start: int
    end: int
    inside: tuple[int, int]
    closed: bool = True


def spans(text: str, ignored: str = "(?!)") -> Iterator[Span]:
    """The formulas, and what the pattern `ignored` matches outside them."""
    opening = re.compile(f"(?P<ignored>{ignored})|{_OPENING}", re.MULTILINE)
    position = paragraph_end = 0
    endings: _Endings = {}
    while found := opening.search(text, position):
        position = found.end()
        if position > paragraph_end:
            paragraph_end = _first(_BLANK_LINE, text, position, len(text))
        span = None
        if found["ignored"] is not None:
            span = Span("ignored", found.start(), position, found.span())
        elif found["environment"]:
            span = _environment(text, found, paragraph_end, endings)
        elif found["delimiter"]:
            span = _delimited(text, found, paragraph_end)
        if span:
            position = span.end
            yield span


def _first(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    found = pattern.search(text, start, end)
    return found.start() if found else end


def _environment(text: str, opening: re.Match[str], paragraph_end: int, known: _Endings) -> Span:
    name = opening["environment"]
    kind: Literal["inline", "display"] = "inline" if name == "math" else "display"
    ending = re.compile(rf"(\\end\s*\{{{re.escape(name)}\}})|(?<!\\)(?:{_OF_DISPLAYS})")
    found = known.get(name)
    if name not in known or (found and found.start() < opening.end()):
        found = known[name] = ending.search(text, opening.end())
    if found and found[1]:
        return Span(kind, opening.start(), found.end(), (opening.start(), found.end()))
    end = min(paragraph_end, found.start()) if found else paragraph_end
    return Span(kind, opening.start(), end, (opening.start(), end), closed=False)


def _delimited(text: str, opening: re.Match[str], paragraph_end: int) -> Span | None:
    delimiter, start = opening["delimiter"], opening.end()
    kind: Literal["inline", "display"] = "display" if delimiter in ("$$", r"\[") else "inline"
    endings = _ENDINGS[delimiter].finditer(text, start, paragraph_end)
    found = next((ending for ending in endings if ending.lastgroup), None)
    if found and found.lastgroup == "closing" and not _opens_another(text, start, found):
        return Span(kind, opening.start(), found.end(), (start, found.start()))
    end = _first(_END_OF_UNCLOSED, text, start, found.start() if found else paragraph_end)
    is_price = delimiter == "$" and not re.search(r"[\\=<>^_]", text[start:end])
    return None if is_price else Span(kind, opening.start(), end, (start, end), closed=False)


def _opens_another(text: str, start: int, dollar: re.Match[str]) -> bool:
    """In `$a and $b$`, the spaces show that the second dollar does not close the first."""
    before, after = text[dollar.start() - 1], text[dollar.end() : dollar.end() + 1]
    if "$" not in dollar[0] or not before.isspace():
        return False
    return after == "$" or (not text[start].isspace() and (after.isalnum() or after in ("\\", "(")))
