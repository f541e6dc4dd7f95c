"""Short sheets that are easy to misread, by kind. They are model-written and model-labelled.

Each has its verdicts in order or, if it makes no claim, the role of its last formula.
"""

import json
from pathlib import Path

import pytest

from tests.worksheets.sheets import checked, verdicts_of

LINES = Path(__file__).with_name("pitfalls.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["kind"])
def test_a_pitfall(case):
    text, format = case["worksheet"], case["format"]
    sheet = checked(text, format)
    assert (verdicts_of(sheet) or sheet.context[-1].role) == case["verdicts"], text
