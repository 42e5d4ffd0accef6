"""Files as they are saved, and sources that misbehave."""

import pytest

import pacsym

PROOF = "\\begin{proof}\n%pac given x > 0\n\\[ x \\le x + 1 \\]\n\\end{proof}\n"
GOOD = r"\[ 1 < 2 \]"


@pytest.mark.parametrize(
    "saved",
    [
        PROOF.replace("\n", "\r\n"),
        PROOF.replace("\n", "\r"),
        "\ufeff" + PROOF,
        PROOF.replace(r"\le", "≤").replace(" ", "\xa0"),
        PROOF.replace("%pac", "\t% pac").rstrip(),
    ],
)
def test_a_file_as_it_is_saved_reads_as_a_clean_one(write, steps, saved):
    assert [(s.line, s.verdict, s.reading) for s in steps(write(saved.encode()))] == [
        (3, "proved", "x <= x + 1")
    ]


@pytest.mark.parametrize(
    "preamble, display",
    [
        (r"\def\a{\a}", r"\[ \a < 1 \]"),
        (r"\def\a#1{\a{#1#1}}", r"\[ \a x < 1 \]"),
        (r"\def\a{\b\b}\def\b{\a\a}", r"\[ \a < 1 \]"),
        ("", r"\[ \frac{1}{2 < 1 \]"),
        ("", r"\[ " + "{" * 500 + "1" + "}" * 500 + r" < 2 \]"),
        ("", r"\[ " + "1 + " * 6000 + r"1 < 2 \]"),
        ("", r"\[ \unknown < 1 \]"),
    ],
)
def test_one_bad_display_costs_no_other(links, proof, preamble, display):
    first, bad, last = links(proof("\n".join([GOOD, display, GOOD]), "", preamble))
    assert (first.kind, bad.kind, last.kind) == ("have", "unread", "have") and bad.label


def test_a_paper_that_expands_without_end_is_refused(proof):
    with pytest.raises(pacsym.InputError, match="more than 5,000,000 characters"):
        pacsym.verify(proof(r"\a x " * 100, "", r"\def\a#1{\a{#1#1}}"))


@pytest.mark.parametrize("name", ["../outside", "link", "{outside}", "paper", "absent"])
def test_input_stays_inside_the_folder(write, links, name):
    outside = write(PROOF, "outside.tex")
    paper = write(
        f"\\input{{{name.format(outside=outside)}}}\n\\begin{{proof}}{GOOD}\\end{{proof}}", "own/paper.tex"
    )
    paper.with_name("link.tex").symlink_to(outside)
    good, missing = links(paper)
    assert good.nodes[-1].text == "1 < 2" and missing.kind == "unread" and "was not read" in missing.label


def test_a_part_is_read_with_the_macros_of_its_main_file(write, steps):
    write(r"\newcommand{\two}{2}", "own.sty")
    main = write(
        "\\documentclass{article}\\usepackage{own}\n\\begin{document}\\input{parts/a}\\end{document}"
    )
    part = write("\n".join(["Text.", r"\begin{proof}\[ \two < 1 \]\end{proof}"]), "parts/a.tex")
    for path in (main, part):
        (result,) = pacsym.verify(path, jobs=1).requested
        assert (result.file, result.steps[0].line, result.verdict) == (str(part), 2, "refuted")


@pytest.mark.parametrize("line", ["given x >", "gvien x > 0", "assume x > 0", "by no_such_lemma"])
def test_a_faulty_pac_line_is_an_error_at_that_line(proof, line):
    with pytest.raises(pacsym.InputError, match=r"paper\.tex:2:"):
        pacsym.verify(proof(GOOD, line), jobs=1)
