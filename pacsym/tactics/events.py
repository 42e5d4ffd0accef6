"""Reasoning at a random point: almost surely, or on events of high probability."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from pacsym.kernel import rules
from pacsym.kernel.formulas import TRUE, ZERO, eq, le
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, Var, lam
from pacsym.logic import derived
from pacsym.logic.notation import almost_surely, conjuncts

from .candidates import Targets, candidates
from .context import Context
from .instances import MAX_CHAINED, discharged, with_citations
from .normal import normal


def drawn_from(distribution: Term, fact: Theorem, context: Context) -> Theorem | None:
    """A fact about a random point, restated for an equal distribution if it names another."""
    own = fact.conclusion.operands[0]
    if own is distribution:
        return fact
    likely = normal(own) is normal(distribution) or not context.known.keys().isdisjoint(
        [eq(own, distribution), eq(distribution, own)]
    )
    if not likely or not (equation := context.side(eq(own, distribution))):
        return None
    return derived.convert(derived.same_head(fact.conclusion, [equation]), fact)


@dataclass(frozen=True)
class Draw:
    """A point `x` drawn from a distribution. `inner` knows at `x` all that is known to hold almost surely."""

    distribution: Term
    x: Var
    outer: Context
    base: Context  # `outer`, with the instances found for this draw
    inner: Context
    sure: tuple[Theorem, ...]

    def relies_on_sure(self, theorem: Theorem) -> bool:
        """On such a fact itself, or on a witness of one."""
        supposed = self.inner.leave(theorem, self.base).hypotheses
        return not supposed.isdisjoint(fact.conclusion.operands[1](self.x) for fact in self.sure)

    def close(self, theorem: Theorem) -> Theorem | None:
        """A(x), proved in `inner`, gives  a.s. x ~ D: A(x)."""
        theorem = self.inner.leave(theorem, self.base)
        used = [fact for fact in self.sure if fact.conclusion.operands[1](self.x) in theorem.hypotheses]
        theorem = derived.discharge_all([fact.conclusion.operands[1](self.x) for fact in used], theorem)
        everywhere, D = rules.generalise(self.x, theorem), self.distribution
        result = self.base.concluding("as_always", everywhere, D=D, A=everywhere.conclusion.operands[0])
        for fact in used:
            if result:
                rest = lam(self.x, result.conclusion.operands[1](self.x).operands[1])
                result = self.base.concluding(
                    "as_mp", fact, result, D=D, A=fact.conclusion.operands[1], B=rest
                )
        return result and self.base.leave(result, self.outer)


def draw(distribution: Term, x: Var, context: Context) -> Draw:
    base, targets = context, Targets([almost_surely(distribution, x, TRUE)])
    for rule in context.rules:
        if context.chained < MAX_CHAINED and any(
            part.op == "almost_surely" for part in conjuncts(rule.conclusion)
        ):
            for instance, _ in candidates(rule, targets, context, cited=True)[:4]:
                about = [p.operands[0] for p in conjuncts(instance.conclusion) if p.op == "almost_surely"]
                if distribution in about and isinstance(
                    fact := discharged(instance, context.waiting()), Theorem
                ):
                    base = base.knowing(fact)
    if any(
        part.op == "almost_surely" for rule in context.mode.cited for part in conjuncts(rule.conclusion)[-1:]
    ):
        base = with_citations([targets.goal], base)
    usable = base.facts("almost_surely") if context.search.lemmas("as_mp") else []
    facts = (
        drawn_from(distribution, fact, base)
        for fact in usable
        if fact.conclusion.operands[0].sort is distribution.sort
    )
    sure = {fact.conclusion.operands[1](x): fact for fact in facts if fact}
    inner = base.with_variable(x)
    for formula, fact in sure.items():
        inner = inner.assuming(formula, focus=fact.conclusion in base.focus)
    return Draw(distribution, x, context, base, inner, tuple(sure.values()))


def prove_almost_surely(goal: Term, context: Context) -> Theorem | None:
    distribution, event = goal.operands
    point = draw(distribution, context.fixing(event, goal)[0], context)
    theorem = point.inner.prove(event(point.x))
    return theorem and point.close(theorem)


def intersection(events: Sequence[Theorem], context: Context) -> Theorem | None:
    """Events of probability p and q hold together with probability p + q - 1."""
    result: Theorem | None = events[0]
    for event in events[1:]:
        if result:
            (D, p, A), (_, q, B) = result.conclusion.operands, event.conclusion.operands
            result = context.concluding("whp_and", result, event, D=D, p=p, q=q, A=A, B=B)
    return result


def on_event(event: Theorem | None, point: Draw, inner: Context, theorem: Theorem) -> Theorem | None:
    """B(x), proved in `inner` for x in the event, holds with the event's probability."""
    theorem = inner.leave(theorem, point.inner)
    D, B = point.distribution, lam(point.x, theorem.conclusion)
    if event is None:
        sure = point.close(theorem)
        return sure and point.outer.concluding("as_whp", sure, D=D, A=B)
    _, p, A = event.conclusion.operands
    sure = point.close(rules.discharge(A(point.x), theorem))
    return sure and point.outer.concluding("whp_mono", event, sure, D=D, p=p, A=A, B=B)


def at_level(theorem: Theorem, goal: Term, context: Context) -> Theorem | None:
    """The goal, from the same event at a probability that is no lower."""
    if theorem.conclusion is goal:
        return theorem
    (D, p, A), q = theorem.conclusion.operands, goal.operands[1]
    lower = context.prove(le(q, p))
    return lower and context.concluding("whp_weaken", theorem, lower, D=D, p=p, q=q, A=A)


def prove_with_probability(goal: Term, context: Context) -> Theorem | None:
    """Weaken one known event, or the intersection of those cited, or show that the event is sure.

    At a level of 0 or less, any event will do."""
    distribution, level, claim = goal.operands
    facts = [
        f for f in context.facts("with_probability") if f.conclusion.operands[0].sort is distribution.sort
    ]
    events = [(drawn_from(distribution, fact, context), fact.conclusion in context.focus) for fact in facts]
    cited = [event for event, stressed in events if event and stressed]
    choices = [[event] for event in cited or [event for event, _ in events if event]][:4]
    point = draw(distribution, context.fixing(claim, goal)[0], context)

    def attempt(chosen: list[Theorem]) -> Theorem | None:
        event = intersection(chosen, context) if chosen else None
        if event and not context.prove(le(level, event.conclusion.operands[1])):
            return None
        inner = (
            point.inner.assuming(event.conclusion.operands[2](point.x), focus=True) if event else point.inner
        )
        theorem = inner.prove(claim(point.x))
        likely = theorem and on_event(event, point, inner, theorem)
        return likely and at_level(likely, goal, context)

    if context.mode.reach:  # The step has not said which events it combines.
        known = [event for event, _ in events if event][:4]
        choices += [list(some) for size in range(len(known), 1, -1) for some in combinations(known, size)]
    for chosen in [
        *([cited] if len(cited) > 1 else []),
        *choices,
        *([] if cited or (context.mode.reach and level.free) else [[]]),
    ]:
        if theorem := context.search.sharing(0.7, partial(attempt, chosen)):
            return theorem
    idle = context.side(le(level, ZERO))
    return idle and context.concluding("whp_trivial", idle, D=distribution, p=level, A=claim)
