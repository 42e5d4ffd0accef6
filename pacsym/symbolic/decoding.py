"""From SymPy's arithmetic to syntax trees, written as a person would. No string reaches SymPy's parser."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

import sympy
from sympy import Basic

from pacsym.errors import InputError, Position
from pacsym.syntax.limits import MAX_DIGITS, MAX_NESTING, MAX_TERM_SIZE
from pacsym.syntax.spelling import SHADOWABLE
from pacsym.syntax.tokens import FUNCTIONS, tokenise
from pacsym.syntax.trees import Node

from .functions import IN_ORDER, kl

#: SymPy's class for each function of arithmetic.
SYMPY_FUNCTIONS: Mapping[str, Any] = {
    "exp": sympy.exp, "log": sympy.log, "abs": sympy.Abs, "min": sympy.Min, "max": sympy.Max,
    "floor": sympy.floor, "ceil": sympy.ceiling, "cosh": sympy.cosh, "sinh": sympy.sinh, "tanh": sympy.tanh,
    "kl": kl,
}  # fmt: skip
_NAMES = {own: name for name, f in SYMPY_FUNCTIONS.items() for own in (f, IN_ORDER.get(f, f))}
_NAMES[sympy.Function("kl")] = "kl"
_SIGNS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}


class Decoder:
    def __init__(self, position: Position) -> None:
        self.position, self.size, self.depth = position, 0, 0

    def node(self, kind: str, *children: Node, text: str = "") -> Node:
        return Node(kind, text, children, self.position)

    def call(self, name: str, *arguments: Node) -> Node:
        return self.node("call", self.node("name", text=name), *arguments)

    def joined(self, kind: str, parts: Sequence[Node]) -> Node:
        return reduce(lambda left, right: self.node(kind, left, right), parts)

    def read(self, value: Any) -> Node:
        self.size, self.depth = self.size + 1, self.depth + 1
        if self.depth > MAX_NESTING or self.size > MAX_TERM_SIZE:
            raise InputError("the expression is too large", self.position, "Split it.")
        node = self.any(value)
        self.depth -= 1
        return node

    def any(self, value: Any) -> Node:
        if value.is_Symbol:
            return self.node("name", text=self.name(value))
        if value is sympy.E or value is sympy.pi:
            return self.node("name", text="e" if value is sympy.E else "pi")
        if value.is_Float:
            remedy = "Write an exact number, such as `Rational(1, 10)`, or give the claim as text."
            raise InputError(f"{value} is a floating-point number", self.position, remedy)
        if value.is_Rational:
            return self.rational(value)
        if value.is_Add or value.is_Mul or value.is_Pow:
            return (self.sum if value.is_Add else self.product if value.is_Mul else self.power)(value)
        name = _NAMES.get(value.func)
        if name is None or FUNCTIONS[name] not in (0, len(value.args)):
            remedy = f"The functions are {', '.join(FUNCTIONS)}; `kl` is `sympy.Function('kl')`."
            raise InputError(
                f"SymPy's `{type(value).__name__}` cannot stand in a claim", self.position, remedy
            )
        return self.call(name, *map(self.read, value.args))

    def power(self, value: Any) -> Node:
        if value.exp is sympy.S.Half:
            return self.call("sqrt", self.read(value.base))
        if value.exp is sympy.S.NegativeOne:
            return self.node("div", self.node("number", text="1"), self.read(value.base))
        return self.node("pow", *map(self.read, value.args))

    def sum(self, value: Any) -> Node:
        """SymPy has no differences: put them back."""
        first, *rest = sorted(value.args, key=lambda term: bool(term.as_coeff_Mul()[0].is_negative))
        node = self.read(first)
        for term in rest:
            is_less = term.as_coeff_Mul()[0].is_negative
            node = self.node(
                "sub" if is_less else "add", node, self.read(_opposite(term) if is_less else term)
            )
        return node

    def product(self, value: Any) -> Node:
        """Nor has it quotients."""
        if value.as_coeff_Mul()[0].is_negative:
            return self.node("neg", self.read(_opposite(value)))
        above, below = list[Any](), list[Any]()
        for factor in value.args:
            if factor.is_Rational:
                above += [sympy.Integer(factor.p)] * (factor.p != 1)
                below += [sympy.Integer(factor.q)] * (factor.q != 1)
            elif factor.is_Pow and factor.exp.is_Rational and factor.exp.is_negative:
                below.append(
                    factor.base if factor.exp == -1 else sympy.Pow(factor.base, -factor.exp, evaluate=False)
                )
            else:
                above.append(factor)
        top = self.joined("mul", [*map(self.read, above or [sympy.S.One])])
        return self.node("div", top, self.joined("mul", [*map(self.read, below)])) if below else top

    def rational(self, value: Any) -> Node:
        if max(abs(value.p), value.q) >= 10**MAX_DIGITS:
            raise InputError(f"a number may have {MAX_DIGITS:,} digits", self.position, "Give it as text.")
        top, bottom = (self.node("number", text=str(part)) for part in (abs(value.p), value.q))
        size = top if value.q == 1 else self.node("div", top, bottom)
        return self.node("neg", size) if value.p < 0 else size

    def name(self, symbol: Any) -> str:
        tokens = tokenise(symbol.name, self.position.file)
        if [token.kind for token in tokens] != ["name", "end"] or tokens[0].text in SHADOWABLE:
            remedy = "Rename the symbol. The constants are `sympy.E` and `sympy.pi`."
            raise InputError(f"{symbol.name!r} cannot name a variable", self.position, remedy)
        return tokens[0].text


def _opposite(term: Any) -> Any:
    """With nothing else evaluated."""
    coefficient, *rest = sympy.Mul.make_args(term)
    return sympy.Mul(*[-coefficient] * (coefficient != -1), *rest, evaluate=False)


def from_sympy(relation: object, position: Position) -> Node:
    """The tree of a SymPy relational, as SymPy holds it: `x/x` has already become 1."""
    if isinstance(relation, bool) or relation is sympy.true or relation is sympy.false:
        remedy = "Build it with `evaluate=False`, as in `Le(a, b, evaluate=False)`, or give it as text."
        raise InputError(f"this was already evaluated to {relation}, unchecked", position, remedy)
    if not isinstance(relation, sympy.Rel):
        cause = f"this is of type {type(relation).__name__}, not a relation"
        raise InputError(cause, position, "Give text, or one SymPy relational.")
    reader, sides = Decoder(position), (relation.lhs, relation.rhs)
    return reader.node("compare", *map(reader.read, sides), text=relation.rel_op.replace("==", "="))


def symbol_facts(relations: Sequence[Basic]) -> tuple[list[Basic], list[Basic]]:
    """What the symbols were declared to be: their signs as relations, and those that are integers."""
    symbols = sorted({s for relation in relations for s in relation.free_symbols}, key=sympy.default_sort_key)
    signs, seen = [], set()
    for symbol in symbols:
        name = Decoder(Position("")).name(symbol)
        if name in seen:
            raise InputError(f"two different symbols are named `{name}`", None, "Create each symbol once.")
        declared = [fact for fact in _SIGNS if symbol.assumptions0.get(fact)][:1]
        kept = sympy.Dummy(**dict.fromkeys(["integer" if symbol.is_integer else "real", *declared], True))
        if not symbol.assumptions0.items() <= kept.assumptions0.items():
            raise InputError(
                f"`{name}` is declared to be more than real, signed or an integer", None, "Drop that."
            )
        seen.add(name)
        signs += [sympy.Rel(symbol, 0, _SIGNS[fact], evaluate=False) for fact in declared]
    return signs, [symbol for symbol in symbols if symbol.is_integer]
