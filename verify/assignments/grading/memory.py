"""Marks that an earlier run worked out, so that an interrupted one goes on where it stopped."""

from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from verify.assignments.errors import AssignmentError
from verify.assignments.exercises import Assignment
from verify.assignments.gradescope.packing import engine_files
from verify.assignments.grading.students import Student
from verify.assignments.marking.marks import Mark
from verify.assignments.storing import as_json, digest, read_json, write


class Memory:
    def __init__(self, folder: Path, assignment: Assignment) -> None:
        engine = sha256(b"".join(engine_files().values())).hexdigest()
        self._folder, self._marker = folder, digest(engine, asdict(assignment))

    def _path(self, student: Student) -> Path:
        return self._folder / f"{digest(self._marker, student.path.name, student.fingerprint)}.json"

    def recall(self, student: Student) -> list[Mark] | None:
        try:
            return list(map(Mark.from_data, read_json(self._path(student))["marks"]))
        except (AssignmentError, KeyError, TypeError):
            return None

    def keep(self, student: Student, marks: list[Mark]) -> None:
        write(self._path(student), as_json({"marks": list(map(asdict, marks))}))
