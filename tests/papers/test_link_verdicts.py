"""Slips are refuted at their lines, and nothing true is."""

from pathlib import Path

import pytest

import pacsym

CORPUS = Path(__file__).parents[2] / "benchmarks" / "corpus" / "papers"
VARIABLE = "given D : dist X, f : X -> [0, 1]"
MEAN = r"\mathbb{E}_{x \sim D}"


@pytest.mark.parametrize("style", ["neurips_pacbayes", "thesis_gibbs", "unicode_plain", "amsart_operators"])
def test_a_paper_with_planted_slips(searching, style):
    found = {}
    for result in pacsym.verify(CORPUS / style / "paper.tex", jobs=1).requested:
        for step in result.steps:
            line = Path(step.file or result.file).read_text("utf-8").splitlines()[step.line - 1]
            found.setdefault("% SLIP" in line, []).append(step.verdict)
    planted = sum(path.read_text("utf-8").count("% SLIP") for path in (CORPUS / style).rglob("*.tex"))
    assert found[True] == ["refuted"] * planted
    assert found[False].count("proved") >= 0.9 * len(found[False])
    assert set(found[False]) <= {"proved", "conditional", "unknown"}


def test_with_no_declarations_only_a_link_without_symbols_is_refuted(proof):
    displays = (
        r"$x > 1$ \[ 2ab \le a^2 + b^2 \] \[ \sqrt{2\pi} \le 2.5 \] \[ x \le x^2 \] \[ \frac{y}{y} = 1 \]"
    )
    (result,) = pacsym.verify(proof(displays), jobs=1).requested
    assert [step.verdict for step in result.steps] == ["proved", "refuted", "unchecked", "proved"]
    assert "%pac given x > 1" in result.needs


def test_a_counterexample_is_in_the_symbols_of_the_author(proof, steps):
    (step,) = steps(proof(r"\[ \hat{R} \le \lambda \hat{R} \]", "given Rhat > 0, lambda > 0"))
    assert step.verdict == "refuted" and r"\hat{R} = " in step.counterexample.text
    assert set(step.counterexample.values) == {"Rhat", "lambda"}


@pytest.mark.parametrize(
    "given, display, is_refuted",
    [
        (VARIABLE, rf"{MEAN}[f(x)]^2 = {MEAN}[f(x)^2]", False),
        (VARIABLE, rf"{MEAN}[f(x)]^2 = {MEAN}(f(x))^2", False),
        (VARIABLE, rf"{MEAN}[f(x)]^2 > {MEAN}(f(x))^2 + 1", True),
        (VARIABLE, rf"{MEAN}(f(x) - 1)^2 = 2 {MEAN}(f(x) - 1)^2", True),
        ("given n > 0", r"1/2n = \frac{n}{2}", False),
        ("given n > 0", r"1/2n = 1/3n", True),
        ("given n > 1", r"\log 2n = n \log 2", False),
        ("given n > 1", r"\log(n)^2 = 2 \log n", False),
    ],
)
def test_a_counterexample_has_to_falsify_every_reading(proof, steps, given, display, is_refuted):
    (step,) = steps(proof(rf"\[ {display} \]", given))
    assert step.verdict == ("refuted" if is_refuted else "unknown")
    assert is_refuted or "may also mean" in " ".join(step.details)


def test_a_value_that_the_text_chooses_is_heeded(proof, steps):
    (step,) = steps(proof(r"Take $s := 2 t$. \[ s - 2 t = 0 \]", "given s, t : real"))
    assert step.verdict != "refuted"


def test_nothing_is_proved_from_a_slip_or_an_assumption(proof, steps):
    displays = "$$x < 1$$ $$2 x < 2$$\n%pac assume\n$$y = 3$$ $$y > 2$$\n%pac skip\n$$2 < 1$$"
    verdicts = [step.verdict for step in steps(proof(displays, "given x, y : real"))]
    assert verdicts == ["refuted", "conditional", "conditional", "conditional"]


def test_a_link_is_not_proved_from_conditions_that_cannot_hold(proof, steps):
    found = steps(proof(r"\[ \ln x + \ln(-x) \le 0 \] \[ \frac{1}{0} y = 7 \]"))
    assert {step.verdict for step in found} == {"unchecked"}
