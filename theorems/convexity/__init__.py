"""Convex and strongly convex functions."""

ORDER = ["jensen", "first_order", "second_order", "rules", "losses", "minima", "examples", "strong"]
