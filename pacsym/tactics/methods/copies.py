"""Bring a comparison under one binder where that takes an exchange, or a second independent copy."""

from collections.abc import Iterator
from functools import partial

from pacsym.kernel.formulas import ONE, ZERO, add, inv, mul, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, Var, lam, num, substitute, var
from pacsym.logic.notation import call, replaced, subterms, total
from pacsym.logic.polynomials import collect, polynomial, to_term

from ..context import Attempt, Context
from ..ground import follows
from ..linearity import LINEAR, exchanged, pointwise
from ..plausibility import looks_false
from ..rewriting import equal_forms
from .terms import families, surface_atoms


def _laws(term: Term, context: Context) -> Iterator[tuple[str, Term]]:
    """What a nest of expectations and sums ranges over, but for a law that depends on an earlier draw."""
    if term.op in LINEAR:
        yield term.op, term.operands[0]
        x, inner = context.fixing(term.operands[1], term)
        for monomial in polynomial(term.operands[1](x)):
            yield from (law for atom, _ in monomial for law in _laws(atom, inner) if x not in law[1].free)


def _outermost(goal: Term, op: str, law: Term, moved: dict[Term, Term], context: Context) -> Theorem | None:
    equations = [equal_forms(atom, other, context) for atom, other in moved.items()]
    if not all(equations):
        return None
    theorem = pointwise(replaced(goal, moved), op, law, context)
    return theorem and follows(goal, [theorem, *filter(None, equations)], context)


def exchanges(goal: Term, context: Context) -> Iterator[Attempt]:
    """Fubini's theorem, and then pointwise."""
    atoms = [atom for atom in surface_atoms(goal) if atom.op in LINEAR]
    for op, law in dict.fromkeys(law for atom in atoms for law in _laws(atom, context)):
        others = (atom for atom in atoms if (atom.op, atom.operands[0]) != (op, law))
        if moved := {atom: other for atom in others if (other := exchanged(atom, op, law, context))}:
            yield partial(_outermost, goal, op, law, moved, context)


def _at_pair(goal: Term, family: list[Term], x: Var, y: Var) -> Term | None:
    """The integrand of which the margin is the double mean, if that is of the second degree in the means."""
    unit = inv(family[0].operands[0]) if family[0].op == "sum" else ONE
    parts, is_linear = [], True
    for monomial, coefficient in collect(polynomial(sub(*goal.operands[::-1])), family.__contains__).items():
        means = [mean for mean, exponent in monomial for _ in range(exponent)]
        first, second = (
            [mean.operands[1](at) for mean, at in zip(means, (x, y), strict=False)] + [unit, unit]
        )[:2]
        if len(means) == 1 and first.head is means[0].head and first.operands[0] is means[0].operands[0]:
            first, second = first.operands[1](y), ONE
        if len(means) > 2 or any(part in family for part in subterms(to_term(coefficient))):
            return None
        parts.append(mul(to_term(coefficient), mul(first, second)))
        is_linear &= second is unit and y not in first.free
    return None if is_linear else to_term(polynomial(total(parts), True))


def _symmetrised(goal: Term, family: list[Term], context: Context) -> Theorem | None:
    (op, law), x = (family[0].op, family[0].operands[0]), context.fixing(family[0].operands[1], goal)[0]
    y = var(x.name + "'" * (1 + max(len(v.name) for v in (*context.variables, x))), x.sort)
    if (one := _at_pair(goal, family, x, y)) is None:
        return None
    both = call(op, law, lam(x, call(op, law, lam(y, add(one, substitute(one, {x: y, y: x}))))))
    if looks_false(claim := goal.head(ZERO, both), context):
        return None
    sign = pointwise(claim, op, law, context)
    same = sign and equal_forms(both, mul(num(2), sub(*goal.operands[::-1])), context)
    return follows(goal, [sign, same], context) if sign and same else None


def pairs(goal: Term, context: Context) -> Iterator[Attempt]:
    """A product of two means is a mean over two draws, in which the two may be exchanged."""
    for family in families(goal)[:2]:
        yield partial(_symmetrised, goal, family, context)
