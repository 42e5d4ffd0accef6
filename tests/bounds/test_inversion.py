"""The kl inverse, the Gaussian divergence and the enclosures, against mpmath."""

import math
import random
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from flint import arb, ctx

import pacsym
from pacsym.kernel.terms import num
from pacsym.language.claims import read_claim
from pacsym.learning.decimals import down, exact, up
from pacsym.learning.enclosures import Span, enclosure
from pacsym.learning.inversion import upper_inverse
from pacsym.reals.refutation import Point

mp = mpmath.mp.clone()
mp.dps = 60
RISKS = [0.0, 5e-324, 1e-300, 1e-18, 1e-9, 0.001, 0.5, 0.999995, 1 - 1e-12, 1 - 2**-53, 1.0]
BUDGETS = [0.0, 5e-324, 1e-300, 1e-40, 1e-17, 1e-9, 0.01, 1.0, 36.0, 700.0, 1e5, 1e300, math.inf]


def kl(q, p):
    q, p = mp.mpf(q), mp.mpf(p)
    if q == p or p in (0, 1):
        return mp.mpf(0) if q == p else mp.inf
    return (q * mp.log(q / p) if q else 0) + ((1 - q) * mp.log1p((p - q) / (1 - p)) if q < 1 else 0)


def cases():
    draw = random.Random(0)
    yield from ((q, c) for q in RISKS for c in BUDGETS)
    yield from ((draw.random(), 10 ** draw.uniform(-6, 1)) for _ in range(400))
    yield from ((10 ** draw.uniform(-30, 0), 10 ** draw.uniform(-35, 2)) for _ in range(400))
    yield from ((1 - 10 ** draw.uniform(-16, 0), 10 ** draw.uniform(-35, 2)) for _ in range(400))


@pytest.mark.parametrize("side, end", [("upper", 1), ("lower", 0)])
def test_the_inverse_is_never_inside_the_truth_and_is_close_to_it(side, end):
    for q, c in cases():
        p = pacsym.kl_inverse(q, c, side)
        assert min(q, end) <= p <= max(q, end)
        assert p == end or kl(q, p) >= c, (q, c)
        inside = mp.mpf(p) + (1 - 2 * end) * (p * 1e-11 + 1e-300)
        assert (inside <= q if end else inside >= q) or kl(q, inside) <= c, (q, c)


def test_the_inverse_to_many_digits():
    for q, c in list(cases())[::7]:
        if c < math.inf:
            with ctx.workprec(150):
                mantissa, exponent = map(int, upper_inverse(arb(q), arb(c)).man_exp())
            with mp.workdps(400):
                p = mp.ldexp(mantissa, exponent)
                assert q <= p <= 1 and (p == 1 or kl(q, p) >= c), (q, c)
                assert (inside := p * (1 - mp.mpf(10) ** -38)) <= q or kl(q, inside) <= c, (q, c)


def test_arrays_broadcast():
    found = pacsym.kl_inverse(np.array([[0], [0.25]], np.float32), [0.1, 1, 2])
    assert found.shape == (2, 3) and found[1, 1] == pacsym.kl_inverse(0.25, 1)
    assert pacsym.kl_inverse([], 1).shape == (0,)


@pytest.mark.parametrize(
    "arguments",
    [(-0.1, 1), (1.1, 1), (0.5, -1e-300), (math.nan, 1), (0.5, math.nan), ("a", 1), (0.5, 1, "up")],
)
def test_bad_arguments_are_refused(arguments):
    for function in (pacsym.kl_inverse, pacsym.kl_inverse_derivatives):
        with pytest.raises(pacsym.InputError):
            function(*arguments)


@pytest.mark.parametrize("side", ["upper", "lower"])
def test_the_derivatives_match_differences(side):
    q, c, h = np.array([0.01, 0.3, 0.9]), np.array([0.002, 0.2, 0.05]), 1e-7
    for slope, (dq, dc) in zip(pacsym.kl_inverse_derivatives(q, c, side), ((h, 0), (0, h)), strict=True):
        change = pacsym.kl_inverse(q + dq, c + dc, side) - pacsym.kl_inverse(q - dq, c - dc, side)
        assert slope == pytest.approx(change / (2 * h), rel=1e-5)
    edges = pacsym.kl_inverse_derivatives(np.array(RISKS)[:, None], BUDGETS, side)
    assert not np.isnan(edges).any()


def test_the_gaussian_divergence_is_rounded_up():
    draw = np.random.default_rng(0)
    for scale in (1, 1e-9):
        mean, std = scale * draw.normal(size=50), 0.3 + scale * draw.random(50)
        ratios = [(mp.mpf(m) / 0.3, mp.mpf(s) / 0.3) for m, s in zip(mean, std, strict=True)]
        truth = mp.fsum((m * m + s * s - 1) / 2 - mp.log(s) for m, s in ratios)
        assert truth <= pacsym.gaussian_kl(mean, std, 0, 0.3) <= truth * (1 + 1e-15)
    assert pacsym.gaussian_kl(mean, std, mean, std) == 0
    assert pacsym.gaussian_kl(2**53 + 1, 1, 2**53, 1) == 0.5
    for bad in ((mean, -std, 0, 1), (mean, std[:, None], 0, 1), (math.nan, 1, 0, 1), (0, 1, 0, 0)):
        with pytest.raises(pacsym.InputError):
            pacsym.gaussian_kl(*bad)


@pytest.mark.parametrize(
    "text",
    ["kl(x, y)", "x / y - log(x)", "sqrt(x * y) + abs(x - y)", "min(x, y) * max(x, -y)", "x^y + cosh(x)",
     "floor(3 * x) - ceil(y) + 1 / (x - y)", "exp(-1 / x) * y^3"],
)  # fmt: skip
def test_a_range_holds_every_value_that_the_term_has(text):
    claim, draw = read_claim(f"{text} <= 0"), random.Random(1)
    term = claim.goal.term.operands[0]
    for _ in range(60):
        ends = {v: sorted(Fraction(draw.randint(-2, 10), 8) for _ in range(3)) for v in claim.variables}
        found = enclosure(term, {v: Span(arb(float(a)), arb(float(b))) for v, (a, _, b) in ends.items()})
        value = Point({v: num(three[1]) for v, three in ends.items()}).ball(term, 128)
        assert not (value < found.low or value > found.high), ends


def test_rounding_has_a_direction():
    assert (down(Fraction(2, 3), 3), up(Fraction(1, 3), 3), up(Fraction(1, 4))) == ("0.666", "0.334", "0.25")
    assert (up(Fraction(9999999, 10**7)), up(Fraction(1, 3 * 10**9), 2)) == ("1", "3.4e-10")
    assert [exact(x, "x") for x in (0.05, "5%", "1/20", " 5e-2", np.float32(0.05))] == [Fraction(1, 20)] * 5
    for bad in ("", "nan", math.inf, "1/0", "1e99999", True, "0,05", None, "1" * 2000):
        with pytest.raises(pacsym.InputError):
            exact(bad, "x")
