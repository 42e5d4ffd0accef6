"""Tables of constants, computed from their formulas."""

from pacsym.errors import InputError
from pacsym.kernel.terms import Term
from pacsym.language.modules import Module
from pacsym.language.tables import ConstantsRow
from pacsym.printing.latex_layout import Break, Math, separated
from pacsym.printing.text import show_node
from pacsym.reals.refutation import Point
from pacsym.syntax.trees import Line, Node

from .document import Table, Text
from .writer import Writer

DIGITS = 5


def _cell(term: Term, writer: Writer) -> Text:
    value = Point({}).decimal(term, DIGITS)
    if not any(character.isdigit() for character in value):
        return ("no value found",)
    number = Node("number", value.removeprefix("-"))
    return (writer.inline(Node("neg", "", (number,)) if value.startswith("-") else number),)


def _assigned(line: Line, writer: Writer) -> Math:
    pairs = [Node("compare", "=", (Node("name", node.text), *node.children)) for node in line.nodes]
    return separated([writer.inline(pair).deeper() for pair in pairs], r",\ ", Break(0))


def _row(row: ConstantsRow, writer: Writer) -> tuple[Math, tuple[Text, ...]]:
    for node, hypothesis in row.hypotheses:
        if Point({}).truth(hypothesis) is False:
            cause = f"this row breaks the hypothesis `{show_node(node)}`"
            raise InputError(cause, row.syntax.position, "The setting's theorems say nothing of such values.")
    return _assigned(row.syntax, writer), tuple(_cell(term, writer) for term in row.cells)


def table(line: Line, module: Module, writer: Writer) -> Table:
    read = next(candidate for candidate in module.tables if candidate.syntax is line)
    caption = writer.prose(line.of_kind("string")[0].text)
    return Table(
        caption, tuple(map(writer.inline, read.columns)), tuple(_row(row, writer) for row in read.rows)
    )
