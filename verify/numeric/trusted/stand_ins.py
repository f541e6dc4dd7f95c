"""Build, from a family, the function or set that replaces a variable."""

from dataclasses import dataclass, field
from functools import reduce

from verify.language.algebra import inner, log, plus
from verify.language.analysis import gradient
from verify.language.binding import abstract, substitute
from verify.language.operands import as_like
from verify.language.sorts import FORMULA, REAL, Sort, function_sort
from verify.language.terms import Term, variable
from verify.numeric.trusted.arithmetic import Unevaluable
from verify.numeric.trusted.families import FUNCTIONS, REGIONS, Member
from verify.numeric.trusted.tables import is_discrete, signature

BARRIER = "logarithmic barrier"
"""The family −log(margin) on the set where a margin is positive."""


@dataclass(frozen=True)
class Choice:
    family: str
    centre: Term | None = None
    tilt: Term | None = None
    """The gradient at the centre. Like the centre, it is a parameter unless it is given."""
    domain: Term | None = None
    """For a barrier, the variable whose set it is built on."""


@dataclass
class StandIn:
    """Its terms are written in `indices` and `points`, the discrete and the real arguments."""

    name: Term
    indices: list[Term] = field(default_factory=list)
    points: list[Term] = field(default_factory=list)
    parameters: list[Term] = field(default_factory=list)
    definition: Term = field(init=False)
    member: Member | None = None
    """What is known of a real function of one point, before it is tilted."""
    centre: Term = field(init=False)
    tilt: Term = field(init=False)
    domain: Term | None = None
    """The only set on which `member` tells the truth, if that is not the whole space."""

    def parameter(self, name: str, sort: Sort) -> Term:
        indexed = reduce(lambda result, i: function_sort(i.sort, result), self.indices[::-1], sort)
        symbol = variable(f"{name}#{self.name.label}", indexed)
        if symbol not in self.parameters:
            self.parameters.append(symbol)
        return symbol(*self.indices)

    def at(self, indices: list[Term], term: Term) -> Term:
        """What a term of `member` is for one function of an indexed family."""
        return substitute(term, dict(zip(self.indices, indices, strict=True)))


def stand_in(name: Term, choice: Choice, earlier: dict[Term, StandIn]) -> StandIn:
    sorts, result = signature(name.sort)
    arguments = [
        variable(f"{'i' if is_discrete(sort) else 'w'}#argument{place}", sort)
        for place, sort in enumerate(sorts)
    ]
    if any(sort.kind != "real" and not is_discrete(sort) for sort in sorts) or result.is_integer:
        raise Unevaluable(f"no family stands in for {name}, which is {name.sort}")
    made = StandIn(name)
    for argument in arguments:
        (made.indices if is_discrete(argument.sort) else made.points).append(argument)
    if result != FORMULA:
        body = _function(made, choice, earlier, result)
    elif len(made.points) == 1:
        body = REGIONS[choice.family](made.points[0], made.parameter)
    else:
        body = _coupling(made, made.points) > 0
    if arguments != made.indices + made.points:
        made.member = None
    made.definition = reduce(
        lambda value, argument: abstract(argument, value), arguments[::-1], body
    )
    return made


def _coupling(made: StandIn, points: list[Term]) -> Term:
    """An affine function of several points."""
    terms = [inner(made.parameter(f"c{k}", w.sort), w) for k, w in enumerate(points)]
    return reduce(plus, terms, made.parameter("c", REAL))


def _function(made: StandIn, choice: Choice, earlier: dict[Term, StandIn], result: Sort) -> Term:
    w, *others = made.points
    made.centre = made.parameter("centre", w.sort) if choice.centre is None else choice.centre
    u = w - made.centre
    if choice.family == BARRIER and choice.domain is not None:
        made.domain = earlier[choice.domain].definition
        member = _barrier(earlier[choice.domain], w, made.centre)
    else:
        member = FUNCTIONS[choice.family](u, made.parameter)
    if choice.tilt is not None:
        made.tilt = choice.tilt
    else:
        made.tilt = as_like(0, w.sort) if member.basin else made.parameter("tilt", w.sort)
    value = member.value + inner(made.tilt, u) + made.parameter("height", REAL)
    if others:
        value = value * _coupling(made, others)
    if not result.is_scalar:
        along, across = made.parameter("along", result), made.parameter("across", result)
        return value * along + inner(made.parameter("mix", w.sort), w) * across
    made.member = None if others else member
    return value


def _barrier(region: StandIn, w: Term, centre: Term) -> Member:
    """Convex where the margin is positive, provided that the margin is concave."""
    membership = region.definition.args[0]
    if membership.op != "gt":
        raise Unevaluable("a barrier needs an open set with a boundary")
    margin = region.definition.with_args(membership.args[0])
    return Member(-log(margin(w)) + inner(gradient(margin, centre), w - centre) / margin(centre))
