"""Find values for a pattern's variables that make it a given term."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from verify.kernel.normal import canonical
from verify.language import binding
from verify.language.binding import CACHE_SIZE, abstract, body_at, fresh, substitute
from verify.language.logic import everything
from verify.language.operands import as_term
from verify.language.sorts import INTEGER, NATURAL, Sort, StatementError
from verify.language.terms import Term, as_size
from verify.language.unfolding import unfold

Values = dict[Term, Term]
MOST_MATCHES = 4


@dataclass(frozen=True)
class Matcher:
    variables: frozenset[Term]
    """What may be replaced in the pattern."""
    local: frozenset[Term] = frozenset()
    """Variables of binders that were opened, which no value may mention."""

    def unbound(self, pattern: Term, values: Values) -> frozenset[Term]:
        return (pattern.free & self.variables) - values.keys()

    def match(self, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
        """Each way to extend the values so that the pattern is the target."""
        relevant = tuple(item for item in values.items() if item[0] in pattern.free)
        known = _matches(self.variables & pattern.free, self.local, pattern, target, relevant)
        return (values | found for found in known)

    def search(self, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
        if not self.unbound(pattern, values):
            if _same(pattern, target, values):
                yield values
        elif pattern.op == "variable":
            yield from self._variable(pattern, target, values)
        elif pattern.op == "restricted":
            yield from self._restricted(pattern, target, values)
        elif pattern.op == "named":
            yield from self.match(pattern.args[0], target, values)
        else:
            found = False
            for attempt in (self._by_parts, self._abstracted, self._solved, self._unfolded):
                for result in attempt(pattern, target, values):
                    found = True
                    yield result
                if found:
                    return

    def _variable(self, name: Term, target: Term, values: Values) -> Iterator[Values]:
        sized = self._sized(name.sort, target.sort, values)
        if sized is None or not self.local.isdisjoint(target.free):
            return
        if name in sized or name not in self.variables:
            yield from self.match(name, target, sized) if not self.unbound(name, sized) else ()
        elif target.sort.fits(INTEGER if name.sort == NATURAL else resized(name.sort, sized)):
            yield {**sized, name: target}

    def _sized(self, pattern: Sort, target: Sort, values: Values) -> Values | None:
        """Bind dimensions so that two sorts have the same shapes."""
        sizes, wanted = list(pattern.sizes()), list(target.sizes())
        if len(sizes) != len(wanted):
            return None
        values = dict(values)
        for size, other in zip(map(as_term, sizes), map(as_term, wanted), strict=True):
            if (values.setdefault(size, other) if size in self.variables else size) is not other:
                return None
        return values

    def _restricted(self, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
        function, domain = pattern.args
        if not target.sort.is_function:
            return
        confined = target.op == "restricted"
        own_domain = target.args[1] if confined else everything(target.sort.argument)
        for found in self.match(function, target.args[0] if confined else target, values):
            # A domain is only a hint here: the rule's premises settle it.
            yield next(self.match(domain, own_domain, found), found)

    def _by_parts(self, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
        if pattern.op != target.op or len(pattern.args) != len(target.args):
            return
        if pattern.op != "lambda":
            yield from self._all(list(zip(pattern.args, target.args, strict=True)), values)
            return
        sized = self._sized(pattern.sort.argument, target.sort.argument, values)
        if sized is not None and pattern.sort.argument.kind == target.sort.argument.kind:
            taken = [*pattern.free, *target.free, *self.local]
            mine = fresh("#m", pattern.sort.argument, taken)
            theirs = fresh("#m", target.sort.argument, taken)
            inner = replace(self, local=self.local | {theirs})
            yield from inner.match(body_at(pattern, mine), body_at(target, theirs), sized)

    def _all(self, pairs: list[tuple[Term, Term]], values: Values) -> Iterator[Values]:
        if not pairs:
            yield values
            return
        for found in self.match(*pairs[0], values):
            yield from self._all(pairs[1:], found)

    def _abstracted(self, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
        """h(a) matches C(a), with h := λx. C(x), where a holds a bound variable."""
        if pattern.op != "apply" or not any(name.label[0] == "#" for name in pattern.args[1].free):
            return
        function, argument = pattern.args
        for part in target.subterms():
            if part.loose or self.local.isdisjoint(part.free):
                continue
            for found in self.match(argument, part, values):
                sort = resized(function.sort.argument, found)
                if part.sort.fits(sort):
                    hole = fresh("i" if sort == INTEGER else "x", sort, target.free)
                    context = abstract(hole, binding.replace(target, {part: hole}))
                    yield from self.match(function, context, found)

    def _solved(self, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
        """t + 1 matches any integer u, with t := u − 1."""
        if pattern.op == "add" and pattern.sort.is_integer and target.sort.is_integer:
            head, *rest = pattern.args
            if head.op == "variable" and all(part.op == "number" for part in rest):
                shifted = canonical(target - sum(part.label for part in rest))
                yield from self.match(head, shifted, values)

    def _unfolded(self, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
        if pattern.op == target.op and pattern.op != "apply":
            return
        if (simpler := unfold(target)) is not None:
            if target.op != "apply" or target.args[0].op != "restricted" or pattern.op != "apply":
                yield from self.match(pattern, simpler, values)
        elif (simpler := unfold(pattern)) is not None:
            yield from self.match(simpler, target, values)


@lru_cache(CACHE_SIZE)
def _matches(
    variables: frozenset[Term],
    local: frozenset[Term],
    pattern: Term,
    target: Term,
    values: tuple[tuple[Term, Term], ...],
) -> list[Values]:
    found = Matcher(variables, local).search(pattern, target, dict(values))
    try:
        return list(islice(found, MOST_MATCHES))
    except StatementError:
        return []  # the two have binders over different kinds of number


def resized(sort: Sort, values: Values) -> Sort:
    return sort.resized(lambda size: as_size(values[size]) if size in values else size)  # type: ignore[index]


def filled(pattern: Term, values: Values) -> Term | None:
    """The pattern at these values, or None if its shapes then do not fit."""
    return _filled(pattern, tuple(item for item in values.items() if item[0] in pattern.free))


@lru_cache(CACHE_SIZE)
def _filled(pattern: Term, values: tuple[tuple[Term, Term], ...]) -> Term | None:
    try:
        return substitute(pattern, dict(values))
    except StatementError:
        return None


def _same(pattern: Term, target: Term, values: Values) -> bool:
    instance = filled(pattern, values)
    if instance is None or instance is target:
        return instance is not None
    alike = list(instance.sort.sizes()) == list(target.sort.sizes())
    return alike and canonical(instance) is canonical(target)
