"""A short run of `benchmarks/stress.py`, which shows any seed that fails here."""

from itertools import count, islice
from types import SimpleNamespace

import pytest

import verify as v
from tests.stress import judging
from tests.stress.judging import DECIDED, FINDINGS, Judgement, judge
from tests.stress.statements import KINDS, fingerprint, generate, kind_of

SEEDS_OF_EACH_KIND = 2


def test_no_statement_is_both_proved_and_refuted():
    judgements = [
        judge(seed)
        for kind in KINDS
        for seed in islice((s for s in count() if kind_of(s) == kind), SEEDS_OF_EACH_KIND)
    ]
    assert [(j.seed, j.outcome, j.detail) for j in judgements if j.outcome in FINDINGS] == []
    outcomes = [judgement.outcome for judgement in judgements]
    assert sum(outcome in DECIDED for outcome in outcomes) > 0.7 * len(outcomes)
    assert set(DECIDED) <= set(outcomes)


def test_a_proviso_that_nothing_meets_gives_no_proof():
    z = v.real("z")
    claim = v.for_all(z, v.Eq(0 / z, z))
    assert judging.outcome_of(v.statement(claim), Judgement(1, "", False, "", [])) == "refuted"
    assert [v.decide(claim, refute=way).kind for way in (True, False)] == ["refuted", "undecided"]


def test_a_search_ends_where_z3_would_not_count_its_work():
    assert judge(38540).outcome not in FINDINGS


def test_a_prover_that_proves_everything_is_caught(monkeypatch):
    monkeypatch.setattr(judging.Setting, "prove", lambda _: SimpleNamespace(provisos=()))
    assert "contradiction" in {judge(seed).outcome for seed in range(20)}


@pytest.mark.parametrize(
    ("finds", "outcome"), [(lambda *_: True, "true but refuted"), (lambda *_: 1 / 0, "traceback")]
)
def test_a_faulty_refuter_is_caught_without_a_proof(monkeypatch, finds, outcome):
    monkeypatch.setattr(judging.Setting, "prove", lambda _: None)
    monkeypatch.setattr(judging.Search, "at_random", finds)
    assert judge(next(seed for seed in count() if generate(seed).is_true)).outcome == outcome


def test_a_seed_gives_its_statement_whatever_came_before():
    forwards = [generate(seed) for seed in range(50)]
    assert [generate(seed) for seed in reversed(range(50))] == forwards[::-1]


def test_statements_that_differ_only_in_names_count_once():
    x, y, z = map(v.real, "xyz")
    keys = [fingerprint(v.statement(claim)) for claim in (x - y < x, z - x < z, x - y < y)]
    assert keys[0] == keys[1] != keys[2]
