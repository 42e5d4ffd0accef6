"""What each search in one result has found: for another process, and for the result's next version.

A derivation is kept with the facts and the results that it used, and holds wherever those are at hand. So an
edit costs only the steps that needed what it changed. A failure holds only while all that it saw is the same.
Like the cache, this file is trusted: it tells the ledger which steps the kernel has derived.
"""

import math
import pickle
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from pacsym.kernel import rules
from pacsym.kernel.formulas import implication
from pacsym.kernel.solver import lost_answers
from pacsym.kernel.terms import Term
from pacsym.language.statements import Result
from pacsym.logic.budget import in_time
from pacsym.proofs import ledger
from pacsym.proofs.steps import Failure
from pacsym.proofs.tasks import Derived, Outcomes, Solver, Task

from . import fingerprints
from .findings import Note, Pages
from .fingerprints import of_term
from .snapshot import digest

T = TypeVar("T")
#: Of a step's time limit, the shares for its proof and for each search against it.
PROOF_SHARE, EVIDENCE_SHARE = 0.6, 0.3
#: How many notes are kept besides those of the result's latest version.
MAX_SPARE = 200


class _Argument(NamedTuple):
    facts: tuple[Term, ...]
    basis: ledger.Basis
    statements: str  # a digest of those that it cites
    found: frozenset[str]


class Notes(Solver):
    def __init__(self, result: Result, earlier: Pages | None = None, timeout: float = math.inf) -> None:
        super().__init__()
        self.result, self.timeout = result, timeout
        self._pages: dict[str, Note] = {}
        self._new: dict[str, Note] = {}
        self._used: set[str] = set()
        self._derivations: dict[str, dict[str, None]] = defaultdict(dict)  # their keys, for each question
        self.add(earlier or {})

    def add(self, pages: Pages) -> None:
        self._pages.update(pages)
        for key in (key for key in pages if " " in key):
            self._derivations[key.partition(" ")[0]][key] = None

    def take_new(self) -> Pages:
        new, self._new = self._new, {}
        return new

    def latest(self) -> Pages:
        spare = [key for key in self._pages if key not in self._used][-MAX_SPARE:]
        kept = (*spare, *(key for key in self._pages if key in self._used))
        return {key: self._pages[key] for key in kept if self._pages[key].lasts}

    @property
    def all_last(self) -> bool:
        """Whether another try would repeat all that was used."""
        return all(self._pages[key].lasts for key in self._used)

    def _write(self, key: str, value: object, lasts: bool = True) -> None:
        self._new[key] = Note(pickle.dumps(value), lasts)
        self._used.add(key)
        self.add({key: self._new[key]})

    def remembered(self, key: str, search: Callable[[], T], nothing: T) -> T:
        """The same as `search()`, or `nothing` if its time runs out."""
        if key not in self._pages:
            lost, seconds = lost_answers(), EVIDENCE_SHARE * self.timeout
            found, is_whole = in_time(seconds, lambda: (search(), True), lambda: (nothing, False))
            self._write(key, found, is_whole and lost == lost_answers())
        self._used.add(key)
        return pickle.loads(self._pages[key].value)

    def outcomes(self, task: Task) -> Outcomes:
        recalled = {goal: found for goal in task.goals if (found := self._recalled(task, goal))}
        missing = [goal for goal in task.goals if goal not in recalled]
        if not missing:
            return recalled
        if (key := self._key(task)) in self._pages:
            failures: Mapping[Term, Failure] = pickle.loads(self._pages[key].value)
            if failures.keys() >= {*missing}:
                self._used.add(key)
                return {**recalled, **failures}
        lost, outcomes = lost_answers(), {**recalled, **self._searched(task, missing if recalled else [])}
        for goal, outcome in outcomes.items():
            if isinstance(outcome, Derived) and outcome is not recalled.get(goal):
                self._keep(task, goal, outcome)
        if failures := {goal: outcome for goal, outcome in outcomes.items() if isinstance(outcome, Failure)}:
            self._write(key, failures, lost == lost_answers() and all(f.may_recur for f in failures.values()))
        return outcomes

    def _searched(self, task: Task, few: list[Term]) -> Outcomes:
        """If only a `few` of its goals are new, they may take little work."""
        detail = f"The search was stopped: a step has {self.timeout:g} s. Give it more with --timeout."
        return in_time(
            PROOF_SHARE * self.timeout,
            lambda: (few and task.glance(few)) or task.search(),
            lambda: {goal: Failure("open", goal, detail=detail, may_recur=False) for goal in task.goals},
        )

    def _question(self, task: Task, goal: Term) -> str:
        reasons = [(cited.citations, cited.last is None) for cited in task.claims]
        return digest(of_term(goal), reasons, task.state.context.search.is_general)

    @cached_property
    def _surroundings(self) -> str:
        return fingerprints.of_surroundings(self.result)

    def _key(self, task: Task) -> str:
        """Of all that a search can see."""
        state, names = task.state, {node.text for cited in task.claims for node in cited.citations}
        labels = [fact.theorem.conclusion for name, fact in state.labels.items() if name in names]
        claims = [term for cited in task.claims for term in (cited.claim, cited.last) if term is not None]
        groups = state.context.known, state.assumptions, state.scope.locals.values(), labels, claims
        questions = [self._question(task, goal) for goal in task.goals]
        return digest(questions, ["".join(map(of_term, terms)) for terms in groups], self._surroundings)

    def _keep(self, task: Task, goal: Term, found: Derived) -> None:
        stated = ledger.Assertion(self.result.name, implication(found.facts, goal), self.result.visible)
        basis = ledger.admit(found.theorem, stated)
        derivation = _Argument(
            found.facts, basis, fingerprints.of_cited(self.result, basis.cited), found.found
        )
        self._write(f"{self._question(task, goal)} {of_term(stated.statement)}", derivation)

    def _recalled(self, task: Task, goal: Term) -> Derived | None:
        for key in self._derivations.get(self._question(task, goal), ()):
            facts, basis, statements, found = pickle.loads(self._pages[key].value)
            is_at_hand = all(fact in task.state.context.known for fact in facts)
            if is_at_hand and statements == fingerprints.of_cited(self.result, basis.cited):
                theorem = rules.postulate(f"step {key}", implication(facts, goal))
                self.admitted.update(dict.fromkeys(theorem.basis, basis))
                self._used.add(key)
                return Derived(facts, theorem, found)
        return None
