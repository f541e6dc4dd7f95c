"""Model-labelled textbook claims, and versions of them with one slip."""

import json
from pathlib import Path

import pytest

from verify import decide
from verify.reader import Claim, read

LINES = Path(__file__).with_name("textbook.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["id"])
def test_each_claim_gets_the_verdict_of_its_label(case):
    claims = [item for item in read(case["worksheet"]).items if isinstance(item, Claim)]
    for claim, label in zip(claims, case["expect"], strict=True):
        assert decide(claim.claim, claim.given).kind == label
