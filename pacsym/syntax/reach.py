"""How far a binder or an operator reaches, where a reader could take it otherwise.

Text whose readings differ and that no convention settles is refused. The rest is printed with brackets.
"""

from collections.abc import Iterator
from dataclasses import replace

from pacsym.errors import InputError

from .trees import DRAWING, Node, bound_by, free_names, ungrouped

#: Operators whose body reaches over products and quotients, and how they are written.
_BIG = {"expect": "E", "variance": "Var", "sum": "sum", "prod": "prod", "sup": "sup", "inf": "inf"}
_QUANTIFIERS = ("forall", "exists", "almost_surely", "with_probability", "next_draw")
_CONNECTIVES = ("and", "or", "implies", "iff")
_SIGNS = ("add", "sub")


def _mentions(node: Node, names: set[str]) -> bool:
    return any(name.text in names for name in free_names(node))


def _last_parts(node: Node) -> Iterator[Node]:
    """A term, what it ends in, and so on inwards up to a bracket."""
    yield node
    if node.kind in (*_BIG, *_SIGNS, "mul", "div", "neg"):
        yield from _last_parts(node.children[-1])


def _open_operators(node: Node) -> list[Node]:
    """The operators whose bodies end only because the term does."""
    return [part for part in _last_parts(node) if part.kind in _BIG]


def loose_factors(operator: Node) -> Iterator[Node]:
    """The factors at the end of its body that could as well stand after the operator."""
    bound: set[str] = set()
    for part in _last_parts(operator):
        bound |= bound_by(part)
        while part.kind in ("mul", "div") and not _mentions(part.children[1], bound):
            yield part.children[1]
            part = part.children[0]


def ends_loosely(node: Node) -> bool:
    """Whether a quantifier's body ends in a statement that could as well stand after it."""
    if node.kind not in _QUANTIFIERS:
        return False
    body = ungrouped(node.children[-1])
    return body.kind in _CONNECTIVES and not _mentions(body.children[1], bound_by(node))


def unclear_factor(operator: Node, factor: Node) -> InputError:
    word = _BIG[operator.kind]
    remedy = f"Add brackets: `{word}[...] (a * b)`, or `({word}[...] a) * b`."
    return InputError(f"it is unclear whether `{word}` reaches over this factor", factor.position, remedy)


def require_one_reading(node: Node) -> None:
    """Its children have passed. A factor after `sup` is judged where its sign is known."""
    if node.kind == "implies" and node.children[1].kind == "iff":
        remedy = "Add brackets: `(A => B) <=> C`, or `A => (B <=> C)`."
        raise InputError("it is unclear whether `=>` or `<=>` binds tighter", node.position, remedy)
    divisors = _open_operators(node.children[1]) if node.kind == "div" else []
    for operator in [node] if node.kind in ("prod", "variance") else divisors[:1]:
        for factor in loose_factors(operator):
            raise unclear_factor(operator, factor)
    for operator in _open_operators(node.children[0]) if node.kind in _SIGNS else ():
        for name in (name for name in free_names(node.children[1]) if name.text in bound_by(operator)):
            word = _BIG[operator.kind]
            cause = f"this `{name.text}` is outside the reach of `{word}`, which ends at `+` or `-`"
            remedy = f"Add brackets: `{word}[...] (a + b)`, or `({word}[...] a) + b`."
            raise InputError(cause, name.position, remedy)


def bracketed(node: Node) -> Node:
    """The node with brackets wherever only precedence says what it means."""
    children = [bracketed(child) for child in node.children]
    for place, child in enumerate(children):
        if _rests_on_precedence(replace(node, children=tuple(children)), place):
            children[place] = Node("group", "", (child,), child.position)
    return replace(node, children=tuple(children))


def _rests_on_precedence(node: Node, place: int) -> bool:
    child, is_last = node.children[place], place == len(node.children) - 1
    if node.kind in _BIG:
        is_power = child.kind == "pow" and child.children[0].kind == "group" and node.kind in DRAWING
        return is_last and (is_power or any(loose_factors(node)))
    if node.kind in _SIGNS and not is_last:  # A constant may pass through a mean or a supremum.
        operators = _open_operators(child)
        bare = [child, child.children[1]] if child.kind == "add" else [child]
        return any(o.kind in ("sum", "prod", "variance") or operators[0] not in bare for o in operators)
    if node.kind in _QUANTIFIERS:
        return is_last and child.kind != "group" and ends_loosely(node)
    if node.kind in _CONNECTIVES:
        mixed = {("or", "and"), ("implies", "implies"), ("implies", "iff")}
        return (node.kind, child.kind) in mixed or (child.kind == "not" and not is_last)
    return node.kind == child.kind == "pow" and is_last
