"""Simply typed terms in beta-eta normal form, as interned SymPy trees that never evaluate.

Bound variables are indices, so terms that differ only in bound names are the same object, and
substitution cannot capture.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any
from zlib import crc32

from sympy import Basic

from .memory import interned, memo
from .sorts import PROP, REAL, Refused, Sort, dist, function, match_sort, parameters, sort_variable
from .sorts import substitute_sort as _at

MAX_NUMERAL_BITS = 14_000

_A, _B = (sort_variable(name) for name in "AB")
PRIMITIVES: Mapping[str, Sort] = {
    **dict.fromkeys(("true", "false"), PROP),
    "not": function(PROP, PROP),
    **dict.fromkeys(("and", "or", "implies"), function(PROP, PROP, PROP)),
    "all": function(function(_A, PROP), PROP),
    "eq": function(_A, _A, PROP),
    "if": function(PROP, _A, _A, _A),
    **dict.fromkeys(("le", "lt"), function(REAL, REAL, PROP)),
    **dict.fromkeys(("add", "mul"), function(REAL, REAL, REAL)),
    **dict.fromkeys(("inv", "exp", "log", "sqrt"), function(REAL, REAL)),
    "pi": REAL,
    # The rules know nothing of the rest: only axioms speak of them.
    "int": function(REAL, PROP),
    **dict.fromkeys(("sum", "prod"), function(REAL, function(REAL, REAL), REAL)),
    "sup": function(function(_A, PROP), function(_A, REAL), REAL),
    "E": function(dist(_A), function(_A, REAL), REAL),
    "integrable": function(dist(_A), function(_A, REAL), PROP),
    "point": function(_A, dist(_A)),
    "coin": function(REAL, dist(PROP)),
    # An author cannot write these two names, and so stays free to define a `bind` or a `process`.
    "the bind": function(dist(_A), function(_A, dist(_B)), dist(_B)),
    "the process": function(function(REAL, function(REAL, _A), dist(_A)), REAL, dist(function(REAL, _A))),
    "pad": function(REAL, _A),
    "tilt": function(dist(_A), function(_A, REAL), dist(_A)),
    "KL": function(dist(_A), dist(_A), REAL),
    "normal": dist(REAL),
}


class Term(Basic):
    """A term. Equality is identity; `key` orders terms alike in every run."""

    sort: Sort
    head: Term  # what is applied; the term itself unless it is an `App`
    operands: tuple[Term, ...]
    op: str  # the head's name if it is a constant with exactly its arguments, else ""
    free: frozenset[Var]
    sort_variables: frozenset[Sort]
    loose: int  # bit i is set if index i is unbound
    size: int
    key: tuple[int, int]
    _recipe: tuple[Any, ...]

    __eq__ = object.__eq__
    __ne__ = object.__ne__
    __hash__ = object.__hash__

    def __new__(cls, *args: object) -> Term:
        raise Refused("build terms with var, num, const, apply and lam")

    def __setattr__(self, name: str, value: object = None) -> None:
        raise Refused("terms cannot be changed")

    __delattr__ = __setattr__

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return self._recipe

    def __call__(self, *operands: Term) -> Term:
        return apply(self, *operands)

    def __repr__(self) -> str:
        label = self._recipe[1][0]
        return f"{self.head!r}{list(self.operands)}" if self.operands else f"{label}{list(self.args) or ''}"

    __str__ = __repr__


class Var(Term):
    name: str


class Num(Term):
    value: Fraction


class Const(Term):
    """A primitive, or a defined constant. A definition is part of its constant's identity, so it
    cannot be recursive or clash with another. `domain` says where it has a value; no rule reads it.
    Both are stated at the constant's most general sort."""

    name: str
    body: Term | None
    domain: Term | None
    arity: int


class Bound(Term):
    index: int


class App(Term):
    pass


class Lam(Term):
    body: Term


def _node(cls: type, recipe: tuple[Any, ...], sort: Sort, label: str, *children: Term, **fields: Any) -> Any:
    term: Any = object.__new__(cls)
    free, sorts, loose, size = frozenset({term} if cls is Var else ()), sort.variables, 0, 1
    keys: list[object] = [crc32(f"{label}:{sort.name}".encode())]
    for child in children:
        free = free if child.free <= free else child.free if free <= child.free else child.free | free
        sorts = sorts if child.sort_variables <= sorts else child.sort_variables | sorts
        loose |= child.loose
        size += child.size
        keys.append(child.key)
    own = {"sort": sort, "head": term, "operands": (), "op": "", "size": size, "key": (size, hash((*keys,)))}
    own |= {"free": free, "sort_variables": sorts, "loose": loose >> (cls is Lam), "_recipe": recipe}
    object.__setattr__(term, "_args", children)
    object.__setattr__(term, "__dict__", own | fields)
    return term


@interned
def var(name: str, sort: Sort, /) -> Var:
    return _node(Var, (var, (name, sort)), sort, name, name=name)


def num(value: int | Fraction) -> Num:
    if type(value) not in (int, Fraction):
        raise Refused("a numeral is an int or a Fraction")
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > MAX_NUMERAL_BITS:
        raise Refused("the numeral is too long")
    return _num(value)


@interned
def _num(value: int | Fraction) -> Num:
    return _node(Num, (num, (value,)), REAL, f"#{value}", value=Fraction(value))


def const(name: str, sort: Sort | None = None) -> Const:
    """A primitive constant, at an instance of its sort."""
    return _const(name, sort or PRIMITIVES[name], None, None)


def define(name: str, body: Term, domain: Term | None = None) -> Const:
    """A new constant that stands for `body`."""
    return _const(name, body.sort, body, domain)


@interned
def _const(name: str, sort: Sort, body: Term | None, domain: Term | None) -> Const:
    if body is not None:
        if name in PRIMITIVES:
            raise Refused(f"{name} is primitive and cannot be defined")
        if body.free or body.loose or (domain and domain.free):
            raise Refused(f"the definition of {name} has a free variable")
        if not (body.sort_variables | (domain or body).sort_variables) <= body.sort.variables:
            raise Refused(f"the definition of {name} depends on a sort that its own sort does not show")
    general = PRIMITIVES[name] if body is None else body.sort
    if not match_sort(general, sort, {}):
        raise Refused(f"{name} cannot have the sort {sort}")
    arity = len(parameters(general))
    fields = {"name": name, "body": body, "domain": domain, "arity": arity, "op": "" if arity else name}
    return _node(Const, (_const, (name, sort, body, domain)), sort, name, **fields)


@interned
def _bound(index: int, sort: Sort) -> Bound:
    return _node(Bound, (_bound, (index, sort)), sort, f"@{index}", index=index, loose=1 << index)


@interned
def _app(head: Term, operands: tuple[Term, ...]) -> App:
    sort = head.sort
    for operand in operands:
        if sort.kind != "function" or sort.args[0] is not operand.sort:
            raise Refused(f"a term of sort {sort} cannot take one of sort {operand.sort}")
        sort = sort.args[1]
    op = head.name if isinstance(head, Const) and head.arity == len(operands) else ""
    return _node(
        App, (_app, (head, operands)), sort, "", head, *operands, head=head, operands=operands, op=op
    )


def _lam(sort: Sort, body: Term) -> Term:
    if body.operands and body.operands[-1] is _bound(0, sort):
        rest = apply(body.head, *body.operands[:-1])
        if not rest.loose & 1:
            return _shift(rest, 0, -1)
    return _abstraction(sort, body)


@interned
def _abstraction(sort: Sort, body: Term) -> Lam:
    return _node(Lam, (_lam, (sort, body)), function(sort, body.sort), "fn", body, body=body)


def apply(head: Term, *operands: Term) -> Term:
    while operands and isinstance(head, Lam):
        if head.sort.args[0] is not operands[0].sort:
            raise Refused(f"a term of sort {head.sort} cannot take one of sort {operands[0].sort}")
        head, operands = _fill(head.body, 0, operands[0]), operands[1:]
    return _app(head.head, head.operands + operands) if operands else head


def lam(variable: Var, body: Term) -> Term:
    """The function `variable -> body`."""
    if body.loose or not isinstance(variable, Var):
        raise Refused("a function binds a variable in a closed term")
    return _lam(variable.sort, _abstract(body, 0, variable))


def _descend(term: Term, depth: int, visit: Callable[[Term, int, Any], Term], extra: Any) -> Term:
    if isinstance(term, Lam):
        return _lam(term.sort.args[0], visit(term.body, depth + 1, extra))
    return apply(*[visit(child, depth, extra) for child in term._args])


@memo
def _shift(term: Term, depth: int, by: int) -> Term:
    if not term.loose >> depth or not by:
        return term
    return (
        _bound(term.index + by, term.sort) if isinstance(term, Bound) else _descend(term, depth, _shift, by)
    )


@memo
def _fill(term: Term, depth: int, value: Term) -> Term:
    """Put `value` for index `depth`, whose binder goes away."""
    if not term.loose >> depth:
        return term
    if isinstance(term, Bound):
        return _shift(value, 0, depth) if term.index == depth else _bound(term.index - 1, term.sort)
    return _descend(term, depth, _fill, value)


@memo
def _abstract(term: Term, depth: int, variable: Var) -> Term:
    if variable not in term.free:
        return term
    return _bound(depth, term.sort) if term is variable else _descend(term, depth, _abstract, variable)


def substitute(term: Term, values: Mapping[Var, Term]) -> Term:
    """Replace variables, all at once."""
    return _substituted(term, frozenset(values.items()))


@memo
def _substituted(term: Term, pairs: frozenset[tuple[Var, Term]]) -> Term:
    if any(value.loose or value.sort is not variable.sort for variable, value in pairs):
        raise Refused("a variable is replaced by a closed term of its own sort")
    return _put(term, 0, (frozenset(values := dict(pairs)), values))


def _put(term: Term, depth: int, work: tuple[frozenset[Var], dict[Any, Term]]) -> Term:
    variables, done = work
    if term not in done and not term.free.isdisjoint(variables):
        done[term] = _descend(term, depth, _put, work)
    return done.get(term, term)


def substitute_sorts(term: Term, sorts: Mapping[Sort, Sort]) -> Term:
    """Replace sort variables, all at once."""
    return _resort(term, frozenset((old, new) for old, new in sorts.items() if old is not new))


@memo
def _resort(term: Term, pairs: frozenset[tuple[Sort, Sort]]) -> Term:
    sorts = dict(pairs)
    if term.sort_variables.isdisjoint(sorts):
        return term
    if isinstance(term, Var):
        return var(term.name, _at(term.sort, sorts))
    if isinstance(term, Const):
        return _const(term.name, _at(term.sort, sorts), term.body, term.domain)
    if isinstance(term, Bound):
        return _bound(term.index, _at(term.sort, sorts))
    if isinstance(term, Lam):
        return _lam(_at(term.sort.args[0], sorts), _resort(term.body, pairs))
    return apply(*[_resort(child, pairs) for child in term.args])


def at_sort_of(constant: Const, general: Term) -> Term:
    """A defined constant's body or domain, at the sort that the constant has here."""
    sorts: dict[Sort, Sort] = {}
    if constant.body is None or not match_sort(constant.body.sort, constant.sort, sorts):
        raise Refused(f"{constant.name} has no definition")
    return substitute_sorts(general, sorts)
