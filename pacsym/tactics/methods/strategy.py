"""The order in which the general methods are tried, and what they cost in reach."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from pacsym.kernel.formulas import sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.logic import derived
from pacsym.logic.notation import fresh_for, heads
from pacsym.logic.polynomials import polynomial

from ..algebra import is_indicator
from ..context import Attempt, Context
from ..ground import Ground, antisymmetric, routinely
from ..linearity import LINEAR, below_supremum, domains, pointwise
from ..rewriting import normal_form, right, without_known
from . import (
    cancelling,
    copies,
    descent,
    enrichment,
    last_term,
    norms,
    summation,
    tangents,
    termwise,
    tuning,
)
from .application import from_library, relevant, using, with_facts
from .numerical import about_numbers, is_covered
from .rounds import ROUNDS, first
from .tails import by_tail
from .terms import is_comparison, is_deep, margin_of, occurring, surface_atoms

MAX_DEPTH = 9  # comparisons that wait for each other
MAX_FACTS = 5
LIKELY_SHARE = 0.6  # of the work, for an attempt that the goal as it is written calls for


def _is_tail_bound(goal: Term) -> bool:
    """One probability against a formula. No single point can show that, though few models say so."""
    means = [atom for atom in surface_atoms(goal) if atom.op in LINEAR]
    is_event = len(means) == 1 and is_indicator(
        means[0].operands[1](fresh_for(means[0].operands[1], goal.free))
    )
    return is_event and len(surface_atoms(goal)) > 1


def _structural(goal: Term, context: Context) -> Iterator[Attempt]:
    for op, over in domains(goal)[:3] if not _is_tail_bound(goal) else ():
        yield partial(pointwise, goal, op, over, context)
        means = [atom for atom in surface_atoms(goal) if atom.op == op]
        if inner := {m for m in means if any(m in occurring(other) for other in means if other is not m)}:
            yield partial(pointwise, goal, op, over, replace(context, named=context.named | inner))
    if goal.op == "le":
        if "sup" in heads(goal):
            yield partial(below_supremum, goal, context)
        yield from descent.attempts(goal, context)
        yield from tangents.attempts(goal, context)
    yield from copies.exchanges(goal, context)
    yield from copies.pairs(goal, context)


def _as_written(goal: Term, context: Context) -> Iterator[Attempt]:
    """What the author's own arrangement suggests, and a normal form would hide."""
    left, right = goal.operands
    yield from norms.attempts(goal, context)
    if last_term.telescopes(goal):
        yield from (partial(using, goal, fact, context) for fact in last_term.collapsed(goal, context))
    if left.op == right.op == "sum" and left.operands[0] is right.operands[0] and goal.op != "lt":
        yield partial(pointwise, goal, left.op, left.operands[0], context)


def _by_shape(goals: Sequence[Term], context: Context) -> Iterator[Attempt]:
    below = context.beneath()
    inductions = last_term.attempts(goals[0], below)
    yield from inductions if last_term.telescopes(goals[0]) else ()
    for goal in goals:
        yield from _structural(goal, below) if is_deep(goal) else ()
    yield from summation.attempts(goals[0], below.nearer())
    yield from inductions
    if goals[0].op == "eq" and is_deep(goals[0]):
        yield partial(antisymmetric, goals[0], below)


def _by_facts(goals: Sequence[Term], context: Context) -> Iterator[Attempt]:
    """Those that the step cites; and, with more reach, the others and the library's."""
    near = [context.known[formula] for formula in context.near if is_comparison(formula)]
    for best in tuning.best_instances(goals[0], context):
        yield partial(using, goals[0], best, context.nearer())
    for goal in goals:
        yield from with_facts(goal, near[-MAX_FACTS:], context)
    for goal in goals if context.mode.reach > 1 else ():
        facts = [fact for fact in relevant(goal, context) if fact.conclusion not in context.near]
        yield from with_facts(goal, facts[:MAX_FACTS], context.nearer())
    if context.mode.reach > 1 or context.mode.cited:
        yield from from_library(goals, context)


def _attempts(goal: Term, form: Term, context: Context) -> Iterator[Attempt]:
    """The goal is first taken for one about numbers if the step speaks of all its means, and else last."""
    if is_numerical := is_covered([form], [*context.near, *context.named]) or _cancels(form):
        yield partial(about_numbers, form, context)
    if goal.op == "or":
        yield from (partial(_either, goal, side, context) for side in goal.operands)
    if is_comparison(goal):
        is_new = polynomial(sub(*form.operands)) != polynomial(sub(*goal.operands))
        is_new &= [law.op for _, law in domains(goal)] != ["tilt"]  # The author speaks of that law alone.
        for own in dict.fromkeys((goal, form)):
            yield from cancelling.attempts(own, context.beneath())
        yield from termwise.attempts(goal, context.beneath())
        # Where there is more reach, the shape alone has been tried already.
        facts_first = context.mode.reach > 1 or (context.mode.main and bool(context.mode.cited))
        for source in (_by_facts, _by_shape) if facts_first else (_by_shape, _by_facts):
            yield from source([goal, form] if is_new else [goal], context)
    if not is_numerical:
        yield partial(about_numbers, form, context)


def _cancels(goal: Term) -> bool:
    return is_comparison(goal) and not any(map(is_deep, surface_atoms(goal)))


def prove_plain(goal: Term, context: Context) -> Theorem | None:
    """A goal without quantifiers, as it is written and in normal form."""
    search, key = context.search, margin_of(goal)
    if plainer := without_known(goal, context):
        theorem = context.prove(right(plainer))
        return theorem and derived.convert(derived.symmetry(plainer), theorem)
    if key in context.ancestors or len(context.ancestors) > MAX_DEPTH:
        return None
    if theorem := search.within(
        min(ROUNDS[0] / 2, search.left / 2), partial(routinely, Ground(goal, context))
    ):
        return theorem
    below = replace(context, ancestors=context.ancestors | {key}).beneath()
    for attempt in _as_written(goal, below) if is_comparison(goal) and is_deep(goal) else ():
        if theorem := search.sharing(LIKELY_SHARE, attempt):
            return theorem
    equation = search.sharing(0.7, partial(normal_form, goal, context)) if is_deep(goal) else None
    form = right(equation) if equation else goal
    inner = enrichment.with_normal_forms(goal, replace(context, ancestors=context.ancestors | {key}))
    theorem = first(_attempts(goal, form, inner), inner)
    if theorem and equation and theorem.conclusion is not goal:
        theorem = derived.convert(derived.symmetry(equation), theorem)
    return theorem and inner.leave(theorem, context)


def _either(goal: Term, side: Term, context: Context) -> Theorem | None:
    theorem = context.prove(side)
    return theorem and derived.follows(goal, [theorem])


def prove_other(goal: Term, context: Context) -> Theorem | None:
    """A goal that has a tactic of its own, which has failed."""
    if goal.op == "almost_surely" and not context.mode.main:
        return None
    tails = [partial(by_tail, goal, context)] * (goal.op == "with_probability")
    lemmas = from_library([goal], context) if context.mode.reach > 1 or context.mode.cited else ()
    return first(chain(lemmas, tails), context)
