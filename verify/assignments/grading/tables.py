"""CSV files that a spreadsheet shows as they are, and may save again."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from verify.assignments.errors import AssignmentError
from verify.assignments.storing import FORMAT, read_text, write

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n")


def _as_text(cell: str) -> str:
    return "'" * cell.lstrip("' ").startswith(_STARTS_A_FORMULA) + cell


def _as_typed(cell: str) -> str:
    return cell.removeprefix("'") if cell.lstrip("' ").startswith(_STARTS_A_FORMULA) else cell


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, str]]) -> None:
    """Every cell is quoted, so that a semicolon splits none. The BOM tells Excel of UTF-8."""
    buffer, columns = io.StringIO(), [*columns, "format"]
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL)
    writer.writerow(map(_as_text, columns))
    for row in rows:
        cells = {**row, "format": str(FORMAT)}
        writer.writerow(_as_text(cells.get(column, "")) for column in columns)
    write(path, buffer.getvalue().encode("utf-8-sig", "backslashreplace"))


def read_table(path: Path, needed: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """Each row that is not empty, with its number."""
    text = read_text(path)
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    try:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
        header, rows = next(reader, []), list(reader)
    except csv.Error as error:
        raise AssignmentError(f"{path} is not CSV: {error}") from error
    header = [_as_typed(name).strip() for name in header]
    header = [name.lower() if name.lower() in needed else name for name in header]
    if missing := [name for name in needed if name not in header]:
        raise AssignmentError(f"{path}, row 1: the column “{missing[0]}” is missing")
    for number, row in enumerate(rows, 2):
        if any(cell for k, cell in enumerate(row) if k >= len(header) or not header[k]):
            raise AssignmentError(f"{path}, row {number}: a cell stands under no column's name")
    return [
        (number, dict.fromkeys(needed, "") | dict(zip(header, map(_as_typed, row), strict=False)))
        for number, row in enumerate(rows, 2)
        if any(map(str.strip, row))
    ]
