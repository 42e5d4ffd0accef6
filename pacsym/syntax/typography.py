"""Signs and spacing that suggest another meaning than the grammar gives them."""

import re

from pacsym.errors import InputError

from .trees import Node


def _typed(node: Node, start: int, length: int = 1) -> str:
    """The characters of the file, from so far after the node's beginning."""
    place = node.position.column - 1 + start
    return node.position.source[max(place, 0) : place + length]


def _last_factor(node: Node) -> Node:
    return _last_factor(node.children[-1]) if node.kind in ("mul", "div", "neg") else node


def _is_root(node: Node) -> bool:
    return node.kind == "call" and _typed(node, 0) == "√"


def _is_bare_root(node: Node) -> bool:
    return _is_root(node) and _typed(node, 1, 100).lstrip()[:1] != "("


def _require_clear_root(node: Node) -> None:
    """In print, a bar shows how far a root reaches."""
    raised = node.kind == "pow" and _is_root(node.children[0])
    divided = node.kind == "div" and _is_bare_root(_last_factor(node.children[0]))
    if raised or divided or (_is_bare_root(node) and node.children[1].kind == "pow"):
        remedy = "Write `sqrt(x^2)` or `sqrt(x)^2`, and `sqrt(x / 2)` or `sqrt(x) / 2`."
        raise InputError("it is unclear how far `√` reaches", node.position, remedy)


def _require_clear_exponent(node: Node) -> None:
    """`n^1/2` and `e^-x/2`. A square that is halved, as in `x^2/2`, is meant as it is read."""
    power = _last_factor(node.children[0]) if node.kind == "div" else node
    if power is not node and power.kind == "pow" and _typed(node.children[1], -1) == "/":
        exponent = power.children[1]
        if (exponent.kind == "neg" or exponent.text == "1") and _typed(node.children[1], -2) != " ":
            remedy = "Write `x^(1/2)`, or `(x^-1) / 2`."
            raise InputError("it is unclear whether `/` is in the exponent", exponent.position, remedy)


def _require_clear_commas(node: Node) -> None:
    """Where a list may have any length, `1,000` and `0,5` could be one number or two."""
    is_extremum = node.kind == "call" and node.children[0].text in ("min", "max") and len(node.children) > 3
    items = node.children[is_extremum:] if is_extremum or node.kind == "finite_set" else ()
    is_spaced = any(_typed(item, -1) == " " for item in items[1:])
    for item in items[1:]:
        joined = re.match(r"[0-9],([0-9]+)", _typed(item, -2, 10))
        if joined and (is_spaced or len(joined[1]) == 3):
            remedy = "Write a number with no separator and a decimal point, and a space after each comma."
            raise InputError("this comma may be part of a number", item.position, remedy)


def require_clear_signs(node: Node) -> None:
    _require_clear_root(node)
    _require_clear_exponent(node)
    _require_clear_commas(node)
