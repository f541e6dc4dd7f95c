"""The signs of mathematics, each with its spellings."""

import re
import unicodedata


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {written: sign for sign, spellings in table.items() for written in spellings.split()}


GREEK = frozenset(
    "\\" + name
    for name in re.findall(
        r"\w+",
        "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu "
        "xi pi rho varrho sigma tau upsilon phi varphi chi psi omega ell "
        "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
    )
)
GAP, ROW, REMARK = r"\quad", "\\\\", "\0remark "
SIGNS = _spellings(
    {
        "≤": r"\le \leq \leqslant \leqq ⩽ ≦",
        "≥": r"\ge \geq \geqslant \geqq ⩾ ≧",
        "<": r"\lt",
        ">": r"\gt",
        "≠": r"\ne \neq",
        "⪯": r"\preceq \preccurlyeq ≼",
        "⪰": r"\succeq \succcurlyeq ≽",
        "≺": r"\prec",
        "≻": r"\succ",
        "≔": r"\coloneqq \coloneq \triangleq \doteq \defeq ≜",
        "≕": r"\eqqcolon",
        "∈": r"\in",
        ":": r"\colon",
        "→": r"\to \rightarrow \longrightarrow",
        "←": r"\gets \leftarrow",
        "≈": r"\approx \simeq \cong \propto \ll \gg \lesssim \gtrsim \equiv \asymp ∝",
        "∼": r"\sim",
        "⊆": r"\subset \subseteq \supset \supseteq \notin ⊂ ∉",
        "⇒": r"\implies \Rightarrow \Longrightarrow ⟹",
        "⇔": r"\iff \Leftrightarrow \Longleftrightarrow \impliedby \Leftarrow ⟺",
        "∀": r"\forall",
        "∃": r"\exists",
        "-": "− –",
        "·": r"\cdot \cdotp \bullet ⋅",
        "×": r"\times",
        "/": r"\div ÷",
        "⊙": r"\odot",
        "*": r"\ast \star ∗ ⋆ \*",
        "⊤": r"\top \intercal",
        "∞": r"\infty",
        "…": r"\dots \ldots \cdots \dotsc \dotsb \vdots \ddots ⋯",
        "'": r"\prime ′ ’",
        "_": r"\_",
        "⟨": r"\langle 〈",
        "⟩": r"\rangle 〉",
        "|": r"\vert",
        "‖": r"\| \Vert \parallel ∥",
        "[": r"\lbrack",
        "]": r"\rbrack",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
        r"\sqrt": "√",
        r"\log": r"\ln",
        r"\tr": r"\Tr \trace",
        r"\sum": "∑",
        r"\prod": "∏",
        r"\nabla": "∇",
        r"\partial": "∂",
        r"\ell": "ℓ",
        r"\epsilon": "ϵ",
        r"\lambda": "λ",
        r"\mathbb{R}": r"ℝ \R \Reals \reals",
        r"\mathbb{N}": r"ℕ \N",
        r"\mathbb{Z}": r"ℤ \Z",
        r"\E": "𝔼",
        GAP: r"\qquad \hfill",
        ROW: r"\newline \cr",
    }
)
CLAIMING = frozenset("=≤<≥>≠⪯≺⪰≻")
ORDERING = frozenset("≤<≥>")
RELATIONS = CLAIMING | frozenset("≔≕∈:→←≈∼⊆")
INFIX = frozenset("·×/⊙*")
MARKS = INFIX | frozenset("⊤∞…")
OPERATORS = frozenset(
    "\\" + name
    for name in re.findall(
        r"\w+", "log exp tanh tr det diag max min sum prod lim nabla partial E Var Cov"
    )
)
OPERATOR_WORDS = _spellings(
    {
        **{name: name[1:] for name in OPERATORS - {r"\sum", r"\prod", r"\nabla", r"\partial"}},
        r"\log": "log ln",
        r"\tr": "tr Tr trace Trace",
        r"\det": "det Det",
        r"\diag": "diag Diag",
        r"\Var": "Var var",
        r"\Cov": "Cov cov",
    }
)
BRACKETS = {
    "(": (")", "]"),
    "[": ("]", ")"),
    r"\{": (r"\}",),
    "⟨": ("⟩",),
    r"\lvert": (r"\rvert", "|"),
    r"\lVert": (r"\rVert", "‖"),
    "|": ("|", r"\rvert"),
    "‖": ("‖", r"\rVert"),
}
"""Each opening bracket, with those that may close it."""
BEYOND = _spellings(
    {
        "an integral": r"\int \iint \oint",
        "an optimum over a set": r"\arg \argmin \argmax \sup \inf",
        "a probability": r"\Pr",
        "a condition": r"\mid",
        "a definition by cases": r"\begin{cases} \begin{dcases}",
        "this function": r"\sin \cos \tan \sinh \cosh \arctan \arcsin \binom \lfloor \lceil !",
    }
)


def sign_of(text: str) -> str:
    """The one spelling that the parser knows."""
    if len(text) == 1 and text not in SIGNS and unicodedata.name(text, "").startswith("GREEK"):
        letter = unicodedata.name(text).split()[-1]
        command = "\\" + (letter.lower() if text.islower() else letter.title())
        return command if command in GREEK else text
    return SIGNS.get(text, text)


def is_name(text: str) -> bool:
    """A letter, or what `spelling` has made of a letter with a font or an accent, or of a word."""
    is_styled = (
        text.endswith("}") and "{" in text and not text.startswith((r"\begin", r"\end", "\0"))
    )
    return is_styled or text in GREEK or (len(text) == 1 and text.isalpha())
