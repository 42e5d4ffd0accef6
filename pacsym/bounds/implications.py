"""Which library bounds seem to imply a claim, and at which of their parameters. This only suggests."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from pacsym.errors import InputError
from pacsym.inequalities.worker import shared_worker
from pacsym.kernel.formulas import ONE, conjunction, implies, inv, mul, neg, sqrt, sub
from pacsym.kernel.terms import Term, Var, num, substitute
from pacsym.language.claims import read_claim, to_sympy
from pacsym.learning.screening import as_float, estimate, largest
from pacsym.learning.settings import HUGE_N, settings
from pacsym.learning.statements import DELTA, KL, KLREV, OBSERVED, RHAT, VARIANCE, N, R, Statement
from pacsym.logic.notation import conjuncts, ordered, replaced, subterms

from .catalog import Offered, library_bounds

Samples = Mapping[Var, Any]
_ROOTS: Mapping[Term, Any] = {num(Fraction(1, 2)): sqrt, num(Fraction(-1, 2)): lambda x: inv(sqrt(x))}
_SETTINGS, _LARGEST = 60, Fraction(10**300)
_ALGEBRA_SECONDS = 3  # the least backstop: it takes hundredths
_EMPIRICAL = np.array([0, 0.001, 0.02, 0.1, 0.3, 0.5, 0.8, 0.99])
_PER_POINT = np.array([0, 1e-3, 0.03, 0.3, 2])  # KL / n
_SHARES = np.array([0, 0.1, 0.5, 1])  # of a budget for KL
_BELOW = np.array([1 - 1e-9, 0.99, 0.9, 0.6, 0.3, 0.05])  # shares of the largest risk


@dataclass(frozen=True)
class Source:
    """A library bound at some values of its parameters, and how it lies against a claim."""

    bound: Offered
    values: Mapping[Var, Term]
    implies: bool
    gap: float  # the mean difference between the risks that the two allow

    @property
    def goal(self) -> Term:
        return _audited(self.bound.statement.goal, self.bound)


def _audited(formula: Term, bound: Offered) -> Term:
    """In the names that a claim has."""
    return substitute(formula, {bound.statement.variance or VARIANCE: VARIANCE})


def _budgets(statement: Statement) -> list[Term]:
    """The numbers that the divergence is assumed not to exceed."""
    parts = [part for part in conjuncts(conjunction(statement.guards)) if part.op in ("le", "lt", "eq")]
    sides = [part.operands for part in parts] + [part.operands[::-1] for part in parts if part.op == "eq"]
    return [most for least, most in sides if least is KL and OBSERVED.isdisjoint(most.free)]


def samples(statement: Statement) -> Samples:
    # At a huge n, floats cannot tell a bound from the same one rearranged.
    chosen = [setting for setting in settings(statement) if setting[N] != HUGE_N] or settings(statement)
    chosen = [chosen[i] for i in np.unique(np.linspace(0, len(chosen) - 1, _SETTINGS).astype(int))]
    values = {
        v: np.array([as_float(min(setting[v], _LARGEST)) for setting in chosen])[:, None, None]
        for v in chosen[0]
    }
    budgets = _budgets(statement)
    divergences = estimate(budgets[0], values) * _SHARES if budgets else values[N] * _PER_POINT
    return {**values, RHAT: _EMPIRICAL[:, None], KL: divergences + 0 * values[N], KLREV: 0.0}


def seems_to_imply(premise: Term, claim: Statement, points: Samples) -> bool:
    top = np.minimum(largest(premise, R, points, points[RHAT]), 1)
    below = {**points, R: top * _BELOW[:, None, None, None]}
    applies = estimate(conjunction([premise, *claim.guards]), below)
    return bool(np.all(estimate(claim.goal, below) | ~applies))


def _rate(goal: Term) -> list[Term]:
    """How many nats per point the claim trades for a unit of Rhat, if that is a constant.

    In a bound that is linear in the two, or a function of such a sum, this is the free parameter."""
    if goal.op not in ("le", "lt") or goal.size > 300:
        return []
    with suppress(ValueError, InputError, ZeroDivisionError):
        sides = to_sympy(sub(*goal.operands))
        rate = sympy.cancel(sides.diff(to_sympy(RHAT)) / (to_sympy(N) * sides.diff(to_sympy(KL))))
        plain = {symbol: sympy.Symbol(symbol.name) for symbol in rate.free_symbols}
        term = read_claim(sympy.Le(rate.xreplace(plain), 0, evaluate=False)).goal.term.operands[0]
        powers = (t for t in subterms(term) if t.op == "rpow" and t.operands[1] in _ROOTS)
        term = replaced(term, {t: _ROOTS[t.operands[1]](t.operands[0]) for t in powers})
        return [term] if OBSERVED.isdisjoint(term.free) else []
    return []


def _choices(bound: Offered, guesses: list[Term]) -> Iterator[dict[Var, Term]]:
    match (*bound.statement.fixed, *bound.statement.tuned):
        case []:
            yield {}
        case [parameter]:
            yield from ({parameter: guess} for guess in guesses)


def halves(claim: Statement) -> list[Statement]:
    """Two claims that together say as much, if it has two sides or takes the better of two bounds."""
    goal = claim.goal
    parts = list(conjuncts(goal))
    for term in subterms(goal) if len(parts) == 1 else ():
        if term.op in ("abs", "min", "max") and not OBSERVED.isdisjoint(term.free):
            cases = (*term.operands, neg(term.operands[0]))[:2]
            parts = [replaced(goal, {term: case}) for case in cases]
            break
    return [replace(claim, goal=part) for part in parts] if len(parts) == 2 else []


def sources(claim: Statement, timeout: float = 0, share: Term = DELTA) -> list[Source]:
    """The library's bounds that apply wherever the claim does, the closest to it first.

    Each may fail with the chance `share`."""
    if not settings(claim):
        return []
    bounds, points, rates = library_bounds(), samples(claim), []
    with suppress(TimeoutError, ChildProcessError):  # SymPy would multiply out 9^9^9.
        rates = shared_worker().run(_rate, claim.goal, seconds=max(_ALGEBRA_SECONDS, timeout / 20))
    guesses = list(dict.fromkeys([*rates, *(mul(N, rate) for rate in rates), *claim.fixed, ONE]))
    spent: dict[Var, Term] = {} if share is DELTA else {DELTA: share}
    own = np.minimum(largest(claim.goal, R, points, points[RHAT]), 1)
    found = []
    for bound in bounds:
        statement = bound.statement
        if statement.general and not statement.unread and statement.failure is claim.failure:
            for choice in _choices(bound, _budgets(claim) if _budgets(statement) else guesses):
                values = choice | spent
                needs = _audited(conjunction([*statement.hypotheses, *statement.guards]), bound)
                needs = implies(conjunction(claim.guards), substitute(needs, values))
                if np.all(estimate(needs, {**points, R: 0.5})) and not any(
                    R in g.free for g in statement.guards
                ):
                    goal = substitute(_audited(statement.goal, bound), values)
                    gaps = np.abs(np.minimum(largest(goal, R, points, points[RHAT]), 1) - own)
                    gap = -1.0 if goal is claim.goal else round(float(np.nan_to_num(gaps, nan=1).mean()), 9)
                    found.append(Source(bound, values, seems_to_imply(goal, claim, points), gap))
    return sorted(found, key=lambda source: source.gap)


def complexity(formula: Term) -> Term | None:
    """The one sum `KL + ...` through which a formula depends on KL."""

    def is_sum(term: Term) -> bool:
        return term is KL or (term.op == "add" and any(map(is_multiple, term.operands)))

    def is_multiple(term: Term) -> bool:
        return is_sum(term) or (term.op == "mul" and KL in term.operands and term.free == {KL})

    sums = [
        t for t in subterms(*conjuncts(formula)) if t is not KL and is_sum(t) and t.free & OBSERVED == {KL}
    ]
    widest = ordered(sums)[-1] if sums else None
    return widest if widest and KL not in replaced(formula, {widest: ONE}).free else None
