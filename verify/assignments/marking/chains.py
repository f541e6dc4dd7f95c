"""Marks for the exercises that print a chain: its gaps, or its one slip."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from verify.assignments.answers import Answer
from verify.assignments.exercises import Exercise
from verify.assignments.marking.derivations import Working, shown
from verify.assignments.marking.marks import (
    Note,
    Outcome,
    for_review,
    full,
    in_equal_parts,
    nothing,
)
from verify.assignments.marking.proving import decided
from verify.assignments.marking.questions import Unread, claim_in
from verify.assignments.marking.steps import Step, note_on, notes_of, same_line
from verify.assignments.texts import written
from verify.language.terms import Term

_RELATION = r"=|<|>|\\(?:le|leq|ge|geq|preceq|succeq|prec|succ)(?![a-zA-Z])"
_LINE = re.compile(r"\b(?:line|step)s?[\s~]*\(?(\d{1,4})|\((\d{1,4})\)", re.IGNORECASE)


def cut(line: str) -> tuple[str, str]:
    """A line's relation, if it starts with one, and the rest."""
    found = re.match(rf"[\s&]*({_RELATION})?", line)
    assert found is not None
    return found[1] or "", line[found.end() :].strip()


def link(first: str, second: str) -> str:
    return f"$${cut(first)[1]} {second}$$"


def terms_of(lines: tuple[str, ...], context: str) -> list[Term]:
    links = [claim_in(context, link(*pair)).claim for pair in pairwise(lines)]
    return [links[0].args[0], *(formula.args[1] for formula in links)]


def gaps(lines: tuple[str, ...]) -> Iterator[str]:
    """What each gap must show. The line of a gap keeps its relation."""
    for index, line in enumerate(lines):
        relation, term = cut(line)
        if not term:
            onward, end = cut(lines[index + 1])
            is_strict = relation in ("<", ">", r"\prec", r"\succ")
            both = relation if onward == "=" or is_strict else onward
            yield link(lines[index - 1], f"{both} {end}")


def mark_fill(exercise: Exercise, answer: Answer) -> Outcome:
    context, lines = exercise.context, exercise.lines
    goals = [(claim_in(context, words), words) for words in gaps(lines)]
    working = Working.of(exercise, answer, goals[0][0].given)
    steps = working.judged()
    parts = {}
    for number, (goal, words) in enumerate(goals, 1):
        own = _between(steps, *goal.claim.args)
        parts[f"gap {number}"] = (
            shown(goal.claim, words, working, own)
            if own
            else for_review("no steps lead from the line before it to the line after it")
        )
    return replace(in_equal_parts(parts), notes=notes_of(steps))


def _between(steps: list[Step], start: Term, end: Term) -> list[Step]:
    """From the step that leaves one printed line to the step that arrives at the next."""

    def has(step: Step, side: int, line: Term) -> bool:
        sides = step.written.args if step.written is not None else ()
        return len(sides) == 2 and same_line(sides[side], line)

    first = next((k for k, step in enumerate(steps) if has(step, 0, start)), len(steps))
    last = next((k for k in range(first, len(steps)) if has(steps[k], 1, end)), None)
    return [] if last is None else steps[first : last + 1]


def mark_mistake(exercise: Exercise, answer: Answer) -> Outcome:
    words = " ".join(part for part in answer.text.parts() if isinstance(part, str))
    named = {int(found[1] or found[2]) for found in _LINE.finditer(words)}
    if len(named) != 1:
        return for_review(f"it names {len(named)} lines: name one, as in “Line 2”")
    (number,) = named
    if not exercise.slip:
        return for_review(f"it names line {number}; whether that is right is not told in advance")
    if number != exercise.slip:
        step = f"line {number}"
        note = Note("", "wrong", step, detail=f"the slip is in line {exercise.slip}", mistake=step)
        return nothing("it names the wrong line", note)
    return in_equal_parts({"the line": full("right"), "its repair": _repair(exercise, answer)})


def _repair(exercise: Exercise, answer: Answer) -> Outcome:
    """The last formula must fit between the neighbours of the wrong line, and be a new one."""
    formulas = answer.text.formulas()
    if not formulas:
        is_terse = not _LINE.sub("", answer.body).strip(" \t\n.:)%")
        return nothing("none is given") if is_terse else for_review("it is not given as a formula")
    place = answer.text.place(formulas[-1].tokens[0].position.line)
    before, wrong, *after = exercise.lines[exercise.slip - 2 : exercise.slip + 1]
    relation, term = cut(written(list(formulas[-1].tokens)).rstrip(".,"))
    lines = [before, f"{relation or cut(wrong)[0]} {term}", *after]
    try:
        claims = [claim_in(exercise.context, link(*pair)) for pair in pairwise(lines)]
    except Unread:
        return for_review(f"the formula at {place} cannot be read as that one line")
    own, others = claims[0].claim.args[1], terms_of(exercise.lines, exercise.context)
    if own in others:
        return nothing("it copies a printed line")
    if any(same_line(own, other) for other in others):
        return for_review("it is much like a printed line")
    for claim in claims:
        verdict = decided(claim.claim, claim.given)
        if verdict.kind == "refuted":
            note = note_on(claim.claim, place, "wrong", "it is false", verdict.reason)
            is_plain = len(formulas) == 1
            return nothing("false", note) if is_plain else for_review("it has other formulas", note)
        if verdict.kind != "proved":
            return for_review(f"{claim.claim} is {verdict.kind}")
    return full("right")
