"""Checking again after each edit."""

import gc
from collections.abc import Sequence
from pathlib import Path

from watchfiles import watch

from pacsym.checking.checker import Checker
from pacsym.checking.options import Options, Progress
from pacsym.checking.sources import Sources
from pacsym.checking.targets import Target, resolve
from pacsym.checking.verification import Verification
from pacsym.errors import InputError
from pacsym.kernel.memory import forget


class Watch:
    def __init__(self, targets: Sequence[str], everything: bool, options: Options) -> None:
        resolve(targets, everything)  # A mistyped name is an error now, not something to wait out.
        self._named = targets, everything
        self._targets: list[Target] = []
        self._sources = Sources()
        self.checker = Checker(options)

    def check(self, progress: Progress | None = None) -> Verification:
        """Read the files again. The checker remembers each result that the edit left alone."""
        self._sources, self._targets = Sources(self.checker.options), []
        self.checker.examined.clear()
        forget()
        gc.collect()
        self._targets = resolve(*self._named)
        return self.checker.check(self._sources.results(self._targets), progress)

    def has_changed(self) -> bool:
        try:
            targets = resolve(*self._named)
        except InputError:
            targets = []
        return targets != self._targets or not self._sources.snapshot.is_current()

    def wait(self) -> None:
        """Until an edit. Some drives report none, so the files are also looked at every second."""
        folders = {folder for target in self._targets if (folder := target.path.parent).is_dir()} or {Path()}
        for _ in watch(*folders, recursive=False, rust_timeout=1000, yield_on_timeout=True):
            if self.has_changed():
                return
