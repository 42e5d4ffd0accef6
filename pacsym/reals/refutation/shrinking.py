"""From a witness to one that can be checked on paper.

Of two points, the simpler is the one whose numerators and denominators have the smaller product.
A minus sign costs a little, and an irrational number a lot.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice, product
from random import Random

from pacsym.kernel.terms import Num, Term, Var
from pacsym.logic.notation import subterms
from pacsym.numbers.points import midpoint

from .landscape import Landscape, Place, Tried
from .sampling import along

_WORK = 8_000
_SIMPLE_ENOUGH = 10
_SMALL_POINTS = 250
_ROOT, _FORMULA = 80, 5_000  # what `sqrt(2)` costs, and what anything longer does


def _cost(value: Fraction) -> float:
    return math.log2((abs(value.numerator) + 1) * value.denominator) + (value < 0) / 2


def complexity(values: dict[Var, Term]) -> float:
    parts = (part for value in values.values() for part in subterms(value))
    numbers = sum(_cost(part.value) if isinstance(part, Num) else 1 for part in parts)
    irrational = [value for value in values.values() if not isinstance(value, Num)]
    return numbers + sum(_ROOT if value.size <= 3 else _FORMULA for value in irrational)


_SMALL = sorted({Fraction(n, d) for n in range(-10, 11) for d in range(1, 11)}, key=lambda v: (_cost(v), -v))


@cache
def _small_points(dimension: int) -> list[tuple[Fraction, ...]]:
    points = product(_SMALL[: int((16 * _SMALL_POINTS) ** (1 / dimension))], repeat=dimension)
    return sorted(points, key=lambda point: sum(map(_cost, point)))[:_SMALL_POINTS]


def _convergents(value: Fraction) -> Iterator[Fraction]:
    """The best approximations, and their neighbours on the other side."""
    top, bottom = value.numerator, value.denominator
    p, q, older_p, older_q = 1, 0, 0, 1
    while bottom:
        whole, top, bottom = top // bottom, bottom, top % bottom
        p, q, older_p, older_q = whole * p + older_p, whole * q + older_q, p, q
        yield Fraction(p, q)
        yield Fraction(p + older_p, q + older_q)


def _magnitude(value: Fraction) -> int:
    return math.floor(math.log10(abs(value.numerator) or 1) - math.log10(value.denominator))


def _simpler_numbers(value: Fraction) -> list[Fraction]:
    """Numbers near `value`, or nearer to 1 in size, simplest first."""
    magnitude, sign = _magnitude(value), -1 if value < 0 else 1
    found = {*_SMALL[:16], *islice(_convergents(value), 24)}
    for digits in (*range(10), 12, 16, 24, 32, 48, 64, 96):
        unit = Fraction(10) ** (magnitude - digits)
        found |= {math.floor(value / unit) * unit, math.ceil(value / unit) * unit}
    exponents = {magnitude * k // 16 for k in range(17)} | {magnitude + k for k in (-4, -2, -1, 1, 2, 4)}
    found |= {sign * m * Fraction(10) ** k for k in exponents for m in (1, 2, 5)}
    return sorted((v for v in found if _cost(v) < _cost(value)), key=lambda v: (_cost(v), -v))


def _one_simpler(trial: Tried, values: Sequence[Fraction], k: int) -> Iterator[list[Place]]:
    """Points with a simpler value on one axis. The later axes stay, or follow it."""
    fixed = [Place(value) for value in values]
    for offset in _SMALL[:3]:
        yield [*trial.places[:k], trial.places[k]._replace(offset=offset), *trial.places[k + 1 :]]
    for value in _simpler_numbers(values[k]):
        head = [*trial.places[:k], Place(value)]
        yield [*head, *trial.places[k + 1 :]]
        if k + 1 < len(values):
            yield [*head, *fixed[k + 1 :]]
            if values[k] and len(values) > 2:
                yield [*head, *(Place(later * value / values[k]) for later in values[k + 1 :])]


def _refitted(landscape: Landscape, values: Sequence[Fraction], k: int) -> Iterator[list[Place]]:
    """Points with a much simpler value on one axis, and another axis searched anew to suit it."""
    random = Random(k)
    for value in _simpler_numbers(values[k]):
        if _cost(value) < 0.7 * _cost(values[k]) and abs(value - values[k]) <= abs(values[k]):
            start = landscape.at([Place(value if j == k else old) for j, old in enumerate(values)])
            other = random.choice([j for j in range(len(values)) if j != k])
            trials = along(landscape, start, other, random) if start.places else ()
            yield [*next((trial for trial in trials if trial.margin < 0), start).places] or [
                *map(Place, values)
            ]


def _all_rounded(values: Sequence[Fraction]) -> Iterator[list[Place]]:
    for digits in (*range(1, 10), 12, 16, 24, 32):
        yield [Place(round(value, digits - _magnitude(value) - 1)) for value in values]


class _Shrinker:
    def __init__(self, landscape: Landscape, trial: Tried, point: dict[Var, Term], limit: float) -> None:
        self.landscape, self.trial, self.point, self.limit = landscape, trial, point, limit

    @property
    def values(self) -> list[Fraction]:
        return [
            term.value if isinstance(term, Num) else midpoint(ball) or Fraction(0)
            for term, ball in zip(self.point.values(), self.trial.values, strict=True)
        ]

    def improve(self, candidates: Iterable[list[Place]], polish: bool = False) -> bool:
        """Move to the first candidate that is a simpler witness, perhaps only once polished."""
        for places in candidates:
            if self.landscape.budget.spent > self.limit:
                break
            trial = self.landscape.at(places)
            point = self.landscape.exactly(trial) if trial.margin < 0 else None
            if point is None:
                continue
            rival = _Shrinker(self.landscape, trial, point, self.limit)
            if polish:
                rival.polish()
            if complexity(rival.point) < complexity(self.point) - 1e-9 and self.landscape.confirms(
                rival.point
            ):
                self.trial, self.point = rival.trial, rival.point
                return True
        return False

    def polish(self) -> None:
        for _ in range(8):
            changed = [self.improve(_one_simpler(self.trial, self.values, k)) for k in range(len(self.point))]
            if not (self.improve(_all_rounded(self.values)) or any(changed)):
                return


def shrink(landscape: Landscape, trial: Tried, point: dict[Var, Term]) -> dict[Var, Term]:
    """A confirmed point that is no more complex than `point`, which is the trial's."""
    shrinker, cost = _Shrinker(landscape, trial, point, landscape.budget.spent + _WORK), complexity(point)
    shrinker.improve(
        [*map(Place, small)] for small in _small_points(len(point)) if sum(map(_cost, small)) < cost
    )
    shrinker.polish()
    for k in [*range(len(point))] * 2 if len(point) > 1 else ():
        if _cost(shrinker.values[k]) > _SIMPLE_ENOUGH:
            shrinker.improve(_refitted(landscape, shrinker.values, k), polish=True)
    return shrinker.point
