"""A high-probability statement as plain arithmetic in R, Rhat, KL, KLrev, n, delta and its own statistics."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from pacsym.kernel.formulas import ONE, ZERO, conjunction, implies, is_int, le, lt, mul, sub
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import PROP, REAL
from pacsym.kernel.terms import Num, Term, Var, substitute, var
from pacsym.language.definedness import Definedness
from pacsym.logic.notation import conjuncts, unfolded

from .enclosures import OPERATIONS

R, RHAT, KL, KLREV, N, DELTA = (var(name, REAL) for name in ("R", "Rhat", "KL", "KLrev", "n", "delta"))
#: In an audit, the posterior's mean of the variance of the loss.
VARIANCE = var("Var", REAL)
MOST_VARIANCE = mul(R, sub(ONE, R))
#: What varies with the sample or the posterior.
OBSERVED = frozenset({R, RHAT, KL, KLREV, VARIANCE})
#: What `gibbs_setting` says of n and delta.
SETTING = (is_int(N), le(ZERO, N), le(ONE, N), lt(ZERO, DELTA), le(DELTA, ONE))


@dataclass(frozen=True)
class Statement:
    """Under `hypotheses`, but for a chance of `failure`: where `guards` hold, `goal` has a value and does."""

    goal: Term
    hypotheses: tuple[Term, ...]  # on n, delta and the fixed parameters
    guards: tuple[Term, ...] = ()
    failure: Term = DELTA
    fixed: tuple[Var, ...] = ()  # parameters that are chosen before the sample is drawn
    tuned: tuple[Var, ...] = ()  # those that may be chosen after it
    bound_up: frozenset[Var] = frozenset()  # those that pick a prior or a statistic, or meet an unread guard
    unread: tuple[Term, ...] = ()  # hypotheses and guards that are not arithmetic
    special: tuple[str, ...] = ()  # what else confines it, such as a law or a prior of one kind
    general: bool = True  # it speaks of every prior, every space and every 0/1 loss
    has_divergence: bool = True  # it speaks of KL(Q, P), if only to say that it is finite
    is_informed: bool = False  # the prior depends on the sample
    is_gibbs: bool = True  # R and Rhat are the true and the empirical mean of one loss
    unit: frozenset[Var] = frozenset({R, RHAT})  # what lies in [0, 1]
    statistics: tuple[Var, ...] = ()  # what else must be measured
    through: tuple[Var, ...] = ()  # unknowns in [0, 1] that the goal bounds too, and R by way of them
    meanings: tuple[tuple[Var, Term], ...] = ()  # the term of the theorem that each quantity stands for
    own_risk: str = ""  # the theorem's name for Rhat
    variance: Var | None = None  # the statistic that is what `VARIANCE` is

    @classmethod
    def assuming(cls, goal: Term, assumed: Iterable[Term], fixed: tuple[Var, ...]) -> Statement:
        """An assumption about what is observed is a guard, and any other is a hypothesis."""
        terms = dict.fromkeys(assumed)
        hypotheses = tuple(term for term in terms if OBSERVED.isdisjoint(term.free))
        return cls(goal, hypotheses, tuple(term for term in terms if term not in hypotheses), fixed=fixed)

    @cached_property
    def conditions(self) -> tuple[Term, ...]:
        return tuple(dict.fromkeys(c for part in conjuncts(self.goal) for c in conditions(part)))

    @cached_property
    def premise(self) -> Term:
        """Where the statement says something that can be true or false."""
        return conjunction([*(c for g in self.guards for c in (*conditions(g), g)), *self.conditions])

    @cached_property
    def unknowns(self) -> frozenset[Var]:
        return frozenset({R, *self.through})

    @cached_property
    def event(self) -> Term:
        """What is said of R, once the guards that can be checked without it are met."""
        about = [guard for guard in self.guards if guard.free & self.unknowns]
        return implies(conjunction(about), self.goal) if about else self.goal

    @cached_property
    def variables(self) -> frozenset[Var]:
        return self.goal.free.union(*(term.free for term in (*self.hypotheses, *self.guards, self.failure)))


@memo
def of_coins(term: Term) -> Term:
    """Where each hypothesis errs with probability R. No loss in [0, 1] has a larger variance."""
    return substitute(term, {VARIANCE: MOST_VARIANCE})


def conditions(term: Term) -> list[Term]:
    """Those of a sum's terms are left out. They are not arithmetic, and follow from the theorem."""
    return list(filter(is_arithmetic, Definedness(None).conditions(term)))


@memo
def is_arithmetic(term: Term) -> bool:
    if isinstance(term, Var | Num):
        return term.sort is REAL
    if term.sort not in (REAL, PROP) or not term.op:
        return False
    if term.op in OPERATIONS:
        return all(map(is_arithmetic, term.operands))
    meaning = unfolded(term)
    return meaning is not None and is_arithmetic(meaning)
