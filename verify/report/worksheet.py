"""A checked worksheet for people. Users' text is never markup, and never a control character."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import wrap

from rich.cells import cell_len
from rich.text import Text

from verify.reader import Context, Position
from verify.report.findings import FAILING, VERDICTS, Finding, Sheet
from verify.typeset.symbols import visible

_STYLES = {
    "proved": "green",
    "conditional": "cyan",
    **dict.fromkeys(FAILING, "bold red"),
    "undecided": "yellow",
    "unreadable": "magenta",
}
_INDENT = "    "


def sheet_lines(sheet: Sheet, width: int, explain: bool) -> Iterator[Text]:
    entries: list[Context | Finding] = list(sheet.findings)
    if explain:
        entries = sorted([*sheet.context, *entries], key=lambda entry: _order(entry.position))
    is_apart = True
    for entry in entries:
        lines = list(_entry_lines(sheet.file, entry, width))
        is_block = isinstance(entry, Finding) and (explain or entry.verdict != "proved")
        if is_block and not is_apart:
            yield Text()
        yield from lines + [Text()] * is_block
        is_apart = is_block
    if not sheet.findings:
        trouble = f"cannot be checked: {sheet.error}" if sheet.error else "holds no claim"
        yield Text.assemble(visible(f"{sheet.file}: "), (visible(trouble), _STYLES["unreadable"]))
    if not (is_apart and entries):
        yield Text()


def _order(position: Position) -> tuple[bool, int, int, int]:
    return position.file is None, position.cell or 0, position.line, position.column


def _entry_lines(file: str, entry: Context | Finding, width: int) -> Iterator[Text]:
    position = entry.position
    cell = "" if position.cell is None else f"cell {position.cell}:"
    place = visible(f"{position.file or file}:{cell}{position.line}: ")
    if isinstance(entry, Context):
        yield Text(place + visible(f"{entry.role}: {entry.reading}"), "dim")
        return
    heading = Text.assemble(place, (entry.verdict, _STYLES[entry.verdict]))
    if entry.verdict == "proved":
        yield heading + visible(f"  {entry.step}")
        yield from _wrapped("by " if entry.facts else "", ", ".join(entry.facts), width, "dim")
    else:
        yield heading
        yield from _source_lines(entry, width)
        for label, text in details(entry):
            yield from _wrapped(f"{label:16}", text, width, "bold" if label == "hint" else "")
    yield from (Text(visible(_INDENT + line).rstrip()) for line in entry.derivation)


def details(finding: Finding) -> Iterator[tuple[str, str]]:
    yield "step", finding.step or ""
    yield ("counterexample", finding.witness) if finding.witness else ("reason", finding.reason)
    yield "hint", finding.hint or ""
    if finding.follows_from:
        yield "note", f"this follows from the failing claim at {finding.follows_from}"
    yield from (("doubt", doubt) for doubt in finding.doubts)


def _wrapped(label: str, text: str, width: int, style: str) -> Iterator[Text]:
    lines = wrap(visible(text), max(width - len(_INDENT + label), 20), break_long_words=False)
    for number, line in enumerate(lines):
        yield Text.assemble(_INDENT, (" " * len(label) if number else label, "dim"), (line, style))


def _source_lines(finding: Finding, width: int) -> Iterator[Text]:
    """The line as written, cut to the part around the place, and a mark under that."""
    column = (finding.place or finding.position).column - 1
    before, after = (
        visible(finding.source[:column].lstrip()),
        visible(finding.source[column:].rstrip()),
    )
    room = max(width - len(_INDENT) - 2, 20)
    kept = max(room - len(after), room // 2)
    before = before if len(before) <= kept else "…" + before[1 - kept :]
    after = after if len(before + after) <= room else after[: room - len(before) - 1] + "…"
    yield Text.assemble(_INDENT, ("| ", "dim"), before + after)
    if finding.place:
        yield Text(f"{_INDENT}  {' ' * cell_len(before)}^", _STYLES[finding.verdict])


def summary(sheets: Sequence[Sheet]) -> Text:
    counts = Counter(finding.verdict for sheet in sheets for finding in sheet.findings)
    parts = [Text(f"{counts[kind]} {kind}", _STYLES[kind]) for kind in VERDICTS if counts[kind]]
    if empty := sum(not sheet.findings for sheet in sheets):
        parts.append(Text(f"{_counted(empty, 'file')} not checked", _STYLES["unreadable"]))
    files = f" in {len(sheets)} files" if len(sheets) > 1 else ""
    return Text(f"{_counted(counts.total(), 'claim')}{files}: ") + Text(", ").join(parts)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
