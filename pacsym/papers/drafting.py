"""The declarations that links need, with the most general sorts under which they can be read."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from pacsym.errors import InputError
from pacsym.kernel.sorts import PROP, REAL, Sort, substitute_sort
from pacsym.language.elaborator import Elaborator
from pacsym.language.scope import Scope
from pacsym.language.sort_inference import most_general, unknown_in
from pacsym.printing.text import show_node
from pacsym.syntax.trees import Line, Node, ungrouped

_NUMBERS = ("real", "nat")


@dataclass
class Construal:
    """What is made of one formula."""

    node: Node = Node("name", "true")  # noqa: RUF009
    rivals: list[Node] = field(default_factory=list)  # the less usual readings that the page allows
    lets: list[Line] = field(default_factory=list)  # the definitions that it needs, and that are not in force
    symbols: list[str] = field(default_factory=list)  # those that nothing declares
    declared: tuple[Node, ...] = ()  # the same, with their sorts
    is_closed: bool = False  # whether it has no variable at all
    doubts: list[str] = field(default_factory=list)  # why it may say something else than is read
    fault: InputError | None = None  # why it makes no sense


def _domains(sort: Sort) -> frozenset[Sort]:
    return frozenset().union(*(part.variables for part in sort.args[:1]), *map(_domains, sort.args[1:]))


def _mostly_real(sorts: dict[str, Sort]) -> dict[str, Sort]:
    """An unknown sort is `real`, unless anything is drawn from it or defined on it."""
    domains = frozenset().union(*map(_domains, sorts.values()))
    reals = {unknown: REAL for unknown in unknown_in(sorts.values()) if unknown not in domains}
    return {name: substitute_sort(sort, reals) for name, sort in sorts.items()}


def declarations(readings: Sequence[Construal], scope: Scope) -> tuple[Node, ...]:
    """Of several readings, one that conflicts with those before it is passed over."""
    reader = Elaborator(scope)
    symbols = {name: reader.variable(name) for reading in readings for name in reading.symbols}
    for reading in readings:
        names = {**symbols}
        with suppress(InputError):
            for line in reading.lets:
                value = Node("lambda", "", line.nodes) if line.nodes[0].children else line.nodes[1]
                names[line.label] = reader.variable(line.label, reader.read(value, names)[0])
            reader.check(reading.node, PROP, names)
    taken = {space.name for term in scope.locals.values() for space in term.sort.variables}
    sorts = _mostly_real({name: reader.sorts.current(binding.sort) for name, binding in symbols.items()})
    where = readings[0].node.position
    return tuple(
        Node("declaration", "", (Node("name", name, (), where), sort), where)
        for name, sort in most_general(sorts, {*taken, *symbols, *scope.locals}).items()
    )


def _counts(node: Node) -> Iterator[str]:
    """The names that end a sum, or give the size of a sample."""
    for part in node.walk():
        law = ungrouped(part.children[0]) if part.kind in ("expect", "prob") else part
        if part.kind in ("sum", "prod") or (law is not part and law.kind == "pow"):
            yield law.children[1].text


def _vectors(node: Node, is_vector: bool = False) -> Iterator[tuple[str, int]]:
    """The names in a norm or an inner product that are vectors, each with its number of indices."""
    if is_vector and node.kind in ("name", "call"):
        yield (node.children[0].text, len(node.children) - 1) if node.children else (node.text, 0)
    linear = {"mul": node.children[1:], "div": node.children[:1], "call": ()}.get(node.kind, node.children)
    for child in node.children:
        yield from _vectors(child, node.kind in ("inner", "norm") or (is_vector and child in linear))


def _is_range(reading: Construal, numbers: set[str]) -> bool:
    """Whether it says of one number something like `\\lambda > 0`."""
    node = reading.node
    restricts = node.kind == "member" or (node.kind == "compare" and node.text != "=")
    is_simple = len(reading.symbols) == 1 and not reading.lets and not reading.fault
    return restricts and is_simple and any(child.text in numbers for child in node.children[:2])


def draft(readings: Sequence[Construal], remarks: Iterable[Construal], scope: Scope) -> list[str]:
    """`%pac` lines for the author to correct. The `remarks` are formulas in the text."""
    sorts = {name.text: show_node(sort) for name, sort in (d.children for d in declarations(readings, scope))}
    sorts |= {name: "nat" for r in readings for name in _counts(r.node) if sorts.get(name) == "real"}
    vectors = {
        name: "nat -> " * k + "real^d" for r in readings for name, k in _vectors(r.node) if name in sorts
    }
    sorts |= vectors | ({"d": "nat"} if vectors and "d" not in scope.locals else {})
    numbers = {name for name in sorts if sorts[name] in _NUMBERS}
    alike = groupby(sorted(sorts, key=lambda name: (name not in numbers, sorts[name])), sorts.get)
    ranges = dict.fromkeys(show_node(remark.node) for remark in remarks if _is_range(remark, numbers))
    items = [*(f"{', '.join(names)} : {sort}" for sort, names in alike), *ranges]
    return [f"%pac given {item}" for item in items]
