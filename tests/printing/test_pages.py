"""Where the pages of a PDF break."""

import io

import pytest
from pypdf import PdfReader

from verify.report.document import Box, Document, Line, Paragraph, Step, Steps
from verify.report.writers import pdf
from verify.typeset.nodes import Word


def step(word, depth=0):
    return Step([Line((Word(word),))], depth=depth)


def pages(*blocks):
    written = pdf.write(Document("Pages", blocks), "files").content
    return [page.extract_text() for page in PdfReader(io.BytesIO(written)).pages]


def are_together(texts, first, second):
    return any(first in text and second in text for text in texts)


@pytest.mark.parametrize("filling", range(36, 46))
def test_a_block_keeps_its_opening_and_a_proof_its_last_step(filling):
    steps = [*[step("filler")] * filling, step("Suppose"), step("inside", 1), step("Hence")]
    texts = pages(Steps(steps))
    assert are_together(texts, "Suppose", "inside")
    assert are_together(texts, "inside", "Hence")


def test_a_box_of_more_than_a_page_is_split_and_loses_nothing():
    texts = pages(Box("neutral", [Paragraph(["word " * 2000])]))
    assert len(texts) > 1
    assert "".join(texts).count("word") == 2000


def test_a_statement_of_under_half_a_page_is_not_split():
    statement = Steps([step("Let"), *[step("given")] * 16, step("Then")])
    texts = pages(*[Paragraph(["filler"])] * 30, Box("neutral", [statement]))
    assert len(texts) == 2
    assert are_together(texts, "Let", "Then")
