"""Terms for the names that nothing defines, with the shapes that were inferred."""

from itertools import chain, count

from verify.language.algebra import basis, range_sum
from verify.language.binding import bind
from verify.language.declarations import family, sequence
from verify.language.logic import named, restricted
from verify.language.operands import essence
from verify.language.printing import Printer
from verify.language.probability import OMEGA
from verify.language.sorts import (
    DIMENSION,
    INTEGER,
    NATURAL,
    OUTCOME,
    Sort,
    function_sort,
    matrix_sort,
)
from verify.language.terms import Term, as_size, number, variable
from verify.reader.document import Guess
from verify.reader.guessing.fitting import Size
from verify.reader.guessing.inference import Inference
from verify.reader.guessing.parts import Part
from verify.reader.guessing.sizing import COUNT
from verify.reader.parsing.keys import family_of, index_in, shown, stem
from verify.reader.parsing.syntax import name_of
from verify.reader.resolving.scope import Scope, Symbol, is_dimension

_TEXT, _LATEX = Printer(latex=False), Printer(latex=True)


class Unknowns:
    def __init__(self, inference: Inference, scope: Scope) -> None:
        self._inference, self._scope = inference, scope
        self._sizes: dict[Size, Term] = {}
        keys = [key for key in inference.usage.names if key not in inference.parts]
        sizes = [size for key in inference.ranks for size in inference.sizes.of_name(key)]
        sizes += [(key, COUNT) for key in keys if self._is_finite(key)]
        self.size_letters = {
            size for size in map(inference.sizes.found, sizes) if isinstance(size, str)
        }

    def _is_finite(self, key: str) -> bool:
        """Whether sums show that a family runs from 1 to some n, and no further."""
        counts = self._inference.usage.counts.get(key, {None})
        return None not in counts and len(counts - {""}) <= 1 and not counts & set("tkT")

    def _size(self, size: Size, letters: str) -> Term:
        size = self._inference.sizes.found(size)
        if isinstance(size, int):
            return number(size)
        symbols = self._scope.symbols
        if isinstance(size, str) and size in symbols and is_dimension(symbols[size].term):
            return symbols[size].term
        if size not in self._sizes:
            inference = self._inference
            taken = {*symbols, *inference.usage.names, *self.size_letters}
            taken |= inference.kinds.letters - set("nm")
            names = chain(letters, "qr", (f"d_{{{n}}}" for n in count(1)))
            is_free = isinstance(size, str) and size not in symbols and not set(size) & set("+-( ")
            name = str(size) if is_free else next(name for name in names if name not in taken)
            self._sizes[size] = variable(self._scope.label(name), DIMENSION)
            symbols[name] = Symbol(self._sizes[size])
        return self._sizes[size]

    def sort(self, key: str) -> Sort:
        rows, cols = self._inference.sizes.of_name(key)
        is_square = self._inference.sizes.found(rows) == self._inference.sizes.found(cols)
        height = self._size(rows, "dnmp" if cols == 1 or is_square else "nmpd")
        return matrix_sort(as_size(height), as_size(self._size(cols, "dpmn")))

    def symbol(self, key: str) -> Symbol:
        inference, usage = self._inference, self._inference.usage
        if key in self.size_letters | usage.sizes:
            return Symbol(self._size(key, "nm"))
        label, sort = self._scope.label(key), self.sort(key)
        if sort.is_scalar and (key in ("n", "N") or key in usage.indices | usage.whole_numbers):
            return Symbol(variable(label, DIMENSION if key in ("n", "N") else NATURAL))
        points = usage.calls.get(key, (None,)) if key in inference.kinds.functions else ()
        is_a_family = key != stem(key)
        is_random = key in inference.random and len(points) + is_a_family < 2
        arguments = [self.sort(f"{key}#{slot}") for slot in range(len(points))]
        for argument in reversed([*[INTEGER] * is_a_family, *arguments, *[OUTCOME] * is_random]):
            sort = function_sort(argument, sort)
        term = name = variable(label, sort)
        if is_a_family and self._is_finite(key):
            term = restricted(name, family("_", self._size((key, COUNT), "nmp")).args[1])
        elif is_a_family:
            term = restricted(name, sequence("_").args[1])
        elif is_random:
            term = bind("x", arguments[0], lambda x: name(x, OMEGA)) if points else name(OMEGA)
        names = [(point and name_of(point)) or f"#{slot}" for slot, point in enumerate(points)]
        return Symbol(term, tuple(names) if len(names) > 1 else ())

    def whole(self, key: str, members: str) -> Symbol | None:
        """The vector of a family of numbers."""
        family, size = self._scope.symbols[members].term, self.sort(key).rows
        if not family.sort.is_function or not family.sort.result.is_scalar:
            return None
        entries = bind("i", INTEGER, lambda i: family[i] * basis(size, i))
        return Symbol(named(self._scope.label(key), range_sum(1, size, entries)))

    def part(self, key: str, part: Part) -> Symbol:
        whole = self._scope.symbols[part.whole].term
        rows, cols = whole.shape

        def member(index: Term) -> Term:
            if part.kind == "row":
                return whole.T * basis(rows, index)
            if part.kind == "column":
                return whole * basis(cols, index)
            return whole[index] if part.kind == "entry" else whole[index, index]

        if family_of(key):
            return Symbol(member(number(int(index_in(key)))))
        members = bind("i", INTEGER, member)
        is_a_vector = part.kind in ("row", "column")
        return Symbol(named(self._scope.label(key), members) if is_a_vector else members)


def _member(key: str, index: str) -> str:
    style = key.removeprefix(stem(key))
    return stem(key) + {"": "", "_": f"_{index}"}.get(style, f"^{{({index})}}")


def _listed(key: str, members: Term) -> str:
    for end in (size for size in members.args[1].free if size.sort == DIMENSION):
        return rf"{_member(key, '1')}, \dots, {_member(key, end.label)}"
    return rf"{_member(key, '0')}, {_member(key, '1')}, \dots"


def guess_about(key: str, term: Term) -> Guess:
    """Its shape, and the Let that would declare it."""
    is_a_family = key != stem(key)
    arguments, sort = (term.sort.result if is_a_family else term.sort).uncurried()
    is_random = OMEGA in term.free or OUTCOME in arguments
    arguments = [argument for argument in arguments if argument != OUTCOME]
    subject = _TEXT.show(variable(_member(key, "i"), sort)) if is_a_family else shown(key)
    what, latex = f" ∈ {_TEXT.space(sort)}", rf"\in {_LATEX.space(sort)}"
    if arguments:
        what = f": {' × '.join(map(_TEXT.space, arguments))} → {_TEXT.space(sort)}"
        latex = (
            ": " + r" \times ".join(map(_LATEX.space, arguments)) + rf" \to {_LATEX.space(sort)}"
        )
    name = essence(term)
    names = [name] if name.op == "variable" else [n for n in term.free if n.sort != DIMENSION]
    return Guess(
        subject + what + " is random" * is_random,
        f"Let ${_listed(key, term) if is_a_family else key} {latex}${' be random' * is_random}.",
        tuple(name for name in names if name is not OMEGA),
    )
