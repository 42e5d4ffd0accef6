"""Messages made of words and formulas, which can be set as text or as LaTeX. They decide nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

#: Words, and formulas: terms while a proof is sought, and syntax trees once it is told.
Pieces = tuple[Any, ...]


@dataclass(frozen=True)
class Sentence:
    """Its pieces are joined as they stand. The `steps` explain or justify it."""

    pieces: Pieces
    steps: tuple[Sentence, ...] = ()

    def walk(self, depth: int = 0) -> Iterator[tuple[int, Sentence]]:
        """Each step with its depth, in reading order."""
        yield depth, self
        for step in self.steps:
            yield from step.walk(depth + 1)

    def text(self, show: Callable[[Any], str] = str, escape: Callable[[str], str] = str) -> str:
        return "".join(escape(piece) if isinstance(piece, str) else show(piece) for piece in self.pieces)

    def lines(self) -> list[str]:
        return ["  " * depth + step.text() for depth, step in self.walk()]

    def map(self, change: Callable[[Any], Any]) -> Sentence:
        pieces = tuple(piece if isinstance(piece, str) else change(piece) for piece in self.pieces)
        return Sentence(pieces, tuple(step.map(change) for step in self.steps))
