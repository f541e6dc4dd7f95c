"""The shapes of a claim's undeclared names: first their ranks, and then their sizes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from verify.reader.guessing.chance import said_to_be_random, used_as_random
from verify.reader.guessing.fitting import ROWS
from verify.reader.guessing.kinds import Kinds
from verify.reader.guessing.parts import Kinship
from verify.reader.guessing.ranks import (
    MATRIX,
    NUMBER,
    VECTOR,
    Demand,
    Prior,
    conventional,
    is_met,
    keys_in,
    ranks_for,
)
from verify.reader.guessing.said import firm_signature, shapes_in, uses_in
from verify.reader.guessing.sizing import Sizes
from verify.reader.guessing.translating import Translator
from verify.reader.guessing.uses import Use
from verify.reader.parsing.keys import family_of, letter_of
from verify.reader.parsing.syntax import Chain
from verify.reader.resolving.scope import Scope
from verify.reader.roles.notes import Note

# The cost of going against each kind of evidence. Conventions cost from 0 to about 8.
_STATED, _WRITTEN, _NEAR, _NOUN, _AKIN = 14.0, 11.0, 5.0, 3.0, 1.0
_NEVER = 99.0
_MOST_KIN = 6
"""With more forms of one letter, each is compared with the next and with the plainest alone."""
_NOUN_RANKS = {"number": NUMBER, "step size": NUMBER, "vector": VECTOR, "matrix": MATRIX}


@dataclass(frozen=True)
class Evidence:
    links: Sequence[Chain]
    """The claim first, then the rest of its chain."""
    notes: Sequence[Note]
    near: Sequence[Chain]
    nouns: Mapping[str, set[str]]
    properties: Sequence[Note] = ()
    """The claim, if it is one in words."""
    conditions: frozenset[str] = frozenset()
    """The names that an expectation of the claim is given, as X is in E[Y | X]."""


def _keys(uses: Iterable[Use]) -> list[str]:
    return list(dict.fromkeys(key for use in uses for key in keys_in(use)))


class Inference:
    def __init__(self, evidence: Evidence, kinds: Kinds, scope: Scope) -> None:
        self.kinds, self._scope, self._nouns = kinds, scope, evidence.nouns
        own, around, notes = Translator(kinds, scope), Translator(kinds, scope), evidence.notes
        self.usage = own.usage
        claimed = [own.link(link) for link in evidence.links]
        claimed += [use for note in evidence.properties for use in uses_in(note, own)]
        said = [use for note in notes for use in uses_in(note, own)]
        stated = [(note, use) for note in notes for use in shapes_in(note, own, scope)]
        near = [around.link(link) for link in evidence.near]
        self.said_random = said_to_be_random(notes)
        self.random = self.said_random | used_as_random(
            own.usage, around.usage, notes, kinds.functions, evidence.conditions
        )
        functions = (
            key for key in self.usage.names if key in kinds.functions and key in scope.symbols
        )
        firm = [use for key in functions for use in firm_signature(key, scope.symbols[key])]

        shapes = [use for _, use in stated]
        keys = _keys([*claimed, *said, *shapes])
        near = [use for use in near if not set(keys).isdisjoint(keys_in(use))]
        akin = list(self._akin(keys))
        weighed = (
            (firm + shapes, _STATED),
            (said + claimed, _WRITTEN),
            (near, _NEAR),
            (akin, _AKIN),
        )
        self.ranks = ranks_for(
            [Demand(use, cost) for uses, cost in weighed for use in uses], self._prior
        )
        for key in _keys(claimed + said):
            self.ranks.setdefault(key, min(range(3), key=self._prior(key).__getitem__))

        # Sizes are united in order of trust, so that a conflict drops the weakest demand.
        self.sizes = Sizes(self.ranks)
        self._meet(firm + said)
        self.declared = dict(self._declared(stated))
        """The notes whose shapes were taken as they stand."""
        self._meet(claimed)
        self.sizes.take_hints()
        values = (
            k for k in self.usage.names if k not in scope.symbols and k not in kinds.functions
        )
        ranks = {key: self.ranks.get(key, NUMBER) for key in values}
        kinship = Kinship(ranks, self.sizes, self.usage, scope, notes)
        self.parts, self.wholes = dict(kinship.parts()), dict(kinship.wholes())
        self._meet(akin)

    @property
    def has_rows(self) -> bool:
        return self.ranks.get(ROWS, NUMBER) != NUMBER

    def _meet(self, uses: list[Use]) -> None:
        for use in uses:
            self.sizes.meets(use)

    def _declared(self, stated: list[tuple[Note, Use]]) -> Iterator[tuple[str, Note]]:
        latest = {key: note for note, use in stated for key in keys_in(use)}
        for note, use in stated:
            is_latest = all(latest[key] is note for key in keys_in(use))
            if is_latest and is_met(use, self.ranks) and self.sizes.meets(use):
                yield from ((key, note) for key in keys_in(use))

    def _prior(self, key: str) -> Prior:
        if key == ROWS and all(name in self._scope.symbols for name in self.usage.names):
            return 0, _NEVER, _NEVER
        if key.startswith("?") and re.match(r"\?(?:\\mathbf\{)?[A-Z]\}?\^|\?e\^[A-Z]", key):
            return conventional("A")  # a root or an exponential of a matrix
        prior = conventional(key, key in self.random, key in self.kinds.functions)
        said = {_NOUN_RANKS[noun] for noun in self._nouns.get(key, ()) if noun in _NOUN_RANKS}
        if len(said) != 1 or key in self.kinds.functions:
            return prior
        number, vector, matrix = (0 if rank in said else prior[rank] + _NOUN for rank in range(3))
        return number, vector, matrix

    def _akin(self, keys: list[str]) -> Iterator[Use]:
        """w, w* and w_t are likely to have one shape."""
        plain = [key for key in keys if "#" not in key and key not in self.kinds.functions]
        by_letter = defaultdict(list)
        for key in sorted(plain, key=len, reverse=True):
            by_letter[letter_of(key)].append(key)
        for kin in by_letter.values():
            for place, one in enumerate(kin, 1):
                later = kin[place:]
                for other in later if len(later) <= _MOST_KIN else (later[0], later[-1]):
                    is_part = bool(one.endswith("_") or family_of(one)) and "_" not in other
                    if is_part or ("mathbf" in one) == ("mathbf" in other):
                        yield ("akin", one, other, is_part)
