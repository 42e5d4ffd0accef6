"""From syntax to terms: norms and inner products. A vector of `real^d` is a function on `1..d`."""

from collections.abc import Callable
from typing import NamedTuple

from pacsym.errors import InputError
from pacsym.kernel import formulas as f
from pacsym.kernel.sorts import REAL, function
from pacsym.kernel.terms import Term, Var
from pacsym.logic.notation import call, conjuncts, in_range, sample_length
from pacsym.syntax.trees import Node, ungrouped

from . import arithmetic, domains
from .formula_reader import FormulaReader
from .marks import plain
from .term_reader import Binding, Build, Names, Typed

_LINEAR = {"add": arithmetic.add, "sub": arithmetic.sub, "neg": arithmetic.neg}


class _Index(NamedTuple):
    variable: Binding
    sizes: list[Callable[[], Term | None]]  # of the vectors that it runs through


def _dimension(entry: Term, i: Var) -> Term | None:
    inside = {*conjuncts(plain(domains.domain(entry, [i])))}
    ends = (part.operands[1] for part in inside if part.op == "le" and part.operands[0] is i)
    return next((end for end in ends if inside == {*conjuncts(in_range(i, f.ONE, end))}), None)


class VectorReader(FormulaReader):
    def _inner(self, node: Node, names: Names) -> Typed:
        if len(node.children) != (wanted := 1 + (node.kind == "inner")):
            raise InputError(
                f"`{node.kind}` takes {wanted} of them", node.position, "Write `norm(u)` or `inner(u, v)`."
            )
        index = _Index(self.variable("i", REAL), [])
        sides = [self._vector(side, index, names) for side in node.children]

        def build() -> Term:
            dimension, *others = {size() for size in index.sizes}
            if others or dimension is None:
                remedy = "Declare them in one space: `given d : nat, u, v : real^d`."
                raise InputError("these vectors do not have one dimension", node.position, remedy)
            return call("sum", dimension, self._bind(index.variable, f.mul(sides[0](), sides[-1]())))

        return REAL, build

    def _norm(self, node: Node, names: Names) -> Typed:
        _, square = self._inner(node, names)
        return REAL, lambda: call("sqrt", square())

    def _vector(self, node: Node, index: _Index, names: Names) -> Build:
        if not (entry := self._entry(node, index, names)):
            raise InputError("this is not a vector", node.position, "Declare one: `given u : real^d`.")
        return entry

    def _entry(self, node: Node, index: _Index, names: Names) -> Build | None:
        """One entry of a linear combination of vectors. None if the node is no vector."""
        kind, parts = (node := ungrouped(node)).kind, node.children
        if kind in _LINEAR and (first := self._entry(parts[0], index, names)):
            entries = [first, *(self._vector(part, index, names) for part in parts[1:])]
            return lambda: _LINEAR[kind](*(entry() for entry in entries))  # type: ignore[operator]
        if kind in ("mul", "div"):
            left = self._entry(parts[0], index, names)
            right = None if left or kind == "div" else self._entry(parts[1], index, names)
            if not (left or right):
                return None
            a, b = left or self.check(parts[0], REAL, names), right or self.check(parts[1], REAL, names)
            return lambda: (arithmetic.mul if kind == "mul" else arithmetic.div)(a(), b())
        if kind in _LINEAR:
            return None
        sort, vector = self.read(node, names)
        if self.sorts.current(sort) is not function(REAL, REAL):
            return None
        law = names[node.text].law if kind == "name" and node.text in names else None

        def entry() -> Term:
            return self._applied(vector(), index.variable.build())

        index.sizes.append(
            lambda: sample_length(plain(law())) if law else _dimension(entry(), index.variable.build())
        )
        return entry
