"""Results that state a formula of some shape.

In a pattern, `_` stands for anything, and so does a name that is no constant, but for the same thing each
time. The terms of a sum and the factors of a product may come in any order, and an inequality either way
round, strict or not.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from pacsym.errors import InputError, Position
from pacsym.language.readback import read_back
from pacsym.language.statements import Result
from pacsym.logic.budget import Budget, Spent
from pacsym.syntax.parser import parse
from pacsym.syntax.trees import Node, bound_by

Values = Mapping[str, Node]
MAX_WORK = 20_000  # parts that are compared, for one result
_ANY = Node("name", "_")
_CONCLUDING = ("forall", "implies", "with_probability", "jointly", "next_draw", "almost_surely", "exists")
_SHOW = "  show "


def read_pattern(text: str) -> Node:
    text = " ".join(text.split())
    try:
        return _plain(parse(f"lemma pattern\n{_SHOW}{text}", "pattern")[0].body[0].nodes[0])
    except InputError as error:
        column = max((error.position or Position("")).column - len(_SHOW), 0)
        remedy = error.remedy or "Write it as in a .pac file, with `_` for any part."
        raise InputError(error.cause, Position("pattern", 0, column, text), remedy) from None


def _plain(node: Node) -> Node:
    """Without brackets. Sums and products are flat, and each comparison has two sides, the lesser first."""
    kind, parts = node.kind, [*map(_plain, node.children)]
    if kind == "group":
        return parts[0]
    if kind == "name" and node.text == "ln":
        return Node("name", "log")
    if kind in ("sub", "div"):
        parts[1] = Node("neg" if kind == "sub" else "inverse", "", (parts[1],))
        parts = parts[1:] if kind == "div" and parts[0] == Node("number", "1") else parts
        kind = "add" if kind == "sub" else "mul"
    if kind == "compare":
        kind, pairs = "and", zip(node.text.split(), pairwise(parts), strict=True)
        parts = [
            Node("le" if sign[0] in "<>" else sign, "", two[:: -1 if sign[0] == ">" else 1])
            for sign, two in pairs
        ]
    if kind not in ("add", "mul", "and"):
        return Node(kind, node.text, tuple(parts))
    flat = tuple(inner for part in parts for inner in (part.children if part.kind == kind else [part]))
    return Node(kind, "", flat) if flat[1:] else flat[0]


class _PatternMatcher:
    def __init__(self, constants: Collection[str]) -> None:
        self.constants, self.budget = constants, Budget.of_work(MAX_WORK)

    def is_free(self, pattern: Node) -> bool:
        return pattern.kind == "name" and pattern.text not in self.constants

    def matches(self, pattern: Node, node: Node, values: Values) -> Iterator[Values]:
        self.budget.spend(1)
        if pattern == _ANY or (pattern.kind == "call" and self.is_free(pattern.children[0])):
            yield values
        elif self.is_free(pattern):
            yield from [{**values, pattern.text: node}] * (values.get(pattern.text, node) == node)
        elif pattern.kind == node.kind == "binders":
            yield {**values, **_bound(pattern, node)}
        elif pattern.kind == node.kind and (pattern.text == node.text or bound_by(node)):
            values = (
                {**values, pattern.text: Node("name", node.text)} if node.text in bound_by(node) else values
            )
            if node.kind in ("add", "mul", "and", "=", "!="):
                yield from self._in_any_order(
                    sorted(pattern.children, key=self.is_free), node.children, values, node
                )
            elif len(pattern.children) == len(node.children):
                yield from self._in_order(pattern.children, node.children, values)

    def _in_order(self, patterns: Sequence[Node], nodes: Sequence[Node], values: Values) -> Iterator[Values]:
        for found in self.matches(patterns[0], nodes[0], values) if patterns else [values]:
            yield from self._in_order(patterns[1:], nodes[1:], found) if patterns else [found]

    def _in_any_order(
        self, patterns: Sequence[Node], nodes: Sequence[Node], values: Values, whole: Node
    ) -> Iterator[Values]:
        """The last pattern stands for all that is left."""
        if len(patterns) == 1 and nodes:
            rest = Node(whole.kind, "", tuple(nodes)) if nodes[1:] else nodes[0]
            yield from self.matches(patterns[0], rest, values)
        for place, node in enumerate(nodes if 1 < len(patterns) <= len(nodes) else ()):
            for found in self.matches(patterns[0], node, values):
                yield from self._in_any_order(
                    patterns[1:], [*nodes[:place], *nodes[place + 1 :]], found, whole
                )


def _bound(pattern: Node, binders: Node) -> dict[str, Node]:
    pairs = zip(pattern.children, binders.children, strict=False)
    return {ours.text: Node("name", theirs.text) for ours, theirs in pairs}


def _conclusions(node: Node) -> Iterator[Node]:
    yield node
    for part in node.children if node.kind == "and" else node.children[-1:] * (node.kind in _CONCLUDING):
        yield from _conclusions(part)


def _place(pattern: Node, result: Result, constants: Collection[str]) -> int | None:
    """0 if the result concludes it, 1 if it is a part of that, and 2 if of a hypothesis."""
    claims = [_plain(result.show.nodes[0]), *[_plain(read_back(result.claim, {}))] * bool(result.lets)]
    places = (
        (part for claim in claims for part in _conclusions(claim)),
        (part for claim in claims for part in claim.walk()),
        (part for hypothesis in result.hypotheses for part in _plain(hypothesis.node).walk()),
    )
    matcher = _PatternMatcher(constants)
    try:
        found = (any(True for part in parts for _ in matcher.matches(pattern, part, {})) for parts in places)
        return next((place for place, is_found in enumerate(found) if is_found), None)
    except Spent:
        return None


def by_shape(pattern: Node, results: Sequence[Result]) -> list[Result]:
    """Of those in the same place, the shortest statements come first, and errata last."""
    constants = {name for result in results for name in result.scope.constants if len(name) > 1}
    found = {r: place for r in results if (place := _place(pattern, r, constants | {"abs"})) is not None}
    return sorted(found, key=lambda r: (r.kind == "erratum", found[r], not r.title, r.claim.size))
