"""`mutate`."""

from pacsym.kernel import solver

PAPER = """
    theorem t
      given 0 <= x, x <= 1, y > 0
      show x^2 <= 2 * x
"""


def test_survivors_point_at_slack_and_at_unused_hypotheses(pacsym):
    run = pacsym("mutate", "paper.pac", "--json", paper=PAPER)
    fates = {mutant["change"]: (mutant["outcome"], mutant["weaker"]) for mutant in run.json["mutants"]}
    assert run.status == 0
    assert fates["without `y > 0`"] == fates["show x^2 <= 1 * x"] == ("still proved", False)
    assert fates["show x^2 <= 3 * x"] == ("still proved", True)
    assert fates["without `x <= 1`"] == fates["show x^2 >= 2 * x"] == ("refuted", False)
    assert "This constant has slack" in pacsym("mutate", "paper.pac").out


def test_a_counterexample_is_shown_whole(pacsym):
    text = "theorem t\n  given D : dist Z, f : Z -> [0, 1]\n  show E[z ~ D] f(z) <= 1"
    mutants = pacsym("mutate", "paper.pac", "--json", paper=text).json["mutants"]
    longest = max((m["counterexample"]["text"] for m in mutants if m["counterexample"]), key=len)
    shown = " ".join(pacsym("mutate", "paper.pac").out.split())
    assert "\n" in longest and " ".join(longest.split()) in shown


def test_a_true_mutant_that_the_proof_misses_is_no_longer_proved(pacsym):
    text = "theorem t\n  given x : real\n  given small: x^2 < 1\n  show x^2 >= 0 by small"
    mutants = pacsym("mutate", "paper.pac", "--json", paper=text).json["mutants"]
    assert [mutant["outcome"] for mutant in mutants if mutant["kind"] == "hypothesis"] == ["no longer proved"]


def test_a_sample_is_repeatable(pacsym):
    runs = [pacsym("mutate", "paper.pac", "--sample", "3", "--json", paper=PAPER).json for _ in range(2)]
    assert runs[0] == runs[1] and len(runs[0]["mutants"]) == 3


def test_a_theorem_that_fails_is_not_mutated(pacsym):
    run = pacsym("mutate", "paper.pac", paper="theorem t\n  show 2 < 1")
    assert run.status == 3 and "Not mutated" in run.out


def test_proved_and_refuted_is_a_soundness_bug(pacsym, monkeypatch):
    monkeypatch.delenv("PACSYM_DEBUG", raising=False)
    monkeypatch.setattr(solver, "check", lambda script, effort: solver.Answer.UNSAT)
    monkeypatch.setattr("pacsym.proofs.script.is_vacuous", lambda *arguments: False)
    text = "theorem t\n  given x : real\n  show x < x + 4711"
    run = pacsym("mutate", "paper.pac", "--no-cache", "-j1", paper=text)
    assert run.status == 4 and "both proved and refuted" in run.err


def test_a_mutant_cannot_lean_on_a_step_that_needed_a_dropped_hypothesis(pacsym):
    text = "theorem t\n  given x : real, x >= 1\n  show x^3 >= x\nproof\n  have x^2 >= 1\n  x^3 >= x\nqed"
    run = pacsym("mutate", "paper.pac", "--json", paper=text)
    fates = {mutant["change"]: mutant["outcome"] for mutant in run.json["mutants"]}
    assert run.status == 0 and fates["without `x >= 1`"] == "refuted"
    assert fates["given x >= 2"] == "still proved"


def test_a_crash_costs_one_mutant_and_is_not_remembered(pacsym, monkeypatch, own_cache):
    monkeypatch.delenv("PACSYM_DEBUG", raising=False)
    text = "theorem t\n  given x > 4712\n  show x > 0"
    with monkeypatch.context() as patch:
        patch.setattr("pacsym.project.mutant_checks.implication", lambda strong, weak: 1 / 0)
        run = pacsym("mutate", "paper.pac", "-j1", "--json", paper=text)
    assert run.status == 3 and {m["outcome"] for m in run.json["mutants"]} == {"refuted", "not checked"}
    assert any("ZeroDivisionError" in mutant["message"] for mutant in run.json["mutants"])
    assert pacsym("mutate", "paper.pac").status == 0


def test_a_mutant_that_lost_its_z3_is_tried_again(pacsym, monkeypatch, own_cache):
    def outcomes(**files):
        mutants = pacsym("mutate", "paper.pac", "-j1", "--json", **files).json["mutants"]
        return {mutant["change"]: mutant["outcome"] for mutant in mutants}

    def dying(self, query, *rest):
        return None if "4714" in query else ask(self, query, *rest)

    ask = solver._SolverProcess.ask
    with monkeypatch.context() as patch:
        patch.setattr(solver._SolverProcess, "ask", dying)
        first = outcomes(paper="theorem t\n  given x > 4713\n  show x > 0")
    assert (first["given x > 4714"], outcomes()["given x > 4714"]) == ("no longer proved", "still proved")


def test_a_second_run_comes_from_the_cache(pacsym, monkeypatch, own_cache):
    first = pacsym("mutate", "paper.pac", "--json", paper=PAPER).json
    monkeypatch.setattr("pacsym.project.mutant_checks._trial", None)
    assert pacsym("mutate", "paper.pac", "-j1", "--json").json == first


def test_a_seeded_sample_of_the_library(pacsym):
    run = pacsym("mutate", "--all", "--sample", "4", "--seed", "1", "--json")
    assert run.status == 0 and len(run.json["mutants"]) == 4
