"""What a run has read from disk, so that it can tell later whether any of it has changed."""

import os
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from pacsym.errors import InputError
from pacsym.resources import DERIVATIONS, library_files
from pacsym.syntax.layout import read_text


def digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()


def library_texts() -> dict[str, str]:
    """A digest of each file of the library, by its path from there."""
    return {path.relative_to(DERIVATIONS).as_posix(): _text(str(path)) for path in library_files().values()}


def library_version() -> str:
    return digest(library_texts())


@dataclass(frozen=True)
class Snapshot:
    texts: dict[str, str] = field(default_factory=dict)
    listings: dict[str, str] = field(default_factory=dict)  # A new file may change what a `use` means.

    def read(self, path: Path) -> str:
        """The text of a file, which is remembered along with the names of its neighbours."""
        real = os.path.realpath(path)
        for folder in (os.path.dirname(real), str(DERIVATIONS)):
            if folder not in self.listings:
                self.listings[folder] = _listing(folder)
        self.texts[real] = ""
        text = read_text(path)
        self.texts[real] = digest(text)
        return text

    def is_current(self) -> bool:
        return all(_listing(folder) == seen for folder, seen in self.listings.items()) and all(
            _text(path) == seen for path, seen in self.texts.items()
        )


def _text(path: str) -> str:
    try:
        return digest(read_text(Path(path)))
    except InputError:
        return ""


def _listing(folder: str) -> str:
    paths = DERIVATIONS.rglob("*.pac") if folder == str(DERIVATIONS) else Path(folder).glob("*.pac")
    try:
        return digest(sorted((str(path), os.path.realpath(path), path.is_file()) for path in paths))
    except OSError:
        return ""
