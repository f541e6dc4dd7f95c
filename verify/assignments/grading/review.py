"""The review queue. The marker types into it, and nothing typed there is ever dropped."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from verify.assignments.errors import AssignmentError
from verify.assignments.grading.results import Result
from verify.assignments.grading.tables import read_table, write_table
from verify.assignments.storing import FORMAT, check_format

COLUMNS = ("student", "exercise", "mark", "comment", "suggested", "points", "why", "id")
_NOT_TYPED = {*COLUMNS, "format"} - {"mark", "comment"}
_STALE = "not applied: the file or the exercise has changed, or is gone"
Row = dict[str, str]


def typed_rows(path: Path) -> list[tuple[str, Row]]:
    """Those that the marker has written in, each with its place."""
    rows = read_table(path, COLUMNS) if path.exists() else []
    placed = [(f"{path}, row {number}", row) for number, row in rows]
    for place, row in placed:
        check_format(row.get("format", "").strip() or FORMAT, place)
    return [
        (place, row)
        for place, row in placed
        if any(cell.strip() for column, cell in row.items() if column not in _NOT_TYPED)
    ]


def reviewed(path: Path, results: Sequence[Result]) -> tuple[list[Result], int]:
    """Applies the decisions and writes the queue anew. Also counts those that no longer apply."""
    by_id = {result.id: result for result in results}
    by_name = {(r.student.name, r.exercise.number): r.id for r in results}
    typed: dict[str, Row] = {}
    stale = []
    for place, row in typed_rows(path):
        id = row["id"].strip() or by_name.get((row["student"].strip(), row["exercise"].strip()))
        if id is None:
            raise AssignmentError(f"{place}: “{row['student']}” has no exercise {row['exercise']}")
        if id in typed:
            raise AssignmentError(f"{place}: an earlier row is about the same answer")
        if id not in by_id:
            stale.append(row | {"why": _STALE})
            continue
        decision = _decision(row["mark"], by_id[id].exercise.points, place)
        by_id[id], typed[id] = replace(by_id[id], decision=decision, comment=row["comment"]), row
    rows = [
        typed.get(id, {}) | _row(result)
        for id, result in by_id.items()
        if result.mark.needs_review or id in typed
    ]
    own = (column for row in (*rows, *stale) for column in row if column not in ("", "format"))
    write_table(path, list(dict.fromkeys([*COLUMNS, *own])), [*rows, *stale])
    return list(by_id.values()), len(stale)


def _decision(cell: str, points: float, place: str) -> float | None:
    if not cell.strip():
        return None
    try:
        if 0 <= (value := float(cell.replace(",", "."))) <= points:
            return value
    except ValueError:
        pass
    raise AssignmentError(f"{place}: the mark “{cell}” is no number from 0 to {points:g}")


def _row(result: Result) -> Row:
    return {
        "student": result.student.name,
        "exercise": result.exercise.number,
        "suggested": f"{result.mark.score:g}",
        "points": f"{result.exercise.points:g}",
        "why": result.mark.reason,
        "id": result.id,
    }
