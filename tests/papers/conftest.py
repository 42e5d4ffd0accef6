import textwrap

import pytest

import pacsym
from pacsym.checking.options import Options
from pacsym.checking.sources import Sources


@pytest.fixture
def write(tmp_path):
    def write(text, name="paper.tex"):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return path

    return write


@pytest.fixture(scope="session")
def sources():
    return Sources(Options())


@pytest.fixture
def links(sources):
    """Nothing is checked. Each link's kind is `have` if it can be refuted."""

    def links(path):
        module, errors = sources.read(path, path.read_text("utf-8"))
        assert not errors
        return [line for result in module.results for line in result.syntax.walk() if line.is_link]

    return links


@pytest.fixture
def proof(write):
    def proof(display, given="", preamble=""):
        declared = "".join(f"%pac {line}\n" for line in given.split("; ") if line)
        return write(f"{preamble}\n\\begin{{proof}}\n{declared}{display}\n\\end{{proof}}\n")

    return proof


@pytest.fixture
def steps():
    return lambda path: [step for result in pacsym.verify(path, jobs=1).requested for step in result.steps]
