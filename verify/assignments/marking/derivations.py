"""Marks for a derivation: whether its steps lead to the goal, and what their faults cost."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from verify.assignments.answers import Answer
from verify.assignments.exercises import Exercise
from verify.assignments.marking.forms import (
    allowed_by,
    is_closed,
    left_to_do,
    miscopied,
    outline,
    restates,
    upward,
)
from verify.assignments.marking.marks import Outcome, for_review, nothing
from verify.assignments.marking.proving import Rules
from verify.assignments.marking.questions import about, after_answer, claim_in, items_of, term_in
from verify.assignments.marking.routes import cheapest, cost
from verify.assignments.marking.steps import Judge, Step, notes_of, same_line
from verify.kernel.normal import canonical
from verify.language.logic import TRUE
from verify.language.terms import Term
from verify.reader import Claim, Context, Problem

SLIP_COSTS, LEAP_COSTS = Fraction(1, 3), Fraction(1, 2)
MOST_STEPS = 200
_OTHER_METHODS = re.compile(r"\b(induct|contradict|contraposit|cases?\b)", re.IGNORECASE)
_ASSUMING = re.compile(r"\b(assum|suppos)", re.IGNORECASE)


@dataclass(frozen=True)
class Working:
    """An answer, read and not yet judged."""

    answer: Answer
    context: str
    rules: Rules
    due: list[Claim | Problem]
    asides: list[Context]
    """The formulas that are no claims."""

    @classmethod
    def of(cls, exercise: Exercise, answer: Answer, given: tuple[Term, ...]) -> "Working":
        items = items_of(answer.text, exercise.context)
        items = [item for item in items if item.position.line >= answer.first_line]
        due = [item for item in items if not isinstance(item, Context)]
        asides = [item for item in items if isinstance(item, Context)]
        return cls(answer, exercise.context, Rules(given, exercise.cites), due, asides)

    def judged(self) -> list[Step]:
        judge = Judge(self.rules)
        for item in self.due[:MOST_STEPS]:
            judge.add(item, self.answer.text.place(item.position.line))
        return judge.steps

    def redefines(self, words: str) -> bool:
        own = after_answer(self.answer.text, self.context, words)
        original = claim_in(self.context, words).claim
        if own is None or not any(aside.role == "definition" for aside in self.asides):
            return False
        return list(map(canonical, own.claim.args)) != list(map(canonical, original.args))


def mark_show(exercise: Exercise, answer: Answer) -> Outcome:
    goal = claim_in(exercise.context, exercise.claim)
    working = Working.of(exercise, answer, goal.given)
    return shown(goal.claim, exercise.claim, working, working.judged())


def shown(goal: Term, words: str, working: Working, steps: list[Step]) -> Outcome:
    """`words` states the goal, as the sheet does."""
    usable = [s for s in steps if s.status != "assumed" and not _begs(s, goal, working.rules)]
    route = _route_to(goal, usable)
    if route is None:
        outcome = _unreached(working, steps, words) or _unshown(goal, working.rules, steps, usable)
    elif len(route) == 1 and not _leads_to(goal, route[0], steps, usable):
        outcome = for_review(
            "it shows another form of the goal, but does not argue from that to it"
        )
    else:
        outcome = _scored(route, steps, usable)
    return _explained(outcome, working, steps)


def mark_find(exercise: Exercise, answer: Answer) -> Outcome:
    sought, *letters = exercise.terms
    probe = about(exercise.context, sought)
    target = probe.claim.args[0]
    allowed = allowed_by([term_in(exercise.context, letter) for letter in letters])
    working = Working.of(exercise, answer, probe.given)
    steps = working.judged()

    def ends(side: Term) -> bool:
        return is_closed(side, allowed, target)

    def starts(side: Term) -> bool:
        return not ends(side) and canonical(side) is canonical(target)

    def leads_there(step: Step) -> bool:
        return cheapest([step], "eq", starts, ends, outline) is not None

    usable = [
        s for s in steps if s.status != "assumed" and not (s.status == "leap" and leads_there(s))
    ]
    route = cheapest(usable, "eq", starts, ends, outline)
    if route is None:
        outcome = _unreached(working, steps, f"$${sought} = {sought}$$")
        if any(step.status == "leap" for step in steps):
            outcome = outcome or _leaping(usable)
        outcome = outcome or nothing("no chain of equations leads to a closed form")
    else:
        outcome = _scored(route, steps, usable)
        false = [s for s in usable if s.status in ("slip", "wrong") and s not in route]
        if any(map(leads_there, false)) and outcome.share:
            outcome = replace(
                outcome, reason="it gives closed forms that differ", needs_review=True
            )
    return _explained(outcome, working, steps)


def _begs(step: Step, goal: Term, rules: Rules) -> bool:
    """Whether the step is just the goal, with nothing shown that leads to it."""
    formula = step.meant if step.meant is not None else step.formula
    if formula is None:
        return False
    if step.status == "leap":
        return canonical(goal) is not TRUE and rules.by_algebra(goal, (formula,)) is not None
    if step.rests_on:
        return any(_begs(premise, goal, rules) for premise in step.rests_on)
    return restates(formula, goal)


def _leads_to(goal: Term, step: Step, steps: list[Step], usable: list[Step]) -> bool:
    """For a step that says what the goal does. To derive it from the goal would be circular."""
    if step.rests_on or step.status not in ("sound", "carried"):
        return True
    if canonical(goal) is TRUE:
        return False
    stated = [k for k, s in enumerate(steps) if s.formula is not None and restates(s.formula, goal)]
    if stated and stated[0] > steps.index(step):
        return True
    if (found := upward(goal)) is None:
        return False
    starts, ends = (partial(same_line, side) for side in found[1:])
    return cheapest(usable, found[0], starts, ends, outline) is not None


def _route_to(goal: Term, steps: Sequence[Step]) -> list[Step] | None:
    is_algebra = canonical(goal) is TRUE
    routes = [
        [step]
        for step in steps
        if not is_algebra and step.formula is not None
        if canonical(step.formula) is canonical(goal)
    ]
    if (found := upward(goal)) is not None:
        routes += _chains(steps, *found, is_algebra)
    return min(routes, key=lambda route: sum(map(cost, route)), default=None)


def _chains(
    steps: Sequence[Step], relation: str, start: Term, end: Term, is_algebra: bool
) -> list[list[Step]]:
    if relation == "eq" and left_to_do(end) > left_to_do(start):
        start, end = end, start
    # The two sides of an identity are the same by algebra, so there only the form tells.
    identity = outline if is_algebra else canonical

    def at(*places: Term) -> Callable[[Term], bool]:
        forms = set(map(identity, places))
        return lambda side: identity(side) in forms

    def equal_to(*places: Term) -> Callable[[Term], bool]:
        """Once a derivative or an expectation is worked out, any form of the result will do."""
        if left_to_do(start) == left_to_do(end):
            return at(*places)
        values = set(map(canonical, places))
        return lambda side: left_to_do(side) == left_to_do(end) and canonical(side) in values

    routes = [cheapest(steps, relation, at(start), ends(end), identity) for ends in (at, equal_to)]
    if any(routes) or not any(step.status == "slip" for step in steps):
        return list(filter(None, routes))
    # A slip that is carried to the end leaves the goal with just that slip in it.
    starts, ends = ([other for _, other in miscopied(side)] for side in (start, end))
    near = (at(start), equal_to(*ends)), (at(*starts), equal_to(end))
    routes = [cheapest(steps, relation, *pair, identity) for pair in near]
    return [r for r in routes if r and any(step.status == "slip" for step in r)]


def _scored(route: list[Step], steps: list[Step], usable: list[Step]) -> Outcome:
    used = {part for step in route for part in step.with_premises()}
    slips = sum(step.status in ("slip", "wrong") for step in steps)
    leaps = sum(step.status == "leap" for step in used)
    share = max(1 - slips * SLIP_COSTS - leaps * LEAP_COSTS, Fraction(0))
    if any(step.status == "unsure" for step in used):
        return for_review("the way to the goal has a step that could not be decided")
    if (slips or leaps) and not any(step.is_work for step in usable):
        return nothing("no sound step supports the result")
    if any(step.status == "wrong" for step in used):
        return for_review("the way to the goal has an error that is more than a slip")
    counts = ((slips, "slip"), (leaps, "leap"))
    faults = " and ".join(f"{n} {fault}{'s' * (n > 1)}" for n, fault in counts if n)
    return Outcome(share, f"the goal is reached, with {faults}" if faults else "every step holds")


def _unreached(working: Working, steps: list[Step], words: str) -> Outcome | None:
    """What settles an answer that does not get there, whatever the goal."""
    if _OTHER_METHODS.search(working.answer.body):
        return for_review("it argues by induction, cases or contradiction, which a person marks")
    if working.redefines(words):
        return nothing("it redefines a name of the sheet, and so is about something else")
    assumptions = [a for a in working.asides if a.role == "hypothesis"]
    if any(step.status == "assumed" for step in steps):
        return nothing("it rests on an assumption that the sheet does not make")
    if any(_ASSUMING.search(aside.source) for aside in assumptions) and steps:
        return nothing("it does not reach the goal without what it assumes")
    if not steps:
        return for_review("no step was found in it")
    if unread := [a for a in working.asides if a.role not in ("declaration", "definition")]:
        place = working.answer.text.place(unread[0].position.line)
        return for_review(f"{unread[0].reading} at {place} is not written as a step")
    if any(s.status in ("slip", "wrong") for s in steps) and any(s.is_work for s in steps):
        return for_review("it has an error, and does not reach the goal")
    return None


def _unshown(goal: Term, rules: Rules, steps: list[Step], usable: list[Step]) -> Outcome:
    work = [step for step in usable if step.is_work]
    is_stated = len(usable) < len(steps)
    if canonical(goal) is TRUE:
        if work and (is_stated or not left_to_do(goal)):
            return for_review("its steps hold, but do not join up to the goal as it is written")
    elif is_stated and any(step.status == "leap" for step in steps):
        return _leaping(usable)
    elif work and (
        is_stated or rules.by_algebra(goal, tuple(s.formula for s in work if s.formula is not None))
    ):
        return for_review("its steps hold, but it takes a person to see that they give the goal")
    return nothing("it only restates the goal" if is_stated else "it never reaches the goal")


def _leaping(usable: list[Step]) -> Outcome:
    if any(step.is_work and step.support and step.support.facts for step in usable):
        return for_review("it leaps to the goal, after some sound steps")
    return nothing("it leaps to the goal: that restates it, and does not prove it")


def _explained(outcome: Outcome, working: Working, steps: list[Step]) -> Outcome:
    if len(working.due) > MOST_STEPS:
        outcome = for_review(f"it has more than {MOST_STEPS} steps")
    unsure = [step.note for step in steps if step.status == "unsure"]
    if unsure:
        reason = f"at {unsure[0].place}, {unsure[0].hint}"
        outcome = replace(outcome, reason=reason, needs_review=True)
    return replace(outcome, notes=notes_of(steps))
