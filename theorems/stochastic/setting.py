"""Any n differentiable losses, their mean L, and the mean L_S of k independent uniform draws."""

from verify import (
    Sum,
    differentiable,
    dimension,
    for_all,
    function,
    function_family,
    integer,
    random_indices,
    vector,
)

n, d, k = dimension("n"), dimension("d"), dimension("k")
i, j, w = integer("i"), integer("j"), vector("w", d)
loss, I = function_family("ell", n, d), random_indices("I", k, among=n)
L = function("L", d, lambda w: 1 / n * Sum(loss[i](w), (i, 1, n)))
L_S = function("L_S", d, lambda w: 1 / k * Sum(loss[I[j]](w), (j, 1, k)))
losses_are_differentiable = for_all((i, 1, n), differentiable(loss[i]))
