"""Model-labelled textbook claims, each beside a version with one slip."""

import json
from pathlib import Path

import pytest

from verify import decide
from verify.reader import Claim, read

LINES = Path(__file__).with_name("textbook.jsonl").read_text("utf-8").splitlines()
ALLOWED = {"proved": {"proved", "undecided"}, "refuted": {"refuted"}}


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["id"])
def test_every_slip_is_refuted_and_no_true_claim_is(case):
    claims = [item for item in read(case["worksheet"]).items if isinstance(item, Claim)]
    for claim, label in zip(claims, case["expect"], strict=True):
        assert decide(claim.claim, claim.given).kind in ALLOWED[label]
