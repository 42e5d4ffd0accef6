"""Statements as clauses: what is given, what is defined, and what is claimed."""

from collections.abc import Iterable
from itertools import groupby

from pacsym.language.implicit import absorbed_by, conventions
from pacsym.language.statements import Hypothesis, Result
from pacsym.printing.latex_layout import Math
from pacsym.syntax.trees import Line, Node, needed, ungrouped

from .document import Clause, Definition, Name, Tall, Text
from .writer import Writer, listed, paragraphs


def nodes_in(lines: Iterable[Line]) -> list[Node]:
    return [node for line in lines for part in line.walk() for node in (*part.nodes, *part.reasons)]


def shared_lines(result: Result) -> list[Line]:
    """What the result takes from its settings: each `given` line with only the items that apply."""
    own, lines = {id(line) for line in result.syntax.body}, []
    for _, group in groupby(result.hypotheses, key=lambda hypothesis: id(hypothesis.line)):
        hypotheses = list(group)
        line = hypotheses[0].line
        if id(line) not in own:
            nodes = (*_regrouped([hypothesis.node for hypothesis in hypotheses]), *line.of_kind("string"))
            lines.append(Line("given", line.label, nodes, position=line.position))
    lets = [line for line in result.lets if id(line) not in own]
    return [*lines, *needed(lets, nodes_in([result.syntax, *lines]))]


def _regrouped(nodes: list[Node]) -> list[Node]:
    """`a : real, b : real` as `a, b : real`."""
    grouped: list[Node] = []
    for node in nodes:
        if (
            grouped
            and grouped[-1].kind == node.kind == "declaration"
            and grouped[-1].children[-1] == node.children[-1]
        ):
            node = Node("declaration", "", (*grouped.pop().children[:-1], *node.children))
        grouped.append(node)
    return grouped


def _absorbed(parts: Iterable[Hypothesis | None], result: Result, writer: Writer) -> tuple[Text, ...]:
    found = dict.fromkeys(nodes for part in parts for nodes in absorbed_by(part, result))
    items = (listed(((writer.inline(node),) for node in nodes), " as part of ") for nodes in found)
    return (("This includes: ", *listed(items, "; "), "."),) if found else ()


def _given(line: Line, writer: Writer, result: Result | None) -> Clause:
    items = listed(((writer.inline(node),) for node in line.nodes if node.kind != "string"), "; ")
    notes = [("Why it is needed: ", *writer.prose(node.text)) for node in line.of_kind("string")]
    if result:
        own = [hypothesis for hypothesis in result.hypotheses if hypothesis.line.position == line.position]
        notes = [*_absorbed(own, result, writer), *notes]
    return Clause("Given", (f"({line.label}) ", *items) if line.label else items, notes=tuple(notes))


def _clauses(lines: Iterable[Line], writer: Writer, result: Result | None = None) -> list[Clause]:
    clauses: list[Clause] = []
    for line in paragraphs(lines):
        if line.kind == "given":
            clause = _given(line, writer, result)
            if clauses and clauses[-1].word == "Given" and not (clauses[-1].notes or clause.notes):
                clause = Clause("Given", (*clauses.pop().text, "; ", *clause.text))
            clauses.append(clause)
        elif line.kind == "let":
            clauses.append(Clause("Let", (Tall(writer.equation(line)),)))
        elif line.kind == "prose":
            clauses.append(Clause("", notes=(writer.prose(line.label),)))
        elif line.kind == "show" and result:
            plain = result.kind != "erratum" and result.hypotheses
            notes = _absorbed([None], result, writer)
            clauses.append(Clause("Then" if plain else "Claim", *_conclusion(line.nodes[0], writer), notes))
    return clauses


def _conclusion(node: Node, writer: Writer) -> tuple[Text, Math]:
    """The leading quantifiers as a sentence, and the rest as a display."""
    phrases: list[Text] = []
    while (node := ungrouped(node)).kind in ("with_probability", "jointly", "next_draw", "forall"):
        if node.kind == "forall":
            phrases.append(("for all ", writer.inline(node.children[0])))
        else:
            draw = writer.inline(Node("binder", node.text, (Node("drawn", "", node.children[:1]),)))
            level = ("with probability at least ", writer.inline(node.children[1]), " over ")
            phrases.append((draw,) if node.kind == "next_draw" else (*level, draw))
        node = node.children[-1]
    return ((*listed(phrases), ":") if phrases else ()), writer.display(node)


def statement(result: Result, axioms: Iterable[str], writer: Writer) -> tuple[Clause, ...]:
    """`axioms` are those that the result rests on."""
    granted = [Clause("Given", (f"that {sentence}",)) for sentence in conventions(result, axioms)]
    return (*granted, *_clauses([*shared_lines(result), *result.syntax.body], writer, result))


def definition(line: Line, writer: Writer) -> Definition:
    """A `define` or a `setting`."""
    if line.kind == "setting":
        extended = listed((Name(node.text),) for node in line.of_kind("name"))
        first = [Clause("Given", ("all of ", *extended))] if extended else []
        return Definition("Setting", line.label, (*first, *_clauses(line.body, writer)))
    domain = [node for node in line.nodes[2:] if node != Node("name", "true")]
    notes = tuple(("Defined when ", writer.inline(node), ".") for node in domain)
    return Definition("Definition", line.label, (Clause("", (), writer.equation(line), notes),))
