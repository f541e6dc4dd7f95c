"""A statement: hypotheses and a claim, with every free variable universally quantified."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from verify.language.binding import abstract
from verify.language.definedness import conditions
from verify.language.logic import And, as_formulas, forall
from verify.language.probability import OMEGA
from verify.language.sorts import StatementError
from verify.language.terms import Operand, Term, in_order
from verify.language.unfolding import conjuncts


@dataclass(frozen=True)
class Statement:
    given: tuple[Term, ...]
    claim: Term

    @cached_property
    def assumptions(self) -> tuple[Term, ...]:
        """The hypotheses, each after the conditions under which it is defined."""
        return tuple(dict.fromkeys(f for h in self.given for f in (*conditions(h), h)))

    @cached_property
    def variables(self) -> list[Term]:
        return in_order(self.claim.free.union(*(h.free for h in self.given)))


def statement(
    claim: Operand | Sequence[Operand], given: Operand | Sequence[Operand] = ()
) -> Statement:
    """Build a statement. What was declared with a symbol, such as a recurrence, joins `given`."""
    claims, hypotheses = as_formulas(claim), as_formulas(given)
    if not claims:
        raise StatementError("a statement needs a claim")
    written = [*declarations([*hypotheses, *claims]), *map(undeclared, hypotheses)]
    parts = dict.fromkeys(surely(part) for formula in written for part in conjuncts(formula))
    result = Statement(tuple(parts), And(*(surely(undeclared(part)) for part in claims)))
    check_names(result.variables)
    return result


def surely(formula: Term) -> Term:
    """A formula about random quantities says that it holds for every outcome."""
    return forall(abstract(OMEGA, formula)) if OMEGA in formula.free else formula


def declarations(terms: Iterable[Term]) -> list[Term]:
    found = [part for term in terms for part in term.subterms() if part.op == "declared"]
    for part in found:
        if part.loose:
            raise StatementError(f"{part.args[0]} was declared in terms of a variable bound here")
    return list(dict.fromkeys(undeclared(part.args[1]) for part in found))


def undeclared(term: Term) -> Term:
    done: dict[Term, Term] = {}

    def visit(part: Term) -> Term:
        if part not in done:
            plain = part.op != "declared"
            done[part] = part.with_args(*map(visit, part.args)) if plain else visit(part.args[0])
        return done[part]

    return visit(term)


def check_names(variables: Iterable[Term]) -> None:
    seen: dict[str, Term] = {}
    for name in variables:
        other = seen.setdefault(str(name), name)
        if other is not name:
            raise StatementError(f"the name {name} is used for both {other.sort} and {name.sort}")
