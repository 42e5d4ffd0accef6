"""Names that a reader could take for one another: by a slip of the hand, or in an author's notation."""

import re
from collections.abc import Iterable, Mapping

from pacsym.printing.latex_names import latex_name, placeholders
from pacsym.syntax.spelling import GREEK, stem
from pacsym.syntax.trees import Node, bound_by

from .scope import Scope


def _is_one_slip(first: str, second: str) -> bool:
    """Whether one letter was added, dropped, changed, or swapped with the next."""
    same = next((k for k, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
    if same is None:
        return abs(len(first) - len(second)) == 1
    a, b = first[same:], second[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b


def are_namesakes(first: str, second: str) -> bool:
    """`esp` and `eps`, `eps` and `epsilon`, `x1` and `x_1`, `N` and `n`, or `n` and `nt`."""
    if index_of(first) != index_of(second):
        return False
    short, long = sorted(
        (name.replace("_", "").lower().removeprefix("var") or name for name in (first, second)), key=len
    )
    if short == long or (len(long) == 2 and long.isalpha() and short in long and long not in GREEK):
        return True
    if {stem(first), stem(second)} <= GREEK:
        return False
    words = sorted((stem(first).lower(), stem(second).lower()), key=len)
    if words[0] == words[1] or len(words[1]) < 3 or len(words[0]) < 2:
        return False
    return _is_one_slip(short, long) or (
        len(words[0]) > 2 and words[1] in GREEK and words[1].startswith(words[0])
    )


def index_of(name: str) -> str:
    """Names that differ in digits or primes are never taken for each other."""
    return re.sub(r"[A-Za-z_]", "", name)


def unambiguous(notation: Mapping[str, str], nodes: Iterable[Node], scope: Scope) -> dict[str, str]:
    """The notation, less what would print a name of these nodes as a number, or as another of its sort."""
    parts = [part for node in nodes for part in node.walk()]
    names = {part.text for part in parts if part.kind == "name"}.union(*map(bound_by, parts))
    meanings = {**scope.constants, **scope.locals}

    def look(name: str) -> str:
        return re.sub(
            r"[{}\s]|\\[,;! ]|\\(mathit|mathrm|operatorname)", "", notation.get(name) or latex_name(name)
        )

    def are_alike(one: str, other: str) -> bool:
        sorts = {meanings[name].sort for name in (one, other) if name in meanings}
        if one not in meanings or other not in meanings:  # A bound variable is taken for any value.
            return all(sort.kind != "function" for sort in sorts)
        return len(sorts) == 1

    def misleads(name: str) -> bool:
        others = (other for other in {*names, *scope.constants} - {name} if look(other) == look(name))
        is_number = not re.search(r"[^\W\d_]", look(name).replace("\\frac", "")) and not placeholders(
            look(name)
        )
        return is_number or any(are_alike(name, other) for other in others)

    return {name: text for name, text in notation.items() if name not in names or not misleads(name)}
