"""Hypotheses as sentences: `Let n >= 1 be an integer and delta in (0, 1]. Suppose that ...`

They keep their order. A bound joins the phrase that introduces its variable only if it comes right after,
and names nothing that is yet to be introduced. tests/report/test_statements.py reads the sentences back.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from pacsym.syntax.trees import Node, free_names, ungrouped

from .document import Text
from .writer import Writer, enumerated

_REAL, _NAT, _INT, _PROP = (Node("sort_name", name) for name in ("real", "nat", "int", "prop"))
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_FAMILIES = {
    "dist": ("a distribution on ", "distributions on "),
    "sample": ("a sequence in ", "sequences in "),
}


@dataclass(frozen=True)
class _Variables:
    """Names that are introduced together. `low` and `high` are `bound` nodes."""

    names: tuple[Node, ...]
    sort: Node
    low: Node | None = None
    high: Node | None = None

    def restricted(self, node: Node, new: Set[str]) -> _Variables | None:
        """With the hypothesis as well, if all that it does is to give the name a bound that it lacks."""
        if self.sort not in (_REAL, _NAT, _INT) or node.kind != "compare":
            return None
        (name,), low, high = self.names, self.low, self.high
        for relation, (left, right) in zip(node.text.split(), pairwise(node.children), strict=True):
            if relation not in _MIRRORED or name not in (left, right):
                return None
            bound = (
                Node("bound", relation, (right,))
                if left == name
                else Node("bound", _MIRRORED[relation], (left,))
            )
            if _names(bound) & {name.text, *new} or (low if ">" in bound.text else high):
                return None
            low, high = (bound, high) if ">" in bound.text else (low, bound)
        # A natural number is called an integer, so its lower bound must show that it is not negative.
        if self.sort == _NAT and low and low.children[0].kind != "number":
            return None
        return replace(self, low=low, high=high)


def _names(node: Node) -> set[str]:
    return {name.text for name in free_names(node)}


def _introduced(node: Node, new: Set[str]) -> _Variables | None:
    """The variable that a hypothesis such as `c > 0` or `k in 1..n` brings in, if it says no more."""
    if len(found := _names(node) & new) != 1:
        return None
    name = Node("name", found.pop())
    if node.kind == "member" and node.children[0] == name and name.text not in _names(node.children[1]):
        return _Variables((name,), node.children[1])
    return _Variables((name,), _REAL).restricted(node, new)


def _gathered(nodes: Iterable[Node], new: Set[str]) -> list[_Variables | Node]:
    """The hypotheses, with each variable's bounds beside it. The `new` names are yet to be introduced."""
    items: list[_Variables | Node] = []
    for node in map(ungrouped, nodes):
        if node.kind == "declaration":
            items += [_Variables((name,), node.children[-1]) for name in node.children[:-1]]
        elif items and isinstance(items[-1], _Variables) and (narrower := items[-1].restricted(node, new)):
            items[-1] = narrower
        else:
            items.append(_introduced(node, new) or node)
        new = new - _names(node)
    return items


def _phrase(variables: _Variables, writer: Writer) -> tuple[Text, Text]:
    """What comes before `be`, and what comes after it, if anything."""
    names, sort, low, high = variables.names, variables.sort, variables.low, variables.high
    subject, many = Node("binders", "", names), len(names) > 1
    if sort.kind == "sort_apply":
        return (writer.inline(subject),), (_FAMILIES[sort.text][many], writer.inline(sort.children[0]))
    if sort == _PROP:
        return (writer.inline(subject),), ("statements" if many else "a statement",)
    noun: Text = ("integers" if many else "an integer",) if sort in (_NAT, _INT) else ()
    low = low or (Node("bound", ">=", (Node("number", "0"),)) if sort == _NAT else None)
    if low and high:
        brackets = ("[" if "=" in low.text else "(") + ("]" if "=" in high.text else ")")
        sort = Node("interval", brackets, (*low.children, *high.children))
        noun = (*noun, " in ", writer.inline(sort)) if noun else ()
    elif bound := low or high:
        return (writer.inline(Node("compare", bound.text, (subject, *bound.children))),), noun
    return (writer.inline(subject if noun else Node("declaration", "", (*names, sort))),), noun


def _let(items: Sequence[_Variables], writer: Writer) -> Text:
    phrases: list[Text] = []
    before: Text = ()
    for alike, group in groupby(items, key=lambda item: replace(item, names=())):
        subject, noun = _phrase(replace(alike, names=tuple(item.names[0] for item in group)), writer)
        phrases.append((*subject, " " if before else " be ", *noun) if noun else subject)
        before = noun
    return "Let ", *enumerated(phrases), "."


def _suppose(nodes: Sequence[Node], writer: Writer) -> Text:
    """Unless all are plain relations, each has its own `that`, which ends the reach of the one before."""
    formulas: list[Text] = [(writer.inline(node),) for node in nodes]
    if all(node.kind in ("compare", "member", "call") for node in nodes):
        return "Suppose that ", *enumerated(formulas), "."
    return "Suppose ", *enumerated([("that ", *formula) for formula in formulas], ", and "), "."


def sentences(nodes: Iterable[Node], new: Set[str], writer: Writer) -> list[Text]:
    """`new` are the variables that nothing before these hypotheses has named."""
    said: list[Text] = []
    for _, group in groupby(_gathered(nodes, new), key=type):
        run = list(group)
        variables = [item for item in run if isinstance(item, _Variables)]
        formulas = [item for item in run if isinstance(item, Node)]
        said.append(_let(variables, writer) if variables else _suppose(formulas, writer))
    return said
