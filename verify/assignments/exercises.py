"""An assignment as it is stored. Its texts are Markdown, with macros expanded."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal, TypeAlias

from verify.assignments.storing import as_json, digest, not_ours, read_json

Kind: TypeAlias = Literal[
    "show", "find", "fill", "mistake", "counterexample", "hypothesis", "compute", "implement"
]
KEY, SHEET, CODE = "key.json", "sheet.json", "answers.py"


@dataclass(frozen=True)
class Exercise:
    number: str
    title: str
    points: float
    kind: Kind
    wording: str
    """What students read."""
    context: str
    """All that an answer may assume."""
    claim: str = ""
    """What is to be shown, refuted or repaired."""
    terms: tuple[str, ...] = ()
    """What is to be found (and then in terms of what), computed or implemented."""
    lines: tuple[str, ...] = ()
    """A printed chain. Each line but the first starts with its relation, and a gap is empty."""
    function: str = ""
    parameters: tuple[str, ...] = ()
    cites: tuple[str, ...] = ()
    issued: str = ""
    """A digest of the question in the students' file, to tell whether someone wrote into it."""
    solution: str = ""
    slip: int = 0
    """The number of the line with the planted slip."""

    def without_key(self) -> "Exercise":
        return replace(self, solution="", slip=0)

    @property
    def heading(self) -> str:
        title = f": {self.title}" if self.title else ""
        return f"Exercise {self.number}{title} ({self.points:g} point{'s' * (self.points != 1)})"

    @property
    def digest(self) -> str:
        """It changes only with what a mark depends on."""
        return digest(asdict(replace(self, title="", wording="", issued="")))


@dataclass(frozen=True)
class Assignment:
    name: str
    """The stem of the students' file."""
    title: str
    introduction: str
    seed: int
    exercises: tuple[Exercise, ...]

    @property
    def points(self) -> float:
        return sum(exercise.points for exercise in self.exercises)

    @property
    def has_key(self) -> bool:
        return all(exercise.solution for exercise in self.exercises)

    def without_key(self) -> "Assignment":
        """The seed goes too, since it would tell where the slip was planted."""
        return replace(self, seed=0, exercises=tuple(e.without_key() for e in self.exercises))

    def stored(self) -> bytes:
        return as_json(asdict(self))


def load(path: Path) -> Assignment:
    data = read_json(path)
    try:
        exercises = tuple(
            Exercise(**{k: tuple(v) if isinstance(v, list) else v for k, v in entry.items()})  # type: ignore[arg-type]
            for entry in data.pop("exercises")
        )
        return Assignment(**data, exercises=exercises)
    except (AttributeError, KeyError, TypeError) as error:
        raise not_ours(path) from error
