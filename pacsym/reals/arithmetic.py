"""Routine arithmetic: choose the facts that bear on a goal, add what is true of their atoms, ask z3."""

from collections.abc import Sequence

from pacsym.kernel import rules
from pacsym.kernel.formulas import FALSE
from pacsym.kernel.rules import Theorem
from pacsym.kernel.solver import Answer, Effort
from pacsym.kernel.terms import Term
from pacsym.logic.budget import Budget
from pacsym.logic.lemmas import Lemmas

from .facts import Facts, atoms, is_heavy, surface

FIRST = Effort("bare", 20_000, 1.0)  # It settles the most queries, in a third of the time.
QUICK = (Effort("core", 20_000, 1.0), Effort("nlsat", 20_000, 1.0))
FACTS_PER_WORK = 20
THOROUGH = (Effort("core", 100_000, 3.0), Effort("nlsat", 400_000, 3.0))


def _circles(centre: frozenset[Term], facts: Sequence[Theorem]) -> list[list[Theorem]]:
    """The facts about these atoms alone; those that add an atom or two; all that are connected."""

    def reach(most_new: float, rounds: int) -> list[Theorem]:
        known, chosen = centre, []
        for _ in range(rounds):
            chosen = [
                fact
                for fact in facts
                if len(new := (own := atoms(fact.conclusion)) - known) <= most_new
                and (len(new) < len(own) or not own)
            ]
            known = known.union(*(atoms(fact.conclusion) for fact in chosen))
        return chosen

    return [reach(0, 1), reach(2, 1), reach(float("inf"), 3)]


class Arithmetic:
    """The budget counts what has been asked of z3: more for a long query, and for one that it gave up on."""

    def __init__(self, lemmas: Lemmas) -> None:
        self.facts = Facts(lemmas)
        self.budget = Budget.of_work(0)
        self.undecided = False  # the last failure was z3 giving up, not finding a model

    def _ask(self, goal: Term, facts: list[Theorem], effort: Effort) -> Theorem | Answer:
        answer = rules.decide(facts, goal, effort)
        self.budget.spent += (
            1 + len(facts) // FACTS_PER_WORK + (effort.work // 4_000 if answer is Answer.UNKNOWN else 0)
        )
        return answer

    def prove(
        self, goal: Term, facts: Sequence[Theorem], focus: Sequence[Term] = (), thorough: bool = False
    ) -> Theorem | None:
        """The goal from the facts. The formulas in `focus` are known to matter."""
        centre = atoms(goal).union(*map(atoms, focus))
        circles = [list(facts)] if goal is FALSE and not focus else _circles(centre, facts)
        theorem = self._prove(goal, circles, focus, False, thorough)
        if theorem or not thorough or not any(map(is_heavy, centre)):
            return theorem
        return self._prove(goal, circles, focus, True, thorough)

    def _on_the_surface(self, goal: Term, facts: Sequence[Theorem], focus: Sequence[Term]) -> Theorem | None:
        """What is known of the insides of its atoms can drown a step that only rearranges or chains them."""
        for outer in dict.fromkeys((surface(goal), surface(goal).union(*map(surface, focus)))):
            near = [fact for fact in facts if surface(fact.conclusion) <= outer]
            if theorem := self.by_algebra(goal, near, QUICK[1:]):
                return theorem
        return None

    def by_algebra(
        self, goal: Term, facts: Sequence[Theorem], efforts: Sequence[Effort] = QUICK[::-1]
    ) -> Theorem | None:
        """The goal from these very facts, and what quotients are."""
        outer = surface(goal).union(*(surface(fact.conclusion) for fact in facts))
        known = [*facts, *self.facts.of_quotients(outer)]
        answers = (self._ask(goal, known, effort) for effort in efforts)
        answer = next((answer for answer in answers if answer is not Answer.UNKNOWN), None)
        return answer if isinstance(answer, Theorem) else None

    def _prove(
        self, goal: Term, circles: list[list[Theorem]], focus: Sequence[Term], heavy: bool, thorough: bool
    ) -> Theorem | None:
        """Try the fewest facts, then the most. Where even those have a model, so have all between."""
        sizes = {len(circle): circle for circle in (circles[0], circles[-1], *circles)}
        undecided: list[list[Theorem]] = []
        self.undecided = False
        for circle in sizes.values():
            facts = circle + self.facts.about([goal, *(fact.conclusion for fact in circle)], heavy)
            answer = self._ask(goal, facts, FIRST)
            if answer is Answer.UNKNOWN and circle is sizes[len(circles[0])]:
                answer = self._on_the_surface(goal, circle, focus) or self._ask(goal, facts, QUICK[0])
            if isinstance(answer, Theorem):
                return answer
            if answer is not Answer.SAT:
                undecided.append(facts)
            elif len(circle) == len(circles[-1]):
                return None
        undecided.sort(key=len)
        for effort in (*QUICK, *THOROUGH) if thorough else QUICK[:1]:
            for facts in undecided[: None if thorough else 2]:
                answer = self._ask(goal, facts, effort)
                if isinstance(answer, Theorem):
                    return answer
                if answer is Answer.SAT:
                    undecided.remove(facts)
        self.undecided = bool(undecided)
        return None
