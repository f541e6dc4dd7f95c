"""How a printout names and links the results and the foundations that it cites."""

from dataclasses import dataclass, field

from verify.kernel.axioms import FOUNDATIONS
from verify.proof.results import Result
from verify.report.document import Link


@dataclass
class References:
    """What is cited but not printed in full gets a number, and is stated in an appendix."""

    printed: dict[Result, Link] = field(default_factory=dict)
    cited: dict[Result, Link] = field(default_factory=dict)
    foundations: dict[str, Link] = field(default_factory=dict)

    def result(self, result: Result) -> Link:
        number = len(self.cited) + 1
        link = Link(f"lemma-{number}", f"Lemma A{number}", result.title)
        return self.printed.get(result) or self.cited.setdefault(result, link)

    def foundation(self, name: str) -> Link:
        number = len(self.foundations) + 1
        link = Link(f"foundation-{number}", f"F{number}", FOUNDATIONS[name].title)
        return self.foundations.setdefault(name, link)
