"""A statement means what a mathematician reads in it. Each wrong reading stands beside an honest twin."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from pacsym.checking import examination, failure_messages
from pacsym.checking.checker import Checker
from pacsym.checking.options import Options
from pacsym.cli import main
from pacsym.errors import InputError
from pacsym.language.modules import Loader
from pacsym.language.presentation import listing
from pacsym.proofs import tasks
from pacsym.tactics import steps

D, P = "given D : dist real ; ", "given P, Q : dist H ; "
F = "given f, g : [0, 1] -> real ; "
CHAINED = "setting s ; given 0 < a, a < b, b < 1 ; "


@pytest.fixture(scope="module")
def verify(tmp_path_factory):
    """The last result of a file whose lines are separated by ` ; `. A file with no header gets one."""
    loader, folder, one = Loader(), tmp_path_factory.mktemp("meaning"), Checker(Options(jobs=1))

    def verify(text):
        text = f"theorem t ; {text}" if text.startswith(("given", "show", "let")) else text
        module = loader.load(folder / f"file{len(loader.modules)}.pac", text.replace(" ; ", "\n"))
        return one.check(module.results[-1:]).requested[0]

    return verify


@pytest.fixture
def briefly(monkeypatch):
    """A hole needs little search, and gets little."""
    monkeypatch.setattr(steps, "FIRST_WORK", 200)
    monkeypatch.setattr(steps, "LATER_WORK", 40)
    monkeypatch.setattr(steps, "UNAIDED", steps.UNAIDED[:2])
    monkeypatch.setattr(steps, "GENERAL_WORK", 60)


#: What was never written may not be assumed. The second text says it, and is proved.
SLIPPED = [
    (
        "show not exists x, k: x < 0 and x^k = 4 and k in nat",
        "show not exists x, k: x < 0 and x^k = 4 and k in nat and k = 0 and x = 1",
    ),
    ("show not exists x: x = 0 and x^x = 1", "show not exists x: x = 1 and x^x = 0"),
    (
        "given y = 2 ; show not exists x: x < 0 and x^y = 4",
        "given y = 2 ; show not exists x: x > 0 and x^y = -4",
    ),
    (
        D + "given p > 1, a.s. x ~ D: x^p <= 1 ; show a.s. x ~ D: x >= 0",
        D + "given p > 1, a.s. x ~ D: x > 0 and x^p <= 1 ; show a.s. x ~ D: x >= 0",
    ),
    (
        D + "given (a.s. x ~ D: log(x) <= 1), a.s. x ~ D: log(x) >= 0 ; show a.s. x ~ D: x > 0",
        D + "given (a.s. x ~ D: log(x) <= 1), a.s. x ~ D: x >= 1 ; show a.s. x ~ D: x > 0",
    ),
    (
        D
        + "given with probability 1/2 over x ~ D: 1 / x <= 1 ; show with probability 1/2 over x ~ D: x != 0",
        D + "given with probability 1/2 over x ~ D: 1 / exp(x) <= x ; "
        "show with probability 1/2 over x ~ D: x > 0",
    ),
    (
        D + "show (a.s. x ~ D: sqrt(x) <= 1) => a.s. x ~ D: x >= 0",
        D + "show (a.s. x ~ D: sqrt(x^2) <= 1) => a.s. x ~ D: x <= 1",
    ),
    (
        "given y : real, exists x: x = y and log(x) = 0 ; show y > 0",
        "given y : real, exists x > 0: x = y and log(x) = 0 ; show y > 0",
    ),
    (
        "let some(y) = exists x: x = y and 1 / x = 1 ; show not some(0)",
        "let some(y) = exists x != 0: x = y and 1 / x = 1 ; show not some(0)",
    ),
    (
        "define some(y) = exists x: x = y and 1 / x = 1 ; theorem t ; show not some(0) by some",
        "define some(y) = exists x != 0: x = y and 1 / x = 1 ; theorem t ; show not some(0) by some",
    ),
    (
        "show 1[exists x: x = 0 and 1 / x = 1] = 0 by cases(exists x: x = 0 and 1 / x = 1)",
        "show 1[exists x: x = 0 and x = 1] = 0 by cases(exists x: x = 0 and x = 1)",
    ),
    (
        P + "show for all R with KL(R, P) >= 1: finite KL(R, P)",
        P + "show for all R with KL(R, P) <= 1: finite KL(R, P)",
    ),
    (
        P + "given n > 0 ; show 1 - KL(Q, P) / n < 0 => finite KL(Q, P)",
        P + "given n > 0 ; show 1 - sqrt(KL(Q, P) / n + |KL(Q, P) / n|) > 0 => finite KL(Q, P)",
    ),
    (P + "show not KL(Q, P) <= 1 => finite KL(Q, P)", P + "show not KL(Q, P) > 1 => finite KL(Q, P)"),
    (P + "show KL(Q, P) <= 2 * KL(Q, P) => finite KL(Q, P)", P + "show KL(Q, P) = 2 => finite KL(Q, P)"),
    (
        P + "show not exists R: KL(R, P) > 0 and not finite KL(R, P)",
        P + "show not exists R: KL(R, P) < 1 and not finite KL(R, P)",
    ),
    (
        D + "show E[x ~ D] x^2 >= 1 => finite E[x ~ D] x^2",
        "given D : dist [0, 1] ; show E[x ~ D] x >= 1 => finite E[x ~ D] x",
    ),
    (
        P + "show min(KL(Q, P), 1) <= 5 => finite KL(Q, P)",
        P + "show 1 <= KL(Q, P) <= 2 => finite KL(Q, P)",
    ),
    (
        P + "show 1[KL(Q, P) >= 1] = 1 => finite KL(Q, P)",
        P + "show KL(Q, P) >= 1 and finite KL(Q, P) => finite KL(Q, P)",
    ),
    (
        P + "given c > 0 ; show (1 - c) * KL(Q, P) <= 1 => finite KL(Q, P)",
        P + "given c < 1 ; show (1 - c) * KL(Q, P) <= 1 => finite KL(Q, P)",
    ),
    (
        P + "show KL(P, Q) <= KL(Q, P) and KL(Q, P) <= KL(P, Q) => finite KL(Q, P)",
        P + "show KL(P, Q) <= KL(Q, P) and KL(Q, P) <= 1 => finite KL(P, Q)",
    ),
    (
        P + "show E[h ~ P] tanh(KL(Q, P)) <= 1 => finite KL(Q, P)",
        D + "show E[x ~ D] (x - E[y ~ D] y)^2 <= 1 => finite E[x ~ D] (x - E[y ~ D] y)^2",
    ),
    ("given x, p : real, finite x^p ; show x >= 0", "given x, p : real, x > 0, finite x^p ; show x >= 0"),
    ("given x < 0, p = 2, x^p = 4 ; show false by rpow", "given x > 0, p = 2, x^p = 4 ; show x != 0"),
    ("given p > 1, x^p > 1 ; show x > 0 by rpow", "given p > 1, x >= 0, x^p > 1 ; show x > 0 by rpow"),
    (
        "given a in [0, 1], exists x in {-2, -1}: x^a = 1 ; show false",
        "given a in [0, 1], exists x in {1, 2}: x^a = 1 ; show a >= 0",
    ),
    ("let r(x, p) = x^p ; show not finite r(-2, 2)", "let r(x, p) = x^p ; show not finite r(-2, 1/2)"),
    (
        "given f : X -> real, p > 1, finite sup[x] f(x)^p ; show for all x: f(x) >= 0",
        "given f : X -> real, p > 1, finite sup[x] |f(x)|^p ; show p > 0",
    ),
    ("show (x -> 1)(1 / 0) = 1", "given y > 0 ; show (x -> 1)(1 / y) = 1"),
    (
        "given y : real ; let c(x) = 1 ; let d(x) = c(x) ; show d(log(y)) = 1",
        "given y > 0 ; let c(x) = 1 ; let d(x) = c(x) ; show d(log(y)) = 1",
    ),
    (F + "show f(2) = f(2)", F + "given x in [0, 1] ; show f(1 - x) = f(1 - x)"),
    (
        F + "given (for all x: f(x) = x), f bounded ; show false",
        F + "given for all x: 0 <= f(x) <= x ; show for all x: f(x) <= 1",
    ),
    (
        "show for all (h : nat -> real): h(-1) <= h(-1)",
        "show for all (h : nat -> real): h(0) <= h(0)",
    ),
    (
        D + "given n : nat ; show a.s. S ~ D^n: S(n + 1) = S(n + 1)",
        D + "given n : nat ; show a.s. S ~ D^(n + 1): S(n + 1) = S(n + 1)",
    ),
]


@pytest.mark.parametrize(("wrong", "honest"), SLIPPED)
def test_only_the_honest_twin_is_proved(verify, wrong, honest, request):
    assert verify(honest).verdict == "proved"
    request.getfixturevalue("briefly")
    assert verify(wrong).verdict not in ("proved", "vacuous")


@pytest.mark.parametrize(
    "step",
    [
        "have not exists x: x = 0 and 1 / x = 1",
        "have a: suppose exists x: x = 0 and 1 / x = 1: ;   have false",
        "have a: fix R with KL(R, P) >= 1: ;   have finite KL(R, P)",
        "case a.s. x ~ point(0): log(x) <= 1: ; case otherwise:",
    ],
)
def test_a_step_assumes_nothing_either(verify, briefly, step):
    result = verify(P + f"show true ; proof ; {step} ; qed")
    assert result.step(5).verdict == "undefined"


def test_a_false_fact_of_the_author_gives_no_value_to_a_hypothesis(verify):
    fact = "define u(x) = x ; lemma wrong [fact] ; given x : real ; show sup[y in [0, 1]] (x * y) > 0 ; "
    result = verify(fact + "theorem t ; given x : real, log(sup[y in [0, 1]] (x * y)) <= 1 ; show x <= x")
    assert result.verdict != "proved"


@pytest.mark.parametrize(
    "text",
    [
        "given x < 0, y = 2 ; show x^y > 0",
        "given x < 0, y = 2 ; show x^y > 0 ; proof ; have x < 0 ; qed",
        "given x, k : real, k = 2, x^k = 4 ; show x != 0",
        "define r(x, p) = x^p ; theorem t ; show finite r(-2, 2)",
        P + "given KL(Q, P) >= 1 => false ; show finite KL(Q, P)",
        P + "given not finite KL(Q, P) ; show not (KL(Q, P) >= 1 => false)",
        "given p : [0, 1], not exists c in {1}: kl(1/2, p) >= c ; show p > 0",
        "given y = 2 ; show a.s. x ~ point(-1): x^y = 1",
        "show exists x in {-2, 1}, y in {2, 5/2}: x^y = 4",
        F + "given u : ([0, 1] -> real) -> real, f = g ; show u(f) = u(g)",
        "setting s ; given x, y : X, x != y ; erratum t in s ; show exists (u : X), (v : X): u != v",
    ],
)
def test_what_is_true_is_not_called_false_or_meaningless(verify, briefly, text):
    result = verify(text)
    assert {result.verdict, *(step.verdict for step in result.steps)} <= {"proved", "conditional", "unknown"}


def test_an_infinite_divergence_is_no_counterexample(verify, briefly):
    laws = "given P : dist prop, P = point(true) ; "
    assert verify(laws + "show exists b: KL(point(b), P) >= 1").verdict == "undefined"
    mixed = "show with probability 1/2 over b ~ coin(1/2): KL(point(b), P) >= 1"
    assert verify(laws + mixed).verdict == "undefined"
    assert verify(laws + mixed.replace("1/2 over", "3/4 over")).verdict == "refuted"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (CHAINED + "theorem t in s ; show a < 1", "proved"),
        (CHAINED + "theorem t in s ; show a < 1/2", "refuted"),
        (CHAINED + "theorem t in s ; given x > 0 ; show x > 0 ; proof ; have b > 0 ; qed", "proved"),
        ("setting s ; given big: n >= 8 ; theorem t in s ; show exists k: k > 7 by big", "proved"),
        (F + "given for all x in [0, 1]: f(x) = g(x) ; show f = g", "proved"),
        (F + "given for all x in [0, 1/2]: f(x) = g(x) ; show f(1) = g(1)", "refuted"),
        (F + "given for all x: f(x) = x ; show f bounded", "proved"),
        ("given a : nat -> real, for all i: a(i) >= 0 ; show a(3) >= 0", "proved"),
        ("given 0 <= x <= 1 ; show x^x > 0", "undefined"),
        ("given a : nat -> [0, 1] ; show a(-1) <= 1", "undefined"),
        ("given a : nat -> real, for all n >= 1: a(n) <= 1 ; show a(2) <= 1", "proved"),
        ("given a : nat -> real, for all i, j with i <= j: a(i) <= a(j) ; show a(1) <= a(2)", "proved"),
        ("given a : nat -> real ; show for all x in [0, 1]: a(x) <= a(x)", "undefined"),
        (
            "given a : (nat, Z) -> real, n : nat, for all i in 1..n, z: 0 <= a(i, z) <= 1 ; show n >= 0",
            "proved",
        ),
        ("given G : nat -> prop, k in G ; show k >= 0", "proved"),
        ("given C : ([0, 1] -> [0, 1]) -> prop ; show for all f in C: f(1/2) <= 1", "proved"),
        ("given f, g, h : nat -> real, f = g, g = h ; show f = h ; proof ; f = g ; = h ; qed", "proved"),
        ("show exists a in {1}: sum[i = 3..a] i = 0", "undefined"),
        ("setting s ; given b : real, b^2 = 2, a : real ; erratum t in s ; show a > 0", "refuted"),
        ("given e : real, e > 0 ; show 1 / e <= 1", "refuted"),
        ("given x >= e ; show log(x) >= 1", "proved"),
        ("given x : real, x^2 = 4 ; show (x^2)^(1/2) > 0", "proved"),
        ("given x : real ; show for all k: x^k >= x^k and k in nat => k >= 0", "proved"),
    ],
)
def test_verdicts(verify, text, verdict):
    assert verify(text).verdict == verdict


def test_a_counterexample_meets_the_whole_setting(verify):
    setting = "use gibbs_setting ; setting big in gibbs_setting ; given m : nat, m >= 8, n >= m ; "
    assert verify(setting + "erratum t in big ; show n >= 8").verdict == "proved"
    assert verify(setting + "erratum t in big ; show n >= 9").counterexample.values == {"n": "8", "m": "8"}
    apart = verify(setting + "erratum t in big ; given x : real ; show x^2 >= x")
    assert apart.counterexample.values == {"x": "1/2"}


@pytest.mark.parametrize(
    "given",
    [
        "2 <= y <= 2 - 1/10^30",
        "y : nat, 1/4 < y < 3/4",
        "y : int, k : int, 2 * y = 2 * k + 1",
        "y > 0, exp(y) * log(y + 2)^3 + y <= z, z + 1/10^20 <= exp(y) * log(y + 2)^3",
        "y : real, u : real -> [0, 1], u(y) > 1",
        "y <= pi - 1/10^20, y >= pi",
    ],
)
@pytest.mark.parametrize(
    "form",
    [
        "given {} ; show y <= y",
        "assume t ; given {} ; show y <= y",
        "setting s ; given {} ; erratum t in s ; given x : real ; show x > 0",
    ],
)
def test_linear_conflicts_are_vacuous(verify, briefly, given, form):
    assert verify(form.format(given)).verdict == "vacuous"


@pytest.mark.parametrize(
    ("claim", "is_idle"),
    [
        ("Pr[x ~ D](x > t) <= 1 + t^2", True),
        ("2 * exp(t) >= Pr[x ~ D](x > t)", True),
        ("for all s > 0: Pr[x ~ D](x > s) <= exp(s)", True),
        ("Pr[x ~ D](x > t) >= -t", True),
        ("with probability 1 - exp(t) over x ~ D: x > t", True),
        ("Pr[x ~ D](x > t and x < t) <= t", False),
        ("with probability 1 - t over x ~ D: x <= x", False),
    ],
)
def test_a_bound_that_holds_of_any_event_is_flagged(verify, claim, is_idle):
    result = verify(D + f"given t > 0 ; show {claim}")
    assert result.verdict == "proved"
    assert ("says nothing" in str(result)) == ("remark" in result.to_json()) == is_idle


#: Refused text, part of the reason, and how it may be written.
UNCLEAR = [
    ("given e > 0 ; show 1 / e <= 1", "the constant", "given e : real, e > 0 ; show 1 / e > 0"),
    ("given 0 < pi <= x ; show x > 3", "the constant", "given pi <= x ; show x > 3"),
    ("given e = 1 / x ; show e > 2", "the constant", "given x = 1 / e ; show x > 0"),
    ("show e < 1 => false", "the constant", "show e > 1"),
    ("show true => false <=> false", "binds tighter", "show (true => false) <=> false"),
    (D + "show 1 / E[x ~ D] 1 * 2 = 1/2", "reaches over", D + "show 1 / E[x ~ D] x * x = 1/2"),
    ("show 1 / -sum[i = 1..2] i / 2 < 0", "reaches over", "show (sum[i = 1..2] i / 2) > 0"),
    ("show prod[i = 1..2] i / 2 = 1", "reaches over", "show prod[i = 1..2] 2 / i = 2"),
    (
        "show prod[i = 1..2] i * prod[i = 1..2] i = 4",
        "reaches over",
        "show prod[i = 1..2] prod[j = 1..2] i * j = 4",
    ),
    (
        "given c : real ; show sup[x in [0, 1]] x * c = c",
        "reaches over",
        "given c > 0 ; show sup[x in [0, 1]] x / c > 0",
    ),
    ("show inf[x in [0, 1]] x * -1 = 0", "reaches over", "show inf[x in [0, 1]] x * 2 = 0"),
    (
        "given i : nat ; show sum[i = 1..2] i + i > 0",
        "outside the reach",
        "given i : nat ; show (sum[i = 1..2] i) + i > 0",
    ),
    (
        "given eps : real, 0 < esp ; show eps > 0",
        "looks like",
        "given eps, esp : real, 0 < esp ; show eps > 0",
    ),
    ("given n : nat, N >= 1 ; show n > 0", "looks like", "given n : nat, N >= n ; show n > 0"),
    (
        "given epsilon : real, eps > 0 ; show epsilon > 0",
        "looks like",
        "given c_1 : real, c_2 > 0 ; show c_1 > 0",
    ),
    (
        "setting s ; given eps : real, 0 < esp ; lemma t in s ; show eps > 0",
        "looks like",
        "setting s ; given eps > 0, 0 < esp ; lemma t in s ; show esp > 0",
    ),
    ("given x : real ; show √x^2 = |x|", "may be `sqrt", "given x : real ; show √(x^2) = |x|"),
    ("given x : real ; show √x² = |x|", "may be `sqrt", "given x > 0 ; show (√x)² = x"),
    ("given x > 0 ; show √(x + 1)² > √x/2", "may be `sqrt", "given x > 0 ; show √(x)/2 > 0"),
    ("given x > 0 ; show x^1/2 > 0", "ambiguous", "given x > 0 ; show x^2/2 > 0"),
    (
        "given x <= 1 ; show max(x, 1,000) <= 1",
        "part of a number",
        "given x in [0,100] ; show max(x,1,5) > 0",
    ),
    ("given x in {0, 0,5} ; show x >= 0", "part of a number", "given x in {0,1} ; show x >= 0"),
    (
        "given f : nat -> real, g : int -> real ; show f = g",
        "different domains",
        "given f : nat -> real ; show f = (x -> x)",
    ),
    (F + "given h : real -> real ; show f = h", "different domains", F + "show f = g"),
    (
        F + "given a : nat -> real ; show exists k: a(k) = f(k)",
        "different domains",
        F + "show exists k: g(k) = f(k)",
    ),
    (
        "given eps : real, 0 < esp, esp < 1 ; show eps > 0",
        "looks like",
        "given g : X -> real, G > 0 ; show true",
    ),
    ("given p, q > 0 ; show p * q > 0", "is a statement", "given p > 0, q > 0 ; show p * q > 0"),
    ("given 2 * e > 0 ; show e > 2", "the constant", "given n : nat ; show sup[x in [0, 1]] x / 2^n > 0"),
]


@pytest.mark.parametrize(("text", "reason", "clear"), UNCLEAR)
def test_text_with_two_readings_is_refused(load, text, reason, clear):
    def read(text):
        return load(("lemma t\n" * (not text.startswith("setting")) + text).replace(" ; ", "\n"))

    assert read(clear)
    with pytest.raises(InputError, match=reason) as refusal:
        read(text)
    assert refusal.value.position.line and refusal.value.remedy


EVERYWHERE = r"""
use gaussians
notation a = "b"
notation c = "\hat{c}"
theorem guarded
  given P : dist H, f : H -> real, a, b, c : real, E[h ~ P] f(h) >= a + b + c
  show for all Q with KL(Q, P) <= e: a > 0 or a <= 0 and (b > 0 or b <= 0)
theorem symmetric
  show map(normal, x -> -x) = normal by normal_symmetric
theorem hidden
  show exists (L : dist real): map(L, x -> -x) = L
proof
  have map(normal, y -> -y) = normal by normal_symmetric
qed
theorem indexed
  given a : nat -> real
  show for all i: a(i) <= a(i)
"""


def test_what_is_taken_for_granted_is_printed_everywhere(write, capsys):
    def run(*arguments):
        main([*arguments, write(EVERYWHERE)])
        return capsys.readouterr().out

    guard, measurable = "finite KL(Q, P) as part of KL(Q, P) <= e", "every function and set is measurable"
    implicit = ["f integrable under P", guard, "e is the constant 2.71828..."]
    text, results = run("verify", "--steps"), json.loads(run("verify", "--json"))["results"]
    run("lock")
    entries = tomllib.loads(Path("pacsym.lock").read_text())["entry"]
    assert all(part in text for part in (*implicit, measurable, "a > 0 or (a <= 0 and"))
    assert "i in nat as part of a(i) <= a(i)" in text
    assert [[*r["absorbed"], *r["conventions"]] for r in results[:3]] == [
        implicit,
        [measurable],
        [measurable],
    ]
    assert [entry.get("implicit") for entry in entries[:3]] == [implicit, [measurable], [measurable]]
    for output in ("paper.tex", "paper.html"):
        run("report", "-o", output)
        report = Path(output).read_text()
        assert all(words in report for words in ("integrable", "as part of", measurable, "Notation: "))
    assert r"a+b+\hat{c}" in re.sub(r"\\pacbr{\d+}", "", Path("paper.tex").read_text())


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("sum[i = 1..2] i + 1 > 0", "(sum[i = 1..2] i) + 1 > 0"),
        ("sum[i = 1..2] i / 2 > 0", "sum[i = 1..2] (i / 2) > 0"),
        ("E[x ~ D] 1 + 1 > 2 * E[x ~ D] 1 - 1", "E[x ~ D] 1 + 1 > (2 * E[x ~ D] 1) - 1"),
        ("E[x ~ D] (1)^2 = 2^1^2", "E[x ~ D] ((1)^2) = 2^(1^2)"),
        ("not true and false => true => true", "(not true) and false => (true => true)"),
        ("exists x: x > 0 => false", "exists x: (x > 0 => false)"),
        ("exists x: x > 0 => x > 1", "exists x: x > 0 => x > 1"),
    ],
)
def test_brackets_are_printed_where_precedence_decides(load, written, shown):
    first, second = (load(f"lemma t\n given D : dist X\n show {text}")["t"] for text in (written, shown))
    assert listing(first).statement == listing(second).statement == shown
    assert first.statement is second.statement


ON_AN_EVENT = """
theorem t
  given D : dist X, f : X -> real, c : real
  given good: with probability 1/2 over x ~ D: f(x) <= c
  show with probability 1/2 over x ~ D: f(x) <= c + 2
proof
  have better: on good:
    have f(x) <= c + 1
  have best: on better:
    have f(x) <= c + 2
  conclude by best
qed
lemma unrelated
  given D : dist X, f : X -> real, c : real
  given (with probability 1/2 over y ~ D: f(y) <= c), with probability 1/2 over y ~ D: f(y) <= c + 1
  show c <= c
"""


def test_a_draw_keeps_the_name_that_its_event_gives_it(check):
    assert check(ON_AN_EVENT).verdict == "proved"


STABLE = (
    "given D : dist Z, n : nat, n >= 1, loss : (H, Z) -> [0, 1], A : sample Z -> H, beta >= 0 ; "
    "given stable: for all S, i in 1..n, u, z: |loss(A(S[i := u]), z) - loss(A(S), z)| <= beta ; "
    "let gap(S) = E[z ~ D] loss(A(S), z) - (sum[i = 1..n] loss(A(S), S(i))) / n ; "
    "show for all S, i in 1..n, z: |gap(S[i := z]) - gap(S)| <= {} by stable"
)


def test_replacing_one_point_moves_a_stable_gap_little(verify, request):
    assert verify(STABLE.format("(2 * n * beta + 1) / n")).verdict == "proved"
    request.getfixturevalue("briefly")
    result = verify(STABLE.format("2 * beta"))
    assert result.verdict in ("refuted", "unknown") and "crashed" not in str(result)


@pytest.mark.parametrize(
    ("module", "name"),
    [(tasks, "prove_step"), (tasks, "diagnose"), (failure_messages, "advice"), (examination, "_relation")],
)
def test_a_crash_costs_one_step(own_cache, check, monkeypatch, module, name):
    original = getattr(module, name)

    def crashing(first, *others):
        if "17" in repr(first):
            raise ZeroDivisionError("planted")
        return original(first, *others)

    monkeypatch.setattr(module, name, crashing)
    text = "lemma t\n given x > 0\n show x > -1\nproof\n have x > -2\n have x^2 > 17\n have x > -3\nqed"
    result = check(text, quick=True)["t"]
    assert [step.line for step in result.steps if step.failed] == [6]
    assert [step.line for step in result.steps] == [5, 6, 7, 8]
