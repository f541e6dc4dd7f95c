"""The pytest entry point of `verify`.

pytest imports this in every run of every project. So it stands outside the package, and imports
nothing of it until a file that states results turns up.
"""

from __future__ import annotations

import re
from collections.abc import Generator
from pathlib import Path

import pytest

_IMPORTS = re.compile(rb"^(\xef\xbb\xbf)?\s*(from|import)\s+verify\b", re.MULTILINE)
_STATES = re.compile(rb"@\s*(\w+\.)*(theorem|erratum)\b|\b(theorem|erratum)\s*(\(|as\s)")


def uses_verify(path: Path, sign: re.Pattern[bytes] = _STATES) -> bool:
    """Whether a file imports `verify` and shows this sign, by default that of stating a result."""
    if path.suffix != ".py" or path.name == "conftest.py":
        return False
    try:
        source = path.read_bytes()
    except OSError:
        return False  # pytest reports this itself, if the file is a test
    return b"verify" in source and bool(_IMPORTS.search(source) and sign.search(source))


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    found = yield
    if not uses_verify(file_path):
        return found
    from verify.plugin import results_file

    return [results_file(file_path, parent), *(c for c in found if type(c) is not pytest.Module)]


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    reports = [
        report
        for outcome in ("passed", "failed")
        for report in terminalreporter.stats.get(outcome, ())
        if hasattr(report, "checklist_entry")
    ]
    if reports:
        from verify.plugin import write_checklist

        write_checklist(terminalreporter, reports)
