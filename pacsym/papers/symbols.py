"""The names of a display: which are functions, and what a script or a bracket after one does."""

import re
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import Self

from pacsym.errors import InputError
from pacsym.kernel.sorts import REAL, Sort, function
from pacsym.syntax.cursor import ambiguous
from pacsym.syntax.formulas import Formulas
from pacsym.syntax.names import Names
from pacsym.syntax.tokens import BRACKETS, Token, subscript
from pacsym.syntax.trees import Node, free_names, ungrouped

SHOWN = ("(", "[", "⦃")
#: Before a factor these are operators, unless they are declared.
_OPERATORS = ("Delta", "Sigma", "Pi")


#: A question, and its usual answer.
Choice = tuple[str, bool]


@dataclass
class Glossary:
    """What the declarations, and the proof so far, say of names."""

    sorts: Mapping[str, Sort]
    spaces: Mapping[str, Sort]
    integers: Container[str]
    draws: dict[str, Node]  # the law from which each name was last drawn
    ranges: dict[str, tuple[Node, Node]]  # and over which each index last ran
    densities: Mapping[tuple[str, str], str]  # the name of that of one law under another
    spellings: dict[str, str]
    #: Of undeclared names, those that stand with no argument, and those whose subscript is a bound variable.
    alone: set[str] = field(default_factory=set)
    indexed: set[str] = field(default_factory=set)
    #: What the page leaves open, and those of them that get the less usual answer.
    choices: dict[Choice, None] = field(default_factory=dict)
    contrary: frozenset[Choice] = frozenset()
    doubts: list[str] = field(default_factory=list)  # why it may say something else than is read


class Symbols(Formulas):
    """Undeclared names are told apart on a second reading, with what the first has added to the glossary."""

    def __init__(self, tokens: list[Token], text: str, glossary: Glossary) -> None:
        names = Names([], ())
        names.undeclared = False
        super().__init__(tokens, names)
        self.text, self.glossary, self.latex = text, glossary, True
        self.bound: dict[str, Sort | None] = {}

    def usually(self, question: str, answer: bool) -> bool:
        """The answer to a question that the page leaves open. An author answers like ones alike."""
        self.glossary.choices[choice := (question, answer)] = None
        return answer != (choice in self.glossary.contrary)

    # What the plain grammar doubts, and a declaration or the page settles

    def is_number(self, node: Node) -> bool:
        return True  # A function has taken its arguments already.

    def check_factor(self, left: Token, right: Token, factor: Node) -> None:
        pass

    def check_minus(self, sign: Token) -> None:
        pass

    def check_square(self, start: Token, inside: Node, is_raised: bool) -> None:
        if not inside.children:
            super().check_square(start, inside, is_raised)

    def check_juxtaposition(self) -> None:
        left, right = self.last, self.next
        self.check_bars(left, right)
        if right.kind == "number" and left.kind == "number":
            self.unexpected()
        is_operator = left.upright or left.text in _OPERATORS
        if left.kind == "name" and is_operator and not self.is_known(left.text) and right.kind not in SHOWN:
            ambiguous(f"`{left.text}` may be an operator or a factor", left, "")

    # Sorts

    def fresh(self, name: str, *nodes: Node) -> str:
        taken = {token.text for token in self.pending} | {part.text for node in nodes for part in node.walk()}
        while name in taken or self.is_known(name):
            name += "'"
        return name

    def is_known(self, name: str) -> bool:
        return name in self.bound or name in self.glossary.sorts

    def sort_of(self, node: Node) -> Sort | None:
        """As far as it shows before the whole is read."""
        node = ungrouped(node)
        if node.kind == "name" and not self.is_known(node.text) and node.text in self.glossary.draws:
            law = self.glossary.draws[node.text]
            return None if node in free_names(law) else self.drawn_sort(law, False)
        if node.kind == "name":
            return self.bound.get(node.text, self.glossary.sorts.get(node.text))
        if node.kind != "call":
            return REAL if node.kind in ("number", "add", "sub", "mul", "div", "expect", "prob") else None
        sort = self.sort_of(node.children[0])
        for _ in node.children[1:]:
            sort = sort.args[1] if sort and sort.kind == "function" else None
        return sort

    def drawn_sort(self, law: Node, looks_up: bool = True) -> Sort | None:
        if (law := ungrouped(law)).kind == "pow":
            return function(REAL, self.drawn_sort(law.children[0], looks_up) or REAL)
        sort = self.sort_of(law) if looks_up else self.glossary.sorts.get(law.text)
        return sort.args[0] if sort and sort.kind == "dist" else None

    def is_function(self, node: Node) -> bool:
        return (sort := self.sort_of(node)) is not None and sort.kind == "function"

    @contextmanager
    def binding(self, sorts: Mapping[str, Sort | None]) -> Iterator[None]:
        outside, self.bound = self.bound, {**self.bound, **sorts}
        yield
        self.bound = outside

    # Scripts

    def kinds(self, count: int) -> list[str]:
        """Those of the tokens that come next."""
        return [token.kind for token in self.pending[: -count - 1 : -1]]

    def bracket(self) -> list[Token]:
        """The tokens of the bracket that comes next, itself included. Nothing is read."""
        found, depth = [], 0
        for token in reversed(self.pending):
            found.append(token)
            if not (depth := depth + (token.kind in BRACKETS) - (token.kind in BRACKETS.values())):
                return found
        raise InputError("a bracket is not closed", self.next.position)

    def script(self, kind: str) -> list[Token]:
        """The tokens of the subscript or superscript that comes next, if one does."""
        if not self.take(kind):
            return []
        return [self.expect(token.kind) for token in self.bracket()][1:-1]

    def over(self, tokens: list[Token]) -> Self:
        """A reader of these tokens alone."""
        inner = copy(self)
        inner.pending = [self.last._replace(kind="end"), *reversed(tokens)]
        inner.next, inner.closers = inner.pending[-1], []
        return inner

    def ended(self, node: Node) -> Node:
        return node if self.next.kind == "end" else self.unexpected()

    def terms(self, tokens: list[Token]) -> list[Node]:
        inner = self.over(tokens)
        return [*map(inner.ended, inner.listed(inner.sum))]

    def term(self, tokens: list[Token]) -> Node:
        inner = self.over(tokens)
        return inner.ended(inner.sum())

    def marks(self) -> str:
        return "".join(token.text for token in iter(lambda: self.take("'", "star"), None))

    def scripted(self, token: Token) -> tuple[str, str, list[Token]]:
        """The whole name, the same without its subscript, and the subscript."""
        before, script = self.marks(), self.script("_")
        after, own = self.marks(), subscript(script) if script else ""
        whole, head = token.text + before + own + after, token.text + before + after
        orders = (whole, head + own, token.text + own + before + after)
        names = (name for order in orders for name in (order, order.replace("_star", "star")))
        whole = next(filter(self.is_known, names), whole)
        head = next(filter(self.is_known, (head, head.replace("_star", "star"))), head)
        spelling = self.text[token.offset : self.next.offset - len(self.next.before) or None].strip()
        self.glossary.spellings.setdefault(whole, spelling)
        return whole, head, script

    def word(self, kind: str = "name") -> Node:
        token = self.expect("name")
        return self.node(kind, token, text=self.scripted(token)[0])

    def bracket_follows_name(self) -> bool:
        trial = self.over(self.pending[:0:-1])
        return bool(trial.word()) and trial.next.kind == "("

    def whole_sample(self) -> tuple[str, Node] | None:
        """The name and the size of `X_1, \\dots, X_n`, if that comes next."""
        name, start = self.next.text, "".join(token.text for token in self.pending[:-22:-1])
        pattern = rf"{re.escape(name)}_{{1}},({re.escape(name)}_{{2}},)?(\\dots|\.\.\.),?{re.escape(name)}_"
        if self.next.kind != "name" or not re.match(pattern, start):
            return None
        while not self.take(".."):
            self.take(self.next.kind)
        self.take(",")
        return self.expect("name").text, self.term(self.script("_"))

    # Names and their arguments

    def bracketed_arguments(self, name: str) -> list[Node]:
        """`f(X_1, \\dots, X_n)` is `f(X)`."""
        trial = self.over(self.bracket()[1:-1] if self.next.kind in SHOWN else [])
        if (sample := trial.whole_sample()) and trial.next.kind == "end":
            start, *_ = [self.expect(token.kind) for token in self.bracket()]
            return [self.node("name", start, text=sample[0])]
        return super().bracketed_arguments(name)

    def call_of(self, start: Token, head: Node, arguments: list[Node]) -> Node:
        earlier = head.children if head.kind == "call" else (head,)
        return self.node("call", start, *earlier, *arguments)

    def named(self, token: Token, whole: str, head: str, script: list[Token]) -> Node:
        node, function = self.node("name", token, text=whole), self.node("name", token, text=head)
        is_indexed = any(part.kind == "name" and part.text in self.bound for part in script)
        if is_indexed and whole in self.glossary.sorts and whole not in self.bound:
            raise InputError(f"`{whole}` is declared as one name, but its subscript varies", token.position)
        if script and not self.is_known(whole):
            self.glossary.indexed.update([head] * is_indexed)
            if self.is_function(function) or head in self.glossary.indexed:
                node = self.call_of(token, function, self.indices(script, function))
        return self.with_arguments(token, node)

    def indices(self, script: list[Token], function: Node) -> list[Node]:
        """`a_{ij}` has two, if `a` takes them."""
        if len(script) == 2 and {token.kind for token in script} == {"name"}:
            each = [self.terms([token])[0] for token in script]
            if self.is_function(Node("call", "", (function, each[0]))) or self.sort_of(function) is None:
                return each
        return self.terms(script)

    def with_arguments(self, start: Token, node: Node) -> Node:
        """`w^{(t)}` is `w(t)`, and `f^2(x)` is `f(x)^2`."""
        if self.next.kind == "^" and self.is_upper_index(node):
            node = self.call_of(start, node, [*map(ungrouped, self.terms(self.script("^")))])
        is_raised = self.next.kind == "^" and self.ahead(2).text.isdigit() and self.ahead(4).kind == "("
        is_unknown = self.sort_of(node) is None and node.kind == "name" and node.text != "e"
        if is_raised and is_unknown and node.text not in self.glossary.alone:
            ambiguous(f"`{node.text}` may be a function or a factor", start, "")
        power = self.terms(self.script("^")) if is_raised and self.is_function(node) else []
        while self.next.kind in SHOWN and self.takes_arguments(node):
            node = self.call_of(start, node, self.bracketed_arguments(""))
        self.glossary.alone.update([node.text] * (node.kind == "name"))
        return self.node("group", start, self.node("pow", start, node, *power)) if power else node

    def is_upper_index(self, node: Node) -> bool:
        """Whether the superscript that comes next is an argument: it has round brackets, or is no number."""
        first = self.ahead(2)
        if self.is_function(node):
            return first.kind == "(" or self.sort_of(Node("name", first.text)) not in (None, REAL)
        is_unknown = self.sort_of(node) is None and node.kind == "name" and node.text != "e"
        return is_unknown and first.kind == "(" and self.ahead(3).text in self.bound

    def takes_arguments(self, node: Node) -> bool:
        if self.sort_of(node) is not None:
            return self.is_function(node)
        is_list = all(token.kind in ("name", ",", "'", "_", "{", "}") for token in self.bracket()[1:-1])
        is_number = node.text in self.glossary.alone if node.kind == "name" else True
        return (is_list or not is_number) and self.last.kind not in (")", "]")
