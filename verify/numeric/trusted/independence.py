"""Random variables that are to be independent become functions of independent draws."""

from collections.abc import Sequence

from verify.language.binding import bind
from verify.language.logic import between, forall_range
from verify.language.probability import RANDOM_INDEX, distributed, independent
from verify.language.sorts import INTEGER, OUTCOME, REAL, function_sort
from verify.language.terms import Term, number, variable
from verify.numeric.trusted.evaluation import evaluable
from verify.numeric.trusted.tables import signature

# The number of outcomes is a power of these.
_VALUES_OF_A_COPY, _VALUES_OF_ANOTHER = 2, 3


def _draws(label: str, count: Term, values: int) -> tuple[Term, list[Term]]:
    """A family of indices, and the hypotheses that they are independent and share one law."""
    draws = variable(f"draws#{label}", function_sort(INTEGER, RANDOM_INDEX))
    chances = variable(f"chances#{label}", function_sort(INTEGER, REAL))
    law = bind("j", INTEGER, lambda j: distributed(draws(j), values, chances))
    members = bind("j", INTEGER, lambda j: between(1, j, count))
    return draws, [forall_range(1, count, law), independent(draws, members)]


def _looked_up(name: Term, draw: Term) -> Term:
    values = variable(f"values#{name.label}", function_sort(INTEGER, signature(name.sort)[1]))
    return bind("omega", OUTCOME, lambda outcome: values(draw(outcome)))


def _copies(name: Term, draws: Term) -> Term:
    return bind("i", INTEGER, lambda i: _looked_up(name, draws(i)))


def _is_unknown(term: Term) -> bool:
    return term.op == "variable" and signature(term.sort)[1].kind == "real"


def with_draws(assumptions: Sequence[Term]) -> tuple[dict[Term, Term], list[Term]]:
    """Definitions, and hypotheses that with them imply these."""
    definitions: dict[Term, Term] = {}
    apart: list[Term] = []
    result: list[Term] = []
    for formula in assumptions:
        is_independence = formula.op in ("iid", "independent_pair")
        names = [evaluable(arg) for arg in formula.args] if is_independence else []
        if formula.op == "iid" and _is_unknown(names[0]) and names[0] not in definitions:
            draws, laws = _draws(names[0].label, formula.args[1], _VALUES_OF_A_COPY)
            definitions[names[0]] = _copies(names[0], draws)
            result += laws
        elif formula.op != "iid" and len(set(names)) == 2 and all(map(_is_unknown, names)):
            apart += [name for name in names if name not in apart]
        else:
            result.append(formula)
    if apart:
        draws, laws = _draws("", number(len(apart)), _VALUES_OF_ANOTHER)
        definitions |= {name: _looked_up(name, draws(k)) for k, name in enumerate(apart, 1)}
        result += laws
    return definitions, result
