"""Names that can be read, but that the claim as a whole shows were not meant as they would be."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from pacsym.errors import InputError
from pacsym.printing.text import show_node
from pacsym.syntax.names import constant_misused
from pacsym.syntax.spelling import SHADOWABLE, stem
from pacsym.syntax.trees import Node, mentions

from ..namesakes import are_namesakes, index_of


def variable_names(node: Node) -> list[str]:
    return [name.text for name in mentions(node) if name.text not in SHADOWABLE]


def _bare_constants(node: Node) -> list[Node]:
    """Nobody takes the `e` of `e^x` for a variable."""
    powers = [part.children for part in node.walk() if part.kind == "pow"]
    bases = [base for base, exponent in powers if base.text == "e" and mentions(exponent)]
    return [n for n in mentions(node) if n.text in SHADOWABLE and not any(n is base for base in bases)]


def _check_constants(nodes: Sequence[Node]) -> Iterator[str]:
    for sides in (sides for assumption in nodes[1:] for sides in pairwise(assumption.children)):
        names = [name for side in sides for name in mentions(side)]
        if names and all(name.text in SHADOWABLE for name in names):
            raise constant_misused(
                names[0], "this assumption treats it as a variable", "For the constant, drop the assumption."
            )
    for part in (part for node in nodes for part in node.walk()):
        if part.kind == "call" and part.children[0].text == "kl":
            for argument in (a for a in part.children[1:] if a.kind == "name" and a.text in SHADOWABLE):
                raise constant_misused(argument, "`kl` takes probabilities")
    by_stem = {stem(name): name for node in nodes for name in variable_names(node)}
    for constant in (constant for node in nodes for constant in _bare_constants(node)):
        if name := by_stem.get(constant.text):
            raise constant_misused(constant, f"`{name}` beside it is a variable")
        yield f"{constant.text} is the constant {SHADOWABLE[constant.text]}"


def _check_variables(nodes: Sequence[Node], known: Collection[str]) -> Iterator[str]:
    goal, *assumed = formulas = [dict.fromkeys(variable_names(node)) for node in nodes]
    uses, alike = Counter(name for formula in formulas for name in formula), defaultdict(list)
    for variable in uses:
        alike[index_of(variable)].append(variable)
    for node, own in zip(nodes, formulas, strict=True):
        for name, position in {x.text: x.position for x in mentions(node) if uses[x.text] == 1}.items():
            others = (x for x in alike[index_of(name)] if x != name and (own is goal or x not in own))
            other = None if name in known else next((x for x in others if are_namesakes(name, x)), None)
            if other and own is not goal:
                cause = f"`{name}` stands only in this assumption, and looks like `{other}`"
                remedy = f"Did you mean `{other}`? If they differ, rename one, or drop this assumption."
                raise InputError(cause, position, remedy)
            if other and name.lower() != other.lower():
                yield " and ".join(f"`{x}`" for x in sorted((name, other))) + " are two variables."
    linked = {*goal, *known}
    while more := {name for own in assumed if not linked.isdisjoint(own) for name in own} - linked:
        linked |= more
    for node, own in zip(nodes[1:], assumed, strict=True):
        if goal and own and linked.isdisjoint(own):
            yield f"`{show_node(node)}` says nothing of the claim's variables."


def check_names(nodes: Sequence[Node], known: Collection[str]) -> list[str]:
    """Refuse what was surely not meant, and give notes on what may not have been. The goal comes first."""
    return list(dict.fromkeys([*_check_constants(nodes), *_check_variables(nodes, known)]))
