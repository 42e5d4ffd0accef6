"""The classes do what a user of SymPy expects, and what is built of them can be checked."""

import mpmath
import pytest
import sympy
from sympy import Rational, Sum, exp, log

import pacsym
from pacsym.symbolic import (
    KL,
    Draws,
    Exists,
    Expectation,
    FiniteLaw,
    ForAll,
    Probability,
    Supremum,
    WithProbability,
    kl,
)

x, y, a, p = sympy.symbols("x y a p", real=True)
D, f, S, i = sympy.Symbol("D"), sympy.Function("f"), sympy.IndexedBase("S"), sympy.Symbol("i", integer=True)
COIN, FAIR = FiniteLaw({0: 1 - p, 1: p}), FiniteLaw({0: Rational(1, 2), 1: Rational(1, 2)})
BINDERS = [
    Expectation(x, D, x * y),
    Probability(x, D, x > y),
    Supremum(x, x < 1, x * y),
    ForAll(x, x > y),
    Exists(x, x > y),
    WithProbability(x, D, a, x > y),
]


@pytest.mark.parametrize("whole", BINDERS, ids=lambda whole: type(whole).__name__)
def test_a_bound_variable_is_neither_free_nor_replaced_nor_captures(whole):
    assert y in whole.free_symbols and x not in whole.free_symbols
    assert whole.subs(x, 1) == whole
    moved = whole.subs(y, x)
    assert x in moved.free_symbols and moved.variable != x
    assert type(whole).__name__ not in sympy.latex(whole) + sympy.pretty(whole)


def test_calculus_goes_under_a_mean():
    mean = Expectation(x, D, a * f(x) + (x + y) ** 2)
    assert mean.diff(a) == Expectation(x, D, f(x)) and mean.diff(x) == 0
    first, second = Expectation(x, D, x), Expectation(x, D, x**2)
    assert mean.expand() == a * Expectation(x, D, f(x)) + second + 2 * y * first + y**2
    assert Expectation(x, COIN, x).diff(p) == 1  # The law depends on it too.
    assert sympy.simplify(kl(a, p).diff(p) - kl(a, p).rewrite(log).diff(p)) == 0


def test_a_finite_law_is_written_out():
    assert sympy.expand(Expectation(S, Draws(COIN, 3), Sum(S[i], (i, 1, 3)) ** 2).doit()) == 3 * p + 6 * p**2
    assert sympy.expand(Probability(S, Draws(COIN, 2), Sum(S[i], (i, 1, 2)) >= 1).doit()) == 2 * p - p**2
    assert KL(FiniteLaw({1: 1}), FAIR).doit() == log(2) and KL(FAIR, FiniteLaw({1: 1})).doit() == sympy.oo
    with pytest.raises(ValueError, match="add up to 1"):
        FiniteLaw({0: 1, 1: 1})


def test_numbers_come_at_any_precision():
    term = kl(0, p) + Expectation(x, COIN, exp(x))
    with mpmath.workdps(80):
        third = mpmath.mpf(1) / 3
        exact = -mpmath.log(1 - third) + 1 - third + third * mpmath.e
        assert abs(sympy.lambdify(p, term, "mpmath")(third) - exact) < 1e-75
        assert abs(term.subs(p, Rational(1, 3)).evalf(80) - exact) < 1e-75


def test_a_theorem_takes_values_and_its_steps_keep_their_hypotheses(tmp_path):
    path = tmp_path / "own.pac"
    path.write_text("theorem own\n  given t > 2\n  show t < t^2\nproof\n  t < 2 * t\n    < t^2\nqed\n")
    result = pacsym.verify(path)["own"]
    (t,) = result.to_sympy().free_symbols
    assert result.to_sympy().subs(t, 3) is sympy.true
    premise, claim = result.step(6).to_sympy().args
    assert premise.subs(t, 1) is sympy.false and claim.doit() == (2 * t < t**2)
    path.write_text("theorem own\n  given t > 3\n  show t < t^2\n")
    with pytest.raises(pacsym.InputError, match="changed"):
        result.to_sympy()


def test_a_chain_has_a_verdict_for_each_link():
    checked = pacsym.check([x <= exp(x) - 1, exp(x) - 1 <= x + x**2])["statement"]
    assert [step.verdict for step in checked.steps[:2]] == ["proved", "refuted"]
    assert checked.verdict != "proved"


def test_a_mean_of_an_arbitrary_function_is_not_taken_to_exist():
    mean = Expectation(x, D, f(x))
    assert pacsym.check(sympy.Le(mean, mean + 1, evaluate=False)).verdict != "proved"


@pytest.mark.parametrize(
    ("claim", "cause"),
    [([x <= y, a <= p], "not a chain"), ([x <= y, y >= a], "one way"), (x <= 0.5, "(?i)float")],
)
def test_what_cannot_be_checked_is_refused(claim, cause):
    with pytest.raises(pacsym.InputError, match=cause):
        pacsym.check(claim)
