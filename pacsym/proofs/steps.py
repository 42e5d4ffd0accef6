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
    found: frozenset[str] = frozenset()  # the keys of the results that its search chose for itself


@dataclass(frozen=True)
class Attempt:
    """`theorem` concludes `result.statement` from no hypotheses. Each postulate in its basis is a
    GAP, or is named by the key of a visible result and states that result's statement."""

    result: Result
    theorem: Theorem
    steps: tuple[Step, ...]
    contradictory: bool  # the kernel derived `false` from the hypotheses
