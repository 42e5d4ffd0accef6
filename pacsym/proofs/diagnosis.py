"""Why a step failed, from the trail that its search left."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pacsym.kernel.formulas import implies
from pacsym.kernel.terms import Const, Term, lam, substitute, var
from pacsym.language.readback import show_term
from pacsym.language.scope import Scope
from pacsym.logic.notation import conjuncts, heads
from pacsym.tactics.clauses import SCHEMATIC, Rule, is_plain
from pacsym.tactics.context import Context
from pacsym.tactics.events import draw
from pacsym.tactics.steps import Reasons

from .citations import variable_names
from .order_of_choice import wrong_order
from .steps import Failure

MAX_NEAREST, _ROUTINE_WORK = 2, 300
_ROUTINE = ("almost_surely", "exists", "with_probability")
_FAMILY = "Prove them first, in a block `have each: fix j ...:` that ends in `with probability ...`."


def culprit(condition: Term, context: Context) -> Term:
    """Of several conditions, under whatever quantifiers, the first that is not routine."""
    if condition.op in ("all", "almost_surely"):
        x, inner = context.fixing(event := condition.operands[-1], condition)
        if condition.op != "all":
            point = context.search.within(_ROUTINE_WORK, partial(draw, condition.operands[0], x, context))
            inner = point.inner if point else inner
        return condition.head(*condition.operands[:-1], lam(x, culprit(event(x), inner)))
    if condition.op == "implies":
        guard, rest = condition.operands
        return implies(guard, culprit(rest, context.assuming(guard)))
    for part in conjuncts(condition) if condition.op == "and" else ():
        if not (theorem := context.search.within(_ROUTINE_WORK, partial(context.side, part))):
            return culprit(part, context)
        context = context.knowing(theorem)
    return condition


def diagnose(goal: Term, reasons: Reasons, context: Context, scope: Scope) -> Failure:
    """Of the near misses, those that lack only a hypothesis come first."""
    failure, cited = _cause(goal, reasons, context, scope), {rule.source for rule in reasons.rules}
    misses = [miss for miss in context.search.trail.nearest.values() if miss.needs or miss.name not in cited]
    nearest = sorted(misses, key=lambda miss: not miss.needs)[:MAX_NEAREST]
    nearest = [miss._replace(needs=miss.needs and culprit(miss.needs, context)) for miss in nearest]
    return replace(failure, nearest=tuple(nearest))


def _cause(goal: Term, reasons: Reasons, context: Context, scope: Scope) -> Failure:
    trail = context.search.trail
    stuck = trail.stuck[0] if trail.stuck else (conjuncts(goal) or (goal,))[-1]
    if failure := wrong_order(goal, reasons, context):
        return failure
    sources = list(dict.fromkeys(rule.source for rule in reasons.rules if rule.source not in trail.applied))
    for source in sources:
        if source in trail.premises and source in trail.matched:
            return Failure("premise", culprit(trail.premises[source], context), source)
    for whole in trail.stuck:
        if whole.op == "and" and any(stuck in scope.conditions(part) for part in conjuncts(whole)):
            return Failure("undefined", stuck)
    if sources:
        cited = [rule for rule in reasons.rules if rule.source == sources[0]]
        return Failure("mismatch", stuck, sources[0], _lacking(cited, context), variable_names(cited))
    guessed = [rule for rule in reasons.rules if rule.variables and not rule.directed]
    source = guessed[0].source if guessed else ""
    variables = variable_names(rule for rule in guessed if rule.source == source)
    detail = "The search ran out of work: try a smaller step." if trail.exhausted else ""
    return Failure("open", stuck, source, detail, variables)


def _is_family(formula: Term) -> bool:
    return formula.op == "all" and "with_probability" in heads(formula)


def _lacking(cited: Sequence[Rule], context: Context) -> str:
    """A cited result cannot be matched if it asks for a property, such as convexity, that nothing has,
    or for a family of events when none is known."""
    known = {formula.op for formula in context.known}
    for premise in (premise for rule in cited for premise in rule.premises):
        is_property = isinstance(premise.head, Const) and premise.head.body is not None
        if _is_family(premise) and not any(map(_is_family, context.known)):
            return f"`{cited[0].source}` needs an event for each index, and none is known here. {_FAMILY}"
        if is_property and not is_plain(premise) and premise.op not in (*known, *_ROUTINE):
            plain = {v: var(v.name.removeprefix(SCHEMATIC), v.sort) for v in premise.free}
            needed = show_term(substitute(premise, plain))
            return f"`{cited[0].source}` needs `{needed}`, and nothing of this form is known here."
    return ""
