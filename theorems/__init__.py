"""The catalogue: results from machine-learning courses, one topic a folder."""
