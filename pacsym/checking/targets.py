"""What the user means by NAME, FILE, FILE:NAME or a folder. Nothing here parses a file."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pacsym.errors import InputError, Position, did_you_mean
from pacsym.papers.pieces import WORDS
from pacsym.resources import DERIVATIONS
from pacsym.syntax.headers import homes
from pacsym.syntax.spelling import to_ascii

_IN_FILE = re.compile(r"(.+):([\w']*)", re.DOTALL)
_PROXY = re.compile(rb"^(?![ \t]*--)[^#\n]*\bFindProxyForURL", re.MULTILINE)
_KEYWORD = re.compile(
    rb"^[^\n!-~]*(chapter|axiom|assume|theorem|lemma|erratum|given|show|proof|qed)(?!\S)", re.M
)
_DIRECTIVE = re.compile(rf"^[^%\n]*% ?pac[ \t]+({'|'.join(WORDS)})\b".encode(), re.M)
_GLANCE_BYTES = 2**21


class Target(NamedTuple):
    path: Path
    name: str = ""  # of one result in the file; without one, all of them
    in_folder: bool = False  # the user named its folder, not the file

    @property
    def is_own(self) -> bool:
        """Whether it lies outside the library."""
        return not self.path.resolve().is_relative_to(DERIVATIONS)


def _glance(path: Path) -> bytes:
    """The start of a file that need not be text. One saved as UTF-16 still shows its words."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(_GLANCE_BYTES).replace(b"\0", b"").replace(b"\r", b"\n")
    return b""


def is_pac_file(path: Path) -> bool:
    """Whether a search should take it. A proxy's auto-configuration script has the same suffix."""
    return path.suffix == ".pac" and not path.name.startswith(".") and not _PROXY.search(_glance(path))


def is_paper(path: Path) -> bool:
    return path.suffix.lower() == ".tex"


def has_declaration(path: Path) -> bool:
    """Whether a paper has a `%pac` line."""
    return bool(_DIRECTIVE.search(_glance(path)))


def has_keyword(path: Path) -> bool:
    """Whether any line starts like one of ours. It does in a file with a mistake, and not in an archive."""
    return bool(_KEYWORD.search(_glance(path)))


def pac_files(folder: Path) -> Iterator[Path]:
    """Our `.pac` files under a folder, but for hidden ones, virtual environments and copies of pacsym."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_searched(Path(parent, name)))
        yield from filter(is_pac_file, (Path(parent, name) for name in sorted(files)))


def _is_searched(folder: Path) -> bool:
    hidden = folder.name.startswith(".") or folder.name == "site-packages"
    return not hidden and not os.path.exists(folder / "pyvenv.cfg")


def resolve(targets: Iterable[str | os.PathLike[str]], everything: bool = False) -> list[Target]:
    """With `everything`, the library comes first."""
    found = _folder(DERIVATIONS) if everything else []
    for target in targets:
        if not isinstance(target, str | os.PathLike) or not os.fspath(target) or "\0" in os.fspath(target):
            raise InputError(f"{target!r} is not a name or a path", None, "Give each as a string of its own.")
        found += _text(target) if isinstance(target, str) else _path(Path(target))
    if not found:
        raise InputError("nothing was named", None, "Give a theorem, a file or a folder, or pass --all.")
    return found


def _text(text: str) -> list[Target]:
    """The user's own files and folders come before library names."""
    if os.path.isfile(text) or (os.path.isdir(text) and any(pac_files(Path(text)))):
        return _path(Path(text))
    library = {path.stem: path for path in pac_files(DERIVATIONS)}
    if match := _IN_FILE.fullmatch(text):
        name, own = to_ascii(match[2]), os.path.isfile(match[1]) or match[1] not in library
        return [Target(Path(match[1]) if own else homes().get(name, library[match[1]]), name)]
    if not re.fullmatch(r"[\w'-]+", text):
        return _path(Path(text))
    if text in (stated := homes()):
        return [Target(stated[text], text)]
    if text in library:
        return [Target(library[text])]
    if os.path.lexists(text):
        return _path(Path(text))
    known = [*library, *stated, *_beside(Path(text))]
    otherwise = "`pacsym list` shows the library. For a theorem of your own, write FILE.pac:NAME."
    remedy = did_you_mean(text, known, otherwise)
    raise InputError(f"`{text}` is not a library theorem, a library file or a path", None, remedy)


def _path(path: Path) -> list[Target]:
    if not os.path.exists(path):
        remedy = did_you_mean(path.name, _beside(path), "Check the path.")
        raise InputError("there is no such file", Position(str(path)), remedy)
    return _folder(path) if path.is_dir() else [Target(path)]


def _folder(folder: Path) -> list[Target]:
    if found := [Target(path, in_folder=True) for path in pac_files(folder)]:
        return found
    remedy = "For a paper, name its .tex file." if any(folder.glob("*.tex")) else "`pacsym init` starts one."
    raise InputError("this folder holds no .pac file", Position(str(folder)), remedy)


def _beside(path: Path) -> list[str]:
    try:
        return [name for name in os.listdir(path.parent) if name.endswith((".pac", ".tex"))]
    except OSError:
        return []
