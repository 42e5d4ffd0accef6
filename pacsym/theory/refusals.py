"""What z3 refused to infer in checking a proof, so that the proof's next version need not ask again.

Most of z3's time goes to such dead ends. Only refusals are kept: each inference is asked for afresh.
"""

from collections.abc import Mapping, Sequence

from pacsym.kernel import rules, solver
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Term

from .fingerprints import of_term
from .snapshot import digest


class Refusals:
    """`met` holds z3's answer under the digest of each question that this search has had refused."""

    def __init__(self, earlier: Mapping[str, str] | None = None) -> None:
        self._earlier = earlier or {}
        self.met: dict[str, str] = {}

    def smt(self, premises: Sequence[Theorem], goal: Term, effort: solver.Effort) -> Theorem:
        """The same as `rules.smt`."""
        question = digest([of_term(premise.conclusion) for premise in premises], of_term(goal), effort)
        if answer := self._earlier.get(question):
            self.met[question] = answer
            raise Refused(answer)
        lost = solver.lost_answers()
        try:
            return rules.smt(premises, goal, effort)
        except Refused as refusal:
            if solver.lost_answers() == lost:
                self.met[question] = str(refusal)
            raise
