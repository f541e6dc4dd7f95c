"""One scope for a claim: its names declared by inference, and the notes that bear on it."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from verify.language.operands import essence
from verify.language.terms import Term
from verify.reader.document import Claim, Guess
from verify.reader.guessing.inference import Evidence, Inference
from verify.reader.guessing.kinds import is_a_function, kinds_in
from verify.reader.guessing.meanings import Meanings
from verify.reader.guessing.translating import Translator
from verify.reader.parsing.keys import is_decorated, letter_of
from verify.reader.parsing.syntax import (
    Bracketed,
    Chain,
    Name,
    Node,
    Opaque,
    Product,
    in_brackets,
    name_of,
    scripted,
)
from verify.reader.parsing.units import free_letters, index_letters, mentions_of
from verify.reader.parsing.vocabulary import INDEX_LETTERS
from verify.reader.parsing.writing import written
from verify.reader.resolving.claims import Due
from verify.reader.resolving.context import Setting
from verify.reader.resolving.definitions import define, definition_in
from verify.reader.resolving.describing import describe
from verify.reader.resolving.expressions import shapes_checked
from verify.reader.resolving.extents import require_within_limits
from verify.reader.resolving.givens import guarded
from verify.reader.resolving.properties import PROPERTIES
from verify.reader.resolving.qualifiers import Qualifiers
from verify.reader.resolving.scope import Choices, Scope
from verify.reader.roles.descriptions import Description
from verify.reader.roles.links import as_equation
from verify.reader.roles.notes import Note
from verify.reader.tokens import ReadingError, Undeclared

_USUAL_VARIABLES = ("w", r"\theta", r"\beta", "x", "W")


class Attempt:
    def __init__(
        self,
        firm: Scope,
        evidence: Evidence,
        subject: Node,
        opaque_label: Callable[[str], str],
        second: bool,
    ) -> None:
        self._scope = scope = firm.copy()
        scope.lost.clear()
        self._firm, self._subject = firm.given, subject
        nodes = [subject, *evidence.links, *(note.node for note in evidence.notes)]
        described = [*evidence.notes, *evidence.properties]
        kinds = kinds_in(nodes, evidence.near, scope, evidence.nouns, described)
        notes = [_with_parameter(note, kinds.functions, nodes) for note in evidence.notes]
        self._inference = Inference(replace(evidence, notes=notes), kinds, scope)
        self.choices = scope.choices = Choices(second, self._inference.has_rows)
        arguments = [t.argument for note in described for t in note.traits if t.argument]
        parts = (p for node in (*nodes, *arguments) for p in node.walk() if isinstance(p, Opaque))
        opaque = {part.key: (part, opaque_label(part.key)) for part in parts}
        self.meanings = Meanings(scope, self._inference, self._define, opaque)
        self._definitions = {n.head.unit.key: n for n in notes if n.head and n.role == "definition"}
        self.failures: list[tuple[Note, ReadingError]] = []
        self.shaky: dict[str, Term] = {}
        """Plain names whose definition is in a section that has ended."""
        self._replay(notes)

    @property
    def guesses(self) -> tuple[Guess, ...]:
        return (*self.meanings.guesses, *self.choices.made)

    def claim(self, due: Due) -> Claim:
        """Raises `ReadingError`."""
        while True:
            try:
                claim = due.claim_in(self._scope)
            except Undeclared as error:
                usage = self._inference.usage
                is_used = error.name in usage.names or error.name in usage.whole_numbers
                if error.name in self._scope.symbols or not is_used:
                    raise
                self.meanings.ensure(error.name)
                if error.name not in self._scope.symbols:
                    raise
                continue
            return replace(claim, spare=tuple(f for f in self._scope.given if f not in self._firm))

    def _replay(self, notes: Sequence[Note]) -> None:
        """Hypotheses about each value of an index go in while its letter is still undeclared."""
        symbols, own = self._scope.symbols, free_letters(self._subject) & INDEX_LETTERS
        indices = self._inference.usage.indices | index_letters(self._subject)
        self.meanings.ensure_all(self._inference.usage.sizes)
        for note in notes:
            self._draw(note)
        for key in [key for key in self._definitions if key in symbols]:
            self._define(key)
        self.meanings.ensure_all(self._names_in(self._subject) - index_letters(self._subject))
        recurrences = {n.head.unit.key: n for n in notes if n.head and n.role == "update"}
        rest = [note for note in notes if not note.head]
        on_indices = [note for note in rest if note.subjects and note.subjects <= indices]
        general = [note for note in rest if not note.is_pointwise and note not in on_indices]
        for note in (*recurrences.values(), *general):
            self._take(note)
        for note in rest:
            if note not in general and (note not in on_indices or note.subjects <= own):
                self.meanings.ensure_all(free_letters(note.node) & own)
                self._take(note)
        for key, note in list(self._definitions.items()):  # those of members, as x_0 = 0 is
            if key not in symbols and note.subjects & symbols.keys():
                self._take(replace(note, role="hypothesis"))

    def _draw(self, note: Note) -> None:
        """A random index is declared before all that picks with it."""
        traits = [trait for trait in note.traits if trait.name == "uniform"]
        is_new = note.subjects <= set("ijIJ") - self._scope.symbols.keys()
        if traits and is_new and self._inference.usage.averaged:
            with suppress(ReadingError):
                list(describe(Setting(self._scope), Description([note.node], traits), is_let=False))
                self._rest_on(note, ())

    def _names_in(self, *nodes: Node) -> set[str]:
        translator = Translator(self._inference.kinds, self._scope)
        for node in nodes:
            translator.of(node)
        return set(translator.usage.names)

    def _define(self, key: str) -> None:
        note = self._definitions.pop(key, None)
        if note is None or note.head is None:
            return
        index = note.head.unit.index
        self.meanings.ensure_all(
            self._names_in(note.node) - {key} - mentions_of(index or Node(note.node.at))
        )
        is_circular = key in self.meanings.unknown
        terms = self._tried(replace(note, role="hypothesis") if is_circular else note)
        if terms and note.has_ended and terms[0].sort.is_value and not is_decorated(key):
            self.shaky[key] = terms[0]

    def _take(self, note: Note) -> None:
        node = note.node
        if isinstance(node, Chain) and node.relations in ("∈", ":→"):
            if not note.subjects & self._scope.symbols.keys():
                return
            node = node.sides[0]
        arguments = [t.argument for t in note.traits if t.argument and t.name in PROPERTIES]
        self.meanings.ensure_all(self._names_in(node, *arguments) - index_letters(node))
        self._tried(note)

    def _tried(self, note: Note) -> tuple[Term, ...]:
        """The abbreviation or the new hypotheses. A note that fails leaves the scope as it was."""
        trial, made = self._scope.copy(), self.choices.made
        before = len(made)
        try:
            with shapes_checked(note.node.at):
                terms = guarded(partial(self._stated, trial, note), note.node.at)
                require_within_limits(terms, note.node.at)
        except ReadingError as error:
            del made[before:]
            self.failures.append((note, error))
            return ()
        self._scope.become(trial)
        # A definition that is written out where it is used leaves no trace of its own.
        about = terms if all(term.op == "named" or not note.head for term in terms) else ()
        made[before:] = [replace(guess, about=about) for guess in made[before:]]
        if terms:
            self._rest_on(note, terms if note.role == "update" else about)
        return terms

    def _rest_on(self, note: Note, terms: tuple[Term, ...]) -> None:
        if note.guess:
            said = ", ".join(map(str, terms)) if note.traits else f"${written(note.node)}$"
            what = (
                f"{note.guess} ({said})"
                if note.standing == "passing" and not note.remedy
                else note.guess
            )
            remedy = note.remedy or f"{'Define' if note.head else 'Assume'} {said}."
            if note.is_unproved or note.is_an_argument:
                remedy = f"Check {note.position}. If it is right: {remedy}"
            is_mentioned = note.standing == "passing" and note.is_a_relation and not note.remedy
            is_a_stretch = is_mentioned and all(term.op == "eq" for term in terms)
            is_for_proofs = note.is_an_argument or note.is_a_given_reason
            self.choices.made.append(
                Guess(what, remedy, terms, is_for_proofs, is_a_stretch=is_a_stretch)
            )

    def _stated(self, scope: Scope, note: Note) -> tuple[Term, ...]:
        setting, before = Setting(scope, Qualifiers(note.qualifiers)), set(scope.given)
        node = note.node
        if note.traits:
            traits = [t for t in note.traits if t.name in PROPERTIES | {"iid", "independent"}]
            if traits and self._is_open_to(note):
                list(describe(setting, Description([node], traits), is_let=False))
        elif not isinstance(node, Chain) or node.relations == ":→":
            return ()
        elif note.head and (found := definition_in(scope, *node.sides)):
            term = define(scope, found, setting.qualifiers)
            return (term if found.is_recurrence else essence(term),)
        elif node.relations != "∈" or self._confines(note, node.sides[1]):
            setting.assume(as_equation(node))
        return tuple(formula for formula in scope.given if formula not in before)

    def _is_open_to(self, note: Note) -> bool:
        """What is said of a function that is given in full follows from that, or is false."""
        functions = note.subjects & self._inference.kinds.functions & self._scope.symbols.keys()
        terms = [self._scope.symbols[key].term for key in functions]
        if note.describes_a_function and not terms:
            return False
        return all(any(is_a_function(name.sort) for name in term.free) for term in terms)

    def _confines(self, note: Note, space: Node) -> bool:
        """Whether a declaration says more than a shape, and that shape was taken."""
        whole = scripted(space)
        says_more = (
            isinstance(whole.base, Bracketed) or whole.sub or name_of(whole.base) == r"\mathbb{S}"
        )
        inferred = note.subjects & self.meanings.unknown.keys()
        return bool(says_more) and all(
            self._inference.declared.get(key) is note for key in inferred
        )


def _with_parameter(note: Note, functions: Collection[str], nodes: Sequence[Node]) -> Note:
    """After `L = ‖Xw − y‖²`, ∇L and L(w*) take L for a function of w."""
    is_bare = note.head and not note.head.parameters and note.head.unit.key in functions
    if not is_bare or not isinstance(note.node, Chain):
        return note
    head, body = note.node.sides
    signs = (scripted(part) for node in nodes for part in node.walk() if part.at.text == r"\nabla")
    letters = [*(letter_of(name_of(s.sub) or "?") for s in signs if s.sub), *_USUAL_VARIABLES]
    plain = sorted(key for key in mentions_of(body) if not set(key) & set("_^"))
    name = next((key for letter in letters for key in plain if letter_of(key) == letter), None)
    if name is None:
        return note
    call = Product(head.at, (head, in_brackets(Name(head.at, name))))
    guess = note.guess or f"${written(head)}$ is a function of ${name}$"
    return replace(note, node=replace(note.node, sides=(call, body)), guess=guess)
