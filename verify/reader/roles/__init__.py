"""What each sentence does with its formulas: set context, make claims, or narrate."""
