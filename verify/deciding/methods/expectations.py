"""Expectations: over uniform indices, of independent factors, and by Jensen's inequality."""

from collections.abc import Iterator
from itertools import combinations

from verify.deciding.library import Library
from verify.deciding.methods.common import distinct, known_with, peeled, under_expectations
from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand
from verify.kernel.polynomials import Monomial, monomial_term
from verify.language.algebra import inner, range_sum
from verify.language.analysis import convex_on
from verify.language.binding import abstract, bind, opened, replace
from verify.language.logic import Eq, everything
from verify.language.probability import OMEGA, E, independent_pair, is_at_outcome
from verify.language.sorts import INTEGER, REAL, matrix_sort
from verify.language.terms import Term, number
from verify.language.unfolding import exposed
from verify.search.background import square
from verify.search.instances import Pool
from verify.search.knowledge import lemma_rule, parts
from verify.search.prover import Attempt

MOST_QUANTITIES = 7


def _averaged(goal: Term) -> list[Term]:
    """What stands under each expectation of the goal's normal form, as a term in ω."""
    found = [
        part for part in canonical(goal).subterms() if part.op == "expectation" and not part.loose
    ]
    return [term.args[0](OMEGA) for term in found]


def _draws(body: Term) -> list[Term]:
    """The random variables that an expression reads."""
    return [
        p
        for p in canonical(body).subterms()
        if not p.loose and is_at_outcome(p) and p.args[1] is OMEGA
    ]


def over_uniform_indices(goal: Term, attempt: Attempt, library: Library) -> Iterator[Fact | None]:
    written = under_expectations(goal)
    for body in distinct([*_averaged(goal), *written]):
        draws = _draws(body)
        if len(draws) != 1 or draws[0].sort != INTEGER or body.sort.cols != 1:
            continue
        h = _function_of(draws[0], canonical(body))
        for count in _ranges(attempt):
            yield library.cite(attempt, "uniform_expectation", h=h, J=draws[0].args[0], n=count)


def squared_means(goal: Term, attempt: Attempt, _: Library) -> Iterator[Fact]:
    """A second moment over a uniform index exceeds the variance by a square."""
    written = under_expectations(goal)
    for U in distinct(p.args[0] for body in written for p in parts(body) if p.op == "norm"):
        draws = _draws(U)
        if exposed(goal).op != "eq" and len(draws) == 1 and draws[0].sort == INTEGER:
            members = _function_of(draws[0], canonical(U))
            yield from (square(range_sum(1, count, members)) for count in _ranges(attempt))


def _ranges(attempt: Attempt) -> list[Term]:
    formulas = (fact.formula for fact in attempt.knowledge.written)
    return distinct(
        p.args[1]
        for f in formulas
        for p in f.subterms()
        if p.op == "uniform" and not p.args[1].loose
    )


def of_sums(goal: Term, attempt: Attempt, library: Library) -> Iterator[Fact | None]:
    """The first two moments of each sum of independent copies."""
    for known in known_with(attempt, "iid"):
        members, count = known.formula.args
        yield library.cite(attempt, "iid_moments", Y=members, n=count)
    for body in under_expectations(goal):
        for total in (
            p for p in parts(body) if p.op == "sum" and OMEGA in p.free and p.sort.cols == 1
        ):
            index, summand = opened(total.args[2], attempt.knowledge.variables)
            draws = _draws(summand)
            if len(draws) == 1 and draws[0].sort == INTEGER and draws[0].args[0].op == "apply":
                u = _function_of(draws[0], canonical(summand))
                indices, k = draws[0].args[0].args[0], total.args[1]
                for n in _ranges(attempt) if index not in u.free else ():
                    yield library.cite(
                        attempt, "minibatch_variance_moments", u=u, I=indices, k=k, n=n
                    )


def of_independent_factors(goal: Term, attempt: Attempt, library: Library) -> Iterator[Fact | None]:
    """E[g(U)h(V)] = E g(U) · E h(V), wherever the goal has such a product."""
    for body in _averaged(goal):
        draws, terms = _draws(body), expand(body)
        if len(draws) != 2 or len(terms) != 1 or not body.sort.is_scalar:
            continue
        (monomial,) = terms
        factors = [
            monomial_term(Monomial(tuple(f for f in monomial.factors if _draws(f[0]) == [U])), 1)
            for U in draws
        ]
        product = Eq(E(body), E(factors[0]) * E(factors[1]))
        for U, V, g, h in ((*draws, *factors), (*draws[::-1], *factors[::-1])):
            fact = _factorised(U, V, g, h, attempt)
            if fact is not None and canonical(fact.formula) is canonical(product):
                yield fact
                yield from over_uniform_indices(product, attempt, library)


def _function_of(U: Term, body: Term) -> Term:
    sort = INTEGER if U.sort == INTEGER else matrix_sort(*U.shape)
    return bind("u", sort, lambda u: replace(body, {U: u}))


def _factorised(U: Term, V: Term, g: Term, h: Term, attempt: Attempt) -> Fact | None:
    if U.sort == V.sort == INTEGER and U.args[0].op == V.args[0].op == "apply":
        for known in known_with(attempt, "independent"):
            draws, domain = known.formula.args
            values = {"I": draws, "D": domain, "a": _function_of(U, g), "j": U.args[0].args[1]}
            values |= {"Z": abstract(OMEGA, h), "m": V.args[0].args[1]}
            values |= dict.fromkeys("nd", number(1))
            return attempt.through(lemma_rule(axioms.independent_product.fact), values)
    pair = attempt.side(independent_pair(U.args[0], V.args[0]))
    if pair and INTEGER not in (U.sort, V.sort):
        return rules.specialise(rules.specialise(pair, _function_of(U, g)), _function_of(V, h))
    return None


def variances(goal: Term, attempt: Attempt) -> Iterator[Fact | None]:
    """A second moment is at least the squared mean, and a mean of squares is nonnegative."""
    written = under_expectations(goal)
    quantities = [
        *(p.args[0] for body in written for p in parts(body) if p.op in ("norm", "power")),
        *(U for body in _averaged(goal) for U in _draws(body)),
        *(body.args[0] for body in map(canonical, _averaged(goal)) if body.op == "power"),
        *(body for body in written if body.sort.cols == 1),
    ]
    numbers = [U for U in distinct(quantities) if OMEGA in U.free and U.sort == REAL]
    quantities += [U + sign * V for U, V in combinations(numbers[:2], 2) for sign in (1, -1)]
    random = distinct(U for U in quantities if OMEGA in U.free and U.sort.kind == "real")
    for U in random[:MOST_QUANTITIES]:
        yield attempt.plainly().prove(E(inner(U - E(U), U - E(U))) >= 0)
        yield None if U.sort.is_scalar else square(E(U))
        if U.op in ("abs", "norm"):
            yield attempt.plainly().prove(Eq(E(U * U), E(inner(U.args[0], U.args[0]))))


def by_jensen(goal: Term, attempt: Attempt, library: Library) -> Iterator[Fact | None]:
    """For each E[φ(U)] with φ convex or concave."""
    for term in Pool([goal]).by_head["expectation"]:
        body = peeled(term.args[0](OMEGA))
        inside = [
            p
            for p in body.subterms()
            if not p.loose and OMEGA in p.free and p is not body and p.sort.is_value
        ]
        inside.sort(key=lambda U: not _is_averaged(U, body, goal))
        for U in (U for U in inside if U.sort.cols == 1 and U.sort.kind == "real"):
            function = _function_of(U, body)
            if OMEGA in function.free or not body.sort.is_scalar:
                continue
            for f in (function, _negated(function)):
                domain = everything(f.sort.argument)
                if (convex := attempt.afresh().prove(convex_on(f, domain))) is not None:
                    local = attempt.knowing([convex])
                    yield library.cite(local, "jensen", f=f, W=domain, x=abstract(OMEGA, U))
                    yield from over_uniform_indices(Eq(E(U), 0), attempt, library)
                    break
            break


def _negated(function: Term) -> Term:
    return bind("u", function.sort.argument, lambda u: -function(u))


def _is_averaged(U: Term, body: Term, goal: Term) -> bool:
    """Whether the goal also takes the mean of U, apart from that of the body."""
    means = under_expectations(goal)
    return any(canonical(other) is canonical(U) is not canonical(body) for other in means)
