"""The keys that names are kept under: `w^{*}`, `x_{0}`, `x_` for x_i, and `x^()` for x^{(i)}."""

import re

from verify.language.names import text_name

INDEX_STYLES = ("_", "^", "^()")
"""A family or sequence is kept under its name followed by the way that it is indexed."""


def stem(name: str) -> str:
    return next((name.removesuffix(s) for s in INDEX_STYLES if name.endswith(s)), name)


def shown(name: str) -> str:
    return text_name(stem(name))


def family_of(key: str) -> str | None:
    found = re.fullmatch(r"(.*)_\{\d+\}|(.*)\^\{\(\d+\)\}", key)
    return found and (f"{found[1]}_" if found[1] else f"{found[2]}^()")


def letter_of(key: str) -> str:
    """Without its font, accent and scripts."""
    dressing = r"(?:\\(?:math(?!rm|cal)\w+|hat|bar|tilde|vec|Delta)\{)*"
    found = re.match(dressing + r"(\\math\w+\{\w+\}|\\[a-zA-Z]+|.)", key)
    return found[1] if found else key


def is_decorated(key: str) -> bool:
    """Such a name usually stands for something that is derived from others."""
    return bool(re.search(r"\\(?:hat|bar|tilde|mathrm)|\^\{[^(]|_\{[^\d]", key))


def member_key(family: str, index: int | str) -> str:
    style = family.removeprefix(stem(family))
    return f"{stem(family)}{style[0]}{{{f'({index})' if style == '^()' else index}}}"


def index_in(member: str) -> str:
    return member.rpartition("{")[2].strip("()}")


def in_bold(key: str) -> str:
    return rf"\mathbf{{{key}}}"


def without_bold(key: str) -> str:
    return re.sub(r"^\\mathbf\{(.*)\}$", r"\1", key)
