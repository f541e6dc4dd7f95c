"""Functions at their arguments."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from verify.language.analysis import grad, hessian
from verify.language.binding import applied, bind
from verify.language.logic import named, restricted
from verify.language.notation import mapped
from verify.language.sorts import REAL, Sort, matrix_sort
from verify.language.terms import Term
from verify.reader.parsing.keys import shown
from verify.reader.parsing.syntax import Bracketed, Name, Node, Number, Scripted, name_of
from verify.reader.parsing.units import is_derivative, occurrences
from verify.reader.resolving.scope import Symbol
from verify.reader.resolving.scripts import with_scripts
from verify.reader.resolving.sizes import fitted, is_open
from verify.reader.tokens import ReadingError, Undeclared, Unreadable

if TYPE_CHECKING:
    from verify.reader.resolving.expressions import Resolver
    from verify.reader.resolving.products import Factors


def title(node: Scripted) -> str:
    return shown(name_of(node.base) or "")


def arguments(factors: "Factors", symbol: Symbol, node: Scripted) -> tuple[list[Term], Scripted]:
    """Those that follow, and the scripts after them. A bare name stands at its own parameters."""
    if node.sub is not None or node.sup is not None:
        raise Unreadable(node.at, f"a script on the function {title(node)} is not read")
    resolver = factors.resolver
    is_a_factor = bool(symbol.parameters) and _is_bare_in(factors.next, node)
    if not is_a_factor and (found := factors.take_brackets("()")):
        items, scripts = found
    elif symbol.parameters and (is_a_factor or not factors.take_brackets("[]")):
        items = tuple(Name(node.at, parameter) for parameter in symbol.parameters)
        scripts = Scripted(node.at, Node(node.at))
    else:
        raise Unreadable(node.at, f"the function {title(node)} needs an argument in round brackets")
    if len(items) != (count := len(symbol.parameters) or 1):
        raise Unreadable(node.at, f"{title(node)} takes {count} argument{'s' * (count > 1)}")
    return [resolver.term(item) for item in items], scripts


def _is_bare_in(following: Scripted | None, function: Scripted) -> bool:
    """As σ is in the brackets of σ(1 − σ), which are then no argument, but not f in f(x − ∇f)."""
    uses = occurrences(following) if following and isinstance(following.base, Bracketed) else ()
    same = (use for use in uses if name_of(use.node) == name_of(function.base))
    is_bare = any(use.brackets is None for use in same)
    return is_bare and following is not None and not any(map(is_derivative, following.walk()))


def for_point(symbol: Symbol, point: Term, node: Scripted) -> tuple[Term, Term]:
    """A function of one argument and its argument, each fitted to the other if it can be."""
    wanted = symbol.term.sort.argument
    point = fitted(point, wanted)
    if not point.sort.fits(wanted) and symbol.reshaped and not any(map(is_open, point.shape)):
        with suppress(ReadingError):
            return symbol.reshaped(matrix_sort(*point.shape)), point
    if wanted.is_scalar and not point.sort.is_scalar:
        cause = f"{title(node)} is a function of a number, but {point} is {point.sort}"
        raise Unreadable(node.at, cause)
    return symbol.term, point


def inlined(function: Term, points: Sequence[Term]) -> Term:
    for point in points:
        function = applied(function, fitted(point, function.sort.argument))
    return function


def on_entries(
    resolver: "Resolver", function: Callable[[Term], Term], operand: Term, node: Node
) -> Term:
    """A function of one number."""
    if operand.sort.is_scalar:
        return function(operand)
    resolver.guess(node.at, "a function of a number acts on each entry", "Write out the entries.")
    return mapped(bind("x", REAL, function), operand)


def value_at(symbol: Symbol, points: Sequence[Term], node: Scripted) -> Term:
    if len(points) > 1:
        return inlined(symbol.term, points)
    function, point = for_point(symbol, points[0], node)
    return function(point)


def of_one_argument(symbol: Symbol, node: Scripted) -> Term:
    """A function of several numbers becomes one of a vector."""
    count = len(symbol.parameters)
    if count < 2:
        return symbol.term
    sort = symbol.term.sort
    for _ in range(count):
        if not sort.argument.is_scalar:
            raise Unreadable(
                node.at, "this is read only for a function of one vector, or of numbers"
            )
        sort = sort.result

    def of_vector(curried: Term) -> Term:
        return bind(
            "x", matrix_sort(count), lambda x: inlined(curried, [x[k + 1] for k in range(count)])
        )

    function = named(name_of(node) or "f", of_vector(symbol.term))
    return function if symbol.domain is None else on_domain(function, of_vector(symbol.domain))


def on_domain(function: Term, test: Term) -> Term:
    return restricted(function, named(rf"\operatorname{{dom}}({function.label})", test))


def derivative(function: Term, order: int, node: Node) -> Term:
    """The first or second derivative of a function with numbers as its values."""
    argument: Sort = function.sort.argument
    if not function.sort.result.is_scalar:
        raise Unreadable(
            node.at, "derivatives are read only of numbers, not of vectors or matrices"
        )
    if order == 2 and argument.cols != 1:
        raise Unreadable(node.at, "a second derivative by a matrix is not read")
    if order <= 2:
        return grad(function) if order == 1 else hessian(function)
    if not argument.is_scalar:
        raise Unreadable(node.at, "a third derivative by a vector is not read")
    return derivative(grad(function), order - 1, node)


def called(factors: "Factors", symbol: Symbol, node: Scripted) -> Term:
    if isinstance(node.sup, Number) and node.sup.value > 1:
        factors.resolver.guess(node.at, "f²(x) means f(x)²", "Write the power after the brackets.")
        value = called(factors, symbol, replace(node, sup=None))
        return with_scripts(factors.resolver, value, Scripted(node.at, node, sup=node.sup))
    try:
        points, scripts = arguments(factors, symbol, node)
    except Undeclared as error:
        if error.at is node.at:
            raise Unreadable(node.at, f"the function {title(node)} needs an argument") from error
        raise
    resolver, sort = factors.resolver, symbol.term.sort
    if len(points) == 1 and sort.argument.is_scalar and sort.result.is_scalar:
        function = derivative(symbol.term, node.primes, node) if node.primes else symbol.term
        if not points[0].sort.is_scalar and not _can_reshape(symbol, points[0], node):
            return with_scripts(resolver, on_entries(resolver, function, points[0], node), scripts)
    if not node.primes:
        return with_scripts(resolver, value_at(symbol, points, node), scripts)
    if len(points) > 1 or node.primes > 4:
        raise Unreadable(node.at, r"a prime is read on a function of one argument: write \nabla")
    if not points[0].sort.is_scalar:
        resolver.guess(node.at, "a prime means the gradient", r"Write \nabla.")
    function, point = for_point(symbol, points[0], node)
    return with_scripts(resolver, derivative(function, node.primes, node)(point), scripts)


def _can_reshape(symbol: Symbol, point: Term, node: Scripted) -> bool:
    try:
        for_point(symbol, point, node)
    except Unreadable:
        return False
    return True
