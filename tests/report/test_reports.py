"""Reports as their users make them."""

import json
import re
import subprocess

import pytest

import pacsym
from pacsym.cli import main
from pacsym.report.writer import Writer
from pacsym.syntax.parser import parse

PAPER = r"""
chapter "Squares"
notation L = "\hat{L}_S"

-- Everything follows from `square`, since `(L - y)^2 >= 0`.

section "One square"

lemma square "A square"
  given L, y : real
  show 2 * L * y <= L^2 + y^2

section "Means"

theorem mean "The mean of a number and its inverse"
  given x > 0 because "`x + 1 / x` is negative otherwise."
  let s = x + 1 / x
  show s >= 2
proof
  have lower: s = (x^2 + 1) / x
    >= 2 * x / x      by square(L := x, y := 1)
    = 2
qed
"""
FAULTY = """
assume folklore
  given x : real
  show exp(x) >= x + 1

theorem leaning
  show exp(3) >= 4 by folklore(x := 3)

theorem slipped
  given x > 0
  show x + 1 > 0
proof
  have x >= 1
qed

erratum misprint
  given x > 0
  show x^2 >= x
"""
AWKWARD = r"100% a_b & #1 $x$ \input{x} <script>alert(1)</script> {{ 7 * 7 }} << 7 * 7 >> ~^ Bégin ≤ δ"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "paper.pac").write_text(PAPER, encoding="utf-8")
    (tmp_path / "faulty.pac").write_text(FAULTY, encoding="utf-8")
    return tmp_path


@pytest.fixture
def pdf_text(tool, compiles):
    def text(source):
        done = subprocess.run(
            [tool("pdftotext"), "-", "-"], input=compiles(source), capture_output=True, check=True
        )
        return " ".join(done.stdout.decode().split())

    return text


def test_latex_goes_to_standard_output(capsys):
    assert main(["report", "paper.pac"]) == 0
    out = capsys.readouterr().out
    assert r"\documentclass" in out and r"\hat{L}_S" in out and out.rstrip().endswith(r"\end{document}")


def test_a_report_has_hypotheses_reasons_and_what_is_trusted(pdf_text):
    text = pdf_text(pacsym.report("paper.pac").text)
    for words in ("2 results: 2 proved", "Why it is needed", "by square (Lemma 1)", "What is trusted", "z3"):
        assert words in text


def test_one_theorem_comes_with_the_statements_that_it_cites():
    entries = pacsym.report("paper.pac:mean").document.entries
    assert [(entry.name, entry.cited) for entry in entries] == [("mean", False), ("square", True)]


def test_a_citation_has_no_trivial_binding():
    (line,) = parse("lemma t\n show 1 < 2 by a(c := c, x := y), b(c := c)", "t.pac")[0].body
    assert (
        "".join(getattr(span, "text", str(span)) for span in Writer({}, {}, {}).reasons(line.reasons, set()))
        == "a with x:=y; b"
    )


@pytest.mark.parametrize(
    ("targets", "title"),
    [
        (["paper.pac"], "Squares"),
        (["paper.pac:mean"], "The mean of a number and its inverse"),
        (["paper.pac:mean", "paper.pac:square"], "Squares"),
        (["faulty.pac:leaning"], "Leaning"),
        (["paper.pac", "faulty.pac"], "Squares, and other results"),
        (["paper.pac", "sequel.pac"], "More squares"),
        (["sequel.pac:one"], "More squares"),
    ],
)
def test_titles(targets, title, folder):
    (folder / "sequel.pac").write_text('chapter "More squares"\nuse paper\nlemma one "Ito 2020"\n show 1 < 2')
    assert pacsym.report(*targets).document.plain_title == title


def test_a_hypothesis_shows_what_it_absorbed(folder):
    (folder / "e.pac").write_text(
        "lemma e1\n given D : dist X, f : X -> real, E[x ~ D] f(x) <= 1\n show E[x ~ D] f(x) <= 2"
    )
    assert re.search(r"This includes: \$f.*is integrable", pacsym.report("e.pac").text)


def test_failures_are_reported_and_never_shown_as_proved(folder, pdf_text):
    assert main(["report", "faulty.pac", "-o", "out.tex"]) == 1
    source = (folder / "out.tex").read_text()
    verdicts = re.findall(r"\\pacflush\{\\pacverdict\{(\w+)\}", source)
    assert verdicts == ["assumed", "conditional", "conditional", "refuted"]
    assert r"\textit{Proof.}" not in source and r"$\square$" not in source
    text = pdf_text(source)
    assert re.search(r"Line 13: this step is false.* Counterexample", text)
    assert "Assumed without proof: folklore" in text


def test_an_erratum_that_is_true_does_not_pass_for_a_theorem(folder):
    (folder / "true.pac").write_text("erratum slip\n show 1 < 2\nlemma one\n show 1 < 3")
    text = pacsym.report("true.pac").text
    assert "1 proved but expected to be refuted, 1 proved." in text
    assert text.count("expects this claim to be refuted, but it is proved") == 1


def test_a_counterexample_is_in_the_authors_notation(folder):
    (folder / "false.pac").write_text(
        'notation Q = "\\rho"\nlemma t\n given Q > 0, delta > 0\n show Q <= delta'
    )
    assert re.search(r"Take \$\\rho=.*\$\\delta=", pacsym.report("false.pac").text)


def test_names_from_many_languages_print_as_letters(folder, compiles):
    names = "Đorđević Wałęsa Țițeica Trương Nguyễn ħ Αθήνα «a» ¿b?"
    (folder / "names.pac").write_text(
        f'lemma t "{names}"\n show 1 < 2\nsection "{names}"\nlemma u\n show 1 < 3', "utf-8"
    )
    source = pacsym.report("names.pac", "paper.pac").text
    assert "U+" not in source and r"Nguy\^{e}n" in source and compiles(source)


def test_notation_in_a_font_that_lacks_it(folder):
    (folder / "paper.pac").write_text(PAPER.replace(r"\hat{L}_S", r"\mathbb{1}_{\mathcal l,\mathbb{R}}"))
    assert r"\mathbf{1}_{\mathit l,\mathbb{R}}" in pacsym.report("paper.pac").text


def test_a_false_step_is_not_hidden_by_a_proved_theorem(folder):
    (folder / "detour.pac").write_text(
        "theorem t\n given 1 <= x <= 2\n show x <= 3\nproof\n case x <= 1:\n case x > 1:\n  have 1 <= 0\nqed"
    )
    outcome = pacsym.report("detour.pac")
    assert outcome.status == 1 and "1 step failed" in outcome.text


@pytest.mark.parametrize("options", ["onecolumn", "twocolumn"])
@pytest.mark.parametrize(
    "preamble", ["", r"\usepackage{amsmath,amssymb,amsthm,hyperref}\newtheorem{theorem}{Theorem}"]
)
def test_fragments_go_into_a_paper_together(options, preamble, compiles, paper):
    fragments = [pacsym.report(target, fragment=True).text for target in ("paper.pac", "faulty.pac")]
    compiles(
        paper(r"See \ref{pac:mean} and \ref{pac:misprint}.", *fragments, options=options, preamble=preamble)
    )


def test_text_stays_text(folder, pdf_text):
    lines = [
        f'chapter "{AWKWARD}"',
        f'section "{AWKWARD} `x^2`"',
        f"-- {AWKWARD} `{AWKWARD}` 中",
        f'lemma é_1\' "{AWKWARD}"',
    ]
    name = "a%b_&.pac"
    (folder / name).write_text(
        "\n".join([*lines, "given né, ξ : real", "show né + ξ = ξ + né"]), encoding="utf-8"
    )
    text = pdf_text(pacsym.report(name).text)
    assert text.count(r"\input{x}") == text.count("100%") == 5 and "49" not in text
    page = pacsym.report(name, output="out.html").text
    assert "<script" not in page and "&lt;script&gt;" in page


def test_notation_that_reads_a_file_is_refused_at_its_line(folder, capsys):
    (folder / "paper.pac").write_text(PAPER.replace(r"\hat{L}_S", r"\input{paper.pac}"))
    assert main(["report", "paper.pac"]) == 2
    assert re.search(r"paper.pac:3.*`\\input` is not allowed", capsys.readouterr().err)


def test_several_files_make_one_document_with_its_errata_last(pdf_text):
    outcome = pacsym.report("faulty.pac", "paper.pac")
    chapters = [heading.plain for heading in outcome.document.headings if heading.level == 1]
    assert chapters[:3] == ["Faulty", "Squares", "Errata"]
    text = pdf_text(outcome.text)
    assert "Contents" in text
    assert all(f"{entry.kind} {entry.number}" in text for entry in outcome.document.entries)


def test_a_table_is_computed(folder, pdf_text, compiles, paper):
    columns = (
        "C_1, -C_1 / c, kl(c, 1 / 2), 1 / (c - 1), exp(100 * c), 10^(-30) * c, c, c, sqrt(c + C_1 / (c + 2))"
    )
    lines = ["setting rates", " given c > 0", " let C_1 = c / (1 - exp(-c))", 'table "Constants" in rates']
    lines += [" row c = 1/10", " row c = 1", f" column {columns}", "lemma one", " show 1 > 0"]
    (folder / "table.pac").write_text("\n".join(lines))
    text = pdf_text(pacsym.report("table.pac").text)
    assert all(value in text for value in ("1.0508", "−10.508", "1.582", "0.69315", "no value found"))
    compiles(paper(pacsym.report("table.pac", fragment=True).text, options="twocolumn"))
    assert "<table>" in pacsym.report("table.pac", output="out.html").text


def test_a_row_outside_the_hypotheses_is_refused(folder, capsys):
    lines = ["setting rates", " given c > 0", 'table "Constants" in rates', " row c = -1", " column 2 * c"]
    (folder / "table.pac").write_text("\n".join([*lines, "lemma one", " show 1 > 0"]))
    assert main(["report", "table.pac"]) == 2
    error = capsys.readouterr().err
    assert "table.pac:4" in error and "breaks the hypothesis `c > 0`" in error


def test_a_pdf_is_written_and_nothing_else(folder, tool, capsys):
    tool("pdflatex")
    assert main(["report", "paper.pac", "-o", "-my paper.pdf", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["output"] == "-my paper.pdf"
    assert (folder / "-my paper.pdf").read_bytes().startswith(b"%PDF")
    assert not [path for path in folder.iterdir() if path.suffix in (".tex", ".aux", ".log")]


def test_without_tex_the_source_is_left_over_nothing(folder, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(folder))
    (folder / "out.tex").write_text("mine")
    assert main(["report", "paper.pac", "-o", "out.pdf", "--force"]) == 2
    assert re.search("texlive-latex-recommended.*out.2.tex", capsys.readouterr().err)
    assert (folder / "out.tex").read_text() == "mine" and r"\documentclass" in (
        folder / "out.2.tex"
    ).read_text()


def test_a_template_is_overridden(folder):
    (folder / "mine").mkdir()
    (folder / "mine" / "result.tex").write_text("MINE << block.name >> << block.title >>\n")
    assert "MINE square A square" in pacsym.report("paper.pac", templates="mine").text


def test_a_template_runs_no_command(folder, tool):
    tool("pdflatex")
    (folder / "mine").mkdir()
    (folder / "mine" / "prose.tex").write_text(r"\ifnum\pdfshellescape>0 \errmessage{shell escape is on}\fi")
    pacsym.report("paper.pac", templates="mine", output="out.pdf")


@pytest.mark.parametrize(
    ("template", "arguments", "words"),
    [
        ("", ["-o", "paper.pac"], "End it in .tex"),
        ("", ["-o", "out.html", "--fragment"], "a fragment is LaTeX"),
        ("", ["-o", "nowhere/out.tex"], "no folder"),
        ("", ["-o", "mine/prose.tex"], "already exists"),
        ("", ["--templates", "nowhere"], "no such folder"),
        ("", ["--templates", "."], "named like a template"),
        ("<% if %>", ["--templates", "mine"], "prose.tex:1"),
        ("<< block.nothing >>", ["--templates", "mine"], "nothing"),
        ("<< [].pop() >>", ["--templates", "mine"], "a template failed"),
        ("<< 'a'.index('b') >>", ["--templates", "mine"], "a template failed"),
    ],
)
def test_bad_input(template, arguments, words, folder, capsys):
    (folder / "mine").mkdir()
    (folder / "mine" / "prose.tex").write_text(template)
    assert main(["report", "paper.pac", *arguments]) == 2
    assert words in capsys.readouterr().err
