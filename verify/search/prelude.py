"""Small facts that every reader takes for granted, proved from the axioms at first use."""

from collections.abc import Callable, Sequence
from functools import cache

from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.language.algebra import Sum, inner, op_norm, zero
from verify.language.binding import abstract, body_at
from verify.language.declarations import dimension, integer, matrix, vector
from verify.language.logic import Eq, Implies, between, for_all, indicator
from verify.language.sorts import DIMENSION, INTEGER, REAL, function_sort
from verify.language.terms import Term, number, variable
from verify.search import prover
from verify.search.knowledge import Knowledge, Rule, lemma_rule

n, d = dimension("n"), dimension("d")
i, j, k, low, high = map(integer, ["i", "j", "k", "low", "high"])
M, v = matrix("M", n, d), vector("v", d)
a = variable("a", function_sort(INTEGER, REAL))


DERIVED: set[Fact] = set()
"""What was proved here so far. A list of reasons does not look inside these."""


def _derived(prove: Callable[[], Fact]) -> Callable[[], Fact]:
    @cache
    def once() -> Fact:
        DERIVED.add(fact := prove())
        return fact

    return once


def at(fact: Fact, **values: Term) -> Rule:
    """A lemma, with some of its variables set by name."""
    rule = lemma_rule(fact)
    preset = {name: values[name.label] for name in rule.variables if name.label in values}
    sizes = {size: size for size in rule.schematic if size.sort == DIMENSION}
    return Rule(fact, rule.schematic, sizes | preset)


def _derive(given: Sequence[Term], *steps: tuple[Term, Sequence[Rule]]) -> Fact:
    search = prover.Prover(prelude=False)
    knowledge = Knowledge().extended(map(rules.assume, given))
    for formula, cited in steps:
        fact = search.prove(formula, knowledge.extended([], formula.free), cited)
        assert fact is not None, f"the prelude cannot show {formula}"
        knowledge = knowledge.extended([fact])
    assert fact is not None
    for hypothesis in reversed(given):
        fact = rules.discharge(hypothesis, fact)
    return fact


def _squares(row: Term) -> Term:
    return Sum(M[row, j] ** 2, (j, 1, d))


@_derived
def square_norm_nonnegative() -> Fact:
    return rules.restate(_derive([], (Sum(_squares(i), (i, 1, n)) >= 0, [])), inner(M, M) >= 0)


@_derived
def term_below_sum() -> Fact:
    span = (i, low, high)
    one_term = Sum(indicator(Eq(i, j)) * a[i], span)
    return _derive(
        [for_all(span, a[i] >= 0), between(low, j, high)],
        (one_term <= Sum(a[i], span), []),
        (Eq(one_term, a[j]), []),
        (a[j] <= Sum(a[i], span), []),
    )


@_derived
def norm_definite() -> Fact:
    rows = at(term_below_sum(), a=abstract(i, _squares(i)), j=k, low=number(1), high=n)
    row_vanishes = Implies(between(1, k, n), _squares(k) <= 0)
    entries = at(term_below_sum(), a=abstract(j, M[k, j] ** 2), j=i, low=number(1), high=d)
    entry_vanishes = Implies(between(1, k, n) & between(1, i, d), Eq(M[k, i], 0))
    vanishes = _derive([inner(M, M) <= 0], (row_vanishes, [rows]), (entry_vanishes, [entries]))
    general = rules.generalise(k, rules.generalise(i, vanishes))
    return _derive(
        [inner(M, M) <= 0],
        (for_all([(k, 1, n), (i, 1, d)], Eq(M[k, i], 0)), [Rule(general)]),
        (Eq(M, 0), [at(axioms.extensionality.fact, M=M, N=zero(n, d))]),
    )


@_derived
def op_norm_nonnegative() -> Fact:
    attained = axioms.operator_norm_attained.fact
    holds = body_at(attained.formula.args[0], v)
    fact = rules.modus_ponens(_derive([holds], (op_norm(M) >= 0, [])), rules.assume(holds))
    return rules.choose(attained, v, fact)
