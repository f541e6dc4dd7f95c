"""A checked derivation as numbered steps, each with the reasons that the kernel used.

Unless detail is asked for, what is routine is folded: a run of links by algebra alone, a base case
by algebra, and the lines that only restate what a block has shown.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from verify.language.printing import typeset
from verify.language.terms import Term
from verify.language.unfolding import conjuncts
from verify.proof import derivation as checked
from verify.proof.derivation import Derivation, Reason
from verify.report.document import Inline, Line, Link, Step, Steps, Text, listed
from verify.report.printouts.expansions import expansion
from verify.report.printouts.references import References
from verify.report.printouts.statements import Abbreviations, shapes
from verify.report.printouts.values import SIGNS
from verify.typeset.nodes import Row, Space, Symbol, Word

DEFINED = "D"
"""The mark of what the hypotheses say by being defined."""
_ALGEBRA = (Reason("method", "algebra"),)
_DERIVATIVES = ("gradient", "hessian")
_UNMARKED = {
    "proviso": "the proviso",
    "base": "the hypotheses at 0",
}


def sentence(*parts: str | Row) -> Row:
    return tuple(n for part in parts for n in ((Word(part),) if isinstance(part, str) else part))


def _joined(rows: Sequence[Row], between: str) -> Row:
    return sentence(*[part for row in rows for part in (between, row)][1:])


def _is_algebra(link: checked.Line) -> bool:
    return link.formula.op == "eq" and link.reasons == _ALGEBRA


def _is_routine(link: checked.Line) -> bool:
    """The kernel's algebra also takes derivatives, which a reader wants to see done."""
    return _is_algebra(link) and not any(
        part.op in _DERIVATIVES for part in link.formula.subterms()
    )


@dataclass
class ProofPrinter:
    """Steps are numbered as they are printed, so a block has its number where it opens."""

    anchor: str
    references: References
    names: Abbreviations
    detail: bool
    marks: dict[str, str] = field(default_factory=dict)
    """The anchor of each hypothesis that is in force."""
    letter: str = "H"
    """With which hypotheses are marked."""
    _numbers: dict[str, Link] = field(default_factory=dict)
    _titled: set[Link] = field(default_factory=set)

    def steps(self, derivation: Derivation, ending: str = "Hence the claim.") -> Steps:
        steps = list(self._entries(derivation.entries, 0))
        return Steps([*steps, Step([Line(sentence(ending), self._why(derivation.conclusion))])])

    def _reason(self, reason: Reason) -> Inline:
        if reason.kind == "step":
            return self._numbers[reason.label]
        if reason.kind == "hypothesis" and reason.label not in _UNMARKED:
            mark = DEFINED if reason.label == "defined" else reason.label
            if mark in self.marks:
                return Link(self.marks[mark], f"({self._marked(mark)})")
            return "the hypotheses"  # a condition that is one of them, in other words
        if reason.lemma is not None:
            return self._cited(self.references.result(reason.lemma))
        if reason.kind == "foundation":
            return self._cited(self.references.foundation(reason.label))
        return _UNMARKED.get(reason.label, reason.label)

    def _cited(self, link: Link) -> Link:
        """Its title is given the first time."""
        is_known = link in self._titled
        self._titled.add(link)
        return replace(link, gloss="") if is_known else link

    def _why(self, line: checked.Line) -> Text:
        reasons = [[self._reason(each)] for each in line.reasons if each.label != "nothing"]
        return ["by ", *listed(reasons)] if reasons else []

    def _numbered(self, number: int, lines: Sequence[Line], depth: int, start: Row = ()) -> Step:
        shown = len(self._numbers) + 1
        link = self._numbers[str(number)] = Link(f"{self.anchor}-step-{shown}", f"({shown})")
        return Step(lines, link.text, start, depth, link.anchor)

    def _introduced(self, terms: Sequence[Term], depth: int) -> Iterator[Step]:
        for definition in self.names.new_in(terms):
            yield Step([Line(sentence("Write ", definition, "."))], depth=depth)

    def _entries(self, entries: Sequence[checked.Entry], depth: int) -> Iterator[Step]:
        for entry in entries:
            if isinstance(entry, checked.Block):
                yield from self._block(entry, depth)
            elif isinstance(entry, checked.Links):
                yield from self._introduced([link.formula for link in entry.links], depth)
                start = typeset(entry.links[0].formula.args[0])
                yield self._numbered(entry.number, list(self._links(entry.links)), depth, start)
            elif entry.number:
                yield from self._introduced([entry.formula], depth)
                yield self._numbered(entry.number, self._lines(entry), depth)
            elif self.detail or any(reason.kind != "step" for reason in entry.reasons):
                yield from self._restated("So ", entry, depth)

    def _lines(self, line: checked.Line) -> list[Line]:
        if not line.witnesses:
            return [Line(typeset(line.formula), self._why(line)), *self._expansion(line)]
        taken = sentence("Take ", _joined(shapes(line.witnesses), " and "), " such that: ")
        conditions = _joined(list(map(typeset, conjuncts(line.formula))), "; ")
        return [Line(sentence(taken, conditions, "."), self._why(line))]

    def _links(self, links: Sequence[checked.Line]) -> Iterator[Line]:
        for is_routine, group in groupby(links, _is_routine):
            run = list(group)
            is_folded = is_routine and len(run) > 1 and not self.detail
            for link in run[-1:] if is_folded else run:
                note = [f"by algebra, in {len(run)} steps"] if is_folded else self._why(link)
                yield Line((SIGNS[link.formula.op], *typeset(link.formula.args[1])), note)
                yield from self._expansion(link)

    def _expansion(self, line: checked.Line) -> list[Line]:
        common = expansion(line.formula) if self.detail and _is_algebra(line) else None
        if common is None:
            return []
        return [Line(sentence((Space(True),), "as both sides come to ", typeset(common)))]

    def _restated(self, opening: str, line: checked.Line, depth: int) -> Iterator[Step]:
        yield from self._introduced([line.formula], depth)
        yield Step([Line(sentence(opening, typeset(line.formula)), self._why(line))], depth=depth)

    def _block(self, block: checked.Block, depth: int) -> Iterator[Step]:
        formulas = [formula for _, formula in block.given]
        formulas += [block.conclusion.formula] if block.base is not None else []
        yield from self._introduced(formulas, depth)
        supposed = list(map(self._supposed, block.given))
        if block.base is not None:
            lines = self._induction(block, block.base)
        elif block.variables:
            variables = _joined(shapes(block.variables), " and ")
            condition = sentence(", with ", *supposed) if supposed else ()
            lines = [Line(sentence("Let ", variables, " be arbitrary", condition, "."))]
        else:
            lines = [Line(sentence("Suppose ", *supposed, "."))]
        opening = self._numbered(block.conclusion.number, lines, depth)
        outer, self.marks = self.marks, self.marks | {m: opening.anchor for m, _ in block.given}
        yield opening
        yield from self._entries(block.entries, depth + 1)
        self.marks = outer
        if self.detail and block.base is None:
            yield from self._restated(f"So {opening.label} shows: ", block.conclusion, depth)

    def _induction(self, block: checked.Block, base: checked.Line) -> list[Line]:
        name, (hypothesis, *guards) = typeset(block.variables[0]), block.given
        at_zero = (*name, SIGNS["eq"], Symbol("0"))
        case = sentence("It holds at ", at_zero, ".")
        if self.detail or any(reason.kind not in ("method", "step") for reason in base.reasons):
            case = sentence("At ", at_zero, ": ", typeset(base.formula))
        supposed = [sentence("(IH): it holds at ", name)]
        if guards or self.detail:
            supposed = list(map(self._supposed, [hypothesis, *guards]))
        return [
            Line(sentence("By induction, ", typeset(block.conclusion.formula), ".")),
            Line(case, self._why(base)),
            *(
                Line(sentence("Also suppose " if number else "Now suppose ", each, "."))
                for number, each in enumerate(supposed)
            ),
        ]

    def _supposed(self, hypothesis: tuple[str, Term]) -> Row:
        return sentence(f"({self._marked(hypothesis[0])}): ", typeset(hypothesis[1]))

    def _marked(self, mark: str) -> str:
        return self.letter + mark[1:] if mark.startswith("H") else mark
