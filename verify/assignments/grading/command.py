"""The command `verify grade`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from verify.assignments.errors import AssignmentError
from verify.assignments.exercises import KEY, Assignment, load
from verify.assignments.grading import pages
from verify.assignments.grading.memory import Memory
from verify.assignments.grading.results import Result, total, waiting
from verify.assignments.grading.review import reviewed, typed_rows
from verify.assignments.grading.students import Student, students_in
from verify.assignments.grading.tables import write_table
from verify.assignments.marking.marks import Mark
from verify.assignments.marking.submissions import mark_file, unmarked
from verify.assignments.storing import digest, make_folder
from verify.assignments.workers import Limits, Stopped, each
from verify.cores import available_cores
from verify.report.saving import save
from verify.typeset.symbols import visible

GRADES, REVIEW, SUMMARY, FEEDBACK = "grades.csv", "review.csv", "summary.html", "feedback"
_MEGABYTES = 2000
_PAGE_LIMITS = Limits(120, _MEGABYTES)
_LONGEST_NAME = 200
Item = TypeVar("Item")


def key_at(path: Path) -> Assignment:
    """From the key, or from a folder that `verify assign` wrote."""
    places = [path / "autograder" / KEY, path / KEY] if path.is_dir() else []
    assignment = load(next((place for place in places if place.exists()), path))
    if not assignment.has_key:
        raise AssignmentError(f"{path} is the students' copy: mark with autograder/{KEY}")
    return assignment


def _with_a_bar(items: Iterator[Item], count: int, what: str) -> Iterator[Item]:
    console = Console(stderr=True)
    # Without a thread of its own to refresh it, workers can be forked safely.
    shown = track(items, what, count, auto_refresh=False, console=console, transient=True)
    return iter(shown) if console.is_terminal and count else items


def _marks(
    assignment: Assignment, students: list[Student], memory: Memory, jobs: int, seconds: float
) -> list[list[Mark]]:
    exercises = assignment.exercises
    known = {
        student: unmarked(exercises, student.obstacle)
        if student.obstacle
        else memory.recall(student)
        for student in students
    }
    due = [student for student in students if known[student] is None]
    tasks = [(exercises, student.path) for student in due]
    marking = each(mark_file, tasks, jobs, Limits(seconds, _MEGABYTES))
    for index, marks in _with_a_bar(marking, len(due), "Marking"):
        if isinstance(marks, Stopped):  # not kept, since a busy machine may be the cause
            known[due[index]] = unmarked(exercises, f"marking this file {marks.why}")
        else:
            known[due[index]] = marks
            memory.keep(due[index], marks)
    return [known[student] or [] for student in students]


def _write_gradebook(path: Path, assignment: Assignment, rows: list[list[Result]]) -> None:
    """A mark that waits for review is left empty, and so is its total."""
    names = [f"exercise {exercise.number}" for exercise in assignment.exercises]

    def row(own: list[Result]) -> dict[str, str]:
        pending = [result for result in own if result.score is None]
        reasons = dict.fromkeys(result.mark.reason for result in pending)
        scores = ("" if result.score is None else f"{result.score:g}" for result in own)
        return dict(zip(names, scores, strict=True)) | {
            "student": own[0].student.name,
            "total": "" if pending else f"{total(own):g}",
            "out of": f"{assignment.points:g}",
            "for review": "; ".join(reasons),
        }

    write_table(path, ["student", *names, "total", "out of", "for review"], map(row, rows))


def _write_feedback(assignment: Assignment, own: list[Result], folder: Path) -> None:
    name = own[0].student.name
    name = name if len(name.encode()) <= _LONGEST_NAME else f"{name[:40]} {digest(name)}"
    save(pages.feedback(assignment, own), folder / f"{name}.html")


def run(sheet: Path, folder: Path, output: Path, jobs: int | None, seconds: float) -> int:
    assignment, jobs = key_at(sheet), jobs or available_cores()
    if output.resolve().is_relative_to(folder.resolve()):
        raise AssignmentError(f"{output} is among the submissions: choose another folder with -o")
    students = students_in(folder, assignment.name)
    typed_rows(output / REVIEW)  # a queue that cannot be read should stop the run now, not later
    make_folder(output / FEEDBACK)
    marks = _marks(assignment, students, Memory(output / ".cache", assignment), jobs, seconds)
    results, stale = reviewed(
        output / REVIEW,
        [
            Result(student, exercise, mark)
            for student, own in zip(students, marks, strict=True)
            for exercise, mark in zip(assignment.exercises, own, strict=True)
        ],
    )
    size = len(assignment.exercises)
    rows = [results[start : start + size] for start in range(0, len(results), size)]
    _write_gradebook(output / GRADES, assignment, rows)
    save(pages.summary(assignment, results), output / SUMMARY)
    tasks = [(assignment, own, output / FEEDBACK) for own in rows]
    writing = each(_write_feedback, tasks, jobs, _PAGE_LIMITS)
    count = waiting(results)
    status = 3 * bool(count)
    for index, outcome in _with_a_bar(writing, len(rows), "Writing feedback"):
        if isinstance(outcome, Stopped):
            print(visible(f"The page of {students[index].name} {outcome.why}"), file=sys.stderr)
            status = 2
    print(f"Marked {len(rows)} submission{'s' * (len(rows) > 1)}.")
    print(f"Wrote {GRADES}, {REVIEW}, {SUMMARY} and {FEEDBACK}/ in {output}")
    if count:
        print(f"For review: {count}. Fill in the column “mark” of {REVIEW}, and run this again.")
    if stale:
        print(f"Decisions kept but not applied, since the file or the exercise changed: {stale}.")
    return status
