"""Whatever happens to z3, the answer is the right one or `unknown`."""

import pytest

from pacsym.kernel import formulas as f
from pacsym.kernel import rules, smtlib, solver
from pacsym.kernel.solver import DEFAULT_EFFORT, Effort
from pacsym.kernel.sorts import PROP, REAL, Refused
from pacsym.kernel.terms import var
from pacsym.language.claims import read_claim

SAT, UNSAT = "(assert true)", "(assert false)"


def pigeonhole(holes):
    """True, and far beyond z3."""
    sits = [[var(f"p{i}_{j}", PROP) for j in range(holes)] for i in range(holes + 1)]
    seated = [f.not_(f.conjunction(map(f.not_, row))) for row in sits]
    apart = [
        f.not_(f.and_(p, q))
        for i, row in enumerate(sits)
        for other in sits[:i]
        for p, q in zip(row, other, strict=True)
    ]
    return [rules.assume(formula) for formula in seated + apart]


@pytest.fixture(autouse=True)
def running(monkeypatch):
    solver._outputs.cache_clear()
    assert solver.check("", DEFAULT_EFFORT) == "sat"


def still_answers():
    return [solver.check(script, DEFAULT_EFFORT) for script in (SAT, UNSAT)] == ["sat", "unsat"]


def test_a_killed_solver_proves_nothing_and_is_replaced():
    solver._worker.process.kill()
    solver._worker.process.wait()
    with pytest.raises(Refused, match="unknown"):
        rules.smt([], f.TRUE)
    assert rules.smt([], f.TRUE) and still_answers()


@pytest.mark.parametrize("effort", [Effort("core", work=100), Effort("core", work=2 * 10**9, seconds=0.1)])
def test_running_out_of_work_or_time_proves_nothing(effort):
    with pytest.raises(Refused, match="unknown"):
        rules.smt(pigeonhole(14), f.FALSE, effort)
    assert still_answers()


def test_an_interrupted_question_leaves_no_answer_for_the_next(monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(solver._worker.process.stdout, "readline", interrupt)
    with pytest.raises(KeyboardInterrupt):
        solver.check(UNSAT, DEFAULT_EFFORT)
    assert still_answers()


def test_a_stray_line_does_not_put_the_answers_out_of_step(monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome!', flush=True)")
    solver._worker.stop()
    with monkeypatch.context() as noisy:
        noisy.setenv("PYTHONPATH", str(tmp_path))
        assert solver.check(UNSAT, DEFAULT_EFFORT) == "unknown"
    assert still_answers()


def test_nothing_carries_over_from_one_question_to_the_next():
    assert solver.check("(declare-const a Bool)" + UNSAT, DEFAULT_EFFORT) == "unsat"
    assert solver.check("(declare-const a Real)(assert (< a 0.0))", DEFAULT_EFFORT) == "sat"


def test_a_complaint_spoils_the_answer():
    assert solver.check("(assert undeclared)" + UNSAT, DEFAULT_EFFORT) == "unknown"
    assert still_answers()


def test_a_huge_degree_is_refused_before_z3_sees_it():
    term = var("x", REAL)
    for _ in range(50):
        term = f.mul(term, term)
    with pytest.raises(Refused, match="degree"):
        smtlib.encode([f.le(f.ZERO, term)])
    assert rules.decide([], f.le(f.ZERO, term)) is solver.Answer.UNKNOWN


@pytest.mark.parametrize("strategy", ["nlsat", "bare", "core"])
@pytest.mark.parametrize(
    "relations",
    [
        pytest.param(["m > 0", "a^2 = 1 + v^2", "b^2 = 1 + v^2", "m*a = 1 + m*b"], id="z3 6098"),
        pytest.param(["(a - b)^2 * a^2 * b^2 > 0"], id="z3 3106"),
    ],
)
def test_what_older_versions_took_for_a_contradiction_is_none(relations, strategy):
    premises = [rules.assume(read_claim(text).goal.term) for text in relations]
    with pytest.raises(Refused):
        rules.smt(premises, f.FALSE, Effort(strategy))
