"""Means, variances and probabilities, whether or not they say what is drawn."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pacsym.errors import InputError
from pacsym.kernel.sorts import REAL, Sort
from pacsym.syntax.tokens import BRACKETS, FUNCTIONS, Token
from pacsym.syntax.trees import Node, free_names

from .binding import Binders
from .symbols import SHOWN

#: A name, and its law.
Draw = tuple[str, Node]
_SAY_WHAT = r"Write the draw below it, as in `x \sim D`, or declare `P : dist Omega, X : Omega -> real`."


def _at_point(node: Node, is_random: Callable[[Node], bool], point: str) -> Node:
    """With each random variable applied to the point."""
    if is_random(node):
        return replace(node, kind="call", text="", children=(*(node.children or [node]), Node("name", point)))
    own = node.children[: node.kind == "call"]
    rest = (_at_point(child, is_random, point) for child in node.children[len(own) :])
    return replace(node, children=(*own, *rest))


class Means(Binders):
    def bracketed_event(self) -> Node:
        opening = self.expect(*SHOWN)
        self.mark_condition()
        self.closers.append(BRACKETS[opening.kind])
        event = self.condition()
        event = self.node("given", opening, event, self.condition()) if self.take("given") else event
        self.expect(self.closers.pop())
        return event

    def draws(self) -> tuple[list[Draw], dict[str, str]]:
        """`x, y \\sim D, h \\sim Q`. The parts of `(x, y) \\sim D` are functions of one draw, which each is
        returned with."""
        found, parts = list[Draw](), dict[str, str]()
        while not found or self.take(","):
            is_tuple = bool(self.take("("))
            sample, size = self.whole_sample() or ("", None)
            names = [sample] if size else [word.text for word in self.listed(self.word)]
            if is_tuple:
                self.expect(")")
            self.expect("~")
            law = self.sum()
            if size:
                law = law if law.kind == "pow" else self.node("pow", self.last, law, size)
            elif is_tuple and law.kind == "pow" and law.children[1].text == str(len(names)):
                law = law.children[0]
            elif is_tuple:
                whole = self.fresh("z", law, *(Node("name", name) for name in names))
                parts, names = parts | dict.fromkeys(names, whole), [whole]
            found += [(name, law) for name in names]
            self.bound = {**self.bound, **dict.fromkeys(names, self.drawn_sort(law))}
        self.ended(law)
        self.glossary.draws |= found
        return found, parts

    def mean(self, token: Token, kind: str, script: list[Token]) -> Node:
        draws, parts, law = list[Draw](), dict[str, str](), None
        if any(part.kind == "~" for part in script):
            draws, parts = self.over(script).draws()
        elif script and all(term.text in self.glossary.draws for term in self.terms(script)):
            draws = [(term.text, self.glossary.draws[term.text]) for term in self.terms(script)]
        elif script:
            law = self.term(script)
        sorts = {**dict.fromkeys(parts), **{name: self.drawn_sort(law) for name, law in draws}}
        with self.binding(sorts):
            if kind == "prob":
                body, is_closed = self.bracketed_event(), False
            else:
                body, is_closed = self.reach(sorts, kind == "variance" or self.closes_mean(bool(script)))
        for name, whole in parts.items():
            body = _at_point(body, Node("name", name).__eq__, whole)
        if not draws:
            draws, body = self.implied(token, law, body)
        if len(draws) > 1 and (kind == "variance" or body.kind == "given"):
            raise InputError("this takes one draw at a time", token.position)
        for place, (name, law) in enumerate(reversed(draws)):
            self.require_use(name, body, token)
            free = [own.text for own in free_names(body) if own.text not in (*FUNCTIONS, "e")]
            if free and name not in free:
                self.glossary.doubts.append(f"`{free[0]}` may depend on `{name}`, which is drawn here")
            body = self.node("expect" if place else kind, token, law, body, text=name)
        return self.node("group", token, body) if is_closed else body

    def closes_mean(self, has_script: bool) -> bool:
        """Whether the bracket that comes next is the mean's own. `E[X]^2` is mostly the square of a mean,
        and `E(X - m)^2` the mean of a square."""
        if self.next.kind not in SHOWN:
            return False
        bracket, is_round = self.bracket(), self.next.kind == "("
        if self.ahead(len(bracket)).kind != "^":
            return not is_round
        is_factor = is_round and (has_script or any(token.kind in ("+", "-") for token in bracket))
        return self.usually(f"ends at {self.next.kind}", not is_factor)

    def is_defined_on(self, space: Sort | None, node: Node) -> bool:
        sort = self.sort_of(node) if node.kind in ("name", "call") else None
        return sort is not None and sort.kind == "function" and sort.args[0] is space

    def implied(self, token: Token, law: Node | None, body: Node) -> tuple[list[Draw], Node]:
        """The draw of a mean that names none: the only variable that can be meant; or else the point of the
        only space on which its functions lack an argument."""
        free = [name for name in dict.fromkeys(n.text for n in free_names(body)) if name not in self.bound]
        known = {name: own for name in free if (own := self.glossary.draws.get(name)) and law in (None, own)}
        declared = [Node("name", name) for name, sort in self.glossary.sorts.items() if sort.kind == "dist"]
        point, found = self.fresh("omega", body), [([draw], body) for draw in known.items()]
        for own in () if known else [law] if law else declared:
            lifted = _at_point(body, partial(self.is_defined_on, space := self.drawn_sort(own)), point)
            if space is not REAL and lifted != body:
                found.append(([(point, own)], lifted))
        if law and not found and (space := self.drawn_sort(law)):
            arguments = {name.text for name in free_names(body, applied=False)}
            points = (x for x in free if x in arguments and self.glossary.sorts.get(x, space) is space)
            found = [([(name, law)], body) for name in points]
        if len(found) != 1:
            raise InputError("a mean or a probability does not say what is random", token.position, _SAY_WHAT)
        return found[0]
