"""One place in a proof: its names, its facts and its goal."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pacsym.kernel import rules
from pacsym.kernel.formulas import TRUE
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, Var
from pacsym.language.scope import Scope
from pacsym.syntax.trees import Line, Node
from pacsym.tactics.context import Context

DRAW = "~"


def spine(node: Node | None) -> Iterator[Node]:
    """A formula, then what it concludes, and so on inwards."""
    while node is not None:
        yield node
        inward = ("group", "forall", "implies", "and", "with_probability", "almost_surely")
        node = node.children[-1] if node.kind in inward else None


def _bound_by(binders: Node) -> tuple[str, ...]:
    return tuple(
        DRAW * any(child.kind == "drawn" for child in binder.children) + binder.text
        for binder in binders.children
        if binder.kind == "binder"
    )


def leading_names(node: Node | None) -> tuple[str, ...]:
    """The names that a formula's leading `for all`s bind, and after `DRAW` the one that an event draws."""
    names: list[str] = []
    for part in spine(node):
        if part.kind in ("with_probability", "almost_surely"):
            names.append(DRAW + part.text)
        if part.kind == "forall":
            names += _bound_by(part.children[0])
    return tuple(names)


def yielded_names(line: Line) -> tuple[str, ...]:
    """The same, for the claim that a line or a block yields."""
    if line.kind == "have":
        return leading_names(line.nodes[0]) if line.nodes else yielded_names(line.body[0])
    own = _bound_by(line.nodes[0]) if line.kind in ("fix", "on") and line.nodes else ()
    claims = [inner for inner in line.body if inner.kind in ("have", "fix", "suppose", "on")]
    draw = (DRAW,) if line.kind == "on" and not any(name.startswith(DRAW) for name in own) else ()
    return draw + own + (yielded_names(claims[-1]) if claims else ())


def around_draw(names: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names that are bound before the first draw, and those that are bound on its event."""
    place = next((place for place, name in enumerate(names) if name.startswith(DRAW)), len(names))
    return names[:place], names[place + 1 :]


def drawn_name(names: tuple[str, ...]) -> str:
    """The name of the first draw, if it has one."""
    return next((name.removeprefix(DRAW) for name in names if name.startswith(DRAW)), "")


@dataclass(frozen=True)
class Fact:
    """What a label stands for."""

    theorem: Theorem
    names: tuple[str, ...] = ()  # as `leading_names` gives them


@dataclass(frozen=True)
class Goal:
    term: Term  # with its definedness
    node: Node | None = None  # the text that it is, or is a part of


@dataclass(frozen=True)
class State:
    scope: Scope
    context: Context
    labels: Mapping[str, Fact] = field(default_factory=dict)
    assumptions: tuple[Term, ...] = ()
    last: Theorem | None = None  # the latest claim of this block
    chained: frozenset[Term] = frozenset()  # a paper's earlier links, which a search first does without
    heeded: tuple[Term, ...] = ()  # what no proof may use, but a counterexample must meet

    def in_scope(self, scope: Scope) -> State:
        return replace(self, scope=scope, context=replace(self.context, names=scope.locals))

    def naming(self, name: Node, value: Term) -> State:
        return self.in_scope(self.scope.binding(name, value))

    def fixing(self, name: Node, variable: Var) -> State:
        return replace(self, context=self.context.with_variable(variable)).naming(name, variable)

    def labelling(self, label: str, theorem: Theorem, names: tuple[str, ...] = ()) -> State:
        return replace(self, labels={**self.labels, label: Fact(theorem, names)}) if label else self

    def knowing(self, theorem: Theorem) -> State:
        scope = self.scope.knowing(theorem.conclusion)
        return replace(self, scope=scope, context=self.context.knowing(theorem), last=theorem)

    def assuming(self, formula: Term, label: str = "", node: Node | None = None) -> State:
        if formula is TRUE:
            return self
        context, assumptions = self.context.assuming(formula), (*self.assumptions, formula)
        state = replace(self, scope=self.scope.knowing(formula), context=context, assumptions=assumptions)
        return state.labelling(label, rules.assume(formula), leading_names(node))
