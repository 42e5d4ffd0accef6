from pathlib import Path

import pytest

from pacsym import models
from pacsym.language.modules import Loader
from pacsym.proofs import attempt, ledger
from pacsym.tactics import steps


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    """Reads a file whose lines are separated by ` ; `. The library is read once."""
    loader, folder = Loader(), tmp_path_factory.mktemp("soundness")

    def load(text, name=None):
        path = Path(name) if name else folder / f"file{len(loader.modules)}.pac"
        return loader.load(path, text.replace(" ; ", "\n"))

    return load


@pytest.fixture
def derived(load, monkeypatch):
    """Whether the kernel derives the last result of a file with no gap. No model is consulted,
    so a counterexample cannot cover for a hole. A hole needs little search, and gets little."""
    monkeypatch.setattr(steps, "FIRST_WORK", 300)
    monkeypatch.setattr(steps, "LATER_WORK", 60)
    monkeypatch.setattr(steps, "GENERAL_WORK", 150)
    monkeypatch.setattr(steps, "is_false", lambda *_: False)
    monkeypatch.setattr(models, "fails_somewhere", lambda *_: False)

    def derived(text):
        result = load(text).results[-1]
        return not ledger.admit(attempt(result).theorem, result).gap

    return derived
