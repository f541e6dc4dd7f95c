"""Markdown, LaTeX and notebooks to statements with their positions.

`read(text, format)` and `read_file(path)` give a `Document`, whose items are in order:

    for claim in read_file("homework.md").claims:
        decide(claim.claim, claim.given)

docs/architecture.md has the stages.
"""

from verify.reader.document import Claim, Context, Document, Guess, Item, Position, Problem
from verify.reader.files import FileError, Format, read, read_file

__all__ = [
    "Claim",
    "Context",
    "Document",
    "FileError",
    "Format",
    "Guess",
    "Item",
    "Position",
    "Problem",
    "read",
    "read_file",
]
