"""The proof of a paper: links, each known to the later ones, and the declarations between them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from pacsym.kernel import rules
from pacsym.kernel.formulas import TRUE, implies, not_
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import PROP
from pacsym.kernel.terms import Term
from pacsym.language.elaborator import elaborate
from pacsym.language.statements import Setting
from pacsym.logic import derived
from pacsym.syntax.trees import Line, Node
from pacsym.tactics.context import Context
from pacsym.tactics.steps import carrying

from .claims import Claims
from .ledger import GAP
from .state import State


def _declared(claims: Claims, line: Line, state: State) -> State:
    """An author's hypothesis must have a value, and suppose no more than it says."""
    setting = Setting(state.scope).extended([replace(line, kind="let" if line.kind == "let" else "given")])
    context = reduce(Context.with_variable, setting.variables, state.context)
    state = replace(state, context=context).in_scope(setting.scope)
    inner = reduce(State.assuming, (hypothesis.term for hypothesis in setting.hypotheses), state)
    for hypothesis in setting.hypotheses if line.kind == "given" else ():
        claims.has_value(line, hypothesis.term, replace(inner, assumptions=state.assumptions))
        claims.require_provisos(line, implies(hypothesis.marked, TRUE), state)
    return inner


def _asserted(node: Node, state: State) -> Term:
    return state.scope.asserted(elaborate(node, state.scope, PROP))


def _after(link: Theorem, state: State) -> State:
    later = state.knowing(link)
    return replace(later, chained=state.chained | (later.context.known.keys() - state.context.known.keys()))


def _theorems(claims: Claims, lines: Sequence[Line], state: State) -> Iterator[Theorem]:
    for line in lines:
        if line.kind == "within":
            yield from _theorems(claims, line.body, state)
        elif line.kind in ("given", "wherever", "let"):
            state = _declared(claims, line, state)
        elif line.kind == "unread":
            yield rules.postulate(GAP, TRUE)
        elif line.kind == "granted":  # A counterexample to a later link has to respect it.
            yield (theorem := rules.postulate(GAP, _asserted(line.nodes[0], state)))
            state = _after(theorem, replace(state, heeded=(*state.heeded, theorem.conclusion)))
        else:
            excuses = (not_(_asserted(node, state)) for node in line.nodes[1:-1])
            wary = replace(state, heeded=(*state.heeded, *excuses))
            inner, theorem = claims.claim(line, claims.claimed(line, line.nodes[0], wary), wary)
            state = _after(theorem, replace(inner, heeded=state.heeded))
            yield derived.discharge_all([*theorem.hypotheses], theorem)


def all_links(claims: Claims, proof: Line, state: State) -> Theorem:
    """`true`, resting on all that any link does."""
    return reduce(carrying, _theorems(claims, proof.body, state), derived.truth())
