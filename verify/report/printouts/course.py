"""A handout: one result, several, or a whole course with its contents and its checklist."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, groupby

from verify.kernel.axioms import FOUNDATIONS
from verify.language.printing import typeset
from verify.language.terms import in_order
from verify.proof.results import Figure, Result
from verify.report.checklist import Entry
from verify.report.document import (
    Block,
    Box,
    Contents,
    Document,
    Heading,
    Image,
    Inline,
    Link,
    Paragraph,
    Picture,
    Runnable,
    Strong,
    Table,
    Text,
)
from verify.report.printouts.evidence import Evidence
from verify.report.printouts.references import References
from verify.report.printouts.results import ResultPrinter, kind, status
from verify.report.printouts.statements import displayed, stated, symbols

_INTRODUCTION = (
    "Each proof here was checked step by step, for all sizes, and each reason at the right is one "
    "that the check used. Each claim was also tested on samples that meet its hypotheses."
)


@dataclass(frozen=True)
class Options:
    title: str | None = None
    detail: bool = False
    is_course: bool = False
    draw: Callable[[Figure], Sequence[Image]] = lambda figure: ()
    address: Callable[[Result], str] = lambda result: repr(result.name)
    """The arguments by which a notebook finds a result."""


def handout(checked: Mapping[Result, Evidence], options: Options) -> Document:
    return _Handout(checked, options).document()


def _package(result: Result) -> str:
    return result.module.rpartition(".")[0] or result.module


def _title_of(package: str) -> str:
    """A package's `TITLE`, or else its name in words."""
    words = package.rpartition(".")[2].replace("_", " ").strip()
    return str(getattr(sys.modules.get(package), "TITLE", words[:1].upper() + words[1:]))


def _summary_of(package: str) -> list[Block]:
    first = (getattr(sys.modules.get(package), "__doc__", "") or "").strip().partition("\n\n")[0]
    is_news = first and first.rstrip(".").lower() != _title_of(package).lower()
    return [Paragraph([" ".join(first.split())], leads=True)] if is_news else []


class _Handout:
    def __init__(self, checked: Mapping[Result, Evidence], options: Options) -> None:
        self._checked, self._options, self._figures = checked, options, count(1)
        self._chapters = [(package, list(run)) for package, run in groupby(checked, _package)]
        self._has_chapters = options.is_course and len(self._chapters) > 1
        numbers = (
            [
                f"{c}.{k + 1}"
                for c, (_, run) in enumerate(self._chapters, 1)
                for k in range(len(run))
            ]
            if self._has_chapters
            else [str(k + 1) for k in range(len(checked))]
        )
        self._references = References()
        for (result, evidence), number in zip(checked.items(), numbers, strict=True):
            anchor, name = f"result-{number.replace('.', '-')}", f"{kind(evidence.entry)} {number}"
            self._references.printed[result] = Link(anchor, name, result.title)

    def document(self) -> Document:
        options, results = self._options, list(self._checked)
        is_alone = len(results) == 1 and not options.is_course and options.title is None
        blocks: list[Block] = [Runnable("from verify.notebooks import draw, recheck")]
        if options.is_course:
            blocks += [Paragraph([_INTRODUCTION]), Heading(1, "Contents"), Contents()]
        for number, (package, run) in enumerate(self._chapters, 1):
            if self._has_chapters:
                blocks.append(Heading(1, _title_of(package), str(number), f"chapter-{number}"))
                blocks += _summary_of(package)
            for result in run:
                link = self._references.printed[result]
                blocks += [] if is_alone else [Heading(2, result.title, link.text, link.anchor)]
                blocks += self._result(result, link.anchor)
        blocks += [*self._cited(), *self._foundations()]
        blocks += self._checklist() if options.is_course else []
        return Document(options.title or (results[0].title if is_alone else self._title()), blocks)

    def _title(self) -> str:
        packages = [package for package, _ in self._chapters]
        roots = {package.partition(".")[0] for package in packages}
        if not self._options.is_course or len(roots) > 1:
            return "Theorems and their proofs"
        return _title_of(packages[0] if len(packages) == 1 else roots.pop())

    def _result(self, result: Result, anchor: str) -> Iterator[Block]:
        evidence, address = self._checked[result], self._options.address(result)
        yield from ResultPrinter(self._references, anchor, self._options.detail).body(
            result, evidence
        )
        if evidence.entry.status == "failed":
            return
        yield Runnable(f"recheck({address})", f"{status(evidence.entry).text}\n")
        for place, figure in enumerate(result.figures, 1):
            if panels := self._options.draw(figure):
                number = next(self._figures)
                caption: Text = [Strong(f"Figure {number}."), " ", figure.caption]
                code = f"draw({address}, number={place})"
                yield Picture(f"figure-{number}", panels, caption, figure.caption, code)

    def _cited(self) -> Iterator[Block]:
        if self._references.cited:
            yield Heading(1, "Results that are cited", anchor="cited")
            yield Paragraph(["Their proofs were checked too, but are not printed."], leads=True)
        for result, link in self._references.cited.items():
            source = f" ({result.source})" if result.source else ""
            title: Text = [Strong(f"{link.text}."), f" {result.title}{source}"]
            yield Paragraph(title, leads=True, anchor=link.anchor)
            yield Box("neutral", stated(result.statement))

    def _foundations(self) -> Iterator[Block]:
        if self._references.foundations:
            yield Heading(1, "Foundations", anchor="foundations")
            yield Paragraph(["These textbook facts are taken without proof."], leads=True)
        for name, link in self._references.foundations.items():
            formula = FOUNDATIONS[name].fact.formula
            title: list[Inline] = [Strong(f"{link.text}."), f" {link.gloss}. For "]
            title += [*symbols(in_order(formula.free)), ":"]
            yield Paragraph(title, leads=True, anchor=link.anchor)
            yield displayed([typeset(formula)])

    def _checklist(self) -> Iterator[Block]:
        entries = {result: evidence.entry for result, evidence in self._checked.items()}
        counts = Counter(status(entry).text for entry in entries.values())
        yield Heading(1, "Checklist", anchor="checklist")
        yield Paragraph([", ".join(f"{n} {word}" for word, n in counts.items()) + "."], leads=True)
        rows: list[list[Text]] = []
        for result, entry in entries.items():
            link = self._references.printed[result]
            number = Link(link.anchor, link.text.rpartition(" ")[2])
            rows.append([[number], [result.title], [status(entry)], [_samples(entry)]])
        yield Table(["No.", "Result", "Check", "Samples"], rows, [1, 9, 2.6, 1.6])


def _samples(entry: Entry) -> str:
    return f"{entry.samples:,}" if entry.status == "proved" and entry.samples is not None else ""
