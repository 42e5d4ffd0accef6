"""An event is likely if the ways in which it could fail are unlikely."""

from functools import reduce

from pacsym.kernel.formulas import conjunction, le, lt, not_, or_
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, lam
from pacsym.logic.notation import conjuncts, exists

from ..context import Context


def _denial(formula: Term, context: Context) -> Term:
    """How a formula could fail, with the negation moved inwards. The parts that are sure are left out."""
    if formula.op == "all":
        x, inner = context.fixing(formula.operands[0], formula)
        return exists(x, _denial(formula.operands[0](x), inner))
    if formula.op == "implies":
        guard, rest = formula.operands
        return conjunction([*conjuncts(guard), _denial(rest, context.assuming(guard))])
    if formula.op == "and":
        *conditions, last = conjuncts(formula)
        doubtful = [*(part for part in conditions if not context.side(part)), last]
        return reduce(or_, (_denial(part, context) for part in doubtful))
    if formula.op in ("le", "lt"):
        return (lt if formula.op == "le" else le)(*formula.operands[::-1])
    return formula.operands[0] if formula.op == "not" else not_(formula)


def by_tail(goal: Term, context: Context) -> Theorem | None:
    D, p, A = goal.operands
    x, inner = context.fixing(A, goal)
    B = lam(x, _denial(A(x), inner))
    return context.concluding("whp_of_tail", D=D, p=p, A=A, B=B, prove=context.beneath().prove)
