"""Replace hypotheses such as "f is convex" by conditions on parameters that imply them."""

from collections.abc import Callable

from verify.language.algebra import frobenius_norm, op_norm
from verify.language.analysis import gradient
from verify.language.binding import fresh, opened_apart
from verify.language.logic import FALSE, TRUE, And, Eq, Implies
from verify.language.operands import as_like
from verify.language.terms import Term, number
from verify.numeric.trusted.composition import Composition
from verify.numeric.trusted.evaluation import evaluable
from verify.numeric.trusted.evident import all_of, requantified
from verify.numeric.trusted.families import ZERO
from verify.numeric.trusted.inequalities import OF_FUNCTIONS, Reading, reading, with_properties
from verify.numeric.trusted.polynomials import degree


class Properties(Composition):
    def sufficient(self, formula: Term) -> Term:
        """A formula that implies one from `with_properties`, once the stand-ins are in place."""
        if (read := reading(formula)) and (condition := self._of_reading(read)) is not FALSE:
            return condition
        match formula.op:
            case "and":
                return all_of(map(self.sufficient, formula.args))
            case "implies":
                return Implies(formula.args[0], self.sufficient(formula.args[1]))
            case "forall" | "forall_range":
                name, body = opened_apart(formula.args[-1], formula.free)
                return requantified(formula, name, self.sufficient(body))
            case "convex_set":
                return self._convex_set(formula.args[0])
        return self._of_function(formula) if formula.op in OF_FUNCTIONS else formula

    def _of_reading(self, read: Reading) -> Term:
        kind, f, weight, margin, provided, is_strict = read
        if kind == "convex":
            w, body = self._generic(f, f, weight, margin)
            body = body if weight is number(1) else weight * body
            ridge = with_properties(margin * frobenius_norm(w) ** 2)
            return self.convex(body if margin is ZERO else body + ridge, w)
        found = self.member(f)
        if found is None or found[0].domain is not None:
            return FALSE
        made, member, indices = found
        constant = member.smoothness if kind == "smoothness" else member.steepness
        if constant is None:
            return FALSE
        if kind != "smoothness":
            constant += frobenius_norm(made.tilt)
        constant = made.at(indices, constant**2 if kind == "squared steepness" else constant)
        requires = made.at(indices, And(*member.requires))
        needed = -weight * constant
        return all_of([provided, requires, needed < margin if is_strict else needed <= margin])

    def _of_function(self, formula: Term) -> Term:
        function, domain, *rest = formula.args
        found = self.member(function)
        if found is None:
            return self._of_composite(formula)
        made, member, indices = found
        if made.domain is not None and evaluable(made.domain) is not self.expanded(domain):
            return FALSE
        requires = made.at(indices, And(*member.requires))
        convex = all_of([requires, made.at(indices, member.convex)])
        strength = made.at(indices, member.strength)
        convex_domain = self._convex_set(domain)
        is_level = evaluable(made.tilt) is evaluable(as_like(0, made.tilt.sort))
        basin = TRUE if member.basin and is_level else convex
        match formula.op:
            case "convex":
                return all_of([convex_domain, convex])
            case "quasiconvex":
                return all_of([convex_domain, basin])
            case "strongly_convex" if strength is not ZERO:
                return all_of([convex_domain, convex, rest[0] > 0, rest[0] <= strength])
            case "strictly_convex" if strength is not ZERO:
                return all_of([convex_domain, convex, strength > 0])
            case "smooth" if member.smoothness is not None:
                return all_of([requires, made.at(indices, member.smoothness) <= rest[0]])
            case "nondecreasing" if member.steepness is not None:
                return all_of([requires, made.at(indices, member.steepness <= made.tilt)])
            case "minimiser" | "unique_minimiser":
                if not is_level or evaluable(made.centre) is not evaluable(rest[0]):
                    return self._of_composite(formula)
                unique = FALSE if strength is ZERO else all_of([convex, strength > 0])
                least = basin if formula.op == "minimiser" else unique
                concave_margin = TRUE if made.domain is None else convex_domain
                return all_of([domain(rest[0]), least, concave_margin])
        return FALSE

    def _of_composite(self, formula: Term) -> Term:
        """For a function that is written out, perhaps in terms of unknown ones."""
        function, domain, *rest = formula.args
        w, body = self._generic(function, formula)
        if formula.op in ("convex", "quasiconvex"):
            return all_of([self._convex_set(domain), self.convex(body, w)])
        provided, least = self.bend(body, w, upper=False)
        match formula.op:
            case "minimiser" | "unique_minimiser":
                stationary = [domain(rest[0]), Eq(gradient(function, rest[0]), 0)]
                if formula.op == "minimiser":
                    return all_of([*stationary, self.convex(body, w)])
                return FALSE if least is ZERO else all_of([*stationary, provided, least > 0])
            case "strongly_convex" if least is not ZERO:
                return all_of([self._convex_set(domain), provided, rest[0] > 0, rest[0] <= least])
            case "strictly_convex" if least is not ZERO:
                return all_of([self._convex_set(domain), provided, least > 0])
            case "smooth":
                if (hessian := self.hessian(body, w)) is not None:
                    return op_norm(hessian) <= rest[0]
                # A function whose curvature is bounded on both sides has a Lipschitz gradient.
                also, most = self.bend(body, w, upper=True)
                return all_of([provided, also, -least <= rest[0], most <= rest[0]])
        return FALSE

    def _generic(self, function: Term, *context: Term) -> tuple[Term, Term]:
        """A variable that occurs nowhere else, and the function's value there."""
        w = fresh("#w", function.sort.argument, [name for term in context for name in term.free])
        return w, with_properties(function(w))

    def _convex_set(self, region: Term) -> Term:
        w, membership = self._generic(self.expanded(region), self.expanded(region))
        # A family's sets are convex by the rules or not at all.
        convex = self.convex_by_rule if region in self.stand_ins else self.convex
        return _convex_constraints(membership, w, convex)


def _convex_constraints(formula: Term, w: Term, convex: Callable[[Term, Term], Term]) -> Term:
    if w not in formula.free:
        return TRUE
    match formula.op:
        case "and":
            return all_of(_convex_constraints(part, w, convex) for part in formula.args)
        case "forall_range" | "forall" if not any(w in end.free for end in formula.args[:-1]):
            index, body = opened_apart(formula.args[-1], formula.free)
            return requantified(formula, index, _convex_constraints(body, w, convex))
        case "le" | "lt":
            left, right = formula.args
            return all_of([convex(left, w), convex(-right, w)])
        case "eq" | "positive_definite" | "positive_semidefinite":
            return TRUE if all(degree(side, {w}) <= 1 for side in formula.args) else FALSE
    return FALSE
