"""Reading a claim as its author may have meant it, where the file leaves things unsaid."""
