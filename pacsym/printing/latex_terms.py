"""Names, arithmetic, sums and expectations as LaTeX. latex.py adds statements and sets."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from pacsym.syntax.trees import Node, ungrouped

from .latex_layout import ALWAYS_FITS, Break, Fit, Math, enclosed, fenced, rigid, row, separated
from .latex_names import check_notation, latex_name, level_of, placeholders, slots_of, spelled
from .text import ANY, BIG, POSTFIX, POWER, PRODUCT, RELATION, SIGNED, SUM

_SLASHED, _FRACTION = PRODUCT - 0.5, POWER - 0.5
_TALL = 3  # the height of a displayed fraction or sum
_NO_FUNCTION = ("number", "add", "sub", "div")
SETS = {"real": r"\mathbb{R}", "nat": r"\mathbb{N}", "int": r"\mathbb{Z}"}
_BRACKETED = {
    "abs": (r"\lvert ", r"\rvert "),
    "floor": (r"\lfloor ", r"\rfloor "),
    "ceil": (r"\lceil ", r"\rceil "),
}


def _in_pieces(text: str) -> list[str]:
    return [text[start : start + ALWAYS_FITS] for start in range(0, len(text), ALWAYS_FITS)]


@dataclass(frozen=True)
class TermSetter:
    """Fractions are stacked in the `display` style, and written with a slash in the others."""

    notation: Mapping[str, str]
    style: Literal["display", "text", "script"] = "display"
    sequences: frozenset[str] = frozenset()  # the names whose one argument is set as a subscript
    #: A fraction sets its parts in two styles, so that nested ones would set theirs again and again.
    _done: dict[tuple[Node, str], Math] = field(default_factory=dict, compare=False, repr=False)

    def math(self, node: Node) -> Math:
        """The node where something else delimits it, so that it needs no brackets of its own."""
        node = ungrouped(node)
        if (key := (node, self.style)) not in self._done:
            self._done[key] = getattr(self, f"_{node.kind}")(node)
        return self._done[key]

    def at(self, level: float, node: Node) -> Math:
        """The node as an operand. It keeps the author's brackets, unless its own shape does their work."""
        math = self.math(node)
        needed = math.level < level or (node.kind == "group" and math.level < _FRACTION)
        return self._fence("(", math, ")") if needed else math

    def name(self, name: str) -> Math:
        if name in self.notation:
            check_notation(self.notation[name])
            if not placeholders(self.notation[name]):
                text = self.notation[name].strip(" ")
                text += " " if text.endswith("\\") else ""
                simple = re.fullmatch(r"(\\[A-Za-z]+|[A-Za-z])(\{\\?\w+\})?", text)
                return rigid(text if simple else f"{{{text}}}", self._spelled(name), level_of(text))
        return rigid(latex_name(name), self._spelled(name))

    def _spelled(self, name: str) -> Math:
        return separated([row(spelled(piece)) for piece in _in_pieces(name)], Break(50))

    def _fence(self, left: str, inside: Math, right: str) -> Math:
        return fenced(left, inside, right, sized=self.style != "script")

    def _script(self, node: Node) -> Math:
        return replace(self, style="script").math(node)

    def _list(self, nodes: tuple[Node, ...]) -> Math:
        return separated([self.math(node) for node in nodes], ",", Break(2))

    # Names, numbers and application

    def _name(self, node: Node) -> Math:
        return row(SETS[node.text]) if node.text in SETS else self.name(node.text)

    def _number(self, node: Node) -> Math:
        digits, _, exponent = node.text.lower().partition("e")
        number = separated([row(piece) for piece in _in_pieces(digits)], Break(50))
        if not exponent:
            return number
        power = f"10^{{{int(exponent)}}}"
        return (
            row(power, level=POWER)
            if digits == "1"
            else row(number, Break(9), r"\cdot ", power, level=PRODUCT)
        )

    def _call(self, node: Node) -> Math:
        head, arguments = node.children[0], node.children[1:]
        name = head.text if head.kind == "name" else ""
        if name in self.sequences and len(arguments) == 1:
            return self._subscripted(self.name(name), arguments[0])
        if name in self.notation:
            if (used := len(placeholders(self.notation[name]))) and used <= len(arguments):
                front, rest = self._filled(name, arguments[:used]), arguments[used:]
                return self._applied(front, rest) if rest else front
            return self._applied(self.name(name), arguments)
        elif special := self._known_function(name, arguments):
            return special
        return row(self.at(POSTFIX, head), self._fence("(", self._list(arguments), ")"))

    def _subscripted(self, name: Math, index: Node) -> Math:
        """`S_i` and `S'_i`, but `(S_1)_i`."""
        is_plain = name.level == POSTFIX and not re.search(r"(?<!\\)_", str(name))
        base = name if is_plain else self._fence("(", name, ")")
        return rigid(f"{base}_{{{self._script(index)}}}", self._applied(name, (index,)))

    def _applied(self, notation: Math, arguments: tuple[Node, ...]) -> Math:
        """Signs side by side, such as `\\Delta R`, make one name for a function."""
        head = notation if notation.level >= PRODUCT else self._fence("(", notation, ")")
        return row(head, self._fence("(", self._list(arguments), ")"))

    def _known_function(self, name: str, arguments: tuple[Node, ...]) -> Math | None:
        if name in ("KL", "kl") and len(arguments) == 2:
            pair = separated([self.math(side) for side in arguments], r"\,\|\,", Break(2))
            return row(spelled(name), self._fence("(", pair, ")"))
        if len(arguments) != 1 or name not in (*_BRACKETED, "nat", "int", "sqrt"):
            return None
        if name in SETS:
            return row(self.at(SUM, arguments[0]), Break(3), r"\in ", SETS[name], level=RELATION)
        inside = self.math(arguments[0])
        if name == "sqrt":
            loose = row(spelled(name), self._fence("(", inside, ")"))
            return rigid(rf"\sqrt{{{inside}}}", loose, POWER, 4 if inside.height >= _TALL else inside.height)
        return self._fence(_BRACKETED[name][0], inside, _BRACKETED[name][1])

    def _filled(self, name: str, arguments: tuple[Node, ...]) -> Math:
        """The author's notation, with arguments in the places of `#1`, `#2`, ..."""
        start, slots = slots_of(self.notation[name])
        items: list[str | Math] = [start]
        for slot in slots:
            setter, argument = replace(self, style="script") if slot.held else self, arguments[slot.place]
            math = setter.math(argument) if slot.delimited else setter.at(POSTFIX, argument)
            items += [enclosed(math) if slot.delimited else f"{{{math}{{}}}}", slot.after]
        result = row(*filter(None, items))
        closed, height = slots[-1].after.rstrip().endswith((")", "]", "|")), max(result.height, 0.5)
        level = level_of(self.notation[name])
        if all(slot.delimited and not slot.held for slot in slots):
            return replace(result, level=min(level, POSTFIX if closed else POWER), height=height)
        plain = row(self._spelled(name), self._fence("(", self._list(arguments), ")"))
        return rigid(str(result) if closed else f"{{{result}}}", plain, level, height)

    def _lambda(self, node: Node) -> Math:
        variables, body = (self.math(child) for child in node.children)
        if len(node.children[0].children) > 1:
            variables = self._fence("(", variables, ")")
        return row(variables, Break(3), r"\mapsto ", body, level=ANY)

    def _update(self, node: Node) -> Math:
        change = separated([self.math(child) for child in node.children[1:]], Break(2), ":=")
        return row(self.at(POSTFIX, node.children[0]), self._fence("[", change, "]"))

    # Arithmetic

    def _add(self, node: Node) -> Math:
        left, right = self.at(SUM, node.children[0]), self.at(BIG, node.children[1])
        right = self._fence("(", right, ")") if right.parts[0] == "-" else right
        return row(left, Break(3), "+" if node.kind == "add" else "-", right, level=SUM)

    _sub = _add

    def _neg(self, node: Node) -> Math:
        operand = self.at(BIG, node.children[0])
        operand = self._fence("(", operand, ")") if operand.parts[0] == "-" else operand
        return row("-", operand, level=min(operand.level, SIGNED))

    def _mul(self, node: Node) -> Math:
        left, right = self.at(PRODUCT, node.children[0]), self.at(BIG, node.children[1])
        if right.parts[0] == "-" or right.level == _SLASHED:
            right = self._fence("(", right, ")")
        start, last = str(right), node.children[0]
        last = last.children[1] if last.kind == "mul" else last
        mistakable = (
            re.match(r"[\d.]|(\\[bB]igg?l)?\\lvert", start)  # for one number, or a closing bar
            or (start.startswith(r"\frac") and str(left)[-1].isdigit())  # for a mixed number
            or (
                re.match(r"(\\[bB]igg?l)?\(", start) and ungrouped(last).kind not in _NO_FUNCTION
            )  # for a call
            or (isinstance(left.parts[-1], Fit) and ungrouped(last).kind in ("div", "neg"))  # for a divisor
        )
        sign = (Break(5), r"\cdot ") if mistakable else (r"\,", Break(6))
        return row(left, *sign, right, level=min(right.level, PRODUCT))

    def _div(self, node: Node) -> Math:
        top, bottom = (self.math(child) for child in node.children)
        sides = [
            side if side.level >= level else self._fence("(", side, ")")
            for side, level in ((top, PRODUCT), (bottom, POWER))
        ]
        slash = r"\Big/" if max(top.height, bottom.height) >= _TALL else "/"
        slashed = row(sides[0], Break(7), slash, sides[1], level=_SLASHED)
        if self.style != "display":
            return slashed
        top, bottom = (replace(self, style="text").math(child) for child in node.children)
        return rigid(rf"\frac{{{top}}}{{{bottom}}}", slashed, _FRACTION, _TALL)

    def _pow(self, node: Node) -> Math:
        base, exponent = self.at(POSTFIX, node.children[0]), self._script(node.children[1])
        if len(base.parts) == 1 and re.search("['^]", str(base)):  # It has a superscript already.
            base = self._fence("(", base, ")")
        loose = row(r"\uparrow ", Break(7), self._fence("(", exponent, ")"))
        return row(base, rigid(f"^{{{exponent}}}", loose), level=POWER)

    def _abs(self, node: Node) -> Math:
        return self._fence(r"\lvert ", self.math(node.children[0]), r"\rvert ")

    def _norm(self, node: Node) -> Math:
        return self._fence(r"\lVert ", self.math(node.children[0]), r"\rVert ")

    def _inner(self, node: Node) -> Math:
        return self._fence(r"\langle ", self._list(node.children), r"\rangle ")

    def _indicator(self, node: Node) -> Math:
        return row(r"\mathbf{1}", self._fence("[", self.math(node.children[0]), "]"))

    # Operators that bind a variable

    def _operator(self, sign: str, below: Math, above: Math | None = None, height: float = 0.5) -> Math:
        whole = f"{sign}_{{{below}}}" + (f"^{{{above}}}" if above else "")
        limits = row(below, ",", Break(2), r"\dots,", above) if above else below
        loose = row(sign, self._fence("[", limits, "]"))
        return rigid(whole, loose, height=height if self.style == "display" else 0.5)

    def _draw(self, node: Node) -> Math:
        return row(self.name(node.text), Break(2), r"\sim ", self._script(node.children[0]))

    def _expect(self, node: Node) -> Math:
        inside = ungrouped(node.children[1])
        body = self.math(inside)
        if body.level < POSTFIX and inside.kind != "expect":
            body = self._fence("[", body, "]")
        return row(self._operator(r"\mathbb{E}", self._draw(node)), r"\,", Break(8), body, level=BIG)

    def _variance(self, node: Node) -> Math:
        body = self._fence("[", self.math(node.children[1]), "]")
        return row(self._operator(r"\operatorname{Var}", self._draw(node)), Break(9), body, level=POWER)

    def _prob(self, node: Node) -> Math:
        event = self._fence("(", self.math(node.children[1]), ")")
        return row(self._operator(r"\mathbb{P}", self._draw(node)), Break(9), event, level=POWER)

    def _scope(self, operator: Math, node: Node) -> Math:
        body = self.at(BIG, node.children[-1])
        body = self._fence("(", body, ")") if body.parts[0] == "-" else body
        return row(operator, Break(8), body, level=BIG)

    def _sum(self, node: Node) -> Math:
        low, high = (self._script(child) for child in node.children[:2])
        return self._scope(
            self._operator(f"\\{node.kind}", row(self.name(node.text), "=", low), high, _TALL), node
        )

    def _sup(self, node: Node) -> Math:
        return self._scope(self._operator(f"\\{node.kind}", self._script(node.children[0]), height=2), node)

    _prod, _inf = _sum, _sup
