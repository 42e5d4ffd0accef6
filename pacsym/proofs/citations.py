"""What the names after `by` stand for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from pacsym.errors import InputError, did_you_mean
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import PROP, Sort, sort_variable, substitute_sort
from pacsym.kernel.terms import Const, substitute_sorts, var
from pacsym.language.elaborator import Elaborator, elaborate
from pacsym.language.marks import plain
from pacsym.language.statements import Result
from pacsym.language.visibility import Visible, find
from pacsym.logic import derived
from pacsym.logic.lemmas import KNOWN_LEMMAS
from pacsym.syntax.headers import homes
from pacsym.syntax.trees import Node
from pacsym.tactics import goals
from pacsym.tactics.clauses import SCHEMATIC, Rule, clauses, is_conditional, schematic
from pacsym.tactics.context import Offer, Search
from pacsym.tactics.steps import Reasons

from .state import State, around_draw, leading_names

#: Words that tell the reader how a step goes. The checker tries these means anyway.
WORDS = ("algebra", "calculus", "cases", "definition", "ext", "linearity", "pointwise")
_NEVER_UNASKED = ("erratum", "assume")


def _rules_of(result: Result) -> tuple[Rule, ...]:
    return clauses(schematic(result.cited), result.name, around_draw(leading_names(result.show.nodes[0]))[0])


def is_sought(result: Result) -> bool:
    """Whether the search may pick it for its own sake. The tactics know how to use the others."""
    is_bookkeeping = result.in_library and (result.name in KNOWN_LEMMAS or result.kind == "axiom")
    return result.kind not in _NEVER_UNASKED and not result.tags and not is_bookkeeping


def search_for(result: Result, general: bool = True) -> Search:
    """A search that may use earlier results unasked, but never an erratum or an assumed one.

    The general methods are slow to fail, so they are left out where failure is expected."""
    general &= result.kind != "erratum" or result.proof is not None
    visible = result.visible
    usable = [r for r in visible.values() if r.kind not in _NEVER_UNASKED]
    known = {r.name: r for r in usable if r.in_library and r.name in KNOWN_LEMMAS}

    @cache
    def tagged(tag: str) -> list[Rule]:
        return [replace(rule, narrow=tag == "fact") for r in usable if tag in r.tags for rule in _rules_of(r)]

    @cache
    def library(whole: bool) -> list[Offer]:
        others = visible.library.everything() if whole and isinstance(visible, Visible) else ()
        distinct = {r.key: r for r in (*others, *usable) if is_sought(r)}
        return [Offer(r.name, r.statement, r.claim, partial(_rules_of, r)) for r in distinct.values()]

    def lemma(name: str) -> Theorem | None:
        return known[name].cited if name in known else None

    return Search(goals.prove, lemma, tagged, library, general)


def _no_such_variable(
    cited: str, name: str, found: Sequence[Rule], on_event: Sequence[str]
) -> tuple[str, str]:
    """The cause and the remedy, for a value that is given to `name`, or to nothing if that is empty."""
    known = ", ".join(variable_names(found))
    if name in on_event or (on_event and not name and not known):
        cause = f"`{cited}` binds `{name or on_event[0]}` only on its event, after the draw"
        return cause, f"Go inside the event with `on {cited}:`, and cite it there."
    if not known:
        return f"`{cited}` has no variables", f"Write `{cited}` alone."
    cause = f"`{cited}` has no variable `{name}`" if name else "it is unclear which variable this is for"
    return cause, f"Write `{cited}(name := value)`, with one of: {known}."


def variable_names(rules: Iterable[Rule]) -> tuple[str, ...]:
    """What `NAME(x := ...)` may set. A variable whose name is lost has a number instead."""
    names = (variable.name.removeprefix(SCHEMATIC) for rule in rules for variable in rule.variables)
    return tuple(sorted({name for name in names if not name[0].isdigit()}, key=str.swapcase))


def _directed(
    found: Sequence[Rule], citation: Node, order: Sequence[str], on_event: Sequence[str], state: State
) -> list[Rule]:
    """The rules, with the values that the author gives for their variables."""
    variables = {v.name.removeprefix(SCHEMATIC): v for rule in found for v in rule.variables}
    reader, unknown, builds = Elaborator(state.scope), dict[Sort, Sort](), {}
    for place, argument in enumerate(citation.children):
        named = argument.kind == "assignment"
        name = argument.text if named else order[place] if place < len(order) else ""
        if name not in variables:
            cause, remedy = _no_such_variable(citation.text, name, found, on_event)
            raise InputError(cause, argument.position, remedy)
        for sort in variables[name].sort.variables:
            if sort.name.startswith(SCHEMATIC) and sort not in unknown:
                unknown[sort] = reader.sorts.fresh()
        value = argument.children[0] if named else argument
        builds[name] = reader.check(value, substitute_sort(variables[name].sort, unknown), {})
    # A sort that the values leave open stays open, for the goal to settle.
    still_open = {
        sort_variable(f"%{g.name}"): g
        for g, sort in unknown.items()
        if reader.sorts.unify(sort, sort_variable(f"%{g.name}"))
    }
    terms = {SCHEMATIC + name: substitute_sorts(plain(build()), still_open) for name, build in builds.items()}
    sorts = {
        general: substitute_sort(reader.sorts.final(sort), still_open) for general, sort in unknown.items()
    }
    values = {var(name, term.sort): term for name, term in terms.items()}
    return [replace(rule.instance(sorts, values), directed=bool(values)) for rule in found]


def read_reasons(citations: Sequence[Node], state: State, visible: Mapping[str, Result]) -> Reasons:
    rules: list[Rule] = []
    facts, definitions, cases = [], set(), []
    for citation in citations:
        name = citation.text
        constant = state.scope.constants.get(name)
        is_defined = isinstance(constant, Const) and constant.body is not None
        is_taken = constant is not None or name in (*WORDS, *state.scope.locals)
        if name in state.labels:
            fact = state.labels[name]
            parts = derived.split(fact.theorem)
            facts += [part for part in parts if not is_conditional(part.conclusion)]
            general = [part for part in parts if is_conditional(part.conclusion)]
            leading, on_event = around_draw(fact.names)
            found = [rule for part in general for rule in clauses(part, name, leading)]
            rules += _directed(found, citation, leading, on_event, state)
        elif (name in visible or not is_taken) and (cited := find(visible, name)):
            if cited.kind == "erratum":
                raise InputError(f"`{name}` is recorded as false", citation.position, "Cite its correction.")
            _, on_event = around_draw(leading_names(cited.show.nodes[0]))
            rules += _directed(_rules_of(cited), citation, (), on_event, state)
            definitions.update([name] if is_defined else [])  # The library may have a namesake of it.
        elif name in ("almost_surely", "with_probability", "iid") or is_defined:
            definitions.add(name)
        elif name == "cases":
            cases += [elaborate(condition, state.scope, PROP) for condition in citation.children]
        elif name not in WORDS and name not in state.scope.locals:
            remedy = "Leave the reason out, and one is searched for. `pacsym search` finds results by name."
            remedy = did_you_mean(name, {*state.labels, *visible, *WORDS, *homes()} - {name}, remedy)
            if path := homes().get(name):  # A file of the library sees only what it uses.
                remedy = f"It stands in {path.name}, and is not visible here: write `use {path.stem}`."
            raise InputError(f"unknown result `{name}`", citation.position, remedy)
    calculus = any(citation.text == "calculus" for citation in citations)
    return Reasons(tuple(rules), tuple(facts), frozenset(definitions), tuple(cases), calculus)
