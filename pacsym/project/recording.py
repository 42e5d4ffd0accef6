"""Writes the library's record: `python -m pacsym.project.recording`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pacsym import files
from pacsym.checking import record
from pacsym.checking.checker import Checker
from pacsym.checking.options import Options
from pacsym.checking.recollection import meaning
from pacsym.checking.snapshot import library_texts
from pacsym.checking.sources import Sources
from pacsym.checking.targets import resolve
from pacsym.language.presentation import listing
from pacsym.resources import DERIVATIONS


def _name(path: Path) -> str:
    return path.relative_to(DERIVATIONS).as_posix()


def entries() -> Iterator[dict[str, Any]]:
    """Every result is a target of this check, so none is taken from the present record."""
    texts, sources, checker = library_texts(), Sources(Options()), Checker()
    verification = checker.check(sources.results(resolve([], everything=True)))
    proved = {checked.key for checked in verification.results if checked.verdict == "proved"}
    for path, module in sources.modules.items():
        uses = sorted({_name(used.path) for used in module.uses})
        yield {"file": _name(path), "text": texts[_name(path)], "uses": uses}
        for result in module.results:
            entry = {key: value for key, value in asdict(listing(result)).items() if key != "file"}
            findings = checker.memory.recall(result, is_target=True) if result.key in proved else None
            if findings and result.kind in ("theorem", "lemma"):
                entry |= {"cited": findings.basis.cited, "meaning": meaning(result, findings.basis.cited)}
            yield entry


if __name__ == "__main__":
    files.write(record.PATH, "".join(json.dumps(entry) + "\n" for entry in entries()), force=True)
