"""Samples that meet the hypotheses. A fault here can miss a counterexample, but not invent one."""
