"""Hypotheses that can be read, and are unlikely to mean what their author meant."""

from collections.abc import Collection, Iterable, Sequence

from pacsym.errors import InputError
from pacsym.kernel.terms import Var
from pacsym.syntax.trees import Line, Node, free_names

from .namesakes import are_namesakes
from .scope import Scope

_DIRECTIONS = ({"<", "<="}, {">", ">="})


def require_own_bounds(first: Node, later: Sequence[Node], scope: Scope) -> None:
    """On paper, `0 < x, y < 1` puts both variables between the two bounds."""
    second = next((node for node in later if node.kind not in ("name", "string")), None)
    if not second or not any({first.text, second.text} <= alike for alike in _DIRECTIONS):
        return
    (bound, x), y = first.children, second.children[0]
    known = {*scope.locals, *scope.constants}
    if not (x.kind == y.kind == "name" and x not in second.walk()):
        return
    names = {name.text for name in free_names(bound, applied=False)}
    if names <= scope.constants.keys() or (names <= known and known.isdisjoint({x.text, y.text})):
        cause = f"it is unclear whether both bounds hold of both `{x.text}` and `{y.text}`"
        remedy = f"Give each its bounds, as in `0 < {x.text} < 1`, or its own `given` line."
        raise InputError(cause, y.position, remedy)


def require_no_typo(
    new: Sequence[Node], variables: Sequence[Var], readers: Iterable[Line], apart: Collection[str] = ()
) -> None:
    """A hypothesis declares its `new` names, so a misspelt one would leave the right one unconstrained.

    `readers` are all the lines that might mention them. The names `apart` are not taken for the right one."""
    lines = [line for top in readers for line in top.walk()] if new else []
    items = [(line, node) for line in lines for node in (*line.nodes, *line.reasons)]
    written = [(line.kind, {name.text for name in free_names(node)}) for line, node in items]
    sorts = {x.name: x.sort for x in variables}
    for name in new:
        places = [(kind, names & sorts.keys()) for kind, names in written if name.text in names]
        if len(places) > 1 and any(place != ("given", {name.text}) for place in places):
            continue
        others = (x for x in sorts if x not in (*apart, *places[0][1]) and sorts[x] is sorts[name.text])
        for other in (other for other in others if are_namesakes(name.text, other)):
            cause = f"`{name.text}` stands nowhere else, and looks like `{other}`"
            remedy = f"Write `{other}`. If it is another variable, declare it first: `{name.text} : real`."
            raise InputError(cause, name.position, remedy)
