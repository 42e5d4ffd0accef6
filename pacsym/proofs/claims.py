"""Lines that claim something: a formula, a chain, or the goal of a block."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import count, pairwise

from pacsym.errors import InputError
from pacsym.kernel import rules
from pacsym.kernel.formulas import conjunction, implication
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import PROP, REAL, Sort
from pacsym.kernel.terms import Term, var
from pacsym.language.elaborator import elaborate, marked
from pacsym.language.formula_reader import RELATIONS
from pacsym.language.marks import is_marked, plain
from pacsym.language.provisos import CLAIMED, provisos
from pacsym.language.statements import Result
from pacsym.logic import derived
from pacsym.syntax.trees import Line, Node
from pacsym.tactics.context import Abandoned
from pacsym.tactics.steps import Reasons, carrying

from .citations import read_reasons
from .ledger import GAP, basis_of
from .state import State
from .steps import Failure, Step
from .tasks import Cited, Solver, Task


@dataclass(frozen=True)
class Waiting:
    """A step as it was granted, with the searches that settle it. One with no `task` is settled already."""

    step: Step
    task: Task | None = None
    values: Task | None = None  # for the definedness of its whole chain
    conditions: Mapping[Term, Theorem] = field(default_factory=dict)  # its part of that, as it was granted

    def settled(self) -> Step:
        if self.task is None:
            return self.step
        needs = [*map(self.values.outcome, self.conditions)] if self.values else []
        goal = self.step.asserted
        outcome = next((need for need in needs if isinstance(need, Failure)), None) or self.task.outcome(goal)
        if not isinstance(outcome, Failure):
            found = outcome.found.union(*(need.found for need in needs if not isinstance(need, Failure)))
            return replace(self.step, theorem=self.task.proof(goal), found=found)
        if self.task.state.context.search.patience:
            raise Abandoned
        return replace(self.step, failure=outcome)


class Claims:
    """Proves claims, and keeps the record of each. If it `defers`, it grants them, and they wait."""

    def __init__(self, result: Result, solver: Solver, defers: bool = False) -> None:
        self.result, self.solver, self.defers = result, solver, defers
        self.steps: list[Step] = []
        self.waiting: dict[int, Waiting] = {}  # by their places among the steps
        self._gaps = count()

    def reasons(self, line: Line, state: State) -> Reasons:
        return read_reasons(line.reasons, state, self.result.visible)

    def record(self, line: Line, claim: Term, gap: Theorem, state: State, failure: Failure) -> None:
        """A step that failed before any search of its own."""
        self.steps.append(replace(_step(line, claim, gap, state), failure=failure))

    def _granted(self, formula: Term) -> Theorem:
        return rules.postulate(f"{GAP} {next(self._gaps)}", formula)

    def _cited(self, line: Line, claim: Term, state: State) -> Cited:
        self.reasons(line, state)  # A mistake in them is reported here, whenever the search is made.
        return Cited(claim, line.reasons)

    def _values(self, claims: Sequence[Cited], state: State) -> Task:
        conditions = (condition for cited in claims for condition in state.scope.conditions(cited.claim))
        goals = tuple(c for c in dict.fromkeys(conditions) if c not in state.context.known)
        return Task(self.result, self.solver, state, goals, tuple(claims), is_definedness=True)

    def _defined(self, values: Task, defers: bool) -> tuple[State, dict[Term, Theorem]]:
        """The state in which the terms have values, and each condition for that, proved or else granted."""
        state = values.state
        proofs = {goal: self._granted(goal) if defers else values.proof(goal) for goal in values.goals}
        return replace(state, context=state.context.knowing(*proofs.values())), proofs

    def _settle(self, waiting: Waiting) -> Theorem:
        self.steps.append(waiting.step if self.defers else waiting.settled())
        self.waiting[len(self.steps) - 1] = waiting
        return self.steps[-1].theorem

    def _links(
        self, lines: Sequence[Line], claims: Sequence[Term], goals: Sequence[Term], state: State
    ) -> tuple[State, list[Theorem]]:
        """Claims that share their definedness. The first that needs a condition answers for it."""
        cited = [self._cited(line, claim, state) for line, claim in zip(lines, claims, strict=True)]
        state, unclaimed = self._defined(values := self._values(cited, state), self.defers)
        theorems = []
        for line, own, goal in zip(lines, cited, goals, strict=True):
            conditions = {c: unclaimed.pop(c) for c in state.scope.conditions(own.claim) if c in unclaimed}
            task = Task(self.result, self.solver, state, (goal,), (own,))
            step = _step(line, own.claim, self._granted(goal), state)
            theorems.append(self._settle(Waiting(step, task, values, conditions)))
        return state, theorems

    def claim(self, line: Line, claim: Term, state: State) -> tuple[State, Theorem]:
        """A formula as the author wrote it, with its definedness."""
        state, (theorem,) = self._links([line], [claim], [state.scope.asserted(claim)], state)
        return state, theorem

    def goal(self, line: Line, goal: Term, state: State, cites: bool = True) -> Theorem:
        """A formula that already says that its terms have values. It may cite what the line does."""
        cited = self._cited(line, goal, state) if cites else Cited(goal)
        cited = cited._replace(last=state.last.conclusion if state.last else None)
        task = Task(self.result, self.solver, state, (goal,), (cited,))
        return self._settle(Waiting(_step(line, goal, self._granted(goal), state), task))

    def has_value(self, line: Line, formula: Term, state: State) -> Theorem:
        """A theorem that rests on all that it took to show that the formula has a value, or on a gap."""
        inner, _ = self._defined(values := self._values([self._cited(line, formula, state)], state), False)
        if unmet := {g: why for g in values.goals if isinstance(why := values.outcome(g), Failure)}:
            gap = rules.postulate(GAP, conjunction(unmet))
            self.record(line, formula, gap, state, next(iter(unmet.values())))
            return gap
        proofs = filter(None, map(inner.context.known.get, state.scope.conditions(formula)))
        doubtful = [proof for proof in proofs if self._rests_on_own_results(proof)]
        return reduce(
            carrying, (derived.discharge_all([*p.hypotheses], p) for p in doubtful), derived.truth()
        )

    def _rests_on_own_results(self, theorem: Theorem) -> bool:
        """An author's own `[fact]` may be false. The library's would only lengthen the list of axioms."""
        cited = basis_of(theorem, self.result, self.solver.admitted).cited
        return not all(self.result.visible[name].in_library for name in cited)

    def claimed(self, line: Line, node: Node, state: State, sort: Sort | None = PROP) -> Term:
        """A line's formula, or a side of its chain. The line fails if it assumes what it does not say."""
        term = marked(node, state.scope, sort)
        self.require_provisos(line, term, state)
        return plain(term)

    def require_provisos(self, line: Line, formula: Term, state: State) -> None:
        known = state.context.known
        for probe in provisos(formula, state.scope, CLAIMED, known, domains=False).probes:
            self.has_value(line, probe, state)

    def chain(self, head: Line, state: State) -> tuple[State, Theorem]:
        """`a <= b`, `<= c`, ...: each link with its own reasons, then the first term against the last."""
        node, lines = head.nodes[0], list(head.body)
        if node.kind == "compare":
            sides, relations = list(node.children), node.text.split()
            lines[:0] = [head] * len(relations)
        elif head.reasons:
            raise InputError(
                "this line has reasons but claims nothing", head.position, "Put them after the first link."
            )
        else:
            sides, relations = [node], []
        sides += [link.nodes[0] for link in head.body]
        relations += [link.label for link in head.body]
        first = self.claimed(lines[0], sides[0], state, None if set(relations) == {"="} else REAL)
        terms = [
            first,
            *(self.claimed(*pair, state, first.sort) for pair in zip(lines, sides[1:], strict=True)),
        ]
        overall = _overall(relations, head)
        if first.sort.kind == "function" and any(is_marked(marked(side, state.scope)) for side in sides):
            return self._on_domains(sides, lines, state)
        links = [RELATIONS[r](a, b) for r, a, b in zip(relations, terms, terms[1:], strict=False)]
        state, proofs = self._links(lines, links, links, state)
        holes = [var(f"?{place}", first.sort) for place in range(len(terms))]
        pattern = implication(
            (RELATIONS[r](a, b) for r, a, b in zip(relations, holes, holes[1:], strict=False)),
            RELATIONS[overall](holes[0], holes[-1]),
        )
        joined = derived.apply_rule(
            rules.instantiate(derived.schema(pattern), dict(zip(holes, terms, strict=True))), *proofs
        )
        defined = [
            state.context.known.get(condition) for condition in state.scope.conditions(joined.conclusion)
        ]
        return state, reduce(
            lambda rest, fact: derived.conjoin(fact, rest), filter(None, reversed(defined)), joined
        )

    def _on_domains(self, sides: list[Node], lines: list[Line], state: State) -> tuple[State, Theorem]:
        """A chain of functions that are equal only where they have values."""
        for line, pair in zip((*lines, lines[-1]), (*pairwise(sides), (sides[0], sides[-1])), strict=True):
            equation = self.formula(Node("compare", "=", pair, line.position), state)
            state, theorem = self.claim(line, equation, state)
            state = state.knowing(theorem)
        return state, theorem

    def formula(self, node: Node, state: State) -> Term:
        return elaborate(node, state.scope, PROP)


def _step(line: Line, claim: Term, theorem: Theorem, state: State) -> Step:
    names = state.scope.locals
    return Step(line, claim, theorem.conclusion, state.assumptions, names, theorem, heeded=state.heeded)


def _overall(relations: Sequence[str], head: Line) -> str:
    directions = {relation[0] for relation in relations} - {"="}
    if len(directions) > 1 or "!" in directions:
        raise InputError(
            "the links of this chain do not point one way", head.position, "Split it into two chains."
        )
    if not directions:
        return "="
    (direction,) = directions
    return direction if direction in relations else direction + "="
