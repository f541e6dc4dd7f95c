"""Lemmas of linear algebra, analysis and probability that the lectures take as known."""

ORDER = ["norms", "matrices", "eigenvalues", "powers", "growth", "calculus", "draws"]
