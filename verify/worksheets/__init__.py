"""Checking worksheets: each claim of a document is read, decided and reported."""
