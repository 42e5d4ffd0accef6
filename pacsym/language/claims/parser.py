"""From tokens to the syntax tree, by recursive descent.

A product may be written without `*`. Where conventions differ on how tightly that binds (`1/2n`,
`log 2n`, `e^2x`), or where it may be a function's value (`L(x)`), the text is refused.
"""

import re
from collections.abc import Callable
from typing import NoReturn

from pacsym.errors import InputError, did_you_mean
from pacsym.syntax.limits import MAX_NESTING
from pacsym.syntax.trees import Node

from ..scope import SHADOWABLE
from .names import Names, is_bracket
from .slips import constant_misused, mentions
from .tokens import FUNCTIONS, RELATIONS, Token, is_latex, tokenise

_BRACKETS = {"(": ")", "[": "]", "⦃": "⦄", "{": "}"}
_FENCES = {"|": ("|", "abs"), "⌊": ("⌋", "floor"), "⌈": ("⌉", "ceil")}
_OPERANDS = frozenset({"number", "name", "function", "frac", "√", *_BRACKETS, *_FENCES})
_OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "div"}
_WORDS = re.compile("and|or|not|iff?|implies|then|for|with|when(ever)?|where|unless|provided|mod", re.I)
#: `log x log y` is a product by convention, but `log 2 cosh x` is often one logarithm.
_FAMILIES = ({"log", "ln"}, {"exp"}, {"cosh", "sinh", "tanh"})
_WRITE_STAR = "For a product, write `*` before the bracket."
_MAX_BRACKETS = MAX_NESTING // 3


def _node(kind: str, at: Token, *children: Node) -> Node:
    return Node(kind, "" if children else at.text, children, at.position)


def _call(name: str, at: Token, *arguments: Node) -> Node:
    return _node("call", at, _node("name", at._replace(text=name)), *arguments)


def _ends_unseen(start: Token, base: Node, last: Token) -> bool:
    """`{a + b}` or `\\log{x}`."""
    if start.kind == "function" and last.kind == "}":
        return base.children[-1].kind != "group"
    return start.kind == "{" and base.kind in ("add", "sub", "mul", "neg")


def _bracketed(factor: Node) -> Node | None:
    """What is in the brackets of `(x)` or `(x)^2`."""
    base = factor.children[0] if factor.kind == "pow" else factor
    return base.children[0] if base.kind == "group" else None


def _may_go_on(exponent: Node) -> bool:
    """Whether a `/` after it may belong to it, as in `n^1/2` and `e^-x/2`. Nobody reads `x^3/6` so."""
    size = exponent.children[0] if exponent.kind == "neg" else exponent
    return size.text == "1" or (exponent.kind == "neg" and bool(mentions(size)))


def _root_or_power(at: Token) -> NoReturn:
    _ambiguous("`√x^2` may be `sqrt(x^2)` or `sqrt(x)^2`", at, "Write one of those.")


def _ambiguous(cause: str, at: Token, remedy: str) -> NoReturn:
    raise InputError(f"this is ambiguous: {cause}", at.position, remedy)


class _Parser:
    def __init__(self, tokens: list[Token], names: Names) -> None:
        self.pending, self.names, self.last = tokens[::-1], names, tokens[0]
        self.latex = is_latex(tokens[0].position.source)
        self.closers: list[str] = []  # of the brackets that are open
        self.depth = 0
        self.bases: dict[Token, Token] = {}  # names that are factors, by the last token of their power
        self.gap: Token | None = None  # where, in the side being read, another relation may have begun
        self.doubtful_bar = False  # whether a bar of this sum was taken to close, and might have opened

    @property
    def next(self) -> Token:
        return self.pending[-1]

    def take(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        self.last = self.pending.pop()
        return self.last

    def expect(self, *kinds: str) -> Token:
        return self.take(*kinds) or self.unexpected("Look for a bracket that is not closed, or not opened.")

    def unexpected(self, remedy: str) -> NoReturn:
        token = self.next
        if token.kind == ",":
            remedy = "State one relation at a time, and write decimals with a point."
        elif token.kind == "∞":
            remedy = "Every value is finite. Infinity can only end an interval, as in `x in (0, inf)`."
        cause = "this ends too soon" if token.kind == "end" else f"did not expect `{token.text}` here"
        raise InputError(cause, token.position, remedy)

    def relation(self) -> Node:
        start, sides, relations = self.next, [self.sum()], list[str]()
        if self.at_membership():
            return self.interval(sides[0])
        while sign := self.take(*RELATIONS):
            if relations and self.gap:
                _ambiguous("another relation may start here", self.gap, "State one relation at a time.")
            self.gap = None
            relations.append(sign.kind)
            sides.append(self.sum())
        if self.next.kind != "end":
            self.unexpected("Look for a missing operator or bracket just before it.")
        if not relations:
            raise InputError("this compares nothing", start.position, "Write a relation, such as `x^2 >= 0`.")
        if relations.count("!=") > 1:
            _ambiguous("`a != b != c` may or may not say `a != c`", start, "State one relation at a time.")
        return Node("compare", " ".join(relations), tuple(sides), start.position)

    def at_membership(self) -> bool:
        return self.next.kind == "∈" or (self.next.text == "in" and self.pending[-2].kind in ("(", "["))

    def interval(self, member: Node) -> Node:
        """`x in (a, b]`, as `a < x <= b`."""
        self.pending.pop()
        opening = self.take("(", "[") or self.unexpected("Write an interval, such as `(0, 1]`.")
        low = self.end_of_interval("-")
        self.expect(",")
        high, closing = self.end_of_interval("+"), self.expect(")", "]")
        if not (low or high) or self.next.kind != "end":
            self.unexpected("Give one interval, with a finite end.")
        signs = ["<" if b.kind in "()" else "<=" for b, end in ((opening, low), (closing, high)) if end]
        return Node("compare", " ".join(signs), tuple(filter(None, (low, member, high))), member.position)

    def end_of_interval(self, sign: str) -> Node | None:
        if self.next.kind == sign and self.pending[-2].kind == "∞":
            del self.pending[-2:]
            return None
        return None if sign == "+" and self.take("∞") else self.sum()

    def sum(self) -> Node:
        outside, self.doubtful_bar = self.doubtful_bar, False
        result = self.product()
        while sign := self.take("+", "-"):
            if sign.kind == "-":
                self.note_gap(sign)
            result = _node(_OPERATORS[sign.kind], sign, result, self.product())
        self.doubtful_bar = outside
        return result

    def note_gap(self, token: Token, odd: bool = False) -> None:
        if not self.closers and (odd or token.apart or "  " in token.before):
            self.gap = token

    def at_operand(self) -> bool:
        closes = self.next.kind == "|" and self.closers[-1:] == ["|"] and self.next.side != "l"
        return self.next.kind in _OPERANDS and not closes and not self.at_membership()

    def product(self) -> Node:
        result, sign = self.signed(), None
        while True:
            if self.at_operand():
                if sign and sign.kind == "/":
                    _ambiguous("`a/b c` may be `a/(b*c)` or `(a/b)*c`", self.next, "Add brackets, or a `*`.")
                self.check_juxtaposition()
                left, right, factor = self.last, self.next, self.power()
                self.check_factor(left, right, factor)
                result = _node("mul", right, result, factor)
            elif self.next.kind in ("*", "/"):
                if sign and sign.kind == "/" and sign.spaced and self.at_tight_product():
                    _ambiguous(
                        "`a / b*c` is spaced as `a/(b*c)`, but means `(a/b)*c`", self.next, "Add brackets."
                    )
                sign = self.expect("*", "/")
                result = _node(_OPERATORS[sign.kind], sign, result, self.signed())
            else:
                return result

    def at_tight_product(self) -> bool:
        return self.next.kind == "*" and not (self.latex or self.next.spaced or self.pending[-2].spaced)

    def check_juxtaposition(self) -> None:
        left, right = self.last, self.next
        if right.apart:
            _ambiguous("this may be a factor, or start something else", right, "Write `*`, or remove it.")
        self.note_gap(right, right.spaced and left.text in ("0", "1"))  # Nobody writes those as factors.
        self.check_bars(left, right)
        if (
            left.kind == "name"
            and left.text not in self.names.variables
            and is_bracket(reversed(self.pending))
        ):
            remedy = f"For a product, write `{left.text}*(...)`. The functions are {', '.join(FUNCTIONS)}."
            remedy = f"{did_you_mean(left.text.lower(), FUNCTIONS)} {remedy}".strip()
            raise InputError(f"there is no function `{left.text}`", left.position, remedy)
        if right.kind == "number" and left.kind not in (")", "}"):
            self.unexpected("Write `*` before a number, and no spaces within one.")
        if right.text.startswith("_") and not right.spaced:
            self.unexpected("Only a name takes a subscript, and a number is written without `_`.")
        ahead = " ".join(token.kind for token in self.pending[:-5:-1])
        if left.kind == "number" and ahead.startswith(("frac { number }", "frac number")):
            _ambiguous("a number before a fraction may be added or multiplied", right, "Write `+` or `*`.")
        if self.names.may_be_operator(left.text) and not is_bracket(reversed(self.pending)):
            _ambiguous(f"`{left.text}` may be an operator or a factor", left, "Write `*`, or one plain name.")
        head = self.bases.get(left, left)
        head = left if head.text in self.names.alone else head
        function = (head.loose or head.upright) and not head.text.isupper()
        word = right.loose and right.spaced and right.text.islower()
        for token, doubtful in ((head, function), (right, word)):
            if (doubtful or _WORDS.fullmatch(token.text)) and token.text not in self.names.known:
                remedy = "If it is a variable, write `*`. State each condition as an assumption of its own."
                _ambiguous(f"`{token.text}` may be a word, a function or a factor", token, remedy)

    def check_factor(self, left: Token, right: Token, factor: Node) -> None:
        """`factor` starts at `right`, and follows `left` with no sign between."""
        inside, head = _bracketed(factor), self.bases.get(left)
        if left.kind == ")" and factor.kind == "number":
            _ambiguous("this number may be a factor, or a power that was pasted", right, "Write `*` or `^`.")
        if head and head is not left and head.text == "e":  # `e^x(1 + x)` applies no `e`, but perhaps `x`.
            head = left if left.kind == "name" else None
        if inside and head:
            self.check_application(head, right, inside, raised=head is not left)
        if (
            factor.kind == "group"
            and inside
            and inside.kind == "number"
            and (right.spaced or "." in left.text)
        ):
            _ambiguous("this may be a factor, a label or more digits", right, "Write `*`, or remove it.")

    def check_application(self, head: Token, bracket: Token, inside: Node, raised: bool) -> None:
        """A name before a bracket is a factor if it stands within it too, as in `p(1 - p)`; or if the
        bracket holds a sum, which a product needs it for, and the name is not that of a function."""
        name, is_sum = head.text, inside.kind in ("add", "sub")
        if name in SHADOWABLE and (not (is_sum and raised)):
            raise constant_misused(_node("name", head), "it may be applied like a function here", _WRITE_STAR)
        if any(part.text == name for part in mentions(inside)):
            return
        is_index = bracket.kind == "[" and not (self.latex or bracket.spaced)
        if not is_sum or is_index or self.names.may_be_function(name):
            remedy = f"{_WRITE_STAR} For a function's value, use a variable, such as `{name}_1`."
            _ambiguous(f"`{name}` may be a function here, or a factor", head, remedy)

    def check_bars(self, left: Token, right: Token) -> None:
        if left.kind == right.kind:
            return
        if right.kind == "|" and not right.side and self.doubtful_bar:
            _ambiguous("`|a|b|c|` may be `|a|*b*|c|` or `|a*|b|*c|`", right, "Write `abs(...)`.")
        if left.kind == "|" and not left.side and (left.spaced or not right.spaced):
            self.doubtful_bar = True

    def nested(self, read: Callable[[], Node]) -> Node:
        self.depth += 1
        if self.depth > _MAX_BRACKETS:
            cause = f"brackets, signs and powers are nested more than {_MAX_BRACKETS} deep"
            raise InputError(cause, self.next.position, "Name a part, with an assumption such as `u = ...`.")
        result = read()
        self.depth -= 1
        return result

    def signed(self) -> Node:
        if sign := self.take("-", "+"):
            operand = self.nested(self.signed)
            return _node("neg", sign, operand) if sign.kind == "-" else operand
        return self.power()

    def power(self) -> Node:
        before = None if self.last is self.next else self.last
        start, second, base = self.next, self.pending[-2:][0], self.nested(self.atom)
        if self.latex and self.next.kind == "^" and _ends_unseen(start, base, self.last):
            _ambiguous(
                "braces do not show, so the power may be of the last part alone", self.next, "Add brackets."
            )
        if self.latex and start.kind == "{" and base.kind in ("add", "sub") and self.is_factor(before):
            _ambiguous("braces do not show, so they may not hold this sum together", start, "Add brackets.")
        is_raised = self.next.kind in ("^", "raised")
        if start.kind == "√" and is_raised and self.last.kind != "}":
            _root_or_power(self.next)
        if start.kind == "function" and is_raised and self.last.kind == ")" and second.before.isspace():
            _ambiguous("`log (x)^2` may be `log(x)^2` or `log(x^2)`", self.next, "Write one of those.")
        if base.kind == "group" and start.kind != "(" and (start.kind != "{" or not self.latex):
            self.check_square(start, base.children[0], is_raised)
        exponent = self.exponent()
        if start.kind == "name":
            self.bases[self.last] = start
        return _node("pow", start, base, exponent) if exponent else base

    def check_square(self, start: Token, inside: Node, is_raised: bool) -> None:
        """Square brackets and braces that group nothing may be the whole or the fractional part."""
        groups = inside.kind in ("add", "sub", "neg") or is_raised or start.before.strip("$& ")
        if not inside.children or not (groups or any(part.kind == "group" for part in inside.walk())):
            remedy = "Write `floor(x)` or `x - floor(x)` for those, and round brackets to group."
            _ambiguous("these brackets may take the whole or the fractional part", start, remedy)

    def is_factor(self, before: Token | None) -> bool:
        """Whether what was just read, after `before`, is multiplied, divided or subtracted."""
        starts_term = not before or before.kind in ("+", ",", "‖", *RELATIONS, *_BRACKETS, *_FENCES)
        return not starts_term or self.at_operand() or self.next.kind in ("*", "/")

    def exponent(self) -> Node | None:
        if raised := self.take("raised"):
            if raised.spaced and self.next.kind == "√":
                _ambiguous(
                    "this may be a power, or the index of a root", raised, "Write `x^(1/3)` for a root."
                )
            spaced = raised.text.replace("n", "n ")  # `ⁿ²` is not a name.
            tokens = [t._replace(position=raised.position) for t in tokenise(spaced, "")]
            inner = _Parser(tokens, self.names)
            result = inner.sum()
            inner.expect("end")
            return result
        if not (caret := self.take("^")):
            return None
        if self.next.kind == "{":
            start, result = self.next, self.nested(self.argument)
            if result.kind == "group" and not result.children[0].children:
                _ambiguous("`x^{(k)}` may be a power or an index", start, "Write `x^{k}` or `x_{k}`.")
            return result
        result = self.nested(self.signed)
        if self.at_operand() and not (self.latex or self.next.spaced or self.last.kind == ")"):
            _ambiguous("`a^bc` may be `a^(b*c)` or `(a^b)*c`", self.next, "Add brackets, or a `*`.")
        if caret.text == "^" and self.next.kind == "/" and not self.next.spaced and _may_go_on(result):
            _ambiguous("`a^b/c` may be `a^(b/c)` or `(a^b)/c`", self.next, "Add brackets.")
        return result

    def enclosed(self, closer: str) -> Node:
        self.closers.append(closer)
        inside = self.sum()
        self.expect(self.closers.pop())
        return inside

    def argument(self) -> Node:
        """What a LaTeX command takes: a group in braces, or one character."""
        if self.take("{"):
            return self.enclosed("}")
        token = self.next
        if token.kind == "number" and token.text.isdigit() and len(token.text) > 1:
            self.pending[-1:] = token._replace(text=token.text[1:]), token._replace(text=token.text[0])
        return self.nested(self.atom)

    def atom(self) -> Node:
        token = self.take(*_OPERANDS) or self.unexpected("A number, a variable or a bracket is needed here.")
        if token.kind in ("number", "name"):
            return _node(token.kind, token)
        if token.kind in _BRACKETS:
            inside = self.enclosed(_BRACKETS[token.kind])
            return inside if token.kind == "{" and self.latex else _node("group", token, inside)
        if token.kind in _FENCES:
            closer, name = _FENCES[token.kind]
            return _call(name, token, self.enclosed(closer))
        if token.kind == "frac":
            return _node("div", token, self.argument(), self.argument())
        return self.root(token) if token.kind == "√" else self.application(token)

    def root(self, token: Token) -> Node:
        if token.text == "√":
            if self.next.text == "1" and self.pending[-2].kind in ("+", "-"):
                _ambiguous("it is unclear where the argument of `√` ends", token, "Add brackets.")
            return _call("sqrt", token, *self.arguments(token._replace(text="sqrt")))
        index = self.enclosed("]") if self.take("[") else None
        radicand = self.enclosed(")") if self.take("(") else self.argument()
        if index is None:
            return _call("sqrt", token, radicand)
        return _node("pow", token, radicand, _node("div", token, Node("number", "1"), index))

    def application(self, token: Token) -> Node:
        """`log(x)`, `log x`, `log_2 x` or `log^2 x`."""
        base = self.argument() if token.text == "log" and self.take("_") else None
        exponent = self.argument() if self.take("^") else self.exponent()
        if exponent and not (exponent.kind == "number" and exponent.text.isdigit()):
            _ambiguous(
                "this may be a power or an inverse function", token, "Put the power after the argument."
            )
        result = _call(token.text, token, *self.arguments(token))
        result = _node("div", token, result, _call("log", token, base)) if base else result
        return _node("pow", token, result, exponent) if exponent else result

    def arguments(self, function: Token) -> list[Node]:
        name, wanted = function.text, FUNCTIONS[function.text]
        if opening := self.take(*_BRACKETS):
            self.closers.append("|" if name == "kl" else "")  # In `kl(q||p)` a bar starts no factor.
            found = [self.sum()]
            within_number = None
            while self.next.kind == "," or (name == "kl" and self.take_double_bar()):
                before, comma = self.last, self.take(",")
                if (
                    comma
                    and before.kind == self.next.kind == "number"
                    and not (comma.spaced or self.next.spaced)
                ):
                    within_number = comma
                found.append(self.sum())
            if within_number and not wanted and len(found) > 2:
                remedy = "Put a space after a comma between arguments, and write numbers as `1000` and `0.5`."
                _ambiguous("this comma may be part of a number", within_number, remedy)
            self.closers.pop()
            self.expect(_BRACKETS[opening.kind])
        elif self.next.kind in _OPERANDS:
            spaced, found = self.next.spaced, [self.power()]
            if name == "sqrt" and found[0].kind == "pow":
                _root_or_power(function)
            akin = any({name, self.next.text} <= family for family in _FAMILIES)
            if (
                self.next.kind == "/"
                or (self.at_operand() and not akin)
                or (spaced and self.at_tight_product())
            ):
                _ambiguous(f"it is unclear where the argument of `{name}` ends", self.next, "Add brackets.")
        else:
            found = []
        if len(found) != wanted if wanted else len(found) < 2:
            example = f"{name}(x)" if wanted == 1 else f"{name}(q, p)"
            count = ("two or more arguments", "one argument", "two arguments")[wanted]
            raise InputError(f"`{name}` is a function of {count}", function.position, f"Write `{example}`.")
        return found

    def take_double_bar(self) -> bool:
        return bool(self.take("‖") or (self.take("|") and self.expect("|")))


def parse_relation(tokens: list[Token], names: Names) -> Node:
    """A `compare` node."""
    return _Parser(names.separated(tokens), names).relation()
