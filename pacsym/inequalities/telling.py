"""From what the searches found to a `Decision`, in the author's own notation."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pacsym.kernel.formulas import ZERO, eq, sub
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Num, Term, Var
from pacsym.language.claims import Claim, read_claim
from pacsym.language.elaborator import elaborate
from pacsym.language.readback import read_back, show_term
from pacsym.logic.notation import unfolded
from pacsym.printing.text import show_node
from pacsym.reals.refutation import Point
from pacsym.sentences import Sentence
from pacsym.syntax.limits import MAX_DIGITS
from pacsym.syntax.trees import Node

from .decisions import Decision, Mention
from .settling import Settlement

_STOPPED = {
    "work": "The budget of work ran out; a longer timeout allows more.",
    "time": "The time ran out.",
    "looks false": "It looks false in floating point, but no counterexample was confirmed.",
    "no method": "No method applies.",
    "": "",
}
Pieces = list[str | Mention]


def math(formula: Node | Term) -> Mention:
    node = formula if isinstance(formula, Node) else read_back(formula, {})
    return Mention(show_node(node), node)


def _listed(items: Iterable[Mention], separator: str = ", ") -> Pieces:
    return [piece for item in items for piece in (separator, item)][1:]


def _say(*pieces: str | Mention) -> Sentence:
    return Sentence(pieces)


def _compact(digits: str) -> str:
    """A long run of zeros as a power of ten."""
    match = re.fullmatch(r"(-?\d*[1-9])(0{10,})", digits)
    return f"{match[1]}*10^{len(match[2])}".removeprefix("1*") if match else digits


def exact_text(value: Term, compact: bool = False) -> str:
    if not isinstance(value, Num):
        return show_term(value)
    top, bottom = str(value.value.numerator), str(value.value.denominator)
    if compact or max(len(top), len(bottom)) > MAX_DIGITS:
        top, bottom = _compact(top), _compact(bottom)
    return top if bottom == "1" else f"{top}/({bottom})" if "*" in bottom else f"{top}/{bottom}"


def _equation(variable: Var, value: Term) -> Mention:
    text = f"{variable.name} = {exact_text(value, compact=True)}"
    short = isinstance(value, Num) and "^" in text and len(text) < MAX_DIGITS
    return Mention(text, read_claim(text).goal.node if short else read_back(eq(variable, value), {}))


def _at(point: dict[Var, Term]) -> Pieces:
    return ["At ", *_listed(map(_equation, point, point.values())), ", "] if point else ["Here "]


def statement(claim: Claim, apart_from: Var | None = None) -> tuple[Sentence, ...]:
    """How the claim was read."""
    integers = [variable for variable in claim.integers if variable is not apart_from]
    reals = [variable for variable in claim.variables if variable not in (*claim.integers, apart_from)]
    scope: Pieces = []
    for kind, variables in (("real ", reals), ("integer ", integers)):
        scope += [" and " if scope else "for all ", kind, *_listed(map(math, variables))] if variables else []
    if claim.assumptions:
        scope += [" with " if scope else "given ", *_listed(math(a.node) for a in claim.assumptions)]
    return Sentence((math(claim.goal.node),)), *([_say(*scope)] if scope else []), *map(_say, claim.notes)


def _whole_point(claim: Claim, found: Point) -> dict[Var, Term]:
    """A variable that the search did not meet may have any value."""
    return {variable: found.values.get(variable, ZERO) for variable in claim.variables}


def _refuted(decision: Decision, values: dict[Var, Term]) -> Decision:
    claim, point = decision.reading, Point(values)
    chain = claim.goal.node
    links = [
        replace(chain, text=sign, children=chain.children[k : k + 2])
        for k, sign in enumerate(chain.text.split())
    ]
    link = next(link for link in links if point.truth(elaborate(link, claim.scope)) is False)
    sides = [elaborate(side, claim.scope, REAL) for side in link.children]
    (left, right), sign = point.decimals(*sides), point.sign(sub(*sides))
    words = f"the left side is {left} and the right side is {right}"
    if sign == 0:
        words = f"both sides are exactly equal, at {left}"
    elif left == right:
        words = f"both sides are near {left}, and left minus right is {point.decimal(sub(*sides))}"
    which: Pieces = [math(link), " fails: "] if len(links) > 1 else []
    return replace(decision, left=left, right=right, reasons=(_say(*_at(values), *which, words + "."),))


def _undefined(decision: Decision, finding: Settlement, values: dict[Var, Term]) -> Decision:
    claim, (formula,), point = decision.reading, finding.blamed, Point(values)
    condition = next(c for c in formula.conditions if point.truth(c) is False)
    part = math(claim.part_that_needs(condition, formula))
    where: Pieces = [] if formula.node == claim.goal.node else [" in the assumption ", math(formula.node)]
    needs = _say(
        "It needs ",
        math(unfolded(condition) or condition),
        "." if not condition.free else "; add an assumption that ensures it.",
    )
    return replace(
        decision, blame=(part.text,), reasons=(_say(*_at(values), part, *where, " has no value."), needs)
    )


def _vacuous(decision: Decision, finding: Settlement) -> Decision:
    blamed = [math(formula.node) for formula in finding.blamed]
    among = " among the integers" if decision.integers else ""
    opening = (
        f"This assumption cannot hold{among}: " if len(blamed) == 1 else f"These cannot all hold{among}: "
    )
    reason = _say(opening, *_listed(blamed), ".")
    return replace(decision, blame=tuple(formula.text for formula in blamed), reasons=(reason,))


def _unknown(claim: Claim, finding: Settlement) -> Sequence[Sentence]:
    tried = f"Tried {', '.join(finding.tried)}. " if finding.tried else ""
    stopped = _STOPPED.get(finding.stopped, finding.stopped)
    lines = [_say(f"No proof and no counterexample was found. {tried}{stopped}".strip())]
    if finding.open_goal is claim.goal.term:
        lines.append(_say("Every term has a value; the open goal is the claim itself."))
    elif finding.open_goal is not None:
        lines.append(_say("Open goal, for every term to have a value: ", math(finding.open_goal)))
    return lines


def tell(claim: Claim, finding: Settlement) -> Decision:
    decision = Decision(
        finding.verdict,
        show_node(claim.goal.node),
        tuple(show_node(assumption.node) for assumption in claim.assumptions),
        tuple(variable.name for variable in claim.integers),
        statement=statement(claim),
        proof=(finding.explanation.map(math),) if finding.explanation else (),
        reading=claim,
    )
    if finding.counterexample:
        values = _whole_point(claim, finding.counterexample)
        witness = {variable.name: exact_text(value) for variable, value in values.items()}
        decision = replace(decision, witness=witness)
        return (
            _refuted(decision, values)
            if finding.verdict == "refuted"
            else _undefined(decision, finding, values)
        )
    if finding.verdict == "vacuous":
        return _vacuous(decision, finding)
    if finding.verdict == "unknown":
        return replace(decision, reasons=tuple(_unknown(claim, finding)))
    doubt = "No point that meets the assumptions was found, so they may contradict each other."
    return decision if finding.inhabited else replace(decision, reasons=(_say(doubt),))
