"""An exercise is set only if it can be marked, and its model solution earns full marks."""

import re
from difflib import get_close_matches

from verify.assignments.answers import Answer
from verify.assignments.errors import AssignmentError
from verify.assignments.exercises import Exercise
from verify.assignments.functions import Specification
from verify.assignments.marking.chains import link
from verify.assignments.marking.forms import allowed_by, is_closed
from verify.assignments.marking.marks import FAULTS
from verify.assignments.marking.proving import Rules, citable, decided
from verify.assignments.marking.questions import about, claim_in, problems_in, term_in
from verify.assignments.marking.submissions import mark_answer
from verify.numeric.refuting import can_hold
from verify.numeric.trusted.components import components
from verify.reader import Claim


def vetted(exercise: Exercise) -> list[str]:
    """Raises `AssignmentError`, or gives warnings."""
    for name in exercise.cites:
        if name not in citable():
            close = "".join(f" Did you mean {c}?" for c in get_close_matches(name, citable(), 1))
            raise AssignmentError(f"no theorem or foundation is called {name}.{close}")
    if problems := problems_in(exercise.context):
        raise AssignmentError(f"its context is {problems[0].kind}: {problems[0].cause}")
    goal = _question(exercise)
    if goal.spare:
        raise AssignmentError(f"{goal.spare[0]} is said in passing: state it with Assume")
    if not all(map(can_hold, components(goal.given))):
        raise AssignmentError("no case that meets its assumptions was found: they may conflict")
    if not exercise.solution:
        raise AssignmentError("it has no model solution under a heading “Solution”")
    if exercise.kind == "implement":
        _vet_code(exercise)
        return []
    _vet_task(exercise, goal)
    mark = mark_answer(exercise, Answer.of(exercise.solution))
    if mark.needs_review or mark.score != exercise.points:
        faults = (f"\n    {n.step}: {n.detail}" for n in mark.notes if n.status in FAULTS)
        earns = "goes to review" if mark.needs_review else f"earns {mark.score:g}"
        raise AssignmentError(f"its model solution {earns}: {mark.reason}{''.join(faults)}")
    is_short = exercise.kind == "show" and Rules(goal.given, exercise.cites).support(goal.claim)
    return ["one allowed step proves its goal, so little working earns full marks"] * bool(is_short)


def _question(exercise: Exercise) -> Claim:
    if exercise.claim:
        return claim_in(exercise.context, exercise.claim)
    if exercise.terms:
        return about(exercise.context, exercise.terms[0])
    return claim_in(exercise.context, link(exercise.lines[0], f"= {exercise.lines[0]}"))


def _vet_task(exercise: Exercise, goal: Claim) -> None:
    if exercise.kind == "hypothesis" and decided(goal.claim, goal.given).kind != "refuted":
        raise AssignmentError("its claim is not refuted, so no hypothesis is known to be missing")
    if exercise.kind == "find":
        target, *letters = (term_in(exercise.context, term) for term in exercise.terms)
        if is_closed(target, allowed_by(letters), target):
            raise AssignmentError(f"{target} is a closed form already, so nothing is to be found")


def _vet_code(exercise: Exercise) -> None:
    """The model solution is the setter's own code, so it is run here."""
    names: dict[str, object] = {}
    try:
        exec("\n".join(re.findall(r"(?ms)^```\n(.*?)^```", exercise.solution)), names)
    except Exception as error:
        raise AssignmentError(f"the code of its model solution raises {error!r}") from error
    if not callable(function := names.get(exercise.function)):
        raise AssignmentError(f"no code in its model solution defines {exercise.function}")
    if failure := Specification(exercise).first_failure(function):
        raise AssignmentError(f"in its model solution, {failure}")
