"""Finds bounds, by their form or by name, and makes sure that they are proved."""

import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pacsym.checking.cache import Cache, checker_version
from pacsym.checking.snapshot import digest, library_version
from pacsym.checking.sources import Sources, select
from pacsym.checking.targets import resolve
from pacsym.errors import InputError
from pacsym.inequalities import library
from pacsym.kernel.precision import TURN
from pacsym.kernel.terms import Term, Var
from pacsym.language.readback import read_back
from pacsym.language.statements import Result
from pacsym.learning.statements import KL, RHAT, R, Statement
from pacsym.learning.theorems import NoBound, read_statement, statement_of
from pacsym.logic.notation import conjuncts
from pacsym.printing.text import show_node
from pacsym.resources import library_files
from pacsym.syntax.layout import read_text
from pacsym.syntax.trees import Node, needed

_FORM = "with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P): risk(Q) <= ..."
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
        return [*self.statement.special, *map(show_node, self.unread)]

    @property
    def unread(self) -> list[Node]:
        """Hypotheses as their author wrote them, and guards."""
        written = {part: h.node for h in self.result.hypotheses for part in conjuncts(h.term)}
        names = self.result.scope.locals
        return list(dict.fromkeys(written.get(t) or read_back(t, names) for t in self.statement.unread))

    @property
    def legend(self) -> dict[Var, str]:
        """What each quantity is, unless it is a usual one."""
        statement = self.statement
        usual = (
            (R, RHAT) if statement.is_gibbs and RHAT in statement.variables else (RHAT,) * statement.is_gibbs
        )
        return {v: show_node(self.written(term)) for v, term in statement.meanings if v not in usual}

    def written(self, term: Term) -> Node:
        """A quantity in the abbreviations that its author wrote it in, but for its own."""
        names, lets = self.result.scope.locals, self.result.lets
        node = read_back(term, names)
        own = (node.children[0] if node.kind == "call" else node).text * (node.kind in ("call", "name"))
        written = [line.nodes[1] for line in lets if line.label == own] or [self.result.show.nodes[0]]
        used = {line.label for line in needed(lets, written)}
        with self.result.scope.names.consulted():
            return read_back(
                term, {name: x for name, x in names.items() if name in used or isinstance(x, Var)}
            )

    @property
    def cautions(self) -> list[str]:
        """What the inputs must be, for any number that comes from it."""
        statement, early = self.statement, ", ".join(variable.name for variable in self.statement.fixed)

        usual = [
            *["The loss must lie in [0, 1]."] * (statement.is_gibbs and R in statement.unit),
            *["n counts only the data that the prior has not seen."]
            * (statement.has_divergence > statement.is_informed),
            *["KL is in nats."] * statement.has_divergence,
        ]
        return [
            *[" ".join(usual)] * bool(usual),
            *[f"Choose {early} before seeing the sample."] * bool(early),
        ]

    def notes(self) -> list[str]:
        """What must go with any number that comes from it."""
        statement, free = self.statement, self.statement.variables
        idle = ["risk"] * (statement.is_gibbs and not statement.statistics and RHAT not in free)
        idle += ["kl"] * (statement.has_divergence and KL not in free)
        return [
            *(f"{variable} is {text}." for variable, text in self.legend.items()),
            *self.cautions,
            *[f"The statement is the same for every {' and '.join(idle)}."] * bool(idle),
            *(f"Not checked, and yours to ensure: {text}." for text in self.unchecked),
            *[f"The library's record vouches for it; `pacsym verify {self.name}` checks."] * self.is_recorded,
        ]


class Offered(NamedTuple):
    """What is needed to tell whether a library bound is worth loading."""

    name: str
    file: str  # as `use` knows it
    statement: Statement


@cache
def library_bounds() -> tuple[Offered, ...]:
    """The library's theorems that bound the risk by arithmetic alone, whether or not they are proved."""
    key = digest(checker_version(), read_text(Path(__file__)), library_version())
    if (found := Cache().get(key)) is None:
        Cache().put(key, found := read_bounds())
    return found


def read_bounds() -> tuple[Offered, ...]:
    results: list[Result] = []
    for path in library_files().values():
        if _MAY_STATE_A_BOUND.search(read_text(path)):
            with suppress(InputError):  # A file that is being edited offers no bound.
                results += library.load(path).results
    read = ((result, read_statement(result)) for result in results if result.kind == "theorem")
    return tuple(Offered(r.name, r.path.stem, s) for r, s in read if s and s.general and KL in s.variables)


def _stated(name: str | os.PathLike[str]) -> NamedBound:
    targets = resolve([name])
    in_library = all(target.path in library_files().values() for target in targets)
    results = select([name], library.sources() if in_library else Sources())
    found = [NamedBound(result, s) for result in results if (s := read_statement(result))]
    if len(found) > 1:
        remedy = f"Name one, as FILE:NAME: {', '.join(bound.name for bound in found[:12])}."
        raise InputError(f"`{name}` states more than one bound", None, remedy)
    if not found:
        why = ""
        try:
            statement_of(results[0]) if len(results) == 1 else None
        except NoBound as reason:
            why = f": {reason}"
        remedy = f"A bound is stated much as `{_FORM}` is."
        raise InputError(f"`{name}` is not a bound that can be evaluated{why}", None, remedy)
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
