"""From a trait, such as "is convex", to a formula."""

from collections.abc import Callable
from dataclasses import replace

from verify.language import analysis, logic
from verify.language.algebra import diag, frobenius_norm, identity, range_sum
from verify.language.binding import bind
from verify.language.logic import Eq, Ne
from verify.language.notation import diagonal_of
from verify.language.probability import OMEGA, E, Var
from verify.language.sorts import INTEGER, matrix_sort
from verify.language.terms import Term
from verify.reader.parsing.syntax import (
    Bracketed,
    Name,
    Node,
    Operator,
    factors_of,
    name_of,
    scripted,
)
from verify.reader.parsing.writing import written
from verify.reader.resolving.calls import for_point, inlined, of_one_argument
from verify.reader.resolving.expressions import Resolver, shapes_checked
from verify.reader.resolving.relations import finished
from verify.reader.resolving.scope import Symbol
from verify.reader.resolving.sizes import alike, local, squared_up
from verify.reader.resolving.spaces import space_of
from verify.reader.resolving.symbols import looked_up
from verify.reader.roles.descriptions import Trait
from verify.reader.tokens import Unreadable

OF_SQUARE_MATRICES: dict[str, Callable[[Term], Term]] = {
    "symmetric": logic.symmetric,
    "skew-symmetric": lambda A: Eq(A.T, -A),
    "invertible": logic.invertible,
    "orthogonal": logic.orthogonal,
    "diagonal": lambda A: Eq(A, diag(diagonal_of(A))),
    "an orthogonal projection": lambda P: logic.And(logic.symmetric(P), Eq(P * P, P)),
    "idempotent": lambda A: Eq(A * A, A),
    "positive definite": logic.positive_definite,
    "positive semidefinite": logic.positive_semidefinite,
}
OF_MATRICES: dict[str, Callable[[Term], Term]] = {
    "full column rank": logic.full_column_rank,
    "full row rank": lambda A: logic.full_column_rank(A.T),
    "orthonormal columns": lambda A: Eq(A.T * A, identity(A.sort.cols)),
}
OF_NUMBERS: dict[str, Callable[[Term], Term]] = {
    "positive": lambda x: x > 0,
    "nonnegative": lambda x: x >= 0,
    "negative": lambda x: x < 0,
}
_OF_VALUES: dict[str, Callable[..., Term]] = {
    "nonzero": lambda x: Ne(x, 0),
    "unit": lambda x: Eq(frobenius_norm(x), 1),
    "centred": lambda Z: Eq(E(Z), 0),
    "mean": lambda Z, mean: Eq(*alike(E(Z), mean)),
    "variance": lambda Z, variance: Eq(*alike(Var(Z), variance)),
}
OF_VECTORS: dict[str, Callable[[Term], Term]] = {
    "a probability vector": lambda p: _sums_to_one(p, lambda entry: entry >= 0),
    "one-hot": lambda y: _sums_to_one(y, lambda entry: Eq(entry**2, entry)),
}
OF_FUNCTIONS: dict[str, Callable[..., Term]] = {
    "convex": analysis.convex,
    "strictly convex": analysis.strictly_convex,
    "strongly convex": analysis.strongly_convex,
    "concave": analysis.concave,
    "differentiable": analysis.differentiable,
    "twice differentiable": analysis.twice_differentiable,
    "smooth": analysis.smooth,
    "lipschitz": analysis.lipschitz,
    "nondecreasing": analysis.nondecreasing,
}
OF_POINTS: dict[str, Callable[[Term, Term], Term]] = {
    "minimiser": analysis.minimiser,
    "unique minimiser": analysis.unique_minimiser,
    "stationary": lambda w, f: Eq(analysis.grad(f)(w), 0),
}
PROPERTIES = frozenset(
    [*OF_SQUARE_MATRICES, *OF_MATRICES, *OF_VECTORS, *OF_NUMBERS, *_OF_VALUES]
).union(OF_FUNCTIONS, OF_POINTS)


def _sums_to_one(vector: Term, of_entry: Callable[[Term], Term]) -> Term:
    size, index = vector.sort.rows, local("i", INTEGER)
    total = range_sum(1, size, bind("i", INTEGER, lambda i: vector[i]))
    return logic.And(Eq(total, 1), logic.for_all((index, 1, size), of_entry(vector[index])))


def function_in(resolver: Resolver, node: Node) -> Symbol:
    """The function that `f` or `f(x)` names."""
    head, *rest = factors_of(node)
    if isinstance(scripted(head).base, Name):
        symbol, scripts = looked_up(resolver, scripted(head))
        is_generic = not rest or (
            len(rest) == 1 and isinstance(rest[0], Bracketed) and all(map(name_of, rest[0].items))
        )
        if symbol.term.sort.is_function and is_generic and not (scripts.sup or scripts.primes):
            if len(symbol.parameters) > 1:
                return Symbol(of_one_argument(symbol, scripted(head)), symbol.parameters[:1])
            return symbol
    raise Unreadable(node.at, "the name of a function is due here")


def _is_a_variable(node: Node | None) -> bool:
    name = node and name_of(scripted(node).base)
    return bool(name) and name != r"\mathbb{R}"


def _of_one_variable(resolver: Resolver, subject: Node, variable: Node) -> Term:
    """The function in one parameter, with the others at the values of their names."""
    head, name = scripted(factors_of(subject)[0]), name_of(variable)
    symbol = looked_up(resolver, head)[0] if isinstance(head.base, Name) else None
    if symbol is None or symbol.parameters in ((), (name,)):
        return function_in(resolver, subject).term
    if name not in symbol.parameters or symbol.domain is not None or symbol.term.op != "lambda":
        raise Unreadable(variable.at, "this is read only of a parameter of a defined function")
    points = [resolver.term(Name(variable.at, parameter)) for parameter in symbol.parameters]
    own = points[symbol.parameters.index(name)]
    sort = matrix_sort(*own.shape)
    return bind(name, sort, lambda x: inlined(symbol.term, [x if p is own else p for p in points]))


def property_of(resolver: Resolver, subject: Node, trait: Trait) -> Term:
    sign, *rest = factors_of(subject)
    is_gradient = isinstance(sign, Operator) and sign.name == r"\nabla" and len(rest) == 1
    if trait.name == "lipschitz" and is_gradient:
        return property_of(resolver, rest[0], replace(trait, name="smooth"))
    if trait.name in OF_FUNCTIONS and _is_a_variable(trait.domain):
        function = _of_one_variable(resolver, subject, trait.domain or subject)
        return said_of(resolver, function, replace(trait, domain=None))
    if trait.name in OF_FUNCTIONS:
        return said_of(resolver, function_in(resolver, subject).term, trait)
    return said_of(resolver, resolver.term(subject), trait)


def said_of(resolver: Resolver, term: Term, trait: Trait) -> Term:
    with shapes_checked(trait.at):
        return finished(resolver, _formula(resolver, term, trait), trait.at)


def _confined(resolver: Resolver, formula: Term, domain: Node) -> Term:
    """A property of a function, on the set that is written instead of on its own domain."""
    function, _, *constants = formula.args
    space, argument = space_of(resolver, domain), function.sort.argument
    if space.sort != argument:
        raise Unreadable(domain.at, f"{function} is not a function on this set")
    test = bind("x", argument, lambda x: logic.And(*space.conditions(x)))
    region = test if analysis.is_everything(test) else logic.named(written(domain), test)
    return formula.with_args(function, region, *constants)


def _not_read_of(term: Term, trait: Trait) -> Unreadable:
    return Unreadable(trait.at, f'"{trait.name}" is not read of {term}, which is {term.sort}')


def _formula(resolver: Resolver, term: Term, trait: Trait) -> Term:
    name, argument = trait.name, trait.argument
    if name not in PROPERTIES or term.sort.is_function != (name in OF_FUNCTIONS):
        raise _not_read_of(term, trait)
    if name in OF_POINTS:
        assert argument is not None
        function, point = for_point(function_in(resolver, argument), term, scripted(argument))
        formula = OF_POINTS[name](point, function)
        return formula if trait.domain is None else _confined(resolver, formula, trait.domain)
    if name in OF_FUNCTIONS and not term.sort.result.is_scalar:
        raise Unreadable(trait.at, f'"{name}" is read only of a function whose values are numbers')
    is_square = term.sort.rows == term.sort.cols
    if name == "orthogonal" and not is_square and 1 not in term.shape:
        resolver.guess(trait.at, f"{term} has orthonormal columns", 'Say "orthonormal columns".')
        name = "orthonormal columns"
    is_a_law = term.sort.is_scalar and OMEGA in term.free  # as in "a symmetric random variable"
    is_misshapen = {"orthogonal": not is_square, "unit": 1 not in term.shape}.get(name)
    is_misshapen = is_misshapen or (name == "symmetric" and is_a_law)
    if is_misshapen or (name in OF_VECTORS and (term.sort.cols != 1 or is_square)):
        raise _not_read_of(term, trait)
    if name in OF_SQUARE_MATRICES:
        return OF_SQUARE_MATRICES[name](squared_up(term))
    if name in OF_NUMBERS:
        return OF_NUMBERS[name](resolver.as_number(term, Node(trait.at), f'"{name}"'))
    build = {**OF_MATRICES, **OF_VECTORS, **_OF_VALUES, **OF_FUNCTIONS}[name]
    formula = build(term, *([] if argument is None else [resolver.term(argument)]))
    return formula if trait.domain is None else _confined(resolver, formula, trait.domain)
