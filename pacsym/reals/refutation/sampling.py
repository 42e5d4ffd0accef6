"""Promising points: drawn at every scale around the landmarks, then improved one axis at a time."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random

from pacsym.kernel.formulas import ZERO

from .landmarks import Axis
from .landscape import Landscape, Place, Tried
from .margins import TIE

#: The largest decimal exponent of an offset, and how often it is chosen.
_REACH = {1: 30, 3: 40, 8: 18, 20: 7, 80: 3, 450: 1.5, 950: 0.5}
_SCALES = [sign * Fraction(m) * Fraction(10) ** k for sign in (1, -1) for k in range(-5, 4) for m in (1, 3)]
_GOLDEN = (3 - math.sqrt(5)) / 2


def _size(random: Random, reach: int, small: bool) -> Fraction:
    exponent = random.randint(-reach, -1 if small else reach - 1)
    return Fraction(random.choice((10, 10, 20, 50, random.randint(10, 99))), 10) * Fraction(10) ** exponent


def _random_place(axis: Axis, random: Random, reach: int) -> Place:
    ends, kind = [limit.root for limit in axis.limits], random.random()
    # A claim is usually tightest where an assumption such as `kl(q, p) <= c` is an equation.
    curved = [end for end in ends if end.free and end.operands]
    if curved and random.random() < 0.5:
        return Place(Fraction(0), random.choice(curved))
    if kind < 0.35 and len(ends) > 1:
        denominator = random.choice((2, 3, 4, 10, 1000, 1000, 1000))
        return Place(Fraction(random.randint(1, denominator - 1), denominator), *random.sample(ends, 2))
    if kind < 0.1:
        return Place(Fraction(random.randint(-6, 12), random.choice((1, 1, 2, 3, 4))))
    anchor = random.choice(ends if ends and random.random() < 0.6 else axis.landmarks)
    kind, sign = random.random(), random.choice((1, -1))
    if kind < 0.25:
        return Place(Fraction(0), anchor)
    if kind < 0.5 and anchor is not ZERO:
        return Place(sign * _size(random, reach, random.random() < 0.8), anchor, ZERO)
    return Place(sign * _size(random, reach, False), anchor)


def sample(landscape: Landscape, random: Random) -> Tried:
    (reach,) = random.choices([*_REACH], [*_REACH.values()])

    def options(k: int) -> Iterator[Place]:
        own = reach if random.random() < 0.7 else 1
        return (_random_place(landscape.axes[k], random, own) for _ in range(6))

    return landscape.choose(options, 4 * reach)


def rank(trial: Tried) -> float:
    """A tie that does not satisfy the formula is a dead end, not a near miss."""
    return math.inf if abs(trial.margin) == TIE else trial.margin


def _rounded(value: Fraction, resolution: Fraction) -> Fraction:
    unit = Fraction(2) ** (resolution.numerator.bit_length() - resolution.denominator.bit_length() - 24)
    return round(value / unit) * unit


def _valley(at: Callable[[Fraction], Tried], bracket: list[tuple[Fraction, Tried]]) -> Iterator[Tried]:
    """Narrow a minimum between two higher points, by parabolas and golden sections in turn."""
    (a, left), (b, best), (c, right) = bracket
    for step in range(400):
        rise, fall = left.margin - best.margin, right.margin - best.margin
        if best.margin <= TIE or max(rise, fall) < 1e-3 * min(best.margin, 1):
            return
        if step > 40 and (math.isinf(max(rise, fall)) or best.margin < 1e-100):
            return
        near = float((b - a) / (c - a))
        move = _GOLDEN * (1 - near if near < 0.5 else -near)
        if step % 2 == 0 and 0 < (curvature := rise * (1 - near) + fall * near) < math.inf:
            move = (rise * (1 - near) ** 2 - fall * near**2) / (2 * curvature)
        x = _rounded(b + Fraction(move or 1e-6) * (c - a), c - a)
        if x == b or not a < x < c:
            continue
        yield (trial := at(x))
        if trial.margin < best.margin:
            (a, left), (c, right) = ((a, left), (b, best)) if x < b else ((b, best), (c, right))
            b, best = x, trial
        elif x < b:
            a, left = x, trial
        else:
            c, right = x, trial


def along(landscape: Landscape, start: Tried, k: int, random: Random) -> Iterator[Tried]:
    """Scan one axis, and narrow the lowest dips."""
    own = start.places[k]

    def at(offset: Fraction) -> Tried:
        return landscape.at([*start.places[:k], own._replace(offset=offset), *start.places[k + 1 :]])

    jitter = Fraction(random.randint(50, 150), 100)
    offsets = {
        own.offset * Fraction(m, 100) for m in (0, 1, 10, 50, 90, 99, 100, 101, 110, 200, 1000, 10_000)
    }
    offsets |= {jitter * scale for scale in _SCALES} | {(j + jitter - 1) / 8 for j in range(1, 8)}
    scan = []
    for offset in sorted(offsets):
        scan.append((offset, at(offset)))
        yield scan[-1][1]
    dips = [
        scan[i - 1 : i + 2]
        for i in range(1, len(scan) - 1)
        if scan[i - 1][1].margin > rank(scan[i][1]) < scan[i + 1][1].margin
    ]
    for dip in sorted(dips, key=lambda dip: dip[1][1].margin)[:3]:
        yield from _valley(at, dip)


def descend(landscape: Landscape, start: Tried, random: Random) -> Iterator[Tried]:
    """Every point tried on the way down from `start`."""
    axes = list(range(len(landscape.axes)))
    for _ in range(3 if len(axes) > 1 else 1):
        before = start.margin
        for k in random.sample(axes, len(axes)):
            for trial in along(landscape, start, k, random):
                yield trial
                start = trial if 0 < rank(trial) < start.margin else start
        if not start.margin < 0.9 * before:
            return
