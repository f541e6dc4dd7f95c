"""The rules of inference. Formulas count as the same when their normal forms are."""

from collections.abc import Iterable, Mapping, Sequence

from verify.kernel.calculus import derivative
from verify.kernel.errors import Refusal, require
from verify.kernel.facts import Fact, _conclude
from verify.kernel.normal import canonical, difference
from verify.kernel.polynomials import Coefficient, Polynomial, combination
from verify.kernel.solver import Solver
from verify.language.analysis import differentiable_at, gradient
from verify.language.binding import abstract, body_at, opened, substitute
from verify.language.definedness import conditions
from verify.language.logic import TRUE, And, Eq, Implies, conjunction, forall
from verify.language.sorts import FORMULA, NATURAL, Sort
from verify.language.statements import Statement
from verify.language.terms import Term, number
from verify.language.unfolding import exposed


def _head(formula: Term, op: str) -> Term:
    found = exposed(formula)
    if found.op != op:
        raise Refusal(f"{formula} is not of the form `{op}`")
    return found


def _require_same(found: Term, wanted: Term) -> None:
    if found is not wanted and canonical(found) is not canonical(wanted):
        raise Refusal(f"{found} is not {wanted}")


def _apart_from(hypotheses: Iterable[Term], removed: Term) -> list[Term]:
    return [h for h in hypotheses if h is not removed and canonical(h) is not canonical(removed)]


def _require_arbitrary(name: Term, terms: Iterable[Term]) -> None:
    require(name.op == "variable", "only a variable can be arbitrary")
    for term in terms:
        if name in term.free:
            raise Refusal(f"{name} is not arbitrary: it occurs in {term}")


def _owed(value: Term, wanted: Sort) -> list[Term]:
    """An integer that stands for a natural number brings the hypothesis that it is one."""
    return [value >= 0] if wanted == NATURAL and not value.sort.is_natural else []


# Propositions


def assume(formula: Term) -> Fact:
    return _conclude("assume", formula, hypotheses=[formula])


def trivial(formula: Term) -> Fact:
    _require_same(formula, TRUE)
    return _conclude("algebra", formula)


def restate(fact: Fact, formula: Term) -> Fact:
    """Fold or unfold definitions, and rearrange."""
    if formula is fact.formula:
        return fact
    _require_same(fact.formula, formula)
    return _conclude("restate", formula, [fact])


def discharge(hypothesis: Term, fact: Fact) -> Fact:
    rest = _apart_from(fact.hypotheses, hypothesis)
    return _conclude("discharge", Implies(hypothesis, fact.formula), [fact], rest)


def modus_ponens(implication: Fact, premise: Fact) -> Fact:
    wanted, conclusion = _head(implication.formula, "implies").args
    _require_same(premise.formula, wanted)
    return _conclude("modus_ponens", conclusion, [implication, premise])


def conjoin(facts: Sequence[Fact]) -> Fact:
    return _conclude("conjoin", conjunction(*(fact.formula for fact in facts)), facts)


def conjunct(fact: Fact, position: int) -> Fact:
    return _conclude("conjunct", _head(fact.formula, "and").args[position], [fact])


# Quantifiers


def generalise(name: Term, fact: Fact) -> Fact:
    _require_arbitrary(name, fact.hypotheses)
    return _conclude("generalise", forall(abstract(name, fact.formula)), [fact])


def specialise(fact: Fact, value: Term) -> Fact:
    (body,) = _head(fact.formula, "forall").args
    hypotheses = [*fact.hypotheses, *_owed(value, body.sort.argument)]
    return _conclude("specialise", body_at(body, value), [fact], hypotheses)


def instantiate(fact: Fact, values: Mapping[Term, Term]) -> Fact:
    """Replace free variables, in the hypotheses too."""
    hypotheses = [substitute(hypothesis, values) for hypothesis in fact.hypotheses]
    hypotheses += [owed for name, value in values.items() for owed in _owed(value, name.sort)]
    return _conclude("instantiate", substitute(fact.formula, values), [fact], hypotheses)


def exhibit(formula: Term, witness: Term, fact: Fact) -> Fact:
    """An existential formula, from the fact that it holds of the witness."""
    (body,) = _head(formula, "exists").args
    _require_same(fact.formula, body_at(body, witness))
    hypotheses = [*fact.hypotheses, *_owed(witness, body.sort.argument)]
    return _conclude("exhibit", formula, [fact], hypotheses)


def choose(existence: Fact, witness: Term, fact: Fact) -> Fact:
    """Drop from `fact` the hypothesis that `witness` is one of the things that exist."""
    (body,) = _head(existence.formula, "exists").args
    require(witness.sort == body.sort.argument, "a witness has the sort of what exists")
    rest = _apart_from(fact.hypotheses, body_at(body, witness))
    _require_arbitrary(witness, [existence.formula, fact.formula, *rest])
    return _conclude("choose", fact.formula, [fact, existence], [*rest, *existence.hypotheses])


def induction(formula: Term, base: Fact, step: Fact) -> Fact:
    """∀t P(t), from P(0) and ∀t (P(t) ⇒ P(t + 1))."""
    (body,) = _head(formula, "forall").args
    require(body.sort.argument == NATURAL, "induction runs over the natural numbers")
    t, at_t = opened(body)
    _require_same(base.formula, body_at(body, number(0)))
    _require_same(step.formula, forall(abstract(t, Implies(at_t, body_at(body, t + 1)))))
    return _conclude("induction", formula, [base, step])


# Equations, order and derivatives


def congruence(equation: Fact, context: Term) -> Fact:
    """From a = b: C(a) = C(b), or C(a) ⇒ C(b) where C gives formulas."""
    left, right = _head(equation.formula, "eq").args
    require(context.op == "lambda", "a context is a lambda")
    for side in (left, right):
        require(side.sort.fits(context.sort.argument), "a side does not fit the context")
    relate = Implies if context.sort.result == FORMULA else Eq
    return _conclude("algebra", relate(body_at(context, left), body_at(context, right)), [equation])


def _relation(formula: Term) -> Term:
    found = exposed(formula)
    if found.op not in ("eq", "le", "lt"):
        raise Refusal(f"{formula} is not an equation or an inequality")
    return found


def algebra(goal: Term, certificate: Sequence[tuple[Coefficient, Fact]]) -> Fact:
    """An equation or inequality that is a rational combination of proved ones."""
    target = _relation(goal)
    parts: list[tuple[Coefficient, Polynomial]] = [(-1, difference(target))]
    is_strict = False
    for multiplier, fact in certificate:
        part = _relation(fact.formula)
        require(isinstance(multiplier, Coefficient), "a multiplier must be exact")
        require(part.args[0].shape == target.args[0].shape, "the shapes differ")
        if part.op != "eq":
            require(target.op != "eq", "inequalities do not add up to an equation")
            require(multiplier > 0, "the multiplier of an inequality must be positive")
        is_strict |= part.op == "lt"
        parts.append((multiplier, difference(part)))
    require(not combination(parts), "the certificate does not add up to the goal")
    require(is_strict or target.op != "lt", "a strict goal needs a strict fact")
    return _conclude("algebra", goal, [fact for _, fact in certificate])


def multiply(first: Fact, second: Fact) -> Fact:
    """From a ≤ b and c ≤ d: 0 ≤ (b − a)(d − c)."""
    (a, b), (c, d) = (_relation(fact.formula).args for fact in (first, second))
    return _conclude("arithmetic", number(0) <= _gap(a, b) * _gap(c, d), [first, second])


def _gap(low: Term, high: Term) -> Term:
    require(low.sort.is_scalar, "only relations between numbers are multiplied")
    return high - low


def arithmetic(goal: Term, facts: Sequence[Fact], solver: Solver) -> Fact:
    """What follows by real arithmetic and propositional logic. It rests on the facts it used."""
    require(type(solver) is Solver, "only the kernel's own solver is trusted")
    used = solver.entails([fact.formula for fact in facts], goal)
    if used is None:
        raise Refusal("arithmetic does not show the goal")
    return _conclude("arithmetic", goal, [facts[position] for position in used])


def differentiate(function: Term, point: Term) -> Fact:
    """Conditions ⇒ the function is differentiable at the point, with this gradient."""
    conclusions = [differentiable_at(function, point)]
    needs, closed_form = derivative(function, point)
    if closed_form is not None:
        conclusions.append(Eq(gradient(function, point), closed_form))
    return _conclude("differentiate", Implies(conjunction(*needs), conjunction(*conclusions)))


# Theorems


def obligation(claim: Term) -> Term:
    """What a proof of a claim owes: that it is defined, and that it holds."""
    return And(*conditions(claim), claim)


def certify(statement: Statement, fact: Fact) -> Fact:
    """The statement as a fact without hypotheses. This is what "proved" means."""
    _require_same(fact.formula, obligation(statement.claim))
    allowed = {canonical(assumption) for assumption in statement.assumptions}
    for hypothesis in fact.hypotheses:
        if canonical(hypothesis) not in allowed:
            raise Refusal(f"the proof assumes {hypothesis}, which the statement does not")
    formula = Implies(conjunction(*statement.assumptions), obligation(statement.claim))
    return _conclude("theorem", formula, [fact], [])
