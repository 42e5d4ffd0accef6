"""The grammar of a display: that of every formula, and the spellings that only a paper has."""

from pacsym.errors import InputError
from pacsym.syntax.cursor import ambiguous
from pacsym.syntax.tokens import BRACKETS, OPERANDS, RELATIONS, Token
from pacsym.syntax.trees import Node, ungrouped

from .binding import ONE, ZERO
from .means import Means
from .scanning import BINDING, BOLD_ONE, MEANS, NUMBER_SETS
from .symbols import SHOWN

#: What these names stand for, unless they are declared.
_INDICATORS = (BOLD_ONE, "Ibb", "Ibf", "I", "chi")
_DIVERGENCES = ("KL", "D_KL", "D_kl", "Dcal_KL", "Dbb_KL", "d_KL")
_UNREAD = ("argmin", "argmax", "arginf", "argsup", "esssup", "essinf")
_HALF = Node("div", "", (ONE, Node("number", "2")))
_NUMERIC_FRACTION = ["frac", "{", "number", "}", "{", "number", "}"]


class Displayed(Means):
    def atom(self) -> Node:
        """With what may follow it: `_+`, `!`, or `^\\top` and another vector."""
        start, node = self.next, self.plain_atom()
        if self.kinds(4) == ["_", "{", "+", "}"] and self.script("_"):
            node = self.call("max", start, ungrouped(node), ZERO)
        if self.take("!"):
            index = self.fresh("j", node)
            product = self.node("prod", start, ONE, node, Node("name", index), text=index)
            node = self.node("group", start, product)
        is_transposed = [token.text for token in self.pending[:-5:-1]] == [*"^{T}"] and not self.is_known("T")
        if self.take("transposed") or (is_transposed and self.script("^")):
            node = self.node("inner", start, node, self.nested(self.power))
        return node

    def power(self) -> Node:
        """`x^{1/2}` is a root."""
        start, node = self.next, super().power()
        is_root = node.kind == "pow" and ungrouped(node.children[1]) == _HALF
        return self.call("sqrt", start, ungrouped(node.children[0])) if is_root else node

    def plain_atom(self) -> Node:
        token = self.next
        if token.kind in ("[", "⦃") and self.take(token.kind):
            return self.node("group", token, self.enclosed(BRACKETS[token.kind], formula=True))
        if token.text == "1" and self.ahead(1).kind in ("_", "⦃") and self.take("number"):
            return self.indicator(token, self.script("_"))
        if (
            token.kind == "number"
            and self.kinds(8)[1:] == _NUMERIC_FRACTION
            and self.usually("is mixed", False)
        ):
            return self.node("group", token, self.node("add", token, super().atom(), super().atom()))
        if token.kind == "frac" and (density := self.density()):
            return density
        if self.take("name"):
            return self.operator(token) or self.symbol(token, *self.scripted(token))
        node = super().atom()
        if node.kind == "norm" and self.next.kind == "_" and self.term(self.script("_")).text != "2":
            raise InputError("only the Euclidean norm is read", token.position)
        return node

    def operator(self, token: Token) -> Node | None:
        if token.text == r"\binom":
            return self.call("binom", token, self.argument(), self.argument())
        if token.text in (r"\sum", r"\prod", r"\bigcup", r"\bigcap"):
            return self.indexed(token)
        return self.extremum(token, token.text[1:]) if token.text in (r"\sup", r"\inf") else None

    def symbol(self, token: Token, whole: str, head: str, script: list[Token]) -> Node:
        is_free = not self.is_known(whole) and not self.is_known(head)
        inside = {part.kind for part in self.bracket()} if self.next.kind in SHOWN else set()
        below = {part.kind for part in script}
        is_event = not inside.isdisjoint((*RELATIONS, "in"))
        is_operator = len(head) > 1 or is_event or (head == "E" and bool(inside))  # `P(h)` is no chance.
        if head in MEANS and ("~" in below or (is_free and is_operator)):
            return self.mean(token, MEANS[head], script)
        has_condition = is_event or not below.isdisjoint(RELATIONS)
        if head in _INDICATORS and is_free and (head in (BOLD_ONE, "Ibb") or has_condition):
            return self.indicator(token, script)
        if inside and (whole in _DIVERGENCES or (whole in ("D", "Dcal", "Dbb") and "‖" in inside)):
            return self.divergence(token, "KL")
        if head in _UNREAD and is_free:
            raise InputError(f"`{head}` is not read", token.position)
        if whole in NUMBER_SETS and is_free:
            return self.node("name", token, text=NUMBER_SETS[whole])
        return self.named(token, whole, head, script)

    def indicator(self, token: Token, script: list[Token]) -> Node:
        inner = self.over(script)
        event = inner.ended(inner.condition()) if script else self.bracketed_event()
        return self.node("indicator", token, event)

    def divergence(self, token: Token, name: str) -> Node:
        """Of numbers it is `kl`, however it is spelled."""
        arguments = self.bracketed_arguments(name)
        sorts = {sort.kind for sort in map(self.sort_of, arguments) if sort}
        return self.call("kl" if "real" in sorts else "KL" if "dist" in sorts else name, token, *arguments)

    # Densities

    def law_at(self) -> tuple[bool, str, list[Node]] | None:
        """Of `{dQ}`, `{dQ(h)}` or `{Q(h)}`: whether it has the `d`, its law and its point."""
        inner = self.over([self.expect(token.kind) for token in self.bracket()][1:-1])
        has_d = inner.next.text == "d" and not self.is_known("d") and bool(inner.take("name"))
        if inner.next.kind != "name" or not (has_d or inner.bracket_follows_name()):
            return None
        name = inner.word()
        sort = self.sort_of(name)
        if not (sort.kind == "dist" if sort else has_d):
            return None
        point = inner.bracketed_arguments("") if inner.next.kind == "(" else []
        return (has_d, name.text, point) if inner.next.kind == "end" else None

    def density(self) -> Node | None:
        """`\\frac{dQ}{dP}(h)` and `\\frac{Q(h)}{P(h)}` are `w(h)`, given `density(Q, P, w)`."""
        token, trial = self.next, self.over(self.pending[:0:-1])
        trial.expect("frac")
        above = trial.law_at()
        if not (above and (below := trial.law_at()) and above[::2] == below[::2]):
            if self.ahead(2).text == "d" and self.ahead(3).kind != "}" and not self.is_known("d"):
                ambiguous("this may be a derivative", token, "")
            return None
        laws, densities = (above[1], below[1]), self.glossary.densities
        if not (name := densities.get(laws) or densities.get((laws[1], laws[0]))):
            remedy = f"Declare it: `%pac given w : H -> real, density({', '.join(laws)}, w)`."
            raise InputError("this may be a density, and has no name", token.position, remedy)
        while len(self.pending) > len(trial.pending):
            self.take(self.next.kind)
        node = self.node("name", token, text=name)
        node = self.call_of(token, node, above[2]) if above[2] else self.with_arguments(token, node)
        return node if laws in densities else self.node("group", token, self.node("div", token, ONE, node))

    # What has no brackets round it

    def at_plain_factor(self) -> bool:
        return self.next.kind not in ("function", "frac") and self.next.text not in BINDING

    def divisor(self) -> Node:
        """`1/2n` is mostly `1/(2*n)`, and `1/n \\sum` mostly `(1/n) * sum`."""
        start, result = self.next, self.signed()
        while self.at_operand() and self.usually("divides", self.at_plain_factor()):
            self.check_juxtaposition()
            result = self.node("group", start, self.node("mul", start, result, self.signed()))
        return result

    def arguments(self, function: Token) -> list[Node]:
        """`\\log 2n` and `\\log 1/\\delta` are mostly one logarithm, and `\\log n / n` is not."""
        if function.text not in ("log", "ln") or self.next.kind in BRACKETS or self.next.kind not in OPERANDS:
            return super().arguments(function)
        start, result = self.next, self.power()
        is_number = result.kind == "number"
        while self.at_operand() and self.usually("is in the log", is_number and self.at_plain_factor()):
            self.check_juxtaposition()
            result = self.node("mul", start, result, self.power())
        is_inside = is_number and self.ahead(1).kind != "number"
        if self.next.kind == "/" and self.usually("divides in the log", is_inside):
            self.expect("/")
            result = self.node("div", start, result, self.divisor())
        return [result]

    def application(self, token: Token) -> Node:
        if token.text in ("min", "max") and self.next.kind == "_":
            return self.extremum(token, "inf" if token.text == "min" else "sup")
        if token.text == "kl":
            return self.divergence(token, "kl")
        node = super().application(token)
        is_raised = token.text in ("log", "ln") and node.kind == "call" and self.next.kind == "^"
        if is_raised and self.usually("is raised in the log", False):  # `\log(x)^2` may be `log(x^2)`.
            power = self.node("pow", token, node.children[1], self.term(self.script("^")))
            return self.call(token.text, token, power)
        return node
