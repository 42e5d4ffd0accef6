"""Many attempts at one goal, none of which may use up the work of the others."""

import math
from collections.abc import Iterable

from pacsym.kernel.rules import Theorem

from ..context import Attempt, Context

ROUNDS = (250, 800, math.inf)  # the most work for one attempt
SHARE = 0.75  # of what is left


def first(attempts: Iterable[Attempt], context: Context) -> Theorem | None:
    """Each attempt is made briefly. Those that were cut short are made again, with ever more work."""
    search = context.search
    for most in ROUNDS:
        unfinished = []
        for attempt in attempts:
            search.spend()
            cuts, allowed = search.cuts, min(most, SHARE * search.left)
            if theorem := search.within(allowed, attempt):
                return theorem
            unfinished += [attempt] * (search.cuts > cuts and allowed == most)
        attempts = unfinished
    return None
