"""From what the user named to the results that files state."""

import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from pacsym.errors import InputError, Position, did_you_mean
from pacsym.language.modules import Loader, Module
from pacsym.language.statements import Result
from pacsym.syntax.trees import Line
from pacsym.syntax.words import RESULTS

from .options import Options
from .parse_cache import Trees
from .snapshot import Snapshot
from .targets import Target, resolve


class Sources(Loader):
    """A loader that remembers what it read. If `options` allow, it parses only what has changed."""

    def __init__(self, options: Options | None = None) -> None:
        super().__init__()
        self._options, self._trees = options, Trees(options) if options and options.cache else None
        self.snapshot = Snapshot()

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._options,)

    def load(self, path: Path, text: str | None = None) -> Module:
        if text is None and Path(os.path.realpath(path)) not in self.modules:
            text = self.snapshot.read(path)
        return super().load(path, text)

    def _parse(self, text: str, file: str, errors: list[InputError]) -> list[Line]:
        return self._trees.parsed(text, file, errors) if self._trees else super()._parse(text, file, errors)

    def results(self, targets: Iterable[Target], axioms: bool = False) -> list[Result]:
        """Those of the targets, once each. A folder's axioms are left out unless `axioms` is set."""
        targets = list(targets)
        found: list[Result] = []
        for target in targets:
            module = self.load(target.path)
            own = [_named(module, target)] if target.name else module.results
            found += [result for result in own if axioms or result.kind != "axiom" or not target.in_folder]
        if targets and not found:
            remedy = "Begin one with `theorem NAME`; `pacsym init` writes an example."
            raise InputError("no theorem is stated here", Position(str(targets[0].path)), remedy)
        return list(dict.fromkeys(found))

    def restated(self, result: Result, header: Line) -> Result:
        """What `header` would state if it stood in the place of `result`."""
        lines = self.modules[result.path].lines
        before = takewhile(lambda line: line is not result.syntax, lines)
        module = Module(result.path, [*(line for line in before if line.kind not in RESULTS), header])
        self._read(module, [])
        return replace(module.results[-1], visible=result.visible)


def _named(module: Module, target: Target) -> Result:
    if target.name in module.visible and module.visible[target.name].path == module.path:
        return module.visible[target.name]
    names = [result.name for result in module.results]
    remedy = did_you_mean(target.name, names, f"It states: {', '.join(names[:12]) or 'nothing'}.")
    raise InputError(f"this file does not state `{target.name}`", Position(str(target.path)), remedy)


def select(
    targets: Iterable[str | os.PathLike[str]], sources: Sources | None = None, everything: bool = False
) -> list[Result]:
    """The results meant by each NAME, FILE, FILE:NAME or folder; with `everything`, the library too."""
    return (sources or Sources()).results(resolve(targets, everything))
