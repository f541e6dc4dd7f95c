"""Finding each exercise's answer in a submission."""

import re
from dataclasses import dataclass

from verify.assignments.exercises import Exercise
from verify.assignments.storing import digest
from verify.assignments.texts import Text
from verify.report.printouts.transcript import Break, Formula

PLACEHOLDER = "YOUR ANSWER HERE"
NUMBER = r"\d+(?:\.\d+)*[a-z]?"
_HEADING = re.compile(
    r"(?:(?P<answer>answer|solution)(?: (?:to|of|for))?(?: exercise)?|exercise|problem|question)"
    rf"[\s~]*(?P<number>{NUMBER})\b",
    re.IGNORECASE,
)
_SAYS_NOTHING = re.compile(
    r"a|an|and|answer|are|as|assume|be|claim|correct|define|first|for|get|hence|have|here|in|is|it"
    r"|let|line|mistake|now|of|proof|qed|read|should|show|slip|so|solution|suppose|that|the|then"
    r"|therefore|thus|to|we|where|with|wrong|your",
    re.IGNORECASE,
)
_CORRECTING = re.compile(
    r"\b(?:actually|instead|rather|sorry|oops|wait|typo|correction|meant?|swap|should be)\b",
    re.IGNORECASE,
)


class NotFound(Exception):
    """It takes a person to say what the answer is."""


@dataclass(frozen=True)
class Answer:
    text: Text
    first_line: int
    body: str

    @classmethod
    def of(cls, markdown: str) -> "Answer":
        return cls(Text(markdown), 1, markdown)

    @property
    def is_blank(self) -> bool:
        return not self.body.replace(PLACEHOLDER, "").strip(" \t\n%*_")

    @property
    def prose(self) -> str:
        """All that is no formula, code and headings included."""
        parts = Text(self.body, self.text.format).parts()
        return " ".join(map(_words_of, parts))

    @property
    def corrects_itself(self) -> bool:
        return _CORRECTING.search(self.prose) is not None

    @property
    def has_words(self) -> bool:
        """Whether its prose does more than join its formulas."""
        return not all(map(_SAYS_NOTHING.fullmatch, re.findall(r"[^\W\d_]+", self.prose)))


def _words_of(part: str | Formula | Break) -> str:
    if isinstance(part, Break):
        return f"\n{part.block.text}\n" if part.block else "\n"
    return part if isinstance(part, str) else ""


def _spans(text: Text, number: str, of_answer: bool) -> list[tuple[int, int]]:
    headings = [(s, found) for s in text.sections() if (found := _HEADING.match(s.title))]
    finish = text.content.find(r"\end{document}") if text.format == "latex" else -1
    ends = [*(s.start for s, _ in headings[1:]), finish if finish >= 0 else len(text.content)]
    return [
        (section.body, end)
        for (section, found), end in zip(headings, ends, strict=False)
        if found["number"].lower() == number and bool(found["answer"]) == of_answer
    ]


def question_digest(text: Text, number: str) -> str:
    spans = _spans(text, number, of_answer=False)
    return digest(["".join(text.content[start:end].split()) for start, end in spans])


def answer_to(exercise: Exercise, text: Text) -> Answer:
    """Under "Answer 2", or in a file with no such heading under "Exercise 2"."""
    number = exercise.number
    questions = _spans(text, number, of_answer=False)
    spans = _spans(text, number, of_answer=True) or questions
    if not spans:
        raise NotFound(f"there is no heading “Answer {number}”")
    if len(spans) > 1:
        raise NotFound(f"{len(spans)} headings stand for answer {number}")
    ((start, end),) = spans
    answer = Answer(text.part(start, end), text.line_at(start), text.content[start:end])
    is_untouched = question_digest(text, number) == exercise.issued
    if spans is questions and is_untouched:
        return Answer.of("")
    if answer.is_blank and spans is not questions and questions and not is_untouched:
        raise NotFound("the answer is blank, but the question was edited: it may be in there")
    return answer
