"""The sample sizes, confidences and parameters at which a statement is tried."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import islice, product

from pacsym.kernel.formulas import conjunction, le
from pacsym.kernel.memory import memo
from pacsym.kernel.terms import Num, Var, num
from pacsym.logic.notation import subterms
from pacsym.reals.refutation import Point, satisfy

from . import screening
from .statements import DELTA, N, Statement

Setting = dict[Var, Fraction]
ORDINARY_N = range(10, 10_001)
#: A wrong constant in the leading term may not show until the other terms have died away.
HUGE_N = 10**9
_SIZES = (10, 20, 50, 100, 200, 500, 1000, 5000, 1, 2, 3, 5, 20_000, 100_000, HUGE_N)
_ORDINARY_DELTAS = [*map(Fraction, ("0.05", "0.01", "0.1", "0.001"))]
_EXTREME_DELTAS = [*map(Fraction, ("0.5", "0.9", "0.99", "0.9999", "1e-6", "1e-12", "1e-40", "1e-300"))]
_PARAMETERS = [*map(Fraction, ("1", "0.1", "10", "0.5", "2", "100", "0.01", "0", "-1"))]
_CHOICES = 3  # of the fixed parameters, for each n and delta


def is_ordinary(setting: Setting) -> bool:
    delta = setting.get(DELTA, Fraction(1, 20))
    return int(setting[N]) in ORDINARY_N and Fraction(1, 1000) <= delta <= Fraction(1, 10)


def _landmarks(statement: Statement, variable: Var) -> list[Fraction]:
    """The numbers in the hypotheses about a variable."""
    about = [hypothesis for hypothesis in statement.hypotheses if variable in hypothesis.free]
    return [term.value for term in subterms(*about) if isinstance(term, Num)]


def _sizes(statement: Statement) -> Iterable[Fraction]:
    near = (size for x in _landmarks(statement, N) if x > 1 for size in (int(x), int(x) + 1, 10 * int(x)))
    own = [size for size in near if size < 10**300]
    ordinary = sorted({size for size in (*_SIZES, *own) if size in ORDINARY_N})
    return map(Fraction, dict.fromkeys([*ordinary, *sorted({*_SIZES, *own})]))


def _deltas(statement: Statement) -> Iterable[Fraction]:
    near = (delta for x in _landmarks(statement, DELTA) if 0 < x < 1 for delta in (x, x / 2))
    return dict.fromkeys((*_ORDINARY_DELTAS, *near, *_EXTREME_DELTAS))


def _solution(statement: Statement, size: Fraction) -> list[Setting]:
    """For hypotheses that no round numbers meet, such as delta = 1/n."""
    found = satisfy([*statement.hypotheses, le(num(size), N)]) or {}
    values = {v: Point(found).rational(v) for v in (N, DELTA, *statement.fixed) if v in statement.variables}
    return [] if None in values.values() else [{v: x for v, x in values.items() if x is not None}]


@memo
def settings(statement: Statement) -> list[Setting]:
    """Values that seem to meet the hypotheses: first the ordinary ones, and the smaller samples."""
    hypotheses = conjunction(statement.hypotheses)
    found: list[Setting] = []
    ranges = [dict.fromkeys((*_PARAMETERS, *_landmarks(statement, v))) for v in statement.fixed]
    choices = [dict(zip(statement.fixed, c, strict=True)) for c in islice(product(*ranges), 200)]
    deltas = [{DELTA: delta} for delta in _deltas(statement)] if DELTA in statement.variables else [{}]
    for size, delta in product(_sizes(statement), deltas):
        tried = ({N: size, **delta, **choice} for choice in choices)
        found += islice((values for values in tried if screening.estimate(hypotheses, values)), _CHOICES)
    found = found or [
        values for size in (10, 100, 1000, 1) for values in _solution(statement, Fraction(size))
    ]
    return sorted(found, key=lambda setting: not is_ordinary(setting))
