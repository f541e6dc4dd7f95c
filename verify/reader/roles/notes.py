"""What a document says beside its claims, kept as syntax, since later lines may give the shapes."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from verify.reader.document import Position, Role
from verify.reader.parsing.keys import family_of, is_decorated
from verify.reader.parsing.syntax import (
    Bracketed,
    Chain,
    Name,
    Node,
    Number,
    Scripted,
    Sum,
    bounded_by,
    factors_of,
    is_round,
    items_of,
    name_of,
    scripted,
)
from verify.reader.parsing.units import (
    Unit,
    index_letters,
    is_a_square,
    mentions_of,
    occurrences,
    quantities_of,
    unit_of,
)
from verify.reader.parsing.vocabulary import INDEX_LETTERS
from verify.reader.roles.descriptions import Trait
from verify.reader.roles.descriptors import TRAITS_OF_FUNCTIONS, TRAITS_OF_SHAPES

Standing: TypeAlias = Literal["firm", "stated", "local", "cued", "passing"]
"""A Let or an Assume is `stated`, and `firm` once it is read with no guess. A link with a role is
`cued`, or `local` if it is firm for its own sentence. What is said in `passing` is a guess."""
Reach: TypeAlias = Literal["sentence", "passage", "reason", "statement", "region"]
"""Beyond its sentence, a `passage` holds for the displays that follow at once and a `reason` for
its region, both by a guess. A `statement` is a theorem's, and does not hold in its proof."""

_PASSAGES_OF_SOLVING = 5


class Place(NamedTuple):
    order: int
    sentence: int
    passage: int
    """A display with no words before it is in the passage of the sentence before."""
    region: tuple[int, ...]
    """The headings and environments that it stands in, outermost first."""

    def is_within(self, region: tuple[int, ...]) -> bool:
        return self.region[: len(region)] == region


class Head(NamedTuple):
    """The left side of a link that looks like a definition."""

    unit: Unit
    parameters: tuple[str, ...]
    is_repeated: bool
    """The name is on the right too."""
    is_recurrence: bool

    @property
    def role(self) -> Role:
        return "update" if self.is_recurrence else "definition"

    @property
    def is_at_a_point(self) -> bool:
        """As f(x*) is."""
        return any(is_decorated(name) or "_" in name for name in self.parameters)


def head_of(link: Chain) -> Head | None:
    (first, *rest), body = factors_of(link.sides[0]), link.sides[1]
    if link.relations not in ("=", "≔") or not isinstance(scripted(first).base, Name):
        return None
    if rest and not (len(rest) == 1 and is_round(rest[0])):
        return None
    names = [name_of(item) for part in rest for item in part.children]
    unit = unit_of(scripted(first))
    step = unit.rest.sup if isinstance(unit.rest.sup, Sum) and unit.index is None else None
    is_a_base = any(name_of(found.node) == unit.key for found in occurrences(body))
    if step is not None and mentions_of(step) <= INDEX_LETTERS and not is_a_base:  # w^{t+1}
        unit = Unit(f"{unit.key}^()", step, Scripted(first.at, first))
    if is_a_square(first) and not rest:
        unit = Unit(unit.key, unit.index, Scripted(first.at, first))
    is_set = isinstance(body, Bracketed) and len(body.items) > 1
    if (
        is_set
        or None in names
        or unit.rest.sub
        or unit.rest.sup
        or (rest and scripted(first).primes)
    ):
        return None
    others = [unit_of(found.node) for found in occurrences(body)]
    is_repeated = unit.key in {other.key for other in others} - set(names)
    is_recurrence = (
        unit.index is not None and not rest and (is_repeated or not isinstance(unit.index, Name))
    )
    return Head(unit, tuple(filter(None, names)), is_repeated, is_recurrence)


@dataclass(frozen=True, eq=False)
class Note:
    role: Role
    node: Node
    """A chain, or what the traits are said of."""
    place: Place
    standing: Standing
    reach: Reach = "region"
    traits: tuple[Trait, ...] = ()
    qualifiers: tuple[Node, ...] = ()
    is_let: bool = False
    is_added: bool = False
    """It adds to what was said of its names before, as "suppose also" does."""
    is_pointwise: bool = False
    """It is about one index, as an induction hypothesis is, and not about each."""
    looks_back: bool = False
    """It is said of the sentence before, as in "Here we used x > 0"."""
    worked_out: Chain | None = None
    """For a definition that a chain goes on from, its name with the chain's last side."""
    has_ended: bool = False
    """Its section has, at the claim that it is used for."""
    is_unproved: bool = False
    """It is also a claim, which may fail."""
    guess: str | None = None
    """Why it is a guess wherever it is used."""
    remedy: str | None = None

    @property
    def position(self) -> Position:
        return self.node.at.position

    @cached_property
    def head(self) -> Head | None:
        is_defining = self.role in ("definition", "update")
        return head_of(self.node) if is_defining and isinstance(self.node, Chain) else None

    @cached_property
    def names(self) -> frozenset[str]:
        parts = [self.node, *(trait.argument for trait in self.traits if trait.argument)]
        if self.role == "declaration" and isinstance(self.node, Chain):
            parts[0] = self.node.sides[0]
        return frozenset().union(*map(mentions_of, parts)) | self.subjects

    @cached_property
    def quantities(self) -> frozenset[str]:
        return self.names - (mentions_of(self.node) - quantities_of(self.node))

    @cached_property
    def subjects(self) -> frozenset[str]:
        """The names that it introduces, or describes alone."""
        if self.head:
            return frozenset(filter(None, [self.head.unit.key, family_of(self.head.unit.key)]))
        if self.traits:
            named = [factors_of(item) for item in items_of(self.node)]
            is_one = all(len(parts) == 1 for parts in named) or self.describes_a_function
            found = [list(occurrences(item)) for item in items_of(self.node)]
            heads = [each.node for group in found for each in (group[:1] if is_one else group)]
            return frozenset().union(*map(mentions_of, heads)) - index_letters(self.node)
        return frozenset().union(*map(mentions_of, bounded_by(self.node))) - index_letters(
            self.node
        )

    @property
    def describes_a_function(self) -> bool:
        if isinstance(self.node, Chain):
            return self.node.relations == ":→"
        return any(trait.name in TRAITS_OF_FUNCTIONS for trait in self.traits)

    @property
    def is_loose(self) -> bool:
        return self.standing not in ("firm", "stated")

    @cached_property
    def is_an_argument(self) -> bool:
        """It follows "since", and says more than what kind of thing a name is. It may be false."""
        is_about_names = bool(bounded_by(self.node)) and (self.is_bound or bool(self.traits))
        is_a_fact = self.role == "hypothesis" or self.is_a_property
        return self.reach == "reason" and is_a_fact and not is_about_names

    @property
    def is_a_given_reason(self) -> bool:
        """A relation that is said to be why a claim holds, and may stand after that."""
        return self.reach == "reason" and self.role == "hypothesis" and not self.traits

    @cached_property
    def as_a_reason(self) -> "Note":
        return replace(self, reach="reason")

    @property
    def guess_as_a_reason(self) -> str:
        return self.guess or f"the reason that {self.position} gives is true"

    @property
    def is_lasting(self) -> bool:
        return self.reach in ("region", "reason")

    @property
    def is_a_premise(self) -> bool:
        """The "if" of a theorem, which its proof goes on with."""
        return self.standing == "local" and self.reach == "region"

    @property
    def is_a_relation(self) -> bool:
        """An equation or a hypothesis that says more than a bound."""
        return self.role in ("equation", "hypothesis") and not self.is_bound

    def declares(self, name: str) -> bool:
        """Anew, so that nothing earlier holds of it."""
        return self.is_let and name in self.subjects

    def holds_at(self, place: Place) -> bool:
        if self.place.sentence == place.sentence:
            return True
        if self.role == "equation" and place.passage > self.place.passage + _PASSAGES_OF_SOLVING:
            return False
        is_within = {
            "sentence": False,
            "passage": place.passage == self.place.passage,
            "statement": place.region == self.place.region,
        }
        return place.is_within(self.place.region) and is_within.get(self.reach, True)

    def guess_at(self, place: Place) -> str | None:
        """What it takes to use it at a place where it holds."""
        if self.standing == "passing":
            return f"what {self.position} says in passing is assumed"
        is_beyond = self.reach in ("passage", "reason") and self.place.sentence != place.sentence
        if self.is_an_argument and not is_beyond:
            return self.guess_as_a_reason
        if is_beyond and not self.head:
            return f"what {self.position} assumes holds beyond its sentence"
        return None

    @property
    def is_a_property(self) -> bool:
        return any(trait.name not in TRAITS_OF_SHAPES for trait in self.traits)

    @property
    def is_bound(self) -> bool:
        """It compares names with numbers, as `0 < η < 1` does."""
        sides = self.node.sides if isinstance(self.node, Chain) else ()
        return bool(self.subjects) and sum(not isinstance(side, Number) for side in sides) == 1


@dataclass(frozen=True)
class Remark:
    """Prose that was not understood, and may constrain some names. None stands for any."""

    names: frozenset[str] | None
    place: Place
    cause: str
    is_near_only: bool = False
    is_a_condition: bool = False
    """It is a hypothesis, so the steps after it are likely to lean on it."""
