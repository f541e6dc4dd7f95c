"""What `decide` tries where an author would have written a step or cited a lemma."""
