"""What an exercise asks, known by the words that start its task."""

import re
from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np

from verify.assignments.errors import AssignmentError
from verify.assignments.exercises import Exercise, Kind
from verify.assignments.marking.chains import cut
from verify.assignments.marking.exactly import truth
from verify.assignments.marking.proving import ALGEBRA
from verify.assignments.marking.questions import Unread, claim_in, term_in
from verify.assignments.setting.from_catalogue import excerpt
from verify.assignments.setting.planting import lines_of, with_a_slip, with_gaps
from verify.assignments.setting.source import Draft
from verify.assignments.texts import Text, written
from verify.language.printing import tex
from verify.language.terms import number
from verify.proof.evaluating import evaluate

OPENINGS: dict[Kind, str] = {
    "fill": "Fill in the missing steps",
    "mistake": "Find the mistake",
    "show": "Show that",
    "find": "Find",
    "compute": "Compute",
    "counterexample": "Give a counterexample to",
    "hypothesis": "Which hypothesis is missing from",
    "implement": "Implement",
}
FROM_CATALOGUE = "Derive"
_TASK = re.compile(
    rf"(?:^|(?<=[.$] ))({'|'.join([*OPENINGS.values(), FROM_CATALOGUE])})\b", re.MULTILINE
)
_AFTER_THE_TASK = re.compile(r"You may cite|\**Hint\b")
_CITES = re.compile(r"You may cite((?:[^.`]|`[^`]*`)*)\.?")
_SIGNATURE = re.compile(r"`(\w+)\(([\w\s,]*)\)`")
_LARGEST_DENOMINATOR = 10**6


def exercise_of(draft: Draft, introduction: str, seed: int) -> Exercise:
    tasks = list(_TASK.finditer(draft.question))
    if len(tasks) != 1:
        openings = ", ".join(f"“{words}”" for words in OPENINGS.values())
        raise AssignmentError(
            f"it has {len(tasks)} tasks, and needs one: a sentence that starts with {openings}"
        )
    before, opening = draft.question[: tasks[0].start()].strip(), tasks[0][1]
    task = _AFTER_THE_TASK.split(draft.question[tasks[0].end() :])[0].strip()
    kind: Kind = next((kind for kind, words in OPENINGS.items() if words == opening), "show")
    cites = tuple(re.findall(r"`(\w+)`", " ".join(_CITES.findall(draft.question))))
    exercise = Exercise(
        draft.number,
        draft.title,
        draft.points,
        kind,
        wording=_CITES.sub("", draft.question).strip(),
        context=f"{introduction}\n\n{before}",
        cites=cites,
        solution=draft.solution,
    )
    if kind in ("fill", "mistake") or opening == FROM_CATALOGUE:
        return _of_a_chain(exercise, before, task, Random(f"{seed} {draft.number}"))
    if kind in ("show", "counterexample", "hypothesis"):
        return replace(exercise, claim=re.sub(r"^(the claim( that)?)?:?\s*", "", task).rstrip("?"))
    terms = tuple(written(list(formula.tokens)).rstrip(".,") for formula in Text(task).formulas())
    if kind == "implement":
        return _to_implement(exercise, task, terms)
    if kind == "find" and ("in terms of" not in task or len(terms) < 2):
        raise AssignmentError("write its task as “Find $…$ in terms of $…$ and $…$”")
    if not terms:
        raise AssignmentError("it names no formula to compute")
    exercise = replace(exercise, terms=terms)
    return _to_compute(exercise) if kind == "compute" else exercise


def _of_a_chain(exercise: Exercise, before: str, task: str, rng: Random) -> Exercise:
    if named := re.search(r"`(\w+)`", task):
        found = excerpt(named[1])
        cites = dict.fromkeys(c for c in (*exercise.cites, *found.cites) if c not in ALGEBRA)
        # The theorem has symbols of its own, so the introduction does not apply.
        exercise = replace(exercise, context=found.context, solution=found.chain, cites=(*cites,))
        before = f"{before}\n\n{found.context}".strip()
    try:
        lines = lines_of(exercise.solution, exercise.context)
    except (AssignmentError, Unread) as error:
        if not named:
            raise
        cause = f"the longest chain of {named[1]} does not stand alone as a worksheet. In that form"
        raise AssignmentError(f"{cause}, {error}") from error
    exercise = replace(exercise, wording=before, solution=f"$${' '.join(lines)}$$")
    if exercise.kind == "fill":
        return replace(exercise, lines=with_gaps(lines, exercise.context, rng))
    if exercise.kind == "mistake":
        planted, slip = with_a_slip(lines, exercise.context, rng)
        return replace(exercise, lines=planted, slip=slip, solution=_put_right(lines, slip))
    relations = [cut(line)[0] for line in lines[1:]]
    relation = min(relations, key=lambda sign: (sign == "=", sign not in ("<", ">")))
    claim = f"$${lines[0]} {relation} {cut(lines[-1])[1]}$$"
    return replace(exercise, claim=claim, wording=f"{before}\n\nShow that {claim}")


def _put_right(lines: tuple[str, ...], slip: int) -> str:
    return f"Line {slip} should be $${lines[slip - 1]}$$"


def _to_implement(exercise: Exercise, task: str, terms: tuple[str, ...]) -> Exercise:
    signature = _SIGNATURE.search(task)
    if signature is None or len(terms) != 1:
        raise AssignmentError("write its task as “Implement `name(X, y)`, which returns $…$”")
    parameters = tuple(re.findall(r"\w+", signature[2]))
    return replace(exercise, terms=terms, function=signature[1], parameters=parameters)


def _to_compute(exercise: Exercise) -> Exercise:
    """A variant has other values, so the key works out those that are fractions itself."""
    for sought in exercise.terms:
        if unknown := sorted(map(str, term_in(exercise.context, sought).free)):
            raise AssignmentError(f"${sought}$ has no one value: define {', '.join(unknown)}")
    if exercise.solution:
        return exercise
    values = (_worked_out(exercise.context, sought) for sought in exercise.terms)
    return replace(exercise, solution="\n\n".join(values))


def _worked_out(context: str, sought: str) -> str:
    value = evaluate(term_in(context, sought), {})
    if np.isfinite(value).all():
        rows = [
            " & ".join(
                tex(number(Fraction(x).limit_denominator(_LARGEST_DENOMINATOR))) for x in row
            )
            for row in value.reshape(len(value) if value.ndim else 1, -1)
        ]
        shown = r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"
        equation = f"$${sought} = {shown if value.ndim else rows[0]}$$"
        if truth(claim_in(context, equation).claim):
            return equation
    raise AssignmentError(f"${sought}$ is no simple fraction: give its value under “Solution”")
