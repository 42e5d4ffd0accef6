"""Normal forms of numbers built from rationals, pi, exp, log and roots.

A ball cannot show that `log(6) - log(2) - log(3)` is zero; these forms can. Every rewriting is an
identity, so a form that cancels is zero. One that does not may still be zero. The caller vouches
that each operation is within its domain.
"""

import math
from collections.abc import Hashable, Iterable
from fractions import Fraction
from functools import reduce
from typing import Any

from flint import fmpz

from .evaluation import Operations

#: An atom is one of these tags and, in turn: an integer above 1, nothing, a monomial, a positive
#: atom, the items of a form, and any name for a number. Only a positive atom gets a fractional exponent.
INTEGER, PI, EXP, LOG, SUM, NAMED = range(6)
Atom = tuple[int, Any]
Monomial = frozenset[tuple[Atom, Fraction]]
Form = dict[Monomial, Fraction]

_MAX_BITS = 200_000
_MAX_PRODUCTS = 2_000
_UNIT: Monomial = frozenset()
_ONE = Fraction(1)


class TooLarge(Exception):
    """The form would not fit in reasonable memory."""


def rational(value: Fraction | int) -> Form:
    return {_UNIT: Fraction(value)} if value else {}


def as_rational(form: Form) -> Fraction | None:
    return form.get(_UNIT, Fraction(0)) if form.keys() <= {_UNIT} else None


def pi() -> Form:
    return _product([((PI, None), _ONE)])


def named(name: Hashable) -> Form:
    """A number of which nothing is known but that it is the same wherever it has this name."""
    return _product([((NAMED, name), _ONE)])


def add(*forms: Form) -> Form:
    total: Form = {}
    for form in forms:
        for monomial, coefficient in form.items():
            total[monomial] = total.get(monomial, 0) + coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def mul(left: Form, right: Form) -> Form:
    if len(left) * len(right) > _MAX_PRODUCTS:
        raise TooLarge
    return add(*(_product([*m, *n], a * b) for m, a in left.items() for n, b in right.items()))


def height(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _rational_power(value: Fraction, exponent: int) -> Fraction:
    if (height(value) - 1) * abs(exponent) > _MAX_BITS:
        raise TooLarge
    return value**exponent


def _product(factors: Iterable[tuple[Atom, Fraction]], coefficient: Fraction = _ONE) -> Form:
    """Whole powers of integers join the coefficient, and positive ones of sums are multiplied out."""
    exponents: dict[Atom, Fraction] = {}
    for atom, exponent in factors:
        exponents[atom] = exponents.get(atom, 0) + exponent
    sums: list[Form] = []
    for atom, exponent in exponents.items():
        whole = math.floor(exponent)
        if atom[0] == INTEGER:
            coefficient *= _rational_power(Fraction(atom[1]), whole)
            exponents[atom] -= whole
        elif atom[0] == SUM and whole > 0:
            if whole > 64:
                raise TooLarge
            sums += [dict(atom[1])] * whole
            exponents[atom] -= whole
    if height(coefficient) > _MAX_BITS:
        raise TooLarge
    return reduce(mul, sums, {frozenset(item for item in exponents.items() if item[1]): coefficient})


def _integer_factors(number: int) -> list[tuple[Atom, Fraction]]:
    """Into primes as far as that is quick. What is left over need not be prime."""
    factors = []
    for base, count in fmpz(number).factor_smooth(15) if number.bit_length() < 4000 else [(number, 1)]:
        base = int(base)
        while base > 1 and math.isqrt(base) ** 2 == base:
            base, count = math.isqrt(base), 2 * count
        factors.append(((INTEGER, base), Fraction(count)))
    return factors


def _is_positive(atom: Atom) -> bool:
    return atom[0] in (INTEGER, PI, EXP) or (atom[0] == LOG and atom[1][0] in (INTEGER, PI))


def _content_and_sum(form: Form) -> tuple[Fraction, Atom]:
    content = max(map(abs, form.values()))
    return content, (SUM, frozenset((monomial, c / content) for monomial, c in form.items()))


def _positive_factors(form: Form) -> list[tuple[Atom, Fraction]]:
    """A positive number as a product of powers of positive atoms."""
    (monomial, content), *rest = form.items()
    if rest or not all(_is_positive(atom) for atom, _ in monomial):
        content, atom = _content_and_sum(form)
        monomial = frozenset({(atom, _ONE)})
    below = [(atom, -count) for atom, count in _integer_factors(content.denominator)]
    return [*monomial, *_integer_factors(content.numerator), *below]


def power(form: Form, exponent: int) -> Form:
    if not form or not exponent:
        return rational(0 if exponent else 1)
    if len(form) == 1:
        ((monomial, content),) = form.items()
    else:
        content, atom = _content_and_sum(form)
        monomial = frozenset({(atom, _ONE)})
    return _product([(atom, k * exponent) for atom, k in monomial], _rational_power(content, exponent))


def sqrt(form: Form) -> Form:
    return {} if is_zero(form) else _product((atom, k / 2) for atom, k in _positive_factors(form))


def log(form: Form) -> Form:
    return add(
        *(
            {atom[1] if atom[0] == EXP else frozenset({((LOG, atom), _ONE)}): exponent}
            for atom, exponent in _positive_factors(form)
        )
    )


def exp(form: Form) -> Form:
    def base(monomial: Monomial) -> Atom:
        undone = [atom[1] for atom, exponent in monomial if atom[0] == LOG and exponent == 1]
        return undone[0] if undone and len(monomial) == 1 else (EXP, monomial)

    return _product((base(monomial), coefficient) for monomial, coefficient in form.items())


def is_zero(form: Form) -> bool:
    """True only if the number is zero. Denominators are cleared first."""
    while below := [(a, k) for monomial in form for a, k in monomial if a[0] == SUM and k < 0]:
        atom, exponent = min(below, key=lambda factor: factor[1])
        form = mul(form, {frozenset({(atom, Fraction(math.ceil(-exponent)))}): _ONE})
    return not form


OPERATIONS: Operations = {
    "numeral": rational, "pi": pi, "add": add, "mul": mul, "inv": lambda form: power(form, -1), "exp": exp,
    "log": log, "sqrt": sqrt,
}  # fmt: skip
