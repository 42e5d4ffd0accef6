"""From what the user named to the results that files state."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from pacsym.errors import InputError, Position, did_you_mean, raise_all
from pacsym.language.modules import Loader, Module
from pacsym.language.statements import Result
from pacsym.syntax.trees import Line
from pacsym.syntax.words import RESULTS

from .options import Options
from .record import record
from .shelf import shelf
from .snapshot import Snapshot
from .targets import Target, is_paper, resolve


class Sources(Loader):
    """A loader that remembers what it read. If `options` allow, it takes the library from the shelf.

    `unsaved` holds texts that stand in for the contents of files."""

    def __init__(self, options: Options | None = None, unsaved: Mapping[Path, str] | None = None) -> None:
        super().__init__()
        self._options, self._unsaved, self.snapshot = options, unsaved or {}, Snapshot()

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._options,)

    @cached_property
    def _shelved(self) -> set[Path]:
        return record().unchanged() if self._options and self._options.cache else set()

    def load(self, path: Path, text: str | None = None) -> Module:
        real = Path(os.path.realpath(path))
        if text is None and real not in self.modules:
            text = self._text(path)
            if real in self._shelved:
                module = shelf().load(real)
                if all(self.load(used.path) is used for used in module.uses) and real not in self._unsaved:
                    self.modules[real] = module
        return super().load(path, text)

    def read(self, path: Path, text: str) -> tuple[Module, list[InputError]]:
        if not is_paper(path):
            return super().read(path, text)
        from pacsym.papers.reading import read_paper

        return read_paper(path, text, self, self._text)

    def _text(self, path: Path) -> str:
        real = Path(os.path.realpath(path))
        return self._unsaved[real] if real in self._unsaved else self.snapshot.read(path)

    def everything(self) -> list[Result]:
        results = super().everything()
        if self._shelved:
            shelf().save()
        return results

    def results(self, targets: Iterable[Target], axioms: bool = False) -> list[Result]:
        """Those of the targets, once each. A folder's axioms are left out unless `axioms` is set."""
        targets = list(targets)
        found: list[Result] = []
        for target in targets:
            module = self.load(target.path)
            own = [_named(module, target)] if target.name else module.results
            found += [result for result in own if axioms or result.kind != "axiom" or not target.in_folder]
        if targets and not found and is_paper(targets[0].path):
            remedy = "pacsym checks the displays within `\\begin{proof}` and `\\end{proof}`."
            raise InputError(
                "no proof here has a display with a relation", Position(str(targets[0].path)), remedy
            )
        if targets and not found:
            remedy = "Begin one with `theorem NAME`; `pacsym init` writes an example."
            raise InputError("no theorem is stated here", Position(str(targets[0].path)), remedy)
        return list(dict.fromkeys(found))

    def restated(self, result: Result, header: Line) -> Result:
        """What `header` would state if it stood in the place of `result`."""
        lines = self.modules[result.path].lines
        before = takewhile(lambda line: line is not result.syntax, lines)
        module = Module(result.path, [*(line for line in before if line.kind not in RESULTS), header])
        self._read(module, errors := list[InputError]())
        raise_all(errors)
        return replace(module.results[-1], visible=result.visible)


def _named(module: Module, target: Target) -> Result:
    if module.visible.get(target.name) in module.results:
        return module.visible[target.name]
    names = [result.name for result in module.results]
    remedy = did_you_mean(target.name, names, f"It states: {', '.join(names[:12]) or 'nothing'}.")
    raise InputError(f"this file does not state `{target.name}`", Position(str(target.path)), remedy)


def select(
    targets: Iterable[str | os.PathLike[str]], sources: Sources | None = None, everything: bool = False
) -> list[Result]:
    """The results meant by each NAME, FILE, FILE:NAME or folder; with `everything`, the library too."""
    return (sources or Sources()).results(resolve(targets, everything))
