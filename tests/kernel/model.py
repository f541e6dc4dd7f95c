"""A small exact model of the language, which shares no code with the kernel or the numeric side.

Unknown functions, and primitives such as exp, are arbitrary but fixed. Predicates of integers have
period 3, so that a quantifier is settled by a few values.
"""

import math
import random
from fractions import Fraction

from flint import fmpq, fmpq_mat

from verify.language.sorts import FORMULA, OUTCOME
from verify.language.unfolding import core

CHANCES = [fmpq(1, 2), fmpq(1, 3), fmpq(1, 6)]
RANGES = {"integer": range(-3, 6), "natural": range(6), "outcome": range(3)}


def scalar(value):
    if isinstance(value, Fraction):
        value = fmpq(value.numerator, value.denominator)
    return fmpq_mat(1, 1, [value])


def whole(value):
    assert value[0, 0].q == 1
    return int(value[0, 0].p)


def eye(size):
    return fmpq_mat(size, size, [int(i == j) for i in range(size) for j in range(size)])


def inverse(matrix):
    return matrix.inv() if matrix.det() != 0 else matrix * 0


class Model:
    def __init__(self, seed):
        self.seed = seed

    def size(self, size):
        return size if isinstance(size, int) else whole(self.value(size))

    def arbitrary(self, key, sort):
        if sort.is_function:
            periodic = sort.result == FORMULA and sort.argument.is_integer
            return lambda x: self.arbitrary(
                f"{key}({whole(x) % 3 if periodic else x})", sort.result
            )
        draw = random.Random(f"{self.seed} {key}")
        if sort == FORMULA:
            return draw.random() < 0.6
        if sort == OUTCOME:
            return scalar(draw.randrange(3))
        low = {"dimension": 1, "natural": 0}.get(sort.kind, -2)
        rows, cols = self.size(sort.rows), self.size(sort.cols)
        return fmpq_mat(rows, cols, [draw.randint(low, 3) for _ in range(rows * cols)])

    def value(self, term):
        return self._value(core(term), ())

    def holds(self, fact):
        return not all(map(self.value, fact.hypotheses)) or self.value(fact.formula)

    def _value(self, term, stack):
        match term.op:
            case "number":
                return scalar(term.label)
            case "variable":
                return self.arbitrary(f"{term.label} {term.sort.kind}", term.sort)
            case "bound":
                return stack[-1 - term.label]
            case "lambda":
                return lambda x: self._value(term.args[0], (*stack, x))
        return self._applied(term, *(self._value(arg, stack) for arg in term.args))

    def _applied(self, term, *args):
        a, b = (*args, None, None)[:2]
        match term.op:
            case "apply":
                return a(b)
            case "add":
                return sum(args[1:], a)
            case "neg":
                return -a
            case "mul":
                if (a.nrows(), a.ncols()) == (1, 1):
                    return b * a[0, 0]
                return a * b[0, 0] if (b.nrows(), b.ncols()) == (1, 1) else a * b
            case "transpose":
                return a.transpose()
            case "trace":
                return scalar(sum(a[i, i] for i in range(a.nrows())))
            case "inverse":
                return inverse(a)
            case "power":
                result = eye(a.nrows())
                for _ in range(abs(whole(b))):
                    result *= a if whole(b) > 0 else inverse(a)
                return result
            case "identity":
                return eye(whole(a))
            case "zero":
                return fmpq_mat(whole(a), whole(b))
            case "basis":
                return fmpq_mat(whole(a), 1, [int(i + 1 == whole(b)) for i in range(whole(a))])
            case "sum":
                nothing = fmpq_mat(*map(self.size, term.shape))
                return sum((args[2](scalar(i)) for i in range(whole(a), whole(b) + 1)), nothing)
            case "product":
                factors = (args[2](scalar(i)) for i in range(whole(a), whole(b) + 1))
                return math.prod(factors, start=scalar(1))
            case "range_max" if whole(a) <= whole(b):
                return scalar(max(args[2](scalar(i))[0, 0] for i in range(whole(a), whole(b) + 1)))
            case "range_max":
                return scalar(0)
            case "expectation":
                parts = [a(scalar(outcome)) * chance for outcome, chance in enumerate(CHANCES)]
                return sum(parts[1:], parts[0])
            case "max":
                return scalar(max(a[0, 0], b[0, 0]))
            case "det":
                return scalar(a.det())
            case "indicator":
                return scalar(int(a))
            case "eq":
                return a == b
            case "le":
                return a[0, 0] <= b[0, 0]
            case "lt":
                return a[0, 0] < b[0, 0]
            case "not":
                return not a
            case "and":
                return all(args)
            case "implies":
                return not a or b
            case "invertible":
                return a.det() != 0
            case "forall" | "exists":
                values = (a(scalar(i)) for i in RANGES[term.args[0].sort.argument.kind])
                return all(values) if term.op == "forall" else any(values)
        return self.arbitrary(f"{term.op}{[str(arg) for arg in args]}", term.sort)
