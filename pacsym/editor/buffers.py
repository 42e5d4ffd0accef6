"""The text that an editor holds, and places in it."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lsprotocol import types

from pacsym.errors import Position
from pacsym.syntax.layout import LINE_BREAK, TAB_WIDTH
from pacsym.syntax.spelling import to_ascii

_WORD = re.compile(r"[\w']+")


@dataclass(frozen=True)
class Buffer:
    """pacsym counts columns with tabs expanded, and breaks lines at more signs than the protocol does."""

    uri: str
    path: Path
    text: str
    version: int | None = None
    units: Callable[[str], int] = len  # the length of a text, as the editor counts it

    @cached_property
    def _ours(self) -> list[int]:
        """Where each line starts, and then where one more would."""
        ends = (match.end() for match in LINE_BREAK.finditer(self.text))
        return [int(self.text.startswith("\ufeff")), *ends, len(self.text) + 1]

    @cached_property
    def _theirs(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\r\n|[\r\n]", self.text)), len(self.text) + 1]

    @property
    def line_count(self) -> int:
        return len(self._ours) - 1

    def source(self, line: int) -> str:
        line = min(max(line, 1), self.line_count)
        return LINE_BREAK.split(self.text[self._ours[line - 1] : self._ours[line]])[0]

    def at(self, line: int, column: int) -> types.Position:
        """The editor's place for one of ours, both of which are counted from 1."""
        line, source = min(max(line, 1), self.line_count), self.source(line)
        places = range(len(source) + 1)
        index = bisect_right(places, column - 1, key=lambda k: len(source[:k].expandtabs(TAB_WIDTH))) - 1
        offset = self._ours[line - 1] + max(index, 0)
        row = bisect_right(self._theirs, offset) - 1
        return types.Position(row, self.units(self.text[self._theirs[row] : offset]))

    def span(self, position: Position) -> types.Range:
        """A position with no end reaches to that of its line."""
        source = self.source(position.line).expandtabs(TAB_WIDTH)
        column = position.column or len(source) - len(source.lstrip()) + 1
        end = position.end if position.end[0] else (position.line, max(len(source.rstrip()) + 1, column))
        return types.Range(self.at(position.line, column), self.at(*end))

    def cursor(self, place: types.Position) -> tuple[int, str, str]:
        """Our number for the line, its text before the place, and the name that the place is in."""
        row = min(place.line, len(self._theirs) - 2)
        start, end = self._theirs[row], min(self._theirs[row + 1] - 1, len(self.text))
        offsets = range(start, end + 1)
        offset = (
            start + bisect_right(offsets, place.character, key=lambda k: self.units(self.text[start:k])) - 1
        )
        line = max(bisect_right(self._ours, offset), 1)
        source, index = self.source(line), max(offset - self._ours[line - 1], 0)
        word = next((m[0] for m in _WORD.finditer(source) if m.start() <= index <= m.end()), "")
        return line, source[:index], to_ascii(word)
