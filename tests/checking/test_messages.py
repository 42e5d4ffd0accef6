"""What a failed step says beside its verdict: only what is true and of use."""

import pytest

import pacsym
from pacsym.language.modules import Loader
from pacsym.language.presentation import without_conditions
from pacsym.language.readback import show_term


@pytest.fixture
def checked(tmp_path):
    def check(text, quick=True):
        (tmp_path / "a.pac").write_text(text, encoding="utf-8")
        return pacsym.verify(f"{tmp_path / 'a.pac'}:a", quick=quick, cache=False, jobs=1)["a"]

    return check


def test_a_false_step_is_not_told_to_give_a_lemma_its_variables(checked):
    (step,) = checked("lemma a\n  given x : real\n  show x <= 0 by exp_zero, log_exp").steps
    assert step.verdict == "refuted" and not step.details


def test_a_false_step_is_not_told_to_add_a_hypothesis(checked):
    (step,) = checked("lemma a\n  given x > 0\n  show sqrt(x) + 1 <= sqrt(x) by log_tangent(x := -x)").steps
    assert step.verdict == "refuted" and "hypothesis" not in " ".join(step.details)


def test_a_variable_that_may_be_chosen_late_is_not_blamed(checked):
    text = """lemma a
  given D : dist X, f : X -> real, c : real, good: with probability 1/2 over x ~ D: f(x) <= c
  show with probability 1/2 over x ~ D: for all t > 0: f(x) <= 1 - t by good"""
    (step,) = checked(text.replace(", good:", "\n  given good:")).steps
    assert step.verdict == "refuted" and not step.details


def test_a_goal_is_shown_without_its_conditions(tmp_path):
    claim = (
        "with probability 1 - delta over S ~ D^n: for all Q with finite KL(Q, P): risk(Q) <= empirical(S, Q)"
    )
    text = f"use gibbs_setting\nlemma a\n  show {claim} and log(KL(Q, P)) < 1"
    result = Loader().load(tmp_path / "a.pac", text).visible["a"]
    assert "integrable" in show_term(result.conclusion, result.scope.locals)
    plain = without_conditions(result.conclusion, result.scope)
    assert show_term(plain, result.scope.locals) == f"{claim} and log(KL(Q, P)) < 1"


def test_the_numeric_check_says_how_far_it_went(checked):
    text = """lemma a
  given x : real
  show x^2 >= 0
proof
  have for all y: y^2 >= 0
  suppose x^2 < 0:
    have x = 1
  conclude by algebra
qed"""
    shown = " ".join(str(checked(text, quick=False)).split())
    assert "* A `for all` or `sup` over an infinite range was tried at a few values only." in shown
    assert "Not exercised, at line 7: no model that was tried satisfies the assumptions" in shown


def test_a_table_of_one_row_is_read_as_it_is_printed(checked):
    text = "erratum a\n  given f : (H, Z) -> real\n  show for all h, z: f(h, z) >= 0\n  model f = ((7, -3))"
    assert checked(text).counterexample.values["f"] == "((7, -3))"


def test_a_lemma_that_does_not_match_names_its_variables(checked):
    text = (
        "lemma a\n  given P : dist X, g : X -> [0, 1]\n  show (E[x ~ P] g(x))^2 <= E[x ~ P] g(x)^2 by jensen"
    )
    (step,) = checked(text).steps
    assert step.details[-1].endswith("`jensen(name := value)`, for any of mu, u, v, C, D.")


def test_a_union_bound_asks_for_its_events_first(checked):
    text = """lemma a
  given D : dist X, f : (real, H, X) -> real, k : nat, k >= 1
  show with probability 1/2 over x ~ D: for all j in 1..k, h: f(j, h, x) <= k by union_uniform"""
    (step,) = checked(text).steps
    assert "an event for each index" in step.details[0]


def test_a_quick_check_counts_what_it_passed_over(tmp_path):
    lemmas = (f"lemma a{k}\n  given x > 0\n  show log(x) <= x + {k} by log_tangent\n" for k in range(4))
    (tmp_path / "a.pac").write_text("".join(lemmas), encoding="utf-8")
    shown = str(pacsym.verify(str(tmp_path / "a.pac"), quick=True, cache=False, jobs=1))
    assert "results beneath these" in shown and "log_tangent" not in shown
