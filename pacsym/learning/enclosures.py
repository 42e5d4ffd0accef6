"""Arithmetic terms in Arb, at points and over ranges. Every certified number rests on this file.

An enclosure holds each value that the term takes where it has one. So a truth value speaks only of
the points at which the formula's conditions hold, and None means "not decided".
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from flint import arb, ctx

from pacsym.kernel.terms import Term, Var, num
from pacsym.numbers.evaluation import Evaluation, Operations
from pacsym.numbers.points import Point, ball_of

from .inversion import upper_inverse

_MOST_TRIALS = 2**32
_ZERO, _ONE, _INFINITY = arb(0), arb(1), arb("inf")


@dataclass(frozen=True, slots=True)
class Span:
    """A range, by two exact ends that may be infinite. A wide Arb ball would lose its sign."""

    low: arb
    high: arb

    def __add__(self, other: Value) -> Span:
        other = span(other)
        return hull(self.low + other.low, self.high + other.high)

    def __mul__(self, other: Value) -> Span:
        ends = span(other).low, span(other).high
        return hull(*(_ZERO if a == 0 or b == 0 else a * b for a in (self.low, self.high) for b in ends))

    __radd__, __rmul__ = __add__, __mul__


Value: TypeAlias = arb | Span
Values = Mapping[Var, Value]
_EVERYTHING = Span(-_INFINITY, _INFINITY)


def hull(*balls: arb) -> Span:
    """The least range that holds them all."""
    if not all(ball.is_finite() or abs(ball) == _INFINITY for ball in balls):
        return _EVERYTHING
    return Span(min(ball.lower() for ball in balls), max(ball.upper() for ball in balls))


def span(value: Value) -> Span:
    return value if isinstance(value, Span) else hull(value)


def _rising(function: Callable[[arb], arb], at_zero: arb | None = None) -> Callable[[Value], Value]:
    """An increasing, unbounded function; with `at_zero`, one that has no value at negative numbers."""

    def at_end(end: arb) -> arb:
        if at_zero is not None and end <= 0:
            return at_zero
        return function(end) if end.is_finite() else _INFINITY if end > 0 else _ZERO

    def enclose(x: Value) -> Value:
        if isinstance(x, arb) and (ball := function(x)).is_finite():
            return ball
        return hull(at_end(span(x).low), at_end(span(x).high))

    return enclose


_exp, _log, _sqrt = _rising(arb.exp), _rising(arb.log, -_INFINITY), _rising(arb.sqrt, _ZERO)


def _inverse(x: Value) -> Value:
    if isinstance(x, arb) and (x > 0 or x < 0):
        return 1 / x
    low, high = span(x).low, span(x).high
    if low < 0 < high or low == high == 0:
        return _EVERYTHING
    return hull(_INFINITY if low == 0 else 1 / low, -_INFINITY if high == 0 else 1 / high)


def _extreme(pick: Callable[[arb, arb], arb]) -> Callable[[Value, Value], Value]:
    return lambda x, y: Span(pick(span(x).low, span(y).low), pick(span(x).high, span(y).high))


def _abs(x: Value) -> Value:
    low, high = span(x).low, span(x).high
    return Span(max(low, high.neg(exact=True), _ZERO), max(high, low.neg(exact=True)))


def _kl_at(q: arb, p: arb) -> arb:
    if q == p or not 0 < p < 1:
        return _ZERO if q == p else _INFINITY
    return sum((a * (a / b).log() for a, b in ((q, p), (1 - q, 1 - p)) if not a.is_zero()), _ZERO)


def _kl(first: Value, second: Value) -> Value:
    """It grows as its arguments move apart, so its extremes lie at corners."""
    q, p = ([min(max(end, _ZERO), _ONE) for end in (x.low, x.high)] for x in (span(first), span(second)))
    meet = [_ZERO] if q[0] <= p[1] and p[0] <= q[1] else []
    return hull(_kl_at(q[0], p[1]), _kl_at(q[1], p[0]), *meet)


def _kl_upper(first: Value, second: Value) -> Value:
    """It grows with both its arguments."""
    (q, last), c = (min(max(end, _ZERO), _ONE) for end in (span(first).low, span(first).high)), span(second)
    high = upper_inverse(last, c.high) if c.high.is_finite() else _ONE
    near = (high * (1 - arb(2) ** (-ctx.prec // 2))).mid()
    return Span(near if near > q and _kl_at(q, near) <= c.low else q, high)


def _kl_lower(q: Value, c: Value) -> Value:
    return _ONE + -_ONE * _kl_upper(_ONE + -_ONE * q, c)


def _binomial_at(n: int, k: int, p: arb) -> arb:
    """The terms fall away from the mean, so the sum starts at k and stops when the rest is negligible."""
    if k < 0 or k >= n or not 0 < p < 1:
        return _ONE if k >= n or (k >= 0 and p == 0) else _ZERO
    is_below = k < n * p
    j, odds = (k, (1 - p) / p) if is_below else (n - k - 1, p / (1 - p))
    chance = p if is_below else 1 - p
    term = total = arb.bin_uiui(n, j) * chance**j * (1 - chance) ** (n - j)
    while j and not (odds * j < n - j + 1 and term * j < total * arb(2) ** -ctx.prec):
        term, j = term * odds * j / (n - j + 1), j - 1
        total += term
    total += _ZERO.union(term * j)
    return total if is_below else 1 - total


def _binomial_cdf(size: Value, count: Value, chance: Value) -> Value:
    """It falls as the chance grows."""
    n, k = (x.unique_fmpz() if isinstance(x, arb) else None for x in (size, count))
    p = span(chance)
    if n is None or k is None or not (0 <= n < _MOST_TRIALS and size == n and p.low >= 0 and p.high <= 1):
        return _EVERYTHING
    return hull(*(_binomial_at(int(n), int(k), end) for end in (p.low, p.high)))


def _power(base: Value, exponent: Value) -> Value:
    if span(base).low >= 0 and (span(base).low > 0 or span(exponent).low > 0):
        return _exp(exponent * _log(base))
    return base**exponent if isinstance(base, arb) and isinstance(exponent, arb) else _EVERYTHING


def _floor(x: Value) -> Value:
    return hull(span(x).low.floor(), span(x).high.floor())


def _at_most(x: Value, y: Value) -> bool | None:
    if isinstance(x, arb) and isinstance(y, arb):
        return True if x <= y else False if x > y else None
    x, y = span(x), span(y)
    return True if x.high <= y.low else False if x.low > y.high else None


def _not(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


def _and(left: bool | None, right: bool | None) -> bool | None:
    return False if left is False or right is False else left and right


def _equal(x: Any, y: Any) -> bool | None:
    if isinstance(x, Value):
        return _and(_at_most(x, y), _at_most(y, x))
    return None if x is None or y is None else x == y


def _is_integer(x: Value) -> bool | None:
    return None if isinstance(x, Span) else x.is_integer() or (None if x.contains_integer() else False)


def _choice(test: bool | None, then: Any, otherwise: Any) -> Any:
    if test is not None:
        return then if test else otherwise
    if not isinstance(then, Value):
        return None
    return hull(*(end for x in (span(then), span(otherwise)) for end in (x.low, x.high)))


#: The library's functions whose names an author may take for something else.
LENT_OPERATIONS: Operations = {"kl_upper": _kl_upper, "kl_lower": _kl_lower, "binomial_cdf": _binomial_cdf}
OPERATIONS: Operations = {
    **LENT_OPERATIONS,
    "numeral": ball_of,
    "add": operator.add, "mul": operator.mul, "inv": _inverse, "exp": _exp, "log": _log, "sqrt": _sqrt,
    "pi": arb.pi, "abs": _abs, "min": _extreme(min), "max": _extreme(max), "kl": _kl, "floor": _floor,
    "pow": _power, "rpow": _power, "if": _choice, "le": _at_most, "lt": lambda x, y: _not(_at_most(y, x)),
    "eq": _equal, "int": _is_integer, "not": _not, "and": _and, "true": lambda: True, "false": lambda: False,
    "or": lambda x, y: _not(_and(_not(x), _not(y))), "implies": lambda x, y: _not(_and(x, _not(y))),
}  # fmt: skip


def enclosure(term: Term, values: Values) -> Span:
    return span(Evaluation(OPERATIONS, values)[term])


def truth(formula: Term, values: Values) -> bool | None:
    return Evaluation(OPERATIONS, values)[formula]


def balls(values: Mapping[Var, Fraction]) -> dict[Var, Value]:
    return {variable: ball_of(value) for variable, value in values.items()}


def exactly(values: Mapping[Var, Fraction]) -> Point:
    """For the ties that no ball can settle, such as 0.05 <= 1/20."""
    return Point({variable: num(value) for variable, value in values.items()})
