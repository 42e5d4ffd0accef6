"""`derive`: each closed form is compared with the literature's, and nothing unproved is shown."""

import json

import pytest
import sympy

import pacsym
from pacsym import InputError
from pacsym.cli import main
from pacsym.deriving import proposals
from pacsym.deriving.worksheets import Worksheet, term

pytestmark = pytest.mark.usefixtures("searching")
POINT = {"K": 3, "n": 50, "t": 2, "v": 5, "b": 7, "a": 3, "mu": 4, "d": 2, "Rhat": "1/10", "KL": 6}
POINT |= {"delta": "1/20", "c": "1/3", "C": 2, "lam": "1/2"}


def derive(*arguments, **options):
    return pacsym.derive(*arguments, timeout=600, **options)


def value(text):
    names = {name: sympy.Rational(x) for name, x in POINT.items()}
    return pytest.approx(float(sympy.sympify(text.replace("lambda", "lam"), names)), rel=1e-12)


def positive(names):
    return [f"{name} > 0" for name in names.split()]


@pytest.mark.parametrize(
    ("given", "variable", "assumed", "at", "least"),
    [
        ("K/lambda + lambda/(8*n)", "lambda", positive("K n lambda"), "sqrt(8*n*K)", "sqrt(K/(2*n))"),
        ("mu*(exp(s) - 1) - s*(1 + d)*mu", "s", positive("mu d s"), "log(1+d)", "mu*(d - (1+d)*log(1+d))"),
        (
            "v*s^2/(2*(1 - b*s)) - s*t", "s", [*positive("t v b"), "0 < s < 1/b"],
            "(1 - 1/sqrt(1 + 2*b*t/v))/b", "-v/b^2*(1 + b*t/v - sqrt(1 + 2*b*t/v))",
        ),
        ("a*x + 1", "x", ["a > 0", "x >= 2"], "2", "2*a + 1"),
    ],
)  # fmt: skip
def test_the_least_value(given, variable, assumed, at, least):
    found = derive(given, minimise=variable, assume=assumed)
    assert found.verdict == "proved"
    assert (value(found.at), value(found.minimum)) == (value(at).expected, value(least).expected)


@pytest.mark.parametrize(
    ("given", "assumed"),
    [
        ("x^3 - 3*x", []),  # Its stationary points are only locally best.
        ("1/x", ["x > 0"]),  # Not attained.
        ("a*x^2 - x", []),  # It depends on the sign of a.
    ],
)
def test_no_least_value_is_claimed_where_there_is_none(given, assumed):
    found = derive(given, minimise="x", assume=assumed)
    assert (found.verdict, found.minimum, found.at, int(found.status)) == ("unknown", None, None, 3)


def test_a_wrong_proposal_gets_no_further_than_the_kernel(monkeypatch):
    wrong = proposals.Extreme(term("1"), term("1"))
    monkeypatch.setattr(
        Worksheet, "ask", lambda _, question, *__: [wrong] * (question is proposals.extremes) or None
    )
    monkeypatch.setattr(Worksheet, "seems_true", lambda *_: True)
    found = derive("x^2", minimise="x")
    assert (found.verdict, found.minimum, found.derivation) == ("unknown", None, None)


def test_a_condition_that_is_only_sufficient_is_no_bound():
    found = derive("n >= a*log(n) + b", solve="n", assume=positive("n a b"))
    assert found.bound is None and "only sufficient" in str(found)
    assert value(found.sufficient.removeprefix("n >= ")) == value("2*(a*log(2*a) + b - a)").expected


def test_the_posters_best_constant_needs_a_grid():
    found = derive("fast_rate_via_catoni", minimise="c")
    cost = "(KL + log(1/delta))"
    assert found.verdict == "proved" and "depends on the sample" in str(found)
    assert value(found.at) == value(f"sqrt({cost}/(2*n*Rhat))").expected
    assert value(found.minimum) == value(f"Rhat + sqrt(2*Rhat*{cost}/n) + {cost}/n").expected
    assert "theorem derived_grid" in found.derivation and "delta / k" in found.derivation


@pytest.mark.parametrize(
    ("mu", "assumed", "bound"),
    [
        ("lambda*(p - q)", ["lambda > 0"], "Rhat + lambda/8 + (KL + log(1/delta))/(lambda*n)"),
        (
            "-log(1 - p*(1 - exp(-C))) - C*q", ["C > 0"],
            "(1 - exp(-C*Rhat - (KL + log(1/delta))/n))/(1 - exp(-C))",
        ),
        ("2*(q - p)^2", [], "Rhat + sqrt((KL + log(2*sqrt(n)/delta))/(2*n))"),
    ],
)  # fmt: skip
def test_a_comparator_gives_its_known_bound(mu, assumed, bound):
    found = derive(comparator=mu, assume=assumed)
    assert found.verdict == "proved"
    assert value(found.bound.removeprefix("R <= ")) == value(bound).expected


def test_the_written_proof_verifies_and_overwrites_nothing(tmp_path, capsys):
    path = tmp_path / "best.pac"
    call = ["derive", "s*t - s^2/2", "--maximise", "s", "-o", str(path), "--timeout", "600"]
    assert main([*call, "--json"]) == 0
    assert json.loads(capsys.readouterr().out).items() >= {"at": "t", "maximum": "t^2 / 2"}.items()
    assert pacsym.verify(path).verdict == "proved"
    assert main(call) == 2
    assert main([*call, "--latex", "--force"]) == 0 and r"\frac{t^{2}}{2}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("given", "options", "cause"),
    [
        ("x^2", {}, "unclear"),
        ("x^2", {"minimise": "x", "solve": "x"}, "unclear"),
        ("x^2", {"minimise": "y"}, "y"),
        ("x <= 1", {"minimise": "x"}, "term|direction|way"),
        ("x^2", {"minimise": "x", "assume": ["x > 1", "x < 0"]}, "assumptions"),
        (None, {"comparator": "q^2"}, "not a comparator"),
        (None, {"comparator": "delta*(p - q)"}, "has a meaning"),
        ("catoni", {"minimise": "lambda"}, "no parameter"),
    ],
)
def test_bad_calls(given, options, cause):
    with pytest.raises(InputError, match=cause):
        derive(given, **options)
