"""The library, for work that stands in no file. It is read once, by one thread at a time."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from pacsym.checking.checked import Checked
from pacsym.checking.checker import Checker, Grounds
from pacsym.checking.options import Options
from pacsym.checking.sources import Sources
from pacsym.kernel.precision import TURN
from pacsym.kernel.rules import Theorem
from pacsym.language.modules import Module
from pacsym.language.statements import Result
from pacsym.logic.lemmas import KNOWN_LEMMAS
from pacsym.proofs.ledger import Basis, Stated
from pacsym.resources import library_files


@cache
def sources() -> Sources:
    """With the cache of syntax trees, since both a caller and its worker read the library."""
    return Sources(Options())


@cache
def _checker() -> Checker:
    return Checker()


def load(path: Path) -> Module:
    with TURN:
        return sources().load(path)


@cache
def results() -> Mapping[str, Result]:
    """What the proof of a claim may cite."""
    return load(library_files()["real_lemmas"]).visible


def lemma(name: str) -> Theorem | None:
    return results()[name].cited if name in KNOWN_LEMMAS and name in results() else None


def verdicts(wanted: Iterable[Result]) -> list[Checked]:
    with TURN:
        return _checker().verdicts(wanted)


def grounds(derived: Mapping[Stated, Basis]) -> Grounds:
    with TURN:
        return _checker().grounds(derived)
