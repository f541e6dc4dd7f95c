"""What the formulas and descriptions of a Let or an Assume do to the scope."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from verify.language.logic import And
from verify.language.operands import essence
from verify.language.printing import Printer
from verify.language.sorts import INTEGER, NATURAL, REAL, Sort
from verify.language.terms import Term
from verify.language.unfolding import conjuncts
from verify.reader.document import Role
from verify.reader.parsing.keys import letter_of
from verify.reader.parsing.syntax import (
    Bracketed,
    Chain,
    Name,
    Node,
    Number,
    Scripted,
    bounded_by,
    factors_of,
    is_mark,
    is_range,
    items_of,
    name_of,
    names_in,
    scripted,
)
from verify.reader.parsing.units import free_indices, has_average
from verify.reader.parsing.vocabulary import ORDERING
from verify.reader.resolving import declarations
from verify.reader.resolving.declarations import Subject, indexing_of, subjects_of
from verify.reader.resolving.definitions import Definition, define, definition_in
from verify.reader.resolving.expressions import Resolver, shapes_checked
from verify.reader.resolving.qualifiers import Qualifiers, quantified
from verify.reader.resolving.randomness import is_random, take_as_random
from verify.reader.resolving.ranges import stated_range
from verify.reader.resolving.relations import facts
from verify.reader.resolving.scope import Doubt, Scope, is_dimension
from verify.reader.resolving.spaces import Space, size_of, space_of
from verify.reader.resolving.symmetry import unsaid_symmetries
from verify.reader.tokens import Unreadable

_PRINTER = Printer(latex=False)
Said = tuple[Role, str]


def _averaged_alone(chain: Chain) -> Iterator[str]:
    """The ε of E[ε] and of Var(ε)."""
    for sign, operand in (pair for part in chain.walk() for pair in pairwise(factors_of(part))):
        if has_average(sign) and isinstance(operand, Bracketed) and len(operand.items) == 1:
            yield from filter(None, [name_of(operand.items[0])])


def _refuse_a_sphere(subject: Subject, space: Node) -> None:
    is_small = letter_of(subject.name).lstrip("\\")[0].islower()
    if is_small and name_of(scripted(space).base) == r"\mathbb{S}":
        raise Unreadable(space.at, "this may be a sphere: declare a vector, and Assume its norm")


@dataclass
class Setting:
    """One sentence at work on the scope."""

    scope: Scope
    qualifiers: Qualifiers = field(default_factory=Qualifiers)
    indices: frozenset[str] = frozenset()
    """The letters that the sentence uses as indices."""
    declared: set[str] = field(default_factory=set)

    def state(self, chain: Chain, is_let: bool) -> Iterator[Said]:
        """A Let declares its names anew, and an Assume only those that are unknown."""
        with shapes_checked(chain.at):
            declarations.open_sequences_in(self.scope, chain)
            if definition := self.definition(chain, is_let):
                yield self._defined(definition)
                return
            if chain.relations == ":→":
                domain, values = (space_of(Resolver(self.scope), side) for side in chain.sides[1:])
                for subject in (subjects := self.subjects(chain.sides[0])):
                    declarations.declare_function(self.scope, subject, domain, values)
                yield from self.introduced(subjects)
                return
            if chain.relations == "∈" and (subjects := self._members(chain, is_let)):
                space = space_of(Resolver(self.scope), chain.sides[1])
                for subject in subjects:
                    _refuse_a_sphere(subject, chain.sides[1])
                    declarations.declare(self.scope, subject, space)
                yield from self.introduced(subjects)
                return
            yield from self.introduced(self._numbers(chain, is_let))
            for name in _averaged_alone(chain):
                take_as_random(self.scope, name, chain.at)
            if is_let:
                self._drop_earlier_value(chain)
            before = len(self.scope.hypotheses)
            self.assume(chain)
            new = [hypothesis.formula for hypothesis in self.scope.hypotheses[before:]]
            self._wane_for_free_indices(chain, new, is_let)
            self._wane_for_symmetry(new)
            yield from self.assumed(before)

    def _drop_earlier_value(self, chain: Chain) -> None:
        """A second "Let w_0 = …" replaces the first."""
        way = indexing_of(chain.sides[0])
        if chain.relations == "=" and way and isinstance(way[1], Number):
            member = Resolver(self.scope).term(chain.sides[0])
            values = {f for f in self.scope.given if f.op == "eq" and f.args[0] is member}
            self.scope.hypotheses = self.scope.without(values).hypotheses

    def _wane_for_free_indices(self, chain: Chain, new: list[Term], is_let: bool) -> None:
        """What is said of x_j may be meant for each j, or for one."""
        letters = free_indices(chain) - set(self.qualifiers.names) - self.scope.symbols.keys()
        is_listed = any(is_mark(item, "…") for side in chain.sides for item in items_of(side))
        is_of_each = is_listed or (is_let and letters == {"i"})
        if letters and not is_of_each and "∈" not in chain.relations:
            self.scope.wane(new, f"rather than for one {' and '.join(sorted(letters))}")

    def _wane_for_symmetry(self, new: list[Term]) -> None:
        for formula in new:
            for matrix in unsaid_symmetries(formula, self.scope.given):
                self.scope.wane([formula], f"and {matrix} is symmetric, as its λ needs")

    def definition(self, chain: Chain, is_let: bool) -> Definition | None:
        sign = chain.signs[0].text
        if sign not in "=≔" or is_range(chain):
            return None
        found = definition_in(self.scope, chain.sides[0], chain.sides[1])
        if found is None or sign == "≔":
            return found
        old = self.scope.symbols.get(found.name) if self.scope.is_declared(found.name) else None
        if old is not None and is_dimension(old.term):
            return None
        if old is not None and any("^" in name or "_{0}" in name for name in found.parameters):
            return None  # "Let f(x*) = 0" is about one point
        is_a_word = old is None and found.name.startswith(r"\mathrm") and bool(found.parameters)
        if is_a_word and not names_in(chain.sides[1]):
            return None  # and so is "with rank(A) = 1"
        is_entry = isinstance(found.head, Scripted) and self._is_entry(found.head)
        if is_entry and not found.is_recurrence:
            return None
        if old is not None and not old.term.free and not names_in(chain.sides[1]):
            is_let = is_let or found.name not in self.scope.unused  # another example's value
        has_recurrence = any(h.defines == found.name for h in self.scope.hypotheses)
        return (
            found if is_let or old is None or (found.is_recurrence and not has_recurrence) else None
        )

    def _is_entry(self, node: Scripted) -> bool:
        """`H_{11}` and `x_i`, where H and x are a declared matrix and vector."""
        base = name_of(node.base)
        if (
            node.sub is None
            or name_of(node) in self.scope.symbols
            or not self.scope.is_declared(base)
        ):
            return False
        sort = self.scope.symbols[base or ""].term.sort
        leaves = [part for part in node.sub.walk() if isinstance(part, Name | Number)]
        is_index = all(p.text in "ijkl" if isinstance(p, Name) else p.value > 0 for p in leaves)
        return sort.is_value and not sort.is_scalar and bool(leaves) and is_index

    def _defined(self, definition: Definition) -> Said:
        term = define(self.scope, definition, self.qualifiers)
        self.declared.add(definition.name)
        if definition.is_recurrence:
            return "update", str(term)
        name = essence(term)
        return "definition", _PRINTER.definition(name) if name.op == "named" else str(name)

    def subjects(self, node: Node) -> list[Subject]:
        """With `x_i … for i = 1, …, n` as a family."""
        found = subjects_of(self.scope, items_of(node))
        for number, subject in enumerate(found):
            way = None if subject.is_indexed else indexing_of(subject.node)
            letter = way and name_of(way[1])
            if way is None or letter not in self.qualifiers.names or way[0] in self.scope.symbols:
                continue
            if self._is_entry(scripted(subject.node)):
                continue
            ranges = [r for n in self.qualifiers.about([letter]).nodes if (r := stated_range(n))]
            if (
                ranges
                and isinstance(ranges[0][1], Number)
                and ranges[0][1].value == 1
                and ranges[0][2]
            ):
                found[number] = replace(
                    subject, name=way[0], count=size_of(self.scope, ranges[0][2])
                )
            else:
                raise Unreadable(subject.at, "a family is read with an index from 1 to some n")
        return found

    def _members(self, chain: Chain, is_let: bool) -> list[Subject]:
        """The names that `… ∈ space` declares. It says something of the others."""
        if not bounded_by(chain) or any(map(self._is_compound, items_of(chain.sides[0]))):
            return []
        subjects = self.subjects(chain.sides[0])
        sort = space_of(Resolver(self.scope), chain.sides[1]).sort

        def is_new(subject: Subject) -> bool:
            if not self.scope.is_declared(subject.name) or subject.is_indexed:
                return True
            is_fitting = self.scope.symbols[subject.name].term.sort.fits(sort)
            is_bounded = subject.name in self.scope.unused and is_random(self.scope, subject)
            is_kept = subject.name in self.declared or is_bounded
            return not is_fitting or (is_let and not is_kept)

        return subjects if any(map(is_new, subjects)) else []

    def _is_compound(self, item: Node) -> bool:
        """Whether it looks like a name, but means an entry, a member or a power."""
        whole, way = scripted(item), indexing_of(item)
        if name_of(item) in self.scope.symbols or is_mark(item, "…"):
            return False
        is_power = (
            isinstance(whole.sup, Number | Name) and name_of(whole.base) in self.scope.symbols
        )
        is_power = is_power and not (isinstance(whole.sup, Number) and whole.sup.value < 2)
        is_member = way is not None and way[0] in self.scope.symbols
        return is_power or (is_member and name_of(way[1] if way else item) in list("ijklst"))

    def _numbers(self, chain: Chain, is_let: bool) -> list[Subject]:
        """Declare the names that an inequality or a range introduces."""
        if is_range(chain):
            sides, sort = chain.sides[:1], self._range_sort(chain)
        elif ORDERING.issuperset(chain.relations) or chain.relations == "≠":
            sides, sort = chain.sides, REAL
        else:
            return []
        renewed = {name_of(item) for item in bounded_by(chain)} if is_let else set()
        subjects = []
        for side in sides:
            items = items_of(side)
            if not all(name_of(item) or is_mark(item, "…") for item in items):
                continue
            for subject in self.subjects(side):
                if self._is_declared_by(chain, subject, renewed):
                    subjects.append(subject)
                    self._declare_number(subject, sort, chain)
        return subjects

    def _range_sort(self, chain: Chain) -> Sort:
        name = name_of(items_of(chain.sides[0])[0]) or ""
        return Qualifiers((chain,)).stated_sort(self.scope, name) or INTEGER

    def _is_declared_by(self, chain: Chain, subject: Subject, renewed: set[str | None]) -> bool:
        name, whole = subject.name, scripted(subject.node)
        if subject.is_indexed:
            return name not in self.scope.symbols
        way = indexing_of(subject.node)
        if name not in self.scope.symbols:
            is_known = self._is_compound(subject.node) or self._is_entry(whole)
            is_known = is_known or (way is not None and way[0] in self.scope.symbols)
            is_constant = (
                name in ("e", r"\pi", "I", r"\mathbf{0}") and name_of(subject.node) not in renewed
            )
            is_bound = bool(names_in(subject.node) & set(self.qualifiers.names))
            return not (is_known or is_constant or is_bound) and (
                bool(renewed) or name not in self.scope.lost
            )
        old = self.scope.symbols[name].term
        is_kept = is_dimension(old) or name in self.scope.unused or chain.relations == "≠"
        return name in renewed and not is_kept

    def _declare_number(self, subject: Subject, sort: Sort, chain: Chain) -> None:
        old = self.scope.symbols.get(subject.name)
        if old is not None and old.term.sort.is_integer and old.term.op == "variable":
            sort = old.term.sort
        elif sort == REAL and subject.name in self.indices:
            sort = NATURAL
        before = len(self.scope.hypotheses)
        declarations.declare(self.scope, subject, Space(sort))
        if len(self.scope.hypotheses) < before and names_in(chain) - names_in(subject.node):
            cause = (
                f"{subject.at.position} replaces what was assumed before, and may mean to add to it"
            )
            self.scope.doubts.append(Doubt(cause, frozenset([subject.name])))

    def assume(self, chain: Chain) -> None:
        dotted = [side for side in chain.sides if any(is_mark(i, "…") for i in items_of(side))]
        if not dotted or is_range(chain):
            formula = quantified(
                self.scope, lambda r: And(*facts(r, chain)), chain, self.qualifiers
            )
            for part in conjuncts(formula):
                self.scope.assume(part)
            return
        for subject in self.subjects(dotted[0]):
            member = Name(subject.at, "#member")
            sides = tuple(member if side is dotted[0] else side for side in chain.sides)
            each = partial(self._of_member, replace(chain, sides=sides))
            self.scope.assume(declarations.for_each(self.scope, subject, each))

    def _of_member(self, chain: Chain, member: Term) -> Term:
        return And(*facts(Resolver(self.scope, {"#member": member}), chain))

    def introduced(self, subjects: Sequence[Subject]) -> Iterator[Said]:
        self.declared.update(subject.name for subject in subjects)
        terms = [self.scope.symbols[s.name].term for s in subjects if s.name in self.scope.symbols]
        if terms:
            yield "declaration", ", ".join("".join(_PRINTER.declaration(essence(t))) for t in terms)

    def assumed(self, since: int) -> Iterator[Said]:
        if new := self.scope.hypotheses[since:]:
            yield "hypothesis", ", ".join(str(hypothesis.formula) for hypothesis in new)
