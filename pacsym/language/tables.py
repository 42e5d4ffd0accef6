"""Tables of constants: the abbreviations of a setting, at given values of its variables."""

from dataclasses import dataclass

from pacsym.errors import InputError
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, substitute
from pacsym.syntax.trees import Line, Node

from .elaborator import elaborate
from .statements import Setting


@dataclass(frozen=True)
class ConstantsRow:
    syntax: Line
    cells: tuple[Term, ...]  # closed terms
    hypotheses: tuple[tuple[Node, Term], ...]  # those of the setting that the row's values settle


@dataclass(frozen=True)
class Constants:
    syntax: Line
    columns: tuple[Node, ...]
    rows: tuple[ConstantsRow, ...]


def _row(row: Line, columns: list[Term], setting: Setting) -> ConstantsRow:
    values = {}
    for assignment in row.nodes:
        variable = elaborate(Node("name", assignment.text, (), assignment.position), setting.scope)
        if not isinstance(variable, Var):
            raise InputError(
                f"`{assignment.text}` is not a variable", assignment.position, "Give values to variables."
            )
        values[variable] = elaborate(assignment.children[0], setting.scope, variable.sort)
    cells = tuple(substitute(column, values) for column in columns)
    if missing := sorted({variable.name for cell in cells for variable in cell.free}):
        raise InputError(
            f"this row gives no value for `{missing[0]}`", row.position, f"Add `{missing[0]} = ...`."
        )
    settled = [hypothesis for hypothesis in setting.hypotheses if hypothesis.term.free <= values.keys()]
    return ConstantsRow(row, cells, tuple((h.node, substitute(h.term, values)) for h in settled))


def read_table(line: Line, setting: Setting) -> Constants:
    columns = tuple(node for inner in line.body if inner.kind == "column" for node in inner.nodes)
    rows = tuple(inner for inner in line.body if inner.kind == "row")
    if not columns or not rows:
        raise InputError("a table needs rows and columns", line.position, "Add `row c = 1` and `column C_1`.")
    terms = [elaborate(column, setting.scope, REAL) for column in columns]
    return Constants(line, columns, tuple(_row(row, terms, setting) for row in rows))
