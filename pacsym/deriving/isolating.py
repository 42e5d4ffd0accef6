"""An inequality, solved for one of its variables."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import var
from pacsym.printing.text import show_node
from pacsym.syntax.trees import Node

from . import proposals
from .worksheets import Worksheet, compare, opening


class Isolated(NamedTuple):
    explicit: Node
    is_necessary: bool  # the claim implies it
    is_sufficient: bool
    is_exact: bool  # SymPy had a closed form for the point where the two sides meet


def _proves(sheet: Worksheet, title: str, premise: Node, conclusion: Node, assumed: Sequence[Node]) -> bool:
    lines = [*opening(title, [*assumed, premise], conclusion), f"  show {show_node(conclusion)}"]
    return sheet.proves([*lines, "  by calculus"])


def candidates(sheet: Worksheet, claim: Node, name: str, assumed: Sequence[Node]) -> Iterator[Isolated]:
    """Those that no counterexample is found to, the most informative first."""
    gap, x = Node("sub", "", claim.children), var(name, REAL)
    answer = sheet.ask(proposals.thresholds, sheet.term(gap), x, sheet.signs(gap, assumed, x))
    found, is_exact = answer or ([], False)
    strictness = "=" * (claim.text in ("<=", ">=", "=") or not is_exact)
    explicit = (
        compare(Node("name", name), sign + strictness, threshold) for threshold in found for sign in "<>"
    )
    solutions = [
        Isolated(e, sheet.seems_true(e, [*assumed, claim]), sheet.seems_true(claim, [*assumed, e]), is_exact)
        for e in explicit
        if not sheet.seems_true(e, assumed) and not sheet.seems_true(Node("not", "", (e,)), assumed)
    ]
    solutions.sort(key=lambda solution: (not solution.is_necessary, not solution.is_sufficient))
    return (solution for solution in solutions if solution.is_necessary or solution.is_sufficient)


def solve(sheet: Worksheet, claim: Node, name: str, assumed: Sequence[Node]) -> Isolated | None:
    """Its flags say what was proved."""
    for explicit, necessary, sufficient, is_exact in candidates(sheet, claim, name, assumed):
        necessary = necessary and _proves(sheet, "theorem derived", claim, explicit, assumed)
        title = "theorem converse" if necessary else "theorem derived"
        sufficient = sufficient and _proves(sheet, title, explicit, claim, assumed)
        if necessary or sufficient:
            return Isolated(explicit, necessary, sufficient, is_exact)
    return None
