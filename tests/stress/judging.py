"""Run the prover and the refuter on one statement, each without the other."""

import time
import traceback
from dataclasses import dataclass, field

from tests.stress.statements import fingerprint, generate
from verify import Statement
from verify.deciding.proving import Setting
from verify.kernel.normal import canonical
from verify.language.logic import TRUE
from verify.numeric.refuting import can_hold
from verify.numeric.searching import Search
from verify.numeric.trusted.components import components
from verify.unaided import LIBRARY

TRIALS = 4
"""Batches of 256 samples. `decide` spends 54 on a claim that it cannot prove."""
THOROUGH_EVERY = 20
"""At these seeds the refuter also looks where random samples do not reach."""
DECIDED = ("proved", "conditional", "refuted")
FINDINGS = ("contradiction", "true but refuted", "traceback", "runaway")


@dataclass
class Judgement:
    seed: int
    kind: str
    is_true: bool
    fingerprint: str
    operations: list[str]
    outcome: str = "runaway"
    """One of `FINDINGS`, or proved, conditional, refuted, vacuous or undecided."""
    detail: str = ""
    by_normal_form: bool = False
    seconds: dict[str, float] = field(default_factory=dict)


def unjudged(seed: int) -> tuple[Statement, Judgement]:
    generated = generate(seed)
    stated = generated.statement
    used = {part.op for formula in (stated.claim, *stated.given) for part in formula.subterms()}
    key = fingerprint(stated)
    return stated, Judgement(seed, generated.kind, generated.is_true, key, sorted(used))


def judge(seed: int) -> Judgement:
    stated, judgement = unjudged(seed)
    try:
        judgement.outcome = outcome_of(stated, judgement)
    except Exception:
        judgement.outcome, judgement.detail = "traceback", traceback.format_exc()
    return judgement


def outcome_of(stated: Statement, judgement: Judgement) -> str:
    started = time.process_time()
    proved = Setting(stated, LIBRARY).prove()
    between = time.process_time()
    search = Search(stated, judgement.seed)
    is_thorough = judgement.seed % THOROUGH_EVERY == 0
    refuted = search.everywhere(20) if is_thorough else search.at_random(TRIALS)
    judgement.seconds = {"prover": between - started, "refuter": time.process_time() - between}
    # ∀z: 0/z = z holds "provided that ∀z: z ≠ 0", which `decide` does not take for a proof.
    universal = [proviso for proviso in proved.provisos if proviso.op == "forall"] if proved else []
    if refuted and not all(map(can_hold, components(universal))):
        proved = None
    if refuted:
        return "contradiction" if proved else "true but refuted" if judgement.is_true else "refuted"
    if not proved:
        return "undecided"
    # As in `decide`, a proof from hypotheses that nothing is known to meet does not count.
    if not (search.samples or all(map(can_hold, components([*stated.given, *proved.provisos])))):
        return "vacuous"
    judgement.by_normal_form = canonical(stated.claim) is TRUE
    return "conditional" if proved.provisos else "proved"
