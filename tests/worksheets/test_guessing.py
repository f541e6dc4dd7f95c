"""Files that were not written for us: a guess is shown, and weakens the verdict."""

import pytest

from tests.worksheets.sheets import checked, verdicts

DATA = r"Let $X \in \mathbb{R}^{n \times d}$, $y \in \mathbb{R}^n$ and $w \in \mathbb{R}^d$. "
LOSS = DATA + r"Define $L(w) = \|Xw - y\|^2$. "
NUMBERS = r"Let $a, b \in \mathbb{R}$. "


def roles(text):
    return [entry.role for entry in checked(text).context]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$$AB = BA$$", "suspect"),
        ("$$(AB)^T = B^T A^T$$", "conditional"),
        ("$$(a + b)^2 = a^2 + 2ab + b^2 = a^2 + b^2$$", "conditional suspect"),
        (r"$$\|x + y\|^2 = \|x\|^2 + 2x^\top y + \|y\|^2$$", "conditional"),
        (r"$$\|x + y\|^2 = \|x\|^2 + 2\|x\|\|y\| + \|y\|^2$$", "suspect"),
        (r"$$x^T A x = A x^T x$$", "suspect"),
        (r"$$\nabla_w \|Xw - y\|^2 = 2X^T(Xw - y)$$", "conditional"),
        (r"$$\nabla_w \|Xw - y\|^2 = 2X(Xw - y)$$", "suspect"),
        (r"$$\frac{\partial (w^T A w)}{\partial w} = w^T(A + A^T)$$", "conditional"),
        (r"$$E[aX + b] = aE[X] + b$$ $$E[XY] = E[X]E[Y]$$", "conditional suspect"),
        (
            r"$$\sum_i (x_i - \bar{x}) = 0$$ $$\sum_{i=1}^n x_i = n\bar{x}$$",
            "conditional conditional",
        ),
        (r"$$\sum_{i=1}^n a_i + b_i = \sum_{i=1}^n a_i + \sum_{i=1}^n b_i$$", "conditional"),
        (
            r"$$Ax = \begin{bmatrix} A_{1,1} & \dots & A_{1n} \\ \vdots & & \vdots \\"
            r" A_{m1} & \dots & A_{mn} \end{bmatrix} x$$",
            "conditional",
        ),
        (r"$$y = Xb + \epsilon$$ $$\nabla_b \|y - Xb\|^2 = -2X^T(y - Xb)$$", "conditional"),
        (r"$$x_{t+1} = \Pi_C(x_t)$$ $$\|x_{t+1}\| \le \|x_t\|$$", "undecided"),
        (r"$$E[(Z - \mu)^2] = \operatorname{Var}(Z)$$", "undecided"),
        (r"$$\min_w \|w\|^2 \text{ s.t. } w \succeq 0$$", ""),
        (r"$$1/2 = 0.5$$ $$1/3 = 0.333$$ $$-2/3 = -0.666$$", "proved conditional conditional"),
        (r"$$1/4 = 0.20$$ $$0.333 \cdot 3 = 1$$", "suspect undecided"),
        (r"$$f(x) = x^T x$$ $$D^2 f(x) = 2I$$", "conditional"),
        (r"Let $f$ be convex. Then $x^*$ is a minimiser of $f$.", "undecided"),
        ("$$L = x^Tx$$\n# A\n$$L = 2x^Tx$$\n# B\n$$\\nabla_x L = 4x$$", "suspect conditional"),
        (r"Here $y$ is one-hot. $$\sum_k y_k (c + 1) = c + 1$$", "conditional"),
        (
            r"Let $p \in \mathbb{R}^n$ be a probability vector. $$p_1 \ge 0$$ $$p_1 > 0$$",
            "proved refuted",
        ),
        (r"Treat $x$ as random, with mean $\mu$. $$E[2x] = 2\mu$$", "conditional"),
        (
            "# A\n$$g(x) = 2f(x)$$\n# B\nSuppose also that $g$ is convex. $$g(0) = 2f(0)$$",
            "conditional",
        ),
        (r"$$\mathbf{1}^T \mathbf{1} I_n = n I_n$$", "conditional"),
        (r"$$(X'X)' = X'X$$", "conditional"),
        (r"$$x^{k+1} = x^k - g$$ $$\|x^{k+1}\|^2 = \|x^k - g\|^2$$", "conditional"),
        (r"$$(\sin x + 1)^2 = \sin^2 y + 1$$", "undecided"),
        (r"$$2(\sin(x) + y) = 2\sin(x) + 2y = 2\sin(x) + y$$", "conditional suspect"),
        (r"$$\sum_{i=1}^n \foo{x_i} = n \foo{x_1}$$", "unreadable"),
        (r"$$2(\foo{x} + y) = 2\foo{x} + 2y$$", "conditional"),
        (r"$$\frac{d}{dx} \|x\|_0 = 0 x$$", "unreadable"),
        (
            r"$$\frac{dL}{dw} = 2\frac{dL}{dz}\frac{dz}{dw}$$",
            "unreadable",
        ),
    ],
)
def test_nothing_is_declared(text, expected):
    assert verdicts(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Take the matrix $X \in \mathbb{R}^{n \times d}$. $$(X^TX)^T = X^TX$$", "proved"),
        (r"$$(X^TX)^T = X^TX$$ Here $X \in \mathbb{R}^{n \times d}$.", "proved"),
        (r"Take the matrix $X \in \mathbb{R}^{n \times d}$. $$X^TX = XX^T$$", "ill-formed"),
        (DATA + r"$$r = Xw - y$$ $$\|r\|^2 = r^T(Xw - y)$$ $$r + y = 2Xw$$", "proved refuted"),
        (DATA + r"$$H = X^TX$$ $$H = 2X^TX$$ $$Hw = 2X^TXw$$", "suspect conditional"),
        (DATA + r"$$w \leftarrow w - X^Ty$$ $$X^Ty + w = w$$", "refuted"),
        (DATA + r"$$w := w - X^Ty$$ $$X^Ty + w = w$$", "refuted"),
        (DATA + r"$$\nabla_w \|Xw - y\|^2 = 2(Xw - y)^T X$$", "ill-formed"),
        (LOSS + r"$$\nabla L(w) = 2X^T(Xw - y) = 0$$ $$X^TXw = X^Ty$$", "proved proved"),
        (LOSS + r"$$\nabla L(w) = 2X^T(Xw - y) = 0$$ $$X^TXw = -X^Ty$$", "proved refuted"),
        (LOSS + r"$$\nabla L(w) = 0$$ $$\nabla L(w) = X^T(Xw - y)$$", "refuted"),
        (LOSS + r"Claim: $\nabla L(w) = 0$.", "refuted"),
        (DATA + r"Setting it to zero, $$X^T(Xw - y) = 0$$ $$w = (X^TX)^{-1}X^Ty$$", "conditional"),
        (
            NUMBERS + r"Let $t \in \mathbb{N}$. $$a^{t+1} = a a^t$$ $$a^{t+1} = 2a^t$$",
            "proved refuted",
        ),
        (NUMBERS + r"We want to show $$(a + b)^2 = a^2 + b^2$$", "refuted"),
        (NUMBERS + r"$$a > 1 \implies a^2 > 1 \implies a^4 > 2$$", "proved refuted"),
        (NUMBERS + r"Since $a > 0$, $$|a| = a$$ Also $$|2a| = 2a$$", "proved conditional"),
        (NUMBERS + r"$$|a| = a$$ This uses that $a$ is an absolute value.", "suspect"),
        (NUMBERS + r"Expanding the square gives $$(a + b)^2 = a^2 + b^2$$", "refuted"),
        (NUMBERS + r"$$(a + b)^2 = a^2 + b^2$$ This is false in general.", "suspect"),
        (
            NUMBERS + r"$$(a+b)^2 = a^2 + b^2$$ Since $(a+b)^2 = a^2 + b^2$, $$2ab = 0$$",
            "refuted refuted",
        ),
        (NUMBERS + r"$$(a+b)^2 = a^2 + 2ab + b^2 \approx a^2 = \int a$$", "proved"),
        (NUMBERS + r"$$(a + b)^2$$ $$= a^2 + 2ab + b^2 =$$ $$= a^2 + b^2$$", "proved refuted"),
        (
            NUMBERS + r"$$a/2b = \frac{a}{2b}$$ $$1/2(a + b) = \frac{a + b}{2}$$",
            "conditional conditional",
        ),
        (r"Let $x_0 \in \mathbb{R}$. If $x_t > 0$, then $x_{t+1} > 0$.", "refuted"),
        (r"Let $x_1 \in \mathbb{R}$. Define $x_{t+1} = 2x_t$. $$x_3 = 4x_1$$", "proved"),
        ("# A\n" + NUMBERS + "Define $c = a + b$.\n# B\n$$c - b = a$$", "conditional"),
        (
            NUMBERS + r"Suppose $a > 0$. $$|a| = a$$ Now suppose $a < 0$. $$|a| = -a$$",
            "proved conditional",
        ),
        (
            NUMBERS + r"Suppose $a > 0$. $$|a| = a$$ Suppose instead that $a \ge 0$. $$a > 0$$",
            "proved refuted",
        ),
        (
            NUMBERS + r"Suppose for contradiction that $a^2 < 0$. Then $a^2 + 1 < 1$. "
            r"This is a contradiction. Hence $a^2 < 0$.",
            "undecided refuted",
        ),
    ],
)
def test_roles_and_scopes(text, expected):
    assert verdicts(text) == expected


@pytest.mark.parametrize(
    ("text", "role"),
    [
        (r"We use the weights $v \in \mathbb{R}^d$.", "declaration"),
        (r"$$r = Xw - y$$", "definition"),
        (r"$$r \triangleq Xw - y$$", "definition"),
        (r"$$w \leftarrow w - X^Ty$$", "update"),
        (r"$$w_{t+1} = w_t - X^Ty$$", "update"),
        (r"$$\nabla L(w) = 0$$", "equation"),
        (r"We need $$Xw = y$$", "equation"),
        (r"Using $Xw = y$, we are done.", "hypothesis"),
        (r"$$L(w) \approx 0$$", "unchecked"),
        (r"$$L(w) = O(n)$$", "unchecked"),
        (r"$$\hat{w} = \arg\min_w L(w)$$", "unchecked"),
        (r"There exists $w$ with $$Xw = y$$", "unchecked"),
    ],
)
def test_what_is_no_claim_is_listed(text, role):
    assert (roles(LOSS + text)[-1], verdicts(LOSS + text)) == (role, "")


def environment(name, body, title=""):
    return f"\\begin{{{name}}}{title} {body} \\end{{{name}}}\n"


def test_a_proof_has_the_hypotheses_of_the_theorem_that_it_names():
    text = (
        NUMBERS
        + environment("theorem", r"\label{one} If $a > 0$, then $|a| = a$.")
        + environment("lemma", r"Assume $a < 0$. Then $|a| = -a$.")
        + environment("proof", "$$|2a| = -2a$$")
        + environment("proof", "$$|2a| = 2a$$ $$|2a| = -2a$$", r"[Proof of Theorem~\ref{one}]")
        + r"\section{Next} $$|a| = a$$"
    )
    assert verdicts(text, "latex") == "proved proved proved proved refuted refuted"


def test_a_conclusion_does_not_hold_in_its_own_proof():
    text = NUMBERS + environment("theorem", "$$a = b$$") + environment("proof", "$$2a = 2b$$")
    assert verdicts(text, "latex") == "refuted refuted"


def test_a_definition_of_a_property_claims_nothing():
    body = r"A function $f$ is convex if $$f(tx + (1-t)y) \le t f(x) + (1-t) f(y)$$"
    assert verdicts(body) == verdicts(environment("definition", body), "latex") == ""


@pytest.mark.parametrize(
    "text",
    [
        r"$$\nabla_w \|Xw - y\|^2 = 2X^T(Xw - y)$$",
        r"$$\sum_{i=1}^n (x_i + a) = na + \sum_{i=1}^n x_i$$",
        r"$$\operatorname{Var}(aZ) = a^2 \operatorname{Var}(Z)$$",
        r"$$\nabla_x (2 f(x)) = 2 \nabla f(x)$$",
    ],
)
def test_the_lines_that_a_report_offers_make_the_verdict_firm(text):
    (finding,) = checked(text).findings
    remedies = " ".join(guess.remedy for guess in finding.guesses)
    assert (finding.verdict, verdicts(f"{remedies}\n\n{text}")) == ("conditional", "proved")
