"""True statements that could be taken for more than they say, each beside a plain one.

Only their reading is tested, so they are taken as proved.
"""

import math
from types import SimpleNamespace

import pytest

import pacsym
from pacsym.bounds import catalog
from pacsym.checking.checker import Grounds
from pacsym.inequalities import library
from pacsym.learning import refuting

USUAL = {"n": 1000, "risk": "0.1", "kl": 5, "delta": "0.05"}
LINEAR = "risk(Q) <= empirical(S, Q) + t / (8 * n) + (KL(Q, P) + log({} / delta)) / t"
ROOT = "risk(Q) <= empirical(S, Q) + sqrt((KL(Q, P) + log(2 * n / delta)) / n)"
ROOT_VALUE = 0.1 + math.sqrt((5 + math.log(2000 / 0.05)) / 1000)


@pytest.fixture(autouse=True)
def taken_as_proved(monkeypatch):
    monkeypatch.setattr(catalog, "Sources", library.sources)
    monkeypatch.setattr(
        library, "verdicts", lambda results: [SimpleNamespace(verdict="proved", recorded=False)]
    )
    monkeypatch.setattr(library, "grounds", lambda derived: Grounds(proved=True))


def spelled_out(given="m >= 1", law="D", prior="P", points="Z", space="H", slack="{}"):
    """A bound outside any setting, on a sample of m points."""
    root = f"sqrt((KL(Q, {prior}) + log(2 * m / eps)) / m)"
    return f"""
define at(g, x : real) = g(x) + 0
theorem own in none
  given D : dist {points}, P : dist {space}, loss : ({space}, {points}) -> [0, 1]
  given m : nat, m >= 1, 0 < eps < 1
  given {given}
  show with probability 1 - eps over S ~ {law}^m, for all Q with finite KL(Q, {prior}):
    E[h ~ Q] E[z ~ {law}] loss(h, z) <= E[h ~ Q] ((sum[i = 1..m] loss(h, S(i))) / m) + {slack.format(root)}
"""


def refutation(path):
    return refuting.refute(catalog.proved_bound(path).result)


@pytest.mark.parametrize(
    "change, unchecked",
    [
        ({}, []),
        ({"given": "a : Z", "law": "point(a)"}, ["the data are drawn from point(a)"]),
        ({"given": "g : H", "prior": "point(g)"}, ["the prior is point(g)"]),
        ({"space": "prop"}, ["a hypothesis is of the sort prop"]),
        ({"points": "real"}, ["a data point is of the sort real"]),
        ({"space": "Z", "prior": "D"}, ["hypotheses and data points lie in one space", "the prior is D"]),
    ],
)
def test_what_a_statement_takes_for_granted_is_said(theory, change, unchecked):
    assert pacsym.bound(theory(spelled_out(**change)), **USUAL).unchecked == unchecked


def test_a_hypothesis_on_the_true_risk_is_not_dropped(theory):
    path = theory("""
theorem assumed in none
  given D : dist Z, g : Z -> [0, 1], n : nat, n >= 1, delta > 0, E[z ~ D] g(z) <= 1/100
  show with probability 1 - delta over S ~ D^n: E[z ~ D] g(z) <= 1/100
""")
    assert pacsym.bound(path, **USUAL | {"kl": None}).unchecked == [
        "there is one hypothesis, chosen before the sample is drawn",
        "E[z ~ D] g(z) <= 1 / 100",
    ]


def test_tables_and_comparisons_say_what_is_unchecked(theory, run, tmp_path):
    path = theory("theorem easy\n  given for all h, z: loss(h, z) = 0\n  show EVENT risk(Q) <= 0\n")
    (tmp_path / "runs.csv").write_text("n,risk,kl,delta\n10,0,0,0.05\n")
    assert "loss(h, z) = 0" in run("bound", path, "--table", tmp_path / "runs.csv")[2]
    assert "loss(h, z) = 0" in run("bound", path, "--table", tmp_path / "runs.csv", "--json")[1]
    assert "loss(h, z) = 0" in run("compare", path, "maurer", "seeger")[1]
    assert "Not checked" not in run("bound", "maurer", "--table", tmp_path / "runs.csv")[2]
    for saved in (tmp_path / "saved.csv", tmp_path / "saved.tex"):
        _, _, said = run("bound", path, "--table", tmp_path / "runs.csv", "-o", saved)
        assert "loss(h, z) = 0" in saved.read_text() and "the same for every risk and kl" in said


def test_a_delta_that_is_not_the_chance_of_failure_is_refused(theory):
    path = theory(f"""
theorem fixed
  show with probability 0.95 over S ~ D^n, for all Q with finite KL(Q, P): {ROOT.replace("delta", "0.05")}
""")
    assert pacsym.bound(path, **USUAL | {"delta": None}).confidence == "0.95"
    with pytest.raises(pacsym.InputError, match="would ignore `delta`"):
        pacsym.bound(path, **USUAL)
    assert "fixed takes no delta." in pacsym.compare(path, "maurer", "seeger", delta=0.01).notes


@pytest.mark.parametrize(
    "given, slack, names",
    [
        ("n = 1", "{} / n", ["n'"]),
        ("n = 1", "at(x -> x / n, {})", ["n'"]),
        ("delta = 1", "at(x -> x * delta, {})", ["delta'"]),
        ("n = 1, n' = 1", "{} / (n * n')", ["n'", "n''"]),
        ("n : real -> real, n(1) = 1", "{} / n(1)", ["n'"]),
        ("Rhat : real -> real, Rhat(1) = 1", "{} * Rhat(1)", ["Rhat'"]),
    ],
)
def test_a_parameter_is_not_the_input_whose_name_it_has(theory, given, slack, names):
    path = theory(spelled_out(given, slack=slack))
    assert float(pacsym.bound(path, **USUAL, set=dict.fromkeys(names, 1))) == pytest.approx(ROOT_VALUE, 1e-5)
    with pytest.raises(pacsym.InputError, match=f"needs {', '.join(names)}"):
        pacsym.bound(path, **USUAL)


def test_a_name_under_a_binder_refutes_nothing(theory):
    assert refutation(theory(spelled_out("n = 1, m = 10, eps = 0.05", slack="at(x -> x / n, {})"))) is None


def test_losses_of_zero_and_one_get_the_search(theory):
    path = theory("""
erratum binary
  given for all h, z: loss(h, z) in {0, 1}
  show EVENT risk(Q) <= empirical(S, Q)
erratum one_value
  given for all h, z: loss(h, z) in {0, 0}
  show EVENT risk(Q) <= empirical(S, Q)
""")
    results = library.sources().load(path).results
    assert [refuting.refute(result) is not None for result in results] == [True, False]


def test_a_parameter_is_tuned_only_within_guards_that_are_checked(theory):
    path = theory(f"""
theorem unread
  given G : real -> prop, for all a, b with G(a) and G(b): a = b
  show EVENT for all t > 0 with G(t): {LINEAR.format(1)}
theorem read
  show EVENT for all t in {{10, 100}}: {LINEAR.format(2)}
""")
    with pytest.raises(pacsym.InputError, match="needs t"):
        pacsym.bound(f"{path}:unread", **USUAL)
    assert "G(t)" in pacsym.bound(f"{path}:unread", **USUAL, set={"t": 10}).unchecked
    assert pacsym.bound(f"{path}:read", **USUAL).tuned == {"t": "100"}


def test_a_guard_on_the_true_risk_wins_no_comparison(theory):
    path = theory("""
theorem guarded
  show EVENT risk(Q) <= 1/100 => risk(Q) <= 1/100
theorem plain
  given delta >= 1/100
  show EVENT risk(Q) <= 1 - (1 - empirical(S, Q)) / 10^6 + KL(Q, P) + 1 / n
""")
    assert pacsym.compare(f"{path}:guarded", f"{path}:plain", timeout=600).better == "plain"


@pytest.mark.parametrize(
    "name, order, better", [("c", ("plain", "padded"), "plain"), ("divergence", ("padded", "plain"), None)]
)
def test_a_parameter_does_not_pin_the_divergence_in_a_comparison(theory, name, order, better):
    """The two differ only at a KL beyond the points that are tried."""
    path = theory(f"""
theorem padded
  given {name} >= 0
  show EVENT {ROOT} + {name} * max(0, KL(Q, P) - 20000)
theorem plain
  show EVENT {ROOT}
""")
    assert pacsym.compare(*(f"{path}:{one}" for one in order), timeout=600).better == better
