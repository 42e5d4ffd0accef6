"""Linearise at the means, then go pointwise.

If `G(m) + G'(m) * (f(x) - m) >= 0` for all `x`, where `m` is the mean of `f`, then `G(m) >= 0`.
That is Jensen's inequality for any function that an author writes, and it serves weighted sums too.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from pacsym.kernel.calculus import derivative
from pacsym.kernel.formulas import ONE, ZERO, add, div, if_, mul, ne, sub
from pacsym.kernel.sorts import REAL, Refused
from pacsym.kernel.terms import Term, substitute, var
from pacsym.logic.notation import replaced, subterms, total, unfolded
from pacsym.logic.polynomials import polynomial, to_term
from pacsym.reals.facts import is_transparent

from ..context import Attempt, Context
from ..linearity import merging
from .terms import families, is_comparison, surface_atoms


def slope(term: Term, atom: Term) -> Term:
    """The derivative in a subterm. At a kink it is that of the branch which the definition takes."""
    if term is atom:
        return ONE
    if atom not in subterms(term):
        return ZERO
    if term.op == "if":
        return if_(term.operands[0], *(slope(branch, atom) for branch in term.operands[1:]))
    if term.op == "pow":
        base, k = term.operands
        return mul(mul(k, term.head(base, sub(k, ONE))), slope(base, atom))
    if is_transparent(term):
        return slope(unfolded(term) or ZERO, atom)
    holes = {var(f"%d{place}", REAL): operand for place, operand in enumerate(term.operands)}
    outer = [substitute(derivative(term.head(*holes), hole), holes) for hole in holes]
    return to_term(polynomial(total(map(mul, outer, (slope(operand, atom) for operand in term.operands)))))


def _known_means(family: list[Term], context: Context) -> Iterator[tuple[Term, Term, Term]]:
    """Each fact that compares a like expectation or sum with something simpler, that term, and its bound."""
    for fact in reversed(context.known):
        for mean, value in (fact.operands, fact.operands[::-1]) if is_comparison(fact) else ():
            is_like = mean.head is family[0].head and mean.operands[0] is family[0].operands[0]
            if is_like and not any(part in family for part in subterms(value)):
                yield fact, mean, value


def _at_means(goal: Term, family: list[Term], context: Context) -> Iterator[Attempt]:
    margin = sub(*goal.operands[::-1])
    slopes = {mean: slope(margin, mean) for mean in family}
    if all(mean not in subterms(*slopes.values()) for mean in family):
        return
    rest = to_term(polynomial(sub(margin, total(mul(slopes[mean], mean) for mean in family))))
    for fact, weight, value in _known_means(family, context):
        if fact.op == "eq" and value is not ZERO:  # The weights of an average share out the constant.
            shared = {
                **slopes,
                weight: add(slopes.get(weight, ZERO), rest if value is ONE else div(rest, value)),
            }
            known = filter(None, [context.known[fact], context.side(ne(value, ZERO))])
            yield partial(merging, goal, shared, ZERO, context, *known)
    yield partial(merging, goal, slopes, rest, context)


def _at_known_means(goal: Term, family: list[Term], context: Context) -> Iterator[Attempt]:
    """A hypothesis on the mean of `f` enters with the multiplier that makes the integrand flat there."""
    margin, x = sub(*goal.operands[::-1]), context.fixing(family[0].operands[1], goal)[0]
    slopes = {mean: slope(margin, mean) for mean in family}
    if family[0].op != "E" or any(mean in subterms(*slopes.values()) for mean in family):
        return
    inside = replaced(margin, {mean: mean.operands[1](x) for mean in family})
    for fact, mean, value in _known_means(family, context):
        if (steepness := slope(inside, point := mean.operands[1](x))) is not ZERO:
            multiplier = replaced(steepness, {point: value})
            if x not in multiplier.free and multiplier is not steepness:
                shared = {**slopes, mean: sub(slopes.get(mean, ZERO), multiplier)}
                rest = add(replaced(margin, dict.fromkeys(family, ZERO)), mul(multiplier, value))
                signs = (context.side(goal.head(*pair)) for pair in ((ZERO, multiplier), (multiplier, ZERO)))
                yield partial(merging, goal, shared, rest, context, context.known[fact], *filter(None, signs))


def attempts(goal: Term, context: Context) -> Iterator[Attempt]:
    for family in families(goal)[:3]:
        with suppress(Refused):  # It has no derivative.
            yield from _at_means(goal, family, context)
            if set(family) <= set(surface_atoms(goal)):
                yield from _at_known_means(goal, family, context)
