"""Small facts that every reader takes for granted, proved from the axioms at first use."""

from collections.abc import Callable, Sequence
from functools import cache

from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.language.algebra import Sum, exp, inner, op_norm, zero
from verify.language.analysis import near
from verify.language.binding import abstract, body_at
from verify.language.declarations import dimension, integer, matrix, natural, real, region, vector
from verify.language.logic import Eq, Implies, between, for_all, indicator
from verify.language.operands import as_term
from verify.language.sorts import INTEGER, REAL, function_sort
from verify.language.terms import Operand, Term, variable
from verify.language.unfolding import exposed
from verify.search import prover
from verify.search.knowledge import Knowledge, Rule, lemma_rule

n, d, s, t = dimension("n"), dimension("d"), natural("s"), natural("t")
i, j, k, low, high = map(integer, ["i", "j", "k", "low", "high"])
A, M, v, x, y = matrix("A", d, d), matrix("M", n, d), vector("v", d), real("x"), real("y")
a = variable("a", function_sort(INTEGER, REAL))

DERIVED: set[Fact] = set()
"""What was proved here so far. A list of reasons does not look inside these."""


def _derived(prove: Callable[[], Fact]) -> Callable[[], Fact]:
    @cache
    def once() -> Fact:
        DERIVED.add(fact := prove())
        return fact

    return once


def _at(fact: Fact, **values: Operand) -> Rule:
    """A lemma with its variables set by name. The others stay as they are."""
    rule = lemma_rule(fact)
    preset = {name: as_term(values.get(name.label, name)) for name in rule.schematic}
    return Rule(fact, rule.schematic, preset)


def _derive(given: Sequence[Term], *steps: tuple[Term, *tuple[Rule, ...]]) -> Fact:
    """Each step is a formula, and the rules that it cites."""
    search = prover.Prover(prelude=False)
    knowledge = Knowledge().extended(map(rules.assume, given))
    for formula, *cited in steps:
        fact = search.prove(formula, knowledge.extended([], formula.free), cited)
        assert fact is not None, f"the prelude cannot show {formula}"
        knowledge = knowledge.extended([fact])
    assert fact is not None
    for hypothesis in reversed(given):
        fact = rules.discharge(hypothesis, fact)
    return fact


def _using(existence: Fact, witness: Term, prove: Callable[[Term], Fact]) -> Fact:
    """`prove` gets what holds of a witness, and shows that this implies the conclusion."""
    holds = body_at(exposed(existence.formula).args[0], witness)
    return rules.choose(existence, witness, rules.modus_ponens(prove(holds), rules.assume(holds)))


# Sums and norms


def _squares(row: Term) -> Term:
    return Sum(M[row, j] ** 2, (j, 1, d))


@_derived
def square_norm_nonnegative() -> Fact:
    return rules.restate(_derive([], (Sum(_squares(i), (i, 1, n)) >= 0,)), inner(M, M) >= 0)


@_derived
def term_below_sum() -> Fact:
    span = (i, low, high)
    one_term = Sum(indicator(Eq(i, j)) * a[i], span)
    return _derive(
        [for_all(span, a[i] >= 0), between(low, j, high)],
        (one_term <= Sum(a[i], span),),
        (Eq(one_term, a[j]),),
        (a[j] <= Sum(a[i], span),),
    )


@_derived
def sum_positive() -> Fact:
    span = (i, low, high)
    first = _at(term_below_sum(), j=low)
    return _derive(
        [for_all(span, a[i] > 0), low <= high], (a[low] > 0,), (Sum(a[i], span) > 0, first)
    )


@_derived
def norm_definite() -> Fact:
    rows = _at(term_below_sum(), a=abstract(i, _squares(i)), j=k, low=1, high=n)
    entries = _at(term_below_sum(), a=abstract(j, M[k, j] ** 2), j=i, low=1, high=d)
    small, in_range = inner(M, M) <= 0, [between(1, k, n), between(1, i, d)]
    vanishes = _derive([small, *in_range], (_squares(k) <= 0, rows), (Eq(M[k, i], 0), entries))
    general = Rule(rules.generalise(k, rules.generalise(i, vanishes)))
    return _derive(
        [small],
        (for_all([(k, 1, n), (i, 1, d)], Eq(M[k, i], 0)), general),
        (Eq(M, 0), _at(axioms.extensionality.fact, N=zero(n, d))),
    )


@_derived
def op_norm_nonnegative() -> Fact:
    attained = axioms.operator_norm_attained.fact
    return _using(attained, v, lambda holds: _derive([holds], (op_norm(M) >= 0,)))


# exp and powers


def _exp_add(first: Operand, second: Operand) -> Rule:
    return _at(axioms.exp_add.fact, x=first, y=second)


def _exp_tangent(point: Operand) -> Rule:
    return _at(axioms.exp_tangent.fact, x=point)


@_derived
def exp_zero() -> Fact:
    return _derive([], (Eq(exp(0), 1), _exp_add(0, 0), _exp_tangent(0)))


@_derived
def exp_positive() -> Fact:
    return _derive([], (exp(x) > 0, _exp_add(x / 2, x / 2), _exp_add(x, -x), _exp_tangent(0)))


@_derived
def exp_increasing() -> Fact:
    cited = _exp_add(x, y - x), _exp_tangent(y - x), _at(exp_positive())
    strictly = _derive([x < y], (exp(x) < exp(y), *cited))
    return rules.conjoin([strictly, _derive([Eq(x, y)], (Eq(exp(x), exp(y)),))])


@_derived
def power_signs() -> Fact:
    def signs(t: Operand) -> Term:
        return Implies(x >= 0, x**t >= 0) & Implies(x > 0, x**t > 0)

    step = rules.generalise(t, _derive([signs(t)], (signs(t + 1),)))
    return rules.specialise(
        rules.induction(for_all(t, signs(t)), _derive([], (signs(0),)), step), t
    )


@_derived
def powers_multiply() -> Fact:
    """Mˢ⁺ᵗ = MˢMᵗ, whichever of the two the normal form puts first."""

    def splits(s: Operand) -> Term:
        return Eq(A ** (s + t), A**s * A**t)

    step = rules.generalise(s, _derive([splits(s)], (splits(s + 1),)))
    return rules.specialise(
        rules.induction(for_all(s, splits(s)), rules.trivial(splits(0)), step), s
    )


# Neighbourhoods


@_derived
def near_monotone() -> Fact:
    S, T, delta, z = region("S", (n, d)), region("T", (n, d)), real("delta"), matrix("z", n, d)
    wider = for_all(z, T.contains(z), where=S.contains(z))
    goal = near(M, T)

    def with_radius(holds: Term) -> Fact:
        same_ball = body_at(exposed(goal).args[0], delta)
        shown = rules.modus_ponens(_derive([wider, holds], (same_ball,)), rules.assume(wider))
        inside = rules.exhibit(goal, delta, rules.modus_ponens(shown, rules.assume(holds)))
        return rules.discharge(holds, inside)

    fact = _using(rules.assume(near(M, S)), delta, with_radius)
    return rules.discharge(near(M, S), rules.discharge(wider, fact))
