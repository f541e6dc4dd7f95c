"""Rewrite a goal from the inside out, under its sums and expectations too."""

from collections.abc import Callable, Iterable

from verify.deciding.methods.common import without_names
from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.kernel.sums import is_binder
from verify.language.binding import abstract, bind, opened
from verify.language.logic import Eq, between
from verify.language.sorts import matrix_sort
from verify.language.terms import Term
from verify.language.unfolding import exposed
from verify.search.background import sizes_of
from verify.search.knowledge import at_values
from verify.search.prover import Attempt

Step = Callable[[Term, Attempt], Fact | None]
"""For a term, an equation with that term on the left, if it has a better form."""


def result(equation: Fact) -> Term:
    return equation.formula.args[1]


def chained(term: Term, equations: Iterable[Fact | None]) -> Fact | None:
    """a = c, from a = b and b = c."""
    links = list(filter(None, equations))
    return rules.algebra(Eq(term, result(links[-1])), [(1, e) for e in links]) if links else None


def within(equation: Fact, context: Callable[[Term], Term]) -> Fact:
    shape = exposed(equation.formula).args[0].shape
    return rules.congruence(equation, bind("", matrix_sort(*shape), context))


def converted(term: Term, attempt: Attempt, step: Step) -> Fact | None:
    """None if nothing changes."""
    links, current = list[Fact](), term
    if is_binder(term):
        links += filter(None, [_under_binder(term, attempt, step)])
        current = result(links[-1]) if links else term
    for place, arg in enumerate(term.args):
        if arg.sort.kind == "real" and (equation := converted(arg, attempt, step)):
            before, after = current.args[:place], current.args[place + 1 :]
            links.append(within(equation, lambda x: term.with_args(*before, x, *after)))  # noqa: B023
            current = result(links[-1])
    return chained(term, [*links, step(current, attempt)])


def _under_binder(term: Term, attempt: Attempt, step: Step) -> Fact | None:
    *limits, function = term.args
    if function.op != "lambda":
        return None
    index, body = opened(function, attempt.knowledge.variables)
    in_range = [rules.assume(between(limits[0], index, limits[1]))] if limits else []
    each = converted(body, attempt.knowing(in_range, [index]), step)
    if each is None:
        return None
    rewritten = abstract(index, result(each))
    values = dict(zip(["a", "b", "low", "high"], [function, rewritten, *limits], strict=False))
    law = axioms.sum_congruence if limits else axioms.expectation_congruence
    always = rules.generalise(index, rules.discharge(in_range[0].formula, each) if limits else each)
    equal = rules.modus_ponens(at_values(law.fact, **values, **sizes_of(term)), always)
    return rules.restate(equal, Eq(term, term.with_args(*limits, rewritten)))


def by_rewriting(goal: Term, attempt: Attempt, step: Step) -> Fact | None:
    """Prove the goal in the form that `step` gives it, if that is another."""
    relation = exposed(goal)
    if relation.op not in ("eq", "le", "lt"):
        return None
    sides = [without_names(side) for side in relation.args]
    left, right = (converted(side, attempt.plainly(), step) for side in sides)
    rewritten = relation.with_args(
        result(left) if left else sides[0], result(right) if right else sides[1]
    )
    if canonical(rewritten) is canonical(goal) or not (shown := attempt.afresh().prove(rewritten)):
        return None
    parts = [(1, shown), (1, left), (-1, right)]
    return rules.algebra(goal, [(weight, fact) for weight, fact in parts if fact])
