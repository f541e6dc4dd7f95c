"""∇f(w), ∇_w(…), d/dx and ∂L/∂w."""

from dataclasses import replace
from typing import TYPE_CHECKING

from verify.language import binding
from verify.language.notation import Matrix
from verify.language.sorts import DIMENSION, matrix_sort
from verify.language.terms import Term
from verify.reader.parsing.syntax import (
    Name,
    Node,
    Number,
    Operator,
    Product,
    Quotient,
    Scripted,
    factors_of,
    name_of,
    scripted,
    spelling,
)
from verify.reader.resolving import calls
from verify.reader.resolving.scope import Symbol, mentions
from verify.reader.resolving.scripts import with_scripts
from verify.reader.resolving.sizes import local
from verify.reader.resolving.symbols import looked_up
from verify.reader.tokens import Unreadable

if TYPE_CHECKING:
    from verify.reader.resolving.products import Factors


def _is_differential(node: Node) -> bool:
    base = scripted(node).base
    return (isinstance(base, Operator) and base.name == r"\partial") or name_of(base) == "d"


def is_leibniz(node: Scripted) -> bool:
    if not isinstance(node.base, Quotient):
        return False
    top, bottom = factors_of(node.base.top), factors_of(node.base.bottom)
    has_variable = len(bottom) > 1 and isinstance(scripted(bottom[1]).base, Name)
    return has_variable and _is_differential(top[0]) and _is_differential(bottom[0])


def _order(node: Node) -> int:
    sup = scripted(node).sup
    if sup is not None and not (isinstance(sup, Number) and sup.value in (2, 3, 4)):
        raise Unreadable(sup.at, "this order of derivative is not read")
    return int(sup.value) if isinstance(sup, Number) else 1


def nabla(factors: "Factors", node: Scripted) -> Term:
    return _derived(factors, node.sub, _order(node), node)


def leibniz(factors: "Factors", node: Scripted) -> Term:
    assert isinstance(node.base, Quotient)
    (sign, *top), (_, variable, *more) = factors_of(node.base.top), factors_of(node.base.bottom)
    order = _order(sign)
    if more:
        raise Unreadable(node.at, r"a mixed derivative is not read: write \nabla^2")
    if order > 1:
        variable = replace(scripted(variable), sup=None)
    if not top:
        return _derived(factors, variable, order, node)
    upper = type(factors).of(factors.resolver, Product(node.at, tuple(top)))
    if len(top) == 1 and _function(upper.copy()) and (found := factors.take_brackets("()")):
        upper.nodes.append(found[1])
        return _derived(upper, variable, order, node, is_partial=True)
    return with_scripts(
        factors.resolver, _derived(upper, variable, order, node, is_whole=True), node
    )


def _function(factors: "Factors") -> tuple[Symbol, Scripted] | None:
    """Takes the next factor if it names a function."""
    node = factors.next
    if node is None or not isinstance(node.base, Name) or factors.at_operator:
        return None
    symbol, rest = looked_up(factors.resolver, node)
    if not symbol.term.sort.is_function or rest.primes:
        return None
    factors.nodes.popleft()
    return symbol, rest


def _derived(
    factors: "Factors",
    variable: Node | None,
    order: int,
    node: Scripted,
    is_partial: bool = False,
    is_whole: bool = False,
) -> Term:
    """`is_whole`: all the factors are the operand. `is_partial`: ∂f/∂x is taken at a point."""
    ahead = factors.copy()
    if found := _function(ahead):
        symbol, head = found
        points, scripts = calls.arguments(ahead, symbol, head)
        result = _of_function(factors, symbol, head, points, variable, order, is_partial)
        # In ∇_w f(w)ᵀv the call is all of the operand, but in d/dx f(x)² it is not.
        is_all = scripts.sup is None and not (ahead.nodes if is_whole else ahead.next)
        is_transposed = not is_whole and spelling(scripts.sup) in ("⊤", "T", "-⊤")
        if result is not None and (variable is None or is_partial or is_all or is_transposed):
            while len(factors.nodes) > len(ahead.nodes):
                factors.nodes.popleft()
            return with_scripts(factors.resolver, result, scripts)
    if variable is None:
        raise Unreadable(node.at, r"say which variable this derivative is by, as in \nabla_w")
    point = factors.resolver.term(variable)
    return _by(factors.product() if is_whole else _reach(factors, point, node), point, order, node)


def _of_function(
    factors: "Factors",
    symbol: Symbol,
    head: Scripted,
    points: list[Term],
    variable: Node | None,
    order: int,
    is_partial: bool,
) -> Term | None:
    """The derivative by an argument, unless the variable is one that the arguments depend on."""
    if variable is None and len(points) > 1:
        function = calls.of_one_argument(symbol, head)
        return calls.derivative(function, order, head)(Matrix([[point] for point in points]))
    slot = 0 if variable is None else _slot(factors, symbol, points, variable, is_partial)
    if slot is None:
        return None
    if len(points) == 1:
        function, point = calls.for_point(symbol, points[0], head)
        return calls.derivative(function, order, head)(point)
    function = binding.bind(
        symbol.parameters[slot],
        matrix_sort(*points[slot].shape),
        lambda x: calls.inlined(symbol.term, [*points[:slot], x, *points[slot + 1 :]]),
    )
    return calls.derivative(function, order, head)(points[slot])


def _slot(
    factors: "Factors", symbol: Symbol, points: list[Term], variable: Node, is_partial: bool
) -> int | None:
    name = name_of(variable)
    own = symbol.parameters.index(name) if name in symbol.parameters else None
    declared = factors.resolver.symbol(name or "", variable.at)
    if is_partial and own is not None:
        return own
    if declared is None and isinstance(variable, Name):
        return own if symbol.parameters else 0
    term = factors.resolver.term(variable)
    using = [slot for slot, point in enumerate(points) if mentions(point, term)]
    if mentions(symbol.term, term):
        return None
    if len(using) == 1 and points[using[0]] is term:
        return using[0]
    if (
        not using
        and own is None
        and not symbol.parameters
        and term.sort == symbol.term.sort.argument
    ):
        # ∇_w f(w_t) is the gradient at w_t, but ∇_y f(x) is 0.
        is_related = calls.title(scripted(variable))[:1] == str(points[0])[:1]
        return 0 if is_related else None
    return None if using else own


def _reach(factors: "Factors", point: Term, node: Scripted) -> Term:
    """How far a derivative reaches into a product is clear only if it makes no difference."""
    ahead = factors.copy()
    is_bare = ahead.next is not None and isinstance(ahead.next.base, Name | Number | Quotient)
    is_closed = not is_bare or _function(ahead.copy()) is not None
    first = ahead.operand()
    if not first.sort.is_scalar or not mentions(first, point) or not is_closed:
        return factors.product()
    if ahead.nodes and ahead.next is None:
        ahead.nodes.popleft()
    if ahead.nodes and mentions(ahead.product(), point):
        raise Unreadable(node.at, "how far this derivative reaches is not clear: write brackets")
    return factors.operand()


def _by(term: Term, point: Term, order: int, node: Node) -> Term:
    if point.op == "entry" and point.args[0].op == "variable" and order == 1:
        return point.with_args(_by(term, point.args[0], order, node), *point.args[1:])
    if point.sort.is_integer or not (point.op in ("variable", "named", "apply") and point.free):
        raise Unreadable(node.at, f"a derivative is taken by a real variable, not by {point}")
    stand_in = local("u", point.sort)
    body = binding.replace(spelled_out(term, point), {point: stand_in})
    if any(name in body.free for name in point.free if name.sort != DIMENSION):
        raise Unreadable(node.at, f"it is not clear what is held fixed while {point} varies")
    hint = point.label if point.op != "apply" else "u"
    return calls.derivative(binding.abstract(stand_in, body, hint), order, node)(point)


def spelled_out(term: Term, part: Term) -> Term:
    """Without the abbreviations that hide `part`, whose meaning would change once it is bound."""
    while hiding := {
        name: name.args[0]
        for name in term.subterms()
        if name.op == "named" and name is not part and mentions(name, part)
    }:
        term = binding.replace(term, hiding)
    return term
