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
from verify.assignments.marking.questions import Unread, claim_in, term_in
from verify.assignments.setting.from_catalogue import excerpts
from verify.assignments.setting.markup import masked
from verify.assignments.setting.planting import lines_of, with_a_slip, with_gaps
from verify.assignments.setting.source import Draft
from verify.assignments.setting.vetting import vetted
from verify.assignments.texts import Text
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
_ASIDE = r"You may cite|\**(?:Hint|Note)\b"
_ENDS_THE_TASK = re.compile(rf"[.?](?!\S)|(?<=§)\s*\n\n|(?={_ASIDE})|\Z")
_NEW_PARAGRAPH = re.compile(r"(?<=[.?!])\s*\n\n|\n\n(?!§)")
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
    task = _task_in(draft.question[tasks[0].end() :])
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
        own_seed = f"{seed} {draft.number}"
        if named := re.search(r"`(\w+)`", task):
            return _of_a_theorem(exercise, before, named[1], own_seed)
        return _of_a_chain(exercise, before, own_seed)
    if kind in ("show", "counterexample", "hypothesis"):
        return replace(exercise, claim=re.sub(r"^(the claim( that)?)?:?\s*", "", task).rstrip("?"))
    terms = tuple(Text(task).written_formulas())
    if kind == "implement":
        return _to_implement(exercise, task, terms)
    if kind == "find" and ("in terms of" not in task or len(terms) < 2):
        raise AssignmentError("write its task as “Find $…$ in terms of $…$ and $…$”")
    if not terms:
        raise AssignmentError("it names no formula to compute")
    exercise = replace(exercise, terms=terms)
    return _to_compute(exercise) if kind == "compute" else exercise


def _task_in(words: str) -> str:
    """One sentence. Students see what follows it, so that must say that it is meant for them."""
    end = next(_ENDS_THE_TASK.finditer(masked(words))).end()
    rest = _CITES.sub("", words[end:]).strip()
    for start in (0, *(found.end() for found in _NEW_PARAGRAPH.finditer(masked(rest)))):
        if (after := rest[start:].strip()) and not re.match(_ASIDE, after):
            raise AssignmentError(
                f"students would see “{' '.join(after.split())[:30]}”, after its task. Start that "
                "with “Hint” or “Note”, or put it under a heading “Solution”"
            )
    return words[:end].strip()


def _of_a_theorem(exercise: Exercise, before: str, name: str, seed: str) -> Exercise:
    """The theorem has symbols of its own, so the introduction does not apply."""
    cause = "no two steps in a row read back as a worksheet, each with algebra and one fact"
    for found in excerpts(name):
        cites = tuple(dict.fromkeys((*exercise.cites, *found.cites)))
        own = replace(exercise, context=found.context, solution=found.chain, cites=cites)
        try:
            own = _of_a_chain(own, f"{before}\n\n{found.context}".strip(), seed)
            vetted(own)
        except (AssignmentError, Unread) as error:
            cause = str(error)
        else:
            return own
    raise AssignmentError(f"the proof of {name} cannot be set: {cause}. Write a chain of your own")


def _of_a_chain(exercise: Exercise, before: str, seed: str) -> Exercise:
    lines, rng = lines_of(exercise.solution, exercise.context, exercise.cites), Random(seed)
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
