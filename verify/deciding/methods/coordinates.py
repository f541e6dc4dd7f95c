"""Where sizes are small numbers, write vectors and matrices out entry by entry."""

from verify.deciding.methods.conversions import by_rewriting, chained, result, within
from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.algebra import add, basis, identity, inner, range_sum
from verify.language.binding import bind
from verify.language.logic import Eq
from verify.language.notation import Matrix
from verify.language.sorts import INTEGER, function_sort, matrix_sort
from verify.language.terms import Term, in_order, variable
from verify.search.background import nonzero_norm
from verify.search.prover import Attempt

LARGEST_SIZE = 4


def _unit(size: int) -> Fact:
    """I = e₁e₁ᵀ + …, as an instance of a sum that the normal form writes out."""
    terms = variable("a", function_sort(INTEGER, matrix_sort(size, size)))
    listed = rules.trivial(Eq(range_sum(1, size, terms), add(*map(terms, range(1, size + 1)))))
    projections = bind("i", INTEGER, lambda i: basis(size, i) * basis(size, i).T)
    fact = rules.instantiate(listed, {terms: projections})
    return rules.restate(fact, Eq(identity(size), fact.formula.args[1]))


def as_literal(term: Term) -> Fact | None:
    """The term as the matrix of its entries."""
    (rows, cols), links = term.shape, list[Fact]()
    if not isinstance(rows, int) or not isinstance(cols, int) or max(rows, cols) > LARGEST_SIZE:
        return None
    if rows > 1:
        links.append(within(_unit(rows), lambda unit: unit * term))
    if cols > 1:
        by_rows = result(links[-1]) if links else term
        links.append(within(_unit(cols), lambda unit: by_rows * unit))
    entries = [[term[i + 1, j + 1] for j in range(cols)] for i in range(rows)]
    equal = chained(term, links)
    return equal and rules.restate(equal, Eq(term, Matrix(entries)))


def _in_coordinates(term: Term, _: Attempt) -> Fact | None:
    is_whole = term.op in ("variable", "identity", "apply") and not term.sort.is_scalar
    return as_literal(term) if is_whole else None


def by_coordinates(goal: Term, attempt: Attempt) -> Fact | None:
    """Products of literals multiply out by themselves."""
    sizes = {part.sort.rows for part in canonical(goal).subterms() if part.op == "basis"}
    hints = [_unit(size) for size in sizes if isinstance(size, int) and size <= LARGEST_SIZE]
    if not hints or all(attempt.knowledge.lookup(hint.formula) for hint in hints):
        return None
    for name in (name for name in in_order(goal.free) if name.sort.is_value):
        if written := _in_coordinates(name, attempt):
            hints += [within(written, lambda x: inner(x, x)), *nonzero_norm(name)]
    local = attempt.knowing(hints)
    return local.afresh().prove(goal) or by_rewriting(goal, local, _in_coordinates)
