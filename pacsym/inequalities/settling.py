"""The order of the searches on one claim: the cheap ones first, and refutation before proof."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pacsym.kernel import rules, solver
from pacsym.kernel.formulas import FALSE, conjunction, implies, is_int, not_, or_
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.language.claims import Claim, Relation
from pacsym.logic.derived import convert, discharge_all, follows, split, symmetry, unfold
from pacsym.logic.notation import ordered, real_power, signed_power, subterms, unfolded
from pacsym.proofs.ledger import Assertion, Basis, Unsound, admit
from pacsym.reals.conflicts import conflict
from pacsym.reals.prover import Budget, Proof, Searches, prove
from pacsym.reals.refutation import QUICK, THOROUGH, Point, refute, satisfy
from pacsym.results import Verdict
from pacsym.sentences import Sentence

from . import library

#: Shares of a claim's budget of work.
_GLANCE, _SIDE_ISSUE = 0.1, 0.3


@dataclass(frozen=True)
class Settlement:
    """`proved` and `vacuous` stand only once the ledger has borne out `basis`."""

    verdict: Verdict
    explanation: Sentence | None = None
    basis: Basis = Basis()
    counterexample: Point | None = None
    blamed: tuple[Relation, ...] = ()  # the formula without a value, or the assumptions that conflict
    inhabited: bool = True  # a point that meets the assumptions is known
    open_goal: Term | None = None
    tried: tuple[str, ...] = ()
    stopped: str = ""  # as `Budget.stopped`, or else a sentence


def assertion(claim: Claim, found: Settlement) -> Assertion:
    """What `proved` or `vacuous` says."""
    statement = claim.statement if found.verdict == "proved" else claim.conflict(found.blamed)
    return Assertion("the claim", statement, library.results())


def _admitted(claim: Claim, found: Settlement, theorems: Iterable[Theorem]) -> Settlement:
    stated = assertion(claim, found)
    closed = [discharge_all(ordered(theorem.hypotheses), theorem) for theorem in theorems]
    if (basis := admit(follows(stated.statement, closed), stated)).gap:
        raise Unsound("the proof of a claim has a gap")
    return replace(found, basis=basis)


class _Settler:
    """An assumption is admitted once it is shown to have a value, from those admitted before."""

    def __init__(self, claim: Claim, whole: Budget) -> None:
        self.claim, self.whole = claim, whole
        self.searches: Searches = {}  # A second search for a proof takes up the first.
        self.shown: dict[Term, Theorem] = {}  # conditions, and at last the goal

    def unmet(self, formula: Relation) -> list[Term]:
        return [condition for condition in formula.conditions if condition not in self.shown]

    @property
    def pending(self) -> list[Relation]:
        return [formula for formula in self.claim.assumptions if self.unmet(formula)]

    @property
    def admitted(self) -> list[Term]:
        sound = [formula.term for formula in self.claim.assumptions if not self.unmet(formula)]
        return [*map(is_int, self.claim.integers), *sound]

    def prove(self, goal: Term, hypotheses: Sequence[Term], share: float) -> Proof | None:
        """Each search has its own share of the work, so that one that fails does not starve the next."""
        whole, work = self.whole, self.whole.work
        facts = [fact for hypothesis in hypotheses for fact in split(rules.assume(hypothesis))]
        whole.work, whole.stopped = min(work, whole.spent + share * work), ""
        proof = prove(goal, facts, library.lemma, whole, self.searches)
        whole.work = work
        return proof

    def meet(self, obligation: Term, share: float) -> Proof | None:
        meaning = unfolded(obligation)  # The domain of `kl` is a defined formula.
        proof = self.prove(meaning or obligation, self.admitted, share)
        if proof and meaning:
            proof = replace(proof, theorem=convert(symmetry(unfold(obligation)), proof.theorem))
        if proof:
            self.shown[obligation] = proof.theorem
        return proof

    def vacuous(self, share: float) -> Settlement | None:
        integers, blamed = [*map(is_int, self.claim.integers)], list(self.claim.assumptions)
        proof = self.prove(FALSE, self.claim.hypotheses, share)
        if proof is None:
            return None
        for assumption in self.claim.assumptions:
            rest = [other for other in blamed if other is not assumption]
            terms = [*integers, *(other.term for other in rest)]
            if satisfy(terms) is None and (shorter := self.prove(FALSE, terms, _GLANCE)):
                blamed, proof = rest, shorter
        found = Settlement("vacuous", proof.explanation, blamed=tuple(blamed))
        return _admitted(self.claim, found, [proof.theorem])

    def undefined(self, work: int) -> Settlement | None:
        """Look for a point at which no assumption is false, and something has no value."""
        for formula in (*self.pending, self.claim.goal):
            others = [other for other in self.pending if other is not formula]
            allowed = [
                other.asserted
                if formula is self.claim.goal
                else implies(conjunction(other.conditions), other.term)
                for other in others
            ]
            unmet = conjunction(self.unmet(formula))
            # To a reader, a negative number has a power wherever the exponent is whole.
            allowed += [
                or_(c, not_(signed_power(*power))) for c in subterms(unmet) if (power := real_power(c))
            ]
            if self.unmet(formula) and (found := refute([*self.admitted, *allowed], unmet, work)):
                return Settlement("undefined", counterexample=found, blamed=(formula,))
        return None

    def show_defined(self, share: float) -> bool:
        """Meet what conditions can be met, until no more assumptions are admitted."""
        admitted = -1
        while admitted < len(self.admitted):
            admitted = len(self.admitted)
            for formula in tuple(self.pending):
                all(self.meet(condition, share) for condition in self.unmet(formula))
        return not self.pending and all(self.meet(c, share) for c in self.unmet(self.claim.goal))

    def refuted(self, work: int) -> Settlement | None:
        found = counterexample(self.claim, work)
        return Settlement("refuted", counterexample=found) if found else None

    def proved(self, share: float, inhabited: bool) -> Settlement | None:
        proof = self.meet(self.claim.goal.term, share) if self.show_defined(share * _SIDE_ISSUE) else None
        if proof is None:
            return None
        found = Settlement("proved", proof.explanation, inhabited=inhabited)
        return _admitted(self.claim, found, self.shown.values())

    def settle(self) -> Settlement:
        inhabited = satisfy(self.claim.hypotheses) is not None
        if not inhabited:
            if found := self.vacuous(_GLANCE):
                return found
            inhabited = satisfy(self.claim.hypotheses, THOROUGH) is not None
        found = (
            self.undefined(QUICK // 4)
            or (None if inhabited else self.vacuous(_SIDE_ISSUE))
            or (None if self.show_defined(_GLANCE) else self.undefined(THOROUGH))
            or self.refuted(QUICK)
            or self.proved(_GLANCE, inhabited)
            or self.refuted(THOROUGH // 8)
            or self.proved(_SIDE_ISSUE, inhabited)
            or self.refuted(THOROUGH)
            or self.proved(1, inhabited)
            or (self.refuted(2 * THOROUGH) if self.whole.spent < self.whole.work / 2 else None)
        )
        unmet = [c for formula in (*self.pending, self.claim.goal) for c in self.unmet(formula)]
        tried = tuple(name for name, _ in self.whole.tried.most_common())
        return found or Settlement(
            "unknown", open_goal=[*unmet, self.claim.goal.term][0], tried=tried, stopped=self.whole.stopped
        )


def counterexample(claim: Claim, work: int, simplest: bool = True) -> Point | None:
    """A point at which the assumptions hold, and the goal has a value and is false."""
    return refute([*claim.hypotheses, *claim.goal.conditions], claim.goal.term, work, simplest)


def plainly_vacuous(claim: Claim) -> Settlement | None:
    """Assumptions that conflict in linear arithmetic. This is charged to no budget."""
    if satisfy(claim.hypotheses) is not None:
        return None
    theorem = conflict([formula.term for formula in claim.assumptions], claim.integers, library.lemma)
    if theorem is None:
        return None
    blamed = tuple(formula for formula in claim.assumptions if formula.term in theorem.hypotheses)
    why = Sentence(("By arithmetic, the hypotheses contradict each other.",))
    return _admitted(claim, Settlement("vacuous", why, blamed=blamed), [theorem])


def warm_up() -> None:
    """What a worker does before any clock starts."""
    solver.start()
    library.results()
    solver.check("", solver.DEFAULT_EFFORT)


def settle(claim: Claim, seconds: float, backstop: float | None = None) -> Settlement:
    """The work allowed depends on `seconds` alone, not on how fast this machine is."""
    return _Settler(claim, Budget.of_seconds(seconds, backstop)).settle()
