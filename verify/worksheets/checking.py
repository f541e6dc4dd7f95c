"""Deciding the claims of one document, in order."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from verify.catalogue import decide, follows
from verify.deciding.verdicts import Verdict
from verify.language.sorts import StatementError
from verify.numeric.display import Entries
from verify.reader import Claim, Context, Document, FileError, Position, Problem, read_file
from verify.report.findings import FAILING, Finding, Sheet
from verify.report.terminal import derivation_lines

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
    due = [item for item in document.items if not isinstance(item, Context)]
    for item in due:
        if progress:
            progress(len(findings), len(due))
        finding = _of_problem(item) if isinstance(item, Problem) else checker.finding(item)
        if item.doubts and finding.verdict in FAILING:
            finding = replace(finding, verdict="suspect", doubts=item.doubts)
        findings.append(finding)
    context = [item for item in document.items if isinstance(item, Context)]
    return Sheet(name, findings, context, includes=document.files)


def _of_problem(problem: Problem) -> Finding:
    source, place = problem.place_source, problem.place
    return Finding(problem.position, source, problem.kind, problem.cause, place=place)


def _texts(entries: Entries) -> object:
    return list(map(_texts, entries)) if isinstance(entries, list) else str(entries)


def _is_in_scope(earlier: Claim, claim: Claim) -> bool:
    return claim.section[: len(earlier.section)] == earlier.section


@dataclass
class _Checker:
    options: Options
    holding: list[tuple[Claim, Verdict]] = field(default_factory=list)
    failing: list[Claim] = field(default_factory=list)

    def finding(self, claim: Claim) -> Finding:
        bare = Finding(claim.position, claim.source, "undecided", "")
        try:
            bare = replace(bare, step=str(claim.claim), term=claim.claim)
            return self._decided(claim, bare)
        except StatementError as error:
            return replace(bare, verdict="unreadable", reason=str(error))
        except Exception as error:  # a fault of ours must not cost the other claims
            return replace(bare, reason=f"an internal error stopped this check ({error!r:.200})")

    def _decided(self, claim: Claim, bare: Finding) -> Finding:
        earlier = [verdict for other, verdict in self.holding if _is_in_scope(other, claim)]
        verdict = decide(claim.claim, claim.given, earlier=earlier, refute=self.options.refute)
        finding = replace(
            bare,
            verdict=verdict.kind,
            reason=verdict.reason,
            hint=verdict.hint,
            provisos=tuple(map(str, verdict.provisos)),
            facts=verdict.facts,
            samples=verdict.samples,
        )
        if verdict.kind in ("proved", "conditional"):
            self.holding.append((claim, verdict))
        if verdict.derivation is not None and (width := self.options.explain_width):
            finding = replace(
                finding, derivation=tuple(derivation_lines(verdict.derivation, width))
            )
        if (found := verdict.counterexample) is not None:
            finding = replace(
                finding,
                witness=str(found),
                found=found,
                counterexample={**found.values, **{k: _texts(v) for k, v in found.exact.items()}},
                sides=(found.left, found.right) if found.left and found.right else None,
                follows_from=self._origin(claim),
            )
            self.failing.append(claim)
        return finding

    def _origin(self, claim: Claim) -> Position | None:
        """The earlier failing claim that this one follows from."""
        premises = [
            other
            for other in self.failing
            if _is_in_scope(other, claim) and other.claim.free & claim.claim.free
        ]
        for premise in premises[-_MOST_PREMISES_TRIED:]:
            try:
                if premise.claim is claim.claim or follows(claim.claim, claim.given, premise.claim):
                    return premise.position
            except StatementError:  # a name has changed its meaning between the two
                continue
        return None
