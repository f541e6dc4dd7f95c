"""Build values for one variant of a statement, the same way in floats and in fractions."""

from collections.abc import Mapping, Sequence

import numpy as np

from verify.language.operands import as_term
from verify.language.sorts import OUTCOME
from verify.language.terms import Term, in_order
from verify.numeric.sampling.floats import Floats
from verify.numeric.sampling.integers import is_about_integer_families, solutions
from verify.numeric.sampling.matrices import Structure, drawn_matrices
from verify.numeric.sampling.outcomes import USUAL_OUTCOMES, Space, find_dependences, find_draws
from verify.numeric.sampling.planning import (
    Step,
    full_rank_products,
    innermost,
    mentions_outcomes,
    plan_steps,
)
from verify.numeric.sampling.sizes import Sizes, is_about_sizes
from verify.numeric.sampling.solving import solved
from verify.numeric.sampling.sources import Shape, Source
from verify.numeric.sampling.variants import Variant
from verify.numeric.trusted.arithmetic import Arithmetic
from verify.numeric.trusted.evaluation import evaluable
from verify.numeric.trusted.formulas import Evaluator, index_range
from verify.numeric.trusted.independence import with_draws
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
        definitions, assumptions = with_draws(assumptions)
        added = frozenset().union(*(t.free for t in (*definitions.values(), *assumptions)))
        names = [*names, *in_order(added.difference(names))]
        self.sizes = [name for name in names if name.sort.is_integer]
        self._ranges = {
            owned: ends
            for name, domain in domains.items()
            if (ends := index_range(domain))
            for owned in (
                problem.stand_ins[name].parameters if name in problem.stand_ins else [name]
            )
        }
        self._draws = find_draws(assumptions, problem, self._ranges)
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
        self._has_free_outcomes = any(
            _is_random(step.name) and not (step.formulas and step.name in problem.recurrences)
            for step in self._steps
        )
        everything = [*self._formulas, *claimed]
        self._is_random = bool(drawn) or any(map(_is_random, unknowns))
        self._is_random |= any(map(mentions_outcomes, everything))
        self.integer_conditions = list(filter(is_about_integer_families, self._formulas))
        self._integer_solutions: dict[Sizes, dict[Term, Table]] = {}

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

    def _at_sizes(self, sizes: Sizes, arithmetic: Arithmetic) -> Evaluator:
        values = {
            name: Table(arithmetic.fraction(size))
            for name, size in zip(self.sizes, sizes, strict=True)
        }
        values[HORIZON] = Table(arithmetic.fraction(max([2, *sizes]) + 1))
        return Evaluator(arithmetic, values, self.problem.recurrences)

    def integer_solutions(self, sizes: Sizes) -> dict[Term, Table]:
        """For the families of integers that hypotheses constrain, if there are any."""
        if self.integer_conditions and sizes not in self._integer_solutions:
            evaluator = self._at_sizes(sizes, Floats())
            names = frozenset().union(*(formula.free for formula in self.integer_conditions))
            layouts = {
                name: self._shape_and_starts(name, evaluator, sizes, 1)
                for name in in_order(names - evaluator.values.keys())
            }
            known = {name: evaluator.values[name] for name in names - layouts.keys()}
            self._integer_solutions[sizes] = solutions(self.integer_conditions, known, layouts)
        return self._integer_solutions.get(sizes, {})

    def build(self, source: Source, arithmetic: Arithmetic) -> Evaluator:
        evaluator, space = self._at_sizes(source.layout.sizes, arithmetic), None
        values = evaluator.values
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
        self, name: Term, place: int, evaluator: Evaluator, sizes: Sizes
    ) -> tuple[int, int]:
        """The first and last integer at which a function gets values of its own."""
        if place == 0 and name in self.problem.recurrences:
            last = self.problem.recurrences[name].first - 1
            return min(0, last), last
        if place == 0 and name in self._ranges:
            first, last = map(evaluator.size, self._ranges[name])
            return first, max(first, last)
        return min([0, *sizes]), evaluator.size(HORIZON)

    def _shape_and_starts(
        self, name: Term, evaluator: Evaluator, sizes: Sizes, outcomes: int
    ) -> tuple[Shape, tuple[int, ...]]:
        arguments, result = signature(name.sort)
        windows = [
            (0, outcomes - 1) if sort == OUTCOME else self._window(name, place, evaluator, sizes)
            for place, sort in enumerate(arguments)
        ]
        starts = tuple(first for first, _ in windows)
        lengths = [last - first + 1 for first, last in windows]
        return (*lengths, evaluator.size(result.rows), evaluator.size(result.cols)), starts

    def _table(self, step: Step, evaluator: Evaluator, source: Source, outcomes: int) -> Table:
        name, arithmetic, sizes = step.name, evaluator.arithmetic, source.layout.sizes
        if (found := self.integer_solutions(sizes).get(name)) is not None:
            places = source.fractions("solution", ()) * (found.data.shape[-1] - 1)
            return Table(arithmetic.numbers(found.data[..., places.astype(int)]), found.starts)
        shape, starts = self._shape_and_starts(name, evaluator, sizes, outcomes)
        result = signature(name.sort)[1]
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
