"""The single edits by which a formula is often miscopied, the likeliest first."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from verify.language.analysis import gradient
from verify.language.binding import abstract, opened
from verify.language.sorts import StatementError
from verify.language.terms import Term, number

Edit = tuple[str, Term]
Editor = Callable[[Term, bool], Iterator[Edit]]
"""For a term, and whether it is a summand, what it might have been meant to be."""

_OPAQUE = ("named", "restricted", "number", "variable")


def everywhere(term: Term, editor: Editor, is_summand: bool = True) -> Iterator[Edit]:
    """The term with one place changed, where the shapes still fit."""
    if term.op == "lambda":
        name, body = opened(term)
        for words, new in everywhere(body, editor):
            with suppress(StatementError):
                yield words, abstract(name, new, term.label)
        return
    if term.sort.is_value:
        yield from editor(term, is_summand)
    for position, arg in enumerate(term.args) if term.op not in _OPAQUE else ():
        if not arg.sort.is_integer or term.op in ("add", "mul"):
            yield from in_argument(term, position, editor, is_summand=term.op == "add")


def in_argument(term: Term, position: int, editor: Editor, is_summand: bool) -> Iterator[Edit]:
    for words, new in everywhere(term.args[position], editor, is_summand):
        with suppress(StatementError):
            yield words, term.with_args(*term.args[:position], new, *term.args[position + 1 :])


def is_square(term: Term) -> bool:
    return term.sort.rows == term.sort.cols != 1


def of_signs(term: Term, is_summand: bool) -> Iterator[Edit]:
    """Signs, factors of 2 and transposes."""
    if is_summand and term.op != "add":
        plain = term.args[0] if term.op == "neg" else term
        yield "a sign is wrong", plain if term.op == "neg" else -term
        for words, new in (("missing", 2 * plain), ("too many", plain / 2)):
            yield f"a factor of 2 is {words}", -new if term.op == "neg" else new
    if term.op == "transpose" and is_square(term):
        yield "a transpose is too many", term.args[0]
    elif term.op in ("variable", "named") and is_square(term):
        yield "a transpose is missing", term.T


def of_structure(term: Term, _: bool) -> Iterator[Edit]:
    """Exponents, inverses, the order of factors and of indices, and gradients."""
    args = term.args
    if term.op == "power":
        base, exponent = args
        for step in (1, -1):
            other = number(exponent.label + step) if exponent.op == "number" else exponent + step
            yield "an exponent is wrong", base if other is number(1) else base**other
    elif term.op in ("variable", "norm", "named") and term.sort.is_scalar:
        yield "a square is missing", term**2
    if term.op == "inverse":
        yield "an inverse is too many", args[0]
    elif is_square(term) and term.op != "identity":
        yield "an inverse is missing", term.inv()
    if term.op == "mul" and not any(arg.sort.is_scalar for arg in args):
        with suppress(StatementError):
            yield "two factors are swapped", args[1] * args[0]
        if args[0].op == "mul" and not args[0].args[1].sort.is_scalar:
            with suppress(StatementError):
                yield "two factors are swapped", args[0].args[0] * args[1] * args[0].args[1]
    if term.op == "entry" and len(args) == 3:
        yield "two indices are swapped", term.with_args(args[0], args[2], args[1])
    if term.op == "apply" and args[0].sort.argument.kind == "real" and term.sort.is_scalar:
        yield "a derivative is missing", gradient(*args)


def of_factors(symbols: list[Term]) -> Editor:
    """A summand with one of these numbers as a further factor or divisor, or without its own."""

    def editor(term: Term, is_summand: bool) -> Iterator[Edit]:
        if term.op == "mul" and term.args[0].sort.is_scalar and term.args[0].free:
            yield f"the factor {term.args[0]} is too many", term.args[1]
        if term.op == "quotient" and term.args[1].free:
            yield f"the divisor {term.args[1]} is too many", term.args[0]
        for symbol in symbols if is_summand else ():
            yield f"a factor of {symbol} is missing", symbol * term
            yield f"a factor of 1/{symbol} is missing", term / symbol

    return editor


def scaled_by(factor: Fraction) -> Editor:
    def editor(term: Term, is_summand: bool) -> Iterator[Edit]:
        if is_summand:
            yield f"a term is off by a factor of {number(factor)}", number(factor) * term

    return editor
