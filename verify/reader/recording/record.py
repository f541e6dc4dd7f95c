"""What has been read so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TypeAlias

from verify.reader.document import Context, Item, Problem
from verify.reader.parsing.keys import shown
from verify.reader.parsing.syntax import Chain, Name, Node, remembered
from verify.reader.parsing.vocabulary import CLAIMING, INDEX_LETTERS
from verify.reader.parsing.writing import written
from verify.reader.recording.conditions import Conditions
from verify.reader.resolving.claims import Due
from verify.reader.resolving.scope import Scope
from verify.reader.roles import cues
from verify.reader.roles.descriptions import Trait
from verify.reader.roles.ledger import Ledger
from verify.reader.roles.links import Caster, Casting, as_equation, is_unread
from verify.reader.roles.moods import Mood
from verify.reader.roles.notes import Note, Place, Remark
from verify.reader.roles.regions import Regions
from verify.reader.roles.sentences import Wording
from verify.reader.tokens import Token

_MOST_NEAR = 6
"""Links on each side of a claim that are evidence of its shapes."""
_near_link = remembered(Chain.link)
"""The same node for each claim that it is near, so that what is worked out of it is kept."""
_NO_CONDITIONS = Conditions((), {}, {})


@dataclass(frozen=True)
class Unsettled:
    """A formula of a Let or an Assume that is a problem unless guessing can read it."""

    problem: Problem
    note: Note
    scope: Scope


Entry: TypeAlias = Item | Due | Unsettled


@dataclass
class Record:
    scope: Scope = field(default_factory=Scope)
    local: Scope = field(default_factory=Scope)
    """The scope with the conditions of this sentence."""
    ledger: Ledger = field(default_factory=Ledger)
    regions: Regions[Scope] = field(default_factory=Regions)
    sentences: list[list[Entry]] = field(default_factory=list)
    mood: Mood = field(default_factory=lambda: Mood(Wording([]), None))
    last_display: Node | None = None
    """What a display that starts with a relation, or with ⇒, goes on from."""
    conditions: Conditions = _NO_CONDITIONS
    _orders: "count[int]" = field(default_factory=count)
    _passage: int = 0
    _claimed: set[str] = field(default_factory=set)

    _other_condition: str | None = None
    """A doubt, where this sentence goes on from one with an "if", or is cut from one."""

    def begin(self, sentence: Wording) -> None:
        last = self.mood.sentence
        self.mood = Mood(sentence, None if self.mood.has_a_display else last)
        goes_on = last.keys[:1] == ["if"] and sentence.match(cues.GOING_ON, 0) is not None
        word = sentence.condition_beside or (last.at(0) if goes_on else None)
        self._other_condition = word and f'the "{word.text}" of {word.position} may hold here too'
        self._passage += any(key not in ("§", ",", "implies") for key in sentence.keys)
        self.sentences.append([])
        self.local, self.conditions = self.scope, _NO_CONDITIONS

    def go_on_with(self, scope: Scope) -> None:
        """After a heading, or the start or the end of an environment."""
        self.scope = scope.copy()
        self.scope.unused.clear()
        self.mood, self.last_display = Mood(Wording([]), None), None
        self._passage += 1

    @property
    def caster(self) -> Caster:
        return Caster(self.ledger, self.mood, self.local.knows)

    def place(self) -> Place:
        return Place(next(self._orders), len(self.sentences), self._passage, self.regions.region)

    def report(self, entry: Entry) -> None:
        self.sentences[-1].append(entry)

    def unchecked(self, at: Token, why: str) -> None:
        self.report(Context(at.position, at.source_line, "unchecked", why))

    def remark(self, names: frozenset[str] | None, at: Token) -> None:
        is_a_word = at.text.isalpha() and len(at.text) > 1
        what = f'"{at.text}" at {at.position}' if is_a_word else f"what {at.position} says"
        cause = f"{what} is not understood: if it is a condition, state it with Assume"
        self.ledger.add_remark(Remark(names, self.place(), cause))

    def is_a_citation(self, note: Note) -> bool:
        """To cite an earlier claim, which may have failed, is not to assume it."""
        return note.role == "hypothesis" and written(note.node) in self._claimed

    def enter(self, note: Note) -> None:
        if self.regions.innermost == "definition" and note.is_loose and not note.head:
            note = replace(note, reach="sentence")
        self.ledger.add(note)
        for link in note.node.links() if isinstance(note.node, Chain) else ():
            self.mention(link)
        if note.role == "hypothesis" and any(map(is_unread, note.node.walk())):
            cause = f"what {note.position} assumes could not be read"
            self.ledger.add_remark(Remark(note.names, note.place, cause, is_a_condition=True))
        is_lasting = note.standing != "firm" and note.reach not in ("sentence", "passage")
        if is_lasting and (note.head or note.role == "declaration"):
            # A later Assume must not take the name for a new one.
            for key in note.subjects - self.scope.symbols.keys() - INDEX_LETTERS:
                cause = f"{shown(key)} comes from {note.position}, which is read by guessing"
                self.scope.lost.setdefault(key, cause)

    def mention(self, link: Chain) -> None:
        if link.relations in CLAIMING | {"≔", "←"}:
            self.ledger.add_link(as_equation(link), self.place())

    def claim(self, chain: Chain, number: int, casting: Casting) -> None:
        near = range(max(number - _MOST_NEAR, 0), min(number + _MOST_NEAR + 1, len(chain.signs)))
        link, links = chain.link(number), (_near_link(chain, n) for n in near if n != number)
        others = [other for other in links if other.relations in CLAIMING]
        if casting.solves:
            link = replace(link, sides=(Name(link.at, casting.solves), link.sides[1]))
        scope = self.conditions.scope_of(chain, number, self.local)
        due = replace(self._due(link.at, as_equation(link)), scope=scope)
        reason = casting.reason or (casting.otherwise and f"its role may be {casting.otherwise}")
        doubts = (*due.doubts, *filter(None, [reason]))
        self.report(replace(due, chain=tuple(others), doubts=doubts, otherwise=casting.otherwise))
        if casting.otherwise is None:
            whole = replace(link, sides=(chain.sides[0], link.sides[1]))
            self._claimed |= {
                written(link),
                written(whole),
                written(replace(link, sides=link.sides[::-1])),
            }

    def claim_property(self, subject: Node, trait: Trait, odd_word: Token | None) -> None:
        due = self._due(self.mood.sentence.at(0), subject)
        doubts = (d for d in due.doubts if trait.domain is None or d != self.restriction())
        of_the_word = [f'"{odd_word.text}" may mean something else here'] if odd_word else []
        self.report(replace(due, trait=trait, doubts=(*doubts, *of_the_word)))

    def _due(self, at: Token, node: Node) -> Due:
        place, regions = self.place(), self.regions
        is_absurd = regions.is_in("absurd")
        doubts = tuple(filter(None, [self.restriction(), self._other_condition]))
        return Due(at, node, self.local, place, regions.ended_theorem, is_absurd, doubts=doubts)

    def restriction(self) -> str | None:
        """The doubt that words of this sentence raise, unless they only recall what is known."""
        return self._first_news(self.mood.sentence, cues.RESTRICTING)

    def limit_in(self, remark: Wording) -> str | None:
        """The same for the words that stand beside a link."""
        return self._first_news(remark, cues.RESTRICTING_IN_A_REMARK) if remark.parts else None

    def _first_news(self, wording: Wording, table: Mapping[str, tuple[str, ...]]) -> str | None:
        for pattern, traits in table.items():
            index = wording.find(pattern)
            if index is not None and not self._is_recalled(traits):
                word = wording.at(index)
                return f'"{word.text}" at {word.position} may limit it: state that with Assume'
        return None

    def _is_recalled(self, traits: tuple[str, ...]) -> bool:
        notes = self.ledger.with_trait.before(None, self.place()) if traits else []
        return any(trait.name in traits for note in notes for trait in note.traits)


def context_of(note: Note) -> Context:
    at = note.traits[0].at if note.traits else note.node.at
    traits = (
        f"{trait.name} {written(trait.argument)}" if trait.argument else trait.name
        for trait in note.traits
    )
    return Context(at.position, at.source_line, note.role, ", ".join([written(note.node), *traits]))
