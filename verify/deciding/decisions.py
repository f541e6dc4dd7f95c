"""Claim in, verdict out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from verify.collector import rare_collections
from verify.deciding.hints import repair
from verify.deciding.library import Library
from verify.deciding.proving import Proved, Setting
from verify.deciding.verdicts import Verdict
from verify.kernel.errors import TooLarge
from verify.kernel.normal import canonical
from verify.language.logic import TRUE
from verify.language.statements import Statement
from verify.language.terms import Term
from verify.numeric.refuting import Refuter, can_hold, is_about_numbers
from verify.numeric.sampling.goals import MOST_ENTRIES, is_too_large
from verify.numeric.trusted.components import components

FIRST_TRIALS = 6
"""Most false claims fail at once, and most true ones are quicker to prove than to test."""
FIRST_TRIALS_ON_NUMBERS = 2
LATER_TRIALS = 48


@dataclass(frozen=True)
class Question:
    stated: Statement
    firm: tuple[Term, ...]
    """The hypotheses that need an instance even if the proof does not use them."""
    earlier: Sequence[Verdict] = ()
    refute: bool = True


@rare_collections()
def decide_in(library: Library, question: Question) -> Verdict:
    stated = question.stated
    if any(_contradict(group, library) for group in components(question.firm)):
        return Verdict("ill-formed", stated, "the assumptions contradict each other")
    refuter = Refuter(stated) if question.refute and not _is_algebra(stated) else None
    first = FIRST_TRIALS_ON_NUMBERS if is_about_numbers([stated.claim]) else FIRST_TRIALS
    found = refuter and refuter.quickly(first)
    proved = None if found else Setting(stated, library, question.earlier).prove()
    if proved is not None:
        needed = dict.fromkeys((*question.firm, *proved.hypotheses, *proved.provisos))
        if all(map(can_hold, components(list(needed)))):
            return _proved(stated, proved)
    if refuter and (found := found or refuter.thoroughly(LATER_TRIALS)):
        find_repair = partial(repair, refuter.statement, library)
        return Verdict("refuted", stated, str(found), found, find_repair=find_repair)
    samples = refuter.samples if refuter else 0
    reason = _why_undecided(proved, samples)
    if not samples and any(map(is_too_large, (stated.claim, *stated.given))):
        reason += f" (nothing with over {MOST_ENTRIES} entries is sampled: use letters for sizes)"
    return Verdict("undecided", stated, reason, samples=samples)


@lru_cache(256)
def _contradict(given: tuple[Term, ...], library: Library) -> bool:
    return not can_hold(given) and Setting(Statement(given, TRUE), library).is_contradictory()


def _is_algebra(stated: Statement) -> bool:
    try:
        return canonical(stated.claim) is TRUE
    except TooLarge:
        return False


def _why_undecided(proved: Proved | None, samples: int) -> str:
    if proved is None:
        return f"no proof and no counterexample was found; {samples:,} samples passed"
    if not proved.provisos:
        return "it follows, but no case that meets the assumptions was found: they may conflict"
    needs = " and ".join(map(str, proved.provisos))
    return f"it is defined only if {needs}, and no such case was found"


def _proved(stated: Statement, proved: Proved) -> Verdict:
    plain = "the hypotheses" if proved.hypotheses else "algebra"
    reason = f"by {', '.join(proved.facts) or plain}"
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
