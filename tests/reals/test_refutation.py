"""Needles are found, confirmed and made simple; true claims are left alone."""

import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

from pacsym.kernel.terms import num
from pacsym.language.claims import read_claim
from pacsym.language.readback import show_term
from pacsym.numbers import exact
from pacsym.reals.refutation import QUICK, THOROUGH, Point, refute, satisfy

CORPUS = Path(__file__).parents[2] / "benchmarks" / "corpus"
ROWS = [
    json.loads(line)
    for name in ("inequalities", "traps", "classical")
    for line in (CORPUS / f"{name}.jsonl").read_text().splitlines()
]


def truth(text):
    return Point({}).truth(read_claim(text).goal.term)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("log(6) == log(2) + log(3)", True),
        ("sqrt(8) == 2*sqrt(2)", True),
        ("1/(1 + sqrt(2)) == sqrt(2) - 1", True),
        ("exp(1/2)^2 < e", False),
        ("8^(1/3) == 2", True),
        ("tanh(log(3)) == 4/5", True),
        ("kl(1/3, 1/3) > 0", False),
        ("kl(0, 0) == 0", True),
        ("floor(sqrt(2)^2) == 2", True),
        ("ceil(-1/2) == 0", True),
        ("(-1)^101 == -1", True),
        ("log(1 + exp(-1000)) > 0", True),
        ("9^9^9 > 10^300", True),
        ("sqrt((1 - sqrt(2))^2) == 1 - sqrt(2)", False),
        ("0*log(0) == 0", None),
        ("(1/0)^0 == 1", None),
        ("sqrt(-1e-900) >= 0", None),
        ("1/(log(4) - 2*log(2))^2 > 0", None),
        ("(-8)^(1/3) < 1", None),
        ("0^(-100) >= 0", None),
        ("kl(1/2, 0) >= 0", None),
        ("min(1, log(-1)) <= 1", None),
        ("exp(exp(exp(exp(100)))) < 0", None),
    ],
)
def test_truth_is_three_valued(text, expected):
    assert truth(text) is expected


def test_exact_forms_agree_with_balls():
    """Whatever is found to be rational lies in the ball that Arb gives independently."""
    generator, rationals = random.Random(1), 0
    shapes = [
        "(A+B)",
        "(A-B)",
        "(A*B)",
        "(A/B)",
        "(A*A)",
        "exp(A)",
        "log(A)",
        "sqrt(A)",
        "(A-A)",
        "exp(log(A))",
    ]
    shapes += ["(log(A*B)-log(A)-log(B))", "(sqrt(A*A)/A)", "(sqrt(A)*sqrt(B)/sqrt(A*B))", "((A+B)/(B+A))"]

    def expression(depth):
        if not depth:
            return generator.choice(["2", "3", "(-2)", "(1/2)", "12", "pi", "e"])
        return (
            generator.choice(shapes).replace("A", expression(depth - 1)).replace("B", expression(depth // 2))
        )

    for _ in range(400):
        point, value = Point({}), read_claim(f"{expression(3)} < 0").goal.term.operands[0]
        if point.ball(value, 256).is_finite() and (found := point.rational(value)) is not None:
            rationals += 1
            assert point.ball(value, 256).overlaps(point.ball(num(found), 256))
    assert rationals > 50


def test_huge_powers_are_not_multiplied_out():
    with pytest.raises(exact.TooLarge):
        exact.power(exact.rational(9), 9**9)


@pytest.mark.parametrize("row", [row for row in ROWS if row["truth"] == "false"], ids=lambda row: row["id"])
def test_false_claims_of_the_corpus_are_refuted(row):
    claim = read_claim(row["claim"], row["assume"], row["integer"])
    search = (refute(claim.hypotheses, claim.goal.term, work, simplest=False) for work in (QUICK, THOROUGH))
    point = Point(next(filter(None, search)).values)
    assert all(map(point.truth, claim.hypotheses)) and point.truth(claim.goal.term) is False


def test_true_claims_of_the_corpus_are_not():
    for row in (row for row in ROWS if row["truth"] == "true"):
        claim = read_claim(row["claim"], row["assume"], row["integer"])
        assert refute(claim.hypotheses, claim.goal.asserted, QUICK // 2) is None, row["id"]
        assert satisfy(claim.hypotheses) is not None, row["id"]


@pytest.mark.parametrize(
    ("text", "assume", "witness"),
    [
        ("x^2 >= x", [], ["1/2"]),
        ("exp(x - 1/3) > x + 2/3", [], ["1/3"]),
        ("(x^2 - 2)^2 > 0", ["x > 0"], ["sqrt(2)"]),
        ("exp(x) > 3*x + 3 - 3*log(3)", [], ["log(3)"]),
        ("kl(q, p) > 2*(q - p)^2", ["0 <= q <= 1", "0 < p < 1"], ["1/2", "1/2"]),
        ("sqrt(a) + sqrt(b) <= 1.414*sqrt(a + b)", ["a >= 0", "b >= 0"], ["1", "1"]),
        ("log(log(x)) <= 20", ["x >= 3"], None),
    ],
)
def test_witnesses_are_the_simplest(text, assume, witness):
    claim = read_claim(text, assume)
    values = refute(claim.hypotheses, claim.goal.term).values.values()
    assert all(value.size <= 9 for value in values)
    assert witness in (None, [show_term(value).replace(" ", "") for value in values])


def test_a_witness_near_a_tangency_is_still_small():
    claim = read_claim("kl(q, p) >= 2*(q - p)^2 + 0.45*(q - p)^4", ["0 <= q <= 1", "0 < p < 1"])
    values = refute(claim.hypotheses, claim.goal.term).values.values()
    assert all(Fraction(value.value).denominator <= 300 for value in values)


def test_integers_stay_integers():
    claim = read_claim("n^2 >= n", integer=["n"])
    assert refute(claim.hypotheses, claim.goal.term, QUICK) is None
