"""The vocabularies of random terms: their forms, and the laws that rewrite them.

`drafts` names the holes, but for those of `SPECIAL`, such as `positive` and `psd`.
"""

from tests.stress.drafts import Table, Vocabulary
from verify import (
    Cov,
    E,
    Eq,
    Matrix,
    Max,
    Maximum,
    Min,
    Ne,
    P,
    Product,
    Rational,
    Sum,
    Var,
    basis,
    det,
    diag,
    diagonal_of,
    entrywise,
    exp,
    frobenius_norm,
    hadamard,
    identity,
    indicator,
    inner,
    invertible,
    lambda_max,
    lambda_min,
    log,
    named,
    norm,
    norm_1,
    norm_inf,
    ones,
    op_norm,
    orthogonal,
    pi,
    positive_definite,
    positive_semidefinite,
    sqrt,
    symmetric,
    tanh,
    trace,
    zero,
)
from verify.language.algebra import range_max, range_sum
from verify.language.binding import bind
from verify.language.notation import mapped
from verify.language.sorts import INTEGER, REAL

HALF = Rational(1, 2)
_TANH = bind("x", REAL, tanh)


def up_to(size, body, fold=range_sum):
    return fold(1, size, bind("j", INTEGER, body))


def at(term, span, place):
    return term.subs(span[0], place)


def _such_that(has, is_square=True):
    """A symbol, with the hypothesis that it has a property."""
    if is_square:
        return lambda draft, m: (matrix := draft.symbol(m, m), has(matrix))
    return lambda draft: (number := draft.symbol(), has(number))


def _table(output, *schemas):
    return Table((output,), schemas)


SPECIAL = (
    _table(
        "positive",
        *[_such_that(lambda x: x > 0, False)] * 3,
        lambda x: (x, x > 0),
        lambda x: x**2 + 1,
        lambda x: exp(x),
        lambda draft: draft.pick(2, 3, HALF, pi),
    ),
    _table(
        "nonnegative",
        *[_such_that(lambda x: x >= 0, False)] * 2,
        lambda x: (x, x >= 0),
        lambda x: x**2,
        lambda x: abs(x),
        lambda positive: positive,
    ),
    _table(
        "nonzero", _such_that(lambda x: Ne(x, 0), False), lambda x: x, lambda positive: positive
    ),
    _table("share", _such_that(lambda x: (0 <= x) & (x <= 1), False), lambda: HALF),
    _table("sym", *[_such_that(symmetric)] * 3, lambda S: S + S.T, lambda psd: psd),
    _table("psd", *[_such_that(positive_semidefinite)] * 2, lambda L: L.T * L, lambda u: u * u.T),
    _table(
        "pd",
        *[_such_that(positive_definite)] * 2,
        lambda psd, positive, m: psd + positive * identity(m),
    ),
    _table("regular", *[_such_that(invertible)] * 2, lambda S: S, lambda pd: pd),
    _table("rotation", _such_that(orthogonal)),
)

RING = Vocabulary(
    (
        lambda A, B: A + B,
        lambda A, B: A - B,
        lambda x, A: x * A,
        lambda x, A: A * x,
        lambda A: -A,
        lambda A: A**2,
    ),
    (
        lambda A, B: (A + B, B + A),
        lambda A, B, C: (A - (B - C), A - B + C),
        lambda A, B: (-(A - B), B - A),
        lambda A, B: (A + B - B, A),
        lambda A: (A + A, 2 * A),
        lambda A, r, c: (A - A, zero(r, c)),
        lambda x, A, B: (x * (A + B), x * A + x * B),
        lambda x, y, A: ((x - y) * A, x * A - A * y),
        lambda x, y, A: (x * (y * A), (y * x) * A),
        lambda A, B: ((A + B) ** 2, A**2 + A * B + B * A + B**2),
        lambda x, y: ((x - y) * (x + y), x**2 - y**2),
        lambda x, y: ((x - y) ** 2, x**2 - 2 * x * y + y**2),
        lambda A, B: ((A + B) / 2, A / 2 + HALF * B),
        lambda draft, A, B: (A, B, Eq(A, B)),
    ),
    SPECIAL,
)

FRACTIONS = Vocabulary(
    (lambda A, nonzero: A / nonzero, lambda x, s: x**s, lambda nonzero, e: nonzero**e),
    (
        lambda nonzero, A: (nonzero * A / nonzero, A),
        lambda nonzero, A, B: ((A + B) / nonzero, A / nonzero + B / nonzero),
        lambda nonzero, nonzero2, x, y: (
            x / nonzero + y / nonzero2,
            (x * nonzero2 + y * nonzero) / (nonzero * nonzero2),
        ),
        lambda nonzero, nonzero2: (1 / (nonzero / nonzero2), nonzero2 / nonzero),
        lambda x, s, t: (x ** (s + t), x**s * x**t),
        lambda x, s: (x ** (2 * s), (x**s) ** 2),
        lambda x, y, s: ((x * y) ** s, x**s * y**s),
        lambda nonzero, e: (nonzero ** (e + 1), nonzero**e * nonzero),
        lambda nonzero, s: (nonzero ** (-s), 1 / nonzero**s),
    ),
    (),
)

PIECEWISE = Vocabulary(
    (
        lambda x: abs(x),
        lambda x, y: Max(x, y),
        lambda x, y: Min(x, y),
        lambda x, y, A: indicator(x < y) * A,
    ),
    (
        lambda x: (abs(x), Max(-x, x)),
        lambda x: (abs(x) ** 2, x**2),
        lambda x: (sqrt(x**2), abs(x)),
        lambda x, y: (abs(x * y), abs(x) * abs(y)),
        lambda x, y: (abs(x - y), abs(y - x)),
        lambda nonnegative: (abs(nonnegative), nonnegative),
        lambda x, y: (Max(x, y) + Min(x, y), x + y),
        lambda x, y: (Max(x, y), (x + y + abs(x - y)) / 2),
        lambda x, y, z: (Max(x, y) + z, Max(y + z, x + z)),
        lambda x, y: (Min(x, y), x, x <= y),
        lambda x, y, nonnegative: (nonnegative * Min(x, y), Min(nonnegative * x, nonnegative * y)),
        lambda x, y: (indicator(x <= y), 1 - indicator(x > y)),
        lambda x: (Max(x, 0), x * indicator(x >= 0)),
        lambda x, y, z: (indicator((x < y) & Ne(y, z)), indicator(x < y) * indicator(~Eq(z, y))),
    ),
    (),
)

ELEMENTARY = Vocabulary(
    (
        lambda x: exp(x),
        lambda x: tanh(x),
        lambda x: log(x),
        lambda positive: log(positive),
        lambda x: sqrt(x),
        lambda nonnegative: sqrt(nonnegative),
        lambda positive, x: positive**x,
    ),
    (
        lambda x, y: (exp(x + y), exp(x) * exp(y)),
        lambda x: (exp(-x), 1 / exp(x)),
        lambda x, s: (exp(x) ** s, exp(s * x)),
        lambda x: (log(exp(x)), x),
        lambda x: (exp(log(x)), x),
        lambda positive: (exp(log(positive)), positive),
        lambda x, y: (log(x * y), log(x) + log(y)),
        lambda positive, positive2: (log(positive / positive2), log(positive) - log(positive2)),
        lambda positive, x: (log(positive**x), x * log(positive)),
        lambda x: (log(x**2), 2 * log(abs(x))),
        lambda x: (sqrt(x) ** 2, x),
        lambda nonnegative, x: (sqrt(nonnegative * x**2), sqrt(nonnegative) * abs(x)),
        lambda x, y: (sqrt(x * y), sqrt(x) * sqrt(y)),
        lambda positive, x, y: (positive ** (x + y), positive**x * positive**y),
        lambda x: (tanh(-x), -tanh(x)),
        lambda x: (1 / (1 + exp(-x)), 1 - 1 / (1 + exp(x))),
    ),
    (),
)

MATRICES = Vocabulary(
    (
        *[lambda L, R: L * R] * 3,
        lambda D: D.T,
        lambda S: trace(S),
        lambda u, v: inner(u, v),
        lambda u, v: u * v.T,
        lambda u: norm(u) ** 2,
        lambda u, S, v: u.T * S * v,
        lambda draft, r, c: named(f"N_{r}{c}", 2 * draft.symbol(r, c)),
    ),
    (
        lambda L, R: (L * R, (R.T * L.T).T),
        lambda A, B: (A + B, (B.T + A.T).T),
        lambda L, S, R: ((L * S) * R, L * (S * R)),
        lambda K, L, R: ((K + L) * R, K * R + L * R),
        lambda L, R, W: (L * (R - W), L * R - L * W),
        lambda x, L, R: (L * (x * R), x * L * R),
        lambda A, r: (identity(r) * A, A),
        lambda S, T: (trace(S * T), trace(T * S)),
        lambda S, T: (trace(S + T.T), trace(S) + trace(T)),
        lambda x, m: (trace(x * identity(m)), m * x),
        lambda u, v: (trace(u * v.T), inner(v, u)),
        lambda u, S, v: (inner(u, S * v), v.T * S.T * u),
        lambda u, v: (norm(u - v) ** 2, norm(u) ** 2 - 2 * u.T * v + v.T * v),
        lambda x, u: (norm(x * u), abs(x) * norm(u)),
        lambda S: (frobenius_norm(S) ** 2, trace(S * S.T)),
        lambda L, sym, R: (L * sym.T * R, L * sym * R),
        lambda u, sym, v: (u.T * sym * v, v.T * sym * u),
        lambda L, rotation, R: (L * rotation.T * rotation * R, L * R),
        lambda rotation, u: (norm(rotation * u), norm(u)),
        lambda S, s: (S ** (s + 1), S * S**s),
        lambda S, s: ((S**s).T, S.T**s),
    ),
    (),
)

ENTRIES = Vocabulary(
    (
        lambda u, k: u[k],
        lambda S, k, l: S[k, l],
        lambda u: diag(u),
        lambda S: diagonal_of(S),
        lambda A, B: hadamard(A, B),
        lambda m, k: basis(m, k),
        lambda m: ones(m),
        lambda A: entrywise(exp, A),
        lambda A: mapped(_TANH, A),
        lambda x, y, z: Matrix([[x, y], [z, x]]),
    ),
    (
        lambda u, v, k: ((u + v)[k], u[k] + v[k]),
        lambda S, k, l: (S.T[k, l], S[l, k]),
        lambda u, v, k, l: ((u * v.T)[k, l], u[k] * v[l]),
        lambda S, u, k, m: ((S * u)[k], up_to(m, lambda j: S[k, j] * u[j])),
        lambda S, m: (trace(S), up_to(m, lambda j: S[j, j])),
        lambda u, v, m: (inner(u, v), up_to(m, lambda j: v[j] * u[j])),
        lambda u, m: (u, up_to(m, lambda j: u[j] * basis(m, j))),
        lambda u, m: (norm_1(u), up_to(m, lambda j: abs(u[j]))),
        lambda u, m: (norm_inf(u), up_to(m, lambda j: abs(u[j]), range_max)),
        lambda k, l, m: (identity(m)[k, l], indicator(Eq(k, l))),
        lambda u, v: (diag(u) * v, hadamard(u, v)),
        lambda u, v: (diag(u) * diag(v), diag(hadamard(v, u))),
        lambda u, m: (trace(diag(u)), ones(m).T * u),
        lambda u: (diagonal_of(diag(u)), u),
        lambda u, v: (diagonal_of(u * v.T), hadamard(u, v)),
        lambda A, B: (hadamard(A, B), hadamard(B.T, A.T).T),
        lambda u, k: (mapped(_TANH, u)[k], tanh(u[k])),
        lambda A, B, C: (hadamard(A, B + C), hadamard(A, B) + hadamard(C, A)),
        lambda S, T, k, l: (hadamard(S, T)[k, l], S[k, l] * T[k, l]),
        lambda x, y, z: (Matrix([[x, y], [z, 1]]).T, Matrix([[x, z], [y, 1]])),
        lambda x, y, z: (det(Matrix([[x, y], [z, 2]])), 2 * x - y * z),
    ),
    (),
)

INVERSES = Vocabulary(
    (lambda regular: regular.inv(), lambda S: det(S), lambda L, regular, R: L * regular.inv() * R),
    (
        lambda L, regular, R: (L * regular.inv() * regular * R, L * R),
        lambda regular, regular2: ((regular * regular2).inv(), regular2.inv() * regular.inv()),
        lambda regular: (regular.T.inv(), regular.inv().T),
        lambda regular: (regular.inv().inv(), regular),
        lambda regular, nonzero: ((nonzero * regular).inv(), regular.inv() / nonzero),
        lambda regular, regular2: (
            regular.inv() - regular2.inv(),
            regular.inv() * (regular2 - regular) * regular2.inv(),
        ),
        lambda S, T, m: ((identity(m) + S * T).inv() * S, S * (identity(m) + T * S).inv()),
        lambda rotation: (rotation.inv(), rotation.T),
        lambda S, T: (det(S * T), det(T) * det(S)),
        lambda S: (det(S.T), det(S)),
        lambda x, S, m: (det(x * S), x**m * det(S)),
        lambda regular: (det(regular.inv()), 1 / det(regular)),
        lambda u, v, m: (det(identity(m) + u * v.T), 1 + v.T * u),
        lambda regular, S: (trace(regular * S * regular.inv()), trace(S)),
    ),
    (),
)

SPECTRA = Vocabulary(
    (lambda sym: lambda_max(sym), lambda sym: lambda_min(sym), lambda S: op_norm(S)),
    (
        lambda sym: (lambda_max(-sym), -lambda_min(sym)),
        lambda sym, x, m: (lambda_min(sym + x * identity(m)), lambda_min(sym) + x),
        lambda sym, nonnegative: (lambda_max(nonnegative * sym), nonnegative * lambda_max(sym)),
        lambda x, S: (op_norm(x * S), abs(x) * op_norm(S)),
        lambda S: (op_norm(S.T), op_norm(S)),
        lambda psd: (op_norm(psd), lambda_max(psd)),
    ),
    (),
)

SUMS = Vocabulary(
    (
        *[lambda F, span: Sum(F, span)] * 3,
        lambda p, span: Product(p, span),
        lambda p, span: Maximum(p, span),
    ),
    (
        lambda F, G, span: (Sum(F + G, span), Sum(F, span) + Sum(G, span)),
        lambda x, F, span: (Sum(x * F, span), x * Sum(F, span)),
        lambda p, A, span: (Sum(p * A, span), Sum(p, span) * A),
        lambda F, span: (Sum(F.T, span).T, Sum(F, span)),
        lambda A, span: (Sum(A, span), (span[2] - span[1] + 1) * A, span[1] <= span[2] + 1),
        lambda A, span: (Sum(A, span), Max(span[2] - span[1] + 1, 0) * A),
        lambda H, span, span2: (Sum(H, span, span2), Sum(H, span2, span)),
        lambda F, span: (
            Sum(F, span),
            Sum(F, (*span[:2], span[2] - 1)) + at(F, span, span[2]),
            span[2] >= span[1],
        ),
        lambda F, span: (
            Sum(F, span),
            Sum(at(F, span, span[0] - 1), (span[0], span[1] + 1, span[2] + 1)),
        ),
        lambda F, span: (
            Sum(at(F, span, span[0] + 1) - F, (*span[:2], span[2] - 1)),
            at(F, span, span[2]) - at(F, span, span[1]),
            span[2] >= span[1],
        ),
        lambda p, q, span: (Product(p * q, span), Product(q, span) * Product(p, span)),
        lambda p, span: (Product(exp(p), span), exp(Sum(p, span))),
        lambda positive_i, span: (log(Product(positive_i, span)), Sum(log(positive_i), span)),
        lambda p, x, span: (Maximum(p + x, span), Maximum(p, span) + x),
    ),
    (),
)

MOMENTS = Vocabulary(
    (*[lambda X: E(X)] * 2, lambda U: Var(U), lambda U, V: Cov(U, V), lambda U, x: P(U <= x)),
    (
        lambda X, Y: (E(X + Y), E(X) + E(Y)),
        lambda x, X, A: (E(x * X + A), x * E(X) + A),
        lambda L, Z: (E(L * Z), L * E(Z)),
        lambda X: (E(X.T).T, E(X)),
        lambda X, U: (E(E(U) * X), E(U) * E(X)),
        lambda U: (Var(U), E(U**2) - E(U) ** 2),
        lambda x, y, U: (Var(x * U + y), x**2 * Var(U)),
        lambda U, V: (Var(U - V), Var(U) + Var(V) - 2 * Cov(U, V)),
        lambda U, V: (Cov(U, V), E(U * V) - E(V) * E(U)),
        lambda L, Z: (Var(L * Z), L * Var(Z) * L.T),
        lambda Z: (E(norm(Z) ** 2), trace(Var(Z)) + norm(E(Z)) ** 2),
        lambda U, V: (P(U <= V), 1 - P(U > V)),
    ),
    (),
)

WILD = Vocabulary((), (), (), has_wild_leaves=True)
