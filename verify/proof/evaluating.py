"""A term's value in floats, so that a figure is computed from a theorem's own definitions."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.language.analysis import domain_of
from verify.language.operands import as_term
from verify.language.probability import OMEGA, is_at_outcome
from verify.language.sorts import INTEGER, OUTCOME, Size, StatementError
from verify.language.statements import declarations, surely, undeclared
from verify.language.terms import Operand, Term, in_order
from verify.language.unfolding import exposed
from verify.numeric.sampling.floats import Floats
from verify.numeric.trusted.arithmetic import Array, Unevaluable
from verify.numeric.trusted.duals import Value
from verify.numeric.trusted.evaluation import with_values
from verify.numeric.trusted.formulas import Evaluator
from verify.numeric.trusted.recurrences import as_recurrence
from verify.numeric.trusted.tables import CHANCES, Table, is_tabular, signature


class _WithinTables(Evaluator):
    """Past its end a table repeats its last member, which would draw a wrong curve."""

    def read(self, name: Term, indices: Sequence[Array]) -> Value:
        if indices and name in self.values and name.sort.argument == INTEGER:
            data, (first, *_) = self.values[name]
            rule = self.recurrences.get(name)
            last = min(int(indices[0].max()), rule.first - 1) if rule else int(indices[0].max())
            if last >= first + len(data):
                raise Unevaluable(f"{name(last)} has no value: give it, or a recurrence")
        return super().read(name, indices)


def evaluate(term: Operand, values: Mapping[Term, Any], given: Sequence[Term] = ()) -> NDArray[Any]:
    """The value of a number, vector or matrix. Extra leading axes of the values broadcast.

    A family or a sequence takes a list of its members, a random quantity a list of equally likely
    values, and an unknown function a `function` with a body. A sequence goes on by its own
    recurrence, or by one among `given`. The value of a random term has the outcomes as first axis.
    """
    whole = as_term(term)
    if not whole.sort.is_value:
        raise StatementError(f"only a number, vector or matrix has a value, not {whole}")
    functions = {_variable(k): undeclared(v) for k, v in values.items() if isinstance(v, Term)}
    arrays = {k: np.asarray(v, float) for k, v in values.items() if not isinstance(v, Term)}
    plain = with_values(whole, functions)
    rules = [with_values(surely(rule), functions) for rule in [*declarations([whole]), *given]]
    recurrences = {found.sequence: found for found in map(as_recurrence, rules) if found}
    tables, batch = _tables(arrays, OMEGA in plain.free)
    if missing := in_order(plain.free - tables.keys()):
        raise StatementError(f"give a value for {', '.join(map(str, missing))}")
    try:
        with np.errstate(all="ignore"):
            result = _WithinTables(Floats(), tables, recurrences)(plain)
    except Unevaluable as error:
        raise StatementError(f"cannot evaluate {whole}: {error}") from None
    result = np.moveaxis(np.broadcast_to(result, (*result.shape[-3:-1], prod(batch))), -1, 0)
    return result.reshape((*batch, *result.shape[1 : 1 + len(_sizes(whole))]))


def _variable(symbol: Term) -> Term:
    name = exposed(symbol.args[0] if is_at_outcome(symbol) else symbol)
    if name.op != "variable":
        raise StatementError(f"only a symbol can be given a value, not {symbol}")
    return name


def _sizes(term: Term) -> tuple[Size, ...]:
    """Those of its axes that a reader would write."""
    sort = signature(term.sort)[1]
    return () if sort.is_scalar else (sort.rows,) if sort.cols == 1 else (sort.rows, sort.cols)


def _first_index(symbol: Term) -> int:
    """A family counts from 1, and a sequence from 0."""
    return int(domain_of(symbol).args[0].op == "between")


def _tables(
    arrays: Mapping[Term, Array], is_random: bool
) -> tuple[dict[Term, Table], tuple[int, ...]]:
    """Each value with its batch axes flattened and last, and the shape that those broadcast to."""
    sizes: dict[Size, int] = {}
    shapes, outcomes = {}, 1
    for symbol, array in arrays.items():
        name = _variable(symbol)
        arguments, own = signature(name.sort)[0], _sizes(name)
        extra = array.ndim - len(arguments) - len(own)
        lengths = zip(own, array.shape[array.ndim - len(own) :], strict=False)
        fits = all(sizes.setdefault(s, s if isinstance(s, int) else n) == n for s, n in lengths)
        if extra < 0 or not fits or not is_tabular(name.sort):
            raise StatementError(f"{name} is {name.sort}, but its value has shape {array.shape}")
        shapes[symbol] = array.shape[:extra], array.shape[extra:]
        if OUTCOME in arguments:
            outcomes = max(outcomes, array.shape[extra + arguments.index(OUTCOME)])
    batch = (outcomes,) * is_random + np.broadcast_shapes(*(outer for outer, _ in shapes.values()))

    def flat(array: Array, outer: tuple[int, ...], inner: tuple[int, ...]) -> Array:
        spread = np.broadcast_to(array, batch + array.shape[len(outer) :]) if outer else array
        return np.moveaxis(spread.reshape(-1, *inner), 0, -1)

    tables = {
        s: Table(np.full((1, 1, 1), float(n))) for s, n in sizes.items() if isinstance(s, Term)
    }
    tables[CHANCES] = Table(np.full((outcomes, 1, 1, 1), 1 / outcomes), (0,))
    if is_random:
        each = np.arange(outcomes, dtype=float).reshape(-1, *[1] * (len(batch) - 1))
        tables[OMEGA] = Table(flat(each, each.shape, (1, 1)))
    for symbol, (outer, inner) in shapes.items():
        name = _variable(symbol)
        starts = [_first_index(symbol) if a == INTEGER else 0 for a in signature(name.sort)[0]]
        padded = inner + (1,) * (2 - len(_sizes(name)))
        tables[name] = Table(flat(arrays[symbol], outer, padded), tuple(starts))
    return tables, batch
