"""Text that has two readings. It is refused, with the way to write each.

A product may be written without `*`. Conventions differ on how tightly that binds (`1/2n`, `log 2n`,
`e^2x`), and it may be a function's value (`L(x)`).
"""

import re
from typing import NoReturn

from pacsym.errors import InputError, did_you_mean

from .cursor import Cursor, ambiguous
from .names import Names, constant_misused, is_bracket
from .spelling import SHADOWABLE
from .tokens import BRACKETS, FENCES, FUNCTIONS, OPERANDS, RELATIONS, Token, is_latex
from .trees import Node, mentions

_WORDS = re.compile("and|or|not|iff?|implies|then|for|with|when(ever)?|where|unless|provided|mod", re.I)
_BEFORE_A_FORMULA = ("show", "have", "given")
_WRITE_STAR = "For a product, write `*` before the bracket."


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


def root_or_power(at: Token) -> NoReturn:
    ambiguous("`√x^2` may be `sqrt(x^2)` or `sqrt(x)^2`", at, "Write one of those.")


class Doubts(Cursor):
    def __init__(self, tokens: list[Token], names: Names) -> None:
        super().__init__(tokens, names)
        self.latex = is_latex(re.sub('"[^"]*"|#.*', "", tokens[0].position.source))
        self.closers: list[str] = []  # of the brackets that are open
        self.bases: dict[Token, Token] = {}  # names that are factors, by the last token of their power
        self.gap: Token | None = None  # where, in the side being read, another relation may have begun
        self.doubtful_bar = False  # whether a bar of this sum was taken to close, and might have opened

    def at_membership(self) -> bool:
        return self.next.kind == "in" or (self.next.text == "in" and self.ahead(1).kind in ("(", "["))

    def at_operand(self) -> bool:
        if self.next.kind not in OPERANDS:
            opens = self.next.kind == "⟨" or (self.next.kind == "‖" and {"‖", "|"}.isdisjoint(self.closers))
            return opens and not self.names.undeclared
        closes = self.next.kind == "|" and self.closers[-1:] == ["|"] and self.next.side != "l"
        return not closes and not self.at_membership()

    def note_gap(self, token: Token, odd: bool = False) -> None:
        if not self.closers and (odd or token.apart or "  " in token.before):
            self.gap = token

    def at_tight_product(self) -> bool:
        return self.next.kind == "*" and not (self.latex or self.next.spaced or self.ahead(1).spaced)

    def check_juxtaposition(self) -> None:
        left, right = self.last, self.next
        if right.apart:
            ambiguous("this may be a factor, or start something else", right, "Write `*`, or remove it.")
        if self.advice(right):
            self.unexpected()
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
            self.unexpected(remedy="Write `*` before a number, and no spaces within one.")
        if right.text.startswith("_") and not right.spaced:
            self.unexpected(remedy="Only a name takes a subscript, and a number is written without `_`.")
        ahead = " ".join(token.kind for token in self.pending[:-5:-1])
        if left.kind == "number" and ahead.startswith(("frac { number }", "frac number")):
            ambiguous("a number before a fraction may be added or multiplied", right, "Write `+` or `*`.")
        if self.names.may_be_operator(left.text) and not is_bracket(reversed(self.pending)):
            ambiguous(f"`{left.text}` may be an operator or a factor", left, "Write `*`, or one plain name.")
        head = self.bases.get(left, left)
        head = left if head.text in self.names.alone else head
        function = (head.loose or head.upright) and not head.text.isupper()
        word = right.loose and right.spaced and right.text.islower()
        for token, doubtful in ((head, function), (right, word)):
            if (doubtful or _WORDS.fullmatch(token.text)) and token.text not in self.names.known:
                remedy = "If it is a variable, write `*`. State each condition as an assumption of its own."
                ambiguous(f"`{token.text}` may be a word, a function or a factor", token, remedy)

    def check_factor(self, left: Token, right: Token, factor: Node) -> None:
        """`factor` starts at `right`, and follows `left` with no sign between."""
        inside, head = _bracketed(factor), self.bases.get(left)
        if left.kind == ")" and factor.kind == "number":
            ambiguous("this number may be a factor, or a power that was pasted", right, "Write `*` or `^`.")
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
            ambiguous("this may be a factor, a label or more digits", right, "Write `*`, or remove it.")

    def check_application(self, head: Token, bracket: Token, inside: Node, raised: bool) -> None:
        """A name before a bracket is a factor if it stands within it too, as in `p(1 - p)`; or if the
        bracket holds a sum, which a product needs it for, and the name is not that of a function."""
        name, is_sum = head.text, inside.kind in ("add", "sub")
        if name in SHADOWABLE and (not (is_sum and raised)):
            raise constant_misused(
                Node("name", name, (), head.position), "it may be applied like a function here", _WRITE_STAR
            )
        if any(part.text == name for part in mentions(inside)):
            return
        is_index = bracket.kind == "[" and not (self.latex or bracket.spaced)
        if not is_sum or is_index or self.names.may_be_function(name):
            remedy = f"{_WRITE_STAR} For a function's value, use a variable, such as `{name}_1`."
            ambiguous(f"`{name}` may be a function here, or a factor", head, remedy)

    def check_bars(self, left: Token, right: Token) -> None:
        if left.kind == right.kind:
            return
        if right.kind == "|" and not right.side and self.doubtful_bar:
            ambiguous("`|a|b|c|` may be `|a|*b*|c|` or `|a*|b|*c|`", right, "Write `abs(...)`.")
        if left.kind == "|" and not left.side and (left.spaced or not right.spaced):
            self.doubtful_bar = True

    def check_square(self, start: Token, inside: Node, is_raised: bool) -> None:
        """Square brackets and braces that group nothing may be the whole or the fractional part."""
        groups = inside.kind in ("add", "sub", "neg") or is_raised or start.before.strip("$& ")
        if not inside.children or not (groups or any(part.kind == "group" for part in inside.walk())):
            remedy = "Write `floor(x)` or `x - floor(x)` for those, and round brackets to group."
            ambiguous("these brackets may take the whole or the fractional part", start, remedy)

    def check_base(self, before: Token | None, start: Token, second: Token, base: Node) -> None:
        """`base` began with `start` and `second`, after `before`. Its exponent, if any, comes next."""
        is_raised = self.next.kind in ("^", "raised")
        if self.latex and self.next.kind == "^" and _ends_unseen(start, base, self.last):
            ambiguous(
                "braces do not show, so the power may be of the last part alone", self.next, "Add brackets."
            )
        if self.latex and start.kind == "{" and base.kind in ("add", "sub"):
            starts_term = not before or before.kind in (
                *"+,‖:",
                *RELATIONS,
                *BRACKETS,
                *FENCES,
                *_BEFORE_A_FORMULA,
            )
            if not starts_term or self.at_operand() or self.next.kind in ("*", "/"):
                ambiguous(
                    "braces do not show, so they may not hold this sum together", start, "Add brackets."
                )
        if start.kind == "√" and is_raised and self.last.kind != "}":
            root_or_power(self.next)
        if start.kind == "function" and is_raised and self.last.kind == ")" and second.before.isspace():
            ambiguous("`log (x)^2` may be `log(x)^2` or `log(x^2)`", self.next, "Write one of those.")
        if base.kind == "group" and start.kind != "(" and (start.kind != "{" or not self.latex):
            self.check_square(start, base.children[0], is_raised)

    def check_exponent(self, caret: Token, exponent: Node) -> None:
        if self.at_operand() and not (self.latex or self.next.spaced or self.last.kind == ")"):
            ambiguous("`a^bc` may be `a^(b*c)` or `(a^b)*c`", self.next, "Add brackets, or a `*`.")
        is_tight = not (self.next.spaced or (self.ahead(1).spaced and not self.names.undeclared))
        is_caret = caret.text == "^" or not self.names.undeclared  # `**` says that this is Python.
        if is_caret and self.next.kind == "/" and is_tight and _may_go_on(exponent):
            ambiguous("`a^b/c` may be `a^(b/c)` or `(a^b)/c`", self.next, "Write `x^(1/2)`, or `(x^-1) / 2`.")

    def check_commas(self, items: list[Node]) -> None:
        """Where a list may have any length, `1,000` and `0,5` could be one number or two."""
        places = [(item, item.position.source, item.position.column - 1) for item in items[1:]]
        is_doubtful = self.names.undeclared or any(text[at - 1 : at] == " " for _, text, at in places)
        for item, text, at in places:
            joined = re.match(r"[0-9],([0-9]+)", text[max(at - 2, 0) :])
            if joined and (is_doubtful or len(joined[1]) == 3):
                remedy = "Put a space after each comma of a list, and write numbers as `1000` and `0.5`."
                ambiguous("this comma may be part of a number", item, remedy)

    def check_minus(self, sign: Token) -> None:
        """`x > 0 -- small` would subtract `-small`."""
        if self.next.kind == "-" and not self.next.spaced and (sign.spaced or self.ahead(1).spaced):
            remedy = "Start a comment with `#`, or give prose a line of its own. For two signs, write `- -`."
            raise InputError("this `--` may start a remark, or subtract", sign.position, remedy)
        if self.names.undeclared or self.latex:
            self.note_gap(sign)
