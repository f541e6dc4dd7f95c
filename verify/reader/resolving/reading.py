"""A document, sentence by sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from verify.reader.document import Claim, Context, Item, Problem
from verify.reader.parsing.layout import Formula
from verify.reader.parsing.syntax import Broken, Chain, Node, Omitted, is_range, names_in
from verify.reader.parsing.vocabulary import CLAIMING
from verify.reader.resolving.claims import Claims, unchecked
from verify.reader.resolving.givens import Givens, problem
from verify.reader.resolving.relations import index_letters
from verify.reader.resolving.scope import Doubt, Scope
from verify.reader.roles import cues
from verify.reader.roles.clauses import CONTEXT, Clause, clauses
from verify.reader.roles.descriptions import content_of
from verify.reader.roles.sentences import Wording
from verify.reader.scanning.pieces import Heading, Omission
from verify.reader.tokens import Token, Unreadable


class Reading:
    def __init__(self) -> None:
        self.items: list[Item] = []
        self._scope = Scope()
        self._outer: list[tuple[int, int, Scope]] = []
        """For each open heading: its level, its number, and the scope that it started from."""
        self._headings = 0
        self._last_side: Node | None = None

    def read(self, sentences: Iterable[Wording | Heading | Omission]) -> None:
        for sentence in sentences:
            if isinstance(sentence, Heading):
                self._enter(sentence.level)
            elif isinstance(sentence, Omission):
                self.items.append(problem(sentence.at, Unreadable(sentence.at, sentence.cause)))
                cause = f"a part of the file at {sentence.at.position} could not be read"
                self._scope.doubts.append(Doubt(cause, None))
            elif sentence.formulas or sentence.find("assume|suppose|let|given") is not None:
                self.items += sorted(self._sentence(sentence), key=_order)

    def keep_context(self) -> None:
        """What was read so far holds throughout what follows, and its claims are not the user's."""
        self._outer, self._last_side = [], None
        self._scope.unused.clear()
        self.items = [item for item in self.items if not isinstance(item, Claim)]

    def _enter(self, level: int) -> None:
        while self._outer and self._outer[-1][0] >= level:
            self._scope = self._outer.pop()[2]
        self._headings += 1
        self._scope.unused.clear()
        self._outer.append((level, self._headings, self._scope.copy()))
        self._last_side = None

    def _sentence(self, sentence: Wording) -> list[Item]:
        parts = clauses(sentence)
        indices = frozenset().union(*(index_letters(f.node) for f in sentence.formulas))
        free = [clause for clause in parts if not clause.in_context]
        asserting = [clause for clause in free if self._asserts(clause)]
        lasting = [c for c in parts if c.kind == "where" and (c.in_context or c is not parts[0])]
        lasting += [clause for clause in parts if clause.kind in CONTEXT]
        qualifying = [c for c in parts if c.in_context and c.kind in ("for", "for all", "if")]
        conditions = [c for c in free if c.kind in ("for", "for all", "if") and asserting]
        universal = [c for c in conditions if c.kind == "for all" and not _has_range(c)]
        definitions, asserting = _without_definitions(asserting)
        givens = Givens(self._scope, indices)
        items = givens.take([*lasting, *definitions], qualifying) + givens.take(universal)
        self._scope = givens.setting.scope
        passing = [c for c in free if not any(c is other for other in [*lasting, *conditions])]
        for clause in passing:
            items += self._in_passing(clause)
        local = Givens(self._scope.copy(), indices)
        items += local.take([c for c in conditions if not any(c is other for other in universal)])
        section = tuple(number for _, number, _ in self._outer)
        claims = Claims(local.setting.scope, section, _doubts_of(sentence))
        for link in givens.further_links:
            items += claims.of_link(link)
        for clause in asserting:
            items += self._asserted(clause, claims, sentence)
        if any(not isinstance(item, Context) for item in items):
            self._scope.unused.clear()
        return items

    def _asserts(self, clause: Clause) -> bool:
        formulas = clause.wording.formulas
        if clause.kind == "conclusion":
            return bool(formulas)
        return clause.kind == "narration" and any(map(_is_claim, formulas))

    def _in_passing(self, clause: Clause) -> Iterator[Item]:
        """Prose is not taken as given, but what it says may be what the author assumes."""
        if clause.kind == "conclusion":
            return
        content = content_of(clause.wording)
        chains = [
            f.node for f in content.formulas if isinstance(f.node, Chain) and not _is_claim(f)
        ]
        described = [node for description in content.descriptions for node in description.subjects]
        if not (chains or described) or self._repeats(clause):
            return
        for node in chains:
            yield unchecked(node.at, "stated in passing, so neither assumed nor checked")
        at = (chains or described)[0].at
        names = frozenset().union(*map(names_in, [*chains, *described]))
        cause = f"what {at.position} says in passing is not assumed: state it with Assume"
        self._scope.doubts.append(Doubt(cause, names))

    def _repeats(self, clause: Clause) -> bool:
        content = content_of(clause.wording)
        skipped = [
            word for word in content.unknown if word.text.lower() not in cues.CHANGES_THE_LOGIC
        ]
        parts = [
            part
            for part in clause.parts
            if not (_is_claim(part) if isinstance(part, Formula) else part in skipped)
        ]
        trial = Givens(self._scope.copy(), frozenset())
        items = trial.take([Clause("assume", True, parts)])
        after = trial.setting.scope
        is_known = all(f in self._scope.given for f in after.given)
        is_read = not any(isinstance(item, Problem) for item in items)
        return is_read and is_known and after.symbols.keys() == self._scope.symbols.keys()

    def _asserted(self, clause: Clause, claims: Claims, sentence: Wording) -> Iterator[Item]:
        wording = clause.wording
        is_conclusion = clause.kind == "conclusion"
        beyond = sentence.find(cues.BEYOND)
        for index, formula in enumerate(wording.parts):
            if not isinstance(formula, Formula) or not (is_conclusion or _is_claim(formula)):
                continue
            node = formula.node
            if isinstance(node, Broken) and formula.displayed and not node.is_beyond:
                yield problem(node.at, Unreadable(node.at, node.cause))
            elif isinstance(node, Chain) and beyond is not None:
                yield unchecked(node.at, "a claim with or, iff or there exists is not checked")
            elif isinstance(node, Chain) and wording.find("implies", index) is not None:
                premise = Givens(claims.scope.copy(), frozenset())
                yield from premise.take([Clause("assume", True, [formula])])
                claims = replace(claims, scope=premise.setting.scope)
            elif isinstance(node, Chain):
                for link in self._continued(node).links():
                    yield from claims.of_link(link)
            elif formula.displayed:
                self._last_side = node
        if is_conclusion and beyond is None:
            yield from claims.of_descriptions(content_of(wording), sentence.at(0))

    def _continued(self, chain: Chain) -> Chain:
        """A display that starts with its relation goes on from the one before."""
        if isinstance(chain.sides[0], Omitted) and self._last_side is not None:
            chain = replace(chain, sides=(self._last_side, *chain.sides[1:]))
        self._last_side = chain.sides[-1]
        return chain


def _is_claim(formula: Formula) -> bool:
    """In any sentence: a display, or an inline chain of two links or more."""
    node = formula.node
    if formula.displayed:
        return True
    return isinstance(node, Chain) and sum(sign.text in CLAIMING for sign in node.signs) > 1


def _has_range(clause: Clause) -> bool:
    return any(is_range(formula.node) for formula in clause.wording.formulas)


def _without_definitions(asserting: Sequence[Clause]) -> tuple[list[Clause], list[Clause]]:
    """`:=` defines in any sentence."""

    def defines(part: Token | Formula) -> bool:
        return (
            isinstance(part, Formula) and isinstance(part.node, Chain) and part.node.at.text == "≔"
        )

    found = [Clause("let", True, [part]) for c in asserting for part in c.parts if defines(part)]
    return found, [replace(c, parts=[p for p in c.parts if not defines(p)]) for c in asserting]


def _doubts_of(sentence: Wording) -> tuple[str, ...]:
    cue = sentence.find(f"{cues.NOT_ASSERTED}|^implies")
    if cue is None:
        return ()
    return (f'the word "{sentence.at(cue).text}" suggests that this is not meant to hold always',)


def _order(item: Item) -> tuple[int, int, int]:
    return item.position.cell or 0, item.position.line, item.position.column
