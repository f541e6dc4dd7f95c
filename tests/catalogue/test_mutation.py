"""The mutation run: its verdicts on small theorems, and a seeded sample of the catalogue."""

from collections import Counter

import pytest

from benchmarks import mutation
from benchmarks.mutant_proofs import proved_by
from benchmarks.mutants import KINDS, mutants
from verify import Eq, dimension, function, norm, real, statement, theorem, vector

x = real("x")


def _small_theorem():
    @theorem("A bound on a quotient", given=[x > 0, x <= 1], claim=1 / x - 1 >= 0)
    def quotient_bound(proof):
        proof.have(1 / x - 1 >= 0)

    return quotient_bound


MUTANTS = {mutant.change: mutant for mutant in mutants(_small_theorem().statement)}


@pytest.fixture
def small():
    return _small_theorem()


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ("without H2: x ≤ 1", "refuted"),
        ("H2: x ≤ 2", "refuted"),
        ("claim: 1/x − 1 > 0", "refuted"),
        ("claim: 1/x + 1 ≥ 0", "proved"),
        ("H2: x < 1", "proved"),
        ("H1: x > 1", "proved"),
        ("H1: x ≥ 0", "ill-formed"),
    ],
)
def test_verdicts(change, verdict, small):
    assert mutation.judged(small, MUTANTS[change], seed=0)[0] == verdict


def test_a_true_mutant_without_a_proof_counts_as_false(monkeypatch, small):
    monkeypatch.setattr(mutation, "proved_by", lambda *_: None)
    assert mutation.judged(small, MUTANTS["H2: x < 1"], seed=0)[0] == "survived"


def test_a_kernel_that_accepts_a_refuted_mutant_is_caught(monkeypatch, small):
    monkeypatch.setattr(mutation, "proved_by", lambda *_: "anything")
    assert mutation.judged(small, MUTANTS["H2: x ≤ 2"], seed=0)[0] == "unsound"


def test_the_kernel_alone_rejects_a_false_mutant(small):
    assert proved_by(small, MUTANTS["claim: 1/x − 1 > 0"]) is None


def test_mutants_are_distinct_and_of_every_kind(small):
    statements = [mutant.statement for mutant in mutants(small.statement)]
    assert len({small.statement, *statements}) == len(statements) + 1
    assert {mutant.kind for mutant in MUTANTS.values()} == set(KINDS)


def test_vectors_are_not_ordered():
    u = vector("u", dimension("d"))
    changed = [m for m in mutants(statement(Eq(u, u))) if m.kind == "relation"]
    assert [mutant.statement.claim.op for mutant in changed] == ["ne"]


def test_a_definition_changes_everywhere():
    d = dimension("d")
    f, u = function("f", d, lambda w: norm(w) ** 2), vector("u", d)
    original = statement(f(u) <= 1, given=Eq(f(u), 0))
    changed = [m.statement for m in mutants(original) if m.change.startswith("where")]
    assert changed
    assert all(s.claim.args[0] is s.given[0].args[0] is not f(u) for s in changed)


def test_a_sample_of_the_catalogue():
    chosen = mutation.tasks(mutation.theorems(), seed=0, sample=12)
    done = list(mutation.outcomes(chosen, jobs=1))
    verdicts, report = Counter(each.verdict for each in done), "\n".join(mutation.summary(done))
    assert not any(verdicts[fault] for fault in mutation.FAULTS), report
    # A sample this small only catches a collapse. The full run measures the rate.
    assert verdicts["refuted"] > verdicts["survived"], report
