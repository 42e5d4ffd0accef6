"""The syntax tree of a `.pac` file. It keeps the author's names, brackets and term order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from pacsym.errors import Position


@dataclass(frozen=True)
class Node:
    """A formula, a term, a sort or a part of a line.

    | kind | text | children |
    |---|---|---|
    | number, name | as written; Greek letters spelled out | |
    | group, abs, indicator, neg, not | | operand |
    | add, sub, mul, div, pow, and, or, implies, iff | | left, right |
    | compare | the relations, with spaces between | operands |
    | call | | function, arguments... |
    | update | | sample, index, value |
    | if | | condition, then, else |
    | tuple | | items |
    | lambda | | binders, body |
    | forall, exists, sup, inf | | binders, body |
    | expect, variance, prob, almost_surely, next_draw | the variable | distribution, body |
    | given | | event, condition; as the body of a `prob` |
    | with_probability, jointly | the variable | distribution, level, body; of `jointly`, a `next_draw` |
    | sum, prod | the index | low, high, body; a sum's `high` may be `infinity` |
    | norm, inner | | one vector, or two |
    | member | | element, set |
    | integrable | | function, distribution |
    | finite, bounded | | operand |
    | convex | | function, set |
    | interval | its brackets, such as `(]` | low, high |
    | infinity | `-`, at the lower end of an interval | |
    | range | | low, high |
    | finite_set, product_set | | items |
    | binders | | binder... and perhaps a last `guard`, whose child follows `with` |
    | binder | the name | none, or a set, a `bound`, a `drawn` (distribution) or an `annotation` (sort) |
    | bound | a relation | the other side |
    | sort_name | the name | |
    | sort_apply | `dist` or `sample` | sort |
    | sort_vector | | dimension |
    | sort_function | | arguments..., result |
    | declaration | | names..., a sort or a set |
    | citation | the name | `assignment`s (text: variable; child: value), or formulas for `cases` |
    """

    kind: str
    text: str = ""
    children: tuple[Node, ...] = ()
    position: Position = field(default=Position(""), compare=False, repr=False)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Line:
    """One logical line of a file, with the lines that belong to it.

    | kind | label | nodes | body |
    |---|---|---|---|
    | use | | names | |
    | chapter, section, prose | the text | | |
    | notation | the name | one `string` | |
    | setting | the name | `name`s (the settings that it extends) | given and let lines |
    | define | the name | binders, value, perhaps a domain | |
    | axiom, assume, theorem, lemma, erratum | the name | `string` (title), `tag`, `name` (settings) | given, let, show, model, proof |
    | given | perhaps a label | declarations and formulas, perhaps a last `string` (why it is needed) | |
    | let | the name | binders, value | |
    | model | | assignments | |
    | table | | a `string` (caption), `name`s (settings) | row and column lines |
    | row | | assignments | |
    | column | | terms | |
    | show | | formula | |
    | proof | | | steps; the last is a `qed` |
    | have | perhaps a label | formula; none if a block follows the label | links, or the steps of its proof |
    | link | the relation | right side | |
    | obtain | perhaps a label | binders, formula | |
    | fix | | binders | steps |
    | suppose, case | perhaps a label | formula | steps |
    | on | | perhaps binders; the events are its `reasons` | steps |
    | induction | the variable | names to generalise | |
    | conclude, qed | | | |

    A chain is a `have` whose formula is its first link; if it is no comparison, it is the first left side.

    A paper's result has the kind `proof`, and shows `true`. A link's last node is a `string`: how it was read,
    or else how it is written. Its steps are `given`, `let` and these:

    | kind | label | nodes | body |
    |---|---|---|---|
    | have | | formula, excuses: formulas that a counterexample must leave false too, string | |
    | granted | | formula, string | |
    | try | why it cannot be refuted | as `have` | |
    | unread | why it is not tried | as `have`, or only the string | |
    | wherever | | as `given`, but not the author's | |
    | within | | | steps, whose declarations and claims lapse after it |
    """  # noqa: E501

    kind: str
    label: str = ""
    nodes: tuple[Node, ...] = ()
    reasons: tuple[Node, ...] = ()
    body: tuple[Line, ...] = ()
    position: Position = field(default=Position(""), compare=False, repr=False)
    text: str = field(default="", compare=False)  # as written, on one line

    def walk(self) -> Iterator[Line]:
        yield self
        for line in self.body:
            yield from line.walk()

    @property
    def is_link(self) -> bool:
        """Of a line of a paper's result."""
        return self.kind in ("have", "granted", "try", "unread")

    def of_kind(self, kind: str) -> list[Node]:
        return [node for node in self.nodes if node.kind == kind]


DRAWING = ("expect", "variance", "prob", "almost_surely", "with_probability", "jointly", "next_draw")


def ungrouped(node: Node) -> Node:
    return ungrouped(node.children[0]) if node.kind == "group" else node


def put(node: Node, /, **values: Node) -> Node:
    """The tree with others for some of its names. It takes no care of binders."""
    if node.kind == "name":
        return values.get(node.text, node)
    return replace(node, children=tuple(put(child, **values) for child in node.children))


def bound_by(node: Node) -> set[str]:
    """The names that the node itself binds."""
    if node.kind in (*DRAWING, "sum", "prod"):
        return {node.text}
    binders = node.children[0].children if node.children and node.children[0].kind == "binders" else ()
    return {binder.text for binder in binders if binder.kind == "binder"}


def free_names(node: Node, applied: bool = True) -> list[Node]:
    """The names that the node does not bind. Unless `applied`, only those that are given no arguments."""
    if node.kind == "name":
        return [node]
    skipped = not applied and node.kind == "call" and node.children[0].kind == "name"
    names = [free_names(child, applied) for child in node.children[skipped:]]
    bound, outside = bound_by(node), len(names) - 1 if node.text else 0  # A law or a limit is outside.
    return [x for place, some in enumerate(names) for x in some if place < outside or x.text not in bound]


def needed(definitions: Sequence[Line], nodes: Iterable[Node]) -> list[Line]:
    """Those of the `let` or `define` lines, in order, that the nodes mention, directly or not."""
    names, kept = names_in(nodes), []
    for line in reversed(definitions):
        if line.label in names:
            names |= names_in(line.nodes)
            kept.append(line)
    return kept[::-1]


def names_in(nodes: Iterable[Node]) -> set[str]:
    return {node.text for top in nodes for node in top.walk() if node.kind == "name"}


def mentions(node: Node) -> list[Node]:
    """The variables and constants in a tree, as often as they stand there."""
    if node.kind == "name":
        return [node]
    return [name for child in node.children[node.kind == "call" :] for name in mentions(child)]
