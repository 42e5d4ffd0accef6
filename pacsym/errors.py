"""The one error that bad input raises, and what is said of a crash."""

import os
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Position(NamedTuple):
    file: str
    line: int = 0
    column: int = 0
    source: str = ""  # the text of that line

    def __str__(self) -> str:
        return ":".join(str(part) for part in self[:3] if part)


class InputError(Exception):
    """Input that cannot be read, or that lies outside a theorem's hypotheses."""

    def __init__(self, cause: str, position: Position | None = None, remedy: str = "") -> None:
        super().__init__(cause, position, remedy)
        self.cause, self.position, self.remedy = cause, position, remedy

    def __str__(self) -> str:
        where = self.position
        lines = [f"{where}: error: {self.cause}" if where else f"error: {self.cause}"]
        if where and where.source:
            start = max(0, where.column - 100)
            lines.append(f"{where.line or '':>5} | {where.source[start : start + 160]}")
            if where.column:
                lines.append(f"      | {'^':>{where.column - start}}")
        return "\n".join([*lines, f"      {self.remedy}"] if self.remedy else lines)


def did_you_mean(name: str, names: Iterable[str], otherwise: str = "") -> str:
    close = get_close_matches(name, sorted(names), n=1)
    return f"Did you mean `{close[0]}`?" if close else otherwise


def crash_report(error: Exception) -> str:
    """What stands for the findings of a search that raised. A broken installation is no finding."""
    if os.environ.get("PACSYM_DEBUG") or isinstance(error, ImportError):
        raise error
    cause = f"{type(error).__name__}: {error}"[:300]
    return f"The search crashed ({cause}). This is a fault in pacsym; set PACSYM_DEBUG=1 for a traceback."
