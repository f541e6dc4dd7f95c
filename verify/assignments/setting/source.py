"""A source file, cut into its introduction and its exercises."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from verify.assignments.answers import NUMBER
from verify.assignments.errors import AssignmentError
from verify.assignments.setting.markup import as_a_title, as_markdown, unknown_in
from verify.assignments.texts import Text, opened
from verify.reader import FileError

_EXERCISE = re.compile(
    rf"Exercise[\s~]+(?P<number>{NUMBER})\b[.:]?\s*(?P<title>.*?)\s*"
    r"\((?P<points>\d+(?:\.\d+)?) points?\)"
)
_STRAY = re.compile(r"(exercise|problem|question|answer)[\s~]*\d|exercise\b", re.IGNORECASE)
_SOLUTION = re.compile(r"((model|worked|sample) )?(solution|answer)s?\b", re.IGNORECASE)
_UNDER_NO_HEADING = re.compile(
    r"\b(?:Solution|Answer|Proof|(?:Model|Worked|Sample) solution)[.:*}]"
    r"|\\begin\{(?:solution|answer|proof)\}|BEGIN SOLUTION"
)
_VARY = re.compile(r"\\vary\{(?P<name>\w+)\}(?:\{(?P<choices>(?:[^{}]|\{[^{}]*\})*)\})?")


@dataclass(frozen=True)
class Draft:
    place: str
    number: str
    title: str
    points: float
    question: str
    solution: str = ""


@dataclass(frozen=True)
class Source:
    name: str
    title: str
    introduction: str
    drafts: tuple[Draft, ...]


def read_source(path: Path, seed: int) -> Source:
    try:
        text = _varied(opened(path), seed, path)
        return _cut(text, path)
    except FileError as error:
        raise AssignmentError(f"cannot read {path}: {error}") from error


def _varied(text: Text, seed: int, path: Path) -> Text:
    chosen: dict[str, str] = {}

    def value(found: re.Match[str]) -> str:
        name = found["name"]
        if (found["choices"] is None) != (name in chosen):
            place = f"{path}, {text.place(text.line_at(found.start()))}"
            raise AssignmentError(
                rf"{place}: write \vary{{{name}}}{{2, 3}} the first time, and \vary{{{name}}} after"
            )
        if name not in chosen:
            chosen[name] = Random(f"{seed} {name}").choice(found["choices"].split(",")).strip()
        return chosen[name]

    return replace(text, content=_VARY.sub(value, text.content))


def _cut(text: Text, path: Path) -> Source:
    def markdown(start: int, end: int) -> str:
        return as_markdown(text.part(start, end), path.parent)

    def public(start: int, end: int) -> str:
        if stray := _UNDER_NO_HEADING.search(text.content, start, end):
            cause = "students would see this solution: put it under a heading “Solution”"
            raise AssignmentError(f"{place(stray.end())}: {cause}")
        if markup := unknown_in(text.part(start, end), path.parent):
            cause = f"students would see {markup} and its text as they are written: remove it"
            raise AssignmentError(f"{place(max(text.content.find(markup, start), start))}: {cause}")
        return markdown(start, end)

    def place(offset: int) -> str:
        return f"{path}, {text.place(text.line_at(offset))}"

    sections = text.sections()
    for section in sections:
        if _STRAY.match(section.title) and not _EXERCISE.fullmatch(section.title):
            cause = "an exercise's heading reads “Exercise 1: Title (2 points)”"
            raise AssignmentError(f"{place(section.start)}: {cause}")
    starts = [(s, found) for s in sections if (found := _EXERCISE.fullmatch(s.title))]
    if not starts:
        raise AssignmentError(f"{path} has no heading such as “Exercise 1: Title (2 points)”")
    drafts: list[Draft] = []
    ends = [*(section.start for section, _ in starts[1:]), len(text.content)]
    for (section, found), end in zip(starts, ends, strict=True):
        inside = [s for s in sections if section.start < s.start < end]
        for other in inside:
            if other.level <= section.level and not _SOLUTION.match(other.title):
                cause = "this part belongs to no exercise: move it before the first, or into one"
                raise AssignmentError(f"{place(other.start)}: {cause}")
        solution = next((s for s in inside if _SOLUTION.match(s.title)), None)
        asked = solution.start if solution else end
        if found["number"] in (draft.number for draft in drafts) or not float(found["points"]):
            cause = "each exercise needs a number of its own, and more than 0 points"
            raise AssignmentError(f"{place(section.start)}: {cause}")
        model = markdown(solution.body, end) if solution else ""
        header = place(section.start), found["number"], as_a_title(found["title"])
        drafts.append(Draft(*header, float(found["points"]), public(section.body, asked), model))
    first = starts[0][0].start
    if early := next((s for s in sections if s.start < first and _SOLUTION.match(s.title)), None):
        raise AssignmentError(f"{place(early.start)}: this solution belongs to no exercise")
    title, start = _title(text, first, path.parent)
    return Source(path.stem, as_a_title(title) or path.stem, public(start, first), tuple(drafts))


def _title(text: Text, end: int, folder: Path) -> tuple[str, int]:
    """With where the introduction starts."""
    if text.format == "latex":
        found = re.search(r"\\title\{((?:[^{}]|\{[^{}]*\})*)\}", text.content)
        opening = re.search(r"\\begin\s*\{document\}", text.content)
        return found[1] if found else "", opening.end() if opening else 0
    first = text.sections()[0]
    is_title = first.start < end and not as_markdown(text.part(0, first.start), folder)
    return (first.title, first.body) if is_title else ("", 0)
