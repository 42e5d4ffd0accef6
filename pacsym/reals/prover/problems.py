"""What the methods share: a problem to look at, and the moves that they offer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from pacsym.kernel import rules
from pacsym.kernel.formulas import ZERO, implication
from pacsym.kernel.memory import memo
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Num, Term, Var, lam, var
from pacsym.logic import derived
from pacsym.logic.budget import Budget
from pacsym.logic.lemmas import Lemmas
from pacsym.logic.notation import ordered, replaced
from pacsym.logic.polynomials import polynomial
from pacsym.sentences import Pieces

from ..facts import Facts
from .algebra.expansion import Expansion
from .algebra.ratios import Algebra
from .inference import infer
from .sampling import Sample
from .shapes import INEQUALITIES, fresh, is_comparison, margin, opposite, positive, variables


class Sequent(NamedTuple):
    hypotheses: tuple[Term, ...]
    goal: Term


def sequent(hypotheses: Iterable[Term], goal: Term) -> Sequent:
    """In a fixed order, and with only the best of the numerical bounds on each term."""
    best: dict[object, tuple[tuple[Fraction, bool], Term]] = {}
    for h in ordered(set(hypotheses)):
        if found := _numerical_bound(h):
            key, strength = found
            if key not in best or strength > best[key][0]:
                best[key] = strength, h
    return Sequent(tuple(ordered(h for _, h in best.values())), goal)


@memo
def _numerical_bound(h: Term) -> tuple[object, tuple[Fraction, bool]] | None:
    """What a hypothesis bounds and how strongly, or None if it says nothing."""
    negated = h.op == "not"
    relation = h.operands[0] if negated else h
    if is_comparison(relation) and not set(difference := polynomial(margin(relation))) - {()}:
        value = difference.get((), 0)
        if {"eq": value == 0, "le": value >= 0, "lt": value > 0}[relation.op] != negated:
            return None
    for side, (number, term) in ((1, h.operands), (-1, h.operands[::-1])) if h.op in INEQUALITIES else ():
        if isinstance(number, Num):
            return (term, side), (side * number.value, h.op == "lt")
    return (h.operands if h.op in INEQUALITIES else h), (Fraction(), h.op == "lt")


@dataclass(eq=False)
class Move:
    """A way to prove a problem from others.

    `join` takes a theorem for each of `goals`. It may assume whatever it likes: the search then
    proves those side conditions from the problem's hypotheses."""

    goals: Sequence[Sequent]
    join: Callable[..., Theorem]
    says: Pieces = ()
    headings: Sequence[Pieces | None] = ()  # one for each goal; None if `says` covers it
    minor: bool = False  # worth saying only if a goal is not routine
    cost: int = 0  # how speculative it is
    final: bool = False  # if this fails, so would the moves after it
    names: tuple[tuple[Term, Term], ...] = ()  # the goals' new variables, and what to show in their place


class Premises(Protocol):
    lemmas: Lemmas
    facts: Facts
    budget: Budget

    def sample(self, hypotheses: tuple[Term, ...], names: Sequence[Var]) -> Sample: ...

    def settle(self, theorem: Theorem, hypotheses: Iterable[Term]) -> Theorem: ...


class Problem:
    def __init__(self, context: Premises, claim: Sequent) -> None:
        self.context, self.lemmas = context, context.lemmas
        self.hypotheses, self.goal = claim
        self.formulas = (self.goal, *self.hypotheses)
        self.strict = self.goal.op == "lt"
        self.memory: dict[str, Any] = {}  # for methods that share work

    @cached_property
    def variables(self) -> list[Var]:
        return variables(*self.formulas)

    @cached_property
    def sample(self) -> Sample:
        return self.context.sample(self.hypotheses, self.variables)

    def sample_of(self, hypotheses: Iterable[Term], *terms: Term) -> Sample:
        """Points that satisfy other hypotheses, with values for the goal's variables and the terms'."""
        known = sequent(hypotheses, self.goal).hypotheses
        return self.context.sample(known, variables(self.goal, *known, *terms))

    @cached_property
    def as_written(self) -> Algebra:
        return Algebra(self.sample, self.lemmas)

    @cached_property
    def expanded(self) -> Expansion:
        return Expansion(self.sample, self.lemmas)

    @cached_property
    def margin(self) -> Term:
        return margin(self.goal)

    @cached_property
    def algebra(self) -> Algebra | None:
        """The finest algebra in which the goal is `0 <= p` or `0 < p` for an irreducible `p`."""
        if self.goal.op in INEQUALITIES and self.goal.operands[0] is ZERO and self.sample.size:
            for algebra in (self.expanded, self.as_written):
                number, factors = algebra.factors(value := algebra.value(self.margin))
                single = [factor.exponent for factor in factors] == [1] and abs(number) == 1
                if single and algebra.written(value) is self.margin:
                    return algebra
        return None

    def fresh(self, name: str) -> Var:
        return fresh(name, *self.formulas)

    def asking(self, goal: Term, *more: Term) -> Sequent:
        """Another goal, under these hypotheses and more."""
        return sequent([*self.hypotheses, *more], goal)

    def without(self, dropped: Term, *more: Term) -> list[Term]:
        return [*(h for h in self.hypotheses if h is not dropped), *more]

    def likewise(self, term: Term) -> Term:
        """That the term is positive, or nonnegative, as the goal is strict or not."""
        return positive(term, self.strict)

    def settle(self, theorem: Theorem, *more: Term) -> Theorem:
        """The theorem with its side conditions proved, from the hypotheses and more."""
        return self.context.settle(theorem, [*self.hypotheses, *more])

    def cases(self, condition: Term, cost: int = 0) -> Move:
        other = opposite(condition)

        def join(if_true: Theorem, if_false: Theorem) -> Theorem:
            branches = [rules.discharge(condition, if_true), rules.discharge(other, if_false)]
            return infer(branches, self.goal, self.goal, *condition.operands)

        goals = [self.asking(self.goal, case) for case in (condition, other)]
        return Move(goals, join, headings=[("If ", case) for case in (condition, other)], cost=cost)

    def rewritten(
        self, old: Term, new: Term, hypotheses: Iterable[Term]
    ) -> tuple[Sequent, Callable[..., Theorem]]:
        """The goal and these hypotheses with `new` for `old`; and the way back, given |- old = new."""
        changed = {h: replaced(h, {old: new}) for h in hypotheses}

        def back(theorem: Theorem, equation: Theorem) -> Theorem:
            used = [h for h, g in changed.items() if g is not h and g in theorem.hypotheses]
            hole = var(fresh("?", old, *self.formulas).name, old.sort)
            predicate = lam(hole, replaced(implication(used, self.goal), {old: hole}))
            whole = derived.discharge_all([changed[h] for h in used], theorem)
            restored = rules.substitute_equals(derived.symmetry(equation), predicate, whole)
            return derived.apply_rule(restored, *map(rules.assume, used))

        return sequent(changed.values(), replaced(self.goal, {old: new})), back

    def rewriting(self, old: Term, new: Term, equation: Callable[[], Theorem]) -> Move:
        """Put `new` for `old` everywhere. The equation is proved only if the goal is."""
        goal, back = self.rewritten(old, new, self.hypotheses)
        return Move([goal], lambda theorem: back(theorem, equation()), final=True)

    def substitution(self, hypothesis: Term, x: Var, value: Term, equation: Callable[[], Theorem]) -> Move:
        """Use up a hypothesis that gives a variable's value."""
        goal, back = self.rewritten(x, value, self.without(hypothesis))
        return Move([goal], lambda theorem: back(theorem, equation()))

    def denying(self, hypothesis: Term, *more: Term, cost: int = 0, known: Sequence[Term] = ()) -> Move:
        """Disprove a hypothesis from the others, and perhaps from the goal's negation.

        What is `known` follows from all the hypotheses, and is kept."""

        def join(theorem: Theorem) -> Theorem:
            premises = [derived.discharge_all(more, theorem), rules.assume(hypothesis)]
            return infer(premises, self.goal, *hypothesis.operands, *self.goal.operands)

        says: Pieces = ("Suppose that ", *more, ". " if more else "", "We contradict ", hypothesis, ".")
        goals = [sequent(self.without(hypothesis, *more, *known), opposite(hypothesis))]
        return Move(goals, join, says if more else says[-3:], cost=cost)


def same(theorem: Theorem) -> Theorem:
    return theorem


Method = Callable[[Problem], Iterator[Move]]
