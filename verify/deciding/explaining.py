"""The lines that show people a proof which nobody wrote."""

from verify.kernel import axioms
from verify.kernel.facts import Fact
from verify.kernel.normal import canonical
from verify.language.logic import TRUE
from verify.proof.derivation import Line, Reason, reasons
from verify.search import prelude


def explained(holds: Fact, named: dict[Fact, Reason]) -> tuple[tuple[Line, ...], Line]:
    """A line for each instance of a theorem or a foundation, and for each induction."""
    labels, lines, shown = dict(named), list[Line](), {TRUE}
    for fact in _in_order(holds):
        if _is_worth_a_line(fact, labels) and canonical(fact.formula) not in shown:
            shown.add(canonical(fact.formula))
            is_induction = fact.rule == "induction"
            why = (Reason("method", "induction"),) if is_induction else reasons(fact, labels)
            lines.append(Line(len(lines) + 1, fact.formula, why))
            labels[fact] = Reason("step", str(len(lines)))
    return tuple(lines), Line(0, holds.formula, reasons(holds, labels))


def cited_in(*lines: Line) -> tuple[str, ...]:
    cited = (r for line in lines for r in line.reasons if r.kind not in ("step", "hypothesis"))
    return tuple(dict.fromkeys(reason.label for reason in cited))


def _in_order(fact: Fact) -> list[Fact]:
    """What a fact rests on, each after its own premises."""
    ordered: dict[Fact, None] = {}
    pending = [(fact, False)]
    while pending:
        current, is_ready = pending.pop()
        if is_ready:
            ordered[current] = None
        elif (
            current not in ordered and current.rule != "theorem" and current not in prelude.DERIVED
        ):
            pending += [(current, True), *((premise, False) for premise in current.premises[::-1])]
    return list(ordered)


def _is_worth_a_line(fact: Fact, labels: dict[Fact, Reason]) -> bool:
    if fact.rule == "induction":
        return True
    if fact.rule not in ("modus_ponens", "instantiate") or fact.formula.op == "implies":
        return False
    source = fact
    while source.rule in ("modus_ponens", "instantiate", "specialise") and source not in labels:
        source = source.premises[0]
    axiom = axioms.behind(source)
    return source.rule in ("theorem", "differentiate") or (
        axiom is not None and axiom.is_foundation
    )
