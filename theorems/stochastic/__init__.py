"""Stochastic gradient descent."""

ORDER = ["unbiased", "subsets", "variance", "epochs"]
