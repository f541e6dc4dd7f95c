"""Assignments: `setting` makes one, `marking` marks an answer, and `grading` marks a class."""
