"""The structure of proofs: what each kind of block may and may not conclude."""

import pytest

from pacsym.errors import InputError

EVENTS = """theorem both
  given D : dist X, f, g : X -> real, delta > 0
  given one: with probability 1 - delta over x ~ D: f(x) <= 1
  given two: with probability 1 - delta over x ~ D: g(x) <= 1
  show with probability 1 - {} * delta over x ~ D: f(x) + g(x) <= 2
proof
  on one, two:
    have f(x) + g(x) <= 2
qed
"""

INDUCTION = """theorem gauss
  given n : nat
  show sum[i = 1..n] i = n * (n + 1) / 2 + {}
proof
  induction n
  case 0:
    conclude by sum_empty
  case n + 1:
    conclude by sum_succ, hypothesis
qed
"""

CASES = """theorem size
  given x : real
  show x <= |x|
proof
  case x {} 0:
  case x > 0:
qed
"""


def test_failure_probabilities_add_up(failures):
    assert failures(EVENTS.format(2)) == {}
    assert list(failures(EVENTS.format(1))) == [7]


def test_induction_needs_its_base(failures):
    assert failures(INDUCTION.format(0)) == {}
    assert list(failures(INDUCTION.format(1))) == [7]


def test_cases_must_be_exhaustive(failures):
    assert failures(CASES.format("<=")) == {}
    assert list(failures(CASES.format("<"))) == [6]


def test_every_fault_is_shown_in_one_run(failures):
    text = "theorem t\n given x > 0\n show x <= 3\nproof\n x <= 1\n <= 2\n <= 3 * x\n <= 3\nqed"
    assert list(failures(text)) == [5, 7, 8]


def test_a_supposition_stays_in_its_block(failures):
    text = "theorem t\n given x : real\n show x > 0\nproof\n suppose x > 1:\n  have x > 0\n have x > 0\nqed"
    assert list(failures(text)) == [7]


def test_a_hypothesis_must_have_a_value(failures):
    assert failures("theorem t\n given 1 / x > 1\n show x = x")[2].kind == "undefined"


@pytest.mark.parametrize(
    ("proof", "cause"),
    [
        (" have k: fix y:\n  obtain z with z > y\n  have z > y\n have x = x", "obtained inside"),
        (" fix x\n have x = x", "already has a meaning"),
        (" x <= x + 1\n >= x", "do not point one way"),
        (" conclude by markof", "unknown result"),
        (" conclude by exp_zero(x)", "has no variables"),
        (" conclude by markov(g := x)", "has no variable `g`"),
        (" induction x\n case 1:", "not an induction"),
        (" on markov_tail:\n  have x = x", "known to be an event"),
    ],
)
def test_malformed_proofs_are_refused(failures, proof, cause):
    with pytest.raises(InputError, match=cause):
        failures(f"theorem t\n given x : real\n show x = x\nproof\n{proof}\nqed")


LABELS = """theorem t
  given D : dist X, f : (X, real) -> real
  given sure: a.s. x ~ D: for all t: f(x, t) >= 0
  given good: with probability 1/2 over x ~ D: for all t: f(x, t) <= 1
  show with probability 1/2 over x ~ D: 0 <= f(x, 1) + f(x, 2) <= 2
proof
  have again: fix x ~ D, u:
    have f(x, u) >= 0
  on {}:
    have f(x, 1) <= 1 by good(1)
    have f(x, 2) <= 1 by good(t := 2)
    have f(x, 1) >= 0 by sure(1)
    have f(x, 2) >= 0 by again(u := 2)
qed
"""


def test_on_its_event_a_label_takes_values(failures):
    assert failures(LABELS.format("good, sure, again")) == {}


def test_off_its_event_a_label_is_told_to_go_there(failures):
    with pytest.raises(InputError, match=r"(?s)`sure` binds `t` only on its event.*`on sure:`"):
        failures(LABELS.format("good"))


def test_a_block_takes_values_for_its_last_claim_too(failures):
    proof = " have each: fix a:\n  have for all b: a^2 + b^2 >= 0\n have 1 + x^2 >= 0 by each(1, x)"
    assert failures(f"theorem t\n given x : real\n show x = x\nproof\n{proof}\nqed") == {}


def test_a_lemma_about_numbers_finds_them_in_a_quantified_fact(failures):
    text = """use binary_kl
assume plain
  given kl_domain(q, p), kl(q, p) <= c
  show p <= q + c + 1
theorem t
  given D : dist X, f, g : (X, H) -> [0, 1], b : (X, H) -> real
  given good: with probability 1/2 over x ~ D: for all h: kl(g(x, h), f(x, h)) <= b(x, h)
  show with probability 1/2 over x ~ D: for all h: f(x, h) <= g(x, h) + b(x, h) + 1
proof
  on good, fix h:
    conclude by plain
qed
"""
    assert failures(text) == {}
