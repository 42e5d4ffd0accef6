"""What terms denote in a finite model.

A number is an `int` or an `fmpq` for as long as it is rational. A point of a space is its index, and
a proposition is a `bool`. A function has a method `at`. Values never change, and hash by identity.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from pacsym.kernel.sorts import PROP, REAL, Sort
from pacsym.kernel.terms import Term, Var

Value = Any
Env = Mapping[Var, Value]
Sizes = Mapping[Sort, int]
Path = tuple[int, ...]


class Unknown(Exception):
    """The value cannot be told. The argument says why."""


class Undefined(Exception):
    """A subterm lies outside its domain."""

    def __init__(self, term: Term, env: Env) -> None:
        self.term, self.env = term, env


class Evaluator(Protocol):
    """What the meaning of a value or an operator may ask of the `Reading` that it takes part in."""

    sizes: Sizes
    numbers: Any  # a `Numbers`
    wary: bool
    depth: int
    probes: Sequence[Value]
    exceptions: dict[Value, list[Value]]
    spend: Callable[[float], None]

    def value(self, term: Term, env: Env) -> Value: ...
    def code(self, term: Term) -> Callable[[Env, Any], Value]: ...
    def guess(self) -> None: ...
    def junk(self, sort: Sort) -> Value: ...
    def equal(self, a: Value, b: Value, sort: Sort) -> bool: ...


@dataclass(eq=False, slots=True)
class Dist:
    """Points with their masses. A point may be listed twice."""

    points: tuple[Value, ...]
    masses: tuple[Value, ...]
    support: list[tuple[Value, Value]] = field(init=False)

    def __post_init__(self) -> None:
        self.support = [(x, mass) for x, mass in zip(self.points, self.masses, strict=True) if mass != 0]


@dataclass(eq=False, slots=True)
class Tabulated:
    """A function on a space, or on `prop`."""

    results: tuple[Value, ...]

    def at(self, x: Value, reading: Evaluator) -> Value:
        return self.results[x]


@dataclass(eq=False, slots=True)
class Patch:
    """A function on an infinite sort: a result at each of a few points, and a last one elsewhere."""

    results: tuple[Value, ...]
    points: tuple[Value, ...]
    domain: Sort

    def at(self, x: Value, reading: Evaluator) -> Value:
        if type(x) is int and self.domain is REAL:
            return self.results[self.points.index(x) if x in self.points else -1]
        if x in reading.exceptions:
            reading.exceptions[x].extend(self.points)
            return self.results[-1]
        places = (i for i, point in enumerate(self.points) if reading.equal(point, x, self.domain))
        return self.results[next(places, -1)]


@dataclass(eq=False, slots=True)
class Window:
    """A function of a sample that reads its first `width` entries. Results are in dictionary order."""

    results: tuple[Value, ...]
    width: int
    base: int

    def at(self, sample: Value, reading: Evaluator) -> Value:
        index = 0
        for i in range(1, self.width + 1):
            index = index * self.base + sample.at(i, reading)
        return self.results[index]


@dataclass(eq=False, slots=True)
class Drawn:
    """An outcome of `D^n`. Its other entries are junk."""

    entries: tuple[Value, ...]
    outcome: Sort

    def at(self, i: Value, reading: Evaluator) -> Value:
        index = i if type(i) is int else reading.numbers.integer(i)
        if index is not None and 1 <= index <= len(self.entries):
            return self.entries[index - 1]
        return reading.junk(self.outcome)


@dataclass(eq=False, slots=True)
class Tally:
    """An outcome of `D^n` in sorted order: so many draws of the first point, then of the next."""

    points: tuple[Value, ...]
    counts: tuple[int, ...]

    def at(self, i: Value, reading: Evaluator) -> Value:
        index = i if type(i) is int else reading.numbers.integer(i) or 0
        for point, count in zip(self.points, self.counts, strict=True):
            if 1 <= index <= count:
                return point
            index -= count
        raise Unknown("a sample is read beyond its end")


@dataclass(eq=False, slots=True)
class Symbolic:
    """The value of a term. At the top of a model, the term may mention the model's other variables."""

    term: Term

    def at(self, x: Value, reading: Evaluator) -> Value:
        return reading.value(self.term, {}).at(x, reading)


@dataclass(eq=False, slots=True)
class Closure:
    variable: Var
    body: Callable[[Env, Any], Value]
    env: Env

    def at(self, x: Value, reading: Evaluator) -> Value:
        return self.body({**self.env, self.variable: x}, reading)


@dataclass(frozen=True)
class Model:
    sizes: Sizes
    values: Env

    def changed(self, variable: Var, path: Path, new: Value) -> Model:
        return Model(self.sizes, {**self.values, variable: _put(self.values[variable], path, new)})


def elements(sort: Sort, sizes: Sizes) -> tuple[Value, ...]:
    """The members of a space or of `prop`. Empty for any other sort."""
    return (False, True) if sort is PROP else tuple(range(sizes[sort])) if sort.kind == "variable" else ()


def is_sample(sort: Sort) -> bool:
    """Whether the sort is that of sequences in a finite set."""
    return sort.kind == "function" and sort.args[0] is REAL and sort.args[1].kind in ("variable", "prop")


def parts(value: Value, sort: Sort, path: Path = ()) -> Iterator[tuple[Path, Sort, Value]]:
    """A value and all the results within it, outermost first."""
    yield path, sort, value
    for i, result in enumerate(getattr(value, "results", ())):
        yield from parts(result, sort.args[1], (*path, i))


def _put(value: Value, path: Path, new: Value) -> Value:
    if not path:
        return new
    results = list(value.results)
    results[path[0]] = _put(results[path[0]], path[1:], new)
    return replace(value, results=tuple(results))
