"""A Jupyter notebook of format 4.5, with the output that its cells give."""

import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import Any

from verify.report import document as model
from verify.report.writers import Written
from verify.report.writers.markdown import Markdown, plain

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
Cell = dict[str, Any]


def write(document: model.Document, folder: str) -> Written:
    writer = Markdown(False, lambda _, number: f"attachment:{number}.png", document.contents)
    cells = [_cell("markdown", f"# {plain(document.title)}"), *_cells(document.blocks, writer)]
    for number, cell in enumerate(cells, 1):
        cell["id"] = f"cell-{number}"
    for number, cell in enumerate((c for c in cells if c["cell_type"] == "code"), 1):
        cell["execution_count"] = number
    notebook = {"cells": cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    return Written((json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode())


def _cell(kind: str, source: str, **more: object) -> Cell:
    return {"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True), **more}


def _cells(blocks: Sequence[model.Block], writer: Markdown) -> Iterator[Cell]:
    pending: list[model.Block] = []
    for block in blocks:
        if pending and isinstance(block, model.Heading | model.Runnable | model.Picture):
            yield _cell("markdown", writer.blocks(pending))
            pending = []
        if isinstance(block, model.Runnable):
            printed = {"output_type": "stream", "name": "stdout", "text": [block.output]}
            yield _cell("code", block.code, outputs=[printed] * bool(block.output))
        elif isinstance(block, model.Picture):
            yield from _picture(block, writer)
        else:
            pending.append(block)
    if pending:
        yield _cell("markdown", writer.blocks(pending))


def _picture(picture: model.Picture, writer: Markdown) -> Iterator[Cell]:
    images = [{"image/png": b64encode(panel.rendered("png")).decode()} for panel in picture.panels]
    if picture.code:
        outputs = [{"output_type": "display_data", "data": data, "metadata": {}} for data in images]
        yield _cell("code", picture.code, outputs=outputs)
        yield _cell("markdown", writer.blocks([model.Paragraph(picture.caption)]))
    else:
        attachments = {f"{number}.png": data for number, data in enumerate(images, 1)}
        yield _cell("markdown", writer.blocks([picture]), attachments=attachments)
