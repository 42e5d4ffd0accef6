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
from pacsym.syntax.limits import MAX_ITEMS
from pacsym.syntax.spelling import INFINITY, SHADOWABLE
from pacsym.syntax.trees import Line, Node, bound_by, free_names, needed

from .domains import implied
from .elaborator import Elaborator, abbreviation, marked
from .lending import resting_on
from .marks import plain, read_as
from .namesakes import unambiguous
from .provisos import ASSUMED, CLAIMED, Provisos, provisos
from .scope import Scope
from .sort_inference import read_sort
from .suspect_hypotheses import require_no_typo, require_own_bounds

_NUMBERS = re.compile(r"([Rr]eal|[Nn]at|[Ii]nt|[NZQR](bb|bf)?)s?(_\w+)?")  # as sets of them are named


@dataclass(frozen=True)
class Hypothesis:
    """One item of a `given` line. A declaration that restricts nothing has the term `true`."""

    line: Line
    node: Node  # a formula, or a `declaration` of one name
    term: Term  # with the finiteness that it absorbs
    absorbed: tuple[Term, ...]
    variables: frozenset[Var]
    marked: Term  # as it was read


@dataclass(frozen=True)
class Setting:
    """What a run of `given` and `let` lines has introduced."""

    scope: Scope
    variables: tuple[Var, ...] = ()
    hypotheses: tuple[Hypothesis, ...] = ()
    lets: tuple[Line, ...] = ()
    undeclared: tuple[Node, ...] = ()  # the variables that a hypothesis brought in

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
                        require_own_bounds(node, line.nodes[place + 1 :], setting.scope)
                        setting = setting._suppose(line, node)
            if len(setting.hypotheses) + len(setting.lets) > MAX_ITEMS:
                cause = f"there are more than {MAX_ITEMS} hypotheses and abbreviations"
                raise InputError(cause, line.position, "Use a lemma for some of them.")
        return setting

    def _variable(self, name: Node, variable: Var, value: Term | None = None) -> Setting:
        return replace(self._naming(name, value or variable), variables=(*self.variables, variable))

    def _naming(self, name: Node, value: Term) -> Setting:
        """`e` and `pi` may be taken over, but one statement cannot use a name in both senses."""
        if name.text in self.scope.constants and name.text not in self.scope.locals:
            written = [*(h.node for h in self.hypotheses), *(line.nodes[1] for line in self.lets)]
            is_function = name.text not in SHADOWABLE
            meant = resting_on(name.text, self.scope.constants) if is_function else {name.text}
            used = {other.text for node in written for other in free_names(node, applied=is_function)}
            if not self.scope.is_taken(name.text) and meant & used:
                cause = f"`{name.text}` was used above for the constant"
                raise InputError(cause, name.position, "Declare it before its first use, or rename it.")
        return replace(self, scope=self.scope.binding(name, value))

    def _hypothesis(self, line: Line, node: Node, written: Term, *declared: Var) -> Setting:
        term = self.scope.absorbed(formula := plain(written))
        absorbed = tuple(part for part in conjuncts(term) if part not in conjuncts(formula))
        if node.kind == "convex" and node.children[1].kind == "name" and formula.op == "convex":
            absorbed += (self.scope.constants["convex_set"](formula.operands[1]),)
        hypothesis = Hypothesis(line, node, term, absorbed, written.free.union(declared), written)
        return replace(self, scope=self.scope.knowing(term), hypotheses=(*self.hypotheses, hypothesis))

    def _declare(self, line: Line, node: Node) -> Setting:
        *names, written = node.children
        setting = self
        for name in names:
            variable = var(name.text, read_sort(written))
            restricted = Elaborator(setting.scope).with_domain(variable, written, {})()
            setting = setting._variable(name, variable, restricted)
            formula = Elaborator(setting.scope).membership(written, variable.sort, {})(variable)
            one = replace(node, children=(name, written))
            setting = setting._hypothesis(line, one, formula, variable)
        return setting

    def _suppose(self, line: Line, node: Node) -> Setting:
        """A new name in a hypothesis is a new variable, unless it is applied like a function."""
        reader, setting = Elaborator(self.scope), self
        sets, known = _named_sets(node), {*self.scope.locals, *self.scope.constants.keys() - self.scope.lent}
        spaces = [name for name in sets if reader.space(name, {})]
        unknown = (name for name in free_names(node, applied=False) if name.text not in known)
        new = {name.text: name for name in unknown if not any(name is space for space in spaces)}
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
        so_far = (part for top in line.nodes[: line.nodes.index(node) + 1] for part in top.walk())
        bound = {name for part in so_far for name in bound_by(part)}
        if stray := [name for text, name in new.items() if text in bound]:
            cause = f"this `{stray[0].text}` is outside the reach of the binder of that name"
            raise InputError(cause, stray[0].position, "Add brackets, join with `and`, or rename it.")
        names = {text: reader.variable(text, free=True) for text in new}
        reader.require_variables(node, names)
        formula = reader.check(node, PROP, names)()
        if node.kind == "member" and (element := names.get(node.children[0].text)):  # `k in G` gives a range.
            formula = conjunction([implied(node.children[:1], [element.build()], formula), formula])
        if node.kind == "finite" and node.children[0].kind in ("sup", "inf"):
            # Its set is not empty, which is not said twice.
            *before, bounded = conjuncts(plain(formula))
            said = {hypothesis.term for hypothesis in self.hypotheses}
            formula = read_as(conjunction([*(part for part in before if part not in said), bounded]), formula)
        for text, binding in names.items():
            setting = setting._variable(new[text], binding.build())
        return replace(setting._hypothesis(line, node, formula), undeclared=(*self.undeclared, *new.values()))


def _named_sets(node: Node) -> list[Node]:
    """The names that follow `in` or `convex on`."""
    holders = (part for part in node.walk() if part.kind in ("member", "binder", "convex", "product_set"))
    sets = (child for part in holders for child in part.children[part.kind in ("member", "convex") :])
    return [name for name in sets if name.kind == "name"]


@dataclass(frozen=True, eq=False)
class Result:
    """An axiom, an assumed result, a theorem, a lemma or an erratum, as its file states it."""

    syntax: Line
    path: Path
    in_library: bool
    scope: Scope  # where its proof starts
    variables: tuple[Var, ...]
    hypotheses: tuple[Hypothesis, ...]  # its own, and those of its settings that bear on it
    lets: tuple[Line, ...]  # the abbreviations in scope
    claim: Term  # the conclusion as written
    conclusion: Term  # the same, with its definedness
    visible: Mapping[str, Result] = field(repr=False)  # what its proof may cite: only earlier results
    notation: Mapping[str, str] = field(repr=False)
    defines: tuple[Line, ...] = field(repr=False)  # the definitions in scope, less those of the axiom files
    marked: Term = field(repr=False)  # the claim, as it was read
    background: tuple[Term, ...] = ()  # the other hypotheses of its settings
    root: Path | None = None  # the main file of the paper that it is a proof in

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

    @property
    def links(self) -> list[Line]:
        """Of a paper's proof: those that could be read."""
        return [line for line in self.syntax.walk() if self.root and line.is_link and line.nodes[1:]]

    @property
    def is_declared(self) -> bool:
        """Of a paper's proof: whether a `%pac given` reaches any of it."""
        return bool(self.hypotheses) or any(line.kind == "given" for line in self.syntax.walk())

    @cached_property
    def premises(self) -> list[Term]:
        return [hypothesis.term for hypothesis in self.hypotheses if hypothesis.term is not TRUE]

    @cached_property
    def statement(self) -> Term:
        """What the kernel proves, for all values of the free variables."""
        return implication(self.premises, self.conclusion)

    @cached_property
    def provisos(self) -> list[Provisos]:
        """For each hypothesis, and then for the conclusion. An axiom is read as it stands."""
        parts = [*((hypothesis.marked, ASSUMED) for hypothesis in self.hypotheses), (self.marked, CLAIMED)]
        total, known = self.scope.total, self.premises
        with self.scope.names.open():
            return [provisos(TRUE if total else term, self.scope, sign, known) for term, sign in parts]

    @cached_property
    def clear_notation(self) -> Mapping[str, str]:
        """Its file's notation, as far as that leaves the result and its proof with one reading."""
        lines = [*self.syntax.walk(), *(hypothesis.line for hypothesis in self.hypotheses)]
        nodes = [node for line in lines for node in line.nodes]
        nodes += [node for line in needed(self.lets, nodes) for node in line.nodes]
        return unambiguous(self.notation, nodes, self.scope)

    @property
    def cautions(self) -> list[Term]:
        return [probe for found in self.provisos for probe in found.cautions]

    @property
    def probes(self) -> list[Term]:
        return [probe for found in self.provisos for probe in found.probes]

    def __getstate__(self) -> dict[str, object]:
        """Only the kernel makes a theorem, so `cited` does not travel."""
        return {name: value for name, value in vars(self).items() if name != "cited"}

    @cached_property
    def cited(self) -> Theorem:
        """The statement, for other proofs to use. They record that they rest on this result."""
        return postulate(self.key, self.statement)


def in_order(results: Iterable[Result]) -> list[Result]:
    """Once each, and after all that it can see. In this order they also pickle without deep recursion."""
    return sorted(dict.fromkeys(results), key=lambda result: (len(result.visible), result.key))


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
    whole = shared.extended(header.body)
    claim = plain(written := marked(header.body[show].nodes[0], whole.scope, PROP))
    require_no_typo(whole.undeclared[len(shared.undeclared) :], whole.variables, [header])
    own = whole.hypotheses[len(shared.hypotheses) :]
    used = written.free.union(*(hypothesis.variables for hypothesis in own), _in_proof(header, whole))
    used = connected(used, [hypothesis.variables for hypothesis in shared.hypotheses])
    hypotheses = (*(hypothesis for hypothesis in shared.hypotheses if hypothesis.variables <= used), *own)
    others = [hypothesis.term for hypothesis in shared.hypotheses if not hypothesis.variables <= used]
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
        {name: text for name, text in notation.items() if name not in scope.lent - whole.scope.lent},
        tuple(line for line in defines if line.label in whole.scope.constants),
        written,
        tuple(term for term in others if term is not TRUE),
    )


def _in_proof(header: Line, setting: Setting) -> frozenset[Var]:
    """The variables that a result's proof mentions, or cites a hypothesis about."""
    lines = [line for top in header.body if top.kind in ("show", "proof") for line in top.walk()]
    steps = (node for line in lines for node in (*line.reasons, *line.nodes * (line.kind != "show")))
    names = {name.text for node in steps for name in free_names(node)} & setting.scope.locals.keys()
    cited = {reason.text for line in lines for reason in line.reasons}
    return frozenset().union(
        *(setting.scope.locals[name].free for name in names),
        *(hypothesis.variables for hypothesis in setting.hypotheses if hypothesis.line.label in cited),
    )


def connected(variables: frozenset[Var], hypotheses: Sequence[frozenset[Var]]) -> frozenset[Var]:
    """The variables, and all that the hypotheses tie to them: `a < b` and `b < 1` both bear on `a`."""
    more = variables.union(*(own for own in hypotheses if not own.isdisjoint(variables)))
    return variables if more == variables else connected(more, hypotheses)
