"""Is each name a number, a vector or a matrix? The least unnatural choice that fits wins."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from verify.reader.guessing.fitting import ROWS, Fit, Misfit, Size
from verify.reader.guessing.uses import Use
from verify.reader.parsing.keys import letter_of

NUMBER, VECTOR, MATRIX = range(3)
Ranks: TypeAlias = dict[str, int]
Prior: TypeAlias = tuple[float, float, float]
"""What it costs to take a name for a number, a vector and a matrix."""

_MANY = "?"
_MOST_TRIES = 300
_BEAM, _SLACK = 12, 7.0
_MATRIX_LETTERS = frozenset([*"ABDHMPQUVWX", r"\Sigma", r"\Lambda", r"\Phi", r"\Omega", r"\Theta"])
_VECTOR_LETTERS = frozenset([*"uvwxyzgbpqre", r"\theta", r"\beta", r"\mu", r"\nu", r"\phi", r"\xi"])


class Demand(NamedTuple):
    use: Use
    weight: float
    """What it costs to leave it unmet."""


def conventional(key: str, is_random: bool = False, is_function: bool = False) -> Prior:
    letter = letter_of(key)
    is_capital = letter.lstrip("\\")[:1].isupper()
    if key == ROWS:
        return 0, 3, 99
    if "#" in key:
        return 0, 0, 1
    if re.search(r"\\mathbf|\\vec", key):
        return (13, 5, 0) if is_capital else (13, 0, 5)
    if is_function or letter.startswith((r"\mathrm", r"\mathcal")):
        return 0, 2, 3
    if is_capital and is_random:
        return 0, 2, 3
    if letter in _MATRIX_LETTERS:
        return (3, 2, 0) if key.endswith("_") else (5, 4, 0)
    if is_capital:
        return (0, 4, 2) if letter in "LGNTKEFJ" else (1, 2, 0)
    return (0, 1, 7) if letter in _VECTOR_LETTERS else (0, 2.5, 8)


class _Undetermined(Exception):
    pass


class _RankFit(Fit):
    def __init__(self, ranks: Ranks) -> None:
        super().__init__()
        self._ranks = ranks

    def of_name(self, key: str) -> tuple[Size, Size]:
        if key not in self._ranks:
            raise _Undetermined(key)
        return (_MANY if self._ranks[key] else 1), (_MANY if self._ranks[key] == MATRIX else 1)

    def size(self, written: int | str | None) -> Size:
        return 1 if written == 1 else _MANY

    def unite(self, one: Size, other: Size) -> None:
        if one != other:
            raise Misfit

    def akin(self, one: str, other: str, is_part: bool) -> None:
        """x, x* and x_t are alike, though x_i may be an entry of x."""
        first, second = self.of_name(one), self.of_name(other)
        is_entry = is_part and first == (1, 1) and second == (_MANY, 1)
        self.cost += (
            0 if is_entry else (first != second) + 0.9 * (is_part and first == second == (1, 1))
        )


@lru_cache(4096)
def keys_in(use: Use) -> tuple[str, ...]:
    if use[0] in ("name", "akin"):
        return use[1:3]
    own: list[str] = (
        [f"{use[2]}#{n}" for n in range(max(len(use) - 3, 1))] if use[0] == "call" else []
    )
    inner = (key for part in use[1:] if isinstance(part, tuple) for key in keys_in(part))
    return tuple(dict.fromkeys([*inner, *own, *[ROWS] * (use[0] == "gradient")]))


@lru_cache(1 << 14)
def _ways(
    use: Use, known: tuple[int | None, ...], priors: tuple[Prior | None, ...]
) -> list[tuple[float, Ranks]]:
    """The cheapest ways to meet a use, each with the ranks of the names that were open."""
    keys = keys_in(use)
    fixed = {key: rank for key, rank in zip(keys, known, strict=True) if rank is not None}
    costs = dict(zip(keys, priors, strict=True))
    found: list[tuple[float, Ranks]] = []
    # Among equals the latest goes first, so that some choice is soon complete.
    pending: list[tuple[float, int, float, Ranks]] = [(0.0, 0, 0.0, {})]
    for tries in range(_MOST_TRIES):
        if (
            not pending
            or (found and pending[0][0] > min(c for c, _ in found) + _SLACK)
            or len(found) > 6
        ):
            break
        _, _, paid, chosen = heappop(pending)
        fit = _RankFit(fixed | chosen)
        try:
            fit(use)
            found.append((paid + fit.cost, chosen))
        except _Undetermined as open_name:
            key = open_name.args[0]
            for rank, cost in enumerate(costs[key] or ()):
                heappush(
                    pending,
                    (paid + cost + fit.cost, -3 * tries + rank, paid + cost, chosen | {key: rank}),
                )
        except Misfit:
            continue
    return found


def ranks_for(demands: Sequence[Demand], prior: Callable[[str], Prior]) -> Ranks:
    """A beam search through the demands, any of which may be left unmet at its price."""
    beam: list[tuple[float, Ranks]] = [(0.0, {})]
    for demand in demands:
        extended: dict[frozenset[tuple[str, int]], tuple[float, Ranks]] = {}
        for cost, ranks in sorted(_extensions(beam, demand, prior), key=lambda state: state[0]):
            extended.setdefault(frozenset(ranks.items()), (cost, ranks))
        beam = list(extended.values())[:_BEAM]
        beam = [state for state in beam if state[0] <= beam[0][0] + 2 * _SLACK]
    return beam[0][1]


def _extensions(
    beam: list[tuple[float, Ranks]], demand: Demand, prior: Callable[[str], Prior]
) -> Iterator[tuple[float, Ranks]]:
    keys = keys_in(demand.use)
    for cost, ranks in beam:
        known = tuple(map(ranks.get, keys))
        priors = tuple(None if key in ranks else prior(key) for key in keys)
        for more, chosen in _ways(demand.use, known, priors):
            yield cost + more, ranks | chosen
        # With no rank for a name, the next demand would get its cheapest one for nothing.
        yield cost + demand.weight + 2 * known.count(None), ranks


def is_met(use: Use, ranks: Ranks) -> bool:
    try:
        _RankFit(ranks)(use)
    except (Misfit, _Undetermined):
        return False
    return True
