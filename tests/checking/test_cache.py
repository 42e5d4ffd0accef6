"""The cache saves work, and never changes a verdict."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import pacsym
from pacsym import models
from pacsym.checking import cache
from pacsym.checking.checker import Checker
from pacsym.checking.options import Options
from pacsym.project.watch import Watch

pytestmark = pytest.mark.usefixtures("own_cache")
FILE = """
    define f(x) = x^2
    lemma base
      given x : real
      show f(x) >= 0 by f
    theorem top
      given x : real
      show f(x) + 1 > 0
    proof
      have f(x) >= 0 by base
    qed
    lemma apart
      show 1 < 2
"""
FALSE = "theorem t\n  given x : real\n  show x <= x^2"


@pytest.fixture
def recheck(load):
    def recheck(text):
        fresh = Checker(Options(jobs=1))
        outcome = fresh.check(load(text).values())
        return outcome, [result.name for result in fresh.examined if not result.in_library]

    return recheck


def test_only_an_edited_proof_is_checked_again(recheck):
    first, examined = recheck(FILE)
    assert first.verdict == "proved" and examined == ["base", "top", "apart"]
    assert recheck(FILE) == (first, [])
    assert recheck(FILE.replace("have f(x) >= 0", "have f(x) > -1"))[1] == ["top"]


def test_comments_cost_nothing_and_lines_stay_right(recheck):
    first, _ = recheck(FILE)
    outcome, examined = recheck(FILE.replace("proof\n", "proof\n      # why\n\n      -- prose\n"))
    assert examined == []
    assert [step.line for step in outcome["top"].steps] == [step.line + 3 for step in first["top"].steps]


@pytest.mark.parametrize(
    "old, new",
    [("= x^2", "= x^3"), ("show f(x) >= 0", "show f(x) >= -2"), (" by f", "")],
)
def test_an_edit_beneath_gives_the_verdicts_of_a_cold_run(recheck, check, old, new):
    recheck(FILE)
    warm, _ = recheck(FILE.replace(old, new))
    assert warm == check(FILE.replace(old, new), cache=False)


def test_a_cached_proof_falls_with_the_proof_beneath_it(recheck):
    top = "\ntheorem top\n  given x : real\n  show g(x) >= 0 by base"
    base = "define g(x) = sup[y in [0, 1]] x^2\nlemma base\n  given x : real\n  show g(x) >= 0"
    assert recheck(base.replace("lemma", "assume") + top)[0]["top"].assumed == ("base",)
    recheck(base + "\nproof\n  have 1 < 2\nqed" + top)
    outcome, examined = recheck(base + "\nproof\n  have 2 < 1\nqed" + top)
    assert examined == ["base"] and (outcome["top"].verdict, outcome["top"].unproved) == (
        "conditional",
        ("base",),
    )


def test_a_tagged_lemma_reaches_proofs_that_do_not_name_it(recheck):
    recheck(FILE)
    assert "apart" in recheck(FILE.replace("lemma base", "lemma base [fact]"))[1]


def test_another_checker_starts_afresh(recheck, monkeypatch):
    recheck(FILE)
    monkeypatch.setattr("pacsym.checking.recollection.checker_version", lambda: "other")
    assert recheck(FILE)[1] == ["base", "top", "apart"]


def test_an_unknown_due_to_a_time_out_is_not_kept(write, monkeypatch):
    write("theorem t\n  given x : real\n  show x^2 + 4321 > 0")
    with monkeypatch.context() as slow:
        slow.setattr("pacsym.kernel.solver._SolverProcess.ask", lambda *question: None)
        assert pacsym.verify("paper.pac", jobs=1).verdict == "unknown"
    assert pacsym.verify("paper.pac", jobs=1).verdict == "proved"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data.replace(b"refuted", b"vacuous"),
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: b"\xff\n\x00",
    ],
)
def test_a_damaged_or_edited_entry_is_ignored(write, own_cache, damage):
    first = pacsym.verify(write(FALSE), jobs=1)
    for entry in own_cache.iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert pacsym.verify("paper.pac", jobs=1) == first and first.verdict == "refuted"


def test_an_entry_counts_only_under_its_own_key_and_secret(own_cache, monkeypatch, tmp_path):
    store = cache.Cache()
    store.put("a", {"x": [1]})
    (own_cache / "b.entry").write_bytes((own_cache / "a.entry").read_bytes())
    assert (store.get("a"), store.get("b")) == ({"x": [1]}, None)
    (tmp_path / "state/pacsym/secret").chmod(0o644)
    assert cache.Cache().get("a") is None
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "someone else"))
    assert cache.Cache().get("a") is None


@pytest.mark.parametrize("variable", ["PACSYM_CACHE", "XDG_STATE_HOME"])
def test_an_unwritable_home_does_no_harm(write, monkeypatch, variable):
    monkeypatch.setenv(variable, os.path.abspath(write(FALSE)) + "/below a file")
    assert pacsym.verify("paper.pac", jobs=1).verdict == "refuted"


def test_no_cache_writes_nothing(write, own_cache):
    pacsym.verify(write(FALSE), cache=False, jobs=1)
    assert not own_cache.exists()


def test_a_whole_run_notices_used_files_and_new_neighbours(write):
    write("use gaussian_axioms, parts\ntheorem t\n  show c = 1 by c")
    write("define c = 1", "parts.pac")
    assert pacsym.verify("paper.pac", jobs=1).verdict == "proved"
    write("define c = 2", "parts.pac")
    assert pacsym.verify("paper.pac", jobs=1).verdict == "refuted"
    write("nonsense here", "gaussian_axioms.pac")
    with pytest.raises(pacsym.InputError):
        pacsym.verify("paper.pac", jobs=1)


def test_concurrent_runs_agree_and_a_later_one_loads_no_checker(write, own_cache):
    write(FILE)
    code = (
        "import pacsym, sys; print(pacsym.verify('paper.pac').verdict, {'sympy', 'flint'} & set(sys.modules))"
    )
    runs = [
        subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) for _ in range(2)
    ]
    assert [run.communicate()[0].split()[0] for run in runs] == ["proved", "proved"]
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "proved set()\n"
    assert all(entry.suffix == ".entry" for entry in own_cache.iterdir())


def test_watch_sees_edits_errors_and_new_files(write):
    write(FILE)
    watch = Watch(["."], False, Options(cache=False, jobs=1))
    assert watch.check().verdict == "proved" and not watch.has_changed()
    write(FILE + "    (")
    assert watch.has_changed()
    with pytest.raises(pacsym.InputError):
        watch.check()
    assert not watch.has_changed()
    write(FILE.replace("1 < 2", "2 < 1"))
    assert watch.has_changed() and watch.check().verdict == "refuted"
    assert [result.name for result in watch.checker.examined] == ["apart"]
    Path("more").mkdir()
    write(FALSE, "more/new.pac")
    assert watch.has_changed()


def test_a_refusal_is_not_carried_to_a_question_with_other_facts(recheck):
    assert recheck(FALSE)[0].verdict == "refuted"
    assert recheck(FALSE.replace("x : real", "x >= 1"))[0].verdict == "proved"


@pytest.fixture
def doubted(monkeypatch):
    """Each claim to which a counterexample is sought."""
    claims, refute = [], models.refute
    monkeypatch.setattr(
        models, "refute", lambda *given, **how: claims.append(how["claim"]) or refute(*given, **how)
    )
    return claims


def square(bound):
    return f"theorem t\n  given x : real\n  show x^2 >= 0\nproof\n  have x <= {bound}\nqed"


def test_a_vain_search_for_a_counterexample_is_made_once(recheck, check, doubted):
    recheck(square(1))
    assert len(doubted) == 2
    warm, _ = recheck(square(2))
    assert len(doubted) == 3 and warm == check(square(2), cache=False)
    assert recheck(square(2).replace(">= 0", "> 0"))[0].verdict == "refuted"


def test_no_counterexample_is_sought_to_a_statement_that_was_proved(recheck, check, doubted):
    assert recheck(square("x + 1"))[0].verdict == "proved"
    warm, _ = recheck(square(1))
    assert len(doubted) == 1 and warm.verdict != "proved"
    assert warm == check(square(1), cache=False)


@pytest.mark.parametrize(
    "old, new", [("x >= 1", "x >= 0"), ("f(x) >= x", "f(x) > x"), ("= x^2", "= x^2 / 2")]
)
def test_a_statement_that_was_proved_is_doubted_again_once_it_changes(recheck, old, new):
    text = "define f(x) = x^2\ntheorem t\n  given x >= 1\n  show f(x) >= x by f"
    assert recheck(text)[0].verdict == "proved"
    recheck(text.replace(old, new))
    assert pacsym.verify("paper.pac", jobs=1).verdict == "refuted"


@pytest.mark.parametrize("kind", ["assume", "lemma"])
def test_what_followed_from_a_false_result_does_not_count_as_once_proved(check, kind):
    needle = "  given x : real\n  show (x - 12.345)^2 > {}".format  # which sampling misses
    text = f"{kind} base\n{needle('1/10^9')}\ntheorem t\n{needle(0)}"
    assert check(text + " by base")["t"].verdict == "conditional"
    assert check(text)["t"].verdict == "refuted"


def test_an_entry_is_not_unpickled_unless_it_is_signed(own_cache, tmp_path):
    cache.Cache().put("a", 1)
    signature = (own_cache / "a.entry").read_bytes().partition(b"\n")[0]
    (own_cache / "a.entry").write_bytes(signature + b"\ncos\nmkdir\n(V%s\ntR." % bytes(tmp_path / "made"))
    assert cache.Cache().get("a") is None and not (tmp_path / "made").exists()
