"""`pacsym.prove`."""

import time
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from pacsym.errors import InputError
from pacsym.language.claims import Claim, read_claim

from ..findings import crash_report
from ..ledger import Unsound
from . import library
from .batch import DEFAULT_TIMEOUT, require_timeout
from .decisions import Decision
from .settling import Finding, settle
from .telling import tell
from .worker import shared_worker

#: How long a search has, once its own clock has run out, to say what it tried.
_GRACE = 0.3


def read(claim: Any, assume: Any, integer: Any, known: Collection[str] = ()) -> Claim:
    """One assumption, or one integer, need not be in a list."""

    def several(items: Any) -> Iterable[Any]:
        return items if isinstance(items, Iterable) and not isinstance(items, str) else [items]

    reading = read_claim(claim, several(assume), several(integer), known)
    library.results()  # Read the library before any clock starts, and before the worker is forked.
    return reading


def _find(claim: Claim, seconds: float, timeout: float) -> Finding:
    try:
        return shared_worker().run(settle, claim, seconds, timeout, seconds=timeout + _GRACE)
    except TimeoutError:
        return Finding("unknown", stopped=f"The search was stopped after {timeout:g} s.")
    except ChildProcessError as error:
        return Finding("unknown", stopped=f"The search did not finish: {error}.")
    except (Unsound, InputError):
        raise
    except Exception as error:
        return Finding("unknown", stopped=crash_report(error))


def decide(claim: Claim, timeout: float, whole: float = 0) -> Decision:
    """As one part of a search that has `whole` seconds, it does the work that `timeout` allows, but may take
    a quarter of the whole over it. So a longer timeout for the whole makes up for a slow machine."""
    started = time.monotonic()
    finding = _find(claim, timeout, max(timeout, whole / 4))
    lemmas = library.verified(finding.cited)
    if failed := [lemma.name for lemma in lemmas if lemma.verdict != "proved"]:
        reason = f"A derivation was found, but it rests on lemmas that do not verify: {', '.join(failed)}."
        finding, lemmas = Finding("unknown", stopped=reason), []
    own = {lemma.name for lemma in lemmas}
    return replace(
        tell(claim, finding),
        uses=tuple(sorted(own.union(*(lemma.uses for lemma in lemmas)))),
        axioms=tuple(sorted(({*finding.cited} - own).union(*(lemma.axioms for lemma in lemmas)))),
        seconds=time.monotonic() - started,
    )


def prove(claim: Any, assume: Any = (), integer: Any = (), timeout: float = DEFAULT_TIMEOUT) -> Decision:
    """Settle one real inequality, for all values of its variables that meet the assumptions.

    The claim and each assumption is text (plain, Unicode or LaTeX) or a SymPy relational.
    `integer` names the variables that are integers. The search ends after `timeout` seconds.
    Raises `InputError` for what cannot be read.
    """
    return decide(read(claim, assume, integer), require_timeout(timeout))
