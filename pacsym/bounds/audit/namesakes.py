"""Constants of an audited claim that may be the sample size, delta, a risk or KL under another name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, permutations
from typing import NamedTuple

from pacsym.errors import InputError
from pacsym.kernel.formulas import conjunction
from pacsym.kernel.terms import Var
from pacsym.language.claims import Claim, read_claim
from pacsym.learning.statements import DELTA, KL, OBSERVED, RHAT, N, R
from pacsym.logic.notation import conjuncts
from pacsym.printing.text import show_node


class Meaning(NamedTuple):
    quantity: Var
    text: str  # what to write for the constant
    words: str
    names: str = ""  # a pattern for what papers call it


#: For some of a claim's constants, what each may stand for.
Reading = Mapping[Var, Meaning]
_MEANINGS = (
    Meaning(N, "n", "the sample size", r"[mMN]|[mnN]_\w+|n'"),
    Meaning(DELTA, "delta", "the chance of failure", r"eps|epsilon|eta|alpha|Delta|delta(?:'|_\w+)"),
    Meaning(KL, "KL", "the divergence KL(Q, P)", r"(?i:d?_?kl(?:_\w+|d|qp)?)"),
    Meaning(RHAT, "Rhat", "the empirical risk", r"[RLr]_?(?:hat|emp|[Snm])(?:_\w+)?|(?i:emp\w*)"),
    Meaning(R, "R", "the true risk", r"L|[RL]_(?:[DQ]|Dcal|true)|risk"),
    Meaning(DELTA, "(1 - delta)", "the confidence"),
    Meaning(DELTA, "log(1/delta)", "the exponent of the chance of failure"),
)
_MOST = 200  # readings of one claim


def _lacking(claim: Claim, constants: Sequence[Var]) -> list[Meaning]:
    """What is neither in the claim nor tied to a constant, as KL is by `KL == log(K)`."""
    assumed = conjuncts(conjunction(formula.term for formula in claim.assumptions))
    present = claim.goal.term.free.union(*(a.free for a in assumed if not a.free.isdisjoint(constants)))
    return [meaning for meaning in _MEANINGS if meaning.quantity not in present]


def usual(claim: Claim, constants: Sequence[Var]) -> Reading:
    """The constants that have a usual name of a quantity which the claim lacks."""
    own = [constant for constant in constants if constant in claim.goal.term.free]
    named = {m: [c for c in own if re.fullmatch(m.names, c.name)] for m in _lacking(claim, constants)}
    return {found[0]: meaning for meaning, found in named.items() if found}


def possible(claim: Claim, constants: Sequence[Var]) -> Iterator[Reading]:
    """The ways to take some constants, whatever their names, for quantities that the claim lacks."""
    own, lacking = [c for c in constants if c in claim.goal.term.free], _lacking(claim, constants)
    ways = (
        dict(zip(chosen, meanings, strict=True))
        for count in range(len(lacking), 0, -1)
        for meanings in combinations(lacking, count)
        if len({meaning.quantity for meaning in meanings}) == count
        for chosen in permutations(own, count)
    )
    return islice(ways, _MOST)


def renamed(claim: Claim, reading: Reading) -> Claim:
    for constant, meaning in reading.items():
        written = read_claim(f"{meaning.text} >= 0", known=[meaning.quantity.name])
        claim = claim.at(constant, written.goal.node.children[0])
    return claim


def question(claim: Claim, reading: Reading) -> InputError:
    lacking = " or ".join(f"`{meaning.quantity}`" for meaning in reading.values())
    asked = ", and ".join(f"`{constant}` {meaning.words}" for constant, meaning in reading.items())
    remedy = (
        f"If so, write `{show_node(renamed(claim, reading).goal.node)}`, and the assumptions likewise. "
        "For a constant, try a neutral name, or write its value into the claim."
    )
    return InputError(f"the claim has no {lacking}: is {asked}?", None, remedy)


def require_no_arguments(claim: Claim, constants: Sequence[Var]) -> None:
    """`R(Q)` would be read as R times a constant Q."""
    quantities, names = {v.name for v in OBSERVED}, {constant.name for constant in constants}
    for node in (node for node in claim.goal.node.walk() if node.kind == "mul"):
        left, right = node.children
        while left.kind in ("mul", "div"):
            left = left.children[-1]
        inside = right.children[0] if right.kind == "group" else None
        if (
            left.kind == "name"
            and left.text in quantities
            and inside
            and inside.kind == "name"
            and inside.text in names
        ):
            cause = f"`{left.text}({inside.text})` would be read as a product"
            raise InputError(cause, None, f"Write `{left.text}` alone, or `{left.text} * {inside.text}`.")
