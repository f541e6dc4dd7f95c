"""Rates of convergence: what they mean, and those of the usual methods."""

TITLE = "Rates of convergence"
ORDER = [
    "approximate",
    "orders",
    "iteration_counts",
    "sgd",
    "smoothness",
    "descent",
    "nesterov",
    "heavy_ball",
]
