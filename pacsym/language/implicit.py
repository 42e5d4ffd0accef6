"""What a statement takes for granted. It is printed as part of the statement, wherever that is printed."""

from collections.abc import Iterable, Iterator

from pacsym.logic.notation import heads
from pacsym.syntax.spelling import SHADOWABLE
from pacsym.syntax.trees import Node, free_names, needed

from .modules import AXIOM_FILES
from .readback import read_back
from .statements import Hypothesis, Result

MEASURABLE = "every function and set is measurable"


def absorbed(result: Result) -> Iterator[tuple[Node, ...]]:
    """Each formula that goes unsaid. One that holds only within a guard or an event comes with that part."""
    for hypothesis in (*result.hypotheses, None):
        yield from absorbed_by(hypothesis, result)


def absorbed_by(hypothesis: Hypothesis | None, result: Result) -> Iterator[tuple[Node, ...]]:
    """Those of one hypothesis, or else of the conclusion."""
    own = [(term,) for term in hypothesis.absorbed] if hypothesis else []
    inner = result.provisos[result.hypotheses.index(hypothesis) if hypothesis else -1].absorbed
    for terms in (*own, *inner):
        yield tuple(read_back(term, result.scope.locals) for term in terms)


def conventions(result: Result, axioms: Iterable[str]) -> tuple[str, ...]:
    """The Gaussian axioms fail if some set has no measure, and `e` and `pi` often name variables."""
    general = {r.name for r in (*result.visible.values(), result) if r.path == AXIOM_FILES[0]}
    is_gaussian = not general.issuperset(axioms)
    nodes = [*(hypothesis.node for hypothesis in result.hypotheses), result.show.nodes[0]]
    nodes += [Node("lambda", "", line.nodes[:2]) for line in needed([*result.defines, *result.lets], nodes)]
    names = {name.text for node in nodes for name in free_names(node)} - result.scope.locals.keys()
    constants = [f"{name} is the constant {value}" for name, value in SHADOWABLE.items() if name in names]
    return (*constants, *[MEASURABLE] * (is_gaussian or "normal" in heads(result.statement)))
