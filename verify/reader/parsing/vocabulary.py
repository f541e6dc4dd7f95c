"""The signs of mathematics, each with its spellings."""

import unicodedata


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {written: sign for sign, spellings in table.items() for written in spellings.split()}


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def upright(words: str) -> frozenset[str]:
    """The names that these words are as functions."""
    return frozenset(rf"\mathrm{{{word}}}" for word in words.split())


GREEK = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu "
    "xi pi rho varrho sigma tau upsilon phi varphi chi psi omega ell "
    "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
GAP, ROW, REMARK = r"\quad", "\\\\", "\0remark "
ASIDE = "\0aside "
"""Starts a token for words that are set apart from the formula, as those of a tag are."""
INCREMENT = r"\increment"
"""The Δ of Δx."""
SIGNS = _spellings(
    {
        "≤": r"\le \leq \leqslant \leqq ⩽ ≦",
        "≥": r"\ge \geq \geqslant \geqq ⩾ ≧",
        "<": r"\lt \lneq \lneqq",
        ">": r"\gt \gneq \gneqq",
        "≠": r"\ne \neq",
        "⪯": r"\preceq \preccurlyeq ≼",
        "⪰": r"\succeq \succcurlyeq ≽",
        "≺": r"\prec",
        "≻": r"\succ",
        "≔": r"\coloneqq \coloneq \triangleq \defeq \equiv ≜ ≡",
        "≕": r"\eqqcolon",
        "∈": r"\in",
        ":": r"\colon",
        "→": r"\to \rightarrow \longrightarrow",
        "←": r"\gets \leftarrow",
        "≈": r"\approx \simeq \cong \propto \ll \gg \lesssim \gtrsim \asymp ∝",
        "∼": r"\sim",
        "⊥": r"\perp \bot",
        "⊆": r"\subset \subseteq \supset \supseteq \notin ⊂ ∉ "
        r"\nleq \nleqslant \ngeq \ngeqslant \nless \ngtr",
        "⇒": r"\implies \Rightarrow \Longrightarrow \leadsto ⟹",
        "⇔": r"\iff \Leftrightarrow \Longleftrightarrow \impliedby \Leftarrow ⟺",
        ",": r"\land \wedge ∧",
        "∀": r"\forall",
        "∃": r"\exists",
        "∄": r"\nexists",
        "-": "− –",
        "·": r"\cdot \cdotp \bullet ⋅",
        "×": r"\times",
        "/": r"\div ÷",
        "⊙": r"\odot",
        "*": r"\ast \star ∗ ⋆ \*",
        "⊤": r"\top \intercal",
        "∞": r"\infty",
        "∣": r"\mid",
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
COMMANDS = {sign: text for text, sign in reversed(SIGNS.items()) if not sign.isascii()}
COMMANDS |= {"{": r"\{", "}": r"\}", "≔": ":=", r"\E": r"\mathbb{E}"}
COMMANDS |= {"\\" + word: rf"\operatorname{{{word}}}" for word in ("tr", "diag", "Var", "Cov")}
"""The usual way to write each sign that the parser spells otherwise."""
CLAIMING = frozenset("=≤<≥>≠⪯≺⪰≻⊥")
INDEX_LETTERS = frozenset("ijklmnstKNT")
POINT_LETTERS = frozenset([*"uvwxyzW", r"\theta", r"\beta", r"\mu"])
CONSTANTS = frozenset(["e", r"\pi"])
IDENTITIES = ("I", r"\mathbf{I}", r"\mathbb{I}", r"\mathrm{Id}")
ONES = (r"\mathbf{1}", r"\mathbb{1}")
ORDERING = frozenset("≤<≥>")
RELATIONS = CLAIMING | frozenset("≔≕≟∈:→←≈∼⊆")
INFIX = frozenset("·×/⊙*")
JOINING = RELATIONS | INFIX - {"*"} | {"+", "-"}
LOGIC = {"∀": "for all", "∃": "there exists", "∄": "there exists no", "⇒": "implies", "⇔": "iff"}
MARKS = INFIX | frozenset("⊤∞…")
OPERATORS = commands(
    "log exp tanh tr det diag max min argmin argmax sum prod lim nabla partial E Var Cov"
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

# Functions that we know nothing of. They are read as names.
_TRIGONOMETRY = "sin cos tan sinh cosh arctan arcsin arccos"
COMMANDS_OF_FUNCTIONS, TRIGONOMETRIC = commands(_TRIGONOMETRY), upright(_TRIGONOMETRY)
BARE_NAMES = "RSS SSE SSR MSE NLL Bias bias Loss loss softmax sigmoid sign sgn ReLU rank sin cos"
"""These are words even without a font."""
NEED_NO_BRACKETS = upright("sin cos tan sign rank")
ACT_ON_ENTRIES = upright("relu sigmoid sin cos sign sgn")
KEEP_SHAPE = upright("softmax adj prox proj")
GIVE_NUMBERS = ("loss", "Loss", "cost", "Cost", "rank", "dist")
"""So do the words that start with one of these, and those in capitals."""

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
        "an optimum over a set": r"\sup \inf",
        "a probability": r"\Pr",
        "a choice of sign": r"\pm \mp ±",
    }
)
BEYOND_NAMES = _spellings(
    {
        "an order of growth": r"O \mathcal{O} o \Theta \Omega \tilde{O} \mathcal{\tilde{O}}",
        "a probability": r"P \mathbb{P} \mathrm{Pr} \mathrm{Prob}",
    }
)
"""What these letters mean before a bracket, unless they are declared."""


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
