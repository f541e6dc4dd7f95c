"""Statements: SymPy terms with shapes, what their definitions mean, and how they print.

Python's operators on a term need modules that are built on terms, so those few calls go through
this package, which is complete by the time that any is made.
"""

from verify.language.operands import as_formula, as_like, as_term, as_variable

# isort: split
from verify.language.algebra import plus, raised
from verify.language.analysis import grad
from verify.language.binding import abstract, replace, substitute
from verify.language.declarations import indexed
from verify.language.definedness import conditions
from verify.language.logic import And, Implies, between, nonsingular, over_index, symmetric
from verify.language.plain_sympy import from_sympy
from verify.language.printing import tex, text, typeset
from verify.language.probability import is_at_outcome
from verify.language.unfolding import unfold

__all__ = [
    "And",
    "Implies",
    "abstract",
    "as_formula",
    "as_like",
    "as_term",
    "as_variable",
    "between",
    "conditions",
    "from_sympy",
    "grad",
    "indexed",
    "is_at_outcome",
    "nonsingular",
    "over_index",
    "plus",
    "raised",
    "replace",
    "substitute",
    "symmetric",
    "tex",
    "text",
    "typeset",
    "unfold",
]
