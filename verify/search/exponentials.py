"""What is known of exp and log at the arguments that a problem has."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import gcd, lcm

from verify.kernel import axioms
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand
from verify.kernel.polynomials import Monomial, polynomial_term
from verify.language.algebra import exp
from verify.language.terms import Term, in_order, number
from verify.language.unfolding import exposed
from verify.search import prelude
from verify.search.arithmetic import unknowns
from verify.search.instances import Pool
from verify.search.knowledge import at_values

MOST_COMPARED = 5
MOST_MULTIPLE = 6


def _exponents(pool: Pool) -> list[Term]:
    found = [t.args[0] if t.op == "exp" else t for t in pool.terms if t.op in ("exp", "log")]
    return list({canonical(x): x for x in found}.values())


def facts_about(pool: Pool) -> Iterator[Fact]:
    """exp is positive, turns sums into products, and undoes log."""
    if exponents := _exponents(pool):
        yield prelude.exp_zero()
        yield from (at_values(axioms.exp_log.fact, x=term.args[0]) for term in pool.by_head["log"])
        yield from (at_values(prelude.exp_positive(), x=x) for x in exponents)
        yield from _products(exponents)


def comparisons(goal: Term) -> Iterator[Fact]:
    """exp is increasing. So log is too, and sides with logarithms compare as their exponentials."""
    atoms = in_order(unknowns(canonical(goal)))
    logs, relation = [atom for atom in atoms if atom.op == "log"], exposed(goal)
    relation = exposed(relation.args[0]) if relation.op == "not" else relation
    atoms += [atom for log in logs for atom in in_order(unknowns(log.args[0]))]
    exponents = [atom.args[0] for atom in atoms if atom.op == "exp"]
    if logs and relation.op in ("eq", "le", "lt") and relation.args[0].sort.is_scalar:
        yield from facts_about(Pool([*map(exp, relation.args), *logs]))
        exponents = [*relation.args, *exponents, *logs]
    distinct = list({canonical(x): x for x in exponents}.values())[:MOST_COMPARED]
    for x, y in combinations([*distinct, number(0)], 2):
        yield at_values(prelude.exp_increasing(), x=x, y=y)
        yield at_values(prelude.exp_increasing(), x=y, y=x)


def _products(exponents: list[Term]) -> Iterator[Fact]:
    """Write each exponential through those of the monomials that exponents share."""
    polynomials = list(map(expand, exponents))
    coefficients: dict[Monomial, list[Fraction]] = {}
    for polynomial in polynomials:
        for monomial, value in polynomial.items():
            coefficients.setdefault(monomial, []).append(Fraction(value))
    units = {
        monomial: Fraction(
            gcd(*(v.numerator for v in values)), lcm(*(v.denominator for v in values))
        )
        for monomial, values in coefficients.items()
    }
    for polynomial in polynomials:
        if all(len(coefficients[monomial]) == 1 for monomial in polynomial):
            continue
        rest = dict(polynomial)
        for monomial, value in polynomial.items():
            whole = abs(Fraction(value)) > MOST_MULTIPLE * units[monomial]
            step = abs(Fraction(value)) if whole else units[monomial]
            piece = polynomial_term({monomial: step})
            yield at_values(prelude.exp_positive(), x=piece)
            while rest[monomial]:
                before = polynomial_term({m: c for m, c in rest.items() if c})
                rest[monomial] -= step if value > 0 else -step
                after = polynomial_term({m: c for m, c in rest.items() if c})
                yield at_values(axioms.exp_add.fact, x=after if value > 0 else before, y=piece)
