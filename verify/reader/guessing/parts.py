"""x_i is an entry of x or a row of X, u_j a column of U, and d_j on the diagonal of D."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from verify.reader.guessing.fitting import Size
from verify.reader.guessing.ranks import MATRIX, NUMBER, VECTOR
from verify.reader.guessing.sizing import COUNT, Sizes
from verify.reader.guessing.uses import Usage, shape_use
from verify.reader.parsing.keys import family_of, in_bold, stem, without_bold
from verify.reader.resolving.scope import Scope
from verify.reader.roles.notes import Note

_DIAGONALS = ("d", r"\lambda", r"\sigma")
_COLUMNS = ("u", "v", "q")


class Part(NamedTuple):
    kind: Literal["entry", "row", "column", "diagonal entry"]
    whole: str


@dataclass(frozen=True)
class Kinship:
    """Each kinship that is found unites the sizes that it needs to be equal."""

    ranks: Mapping[str, int]
    """Of the undeclared names that are no functions."""
    sizes: Sizes
    usage: Usage
    scope: Scope
    notes: Sequence[Note]

    def parts(self) -> Iterator[tuple[str, Part]]:
        defined = {note.head.unit.key for note in self.notes if note.head}
        for key in (key for key in self.ranks if key not in defined and not key.endswith("{0}")):
            family = key if key.endswith(("_", "^()")) else family_of(key)
            is_an_iterate = key.endswith("^()") and not self._is_summed(key)
            if family and not is_an_iterate and (part := self._part(key, stem(family))):
                yield key, part

    def wholes(self) -> Iterator[tuple[str, str]]:
        """A vector p that nothing defines has the entries p_i, if those are defined."""
        defined = {n.head.unit.key for n in self.notes if n.head and n.role == "definition"}
        for family in sorted(k for k in defined if k.endswith("_") and self.ranks.get(k) == NUMBER):
            for key in (stem(family), in_bold(stem(family))):
                if key not in defined and self.ranks.get(key) == VECTOR:
                    self.sizes.unites(((family, COUNT), (key, 0)))
                    yield key, family

    def _part(self, key: str, name: str) -> Part | None:
        plain = without_bold(name)
        capital = re.sub(r"[a-z]", lambda letter: letter[0].upper(), plain, count=1)
        vector = self._first(VECTOR, in_bold(plain), plain)
        matrix = self._first(MATRIX, capital, in_bold(capital))
        rank, count, unites = self.ranks[key], (key, COUNT), self.sizes.unites
        if rank == NUMBER and vector and (key.endswith(("_", "}")) or plain == "y"):
            fits = unites((count, self._shape(vector)[0])) or key.endswith("_")
            return Part("entry", vector) if fits else None
        if matrix is None:
            return None
        shape = self._shape(matrix)
        if rank == NUMBER and plain in _DIAGONALS and unites(*((count, size) for size in shape)):
            return Part("diagonal entry", matrix)
        if rank == VECTOR and self._is_summed(key):
            for axis in (1, 0) if plain in _COLUMNS else (0, 1):
                if unites((count, shape[axis]), ((key, 0), shape[1 - axis])):
                    return Part("column" if axis else "row", matrix)
        return None

    def _is_summed(self, key: str) -> bool:
        return None not in self.usage.counts.get(key, ())

    def _first(self, rank: int, *keys: str) -> str | None:
        return next((key for key in keys if self._rank(key) == rank), None)

    def _rank(self, key: str) -> int | None:
        if key not in self.scope.symbols:
            return self.ranks.get(key)
        sort = self.scope.symbols[key].term.sort
        return None if sort.is_function else sum(size != 1 for size in (sort.rows, sort.cols))

    def _shape(self, key: str) -> tuple[Size, Size]:
        if key not in self.scope.symbols:
            return self.sizes.of_name(key)
        _, rows, cols = shape_use(self.scope.symbols[key].term.sort)
        return rows, cols
