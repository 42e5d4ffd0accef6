"""The verdict on each line of a proof, as soon as all that it rests on is known."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacsym.language.statements import Result
from pacsym.proofs.ledger import Basis

from .checked import CheckedStep
from .findings import Early, Finding, Link, lines_of
from .verdicts import Theory


class Commentary:
    def __init__(self, result: Result, places: Sequence[int], theory: Theory) -> None:
        self._result, self._theory, lines = result, theory, lines_of(result)
        self._line_of = [lines[place].position.line for place in places]
        self._steps: dict[int, list[int]] = defaultdict(list)
        for step, line in enumerate(self._line_of):
            self._steps[line].append(step)
        self._heard: dict[int, Early] = {}
        self._untold: set[int] = set()  # lines of which all steps are heard
        self._links: dict[str, Link] = {}
        self._bases: dict[str, Basis] = {}

    @property
    def lines(self) -> list[int]:
        return sorted(self._steps)

    def hear(self, step: int, early: Early) -> None:
        self._heard[step] = early
        self._links.update(early.fills)
        if all(other in self._heard for other in self._steps[self._line_of[step]]):
            self._untold.add(self._line_of[step])

    def advance(self) -> Iterator[tuple[int, CheckedStep | None]]:
        """Lines and their verdicts. A line of bookkeeping that held has none."""
        for line in sorted(self._untold):
            told = [
                (e.finding, self._basis(e.link))
                for step in self._steps[line]
                if (e := self._heard[step]).finding
            ]
            findings: list[Finding] = [replace(finding, basis=basis) for finding, basis in told if basis]
            if len(findings) == len(told) and all(
                self._theory.knows(self._result, f.basis.cited) for f in findings
            ):
                self._untold.remove(line)
                yield line, next(iter(self._theory.line(self._result, findings)), None)

    def _basis(self, link: Link) -> Basis | None:
        """With that of each step before it that it needs, once those are heard."""
        for gap in link.after - self._bases.keys():
            if gap not in self._links or (basis := self._basis(self._links[gap])) is None:
                return None
            self._bases[gap] = basis
        bases = [link.basis, *(self._bases[gap] for gap in link.after)]
        return Basis(tuple({name for basis in bases for name in basis.cited}), any(b.gap for b in bases))
