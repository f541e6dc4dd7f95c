"""Results: a statement with a name, a title and a source."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from verify import numeric
from verify.collector import rare_collections
from verify.kernel.facts import Fact
from verify.language.sorts import StatementError
from verify.language.statements import Statement, statement
from verify.proof.citations import Citable
from verify.proof.derivation import Derivation, Reason
from verify.proof.displaying import Displayed
from verify.proof.errors import Place, ProofError, caller, explained
from verify.proof.writing import Formulas, Proof

Kind = Literal["theorem", "example", "count", "erratum"]


@dataclass(frozen=True)
class Figure:
    caption: str
    draw: Callable[..., None]
    """Takes Matplotlib axes for each panel. It is called only when the figure is printed."""


@dataclass(eq=False, repr=False)
class Result(Displayed):
    name: str
    title: str
    source: str
    kind: Kind
    statement: Statement
    note: str
    """The docstring of the function that defines it."""
    module: str
    place: Place
    figures: list[Figure] = field(default_factory=list, init=False)

    @property
    def remarks(self) -> list[str]:
        """The paragraphs of the note, each on one line."""
        return [" ".join(part.split()) for part in self.note.split("\n\n") if part.strip()]

    @property
    def sampled(self) -> Statement:
        """What the property test is derived from."""
        return self.statement

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}: {self.statement.claim}>"


AnyResult = TypeVar("AnyResult", bound=Result)
STATED = "__verify_results__"
_being_checked: list[Theorem] = []


@dataclass(eq=False, repr=False)
class Theorem(Result, Citable):
    steps: Callable[[Proof], None]
    _outcome: Derivation | ProofError | None = field(default=None, init=False)

    def check(self) -> Derivation:
        """Check the proof, once. Raises `ProofError` if it fails."""
        if self._outcome is None:
            _being_checked.append(self)
            try:
                self._outcome = self._derive()
            except Exception as error:
                self._outcome = explained(error, self.place)
                if self._outcome is not error:
                    self._outcome.__cause__ = error
            finally:
                _being_checked.pop()
        if isinstance(self._outcome, ProofError):
            raise self._outcome
        return self._outcome

    @property
    def is_checked(self) -> bool:
        """Whether the proof has been checked already, and passed."""
        return isinstance(self._outcome, Derivation)

    @rare_collections()
    def _derive(self) -> Derivation:
        proof = Proof(self.statement)
        self.steps(proof)
        derivation = proof._finished(self.place)
        if numeric.find_instance(self.statement) is None:
            raise ProofError(
                self.place,
                "no instance of the hypotheses was found, so the theorem may say nothing",
                *(f"    {hypothesis}" for hypothesis in self.statement.given),
            )
        return derivation

    @property
    def fact(self) -> Fact:
        if self in _being_checked:
            circle = [*_being_checked[_being_checked.index(self) :], self]
            raise ProofError(
                caller(), f"the proof is circular: {' → '.join(t.name for t in circle)}"
            )
        try:
            return self.check().fact
        except ProofError as error:
            message = f"this step rests on {self.name}, which is not proved:"
            raise ProofError(caller(), message, str(error)) from None

    @property
    def reason(self) -> Reason:
        return Reason("lemma", self.name, self)


def described(
    function: Callable[..., None], title: str, source: str, kind: Kind, stated: Statement
) -> tuple[str, str, str, Kind, Statement, str, str, Place]:
    note, code = inspect.getdoc(function) or "", function.__code__
    place = Place(code.co_filename, code.co_firstlineno)
    return function.__name__, title, source, kind, stated, note, function.__module__, place


def listed(result: AnyResult) -> AnyResult:
    """Note a result in the module that states it, so that none is hidden by a later name."""
    frame = sys._getframe(2)
    is_top_level = frame.f_code.co_name == "<module>"
    if is_top_level and frame.f_globals.get("__name__") != "__main__":
        stated = frame.f_globals.setdefault(STATED, [])
        for other in stated:
            if other.name == result.name:
                raise StatementError(f"{result.name} is stated already, at {other.place}")
        stated.append(result)
    return result


def figure(caption: str, *, of: Result) -> Callable[[Callable[..., None]], Figure]:
    """Attach a figure to a result. The decorated function gets Matplotlib axes for each panel."""
    if not isinstance(caption, str) or not isinstance(of, Result):
        raise StatementError('a figure has a caption and a result: @figure("Caption", of=theorem)')

    def attach(draw: Callable[..., None]) -> Figure:
        drawn = Figure(caption, draw)
        # A notebook's cell may be run again.
        of.figures[:] = [*(other for other in of.figures if other.caption != caption), drawn]
        return drawn

    return attach


def check_title(title: object) -> None:
    if not isinstance(title, str):
        raise StatementError('a result starts with its title: @theorem("Title", claim=…)')


def theorem(
    title: str,
    *,
    claim: Formulas,
    given: Formulas = (),
    source: str = "",
    kind: Literal["theorem", "example", "count"] = "theorem",
) -> Callable[[Callable[[Proof], None]], Theorem]:
    """State a theorem. The decorated function is its proof, and gives it its name."""
    check_title(title)
    if kind not in ("theorem", "example", "count"):
        raise StatementError(f"the kind of a theorem is theorem, example or count, not {kind!r}")
    stated = statement(claim, given)
    return lambda steps: listed(Theorem(*described(steps, title, source, kind, stated), steps))
