"""A checked worksheet, written back with each step marked where it stands."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile
from operator import itemgetter
from pathlib import Path
from typing import TypeAlias, TypeVar

from verify.reader import Context, FileError
from verify.reader.files import formulas_of, is_latex
from verify.reader.scanning.pieces import Maths as Scanned
from verify.reader.tokens import Source, Token
from verify.report.document import (
    Block,
    Box,
    Document,
    Heading,
    Inline,
    Line,
    Mark,
    Maths,
    Paragraph,
    Step,
    Steps,
    listed,
)
from verify.report.findings import VERDICTS, Finding, Sheet, verdict_counts
from verify.report.printouts.transcript import Break, Formula, latex_of, transcript
from verify.report.printouts.verdicts import TONES, explanation, mark, remedies
from verify.typeset.nodes import Row, Space, Symbol, continues
from verify.typeset.parsing import parse_or_quote

Entry: TypeAlias = Finding | Context
Placed = TypeVar("Placed", bound=Entry)


def marked(sheets: Sequence[Sheet], context: Sequence[Path] = ()) -> Document:
    if len(sheets) == 1:
        return Document(Path(sheets[0].file).name, list(_sheet(sheets[0], context)))
    blocks: list[Block] = [_summary(sheets)]
    for number, sheet in enumerate(sheets, 1):
        blocks += [Heading(1, sheet.file, anchor=f"file-{number}"), *_sheet(sheet, context)]
    return Document(f"{len(sheets)} worksheets", blocks)


def unmarked(source: Source, formulas: Sequence[Scanned]) -> list[Block]:
    """Markdown that was not checked, as it stands."""
    return list(_Marker(source, []).blocks(formulas, is_latex=False))


def _summary(sheets: Sequence[Sheet]) -> Paragraph:
    counts = verdict_counts(sheets)
    marks = [[Mark(TONES[kind], f"{counts[kind]} {kind}")] for kind in VERDICTS if counts[kind]]
    total = f"{counts.total()} claim{'s' * (counts.total() != 1)}"
    return Paragraph([total, ": " * bool(marks), *listed(marks, between=" ")])


def _sheet(sheet: Sheet, context: Sequence[Path]) -> Iterator[Block]:
    try:
        if sheet.error:
            raise FileError(sheet.error)
        sources = formulas_of(Path(sheet.file), context)
    except FileError as error:
        yield Box(
            "bad",
            [Paragraph([Mark("bad", "not checked"), f" The file cannot be checked: {error}."])],
        )
        return
    yield _summary([sheet])
    findings, others = _by_source(sheet.findings), _by_source(sheet.context)
    for source, formulas in sources.items():
        key = source.file, source.cell
        yield from [Heading(2, f"From {Path(source.file).name}")] if source.file else []
        marker = _Marker(source, findings.pop(key, []), others.get(key, []))
        yield from marker.blocks(formulas, is_latex(Path(sheet.file)))
    yield from (explanation(finding) for left in findings.values() for finding in left)
    yield from remedies(sheet)


def _by_source(entries: Sequence[Placed]) -> dict[tuple[str | None, int | None], list[Placed]]:
    found: dict[tuple[str | None, int | None], list[Placed]] = {}
    for entry in entries:
        found.setdefault((entry.position.file, entry.position.cell), []).append(entry)
    return found


def _marks(entries: Sequence[Entry]) -> list[Inline]:
    marks = [mark(e) if isinstance(e, Finding) else Mark("neutral", e.role) for e in entries]
    return listed([[each] for each in marks], between=" ")


@dataclass
class _Marker:
    source: Source
    findings: list[Finding]
    context: Sequence[Context] = ()
    _text: list[Inline] = field(default_factory=list)
    _unexplained: list[Finding] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.findings = sorted(self.findings, key=self._offset, reverse=True)
        self.context = sorted(self.context, key=self._offset)

    def _offset(self, entry: Entry) -> int:
        starts = self.source.line_starts
        return starts[min(entry.position.line, len(starts)) - 1] + entry.position.column - 1

    def _links(self, formula: Formula, findings: Sequence[Finding]) -> list[Entry]:
        """With the later links that are no claims, which a verdict must not seem to cover."""
        if not findings:
            return []
        start = bisect_right(self.context, self._offset(findings[0]), key=self._offset)
        end = bisect_left(self.context, formula.end, key=self._offset)
        return sorted([*findings, *self.context[start:end]], key=self._offset)

    def _before(self, offset: int) -> list[Finding]:
        """Those that are not yet marked."""
        taken = []
        while self.findings and self._offset(self.findings[-1]) < offset:
            taken.append(self.findings.pop())
        return taken

    def blocks(self, formulas: Sequence[Scanned], is_latex: bool) -> Iterator[Block]:
        of_sentences: list[Finding] = []
        for part in transcript(self.source, formulas, is_latex):
            if isinstance(part, str):
                text = part if self._text else part.lstrip()
                self._text += [text] * bool(text)
            elif isinstance(part, Break):
                yield from self._paragraph([*of_sentences, *self._before(part.offset)])
                yield from [part.block] if part.block else []
                of_sentences = []
            elif part.is_displayed:
                yield from self._paragraph([*of_sentences, *self._before(part.start)], leads=True)
                yield from self._display(part, self._before(part.end))
                of_sentences = []
            else:
                of_sentences += self._before(part.start)
                self._text.append(Maths(_typeset(part.tokens)))
                self._mark(self._links(part, self._before(part.end)))

    def _mark(self, entries: Sequence[Entry]) -> None:
        self._text += [" ", *_marks(entries)] if entries else []
        self._unexplained += [entry for entry in entries if isinstance(entry, Finding)]

    def _paragraph(self, findings: Sequence[Finding], leads: bool = False) -> Iterator[Block]:
        self._mark(findings)
        if any(not isinstance(part, str) or part.strip(" .,") for part in self._text):
            yield Paragraph(self._text, leads=leads)
        yield from _explained(self._unexplained)
        self._text, self._unexplained = [], []

    def _display(self, formula: Formula, findings: list[Finding]) -> Iterator[Block]:
        """Each claim starts a line at its relation, and the lines of a chain are aligned."""
        steps: list[tuple[Row, list[Line]]] = []
        places = [(self._offset(entry), entry) for entry in self._links(formula, findings)]
        for tokens, own in _cut(formula.tokens, places):
            row = tuple(dropwhile(lambda node: isinstance(node, Space), _typeset(tokens)))
            first = row[0] if row else None
            # A row that starts with + or − is the rest of the step above.
            goes_on = steps and steps[-1][1] and not own
            if goes_on and isinstance(first, Symbol) and first.role == "sign":
                above = steps[-1][1].pop()
                whole = (*above.formula, Symbol(first.text, "binary"), *row[1:])
                steps[-1][1].append(Line(whole, above.note))
                continue
            line = Line(row, _marks(own))
            if steps and continues(row):
                steps[-1][1].append(line)
            elif row or own:
                steps.append(((), [line]) if own else (row, []))
        if steps:
            yield Steps([Step(ls, start=s) if ls else Step([Line(s)]) for s, ls in steps])
        yield from _explained(findings)


def _explained(findings: Sequence[Finding]) -> Iterator[Block]:
    return (explanation(f) for f in findings if f.verdict != "proved" or f.derivation)


def _typeset(tokens: Sequence[Token]) -> Row:
    return parse_or_quote(latex_of(tokens))


def _cut(
    tokens: Sequence[Token], places: list[tuple[int, Entry]]
) -> list[tuple[list[Token], list[Entry]]]:
    """At the end of each row and at each entry, though never inside braces or a matrix."""
    cuts: list[tuple[list[Token], list[Entry]]] = [([], [])]
    depth = done = 0
    for token in tokens:
        reached = bisect_right(places, token.offset, done, key=itemgetter(0))
        due, done = [entry for _, entry in places[done:reached]], reached
        if not depth and (due or token.text == "\\\\"):
            cuts.append(([], []))
        cuts[-1][1].extend(due)
        if depth or token.text not in ("\\\\", "&"):
            cuts[-1][0].append(token)
        depth += (token.text in ("{", r"\begin")) - (token.text in ("}", r"\end") and depth > 0)
    cuts[-1][1].extend(entry for _, entry in places[done:])
    return cuts
