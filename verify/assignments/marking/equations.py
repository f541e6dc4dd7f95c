"""The values that an answer states, whatever the words around them say."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from verify.assignments.texts import Text
from verify.report.printouts.transcript import Formula


class Equation(NamedTuple):
    line: int
    sides: list[str]


_OPENING = ("{", "(", "[", r"\{", r"\begin", r"\langle")
_CLOSING = ("}", ")", "]", r"\}", r"\end", r"\rangle")
_APART = (",", ";", "\\\\", r"\quad", r"\qquad", r"\implies", r"\Rightarrow", r"\approx")
_TOKEN = re.compile(r"\d,\d|:=|\\[a-zA-Z]+|\\?.")
"""A comma between digits may be a decimal one, so it parts nothing."""
_WORDS = re.compile(r"(?<![_^{])\\text\{[^{}]*\}")
_BOXED = re.compile(r"\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_RATIO = re.compile(r"(?<=\d)\s*:\s*(?=\d)")
_GOES_ON = re.compile(r"\s*[/^]\s*\d*")
_TUPLE = re.compile(r"(?:\\left)?\(([^()]*,[^()]*?)(?:\\right)?\)(?:\^\{?(?:\\top|T)\}?)?")


def equations(text: Text) -> list[Equation]:
    """Each formula cut at its signs of equality."""
    found: list[Equation] = []
    for line, formula in _formulas(text):
        depth, is_apart = 0, True
        for token in _TOKEN.findall(formula):
            if not depth and token in _APART:
                is_apart = True
            elif not depth and token in ("=", ":=") and found:
                found[-1].sides.append("")
                is_apart = False
            elif depth or (token != "&" and (token.strip() or not is_apart)):
                found += [Equation(line, [""])] * is_apart
                found[-1].sides[-1] += token
                is_apart = False
            depth += (token in _OPENING) - (token in _CLOSING and depth > 0)
    return [Equation(line, sides) for line, whole in found for sides in _tidied(whole)]


def _formulas(text: Text) -> Iterator[tuple[int, str]]:
    for part, after in pairwise(text.parts()):
        if isinstance(part, Formula) and part.tokens:
            rest = _GOES_ON.match(after) if isinstance(after, str) else None
            formula = part.written + (rest[0] if rest else "")
            formula = _RATIO.sub("/", formula).replace("..", r"\ldots ")
            yield part.tokens[0].position.line, _WORDS.sub(";", _BOXED.sub(r" \1", formula))


def _tidied(sides: list[str]) -> Iterator[list[str]]:
    """(a, b) = (1, 2) is two equations, and x = (1, 2) gives a column."""
    sides = [side.strip().removesuffix(".") for side in sides]
    tuples = [found[1].split(",") if (found := _TUPLE.fullmatch(s)) else [] for s in sides]
    if all(tuples) and len(set(map(len, tuples))) == 1 and len(sides) > 1:
        yield from ([entry.strip() for entry in row] for row in zip(*tuples, strict=True))
    else:
        columns = (r"\begin{pmatrix} " + r" \\ ".join(t) + r" \end{pmatrix}" for t in tuples)
        yield [c if t else side for side, t, c in zip(sides, tuples, columns, strict=True)]
