"""Smaller counterexamples. `cost` is the one order that says which of two models is simpler."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product

from flint import fmpq

from pacsym.kernel.sorts import PROP, REAL, Sort

from .drawing import CURVES, distribution
from .numbers import RATIONAL, rational, rationals, rounded
from .values import Dist, Model, Patch, Symbolic, Tabulated, Value, Window, elements, parts

MAX_TRIALS = 600
FINE = 6  # the weight from which a number is rounded
_SIMPLE = rationals("0 1 -1 2 1/2 3 1/3 2/3 4 1/4 3/4 3/2 -2 -1/2 1/5 1/10")


def _weight(value: Value) -> int:
    if type(value) is bool:
        return int(value)
    if type(value) in RATIONAL:
        return int(abs(value.numerator) + 2 * (value.denominator - 1)) + (value < 0)
    if isinstance(value, Symbolic):
        return value.term.size
    if isinstance(value, Dist):
        return math.lcm(*(int(mass.denominator) for mass in value.masses)) + sum(map(_weight, value.points))
    return sum(1 + _weight(part) for part in (*value.results, *getattr(value, "points", ())))


def cost(model: Model) -> tuple[int, int]:
    """Fewer points first; then fewer entries, smaller denominators, smaller numerators, shorter formulas."""
    return sum(model.sizes.values()), sum(map(_weight, model.values.values()))


def _nearby(x: Value) -> list[Value]:
    """Simpler numbers of about the same size, the simplest first. Small numbers need none."""
    if _weight(x) < FINE:
        return []
    exact = Fraction(int(x.numerator), int(x.denominator))
    found: list[Fraction | int] = [exact.limit_denominator(limit) for limit in (1, 3, 5, 10, 20, 50, 100)]
    found += [int(exact * (1 - Fraction(1, 2**k))) for k in range(1, 7)]
    found += [Fraction(1, math.ceil(1 / exact / k)) for k in (2, 1.3, 1.1, 1) if 0 < exact < 1]
    return sorted(
        {*map(rational, found), rounded(float(x), 1), rounded(float(x), 2)}, key=lambda y: (_weight(y), y)
    )


def _simpler(value: Value, sort: Sort, model: Model) -> Iterator[Value]:
    """Values to try in place of one part of a model."""
    if sort is REAL:
        yield from _SIMPLE
        yield from _nearby(value) if type(value) in RATIONAL else ()
    elif sort is PROP or sort.kind == "variable":
        yield from elements(sort, model.sizes)
    elif isinstance(value, Symbolic):
        yield from map(Symbolic, CURVES.get(sort, ()))
    elif isinstance(value, Dist):
        count = len(value.points)
        if count <= 4:
            weights = sorted(product(range(4), repeat=count), key=sum)
            yield from (distribution(value.points, w) for w in weights if 0 < sum(w) <= 4)
        yield distribution(value.points, [1] * count)
        for whole in (6, 8, 10, 20, 50, 100, 1000):
            shares = [int((mass * whole + fmpq(1, 2)).floor()) for mass in value.masses]
            yield from [distribution(value.points, shares)] if any(shares) else ()
        for i, mass in enumerate(value.masses):
            rest = value.masses[:i] + value.masses[i + 1 :]
            for p in (p for p in _nearby(mass) if 0 <= p < 1 and mass < 1):
                others = [q * (1 - p) / fmpq(1 - mass) for q in rest]
                yield distribution(value.points, [*others[:i], p, *others[i:]])
        if count > 1 and not elements(sort.args[0], model.sizes):
            yield from (distribution([x], [1]) for x in value.points)
            yield from (distribution(_omit(value.points, i), [1] * (count - 1)) for i in range(count))
        if sort.args[0] is REAL:
            for i, x in product(range(count), _SIMPLE):
                yield Dist((*value.points[:i], x, *value.points[i + 1 :]), value.masses)
    elif isinstance(value, Window) and value.width > 1:
        yield Window(value.results[:: value.base], value.width - 1, value.base)
    elif isinstance(value, Patch):
        for i in reversed(range(len(value.points))):
            yield Patch(_omit(value.results, i), _omit(value.points, i), value.domain)


def _omit(items: tuple[Value, ...], place: int) -> tuple[Value, ...]:
    return items[:place] + items[place + 1 :]


def _without(value: Value, sort: Sort, space: Sort, gone: int) -> Value:
    """The value once a point has left a space. Its mass is shared out; mentions of it go to a neighbour."""
    if space not in sort.variables or isinstance(value, Symbolic):
        return value
    if sort is space:
        return max(0, value - (value >= gone))
    if isinstance(value, Dist):
        if sort.args[0] is not space:
            return Dist(tuple(_without(x, sort.args[0], space, gone) for x in value.points), value.masses)
        masses = _omit(value.masses, gone)
        return distribution(range(len(masses)), masses if sum(masses) != 0 else [1] * len(masses))
    domain, result = sort.args
    value = replace(value, results=tuple(_without(x, result, space, gone) for x in value.results))
    if isinstance(value, Tabulated):
        return Tabulated(_omit(value.results, gone)) if domain is space else value
    if isinstance(value, Patch):
        return replace(value, points=tuple(_without(x, domain, space, gone) for x in value.points))
    if domain.args[1] is not space:
        return value
    rows = zip(product(range(value.base), repeat=value.width), value.results, strict=True)
    return Window(tuple(x for entries, x in rows if gone not in entries), value.width, value.base - 1)


def _smaller_spaces(model: Model, fixed: Model) -> Iterator[Model]:
    for space, size in model.sizes.items():
        if size > 1 and space not in fixed.sizes:
            for gone in reversed(range(size)):
                values = {v: _without(x, v.sort, space, gone) for v, x in model.values.items()}
                yield Model({**model.sizes, space: size - 1}, values)


def shrink(
    model: Model,
    fixed: Model,
    refutes: Callable[[Model], bool],
    mend: Callable[[Model, Model], Model] = lambda new, old: new,
) -> Model:
    """Simplify one part at a time, for as long as the model still `refutes`. `mend` may adjust the others."""
    trials = iter(range(MAX_TRIALS))

    def best(candidates: Iterator[Model]) -> Model:
        limit = cost(model)
        cheaper = (candidate for candidate in candidates if cost(candidate) < limit)
        mended = (mend(candidate, model) for candidate, _ in zip(cheaper, trials, strict=False))
        return next((c for c in mended if cost(c) < limit and refutes(c)), model)

    while True:
        start = model
        while (smaller := best(_smaller_spaces(model, fixed))) is not model:
            model = smaller
        for variable in [v for v in model.values if v not in fixed.values]:
            place = 0
            while place < len(cells := list(parts(model.values[variable], variable.sort))):
                path, sort, value = cells[place]
                model = best(model.changed(variable, path, new) for new in _simpler(value, sort, model))
                place += 1
        if model is start:
            return model
