"""Arithmetic. Rational numbers are always exact; the subclasses differ in what they do with the rest."""

import math
from abc import ABC, abstractmethod
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from flint import fmpq

from .values import Unknown, Value

RATIONAL = frozenset({int, fmpq})
MAX_EXPONENT = 10**5


def rational(value: Fraction | fmpq | int) -> Value:
    """The number as an `int` if it is whole, and otherwise as an `fmpq`."""
    top, bottom = int(value.numerator), int(value.denominator)
    return top if bottom == 1 else fmpq(top, bottom)


def rationals(text: str) -> tuple[Value, ...]:
    return tuple(rational(fmpq(word)) for word in text.split())


def rounded(x: float, digits: int) -> Value:
    """A decimal of so many significant digits; or 0, for a number that is out of all scale."""
    if not 1e-9 < abs(x) < 1e9:
        return 0
    unit = fmpq(10) ** (math.floor(math.log10(abs(x))) + 1 - digits)
    return rational(round(x / float(unit)) * unit)


class Numbers(ABC):
    """Callers see to domains: `inv`, `log` and `sqrt` are given only arguments that lie in theirs."""

    #: Whether every answer is certain. If not, near ties count as ties, and a sample counts as the whole.
    rigorous: bool

    @abstractmethod
    def add(self, a: Value, b: Value) -> Value: ...

    @abstractmethod
    def mul(self, a: Value, b: Value) -> Value: ...

    @abstractmethod
    def pi(self) -> Value: ...

    @abstractmethod
    def _function(self, name: str, x: Value) -> Value:
        """`inv`, `exp`, `log` or `sqrt`, where the result is not plainly rational."""

    @abstractmethod
    def _order(self, a: Value, b: Value) -> int: ...

    @abstractmethod
    def _near(self, x: Value) -> int:
        """An integer within 1 of `x`."""

    def order(self, a: Value, b: Value) -> int:
        """The sign of `a - b`."""
        if type(a) in RATIONAL and type(b) in RATIONAL:
            return -1 if a < b else 0 if a == b else 1
        return self._order(a, b)

    def function(self, name: str, x: Value) -> Value:
        if type(x) in RATIONAL:
            if name == "inv":
                return fmpq(x.denominator, x.numerator)
            if name == "exp" and x == 0:
                return 1
            if name == "log" and x == 1:
                return 0
            if name == "sqrt":
                root = fmpq(math.isqrt(int(x.numerator)), math.isqrt(int(x.denominator)))
                if root * root == x:
                    return root
        if name == "exp" and (self.order(x, MAX_EXPONENT) > 0 or self.order(x, -MAX_EXPONENT) < 0):
            raise Unknown("a number is too large")
        return self._function(name, x)

    def sub(self, a: Value, b: Value) -> Value:
        return self.add(a, self.mul(-1, b))

    def div(self, a: Value, b: Value) -> Value:
        return self.mul(a, self.function("inv", b))

    def floor(self, x: Value) -> int:
        if type(x) in RATIONAL:
            return int(x.numerator // x.denominator)
        near = self._near(x)
        for k in (near + 1, near, near - 1):
            if self.order(k, x) <= 0 < self.order(k + 1, x):
                return k
        raise Unknown("a number is too large")

    def integer(self, x: Value) -> int | None:
        whole = self.floor(x)
        return whole if self.order(whole, x) == 0 else None

    def power(self, x: Value, k: int) -> Value:
        """`x^k` for a natural `k`."""
        if k * (fmpq(x).height_bits() if type(x) in RATIONAL else 1) > MAX_EXPONENT:
            raise Unknown("a number is too large")
        if k < 2:
            return x if k else 1
        half = self.power(x, k // 2)
        return self.mul(self.mul(half, half), x if k % 2 else 1)


class Floats(Numbers):
    """Machine numbers, for the search."""

    rigorous = False
    tolerance: Any = 1e-11
    library: Any = math

    def lift(self, x: Value) -> Any:
        return float(x)

    def add(self, a: Value, b: Value) -> Value:
        if type(a) in RATIONAL:
            return a + b if type(b) in RATIONAL else self.lift(a) + b if a != 0 else b
        return a + (self.lift(b) if type(b) in RATIONAL else b)

    def mul(self, a: Value, b: Value) -> Value:
        if type(a) in RATIONAL:
            return a * b if type(b) in RATIONAL else self.lift(a) * b if a != 0 else 0
        return a * b if type(b) not in RATIONAL else a * self.lift(b) if b != 0 else 0

    def pi(self) -> Value:
        return +self.library.pi

    def _function(self, name: str, x: Value) -> Value:
        x = self.lift(x) if type(x) in RATIONAL else x
        if name in ("log", "sqrt") and not x > 0:  # A near tie with zero, or an underflow.
            if name == "sqrt":
                return 0
            raise Unknown("a number is too small")
        return 1 / x if name == "inv" else getattr(self.library, name)(x)

    def _order(self, a: Value, b: Value) -> int:
        a, b = (self.lift(x) if type(x) in RATIONAL else x for x in (a, b))
        gap = a - b
        if gap - gap != 0:
            raise Unknown("a number is too large")
        return 0 if abs(gap) <= self.tolerance * (1 + abs(a)) else 1 if gap > 0 else -1

    def _near(self, x: Value) -> int:
        if not abs(x) * self.tolerance < 0.1:
            raise Unknown("a number is too large")
        return int(x)


class Digits(Floats):
    """mpmath, in a context of its own. Numbers that agree to `dps` digits are tied."""

    GUARD_DIGITS = 10

    def __init__(self, dps: int) -> None:
        import mpmath

        self.library = mpmath.mp.clone()
        self.library.dps = dps + self.GUARD_DIGITS
        self.tolerance = self.library.mpf(10) ** -dps
        self._quotient = lru_cache(4096)(lambda top, bottom: self.library.mpf(top) / bottom)

    def lift(self, x: Value) -> Any:
        return self._quotient(int(x.numerator), int(x.denominator))


FLOATS = Floats()
digits = cache(Digits)
