"""Sorts as written, and sorts not yet known."""

from collections.abc import Container, Iterable, Mapping
from itertools import count

from pacsym.errors import InputError, did_you_mean
from pacsym.kernel.sorts import PROP, REAL, Sort, dist, function, sort_variable, substitute_sort
from pacsym.syntax.trees import Node

_NAMED = {"real": REAL, "nat": REAL, "int": REAL, "prop": PROP}


def read_sort(node: Node) -> Sort:
    """The sort that is written. A set of numbers has the sort `real`; a capitalised name is any space."""
    if node.kind == "sort_function":
        return function(*map(read_sort, node.children))
    if node.kind == "sort_vector":
        return function(REAL, REAL)
    if node.kind == "sort_apply":
        if node.text not in ("dist", "sample"):
            raise InputError(
                f"`{node.text}` is not a way to build a sort", node.position, "Write `dist Z` or `sample Z`."
            )
        inner = read_sort(node.children[0])
        return dist(inner) if node.text == "dist" else function(REAL, inner)
    if node.kind != "sort_name":
        return REAL
    if node.text in _NAMED:
        return _NAMED[node.text]
    if not node.text[0].isupper() or node.text.lower() in _NAMED:
        remedy = did_you_mean(node.text.lower(), _NAMED, "The name of a space starts with a capital letter.")
        raise InputError(f"unknown sort `{node.text}`", node.position, remedy)
    return sort_variable(node.text)


def sort_node(sort: Sort) -> Node:
    if sort.kind == "function":
        first, rest = map(sort_node, sort.args)
        return Node(
            "sort_function", "", (first, *(rest.children if rest.kind == "sort_function" else [rest]))
        )
    return (
        Node("sort_apply", "dist", (sort_node(sort.args[0]),)) if sort.args else Node("sort_name", sort.name)
    )


def unknown_in(sorts: Iterable[Sort]) -> list[Sort]:
    return sorted({v for sort in sorts for v in sort.variables if v.name[0] == "?"}, key=str)


def most_general(sorts: Mapping[str, Sort], taken: Container[str]) -> dict[str, Node]:
    """Each unknown sort is a new space."""
    letters = (f"{letter}_{k}".removesuffix("_0") for k in count() for letter in "XYZWUV")
    new = (sort_variable(name) for name in letters if name not in taken)
    chosen = dict(zip(unknown_in(sorts.values()), new, strict=False))
    return {name: sort_node(substitute_sort(sort, chosen)) for name, sort in sorts.items()}


def describe(sort: Sort) -> str:
    if sort.kind in ("real", "prop"):
        return "a number" if sort is REAL else "a statement"
    shown = substitute_sort(sort, {v: sort_variable("_") for v in sort.variables if v.name.startswith("?")})
    if sort.kind == "dist":
        return f"a distribution (`{shown}`)"
    if sort.kind == "function" and sort.args[0] is REAL and sort.args[1].kind == "variable":
        return f"a sample (`sample {shown.args[1]}`)"
    return f"a function (`{shown}`)" if sort.kind == "function" else f"an element of `{shown}`"


class Unknowns:
    """Sort variables to be solved for. One that stays unsolved is `real`."""

    def __init__(self) -> None:
        self._numbers = count()
        self._solved: dict[Sort, Sort] = {}

    def fresh(self) -> Sort:
        return sort_variable(f"?{next(self._numbers)}")

    def current(self, sort: Sort) -> Sort:
        if not (solved := self._solved.keys() & sort.variables):
            return sort
        return substitute_sort(sort, {v: self.current(self._solved[v]) for v in solved})

    def final(self, sort: Sort) -> Sort:
        sort = self.current(sort)
        return substitute_sort(sort, {v: REAL for v in sort.variables if v.name.startswith("?")})

    def unify(self, left: Sort, right: Sort) -> bool:
        left, right = self.current(left), self.current(right)
        if left is right:
            return True
        for unknown, other in ((left, right), (right, left)):
            if unknown.kind == "variable" and unknown.name.startswith("?"):
                if unknown in other.variables or len(other.name) > 1000:
                    return False
                self._solved[unknown] = other
                return True
        return left.kind == right.kind != "variable" and all(map(self.unify, left.args, right.args))
