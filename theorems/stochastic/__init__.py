"""Stochastic gradient descent."""

TITLE = "Stochastic gradient descent"
ORDER = ["unbiased", "subsets", "variance", "epochs"]
