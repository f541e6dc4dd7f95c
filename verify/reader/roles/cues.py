"""Every English word that the reader acts on.

A pattern matches whole lower-case words with one space between them, and § is a formula.
"""

import re
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal[
    "let", "assume", "where", "for all", "for", "if", "reason", "conclusion", "narration"
]

STARTS_A_SENTENCE = frozenset(
    {"Let", "Define", "Assume", "Suppose", "Given", "Fix", "Consider"}
    | {"Then", "Hence", "Thus", "Therefore", "Claim"}
)
LEAD_IN = r"(?:(?:now|next|also|further|furthermore|moreover|first|finally|and|here|\d+) (?:, )?)*"
_WE = r"(?:(?:let us|let['’]s|we(?: will)?) (?:(?:now|also|further|first) )?)?"
OPENINGS: dict[Kind, str] = {
    "let": rf"{_WE}(?:given|fix|consider)(?: that)?",
    "conclusion": r"then|hence|thus|therefore|claim(?: \d\S*)?(?: :)?",
    "if": r"with(?= §)",
}
CLAUSES: dict[Kind, str] = {
    "let": rf"{_WE}(?:define|let(?! us| me))",
    "assume": rf"{_WE}(?:assume|suppose)(?: that)?",
    "for all": r"for (?:all|every|any|each)",
    "for": r"for(?= §)",
    "where": r"where(?= §)",
    "if": r"if|when|whenever|provided(?: that)?|assuming(?: that)?|as long as",
}
CONCLUDING = (
    r"then|so(?! that)|hence|thus|therefore|we (?:have|get|obtain|find|see)(?: that)?"
    r"|it (?:holds|follows)(?: that)?|(?:show|prove) that"
)
REASON = r"since|because|using|by|as|where|which"
SUCH_THAT = r"such that|so that|s\.t\.|satisfy|satisfies|satisfying|with(?= § (?:$|[,.]|and|for))"
BEFORE_A_GIVEN_DISPLAY = r"and|that|by|as|with|where|be|is|via|if|when|define|let|assume|suppose"
ANNOUNCES_A_DISPLAY = r"satisf\w+|following|follows|given by|defined|recurrence|update|iterates?"
BEYOND = (
    r"iff|if and only if|only if|there (?:exists?|is|are) (?:\w+ )*§|for some|§ (?:, )?or §"
    r"|subject to|otherwise"
)
NOT_ASSERTED = (
    r"set(?:ting|s)? (?:\S+ )*(?:to|equal) (?:zero|0|§)|solv(?:e|es|ing)|equating"
    r"|we (?:need|require)(?! to)|not (?:true|hold)|false|wrong|contradiction"
)

VERB = r"be|is|are|have|has|being|denotes?|to be"
SINGULAR = r"is|has|denotes|be an?|be the"
_CONSTANT = r"(§|\d[\d.]*)"
_WITH_CONSTANT = r"with (?:parameter|constant|modulus) (§)"
_LIPSCHITZ = r"lipschitz(?: continuous)?"
_OPTIMUM = r"(?:global )?(?:minimi[sz]er|minimum(?: point)?) (?:of|for) (§)"
TRAITS = {
    "strongly convex": rf"{_CONSTANT} strongly convex|strongly convex {_WITH_CONSTANT}",
    "smooth": (
        rf"{_CONSTANT} (?:smooth|lipschitz (?:continuous )?gradients?|lipschitz smooth)"
        rf"|smooth {_WITH_CONSTANT}"
    ),
    "lipschitz": rf"{_CONSTANT} {_LIPSCHITZ}|{_LIPSCHITZ} {_WITH_CONSTANT}",
    "strictly convex": r"strictly convex",
    "convex": r"convex",
    "concave": r"concave",
    "twice differentiable": r"twice (?:continuously )?differentiable",
    "differentiable": r"(?:continuously )?differentiable",
    "nondecreasing": r"non ?decreasing",
    "unique minimiser": rf"(?:unique|only) {_OPTIMUM}|uniquely minimi[sz]es (§)",
    "minimiser": rf"{_OPTIMUM}|minimi[sz]es? (§)",
    "stationary": r"(?:stationary|critical) point of (§)",
    "positive semidefinite": r"(?:symmetric (?:, |and )?)?(?:positive semi ?definite|psd)",
    "positive definite": r"(?:symmetric (?:, |and )?)?positive definite|spd",
    "symmetric": r"symmetric",
    "invertible": r"invertible|non ?singular",
    "orthogonal": r"orthogonal(?! to)",
    "diagonal": r"diagonal",
    "idempotent": r"idempotent",
    "full column rank": r"(?:of )?full column rank|linearly independent columns",
    "full row rank": r"(?:of )?full row rank|linearly independent rows",
    "orthonormal columns": r"orthonormal columns",
    "unit": r"unit (?:vectors?|norm|length)",
    "positive integer": r"positive integers?",
    "natural": r"natural numbers?|non ?negative integers?",
    "integer": r"integers?",
    "positive": r"(?:strictly )?positive",
    "nonnegative": r"non ?negative",
    "negative": r"(?:strictly )?negative",
    "nonzero": r"non ?zero",
    "number": r"(?:real )?(?:numbers?(?! of)|scalars?)|reals",
    "matrix of shape": r"(§) matri(?:x|ces)",
    "uniform": (
        r"(?:(?:drawn|chosen|sampled|distributed) )?uniform(?:ly)?(?: distributed| at random)?"
        r" (?:on|from|over|in) (§)"
    ),
    "iid": r"i\.i\.d\.?|iid|independent (?:and |, )?identically distributed",
    "independent": r"independent(?:ly)?(?! of)",
    "random variable": r"random variables?",
    "random": r"random(?: vectors?| matri(?:x|ces))?",
    "centred": r"zero mean|mean (?:zero|0)",
    "mean": r"(?:mean|expectation) (§)",
    "variance": r"(?:variance|covariance(?: matrix)?) (§)",
    "in": r"in (§)",
}
ANY_TRAIT = "|".join(TRAITS.values())


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\S+", text))


ARTICLES = _words("a an the some any two three")
NAMING = _words("the our count counts represent represents")
"""What follows one of these only names a thing: "the step size"."""
PLURALS = _words("matrices vectors functions numbers scalars variables")
FILLERS = (
    ARTICLES
    | PLURALS
    | _words(
        ", : ; and also both each all that with as by now further arbitrary fixed given defined "
        "real valued square matrix vector function map point points constant constants parameter "
        "parameters variable step size stepsize learning rate weight weights data dataset design "
        "label labels target targets feature features input inputs sample samples loss objective "
        "initial starting iterate iterates index indices regularisation regularization strength "
        "coefficient coefficients direction column following follows holds hold everywhere "
        "throughout moreover additionally addition too again still indeed clearly"
    )
)
CHANGES_THE_LOGIC = _words("not no non never neither nor or either unless except t cannot")
CONSTRAINING = _words(
    "identity zero unit ones eigenvalue eigenvalues eigenvector eigenvectors singular rank "
    "solution solutions minimum minimiser minimizer maximum maximiser maximizer optimum optimal "
    "largest smallest best mean average covariance variance gradient hessian inverse transpose "
    "projection rotation permutation orthonormal normalised normalized centred centered skew "
    "triangular stochastic probability probabilities distribution gaussian normal bounded sorted "
    "distinct equal same smooth lipschitz strongly linear affine increasing decreasing binary "
    "sum product norm sigmoid softmax gram standard basis small large even odd number"
)
