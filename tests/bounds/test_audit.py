import json
import math
import re
from fractions import Fraction
from functools import cache
from itertools import accumulate

import mpmath
import pytest

import pacsym
from pacsym.bounds import catalog, derivations
from pacsym.bounds.audit import auditing
from pacsym.language.claims import read_claim
from pacsym.learning import problems, refuting
from pacsym.learning.problems import Independent, confirm
from pacsym.learning.statements import DELTA, N
from pacsym.resources import library_files

mp = mpmath.mp.clone()
mp.dps = 400
COST, PLAIN_COST = "(KL + log(2*sqrt(n)/delta))", "(KL + log(1/delta))"
#: Generous, so that a busy machine changes no verdict.
TIMEOUT = 600


def number(text):
    return mp.mpf(Fraction(text).numerator) / Fraction(text).denominator


def divergence(first, second):
    return mp.fsum(a * mp.log(a / b) if b else mp.inf for a, b in zip(first, second, strict=True) if a)


def outcomes(model, n):
    """The chance of each violating count, and (R, Rhat, KL, KLrev) there, from the JSON alone."""

    @cache
    def binomial(p):
        return list(
            accumulate(range(n), lambda mass, k: mass * p / (1 - p) * (n - k) / (k + 1), initial=(1 - p) ** n)
        )

    for k in model["violating_k"]:
        if model["family"] == "table":
            p, prior, q = (
                list(map(number, x))
                for x in (model["point_probs"], model["prior"], model["posterior_by_k"][str(k)])
            )
            risks = [
                mp.fdot(q, [mp.fdot(row, w) for row in model["loss"]])
                for w in (p, (k / mp.mpf(n), 1 - k / mp.mpf(n)))
            ]
            yield binomial(p[0])[k], (*risks, divergence(q, prior), divergence(prior, q))
        else:
            p, a, size = (
                number(model["p"]),
                number(model.get("a", 1)),
                eval(model.get("K", "1").replace("^", "**")),
            )
            worst, masses = "worst" in model["family"], binomial(p)
            rest = mp.fsum(masses[:k] if worst else masses[k + 1 :])
            q, prior = (
                (a + (1 - a) / size, (1 - a) * (1 - 1 / mp.mpf(size))),
                (1 / mp.mpf(size), 1 - 1 / mp.mpf(size)),
            )
            seen = p, a * k / n + (1 - a) * (not worst), divergence(q, prior), divergence(prior, q)
            yield (rest + masses[k]) ** size - rest**size, seen


def replayed(claim, found):
    """The failure probability, found with none of pacsym's code."""
    names = {name: getattr(mp, name) for name in ("sqrt", "log", "exp")}
    names |= {
        "kl": lambda q, p: divergence((q, 1 - q), (p, 1 - p)),
        "n": found["n"],
        "delta": number(found["delta"]),
    }
    total = 0
    for chance, seen in outcomes(found["model"], found["n"]):
        assert not eval(
            claim.replace("^", "**"), names | dict(zip(("R", "Rhat", "KL", "KLrev"), seen, strict=True))
        )
        total += chance
    return total


def require_refuted(claim, assume):
    found = pacsym.audit(claim, assume, TIMEOUT).to_json()
    assert found["verdict"] == "refuted"
    assert replayed(claim, found) + 1e-100 >= number(found["failure_probability"]) > number(found["delta"])
    return found


def test_the_corpus(bounds_case):
    claim, assume = bounds_case["claim"], bounds_case["assume"]
    if bounds_case["truth"] == "true":
        assert pacsym.audit(claim, assume, TIMEOUT).verdict == "proved"
    else:
        assert require_refuted(claim, assume)["ordinary"] == (bounds_case["model"]["family"] != "table")


@pytest.mark.parametrize(
    "claim, assume",
    [
        (f"R <= (1 - exp(-Rhat/2 - {PLAIN_COST}/n))/(1 - exp(-1/2))", []),
        (f"R <= Rhat + t/(8*n) + {PLAIN_COST}/t", ["t > 0"]),
        (f"2*n*(R - Rhat)^2 <= {COST}", []),
        (f"R - Rhat <= sqrt({COST}/n)", ["Rhat <= 1/2"]),
    ],
)
def test_other_forms_are_proved(claim, assume):
    assert pacsym.audit(claim, assume, TIMEOUT).verdict == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        f"R <= Rhat + sqrt({COST}/(2.5*n))",
        f"R <= Rhat + sqrt(Rhat*{COST}/n/2) + {COST}/n",
        f"R <= 1.2*(Rhat + {PLAIN_COST}/n)",
        "Rhat <= R + sqrt(log(2*sqrt(n)/delta)/(2*n))",
    ],
)
def test_near_misses_are_refuted_within_the_assumptions(claim):
    found = require_refuted(claim, ["n >= 137", "delta <= 0.03"])
    assert found["n"] >= 137 and Fraction(found["delta"]) <= Fraction("0.03")


def test_a_constant_that_is_wrong_only_for_huge_samples():
    def search(constant):
        claim = f"R <= Rhat + sqrt({constant}*Rhat*{COST}/n) + 2*{COST}/n"
        return refuting.search(auditing._statement(read_claim(claim, ["delta == 0.05"], known=("Rhat",))))

    assert search(2) is None or not search(2).refutes
    found = search(1.8)
    n, p, size = found.n, float(found.problem.risk), found.problem.size
    first, last = min(found.failures), max(found.failures)
    cost = (math.log(size) + math.log(2 * math.sqrt(n) / 0.05)) / n
    assert found.refutes and n == 10**9 and p > last / n + math.sqrt(1.8 * last / n * cost) + 2 * cost

    def none_within(count):
        logs = (
            math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1) + k * math.log(p / (1 - p))
            for k in range(count - 20_000, count + 1)
        )
        return math.exp(-sum(math.exp(math.log(size) + x + n * math.log1p(-p)) for x in logs))

    assert none_within(first - 1) - none_within(last) == pytest.approx(float(found.probability), abs=2e-4)


@pytest.mark.parametrize("counts", [[30, 31, 40], [44, 45, 46], [70], [100]])
def test_a_tail_that_is_cut_short_still_encloses_the_chance(monkeypatch, counts):
    problem = Independent(Fraction(1, 2), 3)
    whole = problem.chance(100, counts)
    monkeypatch.setattr(problems, "_SUMMED", 3)
    assert problem.chance(100, counts).contains(whole.mid())


def test_an_assumption_cannot_choose_a_constant_after_the_sample():
    claim = f"R <= Rhat + t/(8*n) + {PLAIN_COST}/t"
    for choice in (f"t == sqrt(8*n*{PLAIN_COST})", f"t^2/(8*n) == {PLAIN_COST}"):
        with pytest.raises(pacsym.InputError, match="`t` is fixed before the sample"):
            pacsym.audit(claim, ["t > 0", choice])
    assert "K fixed before the sample" in str(pacsym.audit("R <= Rhat", ["K >= 1", "KL == log(K)"], 1))


def test_the_derivation_verifies_and_gives_numbers(run, tmp_path):
    path, claim = tmp_path / "mine.pac", "R <= Rhat + sqrt((KL + log(n/delta))/(2*n))"
    arguments = ["audit", claim, "--assume", "n >= 8", "--timeout", TIMEOUT, "-o", path]
    assert run(*arguments)[0] == 0 and pacsym.verify(path).verdict == "proved"
    assert run(*arguments)[0] == 2
    assert pacsym.bound(path, n=100, risk=0, kl=0, delta=0.05).bound == "0.194948"
    with pytest.raises(pacsym.InputError, match="n >= 8"):
        pacsym.bound(path, n=7, risk=0, kl=0, delta=0.05)


def test_the_derivation_verifies_beside_files_that_hide_the_librarys(tmp_path):
    found = pacsym.audit(f"R <= Rhat + sqrt({COST}/(2*n))", timeout=TIMEOUT)
    for name in ("kl_bounds", "divergence", "gibbs_setting", "relaxations"):
        (tmp_path / f"{name}.pac").write_text("lemma mine\n  show 1 < 2\n")
    found.write(tmp_path / "mine.pac")
    assert pacsym.verify(tmp_path / "mine.pac").verdict == "proved"
    for name in library_files():
        (tmp_path / f"{name}.pac").touch()
    with pytest.raises(pacsym.InputError, match="your own kl_bounds.pac"):
        found.write(tmp_path / "other.pac")
    assert not (tmp_path / "other.pac").exists()


@pytest.mark.parametrize(
    "old, new, assume",
    [
        ("n", "M", []),
        ("n", "M", ["M > 0"]),
        ("n", "N", ["N >= 1", "n >= 8"]),
        ("n", "size", ["size >= 1"]),
        ("delta", "epsilon", ["0 < epsilon < 1"]),
        ("delta", "eta", ["eta > 0"]),
        ("delta", "p", ["0 < p < 1"]),
        ("KL", "D", ["D >= 0"]),
        ("Rhat", "r", ["r >= 0"]),
        ("R", "L", ["0 <= L <= 1"]),
    ],
)
def test_another_name_for_a_standard_quantity_gets_a_question(old, new, assume):
    claim = re.sub(rf"\b{old}\b", new, f"R <= Rhat + sqrt({COST}/(2*n))")
    with pytest.raises(pacsym.InputError, match=f"no `{old}`: is `{new}` the") as caught:
        pacsym.audit(claim, assume, TIMEOUT)
    assert "R <= Rhat + sqrt((KL + log(2 * sqrt(n) / delta)) / (2 * n))" in caught.value.remedy


@pytest.mark.parametrize(
    "slack, assume, asked",
    [
        ("sqrt((KL + log(2*sqrt(n)/(1 - c)))/(2*n))", ["0 < c < 1"], "`c` the confidence"),
        ("sqrt((KL + log(2*sqrt(n)) + x)/(2*n))", ["x > 0"], "`x` the exponent"),
    ],
)
def test_the_question_names_a_reading_that_is_not_refuted(slack, assume, asked):
    with pytest.raises(pacsym.InputError, match=asked):
        pacsym.audit(f"R <= Rhat + {slack}", assume, TIMEOUT)


def test_an_argument_is_not_a_factor():
    with pytest.raises(pacsym.InputError):
        pacsym.audit(f"R(u) <= Rhat(u) + sqrt({COST}/(2*n))", "u > 0")


@pytest.mark.parametrize("slack", ["c", "c * KL / n", "sqrt(c * log(1/delta) / n)"])
def test_a_claim_that_fails_whatever_its_constant_means_is_refuted(slack):
    assert pacsym.audit(f"R <= Rhat + {slack}", "c > 0", TIMEOUT).verdict == "refuted"


def test_a_misled_screen_proves_nothing(monkeypatch):
    monkeypatch.setattr("pacsym.bounds.implications.seems_to_imply", lambda *_: True)
    assert pacsym.audit("R <= Rhat + KL / n", timeout=6).verdict == "refuted"


def test_a_text_that_states_something_else_proves_nothing(monkeypatch):
    other = pacsym.audit(f"kl(Rhat, R) <= {COST}/n", timeout=TIMEOUT).derivation
    monkeypatch.setattr(derivations, "texts", lambda claim, sources: [(None, other)])
    assert pacsym.audit("R <= Rhat").verdict == "refuted"


def test_a_suggestion_counts_only_where_arb_agrees():
    statement = auditing._statement(read_claim("kl(R, Rhat) <= 1/10", ["n >= 8"], known=("Rhat",)))
    values, problem = {N: Fraction(10), DELTA: Fraction(1, 20)}, Independent(Fraction(1, 2))
    assert list(confirm(statement, values, problem, range(11)).failures) == [
        1,
        2,
        8,
        9,
    ]  # 0 and 10 have no value
    assert not confirm(statement, values, problem, [1]).refutes
    assert confirm(statement, values | {N: Fraction(7)}, problem, range(8)) is None


def test_unknown_names_the_nearest_bound_and_the_closest_call():
    found = pacsym.audit("kl(Rhat, R) <= (KL + log(1.9*sqrt(n)/delta))/n", "n >= 100", TIMEOUT)
    assert (found.verdict, found.source, found.status) == ("unknown", "maurer", 3)
    assert not found.witness.refutes and "came closest" in str(found)


def test_undefined_and_vacuous():
    assert pacsym.audit("R <= Rhat + sqrt((KL + log(n/delta))/(2*(n - 1)))").verdict == "undefined"
    assert pacsym.audit("R <= Rhat", ["n > 1", "n < 2"]).verdict == "vacuous"
    assert pacsym.audit("R <= Rhat", ["KLrev < 0"]).verdict == "vacuous"


def test_a_long_timeout_makes_up_for_a_slow_machine(stalling):
    assert pacsym.audit("R <= Rhat", ["n > 1", "n < 2"], timeout=600).verdict == "vacuous"


@pytest.mark.parametrize("claim", ["R <= Rhat + sqrt(KL/M)", "n >= 1", "R <=", "R"])
def test_what_is_not_a_bound_is_refused(run, claim):
    assert run("audit", claim)[0] == 2


def test_a_batch_goes_on_past_a_bad_line(run, tmp_path):
    path = tmp_path / "claims.jsonl"
    path.write_text('{"id": "a", "claim": "R <= x"}\n\n{"id": "b", "claim": "R ≤ Rhat"}\n', "utf-8")
    status, output, _ = run("audit", "--batch", path)
    verdicts = [(line["id"], line["verdict"]) for line in map(json.loads, output.splitlines())]
    assert (status, verdicts) == (2, [("a", "error"), ("b", "refuted")])


def test_false_theorems_in_files_get_the_same_search(theory):
    found = pacsym.verify(
        theory("""
erratum cheap_divergence
  given n >= 100
  show EVENT kl(empirical(S, Q), risk(Q)) <= (0.9 * KL(Q, P) + log(2 * sqrt(n) / delta)) / n
erratum special_loss
  given n >= 100, for all h, z: loss(h, z) = 0
  show EVENT risk(Q) <= empirical(S, Q)
"""),
        quick=True,
    )
    assert found["cheap_divergence"].verdict == "refuted"
    assert "P is uniform" in found["cheap_divergence"].counterexample.text
    assert found["special_loss"].verdict != "refuted"


def test_the_librarys_bounds_are_read_once_for_each_state_of_the_library(own_cache, monkeypatch):
    bounds, reads = catalog.library_bounds()[:2], []
    monkeypatch.setenv("PACSYM_CACHE", str(own_cache / "empty"))
    monkeypatch.setattr(catalog, "read_bounds", lambda: reads.append(1) or bounds)
    assert catalog.library_bounds.__wrapped__() == catalog.library_bounds.__wrapped__() == bounds
    assert len(reads) == 1
    monkeypatch.setattr(catalog, "library_version", lambda: "edited")
    assert catalog.library_bounds.__wrapped__() == bounds and len(reads) == 2
