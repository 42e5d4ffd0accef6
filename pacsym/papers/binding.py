"""Binders as papers write them: quantifiers, extrema and sums, and how far each reaches."""

from collections.abc import Collection
from dataclasses import replace

from pacsym.errors import InputError
from pacsym.kernel.sorts import REAL, Sort
from pacsym.syntax.spelling import stem
from pacsym.syntax.tokens import BRACKETS, RELATIONS, Token
from pacsym.syntax.trees import Node, free_names, ungrouped

from .scanning import BINDING, NUMBER_SETS
from .symbols import SHOWN, Symbols

ONE, ZERO = Node("number", "1"), Node("number", "0")


class Binders(Symbols):
    def condition(self) -> Node:
        """A comma means `and`."""
        start, node = self.next, self.expression()
        return self.node("and", start, node, self.nested(self.condition)) if self.take(",") else node

    def quantified(self, start: Token) -> Node:
        """A statement for all Q is about those with a finite divergence: it says nothing of the others."""
        binders = self.binders()
        self.take(":", ",")
        with self.binding(self.sorts_of(binders)):
            body = self.expression()
        names = {binder.text for binder in binders.children}
        costs = [n for n in body.walk() if n.kind == "call" and n.children[0].text == "KL"]
        costs = [n for n in costs if n.children[1].text in names and binders.children[-1].kind != "guard"]
        guard = [Node("guard", "", (Node("finite", "", (cost,)),)) for cost in costs[:1]]
        binders = replace(binders, children=(*binders.children, *guard))
        return self.node("forall" if start.kind == "for all" else "exists", start, binders, body)

    # Sets and binders

    def simple_set(self, infinite: bool = False) -> Node:
        """`[n]`; `\\{1, \\dots, n\\}`; and `\\mathcal{H}` for the space `H`."""
        start, kinds = self.next, [token.kind for token in self.bracket()] if self.next.kind in SHOWN else []
        if start.kind == "[" and "," not in kinds and self.take("["):
            return self.node("range", start, ONE, self.enclosed("]"))
        if start.kind == "⦃" and ".." in kinds and self.take("⦃"):
            return replace(self.run(), position=self.node("", self.expect("⦄")).position)
        found = super().simple_set(infinite)
        is_space = found.kind == "name" and stem(found.text) in self.glossary.spaces
        return replace(found, text=stem(found.text)) if is_space and not self.is_known(found.text) else found

    def run(self) -> Node:
        """`1, \\dots, n`, or `1, 2, \\dots, n`."""
        start, low, _ = self.next, self.sum(), self.take(",")
        if low.text.isdigit() and self.next.text == str(int(low.text) + 1) and self.take("number"):
            self.take(",")
        self.expect("..")
        self.take(",")
        return self.node("range", start, low, self.sum())

    def binder(self, plain: bool = False) -> Node:
        """`j \\le N` is mostly an index, if `N` is whole. A bare `j` runs as it last did."""
        start, name = self.next, self.word()
        if sign := self.take(*RELATIONS):
            limit = self.sum()
            is_index = sign.kind == "<=" and self.is_whole(limit) and bool(free_names(limit))
            is_index = is_index and self.usually("is an index", True)
            own = Node("range", "", (ONE, limit)) if is_index else Node("bound", sign.kind, (limit,))
            return self.node("binder", start, replace(own, position=sign.position), text=name.text)
        ranges = [self.set()] if self.take("in") else []
        if not ranges and name.text in self.glossary.ranges:
            ranges = [self.node("range", start, *self.glossary.ranges[name.text])]
        if ranges and (space := ranges[0].text) in self.glossary.spaces and not self.is_known(space):
            ranges = [self.node("annotation", start, Node("sort_name", space))]
        return self.node("binder", start, *ranges, text=name.text)

    def is_whole(self, node: Node) -> bool:
        numbers = (part.text for part in node.walk() if part.kind in ("name", "number"))
        is_sum = all(part.kind in ("name", "number", "add", "sub", "mul", "group") for part in node.walk())
        return is_sum and all(text.isdigit() or text in self.glossary.integers for text in numbers)

    def guarded(self, guard: Node) -> Node:
        """`0 \\le x \\le 1` binds the name in its middle, and `|w| \\le B` the only one that is new."""
        low, *others = guard.children or [guard]
        new = [name for name in free_names(low) if not self.is_known(name.text)]
        names = others[:1] if len(others) == 2 and others[0].kind == "name" else new or free_names(low)
        if guard.kind != "compare" or len({name.text for name in names}) != 1:
            raise InputError("it is unclear which variable this binds", guard.position)
        binder, high = replace(names[0], kind="binder"), others[-1]
        is_index = guard.text == "<= <=" and self.is_whole(low) and self.is_whole(high) and free_names(high)
        if is_index and self.usually("is an index", True):
            return self.node(
                "binders", guard, replace(binder, children=(self.node("range", guard, low, high),))
            )
        return self.node("binders", guard, binder, self.node("guard", guard, guard))

    def binders(self) -> Node:
        """`x, y \\in A` restricts both."""
        start = self.next
        if start.kind != "name":
            return self.guarded(self.relation())
        found = [self.binder()]
        while self.next.kind == "," and self.ahead(1).kind == "name" and not found[-1].children:
            if self.ahead(2).kind not in (",", ":", "in", "end", "'") or not self.take(","):
                break
            found.append(self.binder())
        return self.node("binders", start, *(replace(one, children=found[-1].children) for one in found))

    def sorts_of(self, binders: Node) -> dict[str, Sort | None]:
        def sort(limit: Node) -> Sort | None:
            if limit.kind == "annotation":
                return self.glossary.spaces[limit.children[0].text]
            if limit.kind in ("bound", "range", "interval") or limit.text in NUMBER_SETS.values():
                return REAL
            return known.args[0] if (known := self.sort_of(limit)) and known.kind == "function" else None

        own = (binder for binder in binders.children if binder.kind == "binder")
        return {binder.text: next(map(sort, binder.children), None) for binder in own}

    # The reach of an operator

    def term_uses(self, names: Collection[str], start: int) -> bool:
        """Whether the term that goes on so many tokens ahead has one of the names, unbound."""
        tokens, depth, rebound = self.pending[::-1][start:], 0, set[str]()
        for place, token in enumerate(tokens):
            depth += (token.kind in BRACKETS) - (token.kind in BRACKETS.values())
            if depth < 0 or (not depth and token.kind in (*RELATIONS, "+", "-", ",", "‖", "and", "or")):
                break
            if token.kind == "name" and (name := token.text + "'" * (tokens[place + 1].kind == "'")) in names:
                is_drawn = tokens[place + 1 + len(name) - len(token.text)].kind == "~"
                if is_drawn or (place > 2 and tokens[place - 3].text in BINDING):
                    rebound.add(name)
                if name not in rebound:
                    return True
        return False

    def reach(self, names: Collection[str], may_close: bool = False) -> tuple[Node, bool]:
        """The body, and whether a bracket closed it. Without one, it is a product, and then each further term
        that has no meaning outside."""
        start = self.next
        if may_close and start.kind in SHOWN and not self.term_uses(names, len(self.bracket())):
            return self.node("group", self.expect(start.kind), self.enclosed(BRACKETS[start.kind])), True
        body, inner = self.nested(self.product), [name for name in names if name not in self.glossary.sorts]
        while self.next.kind in ("+", "-") and self.term_uses(inner, 1):
            kind = "add" if self.expect("+", "-").kind == "+" else "sub"
            terms = self.node(kind, start, ungrouped(body) if body.text else body, self.nested(self.product))
            body = self.node("group", start, terms, text="sum")
        return replace(body, text="") if body.kind == "group" else body, False

    def require_use(self, name: str, body: Node, token: Token) -> None:
        """Where the variable does not show, some other symbol depends on it."""
        hidden = [free.text for free in free_names(body) if not self.is_known(free.text)]
        if hidden and all(free.text != name for free in free_names(body)):
            raise InputError(f"`{hidden[0]}` may depend on `{name}`, which is bound here", token.position)

    def extremum(self, token: Token, kind: str) -> Node:
        inner = self.over(self.script("_") or self.unexpected(remedy="Name its variable below it."))
        binders = inner.binders()
        with self.binding(sorts := self.sorts_of(binders)), inner.binding(sorts):
            if inner.take(":", ",", "given"):
                guard = inner.node("guard", inner.next, inner.condition())
                binders = replace(binders, children=(*binders.children, guard))
            body = self.reach(sorts, self.next.kind == "⦃")[0]
        self.require_use(binders.children[0].text, body, token)
        return self.node(kind, token, inner.ended(binders), body)

    # Sums

    def indexed(self, token: Token) -> Node:
        lower, upper = self.script("_"), self.script("^")
        names, low, high = self.over(lower).limits(token, upper)
        with self.binding(dict.fromkeys(names, REAL)):
            body = self.reach(names)[0] if token.text in (r"\sum", r"\prod") else self.nested(self.power)
        for name in reversed(names):
            self.require_use(name, body, token)
            self.glossary.ranges[name] = low, high
            if token.text in (r"\sum", r"\prod"):
                body = self.node(token.text[1:], token, low, high, body, text=name)
            else:
                binders = Node("binders", "", (Node("binder", name, (Node("range", "", (low, high)),)),))
                body = self.node("exists" if token.text == r"\bigcup" else "forall", token, binders, body)
        return body

    def limits(self, token: Token, upper: list[Token]) -> tuple[list[str], Node, Node]:
        """`i = 1` below and `n` above; `i \\in [n]`; `1 \\le i \\le n`; `i \\le n`; or `i` as it last ran."""
        first = self.sum() if self.next.kind == "number" else None
        if first and not self.take("<="):
            self.unexpected()
        names = [word.text for word in self.listed(self.word)] if self.next.kind == "name" else []
        found: tuple[Node, ...] = ()
        if upper and self.take("="):
            is_infinite = [part.kind for part in upper] in (["∞"], ["+", "∞"])
            found = self.sum(), *([Node("infinity")] if is_infinite else self.terms(upper))
        elif self.take("in") and (own := self.set()).kind == "range":
            found = own.children
        elif sign := self.take("<=", "<"):
            first, last = first or (ONE if self.usually("starts at 1", True) else ZERO), self.sum()
            found = first, last if sign.kind == "<=" else Node("sub", "", (last, ONE))
        elif names and self.next.kind == "end" and not upper and self.last.text == names[-1]:
            found = self.glossary.ranges.get(names[0], ())
        if len(found) != 2 or not names or self.next.kind != "end":
            raise InputError("the index of a sum must run between two whole numbers", token.position)
        return names, found[0], found[1]
