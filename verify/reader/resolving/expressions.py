"""From the syntax tree of one side to a term."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count

from verify.language.algebra import det, inner, plus, sqrt
from verify.language.binding import substitute
from verify.language.sorts import StatementError
from verify.language.terms import Term, number
from verify.reader.document import Guess
from verify.reader.limits import MOST_LOOKUPS
from verify.reader.parsing import syntax
from verify.reader.parsing.keys import shown
from verify.reader.parsing.syntax import Node
from verify.reader.resolving.grids import matrix_in
from verify.reader.resolving.opaque import unknown_value
from verify.reader.resolving.products import Factors
from verify.reader.resolving.ranges import without_dots
from verify.reader.resolving.scope import Choices, Scope, Symbol, quantities_in
from verify.reader.resolving.scripts import literal, norm, power, with_scripts
from verify.reader.resolving.sizes import alike
from verify.reader.tokens import IllFormed, Partitioned, PastLimit, Token, Unreadable


@contextmanager
def shapes_checked(at: Token) -> Iterator[None]:
    try:
        yield
    except StatementError as error:
        raise IllFormed(at, str(error)) from error


@dataclass(frozen=True)
class Resolver:
    scope: Scope
    bound: Mapping[str, Term] = field(default_factory=dict)
    """Indices and parameters, which hide what the scope has under their names."""
    lookups: "count[int]" = field(default_factory=count)
    """An operator's reach is found by trial, which doubles the work at each one inside it."""

    def within(self, names: Mapping[str, Term]) -> "Resolver":
        return Resolver(self.scope, {**self.bound, **names}, self.lookups)

    def symbol(self, name: str, at: Token) -> Symbol | None:
        if next(self.lookups) > MOST_LOOKUPS:
            raise PastLimit(at, f"reading this takes over {MOST_LOOKUPS:,} steps: write brackets")
        if name in self.bound:
            return Symbol(self.bound[name])
        if name in self.scope.blocks:
            raise Partitioned(at, f"{shown(name)} is made of blocks, which are not read here")
        if name in self.scope.lost:
            raise Unreadable(at, self.scope.lost[name])
        symbol = self.scope.symbols.get(name)
        return symbol and self._under_indices(symbol, name, at)

    def _under_indices(self, symbol: Symbol, name: str, at: Token) -> Symbol:
        """After "Define s = x_i", the s of Σᵢ s may move with the sum's i, or keep the old one."""
        for letter, index in self.bound.items() if symbol.term.op == "named" else ():
            outer = self.scope.symbols[letter].term if letter in self.scope.symbols else None
            if outer not in quantities_in(symbol.term) or not index.sort.is_integer:
                continue
            moves, stays = (
                f"{shown(name)} {verb} with {letter}" for verb in ("moves", "does not move")
            )
            if self.either(at, moves, stays, f"Define ${name}_{letter}$ instead."):
                symbol = Symbol(substitute(symbol.term.args[0], {outer: index}))
        return symbol

    def guess(self, at: Token, what: str, remedy: str) -> None:
        self._choices(at, what, remedy).made.append(Guess(what, remedy))

    def either(self, at: Token, first: str, second: str, remedy: str = "Write brackets.") -> bool:
        """Whether to take the first of two readings."""
        choices = self._choices(at, first, remedy)
        what, choice = second if choices.second else first, (at.position, not choices.second)
        choices.made.append(Guess(what, remedy, choice=choice))
        choices.has_second = True
        return not choices.second

    def _choices(self, at: Token, what: str, remedy: str) -> Choices:
        if self.scope.choices is None:
            raise Unreadable(at, f"it is not certain that {what}: {remedy}")
        return self.scope.choices

    def term(self, node: Node) -> Term:
        with shapes_checked(node.at):
            match node:
                case syntax.Sum(terms=terms):
                    return self._sum(terms)
                case syntax.Negated(body=body):
                    return -self.term(body)
                case syntax.Broken(cause=cause):
                    raise Unreadable(node.at, cause)
                case syntax.Omitted():
                    raise Unreadable(node.at, f"nothing stands before {node.at.text}")
                case syntax.Chain() | syntax.Listing():
                    raise Unreadable(
                        node.at, "one expression is due here, not a list or a relation"
                    )
            return Factors.of(self, node).product()

    def number(self, node: Node, purpose: str) -> Term:
        return self.as_number(self._constant(node), node, purpose)

    def as_number(self, term: Term, node: Node, purpose: str) -> Term:
        if not term.sort.is_scalar:
            raise Unreadable(node.at, f"{purpose} is read for numbers, but {term} is {term.sort}")
        return term

    def index(self, node: Node) -> Term:
        term = self._constant(node)
        if not term.sort.is_integer:
            cause = (
                rf"{term} is {term.sort}, but an integer is due: declare it with \in \mathbb{{N}}"
            )
            raise Unreadable(node.at, cause)
        return term

    def _constant(self, node: Node) -> Term:
        def folded(term: Term) -> Term:
            is_spelling = term.op in ("neg", "quotient")
            return literal(term.with_args(*map(folded, term.args))) if is_spelling else term

        return folded(self.term(node))

    def _sum(self, nodes: tuple[Node, ...]) -> Term:
        parts = without_dots(self, nodes)
        total = parts[0][1]
        for node, part in parts[1:]:
            with shapes_checked(node.at):
                if part.op == "neg":
                    total, subtracted = alike(total, part.args[0])
                    total = plus(total, -subtracted)
                else:
                    total = plus(*alike(total, part))
        return total

    def atom(self, node: syntax.Scripted) -> Term:
        """A factor that is no name and no operator, with its scripts."""
        base = node.base
        if isinstance(base, syntax.Bracketed) and base.brackets == "‖‖":
            term = norm(self.term(self._only(base)), node.sub)
            return with_scripts(self, term, replace(node, sub=None))
        return with_scripts(self, self._bare(base), node)

    def _bare(self, node: Node) -> Term:
        match node:
            case syntax.Number(value=value):
                return number(value)
            case syntax.Quotient(top=top, bottom=bottom):
                return self.term(top) / self.term(bottom)
            case syntax.Root(body=body, degree=None):
                return sqrt(self.number(body, "a root"))
            case syntax.Root(body=body, degree=syntax.Number(value=degree)) if degree:
                return power(self.number(body, "a root"), number(1 / Fraction(degree)), node)
            case syntax.Root(body=body, degree=Node() as written):
                return power(self.number(body, "a root"), 1 / self.number(written, "a root"), node)
            case syntax.Grid():
                return matrix_in(self, node)
            case syntax.Opaque():
                return unknown_value(self, node)
            case syntax.Bracketed(brackets="⟨⟩", items=(left, right)):
                return inner(*alike(self.term(left), self.term(right)))
            case syntax.Bracketed(brackets="||"):
                return self._in_bars(node)
            case syntax.Bracketed(brackets="()" | "[]" | "{}"):
                return self.term(self._only(node))
            case syntax.Bracketed(brackets=brackets):
                raise Unreadable(node.at, f"the brackets {brackets} are not read like this")
            case syntax.Mark(text=text):
                raise Unreadable(node.at, f"{text} is not expected here")
        return self.term(node)

    def _only(self, node: syntax.Bracketed) -> Node:
        if len(node.items) != 1:
            raise Unreadable(node.at, "a list in brackets is read only as a function's arguments")
        return node.items[0]

    def _in_bars(self, node: syntax.Bracketed) -> Term:
        term = self._constant(self._only(node))
        if term.sort.is_scalar or term.sort.rows != term.sort.cols:
            return abs(self.as_number(term, node, "|…|"))
        self.guess(node.at, "bars around a matrix mean its determinant", r"Write \det.")
        return det(term)
