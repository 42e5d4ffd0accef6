"""`pacsym.prove`: its verdicts, what it refuses to believe, and its limits."""

import dataclasses
import functools
import random
import time
from fractions import Fraction

import mpmath
import pytest
import sympy

import pacsym
from pacsym.checking.checker import Checker
from pacsym.checking.findings import unchecked
from pacsym.checking.recollection import Recollection
from pacsym.inequalities import library, proving, settling
from pacsym.kernel import rules
from pacsym.kernel.sorts import Refused
from pacsym.language.claims import read_claim, to_sympy
from pacsym.proofs.ledger import Unsound
from pacsym.reals.conflicts import conflict
from pacsym.reals.prover import Proof
from pacsym.sentences import Sentence

COIN = ["0 <= q <= 1", "0 < p < 1"]


def test_pinsker_is_proved_with_a_readable_proof():
    decision = pacsym.prove("kl(q, p) >= 2*(q - p)^2", COIN, timeout=60)
    assert decision.verdict == "proved" and "derivative" in str(decision)
    assert "logarithm" in decision.axioms and r"\mathrm{kl}" in decision.latex().replace(
        "operatorname", "mathrm"
    )


def test_a_refutation_shows_the_sides_as_they_were_written():
    decision = pacsym.prove("-1 < n^2 >= n", "0 < n < 1")
    assert (decision.verdict, dict(decision.witness)) == ("refuted", {"n": "1/2"})
    assert (decision.left, decision.right) == ("0.25", "0.5") and "n^2 >= n fails" in str(decision)


@pytest.mark.parametrize(
    ("claim", "assume", "blame", "witness"),
    [
        ("x/x == 1", [], "x / x", {"x": "0"}),
        ("0*sqrt(x) == 0", [], "sqrt(x)", {"x": "-1"}),
        ("1/(x^2 - 2)^2 > 0", ["x > 0"], "1 / (x^2 - 2)^2", {"x": "sqrt(2)"}),
        ("x > 0", ["log(x) > 0", "x >= 0"], "log(x)", {"x": "0"}),
        ("x != 0", ["x*(1/x) == 1"], "1 / x", {"x": "0"}),
        ("x >= 0", ["sqrt(x)^2 == x", "sqrt(x) >= 0"], "sqrt(x)", {"x": "-1"}),
    ],
)
def test_undefined_names_the_part(claim, assume, blame, witness):
    decision = pacsym.prove(claim, assume)
    assert (decision.verdict, decision.blame, dict(decision.witness)) == ("undefined", (blame,), witness)


def test_the_order_of_assumptions_does_not_matter():
    assert pacsym.prove("y > 0", ["y > 1/(1/x)", "1/x > 0", "x != 0"], timeout=60).verdict == "proved"


def test_vacuous_names_only_the_assumptions_that_conflict():
    decision = pacsym.prove("x > 0", ["x < y", "z > 0", "y < x"])
    assert (decision.verdict, decision.blame) == ("vacuous", ("x < y", "y < x"))


@pytest.mark.parametrize(
    ("assume", "integer"),
    [
        (["2 <= y <= 2 - 1/10^30"], ""),
        (["2 <= y", "y <= 2 - 1e-900"], ""),
        (["y != 1", "1 <= y <= 1"], ""),
        (["0 < n < 1"], "n"),
        (["2*n = 2*m + 1"], "nm"),
        (["x = n/2", "y = x + 1/4", "y = m"], "nm"),
        (["3*n + 5*m = 7", "n >= 0", "m >= 0"], "nm"),
        (["0 < ceil(y) < 1"], ""),
        (["max(x, y) <= 1", "y >= 1 + 1e-40"], ""),
        (["exp(y) >= 2", "exp(y) <= 2 - 1e-50"], ""),
        (["(x + 1)*y >= 1", "y*x + y <= 1 - 1e-40"], ""),
        (["y >= pi", "y <= 3.14159265358979323846264338327950288"], ""),
    ],
    ids=str,
)
def test_a_linear_conflict_is_vacuous_with_no_budget_at_all(monkeypatch, assume, integer):
    monkeypatch.setattr(proving, "_CONFLICT_SECONDS", 600)
    decision = pacsym.prove("0 <= 1", [*assume, "z > 0"], list(integer), timeout=0.001)
    assert (decision.verdict, decision.blame) == ("vacuous", decision.assumptions[:-1])


@pytest.mark.parametrize(
    ("assume", "integer"),
    [(["2 <= y <= 2 + 1e-900"], ""), (["0 < n < 1"], ""), (["2*n = 3*m + 1"], "nm"), (["0 < n <= 1"], "n")],
    ids=str,
)
def test_a_narrow_escape_is_no_conflict(assume, integer):
    claim = read_claim("0 <= 1", assume, list(integer))
    assert conflict([formula.term for formula in claim.assumptions], claim.integers, library.lemma) is None


def test_sharpen_and_audit_see_a_narrow_conflict():
    bracket = pacsym.sharpen("y <= c", "c", "2 <= y <= 2 - 1e-30")
    assert (bracket.verdict, bracket.status, bracket.to_json()["blame"]) == (
        "vacuous",
        1,
        ["2 <= y <= 2 - 1e-30"],
    )
    assert pacsym.audit("R <= 1", ["0.1 <= delta <= 0.1 - 1e-30"]).verdict == "vacuous"


def test_sympy_relationals_go_in_and_come_out():
    x = sympy.Symbol("x", real=True)
    decision = pacsym.prove(x**2 >= x, [x >= 1])
    assert decision.verdict == "proved"
    assert decision.to_sympy() == sympy.Implies(sympy.Le(1, x), sympy.Le(x, x**2))


def test_a_decision_is_frozen_and_has_no_truth_value():
    decision = pacsym.prove("x_1^2 > 0")
    with pytest.raises(TypeError):
        bool(decision)
    with pytest.raises(dataclasses.FrozenInstanceError):
        decision.verdict = "proved"
    assert "$x_{1}" in decision._repr_markdown_()
    assert decision == pacsym.prove("x_1^2 > 0")


@pytest.mark.parametrize(
    "forge",
    [
        rules.assume,
        lambda goal: rules.postulate("gap", goal),
        lambda goal: rules.postulate(library.results()["exp_pos"].key, goal),
        lambda goal: rules.reflexivity(goal),
    ],
    ids=["hypothesis", "gap", "misquoted lemma", "other conclusion"],
)
def test_a_prover_that_cheats_is_caught(monkeypatch, forge):
    monkeypatch.setattr(settling, "prove", lambda goal, *_: Proof(forge(goal), Sentence(("Trust me.",))))
    with pytest.raises((Unsound, Refused)):
        settling.settle(read_claim("exp(x) > x"), 10)


@pytest.fixture
def lost_checks(monkeypatch):
    """A checker of its own, in which no lemma can be checked until the patch that it yields is undone."""
    monkeypatch.setattr(library, "_checker", functools.cache(Checker))
    with monkeypatch.context() as patch:
        patch.setattr(Recollection, "recall", lambda *_: unchecked("It was killed."))
        yield patch


def test_a_lemma_that_does_not_verify_proves_nothing_until_it_is_checked_again(lost_checks):
    decision = pacsym.prove("exp(x) > 0")
    assert decision.verdict == "unknown" and "exp_pos" in str(decision)
    lost_checks.undo()
    assert pacsym.prove("exp(x) > 0").verdict == "proved"


@pytest.mark.parametrize("verdict", ["proved", "vacuous"])
def test_a_verdict_without_a_basis_does_not_stand(monkeypatch, verdict):
    monkeypatch.setattr(proving, "_find", lambda *_: settling.Settlement(verdict))
    assert pacsym.prove("x > 0").verdict == "unknown"


@pytest.mark.parametrize("trouble", ["time.sleep(3600)", "1 / 0"], ids=["hang", "crash"])
def test_a_search_in_trouble_is_unknown(monkeypatch, in_worker, trouble):
    monkeypatch.delenv("PACSYM_DEBUG", raising=False)
    in_worker(f"import time, pacsym.inequalities.settling as s; s.prove = lambda *_: {trouble}")
    assert pacsym.prove("x^2 >= 0", timeout=0.5).verdict == "unknown"


def test_the_timeout_counts_from_the_start_of_the_call(monkeypatch):
    monkeypatch.setattr(proving, "call_started", lambda: time.monotonic() - 600)
    decision = pacsym.prove("cosh(x) <= exp(x^2/2)", timeout=600)
    assert decision.verdict == "unknown" and decision.seconds >= 600


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf"), "3", True])
def test_a_timeout_is_a_positive_number(timeout):
    with pytest.raises(pacsym.InputError):
        pacsym.prove("x^2 >= 0", timeout=timeout)


def gap(text, values):
    """Right minus left of `a <= b`, by mpmath, which takes no part in any verdict."""
    relation = to_sympy(read_claim(text).goal.term)
    symbols = [sympy.Symbol(name, real=True) for name in values]
    numbers = [
        mpmath.mpf(sympy.N(to_sympy(read_claim(f"{v} <= 0").goal.term.operands[0]), 300))
        for v in values.values()
    ]
    return sympy.lambdify(symbols, relation.rhs - relation.lhs, "mpmath")(*numbers)


def random_claim(generator):
    """On 0 < x <= 3, 0 < y <= 3. Each expression is positive, so all have values."""

    def positive(depth):
        if not depth:
            return generator.choice(["x", "x", "y", "1", "2", "(1/3)"])
        shape = generator.choice(
            ["(A + B)", "(A*B)", "(A/B)", "sqrt(A)", "exp(-A)", "log(1 + A)", "max(A, B)"]
        )
        return shape.replace("A", positive(depth - 1)).replace("B", positive(depth - 1))

    return f"{positive(generator.randint(1, 2))} <= {positive(generator.randint(1, 2))}"


TIGHT = [
    "1 + (x - 1) <= exp(x - 1)",
    "log(x) <= x - 1",
    "2*sqrt(x*y) <= x + y",
    "log(x) <= x/y + log(y) - 1",
    "2*(x - 1)/(x + 1)*(x - 1) <= log(x)*(x - 1)",
    "cosh(x - 1/7) <= exp((x - 1/7)^2/2)",
]


@pytest.mark.parametrize("seed", range(36))
def test_proved_meets_no_counterexample_and_refuted_rechecks(seed):
    generator, perturbed = random.Random(seed), seed < 12
    nudge = f" - 1e-{generator.choice([3, 9, 40])}"
    claim = TIGHT[seed % len(TIGHT)] + nudge if perturbed else random_claim(generator)
    decision = pacsym.prove(claim, ["0 < x <= 3", "0 < y <= 3"], timeout=30 if perturbed else 2)
    assert decision.verdict in (["refuted"] if perturbed else ["proved", "refuted", "unknown"])
    with mpmath.workdps(300):
        if decision.verdict == "refuted":
            assert gap(claim, decision.witness) < 0
            assert all(
                gap("0 <= x", {"x": v}) > 0 <= gap("x <= 3", {"x": v}) for v in decision.witness.values()
            )
        for _ in range(20 if decision.verdict == "proved" else 0):
            point = {name: Fraction(generator.randint(1, 30), generator.choice([10, 10**4])) for name in "xy"}
            assert gap(claim, point) >= -(mpmath.mpf(10) ** -250)
