"""Stochastic gradient descent."""

ORDER = ["unbiased"]
