"""Each verdict, on a small file that deserves it."""

import json
import pickle
from fractions import Fraction

import pytest

import pacsym
from pacsym.checking import examination
from pacsym.checking.checker import Checker
from pacsym.checking.options import Options
from pacsym.kernel import rules
from pacsym.proofs.ledger import Unsound

# Fermat's theorem for cubes: true, and beyond the prover.
HARD = "given a, b, c : int, a > 0, b > 0\n  show a^3 + b^3 != c^3"
CHAIN = """
    lemma square
      given x : real
      show 2 * x <= x^2 + 1
    theorem main
      given x > 0
      show 2 * x <= x^2 + 2
    proof
      2 * x <= x^2 + 1   by square
        <= x^2 + 2
    qed
"""


def test_proved_with_every_step_sampled(check):
    outcome = check(CHAIN, dps=1000)
    assert (outcome.verdict, outcome.status) == ("proved", 0)
    assert [step.line for step in outcome["main"].steps] == [8, 9, 10]
    assert outcome["main"].step(8).by == ("square",)
    assert all(step.numeric.models > 0 and step.numeric.dps == 1000 for step in outcome["main"].steps)


def test_a_false_step_does_not_refute_a_true_theorem(check):
    main = check(CHAIN.replace("<= x^2 + 1   by square", "<= x^2"))["main"]
    assert (main.verdict, main.status, main.counterexample) == ("conditional", 1, None)
    assert [step.verdict for step in main.steps[:2]] == ["refuted", "proved"]
    assert 0 < Fraction(main.step(8).counterexample.values["x"]) < 2
    assert "paper.pac:8: refuted: this step is false" in str(main)
    assert "fails at line 8" in main.message


def test_a_false_theorem_is_said_to_be_false(check):
    main = check(CHAIN.replace("x^2 + 2", "x^2"))["main"]
    assert (main.verdict, main.step(9).verdict) == ("refuted", "refuted")
    assert "statement itself is false" in main.message and main.counterexample


def test_a_needle_is_found(check):
    outcome = check("theorem t\n  given 0 <= q <= 1, 0 < p < 1\n  show kl(q, p) >= 2.001 * (q - p)^2")
    assert outcome.verdict == "refuted"


def test_undefined(check):
    result = check("theorem t\n  given x : real\n  show x / x = 1")["t"]
    assert (result.verdict, result.status, result.counterexample.values) == ("undefined", 1, {"x": "0"})
    assert "x != 0" in str(result)


def test_vacuous_supports_nothing(check):
    outcome = check("theorem t\n  given x > 1, x < 0\n  show x = 7")
    assert (outcome.verdict, outcome.status) == ("vacuous", 1)


@pytest.mark.parametrize(
    "kind, verdict, named",
    [("assume", "conditional", "assumed"), ("lemma", "unknown", "unproved")],
)
def test_what_rests_on_the_unproved_is_conditional_all_the_way_up(check, kind, verdict, named):
    outcome = check(f"{kind} hard\n  {HARD}\nlemma middle\n  {HARD} by hard\ntheorem top\n  {HARD} by middle")
    top = outcome["top"]
    assert (outcome["hard"].verdict, top.verdict, outcome.status) == (verdict, "conditional", 3)
    assert getattr(top, named) == ("hard",) and top.uses[-2:] == ("hard", "middle")
    assert "`hard`" in top.message and top.steps[-1].verdict == "conditional"


def test_a_false_assumption_is_refuted(check):
    outcome = check("assume wrong\n  given x : real\n  show x <= x^2")
    assert (outcome.verdict, outcome.status) == ("refuted", 1)


def test_an_erratum_must_be_refuted(check):
    outcome = check("erratum wrong\n  given x : real\n  show x <= x^2\nerratum right\n  show 1 < 2")
    assert [(r.verdict, r.expected, r.status) for r in outcome.requested] == [
        ("refuted", "refuted", 0),
        ("proved", "refuted", 1),
    ]


def test_a_model_line_is_confirmed_not_trusted(check):
    text = "erratum e1\n  given x : real\n  show x <= x^2\n  model x = "
    assert check(text + "3/7")["e1"].counterexample.values == {"x": "3/7"}
    assert check(text + "5")["e1"].counterexample.values != {"x": "5"}
    with pytest.raises(pacsym.InputError, match="not a variable"):
        check(text + "1, y = 2")


def test_quick_proves_nothing_and_looks_no_further(load):
    results = load("lemma a\n  given x > 0\n  show log(x) <= x by log_tangent")
    outcome = Checker(Options(quick=True, jobs=1)).check(results.values())
    assert [(result.name, result.verdict) for result in outcome.results] == [("a", "conditional")]
    assert outcome["a"].steps[0].numeric is None


def test_a_kernel_proof_of_a_falsehood_is_a_loud_error(check, monkeypatch):
    monkeypatch.setattr(rules.solver, "check", lambda script, effort: rules.Answer.UNSAT)
    monkeypatch.setattr("pacsym.proofs.script.is_vacuous", lambda *arguments: False)
    with pytest.raises(Unsound, match="paper.pac:3"):
        check("theorem t\n  given x : real\n  show x <= x^2 - 1234 * x", cache=False)


def test_a_crash_in_the_search_is_unknown(check, monkeypatch):
    monkeypatch.delenv("PACSYM_DEBUG", raising=False)
    monkeypatch.setattr(examination, "attempt", lambda *_: 1 / 0)
    result = check("theorem t\n  show 1 < 2", cache=False)["t"]
    assert result.verdict == "unknown" and "ZeroDivisionError" in result.message


def test_results_are_plain_data_with_no_truth_value(write):
    outcome = pacsym.verify(write(CHAIN) + ":main", jobs=1)
    assert pickle.loads(pickle.dumps(outcome)) == outcome
    data = json.loads(json.dumps(outcome.to_json()))
    assert data["schema"] == 1 and data["results"][0]["hypotheses"] == ["x > 0"]
    assert "x^{2}" in outcome._repr_latex_()
    for result in (outcome, outcome["main"], outcome["main"].steps[0]):
        with pytest.raises(TypeError):
            bool(result)


def test_the_finiteness_that_a_hypothesis_absorbs_is_shown(check):
    result = check(
        "assume t\n  given D : dist X, f : X -> real, E[x ~ D] f(x) > 1\n  show E[x ~ D] f(x) > 0"
    )["t"]
    assert result.absorbed == ("f integrable under D",) and "f integrable under D" in str(result)
