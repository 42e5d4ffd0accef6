"""The results that a proof may rest on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Protocol, TypeVar

#: Stands before the name of a library result that one of the author's own hides.
HIDDEN = "library."
R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)


class Library(Protocol[R_co]):
    def stated(self, name: str) -> R_co | None: ...

    def everything(self) -> Iterable[R_co]: ...


class Visible(dict[str, R]):
    """What an author's file sees: its earlier results, and those of the files that it uses.

    Indexing finds the rest of the library too, which is read only then."""

    def __init__(self, results: Mapping[str, R], library: Library[R]) -> None:
        super().__init__(results)
        self.library = library

    def __missing__(self, name: str) -> R:
        if (result := self.library.stated(name.removeprefix(HIDDEN))) is None:
            raise KeyError(name)
        return result


def find(visible: Mapping[str, R], name: str) -> R | None:
    with suppress(KeyError):
        return visible[name]
    return None
