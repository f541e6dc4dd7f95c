"""Under pytest, each result is two items, `NAME::proof` and `NAME::property`."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from shutil import get_terminal_size
from typing import Any

import pytest

from verify.catalogue import defined_in, position
from verify.language.sorts import StatementError
from verify.proof.errors import Place, ProofError, explained
from verify.proof.results import Result
from verify.report.checklist import Entry, checklist

_COLOURS = {"proved": "green", "erratum": "yellow", "failed": "red"}


def results_file(path: Path, parent: pytest.Collector) -> pytest.Module:
    plugins = parent.config.pluginmanager
    if not plugins.has_plugin(__name__):
        plugins.register(sys.modules[__name__], __name__)
    return ResultsFile.from_parent(parent, path=path)


class ResultsFile(pytest.Module):
    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        try:
            module = self.obj
        except (StatementError, ProofError) as error:
            raise self.CollectError(str(explained(error, Place(str(self.path), 1)))) from None
        for result in defined_in(module):
            yield Checks.from_parent(self, name=result.name, result=result)
        yield from super().collect()

    def istestfunction(self, obj: object, name: str) -> bool:
        return not isinstance(obj, Result) and super().istestfunction(obj, name)


class Checks(pytest.Collector):
    def __init__(self, *, result: Result, **options: Any) -> None:
        super().__init__(**options)
        self.result = result

    def collect(self) -> Iterable[pytest.Item]:
        from verify.numeric.checking import PropertyCheck

        check = PropertyCheck(self.result.sampled, self.result.name)
        yield ProofItem.from_parent(self, name="proof", callobj=lambda: None)
        yield PropertyItem.from_parent(self, name="property", callobj=check.test, check=check)


class CheckFailed(Exception):
    """Its message is the whole report."""


class CheckItem(pytest.Function):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        assert isinstance(self.parent, Checks)
        self.result = self.parent.result
        self.entry = Entry.of(self.result)

    def runtest(self) -> None:
        self.entry = Entry.of(self.result)
        self.check()
        self.user_properties += [("title", self.result.title), ("source", self.result.source)]
        if self.entry.errors:
            raise CheckFailed("\n".join(self.entry.errors))

    def check(self) -> None:
        raise NotImplementedError

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException]) -> Any:  # type: ignore[override]
        if isinstance(excinfo.value, CheckFailed):
            return str(excinfo.value)
        return super().repr_failure(excinfo)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.result.place.line - 1, f"{self.result.name}::{self.name}"


class ProofItem(CheckItem):
    def check(self) -> None:
        self.entry.add_proof(self.result)


class PropertyItem(CheckItem):
    def __init__(self, *, check: Any, **options: Any) -> None:
        super().__init__(**options)
        self._property = check

    def check(self) -> None:
        from verify.numeric.checking import Refuted

        with suppress(Refuted):  # the report holds the counterexample
            pytest.Function.runtest(self)
        self.entry.add_property(self.result, self._property.report())
        self.user_properties.append(("samples", self.entry.samples))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if isinstance(item, CheckItem) and report.when == "call":
        if report.failed and not item.entry.errors:
            item.entry.fail(report.longreprtext)
        # Attributes of a report reach xdist's controller, which collects nothing itself.
        vars(report).update(checklist_entry=asdict(item.entry), position=position(item.result))
    return report


def write_checklist(terminal: pytest.TerminalReporter, reports: Sequence[Any]) -> None:
    entries: dict[str, Entry] = {}
    for report in sorted(reports, key=lambda report: [tuple(p) for p in report.position]):
        entry = Entry(**report.checklist_entry)
        if (first := entries.setdefault(report.nodeid.rpartition("::")[0], entry)) is not entry:
            first.join(entry)
    terminal.section("checklist")
    for line, status in checklist(list(entries.values()), get_terminal_size().columns):
        terminal.line(line, **({_COLOURS[status]: True} if status else {}))
