"""What is known at one point of a proof, and what one step's search has in hand."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from pacsym.kernel import rules
from pacsym.kernel.formulas import TRUE
from pacsym.kernel.memory import memo
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, Var, var
from pacsym.logic import derived
from pacsym.logic.budget import Budget, Spent
from pacsym.logic.lemmas import Lemmas, instance
from pacsym.logic.naming import name_in
from pacsym.logic.notation import fresh_for
from pacsym.reals.arithmetic import Arithmetic

from .clauses import Rule, clauses, is_conditional, is_plain
from .matching import Matcher

TRUSTING = 60  # work
RETRY = 1.5  # a goal for which the work ran out is tried again with so many times as much
T = TypeVar("T")
Attempt = Callable[[], Theorem | None]
Prover = Callable[[Term], Theorem | None]
_assumed = memo(rules.assume)  # Then a fact's clauses are found once for all steps.


class Abandoned(Exception):
    """A search with limited patience has met a step that it cannot prove within it."""


class NearMiss(NamedTuple):
    """A result that the search found for a step, and that fell short."""

    name: str
    gives: Term
    needs: Term | None  # if it would have settled the step, the hypothesis that was not proved


@dataclass
class Trail:
    """What went wrong in a step, for the author."""

    stuck: list[Term] = field(default_factory=list)  # the goals that failed, innermost first
    matched: set[str] = field(default_factory=set)
    applied: set[str] = field(default_factory=set)
    premises: dict[str, Term] = field(default_factory=dict)  # the first that failed, for each citation
    matchers: dict[str, Matcher] = field(default_factory=dict)
    nearest: dict[str, NearMiss] = field(default_factory=dict)
    exhausted: bool = False


class Offer(NamedTuple):
    """A result that a step may use without naming it."""

    name: str
    statement: Term
    claim: Term
    rules: Callable[[], Sequence[Rule]]


class StepWork(NamedTuple):
    """The work of one step: in the tactics, and in the prover of real inequalities."""

    tactics: float
    calculus: float


class Search:
    """The library, the count of work, and what one step has settled. Nothing passes to the next step."""

    def __init__(
        self,
        strategy: Callable[[Term, Context], Theorem | None],
        lemmas: Lemmas,
        tagged: Callable[[str], Sequence[Rule]],
        library: Callable[[bool], Sequence[Offer]],
        is_general: bool,
    ) -> None:
        self.is_general = is_general  # whether to go on to the general methods when a step's reasons fail
        self.strategy, self.lemmas, self.arithmetic = strategy, lemmas, Arithmetic(lemmas)
        self.tagged = tagged
        self.library = library  # the results that the file sees; or, with `True`, all that it may cite
        self.granted: frozenset[Term] = frozenset()  # the facts that this step assumes, for want of proofs
        self.proved: dict[object, list[Theorem]] = {}
        self.forms: dict[object, Theorem | None] = {}  # the normal forms that this step has found
        self.restated: set[Term] = set()  # the facts that are normal forms of others
        self.setting: tuple[frozenset[Term], Term] = (frozenset(), TRUE)  # what this step assumes and claims
        self.failed: dict[object, float] = {}  # with the work that was allowed, if that ran out
        self.retrieved: set[str] | None = None  # the results looked up, once the general methods are at work
        self.cuts = 0  # how often an attempt has run out of work
        self.active: set[object] = set()
        self.origins: dict[Term, str] = {}  # the citation that each instance came from
        self.trail = Trail()
        self.budget = self.arithmetic.budget
        self.calculus = Budget()
        self.patience: StepWork | None = None  # if set, a step that needs more is abandoned
        self._hardest, self._step_began = StepWork(0, 0), 0.0

    def follow(self, earlier: Search) -> None:
        """Give no step much more work than the hardest of a like proof took."""
        earlier.begin_step()
        self.patience = StepWork(*(1.5 * work + 100 for work in earlier._hardest))

    @property
    def left(self) -> float:
        return self.budget.work - self.budget.spent

    @property
    def is_wary(self) -> bool:
        """Whether the step has proved hard enough that each goal is worth a glance at some models."""
        return self.setting[1] is not TRUE and self.budget.spent - self._step_began > TRUSTING

    def begin_step(self, assumed: frozenset[Term] = frozenset(), claim: Term = TRUE) -> None:
        self.setting = assumed, claim
        last = StepWork(self.budget.spent - self._step_began, self.calculus.spent)
        self._hardest = StepWork(*map(max, self._hardest, last))
        self.trail, self.calculus, self._step_began = Trail(), Budget(), self.budget.spent
        if self.patience:
            self.calculus.work = min(self.calculus.work, int(self.patience.calculus))
        self.granted, self.retrieved = frozenset(), None
        for memory in (self.proved, self.failed, self.forms, self.restated, self.origins):
            memory.clear()

    def spend(self, work: int = 0) -> None:
        if self.patience and self.budget.spent + work - self._step_began > self.patience.tactics:
            raise Abandoned
        self.budget.spend(work)

    def within(self, work: float, attempt: Callable[[], T]) -> T | None:
        """Make an attempt with so much work at most."""
        limit, self.budget.work = self.budget.work, self.budget.spent + work
        try:
            return attempt()
        except Spent:
            self.trail.exhausted, self.cuts = True, self.cuts + 1
            return None
        finally:
            self.budget.work = limit

    def sharing(self, share: float, attempt: Callable[[], Theorem | None]) -> Theorem | None:
        """Make an attempt with a share of the work that is left."""
        self.spend()
        return self.within(share * self.left, attempt)


@dataclass(frozen=True)
class Mode:
    """How hard to try. The default is for side conditions."""

    depth: int = (
        0  # how many more lemmas may be chained through their hypotheses; 0 rules out the costly tactics
    )
    cited: tuple[Rule, ...] = ()
    definitions: frozenset[str] = frozenset()  # cited, so to be unfolded
    wide: bool = False  # try every instance of a citation, not just the likeliest
    calculus: bool = False
    main: bool = False  # the goal is a part of what the author wrote, not a means to it
    reach: int = 0  # 1 allows the general methods; each more, one fact or lemma that was not named
    afar: bool = False  # such a lemma may stand in a file that this one does not use


SIDE = Mode()


@dataclass(frozen=True, eq=False)
class Context:
    search: Search
    names: Mapping[str, Term] = field(default_factory=dict)
    known: dict[Term, Theorem] = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()  # from the known facts that are quantified or conditional
    hypotheses: frozenset[Term] = frozenset()
    variables: frozenset[Var] = frozenset()
    locals: tuple[Var, ...] = ()  # introduced within the proof
    witnesses: tuple[tuple[Theorem, Var], ...] = ()  # of the known facts that say `exists`
    focus: tuple[Term, ...] = ()  # the known facts that this step cites
    outer_focus: int = 0  # how many of those concern an enclosing goal, not this one
    mode: Mode = SIDE
    chained: int = 0  # how many conditional facts are waiting for this goal
    ceiling: float = math.inf  # the size of the term being described: only smaller ones are described in turn
    rewrites: int = 0  # how many rewritings have led to the term in hand
    named: frozenset[Term] = frozenset()  # the means and sums that are now mere numbers: we are inside them
    ancestors: frozenset[Term] = (
        frozenset()
    )  # the comparisons that wait for this goal, lest it be one of them

    def admits(self, theorem: Theorem) -> bool:
        """Whether it supposes nothing that is not supposed here."""
        return theorem.hypotheses - self.search.granted <= self.hypotheses

    def remembered(self, key: object) -> Theorem | None:
        return next(filter(self.admits, self.search.proved.get(key, ())), None)

    def settle(self, key: object, attempt: Callable[[], Theorem | None]) -> Theorem | None:
        """Make an attempt, unless its outcome is already known or it is under way."""
        search = self.search
        if theorem := self.remembered(key):
            return theorem
        state = (key, self.mode, self.hypotheses, len(self.known), self.chained)
        left, cuts = search.left, search.cuts
        if left <= RETRY * search.failed.get(state, -math.inf) or state[:3] in search.active:
            return None
        search.spend(1)
        search.active.add(state[:3])
        try:
            theorem = attempt()
        finally:
            search.active.discard(state[:3])
        if theorem:
            search.proved.setdefault(key, []).append(theorem)
        else:
            search.failed[state] = left if search.cuts > cuts else math.inf
        return theorem

    def prove(self, goal: Term) -> Theorem | None:
        return self.known.get(goal) or self.settle(goal, lambda: self.search.strategy(goal, self))

    def aside(self) -> Context:
        return self if self.mode is SIDE else replace(self, mode=SIDE, focus=(), outer_focus=0)

    def side(self, goal: Term) -> Theorem | None:
        """Prove a side condition, by routine means alone."""
        return self.known.get(goal) or self.aside().prove(goal)

    def waiting(self) -> Context:
        """Where the conditions of a conditional fact are proved."""
        return replace(self.aside(), chained=self.chained + 1)

    def nearer(self) -> Context:
        """Where the search goes on once it has used a fact or a result that was not named."""
        reach = max(1, self.mode.reach - 1)
        return replace(self, mode=replace(self.mode, reach=reach, afar=self.mode.afar and reach > 1))

    def auxiliary(self) -> Context:
        return replace(self, mode=replace(self.mode, main=False)) if self.mode.main else self

    def beneath(self) -> Context:
        """Where a part of the goal is worked on: the terms of the facts in focus are no longer targets."""
        return replace(self.auxiliary(), outer_focus=len(self.focus))

    @property
    def near(self) -> tuple[Term, ...]:
        return self.focus[self.outer_focus :]

    def by_lemma(
        self, name: str, *given: Theorem, prove: Prover | None = None, **values: Term
    ) -> list[Theorem]:
        """The conclusions of a library lemma whose hypotheses are given, routine or left to `prove`."""
        lemma = self.search.lemmas(name)
        if lemma is None:
            return []
        theorem, supplied = instance(lemma, **values), {fact.conclusion: fact for fact in given}
        general = lemma.conclusion
        while general.op == "implies":
            general, premise = general.operands[1], theorem.conclusion.operands[0]
            proof = supplied.get(premise) or derived.assemble(
                premise, lambda p: supplied.get(p) or (prove or self.side)(p)
            )
            if proof is None:
                return []
            theorem = rules.modus_ponens(theorem, proof)
        return derived.split(theorem)

    def concluding(
        self, name: str, *given: Theorem, prove: Prover | None = None, **values: Term
    ) -> Theorem | None:
        """The main conclusion of such a lemma, which comes after its conditions of definedness."""
        conclusions = self.by_lemma(name, *given, prove=prove, **values)
        return conclusions[-1] if conclusions else None

    def knowing(self, *theorems: Theorem, focus: bool = False) -> Context:
        """The context with more facts. A fact that says `exists` gets a witness, which `leave` removes."""
        known, general, witnesses = dict(self.known), list(self.rules), list(self.witnesses)
        variables, hypotheses, stressed = set(self.variables), set(self.hypotheses), list(self.focus)
        pending = [part for theorem in theorems for part in derived.split(theorem)][::-1]
        while pending:
            fact = pending.pop()
            formula = fact.conclusion
            if focus and formula not in stressed:
                stressed.append(formula)
            if formula in known:
                continue
            known[formula] = fact
            variables |= formula.free
            hypotheses |= fact.hypotheses - self.search.granted
            if is_conditional(formula):
                general += clauses(fact)
            elif formula.op == "not" and not is_plain(formula) and (inward := derived.negation_inward(fact)):
                pending += derived.split(inward)[::-1]
            elif formula.op == "exists":
                predicate = formula.operands[0]
                witness = var(f"{name_in(predicate) or 'w'}_{len(variables)}'", predicate.sort.args[0])
                while witness in variables:
                    witness = var(witness.name + "'", witness.sort)
                variables.add(witness)
                witnesses.append((fact, witness))
                hypotheses.add(predicate(witness))
                pending += derived.split(rules.assume(predicate(witness)))[::-1]
        if len(known) == len(self.known) and len(stressed) == len(self.focus):
            return self
        return replace(
            self,
            known=known,
            rules=tuple(general),
            hypotheses=frozenset(hypotheses),
            variables=frozenset(variables),
            witnesses=tuple(witnesses),
            focus=tuple(stressed),
        )

    def granting(self, facts: Sequence[Term], claim: Term) -> Context:
        """Begin a step that knows only these facts, and not how they were proved: each is assumed."""
        self.search.begin_step(self.hypotheses, claim)
        self.search.granted = frozenset(facts) - self.hypotheses
        known = {fact: _assumed(fact) for fact in facts}
        general = (rule for fact in filter(is_conditional, facts) for rule in clauses(known[fact]))
        return replace(self.aside(), known=known, rules=tuple(general), focus=())

    def obtaining(self, existence: Theorem, witness: Var) -> Context:
        """The context with a witness of the author's naming. The caller adds what is known of it."""
        return replace(self.with_variable(witness), witnesses=(*self.witnesses, (existence, witness)))

    def leave(self, theorem: Theorem, outer: Context) -> Theorem:
        """A theorem of this context, rid of the witnesses that an enclosing one does not have."""
        for existence, witness in reversed(self.witnesses[len(outer.witnesses) :]):
            theorem = derived.exists_elim(existence, witness, theorem)
        return theorem

    def prove_from(self, outer: Context, goal: Term) -> Theorem | None:
        theorem = self.prove(goal)
        return theorem and self.leave(theorem, outer)

    def assuming(self, formula: Term, focus: bool = False) -> Context:
        inner = self.knowing(rules.assume(formula), focus=focus)
        return replace(inner, hypotheses=inner.hypotheses | {formula})

    def with_variable(self, variable: Var) -> Context:
        return replace(self, variables=self.variables | {variable}, locals=(*self.locals, variable))

    def fixing(self, function: Term, *others: Term) -> tuple[Var, Context]:
        """An arbitrary argument for a function."""
        variable = fresh_for(function, self.variables.union(*(term.free for term in others)))
        return variable, replace(self, variables=self.variables | function.free).with_variable(variable)

    def facts(self, op: str) -> list[Theorem]:
        """The known facts of one form: the cited ones, then the latest."""
        found = [theorem for formula, theorem in reversed(self.known.items()) if formula.op == op]
        return sorted(found, key=lambda theorem: theorem.conclusion not in self.focus)
