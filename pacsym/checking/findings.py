"""What is known of one result on its own, before we ask whether what it cites is proved.

This is what workers send back and what the cache keeps, so it holds no term, path or line number.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pacsym.kernel.memory import memo
from pacsym.language.statements import Result
from pacsym.proofs.ledger import Basis
from pacsym.results import Counterexample, Verdict
from pacsym.syntax.trees import Line

from .checked import CheckedStep


class Note(NamedTuple):
    """What one search found."""

    value: bytes  # pickled
    lasts: bool  # False if it met a time limit or a crash, which need not recur


Pages = Mapping[str, Note]


@dataclass(frozen=True)
class Finding:
    """One step. Its `line` is a place in `lines_of`; if the kernel derived it, it is `conditional`."""

    step: CheckedStep
    basis: Basis
    objection: str = ""  # a confirmed case against a step that the kernel derived


class Link(NamedTuple):
    """What a derivation rests on, while other steps are only granted."""

    basis: Basis
    after: frozenset[str] = frozenset()  # the names of the gaps that stand for those steps


@dataclass(frozen=True)
class Early:
    """One step, found before the rest of its proof."""

    finding: Finding | None  # None for a matter of bookkeeping that held
    link: Link
    fills: Mapping[str, Link] = field(default_factory=dict)  # the gaps that stood for it and its conditions


@dataclass(frozen=True)
class Findings:
    basis: Basis = Basis()
    steps: tuple[Finding, ...] = ()
    fault: Verdict | None = None  # of the statement itself: refuted, undefined or vacuous; unknown on a crash
    message: str = ""
    counterexample: Counterexample | None = None
    remark: str = ""  # why it says nothing, though it was derived
    is_final: bool = True  # whether another try would find the same
    is_recorded: bool = False  # it was not checked here, but taken from the library's record

    @property
    def cited(self) -> list[str]:
        return sorted({*self.basis.cited, *(name for step in self.steps for name in step.basis.cited)})


def unchecked(message: str) -> Findings:
    return Findings(fault="unknown", message=message, is_final=False)


@memo
def lines_of(result: Result) -> list[Line]:
    """The lines of a result, in an order that comments, prose and blank lines do not disturb."""
    given = {id(hypothesis.line): hypothesis.line for hypothesis in result.hypotheses if result.root}
    return [line for line in (*given.values(), *result.syntax.walk()) if line.kind != "prose"]
