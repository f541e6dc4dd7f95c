"""Marks for the exercises that are answered in steps."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from verify.assignments.answers import Answer
from verify.assignments.exercises import Exercise
from verify.assignments.marking.chains import cut, gaps, has_a_relation
from verify.assignments.marking.closed_forms import found
from verify.assignments.marking.forms import same_line
from verify.assignments.marking.goals import shown
from verify.assignments.marking.marks import Outcome, for_review, full, in_equal_parts
from verify.assignments.marking.methods import by_cases, by_induction
from verify.assignments.marking.proving import Rules
from verify.assignments.marking.questions import about, claim_in
from verify.assignments.marking.scoring import finished
from verify.assignments.marking.steps import Step
from verify.assignments.marking.working import MOST_STEPS, Working
from verify.language.terms import Term


def mark_show(exercise: Exercise, answer: Answer) -> Outcome:
    goal, words = claim_in(exercise.context, exercise.claim), exercise.claim
    working = Working.of(answer, exercise.context, Rules(goal.given, exercise.cites))
    if len(working.due) <= MOST_STEPS and (steps := by_induction(goal.claim, words, working)):
        return finished(full("every step holds, by induction"), steps)
    outcome = _best(working, lambda own: shown(goal.claim, words, own, own.steps))
    if outcome.needs_review and len(working.due) <= MOST_STEPS:
        steps = by_cases(goal.claim, working)
        return finished(full("every step holds, in each case"), steps) if steps else outcome
    return outcome


def mark_find(exercise: Exercise, answer: Answer) -> Outcome:
    sought, *letters = exercise.terms
    rules = Rules(about(exercise.context, sought).given, exercise.cites)
    return _best(Working.of(answer, exercise.context, rules), partial(found, sought, letters))


def mark_fill(exercise: Exercise, answer: Answer) -> Outcome:
    goals = [(claim_in(exercise.context, words), words) for words in gaps(exercise.lines)]
    rules = Rules(goals[0][0].given, exercise.cites)

    def filled(working: Working) -> Outcome:
        parts = {}
        for number, (goal, words) in enumerate(goals, 1):
            own = _between(working.steps, *goal.claim.args)
            parts[f"gap {number}"] = (
                shown(goal.claim, words, working, own)
                if own
                else for_review("no steps lead from the line before it to the line after it")
            )
        return in_equal_parts(parts)

    return _best(Working.of(_as_a_chain(answer, exercise.lines), exercise.context, rules), filled)


def _best(working: Working, judged: Callable[[Working], Outcome]) -> Outcome:
    """What is said in passing counts only if that makes the answer flawless."""
    if len(working.due) > MOST_STEPS:
        return for_review(f"it has more than {MOST_STEPS} steps")
    outcome = finished(judged(working), working.steps)
    if not outcome.is_full and (fuller := working.with_passing_steps()):
        other = finished(judged(fuller), fuller.steps)
        return other if other.is_full else outcome
    return outcome


def _as_a_chain(answer: Answer, lines: tuple[str, ...]) -> Answer:
    """An answer that gives just the missing lines, with the printed ones around them."""
    own = [cut(formula)[1] for formula in answer.text.written_formulas()]
    missing = [line for line in lines if not cut(line)[1]]
    if len(own) != len(missing) or any(map(has_a_relation, own)):
        return answer
    given = iter(own)
    chain = " ".join(f"{line} {next(given)}" if line in missing else line for line in lines)
    text = replace(answer.text, content="\n" * (answer.first_line - 1) + f"$${chain}$$")
    return replace(answer, text=text)


def _between(steps: list[Step], start: Term, end: Term) -> list[Step]:
    """From the step that leaves one printed line to the step that arrives at the next."""

    def has(step: Step, side: int, line: Term) -> bool:
        sides = step.written.args if step.written is not None else ()
        return len(sides) == 2 and same_line(sides[side], line)

    first = next((k for k, step in enumerate(steps) if has(step, 0, start)), len(steps))
    last = next((k for k in range(first, len(steps)) if has(steps[k], 1, end)), None)
    return [] if last is None else steps[first : last + 1]
