"""The kernel's derivatives against the numeric side's dual numbers, which share no rule."""

import pytest

import verify as v
from tests.kernel.generators import Terms, d, k, n, t
from verify.kernel import rules
from verify.kernel.errors import Refusal
from verify.kernel.normal import canonical
from verify.language.binding import abstract
from verify.language.sorts import matrix_sort
from verify.language.terms import variable
from verify.language.unfolding import conjuncts
from verify.numeric import find_counterexample, find_instance

a, b, i = v.real("a"), v.real("b"), v.integer("i")
x, A = v.vector("x", d), v.matrix("A", d, d)
f, losses, z = v.function("f", d), v.function_family("ell", n, d), v.random_variable("z")


def test_random_gradients_are_right():
    tested = 0
    for seed in range(400):
        terms = Terms(seed, smooth=True)
        rows, cols = terms.pick((1, 1), (d, 1), (d, d))
        point, body = variable(f"A{rows}{cols}", matrix_sort(rows, cols)), terms.value(depth=3)
        if point not in body.free:
            continue
        needs, conclusions = rules.differentiate(abstract(point, body), point).formula.args
        stated = v.statement(conclusions.args[1], conjuncts(needs))
        assert find_counterexample(stated) is None, (seed, body)
        tested += find_instance(stated) is not None
        if tested == 25:
            break
    assert tested == 25


@pytest.mark.parametrize(
    ("body", "point", "needed"),
    [
        (v.log(a), a, a > 0),
        (v.sqrt(a), a, a > 0),
        (1 / a, a, v.Ne(a, 0)),
        (a**k, a, v.Ne(a, 0)),
        (abs(a), a, v.Ne(a, 0)),
        (v.Max(a, b), a, v.Ne(a, b)),
        (v.norm(x), x, x.T * x > 0),
        (v.trace(A.inv()), A, v.invertible(A)),
        (v.det(A), A, v.invertible(A)),
        (f(2 * x), x, v.differentiable_at(f, 2 * x)),
        (
            v.Sum(losses[i](x), (i, 1, n)),
            x,
            v.for_all((i, 1, n), v.differentiable_at(losses[i], x)),
        ),
        *(
            (body, a, v.differentiable_at(abstract(a, body), a))
            for body in (v.indicator(a > 0), v.op_norm(a * A), v.E(a * z))
        ),
    ],
    ids=str,
)
def test_a_derivative_needs_its_side_condition(body, point, needed):
    function = abstract(point, body)
    assert canonical(rules.differentiate(function, point).formula.args[0]) is canonical(needed)
    with pytest.raises(Refusal):
        rules.trivial(v.differentiable_at(function, point))


@pytest.mark.parametrize("exponent", [t, k, -2, 3])
def test_powers_of_a_matrix(exponent):
    B = v.matrix("B", d, d)
    fact = rules.differentiate(abstract(A, v.trace(B * A**exponent)), A)
    stated = v.statement(fact.formula.args[1].args[1], v.invertible(A))
    assert find_instance(stated) is not None
    assert find_counterexample(stated) is None


def test_a_second_derivative_needs_the_first_nearby():
    slope = v.grad(v.function("g", 1, lambda s: v.log(s)))
    needs = conjuncts(rules.differentiate(slope, a).formula.args[0])
    assert [need.op for need in needs] == ["near", "ne"]
