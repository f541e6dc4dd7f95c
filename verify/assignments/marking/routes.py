"""The cheapest way through an answer's steps, from one side of a goal to the other."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count

from verify.assignments.marking.forms import ORDERS, upward
from verify.assignments.marking.steps import Step
from verify.language.terms import Term

_COSTS = {"slip": 2, "leap": 3, "wrong": 100, "unsure": 10_000}


def cost(step: Step) -> int:
    return sum(_COSTS.get(part.status, 0) for part in step.with_premises())


def _links(steps: Sequence[Step], relation: str) -> Iterator[tuple[Term, Term, bool, Step]]:
    """Those that lead the way of the relation, each with whether it is strict."""
    order = next((pair for pair in ORDERS.items() if relation in pair), ())
    for step in steps:
        if step.formula is not None and (found := upward(step.formula)):
            op, left, right = found
            if op == "eq" or op in order:
                yield left, right, op in ORDERS.values(), step
            if op == "eq":
                yield right, left, False, step


def cheapest(
    steps: Sequence[Step],
    relation: str,
    starts: Callable[[Term], bool],
    ends: Callable[[Term], bool],
    identity: Callable[[Term], Hashable],
) -> list[Step] | None:
    """Two sides with the same `identity` are one place."""
    links, turn = list(_links(steps, relation)), count()
    is_strict = relation in ORDERS.values()
    pending = [
        (cost(step), next(turn), right, strict, [step])
        for left, right, strict, step in links
        if starts(left)
    ]
    pending.sort(key=lambda entry: entry[:2])
    seen = set()
    while pending:
        spent, _, side, strict, route = heappop(pending)
        if ends(side) and (strict or not is_strict):
            return route
        if (place := identity(side), strict) in seen:
            continue
        seen.add((place, strict))
        for left, right, more, step in links:
            if identity(left) == place:
                entry = (spent + cost(step), next(turn), right, strict or more, [*route, step])
                heappush(pending, entry)
    return None
