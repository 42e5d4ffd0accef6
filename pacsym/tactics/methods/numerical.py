"""A goal about numbers: its means and sums are no longer looked into."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.reals.facts import atoms

from .. import congruence
from ..clauses import is_plain
from ..context import Context
from ..ground import Ground, by_calculus, routinely
from ..normal import normal
from . import enrichment, last_term
from .terms import is_deep


def about_numbers(goal: Term, context: Context) -> Theorem | None:
    """The goal with its expectations and sums taken for numbers, of which all that is routine is known."""
    ground = Ground(goal, context)
    if theorem := routinely(ground):
        return theorem
    near = [goal, *ground.focus]
    ground.add([*last_term.shifts(near, context), *enrichment.cauchy_schwarz(near, context)])
    ground.add([*enrichment.ranges(near, context)], focus=False)
    ground.describe()
    if theorem := ground.ask():
        return theorem
    if not is_covered([goal], [*context.known, *context.named]):
        return None
    return by_calculus(ground, passing=True) or (ground.ask(thorough=True) if ground.undecided else None)


def _means(formulas: Iterable[Term]) -> set[Term]:
    return {
        a for f in formulas for part in atoms(f) if part.op in congruence.BINDERS for a in atoms(normal(part))
    }


def is_covered(formulas: Iterable[Term], others: Iterable[Term]) -> bool:
    """Whether the others speak of each mean, sum and supremum that the formulas do."""
    return {mean for mean in _means(formulas) if mean.op in congruence.BINDERS} <= _means(others)


def with_new(goal: Term, new: Sequence[Term], context: Context) -> Theorem | None:
    """About numbers, again. New facts cannot help if they bring in a mean of which nothing else is known."""
    covered = (is_covered([fact], [goal, *(f for f in context.known if f not in new)]) for fact in new)
    return about_numbers(goal, context) if any(covered) else None


def only(facts: Sequence[Term], goal: Term, context: Context) -> Context:
    """The context without the other comparisons between means, which would only slow z3."""
    wanted = atoms(goal).union(*map(atoms, facts))
    known = {f: t for f, t in context.known.items() if not (is_plain(f) and is_deep(f)) or atoms(f) <= wanted}
    return replace(context, known=known, focus=tuple(facts), outer_focus=0)
