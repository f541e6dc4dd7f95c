"""Trusted: the only code that can make a proved fact. It checks, and never searches."""
