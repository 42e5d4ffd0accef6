"""Between ordinary SymPy expressions and our own trees. No string ever reaches SymPy's parser."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce
from typing import Any

import sympy
from sympy import Basic

from pacsym.errors import InputError, Position
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Num, Term, Var
from pacsym.logic.notation import unfolded
from pacsym.syntax.limits import MAX_DIGITS, MAX_NESTING, MAX_TERM_SIZE
from pacsym.syntax.spelling import SHADOWABLE
from pacsym.syntax.tokens import FUNCTIONS, tokenise
from pacsym.syntax.trees import Node

_FUNCTIONS: Mapping[str, Any] = {
    "exp": sympy.exp, "log": sympy.log, "abs": sympy.Abs, "min": sympy.Min, "max": sympy.Max,
    "floor": sympy.floor, "ceil": sympy.ceiling, "cosh": sympy.cosh, "sinh": sympy.sinh, "tanh": sympy.tanh,
    "kl": sympy.Function("kl"),
}  # fmt: skip
_NAMES = {function: name for name, function in _FUNCTIONS.items()}
_BUILDERS: Mapping[str, Callable[..., Basic]] = {
    **{name: function for name, function in _FUNCTIONS.items() if name != "kl"},
    "add": sympy.Add, "mul": sympy.Mul, "inv": lambda x: 1 / x, "sqrt": sympy.sqrt, "pow": sympy.Pow,
    "rpow": sympy.Pow, "pi": lambda: sympy.pi, "true": lambda: sympy.true, "false": lambda: sympy.false,
    "and": sympy.And, "or": sympy.Or, "not": sympy.Not, "implies": sympy.Implies,
    "le": lambda a, b: sympy.Le(a, b, evaluate=False), "lt": lambda a, b: sympy.Lt(a, b, evaluate=False),
    "eq": lambda a, b: sympy.Eq(a, b, evaluate=False),
    "if": lambda test, then, otherwise: sympy.Piecewise((then, test), (otherwise, True)),
    "int": lambda x: sympy.Contains(x, sympy.Integers),
}  # fmt: skip
_SIGNS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}


class _SympyReader:
    def __init__(self, position: Position) -> None:
        self.position, self.size = position, 0

    def node(self, kind: str, *children: Node, text: str = "") -> Node:
        return Node(kind, text, children, self.position)

    def call(self, name: str, *arguments: Node) -> Node:
        return self.node("call", self.node("name", text=name), *arguments)

    def read(self, value: Any, depth: int = 0) -> Node:
        self.size += 1
        if depth > MAX_NESTING or self.size > MAX_TERM_SIZE:
            raise InputError("the expression is too large", self.position, "Split it.")
        if value.is_Symbol:
            return self.node("name", text=self.name(value))
        if value is sympy.E or value is sympy.pi:
            return self.node("name", text="e" if value is sympy.E else "pi")
        if value.is_Float:
            remedy = "Write an exact number, such as `Rational(1, 10)`, or give the claim as text."
            raise InputError(f"{value} is a floating-point number", self.position, remedy)
        if value.is_Rational:
            return self.rational(value)
        if value.is_Pow and value.exp is sympy.S.Half:
            return self.call("sqrt", self.read(value.base, depth + 1))
        if value.is_Pow and value.exp is sympy.S.NegativeOne:
            return self.node("div", self.node("number", text="1"), self.read(value.base, depth + 1))
        parts = [self.read(part, depth + 1) for part in value.args]
        if value.is_Add or value.is_Mul or value.is_Pow:
            kind = "add" if value.is_Add else "mul" if value.is_Mul else "pow"
            return reduce(lambda left, right: self.join(kind, left, right), parts)
        name = _NAMES.get(value.func)
        if name is None or FUNCTIONS[name] not in (0, len(parts)):
            remedy = f"The functions are {', '.join(FUNCTIONS)}; `kl` is `sympy.Function('kl')`."
            raise InputError(
                f"SymPy's `{type(value).__name__}` cannot stand in a claim", self.position, remedy
            )
        return self.call(name, *parts)

    def join(self, kind: str, left: Node, right: Node) -> Node:
        """SymPy has no differences or quotients: put them back."""
        one = self.node("number", text="1")
        if kind == "mul" and left.kind == "neg":
            rest = left.children[0]
            return self.node("neg", right if rest == one else self.join(kind, rest, right))
        if kind == "mul" and right.kind == "div" and right.children[0] == one:
            return self.node("div", left, right.children[1])
        if kind == "add" and right.kind == "neg":
            return self.node("sub", left, right.children[0])
        return self.node(kind, left, right)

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


def from_sympy(relation: object, position: Position) -> Node:
    """The tree of a SymPy relational, as SymPy holds it: `x/x` has already become 1."""
    if isinstance(relation, bool) or relation is sympy.true or relation is sympy.false:
        remedy = "Build it with `evaluate=False`, as in `Le(a, b, evaluate=False)`, or give it as text."
        raise InputError(f"this was already evaluated to {relation}, unchecked", position, remedy)
    if not isinstance(relation, sympy.Rel):
        cause = f"this is of type {type(relation).__name__}, not a relation"
        raise InputError(cause, position, "Give text, or one SymPy relational.")
    reader, sides = _SympyReader(position), (relation.lhs, relation.rhs)
    return reader.node("compare", *map(reader.read, sides), text=relation.rel_op.replace("==", "="))


def symbol_facts(relations: Sequence[Basic]) -> tuple[list[Basic], list[Basic]]:
    """What the symbols were declared to be: their signs as relations, and those that are integers."""
    symbols = sorted({s for relation in relations for s in relation.free_symbols}, key=sympy.default_sort_key)
    signs, seen = [], set()
    for symbol in symbols:
        name = _SympyReader(Position("")).name(symbol)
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


def to_sympy(term: Term) -> Basic:
    """An ordinary SymPy expression in real symbols. SymPy simplifies it as it is built, so it may
    have a value where the term has none. Raises `ValueError` if there is no such expression."""

    @cache
    def visit(node: Term) -> Basic:
        if isinstance(node, Num):
            return sympy.Rational(node.value.numerator, node.value.denominator)
        if isinstance(node, Var) and node.sort is REAL:
            return sympy.Symbol(node.name, real=True)
        if node.op in _BUILDERS:
            return _BUILDERS[node.op](*map(visit, node.operands))
        if node.op and (body := unfolded(node)) is not None:
            return visit(body)
        raise ValueError("only arithmetic has an ordinary SymPy expression")

    return visit(term)
