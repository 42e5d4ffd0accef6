"""The searches that found nothing in checking a proof, which its next version need not repeat.

They take most of a check's time. Nothing that was found is kept, so this can neither prove nor refute.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from pacsym.kernel import rules, solver
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term

from .fingerprints import of_term
from .snapshot import digest

T = TypeVar("T")
MAX_KEPT = 5000


class DeadEnds:
    """How each search ended, by the digest of its question. One during which z3 died is left out."""

    def __init__(self, earlier: Mapping[str, str] | None = None) -> None:
        self._endings = dict(earlier or {})

    def latest(self) -> dict[str, str]:
        return dict(list(self._endings.items())[-MAX_KEPT:])

    def decide(
        self, premises: Sequence[Theorem], goal: Term, effort: solver.Effort
    ) -> Theorem | solver.Answer:
        """The same as `rules.decide`."""
        question = _question([*(premise.conclusion for premise in premises), goal], effort)
        if ending := self._recall(question):
            return solver.Answer(ending)
        lost, found = solver.lost_answers(), rules.decide(premises, goal, effort)
        if isinstance(found, solver.Answer):
            self._keep(question, found, lost)
        return found

    def search(self, terms: Sequence[Term], manner: object, run: Callable[[], T | None]) -> T | None:
        """The same as `run()`. Whether that finds anything must depend on `terms` and `manner` alone."""
        question = _question(terms, manner)
        if self._recall(question):
            return None
        lost, found = solver.lost_answers(), run()
        if found is None:
            self._keep(question, "nothing", lost)
        return found

    def _recall(self, question: str) -> str:
        if ending := self._endings.pop(question, ""):
            self._endings[question] = ending
        return ending

    def _keep(self, question: str, ending: str, lost_before: int) -> None:
        if solver.lost_answers() == lost_before:
            self._endings[question] = ending


def _question(terms: Sequence[Term], manner: object) -> str:
    return digest([of_term(term) for term in terms], manner)
