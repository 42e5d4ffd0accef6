"""A claim under assumptions, and what one model makes of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pacsym.kernel.precision import precision
from pacsym.kernel.sorts import REAL, Sort
from pacsym.kernel.terms import Num, Term, Var
from pacsym.logic.budget import Budget, Spent
from pacsym.logic.notation import conjuncts, fresh_for, ordered

from .exact import EXACT
from .quantifiers import range_of
from .reading import Reading
from .values import Model, Undefined, Unknown

Fault = Literal["false", "undefined"]
#: What stops an evaluation without telling anything. Machine numbers overflow, and terms can be deep.
NO_ANSWER = (Unknown, Spent, ArithmeticError, RecursionError)
#: The most work that one model may take.
MODEL_BUDGET = 20_000
BITS = 256


@dataclass(frozen=True)
class Conjecture:
    assumptions: tuple[Term, ...]  # none is a conjunction
    claim: Term
    variables: tuple[Var, ...]  # in the order in which the assumptions bring them in
    spaces: tuple[Sort, ...]

    @staticmethod
    def of(assumptions: Sequence[Term], claim: Term) -> Conjecture:
        parts = tuple(dict.fromkeys(part for assumption in assumptions for part in conjuncts(assumption)))
        variables = dict.fromkeys(v for t in (*parts, claim) for v in ordered(t.free) if isinstance(v, Var))
        spaces = claim.sort_variables.union(*(part.sort_variables for part in parts))
        return Conjecture(parts, claim, tuple(variables), tuple(sorted(spaces, key=lambda space: space.name)))

    def opened(self) -> Conjecture:
        """The same problem, with the claim's leading `for all`s and guards among the assumptions.
        Models are then built to meet the guards, and cannot make the claim true by missing them."""
        claim = self.claim
        if claim.op == "implies":
            return Conjecture.of([*self.assumptions, claim.operands[0]], claim.operands[1]).opened()
        if claim.op == "all":
            x = fresh_for(claim.operands[0], self.variables)
            return Conjecture.of(self.assumptions, claim.operands[0](x)).opened()
        return self

    def at_witnesses(self) -> Conjecture:
        """A problem whose counterexamples refute this claim too. A supremum that the claim bounds above,
        and that has no finite range, becomes the value at one member."""
        if self.claim.op not in ("le", "lt"):
            return self
        for side, sign in enumerate((1, -1)):
            if found := _witnessed(self.claim.operands[side], sign, self.variables):
                claim = _with_operand(self.claim, side, found[1])
                return Conjecture.of([*self.assumptions, found[0]], claim).at_witnesses()
        return self

    def allows(self, model: Model, reading: Reading) -> bool:
        try:
            env = reading.environment(model)
            return all(reading.value(assumption, env) for assumption in self.assumptions)
        except (Undefined, *NO_ANSWER):
            return False

    def verdict(self, model: Model, reading: Reading) -> Fault | Literal["true", "unknown"]:
        try:
            return "true" if reading.value(self.claim, reading.environment(model)) else "false"
        except Undefined:
            return "undefined"
        except NO_ANSWER:
            return "unknown"

    def fault(self, model: Model, reading: Reading) -> Fault | None:
        """What is wrong with the claim in the model, if anything can be seen to be."""
        verdict = self.verdict(model, reading)
        return verdict if verdict == "false" or verdict == "undefined" else None

    def confirmed(self, model: Model, bits: int = BITS, bill: Budget | None = None) -> Fault | None:
        """The one test that makes a model a counterexample. Its work is added to the `bill`."""
        reading = Reading(model.sizes, EXACT, 5 * MODEL_BUDGET)
        with precision(bits):
            fault = self.fault(model, reading) if self.allows(model, reading) else None
        if bill:
            bill.spent += min(reading.budget.spent, reading.budget.work)
        return fault


def _with_operand(term: Term, place: int, new: Term) -> Term:
    return term.head(*term.operands[:place], new, *term.operands[place + 1 :])


def _witnessed(term: Term, sign: int, taken: Sequence[Var]) -> tuple[Term, Term] | None:
    """A condition on a new variable, and a term that is then at most this one; or at least, by `sign`."""
    if term.op == "sup" and sign > 0:
        x = fresh_for(term.operands[1], taken)
        is_endless = x.sort.kind == "dist" or (
            x.sort is REAL and not range_of(term.operands[0], False).integer
        )
        return (term.operands[0](x), term.operands[1](x)) if is_endless else None
    for place, other in enumerate(reversed(term.operands) if term.op in ("add", "mul") else ()):
        way = (
            1 if term.op == "add" else (other.value > 0) - (other.value < 0) if isinstance(other, Num) else 0
        )
        if way and (found := _witnessed(term.operands[place], sign * way, taken)):
            return found[0], _with_operand(term, place, found[1])
    return None
