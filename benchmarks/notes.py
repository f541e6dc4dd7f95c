"""Score `verify check` on notes that were not written for it, and on slips planted in them.

A label gives some lines of a file in `notes/`, with how many of their links are true and false.
"""

import json
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.worksheets import NOTES, documents, macros_of
from benchmarks.tables import head, row
from verify.report.findings import FAILING, HOLDING, Sheet
from verify.worksheets.checking import Options, check_file

SHARES = {
    "True links that are confirmed": ("confirmed", "true"),
    "Planted slips that are flagged": ("caught", "slips"),
    "The authors' own mistakes that are flagged": ("found", "mistakes"),
    "Sound formulas that are flagged": ("alarms", "sound"),
    "Formulas with a wrong verdict": ("wrong", "formulas"),
}


def records(table: str, file: str) -> list[dict]:
    lines = (NOTES / table).read_text("utf-8").splitlines()
    return [each for each in map(json.loads, lines) if each["file"] == file]


def checked(file: Path, text: str) -> Sheet:
    with TemporaryDirectory() as folder:
        Path(folder, file.name).write_text(text, "utf-8")
        return check_file(str(Path(folder, file.name)), Options(macros_of(file)))


def with_slip(text: str, slip: dict) -> str:
    if "cell" in slip:
        notebook = json.loads(text)
        cell = notebook["cells"][slip["cell"] - 1]
        inner = {key: value for key, value in slip.items() if key != "cell"}
        cell["source"] = with_slip("".join(cell["source"]), inner)
        return json.dumps(notebook)
    lines = text.split("\n")
    lines[slip["line"] - 1] = lines[slip["line"] - 1].replace(slip["old"], slip["new"])
    return "\n".join(lines)


def covers(label: dict, cell: int | None, line: int) -> bool:
    return label.get("cell") == cell and label["lines"][0] <= line <= label["lines"][1]


def verdicts(sheet: Sheet, label: dict) -> list[str]:
    return [f.verdict for f in sheet.findings if covers(label, f.position.cell, f.position.line)]


def failures(sheet: Sheet, label: dict) -> int:
    return sum(verdict in FAILING for verdict in verdicts(sheet, label))


def tally(file: Path) -> Counter:
    text, labels = file.read_text("utf-8"), records("labels.jsonl", file.name)
    sheet, counts = checked(file, text), Counter()
    for label in labels:
        found = verdicts(sheet, label)
        held, is_flagged = sum(verdict in HOLDING for verdict in found), failures(sheet, label) > 0
        counts.update(formulas=1, true=label["true"], confirmed=min(held, label["true"]))
        if label["false"]:
            passes = held == len(found) >= label["true"] + label["false"]
            counts.update(mistakes=1, found=is_flagged, wrong=passes)
        else:
            counts.update(
                sound=1, alarms=is_flagged, wrong=bool({"refuted", "ill-formed"} & {*found})
            )
    for slip in records("slips.jsonl", file.name):
        label = next(each for each in labels if covers(each, slip.get("cell"), slip["line"]))
        after = checked(file, with_slip(text, slip))
        counts.update(slips=1, caught=failures(after, label) > failures(sheet, label))
    return counts


def notes(is_small: bool) -> Iterator[str]:
    """A small run takes the first document alone."""
    with ProcessPoolExecutor() as pool:
        total = sum(pool.map(tally, documents()[: 1 if is_small else None]), Counter())
    yield head("Measure", "Count", "Share")
    for title, (part, whole) in SHARES.items():
        share = total[part] / max(total[whole], 1)
        yield row(title, f"{total[part]} of {total[whole]}", f"{share:.0%}")
