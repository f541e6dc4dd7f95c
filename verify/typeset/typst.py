"""A tree as Typst's maths. Words are string literals and signs are escaped, so nothing is code."""

from verify.typeset.nodes import (
    Bracket,
    Fenced,
    Fraction,
    Grid,
    Node,
    Row,
    Scripts,
    Space,
    Styled,
    Symbol,
    Word,
    continues,
    is_tall,
    primes_of,
    role,
)
from verify.typeset.symbols import ACCENTS, BRACES, WITH_LIMITS

_STYLES = {
    "": "{}",
    "mathbf": "bold(upright({}))",
    "boldsymbol": "bold({})",
    "mathbb": "bb({})",
    "mathcal": "cal({})",
    "mathfrak": "frak({})",
    "mathsf": "sans(upright({}))",
    "sqrt": "sqrt({})",
    "overline": "overline({})",
    **{name: f"limits({name}({{}}))" for name in BRACES},
    **{name: f'accent({{}}, "{mark}")' for name, mark in ACCENTS.items()},
}
_CLASSES = {"ordinary": "normal", "sign": "normal"}
_SPACED = {"⟹": "thick {} thick", "⟺": "thick {} thick", ":": "{} thick"}
_NOTHING = 'class("normal", "")'


def string(text: str) -> str:
    escaped = (c if c.isprintable() and c not in '"\\' else f"\\u{{{ord(c):x}}}" for c in text)
    return f'"{"".join(escaped)}"'


def typst(row: Row) -> str:
    return f"{_NOTHING}/**/" * continues(row) + _row(row)


def _row(row: Row) -> str:
    """A comment parts two nodes, since a space beside words would be printed."""
    nodes = (_node(node) + " thin" * (role(node) == "large") for node in row)
    return "/**/".join(nodes) or _NOTHING


def _character(text: str) -> str:
    return text if text[0].isalnum() else f"\\u{{{ord(text):x}}}"


def _bracket(text: str, opens: bool) -> str:
    return f'class("{"opening" if opens else "closing"}", {_character(text)})' if text else ""


def _node(node: Node) -> str:
    match node:
        case Symbol(text, kind):
            if text[0].isalnum() or kind == "large":
                return f'"{text}"' if text.endswith(".") else text
            written = f'class("{_CLASSES.get(kind, kind)}", {_character(text)})'
            return _SPACED.get(text, "{}").format(written)
        case Word(text, "operator"):
            return f"op({string(text)}, limits: #{str(text in WITH_LIMITS).lower()})"
        case Word(text):
            return f"words(#{string(text)})"
        case Space(is_wide):
            return "quad" if is_wide else "thin"
        case Bracket(text, opens, tall):
            if not tall:
                return _bracket(text, opens)
            side = "opening" if opens else "closing"
            return f'class("{side}", stretch({_character(text)}, size: #2.3em))'
        case Fenced(opening, body, closing):
            whole = f"{_bracket(opening, True)}{_row(body)}/**/{_bracket(closing, False)}"
            return f"lr({whole})" if is_tall(body) else whole
        case Styled(style, body):
            return _STYLES[style].format(_row(body)) if style else f"grouped({_row(body)})"
        case Scripts(base, below, above):
            count, rest = primes_of(above)
            high = f"primes(#{count}) " * bool(count) + (_row(rest) if rest else "")
            scripts = [f"b: {_row(below)}"] * bool(below)
            scripts += [f"{'tr' if count else 't'}: {high}"] * bool(above)
            # As in TeX, a script sits on the closing bracket, whatever is inside.
            if isinstance(base, Fenced) and not is_tall(base.body):
                end = Scripts(Bracket(base.closing, False), below, above)
                return _row((Bracket(base.opening, True), *base.body, end))
            return f"attach({', '.join([_node(base), *scripts])})"
        case Fraction(top, bottom):
            return f"frac({_row(top)}, {_row(bottom)})"
        case Grid(rows):
            entries = "; ".join(", ".join(map(_row, cells)) for cells in rows)
            return f"display(mat(delim: #none, {entries}))"
