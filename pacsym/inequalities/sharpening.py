"""`pacsym.sharpen`: the best value of a constant, between one that is proved and one that is refuted.

Refutation is cheap and proof is dear. So the boundary is located by refutation alone, and a proof
is sought only beside it.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise
from math import isqrt
from typing import Any, Literal

from pacsym.errors import InputError
from pacsym.kernel.formulas import conjunction
from pacsym.kernel.terms import Var
from pacsym.language.claims import Claim, find_variable, variable_name
from pacsym.language.readback import numeral
from pacsym.reals.refutation import QUICK, THOROUGH, refute, satisfy
from pacsym.results import Verdict
from pacsym.sentences import Sentence
from pacsym.syntax.trees import Node

from .batch import DEFAULT_TIMEOUT, require_timeout
from .decisions import Account, Decision, Mention
from .proving import decide, read
from .settling import Settlement, counterexample
from .telling import math, statement, tell
from .worker import call_started, shared_worker

DEFAULT_STEP, DEFAULT_TOTAL = "0.0001", 60.0
_PROBES = [*(Fraction(k, 2) for k in (0, 1, 4, 6, 10)), *(Fraction(10) ** k for k in (*range(-4, 4), 6, 12))]
_OPPOSITE = {"<=": ">", "<": ">=", ">=": "<", ">": "<="}
_MODERATE = 4 * QUICK
Look = Literal["fails", "survives", "inapt"]


@dataclass(frozen=True)
class Bracket(Account):
    """Two values of `variable`, exact. The verdict is `proved` only if both were found.
    It is `vacuous` if the assumptions contradict each other, whatever its value."""

    variable: str
    proved: str | None
    refuted: str | None
    step: str | None  # the distance between the two
    beyond: bool  # every value beyond `refuted` is shown to fail too
    proof: Decision | None = field(repr=False)
    refutation: Decision | None = field(repr=False)
    lines: tuple[Sentence, ...] = field(repr=False)
    seconds: float = field(compare=False)
    blame: tuple[str, ...] = ()  # the assumptions that conflict

    JSON = "verdict variable proved refuted step beyond proof refutation blame? seconds"

    @property
    def verdict(self) -> Verdict:
        if self.blame:
            return "vacuous"
        return "proved" if self.proof is not None and self.refutation is not None else "unknown"

    def outline(self) -> Sentence:
        return replace(self.lines[0], steps=self.lines[1:])


def written(value: Fraction) -> Node:
    """As a decimal, if it has one that is longer than a half, a quarter or an eighth."""
    places = next((k for k in range(40) if 10**k % value.denominator == 0), 0)
    if not places or value.denominator <= 8:
        return numeral(value)
    digits = str(int(abs(value) * 10**places)).zfill(places + 1)
    size = Node("number", f"{digits[:-places]}.{digits[-places:]}")
    return Node("neg", "", (size,)) if value < 0 else size


def _text(value: Fraction) -> str:
    return math(written(value)).text.replace(" ", "")


def _look(claim: Claim, work: int) -> Look:
    if satisfy(claim.hypotheses) is None:
        return "inapt"
    if counterexample(claim, work, simplest=False):
        return "fails"
    return (
        "inapt"
        if refute(claim.hypotheses, conjunction(claim.goal.conditions), QUICK // 8, False)
        else "survives"
    )


class _Sharpener:
    def __init__(self, claim: Claim, variable: Var, step: Fraction, deadline: float) -> None:
        self.claim, self.variable, self.step, self.deadline = claim, variable, step, deadline
        self.good: tuple[Fraction, Decision] | None = None
        self.bad: tuple[Fraction, Decision] | None = None
        self.beyond = False
        self.conflict: Decision | None = None
        self.work_to_fail: dict[Fraction, int] = {}

    @property
    def left(self) -> float:
        if time.monotonic() >= self.deadline:
            raise TimeoutError
        return self.deadline - time.monotonic()

    def at(self, value: Fraction) -> Claim:
        return self.claim.at(self.variable, written(value))

    def look(self, value: Fraction, work: int) -> Look:
        look = shared_worker().run(_look, self.at(value), work, seconds=self.left)
        if look == "fails":
            self.work_to_fail[value] = work
        return look

    def refute(self, value: Fraction) -> None:
        """Repeat the search that succeeded, and this time shrink what it finds."""
        claim = self.at(value)
        found = shared_worker().run(counterexample, claim, self.work_to_fail[value], seconds=self.left)
        self.bad = (value, tell(claim, Settlement("refuted", counterexample=found))) if found else self.bad

    def ask(self, claim: Claim, seconds: float) -> Decision:
        return decide(claim, min(seconds, self.left), self.left)

    def decide(self, value: Fraction) -> Verdict:
        decision = self.ask(self.at(value), DEFAULT_TIMEOUT)
        self.good = (value, decision) if decision.verdict == "proved" else self.good
        self.bad = (value, decision) if decision.verdict == "refuted" else self.bad
        return decision.verdict

    def on_grid(self, value: Fraction) -> Fraction:
        return round(value / self.step) * self.step

    def probe(self) -> tuple[Fraction, Fraction] | None:
        """A value that survives, and its neighbour that fails; of such pairs, the nearest to 1."""
        ends = satisfy([a.term for a in self.claim.assumptions if a.term.free == {self.variable}]) or {}
        own = [getattr(value, "value", Fraction(0)) for value in ends.values()]
        values = sorted({self.on_grid(sign * v) for v in (*_PROBES, *own) for sign in (1, -1)})
        looks = {value: look for value in values if (look := self.look(value, QUICK)) != "inapt"}
        pairs = [
            (a, b) if looks[b] == "fails" else (b, a) for a, b in pairwise(looks) if looks[a] != looks[b]
        ]
        if not pairs and looks:
            self.decide(min(looks, key=lambda value: abs(value - 1)))
        return min(pairs, key=lambda pair: abs(pair[0] + pair[1] - 2), default=None)

    def bisect(self, good: Fraction, bad: Fraction, work: int) -> tuple[Fraction, Fraction]:
        while abs(bad - good) > self.step:
            middle = self.on_grid((good + bad) / 2)
            good, bad = (good, middle) if self.look(middle, work) == "fails" else (middle, bad)
        return good, bad

    def locate(self, good: Fraction, bad: Fraction) -> tuple[Fraction, Fraction]:
        """A quick search misses the needles next to the boundary, so a thorough one walks back."""
        good, bad = self.bisect(good, bad, _MODERATE)
        for _ in range(12):
            if self.look(good, THOROUGH // 2) != "fails":
                break
            good, bad = good + 4 * (good - bad), good
        return self.bisect(good, bad, THOROUGH // 2)

    def retreats(self, good: Fraction, bad: Fraction) -> Iterator[Fraction]:
        """Values to prove, the sharpest first. A best constant is often a simple fraction."""
        simple = ((good + bad) / 2).limit_denominator(max(1, isqrt(int(1 / (5 * self.step)))))
        if min(good, bad) < simple < max(good, bad) and self.variable not in self.claim.integers:
            yield simple
        yield from (good + distance * (good - bad) for distance in (0, 1, 10, 100, 1000, 10_000))

    def fails_beyond(self, relation: str, bad: Fraction, refutation: Decision) -> bool:
        """Whether the same witness is proved to refute every value further out that is allowed."""
        name, claim = self.variable.name, self.claim
        others = [(find_variable(x, claim.variables), text) for x, text in (refutation.witness or {}).items()]
        for variable, text in others:
            claim = claim.at(variable, read(f"{text} = 0", (), ()).goal.node.children[0])
        own = [a.node for a in self.claim.assumptions if a.term.free == {self.variable}]
        further = Node("compare", relation, (Node("name", name), written(bad)))
        opposite = _OPPOSITE.get(claim.goal.node.text)
        goals = [
            replace(claim.goal.node, text=opposite or ""),
            *(a.node for a in claim.assumptions if a.term.free),
        ]
        return opposite is not None and all(
            self.ask(claim.restated(goal, [further, *own]), 2).verdict == "proved" for goal in goals
        )

    def is_vacuous(self) -> bool:
        nothing = Node("compare", "=", (written(Fraction(0)),) * 2)
        question = self.claim.restated(nothing, [formula.node for formula in self.claim.assumptions])
        seconds = max(self.deadline - time.monotonic(), 0.001)
        decision = decide(question, min(seconds / 4, DEFAULT_TIMEOUT), seconds)
        self.conflict = decision if decision.verdict == "vacuous" else None
        return self.conflict is not None

    def run(self) -> None:
        if (self.claim.assumptions and self.is_vacuous()) or (pair := self.probe()) is None:
            return
        good, bad = self.locate(*pair)
        self.refute(bad)
        for value in self.retreats(good, bad):
            if self.decide(value) == "proved":
                break
        if self.bad is not None:
            self.beyond = self.fails_beyond(">=" if bad > good else "<=", *self.bad)


def _lines(found: _Sharpener, step: str | None) -> Iterator[Sentence]:
    def equation(value: Fraction) -> Mention:
        return math(Node("compare", "=", (Node("name", found.variable.name), written(value))))

    headline, *conditions = statement(found.claim, apart_from=found.variable)
    yield Sentence(("the best ", math(found.variable), " in ", *headline.pieces))
    yield from conditions
    if found.conflict is not None:
        yield from (Sentence(("vacuous: ", *line.pieces)) for line in found.conflict.reasons)
        return
    yield Sentence(("proved: ", equation(found.good[0])) if found.good else ("unknown: no value was proved",))
    if found.bad is None:
        yield Sentence(("unknown: no value was refuted",))
        return
    distance = f", a step of {step} away" if step else ""
    yield Sentence(
        ("refuted: ", equation(found.bad[0]), distance, ", and every value beyond it" * found.beyond),
        found.bad[1].reasons,
    )


def _step(text: object) -> Fraction:
    with suppress(ValueError, ZeroDivisionError):
        short = len(str(text)) <= 40 and len(str(text).lower().partition("e")[2]) <= 3
        if short and Fraction(1, 10**30) <= (step := Fraction(str(text))) <= 10**12:
            return step
    raise InputError(
        f"the step cannot be {text!r:.40}", None, "Give a number from 1e-30 to 1e12, such as 0.001."
    )


def sharpen(
    claim: Any,
    variable: Any,
    assume: Any = (),
    integer: Any = (),
    step: str | int | Fraction = DEFAULT_STEP,
    timeout: float = DEFAULT_TOTAL,
) -> Bracket:
    """Bracket the best value of `variable`, which may stand in the claim or in its assumptions.

    The two ends are `step` apart where the prover can reach that far, and otherwise further.
    `timeout` is for the whole search. The other arguments are those of `prove`.
    """
    name, started = variable_name(variable), call_started()
    reading = read(claim, assume, integer, [name])
    constant = find_variable(name, reading.variables)
    return _bracket(reading, constant, _step(step), require_timeout(timeout), started)


def _bracket(reading: Claim, constant: Var, step: Fraction, timeout: float, started: float) -> Bracket:
    shared_worker().wait()
    size = Fraction(max(1, round(step))) if constant in reading.integers else step
    found = _Sharpener(reading, constant, size, started + timeout)
    with suppress(TimeoutError, ChildProcessError):
        found.run()
    (good, proof), (bad, refutation) = found.good or (None, None), found.bad or (None, None)
    gap = None if good is None or bad is None else abs(bad - good)
    proved, refuted, distance = (None if v is None else _text(v) for v in (good, bad, gap))
    lines = tuple(_lines(found, distance))
    seconds = time.monotonic() - started
    blame = () if found.conflict is None else found.conflict.blame
    return Bracket(
        constant.name, proved, refuted, distance, found.beyond, proof, refutation, lines, seconds, blame
    )
