"""Steps with no reason. Each true one has a false twin, whose search no model may cut short."""

import pytest

from pacsym import models
from pacsym.kernel import rules
from pacsym.kernel.formulas import add, div, le
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import num, var
from pacsym.language.modules import Loader
from pacsym.reals.arithmetic import Arithmetic
from pacsym.resources import library_files
from pacsym.tactics import steps

UNIT = "D : dist X, f, g : X -> [0, 1]"
SAMPLE = "D : dist Z, n : nat, n >= 1, f : Z -> [0, 1]"
FAMILY = "G : X -> prop, (exists x: G(x)), f, g : X -> [0, 1]"
#: The hypotheses, a true claim, and the replacement that makes it false.
TWINS = {
    "tangents": (UNIT, "E[x ~ D] sqrt(f(x) + 1) <= sqrt(E[x ~ D] f(x) + 1)", ("<=", ">=")),
    "normal form": (
        UNIT,
        "E[x ~ D] (f(x) - E[y ~ D] f(y))^2 = E[x ~ D] f(x)^2 - (E[x ~ D] f(x))^2",
        ("^2 - (", "^2 + ("),
    ),
    "cauchy-schwarz": (
        UNIT,
        "(E[x ~ D] (f(x) * g(x)))^2 <= (E[x ~ D] f(x)^2) * E[x ~ D] g(x)^2",
        ("g(x)^2", "g(x)^3"),
    ),
    "exchange": (
        "P : dist X, Q : dist Y, f : (X, Y) -> [0, 1]",
        "E[x ~ P] E[y ~ Q] f(x, y)^2 = E[y ~ Q] E[x ~ P] f(x, y)^2",
        ("E[x ~ P] f(x, y)^2", "(E[x ~ P] f(x, y))^2"),
    ),
    "independence": (SAMPLE, "E[S ~ D^n] prod[i = 1..n] f(S(i)) = (E[z ~ D] f(z))^n", ("S(i)", "S(1)")),
    "telescoping": (
        "n : nat, a : real -> real",
        "sum[i = 1..n] (a(i) - a(i - 1)) = a(n) - a(0)",
        ("a(0)", "a(1)"),
    ),
    "summation": (
        "n : nat, r, u : real -> real, for all t in 1..n: r(t) <= u(t + 1) - u(t)",
        "sum[t = 1..n] r(t) <= u(n + 1) - u(1)",
        ("u(n + 1)", "u(n)"),
    ),
    "descent": (FAMILY, "exp(sup[x in G] (f(x) * g(x))) <= exp(sup[x in G] f(x))", ("* g", "+ g")),
    "tuning": ("x : real, K >= 0, for all t > 0: x <= K / t + t", "x <= 2 * sqrt(K)", ("2 * sqrt", "sqrt")),
    "retrieval": (UNIT, "log(E[x ~ D] exp(-f(x))) <= -E[x ~ D] f(x) + 1/8", ("1/8", "1/9")),
    "weights": (
        "n : nat, w : real -> [0, 1], a : real -> [1, 5], sum[i = 1..n] w(i) = 1",
        "sum[i = 1..n] w(i) * log(a(i)) <= log(sum[i = 1..n] w(i) * a(i))",
        ("<=", ">="),
    ),
    "norms": (
        "d : nat, u, v : real -> real",
        "sqrt(sum[i = 1..d] (u(i) - v(i))^2) <= sqrt(sum[i = 1..d] u(i)^2) + sqrt(sum[i = 1..d] v(i)^2)",
        ("^2) + ", "^2) - "),
    ),
    "cancelling": (
        f"{UNIT}, c > 0",
        "log(1 + c) * E[x ~ D] sqrt(f(x) + 1) <= log(1 + c) * sqrt(E[x ~ D] f(x) + 1)",
        ("log(1 + c)", "log(c)"),
    ),
    "events": (
        "D : dist X, A, B : X -> prop, (with probability 1 - d over x ~ D: A(x)), "
        "with probability 1 - d over x ~ D: B(x)",
        "with probability 1 - 2 * d over x ~ D: A(x) and B(x)",
        ("2 * d", "d"),
    ),
    "integrability": (
        "D : dist X, f, g : X -> real, finite E[x ~ D] f(x)^2, finite E[x ~ D] g(x)^2",
        "finite E[x ~ D] (f(x) * g(x))",
        ("f(x) *", "f(x)^2 *"),
    ),
}


def lemma(given, claim):
    return f"lemma step\n  given {given}\n  show {claim}\n"


@pytest.mark.parametrize("method", TWINS)
def test_a_true_step_needs_no_reason(failures, method):
    given, claim, _ = TWINS[method]
    assert not failures(lemma(given, claim))


@pytest.mark.parametrize("method", TWINS)
def test_its_false_twin_is_not_derived(failures, monkeypatch, method):
    monkeypatch.setattr(steps, "is_false", lambda *_: False)
    monkeypatch.setattr(models, "fails_somewhere", lambda *_: False)
    monkeypatch.setattr(steps, "UNAIDED", steps.UNAIDED[:2])
    for name, work in (("FIRST_WORK", 20), ("LATER_WORK", 20), ("GENERAL_WORK", 200)):
        monkeypatch.setattr(steps, name, work)
    given, claim, change = TWINS[method]
    assert change[0] in claim
    assert failures(lemma(given, claim.replace(*change)))


def test_a_step_follows_from_a_false_one_before_it(failures):
    text = lemma(UNIT, "E[x ~ D] sqrt(f(x) + 1) <= sqrt(3/2)") + "proof\n  have E[x ~ D] f(x) <= 1/2\n"
    assert list(failures(text + "  E[x ~ D] sqrt(f(x) + 1) <= sqrt(E[x ~ D] f(x) + 1)\nqed\n")) == [5]


def test_of_several_conditions_the_one_that_failed_is_named(failures):
    given = "D : dist X, f : X -> [0, 1], a, b : real, for all x: f(x) >= a"
    text = lemma(given, "E[x ~ D] exp(f(x) - E[y ~ D] f(y)) <= exp((b - a)^2 / 8)")
    (failure,) = failures(text + "    by hoeffding_lemma(s := 1, a := a, b := b)\n").values()
    assert failure.kind == "premise"
    assert {variable.name for variable in failure.goal.free} == {"D", "f", "b"}


def test_a_guess_that_cannot_hold_is_not_shown(failures):
    earlier = "assume smaller\n  given f : real -> real, x < y\n  show f(x) < f(y)\n"
    (failure,) = failures(earlier + lemma("f : real -> real, t : real", "f(t) < f(t) by smaller")).values()
    assert failure.kind != "premise" or len(set(failure.goal.operands)) > 1


def test_a_normal_form_with_conditions_of_definedness_is_a_rule_like_any_other(failures):
    given = "P : dist H, rho : H -> [1/2, 2], E[h ~ P] rho(h) = 1"
    claim = "KL(tilt(P, rho), P) <= log(2)"
    assert not failures(lemma(given, claim))
    assert failures(lemma(given, claim.replace("log(2)", "0")))


@pytest.mark.parametrize(("divisor", "is_proved"), [("n - 1", True), ("n + 1", False)])
def test_a_quotient_is_chained_to_another_without_a_look_inside_its_terms(failures, divisor, is_proved):
    cost = "(K + 2 * log(j) + log(pi^2 * n / (6 * d)))"
    given = f"n >= 8, j >= 1, 0 < d <= 1, K : real, x >= 0, x <= {cost} / n"
    assert is_proved != bool(failures(lemma(given, f"x <= {cost} / ({divisor})")))


def test_what_a_normal_lemma_says_besides_its_equation_rewrites_nothing(failures):
    both = "(for all y >= 0: sqrt(y) <= 1 + y) and sqrt(x^2) = |x|"
    earlier = f"lemma roots [normal]\n  given x : real\n  show {both}\n"
    given, claim, _ = TWINS["tangents"]
    assert not failures(earlier + lemma(given, claim))


@pytest.mark.parametrize(("shift", "is_proved"), [(-1, True), (1, False)])
def test_algebra_knows_the_quotients_of_its_facts_too(shift, is_proved):
    x, c, n = (var(name, REAL) for name in "xcn")
    facts = [rules.assume(fact) for fact in (le(num(8), n), le(num(0), x), le(x, div(c, n)))]
    visible = Loader().load(library_files()["reals"]).visible
    arithmetic = Arithmetic(lambda name: visible[name].cited if name in visible else None)
    assert is_proved == bool(arithmetic.by_algebra(le(x, div(c, add(n, num(shift)))), facts))
