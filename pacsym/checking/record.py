"""The record that ships with the library: what each file states, and which results were proved from which.

It spares a new machine the check of results that are only cited. It speaks for a file only while that file,
and each that it uses, is as it was. `make record` writes it, and the tests confirm it from the axioms.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pacsym.resources import DERIVATIONS
from pacsym.results import Listing

from .snapshot import library_texts

PATH = DERIVATIONS / "record.jsonl"


class RecordedProof(NamedTuple):
    cited: tuple[str, ...]
    meaning: str  # a digest of its statement and of theirs


@dataclass(frozen=True)
class Record:
    """Each file comes after those that it uses."""

    texts: dict[Path, str] = field(default_factory=dict)  # their digests
    uses: dict[Path, list[Path]] = field(default_factory=dict)
    listings: list[Listing] = field(default_factory=list)
    proofs: dict[str, RecordedProof] = field(default_factory=dict)

    def unchanged(self) -> set[Path]:
        """The files for which it still speaks."""
        now, same = {DERIVATIONS / name: text for name, text in library_texts().items()}, set[Path]()
        for path, text in self.texts.items():
            if now.get(path) == text and same.issuperset(self.uses[path]):
                same.add(path)
        return same

    def _add(self, entry: dict[str, Any]) -> None:
        entry = {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}
        if "name" not in entry:
            self.texts[path := DERIVATIONS / entry["file"]] = entry["text"]
            self.uses[path] = [DERIVATIONS / used for used in entry["uses"]]
            return
        if "cited" in entry:
            self.proofs[entry["name"]] = RecordedProof(entry.pop("cited"), entry.pop("meaning"))
        self.listings.append(Listing(file=str(next(reversed(self.texts))), **entry))


@cache
def record() -> Record:
    """One that cannot be read speaks for nothing."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        whole = Record()
        for line in PATH.read_bytes().splitlines():
            whole._add(json.loads(line))
        return whole
    return Record()
