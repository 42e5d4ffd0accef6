"""What papers write in a bound, and what an audit takes it for. Each reading is said in a note."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pacsym.language.claims import Claim, read_claim
from pacsym.learning.statements import KL, KLREV, RHAT, VARIANCE, N, R
from pacsym.syntax.trees import Node, names_in

_POSTERIOR, _PRIOR = r"(?:Q|\\rho|rho|ρ)", r"(?:P|\\pi|pi|π)"
_BETWEEN = r"\s*(?:\\[,;!]\s*)?(?:\|\||\\\||\\Vert|\\parallel|[‖∥,])\s*(?:\\[,;!]\s*)?"
_KL = (
    r"(?:\\(?:mathrm|operatorname|text)\{KL\}|\bKL)\s*(?:\\left)?\(\s*{}" + _BETWEEN + r"{}\s*(?:\\right)?\)"
)
_RISK, _OF_POSTERIOR = r"(?:[RL]|\\mathcal\s*\{[RL]\})", rf"\s*(?:\\left)?\(\s*{_POSTERIOR}\s*(?:\\right)?\)"
_HATTED = rf"(?:\\(?:wide)?hat\s*(?:\{{\s*{_RISK}\s*\}}|{_RISK})|{_RISK}(?:hat|\u0302))"
_START = r"(?:(?<![A-Za-z_])|(?<!_)(?=\\))"  # of a name
_BELOW = r"_(?:{0}|\{{\s*{0}\s*\}})"
_SAMPLE, _LAW = (_BELOW.format(rf"(?:[{x}]|\\mathcal\s*\{{[{x}]\}})") for x in ("Snm", "D"))
_SPELLINGS = {
    **{
        _KL.replace("{}", first, 1).replace("{}", second, 1): name
        for first, second, name in ((_POSTERIOR, _PRIOR, KL.name), (_PRIOR, _POSTERIOR, KLREV.name))
    },
    rf"{_START}(?:{_HATTED}(?:{_SAMPLE})?|{_RISK}{_SAMPLE}){_OF_POSTERIOR}": RHAT.name,
    rf"{_START}(?<!tilde )(?<!bar ){_RISK}(?:{_LAW})?{_OF_POSTERIOR}": R.name,
}
_SIZES, _VARIANCES = ("m", "N"), ("V", "Var", "var", "variance")
_CLASSES = ("H", "Hcal", "F", "Fcal", "G", "Gcal")


def spelled(text: Any) -> Any:
    """`KL(Q||P)` as `KL`, `KL(P||Q)` as `KLrev`, `R(Q)` as `R` and `R_S(Q)` as `Rhat`. No column moves."""
    for pattern, name in _SPELLINGS.items() if isinstance(text, str) else ():
        text = re.sub(pattern, lambda found, name=name: f" {name}".ljust(len(found[0])), text)  # type: ignore[misc]
    return text


def _unbarred(node: Node, name: str) -> Node:
    if node.kind == "abs" and node.children == (Node("name", name),):
        return node.children[0]
    return replace(node, children=tuple(_unbarred(child, name) for child in node.children))


def _classes(nodes: list[Node]) -> Iterator[str]:
    """The usual names of a class that stand only between bars."""
    parts = [part for node in nodes for part in node.walk()]
    for name in _CLASSES:
        if 0 < parts.count(own := Node("name", name)) == parts.count(Node("abs", "", (own,))):
            yield name


def _noting(claim: Claim, note: str) -> Claim:
    return replace(claim, notes=(*claim.notes, note))


def as_meant(claim: Claim) -> Claim:
    names = {variable.name: variable for variable in claim.variables}
    assumed, own = names_in(f.node for f in claim.assumptions), names_in([claim.goal.node])
    if N.name not in names and len(sizes := own.intersection(_SIZES)) == 1:
        (name,) = sizes
        claim = _noting(
            claim.at(names[name], Node("name", N.name)), f"`{name}` is read as n, the sample size."
        )
    if len(variances := own.intersection(_VARIANCES)) == 1 and variances.isdisjoint(assumed):
        (name,) = variances
        note = (
            f"`{name}` is read as the variance of a hypothesis's loss under the data's law, averaged over Q."
        )
        claim = _noting(claim.at(names[name], Node("name", VARIANCE.name)), note)
    elif VARIANCE.name in names:
        claim = claim.at(VARIANCE, Node("name", VARIANCE.name + "'"))
    nodes = [formula.node for formula in (claim.goal, *claim.assumptions)]
    for name in list(_classes(nodes))[:1]:
        finite = read_claim(
            f"{name} >= 1", [f"KL <= log({name})"], known=[KL.name], constants=claim.scope.constants
        )
        goal, *rest = (_unbarred(node, name) for node in nodes)
        claim = claim.restated(goal, [*rest, finite.goal.node, finite.assumptions[0].node])
        claim = _noting(
            claim, f"`|{name}|` is read as {name}, the size of a finite class with a uniform prior."
        )
    return claim
