"""The whole library as one document. Its proofs are checked elsewhere: here each step is given a verdict."""

import re

import pytest

from pacsym.checking.checked import Checked, CheckedStep
from pacsym.checking.targets import resolve
from pacsym.checking.verification import Verification
from pacsym.report.contents import document
from pacsym.report.outline import outline
from pacsym.report.rendering import render


def unchecked(result):
    """`conditional` is the widest mark that a step can have."""
    lines = [line for line in result.syntax.walk() if line.kind in ("have", "link", "obtain", "show", "qed")]
    steps = tuple(CheckedStep(line.position.line, line.text, "conditional") for line in lines)
    return Checked(
        result.name, str(result.path), 1, result.kind, "", "conditional", "proved", True, "", steps=steps
    )


@pytest.fixture(scope="module")
def library(sources):
    targets = resolve([], everything=True)
    results = sources.results(targets)
    shown = outline([sources.load(target.path) for target in targets], results, sources.modules)
    verification = Verification(tuple(map(unchecked, results)))
    return lambda fragment: document(shown, verification, sources.modules, True, fragment), results


def test_it_compiles_with_no_overfull_line_and_no_undefined_reference(library, compiles):
    contents, results = library[0](False), library[1]
    assert sorted(e.name for e in contents.entries if e.kind != "Axiom") == sorted(r.name for r in results)
    compiles(render(contents, "tex"))


def test_it_fits_in_two_columns(library, compiles, paper):
    compiles(paper(render(library[0](True), "tex"), options="twocolumn"))


def test_every_link_of_its_page_leads_somewhere(library):
    page = render(library[0](False), "html")
    assert set(re.findall('href="#([^"]*)"', page)) <= set(re.findall(' id="([^"]*)"', page))
