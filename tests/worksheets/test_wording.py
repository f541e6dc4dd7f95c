"""Prose and notation that could make a true step look false, or a false one true."""

import pytest

from verify.reader import read
from verify.worksheets.checking import Options, check

SETTING = (
    r"Let $a, b \in \mathbb{R}$, $u, v \in \mathbb{R}^n$ and $A, B \in \mathbb{R}^{n \times n}$. "
)
SLIP = "(a + b)^2 = a^2 + b^2"


def verdicts(text, format="markdown"):
    sheet = check("sheet", read(SETTING + text, format), Options())
    return " ".join(finding.verdict for finding in sheet.findings)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Since ${SLIP}$, we have $$ab = 0$$", "conditional"),
        ("Since $AB$ is symmetric, $$AB = B^T A^T$$", "conditional"),
        ("Since $ab = ba$, we have $$ab + ba = 2ab = ab$$", "proved refuted"),
        (f"$${SLIP}$$ Since $a^2 + b^2 = (a + b)^2$, $$ab = 0$$", "refuted refuted"),
        (r"Suppose $a \ge 0$. $$|a| = a$$ Suppose $a \le 0$. $$|a| = a$$", "proved refuted"),
        (r"Assume $a > 0$. $$|a| = a$$ For arbitrary $a$, $$|a| = a$$", "proved refuted"),
        ("Let $c = a + 1$, so that $c^2 = a^2 + 1$.", "refuted"),
        (rf"Given $a \in \mathbb{{R}}$, the following holds: $${SLIP}$$", "refuted"),
        (rf"Let $a \in \mathbb{{R}}$ and note that $${SLIP}$$", "refuted"),
        ("Define $f(x) = x^2$, whose derivative is $$f'(x) = x$$", "refuted"),
        (r"Assume some $u_i > 0$. Then $\sum_i u_i > 0$.", "unreadable suspect"),
        (r"Assume $A$ is an orthogonal projection. $$A^TA = A$$ $$A^TA = I$$", "proved refuted"),
        ("\n\nLemma 1. Assume $a > 0$. $$|a| = a$$\n\nLemma 2. $$|a| = a$$", "proved suspect"),
        ("Solve $$2a + 1 = 5.$$ $$2a = 6$$ $$a = 3$$ $$a = 2$$", "suspect suspect conditional"),
        (r"Set it to zero: $$2a - b = 0$$ So $$\hat{a} = 2b$$", "suspect"),
        (r"Hence by symmetry $a^2 \le b$.", "refuted"),
        (f"We solve the problem by expanding. $${SLIP}$$", "refuted"),
        (f"We need the identity $${SLIP}$$", "refuted"),
        (r"$$0.5 \cdot 0.5 = 0.2$$ $$2/3 = 0.66$$", "suspect suspect"),
        ("$$A^T_{ij} = A_{ij}$$", "refuted"),
        (r"$$A^\dagger B = B A^\dagger$$", "unreadable"),
        (r"Assume $b = a^2$. $$\frac{d}{da}(ab) = b$$", "unreadable"),
        ("Assume $a > 0$. $$|a| = a$$ Now let $a$ be arbitrary. $$|a| = a$$", "proved suspect"),
        (r"We want to show $a^2 \ge a$. Then $a^2 + 1 \ge a + 1$.", "refuted refuted"),
        ("Assume $b > 0$ if $a > 0$. Then $b > 0$.", "unreadable suspect"),
        (r"Then by (3) $a^2 = a$. $$\therefore a^3 = a$$", "refuted refuted"),
        (r"It is tempting to write $pq = p$. $$p - pq = pq - p$$", "suspect"),
        (r"People speak of $pq = p$. $$p - pq = pq - p$$", "undecided"),
        (r"$$(a - 7)^2 \ge 10^{-8}$$", "refuted"),
        ("$$x^T y = y x^T$$", "suspect"),
        ("$$C^{1/2} D = D C^{1/2}$$", "suspect"),
        (r"$$\nabla_w \|Xw - y\|^2 = 2(Xw - y)X$$", "undecided"),
        (r"Here $\bar{x}$ is the median. $$\sum_{i=1}^n x_i = n\bar{x}$$", "undecided"),
    ],
)
def test_a_false_step_does_not_pass(text, expected):
    assert verdicts(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Assume $u \perp v$. Then $u^T v = 0$.", "unreadable suspect"),
        (r"Assume $a \notin [-1, 1]$. Then $a^2 > 1$.", "unreadable suspect"),
        (r"Let $u \in \{0, 1\}^n$. Then $u_1^2 = u_1$.", "proved"),
        (r"Let $u \in \mathbb{R}^n_+$. Then $u_1 \ge 0$.", "proved"),
        (r"$$A + A^T = 2A \quad (A = A^T)$$", "conditional"),
        ("\n\n## Case $a > 0$\n\n$$|a| = a$$", "suspect"),
        (r"On $[0, 1]$ we have $$a^2 \le a$$", "suspect"),
        (r"Then $a^2 + b^2 \ge 2ab$, with equality at $a = b$.", "proved"),
        ("Therefore we choose $a = 2b$.", ""),
        ("Hence the minimiser is $a = 1$.", "suspect"),
        ("Then substitute $b = 2a$ to get $$a + b = 3a$$", "conditional"),
        ("The equation $$a^2 - 3a + 2 = b$$ has two roots.", "suspect"),
        ("For commuting matrices, $$AB = BA$$", "suspect"),
        (r"Let $X, Y$ be random variables. By independence, $$E[XY] = E[X]E[Y]$$", "suspect"),
        (r"The columns of $U$ are orthonormal, so $$z^TU^TUz = z^Tz$$", "conditional"),
        (r"$$\frac{p + q}{2} \ge \sqrt{pq}$$", "conditional"),
        (r"$$m_t = c m_{t-1} + g$$ with $m_0 = 0$. $$2m_1 = 2g$$", "conditional"),
        (r"For $i = j$: $$u_i v_j = u_j v_i$$", "conditional"),
        ("Setting both to zero, $$0 = a + b, \\quad 0 = a - b$$ $$a = b$$", "conditional"),
        (r"$$(I_p - J)^T = I_p - J^T$$", "conditional"),
        (r"$$h = W^2 W^1 x$$ $$\nabla_{W^2} (y^T h) = y (W^1 x)^T$$", "conditional"),
        (r"$$g(c) \equiv c^2$$ $$g'(a) = 2a$$", "proved"),
        (r"In general, $$AB \ne BA$$", ""),
        (f"A common mistake is to write $${SLIP}$$", "suspect"),
        (r"$$2a - b \overset{!}{=} 0$$ $$b = 2a$$", "proved"),
        ("The momentum update is $$v = a v + u$$", ""),
        ("Suppose that\n\n$$a > 0$$\n\n$$b > 0$$\n\nThen $ab > 0$.", "proved"),
        ("If $a > 1$, then $a^2 > 1$. Hence $a^3 > 1$.", "proved suspect"),
        (r"$$a + a = 2a \ \ (3)$$", "proved"),
        ("$$(a + b)^2 = a^2 + 2ab$$ $$+ b^2$$", "proved"),
        (r"$$3 \times 10^{-2} = 3e-2$$", "unreadable"),
        (r"$$A^T_{ij} = A_{ji}$$", "proved"),
        (r"$$A^{-1}_{ij} = (A^{-1})_{ij}$$", "conditional"),
        (r"$$0 < a < 1 \implies a^2 < a$$ $$a > 0, b > 0 \implies ab > 0$$", "proved proved"),
        (r"$$a^2 = 1 \rightarrow a^4 = 1$$", "proved"),
        (r"We use the Frobenius norm. $$\|A\|^2 = \operatorname{tr}(A^TA)$$", "suspect"),
        (
            r"Let $K \in \mathbb{R}^{n \times n}$ be the kernel matrix. $$K = K^T$$",
            "unreadable suspect",
        ),
        (r"Let $w \in \mathbb{R}^d$. Assume $n = d$. $$u + w = w + u$$", "suspect"),
        (r"$$\frac{d}{da} a^2 + 3a = 2a + 3$$", "suspect"),
        (r"Assume $b = 2a$. $$\frac{\partial b}{\partial a} = 2$$", "unreadable"),
        (
            r"$$\begin{array}{ll} \text{minimize} & a^2 \\ \text{subject to} & a \ge 1 \\"
            r" & a \le 3 \end{array}$$",
            "",
        ),
    ],
)
def test_a_sound_text_is_not_refuted(text, expected):
    assert verdicts(text) == expected


def test_an_environment_of_assumptions():
    text = r"\begin{assumption} $$a + b > 0$$ \end{assumption} $$a > -b$$"
    assert verdicts(text, "latex") == "proved"


def test_a_display_of_the_authors_own():
    own = r"\newenvironment{eq}{\begin{equation}}{\end{equation}}"
    assert verdicts(own + r"\begin{eq} a^2 = a \end{eq} $$a = a$$", "latex") == "refuted proved"


def blocks(*rows):
    return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"


STACKED = f"Define $M = {blocks('A', 'aI')}$ and $z = {blocks('v', '0')}$. "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (STACKED + r"$$\|Mu - z\|^2 = \|Au - v\|^2 + a^2\|u\|^2$$", "proved"),
        (STACKED + "$$M^T M = A^T A + a^2 I$$ $$M^T z = A v$$", "proved refuted"),
        (f"$${blocks('A & B')}{blocks('u', 'v')} = Au + Bv$$", "proved"),
        (f"$${blocks('A & B', '0 & I')}^T = {blocks('A^T & 0', 'B^T & I')}$$", "proved"),
        (f"$${blocks('A & B', '0 & I')}^T = {blocks('A^T & B^T', '0 & I')}$$", "refuted"),
        (f"$$A{blocks('u & v')} = {blocks('Au & Av')}$$", "proved"),
        (STACKED + r"Let $A \in \mathbb{R}$. $$M^T M = 2A^2$$", "undecided"),
        (f"$${blocks('A & B')}{blocks('u', 'v', 'u')} = u$$", "unreadable"),
    ],
)
def test_blocks_with_symbolic_sizes(text, expected):
    assert verdicts(text) == expected
