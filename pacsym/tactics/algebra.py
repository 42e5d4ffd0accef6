"""Expands a term as a polynomial, with a proof. Exponentials become one, and `|x|^2` loses its bars."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce

from pacsym.kernel import rules
from pacsym.kernel.formulas import ZERO, add, eq, exp, mul, ne
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, Var
from pacsym.logic.notation import indicator
from pacsym.logic.polynomials import (
    Monomial,
    Polynomial,
    atom,
    monomial_term,
    plus,
    polynomial,
    times,
    to_term,
)
from pacsym.reals.facts import surface

from .context import Context

#: An equation `x + y = z` among exponents, which relates their exponentials.
Addition = tuple[Term, Term, Term]


def is_indicator(term: Term) -> bool:
    return term.op == "if" and term is indicator(term.operands[0])


def _power(base: Term, exponent: int, cancel: bool) -> Polynomial:
    if exponent > 1 and is_indicator(base):
        return atom(base)
    if exponent > 1 and base.op in ("abs", "sqrt"):
        inside = polynomial(base.operands[0], cancel)
        square = times(inside, inside) if base.op == "abs" else inside
        return times(square, _power(base, exponent - 2, cancel))
    return {((base, exponent),) if exponent else (): Fraction(1)}


def _exponential(factors: Monomial, x: Var | None, additions: list[Addition]) -> Polynomial:
    """A product of exponentials as one that depends on `x`, times one that does not."""
    total = ZERO
    for base, exponent in factors:
        for _ in range(abs(exponent)):
            (power,) = base.operands
            new = to_term(plus(polynomial(total, True), polynomial(power, True), 1 if exponent > 0 else -1))
            additions.append((total, power, new) if exponent > 0 else (new, power, total))
            total = new
    whole = polynomial(total, True)
    moving = {monomial: c for monomial, c in whole.items() if x in monomial_term(monomial).free}
    parts = [to_term(part) for part in (moving, plus(whole, moving, -1)) if part]
    additions += [(parts[0], parts[1], total)] if len(parts) == 2 else []
    return polynomial(reduce(mul, map(exp, parts))) if parts else {(): Fraction(1)}


def _expansion(term: Term, x: Var | None, cancel: bool, additions: list[Addition]) -> Term:
    result: Polynomial = {}
    for monomial, coefficient in polynomial(term, cancel).items():
        powers = tuple(factor for factor in monomial if factor[0].op == "exp")
        factors = [_power(*factor, cancel) for factor in monomial if factor not in powers]
        result = plus(result, reduce(times, factors, _exponential(powers, x, additions)), coefficient)
    return to_term(result)


def expansion(term: Term) -> Term:
    """What `expand` would make of the term, if it could divide by all that the term does."""
    return _expansion(term, None, True, [])


def _exponent_laws(additions: list[Addition], context: Context) -> Iterator[Theorem]:
    for x, y, z in dict.fromkeys(additions):
        if (x, y) != (ZERO, z):
            sum_ = equal_polynomials(add(x, y), z, context)
            yield from context.by_lemma("exp_add", sum_, x=x, y=y, z=z) if sum_ else ()
            yield from context.by_lemma("exp_pos", x=y) + context.by_lemma("exp_zero")


def equal_polynomials(left: Term, right: Term, context: Context, *facts: Theorem) -> Theorem | None:
    """Two terms that are the same once they are expanded, and their quotients are cancelled."""
    if left is right:
        return rules.reflexivity(left)
    arithmetic, goal, known = context.search.arithmetic, eq(left, right), list(facts)
    if not facts and polynomial(left) == polynomial(right):
        return arithmetic.by_algebra(goal, [])
    for part in sorted(surface(goal), key=lambda part: part.key):
        if part.op == "inv":
            known += filter(None, [context.side(ne(part.operands[0], ZERO))])
        elif part.op in ("abs", "sqrt"):
            known += context.by_lemma(
                "square_root" if part.op == "sqrt" else "abs_square", x=part.operands[0]
            )
    return arithmetic.by_algebra(goal, known)


def expand(term: Term, context: Context, x: Var | None = None) -> Theorem | None:
    """`term = expansion`, unless they are the same. Exponentials are split by whether they depend on `x`."""
    for cancel in (True, False):
        additions: list[Addition] = []
        expanded = _expansion(term, x, cancel, additions)
        if expanded is term:
            return None
        if theorem := equal_polynomials(term, expanded, context, *_exponent_laws(additions, context)):
            return theorem
    return None
