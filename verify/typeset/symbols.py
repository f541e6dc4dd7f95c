"""The characters and commands that can be typeset. Plain LaTeX with amssymb has them all."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from verify.typeset.nodes import Role

# Each entry is a character and its spellings, of which the first is the one that is written.
_TABLES: dict[Role, str] = {
    "ordinary": r"""
        α \alpha;β \beta;γ \gamma;δ \delta;ϵ \epsilon;ε \varepsilon;ζ \zeta;η \eta;θ \theta
        ϑ \vartheta;ι \iota;κ \kappa;λ \lambda \lamda;μ \mu;ν \nu;ξ \xi;π \pi;ρ \rho;ϱ \varrho
        σ \sigma;ς \varsigma;τ \tau;υ \upsilon;ϕ \phi;φ \varphi;χ \chi;ψ \psi;ω \omega
        Γ \Gamma;Δ \Delta;Θ \Theta;Λ \Lambda;Ξ \Xi;Π \Pi;Σ \Sigma;Υ \Upsilon;Φ \Phi;Ψ \Psi
        Ω \Omega;ℓ \ell;∇ \nabla;∂ \partial;∞ \infty;⊤ \top \intercal;⊥ \bot \perp;∀ \forall
        ∃ \exists;¬ \neg \lnot;∅ \emptyset \varnothing;… \ldots \dots \dotsc;⋯ \cdots \dotsb
        ⋮ \vdots;⋱ \ddots;† \dagger;′ \prime;/ /;. .;! !;? ?;| \vert |;‖ \Vert \|;% \%;# \#;& \&
        _ \_;□ \square \Box \qed;■ \blacksquare;✓ \checkmark;√ \surd;\ \backslash;$ \$""",
    "binary": r"""
        + +;− -;⋅ \cdot ·;× \times;÷ \div;± \pm;∓ \mp;∗ \ast *;⋆ \star;∘ \circ;⊙ \odot
        ⊗ \otimes;⊕ \oplus;∪ \cup;∩ \cap;∖ \setminus;∧ \wedge \land;∨ \vee \lor;∙ \bullet""",
    "relation": r"""
        = =;< < \lt;> > \gt;≤ \le \leq \leqslant;≥ \ge \geq \geqslant;≠ \ne \neq;≈ \approx
        ≡ \equiv;∼ \sim;≃ \simeq;∝ \propto;≪ \ll;≫ \gg;≺ \prec;≻ \succ;⪯ \preceq \preccurlyeq
        ⪰ \succeq \succcurlyeq;∈ \in;∉ \notin;⊂ \subset;⊆ \subseteq;⊃ \supset;⊇ \supseteq
        → \to \rightarrow \longrightarrow;← \gets \leftarrow;↦ \mapsto;⇒ \Rightarrow;⇐ \Leftarrow
        ⇔ \Leftrightarrow;⟹ \implies \Longrightarrow;⟺ \iff \Longleftrightarrow;∣ \mid
        ≜ \triangleq;≐ \doteq;≔ := \coloneqq \coloneq""",
    "punctuation": r", ,;: \colon :",
    "large": r"∑ \sum;∏ \prod;∫ \int;⋃ \bigcup;⋂ \bigcap",
}
_ENTRIES = [
    (role, entry.split())
    for role, table in _TABLES.items()
    for line in table.strip().splitlines()
    for entry in line.split(";")
] + [("punctuation", [";", ";"])]
COMMANDS: dict[str, str] = {entry[0]: entry[1] for _, entry in _ENTRIES}
ROLES: dict[str, Role] = {entry[0]: role for role, entry in _ENTRIES}
CHARACTERS = {spelling: entry[0] for _, entry in _ENTRIES for spelling in entry}

BRACKETS = {
    "(": ("(", "("),
    ")": (")", ")"),
    "[": ("[", "["),
    "]": ("]", "]"),
    "{": (r"\lbrace", r"\lbrace"),
    "}": (r"\rbrace", r"\rbrace"),
    "⟨": (r"\langle", r"\langle"),
    "⟩": (r"\rangle", r"\rangle"),
    "⌊": (r"\lfloor", r"\lfloor"),
    "⌋": (r"\rfloor", r"\rfloor"),
    "⌈": (r"\lceil", r"\lceil"),
    "⌉": (r"\rceil", r"\rceil"),
    "|": (r"\lvert", r"\rvert"),
    "‖": (r"\lVert", r"\rVert"),
}
"""Each with its command where it opens, and where it closes."""
PARTNERS = {"(": ")]", "[": "])", "{": "}", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉", "|": "|", "‖": "‖"}

FONTS = ("mathbf", "boldsymbol", "mathbb", "mathcal", "mathfrak", "mathsf")
BRACES = ("underbrace", "overbrace")
ACCENTS = {
    "hat": "\u0302",
    "bar": "\u0304",
    "tilde": "\u0303",
    "dot": "\u0307",
    "ddot": "\u0308",
    "check": "\u030c",
    "vec": "\u20d7",
}
STYLED_LETTERS = {
    **dict.fromkeys("ℝℕℤℚℂℙ𝔼", "mathbb"),
    **dict.fromkeys("𝟎𝟏𝟙", "mathbf"),
}
_NAMED = "log ln exp det sin cos tan sinh cosh tanh arctan arg dim ker Pr"
WITH_LIMITS = frozenset(["max", "min", "sup", "inf", "lim"])
OPERATORS = frozenset(_NAMED.split()) | WITH_LIMITS
NAME = re.compile("[A-Za-z][A-Za-z0-9]*")

ALIASES = {
    **dict.fromkeys([r"\dfrac", r"\tfrac", r"\cfrac"], r"\frac"),
    **dict.fromkeys([r"\textrm", r"\textit", r"\textbf", r"\textnormal", r"\mbox"], r"\text"),
    **dict.fromkeys([r"\mathbbm", r"\mathds"], r"\mathbb"),
    **{rf"\{name.title()}": rf"\{name}" for name in ACCENTS},
    **{rf"\{letter}": symbol for letter, symbol in zip("RNZE", "ℝℕℤ𝔼", strict=True)},
    r"\bm": r"\boldsymbol",
    r"\mathscr": r"\mathcal",
    r"\widehat": r"\hat",
    r"\widetilde": r"\tilde",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
}
LOOKS = re.compile(r"\s|\\(?:!|displaystyle|textstyle|limits|nolimits|nonumber|notag|qedhere)")
SPACES = {r"\quad": True, r"\qquad": True, "~": False} | {"\\" + c: False for c in ",;: \n"}
MATRICES = {"matrix": ("", ""), "pmatrix": "()", "bmatrix": "[]", "vmatrix": "||"}
MATRICES |= {"Vmatrix": "‖‖", "array": ("", ""), "cases": ("{", "")}


def script_kind(character: str) -> str:
    """`super` for ², `sub` for ₜ, and otherwise nothing."""
    kind = unicodedata.decomposition(character).partition(" ")[0]
    return kind[1:-1] if kind in ("<super>", "<sub>") and character not in "™℠ªº" else ""


def scripted(text: str) -> Iterator[tuple[str, str]]:
    """Runs of text by `script_kind`, the small ones in ordinary characters, which fonts have."""
    for kind, run in groupby(text, script_kind):
        characters = "".join(run)
        yield kind, unicodedata.normalize("NFKC", characters) if kind else characters


def visible(text: str) -> str:
    """With escapes in place of characters that are unseen, or that would steer a program."""
    return "".join(
        ascii(character)[1:-1]
        if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Cn", "Zl", "Zp")
        else character
        for character in text.replace("\t", " ")
    )
