"""The command `verify`."""

import argparse
import atexit
import io
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from verify.assignments.commands import add_commands
from verify.assignments.errors import AssignmentError
from verify.catalogue import CatalogueError, called, find
from verify.language.sorts import StatementError
from verify.proof.errors import ProofError
from verify.proof.probing import probe
from verify.proof.results import Result
from verify.report.checklist import Entry, described
from verify.report.extras import MissingExtra
from verify.report.saving import SUFFIXES, OutputError
from verify.report.terminal.console import report_width
from verify.report.terminal.probes import probe_data, probe_text
from verify.report.terminal.results import shown
from verify.worksheets.arguments import add_arguments


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="verify", description="Check the mathematics of a machine-learning course."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    folders = {"nargs": "*", "type": Path, "metavar": "FOLDER"}
    where = "your own theorems, in place of the catalogue"

    add_arguments(commands.add_parser("check", help="prove or refute each step of a worksheet"))

    listing = commands.add_parser("list", help="print the catalogue")
    listing.add_argument("folders", help=where, **folders)  # type: ignore[arg-type]
    listing.add_argument("--json", action="store_true", help="check each result, one object a line")
    listing.set_defaults(run=_list)

    show = commands.add_parser("show", help="check a result and print its derivation")
    show.add_argument("name", metavar="NAME")
    show.add_argument("folders", help=where, **folders)  # type: ignore[arg-type]
    show.set_defaults(run=_show)

    probing = commands.add_parser(
        "probe", help="show why each hypothesis is needed, and where equality holds"
    )
    probing.add_argument("name", metavar="NAME")
    probing.add_argument("folders", help=where, **folders)  # type: ignore[arg-type]
    probing.add_argument("--json", action="store_true", help="print one JSON object")
    probing.set_defaults(run=_probe)

    printing = commands.add_parser("print", help="write results as a handout")
    printing.add_argument(
        "targets", nargs="*", metavar="NAME|FOLDER", help="by default, the whole catalogue"
    )
    printing.add_argument(
        "-o", "--output", required=True, type=Path, metavar="FILE", help=f"one of {SUFFIXES}"
    )
    printing.add_argument("--detail", action="store_true", help="unfold the routine algebra")
    printing.add_argument("--title", help="in place of the result's or the course's own")
    printing.set_defaults(run=_print)

    add_commands(commands)
    return parser


def _list(options: argparse.Namespace) -> int:
    results = find(options.folders)
    if options.json:
        return max([_print_checked(result) for result in results])
    names = max(len(result.name) for result in results)
    for result in results:
        kind = "" if result.kind == "theorem" else f"[{result.kind}] "
        print(f"{result.name:{names}}  {kind}{described(Entry.of(result))}")
    return 0


def _print_checked(result: Result) -> int:
    from verify.numeric.checking import PropertyCheck

    entry = Entry.of(result)
    entry.add_proof(result)
    entry.add_property(result, PropertyCheck(result.sampled, result.name).run(seed=0))
    print(json.dumps(asdict(entry)), flush=True)
    return int(entry.status == "failed")


def _fails(result: Result, error: ProofError) -> int:
    print(f"{result.name} fails its check.\n{error}", file=sys.stderr)
    return 1


def _show(options: argparse.Namespace) -> int:
    result = called(options.name, find(options.folders))
    try:
        print(shown(result, report_width()))
    except ProofError as error:
        return _fails(result, error)
    return 0


def _probe(options: argparse.Namespace) -> int:
    result = called(options.name, find(options.folders))
    try:
        probed = probe(result)
    except ProofError as error:
        return _fails(result, error)
    print(json.dumps(probe_data(probed)) if options.json else probe_text(probed, report_width()))
    return 0


def _print(options: argparse.Namespace) -> int:
    from verify.printing.command import run

    return run(options.targets, options.output, options.detail, options.title)


def _prepare_output() -> None:
    """Windows would write a file or a pipe in a code page, which lacks most of mathematics."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        is_chosen = sys.stdout.isatty() or os.environ.get("PYTHONIOENCODING")
        sys.stdout.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")


def _keep_hypothesis_out_of_the_folder() -> None:
    """It would leave its caches there. This binds the whole process, and its workers."""
    with suppress(OSError):  # nowhere can be written to
        scratch = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", scratch)


def main(arguments: Sequence[str] | None = None) -> int:
    """Without arguments, it takes the process for its own."""
    options = _parser().parse_args(arguments)
    _prepare_output()
    if arguments is None:
        _keep_hypothesis_out_of_the_folder()
    try:
        status = int(options.run(options))
        sys.stdout.flush()
    except (
        AssignmentError,
        CatalogueError,
        MissingExtra,
        OutputError,
        ProofError,
        StatementError,
    ) as error:
        print(f"verify: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python flushes again
        return 1
    except KeyboardInterrupt:
        return 130
    return status
