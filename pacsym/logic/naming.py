"""What an author called bound variables. Terms do not say, so each file has a table of them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, cast
from zlib import crc32

from pacsym.kernel.memory import F, memo
from pacsym.kernel.terms import Term, Var


@dataclass(eq=False)
class BoundNames:
    exact: dict[Term, str] = field(default_factory=dict)  # by the function that binds
    alike: dict[int, str] = field(default_factory=dict)  # by its `_shape`
    remembered: dict[tuple[object, ...], Any] = field(default_factory=dict)  # see `memo_with_names`

    def __reduce__(self) -> tuple[object, ...]:
        return BoundNames, (self.exact, self.alike)

    def update(self, other: BoundNames) -> None:
        self.exact |= other.exact
        self.alike = other.alike | self.alike

    @contextmanager
    def open(self) -> Iterator[None]:
        """Names are looked up here, and noted here, until the block ends."""
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)

    def copy(self) -> BoundNames:
        return BoundNames(dict(self.exact), dict(self.alike))

    def consulted(self) -> AbstractContextManager[None]:
        """The same, but what is noted is then dropped."""
        return self.copy().open()


_in_use: ContextVar[BoundNames | None] = ContextVar("bound names", default=None)


@memo
def _shape(term: Term) -> int:
    """The same for terms that differ only in the names of their free variables."""
    if not term.args and not isinstance(term, Var):
        return term.key[1]
    return hash((crc32(term.sort.name.encode()), *map(_shape, term.args)))


def name_in(function: Term, or_alike: bool = False) -> str:
    """The name of the function's variable, or ""."""
    names = _in_use.get() or BoundNames()
    return names.exact.get(function) or (names.alike.get(_shape(function), "") if or_alike else "")


def note(function: Term, name: str, overrule: bool = False) -> None:
    if (names := _in_use.get()) and name and (overrule or function not in names.exact):
        names.exact[function] = name
        names.alike.setdefault(_shape(function), name)


def memo_with_names(function: F) -> F:
    """`memo`, for a function whose value shows such names. It is remembered along with the table in use."""
    without = memo(function)

    @wraps(function)
    def find(*arguments: Any) -> Any:
        if (names := _in_use.get()) is None:
            return without(*arguments)
        if (found := names.remembered.get(key := (function, *arguments))) is None:
            found = names.remembered[key] = function(*arguments)
        return found

    return cast(F, find)
