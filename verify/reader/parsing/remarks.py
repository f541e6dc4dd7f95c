"""The words in a formula. They carry no meaning, but may cast doubt on the links beside them."""

import re

from verify.reader.parsing.splitting import bracket_depths
from verify.reader.parsing.vocabulary import ASIDE, GAP, RELATIONS, REMARK, ROW
from verify.reader.scanning.pieces import words_of
from verify.reader.tokens import Token

CONDITION = re.compile(
    r"\W*(for|where|if|when|whenever|provided|assuming|as long as|or|iff|s\.t|subject to|such that"
    r"|otherwise|in general)\b",
    re.I,
)
REASON = re.compile(
    r"\W*(since|because|us(e|ing)|by|as(?! long| well)|from|recall|not(e|ing))\b", re.I
)
PLACE = re.compile(r"\W*(at|with|given|on)\W*", re.I)
IMPLYING = re.compile(
    r"\W*(and |which |this )?(implies|then|so|hence|thus|therefore|means|giv(es|ing)|yield(s|ing)"
    r"|from which)( we \w+)?( that)?\W*",
    re.I,
)
EQUALLING = re.compile(r"\W*(which )?(equals|is equal to)\W*", re.I)
SUBJECT_TO = re.compile(r"\W*(s\.t|subject to)\b", re.I)
OPERATION = re.compile(r"times|plus|minus|over|squared|(multiplied|divided) by")
OPERATOR = re.compile(r"(the )?(\w+ ){1,2}of", re.I)
CONNECTIVE = re.compile(
    r"\W*(and|but|while|whereas|also|as well as|similarly|however|i\.e|that is|\w{1,3}\)|.*:)?\W*",
    re.I,
)
"""Another claim follows these."""
_HAS_A_RELATION = re.compile(r"[=<>≤≥]|\\(?:[gl]eq?|neq?|succ|prec)")


def asides_in(tokens: list[Token]) -> dict[Token, list[Token]]:
    """The words for each relation: those after it in its row, or before the row's first."""
    found: dict[Token, list[Token]] = {}
    sign, words, opening = None, list[Token](), None
    has_a_left_side = False
    for token, depth in zip(tokens, bracket_depths(tokens), strict=True):
        if token.text.startswith((ASIDE, REMARK)):
            text = token.text.partition(" ")[2].strip()
            said = f"if {text}" if _HAS_A_RELATION.search(text) else text
            words += [] if REASON.match(text) else words_of(said, token)
            opening, has_a_left_side = token if sign and _is_obscure(token) else None, False
        elif token.text in RELATIONS and not depth:
            if sign and opening and has_a_left_side:  # this may be a condition of the last one
                for each in (sign, token):
                    found.setdefault(each, []).append(opening.spelled("if"))
            sign, opening = token, None
        else:
            has_a_left_side |= token.text not in ("&", GAP)
        if sign and words:
            found.setdefault(sign, []).extend(words)
            words = []
        if token.text == ROW:
            sign = opening = None
    return found


def _is_obscure(token: Token) -> bool:
    """Whether it leaves open what the relation after it is there for."""
    words = token.text.removeprefix(REMARK).strip()
    kinds = (
        CONDITION.match,
        REASON.match,
        PLACE.fullmatch,
        IMPLYING.fullmatch,
        EQUALLING.fullmatch,
        CONNECTIVE.fullmatch,
    )
    return token.text.startswith(REMARK) and not any(is_of_kind(words) for is_of_kind in kinds)
