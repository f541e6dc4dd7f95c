"""Each side condition of each rule, misused."""

import copy
import pickle
from dataclasses import FrozenInstanceError, replace
from pathlib import Path

import pytest

import verify as v
from verify.kernel import axioms, rules
from verify.kernel.errors import Refusal
from verify.kernel.facts import Fact
from verify.kernel.rules import assume
from verify.kernel.solver import Solver
from verify.language.binding import abstract
from verify.language.operands import as_term
from verify.language.sorts import REAL
from verify.language.terms import bound

n, d, t, k, i = v.dimension("n"), v.dimension("d"), v.natural("t"), v.integer("k"), v.integer("i")
a, b = v.real("a"), v.real("b")
x, y, u = v.vector("x", d), v.vector("y", d), v.vector("u", n)
A, B = v.matrix("A", d, d), v.matrix("B", d, d)
f, g, c, z = v.function("f", d), v.function("g", 1), v.sequence("c"), v.random_variable("z")
positive, some_positive = assume(a > 0), assume(v.exists(a, a > 0))
grows = v.for_all(t, (c[t] > 0) >> (c[t + 1] > 0))
always = v.for_all(t, c[t] > 0)


class Agreeable(Solver):
    def entails(self, facts, goal):
        return []


MISUSES = {
    "assume: not a formula": lambda: assume(a),
    "assume: a loose variable": lambda: assume(bound(0, REAL) > 0),
    "trivial: false": lambda: rules.trivial(v.Eq(A * B, B * A)),
    "trivial: strict at a tie": lambda: rules.trivial(a < a),
    "trivial: a division that cancels": lambda: rules.trivial(v.Eq(a / a, 1)),
    "restate: another formula": lambda: rules.restate(positive, a >= 0),
    "restate: a negative multiple": lambda: rules.restate(positive, -a > 0),
    "restate: another shape": lambda: rules.restate(assume(v.Eq(a * v.identity(d), 0)), v.Eq(a, 0)),
    "restate: another quantifier": lambda: rules.restate(some_positive, v.for_all(a, a > 0)),
    "restate: naturals for integers": lambda: rules.restate(
        assume(v.for_all(t, g(t) > 0)), v.for_all(k, g(k) > 0)
    ),
    "discharge: not a formula": lambda: rules.discharge(a, positive),
    "modus_ponens: no implication": lambda: rules.modus_ponens(positive, positive),
    "modus_ponens: another premise": lambda: rules.modus_ponens(
        assume((b > 0) >> (a > 0)), positive
    ),
    "conjunct: no conjunction": lambda: rules.conjunct(assume((a > 0) | (b > 0)), 0),
    "generalise: in a hypothesis": lambda: rules.generalise(a, positive),
    "generalise: the outcome, in a hypothesis": lambda: rules.generalise(z.args[1], assume(z > 0)),
    "generalise: no variable": lambda: rules.generalise(a + 1, rules.trivial(a <= a)),
    "generalise: in a shape": lambda: rules.generalise(d, rules.trivial(v.Eq(x, x))),
    "specialise: not universal": lambda: rules.specialise(some_positive, b),
    "specialise: another shape": lambda: rules.specialise(assume(v.for_all(x, f(x) > 0)), u),
    "specialise: a real for an integer": lambda: rules.specialise(
        assume(v.for_all(k, k**2 >= k)), a
    ),
    "specialise: a loose variable": lambda: rules.specialise(
        assume(v.for_all(a, a > 0)), bound(0, REAL)
    ),
    "instantiate: another shape": lambda: rules.instantiate(assume(f(x) > 0), {x: u}),
    "instantiate: a shape left behind": lambda: rules.instantiate(assume(f(x) > 0), {d: n, x: y}),
    "instantiate: a real for a natural": lambda: rules.instantiate(assume(t >= 0), {t: a}),
    "instantiate: a natural for a dimension": lambda: rules.instantiate(assume(d >= 1), {d: t}),
    "instantiate: 0 for a dimension": lambda: rules.instantiate(assume(d >= 1), {d: as_term(0)}),
    "instantiate: another function's shape": lambda: rules.instantiate(assume(f(x) > 0), {f: g}),
    "instantiate: no variable": lambda: rules.instantiate(assume(a * a >= 0), {a * a: b}),
    "exhibit: not existential": lambda: rules.exhibit(v.for_all(b, b > 0), a, positive),
    "exhibit: another witness": lambda: rules.exhibit(v.exists(b, b > 0), b, positive),
    "exhibit: a real for an integer": lambda: rules.exhibit(v.exists(k, k > 0), a, positive),
    "choose: not existential": lambda: rules.choose(positive, a, positive),
    "choose: in the conclusion": lambda: rules.choose(some_positive, a, positive),
    "choose: in another hypothesis": lambda: rules.choose(
        some_positive, a, rules.modus_ponens(assume((a > 0) >> (b > 0)), positive)
    ),
    "choose: in what exists": lambda: rules.choose(assume(v.exists(b, b > a)), a, assume(k > 0)),
    "choose: an integer for a real": lambda: rules.choose(some_positive, k, assume(b > 0)),
    "choose: no variable": lambda: rules.choose(some_positive, -a, assume(b > 0)),
    "induction: over integers": lambda: rules.induction(
        v.for_all(k, g(k) > 0), assume(g(0) > 0), assume(v.for_all(k, (g(k) > 0) >> (g(k + 1) > 0)))
    ),
    "induction: a base at 1": lambda: rules.induction(always, assume(c[1] > 0), assume(grows)),
    "induction: a step for one t": lambda: rules.induction(
        always, assume(c[0] > 0), assume((c[t] > 0) >> (c[t + 1] > 0))
    ),
    "induction: a step of 2": lambda: rules.induction(
        always, assume(c[0] > 0), assume(v.for_all(t, (c[t] > 0) >> (c[t + 2] > 0)))
    ),
    "congruence: no equation": lambda: rules.congruence(assume(a <= b), abstract(a, -a)),
    "congruence: another shape": lambda: rules.congruence(assume(v.Eq(x, y)), abstract(a, -a)),
    "congruence: an integer for a natural": lambda: rules.congruence(
        assume(v.Eq(t, k)), abstract(t, t >= 0)
    ),
    "congruence: no lambda": lambda: rules.congruence(assume(v.Eq(a, b)), g),
    "algebra: a negative multiple": lambda: rules.algebra(-a > 0, [(-1, positive)]),
    "algebra: no multiple of a strict fact": lambda: rules.algebra(b < b, [(0, positive)]),
    "algebra: strict from weak": lambda: rules.algebra(a > 0, [(1, assume(a >= 0))]),
    "algebra: no relation": lambda: rules.algebra(v.Ne(a, a), []),
    "multiply: no relation": lambda: rules.multiply(assume(v.Ne(a, 0)), positive),
    "multiply: vectors": lambda: rules.multiply(assume(v.Eq(x.T, y.T)), assume(v.Eq(x, y))),
    "algebra: an inequality as goal": lambda: rules.algebra(a < a, []),
    "algebra: an inequality as premise": lambda: rules.algebra(v.Eq(a, b), [(1, assume(a <= b))]),
    "algebra: a wrong multiplier": lambda: rules.algebra(v.Eq(a, 2 * b), [(2, assume(v.Eq(a, b)))]),
    "algebra: a float": lambda: rules.algebra(v.Eq(a, b), [(1.0, assume(v.Eq(a, b)))]),
    "algebra: another shape": lambda: rules.algebra(
        v.Eq(a * v.identity(d), 0), [(1, assume(v.Eq(a, 0)))]
    ),
    "arithmetic: false": lambda: rules.arithmetic(a > 1, [positive], Solver()),
    "arithmetic: a real as an integer": lambda: rules.arithmetic(a >= 1, [positive], Solver()),
    "arithmetic: an integer as a natural": lambda: rules.arithmetic(k >= 0, [], Solver()),
    "arithmetic: a natural as a dimension": lambda: rules.arithmetic(t >= 1, [], Solver()),
    "arithmetic: dimensions differ": lambda: rules.arithmetic(v.Ne(n, d), [], Solver()),
    "arithmetic: a dimension exceeds 1": lambda: rules.arithmetic(d > 1, [], Solver()),
    "arithmetic: division by 0": lambda: rules.arithmetic(v.Eq(a / a, 1), [], Solver()),
    "arithmetic: integer division": lambda: rules.arithmetic(v.Eq(1 / (t + 2), 0), [], Solver()),
    "arithmetic: matrices as numbers": lambda: rules.arithmetic(
        v.Eq(A, 0), [assume(v.Eq(A * A, 0))], Solver()
    ),
    "arithmetic: another solver": lambda: rules.arithmetic(a > 1, [], Agreeable()),
    "differentiate: by an integer": lambda: rules.differentiate(c, as_term(1)),
    "differentiate: another shape": lambda: rules.differentiate(f, u),
    "certify: another claim": lambda: rules.certify(v.statement(a > 1, a > 0), positive),
    "certify: a hypothesis left over": lambda: rules.certify(v.statement(a > 0), positive),
    "certify: not shown to be defined": lambda: rules.certify(
        v.statement(v.Eq(1 / a, 1 / a)), rules.trivial(v.Eq(1 / a, 1 / a))
    ),
    "a fact made by hand": lambda: Fact(a > 1, frozenset()),
    "a fact changed": lambda: replace(positive, hypotheses=frozenset()),
    "a fact copied": lambda: copy.copy(positive),
    "a fact stored": lambda: pickle.dumps(positive),
    "a kind of fact of one's own": lambda: type("Mine", (Fact,), {}),
    "an axiom of one's own": lambda: axioms.Axiom("mine", "", True, lambda: a > 1).fact,
}


@pytest.mark.parametrize("misuse", MISUSES)
def test_the_kernel_refuses(misuse):
    with pytest.raises((Refusal, v.StatementError)):
        MISUSES[misuse]()


REASONS = {
    "assume: not a formula": "only a whole formula can be a fact",
    "restate: another formula": "a > 0 is not a ≥ 0",
    "modus_ponens: no implication": "a > 0 is not of the form `implies`",
    "generalise: in a hypothesis": "a is not arbitrary: it occurs in a > 0",
    "choose: no variable": "only a variable can be arbitrary",
    "choose: an integer for a real": "a witness has the sort of what exists",
    "induction: over integers": "induction runs over the natural numbers",
    "congruence: no lambda": "a context is a lambda",
    "congruence: an integer for a natural": "a side does not fit the context",
    "algebra: no relation": "a ≠ a is not an equation or an inequality",
    "algebra: a float": "a multiplier must be exact",
    "algebra: another shape": "the shapes differ",
    "algebra: an inequality as premise": "inequalities do not add up to an equation",
    "algebra: a negative multiple": "the multiplier of an inequality must be positive",
    "algebra: a wrong multiplier": "the certificate does not add up to the goal",
    "algebra: strict from weak": "a strict goal needs a strict fact",
    "multiply: vectors": "only relations between numbers are multiplied",
    "arithmetic: false": "arithmetic does not show the goal",
    "arithmetic: another solver": "only the kernel's own solver is trusted",
    "certify: a hypothesis left over": "the proof assumes a > 0, which the statement does not",
    "a fact made by hand": "a fact comes only from a rule of the kernel",
    "a kind of fact of one's own": "a fact comes only from a rule of the kernel",
    "a fact copied": "a fact cannot be copied or stored: check its proof again",
    "an axiom of one's own": "mine is not one of the kernel's axioms",
}


@pytest.mark.parametrize("misuse", REASONS)
def test_a_refusal_gives_its_reason(misuse):
    with pytest.raises(Refusal) as refusal:
        MISUSES[misuse]()
    assert str(refusal.value) == REASONS[misuse]


def test_a_premise_must_be_a_fact():
    class Lookalike:
        formula, hypotheses, foundations = a > 1, frozenset(), frozenset()

    with pytest.raises(Refusal, match=r"^a premise is not a fact$"):
        rules.conjoin([Lookalike()])


def test_a_fact_is_frozen():
    with pytest.raises(FrozenInstanceError):
        positive.hypotheses = frozenset()


def test_an_axiom_is_frozen():
    with pytest.raises(FrozenInstanceError):
        axioms.exp_log.is_foundation = False


def test_only_the_kernel_concludes():
    root = Path(v.__file__).parents[1]
    sources = [*root.glob("verify/**/*.py"), *root.glob("theorems/**/*.py")]
    assert {p.parent.name for p in sources if "_conclude" in p.read_text("utf-8")} == {"kernel"}


def test_instantiating_captures_no_index():
    fact = rules.instantiate(rules.trivial(v.Eq(v.Sum(a, (i, 1, n)), n * a)), {a: c[i]})
    assert str(fact.formula.args[0]) == "Σ_(i′=1)ⁿ cᵢ"


def test_instantiating_does_not_make_a_constant_random():
    fact = rules.instantiate(rules.trivial(v.Eq(v.E(a), a)), {a: z})
    with pytest.raises(Refusal):
        rules.restate(fact, v.Eq(v.E(z), z))


def test_an_equation_does_not_reach_the_variable_of_a_derivative():
    gradient = v.trace(A * B).diff(A)
    fact = rules.congruence(assume(v.Eq(A.T, A)), abstract(A, gradient))
    assert rules.restate(fact, v.Eq(B.T, B.T))


def test_expectations_rest_on_linearity():
    assert rules.trivial(v.Eq(v.E(2 * z), 2 * v.E(z))).foundations == {"expectation_linear"}
    assert rules.trivial(v.Eq(2 * a, a + a)).foundations == set()
