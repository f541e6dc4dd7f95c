"""Decide which hypothesis is met by constructing which variable, and in what order."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from verify.language.algebra import sqrt
from verify.language.binding import opened
from verify.language.sorts import OUTCOME
from verify.language.terms import Term, in_order, number
from verify.numeric.sampling.matrices import Structure
from verify.numeric.trusted.evaluation import evaluable
from verify.numeric.trusted.evident import is_square
from verify.numeric.trusted.polynomials import degree
from verify.numeric.trusted.recurrences import Recurrence, reads_generated_terms
from verify.numeric.trusted.tables import signature, spine


class Step(NamedTuple):
    name: Term
    structure: Structure
    length: Term | None
    """What an orthonormal vector is multiplied by."""
    formulas: tuple[Term, ...]
    """Each is affine in the variable, or sets a length. Its other variables come earlier."""


def innermost(formula: Term) -> Term:
    """The formula inside all quantifiers over ranges and outcomes."""
    taken = set(formula.free)
    while formula.op == "forall_range" or (
        formula.op == "forall" and formula.args[0].sort.argument == OUTCOME
    ):
        name, formula = opened(formula.args[-1], taken)
        taken.add(name)
    return formula


def mentions_outcomes(term: Term) -> bool:
    return any(part.sort.is_function and part.sort.argument == OUTCOME for part in term.subterms())


def _structure(formula: Term) -> tuple[Term, Structure, Term | None] | None:
    """The matrix to which a hypothesis gives a structure, and its length if that is not 1."""
    if formula.op in ("positive_semidefinite", "positive_definite"):
        return formula.args[0], Structure.POSITIVE, None
    if (
        formula.op in ("le", "lt")
        and formula.args[0] is number(0)
        and formula.args[1].op == "lambda_min"
    ):
        return formula.args[1].args[0], Structure.POSITIVE, None
    for left, right in (formula.args, formula.args[::-1]) if formula.op == "eq" else ():
        if left.op == "transpose" and left.args[0] is right:
            return right, Structure.SYMMETRIC, None
        product = left.args[0] if left.op == "sqrt" else left
        for matrix in product.args if product.op == "mul" else ():
            if product not in (evaluable(matrix.T * matrix), evaluable(matrix * matrix.T)):
                continue
            if spine(matrix)[0].op != "variable":
                continue
            if right is number(1) or right.op == "identity":
                return matrix, Structure.ORTHONORMAL, None
            if left.op == "sqrt" and all(name.sort.is_integer for name in right.free):
                return matrix, Structure.ORTHONORMAL, right
    return None


def prescribed_length(formula: Term) -> tuple[Term, Term] | None:
    """From ‖u‖ = r or ‖u‖² = r²: the vector u, and r."""
    for left, right in (formula.args, formula.args[::-1]) if formula.op == "eq" else ():
        square = left.args[0] if left.op == "sqrt" else left
        if square.op == "mul" and is_square(square) and not square.args[1].sort.is_scalar:
            return square.args[1], right if left.op == "sqrt" else sqrt(right)
    return None


def _must_move(name: Term, formulas: Sequence[Term]) -> bool:
    """Whether a vector is in an equation like XᵀXu = λu, which no matrix can be built to meet."""
    return signature(name.sort)[1].cols == 1 and any(
        not any(
            _extent(other) > _extent(name) and _is_affine(formula, other) for other in formula.free
        )
        for formula in formulas
        if formula.op == "eq" and _extent(formula.args[0]) and _is_affine(formula, name)
    )


def _is_affine(relation: Term, name: Term) -> bool:
    return max(degree(side, {name}) for side in relation.args) == 1


def _sets_length(formula: Term, name: Term) -> bool:
    found = prescribed_length(formula)
    if found is None or name in found[1].free or name.sort.is_scalar:
        return False
    return degree(found[0], {name}) == 1


def full_rank_products(formulas: Sequence[Term]) -> Iterator[tuple[Term, list[Term]]]:
    """Square matrices that must be invertible, each with its factors."""
    for formula in map(innermost, formulas):
        negated = formula.op == "not" and formula.args[0].op == "eq"
        if formula.op in ("invertible", "positive_definite"):
            matrix = formula.args[0]
        elif formula.op == "full_column_rank":
            matrix = formula.args[0].T * formula.args[0]
        elif formula.op == "lt" and formula.args[0] is number(0):
            matrix = _argument_of(formula.args[1], ("lambda_min", "det"))
        elif negated and formula.args[0].args[1] is number(0):
            matrix = _argument_of(formula.args[0].args[0], ("lambda_min", "det"))
        elif formula.op == "eq" and formula.args[1].op == "identity":
            matrix = formula.args[0]
        else:
            continue
        if not matrix.sort.is_scalar:
            yield matrix, _factors(matrix)


def _argument_of(term: Term, operations: tuple[str, ...]) -> Term:
    return term.args[0] if term.op in operations else term


def _factors(term: Term) -> list[Term]:
    if term.op in ("mul", "transpose", "neg"):
        return [factor for arg in term.args for factor in _factors(arg)]
    return [] if term.sort.is_scalar else [term]


def _direction(term: Term, name: Term) -> set[int]:
    """The signs with which a variable enters a sum; 0 for one that depends on other values."""
    if name not in term.free:
        return set()
    if term.op == "neg":
        return {-sign for sign in _direction(term.args[0], name)}
    if term.op == "add":
        return set().union(*(_direction(part, name) for part in term.args))
    return {1} if spine(term)[0] is name else {0}


def _extent(term: Term) -> int:
    """How many axes its entries fill, as a measure of their number."""
    arguments, result = signature(term.sort)
    return len(arguments) + (result.rows != 1) + (result.cols != 1)


class _Constraint(NamedTuple):
    formula: Term
    relation: Term
    needs: frozenset[Term]
    solvable_for: frozenset[Term]

    @property
    def extent(self) -> int:
        indices = self.relation.free - self.formula.free
        return _extent(self.relation.args[0]) + len(indices)


def _awkwardness(name: Term, constraints: Sequence[_Constraint]) -> tuple[int, ...]:
    """How bad a choice this variable is as the last one, which must meet all that it occurs in."""
    own = [c.relation for c in constraints if name in c.solvable_for]
    equations = [relation for relation in own if relation.op == "eq"]
    extents = [c.extent for c in constraints if c.relation in equations]
    bounds = [relation for relation in own if relation.op != "eq"]
    signs = {sign for b in bounds for sign in _direction(b.args[1] - b.args[0], name)}
    sides = [side for e in equations for side in e.args if name in side.free]
    return (
        any(extent > _extent(name) for extent in extents),
        sum(name in c.needs for c in constraints) - len(own),
        bool(bounds) and not signature(name.sort)[1].is_scalar,
        bool(bounds) and name.sort.is_function,
        len(signs) > 1 or 0 in signs,
        len(sides) - len(equations),
        -_extent(name),
        sum(1 for side in sides for _ in side.subterms()),
    )


def plan_steps(
    names: Sequence[Term],
    formulas: Sequence[Term],
    recurrences: Mapping[Term, Recurrence],
    chances_need: frozenset[Term],
) -> list[Step]:
    """A step for each of `names`. Formulas that no step meets are left to chance."""
    structures = dict.fromkeys(names, Structure.ANY)
    lengths: dict[Term, Term | None] = {}
    relations = []
    for formula in formulas:
        found = _structure(innermost(formula))
        if found is not None and prescribed_length(formula) and _must_move(found[0], formulas):
            found = None
        if found is not None and (name := spine(found[0])[0]) in structures:
            structures[name] = max(structures[name], found[1], key=lambda kind: kind.value)
            lengths[name] = found[2]
            if innermost(formula).op == "eq":
                continue
        if innermost(formula).op in ("eq", "le", "lt"):
            relations.append(formula)
    movable = {
        name
        for name in names
        if signature(name.sort)[1].kind == "real" and structures[name] is not Structure.ORTHONORMAL
    }
    generated_need = frozenset(recurrences).union(*(r.rule.free for r in recurrences.values()))
    constraints = []
    for formula in relations:
        relation = innermost(formula)
        hidden = generated_need if reads_generated_terms(formula, recurrences) else frozenset()
        hidden |= chances_need if mentions_outcomes(formula) else frozenset()
        solvable = frozenset(
            name
            for name in (formula.free & movable) - hidden
            if (_is_affine(relation, name) or _sets_length(formula, name))
            and (relation.op == "eq" or structures[name] is Structure.ANY)
        )
        constraints.append(_Constraint(formula, relation, formula.free | hidden, solvable))

    def step(name: Term, own: Sequence[Term] = ()) -> Step:
        return Step(name, structures[name], lengths.get(name), tuple(own))

    last_first: dict[Term, Step] = {}
    while constraints := [c for c in constraints if c.solvable_for]:
        candidates = in_order(frozenset().union(*(c.solvable_for for c in constraints)))
        name = min(candidates, key=lambda candidate: _awkwardness(candidate, constraints))
        last_first[name] = step(name, [c.formula for c in constraints if name in c.solvable_for])
        constraints = [c for c in constraints if name not in c.needs]
    return [step(name) for name in names if name not in last_first] + [*last_first.values()][::-1]
