"""Use one known comparison: put its bound for a term of the goal, or subtract a multiple of it."""

from collections.abc import Iterator
from functools import partial

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, div, le, mul, ne, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.logic.notation import replaced, subterms
from pacsym.logic.polynomials import Polynomial, collect, polynomial, reciprocal, times, to_term

from ..algebra import expansion
from ..context import Attempt, Context
from ..ground import follows
from ..linearity import LINEAR
from ..normal import normal
from ..plausibility import looks_false
from .terms import is_comparison, is_deep


def _margin(comparison: Term) -> Term:
    return sub(*comparison.operands[::-1])


def _ratio(top: Polynomial, bottom: Polynomial) -> Term:
    inverse = reciprocal(polynomial(to_term(bottom), True))
    return (
        to_term(times(polynomial(to_term(top), True), inverse))
        if inverse
        else div(to_term(top), to_term(bottom))
    )


def _multipliers(goal: Term, fact: Term) -> Iterator[Term]:
    """Those that cancel a deep term which the two share; else, if they have like means, their constants."""
    ours, theirs = (collect(polynomial(_margin(formula)), is_deep) for formula in (goal, fact))
    shared = [monomial for monomial in ours if monomial and monomial in theirs]
    yield from (_ratio(ours[monomial], theirs[monomial]) for monomial in shared)
    laws = [{a.operands[0] for m in side for a, _ in m if a.op in LINEAR} for side in (ours, theirs)]
    if not shared and laws[0] & laws[1]:
        own, other = ours.get((), {}), theirs.get((), {})
        yield from (_ratio({m: own[m]}, {m: other[m]}) for m in own if m and m in other)
        yield from [_ratio(own, other)] if own and other else []
        yield ONE


def _is_progress(goal: Term, rest: Term) -> bool:
    """No more deep terms than before, or else nothing but those."""
    before, after = (collect(polynomial(_margin(formula)), is_deep) for formula in (goal, rest))
    return len(after.keys() - {()}) <= len(before.keys() - {()}) + (() not in after)


def _subtracted(goal: Term, fact: Theorem, multiplier: Term, context: Context) -> Theorem | None:
    relation = fact.conclusion
    rest = goal.head(ZERO, expansion(sub(_margin(goal), mul(multiplier, _margin(relation)))))
    if not _is_progress(goal, rest) or looks_false(rest, context):
        return None
    signs = [] if relation.op == "eq" else [le(ZERO, multiplier)]
    signs += [ne(part.operands[0], ZERO) for part in subterms(multiplier) if part.op == "inv"]
    conditions = [context.side(sign) for sign in signs]
    theorem = all(conditions) and context.prove(rest)
    return follows(goal, [theorem, fact, *filter(None, conditions)], context) if theorem else None


def _substituted(goal: Term, fact: Theorem, old: Term, new: Term, context: Context) -> Theorem | None:
    if looks_false(rest := replaced(goal, {old: new}), context):
        return None
    step = follows(goal, [rules.assume(rest), fact], context)
    theorem = step and context.prove(rest)
    return theorem and step and rules.modus_ponens(rules.discharge(rest, step), theorem)


def attempts(goal: Term, fact: Theorem, context: Context) -> Iterator[Attempt]:
    relation = fact.conclusion
    if not is_comparison(relation) or (goal.op == "eq" and relation.op != "eq"):
        return
    inside = set(subterms(goal))
    sides = [pair for pair in (relation.operands, relation.operands[::-1]) if is_deep(pair[0])]
    sides = [(old, new) for old, new in sides if old in inside and old not in subterms(normal(new))]
    for old, new in sides:
        yield partial(_substituted, goal, fact, old, new, context)
    for multiplier in dict.fromkeys(_multipliers(goal, relation)) if not sides else ():
        yield partial(_subtracted, goal, fact, multiplier, context)
