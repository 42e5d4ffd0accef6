"""Recognising in a term what the elaborator built it from: powers, signs, indicators and sums."""

from pacsym.kernel.formulas import MINUS_ONE, ONE, ZERO
from pacsym.kernel.memory import memo
from pacsym.kernel.terms import Num, Term, Var
from pacsym.logic.notation import power
from pacsym.syntax.limits import MAX_LITERAL_POWER

from . import arithmetic


@memo
def as_power(term: Term) -> tuple[Term, int]:
    if term.op != "mul":
        return term, 1
    left, right = term.operands
    (base, k), (other, j) = as_power(left), as_power(right)
    if base is other and k + j <= MAX_LITERAL_POWER and power(base, k + j) is term:
        return base, k + j
    return term, 1


def negated(term: Term) -> Term | None:
    return term.operands[1] if term.op == "mul" and term.operands[0] is MINUS_ONE else None


def event_of(term: Term) -> Term | None:
    return term.operands[0] if term.op == "if" and term.operands[1:] == (ONE, ZERO) else None


def _uses(x: Var, term: Term) -> set[Term]:
    """The subterms `x + c` of the term, and `x` itself if it occurs in any other way."""
    if x not in term.free:
        return set()
    if term is x or (term.op == "add" and term.operands[0] is x and x not in term.operands[1].free):
        return {term}
    return set[Term]().union(*(_uses(x, part) for part in term.args))


def unshifted(x: Var, body: Term, count: Term) -> tuple[Term, Term, Term]:
    """The index of a sum over `x` from 1 to `count` as its author wrote it, and its two limits."""
    index, *others = _uses(x, body) or {x}
    if index is not x and not others and not index.loose:
        shift = index.operands[1]
        low = shift.operands[0] if shift.op == "add" else arithmetic.add(shift, ONE)
        high = count.operands[0] if count.op == "add" else arithmetic.add(count, shift)
        if arithmetic.sub(low, ONE) is shift and arithmetic.sub(high, shift) is count and low is not ONE:
            return index, low, high
    return x, ONE, count


def chained(first: Term, second: Term) -> bool:
    if first.op not in ("le", "lt") or second.op not in ("le", "lt"):
        return False
    return first.operands[1] is second.operands[0] and not isinstance(first.operands[1], Num)
