"""A statement: hypotheses and a claim, with every free variable universally quantified."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from verify.language.binding import CACHE_SIZE, abstract, opened
from verify.language.definedness import conditions
from verify.language.logic import And, as_formulas, forall
from verify.language.printing import Printer
from verify.language.probability import OMEGA
from verify.language.sorts import StatementError
from verify.language.terms import Operand, Term, in_order
from verify.language.unfolding import conjuncts

_PRINTER = Printer(latex=False)
_EXISTENTIAL = ("exists", "exists_range")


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
    written = [
        *declarations([*hypotheses, *claims]),
        *(_with_defined_witnesses(undeclared(h)) for h in hypotheses),
    ]
    parts = dict.fromkeys(surely(part) for formula in written for part in conjuncts(formula))
    result = Statement(tuple(parts), And(*(surely(undeclared(part)) for part in claims)))
    check_names([*result.given, result.claim])
    return result


@lru_cache(CACHE_SIZE)
def _with_defined_witnesses(formula: Term) -> Term:
    """A hypothesis is taken to be defined, but one with ∃ only at its witness."""
    if not any(part.op in _EXISTENTIAL for part in formula.subterms()):
        return formula
    if formula.op == "lambda":
        name, body = opened(formula)
        return abstract(name, _with_defined_witnesses(body), formula.label)
    formula = formula.with_args(*map(_with_defined_witnesses, formula.args))
    if formula.op not in _EXISTENTIAL:
        return formula
    *limits, function = formula.args
    name, body = opened(function)
    return formula.with_args(*limits, abstract(name, And(*conditions(body), body), function.label))


def surely(formula: Term) -> Term:
    """A formula about random quantities says that it holds for every outcome."""
    return forall(abstract(OMEGA, formula)) if OMEGA in formula.free else formula


def declarations(terms: Iterable[Term]) -> list[Term]:
    found = [part for term in terms for part in term.subterms() if part.op == "declared"]
    for part in found:
        if part.loose:
            raise StatementError(
                "a symbol with a sign or a recurrence cannot be bound, or depend on one that is: "
                "bind a plain variable, and give its sign with where="
            )
    return list(dict.fromkeys(undeclared(part.args[1]) for part in found))


@lru_cache(CACHE_SIZE)
def undeclared(term: Term) -> Term:
    done: dict[Term, Term] = {}

    def visit(part: Term) -> Term:
        if part not in done:
            plain = part.op != "declared"
            done[part] = part.with_args(*map(visit, part.args)) if plain else visit(part.args[0])
        return done[part]

    return visit(term)


def check_names(terms: Sequence[Term]) -> None:
    """Two things that print alike would let a false formula pass for a true one."""
    abbreviations = [name for term in terms for name in _PRINTER.abbreviations(term)]
    variables = in_order(frozenset().union(*(term.free for term in terms)))
    seen: dict[str, tuple[Term, str]] = {}
    for name in [*variables, *abbreviations]:
        printed, meaning = _as_printed(name)
        other, other_meaning = seen.setdefault(printed, (name, meaning))
        if other is not name and (name.op != "named" or meaning != other_meaning):
            raise StatementError(f"the name {name} is used for both {other_meaning} and {meaning}")


@lru_cache(CACHE_SIZE)
def _as_printed(name: Term) -> tuple[str, str]:
    """A name, and what it stands for."""
    return str(name), _PRINTER.definition(name) if name.op == "named" else str(name.sort)
