"""Puts the findings on single results together. Only the ledger says `proved`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter
from itertools import groupby

from pacsym.language.presentation import typeset, wording
from pacsym.language.statements import Result, in_order
from pacsym.proofs import ledger
from pacsym.results import Verdict

from .checked import Checked, CheckedStep, Numeric
from .failure_messages import why_conditional
from .findings import Finding, Findings, lines_of
from .verification import Verification, gravest


def compose(requested: Sequence[Result], found: Mapping[Result, Findings], quick: bool) -> Verification:
    """`found` need not hold all that is cited; what is missing counts as not proved."""
    order: TopologicalSorter[Result] = TopologicalSorter()
    for result in in_order(found):
        order.add(result, *(result.visible[name] for name in found[result].cited))
    theory = _Theory(found, set(requested), quick)
    for result in order.static_order():
        if result in found:
            theory.add(result)
    beneath = [result for result in theory.checked if result not in theory.requested]
    return Verification(tuple(theory.checked[result] for result in (*requested, *beneath)))


class _Theory:
    def __init__(self, found: Mapping[Result, Findings], requested: set[Result], quick: bool) -> None:
        self.found, self.requested, self.quick = found, requested, quick
        self.checked: dict[Result, Checked] = {}
        self.proved: set[Result] = set()
        self.beneath: dict[Result, list[Result]] = {}

    def add(self, result: Result) -> None:
        """Give a result its verdict. All that it cites has been added already."""
        findings = self.found[result]
        cited = [result.visible[name] for name in findings.basis.cited]
        beneath = list(dict.fromkeys(r for last in cited for r in (*self.beneath.get(last, ()), last)))
        steps = _by_line(self._step(result, finding) for finding in findings.steps)
        verdict = self._verdict(result, findings, steps)
        assumed = [earlier for earlier in beneath if earlier.kind == "assume"]
        unproved = [earlier for earlier in beneath if self._is_at_fault(earlier)]
        failed = [step for step in steps if step.failed]
        message = findings.message
        if verdict == "conditional":
            culprits = [(earlier, self.checked.get(earlier)) for earlier in unproved]
            message = why_conditional(result, failed if findings.basis.gap else [], assumed, culprits)
        axioms = tuple(sorted(r.name for r in (*beneath, result) if r.kind == "axiom"))
        self.beneath[result] = beneath
        self.proved.update([result] if verdict == "proved" else [])
        self.checked[result] = Checked(
            name=result.name,
            file=str(result.path),
            line=result.syntax.position.line,
            kind=result.kind,
            title=result.title,
            verdict=verdict,
            expected="refuted" if result.kind == "erratum" else "proved",
            requested=result in self.requested,
            **wording(result, axioms)._asdict(),
            axioms=axioms,
            assumed=tuple(r.name for r in (*assumed, result) if r.kind == "assume"),
            uses=tuple(r.name for r in beneath if r.kind != "axiom"),
            unproved=tuple(r.name for r in unproved),
            steps=steps,
            message=message,
            remark=findings.remark,
            counterexample=findings.counterexample,
            latex=typeset(result, axioms) if result in self.requested else (),
        )

    def _verdict(self, result: Result, findings: Findings, steps: Sequence[CheckedStep]) -> Verdict:
        derived = ledger.is_proved(findings.basis, result, self.proved)
        if derived and findings.counterexample is not None:
            raise _contradiction(result, result.show.position.line, findings.counterexample.text)
        if findings.fault:
            return findings.fault
        if derived:
            return "conditional" if self.quick and result.kind != "axiom" else "proved"
        return "unknown" if all(step.failed for step in steps) else "conditional"

    def _step(self, result: Result, finding: Finding) -> CheckedStep:
        step = replace(finding.step, line=lines_of(result)[finding.step.line].position.line)
        if step.failed or not ledger.is_proved(finding.basis, result, self.proved):
            return step
        if finding.objection:
            raise _contradiction(result, step.line, finding.objection)
        return replace(step, verdict="proved")

    def _is_at_fault(self, result: Result) -> bool:
        """Is it to blame itself, and not only for what it rests on?"""
        if result.kind == "axiom":
            return False
        findings = self.found.get(result)
        if result.kind == "assume":
            return findings is not None and findings.fault is not None
        return (
            findings is None or result.kind == "erratum" or findings.basis.gap or findings.fault is not None
        )


def _by_line(steps: Iterable[CheckedStep]) -> tuple[CheckedStep, ...]:
    """A line that claims several things is as good as the worst of them."""
    merged = []
    for _, group in groupby(sorted(steps, key=lambda step: step.line), key=lambda step: step.line):
        parts = list(group)
        verdict = gravest(part.verdict for part in parts)
        checks: list[Numeric] = [part.numeric for part in parts if part.numeric]
        least = min(checks, key=lambda check: check.models, default=None)
        found = tuple(dict.fromkeys(name for part in parts for name in part.found))
        merged.append(replace(next(p for p in parts if p.verdict == verdict), numeric=least, found=found))
    return tuple(merged)


def _contradiction(result: Result, line: int, case: str) -> ledger.Unsound:
    return ledger.Unsound(
        f"{result.path}:{line}: the kernel proved this line of `{result.name}`, and yet a model confirms "
        f"that it fails. One of the two is wrong, so trust no verdict of this run.\n{case}"
    )
