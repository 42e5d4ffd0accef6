"""A step as it is for any value of a constant, such as `lambda` after `let lambda = sqrt(8 * n * K)`.

Most lines of a proof need only the sign of such a constant, and its value would swamp the arithmetic.
"""

from collections.abc import Callable
from dataclasses import replace

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, le, lt
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, substitute, var
from pacsym.logic import derived
from pacsym.logic.notation import heads, ordered

from .clauses import clauses, is_conditional
from .congruence import BINDERS
from .context import Context
from .matching import generalised
from .plausibility import looks_false

_COSTLY = frozenset({"sqrt", "log", "exp", "inv"})


def _constants(context: Context) -> list[Term]:
    """The abbreviations that stand for a formula, the largest first."""
    values = (value for value in context.names.values() if value.sort is REAL and value.op not in BINDERS)
    return ordered({value for value in values if value.free and heads(value) & _COSTLY})[::-1]


def _with_variable(value: Term, x: Var, context: Context) -> Context:
    """What is known of the value is supposed of the variable instead, and so is its sign."""
    sign = context.side(lt(ZERO, value)) or context.side(le(ZERO, value))
    signs = [fact.conclusion for fact in (sign, sign and context.side(le(value, ONE))) if fact]
    facts = {fact: generalised(fact, value, x) for fact in (*context.known, *signs)}
    kept = {fact: theorem for fact, theorem in context.known.items() if facts[fact] is fact}
    general = tuple(rule for fact in kept if is_conditional(fact) for rule in clauses(kept[fact]))
    inner = replace(context, known=kept, rules=general, variables=context.variables | {x})
    for fact in (new for old, new in facts.items() if new is not old):
        inner = inner.assuming(fact)
    return inner


def in_general(
    goal: Term, context: Context, prove: Callable[[Term, Context], Theorem | None]
) -> Theorem | None:
    """Each constant becomes a variable, unless the goal would then look false."""
    inner, values = context, dict[Var, Term]()
    for value in _constants(context):
        x = var("c" + "'" * max(len(v.name) for v in inner.variables | value.free), REAL)
        if (general := generalised(goal, value, x)) is not goal:
            trial = _with_variable(value, x, inner)
            if not looks_false(general, trial):
                goal, inner, values[x] = general, trial, value
    if not values or not (theorem := prove(goal, inner)):
        return None
    theorem = inner.leave(theorem, context)
    supposed = [fact for fact in ordered(theorem.hypotheses) if not fact.free.isdisjoint(values)]
    proofs = [context.side(substitute(fact, values)) for fact in supposed]
    instance = rules.instantiate(derived.discharge_all(supposed, theorem), values)
    return derived.apply_rule(instance, *filter(None, proofs)) if all(proofs) else None
