"""A whole class: the gradebook, the review queue, the feedback and the summary."""
