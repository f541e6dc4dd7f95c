"""A mark together with what the marker decided of it."""

from dataclasses import dataclass

from verify.assignments.exercises import Exercise
from verify.assignments.grading.students import Student
from verify.assignments.marking.marks import Mark
from verify.assignments.storing import digest


@dataclass(frozen=True)
class Result:
    student: Student
    exercise: Exercise
    mark: Mark
    decision: float | None = None
    comment: str = ""

    @property
    def id(self) -> str:
        """Of this very file and exercise. No spreadsheet takes it for a number."""
        return "r" + digest(self.student.name, self.student.fingerprint, self.exercise.digest)

    @property
    def score(self) -> float | None:
        """None while it waits for review."""
        if self.decision is not None:
            return self.decision
        return None if self.mark.needs_review else self.mark.score


def total(results: list[Result]) -> float:
    """Of what is marked so far."""
    return round(sum(result.score or 0 for result in results), 2)


def waiting(results: list[Result]) -> int:
    return sum(result.score is None for result in results)
