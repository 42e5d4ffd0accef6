"""The library's unchanged files, read once for each process, and from the cache where that has them."""

import atexit
import io
import pickle
import threading
from functools import cache
from pathlib import Path
from typing import Any

from pacsym.errors import InputError, Position
from pacsym.language.modules import IMPLICIT, Loader, Module
from pacsym.language.statements import Result
from pacsym.syntax.layout import read_text

from .cache import Cache, checker_version
from .record import record
from .snapshot import digest


class Shelf(Loader):
    """In the cache the files are pickled one after another, so that only the first few need be rebuilt."""

    def __init__(self) -> None:
        super().__init__()
        self._key, self._lock = digest(checker_version(), "shelf", record().texts), threading.RLock()
        stored, stream = Cache().get(self._key) or ([], b"")
        self._stored: list[Path] = stored
        self._unread: list[Path] = stored[::-1]
        self._reader = pickle.Unpickler(io.BytesIO(stream))

    def load(self, path: Path, text: str | None = None) -> Module:
        with self._lock:
            self._restore(path := path.resolve())
            if path not in self.modules and digest(text := read_text(path)) != record().texts.get(path):
                raise InputError(
                    "this file changed while it was being read", Position(str(path)), "Try again."
                )
            return super().load(path, text)

    def _restore(self, path: Path) -> None:
        while path in self._unread:
            unread, self._unread = self._unread, []  # A stream that was interrupted cannot go on.
            self.modules[unread[-1]] = self._reader.load()
            self._unread = unread[:-1]

    def save(self) -> None:
        with self._lock:
            if self.modules.keys() <= {*self._stored}:
                return
            for path in self._stored:
                self._restore(path)
            first, stream = IMPLICIT.parent, io.BytesIO()
            self._stored = sorted(
                self.modules, key=lambda p: (p.parent != first, len(self.modules[p].visible))
            )
            writer = pickle.Pickler(stream)
            for path in self._stored:
                writer.dump(self.modules[path])
            Cache().put(self._key, (self._stored, stream.getvalue()))

    def holds(self, result: Result) -> bool:
        return result.path in self.modules and self.modules[result.path].visible.get(result.name) is result


@cache
def shelf() -> Shelf:
    atexit.register((made := Shelf()).save)
    return made


def preload() -> None:
    """What every file of an author's needs."""
    if IMPLICIT in record().unchanged():
        shelf().load(IMPLICIT)


def _shelved(path: str, name: str) -> Result:
    return (shelf().modules.get(Path(path)) or shelf().load(Path(path))).visible[name]


class _ByName(pickle.Pickler):
    def reducer_override(self, item: object) -> Any:
        if isinstance(item, Result) and shelf().holds(item):
            return _shelved, (str(item.path), item.name)
        return NotImplemented


def packed(value: object) -> bytes:
    """A pickle in which the shelf's results are only named. Its reader takes them from its own shelf."""
    shelf().save()
    _ByName(stream := io.BytesIO()).dump(value)
    return stream.getvalue()
