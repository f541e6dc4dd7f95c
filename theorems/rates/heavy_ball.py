"""The heavy ball on a quadratic whose spectrum lies in [m, L]."""

from theorems.rates.setting import L, d, m, t, w_star
from verify import (
    Eq,
    Proof,
    explicit_sequence,
    for_all,
    function,
    grad,
    inner,
    matrix,
    named,
    real,
    sequence,
    sqrt,
    symmetric,
    theorem,
    vector,
)

lam, a, b = real(r"\lambda"), real("a"), real("b")
q = named("q", (sqrt(L) - sqrt(m)) / (sqrt(L) + sqrt(m)))
alpha, eta = named("alpha", q**2), named("eta", 4 / (sqrt(L) + sqrt(m)) ** 2)
c = named("c", 1 + alpha - eta * lam)

H, u, w = matrix("H", d, d), vector("u", d), sequence("w", d)
quadratic = function("f", d, lambda w: (w - w_star).T * H * (w - w_star) / 2)
along = explicit_sequence("e", lambda t: inner(u, w[t] - w_star))


@theorem(
    "The heavy ball's error along an eigenvector",
    given=[
        *(0 < m, m <= L, symmetric(H), Eq(H * u, lam * u)),
        for_all(
            t, Eq(w[t + 2], w[t + 1] + alpha * (w[t + 1] - w[t]) - eta * grad(quadratic)(w[t + 1]))
        ),
    ],
    claim=Eq(along[t + 2] - c * along[t + 1] + alpha * along[t], 0),
)
def heavy_ball_rate_recurrence(proof: Proof) -> None:
    """So its characteristic polynomial is z² − cz + α."""
    proof.have(Eq(inner(u, grad(quadratic)(w[t + 1])), lam * along[t + 1]))
    (
        proof.chain(along[t + 2])
        .eq(
            (1 + alpha) * along[t + 1]
            - alpha * along[t]
            - eta * inner(u, grad(quadratic)(w[t + 1]))
        )
        .eq(c * along[t + 1] - alpha * along[t])
    )


@theorem(
    "Every characteristic root of the heavy ball has modulus q",
    given=[0 < m, m <= lam, lam <= L, Eq(a**2 - b**2 - c * a + alpha, 0), Eq(2 * a * b - c * b, 0)],
    claim=Eq(sqrt(a**2 + b**2), q),
)
def heavy_ball_rate(proof: Proof) -> None:
    """The two equations are the real and imaginary parts of z² − cz + α = 0, for z = a + ib.

    The roots are double at λ = m and λ = L, so ‖wₜ − w*‖ ≤ qᵗ‖w₀ − w*‖ does not follow.
    """
    proof.have(q >= 0)
    proof.chain(c**2 - 4 * alpha).eq(-(eta**2) * (lam - m) * (L - lam)).le(0)
    proof.have(Eq(2 * a, c))
    proof.have(Eq(a**2 + b**2, q**2))
