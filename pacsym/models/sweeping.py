"""A formula at every real number: the line is cut into points and open stretches until each is decided."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import inf

from pacsym.numbers.signs import Stretch

from .exact import EXACT
from .numbers import rational
from .values import Evaluator, Undefined, Unknown, Value

MAX_CUTS = 60
WORK_PER_CUT = 600


def exception(holds: Callable[[Value], bool], reading: Evaluator) -> Value | None:
    """A rational number at which it fails, or None if it certainly holds at every real."""
    pending = deque([Stretch(-inf, inf)])
    for _ in range(MAX_CUTS):
        reading.spend(WORK_PER_CUT)
        stretch = pending.popleft()
        cut = _cut(stretch)
        if not holds(rational(cut)):
            return rational(cut)
        parts = Stretch(stretch.low, cut), Stretch(cut, stretch.high)
        pending += (part for part in parts if not _throughout(holds, part))
        if not pending:
            return None
    raise Unknown("a formula cannot be decided at every real")


def _throughout(holds: Callable[[Value], bool], stretch: Stretch) -> bool:
    with suppress(Unknown, Undefined):
        return holds(EXACT.along(stretch))
    return False


def _cut(stretch: Stretch) -> Fraction:
    low, high = stretch.low, stretch.high
    if stretch.roots or low < 0 < high:
        return stretch.roots[0] if stretch.roots else Fraction(0)
    return 3 * low + 1 if high == inf else 3 * high - 1 if low == -inf else (low + high) / 2
