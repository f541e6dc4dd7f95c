"""The operator norm of sums, products and transposes."""

from theorems.tools.norms import cauchy_schwarz, cauchy_schwarz_squared, triangle_inequality
from verify import (
    Eq,
    Proof,
    Sum,
    basis,
    between,
    dimension,
    frobenius_norm,
    inner,
    integer,
    matrix,
    natural,
    norm,
    op_norm,
    real,
    theorem,
    vector,
)
from verify.foundations import operator_norm_attained, operator_norm_bound

n, d, k, i, t = dimension("n"), dimension("d"), dimension("k"), integer("i"), natural("t")
M, N, K, A = matrix("M", n, d), matrix("N", n, d), matrix("K", d, k), matrix("A", d, d)
a, b, u, v, w = real("a"), real("b"), vector("u", n), vector("v", d), vector("w", k)


@theorem(
    "The triangle inequality for the operator norm",
    claim=op_norm(a * M + b * N) <= abs(a) * op_norm(M) + abs(b) * op_norm(N),
)
def operator_norm_of_sum(proof: Proof) -> None:
    proof.obtain(v, by=operator_norm_attained.at(M=a * M + b * N))
    for part in (M, N):
        proof.have(norm(part * v) <= op_norm(part), by=operator_norm_bound.at(M=part, v=v))
    (
        proof.chain(op_norm(a * M + b * N))
        .eq(norm(a * (M * v) + b * (N * v)))
        .le(
            abs(a) * norm(M * v) + abs(b) * norm(N * v),
            by=triangle_inequality.at(u=M * v, v=N * v, a=a, b=b),
        )
        .le(abs(a) * op_norm(M) + abs(b) * op_norm(N))
    )


@theorem(
    "The operator norm bounds both norms of a product",
    claim=[
        op_norm(M * K) <= op_norm(M) * op_norm(K),
        frobenius_norm(M * K) <= op_norm(M) * frobenius_norm(K),
    ],
)
def norms_of_product(proof: Proof) -> None:
    proof.obtain(w, by=operator_norm_attained.at(M=M * K))
    (
        proof.chain(op_norm(M * K))
        .eq(norm(M * K * w))
        .le(op_norm(M) * norm(K * w), by=operator_norm_bound.at(M=M, v=K * w))
        .le(op_norm(M) * op_norm(K), by=operator_norm_bound.at(M=K, v=w))
    )
    column = K * basis(k, i)
    with proof.fix(i, given=between(1, i, k)):
        stretched = operator_norm_bound.at(M=M, v=column)
        proof.have(norm(M * column) ** 2 <= op_norm(M) ** 2 * norm(column) ** 2, by=stretched)
    (
        proof.chain(frobenius_norm(M * K) ** 2)
        .eq(Sum(norm(M * column) ** 2, (i, 1, k)))
        .le(Sum(op_norm(M) ** 2 * norm(column) ** 2, (i, 1, k)))
        .eq(op_norm(M) ** 2 * frobenius_norm(K) ** 2)
    )


@theorem(
    "The operator norm ignores a transpose, and is at most the Frobenius norm",
    claim=[Eq(op_norm(M.T), op_norm(M)), op_norm(M) <= frobenius_norm(M)],
)
def operator_norm_basics(proof: Proof) -> None:
    for matrix_, top in ((M.T, u), (M, v)):
        image = matrix_ * top
        proof.obtain(top, by=operator_norm_attained.at(M=matrix_))
        (
            proof.chain(op_norm(matrix_) ** 2)
            .eq(inner(top, matrix_.T * image))
            .le(norm(matrix_.T * image), by=cauchy_schwarz.at(u=top, v=matrix_.T * image))
            .le(
                op_norm(matrix_.T) * op_norm(matrix_),
                by=operator_norm_bound.at(M=matrix_.T, v=image),
            )
        )
        proof.have(op_norm(matrix_) <= op_norm(matrix_.T))
    row = M.T * basis(n, i)
    with proof.fix(i, given=between(1, i, n)):
        proof.have(inner(row, v) ** 2 <= norm(row) ** 2, by=cauchy_schwarz_squared.at(u=row, v=v))
    (
        proof.chain(op_norm(M) ** 2)
        .eq(Sum(inner(row, v) ** 2, (i, 1, n)))
        .le(Sum(norm(row) ** 2, (i, 1, n)))
        .eq(frobenius_norm(M) ** 2)
    )


@theorem("The operator norm of a power", claim=op_norm(A**t) <= op_norm(A) ** t)
def operator_norm_of_power(proof: Proof) -> None:
    proof.obtain(v, by=operator_norm_attained.at(M=A**0))
    with proof.induction(t) as hypothesis:
        (
            proof.chain(op_norm(A ** (t + 1)))
            .le(op_norm(A) * op_norm(A**t), by=norms_of_product.at(M=A, K=A**t))
            .le(op_norm(A) ** (t + 1), by=hypothesis)
        )
