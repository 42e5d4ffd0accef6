"""The parts of a comparison that the methods work on."""

from pacsym.kernel.formulas import sub
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Lam, Term
from pacsym.logic.notation import fresh_for, heads, subterms
from pacsym.logic.polynomials import polynomial, to_term

from ..congruence import BINDERS
from ..linearity import LINEAR

_DEEP = frozenset({*BINDERS, "KL", "pow", "all", "exists"})


def is_comparison(formula: Term) -> bool:
    return formula.op in ("le", "lt", "eq") and formula.operands[0].sort is REAL


def margin_of(goal: Term) -> Term:
    """The same for comparisons that differ only in how their terms are arranged."""
    if not is_comparison(goal):
        return goal
    gap = to_term(polynomial(sub(*goal.operands)))
    return goal.head(gap, gap)


def concluded(formula: Term) -> Term:
    """What a formula ends in, past its quantifiers and conditions. Its bound variables are left loose."""
    while formula.op in ("and", "implies", "all"):
        formula = formula.operands[-1]
        formula = formula.body if isinstance(formula, Lam) else formula
    return formula


def is_deep(term: Term) -> bool:
    """Whether there is more in it than the prover of real inequalities can see."""
    return not heads(term).isdisjoint(_DEEP)


def surface_atoms(comparison: Term) -> list[Term]:
    """What it is a polynomial in, the largest first."""
    found = dict.fromkeys(atom for monomial in polynomial(sub(*comparison.operands)) for atom, _ in monomial)
    return sorted(found, key=lambda atom: -atom.size)


def occurring(mean: Term) -> set[Term]:
    """The parts of its integrand, outside further binders."""
    return set(subterms(mean.operands[1](fresh_for(mean.operands[1], mean.free))))


def families(*formulas: Term) -> list[list[Term]]:
    """The expectations over each law and the sums up to each limit, outside binders, the largest first."""
    found: dict[tuple[str, Term], list[Term]] = {}
    for term in sorted(subterms(*formulas), key=lambda term: -term.size):
        if term.op in LINEAR:
            found.setdefault((term.op, term.operands[0]), []).append(term)
    return list(found.values())
