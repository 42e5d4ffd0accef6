"""Rigorous arithmetic, for confirming counterexamples.

Arb tells two different numbers apart, and can never show two equal. So an irrational number also
carries a normal form, and `log(4) - 2 * log(2)` comes out as exactly 0.
"""

import math
import operator
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from flint import arb

from pacsym.numbers import exact, signs

from .numbers import RATIONAL, Numbers, rational
from .values import Unknown, Value

MAX_MONOMIALS = 64


@dataclass(frozen=True)
class Enclosed:
    """The items of a normal form, and a ball that contains its value. A NaN ball says nothing."""

    items: frozenset[tuple[exact.Monomial, Fraction]]
    ball: arb = field(compare=False)


def ball(x: Value) -> arb:
    return arb(x) if type(x) in RATIONAL else x.ball


def _form(x: Value) -> exact.Form:
    return (
        exact.rational(Fraction(int(x.numerator), int(x.denominator)))
        if type(x) in RATIONAL
        else dict(x.items)
    )


def atom(name: Hashable, enclosure: arb) -> Enclosed:
    return Enclosed(frozenset(exact.named(name).items()), enclosure)


def _applied(name: str, on_balls: Callable[..., arb], *operands: Value) -> Value:
    """A result whose form would be long gets a name instead."""
    forms, enclosure = [_form(x) for x in operands], on_balls(*map(ball, operands))
    sizes = sorted(map(len, forms))
    with suppress(exact.TooLarge):
        if name != "mul" or sizes[0] < 2 or sizes[0] * sizes[1] <= MAX_MONOMIALS:
            form = exact.OPERATIONS[name](*forms)
            if (value := exact.as_rational(form)) is not None:
                return rational(value)
            if len(form) <= 4 * MAX_MONOMIALS:
                return Enclosed(frozenset(form.items()), enclosure)
    return atom((name, *operands), enclosure)


class Exact(Numbers):
    """Works at Arb's current precision. A comparison that it cannot settle raises `Unknown`."""

    rigorous = True

    def add(self, a: Value, b: Value) -> Value:
        return a + b if type(a) in RATIONAL and type(b) in RATIONAL else _applied("add", operator.add, a, b)

    def mul(self, a: Value, b: Value) -> Value:
        return a * b if type(a) in RATIONAL and type(b) in RATIONAL else _applied("mul", operator.mul, a, b)

    def pi(self) -> Value:
        return _applied("pi", arb.pi)

    def function(self, name: str, x: Value) -> Value:
        """A number that ranges widely need not be small, since its `exp` is never written out."""
        is_wide = type(x) not in RATIONAL and not x.ball.rad() < 1
        return self._function(name, x) if is_wide else super().function(name, x)

    def _function(self, name: str, x: Value) -> Value:
        return _applied(name, (lambda y: 1 / y) if name == "inv" else getattr(arb, name), x)

    def _order(self, a: Value, b: Value) -> int:
        gap = ball(a) - ball(b)
        if gap > 0 or gap < 0:
            return 1 if gap > 0 else -1
        difference = 0 if a == b else self.sub(a, b)
        if type(difference) in RATIONAL:
            return self.order(difference, 0)
        if sign := signs.sign(_form(difference)):
            return sign
        with suppress(exact.TooLarge):
            if exact.is_zero(_form(difference)):
                return 0
        raise Unknown("two numbers are too close to tell apart")

    def _near(self, x: Value) -> int:
        if not abs(x.ball) < 2**200:
            raise Unknown("a number is too large")
        return int(x.ball.mid().floor().unique_fmpz())

    def either(self, a: Value, b: Value) -> Value:
        """A number that is `a` or `b`, without saying which."""
        return a if a == b else atom(("either", object()), ball(a).union(ball(b)))

    def anything(self, low: Value | None, high: Value | None) -> Value:
        """A number of which nothing is known but these bounds."""
        bounded = low is not None and high is not None
        return atom(("any", object()), ball(low).union(ball(high)) if bounded else arb.nan())

    def along(self, stretch: signs.Stretch) -> Value:
        """A number that runs over the stretch. A comparison is settled only if it is the same all along."""
        if math.inf in (-stretch.low, stretch.high):
            return atom(stretch, arb.nan())
        return atom(stretch, ball(rational(stretch.low)).union(ball(rational(stretch.high))))


EXACT = Exact()
