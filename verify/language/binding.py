"""Binders and substitution. Bound variables have no names, so none can be captured."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import count

from verify.language.sorts import DIMENSION, INTEGER, NATURAL, Size, Sort, StatementError
from verify.language.terms import Term, as_size, binder, bound, variable

CACHE_SIZE = 1 << 16
_placeholders = count()


@lru_cache(CACHE_SIZE)
def _closed(term: Term, name: Term, depth: int) -> Term:
    if name not in term.free:
        return term
    if term is name:
        return bound(depth, name.sort)
    depth += term.op == "lambda"
    return term.with_args(*[_closed(arg, name, depth) for arg in term.args])


@lru_cache(CACHE_SIZE)
def _opened(term: Term, value: Term, depth: int) -> Term:
    if term.loose <= depth:
        return term
    if term.op == "bound":
        return value
    depth += term.op == "lambda"
    return term.with_args(*[_opened(arg, value, depth) for arg in term.args])


def abstract(name: Term, body: Term, hint: str | None = None) -> Term:
    """The function that takes the variable `name` to `body`."""
    if name.op != "variable" or name.sort == DIMENSION:
        raise StatementError(f"only a variable that is no dimension can be bound, not {name}")
    return binder(name.label if hint is None else hint, name.sort, _closed(body, name, 0))


def bind(hint: str, sort: Sort, body: Callable[[Term], Term]) -> Term:
    """The function of one argument that the Python function `body` describes."""
    name = variable(f"{hint}#{next(_placeholders)}", sort)
    return abstract(name, body(name), hint)


def body_at(function: Term, value: Term) -> Term:
    """The body of a lambda at `value`. A caller that passes an integer for a natural owes ≥ 0."""
    check_fits(value, function.sort.argument)
    return _opened(function.args[0], value, 0)


def applied(function: Term, value: Term) -> Term:
    """Any function at a value, which is written into the body if it is a lambda."""
    return body_at(function, value) if function.op == "lambda" else function(value)


def check_fits(value: Term, wanted: Sort) -> None:
    if value.loose or not value.sort.fits(INTEGER if wanted == NATURAL else wanted):
        raise StatementError(f"{wanted} is due, but {value} is {value.sort}")


def fresh(hint: str, sort: Sort, taken: Iterable[Term]) -> Term:
    """A variable whose name none of `taken` has."""
    names = {other.label for other in taken}
    while hint in names:
        hint += "'"
    return variable(hint, sort)


def opened(function: Term, taken: Iterable[Term] = (), mark: str = "") -> tuple[Term, Term]:
    """A fresh variable, and a lambda's body at it."""
    name = fresh((function.label or "u") + mark, function.sort.argument, [*function.free, *taken])
    return name, body_at(function, name)


def opened_apart(function: Term, taken: Iterable[Term] = ()) -> tuple[Term, Term]:
    """The same, with a name that no author's variable can have, wherever that is in scope."""
    return opened(function, taken, "#")


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace free variables all at once. A replaced dimension changes the shapes that use it."""

    def resize(size: Size) -> Size:
        return as_size(values[size]) if isinstance(size, Term) and size in values else size

    for name, value in values.items():
        if name.op != "variable":
            raise StatementError(f"only a variable can be replaced, not {name}")
        check_fits(value, name.sort.resized(resize))
    done = dict(values)

    def visit(part: Term) -> Term:
        if part not in done:
            if part.free.isdisjoint(values):
                return part
            if part.op == "variable":
                done[part] = variable(part.label, part.sort.resized(resize))
            elif part.op == "bound":
                done[part] = bound(part.label, part.sort.resized(resize))
            elif part.op == "lambda":
                argument = part.sort.argument.resized(resize)
                done[part] = binder(part.label, argument, visit(part.args[0]))
            else:
                done[part] = part.with_args(*map(visit, part.args))
        return done[part]

    return visit(term)


def replace(term: Term, changes: Mapping[Term, Term]) -> Term:
    """Replace whole subterms, outermost first."""
    done = dict(changes)

    def visit(part: Term) -> Term:
        if part not in done:
            done[part] = part.with_args(*map(visit, part.args))
        return done[part]

    return visit(term)
