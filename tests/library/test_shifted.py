"""Shifted symmetrization, fast rates and flatness: a wrong constant fails at the step that needs it."""

import pytest

from pacsym.kernel.formulas import eq
from pacsym.kernel.terms import num
from pacsym.language.modules import Loader
from pacsym.reals.refutation import Point
from pacsym.resources import library_files

EDITS = [
    ("shifted", "shifted_symmetrization_class", "t' / 2", "t'", "(1 + c_2) * (t') = t / 4"),
    ("shifted", "shifted_symmetrization_constants", "(2 + c')", "(1 + c')", "weight(true) = 1"),
    ("ghost_tails", "ghost_close", "V > 0, t >= V / n\n", "V > 0, t >= V / (2 * n)\n", "<= d^2 / 2"),
    ("flatness", "flatness_route_constants", "then 4 else 9", "then 4 else 8", "B <= A / C"),
]


@pytest.mark.parametrize(("file", "name", "old", "new", "step"), EDITS)
def test_an_edited_constant_fails_at_its_step(failures_after_edit, file, name, old, new, step):
    failures = failures_after_edit(file, name, old, new)
    assert len(failures) == 1
    assert step in failures[0]


def test_the_table_follows_the_constant_that_the_theorem_uses():
    path = library_files()["fast_rate"]
    text = path.read_text(encoding="utf-8")
    assert text.count("(4 + 3 * c)^2") == 1
    (table,) = Loader().load(path, text.replace("(4 + 3 * c)^2", "(4 + 2 * c)^2")).tables
    row = [row.syntax.text.strip() for row in table.rows].index("row c = 1")
    column = [node.text for node in table.columns].index("C_2")
    assert Point({}).truth(eq(table.rows[row].cells[column], num(18)))
