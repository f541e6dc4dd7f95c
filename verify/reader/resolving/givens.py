"""The clauses of a sentence that set context. What cannot be read firmly is reported."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from verify.language.terms import Term
from verify.reader.document import Context, Item, Problem
from verify.reader.limits import MOST_IN_FORCE
from verify.reader.parsing.keys import shown
from verify.reader.parsing.layout import Formula
from verify.reader.parsing.syntax import (
    Broken,
    Chain,
    Node,
    Number,
    Opaque,
    bounded_by,
    factors_of,
    is_a_shape,
    is_range,
    items_of,
    name_of,
    names_in,
)
from verify.reader.parsing.units import gives_a_derivative
from verify.reader.parsing.writing import written
from verify.reader.resolving.context import Said, Setting
from verify.reader.resolving.declarations import indexing_of
from verify.reader.resolving.describing import describe
from verify.reader.resolving.extents import require_within_limits, too_deep
from verify.reader.resolving.qualifiers import Qualifiers
from verify.reader.resolving.scope import Scope
from verify.reader.roles import descriptors
from verify.reader.roles.clauses import Clause
from verify.reader.roles.descriptions import Content, changes_of_logic, content_of
from verify.reader.tokens import PastLimit, ReadingError, Token, Undeclared, Unreadable

Result = TypeVar("Result")
_AS_GIVEN = "as given, though it may be a step"


def problem(at: Token, error: ReadingError, doubts: tuple[str, ...] = ()) -> Problem:
    place = error.at
    return Problem(
        at.position,
        at.source_line,
        error.kind,
        error.cause,
        place.position,
        place.source_line,
        doubts,
        is_past_a_limit=isinstance(error, PastLimit),
    )


def not_understood(word: Token) -> Unreadable:
    return Unreadable(word, f'the word "{word.text}" is not understood here')


def guarded(work: Callable[[], Result], at: Token) -> Result:
    """Terms are built by recursion, so Python's own limit is one on their depth."""
    try:
        return work()
    except RecursionError:
        raise too_deep(at) from None


@dataclass(frozen=True)
class _Step:
    at: Token
    nodes: Sequence[Node]
    is_let: bool
    run: Callable[[Setting], Iterator[Said]]
    wanes: str | None = None
    """If what it assumes is not certain, how that is taken."""
    may_be_worked_out: bool = False
    """It gives a formula for a derivative, which is a step unless the function is unknown."""


class Givens:
    def __init__(self, scope: Scope, indices: frozenset[str]) -> None:
        self.setting = Setting(scope, indices=indices)
        self.done: dict[Token, set[Term]] = {}
        """Where each formula or description is that went into the scope, with what it added."""
        self._odd_words: list[Token] = []
        self.is_refused = False
        """A condition was not understood, so nothing may be assumed."""
        self.unread: list[tuple[Problem, Sequence[Node]]] = []
        """The problems that are due to words, with the formulas that those may be about."""

    def take(self, clauses: Sequence[Clause], qualifying: Sequence[Clause] = ()) -> list[Item]:
        contents = [(clause, content_of(clause.wording)) for clause in clauses if clause.parts]
        stated = [f for _, content in contents for f in content.formulas]
        bound = [formula.node for clause in qualifying for formula in clause.wording.formulas]
        bound += [f.node for f in stated if f.is_afterthought and self._binds(f, stated)]
        names = set().union(*(names_in(f.node) for f in stated if f.node not in bound))
        self.setting.qualifiers = Qualifiers(tuple(bound)).about(names)
        steps: list[_Step] = []
        for clause in qualifying:
            content = content_of(clause.wording)
            if content.descriptions or content.unknown or clause.kind == "if":
                error = Unreadable(clause.wording.at(0), "this condition is not understood")
                nodes = [formula.node for formula in stated]
                self.unread.append(
                    (self._failed(_Step(error.at, nodes, False, _nothing), error), nodes)
                )
                self.is_refused = True
                return []
            free = [f for f in content.formulas if f.node not in self.setting.qualifiers.nodes]
            steps += self._steps(clause, Content(free))
            _note_a_domain(free, [content for _, content in contents])
        for clause, content in contents:
            content.formulas = [f for f in content.formulas if f.node not in bound]
            self._note_unknown_words(clause, content)
            steps += self._steps(clause, content)
        steps.sort(key=self._is_a_recurrence)  # its start may be stated after it
        before = set(self.setting.scope.given)
        items = self._run(steps)
        scope = self.setting.scope
        for word in self._odd_words[:1]:
            scope.wane(set(scope.given) - before, _whatever(word))
        return items

    def _is_a_recurrence(self, step: _Step) -> bool:
        chain = step.nodes[0]
        found = isinstance(chain, Chain) and self.setting.definition(chain, step.is_let)
        return bool(found and found.is_recurrence)

    def _binds(self, afterthought: Formula, stated: Sequence[Formula]) -> bool:
        """As the `x > 0` of `f(x) = log x, x > 0` does, but not that of `xy = 1, x > 0`."""
        chains = [formula.node for formula in stated if isinstance(formula.node, Chain)]
        found = (self.setting.definition(chain, is_let=True) for chain in chains)
        bound = {name for definition in found if definition for name in definition.binds}
        return is_range(afterthought.node) or bool(bound & names_in(afterthought.node))

    def _note_unknown_words(self, clause: Clause, content: Content) -> None:
        wording, is_let = clause.wording, clause.kind == "let"
        nodes = [formula.node for formula in content.formulas]
        for node in (node for node in nodes if not isinstance(node, Chain)):
            if sign := next(
                (p for p in node.walk() if isinstance(p, Opaque) and p.is_a_command), None
            ):
                self.unread.append((problem(node.at, Unreadable(sign.at, sign.cause)), [node]))
        fatal = changes_of_logic(wording, content)
        chains = [node for node in nodes if isinstance(node, Chain)]
        defines = chains and all(self.setting.definition(chain, is_let) for chain in chains)
        if not nodes and clause.kind != "assume" and wording.find(descriptors.ANY_TRAIT) is None:
            return
        if not fatal and nodes and (not content.unknown or (defines and not content.descriptions)):
            return
        word = (fatal or content.unknown or [wording.at(0)])[0]
        if not nodes and word.text in ",:":
            return
        error = not_understood(word)
        self._odd_words += [word] * (clause.kind != "let")
        content.descriptions = []
        content.formulas = [] if fatal else content.formulas
        objects = [f.node for f in wording.matches(descriptors.AN_OBJECT) if isinstance(f, Formula)]
        subjects = [node for node in nodes if not isinstance(node, Chain) and node not in objects]
        unread = nodes if fatal else subjects
        self.unread.append((self._failed(_Step(word, unread, is_let, _nothing), error), nodes))

    def _steps(self, clause: Clause, content: Content) -> list[_Step]:
        is_let = clause.kind in ("let", "for all")
        steps = []
        for node in (formula.node for formula in content.formulas):
            if isinstance(node, Chain | Broken):
                run = partial(self._state, node=node, is_let=is_let)
                is_open = clause.may_be_a_step or (is_let and content.unknown)
                how = _AS_GIVEN if is_open and not _is_a_bound(node) else None
                is_worked = clause.kind in ("let", "where") and gives_a_derivative(node)
                steps.append(_Step(node.at, [node], is_let, run, how, is_worked))
        for description in content.descriptions:
            run = partial(describe, description=description, is_let=is_let)
            how = description.odd_word and _whatever(description.odd_word)
            steps.append(_Step(description.traits[0].at, description.subjects, False, run, how))
        return steps

    def _state(self, setting: Setting, node: Node, is_let: bool) -> Iterator[Said]:
        for part in node.walk():
            if isinstance(part, Broken):
                raise Unreadable(part.at, part.cause)
        assert isinstance(node, Chain)
        first, *further = node.links()
        # In `Define L = a = b`, the second link is a claim.
        yield from setting.state(
            first if further and setting.definition(first, is_let) else node, is_let
        )

    def _run(self, steps: list[_Step]) -> list[Item]:
        """In order, except that a step waits for a later one that declares what it needs."""
        items: list[Item] = []
        while steps:
            waiting: list[tuple[_Step, ReadingError]] = []
            for step in steps:
                try:
                    items += guarded(partial(self._attempt, step), step.at)
                except Undeclared as error:
                    waiting.append((step, error))
                except ReadingError as error:
                    items.append(self._failed(step, error))
            if len(waiting) == len(steps):
                return items + [self._failed(step, error) for step, error in waiting]
            steps = [step for step, _ in waiting]
        return items

    def _attempt(self, step: _Step) -> list[Item]:
        """A step that fails leaves the scope as it was."""
        old = self.setting
        setting = Setting(old.scope.copy(), old.qualifiers, old.indices, old.declared.copy())
        said = list(step.run(setting))
        if max(len(setting.scope.symbols), len(setting.scope.hypotheses)) > MOST_IN_FORCE:
            cause = f"over {MOST_IN_FORCE:,} names or assumptions are in force: start a section"
            raise PastLimit(step.at, cause)
        require_within_limits(setting.scope.given, step.at)
        new = set(setting.scope.given) - set(old.scope.given)
        is_a_step = step.may_be_worked_out and not any(
            name.sort.is_function for formula in new for name in formula.free
        )
        if how := step.wanes or (is_a_step and _AS_GIVEN):
            setting.scope.wane(new, how, is_a_stretch=how == _AS_GIVEN)
        self.setting = setting
        self.done.setdefault(step.at, set()).update(new)
        return [Context(step.at.position, step.at.source_line, *each) for each in said]

    def _failed(self, step: _Step, error: ReadingError) -> Problem:
        scope, place = self.setting.scope, step.at.position
        for name in (name for node in step.nodes for name in _introduced(node)):
            if step.is_let or not scope.terms_of([name]):
                scope.lose(
                    name, f"{shown(name)} comes from {place}, which could not be read", step.at
                )
        doubt = "equal sizes are not used for the shapes of an assumption: write one letter"
        return problem(step.at, error, (doubt,) if scope.with_equal_sizes() else ())


def _is_a_bound(node: Node) -> bool:
    is_a_set = isinstance(node, Chain) and node.relations == "∈"
    return bool(bounded_by(node)) and (
        is_a_set or sum(map(bool, map(names_in, node.children))) == 1
    )


def _whatever(word: Token) -> str:
    return f'whatever "{word.text}" means at {word.position}'


def _note_a_domain(free: list[Formula], contents: list[Content]) -> None:
    """In "convex for x > 0", the bound may confine the function."""
    bounds = [f.node for f in free if isinstance(f.node, Chain) and not is_a_shape(f.node)]
    for description in (each for content in contents for each in content.descriptions):
        if bounds and any(
            trait.name in descriptors.TRAITS_OF_FUNCTIONS for trait in description.traits
        ):
            description.odd_word = bounds[0].at.spelled(f"for {written(bounds[0])}")


def _nothing(_: Setting) -> Iterator[Said]:
    yield from ()


def _introduced(node: Node) -> list[str]:
    """The names that a formula would have declared or defined."""
    left = node.sides[0] if isinstance(node, Chain) else node
    if isinstance(left, Broken):
        return [name.text for name in left.names]
    items = bounded_by(node)
    if isinstance(node, Chain) and node.relations[0] in "=≔←∈:∼":
        items = items or tuple(factors_of(i)[0] for i in items_of(left) if len(factors_of(i)) <= 2)
    ways = filter(None, map(indexing_of, items))
    families = [name for name, index in ways if not isinstance(index, Number)]
    return [*filter(None, map(name_of, items)), *families]
