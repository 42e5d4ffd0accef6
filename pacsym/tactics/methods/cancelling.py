"""Drop what the two sides of a comparison share. In a chain, a link mostly changes one part of a formula."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from pacsym.kernel import rules
from pacsym.kernel.formulas import ZERO, eq, le
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term
from pacsym.logic import derived
from pacsym.logic.notation import fresh_for, product, total

from ..context import Attempt, Context
from ..ground import follows
from ..linearity import LINEAR, ring_identity, scaled
from ..matching import flattened
from ..plausibility import looks_false
from .terms import is_deep


def _cancelled(goal: Term) -> tuple[Term, list[Term]]:
    """Without the terms, and then the factors, that both sides have; and those factors."""
    shared = Counter[Term]()
    for op, join in (("add", total), ("mul", product)):
        left, right = (Counter(flattened(side, op)) for side in goal.operands)
        if shared := left & right:
            goal = goal.head(join([*(left - shared).elements()]), join([*(right - shared).elements()]))
    return goal, [*shared.elements()]


def _differences(goal: Term) -> list[tuple[Term, Term]]:
    """The arguments in which the sides of an equation differ, if they are numbers under one function."""
    left, right = goal.operands
    is_alike = goal.op == "eq" and left.head is right.head and left.op not in ("add", "mul")
    pairs = [(a, b) for a, b in zip(left.operands, right.operands, strict=False) if is_alike and a is not b]
    return pairs if all(a.sort is REAL for a, _ in pairs) else []


def _each(claims: list[Term], context: Context) -> dict[Term, Theorem] | None:
    if any(looks_false(claim, context) for claim in claims):
        return None
    proofs = {}
    for claim in claims:
        if not (proof := context.prove(claim)):
            return None
        proofs[claim] = proof
    return proofs


def _through(
    goal: Term, core: Term, claims: list[Term], signs: list[Term], context: Context
) -> Theorem | None:
    if not (proofs := _each([*signs, *claims], context)):
        return None
    if core not in proofs:
        left, right = core.operands
        pairs = zip(left.operands, right.operands, strict=True)
        proofs = {core: derived.same_head(left, [None if a is b else proofs[eq(a, b)] for a, b in pairs])}
    facts = [*proofs.values()]
    return (
        proofs.get(goal) or context.search.arithmetic.by_algebra(goal, facts) or follows(goal, facts, context)
    )


def _factored(goal: Term, context: Context) -> Theorem | None:
    """That it is the same with a factor taken out of a mean or a sum, if the other side has that factor."""
    for place, (side, other) in enumerate((goal.operands, goal.operands[::-1])):
        if side.op in LINEAR and other.op == "mul":
            inside = flattened(side.operands[1](fresh_for(side.operands[1], side.free)), "mul")
            facts = scaled(side, context) if set(inside) & set(flattened(other, "mul")) else []
            if facts and (same := ring_identity(side, facts[-1].conclusion.operands[0])):
                value = facts[-1].conclusion.operands[1].operands[0]
                equation = rules.smt([same, facts[-1]], eq(side, value))
                return derived.same_head(goal, [None, equation] if place else [equation, None])
    return None


def _converted(equation: Theorem, attempt: Attempt) -> Theorem | None:
    theorem = attempt()
    return theorem and derived.convert(derived.symmetry(equation), theorem)


def attempts(goal: Term, context: Context) -> Iterator[Attempt]:
    if goal.op == "lt" or not is_deep(goal):
        return
    if equation := _factored(goal, context):
        inner = attempts(equation.conclusion.operands[1], context)
        yield from (partial(_converted, equation, attempt) for attempt in inner)
    core, factors = _cancelled(goal)
    if pairs := _differences(core):
        yield partial(_through, goal, core, [eq(a, b) for a, b in pairs], [], context)
    if factors:
        yield partial(_through, goal, core, [core], [le(ZERO, product(factors))] * (goal.op == "le"), context)
