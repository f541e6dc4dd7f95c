import pytest
import sympy as sp

import verify as v
from verify.kernel.normal import canonical

n, d, t, i = v.dimension("n"), v.dimension("d"), v.natural("t"), v.integer("i")
a, b = v.real("a"), v.real("b")
X, A, y, w = v.matrix("X", n, d), v.matrix("A", d, d), v.vector("y", n), v.vector("w", d)
rows, cols = sp.symbols("n d", integer=True, positive=True)
plain_X, plain_w = sp.MatrixSymbol("X", rows, cols), sp.MatrixSymbol("w", cols, 1)


@pytest.mark.parametrize(
    "term",
    [
        X.T * (X * w - y),
        v.norm(y - X * w) ** 2 / 2,
        (y.T * y) * X,
        (v.identity(d) - a * X.T * X) ** t,
        (X.T * X).inv() * X.T * y,
        v.trace(A * A.T) + v.det(A),
        v.Sum(w[i] ** 2, (i, 1, d)) + A[1, i],
        v.log(1 + v.exp(-a)) + v.sqrt(b) + abs(a) + v.Max(a, b) + v.Min(a, 1),
        v.function("g", 1)(a + 1),
        v.Implies((a < b) & v.Ne(a, 0), v.Eq(A * w, w)),
    ],
    ids=str,
)
def test_there_and_back(term):
    plain = v.to_sympy(term)
    assert not any(isinstance(part, v.Term) for part in sp.preorder_traversal(plain))
    assert canonical(v.from_sympy(plain)) is canonical(term)


def test_symbols_correspond():
    assert v.to_sympy(X * w) == plain_X * plain_w
    assert v.from_sympy(plain_X) is X
    assert v.from_sympy(sp.Symbol("a")) is a
    assert v.from_sympy(plain_w[0, 0]) is w[1]


def test_dummies_with_one_name_stay_apart():
    assert v.from_sympy(sp.Dummy("x")) is not v.from_sympy(sp.Dummy("x"))


def test_a_reversed_sum_keeps_its_meaning():
    j = sp.Symbol("j", integer=True)
    assert canonical(v.from_sympy(sp.Sum(j, (j, 4, 1)))).label == sp.Sum(j, (j, 4, 1)).doit() == -5
    assert v.to_sympy(v.Sum(i, (i, 4, 1))).doit() == 0


def test_plain_symbols_mix_with_terms():
    assert str(sp.Symbol("b") * a + plain_w.T * w) == "ba + wᵀw"
    assert str(plain_X * w) == "Xw"


def test_the_sign_of_a_symbol_becomes_a_hypothesis():
    x = sp.Symbol("x", positive=True)
    stated = v.statement(x + 1 / x >= 2)
    assert [str(hypothesis) for hypothesis in stated.given] == ["x > 0"]
    assert v.to_sympy(v.from_sympy(x)) == x


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        (sp.Symbol("k", even=True), "only a sign"),
        (sp.Symbol("F", commutative=False), "only a sign"),
        (sp.Symbol("z", imaginary=True), "only a sign"),
        (sp.MatrixSymbol("M", sp.Symbol("m"), 2), "integer=True, positive=True"),
        (sp.I, "no counterpart"),
        (sp.oo, "no counterpart"),
        (sp.gamma(sp.Symbol("x")), "no counterpart"),
    ],
    ids=str,
)
def test_what_would_change_its_meaning_is_refused(expression, message):
    with pytest.raises(v.StatementError, match=message):
        v.from_sympy(expression)


def test_what_sympy_lacks_is_refused():
    with pytest.raises(v.StatementError, match="no counterpart"):
        v.to_sympy(v.op_norm(A))
