"""Whatever the tactics hand in, only a derivation of the very statement counts."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from pacsym.kernel import rules
from pacsym.kernel.formulas import TRUE
from pacsym.proofs import ledger
from pacsym.proofs.ledger import GAP, Basis, Unsound

FILE = """
    lemma earlier
      show 2 < 1
    assume taken
      show 2 < 1
    erratum mistake
      show 2 < 1
    lemma other
      show 1 < 2
    theorem claim
      show 2 < 1
    lemma later
      show 2 < 1
"""


@pytest.fixture
def results(load):
    return load(FILE)


def test_a_citation_and_a_gap_are_recorded(results):
    claim = results["claim"]
    assert ledger.admit(results["earlier"].cited, claim) == Basis(("earlier",), gap=False)
    assert ledger.admit(rules.postulate(GAP, claim.statement), claim) == Basis((), gap=True)


@pytest.mark.parametrize(
    "forge",
    [
        pytest.param(lambda r: rules.assume(r["claim"].statement), id="a hypothesis is left"),
        pytest.param(lambda r: rules.smt([], TRUE), id="another statement"),
        pytest.param(lambda r: r["claim"].cited, id="cites itself"),
        pytest.param(lambda r: r["later"].cited, id="cites a later result"),
        pytest.param(lambda r: rules.postulate(r["other"].key, r["claim"].statement), id="misquotes"),
        pytest.param(
            lambda r: rules.postulate("elsewhere.pac:earlier", r["claim"].statement), id="a namesake"
        ),
        pytest.param(lambda r: rules.postulate("jensen", r["claim"].statement), id="an axiom's name"),
        pytest.param(
            lambda r: SimpleNamespace(conclusion=r["claim"].statement, hypotheses=(), basis=()),
            id="no theorem",
        ),
    ],
)
def test_anything_else_is_refused(results, forge):
    with pytest.raises(Unsound):
        ledger.admit(forge(results), results["claim"])


def test_only_axioms_and_proved_theorems_support_a_proof(results):
    claim, everything = results["claim"], set(results.values())
    assert ledger.is_proved(Basis(("jensen", "earlier"), False), claim, everything)
    assert not ledger.is_proved(Basis(("earlier",), False), claim, {replace(results["earlier"])})
    assert not ledger.is_proved(Basis(("taken",), False), claim, everything)
    assert not ledger.is_proved(Basis(("mistake",), False), claim, everything)
    assert not ledger.is_proved(Basis((), True), claim, everything)


def test_the_library_may_be_cited_without_use_but_not_misquoted(results):
    claim = results["claim"]
    sauer = claim.visible["sauer"]
    assert ledger.basis_of(sauer.cited, claim) == Basis(("sauer",), gap=False)
    with pytest.raises(Unsound):
        ledger.admit(rules.postulate(sauer.key, claim.statement), claim)


def test_a_library_result_cannot_cite_a_file_that_it_does_not_use(results):
    library = results["claim"].visible
    with pytest.raises(Unsound):
        ledger.basis_of(library["sauer"].cited, library["markov"])


def test_a_false_namesake_is_not_taken_for_the_library_result(load):
    results = load("lemma markov\n  show 2 < 1\ntheorem claim\n  show 2 < 1")
    claim, own = results["claim"], results["markov"]
    hidden = claim.visible["library.markov"]
    assert ledger.basis_of(hidden.cited, claim).cited == ("library.markov",)
    assert not ledger.is_proved(ledger.admit(own.cited, claim), claim, {hidden})
    with pytest.raises(Unsound):
        ledger.admit(rules.postulate(hidden.key, claim.statement), claim)
