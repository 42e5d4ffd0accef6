"""The one error that bad input raises, and what is said of a crash."""

import os
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

MAX_OTHERS = 19  # errors that are shown after the first


class Position(NamedTuple):
    file: str
    line: int = 0
    column: int = 0
    source: str = ""  # the text of that line
    end: tuple[int, int] = (0, 0)  # the line and the column just past what stands here, if that is known

    def __str__(self) -> str:
        return ":".join(str(part) for part in self[:3] if part)

    def __reduce__(self) -> tuple[object, ...]:
        return tuple.__new__, (Position, tuple(self))  # The cache has 100,000, and this runs no Python.


class InputError(Exception):
    """Input that cannot be read, or that lies outside a theorem's hypotheses."""

    def __init__(self, cause: str, position: Position | None = None, remedy: str = "") -> None:
        super().__init__(cause, position, remedy)
        self.cause, self.position, self.remedy = cause, position, remedy
        self.others: list[InputError] = []  # the faults of later results, found in the same run

    def __str__(self) -> str:
        where = self.position
        lines = [f"{where}: error: {self.cause}" if where else f"error: {self.cause}"]
        if where and where.source:
            start = max(0, where.column - 100)
            lines.append(f"{where.line or '':>5} | {where.source[start : start + 160]}")
            if where.column:
                rest = min(where.end[1] - where.column - 1, 59) * (where.end[0] == where.line)
                lines.append(f"      | {'^':>{where.column - start}}{'~' * rest}")
        lines += [f"      {self.remedy}"] * bool(self.remedy)
        return "\n".join([*lines, *map(str, self.others[:MAX_OTHERS])])


def raise_all(errors: Sequence[InputError]) -> None:
    """Raise the first in order of place, if there is any. It tells of the others."""
    every = {(e.position or Position(""))[:3]: e for error in errors for e in (error, *error.others)}
    if every:
        first, *others = (every[place] for place in sorted(every))
        for error in others:
            error.others = []
        first.others = others
        raise first from None


def did_you_mean(name: str, names: Iterable[str], otherwise: str = "") -> str:
    close = get_close_matches(name, sorted(names), n=1)
    return f"Did you mean `{close[0]}`?" if close else otherwise


def crash_report(error: Exception) -> str:
    """What stands for the findings of a search that raised. A broken installation is no finding."""
    if os.environ.get("PACSYM_DEBUG") or isinstance(error, ImportError):
        raise error
    cause = f"{type(error).__name__}: {error}"[:300]
    return f"The search crashed ({cause}). This is a fault in pacsym; set PACSYM_DEBUG=1 for a traceback."
