"""Closed forms and series against plain balls, which share none of their algebra."""

from contextlib import suppress
from operator import add, mul, sub

import pytest
from flint import arb, ctx, fmpq
from hypothesis import given
from hypothesis import strategies as st

from verify.numeric.trusted import closed_forms, series
from verify.numeric.trusted.arithmetic import Unevaluable
from verify.numeric.trusted.closed_forms import ball, exp, inverse, log, sign, sqrt

FRACTIONS = st.builds(fmpq, st.integers(-4, 6), st.integers(1, 3))
ONE, TWO = fmpq(1), fmpq(2)


def trees(leaves, unary):
    def grown(smaller):
        binary = st.sampled_from([add, sub, mul])
        return st.tuples(st.sampled_from(unary), smaller) | st.tuples(binary, smaller, smaller)

    return st.recursive(leaves, grown, max_leaves=5)


def value(tree, leaf, call):
    if not isinstance(tree, tuple):
        return leaf(tree)
    head, *args = tree[0], *(value(branch, leaf, call) for branch in tree[1:])
    if isinstance(head, str):
        return call(head, *args)
    return args[0] + -args[1] if head is sub else head(*args)


def in_balls(tree, x=None):
    def call(name, inside):
        return 1 / inside if name == "inverse" else getattr(inside, name)()

    return value(tree, lambda leaf: arb(x if leaf is None else leaf), call)


@given(trees(FRACTIONS, ["exp", "log", "sqrt", "inverse"]))
def test_a_closed_form_has_the_value_of_its_expression(tree):
    with suppress(Unevaluable), ctx.workprec(256):
        form = value(tree, fmpq, lambda name, inside: getattr(closed_forms, name)(inside))
        assert ball(form).overlaps(in_balls(tree))
        assert (sign(form) * in_balls(tree) < 0) is False


@pytest.mark.parametrize(
    "gap",
    [
        lambda: log(exp(ONE) + exp(ONE)) - 1 - log(TWO),
        lambda: log(exp(ONE) + exp(TWO)) - 1 - log(1 + exp(ONE)),
        lambda: inverse(1 + exp(ONE)) + inverse(1 + exp(-ONE)) - 1,
        lambda: sqrt(fmpq(8)) * sqrt(fmpq(3)) - 2 * sqrt(fmpq(6)),
        lambda: exp(log(closed_forms.PI + 1) / 2) - sqrt(1 + closed_forms.PI),
    ],
    ids=range(5),
)
def test_a_tie_between_irrational_numbers_is_seen(gap):
    assert sign(gap()) == 0


@given(trees(FRACTIONS | st.none(), ["exp", "log", "inverse"]))
def test_a_series_is_within_its_bound_far_out(tree):
    def scale_at(scale, x):
        return (ball(scale.rate) * x).exp() * x ** ball(scale.degree) * x.log() ** ball(scale.logs)

    with suppress(Unevaluable), ctx.workprec(2048):
        found = value(
            tree,
            lambda leaf: series.X if leaf is None else series.constant(leaf),
            lambda name, inside: getattr(inside, name)(),
        )
        if all(abs(ball(weight)) < 100 for _, weight in found.terms):
            x = arb(2) ** 200
            error = in_balls(tree, x) - sum((ball(w) * scale_at(s, x) for s, w in found.terms), 0)
            bound = 10**20 * scale_at(found.rest, x) if found.rest else 0
            assert (abs(error) > bound) is False
