"""One search for one line of a proof.

Contract: a search sees the formulas that are known at its place, and nothing of how they were proved or of
any other search. So searches can be made in any order and in any process, and be remembered one by one.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pacsym.errors import InputError, crash_report
from pacsym.kernel import rules
from pacsym.kernel.formulas import conjunction
from pacsym.kernel.rules import Postulate, Theorem
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Term
from pacsym.language.statements import Result
from pacsym.logic import derived
from pacsym.logic.notation import conjuncts, ordered
from pacsym.reals.facts import atoms
from pacsym.syntax.trees import Node
from pacsym.tactics.context import Abandoned, Context
from pacsym.tactics.steps import Reasons, meet_obligations, prove_briefly, prove_step

from .citations import read_reasons
from .diagnosis import culprit, diagnose
from .ledger import GAP, Basis, Unsound, basis_of
from .order_of_choice import wrong_order
from .state import State
from .steps import Failure

#: Where more facts are known, a step is first tried with the latest few, and a few more that bear on it.
MANY_FACTS, FEW_FACTS = 100, 12


class Cited(NamedTuple):
    """A claim, and what its line cites."""

    claim: Term
    citations: tuple[Node, ...] = ()
    last: Term | None = None  # the claim before it, if that is cited too


class Derived(NamedTuple):
    facts: tuple[Term, ...]  # those that it needed
    theorem: Theorem  # that they imply the goal, under no hypotheses
    found: frozenset[str] = frozenset()  # the results that the search chose for itself


Outcomes = Mapping[Term, Derived | Failure]


class Solver:
    """Makes each search when it is asked for."""

    def __init__(self) -> None:
        self.admitted: dict[Postulate, Basis] = {}  # the steps that it recalled, for the ledger

    def outcomes(self, task: Task) -> Outcomes:
        return task.search()


def stopped(goal: Term, error: Exception) -> Failure:
    """What a search that raised has found. Bad input, and the end of patience, are passed on."""
    if isinstance(error, InputError | Abandoned | Unsound):
        raise error
    if isinstance(error, Refused | RecursionError):
        return Failure("open", goal, detail=f"The search stopped: {error}.")
    return Failure("open", goal, detail=crash_report(error), may_recur=False)


@dataclass(frozen=True, eq=False)
class Task:
    """The goal of one claim; or the conditions under which the terms of some claims have values."""

    result: Result
    solver: Solver
    state: State
    goals: tuple[Term, ...]
    claims: tuple[Cited, ...]
    is_definedness: bool = False
    _outcomes: dict[Term, Derived | Failure] = field(default_factory=dict)

    def outcome(self, goal: Term) -> Derived | Failure:
        if not self._outcomes:
            self._outcomes.update(self.solver.outcomes(self))
        return self._outcomes[goal]

    def proof(self, goal: Term) -> Theorem:
        """From the proofs of the facts that it needed; or else a gap."""
        if isinstance(outcome := self.outcome(goal), Failure):
            return rules.postulate(GAP, goal)
        return derived.apply_rule(outcome.theorem, *(self.state.context.known[f] for f in outcome.facts))

    def search(self) -> Outcomes:
        known = list(self.state.context.known)
        if len(alone := [fact for fact in known if fact not in self.state.chained]) < len(known):
            outcomes = self._among(alone, self.goals)
            if not any(isinstance(outcome, Failure) for outcome in outcomes.values()):
                return outcomes
        return (len(known) > MANY_FACTS and self.glance(self.goals)) or self._among(known, self.goals)

    def glance(self, goals: Sequence[Term]) -> Outcomes:
        """These goals, if little work settles them all."""
        known = list(self.state.context.known)
        outcomes = self._among(
            self._nearest(known) if len(known) > MANY_FACTS else known, goals, briefly=True
        )
        return {} if any(isinstance(outcome, Failure) for outcome in outcomes.values()) else outcomes

    def _named(self) -> set[Term]:
        """The facts that the claims cite."""
        labels, names = self.state.labels, {node.text for cited in self.claims for node in cited.citations}
        cited = [labels[name].theorem.conclusion for name in names if name in labels]
        cited += [own.last for own in self.claims if own.last is not None]
        return {part for formula in cited for part in conjuncts(formula)}

    def _nearest(self, known: Sequence[Term]) -> list[Term]:
        terms = {atom for goal in self.goals for atom in atoms(goal) if atom.operands}
        related = [fact for fact in known if not terms.isdisjoint(atoms(fact))]
        supposed = (part for formula in self.state.context.hypotheses for part in conjuncts(formula))
        kept = {*supposed, *self._named(), *known[-FEW_FACTS:], *related[:FEW_FACTS], *related[-FEW_FACTS:]}
        return [fact for fact in known if fact in kept]

    def _among(self, facts: Sequence[Term], goals: Sequence[Term], briefly: bool = False) -> Outcomes:
        subject = conjunction(cited.claim for cited in self.claims) if self.is_definedness else goals[0]
        try:
            return self._in(self.state.context.granting(facts, subject), goals, briefly)
        except Exception as error:
            return {goal: stopped(goal, error) for goal in goals}
        finally:
            self.state.context.search.begin_step()

    def _in(self, context: Context, goals: Sequence[Term], briefly: bool) -> Outcomes:
        claims = [(cited.claim, self._reasons(cited, context)) for cited in self.claims]
        is_told = not briefly and not context.search.patience
        if self.is_definedness:
            inner, unmet = meet_obligations(goals, () if briefly else claims, context)
            proofs = {goal: inner.leave(inner.known[goal], context) for goal in goals if goal not in unmet}
            causes = (wrong_order(claim, reasons, inner) for claim, reasons in claims if is_told and unmet)
            cause = next(filter(None, causes), None)
            failures = {g: cause or Failure("undefined", culprit(g, inner) if is_told else g) for g in unmet}
            return {**failures, **{goal: self._derived(proof, context) for goal, proof in proofs.items()}}
        (goal,), ((_, reasons),) = goals, claims
        if theorem := (prove_briefly if briefly else prove_step)(goal, reasons, context):
            return {goal: self._derived(theorem, context)}
        return {
            goal: diagnose(goal, reasons, context, self.state.scope) if is_told else Failure("open", goal)
        }

    def _reasons(self, cited: Cited, context: Context) -> Reasons:
        def granted(formula: Term) -> Theorem:
            return derived.assemble(formula, context.known.get) or rules.assume(formula)

        facts = {node.text: fact for node in cited.citations if (fact := self.state.labels.get(node.text))}
        labels = {name: replace(f, theorem=granted(f.theorem.conclusion)) for name, f in facts.items()}
        state = replace(self.state, context=context, labels=labels)
        reasons = read_reasons(cited.citations, state, self.result.visible).toward(cited.claim)
        return (
            reasons if cited.last is None else replace(reasons, facts=(*reasons.facts, granted(cited.last)))
        )

    def _derived(self, theorem: Theorem, context: Context) -> Derived:
        if not theorem.hypotheses <= context.known.keys():
            raise Refused("its proof supposes what is not known here")
        facts = tuple(ordered(theorem.hypotheses))
        return Derived(facts, derived.discharge_all(facts, theorem), self._found(theorem, context))

    def _found(self, theorem: Theorem, context: Context) -> frozenset[str]:
        """What the general methods looked up, and the titled results that they applied."""
        if (retrieved := context.search.retrieved) is None:
            return frozenset()
        written = {node.text for cited in self.claims for node in cited.citations}
        used = {name: self.result.visible[name] for name in basis_of(theorem, self.result).cited}
        chosen = (n for n, r in used.items() if r.name in retrieved or (r.title and r.kind != "axiom"))
        return frozenset(name for name in chosen if used[name].name not in written)
