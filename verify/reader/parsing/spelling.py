"""One spelling for each sign, and none of what only affects the looks."""

import re
import unicodedata

from verify.reader.limits import DEEPEST_NESTING
from verify.reader.parsing.vocabulary import (
    ASIDE,
    BARE_NAMES,
    CLAIMING,
    COMMANDS_OF_FUNCTIONS,
    GAP,
    INCREMENT,
    INFIX,
    OPERATOR_WORDS,
    RELATIONS,
    REMARK,
    ROW,
    commands,
    is_name,
    sign_of,
)
from verify.reader.scanning.delimiters import DISPLAYS, INNER_DISPLAYS
from verify.reader.tokens import Stream, Token, Unreadable, joined

_SILENT = commands(
    ", ; : ! > / displaystyle textstyle scriptstyle limits nolimits nonumber notag thinspace "
    "enspace medspace thickspace allowbreak xspace qedhere qed displaybreak relax small middle "
    "square blacksquare checkmark therefore"
) | {"~", "\u200b"}
_SILENT_WITH_ARGUMENT = commands("label phantom hphantom vphantom hspace vspace color")
_TRANSPARENT = commands(
    "boxed Aboxed ensuremath mathop mathrel mathbin smash lefteqn cancel bcancel mathclap "
    "shoveleft shoveright underbrace overbrace underbracket"
)
_BOXES = {r"\fbox": 0, r"\framebox": 0, r"\bbox": 0, r"\colorbox": 1, r"\fcolorbox": 2}
"""Each with how many colours it takes first."""
_ANNOTATED = commands("overset underset stackrel textcolor")
_SIZE = re.compile(r"\\(?:m?(?P<left>left)|m?(?P<right>right)|[bB]igg?(?:(?P<l>l)|(?P<r>r)|m)?)")
_TEXT = commands("text textrm textit textbf textsf texttt textnormal textup mbox hbox emph")
_ASIDES = commands("intertext shortintertext")
_UPRIGHT = commands("operatorname mathrm mathsf mathit mathtt")
_FONTS = {
    **dict.fromkeys(commands("mathbf boldsymbol bm pmb bold mathbfit"), r"\mathbf"),
    **dict.fromkeys(commands("mathbb mathbbm mathds Bbb"), r"\mathbb"),
    **{font: font for font in commands("mathcal mathscr mathfrak")},
}
_ACCENTS = {
    **{accent: accent for accent in commands("hat bar tilde vec")},
    **{accent: accent.lower() for accent in commands("Hat Bar Tilde Vec")},
    INCREMENT: r"\Delta",
    r"\widehat": r"\hat",
    r"\overline": r"\bar",
    r"\widetilde": r"\tilde",
}
_COMBINING = {"\u0302": r"\hat", "\u0304": r"\bar", "\u0303": r"\tilde"}
_SWITCHES = {r"\bf": r"\mathbf", r"\rm": r"\mathrm", r"\cal": r"\mathcal", r"\sf": r"\mathsf"}
_WORDS_WITH_MATHS = re.compile(
    r"\W*(for|where|if|when|whenever|provided|assuming|and|or|otherwise)\b", re.IGNORECASE
)
_TYPED = {":=": "≔", "=:": "≕", "<=": "≤", ">=": "≥", "!=": "≠", "\\not=": "≠", "...": "…"}
_TYPED |= {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
_TYPED |= {r"\arg\min": r"\argmin", r"\arg\max": r"\argmax"}
_BARE_WORDS = {word: sign for word, sign in OPERATOR_WORDS.items() if word not in ("E", "lim")}
_BARE_WORDS |= {word: rf"\mathrm{{{word}}}" for word in BARE_NAMES.split()}
_LONGEST_WORD = max(map(len, _BARE_WORDS))
_WITH_A_LAYOUT = ("array", "alignat", "alignedat", "IEEEeqnarray", "empheq")
_DOLLARS = ("$", r"\(", r"\)")
_SPACES = ("\\ ", r"\;", "~")
_TAG_AT_THE_END = re.compile(r"(?:\s*(?:\\[ ;]|~))+\s*\(\d[\d.]*\)\s*")
_LONGEST_TAG = 24
_OPERAND_IS_DUE = RELATIONS | INFIX | {"+", "-", "^", "_", "("}


def respelled(tokens: list[Token]) -> list[Token]:
    return _merged(_respelled(tokens, 0))


def _respelled(tokens: list[Token], depth: int) -> list[Token]:
    if tokens and depth > DEEPEST_NESTING:
        raise Unreadable(tokens[0], f"this is nested more than {DEEPEST_NESTING} deep")
    stream = Stream(tokens)
    result: list[Token] = []
    previous = ""
    while stream:
        token = stream.take()
        if token.text in _COMBINING and result:
            result += _accented(token.spelled(_COMBINING[token.text]), [result.pop()])
        elif token.text in _TEXT | _ASIDES:
            before = [t.text for t in result[-2:] if t.text != "{"][-1:]
            is_a_unit = previous == r"\," and "".join(before).isdigit()
            is_set_off = is_a_unit or previous in _SPACES
            result += _text(token, stream, "".join(before), is_set_off, depth)
        elif token.text in _SPACES and _TAG_AT_THE_END.fullmatch(_rest(tokens, token)):
            result.append(token.spelled(GAP))
        elif token.text.lstrip("\\").strip() or token.text == ROW:
            result += _command(token, stream, depth)
        previous = previous if token.text.isspace() else token.text
    return result


def _rest(tokens: list[Token], start: Token) -> str:
    """What follows a token, if that is near the end."""
    last = tokens[-_LONGEST_TAG:]
    return joined(last[last.index(start) + 1 :]) if start in last else ""


def _command(token: Token, stream: Stream, depth: int) -> list[Token]:
    def argument() -> list[Token]:
        return _respelled(stream.argument(token), depth + 1)

    text = token.text
    if text in _SILENT or (text == "{" and stream.skip("}")):
        return []
    if text in _SILENT_WITH_ARGUMENT:
        stream.skip("*")
        stream.argument(token)
        return [token.spelled(GAP)] if text == r"\hspace" else []
    if text in _TRANSPARENT:
        inside = argument()
        if text.endswith(("brace", "bracket")) and (stream.skip("_") or stream.skip("^")):
            stream.argument(token)
        return inside
    if text in _BOXES:
        stream.optional()
        for _ in range(_BOXES[text]):
            stream.argument(token)
        return [part for part in argument() if part.text not in _DOLLARS]
    if text == r"\underline" and _stands_over_a_relation(stream):
        return argument()
    if text == r"\doteq":  # a definition, or equality to first order
        return [token.spelled("≔"), token.spelled(ASIDE + "approximately")]
    if text == r"\tag":
        stream.skip("*")
        return [_aside(token, stream.argument(token))]
    if text == r"\xlongequal":
        stream.optional()
        return _annotated(token, stream.argument(token), [token.spelled("=")], depth)
    if text in _ANNOTATED:
        return _annotated(token, stream.argument(token), argument(), depth)
    if text in COMMANDS_OF_FUNCTIONS:
        return [token.spelled(rf"\mathrm{{{text[1:]}}}")]
    if size := _SIZE.fullmatch(text):
        return _sized(size.lastgroup or "", stream)
    if text in (r"\begin", r"\end"):
        return _environment(token, stream)
    if text == "{" and stream.peek() in _SWITCHES:
        stream.push([token.spelled(_SWITCHES[stream.take_visible().text]), token])
        return []
    if text in _UPRIGHT:
        stream.skip("*")
        return _upright(token, argument())
    if text in _FONTS:
        return _in_font(_FONTS[text], argument())
    if text in _ACCENTS:
        return _accented(token.spelled(_ACCENTS[text]), argument())
    if text == ROW:
        _skip_row_spacing(stream)
    return _plain(token, stream)


def _aside(at: Token, words: list[Token]) -> Token:
    return at.spelled(ASIDE + joined(words))


def _stands_over_a_relation(stream: Stream) -> bool:
    """Under one letter, a line marks a vector."""
    group = stream.enclosed("}") if stream.peek() == "{" else []
    stream.push(group)
    return any(sign_of(token.text) in CLAIMING for token in group)


def _skip_row_spacing(stream: Stream) -> None:
    stream.skip("*")
    if stream.peek() == "[":
        opening = stream.take_visible()
        is_length = stream.peek() in set("0123456789.-")
        stream.push([opening])
        inside = stream.optional() if is_length else None
        if inside and not re.fullmatch(r"[-\d. ]+[a-z]{2} *", joined(inside)):
            stream.push([opening, *inside, opening.spelled("]")])


def _plain(token: Token, stream: Stream) -> list[Token]:
    """Also Unicode's small letters, as in x², and its letters with an accent, as in ŵ."""
    kind, _, _ = unicodedata.decomposition(token.text[0]).partition(" ")
    if kind in ("<super>", "<sub>"):
        small = token.text
        while stream.peek() and unicodedata.decomposition(stream.peek()[0]).startswith(kind):
            small += stream.take_visible().text
        script = [
            "^" if kind == "<super>" else "_",
            "{",
            *unicodedata.normalize("NFKC", small),
            "}",
        ]
        return [token.spelled(sign_of(text)) for text in script]
    letter, *accents = list(unicodedata.normalize("NFD", token.text))
    if len(accents) == 1 and accents[0] in _COMBINING:
        return _accented(token.spelled(_COMBINING[accents[0]]), [token.spelled(sign_of(letter))])
    return [token.spelled(sign_of(token.text))]


def _annotated(command: Token, note: list[Token], inside: list[Token], depth: int) -> list[Token]:
    if command.text == r"\underset" and re.search(r"min|max|sum|lim|\\E", joined(inside)):
        below = [command.spelled("{"), *_respelled(note, depth + 1), command.spelled("}")]
        return [*inside, command.spelled("_"), *below]
    if joined(inside) == "=" and re.search(r"[?!]|set\b", joined(note)):
        return [inside[0].spelled("≈" if "?" in joined(note) else "≟")]
    if joined(inside) == "=" and re.fullmatch(r"\+? *[cC]?", joined(note)) and note:
        return [inside[0].spelled("≈")]  # up to a constant
    defines = joined(inside) == "=" and re.search(r"def\b|\\Delta|\\triangle", joined(note))
    if defines:
        return [inside[0].spelled("≔")]
    is_of_a_relation = command.text != r"\textcolor" and joined(inside) in CLAIMING
    return [*inside, _aside(command, note)] if is_of_a_relation else inside


def _sized(side: str, stream: Stream) -> list[Token]:
    r"""`\left|` says more than `|`: that the bar opens."""
    if not stream.peek():
        return []
    bracket = stream.take_visible()
    sign = sign_of(bracket.text)
    if side and sign in ("|", "‖"):
        sign = "\\" + side[0] + ("vert" if sign == "|" else "Vert")
    return [] if sign == "." else [bracket.spelled({"<": "⟨", ">": "⟩"}.get(sign, sign))]


def _environment(token: Token, stream: Stream) -> list[Token]:
    name = joined(stream.argument(token)).strip().rstrip("*")
    if token.text == r"\begin" and name in _WITH_A_LAYOUT:
        stream.optional()
        stream.argument(token)
    if re.fullmatch(f"{DISPLAYS}|{INNER_DISPLAYS}|math", name):
        return []
    return [token.spelled(f"{token.text}{{{name}}}")]


def _upright(command: Token, inside: list[Token]) -> list[Token]:
    word = joined(inside).replace("\\", "")
    if word == "T":
        return [command.spelled("⊤")]
    if word in OPERATOR_WORDS:
        return [command.spelled(OPERATOR_WORDS[word])]
    if len(inside) > 1 and word.isalpha():
        return [command.spelled(rf"\mathrm{{{word}}}")]
    return inside


def _text(command: Token, stream: Stream, before: str, is_set_off: bool, depth: int) -> list[Token]:
    """A name, as in `\\text{tr}(A)`, or else a remark. Only a condition keeps its maths."""
    inside = stream.argument(command)
    written = joined(inside)
    if command.text in _ASIDES:
        return [command.spelled(ROW), _aside(command, inside)]
    if command.text == r"\textbf" and len(written) == 1:
        return _in_font(r"\mathbf", inside)
    if written.strip() in ("", ".", ",", "=", "+", "<", ">"):
        return [token for token in inside if not token.text.isspace()]
    word, following = written.strip(), sign_of(stream.peek())
    is_used = before in _OPERAND_IS_DUE or following in _OPERAND_IS_DUE - {"-"}
    is_a_factor = (is_name(before) or before.isdigit()) and word != "QED"
    is_a_factor &= word.isupper() or not is_set_off
    is_word = word.isalpha() and not _WORDS_WITH_MATHS.fullmatch(word)
    is_called = following == "(" and written.endswith(word)
    is_a_name = is_word and (is_called or (word == written and (is_used or is_a_factor)))
    if word in OPERATOR_WORDS or is_a_name:
        return _upright(command, [token for token in inside if not token.text.isspace()])
    if not _WORDS_WITH_MATHS.match(written):
        return [command.spelled(REMARK + written)]
    parts: list[list[Token]] = [[]]
    for token in inside:
        if token.text in _DOLLARS:
            parts.append([])
        else:
            parts[-1].append(token)
    result = []
    for number, part in enumerate(parts):
        result += (
            _respelled(part, depth + 1) if number % 2 else [command.spelled(REMARK + joined(part))]
        )
    return result


def _in_font(font: str, inside: list[Token]) -> list[Token]:
    """The letters take the font, but not those of a subscript or superscript."""
    result, depth, previous = [], 0, ""
    for token in inside:
        if token.text == "{" and (depth or previous in ("^", "_")):
            depth += 1
        is_constant = token.text in ("0", "1") and joined(inside) in ("0", "1", "11")
        is_letter = is_name(token.text) and not token.text.startswith(font)
        styled = (is_letter or is_constant) and not depth and previous not in ("^", "_")
        text = f"{font}{{{token.text}}}" if styled else token.text
        result.append(token.spelled({r"\mathbb{E}": r"\E", r"\mathbb{V}": r"\Var"}.get(text, text)))
        depth -= bool(depth and token.text == "}")
        previous = token.text
    return result


def _accented(accent: Token, inside: list[Token]) -> list[Token]:
    """The accent goes inside the font, so that both orders give one name."""
    if not inside or not is_name(inside[0].text) or joined(inside[1:2]) not in ("", "_", "^"):
        raise Unreadable(accent, f"{accent.text} is read on one letter only")
    if accent.text == r"\bar" and re.search(r"\^\{?\d", joined(inside)):
        raise Unreadable(accent, "the mean of a power is not read: write it as a sum")
    font = re.fullmatch(r"(\\math\w+)\{(.*)\}", inside[0].text)
    name = f"{accent.text}{{{font[2] if font else inside[0].text}}}"
    return [accent.spelled(f"{font[1]}{{{name}}}" if font else name), *inside[1:]]


def _merged(tokens: list[Token]) -> list[Token]:
    """Signs of several characters, such as `:=`, and operators without their backslash."""
    result, position = [], 0
    while position < len(tokens):
        sign, length, written = tokens[position].text, 1, ""
        for count, token in enumerate(tokens[position : position + _LONGEST_WORD], 1):
            written += token.text
            if token.offset - tokens[position].offset >= len(written) or count == 1:
                continue
            if written in _TYPED or _is_bare_word(
                written, tokens[position + count : position + count + 1]
            ):
                sign, length = _TYPED.get(written) or _BARE_WORDS[written], count
        result.append(tokens[position].spelled(sign))
        position += length
    return result


def _is_bare_word(written: str, following: list[Token]) -> bool:
    """Two letters, such as tr, may be a product: they need a bracket after them."""
    return written in _BARE_WORDS and (len(written) > 2 or joined(following) in ("(", "["))
