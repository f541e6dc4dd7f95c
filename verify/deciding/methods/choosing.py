"""Which method to try on which goal, the cheapest first."""

from collections.abc import Iterator
from dataclasses import dataclass

from verify.deciding.library import Library, Promises
from verify.deciding.methods import (
    constants,
    convexity,
    determinants,
    eigenbases,
    expectations,
    forms,
    functions,
    geometry,
    inverses,
    limits,
    logarithms,
    maxima,
    means,
    norms,
    pairings,
    properties,
    recurrences,
    rewriting,
    scalars,
    series,
    spectra,
)
from verify.deciding.methods.common import (
    from_any,
    from_both_sides,
    heads_of,
    picked_from,
    with_hints,
)
from verify.deciding.methods.conversions import by_rewriting
from verify.deciding.methods.coordinates import by_coordinates
from verify.deciding.methods.induction import by_induction, has_steps
from verify.deciding.methods.logarithms import Logarithms
from verify.kernel import rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.operands import as_formula
from verify.language.terms import Term
from verify.language.unfolding import exposed, unfold
from verify.numeric.trusted.limits import LIMITS
from verify.search.instances import Pool, concluding, instances
from verify.search.knowledge import is_rigid
from verify.search.prover import Attempt
from verify.search.termwise import termwise

_CURVATURES = ("convex", "concave", "strictly_convex", "strongly_convex")
_ATTAINED = {"range_max", *spectra.EXTREMES}
_OPAQUE = {"sqrt", "max", "exp", "log", "det", "inverse", *_ATTAINED}
_BY_HEAD = {
    "invertible": inverses.is_invertible,
    "convex": convexity.is_convex,
    "strongly_convex": properties.is_strongly_convex,
    "strictly_convex": properties.is_strictly_convex,
    "smooth": properties.is_lipschitz,
    "lipschitz": properties.is_lipschitz,
    **dict.fromkeys(LIMITS, limits.of_function),
    "tends_to": limits.of_sequence,
    "exists": limits.somewhere_near,
    "minimiser": properties.is_minimiser,
    "unique_minimiser": properties.is_minimiser,
}


def _has_hidden_logarithms(goal: Term) -> bool:
    """These are split first, since the search would take their sums apart in vain."""
    return "product" in (heads := heads_of(goal)) or {"log", "sum"} <= heads


@dataclass(frozen=True)
class Unaided:
    library: Library

    def for_property(self, goal: Term, attempt: Attempt) -> Fact | None:
        if goal.op == "concave":
            fact = attempt.prove(as_formula(unfold(goal)))
            return fact and rules.restate(fact, goal)
        if goal.op in _BY_HEAD:
            return _BY_HEAD[goal.op](goal, attempt, self.library)
        if attempt.depth > 0 or exposed(goal).op not in ("eq", "le", "lt"):
            return None
        return (
            rewriting.with_derivatives_taken(goal, attempt)
            or self._with_means(goal, attempt)
            or (self._by_logarithms(goal, attempt) if _has_hidden_logarithms(goal) else None)
        )

    def _by_logarithms(self, goal: Term, attempt: Attempt) -> Fact | None:
        split = Logarithms(self.library, "product" in heads_of(goal))
        # Splitting would take the mean out of the logarithm of a mean.
        return means.by_means(goal, attempt, self.library) or by_rewriting(goal, attempt, split)

    def has_the_last_word(self, goal: Term) -> bool:
        if goal.op in _CURVATURES:
            return canonical(goal.args[0]).op == "lambda"
        return goal.op in LIMITS

    def _with_means(self, goal: Term, attempt: Attempt) -> Fact | None:
        """What the distributions say of the goal's expectations, before those are taken apart."""
        if attempt.binders or "expectation" not in heads_of(goal):
            return None
        sources = (
            expectations.over_uniform_indices,
            expectations.of_sums,
            expectations.squared_means,
            expectations.of_independent_factors,
        )
        found = [fact for source in sources for fact in source(goal, attempt, self.library) if fact]
        new = [fact for fact in found if not attempt.knowledge.lookup(fact.formula)]
        return (with_hints(goal, attempt, new) or attempt.knowing(new).prove(goal)) if new else None

    def for_relation(self, goal: Term, attempt: Attempt) -> Fact | None:
        promises = functions.taken_for_granted(goal, attempt, self.library)
        local = attempt.knowing(promises.facts)
        found = with_hints(goal, attempt, promises.facts)
        return promises.kept(found or next(filter(None, self._attempts(goal, local)), None))

    def for_whole(self, goal: Term, attempt: Attempt) -> Fact | None:
        """A theorem whose conclusion is just this goal."""
        place = attempt.afresh()
        for lemma in self.library.lemmas:
            for values in concluding(lemma.outline, goal, attempt.knowledge):
                if lemma.applies_at(values, place):
                    fact = lemma.proved_at(values, place)
                    if found := picked_from(fact, goal, attempt):
                        return found
        return None

    def _attempts(self, goal: Term, attempt: Attempt) -> Iterator[Fact | None]:
        library, head = self.library, exposed(goal)
        heads = heads_of(goal)
        if head.op not in ("eq", "le", "lt", "not"):
            return
        is_order = head.op != "eq" or head.args[0].sort.is_scalar
        if "log" in heads and attempt.depth == 0:
            yield rewriting.in_lowest_terms(goal, attempt)
        if heads & {"log", "exp"} and attempt.depth == 0 and not _has_hidden_logarithms(goal):
            yield self._by_logarithms(goal, attempt)
        if "sum" in heads and attempt.depth == attempt.binders == 0:
            yield by_rewriting(goal, attempt, series.telescoping(library))
        if "sum" in heads and attempt.depth == 0:
            yield from_any(goal, attempt, series.of_powers(goal, attempt, library))
        if "inverse" in heads:
            yield inverses.cleared(goal, attempt)
            yield by_rewriting(goal, attempt, inverses.in_another_basis(library))
        if attempt.depth == 0 and "basis" in heads:
            yield by_coordinates(goal, attempt)
        if "power" in heads and head.op == "eq" and attempt.depth == 0:
            yield eigenbases.by_commuting(goal, attempt, library)
        if "det" in heads:
            yield by_rewriting(goal, attempt, determinants.scaled_determinants(library))
            yield determinants.by_determinants(goal, attempt)
        if heads & {"sum", "expectation"} and canonical(goal).op == head.op:
            fact = termwise(canonical(goal), attempt)
            yield fact and rules.restate(fact, goal)
        is_outermost = attempt.level == attempt.depth == attempt.binders == 0
        if is_outermost and "apply" in heads:
            yield recurrences.unrolled(goal, attempt)
        is_recursive = has_steps(goal)
        if is_outermost and is_recursive:
            yield recurrences.in_closed_form(goal, attempt)
            yield by_induction(goal, attempt)
        if is_order:
            yield from self._in_order(goal, attempt, heads)
        if is_outermost and not is_recursive:
            yield by_induction(goal, attempt)
        if head.op == "eq" and attempt.level == attempt.depth == 0 and heads & _ATTAINED:
            yield from_both_sides(goal, attempt)
        if is_outermost:
            yield self.for_whole(goal, attempt)
        if attempt.level <= 1 and attempt.depth == 0:
            yield self._by_library(goal, attempt)
        if attempt.level <= 1 and attempt.depth == 0 and heads & _OPAQUE:
            yield recurrences.with_steps_taken(goal, attempt)
        if attempt.level <= 2 and attempt.depth == 0:
            yield scalars.by_slope(goal, attempt, library)

    def _in_order(self, goal: Term, attempt: Attempt, heads: set[str]) -> Iterator[Fact | None]:
        library = self.library
        if heads & {"transpose", "trace"}:
            even = forms.balanced(goal, attempt)
            hints = [
                *forms.completed_squares(even),
                *forms.positive_norms(goal, attempt),
                *forms.definite_forms(goal, attempt, library, forms.halves(even)),
            ]
            yield with_hints(goal, attempt, hints)
        if attempt.depth == 0:
            yield geometry.by_parts(goal, attempt, library) if heads & {"sqrt", "op_norm"} else None
            yield norms.by_squaring(goal, attempt) if "sqrt" in heads else None
        if heads & {"transpose", "lambda_min", "lambda_max", "op_norm"}:
            yield spectra.by_bounds(goal, attempt, library)
            yield spectra.by_symmetry(goal, attempt, library)
            yield spectra.by_witnesses(goal, attempt, library)
        if attempt.depth == 0:
            yield rewriting.without_common_factors(goal, attempt)
        if heads & {"exp", "log"}:
            yield scalars.by_tangents(goal, attempt, library)
        if "power" in heads and attempt.depth == 0:
            yield scalars.by_bases(goal, attempt, library)
        if attempt.depth > 0:
            return
        yield functions.by_inequalities(goal, attempt, library)
        if "sqrt" in heads:
            yield norms.by_pairs(goal, attempt, library)
        yield pairings.cauchy_schwarz(goal, attempt, library)
        yield pairings.by_traces(goal, attempt, library) if "trace" in heads else None
        yield means.by_means(goal, attempt, library) if "sum" in heads else None
        yield maxima.by_attainment(goal, attempt, library) if "range_max" in heads else None
        has_entries = "basis" in heads and heads & {"sum", "range_max"}
        if has_entries and attempt.level <= 1 and attempt.binders == 0:
            yield rewriting.entry_by_entry(goal, attempt)
        yield constants.by_enclosures(goal, attempt) if heads & {"exp", "log"} else None
        yield logarithms.of_both_sides(goal, attempt, library) if heads & {"exp", "power"} else None
        yield maxima.by_cases(goal, attempt) or maxima.by_branches(goal, attempt)
        yield scalars.exponentiated(goal, attempt) if {"log", "sum"} <= heads else None
        if "expectation" in heads and exposed(goal).op != "eq":
            yield with_hints(goal, attempt, expectations.variances(goal, attempt))
            yield from_any(goal, attempt, expectations.by_jensen(goal, attempt, library))
        yield eigenbases.on_the_spectrum(goal, attempt, library)

    def _by_library(self, goal: Term, attempt: Attempt) -> Fact | None:
        """Each theorem that speaks only of things that the goal has, at the values it suggests."""
        pool, promises = Pool([goal]), Promises(attempt.plainly())
        for lemma in self.library.lemmas:
            heads = {pattern.op for pattern in lemma.outline.patterns if is_rigid(pattern)}
            if heads and heads <= pool.by_head.keys():
                for values in instances(lemma.outline, pool, attempt.knowledge, cited=False)[:3]:
                    promises.add(lemma, values)
        return promises.kept(from_any(goal, attempt, promises.facts))
