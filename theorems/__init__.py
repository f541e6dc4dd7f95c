"""The catalogue: results from machine-learning courses, one topic a folder.

In each package, `ORDER` lists the modules as a course would teach them, and `TITLE` heads its
printout.
"""

TITLE = "Optimisation for machine learning"
ORDER = [
    "tools",
    "least_squares",
    "gradient_descent",
    "variants",
    "stochastic",
    "convexity",
    "rates",
]
