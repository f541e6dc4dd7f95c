"""The catalogue: results from machine-learning courses, one topic a folder.

In each package, `ORDER` lists the modules as a course would teach them.
"""

ORDER = [
    "tools",
    "least_squares",
    "gradient_descent",
    "variants",
    "stochastic",
    "convexity",
    "rates",
]
