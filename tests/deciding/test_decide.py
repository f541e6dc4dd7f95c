"""`decide` on true claims, and on the same claims with one slip."""

from itertools import pairwise

import pytest
from sympy import Rational

import verify as v
from verify import Eq, decide, exp, inner, log, norm
from verify.deciding.decisions import Question, decide_in
from verify.deciding.library import Library
from verify.unaided import follows

n, d, t, i = v.dimension("n"), v.dimension("d"), v.natural("t"), v.integer("i")
A, B, X, I = v.matrix("A", d, d), v.matrix("B", d, d), v.matrix("X", n, d), v.identity(d)
x, y, z, best = (v.vector(name, d) for name in ("x", "y", "z", "x^*"))
a, b, L, m = map(v.real, "abLm")
f, Z, U = v.function("f", d), v.random_variable("Z"), v.random_variable("U")
g, c, J = v.grad(f), v.family("c", n), v.random_index("J", among=n)
w = v.sequence("w", step=lambda previous: a * previous + b)
nice = [L > 0, v.convex(f), v.smooth(f, L), Eq(g(best), 0)]
u, e, Y = v.sequence("u"), v.sequence("e"), v.random_family("Y", n)
POSITIVE = v.region("P", 1, lambda s: s > 0)


def F(body, domain=d):
    return v.function("F", domain, body)


# Each row: the hypotheses, a true claim, and a false one.
PAIRS = {
    "inverse": (
        [v.invertible(A), v.invertible(B)],
        Eq((A * B.T).inv(), B.inv().T * A.inv()),
        Eq((A * B.T).inv(), A.inv() * B.inv().T),
    ),
    "shifted inverse": (
        [a > 0],
        Eq(I - (X.T * X + a * I).inv() * X.T * X, a * (X.T * X + a * I).inv()),
        Eq(I - (X.T * X + a * I).inv() * X.T * X, (X.T * X + a * I).inv()),
    ),
    "determinant": (
        [v.invertible(B)],
        Eq(v.det(B * A * B.inv()), v.det(A)),
        Eq(v.det(B * A * B), v.det(A)),
    ),
    "squares": ([], 4 * inner(x, y) <= norm(x + y) ** 2, 5 * inner(x, y) <= norm(x + y) ** 2),
    "triangle": ([], norm(x) - norm(y) <= norm(x - y), norm(x) + norm(y) <= norm(x - y)),
    "Cauchy–Schwarz": ([], abs(inner(x, y)) <= norm(x) * norm(y), abs(inner(x, y)) <= norm(x)),
    "maximum": (
        [],
        v.norm_inf(x + y) <= v.norm_inf(x) + v.norm_inf(y),
        v.norm_inf(x + y) <= v.norm_inf(x),
    ),
    "eigenvalues": (
        [v.symmetric(A), v.symmetric(B)],
        v.lambda_min(A + B) >= v.lambda_min(A) + v.lambda_min(B),
        v.lambda_min(A + B) >= v.lambda_min(A) + v.lambda_max(B),
    ),
    "operator norm": (
        [],
        v.op_norm(A * B) <= v.op_norm(A) * v.op_norm(B),
        v.op_norm(A * B) <= v.op_norm(A),
    ),
    "spectrum": (
        [v.positive_semidefinite(A)],
        norm(A * x) ** 2 <= v.lambda_max(A) * (x.T * A * x),
        norm(A * x) ** 2 <= v.lambda_min(A) * (x.T * A * x),
    ),
    "definite": (
        [v.positive_definite(A), v.invertible(B)],
        v.positive_definite(B.T * A * B),
        v.positive_definite(B * A * B),
    ),
    "composition": (
        [v.convex(f)],
        v.convex(F(lambda x: exp(f(x)) + norm(X * x))),
        v.convex(F(lambda x: exp(-f(x)))),
    ),
    "Hessian": (
        [],
        v.convex(F(lambda s: 1 / s, POSITIVE)),
        v.convex(F(lambda s: v.sqrt(s), POSITIVE)),
    ),
    "strong": (
        [m > 0],
        v.strongly_convex(F(lambda x: norm(X * x) ** 2 + m * norm(x) ** 2), 2 * m),
        v.strongly_convex(F(lambda x: norm(X * x) ** 2 + m * norm(x) ** 2), 3 * m),
    ),
    "tangent": ([a > 0], log(a) <= a - 1, log(a) <= a - 2),
    "slope": ([a >= 0], exp(a) >= 1 + a + a**2 / 2, exp(a) >= 1 + a + a**2),
    "recurrence": (
        [a < 1],
        Eq(w[t] - b / (1 - a), a**t * (w[0] - b / (1 - a))),
        Eq(w[t] - b / (1 - a), a**t * w[0]),
    ),
    "sum": ([], Eq(v.Sum(i, (i, 1, t)), t * (t + 1) / 2), Eq(v.Sum(i, (i, 1, t)), t**2 / 2)),
    "smooth": (
        nice,
        norm(g(x)) ** 2 <= L * inner(g(x), x - best),
        norm(g(x)) ** 2 <= inner(g(x), x - best),
    ),
    "geometric": (
        [],
        Eq(w[t], a**t * w[0] + b * v.Sum(a**i, (i, 0, t - 1))),
        Eq(w[t], b * v.Sum(a**i, (i, 0, t))),
    ),
    "unrolled": (
        [v.for_all(t, Eq(u[t + 1], a * u[t] + e[t])), Eq(u[0], 0)],
        Eq(u[t], v.Sum(a ** (t - 1 - i) * e[i], (i, 0, t - 1))),
        Eq(u[t], v.Sum(a**i * e[i], (i, 0, t - 1))),
    ),
    "i.i.d.": (
        [v.iid(Y, n)],
        Eq(v.Var(v.Sum(Y[i], (i, 1, n)) / n), v.Var(Y[1]) / n),
        Eq(v.Var(v.Sum(Y[i], (i, 1, n)) / n), v.Var(Y[1])),
    ),
    "independent": (
        [v.are_independent(Z, U)],
        Eq(v.Var(Z - U), v.Var(Z) + v.Var(U)),
        Eq(v.Var(Z - U), v.Var(Z) - v.Var(U)),
    ),
    "variance": ([], v.E(Z) ** 2 <= v.E(Z**2), Eq(v.E(Z) ** 2, v.E(Z**2))),
    "uniform": (
        [],
        Eq(v.Var(c[J]), v.Sum(c[i] ** 2, (i, 1, n)) / n - (v.Sum(c[i], (i, 1, n)) / n) ** 2),
        Eq(v.Var(c[J]), v.Sum(c[i] ** 2, (i, 1, n)) / n),
    ),
    "Jensen": ([], abs(v.E(Z)) <= v.E(abs(Z)), abs(v.E(Z)) >= v.E(abs(Z))),
}


@pytest.mark.parametrize("name", PAIRS)
def test_a_true_claim_is_proved_by_the_kernel(name):
    given, true, _ = PAIRS[name]
    verdict = decide(true, given)
    assert verdict.kind == "proved", verdict
    assert verdict.derivation.fact.rule == "theorem"


@pytest.mark.parametrize("name", PAIRS)
def test_a_false_claim_is_refuted_and_never_proved(name):
    given, _, false = PAIRS[name]
    assert decide(false, given).kind == "refuted"
    assert decide(false, given, refute=False).kind == "undecided"


@pytest.mark.parametrize(
    ("claim", "given", "hint"),
    [
        (Eq((norm(X * x) ** 2).diff(x), X.T * X * x), [], "off by a factor of 2"),
        (Eq(exp(-a).diff(a), exp(-a)), [], "the sign is wrong"),
        (
            Eq(norm(x - y) ** 2, norm(x) ** 2 + 2 * inner(x, y) + norm(y) ** 2),
            [],
            "a sign is wrong",
        ),
        (
            Eq(norm(x + y) ** 2, norm(x) ** 2 + inner(x, y) + norm(y) ** 2),
            [],
            "a factor of 2 is missing",
        ),
        (Eq((x.T * A * x).diff(x), 2 * A * x), [], "true if A is symmetric"),
        (Eq(v.trace(A * B).diff(A), B), [], "a transpose is missing"),
        (norm(x + y) >= norm(x) + norm(y), [], "true in the other direction"),
        (norm(x) > 0, [], "true if not strict"),
        (Eq((a + b) ** 3, a**3 + a**2 * b + 3 * a * b**2 + b**3), [], "off by a factor of 3"),
        (Eq(norm(a * x) ** 2, a * norm(x) ** 2), [], "a square is missing"),
        (Eq((1 - a) * v.Sum(a**i, (i, 0, t)), 1 - a**t), [], "an exponent is wrong"),
        (Eq(v.Sum(a, (i, 1, n)), a), [], "a factor of n is missing"),
        (Eq(log(v.det(A)).diff(A), A.T), [v.det(A) > 0], "an inverse is missing"),
        (Eq((A * B).T, A.T * B.T), [], "two factors are swapped"),
        (Eq(A * B, B * A), [], "two factors are swapped: the sides are otherwise the same"),
        (Eq((X.T * X * A)[1, i], (A.T * X.T * X)[1, i]), [v.between(1, i, d)], "indices"),
        (x.T * A * x >= 0, [v.symmetric(A)], "true if A is positive semidefinite"),
        (Eq(v.sqrt(a**2), a), [], "true if a ≥ 0"),
    ],
    ids=str,
)
def test_a_hint_names_the_repair(claim, given, hint):
    assert hint in decide(claim, given).hint


@pytest.mark.parametrize(
    "claim", [v.tends_to((2 * t + 1) / (t + 3), 2, t), v.tends_to(b * a**t, 0, t)], ids=str
)
def test_the_limit_of_a_sequence_is_proved(claim):
    assert decide(claim, [0 < a, a < 1]).kind == "proved"


def test_an_index_with_given_probabilities():
    K = v.random_index("K", n, probabilities=c)
    assert decide(K >= 1).kind == "proved"
    assert decide(Eq(K, 1)).kind == "refuted"


def test_a_bound_variable_is_not_taken_for_the_authors():
    W, least = v.region("W", d), v.vector("u", d)
    given = [
        v.minimiser(least, f),
        v.for_all(y, v.minimiser(y, f), where=W.contains(y)),
        W.contains(x),
    ]
    assert decide(f(x) <= f(z), given).kind == "proved"


@pytest.mark.parametrize(
    ("claim", "given", "kind"),
    [
        (v.positive_definite(v.Matrix([[2, 1], [1, 2]])), [], "proved"),
        (Eq(v.det(v.Matrix([[a, 1], [0, b]])), a * b), [], "proved"),
        (Eq(v.Sum(i, (i, 1, 300)), 45150), [], "proved"),
        (a**10000 >= 0, [], "undecided"),
        (a > 0, [a**2000 > 1], "refuted"),
        (Eq(a, 0), [Eq(a, 10**400)], "refuted"),
    ],
    ids=range(6),
)
def test_literal_and_huge_terms_get_a_verdict(claim, given, kind):
    assert decide(claim, given).kind == kind


def test_a_hint_does_not_just_negate_a_side():
    assert "sign" not in (decide(norm(x + y) <= norm(x)).hint or "")


def test_no_hint_without_a_proved_repair():
    assert decide(Eq(exp(a + b), exp(a) + exp(b))).hint is None


def test_a_claim_that_may_be_undefined_is_conditional():
    verdict = decide(Eq(A * A.inv() * x, x))
    assert (verdict.kind, verdict.provisos) == ("conditional", (v.invertible(A),))


def test_a_claim_that_is_never_defined_is_not_conditional():
    assert decide(Eq(1 / (a - a), 1 / (a - a))).kind == "undecided"


def test_contradictory_hypotheses_prove_nothing():
    assert decide(a > 5, [a > 1, a**2 < 1]).kind == "ill-formed"


def test_a_bound_whose_opposite_follows_is_a_contradiction():
    definite = v.positive_definite(A)
    assert decide(v.symmetric(A), [definite, v.trace(A) <= 0]).kind == "ill-formed"
    assert decide(v.symmetric(A), [definite, Eq(v.trace(A), 0)]).kind == "ill-formed"
    assert decide(b < a, [v.strongly_convex(f, a), v.smooth(f, b), b < a]).kind == "ill-formed"


def test_nothing_is_proved_from_assumptions_that_no_case_is_known_to_meet():
    k = v.natural("k")
    verdict = decide(t > 0, [Eq(t**3, 2 * k**3), t > 0])
    assert verdict.kind == "undecided"
    assert "no case that meets the assumptions" in verdict.reason


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (Eq(a * (1 + Rational(1, 10**25)), a), []),
        (log(1 + exp(a)) <= a, [a >= 60]),
        (a <= 10**20 * a**2, [a > 0]),
    ],
    ids=range(3),
)
def test_a_gap_below_rounding_is_refuted(claim, given):
    assert decide(claim, given).kind == "refuted"


def test_an_earlier_claim_is_used_only_under_its_hypotheses():
    earlier = decide(a**3 > 0, a > 0)
    assert decide(a**3 > 0, earlier=[earlier], refute=False).kind == "undecided"


def test_a_spare_hypothesis_needs_an_instance_only_if_it_is_used():
    never = [b > 1, b < 0]
    assert decide(a**2 > 0, a > 0, spare=never).kind == "proved"
    assert decide(b > 5, spare=never).kind == "undecided"
    assert decide(a > 1, spare=never).kind == "undecided"
    assert decide(a > 1, spare=a > 2).kind == "proved"
    assert decide(a > 3, spare=a > 2).kind == "refuted"


def test_hypotheses_about_other_things_still_limit_the_sizes():
    plane = [Eq(inner(y, z), 0), Eq(norm(y), 1), Eq(norm(z), 1)]
    found = decide(v.trace(A) <= v.lambda_max(A) - 1, [v.symmetric(A), *plane]).counterexample
    assert len(found.exact["A"]) > 1
    assert decide(a > 0, [a > 1, b > 1, b < 0]).kind == "ill-formed"


def test_a_claim_that_needs_a_distant_hypothesis_gets_its_verdict():
    steps = [v.real(f"s_{k}") for k in range(8)]
    given = [left < right for left, right in pairwise([a, *steps, b])]
    assert decide(a < b, given).kind == "proved"
    assert decide(a + 1 < b, given).kind == "refuted"


def test_following_from_a_slip():
    slip = Eq((a + b) ** 2, a**2 + b**2)
    assert follows(Eq((a + b) ** 2 - a**2, b**2), [], slip)
    assert not follows(Eq(a, 7), [], slip)


def test_a_proviso_that_can_fail_needs_no_search_of_the_library():
    def unloadable():
        raise AssertionError("the library was loaded")

    stated = v.statement(Eq(1 / a - 1 / (a + 1), 1 / (a**2 + a)), [])
    verdict = decide_in(Library(unloadable), Question(stated, ()))
    assert (verdict.kind, len(verdict.provisos)) == ("conditional", 2)
