"""Seeded values of every sort, with small denominators."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from flint import fmpq

from pacsym.kernel.formulas import ONE, TRUE, ZERO, add, conjunction, exp, if_, le, lt, mul, neg, sub
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import PROP, REAL, Sort, function
from pacsym.kernel.terms import Term, num, var
from pacsym.logic.notation import lambdas

from .numbers import rational, rationals
from .values import Dist, Patch, Sizes, Symbolic, Tabulated, Value, Window, elements, is_sample

#: What a number is drawn from. Repeats are weights.
NUMBERS = rationals("0 0 1 1 1 2 2 3 4 -1 -1 -2 1/2 1/2 1/3 2/3 1/4 1/4 3/4 3/4 1/10 9/10 3/2 -1/2")
TIMES = (1, 2, 3)
_WEIGHTS = (1, 1, 1, 1, 2, 3, 3, 9, 0)


def _curves() -> dict[Sort, list[Term]]:
    x, q, p = (var(name, REAL) for name in "xqp")
    two, four, square, gap = num(2), num(4), mul(x, x), mul(sub(q, p), sub(q, p))
    line = [ZERO, ONE, x, neg(x), square, neg(square), sub(ONE, x), exp(x), exp(neg(x))]
    line += [if_(le(x, ZERO), ZERO, x), if_(le(x, ONE), x, ONE), mul(x, square)]
    plane = [ZERO, p, sub(p, q), sub(q, p), gap, mul(two, gap), mul(four, sub(p, q)), exp(sub(p, q))]
    plane += [if_(le(q, p), p, q), add(mul(q, q), p), neg(gap), mul(q, p), mul(four, mul(p, sub(ONE, p)))]
    unit = [le(ZERO, q), le(q, ONE), le(ZERO, p), le(p, ONE)]
    regions = [TRUE, conjunction(unit), conjunction([le(ZERO, q), le(ZERO, p)]), le(q, p), le(q, mul(p, p))]
    menus = {
        function(REAL, REAL): ([x], line),
        function(REAL, PROP): ([x], [TRUE, le(ZERO, x), lt(ZERO, x), le(x, two)]),
        function(REAL, REAL, REAL): ([q, p], plane),
        function(REAL, REAL, PROP): ([q, p], regions),
    }
    return {sort: [lambdas(names, body) for body in bodies] for sort, (names, bodies) in menus.items()}


#: Functions of reals that are given by formulas: convex ones and others.
CURVES = _curves()


def distribution(points: Sequence[Value], weights: Sequence[Value]) -> Dist:
    total = sum(weights)
    return Dist(tuple(points), tuple(rational(fmpq(weight) / total) for weight in weights))


@dataclass(frozen=True)
class Drawer:
    random: Random
    sizes: Sizes
    numbers: Sequence[Value] = NUMBERS
    curves: float = 0.5  # how often a function of reals is a formula
    #: Draw uniform distributions, and functions that treat the first point like the first, and so on.
    #: This is how a learner memorises its sample, and chance would rarely hit on it.
    symmetric: bool = False

    def draw(self, sort: Sort) -> Value:
        if sort is REAL:
            return self.random.choice(self.numbers)
        if sort.kind == "dist":
            return self._dist(sort.args[0])
        if sort.kind == "function":
            return self._function(sort)
        return self.random.choice(elements(sort, self.sizes))

    def _dist(self, outcome: Sort) -> Dist:
        points = elements(outcome, self.sizes) or self._points(outcome)
        weights = [1 if self.symmetric else self.random.choice(_WEIGHTS) for _ in points]
        return distribution(points, weights if any(weights) else [1] * len(points))

    def _points(self, sort: Sort) -> tuple[Value, ...]:
        return tuple(dict.fromkeys(self.draw(sort) for _ in range(self.random.randint(1, 3))))

    def _results(self, sort: Sort, count: int) -> tuple[Value, ...]:
        inner = elements(sort.args[0], self.sizes) if sort.args else ()
        if self.symmetric and inner and sort.kind == "dist":
            return tuple(distribution(inner, [int(x == i % len(inner)) for x in inner]) for i in range(count))
        if self.symmetric and inner:
            on, off = self.draw(sort.args[1]), self.draw(sort.args[1])
            return tuple(
                Tabulated(tuple(on if x == i % len(inner) else off for x in inner)) for i in range(count)
            )
        if self.symmetric and sort.kind == "variable":
            return tuple(i % self.sizes[sort] for i in range(count))
        return tuple(self.draw(sort) for _ in range(count))

    def _function(self, sort: Sort) -> Value:
        domain, result = sort.args
        if points := elements(domain, self.sizes):
            return Tabulated(self._results(result, len(points)))
        if is_sample(domain):
            base = len(elements(domain.args[1], self.sizes))
            width = 1 if self.symmetric else self.random.choice((1, 1, 2))
            return Window(self._results(result, base**width), width, base)
        if domain is REAL and result.kind == "function" and is_sample(result.args[0]):
            return self._in_time(result)
        if sort in CURVES and self.random.random() < self.curves:
            return Symbolic(self.random.choice(CURVES[sort]))
        if result is PROP and domain is not REAL:  # a finite class
            members = self._points(domain)
            return Patch((*[True] * len(members), False), members, domain)
        length = max((3, *self.sizes.values()))
        points = (
            tuple(range(1, length + 1)) if domain is REAL else replace(self, numbers=NUMBERS)._points(domain)
        )
        return Patch(self._results(result, len(points) + 1), points, domain)

    def _in_time(self, sort: Sort) -> Patch:
        """Of a time and a sample. It reads the past, or the present too, or now and then beyond."""
        base, result = len(elements(sort.args[0].args[1], self.sizes)), sort.args[1]
        lag = self.random.choice((1, 1, 1, 0) if result.kind == "dist" else (1, 1, 0, 0, 0, -1))
        widths = (*(min(max(t - lag, 0), 2) for t in TIMES), 0)
        return Patch(tuple(Window(self._results(result, base**w), w, base) for w in widths), TIMES, REAL)


def examples(sort: Sort, sizes: Sizes) -> list[Value]:
    """A few values of a sort: the same ones every time, so that `sup` and `for all` agree."""
    return _examples(sort, frozenset((space, sizes[space]) for space in sort.variables))


@memo
def _examples(sort: Sort, pairs: frozenset[tuple[Sort, int]]) -> list[Value]:
    sizes = dict(pairs)
    if sort.kind == "dist" and (points := elements(sort.args[0], sizes)):
        corners = [distribution(points, [int(x == y) for y in points]) for x in points]
        return corners + [distribution(points, [1] * len(points))] * (len(points) > 1)
    unit = [x for x in NUMBERS if 0 <= x <= 1]
    return [Drawer(Random(i), sizes, NUMBERS if i % 2 else unit).draw(sort) for i in range(5)]
