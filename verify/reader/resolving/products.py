"""A row of factors. Declarations decide what is a call, and operators take what they reach."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from verify.language.algebra import inner
from verify.language.notation import hadamard
from verify.language.terms import Term
from verify.reader.parsing.syntax import (
    Bracketed,
    Mark,
    Name,
    Node,
    Number,
    Operator,
    Scripted,
    factors_of,
    scripted,
)
from verify.reader.parsing.units import is_leibniz
from verify.reader.parsing.vocabulary import INFIX
from verify.reader.resolving import derivatives, operators
from verify.reader.resolving.calls import called
from verify.reader.resolving.scripts import with_scripts
from verify.reader.resolving.sizes import alike, multiplied, times
from verify.reader.resolving.symbols import looked_up
from verify.reader.tokens import Unreadable

if TYPE_CHECKING:
    from verify.reader.resolving.expressions import Resolver


@dataclass(frozen=True)
class Factors:
    resolver: "Resolver"
    nodes: deque[Node]
    """Those that are still to be read."""
    start: Node

    @staticmethod
    def of(resolver: "Resolver", node: Node) -> "Factors":
        return Factors(resolver, deque(factors_of(node)), node)

    def within(self, names: Mapping[str, Term]) -> "Factors":
        return Factors(self.resolver.within(names), self.nodes, self.start)

    def copy(self) -> "Factors":
        return Factors(self.resolver, self.nodes.copy(), self.start)

    def split_off(self, count: int) -> "Factors":
        """The next factors, which are then no longer here. A sign after them stays."""
        last = self.nodes[count - 1]
        count -= isinstance(last, Mark) and last.text in INFIX
        return Factors(self.resolver, deque(self.nodes.popleft() for _ in range(count)), self.start)

    @property
    def next(self) -> Scripted | None:
        """The next factor, if it is written directly beside the last one."""
        is_there = self.nodes and not (
            isinstance(self.nodes[0], Mark) and self.nodes[0].text in INFIX
        )
        return scripted(self.nodes[0]) if is_there else None

    @property
    def at_operator(self) -> bool:
        following = self.next
        return following is not None and (
            operators.operator_in(self, following) is not None or is_leibniz(following)
        )

    def take_brackets(self, *kinds: str) -> tuple[tuple[Node, ...], Scripted] | None:
        """The items in the next factor's brackets, and the scripts on those."""
        following = self.next
        if following and isinstance(following.base, Bracketed) and following.base.brackets in kinds:
            self.nodes.popleft()
            return following.base.items, following
        return None

    def _take_mark(self, marks: str) -> Mark | None:
        first = self.nodes[0] if self.nodes else None
        if isinstance(first, Mark) and first.text in marks:
            self.nodes.popleft()
            return first
        return None

    def product(self) -> Term:
        """All that is left."""
        term = self._quotients()
        while self._take_mark("⊙"):
            term = hadamard(*alike(term, self._quotients()))
        return term

    def _quotients(self) -> Term:
        term = self.run()
        while mark := self._take_mark("·×*/"):
            if mark.text == "/":
                term = self._divided(term, mark)
                continue
            right = self.run()
            are_vectors = term.sort.cols == right.sort.cols == 1 and 1 not in (
                term.sort.rows,
                right.sort.rows,
            )
            if are_vectors and mark.text == "×":
                raise Unreadable(mark.at, "a cross product is beyond what can be checked")
            term = (
                inner(*alike(term, right))
                if are_vectors and mark.text == "·"
                else times(term, right)
            )
        return term

    def _divided(self, top: Term, slash: Mark) -> Term:
        first = self.next
        bottom = self.operand()
        following = self.next
        if following is None:
            return top / bottom
        base = following.base
        is_after_number = first is not None and isinstance(first.base, Number)
        is_apart = (isinstance(base, Operator) and base.name in (r"\sum", r"\nabla", r"\E")) or (
            is_after_number and isinstance(base, Bracketed) and base.brackets == "‖‖"
        )
        rest = self._operands()
        if (
            not is_apart
            and rest[0].sort.is_scalar
            and self.resolver.either(
                slash.at, "a/bc means a/(bc)", "a/bc means (a/b)c", r"Write \frac or brackets."
            )
        ):
            bottom = bottom * rest.pop(0)
        return multiplied([top / bottom, *rest])

    def run(self, until_operator: bool = False) -> Term:
        """The factors that stand side by side from here on."""
        return multiplied(self._operands(until_operator))

    def _operands(self, until_operator: bool = False) -> list[Term]:
        terms = [self.operand()]
        while self.next is not None and not (until_operator and self.at_operator):
            terms.append(self.operand())
        return terms

    def operand(self) -> Term:
        node = self.next
        if node is None:
            at = self.nodes[0].at if self.nodes else factors_of(self.start)[-1].at
            raise Unreadable(at, "something is missing beside this")
        operator = operators.operator_in(self, node)
        self.nodes.popleft()
        if operator in (r"\nabla", r"\partial"):
            return self._oriented(derivatives.nabla(self, node), node)
        if operator is not None:
            return operators.applied(self, operator, node)
        if is_leibniz(node):
            return self._oriented(derivatives.leibniz(self, node), node)
        if not isinstance(node.base, Name):
            return self.resolver.atom(node)
        symbol, rest = looked_up(self.resolver, node)
        if symbol.term.sort.is_function:
            return called(self, symbol, rest)
        return with_scripts(self.resolver, symbol.term, rest)

    def _oriented(self, derivative: Term, node: Node) -> Term:
        choices = self.resolver.scope.choices
        if choices is None or not choices.rows or derivative.sort.rows == derivative.sort.cols:
            return derivative
        self.resolver.guess(node.at, "a gradient is a row", "Write gradients as columns.")
        return derivative.T
