"""The loss gap after t steps, in closed form, for the loss L(w) = ‖Xw − y‖² without the ½."""

from theorems.gradient_descent.setting import eta, t
from theorems.least_squares.setting import X, d, squared_error, y
from theorems.tools.powers import power_commutes
from verify import (
    Eq,
    Proof,
    Term,
    erratum,
    grad,
    hessian,
    identity,
    named,
    sequence,
    theorem,
    vector,
)

w_star = vector("w^*", d)
L = squared_error
w = sequence("w", d, step=lambda w_t: w_t - eta * grad(L)(w_t))
H = named("H", 2 * X.T * X)
is_solution = Eq(X.T * X * w_star, X.T * y)


def gap_formula(H: Term) -> Term:
    error = w[0] - w_star
    return Eq(L(w[t]) - L(w_star), error.T * (identity(d) - eta * H) ** (2 * t) * H * error / 2)


@theorem(
    "The loss gap of gradient descent",
    source="Edinburgh ML, Optimization 3, (18)",
    given=is_solution,
    claim=[Eq(hessian(L)(w_star), H), gap_formula(H)],
)
def loss_gap(proof: Proof) -> None:
    M, first_error = identity(d) - eta * H, w[0] - w_star
    proof.have(Eq(hessian(L)(w_star), H))
    with proof.induction(t, Eq(w[t] - w_star, M**t * first_error)) as hypothesis:
        proof.chain(w[t + 1] - w_star).eq(M * (w[t] - w_star)).eq(
            M ** (t + 1) * first_error, by=hypothesis
        )
    (
        proof.chain(L(w[t]) - L(w_star))
        .eq((w[t] - w_star).T * H * (w[t] - w_star) / 2)
        .eq(first_error.T * M**t * H * M**t * first_error / 2)
        .eq(first_error.T * M ** (2 * t) * H * first_error / 2, by=power_commutes.at(M=M, N=H))
    )


@erratum(
    "The loss gap, with H = XᵀX",
    source="Edinburgh ML, Optimization 3, (18)",
    given=is_solution,
    claim=gap_formula(named("H", X.T * X)),
    repair=loss_gap,
)
def loss_gap_as_printed() -> None:
    """A factor of 2 was dropped: this loss has no ½, so its Hessian is 2XᵀX."""
