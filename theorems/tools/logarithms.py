"""The rules of logarithms, and products of positive numbers."""

from verify import (
    Eq,
    Ne,
    Product,
    Proof,
    Sum,
    Term,
    exp,
    for_all,
    integer,
    log,
    natural,
    real,
    sequence,
    sqrt,
    theorem,
)
from verify.foundations import exp_add, exp_tangent, product_step

x, y, z = real("x"), real("y"), real("z")


@theorem(
    "The rules of logarithms",
    given=[x > 0, y > 0],
    claim=[
        Eq(log(x * y), log(x) + log(y)),
        Eq(log(1 / x), -log(x)),
        Eq(log(sqrt(x)), log(x) / 2),
        Eq(log(exp(z)), z),
    ],
)
def logarithm_rules(proof: Proof) -> None:
    proof.have(Eq(log(x * y), log(x) + log(y)))
    proof.have(Eq(log(1 / x), -log(x)))
    proof.have(Eq(log(sqrt(x)), log(x) / 2))


@theorem("exp touches its tangent only once", given=Ne(x, 0), claim=exp(x) > 1 + x)
def exp_above_tangent(proof: Proof) -> None:
    proof.have(exp(x) > 1 + x, by=[exp_tangent.at(x=x / 2), exp_add.at(x=x / 2, y=x / 2)])


a, i, m, n, k = sequence("a"), integer("i"), integer("m"), integer("n"), natural("k")


def as_exponential(last: Term) -> Term:
    return Eq(Product(a[i], (i, m, last)), exp(Sum(log(a[i]), (i, m, last))))


@theorem(
    "A product of positive numbers is the exponential of a sum",
    given=[0 <= m, m <= n + 1, for_all((i, m, n), a[i] > 0)],
    claim=as_exponential(n),
)
def product_as_exp(proof: Proof) -> None:
    last, step = m + k - 1, product_step.at(a=a, low=m, high=m + k - 1)
    proof.have(as_exponential(m - 1), by=product_step.at(a=a, low=m, high=m))
    with proof.induction(k, as_exponential(last), given=last <= n) as hypothesis:
        (
            proof.chain(Product(a[i], (i, m, last + 1)))
            .eq(Product(a[i], (i, m, last)) * a[last + 1], by=step)
            .eq(exp(Sum(log(a[i]), (i, m, last))) * exp(log(a[last + 1])), by=hypothesis)
            .eq(exp(Sum(log(a[i]), (i, m, last + 1))))
        )
    proof.have(as_exponential(n), by=proof.last.at(k=n - m + 1))
