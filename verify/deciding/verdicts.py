"""What `decide` says of a claim."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from verify.collector import rare_collections
from verify.language.statements import Statement
from verify.language.terms import Term
from verify.numeric import Counterexample
from verify.proof.derivation import Derivation
from verify.proof.displaying import Displayed

Kind = Literal["proved", "conditional", "refuted", "ill-formed", "undecided"]
Repair = tuple[str, Statement]


@dataclass(frozen=True)
class Verdict(Displayed):
    kind: Kind
    statement: Statement
    reason: str
    """One sentence for people."""
    counterexample: Counterexample | None = None
    provisos: tuple[Term, ...] = ()
    """What a conditional claim needs in order to be defined."""
    facts: tuple[str, ...] = ()
    """The names of the theorems and foundations that the proof cites."""
    derivation: Derivation | None = None
    """For a proved or conditional claim. Its `fact` comes from the kernel."""
    samples: int = 0
    """For an undecided claim, how many samples passed."""
    find_repair: Callable[[], Repair | None] | None = field(default=None, repr=False, compare=False)
    """Called when the hint is first asked for, since it costs more than the verdict."""

    @cached_property
    @rare_collections()
    def _repair(self) -> Repair | None:
        return self.find_repair() if self.find_repair else None

    @property
    def hint(self) -> str | None:
        """A small repair of a refuted claim. It is given only when the repaired claim is proved."""
        return self._repair[0] if self._repair else None

    @property
    def repaired(self) -> Statement | None:
        """What the hint says is true."""
        return self._repair[1] if self._repair else None

    def __str__(self) -> str:
        return f"{self.kind}: {self.reason}" + (f" ({self.hint})" if self.hint else "")
