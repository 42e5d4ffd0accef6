import pytest

from pacsym.language.modules import Loader
from pacsym.proofs import attempt


@pytest.fixture(scope="session")
def failures(tmp_path_factory):
    """The failures of the last result in a file, by line."""
    loader = Loader()

    def check(text):
        result = loader.load(tmp_path_factory.mktemp("proof") / "proof.pac", text).results[-1]
        outcome = attempt(result)
        assert outcome.theorem.conclusion is result.statement
        assert not outcome.theorem.hypotheses
        return {step.line.position.line: step.failure for step in outcome.steps if step.failure}

    return check
