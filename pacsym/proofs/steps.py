"""What the kernel made of one proof, before any model is consulted."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.language.statements import Result
from pacsym.syntax.trees import Line
from pacsym.tactics.context import NearMiss


@dataclass(frozen=True)
class Failure:
    """Why a step was not proved.

    undefined: `goal` is a condition under which a term of the step has a value.
    premise:   `citation` matches, but `goal`, one of its hypotheses, is not proved.
    mismatch:  `citation` matches nothing in the step.
    order:     `citation` would match, if what it fixes in advance did not depend on a later variable.
    open:      everything applies, and `goal` still does not follow. The values for `citation` were guessed.
    """

    kind: Literal["undefined", "premise", "mismatch", "order", "open"]
    goal: Term
    citation: str = ""
    detail: str = ""  # whole sentences, for the author
    variables: tuple[str, ...] = ()  # of `citation`, to which the author could give values
    nearest: tuple[NearMiss, ...] = ()
    may_recur: bool = True  # False if the search crashed, or met a time limit


@dataclass(frozen=True)
class Step:
    """One thing that a line claims. The last step of a block is its goal, at its `qed` or first line."""

    line: Line
    claim: Term  # as written
    asserted: Term  # with its definedness
    assumptions: tuple[Term, ...]  # hypotheses, guards, cases, events, and what was obtained
    names: Mapping[str, Term]  # the variables and abbreviations in scope
    theorem: Theorem  # its basis holds a GAP if this step, or one that it needs, failed
    failure: Failure | None = None
    found: frozenset[str] = frozenset()  # the names of the results that its search chose for itself
    is_quiet: bool = False  # a matter of bookkeeping, of which the author hears only if it fails
    heeded: tuple[Term, ...] = ()  # what a counterexample must meet besides the assumptions


@dataclass(frozen=True)
class Attempt:
    """`theorem` concludes `result.statement` from no hypotheses. The ledger judges its basis."""

    result: Result
    theorem: Theorem
    steps: tuple[Step, ...]
    contradictory: bool  # the kernel derived `false` from the hypotheses
