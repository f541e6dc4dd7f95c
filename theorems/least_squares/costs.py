"""Multiplications, counted from each expression as it is bracketed."""

from theorems.least_squares.setting import X, d, n, y
from verify import Proof, multiplications, real, theorem, vector

w, eta = vector("w", d), real("eta")
closed_form = multiplications(r"c_{\mathrm{solve}}", (X.T * X).inv() * (X.T * y))
step = multiplications(r"c_{\mathrm{step}}", w - eta * (X.T * (X * w - y)))


@theorem(
    "Solving takes O(nd² + d³) multiplications, and a step O(nd)",
    source="Edinburgh ML, Optimization 3, runtime comparison; ETH IML, Lecture 4, Section 3.1",
    kind="count",
    claim=[closed_form <= 2 * (n * d**2 + d**3), step <= 3 * n * d],
)
def operation_counts(proof: Proof) -> None:
    """The counts are of (XᵀX)⁻¹(Xᵀy), with d³ for the inverse, and of w − η(Xᵀ(Xw − y)).

    They are made outside the kernel, which proves only the bounds.
    """
    proof.chain(closed_form).eq(n * d**2 + d**3 + n * d + d**2).le(2 * (n * d**2 + d**3))
    proof.chain(step).eq(2 * n * d + d).le(3 * n * d)
