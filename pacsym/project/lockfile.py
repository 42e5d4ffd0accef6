"""The lock file: what each result stated and rested on when it was last accepted. It is TOML."""

import json
import os
import tomllib
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from pacsym.errors import InputError, Position
from pacsym.resources import DERIVATIONS
from pacsym.syntax.layout import read_text

NAME = "pacsym.lock"
VERSION = 1
#: Begins the path of a shipped file, in the lock of a project that does not hold the library.
LIBRARY = "<library>/"
_HEADING = "# Written by `pacsym lock`. `pacsym diff` compares the files with it."


@dataclass(frozen=True)
class Locked:
    """A result or a definition."""

    name: str
    kind: str
    file: str
    statement: tuple[str, ...]  # lines of a .pac file
    meaning: str  # a digest of the term, with every definition in it
    verdict: str = ""
    axioms: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
    implicit: tuple[str, ...] = ()  # what the statement takes for granted

    @property
    def hypotheses(self) -> list[str]:
        return [line.removeprefix("given ") for line in self.statement if line.startswith("given ")]


@dataclass(frozen=True)
class Lock:
    targets: tuple[str, ...]  # library names, and paths from the lock's folder
    entries: tuple[Locked, ...]

    def text(self) -> str:
        lines = [_HEADING, f"version = {VERSION}", f"targets = {_toml(self.targets)}"]
        for entry in self.entries:
            lines += ["", "[[entry]]"]
            for name, value in asdict(entry).items():
                if name == "statement":
                    lines += ["statement = [", *(f"  {_toml(line)}," for line in value), "]"]
                elif value:
                    lines.append(f"{name} = {_toml(value)}")
        return "\n".join(lines) + "\n"


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def portable(path: Path, folder: Path) -> str:
    """The path as it is written in a lock that lies in `folder`."""
    path, folder = path.resolve(), folder.resolve()
    if path.is_relative_to(DERIVATIONS) and folder not in (DERIVATIONS, DERIVATIONS.parent):
        return LIBRARY + path.relative_to(DERIVATIONS).as_posix()
    return Path(os.path.relpath(path, folder)).as_posix()


def local(written: str, folder: Path) -> Path:
    return DERIVATIONS / written.removeprefix(LIBRARY) if written.startswith(LIBRARY) else folder / written


def read(path: Path) -> Lock:
    where, again = Position(str(path)), "Restore it, or write it afresh with `pacsym lock --force`."
    if not os.path.exists(path):
        raise InputError("there is no lock file", where, "Run `pacsym lock` first, or name one with --lock.")
    try:
        data = tomllib.loads(read_text(path))
        if type(data.get("version")) is not int:
            raise ValueError("it has no `version`")
        if data["version"] != VERSION:
            cause = f"this lock file is not of version {VERSION}, which this pacsym reads"
            raise InputError(cause, where, "Use the pacsym that wrote it, or run `pacsym lock --force`.")
        entries = data.get("entry")
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise ValueError("it has no [[entry]]")
        return Lock(_strings("targets", data.get("targets")), tuple(map(_entry, entries)))
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not a pacsym lock file: {str(error)[:200]}", where, again) from None


def _entry(table: dict[str, Any]) -> Locked:
    values: dict[str, Any] = {}
    for field in fields(Locked):
        value = table.get(field.name, field.default)
        single = field.type is str
        strings = _strings(field.name, [value] if single else value)
        values[field.name] = strings[0] if single else strings
    return Locked(**values)


def _strings(name: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or not all(isinstance(v, str) and "\0" not in v for v in value):
        raise ValueError(f"`{name}` is missing or of the wrong type")
    return tuple(value)
