"""What the names after `by` stand for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from pacsym.errors import InputError, did_you_mean
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import PROP, Sort, sort_variable, substitute_sort
from pacsym.kernel.terms import Const, substitute_sorts, var
from pacsym.language.elaborator import Elaborator, elaborate
from pacsym.language.marks import plain
from pacsym.language.modules import where_stated
from pacsym.language.statements import Result
from pacsym.logic import derived
from pacsym.logic.lemmas import KNOWN_LEMMAS
from pacsym.syntax.trees import Node
from pacsym.tactics import goals
from pacsym.tactics.clauses import SCHEMATIC, Rule, clauses, is_conditional, schematic
from pacsym.tactics.context import Search
from pacsym.tactics.steps import Reasons

from .state import State, around_draw, leading_names

#: Words that tell the reader how a step goes. The checker tries these means anyway.
WORDS = ("algebra", "calculus", "cases", "definition", "ext", "linearity", "pointwise")


def _rules_of(result: Result) -> tuple[Rule, ...]:
    return clauses(schematic(result.cited), result.name, around_draw(leading_names(result.show.nodes[0]))[0])


def search_for(result: Result) -> Search:
    """A search that may use earlier results unasked, but never an erratum or an assumed one."""
    usable = {name: r for name, r in result.visible.items() if r.kind not in ("erratum", "assume")}

    def lemma(name: str) -> Theorem | None:
        return usable[name].cited if name in usable and name in KNOWN_LEMMAS else None

    facts, backward = (
        [rule for r in usable.values() if tag in r.tags for rule in _rules_of(r)] for tag in ("fact", "rule")
    )
    return Search(goals.prove, lemma, [replace(rule, narrow=True) for rule in facts], backward)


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
        if name in state.labels:
            fact = state.labels[name]
            parts = derived.split(fact.theorem)
            facts += [part for part in parts if not is_conditional(part.conclusion)]
            general = [part for part in parts if is_conditional(part.conclusion)]
            leading, on_event = around_draw(fact.names)
            found = [rule for part in general for rule in clauses(part, name, leading)]
            rules += _directed(found, citation, leading, on_event, state)
        elif name in visible:
            if visible[name].kind == "erratum":
                raise InputError(f"`{name}` is recorded as false", citation.position, "Cite its correction.")
            _, on_event = around_draw(leading_names(visible[name].show.nodes[0]))
            rules += _directed(_rules_of(visible[name]), citation, (), on_event, state)
        elif name in ("almost_surely", "with_probability") or (
            isinstance(constant, Const) and constant.body is not None
        ):
            definitions.add(name)
        elif name == "cases":
            cases += [elaborate(condition, state.scope, PROP) for condition in citation.children]
        elif name not in WORDS and name not in state.scope.locals:
            remedy = "Cite an earlier result or a label. `pacsym list` names the library's results."
            remedy = where_stated(name) or did_you_mean(name, (*state.labels, *visible, *WORDS), remedy)
            raise InputError(f"unknown result `{name}`", citation.position, remedy)
    calculus = any(citation.text == "calculus" for citation in citations)
    return Reasons(tuple(rules), tuple(facts), frozenset(definitions), tuple(cases), calculus)
