"""`verify check -o REPORT`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from verify.report.findings import Sheet


@contextmanager
def reporting(
    output: Path | None, files: Sequence[str], context: Sequence[Path]
) -> Iterator[list[Sheet]]:
    """Gives a list for the sheets, and then writes them. A bad output is refused beforehand."""
    sheets: list[Sheet] = []
    if output is None:
        yield sheets
        return
    from verify.report.printouts.worksheets import marked
    from verify.report.saving import check_output, save

    check_output(output, [*files, *context])
    yield sheets
    check_output(output, [path for sheet in sheets for path in sheet.includes])
    if not all(sheet.error for sheet in sheets):  # a mistyped name must not cost the last report
        save(marked(sheets, context), output)
