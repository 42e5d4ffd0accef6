"""The range that a variable takes from the functions that are applied to it."""

from collections.abc import Iterator, Sequence

from pacsym.errors import InputError
from pacsym.kernel.formulas import TRUE, conjunction, is_int
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var
from pacsym.logic.notation import WITHIN, call, conjuncts, fresh_for, heads
from pacsym.syntax.trees import Node

from .marks import IMPLIED, READ_AS, plain


def domain(term: Term, variables: Sequence[Var]) -> Term:
    """That each variable lies in the domain of each function that the marked term applies to it."""
    return conjunction(
        part for x in variables for found in _domains(x, term, False) for part in conjuncts(found)
    )


def implied(binders: Sequence[Node], variables: Sequence[Var], formula: Term) -> Term:
    """The ranges that go without saying, marked. In `for all i >= 1: a(i) > 0`, `i` is an index of `a`."""
    ranges: list[Term] = []
    for binder, x in zip(binders, variables, strict=False):
        kinds = [child.kind for child in binder.children]
        found = dict.fromkeys(
            () if kinds == ["annotation"] else _domains(x, formula, kinds in ([], ["bound"]))
        )
        if len(found) > 1:
            cause = f"the functions that are applied to `{binder.text}` have different domains"
            raise InputError(cause, binder.position, f"Give its range: `{binder.text} in ...`.")
        ranges += found
    condition = conjunction(part for found in ranges for part in conjuncts(found))
    return TRUE if condition is TRUE else call(IMPLIED, condition, formula)


def _domains(x: Var, term: Term, is_open: bool) -> Iterator[Term]:
    """Behind a condition on `x`, only an index takes a domain, and only if its range `is_open`."""
    if x not in term.free or WITHIN.name not in heads(term):
        return
    if term.sort.kind == "function":
        y = fresh_for(term)
        yield from (found for found in _domains(x, term(y), is_open) if y not in found.free)
        return
    parts = list(term.operands[: 1 if term.op == IMPLIED.name else None])
    if term.op == WITHIN.name and x in plain(parts[1]).operands and x in parts[0].free:
        yield parts[0]
    if term.op == READ_AS.name:
        parts = parts[1:]
    elif term.op in ("if", "or"):
        parts = parts[:1]
    elif term.op in ("and", "implies") and x in parts[0].free:
        later = parts.pop()
        if is_open and x.sort is REAL and is_int(x) not in conjuncts(plain(parts[0])):
            yield from (found for found in _domains(x, later, is_open) if is_int(x) in conjuncts(found))
    for part in parts:
        yield from _domains(x, part, is_open)
