import textwrap
from pathlib import Path

import pytest

from pacsym.checking.checker import Checker
from pacsym.checking.options import Options
from pacsym.checking.sources import Sources


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into a scratch folder, which is the working directory."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="paper.pac"):
        Path(name).write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return name

    return write


@pytest.fixture
def load(write):
    """The results of a file, by name."""
    return lambda text: {result.name: result for result in Sources(Options()).load(Path(write(text))).results}


@pytest.fixture
def check(load):
    return lambda text, **options: Checker(Options(**{"jobs": 1} | options)).check(load(text).values())
