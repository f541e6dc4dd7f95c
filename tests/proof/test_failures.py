"""Proofs that must fail, and what their authors are told."""

import inspect

import pytest

import verify as v
from verify import Eq, ProofError, erratum, norm, theorem
from verify.foundations import archimedean, operator_norm_bound, spectral_theorem

d, t, T = v.dimension("d"), v.natural("t"), v.natural("T")
a, b, c = v.real("a"), v.real("b"), v.real("c")
x, y, A, Q = v.vector("x", d), v.vector("y", d), v.matrix("A", d, d), v.matrix("Q", d, d)


def failure(steps, claim, given=()):
    with pytest.raises(ProofError) as caught:
        theorem("A test", claim=claim, given=given)(steps).check()
    return str(caught.value)


def test_a_wrong_step_gives_its_line_its_formula_and_a_counterexample():
    def steps(proof):
        (
            proof.chain(norm(x + y) ** 2)
            .eq(norm(x) ** 2 + 2 * v.inner(x, y) + norm(y) ** 2)
            .le(norm(x) ** 2 + norm(y) ** 2)
            .le(2 * norm(x) ** 2 + 2 * norm(y) ** 2)
        )

    message = failure(steps, norm(x + y) ** 2 <= 2 * norm(x) ** 2 + 2 * norm(y) ** 2)
    assert f"test_failures.py:{inspect.getsourcelines(steps)[1] + 4}: this step is false" in message
    assert "‖x‖² + 2⟨x, y⟩ + ‖y‖² ≤ ‖x‖² + ‖y‖²" in message
    assert "x = [1], y = [1]" in message


def test_a_true_step_that_is_too_long_is_not_called_false():
    claim = norm(A * x) <= v.op_norm(A) * norm(x)
    message = failure(lambda proof: proof.have(claim), claim)
    assert "could not be shown" in message
    assert "No counterexample was found" in message


def test_an_empty_proof_fails_even_of_a_triviality():
    assert "has no steps" in failure(lambda proof: None, Eq(a + b, b + a))


@pytest.mark.parametrize("claim", [Eq(a + b, b + a), a**2 >= 0])
def test_a_proof_of_something_else_fails_even_if_the_claim_is_easy(claim):
    assert "does not lead to the claim" in failure(lambda proof: proof.have(c**4 >= 0), claim)
    assert "does not lead to the claim" in failure(lambda proof: proof.have(Eq(c, c)), claim)


def test_a_proof_that_ends_short_of_the_claim_fails():
    message = failure(lambda proof: proof.have(a**2 >= 0), a**2 > 0)
    assert "the proof ends at a² ≥ 0, but the claim is false" in message


def test_a_circular_proof_fails():
    @theorem("First", claim=a > 0)
    def first(proof):
        proof.have(a > 0, by=second)

    @theorem("Second", claim=a > 0)
    def second(proof):
        proof.have(a > 0, by=first)

    @theorem("Itself", claim=a**2 >= 0)
    def itself(proof):
        proof.have(a**2 >= 0, by=itself)

    for result, circle in [
        (first, "first → second → first"),
        (second, "circular"),
        (itself, "itself → itself"),
    ]:
        with pytest.raises(ProofError, match=circle):
            result.check()


def test_a_proof_that_rests_on_an_unproved_lemma_fails():
    lemma = theorem("Unproved", claim=a**2 >= 0)(lambda proof: None)
    assert "which is not proved" in failure(
        lambda proof: proof.have(a**2 >= 0, by=lemma), a**2 >= 0
    )


def test_an_erratum_cannot_be_cited():
    repair = theorem("True", claim=a**2 >= 0)(lambda proof: proof.have(a**2 >= 0))
    printed = erratum("False", claim=a**2 > 0, repair=repair)(lambda: None)
    assert "a = 0" in str(printed.refute())
    assert "cannot cite" in failure(lambda proof: proof.have(a**2 > 0, by=printed), a**2 > 0)


def test_an_erratum_needs_a_counterexample_and_a_proved_repair():
    unproved = theorem("Unproved", claim=a**2 >= 0)(lambda proof: None)
    with pytest.raises(ProofError, match="no counterexample"):
        erratum("True", claim=a**2 >= 0, repair=unproved)(lambda: None).refute()
    with pytest.raises(ProofError, match="is not proved"):
        erratum("False", claim=a**2 > 0, repair=unproved)(lambda: None).refute()


@pytest.mark.parametrize("given", [[a > 1, a < 0], [norm(x) < 0, a > 1], [1 / a > 0, Eq(a, 0)]])
def test_hypotheses_without_an_instance_fail(given):
    assert "no instance" in failure(lambda proof: proof.have(a > 1), a > 1, given)


def test_a_claim_must_be_defined():
    message = failure(lambda proof: proof.have(Eq(a * b, b * a)), Eq(a / b, (1 / b) * a))
    assert "does not lead" in message
    message = failure(lambda proof: proof.have(Eq(a / b, (1 / b) * a)), Eq(a / b, (1 / b) * a))
    assert "to be defined" in message
    assert "b ≠ 0" in message


def test_a_hypothesis_with_a_witness_is_defined_only_there():
    given = v.exists(b, Eq(v.sqrt(a * b), 0))
    message = failure(lambda proof: proof.have(-a * a >= 0), Eq(a, 0), given)
    assert "could not be shown" not in message
    assert "this step is false" in message


def test_an_order_of_growth_is_refuted_only_by_the_kernel():
    repair = theorem("True", claim=a**2 >= 0)(lambda proof: proof.have(a**2 >= 0))
    true_but_growing = v.big_o(t / (t + a), t**0, t)
    for function in (lambda: None, lambda proof, found: proof.have(found[a] > 0)):
        with pytest.raises(ProofError):
            erratum("O", claim=true_but_growing, given=a > 0, repair=repair)(function).refute()


def test_a_lemma_needs_its_hypotheses():
    message = failure(lambda proof: proof.obtain([Q, x], by=spectral_theorem.at(A=A)), a <= a)
    assert "spectral_theorem needs A is symmetric" in message


def test_a_step_cannot_leave_its_block():
    def steps(proof):
        with proof.assume(a > 1):
            inside = proof.have(a > 0)
        proof.have(a > 0, by=inside)

    assert "assumes a > 1, which does not hold here" in failure(steps, a > 0)


def test_what_is_assumed_stays_a_condition():
    def steps(proof):
        with proof.assume(a > 1):
            proof.have(a > 0)

    assert "the claim is false" in failure(steps, a > 0)


def test_a_variable_with_a_hypothesis_is_not_arbitrary():
    def steps(proof):
        with proof.fix(a):
            proof.have(a > 0)

    assert "a is taken, by a > 0" in failure(steps, v.for_all(b, b > 0), a > 0)


def test_a_witness_is_not_the_claims_variable():
    assert "T is taken" in failure(lambda proof: proof.obtain(T, by=archimedean.at(c=a)), T > a)


def test_induction_checks_its_base_and_its_step():
    def steps(proof):
        with proof.induction(t) as hypothesis:
            proof.have(t + 1 > 0, by=hypothesis)

    assert "the base case t = 0 is false" in failure(steps, t > 0)
    assert "the claim at t + 1 is false" in failure(steps, t < 2)


def test_a_caught_failure_proves_nothing():
    def steps(proof):
        with pytest.raises(ProofError):
            proof.have(a > 0)

    assert "has no steps" in failure(steps, a > 0)


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (lambda proof: proof.have(Eq(x, A)), "cannot equate"),
        (lambda proof: proof.have(undefined), "NameError"),  # noqa: F821
        (lambda proof: proof.chain(a), "no links"),
        (lambda proof: proof.chain(a).le(a + 1).ge(a), "both up and down"),
        (lambda proof: proof.have(a <= a, by="algebra"), "cannot cite 'algebra'"),
        (lambda proof: proof.have(a <= a, by=b > 0), "neither a hypothesis nor an earlier step"),
        (lambda proof: proof.have(a <= a, by=operator_norm_bound.at(u=x)), "it has M, d, n, v"),
        (lambda proof: proof.have(a <= a, by=operator_norm_bound.at(v=A)), "v is a vector"),
        (lambda proof: proof.have(a <= a, witness=1), "needs no witness"),
        (lambda proof: proof.induction(a), "needs a natural number"),
        (lambda proof: proof.have(norm(v.vector("a", d)) >= 0), "the name a is used for both"),
        (lambda proof: proof.have(v.sequence("s", step=abs)[1] >= 0), "does not assume"),
    ],
)
def test_a_slip_in_the_code_is_placed_in_the_authors_file(steps, message):
    found = failure(steps, a <= a)
    assert message in found
    assert "test_failures.py:" in found.splitlines()[0]
