"""What the kernel must prove for a claim. Like the ledger, this file is trusted.

The assumptions are admitted one by one, each once it is shown to have a value from those already
admitted. Then the goal must have a value, and hold.
"""

from collections.abc import Sequence

from pacsym.kernel import rules
from pacsym.kernel.formulas import FALSE, is_int
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.language.claims import Claim, Relation
from pacsym.logic.derived import split
from pacsym.proofs.ledger import Unsound

from .library import cited_by


def facts_of(hypotheses: Sequence[Term]) -> list[Theorem]:
    return [fact for hypothesis in hypotheses for fact in split(rules.assume(hypothesis))]


def _require(theorem: Theorem, conclusion: Term, allowed: Sequence[Term]) -> set[str]:
    if type(theorem) is not Theorem or theorem.conclusion is not conclusion:
        raise Unsound("the proof of a claim proves something else")
    if not theorem.hypotheses <= {*allowed}:
        raise Unsound("the proof of a claim takes more for granted than its assumptions")
    return cited_by(theorem)


def contradiction(claim: Claim, theorem: Theorem, blamed: Sequence[Relation]) -> set[str]:
    """The results cited by a proof that these assumptions cannot all hold."""
    return _require(theorem, FALSE, [*map(is_int, claim.integers), *(formula.term for formula in blamed)])


class Obligations:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.admitted: list[Term] = [*map(is_int, claim.integers)]
        self.pending = list(claim.assumptions)
        self.shown: dict[Term, Theorem] = {}  # conditions, and at last the goal
        self.cited: set[str] = set()
        self._admit()

    def unmet(self, formula: Relation) -> list[Term]:
        return [condition for condition in formula.conditions if condition not in self.shown]

    def _admit(self) -> None:
        self.admitted += [formula.term for formula in self.pending if not self.unmet(formula)]
        self.pending = [formula for formula in self.pending if self.unmet(formula)]

    def meet(self, obligation: Term, theorem: Theorem) -> None:
        self.cited |= _require(theorem, obligation, self.admitted)
        self.shown[obligation] = theorem
        self._admit()

    @property
    def open(self) -> list[Term]:
        """The claim is proved once this is empty, if what is `cited` is proved."""
        conditions = [c for formula in (*self.pending, self.claim.goal) for c in self.unmet(formula)]
        return conditions + [self.claim.goal.term] * (self.claim.goal.term not in self.shown)
