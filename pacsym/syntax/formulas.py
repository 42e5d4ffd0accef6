"""The grammar of formulas: relations, connectives, quantifiers and the sets that they range over."""

from dataclasses import replace

from pacsym.errors import InputError

from .arithmetic import Terms
from .cursor import ambiguous, too_deep
from .limits import MAX_NESTING
from .names import Names
from .reach import require_one_reading
from .tokens import BRACKETS, RELATIONS, Token
from .trees import Node

_QUANTIFIERS = {"for all": "forall", "exists": "exists"}
_IN_SORTS = {"name", ",", "->", *BRACKETS, *BRACKETS.values()}  # outside their intervals and sets


def _as_binders(node: Node) -> Node:
    """The left side of `->`, which was read as a term."""
    names = (node,) if node.kind == "name" else node.children
    if node.kind not in ("name", "group", "tuple") or any(name.kind != "name" for name in names):
        raise InputError("the left of `->` must be variables", node.position, "Write `(x, y) -> x + y`.")
    return Node("binders", "", tuple(replace(name, kind="binder") for name in names), node.position)


def require_readable(node: Node) -> Node:
    """`max(a, b, c)` is as deep as `max(a, max(b, c))`."""
    parts = [(node, 0)]
    for part, depth in parts:  # which grows
        if depth > MAX_NESTING:
            raise too_deep(part.position)
        parts += [(child, depth + max(1, place)) for place, child in enumerate(part.children)]
    for part, _ in reversed(parts):
        require_one_reading(part)
    return node


class Formulas(Terms):
    def expression(self) -> Node:
        start, node = self.next, self.implication()
        if self.take("->"):
            return self.node("lambda", start, _as_binders(node), self.nested(self.expression))
        return node

    def implication(self) -> Node:
        start, left = self.next, self.connected("or")
        if self.take("=>"):
            return self.node("implies", start, left, self.nested(self.implication))
        return self.node("iff", start, left, self.connected("or")) if self.take("<=>") else left

    def connected(self, word: str) -> Node:
        start, left = self.next, self.connected("and") if word == "or" else self.negation()
        return (
            self.node(word, start, left, self.nested(lambda: self.connected(word)))
            if self.take(word)
            else left
        )

    def negation(self) -> Node:
        if start := self.take("not"):
            return self.node("not", start, self.nested(self.negation))
        if start := self.take(*_QUANTIFIERS, "a.s.", "with probability", "if"):
            node = self.nested(lambda: self.quantified(start))
            return self.unexpected() if self.next.kind in ("and", "or", "=>", "<=>") else node
        return self.relation()

    def quantified(self, start: Token) -> Node:
        """Its body reaches as far to the right as it can."""
        if start.kind == "if":
            condition, _, then, _ = (
                self.expression(),
                self.expect("then"),
                self.expression(),
                self.expect("else"),
            )
            return self.node("if", start, condition, then, self.expression())
        if start.kind in _QUANTIFIERS:
            binders, _ = self.binders(), self.expect(":")
            return self.node(_QUANTIFIERS[start.kind], start, binders, self.expression())
        if start.kind == "a.s.":
            (name, over), _ = self.range_of(start), self.expect(":")
            return self.node("almost_surely", start, *over, self.expression(), text=name)
        level, _, (name, over), _ = (
            self.sum(),
            self.expect("over"),
            self.range_of(start),
            self.expect(":", ","),
        )
        kind = "jointly" if self.at_draw() else "with_probability"
        return self.node(kind, start, *over, level, self.after_draw(), text=name)

    def at_draw(self) -> bool:
        return self.last.kind == "," and self.ahead(1).kind == "~"

    def after_draw(self) -> Node:
        """The event, or first a further draw such as `h ~ A(S)`."""
        if not self.at_draw():
            return self.expression()
        start = self.next
        (name, over), _ = self.range_of(start), self.expect(":", ",")
        return self.node("next_draw", start, *over, self.nested(self.after_draw), text=name)

    def relation(self) -> Node:
        if start := self.take("finite"):
            return self.node("finite", start, self.sum())
        self.gap = self.gap if self.closers else None
        start, sides, relations = self.next, [self.sum()], list[str]()
        if self.at_membership():
            self.take(self.next.kind)
            return self.membership(start, sides[0])
        if self.take("integrable under"):
            return self.node("integrable", start, sides[0], self.sum())
        if self.take("convex on"):
            return self.node("convex", start, sides[0], self.set())
        if self.take("bounded"):
            return self.node("bounded", start, sides[0])
        while sign := self.take(*RELATIONS):
            if relations and self.gap:
                ambiguous("another relation may start here", self.gap, "State one relation at a time.")
            self.gap = None
            relations.append(sign.kind)
            sides.append(self.sum())
        if relations.count("!=") > 1 and self.names.undeclared:
            ambiguous("`a != b != c` may or may not say `a != c`", start, "State one relation at a time.")
        return self.node("compare", start, *sides, text=" ".join(relations)) if relations else sides[0]

    def membership(self, start: Token, member: Node) -> Node:
        """To lie in an interval with an infinite end is an inequality. In a claim, so is any membership."""
        found = self.set(infinite=True)
        ends = [end for end in found.children if end.kind != "infinity"]
        if not self.names.undeclared and len(ends) == len(found.children):
            return self.node("member", start, member, found)
        if found.kind != "interval" or not ends:
            raise InputError(
                "this is no interval with a finite end", found.position, "Write one, such as `(0, 1]`."
            )
        low, high = found.children
        signs = [
            "<" if b in "()" else "<=" for b, end in zip(found.text, (low, high), strict=True) if end in ends
        ]
        sides = (side for side in (low, member, high) if side.kind != "infinity")
        return self.node("compare", start, *sides, text=" ".join(signs))

    def set(self, infinite: bool = False) -> Node:
        start, first = self.next, self.simple_set(infinite)
        if self.next.kind == "times" and any(end.kind == "infinity" for end in first.children):
            self.unexpected()
        return self.node("product_set", start, first, self.simple_set()) if self.take("times") else first

    def simple_set(self, infinite: bool = False) -> Node:
        if start := self.take("{", "⦃"):
            items, _ = self.listed(self.sum), self.expect(BRACKETS[start.kind])
            self.check_commas(items)
            return self.node("finite_set", start, *items)
        if self.next.kind == "[" or (self.next.kind == "(" and self.holds_comma()):
            return self.interval(infinite)
        start, low = self.next, self.sum()
        return self.node("range", start, low, self.sum()) if self.take("..") else low

    def interval(self, infinite: bool = False) -> Node:
        start = self.expect("(", "[")
        low, _, high = self.end("-", infinite), self.expect(","), self.end("+", infinite)
        if self.next.kind == ",":
            raise InputError("an interval has two ends", start.position, "Write `[0, 1]`.")
        return self.node("interval", start, low, high, text=start.kind + self.expect(")", "]").kind)

    def end(self, sign: str, infinite: bool) -> Node:
        if infinite and self.next.kind == sign and self.ahead(1).kind == "∞":
            self.take(sign)
        elif not (infinite and sign == "+" and self.next.kind == "∞"):
            return self.nested(self.expression)
        return self.node("infinity", self.expect("∞"), text=sign.strip("+"))

    def binders(self) -> Node:
        start, found = self.next, self.listed(self.binder)
        if self.take("with"):
            found.append(self.node("guard", self.next, self.nested(self.implication)))
        return self.node("binders", start, *found)

    def binder(self, plain: bool = False) -> Node:
        """A `plain` one has no range, but perhaps a sort."""
        start, ranges = self.next, []
        if self.take("("):
            name, _, ranges, _ = self.word(), self.expect(":"), [self.annotation()], self.expect(")")
        elif (name := self.word()) and not plain:
            if sign := self.take("~", *RELATIONS):
                text = "" if sign.kind == "~" else sign.kind
                ranges = [
                    self.node(
                        "bound" if text else "drawn", sign if text else self.next, self.sum(), text=text
                    )
                ]
            elif self.take("in"):
                ranges = [self.set()]
        return self.node("binder", start, *ranges, text=name.text)

    def annotation(self) -> Node:
        return self.node("annotation", self.next, self.nested(self.sort))

    def sort(self) -> Node:
        start, parts = self.next, self.sort_atoms()
        if self.take("->") or (parts[1:] and self.expect("->")):
            return self.node("sort_function", start, *parts, self.nested(self.sort))
        return parts[0]

    def sort_atoms(self) -> list[Node]:
        """One, or the several of `(X, Y) -> Z`."""
        if self.next.kind == "[" or (self.next.kind == "(" and self.at_interval()):
            return [self.sort_interval()]
        if self.next.kind == "{":
            return [self.simple_set()]
        if self.take("("):
            parts, _ = self.listed(lambda: self.nested(self.sort)), self.expect(")")
            return parts
        name = self.word("sort_name")
        if name.text == "real" and self.next.kind in ("^", "raised") and (dimension := self.exponent()):
            return [self.node("sort_vector", name, dimension)]
        if self.next.kind not in ("name", *"([{"):
            return [name]
        argument, *more = self.nested(self.sort_atoms)
        return self.unexpected() if more else [self.node("sort_apply", name, argument, text=name.text)]

    def at_interval(self) -> bool:
        """Whether the `(` that comes next opens one. `(X, Y) -> Z` has two arguments, whatever `X` is."""
        depth, own = 0, set[str]()
        for place, token in enumerate(reversed(self.pending)):
            depth -= token.kind in BRACKETS.values()
            if depth == 0 and place:
                are_arguments = (token.kind, self.ahead(place + 1).kind) == (")", "->") and own <= _IN_SORTS
                return "," in own and not are_arguments
            own |= {token.kind} if depth == 1 else set()
            depth += token.kind in BRACKETS or token.kind[-1] == "["
        return self.ahead(1).kind in ("number", "-")

    def sort_interval(self) -> Node:
        found = self.interval(infinite=True)
        infinite = [b for b, end in zip(found.text, found.children, strict=True) if end.kind == "infinity"]
        if infinite[1:]:
            raise InputError("this is no interval with a finite end", found.position, "Write `real`.")
        if infinite and infinite[0] in "[]":
            raise InputError("every value is finite", found.position, "Leave that end open: `[0, inf)`.")
        return found


def parse_relation(tokens: list[Token], names: Names) -> Node:
    """A claim or one of its assumptions, as a `compare` node."""
    parser = Formulas(names.separated(tokens), names)
    node = parser.relation()
    if parser.next.kind != "end":
        parser.unexpected()
    if node.kind != "compare":
        raise InputError("this compares nothing", node.position, "Write a relation, such as `x^2 >= 0`.")
    for part in require_readable(node).walk():
        if part.kind == "tuple":
            remedy = "State one relation at a time, and write decimals with a point."
            raise InputError("did not expect `,` in these brackets", part.position, remedy)
    return node
