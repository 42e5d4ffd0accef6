"""The sign that a normal form keeps while its one unknown runs over an open interval.

Ends are fractions, or infinite, and Arb rounds them outward. So a tie at an end, such as that of
`cosh(s)` and `exp(s^2 / 2)` at 0, is seen to be one, and derivatives settle what happens beside it.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, reduce
from math import inf
from typing import Any

from flint import arb, fmpq

from pacsym.kernel.precision import precision

from . import exact
from .exact import EXP, INTEGER, LOG, NAMED, PI, SUM, Atom, Form, Monomial

End = Any  # a `Fraction`; or the float `inf`, with its sign, which takes no part in arithmetic
Ends = tuple[End, End]
_ZERO, _ONE = Fraction(0), Fraction(1)
_BITS, _DERIVATIVES, _MAX_TERMS = 64, 5, 40
_LARGE = Fraction(500)  # `exp` is not told from 0 or from infinity beyond this


@dataclass(eq=False)
class Stretch:
    """The name of a number that lies strictly between two ends."""

    low: End
    high: End
    #: The places inside it at which some sign was seen to change.
    roots: list[Fraction] = field(default_factory=list)


class _Singular(Exception):
    """The form may have no value at the one point that was asked about."""


def sign(form: Form) -> int | None:
    """1 or -1, if the form has one unknown, a `Stretch`, and certainly has that sign all along it.

    The caller vouches that each operation that made the form is within its domain all along."""
    names = {name for monomial in form for atom, _ in monomial for name in _names(atom)}
    if len(names) != 1 or not isinstance(stretch := names.pop(), Stretch):
        return None
    with suppress(exact.TooLarge, _Singular), precision(_BITS):
        return _sign(form, stretch, _DERIVATIVES)
    return None


def _names(atom: Atom) -> Iterator[object]:
    tag, inside = atom
    if tag == NAMED:
        yield inside
    elif tag == LOG:
        yield from _names(inside)
    elif tag in (EXP, SUM):
        monomials = [inside] if tag == EXP else [monomial for monomial, _ in inside]
        yield from (name for monomial in monomials for part, _ in monomial for name in _names(part))


def _alone(atom: Atom, exponent: int = 1) -> Form:
    return exact.mul({frozenset({(atom, Fraction(exponent))}): _ONE}, exact.rational(1))


def _sign(form: Form, x: Stretch, depth: int) -> int | None:
    if not form or len(form) > _MAX_TERMS:
        return None
    whole = x.low, x.high
    if found := _sign_of_ends(_added(form, whole)):
        return found
    unknown, constant = next(iter(exact.named(x))), frozenset[Any]()
    if unknown in form and form.keys() <= {unknown, constant}:
        root = -form.get(constant, _ZERO) / form[unknown]
        if x.low < root < x.high:
            x.roots.append(root)
            return None
        return 1 if (root <= x.low) == (form[unknown] > 0) else -1
    signs = {_term_sign(monomial, c, x, depth) for monomial, c in form.items()}
    if len(signs) == 1 and (found := signs.pop()):
        return found
    for monomial, rest in _quotients(form, whole):
        if found := _sign_of_ends(_added(rest, whole)):
            return found * (_term_sign(monomial, _ONE, x, depth) or 0) or None
    return (_without_log(form, x, depth - 1) or _by_slope(form, x, depth - 1)) if depth else None


def _sign_of_ends(ends: Ends) -> int | None:
    return 1 if ends[0] > 0 else -1 if ends[1] < 0 else None


def _term_sign(monomial: Monomial, coefficient: Fraction, x: Stretch, depth: int) -> int | None:
    result = 1 if coefficient > 0 else -1
    for atom, exponent in monomial:
        if atom[0] in (INTEGER, PI, EXP) or exponent.denominator > 1:
            continue
        inside = exact.add(_alone(atom[1]), exact.rational(-1)) if atom[0] == LOG else _alone(atom)
        if not (found := _sign(inside, x, depth)):
            return None
        result *= found if exponent % 2 else 1
    return result


def _without_log(form: Form, x: Stretch, depth: int) -> int | None:
    """`log(a) + b` has the sign of `a - exp(-b)`."""
    logs = [(m, a) for m in form for a, k in m if len(m) == k == 1 and a[0] == LOG and a[1][0] == SUM]
    if len(logs) != 1:
        return None
    ((monomial, atom),) = logs
    rest = {m: -c / form[monomial] for m, c in form.items() if m != monomial}
    found = _sign(exact.add(_alone(atom[1]), exact.mul(exact.rational(-1), exact.exp(rest))), x, depth)
    return found and (found if form[monomial] > 0 else -found)


def _by_slope(form: Form, x: Stretch, depth: int) -> int | None:
    """What is monotone, and moves away from zero from one end, keeps that sign."""
    if not (slope := _sign(_derivative(form), x, depth)):
        return None
    for end, result in ((x.low, slope), (x.high, -slope)):
        with suppress(_Singular):
            if abs(end) != inf and all(y * result >= 0 for y in _added(form, (end, end))):
                return result
    return None


def _derivative(form: Form) -> Form:
    parts = []
    for monomial, c in form.items():
        for atom, k in monomial:
            tag, inside = atom
            if tag == EXP:
                parts.append(exact.mul({monomial: c * k}, _derivative({inside: _ONE})))
            elif tag in (NAMED, SUM, LOG):
                inner = (
                    exact.rational(1) if tag == NAMED else _derivative(_alone(inside if tag == LOG else atom))
                )
                inner = exact.mul(inner, _alone(inside, -1)) if tag == LOG else inner
                parts.append(exact.mul(exact.mul({monomial: c * k}, _alone(atom, -1)), inner))
    return exact.add(*parts)


# Enclosures, on the inside of an interval or at one point


def _quotients(form: Form, x: Ends) -> Iterator[tuple[Monomial, Form]]:
    """Towards infinity one term outgrows the rest. Each that is never zero, and the form divided by it."""
    if len(form) > 1 and inf in (-x[0], x[1]) and not x[0] < 0 < x[1]:
        for monomial in form:
            if all(atom[0] in (INTEGER, PI, EXP, NAMED) for atom, _ in monomial):
                yield monomial, exact.mul(form, exact.power({monomial: _ONE}, -1))


def _enclosure(form: Form, x: Ends) -> Ends:
    found = [_added(form, x)]
    found += [_times(_monomial(monomial, x), _added(rest, x)) for monomial, rest in _quotients(form, x)]
    return max(low for low, _ in found), min(high for _, high in found)


def _added(form: Form, x: Ends) -> Ends:
    terms = [_times((c, c), _monomial(monomial, x)) for monomial, c in form.items()]
    lows, highs = [low for low, _ in terms], [high for _, high in terms]
    return -inf if -inf in lows else sum(lows, _ZERO), inf if inf in highs else sum(highs, _ZERO)


def _times(a: Ends, b: Ends) -> Ends:
    def product(p: End, q: End) -> End:
        if type(p) is type(q) is Fraction:
            return p * q
        return _ZERO if 0 in (p, q) else inf if (p > 0) == (q > 0) else -inf

    corners = [product(p, q) for p in a[: 1 + (a[0] is not a[1])] for q in b]
    return min(corners), max(corners)


@lru_cache(1024)
def _monomial(monomial: Monomial, x: Ends) -> Ends:
    """Its exponentials are taken as one, so that their exponents can cancel."""
    exponent = {atom[1]: k for atom, k in monomial if atom[0] == EXP}
    factors = [_power(_atom(atom, x), k, x) for atom, k in monomial if atom[0] != EXP]
    factors += [_exp(_enclosure(exponent, x))] if exponent else []
    return reduce(_times, factors, (_ONE, _ONE))


def _atom(atom: Atom, x: Ends) -> Ends:
    tag, inside = atom
    if tag == INTEGER:
        return Fraction(inside), Fraction(inside)
    if tag == PI:
        return _ends(arb.pi())
    if tag == LOG:
        return _log(_monomial(frozenset({(inside, _ONE)}), x), x)
    return x if tag == NAMED else _enclosure(dict(inside), x)


def _power(base: Ends, k: Fraction, x: Ends) -> Ends:
    if k.denominator > 1:
        return _exp(_times((k, k), _log(base, x)))
    if abs(k) > _MAX_TERMS:
        raise exact.TooLarge
    low, high = sorted(end ** abs(k.numerator) for end in base)
    low = _ZERO if k % 2 == 0 and base[0] < 0 < base[1] else low
    if k > 0:
        return low, high
    if low <= 0 <= high and x[0] == x[1]:
        raise _Singular
    if low < 0 < high:
        return -inf, inf
    return (
        -inf if high == 0 else _ZERO if high == inf else 1 / high,
        inf if low == 0 else _ZERO if low == -inf else 1 / low,
    )


def _exp(ends: Ends) -> Ends:
    low, high = ends
    return (
        _ZERO if low < -_LARGE else _ends(_ball(min(low, _LARGE)).exp())[0],
        inf if high > _LARGE else _ends(_ball(max(high, -_LARGE)).exp())[1],
    )


def _log(ends: Ends, x: Ends) -> Ends:
    low, high = ends
    if high <= 0 or (low <= 0 and x[0] == x[1]):
        raise _Singular
    return (
        -inf if low <= 0 else _ends(_ball(low).log())[0],
        inf if high == inf else _ends(_ball(high).log())[1],
    )


def _ball(value: Fraction) -> arb:
    return arb(fmpq(value.numerator, value.denominator))


def _ends(ball: arb) -> Ends:
    low, high = (int(m) * Fraction(2) ** int(e) for m, e in (ball.lower().man_exp(), ball.upper().man_exp()))
    return low, high
