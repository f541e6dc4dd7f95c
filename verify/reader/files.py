"""From a file or a text, through the stages, to a document."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from verify.collector import rare_collections
from verify.reader.document import Document
from verify.reader.limits import MOST_CHARACTERS
from verify.reader.reading import Reading
from verify.reader.roles.sentences import sentences
from verify.reader.scanning.latex import scan_latex
from verify.reader.scanning.loading import FileError, Folder, cells_of, text_of
from verify.reader.scanning.macros import Macros
from verify.reader.scanning.markdown import scan_markdown
from verify.reader.scanning.pieces import Maths, Piece
from verify.reader.tokens import Source

__all__ = ["FileError", "Format", "read", "read_file"]

Format: TypeAlias = Literal["markdown", "latex", "notebook"]
_FORMATS: dict[str, Format] = {
    **dict.fromkeys([".md", ".markdown", ".qmd", ".rmd", ".txt"], "markdown"),
    **dict.fromkeys([".tex", ".ltx", ".sty"], "latex"),
    ".ipynb": "notebook",
}
_CELL_MAGIC = re.compile(r"%%verify\b.*")


def read_file(path: str | Path, context: Sequence[str | Path] = ()) -> Document:
    """Read a worksheet, after the files in `context`. Raises `FileError` if one cannot be read."""
    path = Path(path)
    return read(text_of(path), _format_of(path), path.parent, context)


@rare_collections()
def read(
    text: str,
    format: Format = "markdown",
    folder: Path | None = None,
    context: Sequence[str | Path] = (),
    after: Source | None = None,
) -> Document:
    r"""Read a worksheet's text. `\input` finds files in or below `folder`, and nowhere else.

    `after` is context that is in no file, in Markdown.
    """
    macros, reading = Macros(), Reading()
    if after is not None:
        reading.read(sentences(scan_markdown(after, macros)))
        reading.keep_context()
    for path in map(Path, context):
        try:
            macros.folder = Folder(path.parent, macros.folder.opened)
            reading.read(sentences(_scanned(text_of(path), _format_of(path), macros, str(path))))
        except FileError as error:
            raise FileError(f"its context {path}: {error}") from error
        reading.keep_context()
    macros.folder = Folder(folder, macros.folder.opened)
    reading.read(sentences(_scanned(text, format, macros)))
    return Document(tuple(reading.items()), tuple(macros.folder.opened))


def _format_of(path: Path) -> Format:
    if path.suffix.lower() not in _FORMATS:
        raise FileError("its name must end in .md, .tex or .ipynb")
    return _FORMATS[path.suffix.lower()]


def is_latex(path: Path) -> bool:
    return _format_of(path) == "latex"


def formulas_of(path: Path, context: Sequence[Path] = ()) -> dict[Source, list[Maths]]:
    """A file's texts (itself or its cells, then what it includes), each with its formulas."""
    macros, found = Macros(), dict[Source, list[Maths]]()
    for each in [*context, path]:
        macros.folder = Folder(each.parent)
        found = {source: [] for source in _sources(text_of(each), _format_of(each))}
        for source in list(found):
            for piece in (scan_latex if is_latex(each) else scan_markdown)(source, macros):
                if isinstance(piece, Maths):
                    found.setdefault(piece.at.source, []).append(piece)
    return found


def _scanned(text: str, format: Format, macros: Macros, file: str | None = None) -> Iterator[Piece]:
    scan = scan_latex if format == "latex" else scan_markdown
    for source in _sources(text, format, file):
        yield from scan(source, macros)


def _sources(text: str, format: Format, file: str | None = None) -> list[Source]:
    parts = list(_cells(text)) if format == "notebook" else [(None, text)]
    if sum(len(part) for _, part in parts) > MOST_CHARACTERS:
        raise FileError(f"it has more than {MOST_CHARACTERS:,} characters: split it")
    return [Source(re.sub(r"\r\n?", "\n", part), cell, file) for cell, part in parts]


def _cells(text: str) -> Iterator[tuple[int, str]]:
    """The Markdown cells, and the code cells that `%%verify` makes worksheets of."""
    for number, (kind, source) in enumerate(cells_of(text), 1):
        if kind == "markdown":
            yield number, source
        elif magic := _CELL_MAGIC.match(source):
            yield number, source[magic.end() :]
