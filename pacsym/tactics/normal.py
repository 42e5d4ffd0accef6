"""A normal form that tells which terms are probably equal. It guides search, and proves nothing."""

from pacsym.kernel.formulas import mul, sub
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, lam, var
from pacsym.logic.notation import total
from pacsym.logic.polynomials import (
    Polynomial,
    atom,
    collect_in,
    expand_with,
    monomial_term,
    polynomial,
    to_term,
)


@memo
def normal(term: Term, depth: int = 0) -> Term:
    """Polynomials expanded and cancelled, and `E` and `sum` distributed over them, all the way down."""
    if term.sort.kind == "function":
        x = var(f"%{depth}", term.sort.args[0])
        return lam(x, normal(term(x), depth + 1))
    return to_term(_expanded(term, depth)) if term.sort is REAL else _inside(term, depth)


def margin(formula: Term) -> Term | None:
    """What an inequality, or the denial of one, says is positive or at least 0."""
    if formula.op == "not" and formula.operands[0].op in ("le", "lt"):
        return sub(*formula.operands[0].operands)
    return sub(*formula.operands[::-1]) if formula.op in ("le", "lt") else None


def _inside(term: Term, depth: int) -> Term:
    return term.head(*(normal(operand, depth) for operand in term.operands))


@memo
def _expanded(term: Term, depth: int) -> Polynomial:
    if (expanded := expand_with(term, lambda operand: _expanded(operand, depth), True)) is not None:
        return expanded
    if term.op not in ("E", "sum"):
        return atom(_inside(term, depth))
    over, x = normal(term.operands[0], depth), var(f"%{depth}", term.operands[1].sort.args[0])
    parts = []
    for monomial, coefficient in collect_in(_expanded(term.operands[1](x), depth + 1), x).items():
        factor = to_term(coefficient)
        if monomial:
            parts.append(mul(factor, term.head(over, lam(x, monomial_term(monomial)))))
        else:
            parts.append(mul(factor, over) if term.op == "sum" else factor)
    return polynomial(total(parts), True)
