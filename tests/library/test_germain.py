"""The classic proofs are short, and the classic mistakes are caught at their line, in a theorist's words."""

import pytest

import pacsym
from pacsym.checking import examination
from pacsym.resources import library_files


@pytest.fixture
def faults(tmp_path, monkeypatch):
    """Checks one result of a text. Gives it, and each failed step with the kind of its failure."""
    attempts, attempt = [], examination.attempt
    monkeypatch.setattr(
        examination, "attempt", lambda *given: attempts.append(attempt(*given)) or attempts[-1]
    )

    def check(text, name):
        path = tmp_path / "edited.pac"
        path.write_text(text, encoding="utf-8")
        checked = pacsym.verify(f"{path}:{name}", quick=True, cache=False, jobs=1)[name]
        kinds = {step.line.position.line: step.failure.kind for step in attempts[-1].steps if step.failure}
        return checked, [(step, kinds[step.line]) for step in checked.steps if step.failed]

    return check


def edited(file, old, new):
    text = library_files()[file].read_text(encoding="utf-8")
    assert old in text
    return text.replace(old, new)


def line_of(text, part):
    (number,) = (number for number, line in enumerate(text.splitlines(), 1) if part in line)
    return number


def said(step):
    return " ".join([step.message, step.counterexample.text if step.counterexample else "", *step.details])


@pytest.mark.parametrize(
    ("file", "name", "most"),
    [("markov", "markov", 6), ("divergence", "change_of_measure", 20), ("germain", "germain", 20)],
)
def test_the_proofs_are_short(proof_length, file, name, most):
    assert proof_length(file, name) <= most


def test_jensen_reversed(faults):
    text = edited("convexity", "f(x)) <= E[x ~ D] (-log", "f(x)) >= E[x ~ D] (-log")
    theorem, [(step, _), *_] = faults(text, "jensen_log")
    assert (step.line, step.verdict) == (line_of(text, ">= E[x ~ D] (-log"), "refuted")
    assert "this step is false" in said(step) and "The reverse inequality holds" in said(step)
    assert not step.details
    assert theorem.verdict in ("unknown", "conditional")


def test_convexity_dropped(faults):
    text = edited("germain", ", mu convex on [0, 1] x [0, 1]", "")
    germain, [(bounded, _), (jensen, _)] = faults(text, "germain")
    assert (bounded.line, bounded.verdict) == (line_of(text, "by convex_bounded"), "unknown")
    assert "`convex_bounded` needs `mu convex on [0, 1] times [0, 1]`" in said(bounded)
    assert (jensen.line, jensen.verdict) == (line_of(text, "by jensen"), "refuted")
    assert "`jensen` needs `mu convex on C`" in said(jensen)
    assert germain.verdict == "refuted"


def test_delta_left_out_of_the_logarithm(faults):
    text = edited("germain", "log(m / delta)", "log(m)")
    germain, [(step, _)] = faults(text, "germain")
    assert (step.line, step.verdict) == (line_of(text, "by good"), "refuted")
    assert "this step is false" in said(step) and step.counterexample.values["delta"] != "1"
    assert germain.verdict == "refuted" and "the event has probability" in germain.counterexample.text


def test_the_divergence_reversed(faults):
    text = edited("germain", "KL(Q, P)", "KL(P, Q)")
    germain, [(step, _)] = faults(text, "germain")
    assert (step.line, step.verdict) == (line_of(text, "by change_of_measure"), "refuted")
    assert "this step is false" in said(step) and "hypothesis" not in said(step)
    assert germain.verdict == "refuted"


def test_pinsker_with_a_larger_constant(faults):
    text = edited("pinsker", ">= 2 *", ">= 2.001 *")
    pinsker, [(step, _)] = faults(text, "pinsker_binary")
    assert (step.line, step.verdict, pinsker.verdict) == (line_of(text, "2.001"), "refuted", "refuted")
    assert "Take q = " in said(step) and "the left side is" in said(step)


def test_delta_not_positive(faults):
    text = edited("markov", "delta > 0, ", "")
    markov, [(quotient, _), (tail, _)] = faults(text, "markov")
    assert (quotient.line, quotient.verdict) == (line_of(text, "f(x) >= m / delta"), "undefined")
    assert "delta = 0: 1 / delta has no value" in said(quotient)
    assert (tail.line, tail.verdict) == (line_of(text, "by markov_tail"), "refuted")
    assert "`markov_tail` needs `m / delta > 0`" in said(tail)
    assert markov.verdict == "undefined"


CATONI = """\
use catoni, gibbs_setting
theorem tuned
  given {given}
  show with probability 1 - delta over S ~ D^n, for all {also}Q with finite KL(Q, {P}):
    risk(Q) <= ({C} * empirical(S, Q) + (KL(Q, {P}) + log(1 / delta)) / n) / (1 - exp(-{C}))
{proof}
"""


@pytest.mark.parametrize(
    ("parts", "line", "why"),
    [
        (
            {
                "given": "C > 0, prior : sample Z -> dist H",
                "P": "prior(S)",
                "proof": "proof\n  on catoni, fix Q:\n    conclude by algebra\nqed",
            },
            8,
            "The prior sees the points `1` to `n` of the sample, and the bound averages over",
        ),
        (
            {"given": "n >= 2", "also": "c > 0, ", "C": "c"},
            4,
            "`catoni` holds for each `C` that is fixed before the sample is drawn, on an event that depends "
            "on `C`. This step needs one event for all `C` at once, which would let `C` be tuned",
        ),
        (
            {"given": "C : sample Z -> real, for all S: C(S) > 0", "C": "C(S)"},
            4,
            "`catoni` needs `C` to be fixed before the sample is drawn, but `C(S)` depends on the sample",
        ),
    ],
    ids=["the prior", "C for all", "C as a function"],
)
def test_a_choice_that_depends_on_the_sample(faults, parts, line, why):
    text = CATONI.format_map({"also": "", "P": "P", "C": "C", "proof": "  by catoni"} | parts)
    _, [(step, kind)] = faults(text, "tuned")
    assert (step.line, kind) == (line, "order") and step.verdict in ("unknown", "refuted")
    assert why in said(step) and "by a union bound" in said(step)


GENERALISED = """\
use gibbs_setting
theorem generalised
  given Q : dist H, M > 0, E[S ~ D^n] empirical(S, Q) <= M
  show with probability 1 - delta over S ~ D^n, for all U: empirical(S, U) <= M / delta
proof
  have good: with probability 1 - delta over S ~ D^n: empirical(S, Q) <= M / delta  by markov
  on good, fix U:
    have empirical(S, U) <= M / delta  by good
qed
"""


def test_a_posterior_fixed_before_the_event_and_generalised_inside_it(faults):
    theorem, [(step, kind)] = faults(GENERALISED, "generalised")
    assert (step.line, step.verdict, kind, theorem.verdict) == (8, "refuted", "order", "refuted")
    assert "holds for each `Q` that is fixed before the sample is drawn" in said(step)
    assert "Obtain an event that does not mention `Q` first" in said(step)
