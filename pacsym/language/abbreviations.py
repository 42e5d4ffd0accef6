"""Recognising an author's abbreviations and bound names in a term, for printing."""

from collections.abc import Mapping

from pacsym.kernel.sorts import PROP, REAL, Sort
from pacsym.kernel.terms import Lam, Term, Var, var
from pacsym.logic.naming import name_in
from pacsym.logic.notation import lambdas


def abbreviations(names: Mapping[str, Term]) -> list[tuple[str, Term]]:
    """The names that stand for something compound, largest first."""
    return sorted(((n, t) for n, t in names.items() if t.size > 1), key=lambda pair: -pair[1].size)


def arguments_for(value: Term, term: Term) -> list[Term] | None:
    """The arguments that make `value` into `term`, if there are any."""
    body, holes = value, list[Var]()
    while body.sort is not term.sort and body.sort.kind == "function":
        holes.append(var(f"?{len(holes)}", body.sort.args[0]))
        body = body(holes[-1])
    found: dict[Term, Term | None] = dict.fromkeys(holes)
    if body.sort is not term.sort or body.head in found or body.size == 1 or not _match(body, term, found):
        return None
    arguments = [argument for argument in found.values() if argument is not None]
    return arguments if len(arguments) == len(holes) and value(*arguments) is term else None


def _match(pattern: Term, term: Term, found: dict[Term, Term | None], opened: tuple[Var, ...] = ()) -> bool:
    if pattern.sort is not term.sort or pattern.free.isdisjoint(found):
        return pattern is term
    if pattern.head in found:
        points = [x for x in pattern.operands if isinstance(x, Var) and x in opened]
        if len(points) == len(pattern.operands):
            value = lambdas(points, term)
            found[pattern.head] = found[pattern.head] or value
            return found[pattern.head] is value and value.free.isdisjoint(opened)
    if isinstance(pattern, Lam) or isinstance(term, Lam):
        x = var(f"!{len(opened)}", term.sort.args[0])
        return _match(pattern(x), term(x), found, (*opened, x))
    split = len(term.operands) - len(pattern.operands)
    if split < 0:
        return False
    parts = (term.head(*term.operands[:split]), *term.operands[split:])
    return all(
        _match(*pair, found, opened) for pair in zip((pattern.head, *pattern.operands), parts, strict=True)
    )


def bound_name(function: Term, default: str = "") -> str:
    """What the author called the variable of this function, or else a name that suits its sort."""
    name = name_in(function, or_alike=True) if function.args else ""
    return name or default or _suited(function.sort.args[0])


def _suited(sort: Sort) -> str:
    if sort.kind == "variable":
        return sort.name[0].lower() if sort.name[0].isalpha() else "x"
    if sort.kind == "function":
        return "S" if sort.args[0] is REAL and sort.args[1].kind == "variable" else "f"
    return "Q" if sort.kind == "dist" else "b" if sort is PROP else "x"
