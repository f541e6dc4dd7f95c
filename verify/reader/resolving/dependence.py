"""Derivatives of a name that is declared free, but that the author may mean to vary."""

from collections.abc import Iterator

from verify.language.terms import Term, in_order
from verify.reader.parsing.keys import is_decorated
from verify.reader.parsing.syntax import Chain, Node, scripted
from verify.reader.parsing.units import leibniz_variable, mentions_of, operator_of
from verify.reader.resolving.expressions import Resolver
from verify.reader.resolving.scope import quantities_in
from verify.reader.tokens import Token, Unreadable

_FIXING = ("eq", "minimiser", "unique_minimiser")
"""Hypotheses of which a name such as ŵ may be the solution."""


def refuse_hidden_dependence(resolver: Resolver, side: Node) -> None:
    """After "Assume z = wx", the z of ∂z/∂w may be fixed, or may move with w."""
    scope = resolver.scope
    equations = [formula.args for formula in scope.given if formula.op == "eq"]
    for sign, written in _varied_in(side):
        variables = set[Term]().union(*map(quantities_in, scope.terms_of(mentions_of(written))))
        variables = {name for name in variables if not name.sort.is_integer}
        others = set[Term]().union(*(t.free for t in scope.terms_of(mentions_of(side)))) - variables
        scope.refuse_recurrences_in(variables, others, sign.at)
        fixing = (f for f in scope.given if f.op in _FIXING and f.free & variables)
        solutions = {name for f in fixing for name in f.free if is_decorated(name.label)}
        tied = {z for z, value in equations if value.free & variables}
        for name in in_order((solutions | tied) & others):
            if name.sort.is_scalar or name in solutions:
                raise Unreadable(sign.at, f"{name} may be fixed here, or not: use Define for it")
            resolver.guess(sign.at, f"{name} is held fixed", f"If it is not, Define {name}.")


def _varied_in(side: Node) -> Iterator[tuple[Node, Node]]:
    """Each sign of a derivative or a limit, with its variable."""
    for part in side.walk():
        below = scripted(part).sub
        if variable := leibniz_variable(part):
            yield part, variable
        elif below and operator_of(part) in (r"\nabla", r"\partial", r"\lim"):
            yield part, below.sides[0] if isinstance(below, Chain) else below


def refuse_idle_chain_rule(relation: Term, at: Token) -> None:
    """∂y/∂x is 0 for a free y. Who multiplies by it, or gives it a formula, means another y."""
    products = (part for part in relation.subterms() if part.op == "mul")
    suspects = [factor for product in products for factor in product.args]
    if all(side.free for side in relation.args):
        suspects += relation.args
    for name in map(_name_derived, suspects):
        if name is not None:
            raise Unreadable(at, f"nothing shows what {name} depends on: use Define for it")


def _name_derived(term: Term, is_derived: bool = False) -> Term | None:
    if term.op in ("neg", "transpose", "entry", "apply", "lambda", "gradient", "jacobian"):
        return _name_derived(term.args[0], is_derived or term.op in ("gradient", "jacobian"))
    return term if is_derived and term.op == "variable" and term.sort.is_value else None
