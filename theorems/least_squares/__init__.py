"""Least squares: its gradient, its solution, its level sets and its cost."""

ORDER = ["solution", "rank", "level_sets", "costs"]
