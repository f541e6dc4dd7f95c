"""A verdict on one step of a worksheet: its mark, and the box that explains it."""

import re

from verify.language.printing import typeset
from verify.language.statements import Statement
from verify.report.document import Block, Box, Listing, Mark, Maths, Paragraph, Strong, Text, Tone
from verify.report.entries import details
from verify.report.findings import FAILING, VERDICTS, Finding
from verify.report.printouts.values import refutation

TONES: dict[str, Tone] = {
    **dict.fromkeys(VERDICTS, "doubtful"),
    **dict.fromkeys(FAILING, "bad"),
    "proved": "good",
    "conditional": "neutral",
}


def mark(finding: Finding) -> Mark:
    return Mark(TONES[finding.verdict], finding.verdict)


def explanation(finding: Finding) -> Box:
    """It says what the terminal says, with the step and the counterexample typeset."""
    place = str(finding.position)
    blocks: list[Block] = [Paragraph([mark(finding), f" at {place}"], leads=True)]
    for label, words in details(finding):
        text: Text = [words]
        if label == "step" and finding.term is not None:
            text = [Maths(typeset(finding.term))]
        elif label == "counterexample" and finding.term is not None and finding.found is not None:
            text = refutation(finding.found, Statement((), finding.term))
        if words:
            blocks.append(
                Paragraph([Strong(f"{label.capitalize()}:"), " ", *text] if label else text)
            )
    if finding.derivation:
        # Its reasons stand at a terminal's right margin, and a page has another.
        lines = (re.sub(r"(?<=\S) {3,}|^ {24,}", "    ", line) for line in finding.derivation)
        blocks.append(Listing("\n".join(lines)))
    return Box(TONES[finding.verdict], blocks)
