"""The grammar of one logical line of a file. Its first word says what kind of line it is."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pacsym.errors import InputError, did_you_mean

from .formulas import Formulas, require_readable
from .habits import remedy_for_habit
from .layout import RawLine
from .names import Names
from .tokens import RELATIONS, Token
from .trees import Line, Node
from .words import RESULTS

STEPS = ("have", "let", "obtain", "fix", "suppose", "case", "on", "induction", "conclude", "prose")
TOP = (*RESULTS, "use", "chapter", "section", "notation", "setting", "define", "table", "prose")
STATEMENT = ("given", "let", "show", "model", "prose")


def _group_declarations(items: tuple[Node, ...]) -> tuple[Node, ...]:
    """`a, b : real` declares both names."""
    grouped: list[Node] = []
    for item in items:
        while item.kind == "declaration" and grouped and grouped[-1].kind == "name":
            item = replace(item, children=(grouped.pop(), *item.children))
        grouped.append(item)
    return tuple(grouped)


def _applies_a_name(node: Node) -> bool:
    """To the grammar, `G(g)` is a sort like `dist(Z)`."""
    return any(part.kind == "sort_apply" and part.text not in ("dist", "sample") for part in node.walk())


class _LineParser(Formulas):
    def __init__(self, raw: RawLine, tokens: list[Token], names: Names) -> None:
        super().__init__(tokens, names)
        self.raw, self.first = raw, tokens[:2]

    def advice(self, token: Token) -> str:
        first, second = self.first
        is_bare = first.kind == "name" and token is second and (second.spaced or second.kind == "end")
        misspelt = did_you_mean(first.text, (*TOP, *STATEMENT, *STEPS)) if is_bare and first.loose else ""
        return remedy_for_habit(self.raw.written, token.offset) or misspelt

    def whole(self, labelled: bool) -> Line:
        line = self.line(labelled)
        if self.next.kind != "end":
            self.unexpected()
        for part in (line, *line.body):
            require_readable(Node("line", "", (*part.nodes, *part.reasons), part.position))
        return line

    def line(self, labelled: bool = False) -> Line:
        kind, label, nodes, reasons, body = self.next.kind, "", list[Node](), list[Node](), list[Line]()
        if kind in RELATIONS:
            return self.made("link", self.expect(kind).kind, [self.sum()], self.reasons())
        if kind not in (*TOP, *STATEMENT, *STEPS, "result", "heading", "row", "column", "proof", "qed"):
            return self.made("have", "", [self.expression()], self.reasons())
        word = self.expect(kind).text
        if labelled:
            label, _ = self.expect(self.next.kind).text, self.expect(":")
        match kind:
            case "use":
                nodes = self.listed(self.word)
            case "heading":
                kind, label = word, self.string().text
            case "notation":
                label, _, nodes = self.word().text, self.expect("="), [self.string()]
            case "setting":
                label, nodes, _ = self.word().text, self.after("in", self.word), self.take(":")
            case "define" | "let":
                label, parameters, _ = self.word().text, self.parameters(), self.expect("=")
                nodes = [parameters, self.expression()]
                nodes += [self.expression()] if kind == "define" and self.take("defined when") else []
            case "result":
                kind, label, nodes = word, self.word().text, self.after("[", lambda: self.word("tag"), "]")
                nodes += [self.string()] if self.next.kind == "string" else []
                nodes += self.after("in", self.word)
            case "given":
                nodes = [*_group_declarations(tuple(self.listed(self.item)))]
                nodes += [self.string()] if self.take("because") else []
            case "model" | "row":
                nodes = self.listed(lambda: self.assignment("="))
            case "table":
                nodes = [self.string(), *(self.after("in", self.word) or self.unexpected())]
            case "column":
                nodes = self.listed(self.expression)
            case "have" if self.next.kind in ("fix", "suppose", "on"):
                body = [self.line()]
            case "have" | "show":
                nodes, reasons = [self.expression()], self.reasons()
            case "obtain":
                (label, nodes), reasons = self.obtained(), self.reasons()
            case "fix" | "suppose":
                nodes, _ = [self.binders() if kind == "fix" else self.expression()], self.take(":")
            case "case":
                nodes, _ = [self.expression()], self.expect(":")
            case "on":
                reasons = [self.citation()]
                while not nodes and self.take(","):
                    nodes = [self.binders()] if self.take("fix") else []
                    reasons += [] if nodes else [self.citation()]
                self.take(":")
            case "induction":
                _, label = self.take("on"), self.word().text
                nodes = self.after("generalising", self.word) if not self.take(",") else self.generalised()
            case "conclude":
                reasons = self.reasons()
        return replace(self.made(kind, label, nodes, reasons), body=tuple(body))

    def made(self, kind: str, label: str, nodes: list[Node], reasons: list[Node]) -> Line:
        position, text = self.node("", self.first[0]).position, " ".join(self.raw.written.split())
        return Line(kind, label, tuple(nodes), tuple(reasons), (), position, text)

    def after(self, opening: str, read: Callable[[], Node], closing: str = "") -> list[Node]:
        """The list that `opening` announces, if that comes next."""
        items = self.listed(read) if self.take(opening) else []
        if items and closing:
            self.expect(closing)
        return items

    def generalised(self) -> list[Node]:
        return self.after("generalising", self.word) or self.unexpected()

    def string(self) -> Node:
        token = self.expect("string")
        return self.node("string", token, text=token.text[1:-1])

    def parameters(self) -> Node:
        def parameter() -> Node:
            name = self.word()
            return self.node("binder", name, *([self.annotation()] if self.take(":") else []), text=name.text)

        return self.node("binders", self.next, *self.after("(", parameter, ")"))

    def item(self) -> Node:
        if self.next.kind != "name" or self.ahead(1).kind != ":":
            return self.expression()
        name, _ = self.word(), self.expect(":")
        return self.node("declaration", name, name, self.sort())

    def assignment(self, sign: str) -> Node:
        name, _ = self.word(), self.expect(sign)
        return self.node("assignment", name, self.expression(), text=name.text)

    def reasons(self) -> list[Node]:
        return self.after("by", self.citation)

    def citation(self) -> Node:
        def argument() -> Node:
            return self.assignment(":=") if self.ahead(1).kind == ":=" else self.expression()

        name = self.word()
        return self.node("citation", name, *self.after("(", argument, ")"), text=name.text)

    def obtained(self) -> tuple[str, list[Node]]:
        """The conditions are one formula, and a label before any of them names it."""
        labels: list[Node] = []

        def condition() -> Node:
            if self.next.kind == "name" and self.ahead(1).kind == ":":
                labels.append(self.word())
                self.expect(":")
            return self.expression()

        binders, _ = (
            self.node("binders", self.next, *self.listed(lambda: self.binder(True))),
            self.expect("with"),
        )
        *parts, formula = self.listed(condition)
        if labels[1:]:
            remedy = f"Remove it: `{labels[0].text}` names all the conditions."
            raise InputError("`obtain` takes one label", labels[1].position, remedy)
        for part in reversed(parts):
            formula = self.node("and", part, part, formula)
        return labels[0].text if labels else "", [binders, formula]


def parse_line(raw: RawLine, tokens: list[Token], names: Names) -> Line:
    """`given a: ...` is a declaration if it can be one, and otherwise has a label."""
    tokens = names.separated(tokens)
    first, label, colon, rest, *_ = (*tokens, *tokens[-1:] * 3)
    is_word = label.text.replace("'", "").isidentifier()
    labelled = first.kind in ("have", "given", "case", "suppose") and is_word and colon.kind == ":"
    if not labelled or rest.kind == "end" or first.kind != "given":
        return _LineParser(raw, tokens, names).whole(labelled and rest.kind != "end")
    try:
        declared = _LineParser(raw, tokens, names).whole(False)
    except InputError as as_declaration:
        try:
            return _LineParser(raw, tokens, names).whole(True)
        except InputError as as_label:
            raise max(as_declaration, as_label, key=lambda error: error.position or ()) from None
    if any(map(_applies_a_name, declared.nodes[:1])):
        with suppress(InputError):
            if (line := _LineParser(raw, tokens, names).whole(True)).nodes[0].kind != "mul":
                return line
    return declared
