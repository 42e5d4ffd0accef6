"""Small steps of reasoning that join the parts of a proof."""

from collections.abc import Sequence

from pacsym.kernel import rules
from pacsym.kernel.formulas import implication
from pacsym.kernel.memory import memo
from pacsym.kernel.rules import Theorem
from pacsym.kernel.solver import Answer, Effort
from pacsym.kernel.sorts import REAL, Refused
from pacsym.kernel.terms import Num, Term, var
from pacsym.logic.derived import apply_rule
from pacsym.logic.lemmas import Lemmas
from pacsym.logic.notation import replaced

from .shapes import distinct

#: z3 does not count all of its work. This is far beyond what a query that it does count takes.
QUERY_SECONDS = 3.0


def cite(lemmas: Lemmas, name: str, **values: Term) -> Theorem:
    """A lemma about real numbers, at these values of its variables."""
    lemma = lemmas(name)
    if lemma is None:
        raise Refused(f"{name} is not available")
    return rules.instantiate(lemma, {var(x, REAL): value for x, value in values.items()})


@memo
def truth(formula: Term) -> Theorem:
    """A formula that z3 should find obvious."""
    return rules.smt([], formula, Effort(seconds=QUERY_SECONDS))


def infer(premises: Sequence[Theorem], goal: Term, *parts: Term) -> Theorem:
    """The goal, by a step that holds whatever the `parts` are. z3 sees each such pattern once."""
    hidden = distinct(part for part in parts if not isinstance(part, Num))
    names = {part: var(f"?{place}", part.sort) for place, part in enumerate(hidden)}
    claim = implication([premise.conclusion for premise in premises], goal)
    pattern = replaced(claim, names)
    try:
        step = rules.instantiate(truth(pattern), {name: part for part, name in names.items()})
    except Refused:
        if rules.decide([], pattern, Effort(seconds=QUERY_SECONDS)) is not Answer.SAT:
            raise
        step = truth(claim)  # One part happens to be built from the others.
    return apply_rule(step, *premises)
