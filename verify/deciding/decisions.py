"""Claim in, verdict out."""

from collections.abc import Sequence
from functools import lru_cache

from verify.deciding.hints import repair
from verify.deciding.library import Library
from verify.deciding.proving import Proved, Setting
from verify.deciding.verdicts import Verdict
from verify.kernel.errors import TooLarge
from verify.kernel.normal import canonical
from verify.language.logic import TRUE
from verify.language.statements import Statement
from verify.language.terms import Term
from verify.numeric import find_instance
from verify.numeric.sampling.trials import Violation
from verify.numeric.searching import TRIALS, Search, smallest

FIRST_TRIALS = 8
"""Most false claims fail at once, and most true ones are quicker to prove than to test."""


def decide_in(
    library: Library, stated: Statement, earlier: Sequence[Verdict], refute: bool
) -> Verdict:
    if not _can_hold(stated.given) and Setting(stated, library).is_contradictory():
        return Verdict("ill-formed", stated, "the assumptions contradict each other")
    search = Search(stated) if refute and not _is_algebra(stated) else None
    if search and (found := search.at_random(FIRST_TRIALS)):
        return _refuted(stated, found, library)
    proved = Setting(stated, library, earlier).prove()
    if proved is not None and _can_hold((*stated.given, *proved.provisos)):
        return _proved(stated, proved)
    if search and (found := search.everywhere(TRIALS)):
        return _refuted(stated, found, library)
    if proved is not None and not proved.provisos:
        reason = "it follows, but no case that meets the assumptions was found: they may conflict"
        return Verdict("undecided", stated, reason)
    if proved is not None:
        needs = " and ".join(map(str, proved.provisos))
        return Verdict(
            "undecided", stated, f"it is defined only if {needs}, and no such case was found"
        )
    samples = search.samples if search else 0
    reason = f"no proof and no counterexample was found; {samples:,} samples passed"
    return Verdict("undecided", stated, reason, samples=samples)


@lru_cache(256)
def _can_hold(given: tuple[Term, ...]) -> bool:
    return not given or find_instance(Statement(given, TRUE)) is not None


def _is_algebra(stated: Statement) -> bool:
    try:
        return canonical(stated.claim) is TRUE
    except TooLarge:
        return False


def _refuted(stated: Statement, violation: Violation, library: Library) -> Verdict:
    found = smallest(violation)
    return Verdict(
        "refuted", stated, str(found), counterexample=found, hint=repair(stated, found, library)
    )


def _proved(stated: Statement, proved: Proved) -> Verdict:
    reason = f"by {', '.join(proved.facts) or 'the hypotheses'}"
    if proved.provisos:
        reason = f"provided that {' and '.join(map(str, proved.provisos))}; {reason}"
    return Verdict(
        "conditional" if proved.provisos else "proved",
        stated,
        reason,
        provisos=proved.provisos,
        facts=proved.facts,
        derivation=proved.derivation,
    )
