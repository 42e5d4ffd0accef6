"""From terms back to syntax: the inverse of the elaborator, up to how `and` is nested."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from types import MappingProxyType

from pacsym.kernel.formulas import MINUS_ONE, ONE, ZERO
from pacsym.kernel.sorts import PROP, REAL
from pacsym.kernel.terms import PRIMITIVES, Const, Lam, Num, Term, Var, lam, var
from pacsym.logic.notation import BIND, PROCESS, SUMMAND, call, conjuncts, heads, ordered, terms_of_series
from pacsym.printing.text import show_node
from pacsym.syntax.trees import Node

from .abbreviations import abbreviations, arguments_for, bound_name
from .lending import UNWRITTEN
from .scope import BUILT_IN
from .shapes import as_power, chained, event_of, negated, unshifted

#: Constants that have syntax but no name, so they are only ever written with all their arguments.
_WRITTEN = {BIND.name: "bind", PROCESS.name: "process"}
_NAMELESS = {*PRIMITIVES, *UNWRITTEN} - {*BUILT_IN, *_WRITTEN}
_DIRECT = {"or": "or", "implies": "implies", "abs": "abs", "pow": "pow", "rpow": "pow", "iid": "pow"}
_SIGNS = {"le": "<=", "lt": "<"}
_FLIPPED = {"le": ">=", "lt": ">"}


def read_back(term: Term, names: Mapping[str, Term]) -> Node:
    """The syntax for a term. `names` holds the variables and abbreviations that it may use."""
    return _Readback(term, names).node(term)


def show_term(term: Term, names: Mapping[str, Term] = MappingProxyType({})) -> str:
    return show_node(read_back(term, names))


def _node(kind: str, *children: Node, text: str = "") -> Node:
    return Node(kind, text, children)


def _name(text: str) -> Node:
    return Node("name", text)


def numeral(value: Fraction) -> Node:
    """An integer, a fraction, or a decimal where the denominator is large and that is no longer."""
    top, bottom = abs(value.numerator), value.denominator
    places = next((k for k in range(1, 40) if 10**k % bottom == 0), 0) if bottom > 20 and top > 1 else 0
    decimal = 0 < places <= len(str(bottom))
    digits = str(top * 10**places // bottom).zfill(places + 1) if decimal else ""
    node = Node("number", f"{digits[:-places]}.{digits[-places:]}" if decimal else str(top))
    node = _node("neg", node) if value < 0 else node
    return node if decimal or bottom == 1 else _node("div", node, Node("number", str(bottom)))


class _Readback:
    def __init__(self, term: Term, names: Mapping[str, Term]) -> None:
        self.abbreviations = abbreviations(names)
        self.taken = {name for name, _ in self.abbreviations} | heads(term)
        self.called: dict[Term, str] = {}
        preferred = {value: name for name, value in reversed(list(names.items()))}
        for x in sorted(ordered(term.free), key=lambda x: x not in preferred):
            self.call(x, preferred.get(x) or getattr(x, "name", "").split("#")[0])
        self.shadowed = {*names, *self.called.values()}

    def call(self, variable: Term, name: str) -> None:
        while name in self.taken or name in self.called.values():
            name += "'"
        self.called[variable] = name

    def open(self, function: Term, default: str = "") -> tuple[Var, Term]:
        """A new variable, named until the enclosing `node` returns, and the function's value there."""
        x = var(f"#bound{len(self.called)}", function.sort.args[0])
        self.call(x, bound_name(function, default))
        return x, function(x)

    def folded(self, term: Term) -> tuple[str, list[Term]] | None:
        for name, value in self.abbreviations if term.args else ():
            if (arguments := arguments_for(value, term)) is not None:
                return name, arguments
        return None

    def op(self, term: Term) -> str:
        """The term's operator, unless an abbreviation hides it."""
        return "" if self.folded(term) else term.op

    def node(self, term: Term) -> Node:
        outside = dict(self.called)
        node = self._any(term)
        self.called = outside
        return node

    def build(self, kind: str, *terms: Term, text: str = "") -> Node:
        return _node(kind, *map(self.node, terms), text=text)

    def applied(self, head: Node, arguments: Sequence[Term]) -> Node:
        return _node("call", head, *map(self.node, arguments)) if arguments else head

    def _any(self, term: Term) -> Node:
        head, operands = term.head, term.operands
        if isinstance(term, Num):
            return numeral(term.value)
        if term in self.called:
            return _name(self.called[term])
        if found := self.folded(term):
            return self.applied(_name(found[0]), found[1])
        if term.op in _DIRECT:
            return self.build(_DIRECT[term.op], *operands)
        if term.op and (special := self._special(term)):
            return special
        if not isinstance(head, Const):
            return (
                self._function(term)
                if isinstance(term, Lam)
                else self.applied(_name(self.called[head]), operands)
            )
        if head.name not in _NAMELESS:
            return self.applied(_name(_WRITTEN.get(head.name, head.name)), operands)
        if len(operands) < head.arity:
            return self._function(term)
        return self.applied(self.node(head(*operands[: head.arity])), operands[head.arity :])

    def _special(self, term: Term) -> Node | None:
        operands = term.operands
        match term.op:
            case "add" | "mul" | "inv":
                return self._arithmetic(term)
            case "exp" if operands[0] is ONE and "e" not in {*self.shadowed, *self.called.values()}:
                return _name("e")
            case "le" | "lt" if isinstance(operands[0], Num) and not isinstance(operands[1], Num):
                return self.build("compare", *operands[::-1], text=_FLIPPED[term.op])
            case "le" | "lt":
                return self.build("compare", *operands, text=_SIGNS[term.op])
            case "eq" if operands[0].sort is PROP:
                return self.build("iff", *operands)
            case "eq":
                return self.build("compare", *operands, text="=")
            case "not" if self.op(operands[0]) == "eq" and operands[0].operands[0].sort is not PROP:
                return self.build("compare", *operands[0].operands, text="!=")
            case "if" if event := event_of(term):
                return self.build("indicator", event)
            case "not" | "if":
                return self.build(term.op, *operands)
            case "and":
                return self._conjunction(self._parts(term))
            case "integrable":
                return self.build("integrable", *operands[::-1])
            case "convex" if len(operands) == 2:
                return _node("convex", self.node(operands[0]), self._region(operands[1]))
            case "finite_kl":
                return _node("finite", self.applied(_name("KL"), operands))
            case "all" | "exists":
                return self._quantifier(term)
            case SUMMAND.name:
                return self.node(operands[0])
            case "sup" if terms := terms_of_series(term):
                low, _, body = (finite := self._sum(call("sum", ZERO, terms))).children
                return _node("sum", low, _node("infinity"), body, text=finite.text)
            case "sup":
                x, body = self.open(operands[1])
                return _node("sup", self._binders([x], self._parts(operands[0](x))), self.node(body))
            case "E" | "almost_surely" | "with_probability":
                return self._draw(term)
            case "sum" | "prod":
                return self._sum(term)
        return None

    def _arithmetic(self, term: Term) -> Node:
        if term.op == "inv":
            return self.build("div", ONE, *term.operands)
        left, right = term.operands
        if term.op == "add":
            if isinstance(right, Num) and right.value < 0:
                return _node("sub", self.node(left), numeral(-right.value))
            minus = negated(right) if self.op(right) else None
            return self.build("sub", left, minus) if minus else self.build("add", left, right)
        base, k = as_power(term)
        if k > 1 and base is not BUILT_IN["e"]:  # `e^2` would read back as `exp(2)`.
            base, k = (left, 2) if left is right and not self.op(left) else (base, k)
            return _node("pow", self.node(base), Node("number", str(k)))
        if self.op(right) == "inv" and left is not ONE:
            return self.build("div", left, *right.operands)
        if isinstance(right, Num) and right.value.numerator == 1 and right is not ONE:
            return _node("div", self.node(left), numeral(1 / right.value))
        return self.build("neg", right) if left is MINUS_ONE else self.build("mul", left, right)

    def _function(self, term: Term) -> Node:
        x, body = self.open(term)
        if body.op == "if" and body.operands[0].op == "eq":
            (left, index), value, old = body.operands[0].operands, body.operands[1], body.operands[2]
            if left is x and x not in index.free | value.free and x in old.free:
                return self.build("update", lam(x, old), index, value)
        variables = [x]
        while isinstance(body, Lam) and not self.folded(body) and body.body.op != "if":
            x, body = self.open(body)
            variables.append(x)
        return _node("lambda", self._binders(variables, []), self.node(body))

    def _region(self, region: Term) -> Node:
        """A set in the plane, as a product of intervals if it is one."""
        q, p = var("#q", REAL), var("#p", REAL)
        parts = list(conjuncts(region(q)(p)))
        sides = [self._limit(x, parts[start:], (q, p))[0] for x, start in ((q, 0), (p, 2))]
        if len(parts) == 4 and all(side and side[0].kind == "interval" for side in sides):
            return _node("product_set", *sides[0], *sides[1])
        return self.node(region)

    def _sum(self, term: Term) -> Node:
        """A sum that starts elsewhere than at 1 was read with its index shifted."""
        count, function = term.operands
        x, body = self.open(function, "i")
        name, (index, low, high) = self.called[x], unshifted(x, body, count)
        limits = self.node(low), self.node(high)
        self.called[index] = name
        return _node(term.op, *limits, self.node(body), text=name)

    def _draw(self, term: Term) -> Node:
        *front, function = term.operands
        limits = [self.node(limit) for limit in front]
        x, body = self.open(function)
        kind = "expect" if term.op == "E" else term.op
        if kind == "expect" and self.op(body) and (event := event_of(body)):
            kind, body = "prob", event
        inside = self.node(body)
        inside = _node("group", inside) if inside.kind in ("mul", "div") else inside
        return _node(kind, *limits, inside, text=self.called[x])

    def _quantifier(self, term: Term) -> Node:
        variables, body = list[Var](), term
        while not variables or self.op(body) == term.op:
            x, body = self.open(body.operands[0])
            variables.append(x)
        guard: list[Term] = []
        if term.op == "all" and self.op(body) == "implies":
            guard, body = self._parts(body.operands[0]), body.operands[1]
        elif term.op == "exists" and len(variables) == 1 and len(parts := self._parts(body)) > 1:
            used = self._limit(x, parts[:-1], variables)[1]
            return _node("exists", self._binders(variables, parts[:used]), self._conjunction(parts[used:]))
        return _node(
            "forall" if term.op == "all" else "exists", self._binders(variables, guard), self.node(body)
        )

    def _parts(self, formula: Term) -> list[Term]:
        if self.op(formula) == "and":
            return [part for side in formula.operands for part in self._parts(side) or [side]]
        return [formula] if conjuncts(formula) else []

    def _binders(self, variables: list[Var], guard: list[Term]) -> Node:
        binders: list[Node] = []
        for place, x in enumerate(variables):
            unclear = binders and not binders[-1].children and variables[place - 1].sort is x.sort
            limit, used = ((), 0) if unclear else self._limit(x, guard, variables[place:])
            binders.append(_node("binder", *limit, text=self.called[x]))
            guard = guard[used:]
        return _node("binders", *binders, *([_node("guard", self._conjunction(guard))] if guard else []))

    def _limit(self, x: Term, parts: list[Term], hidden: Sequence[Var] = ()) -> tuple[tuple[Node, ...], int]:
        """The set or bound to which the first few parts confine `x`, and how many parts that takes."""

        def end(place: int, side: int) -> Term | None:
            if (
                place >= len(parts)
                or parts[place].op not in _SIGNS
                or parts[place].operands[1 - side] is not x
            ):
                return None
            other = parts[place].operands[side]
            return other if other.free.isdisjoint(hidden) else None

        if parts and parts[0].op == "int" and parts[0].operands[0] is x:
            low, high = end(1, 0), end(2, 1)
            if low and high and parts[1].op == parts[2].op == "le":
                return (self.build("range", low, high),), 3
            return ((_name("nat"),), 2) if low is ZERO and parts[1].op == "le" else ((_name("int"),), 1)
        if (low := end(0, 0)) and (high := end(1, 1)):
            brackets = "(["[parts[0].op == "le"] + ")]"[parts[1].op == "le"]
            return (self.build("interval", low, high, text=brackets),), 2
        for side, signs in enumerate((_FLIPPED, _SIGNS)):
            if other := end(0, side):
                return (self.build("bound", other, text=signs[parts[0].op]),), 1
        return (), 0

    def _conjunction(self, parts: list[Term]) -> Node:
        nodes = []
        while parts:
            first, used = parts[0], 1
            if first.op == "int" and (limit := self._limit(first.operands[0], parts))[1] > 1:
                nodes.append(_node("member", self.node(first.operands[0]), *limit[0]))
                used = limit[1]
            elif parts[1:] and chained(first, parts[1]):
                signs, used = f"{_SIGNS[first.op]} {_SIGNS[parts[1].op]}", 2
                nodes.append(self.build("compare", *first.operands, parts[1].operands[1], text=signs))
            else:
                nodes.append(self.node(first))
            parts = parts[used:]
        return reduce(lambda rest, node: _node("and", node, rest), reversed(nodes))
