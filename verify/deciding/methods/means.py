"""A function of a finite sum against the sum of its values: Jensen and Cauchy–Schwarz."""

from collections.abc import Iterator
from functools import reduce

from verify.deciding.library import Library
from verify.deciding.methods.common import factors_of, from_any, parts_of, without_names
from verify.deciding.methods.convexity import natural_domain
from verify.kernel.facts import Fact
from verify.language.algebra import mul
from verify.language.analysis import convex_on
from verify.language.binding import abstract, bind, opened, replace
from verify.language.logic import Eq
from verify.language.sorts import matrix_sort
from verify.language.terms import Term, number
from verify.language.unfolding import exposed
from verify.search.instances import Pool
from verify.search.prover import Attempt

_CURVED = ("apply", "exp", "log", "sqrt", "abs", "power", "norm", "inverse")


def _product(factors: list[Term]) -> Term:
    return reduce(mul, factors) if factors else number(1)


def _of_sums(goal: Term) -> Iterator[tuple[Term, Term, Term, Term]]:
    """Each φ(cS) with S a sum, as the whole, cS, c and S."""
    for whole in Pool([without_names(goal)]).terms:
        if whole.op in _CURVED and whole.sort.is_scalar:
            inside = whole.args[whole.op == "apply"]
            inside = inside.args[0] if whole.op == "power" and inside.op == "norm" else inside
            *scales, total = sorted(factors_of(inside), key=lambda factor: factor.op == "sum")
            is_mean = total.op == "sum" and total.sort.cols == 1 and total.args[2].op == "lambda"
            if is_mean and all(scale.sort.is_scalar for scale in scales):
                yield whole, inside, _product(scales), total


def _splits(total: Term, attempt: Attempt) -> Iterator[tuple[Term, Term, Term]]:
    """The index, and a number and a rest whose product is the summand."""
    index, body = opened(total.args[2], attempt.knowledge.variables)
    yield index, number(1), body
    *weights, last = sorted(factors_of(body), key=lambda factor: not factor.sort.is_scalar)
    if weights and all(weight.sort.is_scalar for weight in weights):
        yield index, _product(weights), last


def _inequalities(goal: Term, attempt: Attempt, library: Library) -> Iterator[Fact | None]:
    plain = attempt.plainly()
    for whole, inside, scale, total in _of_sums(goal):
        low, high, _ = total.args
        for index, weight, point in _splits(total, attempt):
            u = abstract(index, point)
            if whole.op in ("power", "norm", "abs"):
                a = abstract(index, weight)
                yield library.cite(plain, "cauchy_schwarz_for_sums", a=a, u=u, m=low, n=high)
            weights = abstract(index, scale * weight)
            if not (is_mean := attempt.afresh().prove(Eq(total.with_args(low, high, weights), 1))):
                continue
            for f in _both_signs(whole, inside):
                if is_convex := attempt.afresh().prove(convex_on(f, W := natural_domain(f))):
                    local = plain.knowing([is_mean, is_convex])
                    yield library.cite(
                        local, "jensen_for_sums", f=f, W=W, a=weights, u=u, m=low, n=high
                    )
                    break


def _both_signs(whole: Term, inside: Term) -> list[Term]:
    f = bind("z", matrix_sort(*inside.shape), lambda z: replace(whole, {inside: z}))
    turned = bind("z", f.sort.argument, lambda z: -replace(whole, {inside: z}))
    return [turned, f] if whole.op in ("log", "sqrt") else [f, turned]


def by_means(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    if exposed(goal).op not in ("le", "lt"):
        return None
    found = [parts_of(fact, "le")[-1] for fact in _inequalities(goal, attempt, library) if fact]
    return from_any(goal, attempt, found)
