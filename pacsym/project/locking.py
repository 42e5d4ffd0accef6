"""`lock` and `diff`: which files a lock file covers."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pacsym import files
from pacsym.checking.checker import Checker
from pacsym.checking.options import Progress
from pacsym.checking.sources import Sources
from pacsym.checking.targets import Target, resolve
from pacsym.errors import InputError
from pacsym.resources import DERIVATIONS, library_files
from pacsym.syntax.headers import homes

from . import lockfile
from .changes import Changes, compare
from .lockfile import Lock, Locked, local, portable
from .survey import Standing, survey


def lock(
    path: Path, named: Sequence[str], everything: bool, force: bool, checker: Checker, progress: Progress
) -> tuple[Standing, Changes | None]:
    """Write a lock file, and say what that accepts, if there was one before.

    With no targets: those that it has already, or else its folder."""
    earlier = _earlier(path, force)
    files.require_writable(path, force or earlier is not None)
    written = _written(named, everything, path.parent) or list((earlier and earlier.targets) or ["."])
    targets, sources = _targets(written, path.parent), Sources(checker.options)
    sources.results(targets, axioms=True)  # It refuses targets that state nothing.
    state = survey(targets, path.parent, sources, checker, progress)
    accepted = compare(earlier.entries, state, sources, checker) if earlier else None
    files.write(path, state.lock(written).text(), force or earlier is not None)
    return state, accepted


def diff(path: Path, named: Sequence[str], everything: bool, checker: Checker, progress: Progress) -> Changes:
    """Compare the files with a lock file: all that it covers, or only the targets named."""
    locked, sources, folder = _read(path), Sources(checker.options), path.parent
    chosen = resolve(named, everything) if named or everything else None
    targets = chosen or _surviving(locked.targets, folder, sources)
    state = survey(targets, folder, sources, checker, progress)
    present = {(entry.file, entry.name) for entry in state.entries}
    entries = [
        entry
        for entry in locked.entries
        if chosen is None or (entry.file, entry.name) in present or _is_within(entry, named, chosen, folder)
    ]
    return compare(entries, state, sources, checker)


def covered(path: Path) -> set[str]:
    """The files that a lock file records, if there is one."""
    try:
        return {entry.file for entry in _read(path).entries}
    except InputError:
        return set()


def _read(path: Path) -> Lock:
    """A result of the library is known by its name, and a file by its own: either may lie elsewhere now."""
    locked, folder, stated, shipped = lockfile.read(path), path.parent, homes(), library_files()

    def now(file: str, name: str = "") -> str:
        was = local(file, folder).resolve()
        home = (stated.get(name) or shipped.get(was.stem)) if was.is_relative_to(DERIVATIONS) else None
        return portable(home, folder) if home and was.suffix == ".pac" else file

    def target(text: str) -> str:
        file, _, name = text.partition(".pac:")
        return f"{now(file + '.pac', name)}:{name}" if name else now(text)

    entries = [replace(e, file=now(e.file, e.name * (e.kind != "definition"))) for e in locked.entries]
    targets = [*map(target, locked.targets)]
    for old, new in zip(locked.entries, entries, strict=True):
        if now(old.file) in targets and new.file not in targets:
            targets.append(f"{new.file}:{new.name}")
    return Lock(tuple(targets), tuple(entries))


def _earlier(path: Path, force: bool) -> Lock | None:
    """A lock file may be brought up to date unasked; any other file may not be replaced."""
    if not os.path.lexists(path):
        return None
    try:
        return _read(path)
    except InputError:
        if force:
            return None
        raise


def _written(named: Sequence[str], everything: bool, folder: Path) -> list[str]:
    """Targets in a form that does not depend on the working directory."""
    written = [portable(DERIVATIONS, folder)] if everything else []
    for text in named:
        targets = resolve([text])
        if targets[0].in_folder:
            written.append(portable(Path(text), folder))
        else:
            written += [portable(path, folder) + f":{name}" * bool(name) for path, name, _ in targets]
    return written


def _targets(written: Sequence[str], folder: Path) -> list[Target]:
    return resolve(os.path.join(os.curdir, local(text, folder)) for text in written)


def _surviving(written: Sequence[str], folder: Path, sources: Sources) -> list[Target]:
    """A file or a result that is gone is a change to report, and no error."""
    found: list[Target] = []
    for text in written:
        try:
            found += _targets([text], folder)
        except InputError:
            continue
    return [
        target
        for target in found
        if target.path.exists() and target.name in ("", *(r.name for r in sources.load(target.path).results))
    ]


def _is_within(entry: Locked, named: Sequence[str], targets: Sequence[Target], folder: Path) -> bool:
    path = local(entry.file, folder).resolve()
    in_folder = any(os.path.isdir(text) and path.is_relative_to(Path(text).resolve()) for text in named)
    return in_folder or any(t.path.resolve() == path and t.name in ("", entry.name) for t in targets)
