"""Finds proofs. Nothing here is trusted: each step that it takes goes through the kernel."""
