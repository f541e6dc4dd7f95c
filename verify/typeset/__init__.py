"""Formulas as they look. Every format is written from one tree, in which nothing can run."""
