"""The English words that say what a thing is. The patterns are written as in `cues`."""

import re

ORTHONORMAL_COLUMNS = r"columns of § are orthonormal"
THE_MINIMUM = r"the (?:global )?(?:minimum|optimum) (?:of|for)"
MAY_BE_LOCAL = r"a minimum"
ON_A_DOMAIN = r"(?:on|over|in) (?:the interval |all of )?(§)"
DENOTED = r"(?:of § )?(?:, )?(?:is )?(?:denoted|written|called)(?: by| as)?"
SAYING_OF_A_FORMULA = r"§ (?:is|are|has|have|equals?|exceeds?)"
AN_OBJECT = r"(?:of|for|to|from|at|on) (§)"
APPOSITION = r"§ (?:for|as|,) (?:a|an|the)"
VERB = r"be|is|are|have|has|being|denotes?|to be"
BEFORE_A_NOUN = rf"(?:(?:{VERB}) )?(?:(?:a|an|the|our|called) )+(?:\w+ )?"
SINGULAR = r"is|has|denotes|be an?|be the"
_CONSTANT = r"(§|\d[\d.]*)"
_WITH_CONSTANT = r"with (?:parameter|constant|modulus) (§)"
_LIPSCHITZ = r"lipschitz(?: continuous)?"
_OPTIMUM = (
    r"(?:global )?(?:(?:mini|opti)mi[sz]er|minimum(?: point)?|optimum) (?:of|for) (§)"
    r"(?! (?:over|on) (?:the|a) | subject| with §| such that| s\.t\.| satisfying| under| among)"
)
ENDS_IN_AN_OPTIMUM = rf"{_OPTIMUM}(?= $)"
_AFTER_A_VERB = r"(?:(?<= be )|(?<= is )|(?<= are )|(?<= also )|(?<= both ))"
_OF_A_NUMBER = (
    r"(?= $| [,;:.§]| (?:and|with|for|real|reals|number|scalar|constant|integer|parameter|step"
    r"|stepsize|learning|weight|coefficient|regulari[sz]ation|variable|random|function|vector"
    r"|hyperparameter|temperature|penalty"
    r"|entries|value|quantity|amount|factor|threshold|tolerance|radius|throughout|too)s? )"
)
"""Before other words a sign is part of a name, as in "the negative log-likelihood"."""
TRAITS = {
    "strongly convex": rf"{_CONSTANT} strongly convex|strongly convex {_WITH_CONSTANT}",
    "smooth": (
        rf"{_CONSTANT} (?:smooth|lipschitz (?:continuous )?gradients?|lipschitz smooth)"
        rf"|smooth {_WITH_CONSTANT}"
    ),
    "lipschitz": rf"{_CONSTANT} {_LIPSCHITZ}|{_LIPSCHITZ} {_WITH_CONSTANT}",
    "strictly convex": r"strictly convex",
    "convex": r"convex(?! derivative| gradient| conjugate)",
    "concave": r"concave",
    "twice differentiable": r"twice (?:continuously )?differentiable",
    "differentiable": r"(?:continuously )?differentiable",
    "nondecreasing": r"non ?decreasing",
    "unique minimiser": rf"(?:unique|only) {_OPTIMUM}|uniquely minimi[sz]es (§)",
    "minimiser": rf"{_OPTIMUM}|minimi[sz]es? (§)",
    "stationary": r"(?:stationary|critical) point of (§)",
    "positive semidefinite": r"(?:symmetric (?:, |and )?)?(?:positive semi ?definite|psd)",
    "positive definite": r"(?:symmetric (?:, |and )?)?positive definite|spd",
    "skew-symmetric": r"(?:skew|anti) ?symmetric",
    "symmetric": r"symmetric",
    "invertible": r"invertible|non ?singular",
    "orthonormal columns": r"orthonormal columns",
    "an orthogonal projection": r"orthogonal (?:projection|projector)(?: matrix)?",
    "orthogonal": r"orthogonal(?! to| columns| rows| vectors| complement)|orthonormal(?= matri)",
    "square": rf"{_AFTER_A_VERB}square|square(?= matri)",
    "diagonal": r"diagonal",
    "idempotent": r"idempotent",
    "full column rank": r"(?:of )?full column rank|linearly independent columns",
    "full row rank": r"(?:of )?full row rank|linearly independent rows",
    "one-hot": r"one hot(?: encoded| encoding| vectors?)?",
    "a probability vector": r"(?:probability|stochastic) vectors?",
    "unit": r"unit (?:vectors?|norm|length)",
    "positive integer": r"positive integers?",
    "natural": r"natural numbers?|non ?negative integers?",
    "integer": r"integers?",
    "positive": rf"{_AFTER_A_VERB}(?:strictly )?positive|(?:strictly )?positive{_OF_A_NUMBER}",
    "nonnegative": r"non ?negative",
    "negative": rf"{_AFTER_A_VERB}(?:strictly )?negative|(?:strictly )?negative{_OF_A_NUMBER}",
    "nonzero": r"non ?zero",
    "number": r"(?:real )?(?:numbers?(?! of)|scalars?)|reals",
    "matrix of shape": r"(§)(?= (?:(?!is |are |be |and |a |an |the )[a-z]+ ){0,3}matri(?:x|ces) )",
    "uniform": (
        r"(?:(?:drawn|chosen|sampled|distributed|picked|selected) )?uniform(?:ly)?"
        r"(?: distributed| at random)? (?:on|from|over|in) (§)"
    ),
    "iid": r"i\.i\.d\.?|iid|independent (?:and |, )?identically distributed",
    "independent": r"independent(?:ly)?(?! of| given| condition)",
    "random variable": r"random variables?",
    "random": r"(?<!at )random(?: vectors?| matri(?:x|ces))?",
    "centred": r"zero mean|mean (?:zero|0)",
    "mean": r"(?:mean|expectation) (§)(?! (?:is|has|satisfies) )",
    "variance": r"(?:variance|covariance(?: matrix)?) (§)",
    "in": r"in (§)",
}
THE_DIAGONAL = (
    r"(?:have|has|with|its|whose|the|zero) (?:\w+ ){0,2}diagonal(?! (?:\S+ ){0,2}matri| §)"
)
"""Here the word is a noun."""
TRAITS_OF_SHAPES = ("in", "matrix of shape", "number", "square")
TRAITS_OF_ENTRIES = ("one-hot", "a probability vector", "unit")
TRAITS_OF_FUNCTIONS = [
    name for name in TRAITS if re.search("con[vc]|smooth|lips|differ|decr", name)
]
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
        ", : ; ∎ □ ■ "
        "and also both each all that with as by now further arbitrary fixed given defined "
        "real valued square matrix vector function map point points constant constants parameter "
        "parameters variable step size stepsize learning rate weight weights data dataset design "
        "label labels target targets feature features input inputs sample samples loss objective "
        "initial starting iterate iterates index indices regularisation regularization strength "
        "coefficient coefficients direction column following follows holds hold "
        "bias intercept offset response responses observation observations output outputs "
        "prediction predictions training test model momentum threshold dimension current new "
        "logit logits score scores embedding embeddings cost hyperparameter "
        "throughout moreover additionally addition too again still indeed clearly"
    )
)
CHANGES_THE_LOGIC = _words("not no non never neither nor or either unless except cannot")
CHANGES_THE_LOGIC |= {
    f"{verb}n{mark}t" for verb in _words("do does did is are was ca wo need must") for mark in "'’"
}
UNSETTLING = _words("whether fails wrong false say resp. want wish possibly maybe")
"""A Let or an Assume with one of these does not simply state its formulas."""
BREAKS_A_PHRASE = _words("we of in on at to for from which can if when so then it this")
"""An adjective before one of these is not about a formula after it."""
QUALIFYING = _words(
    "almost nearly locally quasi log approximately piecewise block jointly weakly semi "
    "local conditionally linearly pairwise zero off"
)
"""A trait means something else after one of these."""
CONSTRAINING = _words(
    "identity zero unit ones eigenvalue eigenvalues eigenvector eigenvectors singular rank "
    "solution solutions minimum minimiser minimizer maximum maximiser maximizer optimum optimal "
    "largest smallest best mean average covariance variance gradient hessian inverse transpose "
    "projection rotation permutation orthonormal normalised normalized centred centered skew "
    "triangular stochastic probability probabilities distribution gaussian normal bounded sorted "
    "distinct equal same smooth lipschitz strongly linear affine increasing decreasing binary "
    "sum product norm sigmoid softmax gram standard basis small large even odd number "
    "kernel laplacian distance residual difference adjacency correlation hat jacobian centering"
)
