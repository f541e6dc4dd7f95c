"""One pass through the sentences: what is firm goes into the scope, and all of it into a ledger."""
