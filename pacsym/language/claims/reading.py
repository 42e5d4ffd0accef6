"""A claim and its assumptions, as syntax trees and as terms."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from sympy import Basic

from pacsym.errors import InputError, Position, did_you_mean
from pacsym.kernel.formulas import FALSE, conjunction, implication, is_int
from pacsym.kernel.sorts import PROP, REAL
from pacsym.kernel.terms import Term, Var, var
from pacsym.symbolic.decoding import from_sympy, symbol_facts
from pacsym.syntax.formulas import parse_relation, require_readable
from pacsym.syntax.limits import MAX_ITEMS
from pacsym.syntax.names import Names, named_values
from pacsym.syntax.spelling import require_one_form
from pacsym.syntax.tokens import tokenise
from pacsym.syntax.trees import Node, put

from ..elaborator import elaborate
from ..modules import AXIOM_FILES, Loader
from ..scope import Scope
from .slips import check_names, variable_names


@dataclass(frozen=True)
class Relation:
    """One relation, or one chain of them."""

    node: Node
    term: Term  # as written
    conditions: tuple[Term, ...]  # under which it has a value, innermost first

    @property
    def asserted(self) -> Term:
        """It has a value, and holds."""
        return conjunction([*self.conditions, self.term])


@dataclass(frozen=True)
class Claim:
    """For all values of `variables` that meet the assumptions, `goal` has a value and holds."""

    goal: Relation
    assumptions: tuple[Relation, ...]
    variables: tuple[Var, ...]  # in order of appearance
    integers: tuple[Var, ...]
    scope: Scope
    notes: tuple[str, ...]  # on readings that the author may not have meant

    @property
    def hypotheses(self) -> list[Term]:
        """`int(n)` for each integer, then the assumptions as written."""
        return [*map(is_int, self.integers), *(assumption.term for assumption in self.assumptions)]

    @property
    def statement(self) -> Term:
        """What the kernel must prove: wherever no assumption is false, all has a value and the goal holds."""
        allowed = [implication(formula.conditions, formula.term) for formula in self.assumptions]
        conditions = [condition for formula in self.assumptions for condition in formula.conditions]
        premises = [*map(is_int, self.integers), *allowed]
        return implication(premises, conjunction([*conditions, self.goal.asserted]))

    def conflict(self, blamed: Iterable[Relation]) -> Term:
        """That these assumptions cannot all hold."""
        return implication([*map(is_int, self.integers), *(formula.term for formula in blamed)], FALSE)

    def at(self, variable: Var, value: Node) -> "Claim":
        """The claim as it would read with `value` written for one variable."""
        goal, *rest = (put(f.node, **{variable.name: value}) for f in (self.goal, *self.assumptions))
        return self.restated(goal, rest)

    def restated(self, goal: Node, assumptions: Iterable[Node]) -> "Claim":
        """Another claim about the same variables."""
        nodes = [goal, *assumptions]
        names = {name for node in nodes for name in variable_names(node)}
        return _claim(
            nodes, [n.name for n in self.integers if n.name in names], self.notes, self.scope.constants
        )

    def part_that_needs(self, condition: Term, formula: Relation) -> Node:
        """The smallest part of a formula that has no value unless one of its conditions holds."""
        node = formula.node
        while inner := [
            child
            for child in node.children[node.kind == "call" :]
            if condition in self.scope.conditions(elaborate(child, self.scope))
        ]:
            node = inner[0]
        return node


@cache
def _constants() -> Mapping[str, Term]:
    return Loader().load(AXIOM_FILES[0]).constants


def _trees(sources: list[str | Basic], known: Collection[str]) -> tuple[list[Node], list[str]]:
    """With notes on how they were read."""
    labels = ["claim", *(f"assumption {place}" for place in range(1, len(sources)))]
    labelled = dict(zip(labels, sources, strict=True))
    tokens = {label: tokenise(text, label) for label, text in labelled.items() if isinstance(text, str)}
    require_one_form((first.position.source, first.position) for first, *_ in tokens.values())
    notes = named_values(list(tokens.values()), known)
    names = Names(list(tokens.values()), known)
    nodes = [
        parse_relation(tokens[label], names)
        if label in tokens
        else require_readable(from_sympy(source, Position(label)))
        for label, source in labelled.items()
    ]
    return nodes, [*notes, *names.notes.values()]


def variable_name(text: object) -> str:
    """The name of a variable that is given on its own, such as `δ`, `x_{1}` or a SymPy symbol."""
    tokens = tokenise(str(text), "variable")
    if [token.kind for token in tokens] != ["name", "end"]:
        raise InputError(
            "this is not the name of a variable", tokens[0].position, "Give one name, such as `n`."
        )
    return tokens[0].text


def find_variable(name: str, variables: Iterable[Var]) -> Var:
    by_name = {variable.name: variable for variable in variables}
    if name not in by_name:
        listing = f"Its variables are: {', '.join(by_name) or 'none'}."
        raise InputError(f"the claim has no variable `{name}`", None, did_you_mean(name, by_name, listing))
    return by_name[name]


def read_claim(
    claim: str | Basic,
    assume: Iterable[str | Basic] = (),
    integer: Iterable[str | Basic] = (),
    known: Collection[str] = (),
    constants: Mapping[str, Term] | None = None,
) -> Claim:
    """Read a claim. The names in `known` are variables, even where they look like products (`Rhat`).

    `constants` are those of the axioms, from a caller who has read them already."""
    sources = [claim, *assume]
    if len(sources) > MAX_ITEMS + 1:
        raise InputError(f"there are more than {MAX_ITEMS} assumptions", None, "Drop some.")
    signs, whole = symbol_facts([source for source in sources if isinstance(source, Basic)])
    integer_names = list(dict.fromkeys(map(variable_name, [*integer, *whole])))
    nodes, notes = _trees([*sources, *signs], {*known, *integer_names})
    return _claim(nodes, integer_names, (*notes, *check_names(nodes, known)), constants or _constants())


def _claim(
    nodes: list[Node], integer_names: list[str], notes: tuple[str, ...], constants: Mapping[str, Term]
) -> Claim:
    variables = {name: var(name, REAL) for node in nodes for name in variable_names(node)}
    integers = tuple(find_variable(name, variables.values()) for name in integer_names)
    scope = Scope(constants, variables, frozenset(integers))
    goal, *assumptions = (_formula(node, scope) for node in nodes)
    return Claim(goal, tuple(assumptions), tuple(variables.values()), integers, scope, notes)


def _formula(node: Node, scope: Scope) -> Relation:
    """A chain has a value only if all its sides have one, whether or not its first link holds."""
    conditions = (c for side in node.children for c in scope.conditions(elaborate(side, scope, REAL)))
    return Relation(node, elaborate(node, scope, PROP), tuple(dict.fromkeys(conditions)))
