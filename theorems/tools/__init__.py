"""Lemmas of linear algebra, analysis and probability that the lectures take as known."""

ORDER = ["eigenvalues", "powers", "draws"]
