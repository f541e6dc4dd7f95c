"""What the code cells of a printed notebook call. Without files, a name is the catalogue's."""

from pathlib import Path

from verify.catalogue import called, find
from verify.proof.errors import ProofError
from verify.proof.results import Result
from verify.report.checklist import Entry
from verify.report.drawing import panels
from verify.report.printouts.results import status


def _result(name: str, files: tuple[str, ...]) -> Result:
    return called(name, find([Path(file) for file in files]))


def recheck(name: str, *files: str) -> None:
    """Check a result's proof or counterexample again. Raises `ProofError` if it fails."""
    entry = Entry.of(result := _result(name, files))
    entry.add_proof(result)
    if entry.errors:
        raise ProofError(result.place, f"{name} fails its check", *entry.errors)
    print(status(entry).text)


def draw(name: str, *files: str, number: int = 1) -> None:
    """Display one of a result's figures."""
    from IPython.display import Image, display

    for panel in panels(_result(name, files).figures[number - 1]):
        display(Image(panel.rendered("png")))
