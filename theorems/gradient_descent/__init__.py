"""Gradient descent on least squares."""

ORDER = ["error", "contraction", "convergence", "step_size", "loss_gap"]
