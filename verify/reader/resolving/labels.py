"""Labels that keep apart the names which would print alike, as x and a bold x would."""

import re
import unicodedata
from collections.abc import Container

from verify.language.names import text_name
from verify.reader.parsing.keys import shown, stem


def distinct_label(key: str, taken: Container[str]) -> str:
    label = stem(key)
    styles = ["BOLD"] * ("mathbf" in key) + ["ITALIC", "BOLD ITALIC", "SANS-SERIF BOLD"]
    while text_name(label) in taken:
        label = _restyled(shown(key), styles.pop(0)) if styles else label + "'"
    return label


def _restyled(name: str, style: str) -> str:
    letter, *rest = list(unicodedata.normalize("NFD", name))
    plain = re.sub(r"^(LATIN|GREEK) | LETTER", "", unicodedata.name(letter, ""))
    try:
        return unicodedata.lookup(f"MATHEMATICAL {style} {plain}") + "".join(rest)
    except KeyError:
        return name
