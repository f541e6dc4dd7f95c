"""Deciding the claims of one document, in order."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from verify.deciding.proving import MOST_EARLIER
from verify.deciding.verdicts import Verdict
from verify.language.sorts import StatementError
from verify.numeric.display import Entries
from verify.reader import Claim, Context, Document, FileError, Position, Problem, read_file
from verify.report.findings import FAILING, HOLDING, Finding, Sheet, guesses_in_words
from verify.report.terminal.results import derivation_lines
from verify.unaided import decide, follows
from verify.worksheets.weighing import shows_a_slip, weakened, weighed

_MOST_PREMISES_TRIED = 3


@dataclass(frozen=True)
class Options:
    context: tuple[Path, ...] = ()
    refute: bool = True
    explain_width: int | None = None
    """If derivations are wanted, how wide they may be."""


Progress = Callable[[int, int], None]
"""Told how many claims are done, and how many there are."""


def check_file(file: str, options: Options, progress: Progress | None = None) -> Sheet:
    try:
        document = read_file(file, options.context)
    except FileError as error:
        return Sheet(file, error=str(error))
    return check(file, document, options, progress)


def check(
    name: str, document: Document, options: Options, progress: Progress | None = None
) -> Sheet:
    checker, findings = _Checker(options), list[Finding]()
    context = [item for item in document.items if isinstance(item, Context)]
    due = [item for item in document.items if not isinstance(item, Context)]
    for done, item in enumerate(due):
        if progress:
            progress(done, len(due))
        finding = checker.finding(item)
        if item.otherwise and finding.verdict not in HOLDING and not shows_a_slip(finding):
            context.append(Context(item.position, item.source, item.otherwise, finding.step or ""))
        else:
            findings.append(checker.traced(item, finding))
    context.sort(key=lambda entry: entry.position.order)
    return Sheet(name, findings, context, includes=document.files)


def _of_problem(problem: Problem) -> Finding:
    source, place = problem.place_source, problem.place
    finding = Finding(problem.position, source, problem.kind, problem.cause, place=place)
    return weakened(finding, problem.doubts, problem.guesses)


def _texts(entries: Entries) -> object:
    return list(map(_texts, entries)) if isinstance(entries, list) else str(entries)


def _is_in_scope(earlier: Claim, claim: Claim) -> bool:
    return claim.section[: len(earlier.section)] == earlier.section


@dataclass
class _Checker:
    options: Options
    holding: list[tuple[Claim, Verdict]] = field(default_factory=list)
    failing: list[Claim] = field(default_factory=list)
    choices: dict[Position, bool] = field(default_factory=dict)
    """How notation with two readings was taken in a link that holds. The next link must agree."""

    def finding(self, item: Claim | Problem) -> Finding:
        """That of the first reading that holds, or else of the first that fails."""
        findings = [_of_problem(item)] if isinstance(item, Problem) else []
        is_refuted = is_conflicting = False
        for claim in chain([item], item.others):
            if isinstance(claim, Problem) or (claim.assumes_less and is_refuted):
                continue
            if claim.is_a_case and not is_conflicting:
                continue
            finding, verdict = self._guarded(claim, is_first=not findings)
            if finding.verdict in HOLDING:
                finding = self._agreeing(claim, finding)
            if finding.verdict in HOLDING:
                return self._second_thoughts(claim, finding) if finding.guesses else finding
            is_refuted |= verdict == "refuted"
            is_conflicting |= verdict == "ill-formed"
            findings.append(finding)
        failing = [finding for finding in findings if finding.verdict in FAILING]
        return findings[0] if isinstance(item, Problem) else (failing or findings)[0]

    def traced(self, item: Claim | Problem, finding: Finding) -> Finding:
        """With the earlier failing claim that it follows from, if it fails too."""
        if finding.verdict not in FAILING or isinstance(item, Problem):
            return finding
        reading = next((c for c in chain([item], item.others) if c.claim is finding.term), item)
        origin = self._origin(reading) if finding.found else None
        self.failing.append(item)
        return replace(finding, follows_from=origin)

    def _agreeing(self, claim: Claim, finding: Finding) -> Finding:
        choices = dict(guess.choice for guess in claim.guesses if guess.choice)
        if all(self.choices.get(place, way) == way for place, way in choices.items()):
            self.choices |= choices
            return finding
        return self._withdrawn(
            claim, finding, "it holds only in a reading that the last link excludes"
        )

    def _withdrawn(self, claim: Claim, finding: Finding, reason: str) -> Finding:
        self.holding = [pair for pair in self.holding if pair[0] is not claim]
        bare = Finding(claim.position, claim.source, "undecided", reason, finding.step)
        return replace(bare, term=claim.claim)

    def _second_thoughts(self, claim: Claim, finding: Finding) -> Finding:
        """A proof by a guess gives way to a firm one, and to the proved repair of a slip."""
        if claim.unguessed:
            firm, _ = self._guarded(claim.unguessed, is_first=False)
            if firm.verdict in HOLDING:
                return firm
        stretches = [guess for guess in finding.guesses if guess.is_a_stretch]
        dropped = {term for guess in claim.guesses if guess in stretches for term in guess.about}
        if not dropped:
            return finding
        given, spare = (
            tuple(f for f in fs if f not in dropped) for fs in (claim.given, claim.spare)
        )
        sober, _ = self._guarded(replace(claim, given=given, spare=spare), is_first=True)
        if not shows_a_slip(sober):
            return sober if sober.verdict in HOLDING else finding
        reason = f"it holds only if {guesses_in_words(stretches)}, and is otherwise a slip"
        withdrawn = self._withdrawn(claim, finding, reason)
        return replace(withdrawn, hint=sober.hint, guesses=tuple(stretches))

    def _guarded(self, claim: Claim, is_first: bool) -> tuple[Finding, str | None]:
        """Also the verdict before guesses have weakened it."""
        bare = Finding(claim.position, claim.source, "undecided", "")
        try:
            bare = replace(bare, step=str(claim.claim), term=claim.claim)
            verdict = self._decided(claim)
            return weighed(self._described(bare, verdict), claim, verdict, is_first), verdict.kind
        except StatementError as error:
            return replace(bare, verdict="unreadable", reason=str(error)), None
        except Exception as error:  # a fault of ours must not cost the other claims
            reason = f"an internal error stopped this check ({error!r:.200})"
            return replace(bare, reason=reason), None

    def _decided(self, claim: Claim) -> Verdict:
        near = (verdict for other, verdict in reversed(self.holding) if _is_in_scope(other, claim))
        earlier = list(islice(near, MOST_EARLIER))[::-1]
        firm = [formula for formula in claim.given if formula not in claim.spare]
        verdict = decide(
            claim.claim, firm, spare=claim.spare, earlier=earlier, refute=self.options.refute
        )
        if verdict.kind in HOLDING:
            self.holding.append((claim, verdict))
        return verdict

    def _described(self, bare: Finding, verdict: Verdict) -> Finding:
        finding = replace(
            bare,
            verdict=verdict.kind,
            reason=verdict.reason,
            hint=verdict.hint,
            is_repaired=bool(
                verdict.repaired and verdict.repaired.given == verdict.statement.given
            ),
            provisos=tuple(map(str, verdict.provisos)),
            facts=verdict.facts,
            samples=verdict.samples,
        )
        if (proof := verdict.derivation) is not None:
            width = self.options.explain_width
            lines = tuple(derivation_lines(proof, width)) if width else ()
            used = (formula for formula in verdict.statement.given if formula in proof.used)
            return replace(finding, derivation=lines, premises=tuple(map(str, used)))
        if (found := verdict.counterexample) is None:
            return finding
        return replace(
            finding,
            witness=str(found),
            found=found,
            counterexample={**found.values, **{k: _texts(v) for k, v in found.exact.items()}},
            sides=(found.left, found.right) if found.left and found.right else None,
        )

    def _origin(self, claim: Claim) -> Position | None:
        near = (other for other in reversed(self.failing) if _is_in_scope(other, claim))
        premises = (other for other in near if other.claim.free & claim.claim.free)
        for premise in reversed(list(islice(premises, _MOST_PREMISES_TRIED))):
            try:
                if premise.claim is claim.claim or follows(claim.claim, claim.given, premise.claim):
                    return premise.position
            except StatementError:  # a name has changed its meaning between the two
                continue
        return None
