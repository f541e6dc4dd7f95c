"""Tell an author why a step failed."""

from collections.abc import Sequence

from verify import numeric
from verify.language.statements import Statement, surely
from verify.language.terms import Term
from verify.proof.errors import Place, ProofError
from verify.search.knowledge import Rule
from verify.search.prover import Obstacles


def failure(
    place: Place,
    what: str,
    formula: Term,
    assumptions: Sequence[Term],
    obstacles: Obstacles,
    cited: Sequence[Rule] = (),
) -> ProofError:
    shown = f"    {formula}"
    counterexample = numeric.find_counterexample(
        Statement(tuple(map(surely, assumptions)), surely(formula))
    )
    if counterexample is not None:
        return ProofError(place, f"{what} is false", shown, f"Counterexample: {counterexample}")
    details = [shown]
    if obstacles.remaining not in (None, formula):
        details.append(f"It remains to show: {obstacles.remaining}")
    details += unusable(obstacles, cited)
    details.append("No counterexample was found. If it is true, cite a fact or take smaller steps.")
    return ProofError(place, f"{what} could not be shown", *details)


def unusable(obstacles: Obstacles, cited: Sequence[Rule]) -> list[str]:
    return [
        f"{name} needs {obstacles.unmet[name]}, which could not be shown."
        if name in obstacles.unmet
        else f"No instance of {name} fits. Give its variables with .at(…)."
        for name in dict.fromkeys(rule.name for rule in cited)
        if name not in obstacles.applied
    ]
