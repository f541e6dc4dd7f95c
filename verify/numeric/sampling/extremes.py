"""Large sizes and large numbers, at which alone a generous constant may fail."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from verify.language.terms import Term
from verify.numeric.sampling.batches import Batch
from verify.numeric.sampling.goals import Goal
from verify.numeric.sampling.sources import Form, Layout, Source, Style
from verify.numeric.sampling.trials import ROWS
from verify.numeric.trusted.arithmetic import Unevaluable

_LARGE_SIZES = (12, 30, 64, 128, 250)
_MOST_ENTRIES = 70_000
_FEW_ROWS = 8
_LAYOUTS = ((Style.FLAT, Form.ENTRIES), (Style.FLAT, Form.DIAGONAL), (Style.TINY, Form.ENTRIES))


def _has_odd_constant(formula: Term) -> bool:
    numbers = (part.label for part in formula.subterms() if part.op == "number")
    return any(max(abs(value.numerator), value.denominator) > 2 for value in numbers)


@lru_cache(4096)
def _axes(term: Term) -> int:
    """The work of evaluating it grows as this power of the sizes."""
    own = sum(size != 1 for size in term.shape) if term.sort.is_value else 0
    if term.op in ("inverse", "det", "op_norm", "lambda_min", "lambda_max"):
        own = 0 if term.args[0].sort.is_scalar else 3
    elif term.op == "mul":
        own += term.args[0].sort.cols != 1 and not term.args[1].sort.is_scalar
    elif term.op == "lambda":
        argument = term.sort.argument
        return max(1, (argument.rows != 1) + (argument.cols != 1)) + _axes(term.args[0])
    return max([own, *map(_axes, term.args)])


def extreme_batches(goal: Goal) -> Iterator[Batch]:
    if not any(_has_odd_constant(part.formula) for part in goal.parts):
        return
    builder = next(goal.builders())
    problem = builder.problem
    formulas = [test.formula for test in problem.tests] + [c.formula for c in problem.hypotheses]
    axes = max(map(_axes, [*formulas, *(found.rule for found in problem.recurrences.values())]))
    sources = [
        Source(Layout(sizes, Style.HUGE, Form.ENTRIES), ROWS) for sizes in goal.sizes.smallest(3)
    ]
    affordable = [size for size in _LARGE_SIZES if size**axes <= _MOST_ENTRIES]
    for sizes in dict.fromkeys(
        goal.sizes.nearest((size,) * len(goal.sizes.names)) for size in affordable
    ):
        sources += [Source(Layout(sizes, *layout), _FEW_ROWS) for layout in _LAYOUTS if sizes]
    for source in sources:
        with suppress(Unevaluable):
            yield Batch(builder, source)


def is_large(layout: Layout) -> bool:
    return max(layout.sizes, default=0) >= _LARGE_SIZES[1]
