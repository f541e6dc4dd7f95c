"""Hypotheses ∀t: w(t + c) = …, which some sequence meets whatever its first terms are."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from math import inf
from typing import NamedTuple

from verify.language.binding import abstract, opened_apart, replace
from verify.language.logic import And, forall_range, indicator, over_index
from verify.language.sorts import NATURAL, OUTCOME
from verify.language.terms import Term
from verify.language.unfolding import conjuncts, core
from verify.numeric.trusted.tables import HORIZON, spine


class Recurrence(NamedTuple):
    sequence: Term
    first: int
    """The first index that the rule gives. Earlier terms are free."""
    shift: int
    rule: Term
    """t ↦ the term at t + shift, which for a random sequence is a function of the outcome."""


def _offset(index: Term, known: Mapping[Term, float]) -> float:
    """A number c with index ≤ t + c, given such numbers for some variables."""
    if index.op != "add":
        return known.get(index, inf)
    literals = [value for part in index.args if (value := literal(part)) is not None]
    others = [part for part in index.args if literal(part) is None]
    return _offset(others[0], known) + sum(literals) if len(others) == 1 else inf


def literal(term: Term) -> int | None:
    if term.op == "neg" and (value := literal(term.args[0])) is not None:
        return -value
    return int(term.label) if term.op == "number" and term.sort.is_integer else None


def as_recurrence(formula: Term) -> Recurrence | None:
    """A rule that implies the formula."""
    names: list[Term] = []
    limits: list[Term] = []
    lowest, taken = None, formula.free
    while formula.op in ("forall", "forall_range", "implies"):
        if formula.op == "implies":
            guard, formula = formula.args
            if any(not name.sort.is_integer for name in guard.free):
                return None
            for part in conjuncts(guard):
                is_lower = part.op in ("le", "lt") and part.args[1] in names
                if is_lower and (end := literal(part.args[0])) is not None:
                    lowest = end + (part.op == "lt")
                else:
                    limits.append(part)
            continue
        name, body = opened_apart(formula.args[-1], [*names, *taken])
        if formula.op == "forall_range":
            limits.append(name <= formula.args[1])
        if name.sort != OUTCOME:
            from_zero = 0 if name.sort == NATURAL else None
            lowest = literal(formula.args[0]) if formula.op == "forall_range" else from_zero
        names.append(name)
        formula = body
    steps = [name for name in names if name.sort != OUTCOME]
    outcomes = [name for name in names if name.sort == OUTCOME]
    if formula.op != "eq" or lowest is None or len(steps) != 1 or not steps[0].sort.is_integer:
        return None
    if any(part.op == "expectation" for part in formula.subterms()):
        return None  # such as P(J = i) = pᵢ, which is met by choosing the outcomes
    for defined, rule in (formula.args, formula.args[::-1]):
        sequence, indices = spine(defined)
        if sequence.op != "variable" or not indices or indices[1:] != outcomes or outcomes[1:]:
            continue
        shift = _offset(indices[0], {steps[0]: 0})
        if shift != inf and not defined.sort.is_integer:
            if limits:
                # Outside its range the rule need not hold, so there it is broken.
                rule = core(2 - indicator(And(*limits))) * rule
            for name in (*outcomes, *steps):
                rule = abstract(name, rule)
            return Recurrence(sequence, lowest + int(shift), int(shift), rule)
    return None


def _reads(
    term: Term, recurrences: Mapping[Term, Recurrence], known: dict[Term, float]
) -> Iterator[tuple[Term, float]]:
    """Each use of a generated term, with how far beyond t its index can be."""
    if term.free.isdisjoint(recurrences):
        return
    if term in recurrences:
        yield term, inf
    elif term.op == "apply" and term.args[0] in recurrences:
        sequence, index = term.args
        if not is_start(index, recurrences[sequence]):
            yield sequence, _offset(index, known)
    elif term.op in ("sum", "lambda") and (term.op == "lambda" or term.args[2].op == "lambda"):
        name, body = opened_apart(term.args[2] if term.op == "sum" else term, known)
        highest = _offset(term.args[1], known) if term.op == "sum" else inf
        yield from _reads(body, recurrences, known | {name: highest})
        for end in term.args[:-1]:
            yield from _reads(end, recurrences, known)
    else:
        for arg in dict.fromkeys(term.args):
            yield from _reads(arg, recurrences, known)


def up_to_horizon(formula: Term, recurrences: Mapping[Term, Recurrence]) -> Term:
    """∀t ∈ ℕ as a finite range, if t only serves to read tables, since those end up constant."""
    if formula.op != "forall" or formula.args[0].sort.argument != NATURAL:
        return formula
    step, body = opened_apart(formula.args[0])
    reads = {
        part: offset
        for part in body.subterms()
        if part.op == "apply" and part.args[0].op == "variable" and part.args[0] not in recurrences
        if (offset := _offset(part.args[1], {step: 0})) != inf
    }
    if not reads or step in replace(body, {read: read.args[0](0) for read in reads}).free:
        return formula
    return forall_range(0, HORIZON + int(max(0, -min(reads.values()))), over_index(step, body))


def is_start(index: Term, recurrence: Recurrence) -> bool:
    value = literal(index)
    return value is not None and value < recurrence.first


def reads_generated_terms(term: Term, recurrences: Mapping[Term, Recurrence]) -> bool:
    return any(True for _ in _reads(term, recurrences, {}))


def well_founded(recurrences: Mapping[Term, Recurrence]) -> bool:
    """Whether each term needs only earlier ones, or ones of the same index without a cycle."""
    same_index: dict[Term, set[Term]] = {sequence: set() for sequence in recurrences}
    for sequence, recurrence in recurrences.items():
        step, body = opened_apart(recurrence.rule)
        for other, offset in _reads(body, recurrences, {step: 0}):
            if offset > recurrence.shift:
                return False
            if offset == recurrence.shift:
                same_index[sequence].add(other)
    try:
        TopologicalSorter(same_index).prepare()
    except CycleError:
        return False
    return True
