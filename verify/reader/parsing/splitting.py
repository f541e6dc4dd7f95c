"""Cutting a formula's tokens at the signs that no bracket encloses."""

from collections.abc import Collection

from verify.reader.parsing.parser import parsed
from verify.reader.parsing.syntax import Chain, Node, Omitted
from verify.reader.parsing.vocabulary import RELATIONS, REMARK
from verify.reader.tokens import Token, joined

PUNCTUATION = (".", ",", ";")


def _depths(tokens: list[Token], opening: tuple[str, ...], closing: tuple[str, ...]) -> list[int]:
    """A bracket without a partner does not count, so that it spoils one side alone."""
    changes, pending = [0] * (len(tokens) + 1), []
    for number, token in enumerate(tokens):
        if token.text.startswith(opening):
            pending.append(number)
        elif token.text.startswith(closing) and pending:
            changes[pending.pop() + 1] += 1
            changes[number] -= 1
    depths = [0]
    for change in changes[:-1]:
        depths.append(depths[-1] + change)
    return depths[1:]


def environment_depths(tokens: list[Token]) -> list[int]:
    return _depths(tokens, (r"\begin",), (r"\end",))


def bracket_depths(tokens: list[Token]) -> list[int]:
    return _depths(
        tokens, ("(", "[", "{", r"\{", "⟨", r"\begin"), (")", "]", "}", r"\}", "⟩", r"\end")
    )


def split(
    tokens: list[Token], separators: Collection[str], depths: list[int] | None = None
) -> tuple[list[list[Token]], list[Token]]:
    """The parts between the separators that no bracket encloses, and those separators."""
    parts: list[list[Token]] = [[]]
    found = []
    for token, depth in zip(tokens, depths or bracket_depths(tokens), strict=True):
        if token.text in separators and not depth:
            parts.append([])
            found.append(token)
        else:
            parts[-1].append(token)
    return parts, found


def has_relation(tokens: list[Token]) -> bool:
    return bool(split(tokens, RELATIONS)[1])


def is_remark(token: Token) -> bool:
    return token.text.startswith(REMARK)


def trimmed(tokens: list[Token]) -> list[Token]:
    end = len(tokens)
    while end and tokens[end - 1].text in PUNCTUATION:
        end -= 1
    return tokens[:end]


def chain_of(tokens: list[Token], at: Token) -> Node:
    sides, signs = split(tokens, RELATIONS)
    if len(signs) > 1 and not sides[-1]:  # the next display repeats the sign
        sides, signs = sides[:-1], signs[:-1]
    if not signs:
        return parsed(tokens, at)
    first = parsed(sides[0], at) if sides[0] else Omitted(signs[0])
    others = [parsed(side, sign) for side, sign in zip(sides[1:], signs, strict=True)]
    if joined(signs) == "≕":
        return Chain(signs[0], (others[0], first), (signs[0].spelled("≔"),))
    return Chain(signs[0], (first, *others), tuple(signs))
