import pytest

import verify as v
from tests.kernel.generators import SIZES, Terms, d, k, n, t
from tests.kernel.model import Model
from verify.kernel.errors import TooLarge
from verify.kernel.normal import canonical
from verify.language.binding import substitute

i, j = v.integer("i"), v.integer("j")
a, b = v.real("a"), v.real("b")
x, y = v.vector("x", d), v.vector("y", d)
A, B, X = v.matrix("A", d, d), v.matrix("B", d, d), v.matrix("X", n, d)
c, z = v.family("c", n), v.random_variable("z", d)


@pytest.mark.parametrize("block", range(8))
def test_a_term_and_its_normal_form_have_the_same_value(block):
    for seed in range(150 * block, 150 * (block + 1)):
        terms = Terms(seed)
        term = terms.value(terms.pick(*SIZES), terms.pick(*SIZES), depth=4)
        for model in map(Model, range(3)):
            assert model.value(term) == model.value(canonical(term)), (seed, term)


def test_a_formula_and_its_normal_form_have_the_same_truth():
    for seed in range(400):
        terms = Terms(seed)
        formula = terms.formula(3) if seed % 2 else terms.comparison(2)
        for model in map(Model, range(4)):
            assert model.value(formula) == model.value(canonical(formula)), (seed, formula)


def test_the_normal_form_stays_right_when_dimensions_become_one_or_equal():
    for seed in range(200):
        term = Terms(seed).value(depth=3)
        for change in ({d: v.from_sympy(v.Rational(1))}, {n: d}):
            before, after = substitute(canonical(term), change), canonical(substitute(term, change))
            assert Model(seed).value(before) == Model(seed).value(after), (seed, term)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (x * y.T * x, (x.T * y) * x),
        (v.trace(A * B.T), v.trace(A.T * B)),
        (v.trace(x * y.T), v.inner(x, y)),
        (v.Sum(x[i] * y[i], (i, 1, d)), x.T * y),
        (v.Sum(A[i, j] ** 2, (i, 1, d), (j, 1, d)), v.frobenius_norm(A) ** 2),
        (v.diag(x) * y, v.diag(y) * x),
        (
            v.Sum(c[i] * c[j] ** 2, (i, 1, n), (j, 1, d)),
            v.Sum(c[j] * c[i] ** 2, (i, 1, d), (j, 1, n)),
        ),
        (v.Sum(c[i], (i, 0, t)), v.Sum(c[j - 1], (j, 1, t)) + c[t]),
        (v.Sum(c[i], (i, 3, 1)), v.Rational(0) * a),
        (v.Sum(a, (i, 1, n)), n * a),
        (v.E(x.T * (z - v.E(z))), 0 * a),
        (A ** (2 * t + 1), A * A**t * A**t),
        ((A**t).T, A.T**t),
        (A**0, v.identity(d)),
        (1 / (2 * a * b), (1 / a) * (1 / b) / 2),
        ((v.norm(X * x) ** 2).diff(x), 2 * X.T * X * x),
        (v.trace(A * B * A.T).diff(A), A * B.T + A * B),
    ],
    ids=str,
)
def test_equal_by_algebra(left, right):
    assert canonical(left) is canonical(right)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (A * B, B * A),
        (A.T, A),
        (a / a, a**0),
        (A * A.inv(), v.identity(d)),
        (A.inv().inv(), A),
        (v.sqrt(a) ** 2, a),
        (v.exp(v.log(a)), a),
        (a ** (k + 1), a * a**k),
        (a * a ** (t - 1), a**t),
        ((0 * a) ** t, 0 * a),
        ((A * B) ** t, A**t * B**t),
        (v.Sum(a, (i, 1, k)), k * a),
        (v.Sum(c[i], (i, 1, k + 1)), v.Sum(c[i], (i, 1, k)) + c[k + 1]),
        (v.Sum(x[i] * y[i], (i, 1, n)), x.T * y),
        (v.Sum(x[i] * y[i], (i, 2, d)), x.T * y),
        (v.basis(d, k).T * v.basis(d, k), a**0),
        (v.basis(d, 2).T * v.basis(d, 2), a**0),
        (v.E(z.T * z), v.E(z).T * v.E(z)),
        (v.Sum(c[i], (i, 1, n)) * c[i], v.Sum(c[i] ** 2, (i, 1, n))),
        (v.log(a).diff(a), 1 / a),
        (abs(a).diff(a), 0 * a),
    ],
    ids=str,
)
def test_not_equal_without_hypotheses(left, right):
    assert canonical(left) is not canonical(right)


def test_a_huge_expansion_is_refused():
    with pytest.raises(TooLarge, match="1,000"):
        canonical(a**5000)
    with pytest.raises(TooLarge, match="200,000"):
        canonical((A + B + A.T) ** 6 * (A + B + B.T) ** 6)
