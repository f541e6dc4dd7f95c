"""A checked worksheet, written back with each step marked where it stands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise
from pathlib import Path

from verify.reader import FileError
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
from verify.report.findings import VERDICTS, Finding, Sheet
from verify.report.printouts.transcript import Break, Formula, transcript
from verify.report.printouts.verdicts import TONES, explanation, mark
from verify.typeset.nodes import Row, Space, Symbol, continues
from verify.typeset.parsing import parse_or_quote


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
    counts = Counter(finding.verdict for sheet in sheets for finding in sheet.findings)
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
    left = list(sheet.findings)
    for source, formulas in sources.items():
        own = [f for f in left if (f.position.file, f.position.cell) == (source.file, source.cell)]
        left = [finding for finding in left if not any(finding is other for other in own)]
        yield from [Heading(2, f"From {Path(source.file).name}")] if source.file else []
        yield from _Marker(source, own).blocks(formulas, is_latex(Path(sheet.file)))
    yield from (explanation(finding) for finding in left)


@dataclass
class _Marker:
    source: Source
    findings: list[Finding]
    _text: list[Inline] = field(default_factory=list)
    _unexplained: list[Finding] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.findings = sorted(self.findings, key=self._offset, reverse=True)

    def _offset(self, finding: Finding) -> int:
        starts = self.source.line_starts
        return starts[min(finding.position.line, len(starts)) - 1] + finding.position.column - 1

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
                self._mark(self._before(part.end))

    def _mark(self, findings: Sequence[Finding]) -> None:
        self._text += [part for finding in findings for part in (" ", mark(finding))]
        self._unexplained += findings

    def _paragraph(self, findings: Sequence[Finding], leads: bool = False) -> Iterator[Block]:
        self._mark(findings)
        if any(not isinstance(part, str) or part.strip(" .,") for part in self._text):
            yield Paragraph(self._text, leads=leads)
        yield from _explained(self._unexplained)
        self._text, self._unexplained = [], []

    def _display(self, formula: Formula, findings: list[Finding]) -> Iterator[Block]:
        """Each claim starts a line at its relation, and the lines of a chain are aligned."""
        steps: list[tuple[Row, list[Line]]] = []
        places = [(self._offset(finding), finding) for finding in findings]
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
            line = Line(row, listed([[mark(finding)] for finding in own], between=" "))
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
    """A space keeps a command apart from a letter that a macro put after it."""
    texts = [token.text for token in tokens]
    return parse_or_quote(
        "".join(
            text + " " * (text[1:].isalpha() and after[:1].isalpha())
            for text, after in pairwise([*texts, ""])
        )
    )


def _cut(
    tokens: Sequence[Token], places: list[tuple[int, Finding]]
) -> list[tuple[list[Token], list[Finding]]]:
    """At the end of each row and at each finding, though never inside braces or a matrix."""
    cuts: list[tuple[list[Token], list[Finding]]] = [([], [])]
    depth = 0
    for token in tokens:
        due = [finding for offset, finding in places if offset <= token.offset]
        places = places[len(due) :]
        if not depth and (due or token.text == "\\\\"):
            cuts.append(([], []))
        cuts[-1][1].extend(due)
        if depth or token.text not in ("\\\\", "&"):
            cuts[-1][0].append(token)
        depth += (token.text in ("{", r"\begin")) - (token.text in ("}", r"\end") and depth > 0)
    cuts[-1][1].extend(finding for _, finding in places)
    return cuts
