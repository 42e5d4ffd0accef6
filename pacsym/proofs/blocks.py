"""What each kind of block may ask of the script that it stands in."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.syntax.trees import Line, Node

from .claims import Claims
from .state import Goal, State


class Blocks(Claims, ABC):
    @abstractmethod
    def block(self, lines: Sequence[Line], state: State, goal: Goal | None, closing: Line) -> Theorem:
        """The goal, or else the last claim. `closing` is the line that answers for the goal."""

    @abstractmethod
    def fix(self, line: Line, binders: Node | None, state: State, goal: Goal | None) -> Theorem:
        """The same for the body of a `fix` or a `suppose`."""

    def quietly(self, line: Line, goal: Term, state: State) -> Theorem:
        """A matter of bookkeeping, recorded only if it fails."""
        theorem = self.goal(replace(line, reasons=()), goal, replace(state, last=None))
        self.steps[-1] = replace(self.steps[-1], is_quiet=True)
        return theorem
