"""A bound at the best value of a parameter: fixed in advance, or chosen from a grid by a union bound."""

from collections.abc import Sequence

from pacsym.printing.text import show_node
from pacsym.syntax.trees import Node, put

from .worksheets import fresh, names_of


def _call(name: str, *arguments: str) -> Node:
    return Node("call", "", tuple(Node("name", text) for text in (name, *arguments)))


_IN_SETTING = {"R": _call("risk", "Q"), "Rhat": _call("empirical", "S", "Q"), "KL": _call("KL", "Q", "P")}
_POSTERIORS = "Q with finite KL(Q, P)"


def in_setting(node: Node) -> str:
    """A formula in R, Rhat and KL, as `gibbs_setting` spells it."""
    return show_node(put(node, **_IN_SETTING))


def gibbs_opening(name: str, parameters: Sequence[str], hypotheses: Sequence[Node]) -> list[str]:
    declared = [f"  given {', '.join(parameters)} : real"] * bool(parameters)
    return [f"{name} in gibbs_setting", *declared, *(f"  given {show_node(node)}" for node in hypotheses)]


def gibbs_theorem(
    title: str, parameters: Sequence[str], hypotheses: Sequence[Node], bound: Node
) -> list[str]:
    return [
        *gibbs_opening(f"theorem {title}", parameters, hypotheses),
        f"  show with probability 1 - delta over S ~ D^n, for all {_POSTERIORS}:",
        f"    {in_setting(bound)}",
    ]


def grid(
    source: str, tuned: Sequence[str], parameters: Sequence[str], hypotheses: Sequence[Node], bound: Node
) -> tuple[list[str], Node]:
    """The theorem for k values of the `tuned` parameters, each with a chance of delta / k; and its bound."""
    k, j = (fresh(name, bound, *hypotheses).text for name in "kj")
    values = {name: _call(name, j) for name in tuned}
    values["delta"] = Node("div", "", (Node("name", "delta"), Node("name", k)))
    fixed, paid = [name for name in parameters if name not in tuned], put(bound, **values)
    given = (
        f"for all {j} in 1..{k}: " * (not {*tuned}.isdisjoint(names_of(h))) + show_node(put(h, **values))
        for h in hypotheses
    )
    chosen = ", ".join(f"{name} := {show_node(value)}" for name, value in values.items())
    lines = [
        "theorem derived_grid in gibbs_setting",
        *[f"  given {', '.join(fixed)} : real"] * bool(fixed),
        f"  given {k} : nat, {k} >= 1, {', '.join(tuned)} : real -> real",
        *(f"  given {text}" for text in given),
        f"  show with probability 1 - delta over S ~ D^n, for all {j} in 1..{k}, {_POSTERIORS}:",
        f"    {in_setting(paid)}",
        "proof",
        f"  have each: fix {j} in 1..{k}:",
        f"    have with probability 1 - delta / {k} over S ~ D^n, for all {_POSTERIORS}:",
        f"      {in_setting(paid)}",
        f"      by {source}({chosen})",
        f"  conclude by union_uniform(k := {k}), each",
        "qed",
    ]
    return lines, paid
