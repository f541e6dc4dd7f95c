"""The normal form. Terms with the same one are equal for all values of their variables.

Nothing here needs a hypothesis, so no inverse cancels: with 1/0 = 0, a·(1/a) is not always 1.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from verify.kernel import sums
from verify.kernel.calculus import derivative
from verify.kernel.errors import TooLarge
from verify.kernel.polynomials import (
    UNIT,
    Coefficient,
    Monomial,
    Polynomial,
    Word,
    combination,
    constant,
    constant_value,
    indivisible,
    is_natural,
    leading_coefficient,
    merged,
    monomial_term,
    polynomial_term,
    word_term,
)
from verify.language.algebra import inverse, power, trace
from verify.language.binding import CACHE_SIZE, abstract, body_at, fresh
from verify.language.logic import FALSE, TRUE, Eq, conjunction, indicator
from verify.language.operands import as_term
from verify.language.sorts import FORMULA, Size
from verify.language.terms import Term, node, number
from verify.language.unfolding import core

MOST_PRODUCTS = 200_000
MOST_EXPONENT = 1_000


def expand(term: Term) -> Polynomial:
    """The normal form of a number or matrix."""
    return expand_core(core(term))


def canonical(term: Term) -> Term:
    """The one term that stands for all with this normal form, be it value, formula or function."""
    return _canonical(core(term))


def difference(relation: Term) -> Polynomial:
    """The right side less the left."""
    return combination([(1, expand(relation.args[1])), (-1, expand(relation.args[0]))])


# Values


@lru_cache(CACHE_SIZE)
def expand_core(term: Term) -> Polynomial:
    args = term.args
    match term.op:
        case "number":
            return constant(term.label)
        case "identity":
            return constant(1)
        case "zero":
            return {}
        case "add":
            return combination((1, expand_core(arg)) for arg in args)
        case "neg":
            return combination([(-1, expand_core(args[0]))])
        case "mul":
            return product(expand_core(args[0]), expand_core(args[1]))
        case "transpose":
            return transposed(expand_core(args[0]))
        case "trace":
            return traced(expand_core(args[0]), args[0].sort.rows)
        case "power":
            return _power(*args)
        case "inverse":
            return _inverse(args[0])
        case "sum" | "expectation":
            return sums.expand_binder(term)
        case "basis" if term.sort.is_scalar:
            return expand(indicator(Eq(args[1], 1)))
        case "indicator" if _canonical(args[0]) in (TRUE, FALSE):
            return constant(int(_canonical(args[0]) is TRUE))
        case "max":
            return indivisible(term.with_args(*sorted(map(_canonical, args), key=_digest)))
        case "gradient":
            needed, closed_form = derivative(*args)
            if not needed and closed_form is not None:
                return expand(closed_form)
    return indivisible(_with_canonical_args(term))


def _digest(term: Term) -> int:
    return term.digest


def _with_canonical_args(term: Term) -> Term:
    return term.with_args(*map(_canonical, term.args))


def _afford(products: int) -> None:
    if products > MOST_PRODUCTS:
        raise TooLarge(f"multiplying out needs more than {MOST_PRODUCTS:,} products")


def product(left: Polynomial, right: Polynomial) -> Polynomial:
    _afford(len(left) * len(right))
    return combination(
        (a * b, _monomial_product(first, second))
        for first, a in left.items()
        for second, b in right.items()
    )


def _monomial_product(first: Monomial, second: Monomial) -> Polynomial:
    factors = merged(first.factors, second.factors)
    if not first.word or not second.word:
        return {Monomial(factors, first.word or second.word): 1}
    joined = _word_product(first.word, second.word)
    return {Monomial(merged(factors, m.factors), m.word): c for m, c in joined.items()}


@lru_cache(CACHE_SIZE)
def _word_product(first: Word, second: Word) -> Polynomial:
    if sums.is_binder(first[0]):
        return sums.inside(first[0], lambda body: product(body, of_word(second)), second)
    if sums.is_binder(second[0]):
        return sums.inside(second[0], lambda body: product(of_word(first), body), first)
    return split_word(first + second)


def of_word(word: Word) -> Polynomial:
    return {Monomial((), word): 1}


def split_word(word: Word) -> Polynomial:
    """Take each stretch that runs from a row to a column, and so is a number, out of a word."""
    result, start = constant(1), None
    kept: list[Term] = []
    for letter in word:
        if letter.sort.rows == 1:
            start = len(kept)
        kept.append(letter)
        if letter.sort.cols == 1 and start is not None:
            result = product(result, _closed_word(tuple(kept[start:])))
            kept, start = kept[:start], None
    return product(result, of_word(tuple(kept)))


def _closed_word(word: Word) -> Polynomial:
    if len(word) == 2 and flipped(word)[1].op == word[1].op == "basis":
        (size, i), j = word[1].args, flipped(word)[1].args[1]
        if i.op == j.op == "number":
            if i is not j or i.label == 1:
                return constant(int(i is j))
            if size.op == "number":
                return constant(int(1 <= i.label <= size.label))
    return indivisible(min(word_term(word), word_term(flipped(word)), key=_digest))


def flipped(word: Word) -> Word:
    """The transpose of a word without sums."""
    return tuple(_flipped_letter(letter) for letter in reversed(word))


@lru_cache(CACHE_SIZE)
def _flipped_letter(letter: Term) -> Term:
    if letter.op == "transpose":
        return letter.args[0]
    if letter.op in ("inverse", "power"):
        return letter.with_args(_canonical(letter.args[0].T), *letter.args[1:])
    return letter.T


def _by_word(polynomial: Polynomial) -> Iterator[tuple[Coefficient, Polynomial, Word]]:
    for monomial, value in polynomial.items():
        yield value, {Monomial(monomial.factors): 1}, monomial.word


def transposed(polynomial: Polynomial) -> Polynomial:
    def turn(word: Word) -> Polynomial:
        if word and sums.is_binder(word[0]):
            return sums.inside(word[0], transposed)
        return of_word(flipped(word))

    return combination((c, product(rest, turn(word))) for c, rest, word in _by_word(polynomial))


def traced(polynomial: Polynomial, size: Size) -> Polynomial:
    def close(word: Word) -> Polynomial:
        if not word:
            return expand_core(as_term(size))
        if sums.is_binder(word[0]):
            return sums.inside(word[0], lambda body: traced(body, size))
        turns = [w[k:] + w[:k] for w in (word, flipped(word)) for k in range(len(word))]
        for turn in turns:
            if turn[0].sort.rows == 1:
                return split_word(turn)
        return indivisible(trace(min(map(word_term, dict.fromkeys(turns)), key=_digest)))

    return combination((c, product(rest, close(word))) for c, rest, word in _by_word(polynomial))


def _repeated(base: Polynomial, times: Coefficient) -> Polynomial:
    if times > MOST_EXPONENT:
        raise TooLarge(f"a power above {MOST_EXPONENT:,} is not multiplied out")
    result, products = constant(1), 0
    for _ in range(int(times)):
        _afford(products := products + len(result) * len(base))
        result = product(result, base)
    return result


def _power(base: Term, exponent: Term) -> Polynomial:
    times = expand_core(exponent)
    literal = constant_value(times)
    if literal is not None and literal < 0:
        return _repeated(_inverse(base), -literal)
    if not is_natural(times):
        return indivisible(power(_canonical(base), _canonical(exponent)))
    result = _repeated(expand_core(base), times.get(UNIT, 0))
    for part in sorted(times.keys() - {UNIT}, key=Monomial.order):
        once = _symbolic_power(base, monomial_term(part, 1))
        result = product(result, _repeated(once, times[part]))
    return result


def _symbolic_power(base: Term, exponent: Term) -> Polynomial:
    expanded = expand_core(base)
    if expanded == constant(1):
        return expanded
    if not base.sort.is_scalar or len(expanded) != 1:
        return indivisible(power(_canonical(base), exponent))
    ((monomial, value),) = expanded.items()
    numbers = [number(value.numerator), inverse(value.denominator)]
    result = constant(1)
    for part, count in [*monomial.factors, *((n, 1) for n in numbers)]:
        whole = part.args[0] if part.op == "inverse" else part
        if whole is not number(1):
            raised = power(whole, exponent)
            once = indivisible(raised if whole is part else inverse(raised))
            result = product(result, _repeated(once, count))
    return result


def _inverse(term: Term) -> Polynomial:
    expanded = expand_core(term)
    value = constant_value(expanded)
    if value is not None:
        return constant(1 / Fraction(value)) if value else {}
    if not term.sort.is_scalar:
        return indivisible(inverse(_canonical(term)))
    scale = 1 / leading_coefficient(expanded)
    if len(expanded) > 1:
        monic = polynomial_term(combination([(scale, expanded)]))
        return combination([(scale, indivisible(inverse(monic)))])
    result = constant(scale)
    for atom, count in next(iter(expanded)).factors:
        once = expand_core(atom.args[0]) if atom.op == "inverse" else indivisible(inverse(atom))
        result = product(result, _repeated(once, count))
    return result


# Formulas and functions


@lru_cache(CACHE_SIZE)
def _canonical(term: Term) -> Term:
    if term.sort.is_value:
        return polynomial_term(expand_core(term), term.shape)
    if term.sort == FORMULA:
        return _formula(term)
    if term.op != "lambda":
        return _with_canonical_args(term)
    name = fresh("#", term.sort.argument, term.free)
    body = _canonical(body_at(term, name))
    if body.op == "apply" and body.args[1] is name and name not in body.args[0].free:
        return body.args[0] if body.args[0].sort.argument == name.sort else abstract(name, body, "")
    return abstract(name, body, "")


def _formula(term: Term) -> Term:
    match term.op:
        case "eq" | "le" | "lt":
            return _relation(term)
        case "not":
            negated = _canonical(term.args[0])
            return negated.args[0] if negated.op == "not" else ~negated
        case "and":
            parts = map(_canonical, term.args)
            flat = {p for part in parts for p in (part.args if part.op == "and" else [part])}
            if FALSE in flat or len(flat) == 1:
                return FALSE if FALSE in flat else flat.pop()
            return conjunction(*sorted(flat, key=_digest))
        case "implies":
            premise, conclusion = map(_canonical, term.args)
            if premise is FALSE or conclusion is TRUE or premise is conclusion:
                return TRUE
            return conclusion if premise is TRUE else premise >> conclusion
        case "forall" | "exists":
            name = fresh("#", term.args[0].sort.argument, term.free)
            body = _canonical(body_at(term.args[0], name))
            return term.with_args(abstract(name, body, "")) if name in body.free else body
        case "differentiable_at" if not derivative(*term.args)[0]:
            return TRUE
    return _with_canonical_args(term)


def _relation(term: Term) -> Term:
    """`0 = p`, `0 ≤ p` or `0 < p`, with p scaled so that its leading coefficient is ±1."""
    gap = difference(term)
    value = constant_value(gap)
    if value is not None:
        holds = {"eq": value == 0, "le": value >= 0, "lt": value > 0}[term.op]
        return TRUE if holds else FALSE
    lead, shape = leading_coefficient(gap), term.args[0].shape
    scaled = combination([(1 / (lead if term.op == "eq" else abs(lead)), gap)])
    return node(term.op, (polynomial_term({}, shape), polynomial_term(scaled, shape)))
