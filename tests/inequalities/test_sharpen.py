"""`pacsym.sharpen` gives two ends, each with its own verdict."""

from fractions import Fraction

import pytest

import pacsym


def test_the_constant_of_pinsker():
    bracket = pacsym.sharpen("kl(q,p) >= C*(q-p)^2", "C", ["0 <= q <= 1", "0 < p < 1"], timeout=300)
    assert (bracket.verdict, bracket.proved, bracket.refuted, bracket.beyond) == (
        "proved",
        "2",
        "2.0001",
        True,
    )
    assert (bracket.proof.verdict, bracket.refutation.verdict) == ("proved", "refuted")


def test_a_long_timeout_makes_up_for_a_slow_machine(stalling):
    bracket = pacsym.sharpen("x^2 + 1 >= c", "c", step="0.5", timeout=600)
    assert (bracket.proved, bracket.refuted, bracket.beyond) == ("1", "3/2", True)
    assert pacsym.prove("x^2 + 1 >= 1", timeout=10).verdict == "unknown"


def test_the_end_of_a_range():
    bracket = pacsym.sharpen("exp(x) <= 1 + x + x^2", "b", "x <= b", timeout=300)
    assert (bracket.proved, bracket.refuted, bracket.step) == ("1.7932", "1.7933", "0.0001")


def test_a_simple_fraction_is_found_exactly_from_above():
    bracket = pacsym.sharpen("x - 3*x^2/4 <= c", "c", step="0.01", timeout=300)
    assert (Fraction(bracket.proved), bracket.refuted) == (Fraction(1, 3), "0.33")


def test_an_integer_moves_by_one():
    bracket = pacsym.sharpen("n^2 >= 7*n + 1", "N", "n >= N", integer="N", timeout=300)
    assert (bracket.proved, bracket.refuted) == ("8", "7")


def test_no_boundary_is_unknown():
    bracket = pacsym.sharpen("x^2 <= c", "c")
    assert (bracket.verdict, bracket.proved, bracket.status) == ("unknown", None, 3)


@pytest.mark.parametrize(
    "arguments", [{"variable": "d"}, {"step": "0"}, {"step": "1e999999999"}, {"step": "x"}]
)
def test_bad_calls(arguments):
    with pytest.raises(pacsym.InputError):
        pacsym.sharpen(**{"claim": "x^2 >= c", "variable": "c", **arguments})
