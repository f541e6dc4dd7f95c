"""What the names mean at one place of a document, and what is assumed of them there."""

from collections.abc import Callable, Iterable, Set
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeAlias

from verify.language import binding
from verify.language.names import text_name
from verify.language.operands import as_term, essence
from verify.language.probability import OMEGA, is_random
from verify.language.sorts import DIMENSION, NATURAL, REAL, Sort
from verify.language.terms import Term, in_order, variable
from verify.reader.document import Guess
from verify.reader.parsing.keys import INDEX_STYLES, family_of, shown, stem
from verify.reader.resolving.labels import distinct_label
from verify.reader.tokens import Token, Unreadable

Blocks: TypeAlias = tuple[tuple[Term, ...], ...]


@dataclass(frozen=True)
class Symbol:
    term: Term
    """For a function of several arguments, one lambda inside another."""
    parameters: tuple[str, ...] = ()
    domain: Term | None = None
    """For a function of several arguments, where it is defined, with the same lambdas."""
    reshaped: Callable[[Sort], Term] | None = None
    """A defined function again, for an argument of another shape."""
    is_provisional: bool = False
    """Never declared, but it is the parameter of a defined function."""

    @property
    def is_random(self) -> bool:
        return OMEGA in self.term.free or has_random_members(self.term)


@dataclass(frozen=True)
class Hypothesis:
    formula: Term
    defines: str | None = None
    """The sequence whose recurrence it is."""


@dataclass(frozen=True)
class Doubt:
    cause: str
    names: frozenset[str] | None
    """What it may constrain. None stands for anything."""


@dataclass
class Choices:
    """How to take notation that has two readings, and the guesses made on the way."""

    second: bool = False
    rows: bool = False
    """Whether a gradient is a row."""
    made: list[Guess] = field(default_factory=list)
    has_second: bool = False

    def __copy__(self) -> "Choices":
        return self  # all copies of a scope report to one place


def is_dimension(term: Term) -> bool:
    """A name that is defined as 2 has the same sort, and is none."""
    return term.op == "variable" and term.sort == DIMENSION


def has_random_members(term: Term) -> bool:
    return term.sort.is_function and is_random(term.sort.result)


def mentions(term: Term, part: Term) -> bool:
    return part in term.free if part.op == "variable" else part in term.subterms()


def _can_replace(new: Term, old: Term) -> bool:
    is_plain = old.op == "variable" and old.sort != DIMENSION
    return is_plain and new.sort.fits(old.sort) and new.free.isdisjoint([old, OMEGA])


def quantities_in(term: Term) -> set[Term]:
    return {name for name in term.free if name.sort != DIMENSION and name is not OMEGA}


def tied_to(names: Iterable[Term], formulas: Iterable[Term]) -> set[Term]:
    """The names, and all that the formulas lead to from them."""
    reached, ties = set(names), list(map(quantities_in, formulas))
    while joining := [tie for tie in ties if tie & reached and not tie <= reached]:
        reached.update(*joining)
    return reached


@dataclass
class Scope:
    symbols: dict[str, Symbol] = field(default_factory=dict)
    hypotheses: list[Hypothesis] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    lost: dict[str, str] = field(default_factory=dict)
    """Names that can no longer be used, each with the reason."""
    blocks: dict[str, Blocks] = field(default_factory=dict)
    """The names that are defined as matrices of blocks."""
    unused: set[str] = field(default_factory=set)
    """Names declared since the last claim or heading. A further Let adds to their bounds."""
    latest_case: set[Term] = field(default_factory=set)
    """What the last Assume added."""
    earlier_cases: set[Term] = field(default_factory=set)
    """What an Assume added before some claim. A later one may be meant to replace it."""
    waning: dict[Term, Guess] = field(default_factory=dict)
    """A hypothesis, value or size that may have ended, with the guess that it has not."""
    choices: Choices | None = None
    """Without these, nothing is guessed."""

    def copy(self) -> "Scope":
        return Scope(**{name: copy(value) for name, value in vars(self).items()})

    def become(self, other: "Scope") -> None:
        """In place, for all that hold on to this one."""
        self.symbols.clear()
        self.symbols.update(other.symbols)
        vars(self).update(vars(other), symbols=self.symbols)

    @property
    def given(self) -> tuple[Term, ...]:
        return tuple(dict.fromkeys(hypothesis.formula for hypothesis in self.hypotheses))

    @property
    def sizes(self) -> list[Term]:
        """Those of the vectors and matrices that are declared."""
        sorts = (symbol.term.sort for symbol in self.symbols.values())
        return list(dict.fromkeys(as_term(n) for sort in sorts for n in sort.sizes() if n != 1))

    def is_declared(self, name: str | None) -> bool:
        return name in self.symbols and not self.symbols[name].is_provisional

    def knows(self, key: str) -> bool:
        """Whether a name is declared, or is a member or an entry of one that is."""
        family = family_of(key) or key
        if key in self.blocks or any(
            map(self.is_declared, (key, family, family.replace("^()", "^")))
        ):
            return True
        whole = self.symbols[stem(family)].term.sort if self.is_declared(stem(family)) else REAL
        return family.endswith("_") and whole.is_value and not whole.is_scalar and "{0}" not in key

    def label(self, name: str) -> str:
        """A label for a name, in another style of letter if some other name prints as it does."""
        if name in self.symbols and (own := essence(self.symbols[name].term)).op == "variable":
            return str(own.label)
        others = (essence(symbol.term) for key, symbol in self.symbols.items() if key != name)
        taken = {text_name(other.label) for other in others if other.op in ("variable", "named")}
        return distinct_label(name, taken)

    def assume(self, formula: Term, defines: str | None = None) -> None:
        self.hypotheses.append(Hypothesis(formula, defines))
        self.waning.pop(formula, None)

    def wane(self, formulas: Iterable[Term], how: str, is_a_stretch: bool = False) -> None:
        recurrences = {each.formula for each in self.hypotheses if each.defines}
        for formula in in_order(set(formulas) - recurrences):
            what = f"{formula} holds {how}"
            remedy = f"If {formula} is meant there, state it with Assume."
            guess = Guess(what, remedy, (formula,), is_for_proofs=True, is_a_stretch=is_a_stretch)
            self.waning.setdefault(formula, guess)

    def with_equal_sizes(self) -> "Scope | None":
        """If a hypothesis says that a size is another, the scope with one in place of both."""
        for formula in (f for f in self.given if f.op == "eq" and f.args[0].sort.is_integer):
            kept, gone = formula.args if is_dimension(formula.args[1]) else formula.args[::-1]
            is_literal = kept.op == "number" and kept.sort == DIMENSION
            if is_dimension(gone) and (is_literal or is_dimension(kept)) and kept is not gone:
                scope = self.without({formula})
                guess = scope.waning.pop(formula, None)
                scope.rewrite(partial(binding.substitute, values={gone: kept}))
                if guess:
                    scope.waning[kept] = Guess(guess.what, guess.remedy)
                return scope
        return None

    @property
    def guesses(self) -> tuple[Guess, ...]:
        """That what is waning still holds."""
        if not self.waning:
            return ()
        given, names = set(self.given), {symbol.term for symbol in self.symbols.values()}
        return tuple(g for t, g in self.waning.items() if t in given or t in names or not g.about)

    def valued_names(self) -> list[str]:
        """Those that stand for a number, or a matrix of numbers."""
        symbols = self.symbols.items()
        return [key for key, s in symbols if s.term.sort.is_value and not s.term.free]

    def wane_names(self, names: Iterable[str], how: str) -> None:
        for name in names:
            term, what = self.symbols[name].term, f"{shown(name)} keeps its value {how}"
            self.waning.setdefault(term, Guess(what, f"Define ${name}$ again.", (term,)))

    def without(self, formulas: set[Term]) -> "Scope":
        kept = [each for each in self.hypotheses if each.formula not in formulas]
        return replace(self.copy(), hypotheses=kept)

    def facts_of(self, name: str) -> set[Term]:
        """The hypotheses that are about it alone."""
        own = set(map(essence, self.terms_of([name])))
        return {formula for formula in self.given if own and quantities_in(formula) == own}

    def refuse_recurrences_in(self, variables: set[Term], others: Set[Term], at: Token) -> None:
        """A sequence is a name of its own, so it would not move with what its recurrence has."""
        steps = [h for h in self.hypotheses if h.defines in self.symbols]
        moving = set(variables)
        while reached := [step for step in steps if step.formula.free & moving]:
            steps = [step for step in steps if step not in reached]
            moving.update(essence(self.symbols[step.defines or ""].term) for step in reached)
        for name in in_order((moving - variables) & others):
            raise Unreadable(at, f"how {name} moves with the terms of its recurrence is not read")

    def declare(self, name: str, symbol: Symbol, at: Token) -> None:
        """The new meaning replaces the old one, with everything that was assumed of it."""
        self._retire(name, symbol.term, at)
        self.symbols[name] = symbol
        self.waning.pop(symbol.term, None)
        self.lost.pop(name, None)
        if not symbol.is_provisional:
            self.unused.add(name)

    def refine(self, name: str, successor: Term) -> None:
        """A narrower kind for a name, which keeps all that is known of it."""
        old = self.symbols[name].term
        if old.op == "variable":
            self.rewrite(lambda term: binding.substitute(term, {old: successor}))

    def declare_index(self, letter: str) -> None:
        self.symbols.setdefault(letter, Symbol(variable(letter, NATURAL)))

    def forget(self, name: str, at: Token) -> None:
        self._retire(name, None, at)
        self.lost.pop(name, None)

    def lose(self, name: str, cause: str, at: Token) -> None:
        self.forget(name, at)
        self.lost[name] = cause

    def rewrite(self, change: Callable[[Term], Term]) -> None:
        """Apply a change of notation to everything that is known."""
        self.hypotheses = [replace(h, formula=change(h.formula)) for h in self.hypotheses]
        self.waning = {
            change(term): replace(guess, about=tuple(map(change, guess.about)))
            for term, guess in self.waning.items()
        }
        for name, symbol in self.symbols.items():
            term, domain = change(symbol.term), symbol.domain
            domain = None if domain is None else change(domain)
            if term is not symbol.term or domain is not symbol.domain:
                self.symbols[name] = replace(symbol, term=term, domain=domain, reshaped=None)

    def _retire(self, name: str, successor: Term | None, at: Token) -> None:
        self.blocks.pop(name, None)
        if name not in self.symbols:
            return
        previous = self.symbols.pop(name).term
        old = essence(previous)
        self.blocks = {
            key: rows
            for key, rows in self.blocks.items()
            if not any(mentions(block, old) for row in rows for block in row)
        }
        if old.op not in ("variable", "named"):
            return
        self.hypotheses = [
            h
            for h in self.hypotheses
            if h.defines != name and (h.defines or not mentions(h.formula, old))
        ]
        self.doubts = [
            d if d.names is None else replace(d, names=d.names - {name}) for d in self.doubts
        ]
        if successor is previous:
            return
        if successor is not None and _can_replace(successor, previous):
            self.rewrite(lambda term: binding.substitute(term, {old: successor}))
            return
        cause = f"rests on an earlier {shown(name)}, which {at.position} replaces"
        users = [key for key, symbol in self.symbols.items() if mentions(symbol.term, old)]
        users += [h.defines for h in self.hypotheses if h.defines and mentions(h.formula, old)]
        for user in users:
            self.lose(user, f"{shown(user)} {cause}", at)

    def terms_of(self, names: Iterable[str]) -> list[Term]:
        keys = (name + style for name in names for style in ("", *INDEX_STYLES))
        return [self.symbols[key].term for key in keys if key in self.symbols]

    def doubts_about(self, terms: Iterable[Term]) -> tuple[str, ...]:
        """The doubts about the terms' symbols, or about any that hypotheses tie to those."""
        if not self.doubts:
            return ()
        terms = list(terms)
        reached = tied_to(set().union(*map(quantities_in, terms)), self.given)
        reached.update(*(term.free for term in terms))

        def applies(doubt: Doubt) -> bool:
            parts = self.terms_of(doubt.names or ())
            return doubt.names is None or any((quantities_in(p) or p.free) & reached for p in parts)

        return tuple(dict.fromkeys(doubt.cause for doubt in self.doubts if applies(doubt)))
