"""The longest chain of a catalogue proof, written out as a worksheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from verify.assignments.errors import AssignmentError
from verify.catalogue import called, find
from verify.language.analysis import is_everything
from verify.language.binding import opened, replace, substitute
from verify.language.logic import everything
from verify.language.printing import Printer, tex
from verify.language.sorts import DIMENSION, FORMULA, INTEGER, NATURAL
from verify.language.terms import Term, in_order
from verify.language.unfolding import conjuncts
from verify.numeric.trusted.components import bearing_on
from verify.proof.derivation import Block, Entry, Line, Links
from verify.proof.results import Theorem

_PRINTER = Printer(latex=True)


@dataclass(frozen=True)
class Excerpt:
    context: str
    chain: str
    cites: tuple[str, ...]


def excerpt(name: str) -> Excerpt:
    result = called(name, find())
    entries = result.check().entries if isinstance(result, Theorem) else ()
    chains = list(_chains(entries, result.statement.given, {}))
    if not chains:
        raise AssignmentError(f"the proof of {name} has no chain of steps")
    links, given = max(chains, key=lambda found: len(found[0]))
    sets = {v for f in (*given, *(k.formula for k in links)) for v in f.free if _is_a_set(v)}
    whole = {name: everything(name.sort.argument) for name in sets}
    formulas = [_readable(substitute(link.formula, whole)) for link in links]
    parts = (part for formula in given for part in conjuncts(_readable(substitute(formula, whole))))
    hypotheses = [part for part in dict.fromkeys(parts) if not _is_about_everything(part)]
    bearing = {h for formula in formulas for h in bearing_on(formula, tuple(hypotheses))}
    context = _context([h for h in hypotheses if h in bearing], formulas)
    steps = [tex(formula).removeprefix(tex(formula.args[0])) for formula in formulas]
    cited = (r.label for link in links for r in link.reasons if r.kind in ("lemma", "foundation"))
    chain = f"$${tex(formulas[0].args[0])}{''.join(steps)}$$"
    return Excerpt(context, chain, tuple(dict.fromkeys(cited)))


def _chains(
    entries: Sequence[Entry], given: tuple[Term, ...], shown: dict[str, Term]
) -> Iterator[tuple[tuple[Line, ...], tuple[Term, ...]]]:
    """Each with its hypotheses, and the earlier lines that it cites."""
    for entry in entries:
        if isinstance(entry, Block):
            yield from _chains(entry.entries, (*given, *(f for _, f in entry.given)), shown)
            shown[str(entry.conclusion.number)] = entry.conclusion.formula
        elif isinstance(entry, Links):
            steps = (r.label for link in entry.links for r in link.reasons if r.kind == "step")
            yield entry.links, (*given, *(shown[label] for label in steps if label in shown))
        else:
            shown[str(entry.number)] = entry.formula


def _readable(formula: Term) -> Term:
    """A name that is also an operator, as λmax is, is written out."""
    names = (part for part in formula.subterms() if part.op == "named")
    clashing = {name: name.args[0] for name in names if tex(name.args[0]).startswith(tex(name))}
    return _readable(replace(formula, clashing)) if clashing else formula


def _is_a_set(name: Term) -> bool:
    return name.sort.is_function and name.sort.result == FORMULA


def _is_about_everything(formula: Term) -> bool:
    return formula.op in ("member", "open_set", "convex_set") and is_everything(formula.args[-1])


def _context(hypotheses: list[Term], formulas: list[Term]) -> str:
    terms = [*hypotheses, *formulas]
    names = in_order(frozenset().union(*(term.free for term in terms)))
    sentences = [_declared(name, terms) for name in names if name.sort != DIMENSION]
    abbreviations = (name for term in terms for name in _PRINTER.abbreviations(term))
    definitions = dict.fromkeys(map(_PRINTER.definition, abbreviations))
    sentences += [f"Define ${definition}$." for definition in definitions]
    return " ".join([*sentences, *map(_assumed, hypotheses)])


def _declared(name: Term, terms: list[Term]) -> str:
    shown, space = _PRINTER.declaration(name)
    if not name.sort.is_function or name.sort.argument != INTEGER:
        return f"Let ${shown}{space}$."
    ranges = (
        part.args[1].args[0]
        for term in terms
        for part in term.subterms()
        if part.op == "restricted" and part.args[0] is name and part.args[1].op == "lambda"
    )
    last = next((tex(bounds.args[2]) for bounds in ranges if bounds.op == "between"), None)
    if last is None:
        return rf"Let ${tex(name(0))}, {tex(name(1))}, \dots {space}$."
    return rf"Let ${tex(name(1))}, \dots, {tex(name)}_{{{last}}} {space}$."


def _assumed(formula: Term) -> str:
    scope = ""
    if formula.op == "forall" and formula.args[0].sort.argument == NATURAL:
        index, formula = opened(formula.args[0])
        scope = f" for all ${tex(index)}$"
    # The reader takes a property in words, outside the formula.
    pieces = re.split(r"\\text\{([^{}]*)\}", tex(formula))
    words = (p if k % 2 else f"${p.strip()}$" * bool(p.strip()) for k, p in enumerate(pieces))
    return f"Assume {''.join(words)}{scope}."
