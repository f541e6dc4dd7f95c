"""One answer to one exercise, and its mark. Nothing here runs an answer."""
