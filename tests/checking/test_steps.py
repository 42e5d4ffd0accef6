"""The steps of a proof are searched for, remembered, told and cancelled one by one."""

from contextlib import suppress

import pytest

import pacsym
from pacsym.checking import examiner
from pacsym.checking.checker import Checker
from pacsym.checking.listening import Listener
from pacsym.checking.notes import Notes
from pacsym.checking.options import Options
from pacsym.kernel import rules
from pacsym.kernel.formulas import FALSE
from pacsym.language.readback import show_term
from pacsym.logic.budget import Budget, in_time
from pacsym.project.watch import Stale, Watch
from pacsym.proofs import attempt, ledger, tasks

PROOF = """
    define f(x) = sup[y in [0, 1]] x * y
    assume grows
      given x >= 2
      show f(x) >= 2
    theorem t
      given a >= 2, b >= 1
      show f(a) + b >= 3
    proof
      have first: f(a) >= 2 by grows
      have second: b^3 >= 1
      have third: f(a) + b >= 3 by first
    qed
"""
MIXED = """
    lemma wrong
      given x > 0
      show x >= 1
    theorem t
      given x > 0, D : dist X, f : X -> [0, 1]
      show 2 * x <= x^2 + 2
    proof
      have big: x >= 2
      have x^2 >= 4 by big
      have log(x - 1) <= x
      have E[z ~ D] f(z) <= 1
      have x + 1 >= 2 by wrong
      have for all y >= x: y > 0
        fix y >= x
        have y + 1 > 1
      2 * x <= x^2 + 1
        <= x^2 + 2
    qed
    theorem counted
      given n : nat
      show sum[i = 1..n] 1 = n
    proof
      have n + 1 > 0
      induction n
      case 0:
        conclude by sum_empty
    qed
"""


class Ears(Listener):
    def __init__(self):
        self.steps, self.ends = [], []

    def step(self, key, line, step):
        self.steps += [] if step is None else [(key.rpartition(":")[2], step)]

    def end(self, result):
        self.ends.append(result)


@pytest.fixture
def searched(monkeypatch):
    """The claims that are searched for."""
    goals, search = [], tasks.Task.search

    def spy(task):
        goals.extend([show_term(task.claims[0].claim)] * (not task.is_definedness))
        return search(task)

    monkeypatch.setattr(tasks.Task, "search", spy)
    return goals


@pytest.fixture
def edited(check, searched, own_cache):
    """Checks a text, and then the same after an edit. Gives the claims that the second check searched for."""

    def edited(text, old, new):
        check(text)
        searched.clear()
        warm, again = check(text.replace(old, new)), [*searched]
        assert old in text and warm.requested == check(text.replace(old, new), cache=False).requested
        return again

    return edited


def test_an_edit_costs_only_its_own_step(edited):
    assert edited(PROOF, "  have second", "  have a^2 >= 4\n      have second") == ["a^2 >= 4"]


def test_a_step_is_searched_for_again_if_a_fact_that_it_used_is_gone(edited):
    assert edited(PROOF, "first: f(a) >= 2", "first: f(a) >= 1") == ["f(a) >= 1", "f(a) + b >= 3"]


def test_or_if_a_result_that_it_cited_has_changed(edited):
    assert edited(PROOF, "show f(x) >= 2", "show f(x) >= 0") == ["f(a) >= 2"]


def test_or_a_hypothesis(edited):
    assert "b^3 >= 1" in edited(PROOF, "b >= 1", "b >= 1/2")


def test_a_remembered_step_falls_with_the_step_that_it_used(check, own_cache):
    text = "theorem t\n  given x >= 3\n  show x^2 >= 4\nproof\n  have a: x >= 2\n  have x^2 >= 4 by a\nqed"
    assert check(text).verdict == "proved"
    outcome = check(text.replace("x >= 3", "x >= 1"))
    assert [step.verdict for step in outcome["t"].steps] == ["refuted", "conditional", "conditional"]


def test_a_step_of_one_case_does_not_serve_another(check):
    branches = "  case x >= 1:\n    have x^2 >= x\n  case x < 1:\n    have x^2 >= x\n"
    outcome = check(f"theorem t\n  given x : real\n  show x^2 >= x\nproof\n{branches}qed")
    assert [outcome["t"].step(line).verdict for line in (6, 8)] == ["proved", "refuted"]


def test_a_failure_is_remembered_while_a_later_line_is_edited(edited):
    assert edited(PROOF.replace("b^3 >= 1", "b^3 >= 2"), "qed", "  have b > 0\n    qed")[0] == "b > 0"


def test_the_ledger_takes_no_step_that_it_did_not_admit(load):
    result = load("theorem t\n  given x >= 3\n  show x^2 >= 4")["t"]
    attempt(result, solver=(first := Notes(result)))
    tried = attempt(result, solver=(second := Notes(result, first.latest())))
    assert not ledger.admit(tried.theorem, result, second.admitted).gap
    (step,) = second.admitted
    for theorem, admitted in (
        (tried.theorem, {}),
        (rules.postulate(step.name, FALSE), second.admitted),
    ):
        with pytest.raises(ledger.Unsound):
            ledger.basis_of(theorem, result, admitted)


@pytest.mark.parametrize("forge", [rules.assume, lambda goal: rules.postulate("x", goal), rules.reflexivity])
def test_a_search_cannot_pass_off_another_theorem_as_its_step(check, monkeypatch, forge):
    monkeypatch.setattr(tasks, "prove_step", lambda goal, *_: forge(goal))
    with suppress(ledger.Unsound):
        assert check("theorem t\n  given x > 0\n  show x > 1", cache=False).verdict != "proved"


@pytest.mark.parametrize("jobs", [1, 2])
def test_what_is_told_early_is_what_stands_at_the_end(load, check, jobs):
    ears = Ears()
    outcome = Checker(Options(jobs=jobs, cache=False)).check(load(MIXED).values(), listener=ears)
    assert all(outcome[name].step(step.line) == step for name, step in ears.steps)
    assert {step.verdict for _, step in ears.steps} >= {"proved", "conditional", "refuted"}
    assert sorted(ears.ends, key=lambda result: result.line) == list(outcome.requested)
    assert outcome == check(MIXED, cache=False) and outcome["counted"].verdict == "proved"


def spin():
    while True:
        Budget.of_work(1).spend(0)


@pytest.fixture
def stall(monkeypatch):
    """Runs a function in place of the search for `b^3 >= 1`, and then the search."""

    def stall(function):
        prove = tasks.prove_step

        def slow(goal, *rest):
            if "b^3" in show_term(goal):
                function()
            return prove(goal, *rest)

        monkeypatch.setattr(tasks, "prove_step", slow)

    return stall


def test_a_slow_step_lets_later_ones_go_first(load, stall):
    ears, tries = Ears(), []

    def at_first():
        if not tries:
            tries.append(1)
            spin()

    stall(at_first)
    outcome = Checker(Options(jobs=1, cache=False)).check(load(PROOF).values(), listener=ears)
    assert outcome["t"].step(10).verdict == "proved" and ears.steps[-1][1].line >= 10 and tries


def test_a_step_that_overruns_is_unknown_and_is_not_kept(write, stall, monkeypatch, own_cache):
    write("theorem t\n  given b >= 1\n  show b^3 >= 1")
    with monkeypatch.context() as slow:
        slow.setattr(tasks, "prove_step", lambda *_: spin())
        (step,) = pacsym.verify("paper.pac", jobs=1, timeout=0.05)["t"].steps
    assert step.verdict == "unknown" and "--timeout" in step.details[0]
    assert pacsym.verify("paper.pac", jobs=1).verdict == "proved"


def test_an_inner_time_limit_does_not_swallow_an_outer_one():
    assert in_time(0.01, lambda: in_time(600, spin, lambda: "inner"), lambda: "outer") == "outer"
    assert in_time(600, lambda: in_time(0.01, spin, lambda: "inner"), lambda: "outer") == "inner"


def test_a_save_cancels_the_check_and_its_finished_steps_are_kept(write, stall, searched, monkeypatch):
    monkeypatch.setattr("pacsym.project.watch.LOOK_SECONDS", 0)
    monkeypatch.setattr(examiner, "SLOW_SECONDS", 600)
    watch = Watch([write(PROOF)], False, Options(cache=False, jobs=1))
    stall(lambda: write(PROOF.replace("b^3", "b^5")))
    with pytest.raises(Stale):
        watch.check()
    searched.clear()
    assert watch.check()["t"].step(10).verdict == "proved" and "f(a) >= 2" not in searched


def test_a_long_proof_gives_z3_no_more_facts_late_than_early(check, monkeypatch):
    sizes, decide = [], rules.decide
    monkeypatch.setattr(tasks, "MANY_FACTS", 20)
    monkeypatch.setattr(
        rules, "decide", lambda facts, *rest: sizes.append(len(facts)) or decide(facts, *rest)
    )
    lines = "".join(f"  have x + {k} > 0\n" for k in range(1, 80))
    assert (
        check(f"theorem t\n  given x > 0\n  show x >= 0\nproof\n{lines}qed", quick=True, cache=False).status
        == 3
    )
    assert len(sizes) > 70 and max(sizes) < 40


def test_an_early_fact_still_serves_a_late_step(check, monkeypatch):
    monkeypatch.setattr(tasks, "MANY_FACTS", 5)
    lines = "".join(f"  have x + {k} > 0\n" for k in range(1, 20))
    text = f"theorem t\n  given x > 0\n  show x > 1\nproof\n  have x > 2\n{lines}qed"
    assert check(text)["t"].steps[-1].verdict == "conditional"
