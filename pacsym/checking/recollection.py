"""What need not be checked again: findings in memory, in the cache and in the library's record."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pacsym.language.statements import Result
from pacsym.proofs.ledger import Basis

from . import fingerprints
from .cache import Cache, checker_version
from .findings import Findings, Note, lines_of
from .options import Options
from .record import record
from .snapshot import digest


class Entry(NamedTuple):
    key: str
    findings: Findings
    context: str  # see `_context`


class Recollection:
    def __init__(self, options: Options) -> None:
        self.options, self._cache = options, Cache(options.cache)
        self._entries: dict[str, Entry] = {}  # the latest for each result, by its key
        self._notes: dict[str, dict[str, Note]] = {}
        self._unsaved: set[str] = set()
        self._recorded: set[Path] | None = None

    def look_at_library(self) -> None:
        """Its files may have changed."""
        self._recorded = None

    def keep_only(self, keys: Iterable[str]) -> None:
        """Let go of other results, but for what the cache holds."""
        keys = set(keys)
        self._entries = {key: entry for key, entry in self._entries.items() if key in keys}
        self._notes = {key: pages for key, pages in self._notes.items() if key in keys}

    def recall(self, result: Result, is_target: bool) -> Findings | None:
        if not is_target and (findings := self._from_record(result)):
            return findings
        key, entry = self._key(result), self._entries.get(result.key)
        entry = entry if entry and entry.key == key else self._cache.get(key)
        return entry.findings if entry and entry.context == _context(result, entry.findings) else None

    def keep(self, result: Result, findings: Findings) -> Findings:
        entry = Entry(self._key(result), findings, _context(result, findings))
        if findings.is_final or findings.steps:  # With none, it was not checked at all.
            self._entries[result.key] = entry
        if findings.is_final:
            self._cache.put(entry.key, entry)
        return findings

    def notes(self, result: Result) -> dict[str, Note]:
        """The caller adds to them."""
        pages = self._notes.get(result.key) or self._cache.get(_notes_key(result.key)) or {}
        self._notes[result.key] = {key: note for key, note in pages.items() if note.lasts}
        self._unsaved.add(result.key)
        return self._notes[result.key]

    def save_notes(self) -> None:
        for key in self._unsaved:
            if self._notes[key]:
                self._cache.put(_notes_key(key), self._notes[key])
        self._unsaved = set()

    def was_proved(self, result: Result) -> bool:
        """Whether some proof of the statement has succeeded."""
        return self.options.cache and bool(self._cache.get(_truth_key(result)))

    def note_truth(self, results: Iterable[Result]) -> None:
        for result in results if self.options.cache else ():
            self._cache.put(_truth_key(result), True)

    def _key(self, result: Result) -> str:
        options = self.options
        manner = options.dps, options.quick, options.allows_search(result.in_library)
        return digest(checker_version(), manner, fingerprints.of_proof(result))

    def _from_record(self, result: Result) -> Findings | None:
        if not (self.options.cache and result.in_library and (proof := record().proofs.get(result.name))):
            return None
        self._recorded = record().unchanged() if self._recorded is None else self._recorded
        if result.path in self._recorded and proof.meaning == meaning(result, proof.cited):
            return Findings(Basis(proof.cited, gap=False), is_recorded=True)
        return None


def meaning(result: Result, cited: Iterable[str]) -> str:
    """What the record must agree on, besides the texts of the files."""
    return digest(fingerprints.of_statement(result), fingerprints.of_cited(result, cited))[:32]


def _notes_key(key: str) -> str:
    return digest(checker_version(), "notes", key)


def _truth_key(result: Result) -> str:
    """That a statement was proved rests on the axioms alone."""
    axioms = [earlier for earlier in result.visible.values() if earlier.kind == "axiom"]
    statements = [fingerprints.of_statement(stated) for stated in (result, *axioms)]
    return digest(checker_version(), "was proved", statements)


def _context(result: Result, findings: Findings) -> str:
    """What must be unchanged for findings to hold, whatever their key left out.

    That is each statement that the kernel was given. A failure depends besides on all that might
    have helped, and its message may name a line.
    """
    cited = fingerprints.of_cited(result, findings.cited)
    if not findings.fault and not any(finding.step.failed for finding in findings.steps):
        return cited
    layout = [result.key, *(line.position.line for line in lines_of(result))]
    return digest(cited, fingerprints.of_surroundings(result), layout)
