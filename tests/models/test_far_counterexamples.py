"""Hypotheses about every real, long sums and large samples: each false step beside a true neighbour."""

import math
from fractions import Fraction
from random import Random

import pytest
from flint import fmpq

from pacsym.kernel.precision import precision
from pacsym.models import refute_by_climbing, tallies
from pacsym.models.drawing import distribution
from pacsym.models.exact import EXACT
from pacsym.models.reading import Reading
from pacsym.models.values import Tabulated, Unknown
from pacsym.numbers.signs import Stretch

TABLE = "given D : dist X, f : X -> real, n : nat"
CURVES = 250


def evaluate(result, masses, table, n=0):
    """The claim in exact arithmetic, or None if that cannot be told."""
    law, table = distribution(range(len(masses)), masses), Tabulated(tuple(map(fmpq, table.split())))
    values = {"D": law, "f": table, "n": n}
    reading = Reading({space: len(masses) for space in result.claim.sort_variables}, EXACT, 10**6)
    try:
        with precision(256):
            return reading.value(result.claim, {x: values[x.name] for x in result.variables})
    except Unknown:
        return None


SUBGAUSSIAN = "for all s: E[x ~ D] exp(s * f(x)) <= exp(s^2 / 2)"


@pytest.mark.parametrize(
    ("formula", "holds", "fails"),
    [
        ("for all t > 0: Pr[x ~ D](f(x) >= t) <= exp(-2 * t^2)", "0 588/1000", "0 589/1000"),
        ("for all t > 0: Pr[x ~ D](f(x) >= t) <= 2 / t^2", "0 2", "0 2000001/1000000"),
        ("for all t > 0: Pr[x ~ D](f(x) > t) <= 1 / (2 + t)", "0 0", "0 1/1000000"),
        ("for all d in (0, 1): with probability 1 - d over x ~ D: f(x) <= log(1 / d)", "0 69/100", "0 7/10"),
        (SUBGAUSSIAN, "-1 1", "-1001/1000 1001/1000"),
        (SUBGAUSSIAN, "-1/2 1/2", "-1/2 5001/10000"),
        ("for all s: log(E[x ~ D] exp(s * f(x))) <= s^2 / 2", "-1/2 1/2", "-1/2 51/100"),
        ("for all s in (0, 1): E[x ~ D] exp(s * f(x)) <= exp(s^2 / (1 - s))", "-1 1", "-2 2"),
        ("for all s >= 0: E[x ~ D] exp(s * f(x)) <= 1000 * exp(s)", "0 1", "0 101/100"),
        ("for all s: E[x ~ D] (f(x) - s)^2 > 0", "1/3 1/2", "1/3 1/3"),
    ],
)
def test_a_formula_about_every_real_is_decided(state, formula, holds, fails):
    result = state(f"{TABLE}\nshow {formula}")
    assert evaluate(result, (1, 1), holds) is True
    assert evaluate(result, (1, 1), fails) is not True


@pytest.mark.parametrize(
    "formula",
    [
        "for all t: t^2 != 2",
        "for all t > 0: exp(t) != 3",
        "for all t > 0: log(t) <= 1000",
        "for all t > 0: log(t) >= -1000",
        "for all t > 0: t^3 <= exp(t / 1000) + 1e9",
        "for all t: 1 / (t^2 - 2)^2 > 0",
        "for all t: exp(t) > 1e-300",
        "for all t: (t - sqrt(2))^2 >= 1e-60",
    ],
)
def test_a_failure_that_no_cut_meets_is_not_overlooked(state, formula):
    assert evaluate(state(f"show {formula}"), (1,), "0") is not True


def test_a_sign_along_a_stretch_is_the_sign_at_its_points():
    def curve(random, depth):
        if not depth:
            leaf = random.choice([None, None, fmpq(random.randint(-4, 4), random.randint(1, 3))])
            return lambda t: t if leaf is None else leaf
        op = random.choice(["add", "sub", "mul", "mul", "exp", "log", "sqrt", "inv"])
        a, b = curve(random, depth - 1), curve(random, random.randrange(depth))
        if op in ("add", "sub", "mul"):
            return lambda t: getattr(EXACT, op)(a(t), b(t))

        def value(t):
            sign = 1 if op == "exp" else EXACT.order(a(t), 0)
            return EXACT.function(op, a(t)) if sign > 0 or (sign and op == "inv") else a(t)

        return value

    random, decided = Random(0), 0
    ends = [-math.inf, *map(Fraction, (-2, -1, 0, "1/3", 1, 3)), math.inf]
    points = [fmpq(k, 7) + fmpq(1, 1000) for k in (-300, -21, -14, -10, -7, -3, 0, 2, 4, 7, 13, 21, 300)]
    with precision(128):
        for _ in range(CURVES):
            a, b, (low, high) = curve(random, 3), curve(random, 2), sorted(random.sample(ends, 2))
            try:
                t = EXACT.along(Stretch(low, high))
                sign = EXACT.order(a(t), b(t))
                found = {EXACT.order(a(x), b(x)) for x in points if low < float(x) < high}
            except Unknown:
                continue
            decided += 1
            assert found == {sign}
    assert decided > CURVES / 3


MEAN = "(sum[i = 1..n] f(S(i))) / n"


@pytest.mark.parametrize(
    ("body", "ignores_order"),
    [
        (f"({MEAN})^3", True),
        (f"sum[j = 1..n] |f(S(j)) - {MEAN}|", True),
        ("prod[i = 1..n] (1 + f(S(i)))", True),
        ("1[exists i in 1..n: f(S(i)) > 1]", True),
        ("sup[i in 1..n] f(S(i))", True),
        ("f(S(1))", False),
        ("f(S(n))", False),
        ("sum[i = 1..n] i * f(S(i))", False),
        ("sum[i = 2..n] f(S(i))", False),
        ("sum[i = 1..n - 1] f(S(i)) * f(S(i + 1))", False),
        ("sum[i = 1..n] sum[j = 1..i] f(S(j))", False),
        ("1[for all i in 2..n: f(S(i)) > 1]", False),
        ("1[for all i in 1..n with i < n: f(S(i)) > 1]", False),
        ("sum[i = 1..n] f(S[1 := S(2)](i))", False),
        ("E[T ~ D^n] sum[i = 1..n] f(S(i)) * f(T(i))", False),
    ],
)
def test_only_what_ignores_order_is_counted_by_tallies(state, monkeypatch, body, ignores_order):
    result = state(f"{TABLE}\nshow E[S ~ D^n] ({body}) <= 0")
    mean = result.claim.operands[0]
    over, function = mean.operands
    assert tallies.ignores_order(function, over.operands[1]) == ignores_order

    def value(smallest):
        monkeypatch.setattr(tallies, "SMALLEST", smallest)
        values = {"D": distribution(range(3), (1, 2, 4)), "f": Tabulated((0, 1, 3)), "n": 3}
        reading = Reading(dict.fromkeys(mean.sort_variables, 3), EXACT, 10**6)
        return reading.value(mean, {x: values[x.name] for x in result.variables})

    assert value(1) == value(100)


SAMPLE = "given D : dist Z, f : Z -> [0, 1], n : nat"
TAIL = """given D : dist X, f : X -> [-1, 1], m : nat, m >= 1
given for all t > 0: Pr[x ~ D](f(x) >= t) <= exp(-m * t^2)"""
#: A step with `#` in it, what makes it false, and what makes it true.
NEIGHBOURS = {
    "a long sum": ("given n : nat\nshow sum[i = 1..n] 1 / i^2 <= #", "1.62", "1.645"),
    "a rare point": (
        "given D : dist X, f : X -> [0, 1]\nshow E[x ~ D] f(x)^2 <= # * E[x ~ D] f(x)",
        "100 * (E[x ~ D] f(x))",
        "1",
    ),
    "a large sample": (
        f"{SAMPLE}, n >= 1\nshow E[S ~ D^n] ({MEAN} - E[z ~ D] f(z))^2 <= #",
        "10 / n^2",
        "1 / (4 * n)",
    ),
    "a constant in Hoeffding's inequality": (
        f"{SAMPLE}, n >= 50, 0 < delta < 1\n"
        f"show with probability 1 - delta over S ~ D^n: "
        f"E[z ~ D] f(z) <= {MEAN} + sqrt(log(1 / delta) / (# * n))",
        "5",
        "2",
    ),
    "a tail at every level": (f"{TAIL}\nshow Pr[x ~ D](# >= 1/2) <= exp(-m / 4)", "|f(x)|", "f(x)"),
    "a tail between the usual instances": (
        f"{TAIL}\nshow Pr[x ~ D](f(x) >= 0.37) <= exp(-m * #^2)",
        "0.6",
        "0.37",
    ),
    "an infimum over reals": ("given a > 0\nshow inf[t > 0] (a / t + t) >= # * sqrt(a)", "2.1", "2"),
    "a supremum that is bounded below": ("given a > 0\nshow # * sup[t in (0, 1)] (a * t) <= -a", "1", "-1"),
}


@pytest.mark.parametrize("name", NEIGHBOURS)
def test_the_false_neighbour_alone_is_refuted(state, name):
    step, *constants = NEIGHBOURS[name]
    false, true = (state(step.replace("#", constant)) for constant in constants)
    found = refute_by_climbing(false.premises, false.claim, tries=1000)
    assert found and found.kind == "false" and len(found.description) < 160
    assert refute_by_climbing(true.premises, true.claim, tries=300) is None


def test_a_long_sum_is_cut_to_the_first_that_fails(state):
    result = state("given n : nat\nshow sum[i = 1..n] 1 / i <= 4")
    assert (
        refute_by_climbing(result.premises, result.claim).description == "Take n = 31: left 4.027 > right 4."
    )


def test_a_subgaussian_hypothesis_is_met(refuted):
    step = f"given D : dist X, f : X -> [-1, 1]\ngiven {SUBGAUSSIAN}\nshow E[x ~ D] f(x)^2 <= 1/2"
    assert refuted(step, tries=400).values["f"] in ("(-1, 1)", "(1, -1)")
    assert refuted(step.replace("f(x)^2 <= 1/2", "f(x) <= 0"), tries=60) is None
