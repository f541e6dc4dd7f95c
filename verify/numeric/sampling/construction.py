"""Build values for one variant of a statement, the same way in floats and in fractions."""

from collections.abc import Mapping, Sequence

import numpy as np

from verify.language.operands import as_term
from verify.language.sorts import OUTCOME
from verify.language.terms import Term
from verify.numeric.sampling.matrices import Structure, drawn_matrices
from verify.numeric.sampling.outcomes import USUAL_OUTCOMES, Space, find_dependences, find_draws
from verify.numeric.sampling.planning import (
    Step,
    full_rank_products,
    innermost,
    mentions_outcomes,
    plan_steps,
)
from verify.numeric.sampling.sizes import is_about_sizes
from verify.numeric.sampling.solving import solved
from verify.numeric.sampling.sources import Source
from verify.numeric.sampling.variants import Variant
from verify.numeric.trusted.arithmetic import Arithmetic
from verify.numeric.trusted.evaluation import evaluable
from verify.numeric.trusted.formulas import Evaluator, index_range
from verify.numeric.trusted.problems import Condition
from verify.numeric.trusted.tables import CHANCES, HORIZON, Table, signature, spine


class Builder:
    def __init__(
        self,
        variant: Variant,
        assumptions: Sequence[Term],
        names: Sequence[Term],
        domains: Mapping[Term, Term],
    ) -> None:
        self.families, self.problem = variant.families, variant.problem
        problem = self.problem
        self.sizes = [name for name in names if name.sort.is_integer]
        self._draws = find_draws(assumptions, problem)
        independence = [written for written in assumptions if written.op == "independent"]
        self._may_tie = not independence
        drawn = {draw.name for draw in self._draws}
        self._dependences = find_dependences(assumptions, drawn)
        settled = variant.automatic.union(
            [draw.written for draw in self._draws],
            [dependence.written for dependence in self._dependences.values()],
            [written for written in independence if evaluable(written).args[0] in drawn],
        )
        laws = [
            Condition(draw.written, evaluable(formula))
            for draw in self._draws
            for formula in draw.requirements()
        ]
        self.hypotheses = [c for c in problem.hypotheses if c.written not in settled] + laws
        """Those that a row may fail to meet."""
        claimed = {test.formula for test in problem.tests}
        self.has_strict_claim = any(p.op in ("lt", "not") for f in claimed for p in f.subterms())
        defined = [c for test in problem.tests for c in test.defined if c.formula not in claimed]
        self._formulas = list(dict.fromkeys(c.formula for c in (*self.hypotheses, *defined)))
        self._ranges = {
            owned: ends
            for name, domain in domains.items()
            if (ends := index_range(domain))
            for owned in (
                problem.stand_ins[name].parameters if name in problem.stand_ins else [name]
            )
        }
        parameters = [p for made in problem.stand_ins.values() for p in made.parameters]
        gone = {*problem.definitions, *drawn, *self.sizes}
        unknowns = [name for name in (*names, *parameters) if name not in gone]
        laws_need = (draw.chances.free for draw in self._draws if draw.chances is not None)
        self._chances_need = frozenset(unknowns) & frozenset().union(*laws_need)
        self._steps = plan_steps(unknowns, self._formulas, problem.recurrences, self._chances_need)
        self.solved_equations = {
            f for step in self._steps for f in step.formulas if innermost(f).op == "eq"
        }
        # Solving for a variable may undo its dependence on the first draws alone.
        moved = {step.name for step in self._steps if step.formulas} | problem.recurrences.keys()
        doubtful = {d.written for name, d in self._dependences.items() if name in moved}
        self.hypotheses += [c for c in problem.hypotheses if c.written in doubtful]
        self._products = list(full_rank_products(self._formulas))
        self._full_rank = {spine(f)[0] for _, factors in self._products for f in factors}
        self._has_free_outcomes = any(_is_random(name) for name in unknowns)
        everything = [*self._formulas, *claimed]
        self._is_random = (
            bool(drawn) or self._has_free_outcomes or any(map(mentions_outcomes, everything))
        )

    def size_conditions(self) -> list[Term]:
        """What the hypotheses say of the sizes, then what they imply, then what is affordable."""
        ranks = [
            as_term(size) >= matrix.sort.rows
            for matrix, factors in self._products
            for factor in factors
            for size in factor.shape
            if size is not matrix.sort.rows
        ]
        affordable = [draw.outcome_count() <= USUAL_OUTCOMES for draw in self._draws]
        formulas = [*self._formulas, *map(evaluable, ranks + affordable)]
        return [
            formula
            for formula in dict.fromkeys(formulas)
            if is_about_sizes(formula) and HORIZON not in formula.free
        ]

    def build(self, source: Source, arithmetic: Arithmetic) -> Evaluator:
        values = {
            name: Table(arithmetic.fraction(size))
            for name, size in zip(self.sizes, source.layout.sizes, strict=True)
        }
        values[HORIZON] = Table(arithmetic.fraction(max([2, *source.layout.sizes]) + 1))
        evaluator, space = Evaluator(arithmetic, values, self.problem.recurrences), None
        if self._is_random:
            tied = self._may_tie and source.layout.tied
            space = Space(self._draws, self._has_free_outcomes, tied, evaluator, source)
            values |= space.tables
        for step in (*self._steps, None):
            if space and CHANCES not in values and self._chances_need <= values.keys():
                values[CHANCES] = space.chances()
            if step is not None:
                values[step.name] = self._table(
                    step, evaluator, source, space.count if space else 1
                )
        return evaluator

    def _window(
        self, name: Term, place: int, evaluator: Evaluator, source: Source
    ) -> tuple[int, int]:
        """The first and last integer at which a function gets values of its own."""
        if place == 0 and name in self.problem.recurrences:
            last = self.problem.recurrences[name].first - 1
            return min(0, last), last
        if place == 0 and name in self._ranges:
            first, last = map(evaluator.size, self._ranges[name])
            return first, max(first, last)
        return min([0, *source.layout.sizes]), evaluator.size(HORIZON)

    def _table(self, step: Step, evaluator: Evaluator, source: Source, outcomes: int) -> Table:
        name, arithmetic = step.name, evaluator.arithmetic
        arguments, result = signature(name.sort)
        windows = [
            (0, outcomes - 1) if sort == OUTCOME else self._window(name, place, evaluator, source)
            for place, sort in enumerate(arguments)
        ]
        starts = tuple(first for first, _ in windows)
        lengths = [last - first + 1 for first, last in windows]
        shape = (*lengths, evaluator.size(result.rows), evaluator.size(result.cols))
        conditioning = source.condition_numbers
        if result.kind != "real":
            whole = np.ceil(np.clip(source.numbers(name, shape), -4, 6))
            if result.is_natural or result == OUTCOME:
                whole = np.abs(whole) % outcomes if result == OUTCOME else np.abs(whole)
            data = arithmetic.numbers(whole)
        else:
            full_rank = name in self._full_rank
            data = drawn_matrices(name, shape, step.structure, full_rank, source, arithmetic)
        table = Table(data if step.length is None else data * evaluator(step.length), starts)
        if name in self._dependences:
            table = self._dependences[name].imposed(table, evaluator)
        if not step.formulas:
            return table
        source.condition_numbers = conditioning  # Solving changes the spectrum that was drawn.
        return solved(
            evaluator, name, table, step.formulas, step.structure is not Structure.ANY, source
        )


def _is_random(name: Term) -> bool:
    arguments, result = signature(name.sort)
    return OUTCOME in (*arguments, result)
