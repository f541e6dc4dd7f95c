"""From the tokens of a formula to syntax trees, which need no declarations."""
