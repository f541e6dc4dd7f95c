"""A function f on all of ℝᵈ, with the constants L of smoothness and m of strong convexity."""

from verify import dimension, function, grad, natural, real, vector

d, t, L, m = dimension("d"), natural("t"), real("L"), real("m")
f, w_star = function("f", d), vector("w^*", d)
g = grad(f)
