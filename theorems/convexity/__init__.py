"""Convex and strongly convex functions."""

ORDER = ["jensen", "first_order", "minima"]
