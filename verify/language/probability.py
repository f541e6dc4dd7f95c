"""Random variables. Each is a function of the outcome ω, and an expectation binds ω."""

from verify.language.algebra import demand
from verify.language.binding import abstract, bind
from verify.language.logic import Eq, between, every, forall_range, indicator, predicate
from verify.language.operands import as_term
from verify.language.sorts import FORMULA, INTEGER, OUTCOME, Sort, function_sort, matrix_sort
from verify.language.terms import Operand, Operation, Term, variable

OMEGA = variable(r"\omega", OUTCOME)
RANDOM_INDEX = function_sort(OUTCOME, INTEGER)


def is_random(sort: Sort) -> bool:
    return sort.is_function and sort.argument == OUTCOME


def is_at_outcome(term: Term) -> bool:
    return term.op == "apply" and term.args[1].sort == OUTCOME


def _expectation_sort(quantity: Term) -> Sort:
    demand(is_random(quantity.sort) and quantity.sort.result.is_value, "average", quantity)
    return matrix_sort(quantity.sort.result.rows, quantity.sort.result.cols)


def _distributed_sort(index: Term, count: Term, chances: Term | None = None) -> Sort:
    fits = index.sort.fits(RANDOM_INDEX) and count.sort.is_integer
    demand(fits, "draw this index", index, count)
    if chances is not None:
        fits = chances.sort.fits(function_sort(INTEGER, matrix_sort(1)))
        demand(fits, "take these as probabilities", chances)
    return FORMULA


def _independent_sort(draws: Term, domain: Term) -> Sort:
    fits = draws.sort.is_function and is_random(draws.sort.result)
    demand(fits and domain.sort == function_sort(INTEGER, FORMULA), "call these independent", draws)
    return FORMULA


def _distributed(index: Term, count: Term, chances: Term) -> Term:
    def has_its_chance(i: Term) -> Term:
        return Eq(
            expectation(bind("omega", OUTCOME, lambda o: indicator(Eq(index(o), i)))), chances(i)
        )

    in_range = every("omega", OUTCOME, lambda outcome: between(1, index(outcome), count))
    return in_range & forall_range(1, count, bind("i", INTEGER, has_its_chance))


expectation = Operation("expectation", _expectation_sort)
independent = predicate("independent", _independent_sort, "the {0:members} are independent")
distributed = predicate(
    "distributed",
    _distributed_sort,
    "{0} takes 1, …, {1} with probabilities {2}",
    _distributed,
)
uniform_on = predicate(
    "uniform",
    _distributed_sort,
    "{0} is uniform on 1, …, {1}",
    lambda index, count: distributed(index, count, bind("i", INTEGER, lambda _: 1 / count)),
    requires=lambda *_: [],
)


def over_outcomes(quantity: Operand) -> Term:
    """A random quantity as a function of the outcome."""
    term = as_term(quantity)
    if is_at_outcome(term) and term.args[1] is OMEGA and OMEGA not in term.args[0].free:
        return term.args[0]
    return abstract(OMEGA, term)


def E(quantity: Operand) -> Term:
    """The expectation. A statement that uses it assumes that it exists."""
    return expectation(abstract(OMEGA, as_term(quantity)))


def P(event: Operand) -> Term:
    return E(indicator(event))


def uniform(index: Operand, count: Operand) -> Term:
    """The random index is uniform on 1, …, count."""
    return uniform_on(over_outcomes(index), count)
