"""A claim under assumptions, and what one model makes of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pacsym.kernel.precision import precision
from pacsym.kernel.sorts import Sort
from pacsym.kernel.terms import Term, Var
from pacsym.logic.budget import Spent
from pacsym.logic.notation import conjuncts, fresh_for, ordered

from .exact import EXACT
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

    def confirmed(self, model: Model, bits: int = BITS) -> Fault | None:
        """The one test that makes a model a counterexample."""
        reading = Reading(model.sizes, EXACT, 5 * MODEL_BUDGET)
        with precision(bits):
            return self.fault(model, reading) if self.allows(model, reading) else None
