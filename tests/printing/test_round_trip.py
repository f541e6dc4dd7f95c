"""What is printed is what was proved: our reader gets the same terms back from a printout."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import verify as v
from verify.catalogue import find
from verify.language.binding import replace
from verify.language.names import text_name
from verify.language.operands import as_term
from verify.language.printing import Printer, typeset
from verify.language.sorts import DIMENSION, INTEGER
from verify.language.terms import in_order, variable
from verify.language.unfolding import conjuncts
from verify.proof.derivation import Block, Links
from verify.reader import read
from verify.typeset.breaking import lines
from verify.typeset.latex import latex

n, d, t = v.dimension("n"), v.dimension("d"), v.natural("t")
f, x, w = v.function("f", d), v.family("x", n, d), v.sequence("w", d)
LEAVES = {
    (1, 1): [v.real("a"), v.real("eta"), v.real(r"\lambda"), t, *map(as_term, [2, 13, 0.5])],
    (d, 1): [v.vector("u", d), v.vector(r"\hat v", d), v.vector("z^*", d), w[t], w[t + 1], w[0]],
    (n, 1): [v.vector("y", n)],
    (d, d): [v.matrix("A", d, d), v.matrix("B", d, d)],
    (n, d): [v.matrix("X", n, d)],
    (n, n): [v.matrix("K", n, n)],
}


@st.composite
def terms(draw, rows=1, cols=1, depth=3, indices=()):
    def part(r=rows, c=cols, inside=indices):
        return draw(terms(r, c, draw(st.integers(max(depth - 2, 0), depth - 1)), inside))

    def summed():
        index = v.integer("ijk"[len(indices)])
        return v.Sum(part(inside=(*indices, index)), (index, 1, n))

    if (rows, cols) not in LEAVES:
        return draw(terms(cols, rows, depth, indices)).T
    if depth == 0:
        members = [x[index] for index in indices] * 3 if (rows, cols) == (d, 1) else []
        return draw(st.sampled_from([*LEAVES[rows, cols], *members]))
    size = draw(st.sampled_from([d, n]))
    options = [
        lambda: part() + part(),
        lambda: part() - part(),
        lambda: -part(),
        lambda: part(1, 1) * part(),
        lambda: part() / part(1, 1),
        lambda: part(rows, size) * part(size, cols),
        summed,
    ]
    if rows == cols:
        options.append(lambda: part().inv())
        options.append(lambda: part() ** draw(st.sampled_from([2, t, t + 1, 2 * t])))
    if rows == cols != 1:
        options.append(lambda: part().T)
    if (rows, cols) == (d, 1):
        options.append(lambda: v.grad(f)(part()))
    if rows == cols == 1:
        options += [
            lambda: draw(st.sampled_from([v.exp, v.log, v.sqrt, abs]))(part()),
            lambda: draw(st.sampled_from([v.trace, v.det, v.op_norm]))(part(size, size)),
            lambda: v.norm(part(size, 1)),
            lambda: v.inner(part(size, 1), part(size, 1)),
            lambda: v.Max(part(), part()),
            lambda: f(part(d, 1)),
        ]
    return draw(st.sampled_from(options))()


def tree(term):
    """The term as nested tuples, but for what no notation tells apart.

    That is ½ from 1/2, (a + b) + c from a + b + c, and −(ab) from (−a)b.
    """
    if term.op in ("restricted", "declared"):
        return tree(term.args[0])
    if term.op == "apply" and term.args[0].op == "lambda":
        (point,), body = term.args[1:], term.args[0].args[0]
        if body.args[1:] and body.args[1].op == "bound" and body.op in ("gradient", "hessian"):
            return body.op, tree(body.args[0]), tree(point)
    if term.op == "number":
        top, bottom = abs(Fraction(term.label)).as_integer_ratio()
        size = top if bottom == 1 else ("quotient", top, bottom)
        return ("neg", size) if term.label < 0 else size
    if term.op in ("variable", "named"):
        return text_name(term.label)
    if term.op in ("identity", "zero"):
        return 0 if term.op == "zero" else "I"
    op = {"real_power": "power", "norm": "abs"}.get(term.op, term.op)
    op = "norm" if op == "abs" and not term.args[0].sort.is_scalar else op
    first, *others = [tree(arg) for arg in term.args] or [term.label]
    head = first[0] if isinstance(first, tuple) else None
    if op == "mul" and head == "neg":
        return "neg", _product(first[1], *others)
    return (*first, *others) if op == head == "add" else (op, first, *others)


def _product(left, right):
    is_negative = isinstance(left, tuple) and left[0] == "neg"
    return ("neg", _product(left[1], right)) if is_negative else ("mul", left, right)


def declared(name):
    printer = Printer(latex=True)
    shown, space = printer.declaration(name)
    if name.sort.is_function and name.sort.argument == INTEGER:
        count = "" if str(name) == "w" else r"$ for $i = 1, \dots, n"
        return f"Let ${shown}{space}{count}$." if count else rf"Let $w_0, w_1, \dots {space}$."
    return f"Let ${shown}{space}$" + " be twice differentiable" * name.sort.is_function + "."


def read_back(formula, room):
    """From its lines as a printout of this width has them."""
    context = map(declared, sorted(in_order(formula.free), key=lambda name: name.sort != DIMENSION))
    printed = " ".join(latex(row) for row in lines(typeset(formula), room))
    text = " ".join(context) + rf" Claim: $$\begin{{aligned}} {printed} \end{{aligned}}$$"
    last = read(text).items[-1]
    assert hasattr(last, "claim"), (text, getattr(last, "cause", ""))
    return last.claim


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.sampled_from(list(LEAVES)).flatmap(lambda s: st.tuples(terms(*s), terms(*s, depth=2))))
def test_any_formula_reads_back_with_its_brackets(sides):
    formula = v.Eq(*sides)
    for room in (1000, 14):
        assert tree(read_back(formula, room)) == tree(formula), latex(typeset(formula))


def test_an_inner_sum_does_not_hide_the_index_of_an_outer_one():
    i = v.integer("i")
    total = v.Sum(x[i], (i, 1, n))
    formula = v.Eq(v.Sum(v.inner(x[i], total), (i, 1, n)), 0)
    assert r"\sum_{i' = 1}^n x_{i'}" in latex(typeset(formula))
    assert tree(read_back(formula, 30)) == tree(formula)


WITHIN_THE_NOTATION = re.compile(
    "eq|le|lt|ge|gt|ne|add|neg|mul|quotient|power|transpose|inverse|number|variable|identity|zero|"
    "norm|op_norm|abs|inner|exp|log|sqrt|max|min|trace|det|lambda_m..|apply|restricted|lambda|"
    "bound|gradient|hessian|sum"
)


def lines_of(entries):
    for entry in entries:
        if isinstance(entry, Block):
            yield from lines_of(entry.entries)
        else:
            yield from entry.links if isinstance(entry, Links) else [entry]


def with_names_as_symbols(formula):
    names = [part for part in formula.subterms() if part.op == "named" and not part.loose]
    return replace(formula, {name: variable(name.label, name.sort) for name in names})


def is_within_the_notation(formula):
    """Relations between numbers, vectors, matrices, sequences and functions on a whole space."""

    def is_plain(name):
        sort = name.sort
        takes = sort.is_function and (sort.argument.kind == "real" or str(name) == "w")
        return sort.is_value or (takes and sort.result.is_value)

    parts = list(formula.subterms())
    has_sets = any(p.op == "restricted" and p.args[1].op != "lambda" for p in parts)
    # The number λmax beside the function λmax(·) is clear to people only.
    is_overloaded = "λmax(" in str(formula) and "λ_max" in str(formula)
    return (
        not (has_sets or is_overloaded)
        and all(WITHIN_THE_NOTATION.fullmatch(part.op) for part in parts)
        and all(map(is_plain, formula.free))
    )


@pytest.mark.xdist_group("course")  # whose worker has checked every proof
def test_the_catalogue_reads_back():
    formulas = []
    for result in find():
        steps = lines_of(result.check().entries) if isinstance(result, v.Theorem) else ()
        stated = [*result.statement.given, result.statement.claim, *(s.formula for s in steps)]
        formulas += [with_names_as_symbols(part) for each in stated for part in conjuncts(each)]
    readable = list(filter(is_within_the_notation, dict.fromkeys(formulas)))
    assert len(readable) > 300
    for formula in readable:
        assert tree(read_back(formula, 30)) == tree(formula), str(formula)
