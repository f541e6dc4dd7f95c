"""The English words that say what a sentence does with its formulas.

A pattern matches whole lower-case words with one space between them, and § is a formula.
"""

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
_HOW = (
    r"instead|conversely|in addition|(?:to|on) the contrary"
    r"|(?:for|towards?|by(?: way of)?) (?:a |the sake of )?contradiction"
)
_WE_HAVE = r"(?: we (?:have|know)(?: that)?)?"
OPENINGS: dict[Kind, str] = {
    "let": rf"{_WE}(?:given(?! (?:the above|this|these) )|fix|consider)(?: that)?",
    "conclusion": (
        r"then|hence|thus|therefore|so(?= (?:, )?§ $)|claim(?: \d\S*)?(?: :)?"
        r"|(?:we (?:want|need|have) to|we will|let us) (?:show|prove)(?: that)?(?= §)"
    ),
    "if": r"with(?= §)",
}
CLAUSES: dict[Kind, str] = {
    "let": rf"{_WE}(?:define|let(?! us| me))",
    "assume": rf"{_WE}(?:assume|suppose)(?: (?:, )?(?:{_HOW})(?: ,)?)?(?: that)?{_WE_HAVE}",
    "for all": r"for (?:all|every|any|each)",
    "for": r"for(?= (?:(?:strictly )?(?:positive|negative) |non ?(?:negative|zero) )?§)",
    "where": r"where(?= §)",
    "if": (
        r"(?<!see )(?<!check )(?<!is zero )(?<!vanishes )(?:if|when)|whenever|provided(?: that)?"
        r"|assuming(?: that)?|as long as"
    ),
}
CONCLUDING = (
    r"then|so(?! that)|hence|thus|therefore|we (?:have|get|obtain|find|see)(?: that)?"
    r"|it (?:holds|follows)(?: that)?|(?:show|prove) that"
)
_SO = r"so|hence|thus|therefore"
CONCLUDING_FURTHER = rf"(?:{_SO})(?= §)"
OBSERVING = (
    r"(?:note|observe|notice|recall) that|it is \w+ that|we (?:can|may)|expand"
    r"|the following (?:\w+ )?holds|compute"
)
"""After a comma or "and", these end a Let."""
COMMENTING = r"which|whose|typically|usually|often|e\.g\."
NEW_SUBJECT = r"(?:the|its|their) (?:\w+ ){1,4}(?:§ )?(?:is|are|becomes?|reads?|equals?|holds?)"
"""After a comma or a semicolon, this starts the main clause of "Given …, the gradient is …"."""
REASON = r"since|because|using|by|as(?! (?:an? )?(?:random|i\.i\.d|independent))|where|which"
SUCH_THAT = r"such that|so that|s\.t\.|satisfy|satisfies|satisfying|with(?= § (?:$|[,.]|and|for))"
BEFORE_A_GIVEN_DISPLAY = (
    r"and|that|by|as|with|where|be|is|via|if|when|whenever|provided|define|let|assume|suppose"
)
ANNOUNCES_A_DISPLAY = r"satisf\w+|following|follows|given by|defined|recurrence|update|iterates?"
EXISTING = r"there (?:\w+ )?(?:exists? (?:\w+ )*§|(?:is|are) (?:\w+ )*§(?= \S))|for some"
JOINING = r"iff|if and only if|only if|§ (?:, )?or §|subject to|(?<=§ )otherwise"
NOT_EACH = r"(?:some|at least one|one of the|most|even|odd|(?:sufficiently )?large) §"
BEYOND = f"{EXISTING}|{JOINING}"
WARNING = (
    r"mistake|fallacy|misconception|tempting|conjecture|naive(?:ly)?|disprove|counter ?example"
)
NOT_ASSERTED = (
    rf"not (?:true|hold|valid|correct)|false|wrong|incorrect|fails|impossible|whether|{WARNING}"
)
IN_GENERAL = r"in general|generally|usually|typically"
SOLVING = (
    r"set(?:ting|s)? (?:\S+ ){0,12}(?:to|equals?) (?:be )?(?:zero|0|§)|equat(?:e|ing)"
    r"|solv(?:e|es|ing)(?! (?:the|this) (?:problem|exercise|question))"
    r"|(?:gradient|derivative)s? (?:\S+ ){0,6}vanish(?:es)?"
    r"|first order (?:optimality )?conditions? for"
    r"|(?:stationarity|optimality) conditions?|(?:is|are|be) (?:equal to )?zero"
    r"|(?:vanish(?:es)?|(?:mini|maxi)m(?:i[sz]ed|um is(?: attained| achieved)?)) (?:at|by|when)"
    r"|(?:mini|maxi)mi[sz]ing over"
)
WISHING = (
    r"we (?:need|require|want|wish|seek|would like|demand|impose)"
    r"(?! to| (?:\w+ ){1,2}(?:identity|inequality|lemma|fact|result|bound))"
    r"|to (?:achieve|ensure|guarantee)|subject to|constraints? :|\?"
)
NAMING_A_CONDITION = (
    r"(?:the|an?) (?:\w+ )?equations? (?:§|:|is|are|reads?)|normal equations|the system"
    r"|find (?:all|the)|at (?:the |an? )?(?:optimum|minimum|maximum|convergence|solution)"
    r"|(?:condition|constraint|criterion)s?|boundary is|slackness|kkt"
    r"|so (?:small|large) that|(?:our|the|a) (?:\w+ )?model(?= is| :| §)|forward pass"
    r"|we are given|by assumption|is equivalent to|^from(?= §)"
    r"|must (?:satisfy|obey|fulfil+)|suffices|(?:is|be) (?:sufficient|enough|necessary)"
    r"|(?<!as )(?<!the )requir\w+(?! the )"
    r"|(?:take|choose|pick|put|select|until|unless|once)(?: :)?(?= §)"
    r"|(?:find|take|choose|pick|select) (?:\S+ ){1,5}(?:such|so) that"
    r"|(?:the|an?) (?:\w*plane|line|curve|circle|ellips\w+|sphere|surface|region|set|half ?space)"
    r"(?= §| is §)"
    r"|(?:at|for) (?:an?|the) (?:(?:stationary|critical|fixed) point|minimum|maximum|optimum)|foc"
    r"|(?:substituting|plugging in)(?= § (?:, )?(?:we|in|into|gives) )|generated (?:by|as)"
    r"|equations? for"
    r"|for convergence|is orthogonal to the|boundary :|eigenvalues? :|(?<!§ )satisf(?:y|ies)(?= §)"
)
"""The display may be one that only some values meet."""
GIVING_A_VALUE = r"(?:the|our) (?:\w+ ){1,5}(?:is|are)(?= (?:: )?§)|computes|predicts|outputs"
_A_CASE_IN_WORDS = (
    r"^(?:if|when|whenever)(?! we | you | one | \w+ing )(?: \w+){2,8}(?= ,)|^without \w+(?= ,)"
    r"|(?:in|for) the (?!general )\w+ case|(?:off|on|for) (?:the )?diagonal"
    r"|^(?:for|on) (?:an? |the )?(?:positive|negative) \w+(?= ,)"
)
_SAYING_OF_A_THING = (
    r"(?:(?:with|given|under|taking|assuming|restricting to|for|on|in) "
    r"(?:(?:an?|the|that|assumption|case|§|is|to|be) ){0,6}|§ being )"
)
_SYMMETRIC = r"symmetr\w+|self adjoint|hermitian|psd|covariance(?= matri)"
_HEDGING = (
    r"(?:not|cannot|never) (?:the case|have|conclude|say|follow|write|imply|mean|claim|deduce)"
    r"(?: that)?(?: :)? §"
    r"|(?:might|can happen|possible that|possibly|perhaps|sometimes|hope|ideally|reject|rule out"
    r"|beware|often write|check if|goal is to make)(?= (?:\S+ ){0,4}§)"
    r"|(?<=§ )(?:may fail|only some\w*)"
)
RESTRICTING = {
    _HEDGING: (),
    r"at the origin(?= §| , §| , we)|(?<=§ )(?:, )?at the origin": (),
    rf"{_SAYING_OF_A_THING}(?:orthogonal|diagonal|invertible|(?:positive )?(?:semi ?)?definite)"
    r"(?= ,| $| §| matri| setting)": (),
    _A_CASE_IN_WORDS: (),
    r"(?:dropp|absorb)ing (?:\w+ ){0,2}(?:constant|factor)s?|approximation is": (),
    r"commut(?:e|es|ing)|normali[sz](?:e|ing)|(?:positive|negative|special) case|unit interval": (),
    r"in the (?:unit )?(?:ball|simplex|box|cube|interval|region)": (),
    r"near (?:the origin|zero|§)|(?:first|second|higher) order(?= ,| terms| §)|base 2|on §": (),
    r"up to (?:an? |additive )*constants?|assumptions? :|without loss of generality|wlog": (),
    r"^otherwise|base case|for simplicity|in (?:one|two|three) dimensions?": (),
    r"(?:ignor|neglect|omitt)ing|to (?:first|second|leading) order|bits": (),
    r"for (?:all )?(?:sufficiently |very )?(?:large|small)|(?:large|small) enough": (),
    r"§ (?:is|was) arbitrary": (),
    r"(?:symmetric|positive|negative|definite|orthogonal|invertible|convex) § (?:and|,) §": (),
    r"^choosing|(?:this|that|our) choice": (),
    r"independence|uncorrelated|correlation|for independent": ("iid", "independent"),
    r"orthogonality|orthonormality": ("orthogonal", "orthonormal columns"),
    r"cent(?:e?r)ing": ("centred",),
    r"convexity": ("convex", "strictly convex", "strongly convex", "concave"),
    r"smoothness|lipschitz continuity|lipschitzness": ("smooth", "lipschitz"),
    rf"{_SAYING_OF_A_THING}(?:{_SYMMETRIC})|symmetry of": (
        "symmetric",
        "positive definite",
        "positive semidefinite",
    ),
}
"""Words that may limit a claim, each with the traits that would make it a mere reminder."""
RESTRICTING_IN_A_REMARK = RESTRICTING | {
    r"if|when|assum\w+|only|unless|except|approx\w*|at|positive(?! semi| def)|non ?negative": (),
    r"symmetr\w+": ("symmetric", "positive definite", "positive semidefinite"),
    r"(?:semi ?)?definite|psd": ("positive definite", "positive semidefinite"),
    r"ortho\w+": ("orthogonal", "orthonormal columns", "an orthogonal projection"),
    r"independent|i\.i\.d\.?|iid": ("iid", "independent"),
    r"convex": ("convex", "strictly convex", "strongly convex", "concave"),
    r"diagonal|idempotent|unit|cent(?:e?re?d)|zero mean|unbiased|normali[sz]ed": (),
}
"""Few words stand beside a formula, so more of them count there."""
LOCATING = r"at|choose|take|pick|set|put|substitute|plug in|fix|try|use|choice is"
"""A name's formula after one of these is a value that is chosen, and no claim."""
_CHOOSING_IT = r"(?:tak|sett|choos|putt|lett|pick|fix|suppos)ing"
BEFORE_A_CIRCUMSTANCE = (
    rf"{_CHOOSING_IT}|(?:substitut|insert|impos|requir|writ|assum)ing|plugging(?: in)?|used"
    r"|(?:given|recalling|under the (?:assumption|condition))(?: that)?"
    rf"|(?:^|(?:[,;:§]|then|{_SO}|and|equality|tight|evaluat\w+) )"
    r"(?:with|at|under|from|once)"
    r"|wherever|so long as|(?:thanks|due|owing|restrict\w*|speciali[sz]\w+) to|in view of|consider"
    r"|(?:the|in) case|regime|the choice|the point|(?:step ?size|learning rate)(?: of)?"
)
"""The formula after one of these is given, as in "Hence, setting a = 1, we get …"."""
AFTER_A_CIRCUMSTANCE = (
    r"(?:, )?(?:(?:we|one) (?:\w+ )?(?:have|gets?|obtains?|find|see)|gives|yields)"
)
_THE_LAST_STEP = r"(?:all )?this|here|it|(?:in )?the(?: \w+){1,2}"
LOOKING_BACK = (
    rf"^(?:{_THE_LAST_STEP}) (?:\w+ ){{0,2}}"
    r"(?:use[sd]?|took|assume[sd]|because|since|follows from|relies on|due to)"
    r"(?= (?:\w+ ){0,3}§)"
    r"|^(?:here|indeed ,|of course|in the last \w+|the reason is that|we (?:used|took|assumed|use)"
    r"|(?:recall|remember|note|notice)(?: that)?) §(?: and §)*(?: here)?(?= $)"
)
QUALIFYING_A_CLAIM = (
    r"almost|approximately|roughly|asymptotically|eventually|locally|near|only|except|unless|at"
    r"|means|gives|yields|requires|leads|has|have|can|must|needs|defines|describes"
    r"|(?:is|are) (?!(?:\w+ )?(?:true|proved|clear|obvious|shown|valid))\w+"
    r"|(?:with|in) (?:high )?(?:probability|expectation)|on average|up to|in the limit"
)
"""After an inline formula, these make it a thing that is spoken of, or limit it."""
OPENS_A_LIST = r"following|these|conditions|:|^\d+(?= $)|^§(?= $)"
_OF_A_STEP = (
    r"holds?|true|valid|defined|exists?|sense|works|follows|correct|allowed|possible|justified"
    r"|applies|fine|shown?|proved?|satisfied|converges?|finite|invertible|step|uses?|needs|requires"
    r"|guaranteed|ensured|obtained"
)
AFTERWORD = (
    r"(?:(?:with|and) (?:the )?(?:strict )?(?:in)?equality|equality|in particular|especially|even"
    r"|for (?:example|instance)|e\.g\.|(?:which|this|it) is (?:tight|strict|sharp|attained|an \w+))"
    r" (?:\w+ ){0,3}(?:if|iff|when|whenever|for|at)(?! (?:all|any|every|each) )"
)
"""The condition after these words is not one of the claim before them."""
NEW_CLAUSE = (
    r"(?:which|and (?:it|this|the|both|strictly|strongly|§(?= if| when| for))|(?:where|with) the"
    r"|tight|attained|not only|as we can)"
    rf" (?:(?!(?:{_OF_A_STEP}) )(?:\w+|§) ){{0,6}}?(?:if|iff|when|whenever|for(?= §)|(?<=is )where)"
)
"""Straight after a claim, these have a condition of their own too."""
SAYING_MORE = (
    r"(?!where )(?:\S+ ){0,6}?(?:equal\w*|tight|strict|sharp|attained|zero|vanish\w*|definite"
    r"|(?:mini|maxi)m\w+|(?:larg|small)est|reduces|simplifies|even|not only)"
)
"""An afterword without one of these may still give the case in which the claim holds."""
CONDITION = r"if|when|whenever|provided|assuming|as long as|implies|(?<=is )where|for(?= §)"
LASTING = r"let(?! us)|assume|suppose|where|for(?= all| every| any)"
"""A condition after one of these outlives its sentence."""
CHOOSING_A_CASE = rf"(?:with|given|{_CHOOSING_IT})(?= §)"
OPENS_A_CASE = (
    rf"(?:in particular (?:, )?)?(?:if|when|assuming|for(?= §| all| every| any)|{CHOOSING_A_CASE})"
    r"|(?:(?:we|now) ){0,2}(?:let(?! us)|assume|suppose)"
)
OPENS_WITH_A_LIMIT = r"with|for(?! all| every| any)|by|since|because|using|on"
OTHER_CASE = r"otherwise|else|in general|in the (?:other )?case|for the inductive"
UP_TO_A_CASE = rf"(?:(?:is|are) (?:\w+ ){{1,2}}?|, )?(?:{CONDITION}|{LASTING}|otherwise)"
A_REASON_AFTER_IT = r"§ (?:, )?(?:since|because|using) §"
BACK_TO_THE_CLAIM = r", (?:for all|where|provided|assuming|and(?= §))"
_JOINING_WORD = r"[,;]|and|but|while|whereas|always|so(?! that)|hence|thus|therefore"
JOINING_WORDS = rf"(?:{_JOINING_WORD})(?: (?:{_JOINING_WORD}))*"
JOINT = rf"{JOINING_WORDS}|(?<=§ )(?:{OTHER_CASE}|{AFTERWORD}|{NEW_CLAUSE})"
GOING_FROM_A_RESULT = rf"{_SO}|means|giv\w+|yield\w+"
GIVING_A_RESULT = r"is|are|becomes?|gives|yields|reads|equals"
ADDING_TO_A_RESULT = r"(?:, )?(?:which|as|so|and|where|since|because)"
SET_OFF = rf"(?:, and|;)(?: (?:{_SO}))?|and (?:{_SO})"
A_FURTHER_ITEM = rf"{SET_OFF}|and|,"
A_FURTHER_STEP = rf"§ (?:, )?(?:and )?(?:{_SO}) §"
MAIN_CLAUSE = r"then|we (?:have|get|obtain|find|see)"
GOING_ON = r"hence|thus|therefore|so|moreover|also"
CLAIMING = r"claim|(?:show|prove|verify) that|to (?:show|prove)"
INSISTING = rf"for (?:all|every|any|each)|{CLAIMING}"
STATING = (
    r"we (?:\w+ )?(?:have|get|obtain|know|see|find|conclude)|it (?:follows|holds)|recall|note that"
    r"|gives|yields|implies|says"
)
DERIVING = r"we (?:\w+ )?(?:have|get|obtain|find|conclude)|it follows|this (?:gives|yields)"
HOLDING = (
    rf"{STATING}|satisf\w+|holds?|such that|assum\w+|conditions?|constraints?|propert\w+|fact"
    r"|noting"
)
SUBJECT_TO = r"subject to|s\.t\.?(?= (?:, )?§)"
IMAGINING = r"would|could|might|whether|example|instance|e\.g\.|until|unless|achieve|needs?|versus"
STATING_A_GIVEN = r"assume|suppose|let|given"
CHOOSING = r"choos(?:e|ing)|choice|set(?:ting)?|tak(?:e|ing)|pick(?:ing)?|initial\w*|start\w*"
UPDATING = r"updat\w+|descent|momentum|iterat\w+|repeat\w*|step|rule"
INDUCTION = r"inducti\w+"
INDUCTIVE_STEP = rf"{INDUCTION} step"
DEFINING_A_PROPERTY = (
    r"(?:is|are) (?:(?:called|said to be) (?:\S+ ){1,5}|(?:§ )?(?:(?!and )\w+ ){1,3})"
    r"(?:, )?(?:if|whenever)|we (?:say|call) (?:\S+ ){1,12}if"
)
SUPPOSING = r"assume|suppose"
MOVING_ON = r"now|next|(?:suppose|assume) now"
ADDING = r"in addition|additionally|also|further(?:more)?|moreover"
DROPPING = r"drop(?:ping)? (?:this|that|the) assumption|for (?:arbitrary|general) §|general case"
SUPPOSING_ANEW = r"conversely|instead|otherwise|case|on the other hand"
TURNING = (
    r"converse(?:ly)?|(?:other|reverse|opposite|backward) (?:direction|implication)|^iff(?= $)"
    r"|(?:other|remaining|any|either|both|all) cases?|regardless"
    rf"|{_A_CASE_IN_WORDS}|^else|for the other \w+(?= ,)|two cases|either way"
    rf"|{INDUCTIVE_STEP}|by induction"
    r"|(?:drop|remove|lift|relax|forget) (?:this|that|it|the (?:assum|restrict|condit)\w+)"
    r"|suppose (?:not(?= $)|this fails|the opposite)|without it|ends the special case"
    r"|§ is arbitrary|arbitrary values|take any §|no longer (?:assume|require)"
    r"|^otherwise|^if not|^in general|more generally"
    r"|without (?:this|that|the|these|any) (?:assum|restr)\w+"
)
"""The case that was assumed may be over."""
ONLY_MENTIONING = (
    r"(?:if|when|provided) (?:we|you|one) (?:\w+ )?(?:assume|suppose|let)"
    r"|(?:later|sometimes|often|authors|books|papers|common|could|would|tempt\w+|unnecessary|appendix"
    r"|(?:next|last|previous) (?:section|lecture|problem|week)) (?:\w+ ){0,3}(?:assume|suppose)"
    r"|be the (?:event|set|probability that|number of times)|(?:goal is|writes|check) §|\?"
    r"|consider the (?:claim|statement|inequality|constraint|problem of showing|set)"
)
"""What a Let or an Assume with these words states may not be meant to last."""
GENERALISING = (
    r"^in general|for (?:an? )?(?:general|arbitrary) (?!§)\w+|for any (?:\w+ )?matrix(?= ,)"
    r"|^without (?:symmetry|independence|convexity)|^if they are (?:not \w+|dependent|correlated)"
    r"|in the (?:correlated|dependent|non \w+) case"
)
LEAVING_AN_EXAMPLE = rf"{GENERALISING}|^otherwise"
CONTRADICTION = r"contradict\w*|contrary|absurd|(?:assume|suppose) the opposite"
_NUMBERED = (
    r"(?: \d\S*)?(?= $| [:.?]|(?<=\d) (?!(?:is|shows|gives|says|states|implies|tells|and|,) ))"
)
_PARTS = r"example|exercise|problem|question|task"
STARTS_A_PART = rf"(?:{_PARTS}|case){_NUMBERED}|q\d\S*|part \w{{1,3}}(?= $| :)|\d+\.\d+(?= $| §)"
ENDS_A_PROOF = r"[∎□■]|qed|(?:completes|concludes|finishes|ends) the proof"
BLOCKS = rf"theorem|lemma|proposition|corollary|definition|remark|{_PARTS}|proof"
STARTS_A_BLOCK = rf"(?:{BLOCKS}){_NUMBERED}|proof"
EXEMPLIFYING = r"for (?:example|instance)|as an example|e\.g\."
NOUNS = {
    "vector": r"vectors?|one hot(?: \w+)?",
    "matrix": r"matri(?:x|ces)",
    "number": r"scalars?|constants?",
    "function": r"functions?",
    "step size": r"step ?sizes?|step lengths?|learning rates?",
    "symmetric": r"(?:covariance|hessian|gram|kernel)(?: matrix)?",
    "chance": r"noises?|labels?(?: of)?",
    "no convention": r"median|mode|conjugate|maximi[sz]er",
}
SAYING_ONLY_A_SIGN = r"accuracy|penalty|decay|temperature|discount|tolerance|precision parameter"
"""Titles that add nothing to a bound."""
NAMING_A_CONSTANT = r"euler\S*|base|natural|constants?|numbers?|irrational"
TOPICS = {
    "singular values": r"svd|singular value decomposition",
    "eigenvalues": r"(?:eigen(?:value)? ?|spectral )(?:decomposition|theorem)|diagonali[sz]\w+",
    "logistic": r"sigmoid|logistic",
}
"""Words anywhere in a document, which make a convention likely."""

_LACKING = (
    r"(?:(?:not (?:necessarily )?|non ?)"
    r"(?:symmetric|convex|concave|smooth|invertible|positive|orthogonal|diagonal|square|strongly)"
    r"|not necessarily|asymmetric|singular|indefinite|general|arbitrary)"
)
_DENIED = rf"(§) (?:is|are|be|were) (?:an? )?{_LACKING}"
FREEING = (
    r"let (§) be (?:an? )?any",
    r"for (?:any|all|every|arbitrary) (?:real|(?:square )?matrix) (§)",
    rf"(?:assume|suppose|let)(?: instead)?(?: that)? {_DENIED}",
)
"""What was assumed of the name no longer holds."""
FREEING_FOR_A_SENTENCE = (
    rf"(?:if|when|whenever) {_DENIED}",
    r"for (?:any|all|every) real (§)",
    rf"for (?:an? )?{_LACKING} (?:\w+ ){{0,2}}(§)",
)


OF_A_BASE = r"base|means|denotes?|stands|write|is(?! the natural)"
CHANGES_NOTATION = (
    r"(?:is|use|denotes?|be) the (?:frobenius|nuclear|maximum|infinity|sup|§) norm"
    r"|numerator layout|vectors are rows?|gradients are rows?|in bits|base (?:2|two|10|ten)"
)
ADDS_A_CONDITION = (
    r"the same (?:goes|holds|is true|applies) (?:for|of|to)|valid (?:only|for|when|between|if)"
    r"|(?:this|it|that) (?:only )?(?:holds|is true|works) "
    r"(?:only|when|if|provided|as long|for(?! all| any| every))"
    r"|(?:this|it|that) (?:requires|assumes|needs)|(?:step|line) (?:uses|needs)(?= §)"
    r"|subtract(?:ing)? the mean|this is (?:only )?for(?= §)|we have assumed"
)
SAYS_A_PROPERTY = (
    r"(?:is|are|be|been|has|have) (?:\w+ )?(?:(?:symmetric|ortho\w+|cent(?:e?re?d)|normali[sz]ed|"
    r"standardi[sz]ed|independent|uncorrelated|invertible|diagonal|definite|positive|"
    r"non ?negative|convex|smooth|bounded|unbiased|separable|sorted|binary|equal|"
    r"i\.i\.d\.?|gaussian|perpendicular|parallel|zero mean|mean zero|unit \w+|full rank))"
    r"|(?:lies?|is|are) between|is the (?:larg|small)e(?:r|st)"
    r"|(?:sums?|adds? up) to (?:one|zero|1|0)|we (?:\w+ )?(?:cent(?:er|re)|standardi[sz]e|whiten)"
)
"""In a sentence with no formula, this may still constrain one."""
