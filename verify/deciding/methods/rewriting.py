"""Put a goal into a form in which the other methods can see what it is about."""

from functools import reduce
from itertools import product

from verify.deciding.methods.common import factors_of, parts_of, with_hints
from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, difference, expand
from verify.kernel.polynomials import letters, polynomial_term, word_term
from verify.language.algebra import basis, mul, range_sum
from verify.language.binding import bind, replace
from verify.language.sorts import INTEGER
from verify.language.terms import Term, number
from verify.language.unfolding import exposed
from verify.search.background import derivatives
from verify.search.instances import Pool
from verify.search.prover import Attempt
from verify.search.ratios import is_parameter, lowest_terms


def with_derivatives_taken(goal: Term, attempt: Attempt) -> Fact | None:
    """Write each derivative that takes conditions as its closed form, before anything else."""
    pool, relation = Pool([goal]), exposed(goal)
    terms = [*pool.by_head["gradient"], *pool.by_head["hessian"]]
    if relation.op not in ("eq", "le", "lt") or not terms:
        return None
    equations = [e for fact in derivatives(terms, attempt) for e in parts_of(fact, "eq")]
    sides = [exposed(fact.formula).args for fact in equations]
    forms = {canonical(left): canonical(right) for left, right in sides}
    explicit = relation.with_args(*(replace(canonical(side), forms) for side in relation.args))
    if canonical(explicit) is canonical(goal):
        return None
    fact = attempt.knowing(equations).prove(explicit)
    return fact and with_hints(goal, attempt, [*equations, fact])


def in_lowest_terms(goal: Term, attempt: Attempt) -> Fact | None:
    """Cancel fractions, which would otherwise hide that a side is a plain sum of logarithms."""
    relation = exposed(goal)
    if relation.op not in ("eq", "le", "lt") or not is_parameter(goal):
        return None
    lowest = lowest_terms(polynomial_term(gap := difference(relation)))
    if len(expand(lowest)) >= len(gap):
        return None
    return with_hints(
        goal, attempt, [attempt.afresh().prove(relation.with_args(number(0), lowest))]
    )


def without_common_factors(goal: Term, attempt: Attempt) -> Fact | None:
    """ac ≤ bc, from a ≤ b and c ≥ 0."""
    relation = exposed(goal)
    if relation.op != "le":
        return None
    left, right = map(factors_of, relation.args)
    for shared, twin in product(left, right):
        if not shared.free or not shared.sort.is_scalar or canonical(shared) is not canonical(twin):
            continue
        left.remove(shared)
        right.remove(twin)
        sign = attempt.afresh().prove(shared >= 0)
        rest = sign and attempt.afresh().prove(
            reduce(mul, left, number(1)) <= reduce(mul, right, number(1))
        )
        return sign and rest and attempt.prover.restated(rules.multiply(sign, rest), goal)
    return None


def entry_by_entry(goal: Term, attempt: Attempt) -> Fact | None:
    """Write inner products as sums, to compare them with sums and maxima of entries."""
    relation = exposed(goal)
    if relation.op != "le":
        return None
    gap, sums = difference(relation), {}
    for atom in (atom for monomial in gap for atom, _ in monomial.factors if atom.op == "mul"):
        row, *rest = letters(atom)
        if all(part.op != "basis" for part in atom.subterms()):
            sums[atom] = _as_sum(row, word_term(tuple(rest)))
    written = number(0) <= replace(polynomial_term(gap), sums)
    fact = attempt.afresh().prove(written) if sums else None
    return fact and rules.restate(fact, goal)


def _as_sum(row: Term, column: Term) -> Term:
    size = column.sort.rows
    return range_sum(1, size, bind("i", INTEGER, lambda i: (row * basis(size, i)) * column[i]))
