"""Operations that keep a function convex, and some that do not."""

from collections.abc import Iterator
from contextlib import contextmanager

from theorems.convexity.setting import W, d, f, s, v, w
from verify import (
    Max,
    Min,
    Not,
    Proof,
    Sum,
    between,
    convex,
    convex_set,
    dimension,
    family,
    for_all,
    function,
    function_family,
    integer,
    matrix,
    nondecreasing,
    region,
    theorem,
    vector,
)

SOURCE = "ETH IML, Lecture 4, Section 4.2"
n, p, i = dimension("n"), dimension("p"), integer("i")
a, terms = family("a", n), function_family("f", n, W)
A, b, g, outer = matrix("A", d, p), vector("b", d), function("g", W), function("h", 1)
x, y = vector("x", p), vector("y", p)
mix = s * w + (1 - s) * v


@contextmanager
def on_a_chord(proof: Proof) -> Iterator[None]:
    with proof.fix(w, W.contains(w)), proof.fix(v, W.contains(v)), proof.fix(s, between(0, s, 1)):
        yield


weighted = function("F", W, lambda w: Sum(a[i] * terms[i](w), (i, 1, n)))


@theorem(
    "A nonnegative combination of convex functions is convex",
    source=SOURCE,
    given=[convex_set(W), for_all((i, 1, n), convex(terms[i])), for_all((i, 1, n), a[i] >= 0)],
    claim=convex(weighted),
)
def convexity_rules(proof: Proof) -> None:
    with on_a_chord(proof):
        (
            proof.chain(weighted(mix))
            .le(Sum(a[i] * (s * terms[i](w) + (1 - s) * terms[i](v)), (i, 1, n)))
            .eq(s * weighted(w) + (1 - s) * weighted(v))
        )


V = region("V", p, lambda x: W.contains(A * x + b))
after_affine = function("F", V, lambda x: f(A * x + b))


@theorem(
    "A convex function of an affine one is convex",
    source=SOURCE,
    given=convex(f),
    claim=convex(after_affine),
)
def convexity_rules_affine(proof: Proof) -> None:
    definition = proof.fact(convex(f)).at(w=A * x + b, v=A * y + b, s=s)
    with proof.fix(x, V.contains(x)), proof.fix(y, V.contains(y)), proof.fix(s, between(0, s, 1)):
        below = after_affine(s * x + (1 - s) * y) <= s * after_affine(x) + (1 - s) * after_affine(y)
        proof.have([V.contains(s * x + (1 - s) * y), below], by=definition)


larger = function("F", W, lambda w: Max(f(w), g(w)))


@theorem(
    "A maximum of convex functions is convex",
    source=SOURCE,
    given=[convex(f), convex(g)],
    claim=convex(larger),
)
def convexity_rules_maximum(proof: Proof) -> None:
    with on_a_chord(proof):
        (
            proof.chain(larger(mix))
            .le(
                Max(s * f(w) + (1 - s) * f(v), s * g(w) + (1 - s) * g(v)), by=[convex(f), convex(g)]
            )
            .le(s * larger(w) + (1 - s) * larger(v))
        )


composed = function("F", W, lambda w: outer(f(w)))


@theorem(
    "A nondecreasing convex function of a convex one is convex",
    source=SOURCE,
    given=[convex(f), convex(outer), nondecreasing(outer)],
    claim=convex(composed),
)
def convexity_rules_composition(proof: Proof) -> None:
    with on_a_chord(proof):
        proof.have(f(mix) <= s * f(w) + (1 - s) * f(v), by=convex(f))
        (
            proof.chain(composed(mix))
            .le(outer(s * f(w) + (1 - s) * f(v)), by=nondecreasing(outer))
            .le(s * composed(w) + (1 - s) * composed(v), by=convex(outer))
        )


left, right = function("f", 1, lambda x: (x + 1) ** 2), function("g", 1, lambda x: (x - 1) ** 2)
shifted, square = function("u", 1, lambda x: x**2 - 1), function("h", 1, lambda x: x**2)
failures = [
    function("P", 1, lambda x: left(x) * right(x)),
    function("M", 1, lambda x: Min(left(x), right(x))),
    function("C", 1, lambda x: square(shifted(x))),
]


@theorem(
    "Products, minima and other compositions of convex functions need not be convex",
    source=SOURCE,
    kind="example",
    claim=[
        *map(convex, (left, right, shifted, square)),
        *(F(0) > (F(-1) + F(1)) / 2 for F in failures),
        *(Not(convex(F)) for F in failures),
    ],
)
def convexity_rules_failures(proof: Proof) -> None:
    proof.have([convex(part) for part in (left, right, shifted, square)])
    for F in failures:
        with proof.assume(convex(F)) as definition:
            proof.have(F(0) <= (F(-1) + F(1)) / 2, by=definition.at(w=-1, v=1, s=0.5))
