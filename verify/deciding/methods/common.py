"""Small moves that several methods make."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from verify.kernel import axioms, rules
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical, difference
from verify.kernel.polynomials import monomial_term, polynomial_term
from verify.language.binding import CACHE_SIZE, abstract, body_at, fresh, opened
from verify.language.probability import OMEGA
from verify.language.sorts import INTEGER
from verify.language.terms import Term, number
from verify.language.unfolding import exposed, unfold
from verify.proof.citations import conjuncts_of
from verify.search import background
from verify.search.arithmetic import unknowns
from verify.search.directly import thoroughly
from verify.search.instances import Pool
from verify.search.knowledge import at_values
from verify.search.prover import Attempt

Prove = Callable[[Term, Attempt], Fact | None]


def atoms_of(formula: Term) -> list[Term]:
    return sorted(unknowns(canonical(formula)), key=lambda atom: atom.digest)


def heads_of(term: Term) -> set[str]:
    return {part.op for part in canonical(term).subterms()}


def distinct(terms: Iterable[Term]) -> list[Term]:
    found: dict[Term, Term] = {}
    for term in terms:
        found.setdefault(canonical(term), term)
    return list(found.values())


def is_indexed(term: Term) -> bool:
    """Whether it is a member of a family or a sequence."""
    return term.op == "apply" and term.args[0].sort.argument == INTEGER


def exps_and_logs(term: Term) -> list[Term]:
    pool = Pool([term])
    return distinct([*pool.by_head["exp"], *pool.by_head["log"]])


def solved_for(relation: Term, op: str) -> Iterator[tuple[Term, Term, bool]]:
    """Each summand of a relation's gap with this head, its bound, and whether that is below it."""
    gap = difference(relation)
    for monomial, weight in gap.items():
        if (term := monomial_term(monomial, 1)).op == op:
            yield term, canonical(term - polynomial_term(gap) / number(weight)), weight > 0


def stretch_bound(matrix: Term, vector: Term) -> Fact:
    """‖Mv‖ ≤ ‖M‖ₒₚ‖v‖."""
    law = axioms.operator_norm_bound.fact
    return at_values(law, M=matrix, v=vector, **background.sizes_of(matrix))


def under_expectations(goal: Term) -> list[Term]:
    """What the goal averages, as it is written, as terms in ω."""
    return [term.args[0](OMEGA) for term in Pool([goal]).by_head["expectation"]]


def picked_from(fact: Fact | None, goal: Term, attempt: Attempt) -> Fact | None:
    """The goal, if it is the fact or one of its parts."""
    return fact and attempt.knowing([fact]).knowledge.lookup(goal)


def with_hints(goal: Term, attempt: Attempt, hints: Iterable[Fact | None]) -> Fact | None:
    """The goal by algebra and arithmetic, once these facts are known too."""
    facts = [hint for hint in hints if hint is not None]
    if not facts:
        return None
    signs = list(background.signs(Pool(fact.formula for fact in facts).terms))
    local = attempt.knowing([*signs, *facts])
    return local.knowledge.lookup(goal) or thoroughly(goal, local, [*signs, *facts])


def from_steps(goal: Term, attempt: Attempt, steps: Iterable[Fact | None]) -> Fact | None:
    """The goal by the whole search, if all these steps were shown."""
    facts = []
    for step in steps:
        if step is None:
            return None
        facts.append(step)
    return attempt.knowing(facts).plainly().prove(goal)


def from_any(goal: Term, attempt: Attempt, steps: Iterable[Fact | None]) -> Fact | None:
    """The same from those steps that were shown, if there are any."""
    facts = list(filter(None, steps))
    return from_steps(goal, attempt, facts) if facts else None


def from_both_sides(equation: Term, attempt: Attempt) -> Fact | None:
    left, right = exposed(equation).args
    if not left.sort.is_scalar:
        return None
    bounds = (attempt.afresh().prove(bound) for bound in (left <= right, right <= left))
    return from_steps(equation, attempt, bounds)


def under_quantifiers(goal: Term, attempt: Attempt, prove: Prove) -> Fact | None:
    """Open each ∀ and ⇒ at the front of a goal, and hand what is left to `prove`."""
    head = exposed(goal)
    if head.op == "forall":
        name, body = opened(head.args[0], attempt.knowledge.variables)
        fact = under_quantifiers(body, attempt.knowing([], [name]), prove)
        return fact and rules.restate(rules.generalise(name, fact), goal)
    if head.op == "implies":
        fact = under_quantifiers(head.args[1], attempt.knowing([rules.assume(head.args[0])]), prove)
        return fact and rules.restate(rules.discharge(head.args[0], fact), goal)
    return prove(goal, attempt)


def by_definition(goal: Term, attempt: Attempt, prove_last: Prove) -> Fact | None:
    """Each part of a property plainly, but for the last, which is its inequality."""
    head = exposed(goal)
    if head.op != "and":
        return under_quantifiers(goal, attempt, prove_last)
    shown = []
    for position, part in enumerate(head.args, 1):
        is_last = position == len(head.args)
        fact = by_definition(part, attempt, prove_last) if is_last else attempt.afresh().prove(part)
        if fact is None:
            return None
        shown.append(fact)
    return rules.restate(rules.conjoin(shown), goal)


def with_witnesses(
    existences: Sequence[Fact],
    attempt: Attempt,
    prove: Callable[[list[Term], Attempt], Fact | None],
) -> Fact | None:
    """Name what each fact says exists, prove something with those, and let them go again."""
    chosen = []
    for existence in existences:
        while (head := exposed(existence.formula)).op == "exists":
            (function,) = head.args
            witness = fresh(function.label, function.sort.argument, attempt.knowledge.variables)
            chosen.append((existence, witness))
            existence = rules.assume(body_at(function, witness))
            attempt = attempt.knowing([existence], [witness])
    fact = prove([witness for _, witness in chosen], attempt)
    for existence, witness in reversed(chosen):
        fact = fact and rules.choose(existence, witness, fact)
    return fact


def parts_of(fact: Fact | None, op: str) -> list[Fact]:
    """The conjuncts of a fact that have this head."""
    return [part for part in conjuncts_of(fact) if exposed(part.formula).op == op] if fact else []


def known_with(attempt: Attempt, *ops: str) -> list[Fact]:
    """The facts in scope that were written with one of these heads."""
    return [fact for fact in attempt.knowledge.written if fact.formula.op in ops]


def peeled(term: Term) -> Term:
    """With the names and defined functions at its head written out."""
    while term.op in ("named", "apply") and (simpler := unfold(term)) is not None:
        term = simpler
    return term


@lru_cache(CACHE_SIZE)
def without_names(term: Term) -> Term:
    """Defined functions and names written out, so that subterms can be seen and replaced."""
    term = peeled(term)
    if term.op == "lambda":
        name, body = opened(term)
        return abstract(name, without_names(body), term.label)
    return term.with_args(*map(without_names, term.args))


def factors_of(term: Term) -> list[Term]:
    """Those of a product or a quotient, in order, as they were written."""
    if term.op == "quotient":
        return [term.args[1].inv(), *factors_of(term.args[0])]
    if term.op == "mul" and (not term.sort.is_scalar or term.args[0].sort.is_scalar):
        return [factor for arg in term.args for factor in factors_of(arg)]
    return [term]
