import csv
from pathlib import Path

import pytest

from verify.assignments.answers import Answer
from verify.assignments.exercises import load
from verify.assignments.marking.submissions import mark_answer
from verify.assignments.setting.assigning import assignment_of
from verify.assignments.setting.source import read_source
from verify.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"


class Set:
    """An assignment that `verify assign` has written."""

    def __init__(self, folder, source, *options):
        assert main(["assign", str(source), "-o", str(folder), *options]) == 0
        self.folder, self.student = folder, folder / "student"
        self.key = load(folder / "autograder/key.json")

    def mark(self, number, answer):
        return mark_answer(self.key.exercises[number - 1], Answer.of(answer))

    def score(self, number, answer):
        """None if it goes to review."""
        mark = self.mark(number, answer)
        return None if mark.needs_review else mark.score


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def descent(tmp_path_factory):
    return Set(tmp_path_factory.mktemp("descent"), EXAMPLES / "descent.md")


@pytest.fixture(scope="session")
def convexity(tmp_path_factory):
    return Set(tmp_path_factory.mktemp("convexity"), EXAMPLES / "convexity.tex", "--no-pdf")


@pytest.fixture(scope="session")
def assign(tmp_path_factory):
    def assigned(text, *options, name="sheet.md"):
        source = tmp_path_factory.mktemp("source") / name
        source.write_text(text, "utf-8")
        return Set(source.parent / "dist", source, "--no-pdf", *options)

    return assigned


@pytest.fixture(scope="session")
def variant():
    return lambda path, seed: assignment_of(read_source(path, seed), seed)


@pytest.fixture(scope="session")
def rows():
    def read(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return read
