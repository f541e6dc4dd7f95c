import ast
import inspect
import re
import statistics
from pathlib import Path

import pytest

from tests.catalogue.headlines import HEADLINE
from tests.numeric.planted import PLANTED
from verify import ProofError, Theorem, foundations, theorem
from verify.catalogue import find
from verify.kernel.axioms import FOUNDATIONS

RESULTS = {result.name: result for result in find()}
THEOREMS = [result for result in RESULTS.values() if isinstance(result, Theorem)]


@pytest.mark.parametrize("name", HEADLINE)
def test_a_headline_result_is_proved_for_symbolic_sizes(name):
    result = RESULTS[name]
    assert not result.check().fact.hypotheses
    assert "d" in {variable.label for variable in result.statement.variables}


def test_of_the_headline_results_only_jensen_rests_on_subgradients():
    resting = [n for n in HEADLINE if "subgradient_exists" in RESULTS[n].check().foundations]
    assert resting == ["jensen"]


@pytest.mark.parametrize("name", ["stationary_is_global_minimum", "unique_global_minimum"])
def test_the_theorems_on_minima_go_back_to_the_definitions(name):
    assert RESULTS[name].check().foundations == ["slope_bound"]
    assert not any(
        hypothesis.op in ("forall", "le", "ge") for hypothesis in RESULTS[name].statement.given
    )


def test_every_foundation_can_be_cited():
    assert [name for name in FOUNDATIONS if getattr(foundations, name).reason.label != name] == []


def test_the_map_of_the_lectures_names_each_result_that_has_a_source():
    page = (Path(__file__).parents[2] / "docs/lectures.md").read_text("utf-8")
    named = set(re.findall(r"`(\w+)`", page))
    assert named <= RESULTS.keys()
    assert {result.name for result in RESULTS.values() if result.source} <= named
    assert all(f"({number})" in page for number in range(1, 21))


def test_the_foundations_are_few():
    assert len(FOUNDATIONS) <= 25


def test_a_typical_proof_is_short():
    def length(result):
        body = ast.parse(inspect.getsource(result.steps)).body[0].body
        return body[-1].end_lineno - body[0].lineno + 1

    assert statistics.median(map(length, THEOREMS)) < 20


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_error_cannot_be_proved(name, monkeypatch):
    """Neither in one step from the results about its symbols, nor by any of their proofs."""
    monkeypatch.setattr("verify.numeric.find_counterexample", lambda statement: None)
    monkeypatch.setattr("verify.numeric.find_instance", lambda statement: statement)
    stated = PLANTED[name]
    heads = {part.op for part in stated.claim.subterms()} - {"variable", "number", "mul", "add"}

    def likeness(result):
        return len(heads & {part.op for part in result.statement.claim.subterms()})

    alike = sorted((RESULTS[n] for n in HEADLINE), key=likeness)[-4:]
    for steps in [lambda proof: proof.have(stated.claim, by=alike), *(r.steps for r in alike)]:
        with pytest.raises(ProofError):
            theorem(name, claim=stated.claim, given=stated.given)(steps).check()
