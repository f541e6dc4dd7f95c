"""Exact values as a reader would write them."""

from fractions import Fraction
from typing import TypeAlias

import numpy as np

from verify.language.algebra import zero
from verify.language.binding import body_at, opened, replace, substitute
from verify.language.logic import TRUE
from verify.language.sorts import DIMENSION, FORMULA, INTEGER, OUTCOME
from verify.language.terms import Term, number, variable
from verify.numeric.tidying import tidied
from verify.numeric.trusted.arithmetic import YES, Array
from verify.numeric.trusted.closed_forms import Number, ball
from verify.numeric.trusted.confirmation import Witness
from verify.numeric.trusted.exact import is_rational
from verify.numeric.trusted.stand_ins import StandIn
from verify.numeric.trusted.tables import CHANCES, signature

Entries: TypeAlias = Fraction | list["Entries"]
_LONGEST_FRACTION = 60
_LONGEST_LIST = 10


def _fraction(value: Number) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def _number_text(value: Number) -> str:
    if is_rational(value) and len(str(value)) <= _LONGEST_FRACTION:
        return str(value).replace("-", "−")
    if ball(value).contains(0):  # its midpoint would be noise
        return "≈ 0"
    rough = ball(value).mid()
    digits = f"{float(rough):.6g}" if abs(rough) < 1e300 else rough.str(6, radius=False)
    return f"≈ {digits}".replace("-", "−")


def _nested_text(values: Array) -> str:
    if not values.ndim:
        return _number_text(values.item())
    if len(values) > _LONGEST_LIST and (values == values[:1]).all():
        return f"[{_nested_text(values[0, ...])}, … {len(values)} times]"
    return "[" + ", ".join(_nested_text(values[k, ...]) for k in range(len(values))) + "]"


def _as_written(term: Term, values: Array) -> Array:
    """Without the batch axis, and without the axes that a number or a vector lacks."""
    sort = signature(term.sort)[1]
    return (
        values[..., 0, 0, 0]
        if sort.is_scalar
        else values[..., 0, 0]
        if sort.cols == 1
        else values[..., 0]
    )


def limit_text(value: Number | None) -> str:
    return "infinite" if value is None else _number_text(value)


def value_text(term: Term, witness: Witness) -> str:
    return _nested_text(_as_written(term, witness(witness.problem.expanded(term))))


def outcomes_text(quantity: Term, witness: Witness) -> str:
    """For a function of the outcome."""
    return _random_text(quantity, witness.at_each_outcome(quantity), witness)


def exact_entries(name: Term, witness: Witness) -> Entries | None:
    """A variable's value or table as nested lists, if it has one in fractions."""
    if name in witness.values:
        values = witness.values[name].data
    elif name.sort.is_value:
        values = witness(witness.problem.expanded(name))
    else:
        return None
    if not all(map(is_rational, values.flat)):
        return None
    entries: Entries = np.asarray(
        np.frompyfunc(_fraction, 1, 1)(_as_written(name, values))
    ).tolist()
    return entries


def variable_texts(name: Term, witness: Witness) -> dict[str, str]:
    """By printed name. A sequence that a recurrence continues gives its first terms."""
    problem = witness.problem
    if name in problem.stand_ins:
        return _stand_in_texts(problem.stand_ins[name], witness)
    if not name.sort.is_function:
        return {str(name): value_text(name, witness)}
    if name.sort.argument == OUTCOME:
        return {str(name): _random_text(name, witness.at_each_outcome(name), witness)}
    if name in problem.definitions:
        (draws,) = (n for n in problem.definitions[name].free if len(signature(n.sort)[0]) == 2)
        members = [name(k + 1) for k in range(len(witness.values[draws].data))]
        return {str(Z): _random_text(Z, witness.at_each_outcome(Z), witness) for Z in members}
    data, starts = witness.values[name]
    is_random = name.sort.result.is_function and name.sort.result.argument == OUTCOME
    # A sequence that a formula gives from its start has no terms of its own.
    first = max(starts[0], 0) if name in problem.recurrences else starts[0]
    return {
        str(name(first + k)) if name.sort.argument == INTEGER else f"{name}({first + k})": (
            _random_text(name, entry, witness)
            if is_random
            else _nested_text(_as_written(name, entry))
        )
        for k, entry in enumerate(data[first - starts[0] :])
    }


def _random_text(name: Term, data: Array, witness: Witness) -> str:
    """Its value at each outcome. All random variables list the outcomes in the same order."""
    if all((entry == data[0]).all() for entry in data):
        return _nested_text(_as_written(name, data[0]))
    chances = _nested_text(witness.values[CHANCES].data[:, 0, 0, 0])
    return f"{_nested_text(_as_written(name, data))} with probabilities {chances}"


def _stand_in_texts(made: StandIn, witness: Witness) -> dict[str, str]:
    name, definition = made.name, witness.problem.definitions[made.name]
    if (
        not made.indices
        or name.sort.argument != INTEGER
        or len(made.indices) > 1
        or not made.parameters
    ):
        return {str(name): _formula_text(definition, witness)}
    data, (first,) = witness.values[made.parameters[0]]
    return {
        str(name(index)): _formula_text(body_at(definition, number(index)), witness)
        for index in range(first, first + len(data))
    }


def _formula_text(definition: Term, witness: Witness) -> str:
    """A function or a set, with numbers in place of its parameters."""
    if definition.sort == FORMULA:
        return "true" if witness(witness.problem.expanded(definition)).item() == YES else "false"
    constants: dict[Term, Array] = {}

    def collect(term: Term) -> None:
        if not term.loose and term.sort.is_value:
            values = witness(witness.problem.expanded(term))
            if all(map(is_rational, values.flat)):
                constants[term] = values
                return
        for arg in term.args:
            collect(arg)

    collect(definition)
    filled = replace(
        definition, {term: _literal(term, values) for term, values in constants.items()}
    )
    sizes = {n: number(int(witness(n).item())) for n in filled.free if n.sort == DIMENSION}
    filled = substitute(filled, sizes)
    numbers = {n: number(Fraction(n.label[1:])) for n in filled.free if n.label[0] == "="}
    tidy = tidied(substitute(filled, numbers))
    text = str(tidy)
    if tidy.sort.result == FORMULA:
        point, membership = opened(tidy)
        text = "the whole space" if membership is TRUE else f"{{{point} : {membership}}}"
    # Parameters stay as symbols where they are read at an index that the function binds.
    tables = [
        f"{name} = {_nested_text(_as_written(name, table.data))} from index {table.starts[0]}"
        for name, table in witness.values.items()
        if table.starts and name in definition.free and name.label in {n.label for n in tidy.free}
    ]
    return f"{text} with {' and '.join(tables)}" if tables else text


def _literal(term: Term, values: Array) -> Term:
    """A term of the same sort that prints as the value."""
    if term.sort.is_scalar:
        return number(_fraction(values.item()))
    if values.size == 1:
        return variable(f"={_fraction(values.item())}", term.sort)
    if not any(values.flat):
        return zero(*term.shape)
    return variable(_nested_text(_as_written(term, values)), term.sort)
