"""Small changes to a statement: a constant, a direction, a sign, or a hypothesis less. The proof is kept."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Context, Decimal
from typing import NamedTuple

from pacsym.checking.sources import Sources
from pacsym.errors import InputError
from pacsym.kernel.formulas import TRUE
from pacsym.language.statements import Hypothesis, Result
from pacsym.printing.text import show_node
from pacsym.syntax.limits import MAX_DIGITS
from pacsym.syntax.trees import Line, Node

_RELATIONS = {
    "<=": (">=", "<"),
    ">=": ("<=", ">"),
    "<": (">", "<="),
    ">": ("<", ">="),
    "=": ("!=",),
    "!=": ("=",),
}
_SIGNS = {"add": "sub", "sub": "add"}
_EXACT = Context(prec=MAX_DIGITS + 2)


class Mutation(NamedTuple):
    """One change. It is cheap to list, and is read as a statement only by `mutant`."""

    result: Result
    kind: str  # constant, direction, sign or hypothesis
    line: Line
    change: str
    edited: Line | None = None  # what stands for `line`
    dropped: Hypothesis | None = None

    def mutant(self, sources: Sources) -> Result | None:
        """None if the change makes no sense, or changes nothing."""
        result = self.result
        if self.edited is None:
            kept = tuple(hypothesis for hypothesis in result.hypotheses if hypothesis is not self.dropped)
            conclusion = result.scope.asserted(result.claim, [hypothesis.term for hypothesis in kept])
            return replace(result, hypotheses=kept, conclusion=conclusion)
        body = tuple(self.edited if line is self.line else line for line in result.syntax.body)
        try:
            mutant = sources.restated(result, replace(result.syntax, body=body))
        except InputError:
            return None
        return None if mutant.statement is result.statement else mutant


def mutations(result: Result) -> Iterator[Mutation]:
    for hypothesis in result.hypotheses:
        if hypothesis.term is not TRUE:
            change = f"without `{show_node(hypothesis.node)}`"
            yield Mutation(result, "hypothesis", hypothesis.line, change, dropped=hypothesis)
    for line in result.syntax.body:
        for place, node in enumerate(line.nodes if line.kind in ("given", "let", "show") else ()):
            for kind, changed in _changes(node):
                edited = replace(line, nodes=(*line.nodes[:place], changed, *line.nodes[place + 1 :]))
                start = f"let {line.label} =" if line.kind == "let" else line.kind
                yield Mutation(result, kind, line, f"{start} {show_node(changed)}", edited)


def _changes(node: Node) -> Iterator[tuple[str, Node]]:
    """The node with one change, at its root or below."""
    if node.kind == "number":
        yield from (("constant", replace(node, text=text)) for text in _neighbours(Decimal(node.text)))
    elif node.kind in _SIGNS:
        yield "sign", replace(node, kind=_SIGNS[node.kind])
    elif node.kind in ("compare", "bound"):
        relations = node.text.split()
        for place, relation in enumerate(relations):
            for other in _RELATIONS[relation]:
                yield (
                    "direction",
                    replace(node, text=" ".join([*relations[:place], other, *relations[place + 1 :]])),
                )
    for place, child in enumerate(node.children):
        for kind, changed in _changes(child):
            yield kind, replace(node, children=(*node.children[:place], changed, *node.children[place + 1 :]))


def _neighbours(value: Decimal) -> list[str]:
    """One number on each side. Whole numbers stay whole, as they may be exponents or indices."""
    if value == value.to_integral_value():
        near = [_EXACT.add(value, 1), _EXACT.subtract(value, 1)]
    else:
        near = [_EXACT.multiply(value, 2), _EXACT.divide(value, 2)]
    return [f"{number:f}" for number in near if number >= 0]
