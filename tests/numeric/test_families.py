"""What the families claim of themselves is checked against the definitions.

As a hypothesis, a property becomes the family's condition on its parameters. As a claim, it is
unfolded and evaluated. So "P implies P" compares the two.
"""

import numpy as np
import pytest

import verify as v
from verify.numeric import find_counterexample
from verify.numeric.sampling.batches import Batch
from verify.numeric.sampling.goals import goals_of
from verify.numeric.sampling.sources import Form, Layout, Source, Style
from verify.numeric.trusted.arithmetic import YES
from verify.numeric.trusted.families import FUNCTIONS, REGIONS
from verify.numeric.trusted.stand_ins import BARRIER

d, c, W = v.dimension("d"), v.real("c"), v.region("W", v.dimension("d"))
w, best, slope = v.vector("w", d), v.vector("w^*", d), v.vector("q", d)
f, on_set, of_matrices = v.function("f", d), v.function("f", W), v.function("f", (d, 2))
PROPERTIES = {
    "convex": v.convex(on_set),
    "convex in a matrix": v.convex(of_matrices),
    "quasiconvex": v.quasiconvex(on_set),
    "strongly convex": v.strongly_convex(on_set, c),
    "smooth": v.smooth(f, c),
    "smooth in a matrix": v.smooth(of_matrices, c),
    "twice differentiable": v.twice_differentiable(on_set),
    "minimiser": v.minimiser(best, on_set),
    "unique minimiser": v.unique_minimiser(best, on_set),
    "gradient at a point": v.Eq(v.grad(on_set)(best), slope),
    "bounded gradient": v.for_all(w, v.norm(v.grad(f)(w)) <= c),
    "open": v.open_set(W),
    "convex set": v.convex_set(W),
}


def goals(formula):
    return goals_of(v.statement(formula, formula))[0]


@pytest.mark.parametrize("name", PROPERTIES)
def test_each_family_has_the_property_that_it_is_used_for(name):
    layouts = [(1, Style.SMALL), (1, Style.WIDE), (2, Style.TYPICAL), (3, Style.WIDE)]
    for goal in goals(PROPERTIES[name]):
        assert goal.can_be_sampled
        for builder in goal.builders():
            passed = 0
            for seed, (size, style) in enumerate(layouts):
                with np.errstate(all="ignore"):
                    layout = Layout((size,), style, Form.SPECTRUM, seed=seed)
                    batch = Batch(builder, Source(layout, 256))
                    assert not (batch.suspicion == YES).any(), builder.families
                passed += batch.passed.sum()
            assert passed >= 256, builder.families


def test_every_family_is_in_use():
    used = {
        family
        for formula in PROPERTIES.values()
        for builder in goals(formula)[-1].builders()
        for family in builder.families
    }
    assert used == {*FUNCTIONS, *REGIONS, BARRIER}


@pytest.mark.parametrize(
    ("given", "claim"),
    [
        (v.smooth(f, c), v.smooth(f, 0.99 * c)),
        (v.strongly_convex(f, c), v.strongly_convex(f, 1.01 * c)),
        (PROPERTIES["bounded gradient"], v.norm(v.grad(f)(w)) <= 0.99 * c),
        (v.quasiconvex(f), v.convex(f)),
        (v.smooth(f, c), v.convex(f)),
        (v.convex(f), v.smooth(f, 100)),
    ],
    ids=str,
)
def test_the_families_reach_the_edge_of_a_property(given, claim):
    assert find_counterexample(v.statement(claim, given)) is not None
