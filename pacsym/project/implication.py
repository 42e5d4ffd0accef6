"""Whether one statement implies another, part by part.

Any two true statements imply each other, which tells an author nothing. So the kernel must get from
one to the other along their common form: hypotheses from hypotheses, event from event, and the
side of an inequality from the same side. What is true by its form alone, such as `a <= a` or a claim
that is among its own hypotheses, gives nothing.
"""

from contextlib import suppress
from functools import partial

from pacsym.kernel import rules
from pacsym.kernel.formulas import add, le, lt
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL, Refused
from pacsym.kernel.terms import Term, substitute
from pacsym.language.statements import Result
from pacsym.logic import derived
from pacsym.logic.notation import conjuncts, ordered
from pacsym.proofs import ledger, search_for
from pacsym.tactics import events
from pacsym.tactics.context import Abandoned, Context, StepWork
from pacsym.tactics.normal import normal
from pacsym.tactics.steps import FIRST_WORK, Reasons, prove_step

#: Half of what is asked here is false, and a full search for a false thing can take minutes.
_PATIENCE = StepWork(tactics=400, calculus=1000)


def implication(strong: Result, weak: Result) -> ledger.Basis:
    """What the kernel needs to get from one to the other. The two stand in one place in a file."""
    if _is_circular(strong) and not _is_circular(weak):
        return ledger.Basis(gap=True)
    given, goal = _in_names_of(weak, strong), weak.statement
    context = Context(search_for(weak, general=False), variables=given.free | goal.free)
    context.search.patience, theorem = _PATIENCE, None
    with suppress(Abandoned, Refused, RecursionError):
        theorem = _Descent(weak).derive(rules.assume(given), goal, context)
    if theorem is None or theorem.conclusion is not goal or not theorem.hypotheses <= {given}:
        return ledger.Basis(gap=True)
    return ledger.basis_of(theorem, weak)


def _is_circular(result: Result) -> bool:
    return set(conjuncts(result.claim)) <= {part for given in result.premises for part in conjuncts(given)}


def _is_reflexive(formula: Term) -> bool:
    return formula.op in ("le", "eq") and formula.operands[0] is formula.operands[1]


def _in_names_of(model: Result, result: Result) -> Term:
    """The result's statement, with variables that were only renamed given their names in `model`."""
    own = [variable for variable in result.variables if variable not in model.variables]
    theirs = [variable for variable in model.variables if variable not in result.variables]
    renamed = [variable.sort for variable in own] == [variable.sort for variable in theirs]
    return substitute(result.statement, dict(zip(own, theirs, strict=True))) if renamed else result.statement


def _prove(goal: Term, context: Context, *facts: Theorem) -> Theorem | None:
    context.search.begin_step()
    with suppress(Abandoned):
        return prove_step(goal, Reasons(facts=facts), context)
    return None


class _Descent:
    def __init__(self, result: Result) -> None:
        self.conditions = result.scope.conditions

    def derive(self, known: Theorem, goal: Term, context: Context) -> Theorem | None:
        given = known.conclusion
        if given is goal:
            return known
        if _is_reflexive(goal):
            return _prove(goal, context)
        if _is_reflexive(given):
            return None
        if goal.op == "implies":
            inner = context.assuming(goal.operands[0])
            theorem = self.derive(known, goal.operands[1], inner)
            return theorem and rules.discharge(goal.operands[0], inner.leave(theorem, context))
        if given.op == "implies":
            premise = _prove(given.operands[0], context)
            return premise and self.derive(rules.modus_ponens(known, premise), goal, context)
        if "and" in (given.op, goal.op):
            return self._conjunction(known, goal, context)
        if given.head is goal.head and goal.op == "all":
            x, inner = context.fixing(goal.operands[0], given)
            theorem = self.derive(rules.specialise(known, x), goal.operands[0](x), inner)
            return theorem and rules.generalise(x, theorem)
        if given.head is goal.head and goal.op == "exists":
            return self._witness(known, goal, context) or _by_need(known, goal, context)
        if goal.op == given.op == "with_probability" and given.operands[0] is goal.operands[0]:
            return self._event(known, goal, context)
        if goal.op == given.op == "almost_surely" and given.operands[0] is goal.operands[0]:
            return self._sure(known, goal, context) or _by_need(known, goal, context)
        if "all" in (given.op, goal.op):
            return self._moved(known, goal, context) or _by_need(known, goal, context)
        return _comparison(known, goal, context) or _by_need(known, goal, context)

    def _moved(self, known: Theorem, goal: Term, context: Context) -> Theorem | None:
        """A `for all` on one side only: it has left an event, say, or become a variable of the theorem."""
        given = known.conclusion
        if given.op == "all":
            sort = given.operands[0].sort.args[0]
            for x in (x for x in ordered(goal.free - given.free) if x.sort is sort):
                if theorem := self.derive(rules.specialise(known, x), goal, context):
                    return theorem
        if goal.op != "all":
            return None
        x, inner = context.fixing(goal.operands[0], given)
        theorem = self.derive(known, goal.operands[0](x), inner)
        return theorem and rules.generalise(x, theorem)

    def _witness(self, known: Theorem, goal: Term, context: Context) -> Theorem | None:
        had, wanted = known.conclusion.operands[0], goal.operands[0]
        x, inner = context.fixing(wanted, had)
        theorem = self.derive(rules.assume(had(x)), wanted(x), inner)
        return theorem and derived.exists_elim(known, x, derived.exists_intro(wanted, x, theorem))

    def _sure(self, known: Theorem, goal: Term, context: Context) -> Theorem | None:
        distribution, event = known.conclusion.operands
        x, inner = context.fixing(event, goal)
        point = events.Draw(distribution, x, outer=context, base=context, inner=inner, sure=(known,))
        theorem = self.derive(rules.assume(event(x)), goal.operands[1](x), inner)
        context.search.begin_step()
        return theorem and context.search.within(FIRST_WORK, partial(point.close, theorem))

    def _conjunction(self, known: Theorem, goal: Term, context: Context) -> Theorem | None:
        """That a term has a value may be shown by any means. Any other part comes from one part."""
        facts = {fact.conclusion: fact for fact in derived.split(known)}
        needed = {condition for part in conjuncts(goal) for condition in self.conditions(part)}
        proofs = dict(facts)
        for part in (part for part in conjuncts(goal) if part not in facts):
            theorem = _prove(part, context, *proofs.values()) if part in needed else None
            for fact in () if part in needed else reversed(facts.values()):
                inner = context.knowing(*(other for other in proofs.values() if other is not fact))
                if theorem := self.derive(fact, part, inner):
                    theorem = inner.leave(theorem, context)
                    break
            if theorem is None:
                return None
            proofs[part] = theorem
        return derived.assemble(goal, proofs.get)

    def _event(self, known: Theorem, goal: Term, context: Context) -> Theorem | None:
        distribution, _, event = known.conclusion.operands
        within = partial(context.search.within, FIRST_WORK)
        x, inner = context.fixing(event, goal)
        point = events.Draw(distribution, x, outer=context, base=context, inner=inner, sure=())
        theorem = self.derive(rules.assume(event(x)), goal.operands[2](x), inner)
        context.search.begin_step()
        likely = theorem and within(partial(events.on_event, known, point, inner, theorem))
        return likely and within(partial(events.at_level, likely, goal, context))


def _comparison(known: Theorem, goal: Term, context: Context) -> Theorem | None:
    """`a <= b` gives `c <= d` if the gap from c to d is at least that from a to b."""
    given = known.conclusion
    if (
        goal.op not in ("le", "lt")
        or given.op not in ("le", "lt", "eq")
        or given.operands[0].sort is not REAL
    ):
        return None
    c, d = goal.operands
    below = lt if goal.op == "lt" and given.op != "lt" else le
    for a, b in [given.operands, given.operands[::-1]][: 1 + (given.op == "eq")]:
        gaps = below(b, d) if a is c else below(c, a) if b is d else below(add(b, c), add(a, d))
        if wider := _prove(gaps, context):
            return rules.smt([known, wider], goal)
    return None


def _by_need(known: Theorem, goal: Term, context: Context) -> Theorem | None:
    """A proof that could not do without `known`, or a mere rearrangement of it."""
    theorem = _prove(goal, context, known)
    same = normal(known.conclusion) is normal(goal)
    return theorem if theorem and (same or _prove(goal, context) is None) else None
