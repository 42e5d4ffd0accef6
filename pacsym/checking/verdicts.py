"""Puts the findings on single results together. Only the ledger says `proved`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter
from itertools import groupby

from pacsym.language.presentation import listing, typeset
from pacsym.language.statements import Result, in_order
from pacsym.proofs import ledger
from pacsym.results import Origin, Verdict

from .checked import Checked, CheckedStep, Numeric
from .failure_messages import why_conditional
from .findings import Finding, Findings, lines_of
from .papers import link_steps, needs
from .verification import Verification, gravest


class Theory:
    """Results get their verdicts as findings come in. What is cited and not `wanted` counts as not proved."""

    def __init__(self, requested: Sequence[Result], quick: bool) -> None:
        self.requested, self.quick = dict.fromkeys(requested), quick
        self.wanted: set[Result] = set()
        self.found: dict[Result, Findings] = {}
        self.checked: dict[Result, Checked] = {}
        self.proved: set[Result] = set()
        self.beneath: dict[Result, list[Result]] = {}

    def knows(self, result: Result, cited: Iterable[str]) -> bool:
        """Whether those that it cites have all the verdicts that they will get."""
        return all((r := result.visible[name]) in self.checked or r not in self.wanted for name in cited)

    def advance(self) -> Iterator[Checked]:
        """The verdicts that have become possible."""
        count = -1
        while count < (count := len(self.checked)):
            for result in in_order(self.found.keys() - self.checked.keys()):
                if self.knows(result, self.found[result].cited):
                    self._add(result)
                    yield self.checked[result]

    def verification(self) -> Verification:
        order: TopologicalSorter[Result] = TopologicalSorter()
        for result in in_order(self.found):
            order.add(result, *(result.visible[name] for name in self.found[result].cited))
        beneath = [r for r in order.static_order() if r in self.found and r not in self.requested]
        return Verification(tuple(self.checked[result] for result in (*self.requested, *beneath)))

    def line(self, result: Result, findings: Iterable[Finding]) -> tuple[CheckedStep, ...]:
        """The verdict on each line that these steps stand on. In a paper, on each link."""
        steps = [self._step(result, finding) for finding in findings]
        if result.root:
            return tuple(link_steps(result, _by_line(steps)))
        lines = lines_of(result)
        return _by_line(replace(step, line=lines[step.line].position.line) for step in steps)

    def _add(self, result: Result) -> None:
        findings = self.found[result]
        cited = [result.visible[name] for name in findings.basis.cited]
        beneath = list(dict.fromkeys(r for last in cited for r in (*self.beneath.get(last, ()), last)))
        steps = self.line(result, findings.steps)
        verdict = self._verdict(result, findings, steps)
        assumed = [earlier for earlier in beneath if earlier.kind == "assume"]
        unproved = [earlier for earlier in beneath if self._is_at_fault(earlier)]
        failed = [step for step in steps if step.failed]
        message = findings.message
        if verdict == "conditional" and not (result.root and findings.basis.gap):
            culprits = [(earlier, self.checked.get(earlier)) for earlier in unproved]
            message = why_conditional(result, failed if findings.basis.gap else [], assumed, culprits)
        axioms = tuple(sorted(r.name for r in (*beneath, result) if r.kind == "axiom"))
        self.beneath[result] = beneath
        self.proved.update([result] if verdict == "proved" else [])
        stated = listing(result, axioms)
        origin = Origin(str(result.root or result.path), stated.name, stated.wording)
        self.checked[result] = Checked(
            **vars(stated),
            origin=origin,
            verdict=verdict,
            expected="refuted" if result.kind == "erratum" else "proved",
            requested=result in self.requested,
            axioms=axioms,
            assumed=tuple(r.name for r in (*assumed, result) if r.kind == "assume"),
            uses=tuple(r.name for r in beneath if r.kind != "axiom"),
            unproved=tuple(r.name for r in unproved),
            steps=tuple(replace(step, origin=origin) for step in steps),
            message=message,
            remark=findings.remark,
            counterexample=findings.counterexample,
            latex=typeset(result, axioms) if result in self.requested else (),
            recorded=findings.is_recorded,
            needs=needs(result, steps) if result.root else (),
        )

    def _verdict(self, result: Result, findings: Findings, steps: Sequence[CheckedStep]) -> Verdict:
        derived = ledger.is_proved(findings.basis, result, self.proved)
        if derived and findings.counterexample is not None:
            raise _contradiction(result, result.show.position.line, findings.counterexample.text)
        if findings.fault:
            return findings.fault
        if result.root and any(step.verdict != "proved" for step in steps):
            return gravest(step.verdict for step in steps)
        if derived:
            return "conditional" if self.quick and result.kind != "axiom" else "proved"
        return "unknown" if all(step.failed for step in steps) else "conditional"

    def _step(self, result: Result, finding: Finding) -> CheckedStep:
        step = finding.step
        if step.failed or not ledger.is_proved(finding.basis, result, self.proved):
            return step
        if finding.objection:
            raise _contradiction(result, lines_of(result)[step.line].position.line, finding.objection)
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
