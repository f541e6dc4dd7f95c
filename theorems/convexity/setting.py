"""Any real function f on any set W of vectors."""

from verify import Term, dimension, for_all, function, grad, inner, real, region, vector

d = dimension("d")
W = region("W", d)
f = function("f", W)
v, w, w_star = vector("v", d), vector("w", d), vector("w^*", d)
m, s = real("m"), real("s")


def tangent(f: Term) -> Term:
    return f(w) + inner(grad(f)(w), v - w)


def above_tangents(f: Term, margin: Term | None = None) -> Term:
    """f(v) ≥ f(w) + ⟨∇f(w), v − w⟩ throughout W, plus a margin if one is given."""
    bound = tangent(f) if margin is None else tangent(f) + margin
    return for_all([w, v], f(v) >= bound, where=[W.contains(w), W.contains(v)])
