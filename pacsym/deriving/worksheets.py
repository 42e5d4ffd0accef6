"""A `.pac` text that grows by what the kernel proves."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pacsym.checking.checker import Checker
from pacsym.checking.notebooks import NOWHERE
from pacsym.checking.options import Options
from pacsym.checking.sources import Sources
from pacsym.errors import InputError
from pacsym.inequalities.worker import shared_worker
from pacsym.kernel.formulas import ZERO, conjunction, le, lt
from pacsym.kernel.sorts import PROP, REAL
from pacsym.kernel.terms import Term, Var, var
from pacsym.language.elaborator import elaborate
from pacsym.language.scope import Scope
from pacsym.logic.notation import heads, subterms
from pacsym.printing.text import show_node
from pacsym.reals.refutation import QUICK, refute
from pacsym.syntax.formulas import parse_relation
from pacsym.syntax.names import Names
from pacsym.syntax.spelling import SHADOWABLE
from pacsym.syntax.tokens import tokenise
from pacsym.syntax.trees import Node, mentions, put

T = TypeVar("T")
#: The share of the whole time that one step may take, and one question to SymPy.
_STEP_SHARE = 0.25


def compare(left: Node, relation: str, right: Node) -> Node:
    return Node("compare", relation, (left, right))


def formula(text: str, **values: Node) -> Node:
    """One of our own, with trees for some of its names."""
    tokens = tokenise(text, "derive")
    return put(parse_relation(tokens, Names([tokens], ["KL", "Rhat"])), **values)


def term(text: str, **values: Node) -> Node:
    return formula(f"{text} = 0", **values).children[0]


def names_of(*nodes: Node) -> list[str]:
    return list(dict.fromkeys(n.text for node in nodes for n in mentions(node) if n.text not in SHADOWABLE))


def fresh(name: str, *nodes: Node) -> Node:
    while name in names_of(*nodes):
        name += "'"
    return Node("name", name)


def opening(name: str, hypotheses: Sequence[Node], *others: Node, but: Iterable[str] = ()) -> list[str]:
    """The first lines of a result about real numbers."""
    variables = [variable for variable in names_of(*others, *hypotheses) if variable not in but]
    declared = [f"  given {', '.join(variables)} : real"] * bool(variables)
    return [f"{name} in none", *declared, *(f"  given {show_node(node)}" for node in hypotheses)]


def _is_transcendental(part: Term) -> bool:
    return part.op == "log" or (part.op == "add" and "exp" in heads(part))


@dataclass
class Worksheet:
    constants: Any  # those of the language
    seconds: float
    path: Path = NOWHERE
    uses: list[str] = field(default_factory=lambda: ["foundations"])
    proved: list[str] = field(default_factory=list)  # each result, as text
    is_late: bool = False

    def __post_init__(self) -> None:
        self._deadline, options = time.monotonic() + self.seconds, Options(timeout=_STEP_SHARE * self.seconds)
        self._sources, self._checker = Sources(options), Checker(options)

    def text(self, *more: str) -> str:
        return "\n\n".join([f"use {', '.join(dict.fromkeys(self.uses))}", *self.proved, *more]) + "\n"

    def _has_time(self) -> bool:
        self.is_late = time.monotonic() > self._deadline
        return not self.is_late

    def proves(self, *results: Sequence[str]) -> bool:
        """Whether these results, each as lines, are all proved after those so far. If so, they are kept."""
        blocks = ["\n".join(lines) for lines in results]
        if not self._has_time():
            return False
        module, errors = self._sources.read(self.path, self.text(*blocks))
        if errors:
            raise InputError(
                f"the derivation cannot be written down: {errors[0].cause}", None, errors[0].remedy
            )
        is_proved = all(own.verdict == "proved" for own in self._checker.check(module.results).requested)
        self.proved += blocks * is_proved
        return is_proved

    def ask(self, question: Callable[..., T], *arguments: Any) -> T | None:
        """SymPy's answer, if it has one in time."""
        with suppress(TimeoutError, ChildProcessError, ArithmeticError, NotImplementedError, InputError):
            if self._has_time():
                return shared_worker().run(question, *arguments, seconds=_STEP_SHARE * self.seconds)
        return None

    def scope(self, *nodes: Node) -> Scope:
        return Scope(self.constants, {name: var(name, REAL) for name in names_of(*nodes)})

    def term(self, node: Node) -> Term:
        return elaborate(node, self.scope(node))

    def seems_true(self, claim: Node, hypotheses: Sequence[Node]) -> bool:
        """Whether no case is found in which the hypotheses hold, and the claim fails or has no value."""
        scope = self.scope(claim, *hypotheses)
        goal, *given = (scope.asserted(elaborate(node, scope, PROP)) for node in (claim, *hypotheses))
        return refute(given, goal, QUICK, False) is None

    def signs(self, node: Node, hypotheses: Sequence[Node], *unknown: Var) -> dict[Term, bool]:
        """Those that its variables seem to have, and such parts as `log(a)` and `1 - exp(-a)`."""
        scope = self.scope(node, *hypotheses)
        given = [conjunction(scope.asserted(elaborate(hypothesis, scope, PROP)) for hypothesis in hypotheses)]
        parts = [
            part
            for part in subterms(self.term(node))
            if isinstance(part, Var) or (part.free.isdisjoint(unknown) and _is_transcendental(part))
        ]
        signed = [
            part for part in parts if part.free and not refute(given, le(ZERO, part), QUICK // 8, False)
        ]
        return {part: not refute(given, lt(ZERO, part), QUICK // 8, False) for part in signed}
