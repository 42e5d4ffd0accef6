"""Turning the pieces of one file into text: formulas, prose, names and reasons."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse

from pacsym.errors import InputError
from pacsym.language.statements import Result
from pacsym.printing.latex import Typesetter
from pacsym.printing.latex_layout import Break, Math, row
from pacsym.syntax.parser import parse
from pacsym.syntax.reach import bracketed
from pacsym.syntax.trees import Line, Node, ungrouped

from .document import Code, Name, Text

KINDS = {
    "theorem": "Theorem",
    "lemma": "Lemma",
    "erratum": "Erratum",
    "assume": "Assumption",
    "axiom": "Axiom",
    "proof": "Proof",
}


def listed(items: Iterable[Text], separator: str = ", ") -> Text:
    return tuple(span for item in items for span in (separator, *item))[1:]


def enumerated(items: Sequence[Text], last: str = " and ") -> Text:
    """`a, b and c`."""
    return listed(filter(None, (listed(items[:-1]), *items[-1:])), last)


def paragraphs(lines: Iterable[Line]) -> list[Line]:
    """The lines, with each run of prose joined into paragraphs. An empty line or `--` ends one."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined else None
        runs_on = last and last.kind == line.kind == "prose" and last.position.line + 1 == line.position.line
        if last and runs_on and last.label and line.label:
            joined[-1] = Line("prose", f"{last.label} {line.label}", position=line.position)
        else:
            joined.append(line)
    return [line for line in joined if line.kind != "prose" or line.label]


def _read(text: str) -> tuple[Node, ...]:
    """What a piece of text means as formulas or declarations, as a set, or as `x ~ D`."""
    for form, path in (("{}", ()), ("x in {}", (1,)), ("for all {}: x", (0,))):
        try:
            line = parse(f"setting s\n given {form.format(text)}", "")[0].body[0]
        except InputError:
            continue
        if not line.label and (not path or len(line.nodes) == 1):
            return (line.nodes[0].children[path[0]],) if path else line.nodes
    return ()


def _is_trivial(node: Node) -> bool:
    """Whether it is a binding such as `c := c`."""
    return node.kind == "assignment" and ungrouped(node.children[0]) == Node("name", node.text)


@dataclass(frozen=True)
class Writer:
    """Writes in the notation of one place in one file. `labels` has each result that the report states."""

    notation: Mapping[str, str]
    visible: Mapping[str, Result]
    labels: Mapping[Result, str]
    sequences: frozenset[str] = frozenset()

    def setter(self) -> Typesetter:
        return Typesetter(self.notation, sequences=self.sequences)

    def inline(self, node: Node) -> Math:
        return replace(self.setter(), style="text").math(bracketed(node))

    def display(self, node: Node) -> Math:
        return self.setter().math(bracketed(node))

    def equation(self, line: Line) -> Math:
        """`f(x) = value`, for a `let` or a `define`."""
        binders, value = line.nodes[:2]
        head = Node("name", line.label)
        if binders.children:
            head = Node("call", "", (head, *(Node("name", binder.text) for binder in binders.children)))
        return row(self.display(head), Break(2), ":=", self.display(value))

    def result(self, result: Result) -> Name:
        return Name(result.name, self.labels.get(result, ""), KINDS[result.kind])

    def name(self, name: str) -> Name:
        return self.result(self.visible[name]) if name in self.visible else Name(name)

    def prose(self, text: str) -> Text:
        """Text in which backticks hold formulas, or the names of results."""
        pieces = re.split("`([^`]+)`", text)
        return tuple(
            span for i, piece in enumerate(pieces) for span in (self.quoted(piece) if i % 2 else [piece])
        )

    def quoted(self, text: str) -> Text:
        if text in self.visible:
            return (self.name(text),)
        if named := next((result for result in self.labels if result.name == text), None):
            return (self.result(named),)
        nodes = () if re.search(r'["“#\r\n]', text) else _read(text)
        return listed((self.inline(node),) for node in nodes) or (Code(text),)

    def reasons(self, citations: Sequence[Node], tags: set[str]) -> Text:
        """`tags` are the names of steps and hypotheses, which hide results of the same name."""
        citations = [replace(c, children=tuple(filterfalse(_is_trivial, c.children))) for c in citations]
        separator = "; " if any(citation.children for citation in citations) else ", "
        return listed((self._citation(citation, tags) for citation in citations), separator)

    def _citation(self, citation: Node, tags: set[str]) -> Text:
        name = f"({citation.text})" if citation.text in tags else self.name(citation.text)
        values = listed((self.inline(child),) for child in citation.children)
        named = any(child.kind == "assignment" for child in citation.children)
        word = " on " if citation.text == "cases" else " with " if named else " at "
        return (name, word, *values) if values else (name,)
