class AssignmentError(Exception):
    """Input that cannot be used. The message names the place and the cause."""
