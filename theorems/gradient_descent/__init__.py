"""Gradient descent on least squares."""

ORDER = ["error", "contraction", "convergence", "step_size", "regimes", "loss_gap", "linear_rate"]
