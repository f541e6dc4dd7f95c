"""The checklist: one entry for each result, with what its two checks found."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from verify.proof.errata import Erratum
from verify.proof.errors import ProofError
from verify.proof.results import Result, Theorem

if TYPE_CHECKING:
    from verify.numeric.checking import Report

_MARKS = {"proved": "✓", "erratum": "!", "failed": "✗", "": "·"}
_PASSED = {"theorem": "proved", "example": "example, proved", "count": "count, proved"}


@dataclass
class Entry:
    """Plain data, so that it can pass between processes and be written as JSON."""

    name: str
    title: str
    source: str
    kind: str
    status: str = ""
    """`proved`, `erratum` or `failed`, or empty while the proof is not checked."""
    samples: int | None = None
    foundations: list[str] = field(default_factory=list)
    unsampled: list[str] = field(default_factory=list)
    counterexample: str | None = None
    repair: str | None = None
    errors: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, result: Result) -> Entry:
        repair = result.repair.name if isinstance(result, Erratum) else None
        return cls(result.name, result.title, result.source, result.kind, repair=repair)

    def add_proof(self, result: Result) -> None:
        try:
            if isinstance(result, Theorem):
                self.foundations = result.check().foundations
                self.status = self.status or "proved"
            elif isinstance(result, Erratum):
                self.counterexample = str(result.refute())
                self.status = self.status or "erratum"
        except ProofError as error:
            self.fail(str(error))

    def add_property(self, result: Result, report: Report) -> None:
        self.samples, self.unsampled = report.samples, [str(part) for part in report.unsampled]
        found = report.counterexample
        if isinstance(result, Erratum):
            if found is None:
                self.fail(f"{result.place}: no sample refutes this erratum")
        elif found is not None:
            self.counterexample = str(found)
            self.fail(
                f"{result.place}: the claim is false\n    {found.claim}\nCounterexample: {found}"
            )
        elif report.problem is not None:
            self.fail(f"{result.place}: {report.problem}")

    def fail(self, message: str) -> None:
        self.status = "failed"
        self.errors.append(message)

    def join(self, other: Entry) -> None:
        """Take in what the result's other check found."""
        self.status = "failed" if other.status == "failed" else self.status or other.status
        self.samples = self.samples if other.samples is None else other.samples
        self.counterexample = self.counterexample or other.counterexample
        self.foundations += other.foundations
        self.unsampled += other.unsampled
        self.errors += other.errors


def _verdict(entry: Entry) -> str:
    if entry.status == "proved":
        return _PASSED[entry.kind]
    return {"erratum": "refuted", "failed": "FAILED", "": "proof not run"}[entry.status]


def _samples(entry: Entry) -> str:
    return "" if entry.samples is None or entry.kind == "erratum" else f"{entry.samples:,} samples"


def _notes(entry: Entry) -> Iterator[str]:
    for part in entry.unsampled:
        yield f"no sample can test: {part}"
    if entry.counterexample:
        yield f"counterexample: {entry.counterexample}"
    if entry.repair:
        yield f"repaired by {entry.repair}"


def checklist(entries: Sequence[Entry], width: int) -> Iterator[tuple[str, str]]:
    """Lines of text, each with the status by which to colour it, if any."""
    names = max(len(entry.name) for entry in entries)
    verdicts = max(len(_verdict(entry)) for entry in entries)
    for entry in entries:
        head = f"{_MARKS[entry.status]} {entry.name:{names}}  {_verdict(entry):{verdicts}}"
        yield f"{head}  {_samples(entry):>14}".rstrip(), entry.status
        for note in [described(entry), *_notes(entry)]:
            for line in textwrap.wrap(
                note, width, initial_indent=" " * 4, subsequent_indent=" " * 6
            ):
                yield line, ""
    counts = {word: sum(e.status == word for e in entries) for word in _MARKS}
    words = {"proved": "proved", "erratum": "refuted as printed", "failed": "failed", "": "not run"}
    yield ", ".join(f"{n} {words[status]}" for status, n in counts.items() if n), ""


def described(entry: Entry) -> str:
    return f"{entry.title} ({entry.source})" if entry.source else entry.title
