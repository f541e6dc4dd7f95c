"""What `decide` says of a claim."""

from dataclasses import dataclass
from typing import Literal

from verify.language.statements import Statement
from verify.language.terms import Term
from verify.numeric import Counterexample
from verify.proof.derivation import Derivation
from verify.proof.displaying import Displayed

Kind = Literal["proved", "conditional", "refuted", "ill-formed", "undecided"]


@dataclass(frozen=True)
class Verdict(Displayed):
    kind: Kind
    statement: Statement
    reason: str
    """One sentence for people."""
    counterexample: Counterexample | None = None
    hint: str | None = None
    """A small repair of a refuted claim. It is given only when the repaired claim is proved."""
    provisos: tuple[Term, ...] = ()
    """What a conditional claim needs in order to be defined."""
    facts: tuple[str, ...] = ()
    """The names of the theorems and foundations that the proof cites."""
    derivation: Derivation | None = None
    """For a proved or conditional claim. Its `fact` comes from the kernel."""
    samples: int = 0
    """For an undecided claim, how many samples passed."""
    repaired: Statement | None = None
    """What the hint says is true."""

    def __str__(self) -> str:
        return f"{self.kind}: {self.reason}" + (f" ({self.hint})" if self.hint else "")
