"""What a clause says of its formulas in words: "be symmetric", "a convex function"."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction

from verify.reader.parsing.keys import letter_of
from verify.reader.parsing.layout import Formula
from verify.reader.parsing.syntax import (
    Bracketed,
    Chain,
    Node,
    Number,
    Operator,
    Product,
    factors_of,
    is_mark,
    name_of,
    scripted,
)
from verify.reader.parsing.units import free_indices, mentions_of
from verify.reader.parsing.vocabulary import POINT_LETTERS
from verify.reader.roles import cues, descriptors
from verify.reader.roles.sentences import Part, Wording
from verify.reader.tokens import Token

_CONFINABLE = (*descriptors.TRAITS_OF_FUNCTIONS, "minimiser", "unique minimiser")


@dataclass(frozen=True)
class Trait:
    at: Token
    name: str
    argument: Node | None = None
    domain: Node | None = None
    """The set of "convex on (0, ∞)", or the variable of "convex in w"."""


@dataclass
class Description:
    subjects: list[Node]
    """Formulas. Of those before the last, one that declares is meant only if the traits fit it."""
    traits: list[Trait] = field(default_factory=list)
    is_plural: bool = False
    odd_word: Token | None = None
    """One that may only name the thing, or may change what the traits mean."""


@dataclass
class Content:
    formulas: list[Formula] = field(default_factory=list)
    descriptions: list[Description] = field(default_factory=list)
    unknown: list[Token] = field(default_factory=list)
    """Words that may say something of the formulas, and were not understood."""
    titles: list[tuple[Node, Token]] = field(default_factory=list)
    """Formulas that are called something unknown, as in "be the precision matrix"."""


def content_of(wording: Wording) -> Content:
    return _Describer(wording).read()


def changes_of_logic(wording: Wording, content: Content) -> list[Token]:
    """Words such as "not" and "or", after which the formulas cannot be taken as they stand."""
    words = descriptors.CHANGES_THE_LOGIC | descriptors.UNSETTLING
    found = [word for word in content.unknown if word.text.lower() in words]
    beyond = wording.find(f"{cues.BEYOND}|implies")
    if beyond is None and any(free_indices(formula.node) for formula in wording.formulas):
        beyond = wording.find(cues.NOT_EACH)
    return found if beyond is None else [*found, wording.at(beyond)]


def subject_of(node: Node) -> Node:
    """What a formula such as `x > 0` or `f(x) = …` is about."""
    if not isinstance(node, Chain):
        return node
    if node.relations[0] in "=≔":
        return (
            factors_of(node.sides[0])[0] if len(factors_of(node.sides[0])) == 2 else node.sides[0]
        )
    return node.sides[1] if len(node.sides) == 3 and node.relations != ":→" else node.sides[0]


def _node_of(part: Part) -> Node:
    if isinstance(part, Formula):
        return part.node
    return Number(part, Fraction(part.text if part.text.count(".") < 2 else "0"))


def _each_with_its_value(formula: Formula) -> list[Formula]:
    """`a = b = 1` gives both names a value."""
    chain = formula.node
    if not isinstance(chain, Chain) or set(chain.relations) != {"="} or len(chain.signs) < 2:
        return [formula]
    *names, value = chain.sides
    if mentions_of(value) or not all(map(name_of, names)):
        return [formula]
    pairs = zip(names, chain.signs, strict=True)
    return [replace(formula, node=Chain(sign, (name, value), (sign,))) for name, sign in pairs]


def _is_shape(node: Node) -> bool:
    return any(is_mark(factor, "×") or is_mark(factor, "*") for factor in factors_of(node))


class _Describer:
    def __init__(self, wording: Wording) -> None:
        self._wording, self._content = wording, Content()
        self._listed: list[Node] = []
        """The formulas since the last verb, which the next verb is about."""
        self._predicate: Description | None = None
        self._adjectives: list[Trait] = []
        self._is_naming = False
        self._title: Token | None = None
        """An unknown word of the name that the next formula is given."""

    def read(self) -> Content:
        index = 0
        while index < len(self._wording.parts):
            index = self._trait(index) or self._verb(index) or self._other(index)
        self._content.unknown += [trait.at for trait in self._adjectives]
        for description in self._content.descriptions:
            values = [t for t in description.traits if self._may_be_a_value(t, description)]
            description.traits = [trait for trait in description.traits if trait not in values]
            self._content.unknown += [trait.at for trait in values]
            optima = (t.at for t in description.traits if self._is_either_optimum(t))
            description.odd_word = description.odd_word or next(optima, None)
        self._content.descriptions = [d for d in self._content.descriptions if d.traits]
        return self._content

    def _may_be_a_value(self, trait: Trait, description: Description) -> bool:
        """The minimum of f is a point only if it has a point's name."""
        is_open = (
            trait.name == "minimiser" and self._wording.find(descriptors.THE_MINIMUM) is not None
        )
        name = name_of(subject_of(description.subjects[-1])) if description.subjects else None
        return is_open and letter_of(name or "?") not in POINT_LETTERS

    def _is_either_optimum(self, trait: Trait) -> bool:
        return "minimiser" in trait.name and self._wording.find(r"opti\w+ (?:of|for)") is not None

    def _describe(self, subjects: list[Node]) -> Description:
        self._content.descriptions.append(Description(subjects))
        return self._content.descriptions[-1]

    def _trait(self, index: int) -> int | None:
        keys = self._wording.keys
        if not self._wording.match(descriptors.ANY_TRAIT, index) or (
            index and keys[index - 1] in descriptors.QUALIFYING
        ):
            return None
        for name, pattern in descriptors.TRAITS.items():
            if found := self._wording.match(pattern, index):
                end, arguments = found
                if name == "matrix of shape" and not _is_shape(_node_of(arguments[0])):
                    continue
                if name == "diagonal" and self._wording.follows(descriptors.THE_DIAGONAL, end):
                    continue
                trait = Trait(self._wording.at(index), name, *map(_node_of, arguments))
                before = self._wording.keys[max(index - 2, 0) : index]
                if self._listed and (
                    before[-1:] == ["§"]
                    or self._wording.match(descriptors.APPOSITION, max(index - 3, 0))
                    or (before[0] == "§" and before[-1] in ("with", "as", "a", "an", "the"))
                ):
                    self._predicate, self._listed = self._describe(self._listed[-1:]), []
                traits = self._predicate.traits if self._predicate else self._adjectives
                traits.append(trait)
                return self._confine(traits, end) if name in _CONFINABLE else end
        return None

    def _confine(self, traits: list[Trait], index: int) -> int:
        """In "convex and smooth on [0, 1]", both hold there. Returns where the phrase ends."""
        end, parts = self._wording.match(descriptors.ON_A_DOMAIN, index) or (index, [])
        for node in map(_node_of, parts):
            base = scripted(node).base
            is_small = re.fullmatch(r"\\?[a-z]+|W", letter_of(name_of(node) or "?"))
            is_a_variable = is_small and self._wording.keys[index] == "in"
            if isinstance(base, Bracketed) or name_of(base) == r"\mathbb{R}" or is_a_variable:
                traits[:] = [
                    replace(t, domain=t.domain or node) if t.name in _CONFINABLE else t
                    for t in traits
                ]
                return end
        return index

    def _verb(self, index: int) -> int | None:
        found = self._wording.match(descriptors.VERB, index)
        if found and self._listed:
            is_singular = self._wording.match(descriptors.SINGULAR, index)
            self._predicate = self._describe(self._listed[-1:] if is_singular else self._listed)
            self._predicate.is_plural = not is_singular
            self._listed, self._is_naming = [], False
        return found[0] if found else None

    def _other(self, index: int) -> int:
        part, keys = self._wording.parts[index], self._wording.keys
        before = keys[index - 1] if index else ""
        if isinstance(part, Formula):
            self._formula(part, index)
        elif keys[index] in descriptors.ARTICLES and before in ("and", ",", ""):
            self._predicate, self._listed, self._is_naming = None, [], True
        elif keys[index] in ",;" and before in ("matrix", "vector", "function"):
            self._content.unknown += [trait.at for trait in self._adjectives]
            self._adjectives = []
        elif keys[index] == "and" and before == "," and len(self._listed) == 1:
            self._listed = []
        elif keys[index] in descriptors.NAMING:
            self._is_naming = True
        elif keys[index] not in descriptors.FILLERS:
            is_cue = keys[index] in descriptors.CONSTRAINING | descriptors.CHANGES_THE_LOGIC
            if is_cue or not self._is_naming:
                self._content.unknown.append(part)
            elif self._predicate:
                self._predicate.odd_word = self._predicate.odd_word or part
                self._content.titles += [(subject, part) for subject in self._predicate.subjects]
            else:
                self._title = self._title or part
            if keys[index] in descriptors.BREAKS_A_PHRASE:
                self._content.unknown += [trait.at for trait in self._adjectives]
                self._adjectives = []
        return index + 1

    def _is_a_list_of_names(self) -> bool:
        is_described = any(each.subjects is self._listed for each in self._content.descriptions)
        return is_described and not any(isinstance(node, Chain) for node in self._listed)

    def _formula(self, formula: Formula, index: int) -> None:
        before = self._wording.keys[index - 1] if index else ","
        is_object = self._predicate is not None and before not in (",", "and", ";")
        self._content.formulas += _each_with_its_value(formula)
        if self._wording.match(descriptors.ORTHONORMAL_COLUMNS, max(index - 2, 0)):
            self._describe([formula.node]).traits.append(
                Trait(formula.node.at, "orthonormal columns")
            )
        if before == "of" and self._wording.keys[index - 2] == "gradient":
            at = formula.node.at
            self._listed.append(Product(at, (Operator(at, r"\nabla"), formula.node)))
            self._content.unknown = [
                w for w in self._content.unknown if w.text.lower() not in ("gradient", "of")
            ]
            return
        if before == "of" or (is_object and not isinstance(formula.node, Chain)):
            self._content.unknown.append(self._wording.at(index - 1))
        if before == "of":  # in "the mean of x is …", the subject is not x
            self._listed, self._predicate = [], None
            return
        if isinstance(formula.node, Chain) and self._is_a_list_of_names():
            self._listed = []  # "positive constants c, d and x ∈ ℝ" leaves x out
        self._listed.append(formula.node)
        title, self._title = self._title, None
        self._content.titles += [(formula.node, title)] if title else []
        self._predicate, self._is_naming = None, False
        if self._adjectives:
            is_plural = before in descriptors.PLURALS or (
                before.endswith("s") and before[-2:] != "ss"
            )
            self._listed = [formula.node]
            description = self._describe(self._listed if is_plural else [formula.node])
            description.traits, self._adjectives = self._adjectives, []
            description.odd_word = title
