"""Descent by monotonicity: solve a comparison for one of its terms, and strip that term's outer function.

The lemmas tagged [descent] say how. Each concludes a comparison with such a term on one side.
"""

from collections.abc import Iterator
from functools import partial
from operator import is_

from pacsym.kernel.formulas import ZERO, div, le, lt, neg, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.logic import derived
from pacsym.logic.notation import conjuncts
from pacsym.logic.polynomials import collect, polynomial, reciprocal, times, to_term

from ..algebra import expansion
from ..candidates import completions
from ..clauses import Rule
from ..context import Attempt, Context
from ..ground import follows
from ..matching import Matcher
from ..plausibility import likely_signs, looks_false
from .terms import is_deep, surface_atoms

MAX_GUESSES = 4


def solved_for(atom: Term, goal: Term, context: Context) -> Term | None:
    """The comparison with the atom alone on one side, if it is linear in that and the sign is known."""
    if atom in goal.operands:
        return goal
    groups = collect(polynomial(sub(*goal.operands)), partial(is_, atom))
    slope, rest = groups.pop(((atom, 1),), {}), groups.pop((), {})
    if groups or not slope:
        return None
    factor, inverse = to_term(slope), reciprocal(polynomial(to_term(slope), True))
    other = to_term(times(polynomial(neg(to_term(rest)), True), inverse)) if inverse else None
    bound = expansion(other or neg(div(to_term(rest), factor)))
    is_exact = polynomial(bound) and all(k > 0 for m in polynomial(bound, True) for _, k in m)
    below = le if is_exact and inverse else lt  # A factor that divides the rest may be 0.
    for sign in likely_signs(factor, context):
        if context.side(below(ZERO, factor) if sign > 0 else below(factor, ZERO)):
            return le(atom, bound) if sign > 0 else le(bound, atom)
    return None


def _bridged(solved: Term, theorem: Theorem, context: Context) -> Theorem | None:
    """A match overlooks the conditions of definedness within an event."""
    (own, bound), (matched, same) = solved.operands, theorem.conclusion.operands
    is_apart = own.op == "E" and own is not matched and bound is same
    link = context.prove(le(own, matched)) if is_apart else None
    return link and follows(solved, [link, theorem], context)


def _by_rule(instance: Rule, solved: Term, goal: Term, context: Context) -> Theorem | None:
    """A rule's last hypothesis is the smaller goal. The others are mostly routine."""
    if any(looks_false(premise, context) for premise in reversed(instance.premises)):
        return None
    *conditions, main = instance.premises
    proofs = []
    for condition in conditions:
        if not (proof := context.side(condition) or context.prove(condition)):
            return None
        proofs.append(proof)
    if not (last := context.prove(main)):
        return None
    theorem = derived.split(derived.apply_rule(instance.theorem, *proofs, last))[-1]
    step = follows(solved, [theorem], context) or _bridged(solved, theorem, context)
    return step and follows(goal, [step], context)


def _ruled(atom: Term, solved: Term, context: Context) -> Iterator[Rule]:
    place = solved.operands.index(atom)
    for rule in context.search.tagged("descent"):
        pattern = conjuncts(rule.conclusion)[-1]
        if pattern.operands[place].op == atom.op:
            for match in Matcher().matches(pattern, solved, flaws=0)[:1]:
                yield from completions(rule, match, context)[:MAX_GUESSES]


def attempts(goal: Term, context: Context) -> Iterator[Attempt]:
    heads = {
        side.op
        for rule in context.search.tagged("descent")
        for side in conjuncts(rule.conclusion)[-1].operands
    }
    for atom in surface_atoms(goal):
        if atom.op in heads and is_deep(atom) and (solved := solved_for(atom, goal, context)):
            for instance in _ruled(atom, solved, context):
                yield partial(_by_rule, instance, solved, goal, context)
