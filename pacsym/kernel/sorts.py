"""Sorts: `prop`, `real`, variables, functions and distributions. Every sort is non-empty."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from .memory import interned


class Refused(Exception):
    """The kernel will not build this term or theorem."""


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Sort:
    """An interned sort: equal sorts are the same object. Build them with the functions below."""

    kind: str
    name: str
    args: tuple[Sort, ...]
    variables: frozenset[Sort]

    def __reduce__(self) -> tuple[object, ...]:
        return _sort, (self.kind, self.name, self.args)

    def __repr__(self) -> str:
        return self.name


@interned
def _sort(kind: str, name: str, args: tuple[Sort, ...]) -> Sort:
    sort = Sort(kind, name, args, frozenset().union(*(arg.variables for arg in args)))
    if kind == "variable":
        object.__setattr__(sort, "variables", frozenset({sort}))
    return sort


PROP = _sort("prop", "prop", ())
REAL = _sort("real", "real", ())


def sort_variable(name: str) -> Sort:
    return _sort("variable", name, ())


def dist(outcome: Sort) -> Sort:
    return _sort("dist", f"dist {_bracketed(outcome)}", (outcome,))


def function(*sorts: Sort) -> Sort:
    """The curried sort of functions from all but the last sort to the last."""
    if len(sorts) == 1:
        return sorts[0]
    result = function(*sorts[1:])
    return _sort("function", f"{_bracketed(sorts[0])} -> {result}", (sorts[0], result))


def _bracketed(sort: Sort) -> str:
    return f"({sort})" if sort.kind == "function" else sort.name


def parameters(sort: Sort) -> tuple[Sort, ...]:
    """The sorts of all the arguments that a term of this sort can take."""
    return (sort.args[0], *parameters(sort.args[1])) if sort.kind == "function" else ()


def substitute_sort(sort: Sort, sorts: Mapping[Sort, Sort]) -> Sort:
    if not sort.variables:
        return sort
    if sort.kind == "variable":
        return sorts.get(sort, sort)
    args = [substitute_sort(arg, sorts) for arg in sort.args]
    return dist(*args) if sort.kind == "dist" else function(*args)


def match_sort(pattern: Sort, sort: Sort, sorts: dict[Sort, Sort]) -> bool:
    """Extend `sorts` so that it turns `pattern` into `sort`, and say whether that was possible."""
    if pattern.kind == "variable":
        return sorts.setdefault(pattern, sort) is sort
    return pattern.kind == sort.kind and all(
        match_sort(p, s, sorts) for p, s in zip(pattern.args, sort.args, strict=True)
    )
