"""Prose and notation that could make a true step look false, or a false one true."""

import pytest

from tests.worksheets import sheets

SETTING = (
    r"Let $a, b \in \mathbb{R}$, $u, v \in \mathbb{R}^n$ and $A, B \in \mathbb{R}^{n \times n}$. "
)
SLIP = "(a + b)^2 = a^2 + b^2"
CONVEX = r"Let $f : \mathbb{R} \to \mathbb{R}$ be convex and differentiable on $[0, 1]$. "
DESCENT = r"Let $w_0 \in \mathbb{R}$. Define $w_{t+1} = w_t - a w_t$. "


def verdicts(text, format="markdown"):
    return sheets.verdicts(SETTING + text, format)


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
        ("Let $a > 0$. Then $|a| = a$. For negative $a$, $$|a| = a$$", "proved suspect"),
        ("Assume $A = A^T$. $$A^T = A$$ If $A$ is not symmetric, $$A = A^T$$", "proved suspect"),
        ("Assume $A = A^T$. $$A^T = A$$ For a non-symmetric $A$, $$A = A^T$$", "proved suspect"),
        (r"$$\operatorname{adj}(A) B = B \operatorname{adj}(A)$$", "suspect"),
        (r"$$\sigma(u)^T = \sigma(u)$$", "suspect"),
        (r"$$E[\sin X] = \sin X$$ $$E[XY] = X E[Y]$$", "undecided suspect"),
        (r"$$\frac{a}{b} c = a/bc = \frac{a}{bc}$$", "conditional undecided"),
        ("Define $f(x) = x^3$. Then $f$ is convex on $[-1, 1]$.", "refuted"),
        (CONVEX + r"Then $2f(3) \le f(2) + f(4)$.", "undecided"),
        (r"The convex conjugate is denoted $f^*$. $$f(a) \ge f^*$$", "undecided"),
        (r"Let $k \in \mathbb{N}$. Suppose $k^2 = 2k$. Hence $k^2 = 2k$ for all $k$.", "suspect"),
        (f"So ${SLIP}$. We have $(a + b)^2 = a^2 - 2ab + b^2$.", "refuted suspect"),
        (r"Consider whether $a^2 \ge a$. Then $a^2 + 1 \ge a + 1$.", "unreadable suspect"),
        ("Assume $a > 0$ with high probability. Then $|a| = a$.", "unreadable conditional"),
        (DESCENT + r"$$\frac{\partial}{\partial a} (w_1 + a) = 1$$", "unreadable"),
        (DESCENT + r"$$\lim_{a \to 0} w_1 = w_1$$", "unreadable"),
        (DESCENT + "Define $h(a) = w_1$. $$h(0) = h(1)$$", "unreadable undecided"),
        (r"Let $t \in \mathbb{N}$. Define $s = a^t$. $$\sum_{t=0}^1 s = 1 + a$$", "conditional"),
        (
            r"Let $\hat w \in \mathbb{R}^n$. Assume $(A + aI) \hat w = u$. "
            r"$$\frac{d}{da} (\hat w^T u + a) = 1$$",
            "unreadable",
        ),
        (r"Assume $v = Au$. Claim: $\nabla_u (v^Tv + u^Tu) = 2u$.", "conditional"),
        (
            r"Let $f : \mathbb{R} \to \mathbb{R}$ be differentiable. "
            r"Let $w^* = \arg\min_{|w| \le 1} f(w)$. Then $f'(w^*)^2 \le 0$.",
            "unreadable undecided",
        ),
        (r"Here $\bar{x}$ is the median. $$\sum_{i=1}^n x_i = n\bar{x}$$", "undecided"),
    ],
)
def test_a_false_step_does_not_pass(text, expected):
    assert verdicts(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Assume $u \perp v$. Then $\|u + v\|^2 = \|u\|^2 + \|v\|^2$.", "proved"),
        (r"Assume $X \perp Y$. $$E[XY] = E[X]E[Y]$$", "suspect"),
        (r"$$\sin(-a) = -\sin(a)$$", "undecided"),
        (r"\[\begin{aligned} a &\le \max\bigl(a, \\ & b\bigr)\end{aligned}\]", "proved"),
        (r"$$L = \|g(Wx)\|^2$$ $$\nabla_x L = 2W^T(g(Wx) \odot g'(Wx))$$", "conditional"),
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
        ("Let $a > 0$. Then $|a| = a$. For negative $a$, $$|a| = -a$$", "proved conditional"),
        ("Let $c = 1$. Then $c + 1 = 2$. For $c = 2$ we get $$c + 1 = 3$$", "proved proved"),
        ("Let $c = 1$. Then $c + 1 = 2$. Let $c > 2$. Then $c + 1 > 3$.", "proved proved"),
        (r"Let $k = 2$ and $x \in \mathbb{R}^k$. Then $x^Tx = x_1^2 + x_2^2$.", "proved"),
        (
            r"Let $C \in \mathbb{R}^{n \times d}$ be square. $$C^2 = CC$$",
            "proved",
        ),
        (r"$$E[XY \mid X] = X E[Y \mid X]$$", "conditional"),
        (f"~~$${SLIP}$$~~ $$ab = ba$$", "proved"),
        (r"Define $f(x) = x^3$. Then $f$ is convex on $(0, \infty)$.", "proved"),
        (CONVEX + r"Then $2f(1/2) \le f(0) + f(1)$.", "proved"),
        (
            r"Let $\Delta a \in \mathbb{R}$. $$(2\Delta a)^2 = 4\Delta a^2$$",
            "proved",
        ),
        (r"Let $\Delta \in \mathbb{R}$. $$(\Delta a)^2 = \Delta^2 a^2$$", "proved"),
        (r"Let $x = (1, 2)^\top$. Then $x^Tx = 5$.", "proved"),
        ("We are given $$2a = 2.$$ Then $a = 1$.", "suspect suspect"),
        (r"$$AB \ne BA \quad \text{in general}$$", ""),
        ("If $a > 1$, we are done. Otherwise, $$a - 1 \\le 0$$", "suspect"),
        ("Then $a^2 > 0$ almost everywhere.", "suspect"),
        ("Hence $a^2 = 1$ has two solutions.", "suspect"),
        ("$$ab > 0$$ This holds when both have the same sign.", "suspect"),
        ("Assume $a^2 = 1$. $$a = 1, a = -1$$", "suspect suspect"),
        (r"$$0 < 2a < b + 1 \implies b > -1$$", "suspect suspect suspect"),
        ("In code we write $$u = u - av$$", "suspect"),
        (r"Define $\langle u, v \rangle = u^TAv$. Then $\langle u, u \rangle = u^TAu$.", "suspect"),
        (r"Assume $\operatorname{rank}(A) = 0$. Then $A = 0$.", "suspect"),
        (r"Assume $a, b > 0$. $$\log (1 + a)(1 + b) = \log(1 + a) + \log(1 + b)$$", "conditional"),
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
        (r"Let $w \in \mathbb{R}^d$. Assume $n = d$. $$u + w = w + u$$", "proved"),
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


USES_IT, IS_FREE_OF_IT = r"$$\sqrt{a^2} = a$$", r"$$\sqrt{a^2} = |a|$$"
CASE = r"Assume $a \ge 0$. Then $|a| = a$."


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (f"\n\n**Problem 1.** {CASE}\n\n**Problem 2.** ", "markdown"),
        (f"\n\n(a) {CASE}\n\n(b) Now ", "markdown"),
        (f"\n\n1. {CASE}\n2. Now ", "markdown"),
        (f"\n\nLemma 1. {CASE}\n\nProof. Clear. ∎\n\nNow ", "markdown"),
        ("For example, suppose $a = 1$. Then $|a| = a$. In general, ", "markdown"),
        ("Then $|a| = a$ for all $a > 0$. Also ", "markdown"),
        ("$$|a| = a$$ where $a > 0$. Also ", "markdown"),
        (r"Assume $a \ge 1$. Then $|a| = a$. Now suppose $a > -1$. Also ", "markdown"),
        (rf"\begin{{example}} {CASE} \end{{example}} ", "latex"),
        (rf"\begin{{frame}} {CASE} \end{{frame}} \begin{{frame}} ", "latex"),
        (rf"\begin{{enumerate}} \item {CASE} \item Now ", "latex"),
    ],
)
def test_an_assumption_that_may_have_ended_is_a_guess(text, format):
    assert verdicts(text + USES_IT, format) == "proved conditional"
    assert verdicts(text + IS_FREE_OF_IT, format) == "proved proved"
    assert verdicts(text + "$$a + 1 = a^2$$", format) == "proved refuted"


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


@pytest.mark.parametrize("word", ["if", "when", "whenever", "provided", "for", "for all", "where"])
@pytest.mark.parametrize("claim", ["Then $|a| = {}$, ", "$$|a| = {},$$ ", "Then $|a| = {}$ "])
def test_a_comma_before_a_condition_changes_nothing(claim, word):
    texts = (claim.format(side) + rf"{word} $a \ge 0$." for side in ("a", "-a"))
    assert list(map(verdicts, texts)) == ["proved", "refuted"]
