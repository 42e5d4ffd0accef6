"""What the editor shows under the pointer: a statement, a definition, or a step's goal and what is known."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from pacsym.checking.checked import statement
from pacsym.checking.layout import labelled
from pacsym.errors import InputError
from pacsym.kernel.terms import Term
from pacsym.language.presentation import without_conditions
from pacsym.language.readback import show_term
from pacsym.language.statements import Result
from pacsym.logic.budget import in_time
from pacsym.logic.notation import conjuncts
from pacsym.proofs import outline, search_for
from pacsym.proofs.claims import Waiting
from pacsym.proofs.tasks import Solver

from . import names
from .drafts import Draft

MAX_FACTS = 25
MAX_SECONDS = 5.0  # No other request is answered meanwhile.


def _readings(draft: Draft, number: int) -> str:
    """How the links on a line of a paper are read."""
    links = (line for result in draft.module.results for line in result.links)
    here = (line for line in links if line.position[:2] == (str(draft.buffer.path), number))
    return "\n".join(labelled("read as", [line.nodes[-1].text for line in here], 9))


def hover(draft: Draft, number: int, name: str) -> str:
    if not draft.is_ours(number):
        return _readings(draft, number)
    line = names.local(draft, number, name)
    if not line and (definition := names.declaration(draft, name)):
        return "\n  ".join(inner.text for inner in definition.walk() if inner.kind != "prose")
    if not line and (stated := names.result_named(draft, name)):
        return "\n".join(statement(stated))
    if line and line.label == name and line.nodes and line.position.line != number:
        return line.text
    if (result := draft.result_at(number)) is None or result.root:
        return _readings(draft, number)
    with suppress(InputError), result.scope.names.consulted():
        return in_time(MAX_SECONDS, partial(_at_step, result, number), str)
    return ""


def _at_step(result: Result, number: int) -> str:
    _, steps = outline(result, search_for(result, general=False), Solver())
    places = ((one, one.step.line.position) for one in steps if not one.step.is_quiet)
    here = [one for one, place in places if place.line <= number <= max(place.line, place.end[0])]
    values = {goal for one in steps if one.values for goal in one.values.goals}
    return "\n".join(_goal_and_facts(here, values)) if here and here[0].task else ""


def _goal_and_facts(here: list[Waiting], values: set[Term]) -> Iterator[str]:
    """That the terms of earlier lines have `values` goes without saying."""
    state = next(one.task.state for one in here if one.task)

    def shown(formula: Term) -> str:
        return show_term(without_conditions(formula, state.scope), state.scope.locals)

    labels = {without_conditions(f.theorem.conclusion, state.scope): name for name, f in state.labels.items()}
    idle = {part for formula in values for part in conjuncts(formula)}
    idle |= {condition for formula in state.context.known for condition in state.scope.finiteness(formula)}
    facts = [formula for formula in state.context.known if formula not in idle]
    texts = [
        f"{labels[plain]}: {shown(fact)}"
        if (plain := without_conditions(fact, state.scope)) in labels
        else shown(fact)
        for fact in facts[-MAX_FACTS:]
    ]
    yield from labelled("goal", [shown(one.step.claim) for one in here], 7)
    yield from labelled(
        "known", [f"({len(facts) - MAX_FACTS} earlier facts)"] * (len(facts) > MAX_FACTS) + texts, 7
    )
