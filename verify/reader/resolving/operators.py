"""log, tr, max, E, Σ and their kin, each with as much of the product as it reaches."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from verify.language.algebra import (
    Max,
    Min,
    det,
    diag,
    exp,
    lambda_max,
    lambda_min,
    log,
    range_max,
    range_product,
    range_sum,
    trace,
)
from verify.language.notation import diagonal_of, tanh
from verify.language.probability import OMEGA, Cov, E, Var, is_at_outcome
from verify.language.terms import Term
from verify.reader.parsing.syntax import (
    Bracketed,
    Name,
    Node,
    Number,
    Operator,
    Quotient,
    Scripted,
    Sum,
    base_after,
    is_mark,
    scripted,
    spelling,
    spells_a_transpose,
)
from verify.reader.parsing.units import operator_of
from verify.reader.resolving.calls import on_entries
from verify.reader.resolving.ranges import over_range
from verify.reader.resolving.scope import quantities_in
from verify.reader.resolving.scripts import power, with_scripts
from verify.reader.resolving.sizes import is_local, multiplied, squared_up
from verify.reader.tokens import Unreadable

if TYPE_CHECKING:
    from verify.reader.resolving.expressions import Resolver
    from verify.reader.resolving.products import Factors

_OF_NUMBERS: dict[str, Callable[[Term], Term]] = {r"\log": log, r"\exp": exp, r"\tanh": tanh}
_OF_MATRICES: dict[str, Callable[[Term], Term]] = {
    r"\tr": lambda A: trace(squared_up(A)),
    r"\det": lambda A: det(squared_up(A)),
    r"\diag": lambda A: diag(A) if A.sort.cols == 1 else diagonal_of(A),
    "λmin": lambda A: lambda_min(squared_up(A)),
    "λmax": lambda A: lambda_max(squared_up(A)),
    r"\E": E,
    r"\Var": Var,
}
_FOLDS: dict[str, Callable[[Term, Term, Term], Term]] = {
    r"\sum": range_sum,
    r"\prod": range_product,
    r"\max": range_max,
    r"\min": lambda low, high, f: -range_max(low, high, f.with_args(-f.args[0])),
}


def operator_in(factors: "Factors", node: Scripted) -> str | None:
    """The operator that the next factor is. A declaration overrides E and λ_max."""
    if isinstance(node.base, Operator):
        return node.base.name
    if not isinstance(node.base, Name):
        return None
    name, sub = node.base.text, spelling(node.sub)
    following = base_after(factors.nodes, 0)
    if name == r"\lambda" and sub in ("min", "max"):
        is_declared = factors.resolver.symbol(rf"\lambda_{{{sub}}}", node.at) is not None
        return None if is_declared else f"λ{sub}"
    is_expectation = name in ("E", r"\mathbf{E}") and isinstance(following, Bracketed)
    return r"\E" if is_expectation and not factors.resolver.symbol(name, node.at) else None


def applied(factors: "Factors", name: str, node: Scripted) -> Term:
    if name == r"\lim":
        raise Unreadable(node.at, "a limit is read only as a whole side of an equation")
    if name in (r"\argmin", r"\argmax"):
        raise Unreadable(node.at, "an optimum over a set is beyond what can be checked")
    if name in (r"\sum", r"\prod") or (name in _FOLDS and node.sub is not None):
        return over_range(factors, node, _FOLDS[name])
    if name in (r"\max", r"\min", r"\Cov"):
        return _of_several(factors, name, node)
    operand, scripts = _operand(factors, name, node)
    if name in (r"\tr", r"\det") and operand.op == "diagonal_of":
        factors.resolver.guess(node.at, "diag(…) is a diagonal matrix here", "Write diag twice.")
        operand = diag(operand)
    if name in _OF_NUMBERS:
        result = on_entries(factors.resolver, _OF_NUMBERS[name], operand, node)
    else:
        result = _OF_MATRICES[name](operand)
    if name in (r"\E", r"\Var") and OMEGA not in operand.free:
        _note_a_constant(factors.resolver, operand, node)
    if node.sub is not None and not name.startswith("λ"):
        result = _with_subscript(factors, name, node.sub, operand, result)
    if isinstance(node.sup, Number):
        result = power(result, factors.resolver.term(node.sup), node)
    elif node.sup is not None or node.primes:
        raise Unreadable(node.at, f"this script on {name} is not read")
    return result if scripts is None else with_scripts(factors.resolver, result, scripts)


def _note_a_constant(resolver: "Resolver", operand: Term, node: Node) -> None:
    """The mean of a constant is fair beside random things. Elsewhere one may be undeclared."""
    names = quantities_in(operand)
    if any(is_local(name) and name.label[0].isupper() for name in names):
        raise Unreadable(node.at, "a function of a random variable's law is not read")
    if names and not any(symbol.is_random for symbol in resolver.scope.symbols.values()):
        resolver.guess(node.at, f"{operand} is not random", "Say what is random with Let.")


def _with_subscript(factors: "Factors", name: str, sub: Node, operand: Term, result: Term) -> Term:
    if name == r"\log":
        return result / log(factors.resolver.number(sub, "a base"))
    if name in (r"\E", r"\Var") and isinstance(scripted(sub).base, Name):
        draws = {part.args[0] for part in operand.subterms() if is_at_outcome(part)}
        over = factors.resolver.term(sub)
        if is_at_outcome(over) and draws <= {over.args[0]}:
            return result
    raise Unreadable(sub.at, f"this subscript on {name} is not read")


def _of_several(factors: "Factors", name: str, node: Scripted) -> Term:
    resolver = factors.resolver
    items, scripts = factors.take_brackets("()", "[]", "{}") or ((), node)
    if name == r"\Cov" and len(items) in (1, 2):
        terms = [resolver.term(item) for item in items]
        result = Cov(*terms) if len(terms) == 2 else Var(*terms)
    elif name != r"\Cov" and len(items) > 1:
        result = (Max if name == r"\max" else Min)(*(resolver.number(i, name[1:]) for i in items))
    else:
        raise Unreadable(
            node.at, f"{name} needs its arguments in brackets, with commas between them"
        )
    return with_scripts(resolver, result, scripts)


def _operand(factors: "Factors", name: str, node: Scripted) -> tuple[Term, Scripted | None]:
    """What the operator is applied to, and the scripts that follow its brackets."""
    following = factors.next
    if following and isinstance(base := following.base, Bracketed) and base.brackets in "() [] {}":
        if len(base.items) != 1:
            raise Unreadable(node.at, f"{name} takes one argument")
        is_transposed = spells_a_transpose(following.sup)
        is_simple = isinstance(scripted(base.items[0]).base, Name) or base.brackets != "()"
        has_two = following.sup is not None and name in (r"\log", r"\E") and not is_simple
        if has_two and factors.resolver.either(
            base.at, f"in {name}(…)^k the power is inside", f"in {name}(…)^k the power is outside"
        ):
            return (factors.run(until_operator=True) if is_transposed else factors.operand()), None
        after = base_after(factors.nodes, 0)
        is_followed = isinstance(after, Bracketed) and after.brackets == base.brackets
        if name in (r"\log", r"\E", r"\tr") and is_followed and isinstance(base.items[0], Sum):
            first, second = f"{name} takes one factor", f"{name} takes the whole product"
            if not factors.resolver.either(base.at, first, second):
                return factors.run(until_operator=True), None
        if not (is_transposed and name == r"\tr" and len(factors.nodes) > 1):
            factors.nodes.popleft()
            return factors.resolver.term(base.items[0]), following
    if name in (r"\tr", r"\E", r"\Var"):
        return factors.run(until_operator=True), None
    return _without_brackets(factors, name, node), None


def _without_brackets(factors: "Factors", name: str, node: Scripted) -> Term:
    """log 2π and log xᵀy are clear, but log p (1 − p) and det A A⁻¹ are not."""
    first = factors.next
    term = factors.operand()
    is_plain = first is not None and isinstance(first.base, Name | Number) and name in _OF_NUMBERS
    while (following := factors.next) is not None:
        is_complete = term.sort.is_scalar if name in _OF_NUMBERS else term.shape[0] == term.shape[1]
        if is_complete and (factors.at_operator or isinstance(following.base, Quotient)):
            break
        operand = factors.copy().operand()
        is_letter = is_plain and isinstance(following.base, Name) and operand.op != "apply"
        is_unclear = is_complete and not (is_letter and operand.sort.is_scalar)
        if is_unclear and factors.resolver.either(
            node.at, f"{name} takes one factor", f"{name} takes the whole product"
        ):
            break
        term = multiplied([term, factors.operand()])
    is_a_fraction = is_plain and term.op == "number" and len(factors.nodes) > 1
    if is_a_fraction and is_mark(factors.nodes[0], "/") and not operator_of(factors.nodes[1]):
        first_way, other_way = f"{name} takes the whole fraction", f"{name} takes the number alone"
        if factors.resolver.either(node.at, first_way, other_way):
            factors.nodes.popleft()
            return term / factors.operand()
    return term
