"""What earlier runs found, on disk.

An entry is a pickle, signed together with its key by a secret that is kept outside the cache. One that is
damaged, moved or written by someone else is a miss, and is never unpickled. So is any trouble with the disk.
"""

import hmac
import os
import pickle
import re
import sys
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path, user_state_path

from pacsym import files
from pacsym.errors import InputError

from .snapshot import digest

_PACKAGE = Path(__file__).resolve().parent.parent
_FRONTS = ("inequalities", "bounds", "deriving", "report", "lookup", "editor", "cli")
_LIBRARIES = ("mpmath", "numpy", "python-flint", "sympy", "z3-solver")
_ENTRY = re.compile(r"[0-9a-f]{64}\.entry")
_SECRET_BYTES = 32
_MAX_ENTRY_BYTES = 100_000_000
_KEPT_SECONDS = 30 * 24 * 3600


@cache
def checker_version() -> str:
    """A digest of all the code that can affect a verdict."""
    folders = (path for path in _PACKAGE.iterdir() if path.is_dir() and path.name not in _FRONTS)
    paths = [*_PACKAGE.glob("*.py"), *(path for folder in folders for path in folder.rglob("*.py"))]
    texts = [sha256(path.read_bytes()).hexdigest() for path in sorted(paths, key=str)]
    return digest(texts, sys.version, [version(name) for name in _LIBRARIES])


def _secret() -> bytes:
    """This user's secret, made on first use. Empty if it is damaged, or if others could know it."""
    path = user_state_path("pacsym", False) / "secret"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(InputError):  # Another run was quicker, and its secret will do.
            files.write(path, os.urandom(_SECRET_BYTES), mode=0o600)
    status = path.stat()
    private = os.name != "posix" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)
    return path.read_bytes() if private and status.st_size == _SECRET_BYTES else b""


class Cache:
    """Stores values under keys made by `digest`, of which `checker_version` is a part."""

    def __init__(self, enabled: bool = True) -> None:
        self._secret = b""
        if enabled:
            with suppress(OSError, RuntimeError):  # RuntimeError: the user has no home.
                self._folder = Path(os.environ.get("PACSYM_CACHE") or user_cache_path("pacsym", False))
                self._secret = _secret()

    def get(self, key: str) -> Any:
        if not self._secret:
            return None
        path = self._folder / f"{key}.entry"
        try:
            if not path.is_file() or path.stat().st_size > _MAX_ENTRY_BYTES:
                return None
            signature, _, body = path.read_bytes().partition(b"\n")
        except OSError:
            return None
        if not hmac.compare_digest(signature, self._signature(key, body)):
            return None
        return pickle.loads(body)

    def put(self, key: str, value: object) -> None:
        if self._secret:
            body = pickle.dumps(value)
            path = self._folder / f"{key}.entry"
            with suppress(OSError, InputError):
                self._folder.mkdir(parents=True, exist_ok=True)
                path.unlink(missing_ok=True)  # It may be a link to a file that is not ours.
                files.write(path, self._signature(key, body) + b"\n" + body)

    def prune(self) -> None:
        """Remove entries that were written over a month ago."""
        if self._secret:
            with suppress(OSError):
                for path in self._folder.iterdir():
                    if _ENTRY.fullmatch(path.name) and path.lstat().st_mtime < time.time() - _KEPT_SECONDS:
                        path.unlink()

    def _signature(self, key: str, body: bytes) -> bytes:
        return hmac.new(self._secret, key.encode() + body, "sha256").hexdigest().encode()
