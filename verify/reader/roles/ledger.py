"""A document's notes, remarks and links, to be looked up by name and place."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Generic, TypeVar

from verify.reader.parsing.keys import letter_of
from verify.reader.parsing.syntax import Chain
from verify.reader.parsing.units import key_of, occurrences, quantities_of
from verify.reader.roles.notes import Note, Place, Remark

Entry = TypeVar("Entry")

# These keep the work for one claim from growing with the document.
_MOST_LOOKED_AT = 60
_MOST_NEIGHBOURS = 14


class Index(Generic[Entry]):
    """Entries by name, in the order of the document."""

    def __init__(self) -> None:
        self._entries: dict[str | None, list[tuple[int, Entry]]] = defaultdict(list)

    def add(self, names: Collection[str | None], place: Place, entry: Entry) -> None:
        for name in names:
            self._entries[name].append((place.order, entry))

    @property
    def names(self) -> set[str]:
        return {name for name in self._entries if name}

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def before(self, name: str | None, place: Place) -> list[Entry]:
        """The latest first."""
        entries = self._entries.get(name, [])
        end = bisect_left(entries, place.order, key=lambda entry: entry[0])
        return [entry for _, entry in reversed(entries[max(end - _MOST_LOOKED_AT, 0) : end])]

    def after(self, name: str | None, place: Place) -> list[Entry]:
        entries = self._entries.get(name, [])
        start = bisect_left(entries, place.order + 1, key=lambda entry: entry[0])
        return [entry for _, entry in entries[start : start + _MOST_LOOKED_AT]]

    def around(self, name: str | None, place: Place, most: int = _MOST_LOOKED_AT) -> list[Entry]:
        return self.before(name, place)[:most] + self.after(name, place)[:most]


class Ledger:
    def __init__(self) -> None:
        self.notes: list[Note] = []
        self.links: list[Chain] = []
        self.notes_on = Index[Note]()
        self.declarations = Index[Note]()
        """By the letter, in lower case and without its font."""
        self.with_trait = Index[Note]()
        self.remarks = Index[Remark]()
        self._links_with = Index[tuple[Place, Chain]]()
        self.nouns: dict[str, set[str]] = defaultdict(set)
        """What the prose calls each name: a vector, a step size."""
        self.general_sentences: set[int] = set()
        """The numbers of those that say "in general"."""
        self.topics: set[str] = set()
        self.written: set[str] = set()
        """The keys as they stand: x_1 alone does not put the family x_i among them."""

    def add(self, note: Note) -> None:
        self.notes.append(note)
        self.written.update(map(key_of, occurrences(note.node)))
        self.notes_on.add(note.names, note.place, note)
        if note.is_a_property:
            self.with_trait.add([None], note.place, note)
        if note.role == "declaration":
            self.declarations.add({letter_of(n).lower() for n in note.subjects}, note.place, note)

    def add_remark(self, remark: Remark) -> None:
        self.remarks.add([None] if remark.names is None else remark.names, remark.place, remark)

    def add_link(self, link: Chain, place: Place) -> None:
        self.links.append(link)
        self.written.update(map(key_of, occurrences(link)))
        self._links_with.add(quantities_of(link), place, (place, link))

    @property
    def names(self) -> frozenset[str]:
        return frozenset(self._links_with.names | self.notes_on.names)

    def has_seen(self, name: str) -> bool:
        return name in self._links_with or name in self.notes_on

    def has_an_equation_at(self, place: Place) -> bool:
        last = self.notes[-1] if self.notes else None
        return (
            last is not None and last.role == "equation" and last.place.sentence == place.sentence
        )

    def active(self, name: str, place: Place) -> Iterator[Note]:
        """The earlier notes with this name that are still in force, the latest first."""
        for note in self.notes_on.before(name, place):
            if note.holds_at(place):
                yield note
                if note.declares(name):
                    return

    def neighbours(self, names: Collection[str], place: Place) -> list[Chain]:
        """The nearest links that share a name, those of the same region first."""
        found = {
            link: (at.region != place.region, abs(at.order - place.order), at.order)
            for name in names
            for at, link in self._links_with.around(name, place, _MOST_NEIGHBOURS)
        }
        return sorted(found, key=found.__getitem__)[:_MOST_NEIGHBOURS]
