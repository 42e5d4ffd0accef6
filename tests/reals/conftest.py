from types import SimpleNamespace

import pytest

from pacsym.kernel import rules
from pacsym.language.claims import read_claim
from pacsym.language.modules import Loader
from pacsym.reals.prover import Budget, prove
from pacsym.resources import library_files


@pytest.fixture(scope="session")
def loader():
    return Loader()


@pytest.fixture(scope="session")
def real_lemmas(loader):
    visible = loader.load(library_files()["real_lemmas"]).visible
    return lambda name: visible[name].cited if name in visible else None


@pytest.fixture(scope="session")
def attempt(real_lemmas):
    """Runs the prover on `claim; assumption; int n; ...`, and checks the shape of any theorem."""

    def run(text, work=6000, lemmas=real_lemmas):
        goal, *rest = (part.strip() for part in text.split(";"))
        integers = [part[4:] for part in rest if part.startswith("int ")]
        claim = read_claim(goal, [part for part in rest if not part.startswith("int ")], integers)
        budget = Budget(work, seconds=600)
        proof = prove(claim.goal.term, [rules.assume(h) for h in claim.hypotheses], lemmas, budget)
        if proof:
            assert proof.theorem.conclusion is claim.goal.term
            assert proof.theorem.hypotheses <= set(claim.hypotheses)
        return SimpleNamespace(proof=proof, budget=budget, claim=claim)

    return run
