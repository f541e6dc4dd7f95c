"""Unknown functions: take each inequality that the library has, at the points of the claim."""

from collections.abc import Iterator
from itertools import permutations

from verify.deciding.library import Lemma, Library, Promises
from verify.deciding.methods.common import (
    atoms_of,
    distinct,
    known_with,
    parts_of,
    under_expectations,
    with_hints,
)
from verify.deciding.methods.forms import pairs_of_vectors
from verify.deciding.methods.geometry import by_parts
from verify.deciding.methods.norms import by_pairs
from verify.deciding.methods.recurrences import latest_steps
from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, expand
from verify.language.analysis import convex_on, differentiable_on
from verify.language.binding import abstract
from verify.language.probability import OMEGA
from verify.language.sorts import DIMENSION, NATURAL, REAL
from verify.language.terms import Term
from verify.language.unfolding import exposed
from verify.search.instances import Pool
from verify.search.knowledge import RELATIONS, Rule, at_values
from verify.search.matching import Matcher, Values
from verify.search.prover import Attempt
from verify.search.ratios import Field

MOST_POINTS = 4
_CONVEXITIES = ("convex", "strongly_convex", "strictly_convex")
_PROPERTIES = (*_CONVEXITIES, "smooth", "differentiable", "minimiser", "lipschitz")


def _points(function: Term, goal: Term, attempt: Attempt) -> list[Term]:
    """Where the goal evaluates the function, then where facts do. An iterate is its step."""
    bodies = under_expectations(goal)
    formulas = [*bodies, goal, *(fact.formula for fact in attempt.knowledge.written[::-1])]
    found = []
    for term in Pool(formulas).terms:
        if term.op in ("apply", "gradient", "minimiser") and canonical(term.args[0]) is function:
            found.append(term.args[-1])
    if any(name.sort == NATURAL for name in goal.free):  # other steps have no bearing on it
        found = [p for p in found if all(n in goal.free for n in p.free if n.sort == NATURAL)]
    found += _steps(function, goal, attempt)
    sides = (fact.formula.args for fact in latest_steps(goal, attempt))
    steps = {canonical(left): right for left, right in sides if exposed(left).op == "apply"}
    return distinct(steps.get(canonical(point), point) for point in found)[:MOST_POINTS]


def _steps(function: Term, goal: Term, attempt: Attempt) -> Iterator[Term]:
    """The least value is at most that after a gradient step, which a goal seldom mentions."""
    if known_with(attempt, "minimiser") and not known_with(attempt, *_CONVEXITIES):
        for known in known_with(attempt, "smooth"):
            for term in Pool([goal]).by_head["gradient"][:1]:
                if canonical(term.args[0]) is function is canonical(known.formula.args[0]):
                    yield term.args[1] - term / known.formula.args[2]


def taken_for_granted(goal: Term, attempt: Attempt, library: Library) -> Promises:
    """That the gradient is 0 at a minimiser, and that m ≤ L, so that 1 − m/L ≥ 0."""
    promises = Promises(attempt.plainly())
    for f, domain, best in (fact.formula.args for fact in known_with(attempt, "minimiser")):
        if any(name.sort != DIMENSION for name in (f.free | best.free) & goal.free):
            promises.cite(library, "minimiser_is_stationary", f=f, W=domain, w_star=best)
    for f, _, m in (fact.formula.args for fact in known_with(attempt, "strongly_convex")):
        for _, _, L in (fact.formula.args for fact in known_with(attempt, "smooth")):
            if (m.free | L.free) & goal.free and not attempt.knowledge.lookup(m <= L):
                promises.cite(library, "curvature_constants_ordered", f=f, m=m, L=L)
    return promises


def _implied(attempt: Attempt) -> Iterator[Fact | None]:
    for fact in known_with(attempt, "strongly_convex", "strictly_convex"):
        yield attempt.plainly().prove(convex_on(*fact.formula.args[:2]))
    for fact in known_with(attempt, "smooth", "twice_differentiable"):
        yield attempt.knowledge.lookup(differentiable_on(*fact.formula.args[:2]))


def _is_about_points(lemma: Lemma) -> bool:
    """Whether it relates one function's constants, values and gradients, at up to two points."""
    functions = [v for v in lemma.outline.variables if v.sort.is_function and v.sort.result == REAL]
    points = [v for v in lemma.outline.variables if v.sort.is_value and not v.sort.is_scalar]
    claims = [claim for claim in lemma.outline.claims if claim.op in RELATIONS and claim.op != "eq"]
    return len(functions) == 1 and len(points) <= 2 and bool(claims)


def _settings(lemma: Lemma, attempt: Attempt) -> list[Values]:
    """Values for the function and its constants, from the properties that are known."""
    matcher, options = Matcher(frozenset(lemma.outline.variables)), [Values()]
    for premise in (p for p in lemma.outline.premises if p.op in _PROPERTIES):
        known = [fact.formula for fact in known_with(attempt, premise.op)]
        options = [found for v in options for f in known for found in matcher.match(premise, f, v)]
    return [values for values in options if values]


def _bears(function: Term, goal: Term, attempt: Attempt) -> bool:
    """Whether the goal has the function or one of its points, or a number that bounds a value."""
    formulas = (fact.formula for fact in attempt.knowledge.facts())
    bounds = [f for f in formulas if f.op in RELATIONS and function.free <= f.free and f.op != "eq"]
    terms = [function, *_points(canonical(function), goal, attempt), *bounds]
    return any(name.sort != DIMENSION for term in terms for name in term.free & goal.free)


def by_inequalities(goal: Term, attempt: Attempt, library: Library) -> Fact | None:
    known = distinct(fact.formula.args[0] for fact in known_with(attempt, *_PROPERTIES))
    if exposed(goal).op not in ("le", "lt") or not any(_bears(f, goal, attempt) for f in known):
        return None
    local = attempt.knowing(filter(None, list(_implied(attempt)))).plainly()
    names = goal.free.union(*(step.formula.free for step in latest_steps(goal, local)))
    promises, averages = Promises(local), list[Fact]()
    for lemma in filter(_is_about_points, library.lemmas):
        for values in _settings(lemma, local):
            function = next(
                canonical(f)
                for v, f in values.items()
                if v.sort.is_function and v.sort.result == REAL
            )
            left = [v for v in lemma.outline.variables if v not in values]
            is_relevant = function in names or not left
            if is_relevant and all(v.sort.is_value and not v.sort.is_scalar for v in left):
                for points in permutations(_points(function, goal, local), len(left)):
                    chosen = values | dict(zip(left, points, strict=True))
                    if all(OMEGA not in point.free for point in points):
                        promises.add(lemma, chosen)
                    elif lemma.applies_at(chosen, local):
                        averages += _averaged(lemma.proved_at(chosen, local))
    facts = [
        *_definitions(goal, local, *_CONVEXITIES, "minimiser", "lipschitz"),
        *promises.facts,
        *averages,
    ]
    if not facts:
        return None
    local, drawn = local.saturated(goal, facts)
    fact = with_hints(goal, local, [*pairs_of_vectors(goal), *drawn])
    has_roots = any(atom.op == "sqrt" for atom in atoms_of(goal))
    if fact is None and has_roots:
        fact = by_parts(goal, local.knowing(_definitions(goal, local, "smooth")), library)
        fact = fact or by_pairs(goal, local.knowing(drawn), library)
    return promises.kept(fact)


def _averaged(fact: Fact | None) -> Iterator[Fact]:
    """Inequalities that hold for every outcome hold on average."""
    for part in parts_of(fact, "le"):
        a, b = (abstract(OMEGA, side) for side in exposed(part.formula).args)
        monotone = at_values(axioms.expectation_monotone.fact, a=a, b=b)
        yield rules.modus_ponens(monotone, rules.generalise(OMEGA, part))


def _definitions(goal: Term, attempt: Attempt, *properties: str) -> Iterator[Fact]:
    """The defining inequalities: at each pair of points, and wherever a third lies between two."""
    for known in known_with(attempt, *properties):
        points = _points(canonical(known.formula.args[0]), goal, attempt)
        for rule in map(Rule, parts_of(known, "forall")):
            for values in _placings(rule, points):
                if fact := attempt.instance(rule, dict(zip(rule.variables, values, strict=True))):
                    yield fact


def _placings(rule: Rule, points: list[Term]) -> Iterator[tuple[Term, ...]]:
    if len(rule.variables) < 3:
        yield from permutations(points, len(rule.variables))
        return
    for w, v, middle in permutations(points, 3):
        if w.digest < v.digest and (weight := _weight_between(middle, w, v)) is not None:
            yield w, v, weight


def _weight_between(middle: Term, w: Term, v: Term) -> Term | None:
    """The s with middle = s·w + (1 − s)·v, if there is one."""
    whole, part = expand(w - v), expand(middle - v)
    field = Field([whole, part])
    along, wanted = field.coordinates(whole), field.coordinates(part)
    if not along or along.keys() != wanted.keys():
        return None
    ratios = {field.term(wanted[key] / along[key]) for key in along}
    return ratios.pop() if len(ratios) == 1 else None
