"""A claim that is true under a condition of its own sentence, however that is worded."""

import random

import pytest

from tests.worksheets.sheets import verdicts

WORDS = [
    *("with", "at", "given", "given that", "under", "wherever", "once", "so long as", "since"),
    *("taking", "setting", "choosing", "letting", "fixing", "substituting", "plugging in"),
    *("after setting", "by choosing", "restricting to", "evaluating at", "recalling that"),
    *("in the regime", "under the assumption", "with a learning rate of", "for the choice"),
    *("at the point", "thanks to", "in view of"),
]
SENTENCES = [
    "Hence, WORDS CONDITION, we get $CLAIM$.",
    "Then WORDS CONDITION, $$CLAIM.$$",
    r"Then $a^2 \ge 0$ and, WORDS CONDITION, $CLAIM$.",
    "Hence $CLAIM$, WORDS CONDITION.",
    "Hence $CLAIM$ (WORDS CONDITION).",
    "We get $$CLAIM,$$ WORDS CONDITION.",
    "Hence, WORDS $b = 1$ and CONDITION, we get $CLAIM$.",
    "Hence, WORDS $b = 1$, CONDITION, we get $CLAIM$.",
    "Hence, WORDS $CONDITION$, we get $$CLAIM.$$",
    "Hence, WORDS $a = b = 1$, we get $CLAIM$.",
]


def found(sentence, words, condition, claim):
    text = sentence.replace("WORDS", words).replace("CONDITION", condition).replace("CLAIM", claim)
    return verdicts(rf"Let $a, b \in \mathbb{{R}}$. {text}").split()


@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_true_claim_is_not_refuted_and_a_false_one_is_not_proved(sentence):
    chance = random.Random(sentence)
    for words in chance.sample(WORDS, 10):
        condition = chance.choice(["$a = 1$", r"$a \ge 1$"])
        assert "refuted" not in found(sentence, words, condition, r"a^3 \ge a^2"), words
        wrong = found(sentence, words, condition, r"a^3 \le a^2 - 1")
        assert wrong.count("proved") == sentence.count(r"a^2 \ge 0"), words
