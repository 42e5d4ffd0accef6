"""The least sample size at which a bound reaches a target."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from pacsym.errors import InputError
from pacsym.kernel.terms import Var
from pacsym.learning.decimals import plain
from pacsym.learning.statements import RHAT, N

from ..catalog import NamedBound
from .evaluation import Sampling, evaluate

LARGEST_SIZE, _MOST_COUNTED = 10**18, 10**6
#: So many sizes are tried one by one, since a bound need not fall from the start.
_SMALL = 32


def _least(reaches: Callable[[int], bool], most: int) -> int | None:
    if small := next(filter(reaches, range(1, _SMALL)), None):
        return small
    low, high = _SMALL - 1, _SMALL
    while not reaches(high):
        if high > most:
            return None
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if reaches(middle) else (middle, high)
    return high


def least_size(
    bound: NamedBound, values: Mapping[Var, Fraction], target: Fraction, sampling: Sampling | None
) -> int:
    """The other inputs stay as they are. A risk that is a count over n allows only some sizes."""
    counts = any(part.op == "int" and {N, RHAT} <= part.free for part in bound.statement.conditions)
    step, refusals = values[RHAT].denominator if counts else 1, list[InputError | None]()

    def reaches(multiple: int) -> bool:
        refusals.append(None)
        try:
            return evaluate(bound, {**values, N: Fraction(multiple * step)}, 20, sampling).risk <= target
        except InputError as error:  # The bound does not apply at that size.
            refusals[-1] = error
            return False

    if multiple := _least(reaches, _MOST_COUNTED // step if counts else LARGEST_SIZE):
        return multiple * step
    if refusals and all(refusals) and (last := refusals[-1]):
        raise last
    cause = f"`{bound.name}` does not reach {plain(target)} at any size that was tried"
    raise InputError(cause, None, "Give a larger target, or a smaller risk.")
