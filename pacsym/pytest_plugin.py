"""Makes pytest collect `.pac` files and papers with `%pac` lines: one test for each result or proof.

pytest loads this in every project, so it must cost nothing and break nothing: it imports the checker only
on meeting a file of ours, and a file that cannot be read fails one test and stops no other.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from pacsym.checking.checker import Checker
    from pacsym.checking.sources import Sources
    from pacsym.language.statements import Result


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("pacsym")
    group.addoption("--pacsym-no-cache", action="store_true", help="Check each theorem afresh.")
    parser.addini("pacsym_allow_assumed", "Pass theorems that rest on an `assume`.", "bool", default=False)


if hasattr(pytest, "version_tuple"):  # Before version 7, pytest would refuse this hook and run no test.

    def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> PacFile | None:
        if file_path.suffix not in (".pac", ".tex"):
            return None
        from pacsym.checking.targets import has_declaration, is_pac_file

        is_ours = is_pac_file(file_path) if file_path.suffix == ".pac" else has_declaration(file_path)
        return PacFile.from_parent(parent, path=file_path) if is_ours else None


@cache
def _shared(config: pytest.Config) -> tuple[Sources, Checker]:
    """One process checks one thing at a time; pytest-xdist spreads the tests over cores."""
    from pacsym.checking.checker import Checker
    from pacsym.checking.options import Options
    from pacsym.checking.sources import Sources

    shared = Checker(Options(cache=not config.getoption("pacsym_no_cache"), jobs=1))
    return Sources(shared.options), shared


class PacFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from pacsym.checking.targets import has_declaration, has_keyword, is_paper
        from pacsym.errors import InputError

        if not (self.session.isinitpath(self.path) or is_paper(self.path) or has_keyword(self.path)):
            pytest.skip(f"{self.path.name} does not look like a pacsym file; name it to have it read as one")
        try:
            module = _shared(self.config)[0].load(self.path)
        except (InputError, ImportError) as error:
            yield Unreadable.from_parent(self, name="reading", message=str(error))
            return
        for result in module.results:
            is_elsewhere = result.path != module.path and has_declaration(result.path)  # and collected there
            if result.kind not in ("axiom", "assume") and not is_elsewhere:
                yield PacTest.from_parent(self, name=result.name, result=result)


class _PlainItem(pytest.Item):
    """It has no fixtures, but other plugins, such as pytest-lsp, look for them on every item."""

    funcargs: Mapping[str, object] = MappingProxyType({})


class Unreadable(_PlainItem):
    def __init__(self, *, message: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.message = message

    def runtest(self) -> None:
        from pacsym.results import printable

        pytest.fail(printable(self.message), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"reading {self.path.name}"


class PacTest(_PlainItem):
    def __init__(self, *, result: Result, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.result = result

    def runtest(self) -> None:
        from pacsym.checking.checked import faults
        from pacsym.checking.verification import is_to_blame
        from pacsym.errors import InputError
        from pacsym.results import Status, printable

        try:
            verification = _shared(self.config)[1].check([self.result])
        except InputError as error:
            raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None
        own, *beneath = verification.results
        if own.verdict == "unchecked" and not self.result.is_declared:
            pytest.skip("no `%pac given` is in force")
        blamed = [result for result in beneath if result.name in own.unproved and is_to_blame(result)]
        only_assumed = not is_to_blame(own) and not own.unproved
        if own.status == Status.AS_EXPECTED or (only_assumed and self.config.getini("pacsym_allow_assumed")):
            return
        text = "\n\n".join("\n".join(faults(result)) for result in (own, *blamed))
        if only_assumed:
            text += (
                "\nTo accept what is assumed, set `pacsym_allow_assumed = true` in pytest's configuration."
            )
        pytest.fail(printable(text), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.result.path, self.result.syntax.position.line - 1, f"{self.result.kind} {self.name}"
