"""From text to headings, words and formulas, with macros expanded."""
