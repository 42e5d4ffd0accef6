"""The search for a learning problem that refutes a high-probability statement."""

import math
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from pacsym.language.statements import Result
from pacsym.logic.budget import require_time
from pacsym.results import Counterexample

from . import families
from .decimals import plain
from .problems import Witness, confirm
from .screening import estimate
from .settings import Setting, is_ordinary, settings
from .statements import VARIANCE, N, Statement, of_coins
from .theorems import read_statement, says_binary

#: A backstop. The search is of a fixed size, and takes a few seconds.
_SECONDS = 120
#: How many counts may go to Arb in all, since floats can mislead again and again.
_COUNTS = 30_000


def _suggestions(
    statement: Statement, has_variance: bool, deadline: float
) -> Iterator[tuple[float, Setting, families.Suggestion]]:
    """Each with the log of its chance of failure over the chance allowed. The simplest come first.

    The variance is known from the risk only where all hypotheses have one risk, as a pair has not."""
    for _, group in groupby(settings(statement), lambda s: (is_ordinary(s), s[N] > families.MAX_TABLE_N)):
        similar = list(group)
        for family in (families.single, families.independent, families.pairs)[: 3 - has_variance]:
            for setting in similar:
                require_time()
                allowed = float(estimate(statement.failure, setting))
                if time.monotonic() < deadline and setting[N] <= families.MAX_N and 0 <= allowed < 1:
                    log_allowed = math.log(max(allowed, 1e-300))
                    for suggestion in family(statement, setting, log_allowed):
                        yield suggestion.log_chance - log_allowed, setting, suggestion


def search(statement: Statement, seconds: float = _SECONDS) -> Witness | None:
    """A witness that refutes the statement; or else the one that came closest, if it ever failed."""
    closest, record, work = None, -math.inf, 0
    has_variance, deadline = VARIANCE in statement.variables, time.monotonic() + seconds
    statement = replace(statement, goal=of_coins(statement.goal)) if has_variance else statement
    with np.errstate(all="ignore"):
        for excess, setting, (_, problem, counts) in _suggestions(statement, has_variance, deadline):
            if excess > 1e-9 and work < _COUNTS:
                work += len(counts) + min(int(setting[N]), families.MAX_TABLE_N) // 100
                witness = confirm(statement, setting, problem, counts)
                if witness and witness.refutes:
                    return witness
            elif 0 >= excess > record:
                closest, record = (setting, problem, counts), excess
    return closest and confirm(statement, *closest)


def refute(result: Result) -> Counterexample | None:
    """For `pacsym verify`: a problem on which a theorem about Gibbs risks fails too often."""
    statement = read_statement(result)
    if (
        statement is None
        or not statement.general
        or statement.statistics
        or not all(map(says_binary, statement.unread))
    ):
        return None
    witness = search(statement)
    if witness is None or not witness.refutes:
        return None
    values = {variable.name: plain(value) for variable, value in witness.values.items()}
    return Counterexample("\n".join(witness.sentences()), values)
