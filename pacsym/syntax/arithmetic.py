"""The grammar of terms, by recursive descent. It is the same in a file, a claim and an audit."""

from abc import ABC, abstractmethod
from copy import copy

from pacsym.errors import InputError

from .cursor import ambiguous
from .doubts import Doubts, root_or_power
from .tokens import BRACKETS, FENCES, FUNCTIONS, OPERANDS, Token, tokenise
from .trees import Node, ungrouped

_OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "div"}
_BIG = {"E[": "expect", "Var[": "variance", "sum[": "sum", "prod[": "prod", "sup[": "sup", "inf[": "inf"}
#: `log x log y` is a product by convention, but `log 2 cosh x` is often one logarithm.
_FAMILIES = ({"log", "ln"}, {"exp"}, {"cosh", "sinh", "tanh"})
_NUMBERS = frozenset(
    {
        "number",
        "abs",
        "norm",
        "inner",
        "indicator",
        "prob",
        "neg",
        "pow",
        *_OPERATORS.values(),
        *_BIG.values(),
    }
)


class Terms(Doubts, ABC):
    @abstractmethod
    def expression(self) -> Node:
        """A formula, a term or a function."""

    @abstractmethod
    def binders(self) -> Node:
        """Variables with their ranges, and perhaps a guard."""

    def sum(self) -> Node:
        outside, self.doubtful_bar = self.doubtful_bar, False
        self.take("+")
        start, result = self.next, self.product()
        while sign := self.take("+", "-"):
            if sign.kind == "-":
                self.check_minus(sign)
            result = self.node(_OPERATORS[sign.kind], start, result, self.product())
        self.doubtful_bar = outside
        return result

    def product(self) -> Node:
        start, result, sign = self.next, self.signed(), None
        while True:
            if self.at_operand() or self.next.kind in _BIG:
                self.check_juxtaposition()
                left, right, factor = self.last, self.next, self.signed()
                self.check_factor(left, right, factor)
                result = self.node("mul", start, result, factor)
            elif self.next.kind in ("*", "/"):
                if (
                    sign
                    and sign.kind == "/"
                    and sign.spaced
                    and self.names.undeclared
                    and self.at_tight_product()
                ):
                    ambiguous(
                        "`a / b*c` is spaced as `a/(b*c)`, but means `(a/b)*c`", self.next, "Add brackets."
                    )
                sign = self.expect("*", "/")
                operand = self.divisor() if sign.kind == "/" else self.signed()
                result = self.node(_OPERATORS[sign.kind], start, result, operand)
            else:
                return result

    def divisor(self) -> Node:
        result = self.signed()
        if self.at_operand() or self.next.kind in _BIG:
            ambiguous("`a/b c` may be `a/(b*c)` or `(a/b)*c`", self.next, "Add brackets, or a `*`.")
        return result

    def signed(self, may_be_big: bool = True) -> Node:
        if sign := self.take("-") or (self.take("+") if self.names.undeclared else None):
            operand = self.nested(lambda: self.signed(may_be_big))
            return self.node("neg", sign, operand) if sign.kind == "-" else operand
        return self.nested(self.big) if may_be_big and self.next.kind in _BIG else self.power()

    def big(self) -> Node:
        """A mean, a sum, a product or an extremum. Its body reaches over products and quotients."""
        start = self.expect(*_BIG)
        name, head = ("", [self.binders()]) if start.kind in ("sup[", "inf[") else self.range_of(start)
        self.expect("]")
        if self.next.kind == "[":  # On paper `E[X]^2` is the square of a mean.
            self.unexpected(remedy="Put the body in round brackets.")
        return self.node(_BIG[start.kind], start, *head, self.product(), text=name)

    def range_of(self, operator: Token) -> tuple[str, list[Node]]:
        """`x ~ D`, or `i = 1..n`."""
        name, is_index = self.word().text, operator.kind in ("sum[", "prod[")
        self.expect("=" if is_index else "~")
        first = self.sum()
        if not (is_index and self.expect("..")):
            return name, [first]
        if operator.kind == "sum[" and (end := self.take("∞")):
            return name, [first, self.node("infinity", end)]
        return name, [first, self.sum()]

    def event(self) -> Node:
        """What follows `Pr[x ~ D](`: `A)`, or `A | B)` for `A given B)`."""
        self.mark_condition()
        self.closers.append(")")
        start, event = self.next, self.expression()
        event = self.node("given", start, event, self.expression()) if self.take("given") else event
        self.expect(self.closers.pop())
        return event

    def mark_condition(self) -> None:
        """A bar that has no partner, and a space on each side, stands for `given`."""
        depth, bars = 0, []
        for place in reversed(range(len(self.pending))):
            kind = self.pending[place].kind
            if (depth := depth + (kind in BRACKETS or kind[-1] == "[") - (kind in BRACKETS.values())) < 0:
                break
            bars += [place] * (kind == "|" and not depth)
        apart = [k for k in bars if self.pending[k].spaced and self.pending[k - 1].spaced]
        if len(bars) % 2 and len(bars if len(bars) == 1 else apart) == 1:
            (place,) = apart or bars
            self.pending[place] = self.pending[place]._replace(kind="given")
            self.next = self.pending[-1]
        elif len(bars) % 2 and apart:
            ambiguous(
                "it is unclear which `|` starts the condition", self.pending[apart[0]], "Write `given`."
            )

    def power(self) -> Node:
        before = None if self.last is self.next else self.last
        start, second, base = self.next, self.ahead(1), self.nested(self.atom)
        while self.next.kind in ("(", "[") and not self.is_number(base):
            base = self.applied(start, base)
        if start.kind not in ("name", "number"):
            self.check_base(before, start, second, base)
        exponent = self.exponent()
        if base.kind == "name":
            self.bases[self.last] = start
        return self.node("pow", start, base, exponent) if exponent else base

    def is_number(self, node: Node) -> bool:
        """Whether its form shows that, so that a bracket after it is a factor."""
        node = ungrouped(node)
        if node.kind == "name":
            return self.names.undeclared or (node.text in self.names.factors and not self.holds_comma())
        if node.kind == "call" and (name := node.children[0].text) in FUNCTIONS:
            return len(node.children) > (FUNCTIONS[name] or 2)
        return node.kind in _NUMBERS or self.names.undeclared

    def applied(self, start: Token, head: Node) -> Node:
        """`f(x, y)`, or `S[i := z]`."""
        if self.next.kind == "(":
            return self.node("call", start, head, *self.nested(lambda: self.bracketed_arguments(head.text)))
        self.expect("[")
        index, _, value = self.nested(self.expression), self.expect(":="), self.nested(self.expression)
        self.expect("]")
        return self.node("update", start, head, index, value)

    def exponent(self) -> Node | None:
        if raised := self.take("raised"):
            if raised.spaced and self.next.kind == "√":
                ambiguous(
                    "this may be a power, or the index of a root", raised, "Write `x^(1/3)` for a root."
                )
            inner, spaced = copy(self), raised.text.replace("n", "n ")  # `ⁿ²` is not a name.
            inner.pending = [t._replace(position=raised.position) for t in tokenise(spaced, "")][::-1]
            inner.next = inner.pending[-1]
            result = inner.sum()
            return result if inner.next.kind == "end" else inner.unexpected()
        if not (caret := self.take("^")):
            return None
        if self.next.kind == "{":
            start, result = self.next, self.nested(self.argument)
            if result.kind == "group" and not result.children[0].children:
                ambiguous("`x^{(k)}` may be a power or an index", start, "Write `x^{k}` or `x_{k}`.")
            return result
        self.check_exponent(caret, result := self.nested(lambda: self.signed(may_be_big=False)))
        return result

    def enclosed(self, closer: str, formula: bool = False) -> Node:
        self.closers.append(closer)
        inside = self.expression() if formula else self.sum()
        self.expect(self.closers.pop())
        return inside

    def argument(self) -> Node:
        """What a LaTeX command takes: a group in braces, or one character."""
        if self.take("{"):
            return self.enclosed("}")
        token = self.next
        if token.kind == "number" and token.text.isdigit() and len(token.text) > 1:
            self.next = token._replace(text=token.text[0])
            self.pending[-1:] = token._replace(text=token.text[1:]), self.next
        return self.nested(self.atom)

    def of_vectors(self, start: Token) -> Node:
        """`‖u‖`, or `⟨u, v⟩`."""
        if start.kind == "‖":
            return self.node("norm", start, self.enclosed("‖"))
        first, _ = self.sum(), self.expect(",")
        return self.node("inner", start, first, self.enclosed("⟩"))

    def atom(self) -> Node:
        if not self.names.undeclared and (opening := self.take("‖", "⟨")):
            return self.of_vectors(opening)
        if (token := self.next).kind not in OPERANDS:
            self.unexpected(("name",), "A number, a variable or a bracket is needed here.")
        self.take(token.kind)
        if token.text == "1" and self.next.kind == "[" and not self.next.spaced and self.take("["):
            return self.node("indicator", token, self.enclosed("]", formula=True))
        if token.kind in ("number", "name"):
            return Node(token.kind, token.text, (), token.position)
        if token.kind == "(":
            self.closers.append(")")
            items = self.listed(self.expression)
            self.expect(self.closers.pop())
            return self.node("tuple" if items[1:] else "group", token, *items)
        if token.kind in BRACKETS:
            inside = self.enclosed(BRACKETS[token.kind])
            return inside if token.kind == "{" and self.latex else self.node("group", token, inside)
        if token.kind == "|":
            return self.node("abs", token, self.enclosed("|"))
        if token.kind in FENCES:
            return self.call(
                "floor" if token.kind == "⌊" else "ceil", token, self.enclosed(FENCES[token.kind])
            )
        if token.kind == "Pr[":
            (name, over), _, _ = self.range_of(token), self.expect("]"), self.expect("(")
            return self.node("prob", token, *over, self.event(), text=name)
        if token.kind == "frac":
            return self.node("div", token, self.argument(), self.argument())
        return self.root(token) if token.kind == "√" else self.application(token)

    def call(self, name: str, start: Token, *arguments: Node) -> Node:
        return self.node("call", start, Node("name", name, (), start.position), *arguments)

    def root(self, token: Token) -> Node:
        if token.text == "√":
            if self.next.text == "1" and self.ahead(1).kind in ("+", "-") and self.names.undeclared:
                ambiguous("it is unclear where the argument of `√` ends", token, "Add brackets.")
            return self.call("sqrt", token, *self.arguments(token._replace(text="sqrt")))
        index = self.enclosed("]") if self.take("[") else None
        radicand = self.enclosed(")") if self.take("(") else self.argument()
        if index is None:
            return self.call("sqrt", token, radicand)
        return self.node("pow", token, radicand, self.node("div", token, Node("number", "1"), index))

    def application(self, token: Token) -> Node:
        """`log(x)`, `log x`, `log_2 x` or `log^2 x`."""
        base = self.argument() if token.text == "log" and self.take("_") else None
        exponent = self.argument() if self.take("^") else self.exponent()
        if exponent and not (exponent.kind == "number" and exponent.text.isdigit()):
            ambiguous(
                "this may be a power or an inverse function", token, "Put the power after the argument."
            )
        result = self.call(token.text, token, *self.arguments(token))
        result = self.node("div", token, result, self.call("log", token, base)) if base else result
        return self.node("pow", token, result, exponent) if exponent else result

    def arguments(self, function: Token) -> list[Node]:
        name, wanted, found = function.text, FUNCTIONS[function.text], []
        if self.next.kind in BRACKETS:
            found = self.bracketed_arguments(name)
        elif self.next.kind in OPERANDS:
            spaced, found = self.next.spaced, [self.power()]
            if name == "sqrt" and found[0].kind == "pow":
                root_or_power(function)
            akin = any({name, self.next.text} <= family for family in _FAMILIES)
            goes_on = self.next.kind in ("/", *_BIG) or (self.at_operand() and not akin)
            if goes_on or (spaced and self.at_tight_product()):
                ambiguous(f"it is unclear where the argument of `{name}` ends", self.next, "Add brackets.")
        if len(found) != wanted if wanted else len(found) < 2:
            example = f"{name}(x)" if wanted == 1 else f"{name}(q, p)"
            count = ("two or more arguments", "one argument", "two arguments")[wanted]
            raise InputError(f"`{name}` is a function of {count}", function.position, f"Write `{example}`.")
        return found

    def bracketed_arguments(self, name: str) -> list[Node]:
        opening, is_divergence = self.expect(*BRACKETS), name in ("kl", "KL")
        self.closers.append("|" if is_divergence else "")  # In `kl(q||p)` a bar starts no factor.
        found = [self.expression()]
        while self.take(",") or (is_divergence and (self.take("‖") or (self.take("|") and self.expect("|")))):
            found.append(self.expression())
        self.closers.pop()
        self.expect(BRACKETS[opening.kind])
        if name in ("min", "max") and len(found) > 2:
            self.check_commas(found)
        return found
