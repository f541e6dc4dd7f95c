"""Bound norms and inner products by the norms of their parts."""

from collections.abc import Iterator
from functools import reduce
from itertools import permutations, product

from verify.deciding.library import Library, Promises
from verify.deciding.methods.common import distinct, factors_of, stretch_bound, without_names
from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand
from verify.kernel.polynomials import polynomial_term
from verify.language.algebra import add, frobenius_norm, mul, op_norm
from verify.language.sorts import REAL
from verify.language.terms import Term, number, variable
from verify.language.unfolding import exposed
from verify.search.arithmetic import connected
from verify.search.instances import Pool
from verify.search.knowledge import RELATIONS, Knowledge
from verify.search.prover import Attempt

MOST_NORMS = 14
_NORMS = ("norm", "op_norm")


def _scaled(term: Term) -> tuple[Term, Term]:
    """A number and a matrix whose product it is."""
    if term.op == "neg":
        scale, rest = _scaled(term.args[0])
        return -scale, rest
    factors = factors_of(term)
    matrices = [factor for factor in factors if not factor.sort.is_scalar]
    numbers = [factor for factor in factors if factor.sort.is_scalar]
    return (reduce(mul, numbers), reduce(mul, matrices)) if numbers else (number(1), term)


def _factored(term: Term) -> Term:
    """Mu − Mv as M(u − v)."""
    polynomial = expand(term)
    firsts = {monomial.word[0] if monomial.word[1:] else None for monomial in polynomial}
    if term.op != "add" or len(firsts) != 1 or (first := firsts.pop()) is None:
        return term
    rest = {monomial._replace(word=monomial.word[1:]): c for monomial, c in polynomial.items()}
    return first * polynomial_term(rest, (first.sort.cols, term.sort.cols))


def _paired(term: Term) -> tuple[Term, Term] | None:
    """The two sides of an inner product, however it is written."""
    if term.op == "inner":
        return (term.args[0], term.args[1]) if not term.args[0].sort.is_scalar else None
    chain = term.args[0] if term.op == "trace" else term
    if not term.sort.is_scalar or chain.op != "mul" or any(x.sort.is_scalar for x in chain.args):
        return None
    first, *rest = (factor for side in chain.args for factor in factors_of(side))
    if first.sort.is_scalar:
        return None
    return first.args[0] if first.op == "transpose" else first.T, reduce(mul, rest)


class _Bounds:
    def __init__(self, attempt: Attempt, library: Library) -> None:
        self.promises, self._library = Promises(attempt.plainly()), library
        self.facts: list[Fact] = []
        self.terms: dict[Term, Term] = {}
        """The norms and inner products so far, by normal form."""

    def add(self, term: Term) -> None:
        if canonical(term) in self.terms or len(self.terms) >= MOST_NORMS:
            return
        if term.op in _NORMS and not term.args[0].sort.is_scalar:
            self.terms[canonical(term)] = term
            for part in list(self._parts(term)):
                self.add(part)
        elif pair := _paired(term):
            self.terms[canonical(term)] = term
            for other in (pair[1], -pair[1]):
                self.promises.cite(self._library, "cauchy_schwarz", u=pair[0], v=other)
            for side in pair:
                self.add(frobenius_norm(side))

    def _triangle(self, norm: Term, a: Term | int, u: Term, b: Term | int, v: Term) -> None:
        if norm.op == "norm":
            self.promises.cite(self._library, "triangle_inequality", a=a, u=u, b=b, v=v)
        else:
            self.promises.cite(self._library, "operator_norm_of_sum", a=a, M=u, b=b, N=v)

    def _parts(self, norm: Term) -> Iterator[Term]:
        norm = norm.with_args(inside := _factored(norm.args[0]))
        scale, rest = _scaled(inside)
        if norm.op == "op_norm" or inside.sort.cols != 1:
            self.promises.cite(self._library, "operator_norm_basics", M=inside)
        if inside.op == "add" and len(inside.args) > 1:
            *most, last = inside.args
            (a, u), (b, v) = _scaled(add(*most) if most[1:] else most[0]), _scaled(last)
            self._triangle(norm, a, u, b, v)
            yield from (norm.with_args(u), norm.with_args(v))
        elif rest is not inside:
            self._triangle(norm, scale, rest, 0, rest)
            yield norm.with_args(rest)
        elif inside.op == "mul":
            yield from self._of_product(norm)
        elif inside.op == "transpose" and norm.op == "op_norm":
            yield op_norm(inside.args[0])
        elif inside.op == "power" and norm.op == "op_norm":
            self.promises.cite(
                self._library, "operator_norm_of_power", A=inside.args[0], t=inside.args[1]
            )
            yield op_norm(inside.args[0])
        elif inside.op == "sum" and norm.op == "norm":
            low, high, terms = inside.args
            self.promises.cite(self._library, "triangle_for_sums", u=terms, m=low, n=high)

    def _of_product(self, norm: Term) -> Iterator[Term]:
        first, *others = factors_of(norm.args[0])
        rest = reduce(mul, others)
        if rest.sort.cols == 1 and norm.op == "norm":
            self.facts.append(stretch_bound(first, rest))
        else:
            self.promises.cite(self._library, "norms_of_product", M=first, K=rest)
            self.promises.cite(self._library, "norms_of_product", M=rest.T, K=first.T)
            yield from (op_norm(rest), op_norm(rest.T), op_norm(first.T))
        yield from (op_norm(first), norm.with_args(rest))

    def between(self, norms: list[Term]) -> None:
        """‖±u ± v‖ ≤ ‖u‖ + ‖v‖, where all three norms are at hand."""
        for whole, first, second in permutations(norms, 3):
            (w,), (u,), (v,) = whole.args, first.args, second.args
            alike = whole.op == first.op == second.op and w.shape == u.shape == v.shape
            for a, b in product((1, -1), repeat=2) if alike and u.digest < v.digest else ():
                if not expand(w - a * u - b * v):
                    self._triangle(whole, a, u, b, v)


def by_parts(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    if exposed(goal).op not in ("le", "lt", "eq"):
        return None
    bounds, terms = _Bounds(attempt, library), Pool([without_names(goal)]).terms
    for term in (term for term in terms if term.sort.is_value):
        bounds.add(term)
    if not bounds.terms:
        return None
    seeds = [goal, *(term >= 0 for term in bounds.terms.values())]
    known = [f for f in connected(seeds, attempt.knowledge.facts()) if f.formula.op in RELATIONS]
    near = Pool(without_names(fact.formula) for fact in known if fact.hypotheses).terms
    norms = distinct(t for t in (*terms, *near) if t.op in _NORMS and not t.args[0].sort.is_scalar)
    bounds.between(norms[:6])
    known += _rates(terms, bounds, attempt, library)
    facts = [*known, *bounds.facts, *bounds.promises.facts]
    return bounds.promises.kept(_in_outline(goal, facts, bounds.terms, attempt))


def _rates(
    terms: list[Term], bounds: _Bounds, attempt: Attempt, library: Library
) -> Iterator[Fact]:
    """‖M‖ᵗ ≤ ρᵗ, where the goal has Mᵗ, and either ρᵗ or ρ = 1."""
    powers = [term for term in terms if term.op == "power" and term.args[1].op != "number"]
    pairs = [power.args for power in powers]
    pairs += [(number(1), t) for _, t in pairs[:1] if not any(p.sort.is_scalar for p in powers)]
    for (M, s), (rate, t) in permutations(pairs, 2):
        is_pair = s is t and rate.sort.is_scalar and canonical(op_norm(M)) in bounds.terms
        if is_pair and (shown := attempt.afresh().prove(op_norm(M) <= rate)):
            local = attempt.knowing([shown]).plainly()
            if fact := library.cite(local, "powers_monotone", b=op_norm(M), r=rate, t=t):
                yield fact


def _in_outline(
    goal: Term, facts: list[Fact], products: dict[Term, Term], attempt: Attempt
) -> Fact | None:
    """With a plain number for each norm and inner product, which spares z3 their insides."""
    names: dict[Term, tuple[Term, Term]] = {}

    def hidden(term: Term) -> Term:
        if term.sort.is_function:
            return term
        key = canonical(term) if term.sort.is_scalar else term
        if (term.op in _NORMS and not term.args[0].sort.is_scalar) or key in products:
            return names.setdefault(key, (variable(f"size#{len(names)}", REAL), term))[0]
        if term.op == "inner" and canonical(-term) in products:
            return -hidden(products[canonical(-term)])
        return term.with_args(*map(hidden, term.args))

    parts = Knowledge().extended(facts).facts()
    originals: dict[Term, Fact | None] = {hidden(without_names(f.formula)): f for f in parts}
    outline = hidden(without_names(goal))
    originals |= {name >= 0: None for name, term in names.values() if term.op in _NORMS}
    arithmetic = attempt.prover.arithmetic
    fact = arithmetic.from_all(outline, connected([outline], list(map(rules.assume, originals))))
    if fact is None:
        return None
    used = [formula for formula in originals if formula in fact.hypotheses]
    for formula in reversed(used):
        fact = rules.discharge(formula, fact)
    fact = rules.instantiate(fact, dict(names.values()))
    for formula in used:
        premise = fact.formula.args[0]
        shown = originals[formula] or attempt.plainly().prove(premise)
        if shown is None:
            return None
        fact = rules.modus_ponens(fact, shown)
    return rules.restate(fact, goal)
