"""Statements that are true and say nothing: a probability that is bounded by no better than 1 or 0."""

from contextlib import suppress

from pacsym import models
from pacsym.kernel.formulas import ONE, ZERO, le, not_
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Term
from pacsym.language.readback import show_term
from pacsym.language.shapes import event_of
from pacsym.language.statements import Result, connected
from pacsym.logic.notation import conjuncts, fresh_for
from pacsym.proofs import ledger, search_for
from pacsym.tactics.context import Abandoned, Context, StepWork
from pacsym.tactics.steps import Reasons, prove_step

#: Nearly every bound says something, and a few models show that it does.
_MODELS = 60
_PATIENCE = StepWork(tactics=300, calculus=1000)


def why_trivial(result: Result) -> str:
    """A sentence, if the kernel shows that the conclusion would hold of any event."""
    assumptions, claim = list(result.premises), result.claim
    while claim.op in ("all", "implies"):
        if claim.op == "all":
            taken = result.statement.free.union(*(formula.free for formula in assumptions))
            claim = claim.operands[0](fresh_for(claim.operands[0], taken))
        else:
            assumptions, claim = [*assumptions, claim.operands[0]], claim.operands[1]
    for part in conjuncts(claim):
        if (found := _limit(part)) and _holds(found[1], assumptions, result):
            limit = show_term(found[0], result.scope.locals)
            never = "below 1" if found[1].operands[0] is ONE else "above 0"
            return f"This says nothing: `{limit}` is never {never}, so the bound holds of any event."
    return ""


def _is_probability(term: Term) -> bool:
    return term.op == "E" and event_of(term.operands[1](fresh_for(term.operands[1]))) is not None


def _limit(claim: Term) -> tuple[Term, Term] | None:
    """What a probability is compared with, and what would make that comparison idle."""
    if claim.op == "with_probability":
        return claim.operands[1], le(claim.operands[1], ZERO)
    if claim.op in ("le", "lt"):
        small, large = claim.operands
        if _is_probability(small) and (claim.op == "le" or large is not ONE):
            return large, le(ONE, large)
        if _is_probability(large) and (claim.op == "le" or small is not ZERO):
            return small, le(small, ZERO)
    return None


def _holds(goal: Term, assumptions: list[Term], result: Result) -> bool:
    tied = connected(goal.free, [formula.free for formula in assumptions])
    assumptions = [formula for formula in assumptions if formula.free <= tied]
    if models.has_model([*assumptions, not_(goal)], {}, _MODELS):
        return False
    context = Context(search_for(result, general=False), result.scope.locals, variables=goal.free)
    for formula in [*assumptions, *result.scope.conditions(goal)]:
        context = context.assuming(formula)
    context.search.patience = _PATIENCE
    context.search.begin_step()
    with suppress(Abandoned, Refused, RecursionError):
        theorem = prove_step(goal, Reasons(), context)
        return theorem is not None and not ledger.basis_of(theorem, result).gap
    return False
