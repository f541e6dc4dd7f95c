"""A Pratt parser for one side of a relation."""

import re
from fractions import Fraction
from itertools import pairwise

from verify.reader.limits import DEEPEST_NESTING, MOST_DIGITS, MOST_TOKENS_IN_A_SIDE
from verify.reader.parsing.syntax import (
    Bracketed,
    Broken,
    Chain,
    Grid,
    Listing,
    Mark,
    Name,
    Negated,
    Node,
    Number,
    Opaque,
    Operator,
    Product,
    Quotient,
    Root,
    Scripted,
    Sum,
    is_mark,
    items_of,
    scripted,
    spells_a_transpose,
)
from verify.reader.parsing.vocabulary import (
    BEYOND,
    BRACKETS,
    INFIX,
    MARKS,
    OPERATORS,
    RELATIONS,
    REMARK,
    ROW,
    is_name,
)
from verify.reader.tokens import FAULT, Stream, Token, Unreadable, joined

_LIST, _RELATION, _SUM = 1, 2, 3
_BINDING_POWER = {
    **dict.fromkeys(",;", _LIST),
    **dict.fromkeys(RELATIONS, _RELATION),
    **dict.fromkeys("+-", _SUM),
}
_CLOSING = {")", "]", "}", r"\}", "⟩", r"\rvert", r"\rVert", "&", "∣", ROW, r"\over", ""}
_SHOWN = {r"\lvert": "|", r"\rvert": "|", r"\lVert": "‖", r"\rVert": "‖", r"\{": "{", r"\}": "}"}
_MATRIX = re.compile(r"\\begin\{([pbvV]?(?:small)?matrix|array)\}")
_SIGN_AS_SCRIPT = re.compile(r"\+\+?|-|-⊤|[>≥]0|⊥")
_SCIENTIFIC = re.compile(r"[\d.]+e-?\d")
_DIGITS = frozenset("0123456789")
_COMMAND = re.compile(r"\\[a-zA-Z]+|\\begin\{\w+\}")


def parsed(tokens: list[Token], at: Token) -> Node:
    """The tree of respelled tokens, or `Broken`. `at` is blamed if there are none."""
    try:
        if len(tokens) > MOST_TOKENS_IN_A_SIDE:
            raise Unreadable(
                tokens[0], f"this side has more than {MOST_TOKENS_IN_A_SIDE:,} symbols"
            )
        return _Parser(tokens, at, 0).whole()
    except Unreadable as error:
        return broken(error, tokens)


def broken(error: Unreadable, tokens: list[Token]) -> Broken:
    names = tuple(Name(token, token.text) for token in tokens if is_name(token.text))
    for token in tokens:
        if token.text in BEYOND:
            return Broken(token, _unexpected(token).cause, names, is_beyond=True)
    return Broken(error.at, error.cause, names)


class _Parser:
    def __init__(self, tokens: list[Token], at: Token, depth: int) -> None:
        self._stream, self._last, self._depth = Stream(tokens), at, depth
        self._open: list[str] = []

    def whole(self) -> Node:
        node = self._expression()
        if self._stream.peek() == r"\over":
            node = Quotient(self._take(), node, self._expression())
        if self._stream:
            raise _unexpected(self._take())
        return node

    def _take(self) -> Token:
        self._last = self._stream.take()
        return self._last

    def _part(self, tokens: list[Token], at: Token) -> Node:
        return _Parser(tokens, at, self._depth + len(self._open) + 1).whole()

    def _expression(self, weakest: int = _LIST) -> Node:
        left = self._signed()
        while (power := _BINDING_POWER.get(self._stream.peek(), 0)) >= weakest:
            parts, signs = [left], []
            while _BINDING_POWER.get(self._stream.peek()) == power:
                signs.append(self._take())
                part = self._expression(power + 1)
                parts.append(Negated(signs[-1], part) if signs[-1].text == "-" else part)
            if power == _RELATION:
                left = Chain(signs[0], tuple(parts), tuple(signs))
            else:
                left = (Sum if power == _SUM else Listing)(left.at, tuple(parts))
        return left

    def _signed(self) -> Node:
        signs = []
        while self._stream.peek() in ("+", "-"):
            signs.append(self._take())
        node = self._product()
        return Negated(signs[0], node) if joined(signs).count("-") % 2 else node

    def _product(self) -> Node:
        depth, factors = self._depth, [self._factor()]
        while self._continues_product() or self._is_a_signed_summand(factors[-1]):
            if self._stream.peek() == "-":
                sign = self._take()
                factors.append(Bracketed(sign, "()", (Negated(sign, Number(sign, Fraction(1))),)))
            elif self._stream.peek() == "{" and scripted(factors[-1]).at.text == r"\sum":
                self._stream.push(self._stream.argument(self._last))  # as it is printed
            before = scripted(factors[-1]).base
            self._depth += isinstance(before, Operator)  # it may take all the rest
            factors.append(self._factor(isinstance(before, Name | Operator)))
            last = factors[-1]
            if isinstance(last, Mark) and last.text in INFIX and self._stream.peek() == "-":
                factors.append(Negated(self._take(), self._factor()))
        self._depth = depth
        _check_bars(factors)
        return factors[0] if len(factors) == 1 else Product(factors[0].at, tuple(factors))

    def _is_a_signed_summand(self, last: Node) -> bool:
        return last.at.text == r"\sum" and self._stream.peek() == "-"

    def _continues_product(self) -> bool:
        """After an operand, a bar closes if the innermost open bracket is such a bar."""
        text = self._stream.peek()
        if text in _CLOSING or text in _BINDING_POWER or text.startswith(r"\end"):
            return False
        awaits_operand = self._last.text in INFIX - {"*"}
        return awaits_operand or not (self._open and text in BRACKETS.get(self._open[-1], ()))

    def _factor(self, follows_a_name: bool = False) -> Node:
        node = self._atom()
        while (mark := self._stream.peek()) in ("^", "_", "'"):
            at, whole = self._take(), scripted(node)
            tokens = [at] if mark == "'" else self._stream.argument(at)
            if mark == "^" and joined(tokens) in _DIGITS and self._stream.peek() in _DIGITS:
                raise Unreadable(at, "an exponent of several digits needs braces")
            if mark == "^" and (rest := _after_decoration(tokens)):
                tokens = tokens[: -len(rest)]
                self._stream.push([at, at.spelled("{"), *rest, at.spelled("}")])
            if (whole.sub if mark == "_" else whole.sup) is not None:
                whole = Scripted(node.at, node)
                self._depth += 1
            sub, sup, primes = whole.sub, whole.sup, whole.primes
            if tokens and not joined(tokens).strip("'"):
                primes += len(tokens)
            elif mark == "_":
                sub = self._script(tokens, at)
            else:
                sup = self._script(tokens, at)
            base = whole.base if follows_a_name else _as_row(whole.base, sup)
            node = Scripted(node.at, base, sub, sup, primes)
        return node

    def _script(self, tokens: list[Token], at: Token) -> Node:
        if _SIGN_AS_SCRIPT.fullmatch(written := joined(tokens)):
            return Mark(at, written)
        return self._part(tokens, at)

    def _atom(self) -> Node:
        if not self._stream:
            raise Unreadable(self._last, f"something is missing beside {self._last.text}")
        token = self._take()
        text = token.text
        if self._depth + len(self._open) > DEEPEST_NESTING:
            raise Unreadable(token, f"this is nested more than {DEEPEST_NESTING} deep")
        if text in _DIGITS or (text == "." and self._stream.peek() in _DIGITS):
            return self._number(token)
        if text in ("i", "j", "k") and self._stream.skip("'"):
            return Name(token, text + "'")
        if is_name(text):
            return Name(token, text)
        if text in OPERATORS:
            return Operator(token, text)
        if text in MARKS:
            return Mark(token, text)
        if text in BRACKETS:
            return self._bracketed(token)
        if text == "{":
            return self._group(token)
        if text == r"\frac":
            return Quotient(token, self._argument(token), self._argument(token))
        if text == r"\sqrt":
            degree = self._stream.optional()
            body = self._atom() if self._stream.peek() == "(" else self._argument(token)
            return Root(token, body, None if degree is None else self._part(degree, token))
        if _MATRIX.fullmatch(text):
            return self._grid(token)
        if _COMMAND.fullmatch(text) and text not in _CLOSING and text not in BEYOND:
            return self._opaque(token)
        raise _unexpected(token)

    def _opaque(self, command: Token) -> Opaque:
        """An unknown command or environment, with all that may be its arguments."""
        tokens, end = [command], command.text.replace(r"\begin{", r"\end{")
        while self._stream and tokens[-1].text != end:
            tokens.append(self._take())
        while end == command.text and (opening := self._stream.peek()) in ("{", "("):
            tokens += self._stream.enclosed("}" if opening == "{" else ")")
        self._last = command
        rest, parts = _Parser(tokens[1:], command, self._depth + 1), []
        while rest._stream:
            if is_name(rest._stream.peek()):
                parts.append(rest._factor())
            else:
                rest._take()
        return Opaque(
            command,
            " ".join(t.text for t in tokens),
            _unexpected(command).cause,
            tuple(parts),
            True,
        )

    def _argument(self, of: Token) -> Node:
        node = self._part(self._stream.argument(of), of)
        self._last = of
        return node

    def _number(self, first: Token) -> Number:
        digits = first.text
        while self._stream.peek() in _DIGITS or (self._stream.peek() == "." and "." not in digits):
            digits += self._take().text
        if _SCIENTIFIC.match(first.source.text, first.offset):
            raise Unreadable(
                first, r"this may be scientific notation: write it as 3 \times 10^{-2}"
            )
        if len(digits) > MOST_DIGITS:
            raise Unreadable(first, f"this number has more than {MOST_DIGITS} digits")
        return Number(first, Fraction(digits), len(digits.partition(".")[2]))

    def _group(self, opening: Token) -> Node:
        """Braces are not printed, so they cannot be brackets around a sum."""
        self._stream.push([opening])
        node = self._argument(opening)
        if isinstance(node, Sum | Negated) and self._stream.peek() not in _CLOSING | {"+", "-"}:
            raise Unreadable(
                opening, "these braces are not printed: write brackets, or remove them"
            )
        is_enclosed = isinstance(node, Product) and self._stream.peek() in ("^", "_")
        if isinstance(node, Sum) or is_enclosed:
            return Bracketed(opening, "()", (node,))
        return node

    def _bracketed(self, opening: Token) -> Node:
        if opening.text in "([":
            self._mark_bar()
        self._open.append(opening.text)
        inside = self._expression()
        given = items_of(self._expression()) if self._stream.skip("∣") else ()
        self._open.pop()
        if self._stream.peek() not in BRACKETS[opening.text]:
            if self._stream.peek() not in _CLOSING:
                raise _unexpected(self._take())
            raise Unreadable(
                opening, f"this {_SHOWN.get(opening.text, opening.text)} is never closed"
            )
        brackets = "".join(_SHOWN.get(text, text) for text in (opening.text, self._take().text))
        if brackets == "||" and isinstance(inside, Bracketed) and inside.brackets == "||":
            return Bracketed(opening, "‖‖", inside.items)
        if isinstance(inside, Grid) and brackets in ("()", "[]"):
            return inside
        return Bracketed(opening, brackets, items_of(inside) + given, len(given))

    def _mark_bar(self) -> None:
        """A single bar in brackets is that of p(y | x)."""
        depth, bars = 1, []
        for position, token in enumerate(self._stream.ahead()):
            depth += (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))
            if not depth:
                break
            if token.text == "|" and depth == 1:
                bars.append(position)
        if len(bars) == 1:
            tokens = [self._stream.take() for _ in range(bars[0] + 1)]
            self._stream.push([*tokens[:-1], tokens[-1].spelled("∣")])

    def _grid(self, opening: Token) -> Node:
        self._open.append(opening.text)
        rows: list[list[Node]] = [[]]
        while not self._stream.skip(opening.text.replace("begin", "end")):
            if not self._stream:
                raise Unreadable(opening, f"this {opening.text} is never closed")
            if rows[-1] and is_mark(rows[-1][-1], "…") and self._stream.skip("&"):
                continue  # the blank between two columns of dots
            rows[-1].append(self._expression())
            if self._stream.skip(ROW):
                rows.append([])
            else:
                self._stream.skip("&")
        self._open.pop()
        grid = Grid(opening, tuple(tuple(row) for row in rows if row))
        if not grid.rows:
            raise Unreadable(opening, "this matrix is empty")
        if opening.text == r"\begin{vmatrix}":
            determinant = (Operator(opening, r"\det"), Bracketed(opening, "()", (grid,)))
            return Bracketed(opening, "()", (Product(opening, determinant),))
        return Bracketed(opening, "‖‖", (grid,)) if opening.text == r"\begin{Vmatrix}" else grid


def _as_row(base: Node, sup: Node | None) -> Node:
    """The list of (1, 2)ᵀ."""
    is_a_list = isinstance(base, Bracketed) and base.brackets in ("()", "[]") and not base.given
    if is_a_list and len(base.children) > 1 and spells_a_transpose(sup):
        return Grid(base.at, (base.children,))
    return base


def _after_decoration(script: list[Token]) -> list[Token]:
    """The ⊤ of `w^{*⊤}` and of `x^{(i)⊤}`, which applies to the whole name."""
    if len(script) > 1 and script[0].text in ("*", "'") and script[1].text != script[0].text:
        return script[1:]
    is_sample = joined(script[:1] + script[-2:-1]) == "()" and script[-1].text in ("⊤", "T")
    return script[-1:] if is_sample else []


def _check_bars(factors: list[Node]) -> None:
    """`|2|x|-1|` parses as |2|·x·|−1|, which nobody means."""
    bars = [f for f in factors if isinstance(f, Bracketed) and f.at.text in ("|", "‖")]
    for first, second in pairwise(bars):
        start = second.items[0].terms[0] if isinstance(second.items[0], Sum) else second.items[0]
        is_signed = isinstance(start, Negated) or isinstance(first.items[0], Number)
        between = factors[factors.index(first) + 1 : factors.index(second)]
        if is_signed and between and not isinstance(between[0], Mark):
            raise Unreadable(first.at, r"these bars have two readings: write \left| and \right|")


def _unexpected(token: Token) -> Unreadable:
    text = token.text
    if text.startswith(FAULT):
        return Unreadable(token, text.removeprefix(FAULT))
    if text.startswith(REMARK):
        return Unreadable(token, "words inside a formula are not read")
    if text in BEYOND:
        return Unreadable(token, f"{text}: {BEYOND[text]} is beyond what can be checked")
    if _COMMAND.fullmatch(text) and text not in _CLOSING:
        return Unreadable(token, f"{text} is not a known command or macro")
    return Unreadable(token, f"{_SHOWN.get(text, text)} is not expected here")
