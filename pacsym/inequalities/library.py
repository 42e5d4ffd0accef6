"""The lemmas that a proof of a claim may use, and the check that they are themselves proved."""

from collections.abc import Iterable, Mapping
from functools import cache

from pacsym.checking.checked import Checked
from pacsym.checking.checker import Checker
from pacsym.checking.options import Options
from pacsym.checking.sources import Sources
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.language.modules import AXIOM_FILES, library_files
from pacsym.language.statements import Result
from pacsym.proofs.ledger import Unsound

LEMMA_FILE = "real_lemmas"


@cache
def _sources() -> Sources:
    """With the cache of syntax trees, since both a caller and its worker read the library."""
    return Sources(Options())


def constants() -> Mapping[str, Term]:
    return _sources().load(AXIOM_FILES[0]).constants


@cache
def results() -> Mapping[str, Result]:
    files = library_files()
    return _sources().load(files.get(LEMMA_FILE) or files["reals"]).visible


def lemma(name: str) -> Theorem | None:
    result = results().get(name)
    return result.cited if result and result.kind in ("axiom", "lemma", "theorem") else None


def cited_by(theorem: Theorem) -> set[str]:
    """The library results in a theorem's basis, which may hold nothing else."""
    names = set()
    for postulate in theorem.basis:
        name = postulate.name.rpartition(":")[2]
        known = lemma(name)
        if known is None or postulate not in known.basis:
            raise Unsound(f"the proof of a claim takes {postulate.name} for granted, and may not")
        names.add(name)
    return names


_proved: dict[Result, Checked] = {}


def verified(names: Iterable[str]) -> list[Checked]:
    """The verdicts on those that are not axioms."""
    cited = [results()[name] for name in sorted(names)]
    return Checker().verdicts([result for result in cited if result.kind != "axiom"], _proved)
