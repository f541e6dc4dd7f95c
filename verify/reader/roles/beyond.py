"""Links that no statement can say. They are listed, and not checked."""

from collections.abc import Callable

from verify.reader.parsing.syntax import (
    Bracketed,
    Broken,
    Chain,
    Node,
    Sum,
    is_mark,
    items_of,
    name_of,
    scripted,
)
from verify.reader.parsing.units import is_index, occurrences, operator_of
from verify.reader.parsing.vocabulary import BEYOND_NAMES, CLAIMING, INDEX_LETTERS


def beyond_in(link: Chain, is_known: Callable[[str], bool]) -> str | None:
    """The reason, if the link is one."""
    if link.relations not in CLAIMING | {"≔"}:
        return "this relation makes no claim that can be checked"
    if any(is_mark(side, "…") for side in link.sides):
        return "a link to the dots of a chain is not checked"
    if (
        isinstance(right := link.sides[1], Bracketed)
        and right.brackets != "⟨⟩"
        and len(right.items) > 1
    ):
        return "a list or a set is not checked"
    for part in link.walk():
        if isinstance(part, Broken) and part.is_beyond:
            return part.cause
        if _is_an_optimum(part):
            return "an optimum over a set is beyond what can be checked"
    for node, _, brackets in occurrences(link):
        name = name_of(node) or ""
        is_a_product = name == "P" and brackets is not None and isinstance(brackets.items[0], Sum)
        if name in BEYOND_NAMES and brackets and not is_known(name) and not is_a_product:
            return f"{BEYOND_NAMES[name]} is beyond what can be checked"
    return None


def _is_an_optimum(part: Node) -> bool:
    below, name = scripted(part).sub, operator_of(part) or ""
    if name not in (r"\min", r"\max") or below is None:
        return name.startswith(r"\arg")
    head = below.sides[len(below.sides) == 3] if isinstance(below, Chain) else below
    return not all(is_index(item, INDEX_LETTERS) for item in items_of(head))
