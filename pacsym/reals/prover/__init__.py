"""Proves quantifier-free claims about real numbers. docs/internals/prover.md describes the method.

Contract: the search is guided by floating-point samples and by guesses, and none of that is
trusted. What it returns was made by the kernel's rules.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Term
from pacsym.logic import derived
from pacsym.logic.budget import Budget, Spent
from pacsym.logic.lemmas import Lemmas
from pacsym.sentences import Sentence

from .narration import explanation
from .problems import Sequent, sequent
from .search import Prover
from .shapes import is_opaque, parts

__all__ = ["Budget", "Proof", "Searches", "prove"]

#: With more facts than this, those that speak only of the goal's own terms are tried first.
_FEW_FACTS = 8

#: The state of each search so far.
Searches = dict[tuple[Sequent, ...], Prover]


@dataclass(frozen=True)
class Proof:
    theorem: Theorem
    explanation: Sentence


def prove(
    goal: Term, facts: Sequence[Theorem], lemmas: Lemmas, budget: Budget, searches: Searches | None = None
) -> Proof | None:
    """A theorem that concludes `goal`, with no hypotheses but those of `facts`.

    A subterm that is not arithmetic counts as a variable. Nothing is assumed to be defined.
    Given the same `budget` and `searches` again, a call goes on from where the work ran out."""
    facts = [part for fact in facts for part in derived.split(fact)]
    circles = _circles(goal, [fact.conclusion for fact in facts])
    try:
        claims = tuple(sequent(circle, goal) for circle in circles)
        prover = ({} if searches is None else searches).setdefault(claims, Prover(lemmas, budget))
        with np.errstate(all="ignore"):
            solution = prover.run(claims)
    except Spent:
        return None
    except (Refused, RecursionError, OverflowError):  # The goal is too large to work with.
        budget.stopped = "no method"
        return None
    if solution is None:
        return None
    used = [fact for fact in facts if fact.hypotheses != {fact.conclusion}]
    return Proof(derived.cut(solution.theorem, used), explanation(goal, solution.account))


def _names(formula: Term) -> set[Term]:
    return {part for part in parts(formula) if is_opaque(part)}


def _circles(goal: Term, facts: list[Term]) -> list[list[Term]]:
    """The facts about the goal's own terms, and all that are linked to them."""
    own = _names(goal)
    if not own:
        return [[fact for fact in facts if not is_opaque(fact)] if goal.op != "false" else facts]
    reached = set(own)
    linked: list[Term] = []
    while len(found := [fact for fact in facts if not _names(fact) or _names(fact) & reached]) > len(linked):
        linked = found
        reached.update(*map(_names, linked))
    near = [fact for fact in linked if _names(fact) <= own]
    return [near, linked] if len(linked) > _FEW_FACTS else [linked]
