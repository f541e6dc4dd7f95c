"""Which names are random: those that are averaged, unless they also stand outside as constants."""

from collections.abc import Collection, Sequence

from verify.reader.guessing.uses import Usage
from verify.reader.parsing.keys import letter_of
from verify.reader.parsing.syntax import bounded_by
from verify.reader.roles.notes import Note

_TRAITS = frozenset({"random", "random variable", "iid", "independent", "centred"})
_USUAL_VARIABLES = frozenset("XYZ")
_NEVER_RANDOM = (r"\mu", r"\sigma", "b", "c")
_SELDOM_RANDOM = frozenset(
    [*"abcnNmdkt", r"\mu", r"\eta", r"\lambda", r"\alpha", r"\sigma", r"\gamma"]
)


def said_to_be_random(notes: Sequence[Note]) -> set[str]:
    saying = (note for note in notes if any(trait.name in _TRAITS for trait in note.traits))
    return {key for note in saying if bounded_by(note.node) for key in note.subjects}


def used_as_random(
    own: Usage,
    around: Usage,
    notes: Sequence[Note],
    functions: Collection[str],
    conditions: Collection[str],
) -> set[str]:
    """`conditions` has the names that some expectation is given."""
    inside, alone = set(own.averaged), own.averaged_alone | around.averaged_alone
    beside = own.beside_averages | around.beside_averages
    for note in reversed(notes):
        if note.head and note.head.unit.key in inside - (beside - alone):
            inside |= note.names
        elif note.head and note.head.unit.key in beside:
            beside |= note.names - alone

    # Among other names, X may well be a fixed design matrix.
    is_elementary = inside - _SELDOM_RANDOM - set(functions) <= _USUAL_VARIABLES

    def is_random(key: str) -> bool:
        if key in functions:
            return r"\hat" in key and key not in beside
        if key in _USUAL_VARIABLES and key not in conditions and is_elementary:
            return True
        is_marked = letter_of(key).isupper() or "hat" in key or "epsilon" in key
        if key in alone and (is_marked or key not in beside):
            return key not in _NEVER_RANDOM
        return key not in beside and letter_of(key) not in _SELDOM_RANDOM and "*" not in key

    random = set(filter(is_random, inside))
    for note in notes:  # a random step makes its sequence random
        if note.role == "update" and note.head and note.names & random:
            random.add(note.head.unit.key)
    return random
