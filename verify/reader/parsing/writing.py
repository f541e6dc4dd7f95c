"""A syntax tree as LaTeX again, in one spelling. Equal texts are equal formulas."""

import re
from decimal import Decimal

from verify.reader.parsing import syntax
from verify.reader.parsing.syntax import Node, remembered
from verify.reader.parsing.vocabulary import COMMANDS


@remembered
def written(node: Node) -> str:
    match node:
        case syntax.Number(value=value):
            return f"{Decimal(value.numerator) / value.denominator:f}"
        case syntax.Name(text=text) | syntax.Mark(text=text) | syntax.Operator(name=text):
            return COMMANDS.get(text, text)
        case syntax.Opaque(text=text):
            return text
        case syntax.Scripted(base=base, sub=sub, sup=sup, primes=primes):
            scripts = (mark + _script(part) for mark, part in (("_", sub), ("^", sup)) if part)
            return written(base) + "'" * primes + "".join(scripts)
        case syntax.Bracketed(brackets=brackets, items=items):
            left, right = (COMMANDS.get(bracket, bracket) for bracket in brackets)
            return _spaced(left, ", ".join(map(written, items)), right)
        case syntax.Quotient(top=top, bottom=bottom):
            return rf"\frac{{{written(top)}}}{{{written(bottom)}}}"
        case syntax.Root(body=body, degree=degree):
            return rf"\sqrt{f'[{written(degree)}]' if degree else ''}{{{written(body)}}}"
        case syntax.Grid(rows=rows):
            lines = r" \\ ".join(" & ".join(map(written, row)) for row in rows)
            return rf"\begin{{bmatrix}} {lines} \end{{bmatrix}}"
        case syntax.Product(factors=factors):
            return _spaced(*map(written, factors))
        case syntax.Negated(body=body):
            return "-" + written(body)
        case syntax.Sum(terms=terms):
            first, *rest = map(written, terms)
            return first + "".join(f" - {t[1:]}" if t[:1] == "-" else f" + {t}" for t in rest)
        case syntax.Listing(items=items):
            return ", ".join(map(written, items))
        case syntax.Chain(sides=(start, *sides), signs=signs):
            links = zip(signs, sides, strict=True)
            others = (
                f" {COMMANDS.get(sign.text, sign.text)} {written(side)}" for sign, side in links
            )
            return written(start) + "".join(others)
    return "…"


def with_replaced(node: Node, old: Node, new: Node) -> Node:
    if written(node) == written(old):
        return new if isinstance(new, syntax.Name | syntax.Scripted) else syntax.in_brackets(new)
    return node.mapped(lambda part: with_replaced(part, old, new))


def _script(node: Node) -> str:
    text = written(node)
    return text if len(text) == 1 else f"{{{text}}}"


def _spaced(*parts: str) -> str:
    """With a space only where a command or a number would run on."""
    text = ""
    for part in parts:
        runs_on = part[:1].isalnum() and re.search(r"\\[a-zA-Z]+$|[\d^_].?$", text[-20:])
        text += " " + part if runs_on else part
    return text
