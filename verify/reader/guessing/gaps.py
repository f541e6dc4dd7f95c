"""Does a step lean on something that the file does not say? Then its failure shows nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from verify.language import binding
from verify.language.operands import essence
from verify.language.probability import OMEGA
from verify.language.sorts import DIMENSION, INTEGER, OUTCOME
from verify.language.terms import Term, in_order, variable
from verify.reader.document import Guess
from verify.reader.guessing.kinds import is_a_function
from verify.reader.parsing.keys import is_decorated, shown, stem
from verify.reader.parsing.vocabulary import TRIGONOMETRIC
from verify.reader.resolving.scope import quantities_in, tied_to


def gap_in(
    claim: Term, given: Sequence[Term], unknown: Mapping[str, Term], shaky: Mapping[str, Term]
) -> Guess | None:
    """`unknown` has the names that neither a Let nor a definition has introduced, and `shaky`
    those whose definition may be out of date."""
    stand_ins = {key: variable(f"{key}#gap", term.sort) for key, term in shaky.items()}
    claim = binding.replace(claim, {shaky[key]: name for key, name in stand_ins.items()})
    keys = {
        name: key
        for key, term in {**unknown, **stand_ins}.items()
        for name in (term.free if essence(term).op == "lambda" else [essence(term)])
        if name is not OMEGA and name.sort != DIMENSION and not name.sort.is_integer
    }
    # An opaque factor is a function of its names, so its sort differs from place to place.
    opaque = {name.label: key for name, key in keys.items() if _is_opaque(name)}
    keys |= {name: opaque[name.label] for name in claim.free if name.label in opaque}
    names = _Names(keys, keys.keys() - {n for n in _tied(claim, given) if not _is_opaque(n)})
    for name in in_order(claim.free & keys.keys()):
        if keys[name] in TRIGONOMETRIC:
            return Guess(f"the checker knows nothing of {shown(keys[name])}", "")
    lacking = names.lacking_in(claim) or _in_steps(claim, given, keys)
    if not lacking:
        return None
    name = _head(min(lacking, key=names.urgency))
    key = keys[name]
    return Guess(
        f"the file does not say what {name if _is_opaque(name) else shown(key)} is",
        f"Define ${stem(key)}$, or state what it meets with Assume.",
    )


@dataclass(frozen=True)
class _Names:
    keys: Mapping[Term, str]
    loose: set[Term]
    """The unknowns that no hypothesis ties to anything."""

    def lacking_in(self, claim: Term) -> list[Term]:
        if len(claim.args) != 2 or not claim.args[0].sort.is_value:
            return [n for n in claim.free & self.loose if self.is_vague(n) or claim.args[0] is n]
        left, right = map(self._atoms, claim.args)
        lost, gained = _only_in(left, right), _only_in(right, left)
        is_solved = any(side.free.isdisjoint(self.keys) for side in claim.args)
        # One plain name that comes or goes in an equation is how a slip looks.
        is_a_swap = bool(lost and gained) or len(gained) > 1 or is_solved
        is_a_swap = is_a_swap or claim.op != "eq" or _has_average(claim)
        kept = (atom for atom in left & right if self.is_vague(atom))
        return [
            *(atom for atom in lost | gained if is_a_swap or self.is_vague(atom)),
            *(atom for atom in kept if claim.op != "eq" or _is_a_random_family(_head(atom))),
        ]

    def urgency(self, atom: Term) -> tuple[bool, bool, str]:
        return not _is_opaque(_head(atom)), not self.is_vague(atom), self.keys[_head(atom)]

    def is_vague(self, atom: Term) -> bool:
        """As w*, f and x_t are: readers expect to have been told what they mean."""
        name = _head(atom)
        sort = name.sort
        if is_decorated(self.keys[name]) or _is_opaque(name):
            return True
        if not sort.is_function or sort.argument == OUTCOME:
            return False
        return not (sort.argument == INTEGER and sort.result.is_value and atom is name)

    def _atoms(self, side: Term) -> set[Term]:
        """The loose names, or their members at indices that no sum binds."""
        calls = {part for part in side.subterms() if part.op == "apply"}
        values = {v for v in calls - {call.args[0] for call in calls} if _head(v) in self.loose}
        general = {_head(value) for value in values if value.loose or OMEGA in value.free}
        members = {v for v in values if _head(v) not in general and v.args[1].sort.is_integer}
        return members | ((side.free & self.loose) - set(map(_head, members)))


def _only_in(one: set[Term], other: set[Term]) -> set[Term]:
    """A family stands for its members."""
    heads = set(map(_head, other))
    return {atom for atom in one - other if _head(atom) not in other and atom not in heads}


def _head(term: Term) -> Term:
    while term.op in ("apply", "restricted"):
        term = term.args[0]
    return term


def _is_opaque(name: Term) -> bool:
    return "⟦" in str(name.label)


def _is_a_random_family(name: Term) -> bool:
    return OUTCOME in name.sort.uncurried()[0][1:]


def _has_average(term: Term) -> bool:
    return any(part.op in ("expectation", "variance", "covariance") for part in term.subterms())


def _tied(claim: Term, given: Sequence[Term]) -> set[Term]:
    """To explain an equation, hypotheses must lead from a name to another of its names."""
    telling = list(filter(_says_something, given))
    if claim.op != "eq":
        return set[Term]().union(*map(quantities_in, telling))
    groups = (tied_to([name], telling) for name in claim.free)
    return set[Term]().union(*(group for group in groups if len(group & claim.free) > 1))


def _says_something(formula: Term) -> bool:
    """More than a sign, or that a function is differentiable."""
    while formula.op in ("forall", "forall_range"):
        formula = formula.args[-1].args[0]
    sides = {side.op for side in formula.args}
    is_a_sign = "number" in sides and sides <= {"number", "variable", "apply"}
    is_a_sign = is_a_sign and formula.op in ("gt", "ge", "lt", "le", "ne")
    return not is_a_sign and formula.op != "differentiable"


def _in_steps(claim: Term, given: Sequence[Term], keys: Mapping[Term, str]) -> list[Term]:
    """The functions of a recurrence of which nothing else is known, such as a projection."""
    steps = [f for f in given if f.op == "forall" and f.free & claim.free] * (claim.op != "eq")
    known = {n for f in given if f not in steps and _says_something(f) for n in f.free}
    names = {name for step in steps if len(quantities_in(step)) > 1 for name in step.free - known}
    return [name for name in names & keys.keys() if is_a_function(name.sort)]
