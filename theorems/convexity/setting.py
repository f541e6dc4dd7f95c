"""Any real function f on any set W of vectors."""

from verify import dimension, function, real, region, vector

d = dimension("d")
W = region("W", d)
f = function("f", W)
v, w, w_star = vector("v", d), vector("w", d), vector("w^*", d)
m, s = real("m"), real("s")
