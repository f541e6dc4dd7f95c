"""The notes that a formula or a description gives, each made from a model with its place."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from verify.reader.parsing.layout import Formula
from verify.reader.parsing.syntax import (
    Broken,
    Chain,
    bounded_by,
    factors_of,
    is_a_shape,
    is_range,
    name_of,
    scripted,
)
from verify.reader.parsing.units import index_letters, mentions_of, operator_of
from verify.reader.parsing.vocabulary import CLAIMING, CONSTANTS
from verify.reader.roles import cues, descriptors
from verify.reader.roles.beyond import beyond_in
from verify.reader.roles.descriptions import Description, Trait, subject_of
from verify.reader.roles.ledger import Ledger
from verify.reader.roles.links import Caster
from verify.reader.roles.notes import Note, head_of
from verify.reader.roles.sentences import Wording


def notes_of_chain(chain: Chain, model: Note, caster: Caster) -> list[Note]:
    """Those of a chain that is taken as given. A definition takes the first link alone."""
    first = chain.link(0)
    if special := [*note_of_optimum(first, model), *notes_of_distribution(first, model)]:
        return special
    if chain.relations in ("∈", ":→") or is_range(chain):
        return [replace(model, role="declaration", node=chain)]
    if beyond_in(first, caster.is_known):
        return []
    is_of_indices = mentions_of(first) <= set("ijk") and not model.is_let
    if (
        (head := head_of(first))
        and not is_of_indices
        and (head.is_recurrence or not head.is_repeated)
    ):
        is_new = not caster.is_fixed(head.unit.key, model.place)
        if model.is_let or first.relations == "≔" or is_new:
            return [replace(model, role=head.role, node=first)]
    links = [link for link in chain.links() if link.relations in CLAIMING]
    is_let = model.is_let and bool(bounded_by(chain))
    parts = [chain] if len(links) == len(chain.signs) else links
    return [replace(model, role="hypothesis", node=part, is_let=is_let) for part in parts]


def notes_of_distribution(link: Chain, model: Note) -> Iterator[Note]:
    """Of `ε ∼ N(μ, σ²)`, only the mean and the variance are used."""
    if link.relations != "∼" or not bounded_by(link.sides[0]):
        return
    *letter, moments = factors_of(link.sides[1])
    traits = [Trait(link.at, "random")]
    if (
        all(name_of(part) in ("N", r"\mathcal{N}") for part in letter)
        and len(moments.children) == 2
    ):
        pairs = zip(("mean", "variance"), moments.children, strict=True)
        traits += [Trait(link.at, *pair) for pair in pairs]
    guess = f"only the moments of the distribution at {link.at.position} matter"
    yield replace(_described(link, model), traits=tuple(traits), guess=guess)


def note_of_optimum(link: Chain, model: Note) -> Iterator[Note]:
    """`w* = argmin_w L(w)` says that w* is a minimiser of L."""
    first, *rest = factors_of(link.sides[1])
    is_a_call = len(rest) == 2 and name_of(rest[0]) and len(rest[1].children) == 1
    is_named = link.relations in "=≔∈" and name_of(link.sides[0])
    below = scripted(first).sub
    is_unconstrained = not isinstance(below, Chain) or is_a_shape(below)
    if is_named and is_unconstrained and operator_of(first) == r"\argmin" and is_a_call:
        yield replace(_described(link, model), traits=(Trait(first.at, "minimiser", rest[0]),))


def _described(link: Chain, model: Note) -> Note:
    return replace(model, role="declaration", node=link.sides[0], is_let=False)


def notes_of_descriptions(
    descriptions: Iterable[Description], has_unknown_words: bool, model: Note
) -> Iterator[Note]:
    """Words that were not understood make a guess of a property, but not of a shape."""
    for description in descriptions:
        traits = [
            replace(t, argument=t.argument and subject_of(t.argument)) for t in description.traits
        ]
        shapes = tuple(trait for trait in traits if trait.name in descriptors.TRAITS_OF_SHAPES)
        properties = tuple(trait for trait in traits if trait not in shapes)
        for node in map(subject_of, description.subjects):
            note = replace(model, role="declaration", node=node, is_let=False)
            # In running prose, "XᵀX is invertible" may be a claim as well as an assumption.
            is_open = model.standing == "cued" and model.reach == "region" and not bounded_by(node)
            standing = "passing" if has_unknown_words or is_open else model.standing
            word = description.odd_word
            guess = word and f'"{word.text}" at {word.position} changes nothing'
            if shapes and not isinstance(node, Broken):
                yield replace(note, traits=shapes)
            if properties and not isinstance(node, Broken):
                yield replace(note, traits=properties, standing=standing, guess=guess)


def note_nouns(sentence: Wording, ledger: Ledger) -> None:
    """Those of "the step size η" and "η is the learning rate", and the topics."""
    ledger.topics |= {t for t, words in cues.TOPICS.items() if sentence.find(words) is not None}
    if sentence.find(cues.NAMING_A_CONSTANT) is None:
        subjects = (
            subject_of(formula.node) for formula in sentence.formulas if not formula.displayed
        )
        for name in CONSTANTS.intersection(map(name_of, subjects)):
            ledger.nouns[name].add("quantity")
    for noun, words in cues.NOUNS.items() if sentence.formulas else ():
        named = rf"(§) {descriptors.BEFORE_A_NOUN}(?:{words})(?! of)"
        for pattern in (rf"(?:{words}) (?:{descriptors.DENOTED} )?(§)", named):
            for formula in sentence.matches(pattern):
                for item in (
                    bounded_by(subject_of(formula.node)) if isinstance(formula, Formula) else ()
                ):
                    for key in mentions_of(item) - index_letters(item):
                        ledger.nouns[key].add(noun)
