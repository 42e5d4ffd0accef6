"""From any SymPy statement to a syntax tree. Sums and products keep the order and nesting that they have."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import sympy
from sympy import Basic, Indexed, IndexedBase
from sympy.core.function import AppliedUndef

from pacsym.errors import InputError, Position
from pacsym.syntax.spelling import SHADOWABLE
from pacsym.syntax.trees import Node

from . import binders
from .decoding import Decoder, symbol_facts
from .functions import CORE, Cases, Holds, InOrder, WholePow, library_function
from .laws import KL, Draws, FiniteLaw, core_name

_CONNECTIVES = {sympy.And: "and", sympy.Or: "or", sympy.Implies: "implies", sympy.Equivalent: "iff"}
_DRAWS = {
    binders.Expectation: "expect", binders.Probability: "prob", binders.AlmostSurely: "almost_surely",
    binders.WithProbability: "with_probability",
}  # fmt: skip
#: The text of a power that is a law, though its base may not yet be known to be one.
DRAWS = "draws"
_SETS = {sympy.Integers: "int", sympy.Naturals0: "nat"}


class FormulaDecoder(Decoder):
    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self.files: dict[str, None] = {}  # of the library, whose functions it met
        self.free: dict[str, Any] = {}  # each symbol and arbitrary function, by its name
        self._bound: dict[Basic, str] = {}
        self._taken: set[str] = set()

    def formula(self, value: Any) -> Node:
        if not isinstance(value, Basic) or value in (sympy.true, sympy.false):
            remedy = "Give a SymPy statement. If SymPy decides it, build it with `evaluate=False`."
            raise InputError(f"{value!r} is not a statement to be checked", self.position, remedy)
        self._taken |= {str(x) for x in value.free_symbols} | {
            f.func.__name__ for f in value.atoms(AppliedUndef)
        }
        return self.read(value)

    def name(self, symbol: Any) -> str:
        if symbol in self._bound:
            return self._bound[symbol]
        name = symbol.name if symbol.name in SHADOWABLE else super().name(symbol)
        if self.free.setdefault(name, symbol) != symbol:
            raise InputError(f"two different symbols are named `{name}`", None, "Create each symbol once.")
        return name

    def _inside(self, variable: Any, *parts: Any) -> tuple[str, list[Node]]:
        """A name for the variable that nothing else has, and the parts in its reach."""
        name = "x" if variable.name in SHADOWABLE else Decoder.name(self, variable)
        while name in self._taken or name in self._bound.values():
            name += "'"
        outer, self._bound = self._bound, {**self._bound, variable: name}
        nodes = [*map(self.read, parts)]
        self._bound = outer
        return name, nodes

    def _facts(self, variable: Any) -> list[Basic]:
        """What a bound symbol was declared to be."""
        signs, whole = symbol_facts(
            [variable] if variable.is_Symbol and variable.name not in SHADOWABLE else []
        )
        return [*(sympy.Contains(x, sympy.Integers, evaluate=False) for x in whole), *signs]

    def _ranged(self, kind: str, variable: Any, guards: Sequence[Basic], body: Basic) -> Node:
        conditions = [*self._facts(variable), *(guard for guard in guards if guard is not sympy.true)]
        name, (inside, *guard) = self._inside(variable, body, *conditions)
        limit = [self.node("guard", self._nested("and", guard))] if guard else []
        return self.node(kind, self.node("binders", self.node("binder", text=name), *limit), inside)

    def _nested(self, kind: str, parts: Sequence[Node]) -> Node:
        return reduce(lambda rest, part: self.node(kind, part, rest), reversed(parts))

    def any(self, value: Any) -> Node:
        if isinstance(value, IndexedBase):
            return self.node("name", text=self.name(value))
        if value is sympy.E:
            return self.call("exp", self.node("number", text="1"))
        if isinstance(value, binders.Binder | sympy.Lambda | sympy.Sum | sympy.Product):
            return self._binder(value)
        if isinstance(value, sympy.logic.boolalg.Boolean) and not value.is_Symbol:
            return self._proposition(value)
        if isinstance(value, AppliedUndef) and value.func != sympy.Function("kl"):
            return self._applied(value)
        if isinstance(value, Indexed):
            return self.node("call", *map(self.read, value.args))
        if isinstance(value, sympy.Piecewise) and value.args[-1].cond is sympy.true:
            value = binders.as_cases(value)
        if isinstance(value, Cases):
            test, *branches = map(self.read, value.args)
            return (
                self.node("indicator", test) if value.args[1:] == (1, 0) else self.node("if", test, *branches)
            )
        if isinstance(value, FiniteLaw):
            return self.read(_as_coins(value.args))
        if name := {KL: "KL", WholePow: "pow", sympy.binomial: "binom"}.get(value.func):
            return self.call(name, *map(self.read, value.args))
        return (
            self.node("pow", *map(self.read, value.args), text=DRAWS)
            if isinstance(value, Draws)
            else super().any(value)
        )

    def sum(self, value: Any) -> Node:
        node, *rest = map(self.read, value.args)
        for term in rest:
            node = (
                self.node("sub", node, *term.children) if term.kind == "neg" else self.node("add", node, term)
            )
        return node

    def product(self, value: Any) -> Node:
        (node, *rest), one = map(self.read, value.args), self.node("number", text="1")
        if value.args[0] is sympy.S.NegativeOne:
            node = self.node("neg", rest.pop(0))
        for factor in rest:
            divides = factor.kind == "div" and factor.children[0] == one and node != one
            node = self.node("div", node, factor.children[1]) if divides else self.node("mul", node, factor)
        return node

    def _applied(self, value: Any) -> Node:
        name, arguments = value.func.__name__, [*map(self.read, value.args)]
        match core_name(value), arguments:
            case "integrable", [law, function]:
                return self.node("integrable", function, law)
            case "finite_kl", _:
                return self.node("finite", self.call("KL", *arguments))
            case "convex", _:
                return self.node("convex", *arguments)
        if library := getattr(value, "library", ""):
            self.files.update({} if library == CORE else {library: None})
        elif set(value.func.default_assumptions) - set(sympy.Function("f", real=True).default_assumptions):
            raise InputError(f"`{name}` is declared to be more than real", None, "Say that in a hypothesis.")
        else:
            name = self.name(value.func)
        return self.call(name, *arguments) if arguments else self.node("name", text=name)

    def _proposition(self, value: Any) -> Node:
        if value in (sympy.true, sympy.false):
            return self.node("name", text=str(value).lower())
        if isinstance(value, sympy.Rel):
            return self.node("compare", *map(self.read, value.args), text=value.rel_op.replace("==", "="))
        if isinstance(value, sympy.Contains) and value.args[1] in _SETS:
            return self.node("member", self.read(value.args[0]), self.node("name", text=_SETS[value.args[1]]))
        if isinstance(value, Holds):
            return self.read(value.args[0])
        if isinstance(value, sympy.Not | sympy.ITE):
            return self.node("not" if isinstance(value, sympy.Not) else "if", *map(self.read, value.args))
        kind = next((kind for usual, kind in _CONNECTIVES.items() if isinstance(value, usual)), None)
        if kind is None or (kind == "iff" and len(value.args) > 2):
            raise InputError(f"SymPy's `{type(value).__name__}` cannot stand in a statement", self.position)
        return self._nested(kind, [*map(self.read, in_order(value))])

    def _binder(self, value: Any) -> Node:
        if isinstance(value, sympy.Lambda):
            first, *rest = value.variables
            return self._ranged(
                "lambda", first, [], sympy.Lambda(tuple(rest), value.expr) if rest else value.expr
            )
        if isinstance(value, sympy.Sum | sympy.Product):
            *inner, (i, low, high) = value.limits
            body = Basic.__new__(value.func, value.function, *inner) if inner else value.function
            (name, inside), kind = self._inside(i, body), "sum" if isinstance(value, sympy.Sum) else "prod"
            last = self.node("infinity") if high is sympy.oo else self.read(high)
            return self.node(kind, self.read(low), last, *inside, text=name)
        if drawn := _DRAWS.get(value.func):
            if self._facts(value.variable):
                cause = f"`{value.variable}` is drawn, and so cannot be declared signed or whole"
                raise InputError(cause, self.position, "Say that in a hypothesis.")
            name, inside = self._inside(value.variable, value.body)
            return self.node(drawn, *map(self.read, value.args[1:-1]), *inside, text=name)
        kind = {binders.ForAll: "forall", binders.Exists: "exists", binders.Supremum: "sup"}[value.func]
        return self._ranged(kind, value.variable, value.args[1:-1], value.body)


def in_order(value: Any) -> Sequence[Basic]:
    """Where SymPy has sorted the parts, the simplest come first, as they may give the others a value."""
    is_sorted = isinstance(value, sympy.And | sympy.Or) and not isinstance(value, InOrder)
    return (
        sorted(value.args, key=lambda part: len([*sympy.preorder_traversal(part)]))
        if is_sorted
        else value.args
    )


def _as_coins(atoms: Sequence[Any]) -> Basic:
    """Toss a coin for the first value, and if it fails, go on with the rest."""
    (x, mass), *rest = (atom for atom in atoms if atom[1] != 0)
    point, heads = library_function("point")(x), sympy.Dummy("b")
    if not rest:
        return point
    others = _as_coins([(y, chance / (1 - mass)) for y, chance in rest])
    if core_name(others) == "point":
        return library_function("map")(
            library_function("coin")(mass), sympy.Lambda(heads, Cases(heads, x, *others.args))
        )
    return library_function("bind")(
        library_function("coin")(mass), sympy.Lambda(heads, Cases(heads, point, others))
    )
