"""Theorems as they are stated: variables, hypotheses and a conclusion."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from pacsym.errors import InputError
from pacsym.kernel.formulas import TRUE, conjunction, implication
from pacsym.kernel.rules import Theorem, postulate
from pacsym.kernel.sorts import PROP
from pacsym.kernel.terms import Term, Var, var
from pacsym.logic.notation import conjuncts

from .elaborator import Elaborator, abbreviation, elaborate
from .inference import read_sort
from .limits import MAX_ITEMS
from .scope import SHADOWABLE, Scope
from .spelling import INFINITY
from .syntax import Line, Node

_BINDING_THEIR_TEXT = ("expect", "prob", "almost_surely", "with_probability", "sum", "prod")
_NUMBERS = re.compile(r"([Rr]eal|[Nn]at|[Ii]nt|[NZQR](bb|bf)?)s?(_\w+)?")  # as sets of them are named
_DIRECTIONS = ({"<", "<="}, {">", ">="})


@dataclass(frozen=True)
class Hypothesis:
    """One item of a `given` line. A declaration that restricts nothing has the term `true`."""

    line: Line
    node: Node  # a formula, or a `declaration` of one name
    term: Term  # with the finiteness that it absorbs
    absorbed: tuple[Term, ...]
    variables: frozenset[Var]


@dataclass(frozen=True)
class Setting:
    """What a run of `given` and `let` lines has introduced."""

    scope: Scope
    variables: tuple[Var, ...] = ()
    hypotheses: tuple[Hypothesis, ...] = ()
    lets: tuple[Line, ...] = ()

    def extended(self, lines: Iterable[Line]) -> Setting:
        setting = self
        for line in lines:
            if line.kind == "let":
                name = Node("name", line.label, (), line.position)
                value = abbreviation(line.nodes[0], line.nodes[1], setting.scope)
                setting = replace(setting._naming(name, value), lets=(*setting.lets, line))
            elif line.kind == "given":
                for place, node in enumerate(line.nodes):
                    if node.kind == "declaration":
                        setting = setting._declare(line, node)
                    elif node.kind != "string":
                        _require_own_bounds(node, line.nodes[place + 1 :], setting.scope)
                        setting = setting._suppose(line, node)
            if len(setting.hypotheses) + len(setting.lets) > MAX_ITEMS:
                cause = f"there are more than {MAX_ITEMS} hypotheses and abbreviations"
                raise InputError(cause, line.position, "Use a lemma for some of them.")
        return setting

    def _variable(self, name: Node, variable: Var) -> Setting:
        return replace(self._naming(name, variable), variables=(*self.variables, variable))

    def _naming(self, name: Node, value: Term) -> Setting:
        """`e` and `pi` may be taken over, but one statement cannot use a name in both senses."""
        if name.text in SHADOWABLE and name.text not in self.scope.locals:
            written = [*(h.node for h in self.hypotheses), *(line.nodes[1] for line in self.lets)]
            if any(other.text == name.text for node in written for other in _unapplied_names(node, set())):
                cause = f"`{name.text}` was used above for the constant"
                raise InputError(cause, name.position, "Declare it before its first use, or rename it.")
        return replace(self, scope=self.scope.binding(name, value))

    def _hypothesis(self, line: Line, node: Node, formula: Term, variables: frozenset[Var]) -> Setting:
        term = self.scope.absorbed(formula)
        absorbed = tuple(part for part in conjuncts(term) if part not in conjuncts(formula))
        hypothesis = Hypothesis(line, node, term, absorbed, variables)
        return replace(self, scope=self.scope.knowing(term), hypotheses=(*self.hypotheses, hypothesis))

    def _declare(self, line: Line, node: Node) -> Setting:
        *names, written = node.children
        setting = self
        for name in names:
            variable = var(name.text, read_sort(written))
            setting = setting._variable(name, variable)
            formula = Elaborator(setting.scope).membership(written, variable.sort, {})(variable)
            one = replace(node, children=(name, written))
            setting = setting._hypothesis(line, one, formula, formula.free | {variable})
        return setting

    def _suppose(self, line: Line, node: Node) -> Setting:
        """A new name in a hypothesis is a new variable, unless it is applied like a function."""
        reader, setting = Elaborator(self.scope), self
        sets, known = _named_sets(node), {*self.scope.locals, *self.scope.constants}
        spaces = [name for name in sets if reader.space(name, {})]
        new = {n.text: n for n in _unapplied_names(node, known) if not any(n is space for space in spaces)}
        if numbers := [name for name in sets if name.text in new and _NUMBERS.fullmatch(name.text)]:
            cause = f"`{numbers[0].text}` would be a new, arbitrary class"
            remedy = "Write `real`, `int` or `nat`, or declare the class."
            raise InputError(cause, numbers[0].position, remedy)
        if "real" in new:
            remedy = "Declare first and restrict afterwards, as in `given x : real, x > 0`."
            raise InputError("`real` is a sort, not a number", new["real"].position, remedy)
        if infinite := [name for text, name in new.items() if text.lower() in INFINITY]:
            remedy = "To say that a term has a value, write `finite KL(Q, P)`."
            raise InputError(f"`{infinite[0].text}` is not a real number", infinite[0].position, remedy)
        bound = {name for top in line.nodes[: line.nodes.index(node) + 1] for name in _bound_in(top)}
        if stray := [name for text, name in new.items() if text in bound]:
            cause = f"this `{stray[0].text}` is outside the reach of the binder of that name"
            raise InputError(cause, stray[0].position, "Add brackets, join with `and`, or rename it.")
        names = {text: reader.variable(text, free=True) for text in new}
        formula = reader.check(node, PROP, names)()
        if node.kind == "finite" and node.children[0].kind in ("sup", "inf"):
            # Its set is not empty, which is not said twice.
            *before, bounded = conjuncts(formula)
            said = {hypothesis.term for hypothesis in self.hypotheses}
            formula = conjunction([*(part for part in before if part not in said), bounded])
        for text, binding in names.items():
            setting = setting._variable(new[text], binding.build())
        return setting._hypothesis(line, node, formula, formula.free)


def _require_own_bounds(first: Node, later: Sequence[Node], scope: Scope) -> None:
    """On paper, `0 < x, y < 1` puts both variables between the two bounds."""
    second = next((node for node in later if node.kind not in ("name", "string")), None)
    if not second or not any({first.text, second.text} <= alike for alike in _DIRECTIONS):
        return
    (bound, x), y = first.children, second.children[0]
    known = {*scope.locals, *scope.constants}
    if not (x.kind == y.kind == "name" and x not in second.walk()):
        return
    is_number = not _unapplied_names(bound, set(scope.constants))
    if is_number or (not _unapplied_names(bound, known) and known.isdisjoint({x.text, y.text})):
        cause = f"it is unclear whether both bounds hold of both `{x.text}` and `{y.text}`"
        remedy = f"Give each its bounds, as in `0 < {x.text} < 1`, or its own `given` line."
        raise InputError(cause, y.position, remedy)


def _named_sets(node: Node) -> list[Node]:
    """The names that follow `in` or `convex on`."""
    holders = (part for part in node.walk() if part.kind in ("member", "binder", "convex", "product_set"))
    sets = (child for part in holders for child in part.children[part.kind in ("member", "convex") :])
    return [name for name in sets if name.kind == "name"]


def _bound_in(node: Node) -> set[str]:
    return {part.text for part in node.walk() if part.kind in ("binder", *_BINDING_THEIR_TEXT)}


def _unapplied_names(node: Node, known: set[str]) -> list[Node]:
    if node.kind == "name":
        return [] if node.text in known else [node]
    if node.kind in _BINDING_THEIR_TEXT:
        known = known | {node.text}
    if node.children and node.children[0].kind == "binders":
        known = known | {binder.text for binder in node.children[0].children}
    children = node.children[1:] if node.kind == "call" and node.children[0].kind == "name" else node.children
    return [name for child in children for name in _unapplied_names(child, known)]


@dataclass(frozen=True, eq=False)
class Result:
    """An axiom, an assumed result, a theorem, a lemma or an erratum, as its file states it."""

    syntax: Line
    path: Path
    in_library: bool
    scope: Scope  # where its proof starts
    variables: tuple[Var, ...]
    hypotheses: tuple[Hypothesis, ...]  # its own, and those of its settings that concern its variables
    lets: tuple[Line, ...]  # the abbreviations in scope
    claim: Term  # the conclusion as written
    conclusion: Term  # the same, with its definedness
    visible: Mapping[str, Result] = field(repr=False)  # what its proof may cite: only earlier results
    notation: Mapping[str, str] = field(repr=False)
    defines: tuple[Line, ...] = field(repr=False)  # the definitions in scope, less those of the axiom files

    @property
    def name(self) -> str:
        return self.syntax.label

    @property
    def kind(self) -> str:
        return self.syntax.kind

    @cached_property
    def key(self) -> str:
        """Tells it from results of the same name in other files."""
        return f"{self.path}:{self.name}"

    @property
    def title(self) -> str:
        return "".join(node.text for node in self.syntax.of_kind("string"))

    @property
    def tags(self) -> list[str]:
        return [node.text for node in self.syntax.of_kind("tag")]

    @property
    def show(self) -> Line:
        return next(line for line in self.syntax.body if line.kind == "show")

    @property
    def proof(self) -> Line | None:
        return next((line for line in self.syntax.body if line.kind == "proof"), None)

    @cached_property
    def premises(self) -> list[Term]:
        return [hypothesis.term for hypothesis in self.hypotheses if hypothesis.term is not TRUE]

    @cached_property
    def statement(self) -> Term:
        """What the kernel proves, for all values of the free variables."""
        return implication(self.premises, self.conclusion)

    @cached_property
    def cited(self) -> Theorem:
        """The statement, for other proofs to use. They record that they rest on this result."""
        return postulate(self.key, self.statement)


def state(
    header: Line,
    scope: Scope,
    settings: Sequence[Line],
    path: Path,
    in_library: bool,
    visible: Mapping[str, Result],
    notation: Mapping[str, str],
    defines: tuple[Line, ...],
) -> Result:
    """Read a result's statement, given the lines of the settings that it is stated in."""
    shared = Setting(replace(scope, total=header.kind == "axiom")).extended(settings)
    show = next(place for place, line in enumerate(header.body) if line.kind == "show")
    if late := [line for line in header.body[show:] if line.kind in ("given", "let")]:
        raise InputError("this line comes after `show`", late[0].position, "Move it above the conclusion.")
    while True:
        whole = shared.extended(header.body)
        claim = elaborate(header.body[show].nodes[0], whole.scope, PROP)
        own = whole.hypotheses[len(shared.hypotheses) :]
        used = claim.free.union(*(hypothesis.variables for hypothesis in own))
        taken = [hypothesis for hypothesis in shared.hypotheses if hypothesis.variables <= used]
        # A hypothesis that is left out makes nothing an integer, so the powers are read again.
        said = scope.knowing(conjunction(hypothesis.term for hypothesis in taken)).integers
        if not (stale := {term for term in shared.scope.integers - said if term.free <= used}):
            break
        shared = replace(shared, scope=replace(shared.scope, integers=shared.scope.integers - stale))
    hypotheses = (*taken, *own)
    variables = tuple(variable for variable in whole.variables if variable in used)
    conclusion = whole.scope.asserted(claim, [hypothesis.term for hypothesis in hypotheses])
    return Result(
        header,
        path,
        in_library,
        whole.scope,
        variables,
        hypotheses,
        whole.lets,
        claim,
        conclusion,
        visible,
        notation,
        defines,
    )
