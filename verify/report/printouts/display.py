"""A result or a verdict as Markdown with typeset mathematics, for Jupyter to display."""

from collections.abc import Iterator

from verify.deciding.verdicts import Verdict
from verify.language.printing import typeset
from verify.proof.results import Result
from verify.report.checklist import Entry
from verify.report.document import Block, Heading, Mark, Maths, Paragraph, listed
from verify.report.printouts.evidence import Evidence
from verify.report.printouts.references import References
from verify.report.printouts.results import ResultPrinter
from verify.report.printouts.statements import stated
from verify.report.printouts.values import refutation
from verify.report.printouts.verdicts import TONES
from verify.report.writers.markdown import Markdown


def markdown(shown: Result | Verdict) -> str:
    blocks = _result(shown) if isinstance(shown, Result) else _verdict(shown)
    return Markdown(is_github=False, image=lambda *_: "", has_links=False).blocks(list(blocks))


def _result(result: Result) -> Iterator[Block]:
    """It is checked first. The property test and the figures would take too long for a glance."""
    entry = Entry.of(result)
    entry.add_proof(result)
    yield Heading(2, result.title)
    yield from ResultPrinter(References(), "").body(result, Evidence(entry))


def _verdict(verdict: Verdict) -> Iterator[Block]:
    mark, statement = Mark(TONES[verdict.kind], verdict.kind), verdict.statement
    yield from stated(statement, conclusion="Claim")
    if verdict.counterexample is not None:
        yield Paragraph([mark, " ", *refutation(verdict.counterexample, statement)])
    elif verdict.provisos:
        provisos = listed([[Maths(typeset(each))] for each in verdict.provisos], " and ")
        yield Paragraph([mark, " It holds provided that ", *provisos, "."])
    else:
        yield Paragraph([mark, f" {verdict.reason}"])
    if verdict.hint:
        yield Paragraph([f"Hint: {verdict.hint}"])
