"""The same terms in floating point, on whole arrays. This only suggests where to look."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from pacsym.kernel.terms import Term, Var
from pacsym.numbers.evaluation import Evaluation, Operations

from .statements import VARIANCE, of_coins

_ROUNDING = 1e-11


def binary_kl(q: Any, p: Any) -> Any:
    heads = np.where(q == 0, 0, q * np.log(q / p))
    return heads + np.where(q == 1, 0, (1 - q) * np.log1p((p - q) / (1 - p)))


def _at_most(x: Any, y: Any) -> Any:
    """A near tie, or a side with no value, counts as satisfied."""
    return ~np.greater(x * (1 - _ROUNDING * np.sign(x)), y + 1e-15)


def as_float(value: Fraction) -> np.float64:
    return np.float64(value if abs(value) < 10**308 else math.inf if value > 0 else -math.inf)


def _kl_end(end: float, q: Any, c: Any) -> Any:
    near, far = q + 0 * c, end + 0 * (q + c)
    for _ in range(48):
        middle = (near + far) / 2
        near, far = np.where(binary_kl(q, middle) <= c, (middle, far), (near, middle))
    return near


_OPERATIONS: Operations = {
    "kl_upper": partial(_kl_end, 1.0), "kl_lower": partial(_kl_end, 0.0),
    "add": np.add, "mul": np.multiply, "inv": np.reciprocal, "exp": np.exp, "log": np.log, "sqrt": np.sqrt,
    "pi": lambda: np.pi, "abs": np.abs, "min": np.minimum, "max": np.maximum, "kl": binary_kl,
    "floor": np.floor, "pow": np.power, "rpow": np.power, "if": np.where, "le": _at_most, "lt": np.less,
    "eq": np.equal, "int": lambda x: x == np.floor(x), "not": np.logical_not, "and": np.logical_and,
    "or": np.logical_or, "implies": lambda x, y: np.logical_or(np.logical_not(x), y),
    "true": lambda: np.True_, "false": lambda: np.False_, "numeral": as_float,
}  # fmt: skip


def estimate(term: Term, values: Mapping[Var, Any]) -> Any:
    """The values of a term, or the truth of a formula. Arrays broadcast."""
    with np.errstate(all="ignore"):
        floats = {v: as_float(x) if isinstance(x, Fraction) else x for v, x in values.items()}
        return Evaluation(_OPERATIONS, floats)[term if VARIANCE in values else of_coins(term)]


def largest(formula: Term, variable: Var, values: Mapping[Var, Any], start: Any) -> Any:
    """The largest value at which the formula holds. If it is not explicit, one from `start` to 1."""
    formula = formula if VARIANCE in values else of_coins(formula)
    if formula.op == "le" and formula.operands[0] is variable and variable not in formula.operands[1].free:
        return estimate(formula.operands[1], values)
    low, high = start, np.ones(())
    for _ in range(48):
        middle = (low + high) / 2
        holds = estimate(formula, {**values, variable: middle})
        low, high = np.where(holds, middle, low), np.where(holds, high, middle)
    return low
