"""The command `verify`."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import asdict
from difflib import get_close_matches
from pathlib import Path
from shutil import get_terminal_size

from verify.catalogue import CatalogueError, find
from verify.proof.errors import ProofError
from verify.proof.results import Result
from verify.report.checklist import Entry, described
from verify.report.terminal import shown

WIDEST = 100


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="verify", description="Check the mathematics of a machine-learning course."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    folders = {"nargs": "*", "type": Path, "metavar": "FOLDER"}
    where = "your own theorems, in place of the catalogue"

    listing = commands.add_parser("list", help="print the catalogue")
    listing.add_argument("folders", help=where, **folders)  # type: ignore[arg-type]
    listing.add_argument("--json", action="store_true", help="check each result, one object a line")
    listing.set_defaults(run=_list)

    show = commands.add_parser("show", help="check a result and print its derivation")
    show.add_argument("name", metavar="NAME")
    show.add_argument("folders", help=where, **folders)  # type: ignore[arg-type]
    show.set_defaults(run=_show)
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
    entry.add_property(result, PropertyCheck(result.statement, result.name).run(seed=0))
    print(json.dumps(asdict(entry)), flush=True)
    return int(entry.status == "failed")


def _named(name: str, results: Sequence[Result]) -> Result:
    matching = [result for result in results if result.name == name]
    if len(matching) > 1:
        raise CatalogueError(f"{name} is stated at {' and '.join(str(r.place) for r in matching)}")
    if not matching:
        close = get_close_matches(name, [result.name for result in results])
        hint = f"Did you mean {' or '.join(close)}?" if close else "`verify list` has the names."
        raise CatalogueError(f"no result is called {name}. {hint}")
    return matching[0]


def _show(options: argparse.Namespace) -> int:
    result = _named(options.name, find(options.folders))
    try:
        print(shown(result, min(get_terminal_size().columns, WIDEST)))
    except ProofError as error:
        print(f"{result.name} fails its check.\n{error}", file=sys.stderr)
        return 1
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = int(options.run(options))
        sys.stdout.flush()
    except (CatalogueError, ProofError) as error:
        print(f"verify: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python flushes again
        return 1
    except KeyboardInterrupt:
        return 130
    return status
