"""Take logarithms apart, down to those of factors that do not split. Products become sums."""

from fractions import Fraction
from functools import reduce

from flint import fmpz

from verify.deciding.library import Library
from verify.deciding.methods.common import from_steps, parts_of
from verify.deciding.methods.conversions import chained, converted, result, within
from verify.deciding.methods.determinants import by_determinants, scaled_determinants
from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand
from verify.kernel.polynomials import Polynomial, monomial_term, polynomial_term
from verify.language.algebra import det, exp, log, mul
from verify.language.binding import abstract, opened, replace
from verify.language.logic import Eq
from verify.language.sorts import OUTCOME
from verify.language.terms import Operand, Term, number
from verify.language.unfolding import exposed
from verify.search.exponentials import comparisons
from verify.search.instances import Pool
from verify.search.prover import Attempt
from verify.search.ratios import Field

_PRODUCT, _RECIPROCAL, _ROOT, _EXPONENTIAL = range(4)
"""The equations of `logarithm_rules`, in its order."""
_LARGEST_FACTORED = 10_000
_HIGHEST_POWER = 8


class Logarithms:
    """A step for `by_rewriting`."""

    def __init__(self, library: Library, has_products: bool) -> None:
        self._library, self._has_products = library, has_products

    def _as_exponential(self, power: Term, attempt: Attempt) -> Fact | None:
        base, exponent = power.args
        found = self._library.cite(attempt, "power_as_exp", r=base, t=exponent)
        return next(iter(parts_of(found, "eq")), None)

    def __call__(self, term: Term, attempt: Attempt) -> Fact | None:
        if term.op == "product":
            return self._product(term, attempt)
        if term.op == "power" and self._has_products and term.args[1].op != "number":
            return self._as_exponential(term, attempt)
        if term.op == "real_power" and (split := self._split(term.args[0], attempt)):
            raised = within(split, lambda x: exp(term.args[1] * x))
            return rules.restate(raised, Eq(term, result(raised)))
        if (
            term.op == "exp"
            and term.args[0].op == "add"
            and any(n.sort == OUTCOME for n in term.free)
        ):
            return attempt.prove(Eq(term, reduce(mul, map(exp, term.args[0].args))))
        if term.op == "sum":
            return _shared_factor(term, attempt)
        return self._split(term.args[0], attempt) if term.op == "log" else None

    def _product(self, term: Term, attempt: Attempt) -> Fact | None:
        low, high, factors = term.args
        found = self._library.cite(attempt, "product_as_exp", a=factors, m=low, n=high)
        for equation in parts_of(found, "eq"):
            return chained(term, [equation, converted(result(equation), attempt, self)])
        return None

    def _rule(
        self, which: int, attempt: Attempt, x: Operand = 1, y: Operand = 1, z: Operand = 0
    ) -> Fact | None:
        found = self._library.cite(attempt, "logarithm_rules", x=x, y=y, z=z)
        return found and parts_of(found, "eq")[which]

    def _split(self, inside: Term, attempt: Attempt) -> Fact | None:
        first = self._one_rule(inside, attempt)
        if first is None and (equal := self._factored(inside, attempt)):
            first = within(equal, log)
        return first and chained(log(inside), [first, converted(result(first), attempt, self)])

    def _one_rule(self, inside: Term, attempt: Attempt) -> Fact | None:
        args = inside.args
        if not all(arg.sort.is_scalar for arg in args):
            return None
        match inside.op:
            case "number" if inside.label == 1:
                one = self._rule(_PRODUCT, attempt)
                return one and rules.algebra(Eq(log(1), 0), [(-1, one)])
            case "number" if inside.label > 0 and (part := _a_factor(inside.label)):
                rest = number(inside.label / part)
                return self._rule(_PRODUCT, attempt, x=_written(part), y=rest)
            case "mul":
                return self._rule(_PRODUCT, attempt, x=args[0], y=args[1])
            case "quotient":
                return self._rule(_PRODUCT, attempt, x=args[0], y=args[1].inv())
            case "power" if args[1].op == "number" and 1 < args[1].label <= _HIGHEST_POWER:
                rest = reduce(mul, [args[0]] * (args[1].label - 1))
                return self._rule(_PRODUCT, attempt, x=args[0], y=rest)
            case "inverse" | "sqrt":
                return self._rule(_ROOT if inside.op == "sqrt" else _RECIPROCAL, attempt, x=args[0])
            case "exp":
                return self._rule(_EXPONENTIAL, attempt, z=args[0])
            case "real_power":
                return self._rule(_EXPONENTIAL, attempt, z=args[1] * log(args[0]))
        return None

    def _factored(self, inside: Term, attempt: Attempt) -> Fact | None:
        if inside.op == "power" and inside.sort.is_scalar and inside.args[1].op != "number":
            return self._as_exponential(inside, attempt)
        if inside.op == "det" and inside.args[0].op == "identity":
            return by_determinants(Eq(inside, 1), attempt)
        if inside.op == "det" and (scaled := scaled_determinants(self._library)(inside, attempt)):
            return scaled
        if inside.op == "det" and inside.args[0].op == "mul":
            first, second = inside.args[0].args
            split = Eq(inside, det(first) * det(second)) if first.shape == second.shape else None
            return None if split is None else by_determinants(split, attempt)
        if inside.op == "det" and inside.args[0].op == "inverse":
            return by_determinants(
                Eq(inside, inside.with_args(*inside.args[0].args).inv()), attempt
            )
        if inside.op != "add" or (product := _as_product(inside, attempt)) is None:
            return None
        return attempt.prove(Eq(inside, product))


def _a_factor(value: int | Fraction) -> Fraction | None:
    """A prime or the reciprocal of one, unless the value is a prime."""
    whole = value.denominator if value.denominator > 1 else value.numerator
    if whole > _LARGEST_FACTORED or (prime := int(fmpz(whole).factor()[0][0])) == value:
        return None
    return Fraction(1, prime) if value.denominator > 1 else Fraction(prime)


def _written(part: Fraction) -> Term:
    return number(part) if part > 1 else number(1 / part).inv()


def _in_units(term: Term) -> Polynomial:
    """The normal form, with each exponential as a product of powers of simpler ones."""
    form, changes = canonical(term), {}
    for atom in (part for part in form.subterms() if part.op == "exp" and not part.loose):
        exponent = expand(atom.args[0])
        if all(value.denominator == 1 and -4 <= value <= 4 for value in exponent.values()):
            units = (exp(monomial_term(m, 1)) ** int(value) for m, value in exponent.items())
            changes[atom] = reduce(mul, units, number(1))
    return expand(replace(form, changes))


def _as_product(total: Term, attempt: Attempt) -> Term | None:
    """A sum as a product of positive factors that do not split, if it is not one itself."""
    polynomial = _in_units(total)
    field = Field([polynomial], is_generator=lambda _: True)
    try:
        scale, factors = field.factors(field.element(polynomial))
    except ZeroDivisionError:
        return None
    if not scale or (abs(scale) == 1 and [power for _, power in factors] == [1]):
        return None
    product = number(abs(scale))
    for factor, power in factors:
        positive = next((f for f in (factor, canonical(-factor)) if attempt.side(f > 0)), None)
        if positive is None:
            return None
        for _ in range(abs(power)):
            product = product * (positive if power > 0 else positive.inv())
    return product


def _shared_factor(total: Term, attempt: Attempt) -> Fact | None:
    """Σ exp(aᵢ + c) = exp(c) Σ exp(aᵢ)."""
    *limits, function = total.args
    if function.op != "lambda":
        return None
    index, body = opened(function, attempt.knowledge.variables)
    for part in (p for p in body.subterms() if p.op == "exp" and not p.loose):
        exponent = expand(part.args[0])
        fixed = {m: c for m, c in exponent.items() if index not in monomial_term(m, 1).free}
        if 0 < len(fixed) < len(exponent):
            shift = polynomial_term(fixed)
            split = replace(body, {part: exp(shift) * exp(canonical(part.args[0] - shift))})
            rewritten = total.with_args(*limits, abstract(index, split))
            equal = attempt.prove(Eq(total, rewritten))
            if equal and body is part:
                moving = total.with_args(*limits, abstract(index, split.args[1]))
                return rules.restate(equal, Eq(total, exp(shift) * moving))
            return equal
    return None


def of_both_sides(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    """Where a hypothesis bounds a number of steps by a logarithm, compare logarithms."""
    relation, plain = exposed(goal), attempt.plainly()
    if relation.op not in ("le", "lt") or attempt.level > 0:
        return None
    near = (
        f.formula for f in attempt.knowledge.facts() if f.hypotheses and f.formula.free & goal.free
    )
    logs = Pool(near).by_head["log"]
    if not logs or not all(plain.side(side > 0) for side in relation.args):
        return None
    split = [converted(term, plain, Logarithms(library, has_products=False)) for term in logs]
    local = attempt.knowing(filter(None, split)).afresh()
    logarithms = relation.with_args(*map(log, relation.args))
    shown = local.prove(logarithms)
    return shown and from_steps(goal, attempt, [shown, *comparisons(logarithms)])
