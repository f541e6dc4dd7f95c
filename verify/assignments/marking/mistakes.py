"""Marks for finding the line with the planted slip, and for putting it right."""

import re
from itertools import pairwise

from verify.assignments.answers import Answer
from verify.assignments.exercises import Exercise
from verify.assignments.marking.chains import cut, link, terms_of
from verify.assignments.marking.forms import ingredients, same_line
from verify.assignments.marking.marks import (
    Note,
    Outcome,
    for_review,
    full,
    in_equal_parts,
    nothing,
)
from verify.assignments.marking.proving import decided
from verify.assignments.marking.questions import Unread, claim_in, term_in
from verify.assignments.marking.steps import note_on
from verify.assignments.texts import Text
from verify.language.terms import Term

_LINE = re.compile(r"\b(?:line|step)s?[\s~]*\(?(\d{1,4})|\((\d{1,4})\)", re.IGNORECASE)


def mark_mistake(exercise: Exercise, answer: Answer) -> Outcome:
    named = {int(found[1] or found[2]) for found in _LINE.finditer(answer.prose)}
    if len(named) != 1:
        return for_review(f"it names {len(named)} lines: name one, as in “Line 2”")
    (number,) = named
    if not exercise.slip:
        return for_review(f"it names line {number}; whether that is right is not told in advance")
    repair = _repair(exercise, answer)
    if number == exercise.slip:
        return in_equal_parts({"the line": full("right"), "its repair": repair})
    counts_steps = number + 1 == exercise.slip and "step" in answer.prose.lower()
    if repair.is_full or counts_steps or len(set(re.findall(r"\d+", answer.prose))) > 1:
        return for_review(f"it names line {number}, but may mean another")
    step = f"line {number}"
    note = Note("", "wrong", step, detail=f"the slip is in line {exercise.slip}", mistake=step)
    return nothing("it names the wrong line", note)


def _repair(exercise: Exercise, answer: Answer) -> Outcome:
    """Besides the printed lines and their parts, the answer must give one formula."""
    context, printed = exercise.context, terms_of(exercise.lines, exercise.context)
    quoted = {part for term in printed for part in term.subterms()} - {_right_line(exercise)}
    try:
        lines = {term_in(context, cut(line)[1]): line for line in answer.text.written_formulas()}
    except Unread:
        return for_review("a formula in it cannot be read as one line")
    new = [term for term in lines if term not in quoted]
    if not new and not answer.has_words and set(lines) <= set(printed):
        return nothing("it copies a printed line" if lines else "none is given")
    if len(new) != 1:
        return for_review("it is not given as one whole line")
    outcome = _fitted(exercise, new[0], lines[new[0]], answer.text.place(answer.first_line))
    if not outcome.share and outcome.notes and (answer.has_words or len(lines) > 1):
        return outcome.doubted("its formula is not that line, but its words may put it right")
    return outcome


def _right_line(exercise: Exercise) -> Term:
    return term_in(exercise.context, cut(Text(exercise.solution).written_formulas()[-1])[1])


def _fitted(exercise: Exercise, own: Term, line: str, place: str) -> Outcome:
    """Any line could be copied in another form, so a true one must also look like the right one."""
    before, wrong, *after = exercise.lines[exercise.slip - 2 : exercise.slip + 1]
    relation, term = cut(line)
    right = _right_line(exercise)
    if same_line(own, right) and relation in ("", cut(wrong)[0]):
        return full("right")
    for pair in pairwise([before, f"{relation or cut(wrong)[0]} {term}", *after]):
        try:
            claim = claim_in(exercise.context, link(*pair))
        except Unread:
            return for_review("its formula does not fit in that line")
        verdict = decided(claim.claim, claim.given)
        if verdict.kind == "refuted":
            note = note_on(claim.claim, place, "wrong", "it is false", verdict.reason)
            return nothing("false", note)
        if verdict.kind != "proved":
            return for_review(f"{claim.claim} is {verdict.kind}")
    if ingredients(own) == ingredients(right):
        return full("right")
    return for_review("it is true, but is not that line with its slip put right")
