"""Convexity of an explicit function: by the rules of composition, then by its Hessian."""

from collections.abc import Iterator
from dataclasses import dataclass

from verify.deciding.library import Lemma, Library
from verify.deciding.methods.common import (
    by_definition,
    from_steps,
    heads_of,
    parts_of,
    picked_from,
    without_names,
)
from verify.deciding.methods.quadratics import of_quadratic
from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.analysis import convex_on, nondecreasing_on
from verify.language.binding import abstract, fresh, opened, replace, substitute
from verify.language.definedness import conditions
from verify.language.logic import (
    TRUE,
    Eq,
    between,
    everything,
)
from verify.language.sorts import matrix_sort
from verify.language.terms import Term
from verify.language.unfolding import exposed, unfold
from verify.search.instances import concluding
from verify.search.knowledge import Rule
from verify.search.prover import Attempt


@dataclass(frozen=True)
class _Chord:
    """Inequalities e(sw + (1 − s)v) ≤ s·e(w) + (1 − s)·e(v), for expressions e in x."""

    x: Term
    w: Term
    v: Term
    s: Term
    library: Library

    def at(self, term: Term, point: Term) -> Term:
        return substitute(term, {self.x: point})

    def ends(self, term: Term) -> tuple[Term, Term]:
        """The value at the point between, and the point between the values."""
        w, v, s = self.w, self.v, self.s
        return self.at(term, s * w + (1 - s) * v), s * self.at(term, w) + (1 - s) * self.at(term, v)

    def inequality(self, term: Term) -> Term:
        between_points, between_values = self.ends(term)
        return between_points <= between_values

    def is_affine(self, term: Term) -> bool:
        return canonical(Eq(*self.ends(term))) is TRUE

    def prove(self, term: Term, attempt: Attempt) -> Fact | None:
        goal = self.inequality(term)
        if (fact := attempt.knowledge.lookup(goal)) is not None:
            return fact
        sign, head = _signed_head(term)
        fact = self._by_structure(goal, sign, head, attempt) or self._by_composition(term, attempt)
        return fact and attempt.prover.restated(fact, goal)

    def _by_structure(self, goal: Term, sign: int, head: Term, attempt: Attempt) -> Fact | None:
        def signed(part: Term, by: int = sign) -> Term:
            return part if by > 0 else -part

        moving = [arg for arg in head.args if self.x in arg.free]
        if head.op == "add" or (head.op == "max" and sign > 0):
            return from_steps(goal, attempt, (self.prove(signed(arg), attempt) for arg in moving))
        if head.op == "mul" and len(moving) == 1 and all(arg.sort.is_scalar for arg in head.args):
            (scale,) = (arg for arg in head.args if arg not in moving)
            for way, is_signed in ((sign, scale >= 0), (-sign, scale <= 0)):
                if (known := attempt.plainly().prove(is_signed)) is not None:
                    part = self.prove(signed(moving[0], way), attempt)
                    return part and attempt.prover.restated(rules.multiply(known, part), goal)
        if head.op == "sum" or (head.op == "range_max" and sign > 0):
            low, high, function = head.args
            index, body = opened(function, attempt.knowledge.variables)
            in_range = rules.assume(between(low, index, high))
            each = self.prove(signed(body), attempt.knowing([in_range], [index]))
            always = each and rules.generalise(index, rules.discharge(in_range.formula, each))
            return always and attempt.knowing([always]).afresh().prove(goal)
        return None

    def _by_composition(self, term: Term, attempt: Attempt) -> Fact | None:
        """φ(u), where all of x passes through u: u is affine, or convex with φ nondecreasing."""
        for inside in self._bottlenecks(term):
            hole = fresh("z", matrix_sort(*inside.shape), attempt.knowledge.variables | term.free)
            outer = abstract(hole, replace(term, {inside: hole}))
            if self.x in outer.free or not (self.is_affine(inside) or inside.sort.is_scalar):
                continue
            domain = natural_domain(outer)
            steps = []
            if not self.is_affine(inside):
                steps = [self.prove(inside, attempt)]
                if steps[0] is None or not (rising := self._rises(outer, domain, inside, attempt)):
                    continue
                steps.append(rising)
            convex = _elementary(convex_on(outer, domain), attempt, self.library)
            for definition in parts_of(convex, "forall")[-1:]:
                rule = Rule(definition)
                values = (self.at(inside, self.w), self.at(inside, self.v), self.s)
                steps.append(attempt.instance(rule, dict(zip(rule.variables, values, strict=True))))
                return from_steps(self.inequality(term), attempt, steps)
        return None

    def _rises(self, outer: Term, domain: Term, inside: Term, attempt: Attempt) -> Fact | None:
        rising = attempt.afresh().prove(nondecreasing_on(outer, domain))
        if rising is None:
            return None
        rule = Rule(rising)
        local = attempt.knowing(filter(None, [self.prove(inside, attempt)]))
        return local.instance(rule, dict(zip(rule.variables, self.ends(inside), strict=True)))

    def _bottlenecks(self, term: Term) -> Iterator[Term]:
        """Affine ones first, the largest of each kind first."""
        found = [p for p in term.subterms() if self.x in p.free and p.sort.is_value and not p.loose]
        inner = [
            p
            for p in found
            if canonical(p) is not canonical(term) and canonical(-p) is not canonical(term)
        ]
        yield from sorted(inner, key=lambda part: not self.is_affine(part))[:6]


def _signed_head(term: Term) -> tuple[int, Term]:
    if term.op == "neg":
        sign, head = _signed_head(term.args[0])
        return -sign, head
    simpler = None if term.op == "norm" else unfold(term)
    return (1, term) if simpler is None else _signed_head(simpler)


def natural_domain(function: Term) -> Term:
    """Where a function of one variable is defined, leaving out what holds everywhere."""
    z, body = opened(function)
    limits = [c for c in conditions(body) if c.op in ("gt", "ge") and c.args[0] is z]
    return abstract(z, limits[0]) if limits else everything(z.sort)


def _elementary(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """Convexity that composition cannot reduce: known, in the library, or by the Hessian."""
    if (fact := attempt.knowledge.lookup(goal)) is not None:
        return fact
    function, domain = goal.args
    if (fact := of_quadratic(goal, attempt)) is not None:
        return fact
    for lemma in filter(_is_example, library.lemmas):
        for values in concluding(lemma.outline, goal, attempt.knowledge):
            if (fact := lemma.proved_at(values, attempt)) is not None:
                return picked_from(fact, goal, attempt)
    if heads_of(function) & {"max", "apply"} or canonical(function).op != "lambda":
        return attempt.plainly().prove(goal) if function.sort.argument.is_scalar else None
    iff = library.cite(attempt.afresh(), "second_order_condition", f=function, W=domain)
    for direction in parts_of(iff, "implies"):
        curved, convex = exposed(direction.formula).args
        if canonical(convex) is canonical(goal) and (shown := attempt.afresh().prove(curved)):
            return rules.restate(rules.modus_ponens(direction, shown), goal)
    return None


def _is_example(lemma: Lemma) -> bool:
    """Whether it says that one particular function is convex."""
    return not lemma.outline.premises and any(
        claim.op == "convex" for claim in lemma.outline.claims
    )


def is_convex(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    function = goal.args[0]
    if canonical(function).op != "lambda":
        return None
    if (fact := of_quadratic(goal, attempt)) is not None:
        return fact
    before = attempt.knowledge.variables

    def prove(inequality: Term, local: Attempt) -> Fact | None:
        new = {name.label[0]: name for name in local.knowledge.variables - before}
        x = fresh("x", function.sort.argument, local.knowledge.variables | function.free)
        chord = _Chord(x, new["w"], new["v"], new["s"], library)
        fact = chord.prove(without_names(function(x)), local.knowing([], [x]))
        return fact and local.prover.restated(fact, inequality)

    return by_definition(goal, attempt, prove) or _elementary(goal, attempt, library)
