"""The commands, given LaTeX."""

import subprocess
import sys
from pathlib import Path

import pytest

PAPER = r"""\newcommand{\sq}[1]{#1^2}
\begin{lemma}\label{lem:one}
%pac given x > 0
\end{lemma}
\begin{proof}[Proof <b>\&]
\[ 2x \le \sq{x} + 1 \le 3 \]
\end{proof}
\begin{proof}
\[ y \le z \] \[ \int <script> \le 1 \]
\end{proof}
"""
TRUE = PAPER.replace(r" \le 3", "")


@pytest.fixture
def paper(pacsym):
    Path("paper.tex").write_text(PAPER)
    return pacsym


def test_json_has_a_result_for_each_proof_and_a_step_for_each_link(paper):
    run = paper("verify", "paper.tex", "--json", "-j", "1")
    first, second = (result for result in run.json["results"] if result["requested"])
    links = [(step["line"], step["column"], step["verdict"]) for step in first["steps"]]
    assert (run.status, first["name"], links) == (1, "lem_one", [(6, 7, "proved"), (6, 22, "refuted")])
    assert second["verdict"] == "unchecked" and second["needs"] == ["%pac given y, z : real"]
    assert paper("verify", "paper.tex:proof_2").status == 3


def test_fix_leaves_a_paper_alone(paper):
    assert "never edited" in paper("verify", "paper.tex", "--fix", "-j", "1").out
    assert Path("paper.tex").read_text() == PAPER


def test_diff_sees_an_edit_to_a_link_or_a_declaration_and_none_to_the_layout(paper):
    paper("lock", "paper.tex", "-j", "1")
    Path("paper.tex").write_text("\n" + PAPER.replace("2x", r"2 \, x"))
    assert paper("diff", "-j", "1").status == 0
    for old, new, line in [(r"\le 3", r"\le 4", "+ show x^2 + 1 <= 4"), ("x > 0", "x > 1", "+ given x > 1")]:
        Path("paper.tex").write_text(PAPER.replace(old, new))
        run = paper("diff", "-j", "1")
        assert run.status == 1 and "lem_one (paper.tex): edited" in run.out and line in run.out


def test_a_report_shows_each_link_with_its_verdict(paper):
    assert paper("report", "paper.tex", "-o", "paper.html").status == 1
    page = Path("paper.html").read_text("utf-8")
    assert [page.count(f'title="{word}"') for word in ("proved", "refuted", "unchecked")] == [1, 1, 4]
    assert "%pac given y, z : real" in page and "<script" not in page and "Proof <b>" not in page


def test_a_report_typesets_the_symbols_of_a_counterexample(paper):
    Path("hat.tex").write_text("%pac given Rhat > 0, lambda > 0\n" + r"\[ \hat{R} \le \lambda \hat{R} \]")
    paper("report", "hat.tex", "-o", "hat.html")
    example = Path("hat.html").read_text("utf-8").partition("Counterexample")[2].partition("left")[0]
    assert example.count("<math") == 2 and "λ" in example


def test_show_gives_the_links(paper):
    assert "| 2 * x <= x^2 + 1" in paper("show", "paper.tex:lem_one", "-j", "1").out


def test_pytest_collects_only_papers_that_declare_something(paper):
    Path("true.tex").write_text(TRUE)
    Path("plain.tex").write_text(PAPER.replace("%pac", "% "))
    out = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, text=True).stdout
    assert "1 failed, 1 passed, 2 skipped" in out and "paper.tex:6: refuted" in out and "plain" not in out


@pytest.mark.parametrize(
    "claim, verdict",
    [
        (r"\sq{G_{t-1}} + 1 \overset{(a)}{\ge} 2 G_{t-1} \label{eq:a}", "proved"),
        (r"\sq{r^\ast} \ge {\cal H}", "refuted"),
        (r"2 \hat L(\theta) L(\theta) \le \hat L(\theta)^2 + L(\theta)^2", "proved"),
        (r"L(\theta) \le L(\theta')", "refuted"),
    ],
)
def test_prove_reads_what_is_pasted(paper, claim, verdict):
    assert paper("prove", claim, "--macros", "paper.tex", "--json").json["verdict"] == verdict


@pytest.mark.parametrize(
    "claim",
    [r"f(x) - f(y) \le |x - y|", r"\Phi(x) \le 1", r"\input{paper} x \le 1", r"\sq{x} \le 5% \label{a}"],
)
def test_prove_refuses_what_it_might_misread(paper, claim):
    assert paper("prove", claim, "--macros", "paper.tex").status == 2


def test_audit_reads_risks_of_the_posterior(paper):
    Path("macros.sty").write_text(r"\newcommand{\KL}{\mathrm{KL}} \def\emp{\hat{R}_S}")
    bound = r"R(Q) \le \emp(Q) + \sqrt{\frac{\KL(Q \| P) + \ln(2\sqrt{n}/\delta)}{2n}} + c_{t-1}"
    run = paper("audit", bound, "--assume", r"c_{t-1} \ge 0", "--macros", "macros.sty", "-o", "bound.pac")
    assert run.status == 0 and paper("verify", "bound.pac").status == 0
