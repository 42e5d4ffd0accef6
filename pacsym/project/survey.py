"""The present state of a project, in the terms of a lock file."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pacsym.checking import fingerprints
from pacsym.checking.checked import Checked
from pacsym.checking.checker import Checker
from pacsym.checking.options import Progress
from pacsym.checking.snapshot import digest
from pacsym.checking.sources import Sources
from pacsym.checking.targets import Target
from pacsym.checking.verification import Verification
from pacsym.language.modules import Module
from pacsym.language.presentation import definition, standalone
from pacsym.language.statements import Result

from .lockfile import Lock, Locked, portable

DIGEST_CHARACTERS = 24


class Standing(NamedTuple):
    entries: dict[Locked, Result | None]  # None for a definition
    verification: Verification

    def lock(self, targets: Sequence[str]) -> Lock:
        return Lock(tuple(targets), tuple(self.entries))


def meaning(result: Result) -> str:
    """A paper's proof states nothing but its links."""
    own = digest([*standalone(result)]) if result.root else fingerprints.of_term(result.statement)
    return own[:DIGEST_CHARACTERS]


def survey(
    targets: Sequence[Target],
    folder: Path,
    sources: Sources,
    checker: Checker,
    progress: Progress | None = None,
) -> Standing:
    """The targets, and whatever they rest on outside the library. Paths are written from `folder`."""
    stating = [target for target in targets if target.name or sources.load(target.path).results]
    verification = checker.check(sources.results(stating, axioms=True), progress)
    checked = {result.key: result for result in verification.results}
    named = {Path(os.path.realpath(target.path)) for target in targets if not target.name}
    entries: dict[Locked, Result | None] = {}
    for module in sorted(sources.modules.values(), key=lambda module: portable(module.path, folder)):
        file = portable(module.path, folder)
        if module.path in named or not module.in_library:
            entries |= dict.fromkeys(_definitions(module, file))
        for result in module.results:
            if result.key in checked and (checked[result.key].requested or not result.in_library):
                entries[_locked(result, checked[result.key], file)] = result
    return Standing(entries, verification)


def _definitions(module: Module, file: str) -> Iterator[Locked]:
    for line in module.lines:
        if line.kind == "define":
            own = fingerprints.of_term(module.constants[line.label])[:DIGEST_CHARACTERS]
            yield Locked(line.label, "definition", file, (f"define {definition(line)}",), own)


def _locked(result: Result, checked: Checked, file: str) -> Locked:
    lines = tuple(standalone(result))
    implicit = (*checked.absorbed, *checked.conventions)
    stated = Locked(result.name, result.kind, file, lines, meaning(result), implicit=implicit)
    if result.kind == "axiom":
        return stated
    assumed = tuple(sorted(checked.assumed))
    return replace(stated, verdict=checked.verdict, axioms=checked.axioms, assumed=assumed)
