"""The proof of a paper as rows: each display as it was read, with the verdict on each link."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from pacsym.checking.checked import Checked, CheckedStep
from pacsym.language.statements import Result
from pacsym.syntax.trees import Line, Node, ungrouped

from .document import Code, Row, Tall
from .hypotheses import sentences
from .proofs import link_formula, side, step_fault
from .writer import Writer, listed


def _judged(row: Row, step: CheckedStep, writer: Writer) -> Row:
    reasons = writer.reasons([Node("citation", name) for name in (*step.by, *step.found)], set())
    fault = step_fault(step, writer) if step.message else None
    return replace(row, reasons=reasons, verdict=step.verdict, fault=fault)


def _is_comparison(node: Node) -> bool:
    return node.kind == "compare" and len(node.children) == 2


def _rows(result: Result, checked: Checked, writer: Writer) -> Iterator[tuple[Line, Row]]:
    steps = defaultdict[tuple[int, int | None], list[CheckedStep]](list)
    for step in checked.steps:
        steps[step.line, step.column].append(step)
    for line in result.proof.walk() if result.proof else ():
        if line.kind == "let":
            yield line, Row(text=("Let ", Tall(writer.equation(line)), "."))
        elif line.kind == "given":
            yield line, Row(text=listed(sentences(list(line.nodes), set(), writer), " "))
        elif line.is_link and (own := steps.get((line.position.line, line.position.column))):
            node = line.nodes[0]
            if node.kind == "string" or node == Node("name", "true"):
                row = Row(text=(Code(line.nodes[-1].text or line.text),))
            elif _is_comparison(node):
                row = Row(formula=link_formula([node.text], (ungrouped(node.children[1]),), writer))
            else:
                row = Row(formula=writer.display(node))
            yield line, _judged(row, own.pop(0), writer)
    for step in (step for own in steps.values() for step in own if step.failed):  # of a hypothesis
        yield result.syntax, _judged(Row(text=(Code(step.text),)), step, writer)


def link_rows(result: Result, checked: Checked, writer: Writer) -> tuple[Row, ...]:
    """A link that starts where the last one ended goes on with its chain."""
    rows, last = list[Row](), None
    for line, row in _rows(result, checked, writer):
        sides = line.nodes[0].children if line.is_link and _is_comparison(line.nodes[0]) else ()
        if sides and sides[0] == last:
            row = replace(rows[-1], links=(*rows.pop().links, row))
        elif sides:
            row = Row(formula=side(ungrouped(sides[0]), writer), links=(row,))
        rows.append(row)
        last = sides[1] if sides else None
    return tuple(rows)
