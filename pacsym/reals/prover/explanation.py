"""A proof as a person would tell it. It describes the kernel's theorem, and decides nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pacsym.kernel.terms import Term

Pieces = tuple[str | Term, ...]


@dataclass(frozen=True)
class Reason:
    """A sentence, whose pieces are joined as they stand, and the steps that justify it."""

    pieces: Pieces
    steps: tuple[Reason, ...] = ()

    def walk(self, depth: int = 0) -> Iterator[tuple[int, Reason]]:
        """Each step with its depth, in reading order."""
        yield depth, self
        for step in self.steps:
            yield from step.walk(depth + 1)

    def text(self, show: Callable[[Term], str]) -> str:
        return "".join(piece if isinstance(piece, str) else show(piece) for piece in self.pieces)

    def map(self, change: Callable[[Term], Term]) -> Reason:
        pieces = tuple(piece if isinstance(piece, str) else change(piece) for piece in self.pieces)
        return Reason(pieces, tuple(step.map(change) for step in self.steps))
