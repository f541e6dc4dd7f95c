"""Sentences and notation mean what a careful reader takes them to, or are refused."""

import random

import pytest

from verify import Eq, exp, real, tanh
from verify.language.printing import tex
from verify.reader import Claim, Problem, read

SETTING = (
    r"Let $A, B \in \mathbb{R}^{d \times d}$, $x, y \in \mathbb{R}^d$ and $a, b \in \mathbb{R}$. "
)


def last(text):
    return [item for item in read(SETTING + text).items if isinstance(item, Claim | Problem)][-1]


@pytest.mark.parametrize(
    ("text", "claim", "given"),
    [
        (r"$$||x||_2^2 = <x, x>$$", "‖x‖² = ⟨x, x⟩", ""),
        (r"$$<x, y> = x \cdot y$$", "⟨x, y⟩ = ⟨x, y⟩", ""),
        (r"$$(Ax)_i = \sum_j A_{ij} x_j$$", "(Ax)ᵢ = Σⱼ₌₁ᵈ A_(i,j)xⱼ", "1 ≤ i ≤ d"),
        (r"$$\mathbf{1}^T x = x_1 + \dots + x_d$$", "𝟏ᵀx = Σᵢ₌₁ᵈ xᵢ", ""),
        (r"$$a(a + b)^2 \ge 0 \quad \text{for all } a > 0$$", "a(a + b)² ≥ 0", "a > 0"),
        (r"$$|a| = a, \quad a > 0$$ Next, $$b = b$$", "b = b", ""),
        (r"$$\lim_{z \to -\infty} 1/z = 0$$", "1/z → 0 as z → −∞", ""),
        (r"$$\lim_{a \to 0^+} a \log a = 0$$", "a log(a) → 0 as a → 0⁺", ""),
        (r"$$\lim_{n \to \infty} b^n = 0$$", "bⁿ → 0", ""),
        (r"If $A$ is symmetric, then $A^T = A$.", "Aᵀ = A", "A is symmetric"),
        (r"$$a > 1 \implies a^2 > 1$$", "a² > 1", "a > 1"),
        (r"Define $g(z) = z^T A z$. $$\nabla g(x) = 2Ax$$", "∇g(x) = 2Ax", ""),
        (r"Define $h(a, b) = a - 2b$. $$h(b, a) = 0$$", "b − 2a = 0", ""),
        (
            r"Assume $x_i > 0$ for $i = 1, \dots, d$. $$a = b$$",
            "a = b",
            "for all i = 1, …, d: xᵢ > 0",
        ),
        (r"Assume $a > 1$. $$a > 0$$ Let $a \in \mathbb{R}$. $$a > 0$$", "a > 0", ""),
        ("\n# One\nAssume $a > 1$.\n## Within\n$$a > 0$$", "a > 0", "a > 1"),
        ("\n# One\nAssume $a > 1$.\n# Two\n$$a > 0$$", "a > 0", ""),
        (
            r"Let $m_0 = 0$ and $m_t = a m_{t-1} + x$ for $t \ge 1$. $$m_1 = x$$",
            "m₁ = x",
            "m₀ = 0; for all t ∈ ℕ: mₜ₊₁ = amₜ + x",
        ),
        (
            r"Let $f: \mathbb{R}^d \to \mathbb{R}$ be $L$-smooth. Then $x$ is a minimiser of $f$.",
            "x minimises f",
            "L > 0; f is L-smooth",
        ),
    ],
)
def test_readings(text, claim, given):
    step = last(text)
    assert (str(step.claim), "; ".join(map(str, step.given)), step.doubts) == (claim, given, ())


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("$$xA = x$$", "ill-formed", "shape d × 1, and A is a matrix of shape d × d"),
        ("$$|2|a|-1| = b$$", "unreadable", "two readings"),
        (r"$$\lim_{x \to 0} x = 0$$", "unreadable", "only in a number"),
        ("Then $A$ is not symmetric.", "unreadable", '"not"'),
    ],
)
def test_refusals(text, kind, cause):
    problem = last(text)
    assert problem.kind == kind
    assert cause in problem.cause


@pytest.mark.parametrize(
    "text",
    [
        "Assume $A$ is a generator of rotations. $$x^T A x = 0$$",
        "Assume $a = 1$ or $a = 2$. $$a > 0$$",
        "Assume all matrices are symmetric. $$A = A^T$$",
    ],
)
def test_what_is_not_understood_leaves_a_doubt(text):
    assert last(text).doubts


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("$$2c = a$$", "c ∈ ℝ"),
        ("$$1/2a = b$$", "/"),
        (r"$$\log a (1 - a) = b$$", "log"),
        (r"$$\exp(x) = y$$", "entry"),
        (r"Let $a = \sin b$. $$a = 1$$", "sin"),
        (r"Assume $\sin a > 0$. Assume $b = a$. $$b \ne 0$$", "sin"),
    ],
)
def test_what_has_no_one_reading_is_a_guess(text, guess):
    assert guess in " ".join(f"{each.what} {each.remedy}" for each in last(text).guesses)


def expression(rng, depth):
    if not depth:
        return rng.choice([real("a"), real("b")])
    left, right = expression(rng, depth - 1), expression(rng, rng.randrange(depth))
    return rng.choice(
        [
            left + right,
            left - right,
            left * right,
            left / right,
            left**2,
            abs(left - right),
            exp(left),
            tanh(left),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_what_is_printed_reads_back(seed):
    rng = random.Random(seed)
    for _ in range(40):
        formula = Eq(expression(rng, 4), 0)
        step = last(f"$${tex(formula)}$$")
        assert tex(step.claim) == tex(formula)


@pytest.mark.parametrize("seed", range(3))
def test_no_text_raises(seed):
    rng = random.Random(seed)
    signs = r"a x A f i 1 0 = = \le + - / ^ _ { } ( ) | \| , . & \\ $ $ $$ ' :"
    commands = r"\dots \sum \frac \nabla \in \mathbb{R} \top \log \text \left \to \hat"
    words = f"{signs} {commands} Let Assume Then be for all where convex".split()
    for _ in range(300):
        start = rng.choice(["$$", "Let $", "Assume $", "Then $"])
        text = start + " ".join(rng.choices(words, k=rng.randrange(1, 9))) + start.split()[-1]
        read(SETTING + text, rng.choice(["markdown", "latex"]))


@pytest.mark.parametrize("opening", ["Do not assume", "We cannot assume that", "Never suppose"])
def test_a_negated_assumption_is_not_made(opening):
    assert isinstance(last(f"{opening} $a > 0$."), Problem)
    assert not last(f"{opening} $a > 0$. $$|a| = a$$").given
