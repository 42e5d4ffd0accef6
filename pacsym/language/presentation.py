"""Statements and goals as their author would write them."""

from collections.abc import Iterable, Iterator
from functools import partial

from pacsym.kernel.formulas import conjunction, implies
from pacsym.kernel.terms import Term, lam
from pacsym.logic.naming import note
from pacsym.logic.notation import conjuncts, fresh_for
from pacsym.printing.latex import latex_node
from pacsym.printing.text import show_node
from pacsym.results import Listing
from pacsym.syntax.trees import Line, Node, needed

from .implicit import absorbed, conventions
from .scope import Scope
from .statements import Result


def listing(result: Result, axioms: Iterable[str] = ()) -> Listing:
    """`axioms` are those that the result is known to rest on."""
    hypotheses, claim = [hypothesis.node for hypothesis in result.hypotheses], result.show.nodes[0]
    lines = needed([*result.defines, *result.lets], [*hypotheses, claim, *(x.nodes[0] for x in result.links)])
    return Listing(
        result.name,
        str(result.path),
        result.syntax.position.line,
        result.kind,
        result.title,
        "; ".join(line.nodes[-1].text for line in result.links) if result.root else show_node(claim),
        tuple(map(show_node, hypotheses)),
        tuple(dict.fromkeys(" as part of ".join(map(show_node, nodes)) for nodes in absorbed(result))),
        conventions(result, axioms),
        tuple(definition(line) for line in lines if line.kind == "let"),
        tuple(definition(line) for line in lines if line.kind == "define"),
    )


def typeset(result: Result, axioms: Iterable[str] = ()) -> tuple[str, ...]:
    """The statement as rows of a LaTeX `aligned`."""
    nodes, claim = [hypothesis.node for hypothesis in result.hypotheses], result.show.nodes[0]
    rows = [("given", node) for node in (*nodes, *(only for only, *part in absorbed(result) if not part))]
    for line in needed(result.lets, [*nodes, claim]):
        name, parameters = Node("name", line.label), [Node("name", b.text) for b in line.nodes[0].children]
        head = Node("call", "", (name, *parameters)) if parameters else name
        rows.append(("let", Node("compare", "=", (head, line.nodes[1]))))
    rows += [("show", line.nodes[0]) for line in result.links] if result.root else [("show", claim)]
    latex = partial(latex_node, notation=result.clear_notation)
    inner = (r"\ \text{as part of}\ ".join(map(latex, nodes)) for nodes in absorbed(result) if nodes[1:])
    notes = (*inner, *(rf"\text{{{sentence}}}" for sentence in conventions(result, axioms)))
    return (
        *(rf"\text{{{word}}}\quad & {latex(node)}" for word, node in rows),
        *(rf"\text{{with}}\quad & {note}" for note in notes),
    )


def standalone(result: Result) -> Iterator[str]:
    """The statement as lines of a `.pac` file that need no setting."""
    written, local = list[Line](), [*result.proof.walk()] if result.root and result.proof else []
    all_lets = [*result.lets, *(line for line in local if line.kind == "let")]
    parts = [
        *(("given", hypothesis.node) for hypothesis in result.hypotheses),
        *([] if result.root else [("show", result.show.nodes[0])]),
        *((line.kind, node) for line in local if line.kind == "given" for node in line.nodes),
        *(("assume" if line.kind == "granted" else "show", line.nodes[0]) for line in result.links),
    ]
    for keyword, node in parts:
        lets = [line for line in needed(all_lets, [node]) if line not in written]
        yield from (f"let {definition(line)}" for line in lets)
        yield f"{keyword} {show_node(node)}"
        written += lets


def definition(line: Line) -> str:
    """A `let` or `define` line, without its keyword."""
    binders, value, *domain = line.nodes
    parameters = ", ".join(
        binder.text + "".join(f" : {show_node(sort.children[0])}" for sort in binder.children)
        for binder in binders.children
    )
    head = f"{line.label}({parameters})" if parameters else line.label
    return f"{head} = {show_node(value)}" + "".join(f" defined when {show_node(node)}" for node in domain)


def without_conditions(formula: Term, scope: Scope, guards: tuple[Term, ...] = ()) -> Term:
    """The formula, less the conjuncts which only say that the terms of a later one have values."""
    if formula.op == "and":
        kept: list[Term] = []
        implicit: set[Term] = set()
        for part in reversed(conjuncts(formula)):
            if part not in implicit:
                kept.insert(0, without_conditions(part, scope, guards))
                implicit.update(scope.conditions(kept[0]), conjuncts(scope.asserted(kept[0], guards)))
        return conjunction(kept)
    if formula.op == "implies":
        guard, rest = formula.operands
        return implies(guard, without_conditions(rest, scope, (*guards, guard)))
    if formula.op in ("all", "exists", "almost_surely", "with_probability"):
        *before, function = formula.operands
        x = fresh_for(function, (variable for guard in guards for variable in guard.free))
        inner = lam(x, without_conditions(function(x), scope, guards))
        note(inner, x.name)
        return formula.head(*before, inner)
    return formula
