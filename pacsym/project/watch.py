"""Checking again after each edit."""

import gc
import time
from collections.abc import Sequence
from pathlib import Path

from watchfiles import watch

from pacsym.checking.checker import Checker
from pacsym.checking.listening import Listener
from pacsym.checking.options import Options, Progress
from pacsym.checking.runs import prepare_workers
from pacsym.checking.sources import Sources
from pacsym.checking.targets import Target, resolve
from pacsym.checking.verification import Verification
from pacsym.errors import InputError
from pacsym.kernel.memory import forget

#: How often the files are looked at during a check.
LOOK_SECONDS = 0.3


class Stale(Exception):
    """What is being checked has been edited."""


class Watch:
    def __init__(self, targets: Sequence[str], everything: bool, options: Options) -> None:
        prepare_workers(options, any(target.is_own for target in resolve(targets, everything)))
        self._named = targets, everything
        self._targets: list[Target] = []
        self._sources, self._looked = Sources(), 0.0
        self.checker = Checker(options)

    def check(self, progress: Progress | None = None, listener: Listener | None = None) -> Verification:
        """Read the files again. The checker remembers each step that the edit left alone.

        Raises `Stale` if there is another edit meanwhile."""

        def look(done: int, total: int, name: str) -> None:
            if time.monotonic() > self._looked + LOOK_SECONDS:
                if self.has_changed():
                    raise Stale
                self._looked = time.monotonic()
            if progress:
                progress(done, total, name)

        self._sources, self._targets = Sources(self.checker.options), []
        self.checker.examined.clear()
        forget()
        gc.collect()
        self._targets = resolve(*self._named)
        verification = self.checker.check(self._sources.results(self._targets), look, listener)
        self.checker.memory.keep_only(result.key for result in verification.results)
        return verification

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
