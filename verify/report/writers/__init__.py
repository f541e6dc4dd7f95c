"""One writer for each format. They know documents, and nothing of theorems.

A writer's `write(document, folder)` gives the file's bytes, and any files that go into the folder
beside it. They are imported when first used, since some need heavy libraries.
"""

from typing import NamedTuple


class Written(NamedTuple):
    content: bytes
    beside: dict[str, bytes] = {}  # noqa: RUF012
