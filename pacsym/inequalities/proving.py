"""`pacsym.prove`."""

import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pacsym.checking.checker import Grounds
from pacsym.errors import InputError, crash_report
from pacsym.language.claims import Claim, read_claim
from pacsym.language.modules import AXIOM_FILES
from pacsym.papers.pasting import MacroFile, expanded
from pacsym.proofs.ledger import Unsound

from . import library
from .batch import DEFAULT_TIMEOUT, require_timeout
from .decisions import Decision
from .settling import Settlement, assertion, plainly_vacuous, settle
from .telling import tell
from .worker import call_started, shared_worker, start

#: How long a search has, once its own clock has run out, to say what it tried.
_GRACE = 0.3
#: The least time in which to look for a plain conflict between the assumptions. It takes hundredths.
_CONFLICT_SECONDS = 3.0


def several(items: Any) -> Iterable[Any]:
    """One assumption, or one integer, need not be in a list."""
    return items if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def read(
    claim: Any, assume: Any, integer: Any, known: Collection[str] = (), macros: MacroFile = None
) -> Claim:
    start()
    claim, *assumed = expanded([claim, *several(assume)], macros)
    reading = read_claim(claim, assumed, several(integer), known, library.load(AXIOM_FILES[0]).constants)
    library.results()  # while the worker does
    return reading


def _conflict(claim: Claim, timeout: float) -> Settlement | None:
    with suppress(TimeoutError):
        return shared_worker().run(plainly_vacuous, claim, seconds=max(timeout, _CONFLICT_SECONDS))
    return None


def _find(claim: Claim, seconds: float, timeout: float, started: float) -> Settlement:
    deadline = started + timeout
    try:
        shared_worker().wait()
        if claim.assumptions and (found := _conflict(claim, deadline - time.monotonic())):
            return found
        left = max(deadline - time.monotonic(), 0.001)
        return shared_worker().run(settle, claim, seconds, left, seconds=left + _GRACE)
    except TimeoutError:
        return Settlement("unknown", stopped=f"The search was stopped after {timeout:g} s.")
    except ChildProcessError as error:
        return Settlement("unknown", stopped=f"The search did not finish: {error}.")
    except (Unsound, InputError):
        raise
    except Exception as error:
        return Settlement("unknown", stopped=crash_report(error))


def decide(claim: Claim, timeout: float, whole: float = 0, started: float | None = None) -> Decision:
    """The clock `started` now, or when the call did that this is a part of.

    As one part of a search that has `whole` seconds left, it does the work that `timeout` allows, but may
    take a quarter of the whole over it. So a longer timeout for the whole makes up for a slow machine."""
    started = time.monotonic() if started is None else started
    found, grounds = _find(claim, timeout, max(timeout, whole / 4), started), Grounds()
    if found.verdict in ("proved", "vacuous"):
        grounds = library.grounds({assertion(claim, found): found.basis})
        if not grounds.proved:
            failed = ", ".join(grounds.failing)
            reason = f"A derivation was found, but it rests on lemmas that do not verify: {failed}."
            found, grounds = Settlement("unknown", stopped=reason), Grounds()
    seconds = time.monotonic() - started
    told = tell(claim, found)
    return replace(told, uses=grounds.uses, axioms=grounds.axioms, recorded=grounds.recorded, seconds=seconds)


def prove(
    claim: Any,
    assume: Any = (),
    integer: Any = (),
    timeout: float = DEFAULT_TIMEOUT,
    macros: MacroFile = None,
) -> Decision:
    """Settle one real inequality, for all values of its variables that meet the assumptions.

    The claim and each assumption is text (plain, Unicode or LaTeX) or a SymPy relational.
    `integer` names the variables that are integers. The call ends after `timeout` seconds.
    `macros` is a LaTeX file that defines the author's commands. Raises `InputError` for what cannot be read.
    """
    started = call_started()
    return decide(read(claim, assume, integer, macros=macros), require_timeout(timeout), started=started)
