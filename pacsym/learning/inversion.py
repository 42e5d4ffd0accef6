"""The inverses of the binary divergence, never on the wrong side of the truth.

Newton's method proposes a value. It is moved outward until Arb confirms that kl(q, p) >= c there,
which is enough because kl(q, p) grows as p leaves q (`kl_mono_right` in the library).
"""

import math
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from flint import arb, ctx

from pacsym.errors import InputError
from pacsym.kernel.precision import TURN, precision

Side = Literal["upper", "lower"]
_FLOAT_BITS, _STEPS = 128, 200
_ONE = arb(1)


def _distance(a: Any, b: Any, c: Any, tolerance: Any, maths: Any, keep: Callable[[Any], Any]) -> Any:
    """The u at which kl is c, when an outcome's chance shrinks from a to a exp(-u) and the other's is b.

    In u the divergence is convex and nearly linear far out, so Newton's method cannot stray.
    `maths` is `math` or `arb`, and `keep` drops what is known of the error."""
    if b == 0:
        return c / a
    near = maths.sqrt(2 * c) * maths.sqrt(a * b)
    if near < tolerance * min(a, b):
        return keep(near / a)
    move = near + 2 * c * (a - b) / 3  # two terms of its series
    if not 0 < move < a / 2:
        move = near
    u = keep(-maths.log1p(-move / a) if move < a / 2 else (c - b * maths.log(b)) / a)
    for _ in range(_STEPS):
        move = -a * maths.expm1(-u)
        growth = maths.log1p(move / b) if move < b else maths.log(b + move) - maths.log(b)
        step = keep((a * u - b * growth - c) * ((b + move) / move))
        if not step < u:
            break
        u = keep(u - step)
        if not abs(step) > tolerance * u:
            break
    return u


def _reaches(q: arb, p: arb, c: arb | float) -> bool:
    """Whether kl(q, p) >= c for certain, where 0 < p < 1."""
    rest = _ONE - q
    if not (q.is_zero() or rest.is_zero()):
        return q * (q / p).log() + rest * ((p - q) / (_ONE - p)).log1p() >= c
    return -((-p).log1p() if q.is_zero() else p.log()) >= c


def upper_inverse(q: arb, c: arb) -> arb:
    """An exact number not below sup {p : kl(q, p) <= c}, for exact q and c, at the working precision."""
    if not c > 0 or q >= 1:
        return min(q, arb(1))
    bits = ctx.prec
    u = _distance(1 - q, q, c, arb(2) ** (-bits // 2), arb, arb.mid)
    p = (q - (1 - q) * (-u).expm1()).upper()
    step = p * arb(2) ** (8 - bits)
    with precision(2 * bits):
        for _ in range(bits):
            if not (p := (p + step).upper()) < 1:
                break
            if p > q and _reaches(q, p, c):
                return p
            step *= 4
    return arb(1)


def _require_domain(q: float, c: float) -> None:
    if not (0 <= q <= 1 and c >= 0):
        remedy = "It needs 0 <= q <= 1 and c >= 0."
        raise InputError(f"kl_inverse has no value at q = {q!r}, c = {c!r}", None, remedy)


def _inverse(q: float, c: float, upper: bool) -> float:
    _require_domain(q, c)
    end = float(upper)
    if c == 0 or q == end or c > 1e6:
        return q if c == 0 else end
    if upper:
        p = q - (1 - q) * math.expm1(-_distance(1 - q, q, c, 1e-8, math, float))
    else:
        p = q * math.exp(-_distance(q, 1 - q, c, 1e-8, math, float))
    step = math.ulp(p) * (2 if upper else -2)
    while 0 < (p := p + step) < 1:
        if (p > q if upper else p < q) and _reaches(arb(q), arb(p), c):
            return p
        step *= 2
    return end


def _is_upper(side: str) -> bool:
    if side not in ("upper", "lower"):
        raise InputError(f"`side` cannot be {side!r}", None, 'Give "upper" or "lower".')
    return side == "upper"


def _arrays(q: Any, c: Any) -> tuple[np.ndarray, ...]:
    try:
        return np.broadcast_arrays(*(np.asarray(x).astype(float, casting="safe") for x in (q, c)))
    except (TypeError, ValueError):
        remedy = "Give floats, or arrays of them that broadcast together."
        raise InputError("kl_inverse cannot read its arguments as floats", None, remedy) from None


def kl_inverse(q: Any, c: Any, side: Side = "upper") -> Any:
    """The largest p with kl(q, p) <= c, rounded up; for side="lower" the smallest, rounded down.

    Floats, each taken at its exact binary value, give a float. Arrays broadcast, and give an array."""
    upper = _is_upper(side)
    if type(q) is float and type(c) is float:
        with TURN:  # `precision` would cost a quarter of the call.
            bits = ctx.prec
            try:
                ctx.prec = _FLOAT_BITS
                return _inverse(q, c, upper)
            finally:
                ctx.prec = bits
    q, c = _arrays(q, c)
    with precision(_FLOAT_BITS):
        values = [_inverse(a, b, upper) for a, b in zip(q.ravel().tolist(), c.ravel().tolist(), strict=True)]
    return np.reshape(values, q.shape) if q.ndim else values[0]


def _slopes(q: float, c: float, upper: bool) -> tuple[float, float]:
    _require_domain(q, c)
    a, b, sign = (1 - q, q, 1) if upper else (q, 1 - q, -1)
    if c == 0:
        return 1.0, sign * (0.0 if a == 0 else 1.0 if b == 0 else math.inf)
    u = _distance(a, b, c, 1e-8, math, float) if a and c <= 1e6 else math.inf
    rest, move = a * math.exp(-u), -a * math.expm1(-u)
    if rest == 0 or move == 0:
        return 0.0, 0.0
    by_c = rest * ((b + move) / move)
    return by_c * (u + math.log1p(move / b)) if b else math.inf, sign * by_c


def kl_inverse_derivatives(q: Any, c: Any, side: Side = "upper") -> tuple[Any, Any]:
    """The derivatives of `kl_inverse` in q and in c, for training on a bound. They are not certified."""
    upper, (q, c) = _is_upper(side), _arrays(q, c)
    pairs = [_slopes(a, b, upper) for a, b in zip(q.ravel().tolist(), c.ravel().tolist(), strict=True)]
    slopes = np.reshape(pairs, (*q.shape, 2))
    return (slopes[..., 0], slopes[..., 1]) if q.ndim else pairs[0]
