"""Finds bounds, by their form or by name, and makes sure that they are proved."""

import os
import re
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from pacsym.checking.sources import Sources, select
from pacsym.checking.targets import resolve
from pacsym.errors import InputError
from pacsym.inequalities import library
from pacsym.kernel.precision import TURN
from pacsym.language.readback import show_term
from pacsym.language.statements import Result
from pacsym.learning.statements import KL, RHAT, Statement, read_statement
from pacsym.resources import library_files
from pacsym.syntax.layout import read_text

_FORM = "with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P): ..."
#: A file without this text is not worth loading.
_MAY_STATE_A_BOUND = re.compile(r"with probability.*finite KL.*risk\(", re.DOTALL)


class NamedBound(NamedTuple):
    result: Result
    statement: Statement
    is_recorded: bool = False  # its proof was taken from the library's record

    @property
    def name(self) -> str:
        return self.result.name

    @property
    def unchecked(self) -> list[str]:
        """What it assumes and no number can confirm, but for the range of the loss."""
        unread = (show_term(term, self.result.scope.locals) for term in self.statement.unread)
        return [*self.statement.special, *unread]

    def notes(self) -> list[str]:
        """What must go with any number that comes from it."""
        early = ", ".join(variable.name for variable in self.statement.fixed)
        free = self.statement.variables
        idle = ["risk"] * (RHAT not in free) + ["kl"] * (self.statement.has_divergence and KL not in free)
        return [
            "The loss must lie in [0, 1]. n counts only the data that the prior has not seen. KL is in nats.",
            *[f"Choose {early} before seeing the sample."] * bool(early),
            *[f"The statement is the same for every {' and '.join(idle)}."] * bool(idle),
            *(f"Not checked, and yours to ensure: {text}." for text in self.unchecked),
            *[f"The library's record vouches for it; `pacsym verify {self.name}` checks."] * self.is_recorded,
        ]


@cache
def library_bounds() -> tuple[NamedBound, ...]:
    """The library's theorems that bound the risk by arithmetic alone, whether or not they are proved."""
    results: list[Result] = []
    for path in library_files().values():
        if _MAY_STATE_A_BOUND.search(read_text(path)):
            with suppress(InputError):  # A file that is being edited offers no bound.
                results += library.load(path).results
    read = ((result, read_statement(result)) for result in results if result.kind == "theorem")
    return tuple(NamedBound(result, s) for result, s in read if s and KL in s.goal.free)


def _stated(name: str | os.PathLike[str]) -> NamedBound:
    targets = resolve([name])
    in_library = all(target.path in library_files().values() for target in targets)
    results = select([name], library.sources() if in_library else Sources())
    found = [NamedBound(result, s) for result in results if (s := read_statement(result))]
    if len(found) > 1:
        remedy = f"Name one, as FILE:NAME: {', '.join(bound.name for bound in found[:12])}."
        raise InputError(f"`{name}` states more than one bound", None, remedy)
    if not found:
        usable = ", ".join(bound.name for bound in library_bounds())
        remedy = (
            f"A bound is stated as `{_FORM}`, in arithmetic of risk(Q), empirical(S, Q) and KL(Q, P). "
            f"The library has: {usable}."
        )
        raise InputError(f"`{name}` is not a bound that can be evaluated", None, remedy)
    return found[0]


def proved_bound(name: str | os.PathLike[str]) -> NamedBound:
    """The bound called NAME or FILE:NAME. No number comes from a result that is not proved."""
    with TURN:
        bound = _stated(name)
    (checked,) = library.verdicts([bound.result])
    verdict = checked.verdict
    if verdict != "proved" or bound.result.kind == "erratum":
        cause = (
            f"`{bound.name}` is {'an erratum' if verdict == 'proved' else verdict}, so it certifies nothing"
        )
        raise InputError(cause, None, f"`pacsym verify {name}` shows what is missing.")
    return bound._replace(is_recorded=checked.recorded)
