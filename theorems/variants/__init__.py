"""Variants of gradient descent."""

ORDER = ["momentum", "adaptive", "newton"]
