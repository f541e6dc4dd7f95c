"""Which sizes must be equal, once each name has its rank."""

from itertools import count

from verify.reader.guessing.fitting import Fit, Misfit, Size
from verify.reader.guessing.ranks import MATRIX, Ranks
from verify.reader.guessing.uses import Use

COUNT = 2
"""The third size of a family, after the rows and the columns of its members."""


class Sizes(Fit):
    """A size is a number, a letter, or else a pair that stands for one not yet known."""

    def __init__(self, ranks: Ranks) -> None:
        super().__init__()
        self._ranks, self._new = ranks, count()
        self._parents: dict[Size, Size] = {}
        self._hints: list[tuple[Size, Size]] = []

    def of_name(self, key: str) -> tuple[Size, Size]:
        rank = self._ranks.get(key, 0)
        return (key, 0) if rank else 1, (key, 1) if rank == MATRIX else 1

    def size(self, written: int | str | None) -> Size:
        return written if written and not str(written).startswith("#") else ("#", next(self._new))

    def found(self, size: Size) -> Size:
        while size in self._parents:
            size = self._parents[size]
        return size

    def unite(self, one: Size, other: Size) -> None:
        one, other = self.found(one), self.found(other)
        if not isinstance(one, tuple):
            one, other = other, one
        if one != other and (other == 1 or not isinstance(one, tuple)):
            raise Misfit
        if one != other:
            self._parents[one] = other

    def prefer(self, one: Size, written: str | None, family: str | None = None) -> None:
        if written:  # "#i" is the range of an index i that no sum shows
            size = (written, 0) if written.startswith("#") else written
            self._hints.append((one if family is None else (family, COUNT), size))

    def akin(self, one: str, other: str, _: bool) -> None:
        if self._ranks.get(one) == self._ranks.get(other):
            self._joined(self.of_name(one), self.of_name(other))

    def meets(self, use: Use) -> bool:
        """Take in what a use demands, unless that conflicts with what is known."""
        before = self._parents.copy()
        try:
            self(use)
        except Misfit:
            self._parents = before
            return False
        return True

    def unites(self, *pairs: tuple[Size, Size]) -> bool:
        return self.meets(("_all_united", *pairs))

    def _all_united(self, *pairs: tuple[Size, Size]) -> None:
        for pair in pairs:
            self.unite(*pair)

    def take_hints(self) -> None:
        for pair in self._hints:
            self.unites(pair)
