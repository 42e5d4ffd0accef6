"""Numbers in, exactly; numbers out, rounded in a stated direction."""

import math
import re
from contextlib import suppress
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from numbers import Integral, Real

from flint import arb

from pacsym.errors import InputError
from pacsym.syntax.limits import MAX_DIGITS

DEFAULT_DIGITS, MAX_OUTPUT_DIGITS = 6, 10_000
#: Text, or a number. A float stands for the decimal that it prints as.
Number = str | int | float | Fraction | Decimal

DECIMAL = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE]([+-]?\d+))?", re.ASCII)
_LONGEST = 10 ** (2 * MAX_DIGITS)
_FAR = 200_000  # binary orders of magnitude, beyond which a number is moved outward before it is written


def is_writable(value: Fraction) -> bool:
    """Whether it is no longer than a number within the limits can be."""
    return max(abs(value.numerator), value.denominator) <= _LONGEST


def exact(value: object, name: str) -> Fraction:
    """A decimal, a percentage, or a quotient of two decimals."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        value = Fraction(int(value))
    number = value if isinstance(value, Fraction) else _read(value, name)
    if number is None or not is_writable(number):
        raise InputError(f"`{name}` has more than {MAX_DIGITS:,} digits, or so large an exponent")
    return number


def _read(value: object, name: str) -> Fraction | None:
    """None if it is too large to try."""
    text = str(value).strip().replace("−", "-") if isinstance(value, str | Real | Decimal) else ""
    if len(text) > MAX_DIGITS:
        return None
    top, slash, bottom = (f"{text[:-1]}/100" if text.endswith("%") else text).partition("/")
    over, under = DECIMAL.fullmatch(top.strip()), DECIMAL.fullmatch(bottom.strip() if slash else "1")
    if over and under:
        if max(abs(int(over[1] or 0)), abs(int(under[1] or 0))) > MAX_DIGITS:
            return None
        with suppress(ZeroDivisionError):
            return Fraction(over[0]) / Fraction(under[0])
    raise InputError(f"`{name}` is not a number: {str(value)[:40]!r}", None, "Write it like 0.05 or 1/20.")


def require_digits(digits: object) -> int:
    if type(digits) is not int or not 1 <= digits <= MAX_OUTPUT_DIGITS:
        remedy = f"Give a whole number from 1 to {MAX_OUTPUT_DIGITS:,}."
        raise InputError(f"`digits` cannot be {digits!r}", None, remedy)
    return digits


def bits_for(digits: int) -> int:
    return 10 * digits // 3 + 64


def _rounded(value: Fraction, digits: int, rounding: str) -> str:
    context = Context(prec=digits, rounding=rounding, Emin=MIN_EMIN, Emax=MAX_EMAX)
    number = context.normalize(context.divide(Decimal(value.numerator), Decimal(value.denominator)))
    return format(number, "f" if -7 < number.adjusted() < 15 else "e").replace("e+", "e")


def as_fraction(ball: arb, outward: int) -> Fraction:
    """The upper end of a ball if `outward` is 1, and the lower if it is -1."""
    point = ball if ball.is_exact() else ball.upper() if outward > 0 else ball.lower()
    mantissa, exponent = map(int, point.man_exp())
    size = exponent + mantissa.bit_length()
    if size > _FAR:
        raise InputError("the value is too large to write down", None, "Check the inputs.")
    if size < -_FAR:
        return Fraction(outward if mantissa * outward > 0 else 0, 2**_FAR)
    return Fraction(mantissa << max(exponent, 0), 1 << max(-exponent, 0))


def up(value: Fraction | arb, digits: int = DEFAULT_DIGITS) -> str:
    """The least decimal of so many significant digits that is certainly not below the value."""
    return _rounded(as_fraction(value, 1) if isinstance(value, arb) else value, digits, ROUND_CEILING)


def float_above(ball: arb) -> float:
    value = float(ball.upper())
    return value if arb(value) >= ball else math.nextafter(value, math.inf)


def down(value: Fraction | arb, digits: int = DEFAULT_DIGITS) -> str:
    return _rounded(as_fraction(value, -1) if isinstance(value, arb) else value, digits, ROUND_FLOOR)


def plain(value: Fraction) -> str:
    """The value exactly: as a decimal if it has one, and else as a quotient."""
    text = up(value, 60)
    return text if Decimal(text) == value else str(value)
