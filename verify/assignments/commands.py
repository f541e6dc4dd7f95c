"""The arguments of `verify assign`, `verify self-check` and `verify grade`."""

import argparse
from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import Any

SECONDS_A_FILE = 120.0


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text)) < inf:
            raise argparse.ArgumentTypeError(f"{text} is not above 0")
        return value

    return number


def add_commands(commands: Any) -> None:
    assign = commands.add_parser("assign", help="make the students' sheet, its key and autograder")
    assign.add_argument("targets", nargs="+", metavar="SOURCE|NAME", help="one file, or theorems")
    assign.add_argument(
        "-o", "--output", type=Path, default=Path("dist"), metavar="FOLDER", help="default: dist"
    )
    assign.add_argument("--seed", type=int, default=0, help="which variant to make")
    assign.add_argument("--format", choices=["md", "tex", "ipynb"], help="default: the source's")
    assign.add_argument(
        "--kind",
        choices=["fill", "mistake", "derive"],
        default="fill",
        help="what to make of theorems that are given by name",
    )
    assign.add_argument("--no-pdf", action="store_true", help="write no PDF")
    assign.set_defaults(run=_assign)

    own = commands.add_parser("self-check", help="check your own answers, with hints")
    own.add_argument("file", type=Path, metavar="FILE")
    own.add_argument("--sheet", type=Path, help="default: sheet.json beside the file")
    own.set_defaults(run=_self_check)

    grade = commands.add_parser("grade", help="mark a folder of submissions")
    grade.add_argument("sheet", type=Path, metavar="SHEET", help="key.json, or assign's folder")
    grade.add_argument("folder", type=Path, metavar="FOLDER", help="a file or folder a student")
    grade.add_argument(
        "-o", "--output", type=Path, default=Path("marks"), metavar="FOLDER", help="default: marks"
    )
    grade.add_argument("-j", "--jobs", type=_positive(int), help="default: one for each core")
    grade.add_argument(
        "--timeout",
        type=_positive(float),
        default=SECONDS_A_FILE,
        metavar="SECONDS",
        help=f"for one file (default: {SECONDS_A_FILE:g})",
    )
    grade.set_defaults(run=_grade)


def _assign(given: argparse.Namespace) -> int:
    from verify.assignments.setting.assigning import run

    return run(given.targets, given.output, given.format, given.kind, given.seed, not given.no_pdf)


def _self_check(given: argparse.Namespace) -> int:
    from verify.assignments.self_check import run

    return run(given.file, given.sheet)


def _grade(given: argparse.Namespace) -> int:
    from verify.assignments.grading.command import run

    return run(given.sheet, given.folder, given.output, given.jobs, given.timeout)
