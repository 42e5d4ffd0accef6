"""What is known of one result on its own, before we ask whether what it cites is proved.

This is what workers send back and what the cache keeps, so it holds no term, path or line number.
"""

from dataclasses import dataclass

from pacsym.language.statements import Result
from pacsym.proofs.ledger import Basis
from pacsym.results import Counterexample, Verdict
from pacsym.syntax.trees import Line

from .checked import CheckedStep


@dataclass(frozen=True)
class Finding:
    """One step. Its `line` is a place in `lines_of`; if the kernel derived it, it is `conditional`."""

    step: CheckedStep
    basis: Basis
    objection: str = ""  # a confirmed case against a step that the kernel derived


@dataclass(frozen=True)
class Findings:
    basis: Basis = Basis()
    steps: tuple[Finding, ...] = ()
    fault: Verdict | None = None  # of the statement itself: refuted, undefined or vacuous; unknown on a crash
    message: str = ""
    counterexample: Counterexample | None = None
    remark: str = ""  # why it says nothing, though it was derived

    @property
    def cited(self) -> list[str]:
        return sorted({*self.basis.cited, *(name for step in self.steps for name in step.basis.cited)})

    @property
    def is_final(self) -> bool:
        """Would another try find the same? An `unknown` may be due to a time-out that will not recur."""
        stuck = self.fault == "unknown" or any(finding.step.verdict == "unknown" for finding in self.steps)
        return self.fault == "refuted" or not stuck


def lines_of(result: Result) -> list[Line]:
    """The lines of a result, in an order that comments, prose and blank lines do not disturb."""
    return [line for line in result.syntax.walk() if line.kind != "prose"]
