"""Habits of notation, turned into the notation that the resolver reads."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from verify.reader.document import Guess
from verify.reader.guessing.habits import Habits
from verify.reader.guessing.sums import with_long_sums
from verify.reader.parsing.keys import in_bold, shown
from verify.reader.parsing.syntax import (
    Bracketed,
    Chain,
    Name,
    Node,
    Number,
    Opaque,
    Operator,
    Product,
    Quotient,
    Root,
    Scripted,
    factors_of,
    in_brackets,
    name_of,
    product_of,
    remembered,
    scripted,
    spelling,
)
from verify.reader.parsing.units import is_index, mentions_of, operator_of, pair_in
from verify.reader.parsing.vocabulary import IDENTITIES, INDEX_LETTERS, NEED_NO_BRACKETS, ONES
from verify.reader.parsing.writing import written
from verify.reader.resolving.ranges import stated_range

Factors: TypeAlias = list[Node] | None
"""What takes the place of a factor and of all that follow it, if a rule applies."""


@remembered
def respelled(node: Node, habits: Habits, known: frozenset[str]) -> tuple[Node, tuple[Guess, ...]]:
    """`known` has the names that are firmly declared."""
    respeller = _Respeller(node, habits, known)
    if (longer := with_long_sums(node, known)) is not node:
        respeller.guess("a sum reaches as far as its index does", "Put its terms in brackets.")
    return respeller.visit(longer), tuple(respeller.guesses)


class _Respeller:
    def __init__(self, whole: Node, habits: Habits, known: frozenset[str]) -> None:
        self._habits, self._known = habits, known
        self.guesses: list[Guess] = []
        runs = [list(map(scripted, factors_of(part))) for part in whole.walk()]
        averages = [pair for run in runs for pair in pairwise(run) if self._is_average(pair[0])]
        self._has_one_average = len({_condition_of(*pair) for pair in averages}) == 1

    def guess(self, what: str, remedy: str) -> None:
        self.guesses.append(Guess(what, remedy))

    def visit(self, node: Node) -> Node:
        whole = scripted(node)
        name = name_of(whole.base) if isinstance(whole.base, Name) else None
        if name in self._habits.squares - self._known and whole.sub is None:
            return _in_squares(whole, Name(node.at, f"{name}^{{2}}"))
        if not isinstance(node, Opaque):
            node = node.mapped(
                lambda part: part if name and part is whole.base else self.visit(part)
            )
        if isinstance(node, Product):
            return self._factors(node)
        if not isinstance(node, Scripted):
            return node
        node = self._prime(node)
        return self._entry(self._step(self._draw(node), name), name) if name else node

    def _prime(self, node: Scripted) -> Scripted:
        is_a_function = name_of(node.base) in ("f", "g", "h")
        if not self._habits.has_prime_transposes or node.primes != 1 or node.sup or is_a_function:
            return node
        self.guess("a prime is a transpose", r"Write ^\top.")
        return replace(node, primes=0, sup=Name(node.at, "T"))

    def _draw(self, node: Scripted) -> Scripted:
        """f_{i_t}"""
        draw = scripted(node.sub or Node(node.at))
        letter = name_of(draw.base)
        if letter not in ("i", "j") or f"{letter}_" in self._known:
            return node
        if draw.sub is None or not is_index(draw.sub, "kt"):
            return node
        self.guess(f"${written(draw)}$ is the index that this step draws", f"Write ${letter}$.")
        return replace(node, sub=draw.base)

    def _step(self, node: Scripted, name: str) -> Scripted:
        if name not in self._habits.iterates or self._known & {name, name + "^"} or not node.sup:
            return node
        if not is_index(node.sup, "ijkt") and (node.sub or spelling(node.sup) not in list("012")):
            return node
        self.guess(f"a superscript on ${name}$ counts steps", f"Write ${name}^{{(k)}}$.")
        return replace(node, sup=in_brackets(node.sup))

    def _entry(self, node: Scripted, name: str) -> Scripted:
        """x_j^{(i)} is an entry of the bold sample, and x_{ij} one of X."""
        keys, bold = self._habits.keys, in_bold(name)
        if node.sub and isinstance(node.sup, Bracketed) and f"{bold}^()" in keys:
            return replace(node, base=Name(node.at, bold))
        is_known = self._known & {name, name_of(replace(node, sup=None))}
        if is_known or len(name) > 1 or not pair_in(node.sub, INDEX_LETTERS):
            return node
        capital, bold = name.upper(), in_bold(name.upper())
        whole = bold if bold in keys and (name == capital or capital not in keys) else capital
        if whole != name:
            self.guess(f"${written(node)}$ is an entry of ${whole}$", f"Write ${whole}_{{ij}}$.")
        return replace(node, base=Name(node.at, whole))

    def _factors(self, node: Product) -> Node:
        rules = (
            self._hessian,
            self._functional,
            _bare_function,
            _indicator,
            self._average,
            _sum_over_a_set,
        )
        factors = list(node.factors)
        for place in reversed(range(len(factors) - 1)):
            first, rest = scripted(factors[place]), factors[place + 1 :]
            factors[place:] = next(
                filter(None, (rule(first, rest) for rule in rules)), factors[place:]
            )
        return node if tuple(factors) == node.factors else product_of(node.at, factors)

    def _hessian(self, first: Scripted, rest: list[Node]) -> Factors:
        """D²f(x)"""
        is_square = name_of(first) == "D^{2}" and "D" not in self._known
        is_called = len(rest) > 1 and name_of(rest[0]) and isinstance(rest[1], Bracketed)
        if not is_square or not is_called or len(mentions_of(rest[1])) != 1:
            return None
        self.guess("$D^2$ is the Hessian", r"Write $\nabla^2$.")
        return [replace(first, base=Operator(first.at, r"\nabla")), *rest]

    def _functional(self, first: Scripted, rest: list[Node]) -> Factors:
        call = scripted(rest[0])
        if name_of(first.base) not in self._habits.functionals or not isinstance(
            call.base, Bracketed
        ):
            return None
        argument = shown(written(call.base.items[0]))
        name = Name(first.at, rf"\mathrm{{{shown(written(first.base))}({argument})}}")
        return [replace(call, base=name, sup=call.sup or first.sup), *rest[1:]]

    def _is_average(self, node: Scripted) -> bool:
        is_letter = name_of(node.base) == "E" and "E" not in self._known
        return is_letter or operator_of(node) in (r"\E", r"\Var")

    def _average(self, first: Scripted, rest: list[Node]) -> Factors:
        inside, at = scripted(rest[0]), first.at
        over = first.sub and name_of(
            first.sub.sides[0] if isinstance(first.sub, Chain) else first.sub
        )
        if not self._is_average(first) or over in self._known:
            return None
        if over in ("i", "j") and operator_of(first) != r"\Var":
            among = r"uniform on $\{1, \dots, n\}$"
            self.guess(f"${over}$ is {among}", f"Let ${over}$ be {among}.")
            one, count = Number(at, Fraction(1)), Name(at, "n")
            start = Chain(at, (Name(at, over), one), (at.spelled("="),))
            return [
                Quotient(at, one, count),
                Scripted(at, Operator(at, r"\sum"), start, count),
                *rest,
            ]
        brackets = inside.base if isinstance(inside.base, Bracketed) and inside.base.given else None
        is_an_event = brackets is not None and isinstance(brackets.items[-1], Chain)
        if not (first.sub or brackets) or is_an_event or not self._has_one_average:
            return None
        self.guess(
            "each expectation is given all that stands outside it",
            r"Write each expectation as plain $\mathbb{E}[\dots]$.",
        )
        if brackets:
            inside = replace(inside, base=replace(brackets, items=brackets.items[:1], given=0))
        sign = Operator(at, operator_of(first) or r"\E")
        return [replace(first, base=sign, sub=None), inside if brackets else rest[0], *rest[1:]]


def _condition_of(sign: Scripted, inside: Scripted) -> tuple[str, ...]:
    given = (
        inside.base.items[1:] if isinstance(inside.base, Bracketed) and inside.base.given else ()
    )
    return tuple(map(written, filter(None, (sign.sub, *given))))


def _in_squares(node: Scripted, square: Name) -> Node:
    half = node.sup.value / 2 if isinstance(node.sup, Number) else None
    if half is None or half.denominator != 1:
        return replace(node, base=Root(node.at, square, None))
    return square if half == 1 else replace(node, base=square, sup=Number(node.at, half))


def _bare_function(first: Scripted, rest: list[Node]) -> Factors:
    """cos θ"""
    is_bare = name_of(first.base) in NEED_NO_BRACKETS and not isinstance(
        scripted(rest[0]).base, Bracketed
    )
    return [first, in_brackets(rest[0]), *rest[1:]] if is_bare else None


def _indicator(first: Scripted, rest: list[Node]) -> Factors:
    event = scripted(rest[0])
    is_one = spelling(first.base) == "1" or name_of(first) in (*ONES, *IDENTITIES)
    if (
        not is_one
        or not isinstance(event.base, Bracketed)
        or not isinstance(event.base.items[0], Chain)
    ):
        return None
    text = written(Product(first.at, (first, event.base)))
    opaque = Opaque(first.at, text, "an indicator is not read", event.base.items[0].sides)
    return [replace(event, base=opaque), *rest[1:]]


def _sum_over_a_set(first: Scripted, rest: list[Node]) -> Factors:
    """Each term gets an unknown weight, which stands for 1 in the set and 0 outside it."""
    below = first.sub
    if operator_of(first) != r"\sum" or not isinstance(below, Chain) or stated_range(below):
        return None
    if below.relations not in ("∈", "≠") or name_of(index := below.sides[0]) not in INDEX_LETTERS:
        return None
    parts = below.sides if below.relations == "≠" else (index,)
    weight = Opaque(below.at, f"[{written(below)}]", "a sum over a set is not read", parts)
    return [replace(first, sub=index, sup=first.sup or Name(first.at, "n")), weight, *rest]
