"""Lemmas of linear algebra, analysis and probability that the lectures take as known."""

ORDER = [
    *("norms", "sums", "operator_norms", "matrices", "eigenvalues", "eigenbases"),
    *("powers", "growth", "logarithms", "calculus", "draws"),
]
