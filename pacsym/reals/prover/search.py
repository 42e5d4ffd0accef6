"""Depth-first search, repeated with more and more allowance for speculative moves."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pacsym.kernel import rules
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Term, Var
from pacsym.logic.budget import Budget
from pacsym.logic.derived import cut
from pacsym.logic.lemmas import Lemmas
from pacsym.logic.notation import ordered

from ..facts import Facts
from . import sampling
from .methods import METHODS, PREPARATIONS
from .narration import Account, tell
from .problems import Method, Move, Problem, Sequent, sequent

MAX_DEPTH = 70


class Solution(NamedTuple):
    theorem: Theorem
    account: Account


class _Open(Exception):
    """A side condition was not proved within the allowance."""


class _Pending:
    """A problem, and what is known of it so far."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.solution: Solution | None = None
        self.failed: float = -1  # the largest allowance that was not enough
        self.active = False
        self.refused: set[Move] = set()
        self._moves: dict[Method, list[Move]] = {}

    def moves(self, method: Method) -> list[Move]:
        if method not in self._moves:
            found: list[Move] = []
            with suppress(Refused):  # Too large, or a lemma is missing. The moves found so far stand.
                found.extend(method(self.problem))
            self._moves[method] = found
        return self._moves[method]

    def preparation(self) -> Move | None:
        return next((move for method in PREPARATIONS for move in self.moves(method)), None)

    def looks_false(self) -> bool:
        return self.preparation() is None and self.problem.sample.refutes(self.problem.goal)


class Prover:
    def __init__(self, lemmas: Lemmas, budget: Budget) -> None:
        self.lemmas, self.budget, self.facts = lemmas, budget, Facts(lemmas)
        self._nodes: dict[Sequent, _Pending] = {}
        self._solutions: dict[Term, list[Solution]] = defaultdict(list)  # by goal, to serve other problems
        self._samples: dict[tuple, sampling.Sample] = {}
        self._allowances: list[int] = []
        self._postponed = 0  # how often a move had to wait for a larger allowance

    def run(self, claims: Sequence[Sequent]) -> Solution | None:
        """A proof of any one of the claims. If the budget ends a run, the next takes up from there."""
        allowance = 0
        for node in self._nodes.values():
            node.active = False
        while any(self._node(claim).failed < math.inf for claim in claims):
            for claim in claims:
                if solution := self._solve(claim, allowance):
                    return solution
            allowance += 1
        self.budget.stopped = "looks false" if self._is_false(claims[-1]) else "no method"
        return None

    def sample(self, hypotheses: tuple[Term, ...], names: Sequence[Var]) -> sampling.Sample:
        key = (hypotheses, *names)
        if key not in self._samples:
            self.budget.spend(0.2 * len(names))
            self._samples[key] = sampling.draw(hypotheses, names, self.budget)
        return self._samples[key]

    def settle(self, theorem: Theorem, hypotheses: Iterable[Term]) -> Theorem:
        allowed = frozenset(hypotheses)
        for condition in ordered(theorem.hypotheses - allowed):
            # The move's goals are proved by now, so its side conditions are worth a little more.
            solution = self._solve(sequent(allowed, condition), max(self._allowances[-1], 1))
            if solution is None:
                raise _Open
            theorem = cut(theorem, [solution.theorem])
        return theorem

    def _node(self, claim: Sequent) -> _Pending:
        if claim not in self._nodes:
            self._nodes[claim] = _Pending(Problem(self, claim))
        return self._nodes[claim]

    def _is_false(self, claim: Sequent) -> bool:
        """Whether the claim, once prepared, fails at a sampled point."""
        node = self._node(claim)
        move = node.preparation()
        return any(map(self._is_false, move.goals)) if move else node.looks_false()

    def _solve(self, claim: Sequent, allowance: int) -> Solution | None:
        if claim.goal in claim.hypotheses:
            return Solution(rules.assume(claim.goal), ())
        for solution in self._solutions[claim.goal]:
            if solution.theorem.hypotheses.issubset(claim.hypotheses):
                return solution
        node = self._node(claim)
        if node.solution or node.active or len(self._allowances) > MAX_DEPTH:
            return node.solution
        while node.solution is None and node.failed < allowance:
            self._attempt(node, int(node.failed) + 1)
        if node.solution:
            self._solutions[claim.goal].append(node.solution)
        self._postponed += node.solution is None and node.failed < math.inf
        return node.solution

    def _attempt(self, node: _Pending, allowance: int) -> None:
        self.budget.spend(0.4 if node.failed < 0 else 0.05)
        postponed, node.active = self._postponed, True
        for move in self._moves(node, allowance):
            node.solution = self._play(node, move, allowance - move.cost)
            if node.solution or move.final:
                break
        node.active, node.failed = False, allowance if self._postponed > postponed else math.inf

    def _moves(self, node: _Pending, allowance: int) -> Iterator[Move]:
        """The moves within the allowance, cheapest first. No method runs before it is needed."""
        if move := node.preparation():
            yield move
            return
        if node.looks_false():
            return
        waiting: list[tuple[str, Move]] = []
        for cost in range(allowance + 1):
            for name, method, least in METHODS:
                if least == cost:
                    waiting += [(name, move) for move in node.moves(method)]
                for pair in [pair for pair in waiting if pair[1].cost <= cost]:
                    waiting.remove(pair)
                    self.budget.tried[pair[0]] += 1
                    yield pair[1]
        self._postponed += bool(waiting) or allowance < METHODS[-1].least

    def _play(self, node: _Pending, move: Move, allowance: int) -> Solution | None:
        if move in node.refused or any(map(self._is_false, move.goals)):
            return None
        self._allowances.append(allowance)
        try:
            solutions = []
            for goal in move.goals:
                if (solution := self._solve(goal, allowance)) is None:
                    return None
                solutions.append(solution)
            theorem = move.join(*(solution.theorem for solution in solutions))
            theorem = self.settle(theorem, node.problem.hypotheses)
            if node.preparation() is None and not node.problem.sample.size and not move.goals:
                return Solution(theorem, None)
            return Solution(theorem, tell(move, [solution.account for solution in solutions]))
        except Refused:
            node.refused.add(move)
            return None
        except _Open:
            return None
        finally:
            self._allowances.pop()
