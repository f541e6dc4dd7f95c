"""Variants of gradient descent."""

TITLE = "Variants of gradient descent"
ORDER = ["momentum", "adaptive", "newton"]
