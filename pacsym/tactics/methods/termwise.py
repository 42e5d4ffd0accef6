"""Compare two sums term by term, or two products factor by factor, as they are written."""

from collections.abc import Iterator
from functools import partial
from itertools import product as pairs

from pacsym.kernel.formulas import ZERO, le
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.logic.notation import product, total

from ..context import Attempt, Context
from ..ground import follows
from ..matching import flattened
from ..plausibility import looks_false
from .terms import is_deep

MAX_ITEMS = 4


def _both(goal: Term, parts: list[Term], is_product: bool, context: Context) -> Theorem | None:
    if any(looks_false(part, context) for part in parts):
        return None
    signs = [le(ZERO, part.operands[0]) for part in parts if is_product and goal.op == "le"]
    proofs = []
    for claim in (*signs, *sorted(parts, key=lambda part: part.size)):
        if not (proof := context.side(claim) or context.prove(claim)):
            return None
        proofs.append(proof)
    return follows(goal, proofs, context)


def attempts(goal: Term, context: Context) -> Iterator[Attempt]:
    for op, join in (("add", total), ("mul", product)):
        left, right = (flattened(side, op) for side in goal.operands)
        if goal.op != "lt" and all(1 < len(items) <= MAX_ITEMS for items in (left, right)):
            splits: dict[frozenset[Term], list[Term]] = {}
            for (i, a), (j, b) in pairs(enumerate(left), enumerate(right)):
                parts = [
                    goal.head(a, b),
                    goal.head(join(left[:i] + left[i + 1 :]), join(right[:j] + right[j + 1 :])),
                ]
                if all(map(is_deep, parts)) and a is not b:
                    splits.setdefault(frozenset(parts), parts)
            yield from (partial(_both, goal, parts, op == "mul", context) for parts in splits.values())
