"""Which names take their argument as a subscript: `S_i` for `S(i)`.

A subscript means what the brackets meant, so this choice changes only the look. It is made once for a
result and its proof, where a name then has one look.
"""

from collections.abc import Iterator, Mapping, Sequence

from pacsym.printing.latex_names import latex_name, placeholders
from pacsym.printing.latex_subset import SPACES, Tex, read
from pacsym.syntax.trees import DRAWING, Line, Node, bound_by, ungrouped

_SCRIPTS = ("_", "^", "_^")


def _ranges(parts: Sequence[Node]) -> Iterator[tuple[str, Node]]:
    """Each name that is given a sort, a set or a law, with that."""
    for part in parts:
        if part.kind in ("declaration", "member"):
            yield from ((name.text, part.children[-1]) for name in part.children[:-1] if name.kind == "name")
        elif part.kind in DRAWING:
            yield part.text, ungrouped(part.children[0])
        elif part.kind == "binder" and part.children:
            limit = part.children[0]
            yield part.text, limit.children[0] if limit.kind in ("annotation", "drawn") else limit


def _holds_integers(node: Node) -> bool:
    return node.kind == "range" or node.text in ("nat", "int")


def _holds_sequences(node: Node) -> bool:
    if node.kind == "sort_function":
        return _holds_integers(node.children[0])
    if node.kind == "call":
        return node.children[0].text in ("process", "independent")
    return node.kind in ("pow", "sort_vector") or (node.kind, node.text) == ("sort_apply", "sample")


def _is_index(node: Node, integers: set[str]) -> bool:
    if node.kind in ("add", "sub", "mul", "group"):
        return all(_is_index(child, integers) for child in node.children)
    return node.text.isdigit() or (node.kind == "name" and node.text in integers)


def _letters(tex: Tex) -> str:
    """What it prints on the line: without scripts, spaces, and fonts that a reader could miss."""
    if tex.name in _SCRIPTS:
        return _letters(tex.arguments[0])
    is_blank = tex.name in ("{", r"\mathrm", r"\mathit", r"\operatorname", *SPACES)
    return ("" if is_blank else tex.name.replace("wide", "")) + "".join(map(_letters, tex.arguments))


def _subscripted(tex: Tex) -> Iterator[str]:
    """The letters in it that bear a subscript."""
    if tex.name in ("_", "_^"):
        yield _letters(tex)
    for argument in tex.arguments:
        yield from _subscripted(argument)


def _clear(candidates: set[str], names: set[str], notation: Mapping[str, str]) -> frozenset[str]:
    """`S(1)` keeps its brackets beside a name such as `S_1`, and notation with `#1` keeps its own form."""
    looks = {name: read(notation.get(name) or latex_name(name)) for name in names}
    taken = {name: set(_subscripted(look)) for name, look in looks.items()}
    return frozenset(
        name
        for name in candidates
        if not placeholders(notation.get(name, ""))
        and (taken[name] or not any(_letters(looks[name]) in letters for letters in taken.values()))
    )


def sequences(lines: Sequence[Line], notation: Mapping[str, str]) -> frozenset[str]:
    """Samples, vectors, and the variables that these lines apply to nothing but indices."""
    every = [line for top in lines for line in top.walk()]
    parts = [part for line in every for node in (*line.nodes, *line.reasons) for part in node.walk()]
    ranges = list(_ranges(parts))
    integers = {name for name, limit in ranges if _holds_integers(limit)}
    integers |= {part.text for part in parts if part.kind in ("sum", "prod")}
    declared = {name for name, limit in ranges if _holds_sequences(limit)}
    variables = {name for name, _ in ranges} | {part.text for part in parts if part.kind == "binder"}
    variables |= {line.label for line in every if line.kind == "let"}
    uses: dict[str, list[tuple[Node, ...]]] = {}
    for head, *arguments in (part.children for part in parts if part.kind == "call"):
        if head.kind == "name" and head.text in variables:
            uses.setdefault(head.text, []).append(tuple(arguments))

    def is_sequence(name: str) -> bool:
        indices = [index for index, *_ in uses[name]]
        runs = all(_is_index(i, integers) for i in indices) and any(i.text in integers for i in indices)
        return all(len(arguments) == 1 for arguments in uses[name]) and (name in declared or runs)

    names = {part.text for part in parts if part.kind in ("name", "assignment")}
    return _clear(set(filter(is_sequence, uses)), names.union(variables, *map(bound_by, parts)), notation)
