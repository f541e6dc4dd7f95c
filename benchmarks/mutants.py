"""Every statement that differs from a given one by one small change.

A name such as L or ρ keeps one meaning: a change in its definition is made wherever it occurs.
Any other change is made at one place.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from verify.language.binding import replace
from verify.language.logic import And, Ne
from verify.language.printing import Printer
from verify.language.sorts import StatementError
from verify.language.statements import Statement
from verify.language.terms import Term, node, number
from verify.language.unfolding import conjuncts, core

KINDS = ("constant", "sign", "relation", "hypothesis")

_OTHER_RELATIONS = {
    "le": ("lt", "ge", "eq"),
    "lt": ("le", "gt", "eq"),
    "ge": ("gt", "le", "eq"),
    "gt": ("ge", "lt", "eq"),
    "eq": ("ne", "le", "ge"),
    "ne": ("eq", "lt", "gt"),
}
_STRONGER_TO_WEAKER = (
    ("strongly_convex", "convex"),
    ("convex", "quasiconvex"),
    ("smooth", "differentiable"),
    ("twice_differentiable", "differentiable"),
    ("unique_minimiser", "minimiser"),
    ("positive_definite", "positive_semidefinite"),
    ("positive_semidefinite", "symmetric"),
)
_STRONGER = {"minimiser": "unique_minimiser", "positive_semidefinite": "positive_definite"}
_WITH_CONSTANT = ("strongly_convex", "smooth")
_FACTORS = (2, Fraction(1, 2))


@dataclass(frozen=True)
class Mutant:
    kind: str
    change: str
    """What is new, for a reader."""
    statement: Statement
    replaced: Mapping[Term, Term]
    """The terms around the change, each with what it became."""


class _Edit(NamedTuple):
    kind: str
    term: Term
    replaced: Mapping[Term, Term]


_Change = tuple[str, Callable[[], Term]]
"""A kind, and how to build the new term, which fails if the shapes do not fit."""


def _with(term: Term, place: int, arg: Term) -> Term:
    return term.with_args(*term.args[:place], arg, *term.args[place + 1 :])


def _is_zero(term: Term) -> bool:
    return term is number(0) or term.op == "zero"


def _constants(term: Term) -> Iterator[Callable[[], Term]]:
    if term.op == "number":
        yield from (partial(number, term.label + step) for step in (1, -1))
    elif term.op == "identity":
        yield lambda: 2 * term
    elif term.op in (*_OTHER_RELATIONS, *_WITH_CONSTANT):
        # A lost factor is a change to a 1 that nobody writes.
        last = len(term.args) - 1
        if not _is_zero(term.args[last]) and not term.args[last].sort.is_integer:
            yield from (partial(_with, term, last, factor * term.args[last]) for factor in _FACTORS)


def _signs(term: Term) -> Iterator[Callable[[], Term]]:
    if term.op == "neg":
        yield lambda: term.args[0]
    elif term.op == "add":
        for place, part in enumerate(term.args):
            if place and part.op != "neg":
                yield partial(_with, term, place, -part)


def _relations(term: Term, assumed: bool) -> Iterator[Callable[[], Term]]:
    yield from (partial(node, other, term.args) for other in _OTHER_RELATIONS.get(term.op, ()))
    if term.op == "between":
        low, middle, high = term.args
        yield lambda: And(low < middle, middle <= high)
        yield lambda: And(low <= middle, middle < high)
    elif term.op == "not":
        yield lambda: term.args[0]
    elif term.op in _STRONGER and not assumed:
        yield partial(node, _STRONGER[term.op], term.args)


def _weakenings(term: Term, assumed: bool) -> Iterator[Callable[[], Term]]:
    if not assumed:
        if term.op == "implies":
            yield lambda: term.args[1]
        return
    for stronger, weaker in _STRONGER_TO_WEAKER:
        if term.op == stronger:
            yield partial(node, weaker, term.args[:-1] if stronger in _WITH_CONSTANT else term.args)
    if term.op in ("invertible", "full_column_rank"):
        yield lambda: Ne(term.args[0], 0)
    elif term.op == "and":
        for place in range(len(term.args)):
            yield partial(And, *term.args[:place], *term.args[place + 1 :])


def _changes(term: Term, assumed: bool) -> Iterator[_Change]:
    makers = _constants(term), _signs(term), _relations(term, assumed), _weakenings(term, assumed)
    for kind, made in zip(KINDS, makers, strict=True):
        yield from ((kind, make) for make in made)


def _edits(term: Term, assumed: bool) -> Iterator[_Edit]:
    """The term with one change, outside of names and of the domains that symbols were given."""
    if term.op in ("named", "restricted", "independent"):
        return
    for kind, make in _changes(term, assumed):
        with suppress(StatementError):
            new = make()
            yield _Edit(kind, new, {term: new} if term.args else {})
    for place, arg in enumerate(term.args):
        is_premise = term.op == "not" or (term.op == "implies" and place == 0)
        for kind, changed, replaced in _edits(arg, assumed != is_premise):
            with suppress(StatementError):
                new = _with(term, place, changed)
                yield _Edit(kind, new, {**replaced, term: new})


def _in_hypotheses(original: Statement) -> Iterator[Mutant]:
    for place, hypothesis in enumerate(original.given):
        before, after = original.given[:place], original.given[place + 1 :]
        dropped = Statement((*before, *after), original.claim)
        yield Mutant("hypothesis", f"without H{place + 1}: {hypothesis}", dropped, {})
        for kind, new, replaced in _edits(hypothesis, assumed=True):
            changed = Statement((*before, *conjuncts(new), *after), original.claim)
            yield Mutant(kind, f"H{place + 1}: {new}", changed, replaced)


def _in_claim(original: Statement) -> Iterator[Mutant]:
    parts = conjuncts(original.claim)
    for place, part in enumerate(parts):
        for kind, new, replaced in _edits(part, assumed=False):
            claim = And(*parts[:place], new, *parts[place + 1 :])
            yield Mutant(kind, f"claim: {new}", Statement(original.given, claim), replaced)


def _in_definitions(original: Statement) -> Iterator[Mutant]:
    terms = (part for formula in (*original.given, original.claim) for part in formula.subterms())
    for name in dict.fromkeys(term for term in terms if term.op == "named" and not term.loose):
        for kind, body, replaced in _edits(name.args[0], assumed=False):
            with suppress(StatementError):
                renamed = {name: name.with_args(body)}
                given = tuple(replace(hypothesis, renamed) for hypothesis in original.given)
                changed = Statement(given, replace(original.claim, renamed))
                definition = Printer(latex=False).definition(renamed[name])
                yield Mutant(kind, f"where {definition}", changed, {**replaced, **renamed})


def _identity(statement: Statement) -> tuple[frozenset[Term], Term]:
    return frozenset(map(core, statement.given)), core(statement.claim)


def mutants(original: Statement) -> list[Mutant]:
    """All that are well shaped and distinct, in an order that is the same in every process."""
    seen, found = {_identity(original)}, []
    for mutant in (*_in_hypotheses(original), *_in_claim(original), *_in_definitions(original)):
        with suppress(StatementError):
            if (identity := _identity(mutant.statement)) not in seen:
                seen.add(identity)
                found.append(mutant)
    return found
