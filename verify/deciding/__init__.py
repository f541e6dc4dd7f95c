"""Claim in, verdict out: look for a counterexample and for a proof, with nobody's help."""
