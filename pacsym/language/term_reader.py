"""From syntax to terms: names, application and arithmetic.

Reading a node gives its sort, perhaps still partly unknown, and a function that builds its term
once every sort is known. That term may have marks.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import count

from pacsym.errors import InputError, did_you_mean
from pacsym.kernel import formulas as f
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import PROP, REAL, Sort, dist, function, substitute_sort
from pacsym.kernel.terms import Const, Lam, Num, Term, Var, lam, substitute_sorts, var
from pacsym.logic import notation
from pacsym.logic.naming import note
from pacsym.logic.notation import call, conjuncts
from pacsym.syntax.limits import MAX_DEPTH, MAX_TERM_SIZE
from pacsym.syntax.trees import Node

from . import arithmetic, marks
from .marks import plain
from .scope import Scope
from .sort_inference import Unknowns, describe

Build = Callable[[], Term]
Typed = tuple[Sort, Build]

#: Operators whose operands all have one sort: that sort, the result's, and how to build it.
_PLAIN: Mapping[str, tuple[Sort, Sort, Callable[..., Term]]] = {
    "add": (REAL, REAL, arithmetic.add), "sub": (REAL, REAL, arithmetic.sub),
    "mul": (REAL, REAL, arithmetic.mul), "div": (REAL, REAL, arithmetic.div),
    "neg": (REAL, REAL, arithmetic.neg),
    "not": (PROP, PROP, f.not_), "and": (PROP, PROP, f.and_), "or": (PROP, PROP, f.or_),
    "iff": (PROP, PROP, f.eq), "indicator": (PROP, REAL, notation.indicator),
}  # fmt: skip


@dataclass(frozen=True)
class Binding:
    """A variable whose sort is still being inferred."""

    name: str
    sort: Sort
    build: Callable[[], Var]
    marked: Build | None = None  # what stands for it, if it is a function with a domain
    law: Build | None = None  # from which it is drawn


Names = Mapping[str, Binding]


class TermReader:
    """Reads the nodes of one line, which share their unknown sorts."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope  # It knows the guards around the node that is being built.
        self.sorts = Unknowns()
        self._serial = count()
        self._parameters: set[Var] = set()  # of functions, for which any term may be put later

    def variable(self, name: str, sort: Sort | None = None, free: bool = False) -> Binding:
        """A new variable. A `free` one keeps its name; a bound one gets a name that no author can write."""
        inferred, inner = sort or self.sorts.fresh(), name if free else f"{name}#{next(self._serial)}"
        return Binding(name, inferred, lambda: var(inner, self.sorts.final(inferred)))

    def check(self, node: Node, sort: Sort, names: Names) -> Build:
        found, build = self.read(node, names)
        self.require(node, found, sort)
        return build

    def require(self, node: Node, found: Sort, wanted: Sort) -> None:
        if not self.sorts.unify(found, wanted):
            found, wanted = self.sorts.current(found), self.sorts.current(wanted)
            what = f"`{node.text}`" if node.kind in ("name", "binder") else "this"
            remedy = (
                "Give it all its arguments."
                if found.kind == "function"
                else "Check the number and order of the arguments."
            )
            if found.kind == "dist" and wanted is REAL:
                remedy = "For its mean, write `E[x ~ D] ...`; for two independent draws, `D^2`."
            if found is PROP and wanted is REAL and node.kind == "name":
                remedy = (
                    "If it is a number, give it a range of its own: in `given a, b > 0` only `b` has one."
                )
            remedy = "State an equation or an inequality." if wanted is PROP and found is REAL else remedy
            raise InputError(
                f"{what} is {describe(found)}, where {describe(wanted)} is needed", node.position, remedy
            )

    def read(self, node: Node, names: Names) -> Typed:
        reader = self._plain if node.kind in _PLAIN else getattr(self, f"_{node.kind}", None)
        if reader is None:
            raise InputError(
                "this is not a formula or a term", node.position, "A list or a set cannot stand here."
            )
        sort, build = reader(node, names)

        def limited() -> Term:
            outside = self.scope
            term = build()
            self.scope = outside
            if _is_too_large(term) and _is_too_large(plain(term)):
                cause = f"written out, this has more than {MAX_TERM_SIZE:,} symbols or {MAX_DEPTH} levels"
                raise InputError(cause, node.position, "Use `define` or a lemma for its parts.")
            return term

        return sort, limited

    def _library(self, name: str, node: Node) -> Term:
        if name not in self.scope.constants:
            raise InputError(
                f"this needs `{name}`, which is not defined yet", node.position, "Move it further down."
            )
        return self.scope.constants[name]

    def _number(self, node: Node, names: Names) -> Typed:
        value = arithmetic.literal(node)
        return REAL, lambda: value

    def _name(self, node: Node, names: Names) -> Typed:
        name, scope = node.text, self.scope
        if name in names:
            return names[name].sort, names[name].marked or names[name].build
        if name in scope.locals:
            if rebound := sorted(x.name for x in scope.locals[name].free if x.name in names):
                cause = f"`{name}` depends on the outer `{rebound[0]}`, not on the one that is bound here"
                remedy = f"Make `{rebound[0]}` a parameter of `{name}`, or rename the bound variable."
                raise InputError(cause, node.position, remedy)
            return scope.locals[name].sort, lambda: scope.marked.get(name, scope.locals[name])
        if name not in scope.constants:
            known = (*names, *scope.locals, *scope.constants)
            remedy = did_you_mean(
                name, known, f"Introduce it first, with `given {name} : ...`, `let` or `fix`."
            )
            raise InputError(f"unknown name `{name}`", node.position, remedy)
        constant = scope.constants[name]
        unknown = {general: self.sorts.fresh() for general in constant.sort.variables}
        sort = substitute_sort(constant.sort, unknown)
        return sort, lambda: substitute_sorts(constant, {k: self.sorts.final(v) for k, v in unknown.items()})

    def _group(self, node: Node, names: Names) -> Typed:
        return self.read(node.children[0], names)

    def _plain(self, node: Node, names: Names) -> Typed:
        operand, result, combine = _PLAIN[node.kind]
        builds = [self.check(child, operand, names) for child in node.children]
        if node.kind == "and":
            return PROP, lambda: self._both(*builds)
        return result, lambda: combine(*(build() for build in builds))

    def _both(self, first: Build, second: Build) -> Term:
        """In `x^k = 4 and k in nat` the power is by an integer, so what needs no conditions goes first."""
        left = self._learn(first())
        right = second()
        if exponents := [term.operands[1] for term in notation.subterms(plain(left)) if term.op == "rpow"]:
            total = (part for part in conjuncts(plain(right)) if not self.scope.conditions(part))
            declarations = self._learn(f.conjunction(total))
            if any(arithmetic.is_integer(y, self.scope.integers) for y in exponents):
                return f.and_(declarations, f.and_(first(), right))
        return f.and_(left, right)

    def _abs(self, node: Node, names: Names) -> Typed:
        build = self.check(node.children[0], REAL, names)
        return REAL, lambda: self._library("abs", node)(build())

    def _call(self, node: Node, names: Names) -> Typed:
        head, *arguments = node.children
        if head.kind == "name" and head.text in ("min", "max") and len(arguments) > 2:
            rest = replace(node, children=(head, *arguments[1:]))
            return self._call(replace(node, children=(head, arguments[0], rest)), names)
        if head.text in ("norm", "inner") and head.text not in {
            *names,
            *self.scope.locals,
            *self.scope.constants,
        }:
            return self.read(replace(node, kind=head.text, children=tuple(arguments)), names)
        sort, build = self.read(head, names)
        builds: list[Build] = []
        for argument in arguments:
            parameter, result = self.sorts.fresh(), self.sorts.fresh()
            if not self.sorts.unify(sort, function(parameter, result)):
                what = f"`{head.text}`" if head.kind == "name" else "this"
                if builds:
                    raise InputError(
                        f"{what} has too many arguments", argument.position, f"It takes {len(builds)}."
                    )
                cause = f"{what} is {describe(self.sorts.current(sort))}, not a function"
                raise InputError(cause, head.position, "For a product, write `*`.")
            builds.append(self.check(argument, parameter, names))
            sort = result
        return sort, lambda: self._applied(build(), *(argument() for argument in builds))

    def _applied(self, function: Term, *arguments: Term) -> Term:
        meant = self.scope.applied(plain(function), *map(plain, arguments))
        for argument in arguments:
            ignores = isinstance(function, Lam) and not function.body.loose & 1
            function = function(argument)
            if ignores and argument.sort.kind != "function" and not isinstance(argument, Num):
                function = marks.ignoring(argument, function)
        return marks.read_as(meant, function)

    def _asserted(self, formula: Term) -> Term:
        return marks.read_as(self.scope.asserted(plain(formula)), formula)

    def _absorbed(self, formula: Term) -> Term:
        return marks.read_as(self.scope.absorbed(plain(formula)), formula)

    def _pow(self, node: Node, names: Names) -> Typed:
        sort, base = self.read(node.children[0], names)
        exponent = self.check(node.children[1], REAL, names)
        if (known := self.sorts.current(sort)).kind == "dist":
            return dist(function(REAL, known.args[0])), lambda: call(notation.IID, base(), exponent())
        self.require(node.children[0], sort, REAL)

        def build() -> Term:
            x, y = base(), exponent()
            if x is f.exp(f.ONE):
                return f.exp(y)
            negative = isinstance(x, Num) and x.value < 0  # It has no powers but those by integers.
            name = "pow" if negative or arithmetic.is_integer(plain(y), self.scope.integers) else "rpow"
            return arithmetic.literal_power(x, y) or self._library(name, node)(x, y)

        return REAL, build

    def _if(self, node: Node, names: Names) -> Typed:
        test = self.check(node.children[0], PROP, names)
        sort, then = self.read(node.children[1], names)
        otherwise = self.check(node.children[2], sort, names)
        return sort, lambda: _pointwise_if(test(), then(), otherwise())

    def _update(self, node: Node, names: Names) -> Typed:
        index, value = self.variable("j"), self.sorts.fresh()
        sort = function(index.sort, value)
        old, at, new = (
            self.check(*pair, names) for pair in zip(node.children, (sort, index.sort, value), strict=True)
        )
        return sort, lambda: self._bind(
            index, _pointwise_if(f.eq(index.build(), at()), new(), old()(index.build()))
        )

    def _bind(self, binding: Binding, body: Term) -> Term:
        result = lam(binding.build(), body)
        note(result, binding.name, overrule=True)
        return result

    def _learn(self, formula: Term) -> Term:
        self.scope = self.scope.knowing(plain(formula))
        return formula


def _is_too_large(term: Term) -> bool:
    return term.size > MAX_TERM_SIZE or _depth(term) > MAX_DEPTH


@memo
def _depth(term: Term) -> int:
    """A definition counts as deep as its body."""
    parts = [term.body] if isinstance(term, Const) and term.body is not None else term.args
    return 1 + max(map(_depth, parts), default=0)


def _pointwise_if(test: Term, then: Term, otherwise: Term) -> Term:
    """A choice between functions is made point by point, so that `if` is never applied."""
    if then.sort.kind != "function":
        return f.if_(test, then, otherwise)
    x = notation.fresh_for(then, test.free | otherwise.free)
    return lam(x, _pointwise_if(test, then(x), otherwise(x)))
