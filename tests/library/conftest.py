import pytest

from pacsym.language.modules import Loader
from pacsym.proofs import attempt, search_for
from pacsym.resources import library_files


@pytest.fixture(scope="session")
def library_loader():
    return Loader()


@pytest.fixture(scope="session")
def proof_length(library_loader):
    """The number of steps and links in a library proof, prose apart."""

    def length(file, name):
        proof = library_loader.load(library_files()[file]).visible[name].proof
        lines = [line for line in proof.walk() if line.kind not in ("proof", "qed", "prose")] if proof else []
        return max(1, len({line.position.line for line in lines}))

    return length


@pytest.fixture
def failures_after_edit(library_loader):
    """The text of each step of a library proof that fails once `old` is replaced by `new` in its file."""

    def failures(file, name, old, new):
        path = library_files()[file]
        text = path.read_text(encoding="utf-8")
        assert old in text
        library_loader.load(path)
        loader = Loader()
        loader.modules.update(
            {other: module for other, module in library_loader.modules.items() if other != path}
        )
        result = loader.load(path, text.replace(old, new)).visible[name]
        return [step.line.text for step in attempt(result, search_for(result, False)).steps if step.failure]

    return failures
