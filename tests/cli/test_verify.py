"""`verify`, `list` and `show`: what they print, and how they exit."""

import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

TRUE = "theorem t\n  given x : real\n  show x^2 >= 0\n"


def test_a_statement_is_shown_with_the_definitions_that_it_needs(pacsym):
    text = "define up(x) = x + 1\ndefine down(x) = x - 1\ndefine small(x) = x < up(x)\n"
    text += "theorem t\n  given y : real\n  let ok = small(|y|)\n  show ok by small, up\n"
    result = pacsym("verify", "paper.pac", "--quick", "--json", paper=text).json["results"][0]
    assert result["defines"] == ["up(x) = x + 1", "small(x) = x < up(x)"]
    assert "define     up(x) = x + 1" in pacsym("verify", "paper.pac", "--quick").out


def test_germain(pacsym):
    run = pacsym("verify", "germain", "--json")
    germain = run.json["results"][0]
    assert (run.status, germain["name"], germain["verdict"], germain["assumed"]) == (
        0,
        "germain",
        "proved",
        [],
    )
    assert {"markov", "change_of_measure"} <= set(germain["uses"]) and "jensen" in germain["axioms"]
    assert any("convex" in hypothesis for hypothesis in germain["hypotheses"])
    assert all(step["verdict"] == "proved" and step["numeric"]["dps"] == 50 for step in germain["steps"])
    assert {result["name"] for result in run.json["results"]} >= set(germain["uses"])
    text = pacsym("verify", "germain").out
    assert "germain: proved" in text and "convex" in text and len(text.splitlines()) < 70


def test_files_folders_and_single_results(pacsym):
    def named(*targets):
        return [result["name"] for result in pacsym("verify", *targets, "--json").json["results"]]

    pacsym("--version", a=TRUE + "lemma u\n  show 1 < 2", b="lemma v\n  show 1 < 2")
    Path(".hidden").mkdir()
    Path(".hidden/c.pac").write_text("nonsense")
    assert (named("a.pac"), named("a.pac:u"), named(".", "b.pac")) == (["t", "u"], ["u"], ["t", "u", "v"])


@pytest.mark.parametrize(
    "text, status",
    [(TRUE, 0), (TRUE.replace(">=", ">"), 1), (TRUE.replace("theorem", "assume"), 3), (TRUE + "(", 2)],
)
def test_exit_status(pacsym, text, status):
    assert pacsym("verify", "a.pac", a=text).status == status


@pytest.mark.parametrize(
    "text, expected",
    [
        ("theorem t\n  show x 2 <= 1", ["a.pac:2:10", "did not expect `2`", "`*`"]),
        ("theorem t\n  given delta > 0\n  show detla > 0", ["a.pac:3:8", "detla", "Did you mean `delta`"]),
        ("theorem t\n  show 1 < 2 by jensn", ["a.pac:2:17", "jensn", "Did you mean `jensen`"]),
        ("theorem t\n  given D : dist X\n  show D + 1 > 0", ["a.pac:3:8", "dist"]),
        ("use b\n" + TRUE, ["b.pac:1:5", "circular", "a uses b uses a", "third"]),
        ("use nowhere\n" + TRUE, ["a.pac:1:5", "nowhere", "beside this file"]),
        ("\0\1\2", ["a.pac", "binary", "UTF-8"]),
        ("", ["a.pac", "no theorem", "pacsym init"]),
        ("axiom free\n  show 1 < 0", ["a.pac:1", "only pacsym's own", "assume"]),
    ],
)
def test_an_unreadable_file_gives_place_cause_and_remedy(pacsym, text, expected):
    run = pacsym("verify", "a.pac", "--json", a=text, b="use a")
    assert (run.status, run.out) == (2, "")
    assert all(part in run.err for part in expected), run.err


@pytest.mark.parametrize(
    "arguments, expected",
    [
        (["verify", "papr.pac"], "Did you mean `paper.pac`"),
        (["verify", "jensn"], "Did you mean `jensen`"),
        (["verify", "paper.pac:tt"], "Did you mean `t`"),
        (["verify", "missing.pac:t"], "cannot read"),
        (["verify", "x" * 5000 + ".pac"], "no such file"),
        (["verify", "empty"], "no .pac file"),
        (["verify", ""], "not a name"),
        (["verify"], "--all"),
        (["verify", "paper.pac", "--dps", "0"], "from 15"),
        (["verify", "paper.pac", "--dps", "many"], "--dps"),
        (["verify", "paper.pac", "--jobs", "0"], "from 1"),
        (["verify", "paper.pac", "--timeout", "0"], "above 0"),
        (["verify", "paper.pac", "--timeout", "nan"], "above 0"),
        (["verify", "nothing", "--watch"], "nothing"),
        (["show", "jensn"], "Did you mean `jensen`"),
        (["veriify"], "verify"),
    ],
)
def test_a_bad_call(pacsym, arguments, expected):
    Path("empty").mkdir()
    run = pacsym(*arguments, paper=TRUE)
    assert (run.status, run.out) == (2, "") and expected in run.err


def test_an_internal_error_has_no_traceback(pacsym, monkeypatch):
    monkeypatch.delenv("PACSYM_DEBUG", raising=False)
    monkeypatch.setattr("pacsym.checking.runs.run", lambda *arguments: 1 / 0)
    run = pacsym("verify", "jensen")
    assert run.status == 4 and "internal error" in run.err and "Traceback" not in run.err


def test_an_authors_text_stays_text(pacsym):
    run = pacsym("verify", "a.pac", a='theorem t "[bold]x[/bold] \x1b[2J"\n  show 1 < 2')
    assert r"[bold]x[/bold] \x1b[2J" in run.out


def test_many_results_get_a_line_each_and_failures_their_detail(pacsym):
    run = pacsym("verify", "a.pac", a="".join(f"lemma l{k}\n  show {k} < 19\n" for k in range(20)))
    assert "19 proved, 1 refuted" in run.out and "a.pac:40: refuted" in run.out
    assert len(run.out.splitlines()) < 35


def test_list_and_show(pacsym):
    assert "Jensen's inequality" in pacsym("list").out
    assert [result["name"] for result in pacsym("list", "a.pac", "--json", a=TRUE).json["results"]] == ["t"]
    shown = pacsym("show", "log_tangent")
    assert shown.status == 0 and "x > 0" in shown.out and "logarithm" in shown.out
    assert "an axiom" in pacsym("show", "jensen").out


def test_a_terminal_gets_a_progress_bar_and_json_stays_clean(pacsym):
    pacsym("--version", a=TRUE)
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "pacsym", "verify", "a.pac", "--no-cache", "--json"]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"})
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        assert b"0/1" in terminal.read(4096) and done.stdout.startswith(b"{")


def test_a_closed_pipe_is_no_error(pacsym):
    run = subprocess.Popen([sys.executable, "-m", "pacsym", "list", "axioms"], stdout=-1, stderr=-1)
    run.stdout.close()
    with run:
        assert run.stderr.read() == b""
    assert run.returncode == 141


def test_a_verdict_reaches_a_pipe_while_a_later_step_is_at_work(pacsym):
    text = "theorem t\n  given x > 0\n  show x + 7 > 0\nproof\n  have x > 3\n  have x + 7 > 0\nqed"
    whole = pacsym("verify", "a.pac", "--no-cache", "-j1", a=text).out
    code = (
        "import sys, pacsym.cli, pacsym.checking.examiner as e, pacsym.proofs.tasks as t\n"
        "prove, e.SLOW_SECONDS = t.prove_step, 600\n"
        "t.prove_step = lambda goal, *rest: ('7' in str(goal) and sys.stdin.read(), prove(goal, *rest))[1]\n"
        "sys.exit(pacsym.cli.main())"
    )
    command = [sys.executable, "-c", code, "verify", "a.pac", "--no-cache", "-j1"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, stderr=subprocess.DEVNULL, text=True) as run:
        early = [run.stdout.readline() for _ in range(5)]
        run.stdin.close()
        assert "5  refuted" in early[-1] and "".join(early) + run.stdout.read() == whole


@pytest.mark.parametrize("count", [2, 5])
def test_what_is_printed_as_it_comes_is_what_a_cached_run_prints(pacsym, own_cache, count):
    lemmas = (f"lemma l{k}\n  given x > {k}\n  show x > 0\nproof\n  have x > 1\nqed\n" for k in range(count))
    first = pacsym("verify", "a.pac", "-j2", a="".join(lemmas))
    assert first.out == pacsym("verify", "a.pac").out and first.out.count("a.pac:5: refuted") == 1


def test_a_failure_is_explained_on_standard_error_if_the_rest_takes_long(pacsym, monkeypatch):
    monkeypatch.setattr("pacsym.cli.narrator.LATE_SECONDS", -1)
    run = pacsym("verify", "a.pac", "--no-cache", "-j1", "--json", a=TRUE + "proof\n  have x > 3\nqed")
    assert "a.pac:5: refuted" in run.err and "Take x" in run.err and run.json["results"]
