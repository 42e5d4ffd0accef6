"""Statements as paragraphs: what is given, what is defined, and what is claimed."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import groupby

from pacsym.language.implicit import absorbed_by, conventions
from pacsym.language.modules import Module
from pacsym.language.statements import Hypothesis, Result
from pacsym.printing.latex_layout import Break, Math, separated
from pacsym.syntax.trees import Line, Node, free_names, needed, ungrouped

from .document import Clause, Definition, Name, Tall, Text
from .hypotheses import sentences
from .writer import Writer, enumerated, listed, paragraphs


def nodes_in(lines: Iterable[Line]) -> list[Node]:
    return [node for line in lines for part in line.walk() for node in (*part.nodes, *part.reasons)]


def shared_lines(result: Result) -> list[Line]:
    """What the result takes from its settings: each `given` line with only the items that apply."""
    own, lines = {id(line) for line in result.syntax.body}, []
    for _, group in groupby(result.hypotheses, key=lambda hypothesis: id(hypothesis.line)):
        hypotheses = list(group)
        line = hypotheses[0].line
        if id(line) not in own:
            nodes = (*(hypothesis.node for hypothesis in hypotheses), *line.of_kind("string"))
            lines.append(Line("given", line.label, nodes, position=line.position))
    lets = [line for line in result.lets if id(line) not in own]
    return [*lines, *needed(lets, nodes_in([result.syntax, *lines]))]


def _free(lines: Iterable[Line]) -> list[Node]:
    return [name for node in nodes_in(lines) for name in free_names(node)]


def _in_reading_order(result: Result) -> Iterator[Line]:
    """Its settings' lines and its own. An abbreviation of theirs waits until a line needs it."""
    shared = shared_lines(result)
    lets = [line for line in shared if line.kind == "let"]
    for line in (*(line for line in shared if line.kind == "given"), *result.syntax.body):
        due = lets if line.kind in ("let", "show") else needed(lets, _free([line]))
        lets = [other for other in lets if other not in due]
        yield from (*due, line)


def _absorbed(parts: Iterable[Hypothesis | None], result: Result, writer: Writer) -> tuple[Text, ...]:
    found = dict.fromkeys(nodes for part in parts for nodes in absorbed_by(part, result))
    items = (listed(((writer.inline(node),) for node in nodes), " as part of ") for nodes in found)
    return (("This includes: ", *listed(items, "; "), "."),) if found else ()


def _given(lines: Sequence[Line], new: Set[str], writer: Writer, result: Result | None) -> Clause:
    nodes = [node for line in lines for node in line.nodes if node.kind != "string"]
    notes = [("Why it is needed: ", *writer.prose(node.text)) for node in lines[0].of_kind("string")]
    if result:
        places = {line.position for line in lines}
        own = [hypothesis for hypothesis in result.hypotheses if hypothesis.line.position in places]
        notes = [*_absorbed(own, result, writer), *notes]
    label = f"({lines[0].label})" if lines[0].label else ""
    return Clause(label, listed(sentences(nodes, new, writer), " "), notes=tuple(notes))


def _defined(equations: list[Math]) -> Clause:
    """Several are displayed, well apart, and a line ends between them if it can."""
    if len(equations) == 1:
        return Clause("", ("Define ", Tall(equations[0]), "."))
    apart = separated([math.deeper().deeper() for math in equations], r",\quad\quad ", Break(0))
    return Clause("", ("Define",), apart)


def _run_on(clauses: Iterable[Clause]) -> tuple[Clause, ...]:
    """A paragraph goes on until a display. One with a label or a note stands alone, to show their reach."""
    joined: list[Clause] = []
    for clause in clauses:
        if joined and not joined[-1].display and not any(c.word or c.notes for c in (joined[-1], clause)):
            clause = replace(clause, text=(*joined.pop().text, " ", *clause.text))
        joined.append(clause)
    return tuple(joined)


def _runs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The lines that are said together. A hypothesis with a label or a reason is said alone."""

    def key(line: Line) -> str | int:
        runs_on = line.kind == "let" or (
            line.kind == "given" and not line.label and not line.of_kind("string")
        )
        return line.kind if runs_on else id(line)

    return (list(run) for _, run in groupby(paragraphs(lines), key))


def _clauses(
    lines: Iterable[Line], new: Set[str], writer: Writer, result: Result | None = None
) -> list[Clause]:
    """`new` are the variables that these lines introduce."""
    clauses: list[Clause] = []
    for run in _runs(lines):
        if run[0].kind == "given":
            clauses.append(_given(run, new, writer, result))
            new = new - {name.text for name in _free(run)}
        elif run[0].kind == "let":
            clauses.append(_defined([writer.equation(line) for line in run]))
        elif result and result.root:  # A paper's proof claims nothing but its links.
            continue
        elif run[0].kind == "prose":
            clauses.append(Clause("", notes=(writer.prose(run[0].label),)))
        elif run[0].kind == "show" and result:
            clauses.append(_conclusion(result, any(clause.text for clause in clauses), writer))
    return clauses


def _conclusion(result: Result, follows: bool, writer: Writer) -> Clause:
    """The leading quantifiers as a sentence, and the rest as a display."""
    node = result.show.nodes[0]
    phrases: list[Text] = []
    while (node := ungrouped(node)).kind in ("with_probability", "jointly", "next_draw", "forall"):
        if node.kind == "forall":
            phrases.append(("for all ", writer.inline(node.children[0])))
        else:
            draw = writer.inline(Node("binder", node.text, (Node("drawn", "", node.children[:1]),)))
            level = ("with probability at least ", writer.inline(node.children[1]), " over ")
            phrases.append((draw,) if node.kind == "next_draw" else (*level, draw))
        node = node.children[-1]
    opening = "It is claimed that" if result.kind == "erratum" else "Then" if follows else "It holds that"
    text = (f"{opening} ", *listed(phrases), ",") if phrases else (opening,)
    return Clause("", text, writer.display(node), _absorbed([None], result, writer))


def statement(result: Result, axioms: Iterable[str], writer: Writer) -> tuple[Clause, ...]:
    """`axioms` are those that the result rests on."""
    granted = [
        Clause("", (f"It is understood that {said}{'.' * (said[-1] != '.')}",))
        for said in conventions(result, axioms)
    ]
    variables = {variable.name for variable in result.variables}
    return _run_on([*granted, *_clauses(_in_reading_order(result), variables, writer, result)])


def definition(line: Line, module: Module, writer: Writer) -> Definition:
    """A `define` or a `setting`."""
    if line.kind == "setting":
        if extended := enumerated([(Name(node.text),) for node in line.of_kind("name")]):
            first = Clause("", ("Assume all of ", *extended, "."))  # Any name may come from there.
            return Definition("Setting", line.label, _run_on([first, *_clauses(line.body, set(), writer)]))
        known = {*module.constants, *(part.label for part in line.body if part.kind == "let")}
        new = {name.text for name in _free(line.body)} - known
        return Definition("Setting", line.label, _run_on(_clauses(line.body, new, writer)))
    domain = [node for node in line.nodes[2:] if node != Node("name", "true")]
    notes = tuple(("Defined when ", writer.inline(node), ".") for node in domain)
    return Definition("Definition", line.label, (Clause("", (), writer.equation(line), notes),))
