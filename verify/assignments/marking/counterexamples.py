"""Marks for values that refute a claim, and for the hypothesis that would save it."""

import re

from verify.assignments.answers import Answer
from verify.assignments.exercises import Exercise
from verify.assignments.marking.exactly import truth
from verify.assignments.marking.forms import restates
from verify.assignments.marking.marks import Outcome, for_review, full, nothing
from verify.assignments.marking.proving import decided
from verify.assignments.marking.questions import Unread, after_answer, claim_in, term_in
from verify.assignments.marking.steps import note_on
from verify.assignments.texts import Text, equations
from verify.kernel.normal import canonical
from verify.language.binding import substitute
from verify.language.logic import And
from verify.language.sorts import DIMENSION, StatementError
from verify.language.terms import Term, in_order, number
from verify.numeric.trusted.components import bearing_on
from verify.reader import Claim

_CALL = re.compile(r"(?P<name>[^()]+?)\s*(?:\\left)?\(.*\)")


def mark_counterexample(exercise: Exercise, answer: Answer) -> Outcome:
    goal = claim_in(exercise.context, exercise.claim)
    given = bearing_on(goal.claim, goal.given)
    names = goal.claim.free.union(*(formula.free for formula in given))
    chosen = _chosen(answer.text, exercise.context, names)
    if twice := [str(name) for name, values in chosen.items() if len(values) > 1]:
        return for_review(f"it gives more than one value for {', '.join(twice)}")
    try:
        values = _with_sizes({name: values[0] for name, values in chosen.items()})
        if missing := [str(name) for name in in_order(names) if name not in values]:
            return for_review(f"no value could be read for {', '.join(missing)}")
        claim, *hypotheses = (substitute(f, values) for f in (goal.claim, *given))
    except StatementError as error:
        return for_review(f"its values do not fit: {error}")
    place = answer.text.place(answer.first_line)
    truths = [truth(formula) for formula in hypotheses]
    if False in truths:
        why = "these values do not meet this hypothesis"
        return nothing(why, note_on(given[truths.index(False)], place, "wrong", why))
    if (holds := truth(claim)) is True:
        why = "the claim holds at these values"
        return nothing(why, note_on(goal.claim, place, "wrong", why))
    if holds is None or None in truths:
        return for_review("at these values the claim or a hypothesis is undefined or undecided")
    return full("these values meet the hypotheses, and the claim fails")


def _chosen(text: Text, context: str, names: frozenset[Term]) -> dict[Term, list[Term]]:
    chosen: dict[Term, dict[Term, Term]] = {}
    for _, (first, *others) in equations(text):
        try:
            name, value = _assigned(context, first, others[-1]) if others else (None, None)
        except Unread:
            continue
        if name in names and value is not None and all(v.sort == DIMENSION for v in value.free):
            chosen.setdefault(name, {})[canonical(value)] = value
    return {name: list(values.values()) for name, values in chosen.items()}


def _assigned(context: str, left: str, right: str) -> tuple[Term, Term]:
    if call := _CALL.fullmatch(left):
        probe = f"${call['name']}$ is convex"
        name = claim_in(context, probe).claim.args[0]
        defined = claim_in(f"{context}\n\nDefine ${left} = {right}$.", probe)
        return name, defined.claim.args[0]
    name = term_in(context, left)
    try:  # beside the name, 0 and I take its shape
        return name, claim_in(context, f"$${left} = {right}$$").claim.args[1]
    except Unread:
        return name, term_in(context, right)


def _with_sizes(values: dict[Term, Term]) -> dict[Term, Term]:
    """The dimensions follow from the shapes."""
    sizes = {name: value for name, value in values.items() if name.sort == DIMENSION}
    for name, value in values.items():
        for wanted, found in zip(name.sort.sizes(), value.sort.sizes(), strict=False):
            if isinstance(wanted, Term) and isinstance(found, int):
                sizes.setdefault(wanted, number(found))
    return sizes | {name: substitute(value, sizes) for name, value in values.items()}


def mark_hypothesis(exercise: Exercise, answer: Answer) -> Outcome:
    goal = claim_in(exercise.context, exercise.claim)
    added = _added(exercise, answer.text, goal)
    if added is None:
        return for_review("no hypothesis could be read: start a sentence with Assume")
    hypothesis, place = And(*added), answer.text.place(answer.first_line)
    if any(restates(f, goal.claim) or canonical(f) is canonical(goal.claim) for f in added):
        return nothing("it assumes the claim itself")
    verdict = decided(goal.claim, (*goal.given, *added))
    if verdict.kind == "ill-formed":
        return nothing("it contradicts the sheet")
    if verdict.kind == "refuted":
        why = "the claim is still false under this"
        note = note_on(hypothesis, place, "wrong", why, f"{why}. {verdict.reason}")
        return nothing("the hypothesis is not enough", note)
    if verdict.kind != "proved":
        return for_review(f"under {hypothesis} the claim is {verdict.kind}")
    if not exercise.solution:
        return for_review("it is enough; whether it asks too much is not told in advance")
    model = _added(exercise, Text(exercise.solution), goal) or ()
    if decided(hypothesis, (*goal.given, *model)).kind != "proved":
        return for_review(f"{hypothesis} is enough, but may ask more than is needed")
    return full("with this hypothesis the claim holds")


def _added(exercise: Exercise, text: Text, goal: Claim) -> tuple[Term, ...] | None:
    """None unless the claim keeps its meaning, and what is assumed was read firmly."""
    probe = after_answer(text, exercise.context, exercise.claim)
    if probe is None or probe.claim is not goal.claim or probe.guesses:
        return None
    return tuple(formula for formula in probe.given if formula not in goal.given) or None
