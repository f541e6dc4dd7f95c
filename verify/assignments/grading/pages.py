"""A feedback page for each student, and the summary of the class."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import mean

from verify.assignments.exercises import Assignment, Exercise
from verify.assignments.grading.results import Result, total, waiting
from verify.assignments.marking.marks import FAULTS, Note
from verify.report.document import (
    Block,
    Box,
    Document,
    Heading,
    Inline,
    Line,
    Mark,
    Maths,
    Paragraph,
    Step,
    Steps,
    Strong,
    Table,
    Tone,
)
from verify.typeset.parsing import parse_or_quote

_TONES: dict[str, Tone] = {"sound": "good", "carried": "neutral", "unsure": "doubtful"}
_MOST_NAMES = 12


def _tone(note: Note) -> Tone:
    return _TONES.get(note.status, "bad")


def _sentence(words: str) -> str:
    """A symbol or a file's name at the start keeps its case."""
    first = words.partition(" ")[0]
    is_a_word = first.isascii() and len(first) > 1 and "." not in first
    return (words[:1].upper() if is_a_word else words[:1]) + words[1:].rstrip(".") + "."


def _step(note: Note) -> Inline:
    return Maths(parse_or_quote(note.tex)) if note.tex else note.step


def _score(result: Result) -> Mark:
    score, points = result.score, result.exercise.points
    if score is None:
        return Mark("doubtful", "for review")
    tone: Tone = "good" if score == points else "neutral" if score else "bad"
    return Mark(tone, f"{score:g} of {points:g}")


def feedback(assignment: Assignment, results: list[Result]) -> Document:
    count = waiting(results)
    pending = f", with {count} exercise{'s' * (count > 1)} still to be reviewed" * bool(count)
    headline = Strong(f"{total(results):g} of {assignment.points:g} points")
    blocks: list[Block] = [Paragraph([headline, f"{pending}."])]
    for result in results:
        blocks += [Heading(1, result.exercise.heading), *_explained(result)]
    return Document(f"{assignment.title}: {results[0].student.name}", blocks)


def _explained(result: Result) -> Iterator[Block]:
    reason = _sentence(result.mark.reason)
    if result.decision is not None:
        reason = f"A marker gave this mark. The check said: {result.mark.reason}."
    yield Paragraph([_score(result), " ", reason])
    if result.comment.strip():
        yield Box("neutral", [Paragraph([Strong("Comment:"), " ", result.comment])])
    for note in result.mark.notes:
        label = Mark(_tone(note), note.status)
        if note.tex:
            yield Steps([Step([Line(parse_or_quote(note.tex), [f"{note.place} ", label])])])
        if note.status != "sound":
            step: list[Inline] = [] if note.tex else [label, f" {note.place} {note.step}: "]
            yield Box(_tone(note), [Paragraph([*step, _sentence(note.detail)])])


def summary(assignment: Assignment, results: Sequence[Result]) -> Document:
    groups = [(e, [r for r in results if r.exercise is e]) for e in assignment.exercises]
    rows = []
    for exercise, own in groups:
        scores = [result.score for result in own if result.score is not None]
        counts = (scores.count(exercise.points), scores.count(0), waiting(own))
        average = f"{mean(scores):.2f}" if scores else ""
        rows.append([[exercise.heading], [average], *([str(count)] for count in counts)])
    header = ["Exercise", "Mean", "Full marks", "Zero", "For review"]
    blocks: list[Block] = [Paragraph([f"{len(groups[0][1])} submissions."])]
    blocks.append(Table(header, rows, [5, 1, 1.5, 1, 1.5]))
    for exercise, own in groups:
        blocks += _mistakes(exercise, own)
    return Document(f"{assignment.title}: the class", blocks)


def _mistakes(exercise: Exercise, results: list[Result]) -> Iterator[Block]:
    """The most common first."""
    who: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    shown: dict[tuple[str, str], list[Block]] = {}
    for result in results:
        faults = [note for note in result.mark.notes if note.status in FAULTS]
        for note in faults:
            key: tuple[str, str] = note.status, note.mistake
            who[key][result.student.name] = None
            shown.setdefault(key, [Paragraph([_step(note)]), Paragraph([_sentence(note.detail)])])
        if not faults and result.decision is None and result.score not in (None, exercise.points):
            who["", result.mark.reason][result.student.name] = None
            shown["", result.mark.reason] = [Paragraph([_sentence(result.mark.reason)])]
    yield from [Heading(1, exercise.heading)] * bool(who)
    for key, names in sorted(who.items(), key=lambda entry: -len(entry[1])):
        count = Strong(f"{len(names)} student{'s' * (len(names) > 1)}")
        more = f"; and {len(names) - _MOST_NAMES} more" * (len(names) > _MOST_NAMES)
        listed = Paragraph(["; ".join(list(names)[:_MOST_NAMES]) + more], is_aside=True)
        status: list[Inline] = [" ", Mark("bad", key[0])] if key[0] else []
        yield Box("bad", [Paragraph([count, *status]), *shown[key], listed])
