"""Apply one fact, or one result of the library, to a goal that it does not match exactly."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pacsym.kernel import rules
from pacsym.kernel.formulas import eq, le
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.logic import derived
from pacsym.logic.notation import conjuncts, subterms

from .. import congruence, events
from ..clauses import Rule
from ..context import Attempt, Context, NearMiss
from ..ground import Ground
from ..plausibility import looks_false
from ..rewriting import restated
from . import (
    elimination,
    enrichment,
    retrieval,
)
from .numerical import about_numbers, is_covered, only, with_new
from .rounds import first
from .terms import is_comparison, is_deep

MAX_LEMMAS, MAX_BRIDGES = 8, 2


def _bridged(goal: Term, fact: Term, claim: Term, context: Context) -> Theorem | None:
    """By way of a relation between a term of the goal and a like one of a fact, if that would suffice."""
    if not is_covered([fact], [goal, claim]) or looks_false(claim, context):
        return None
    step = about_numbers(goal, only([fact], goal, context).assuming(claim, focus=True))
    relation = step and context.nearer().beneath().prove(claim)
    return relation and step and derived.cut(step, [relation])


def with_facts(goal: Term, facts: Sequence[Theorem], context: Context) -> Iterator[Attempt]:
    for fact in facts:
        for a, b in congruence.suggestions(goal, [fact.conclusion])[:MAX_BRIDGES]:
            if (a in subterms(goal)) != (b in subterms(goal)):
                is_ordered = goal.op != "eq" and a.op in congruence.BINDERS
                for claim in (le(a, b), le(b, a)) if is_ordered else (eq(a, b),):
                    yield partial(_bridged, goal, fact.conclusion, claim, context.knowing(fact))
        yield from elimination.attempts(goal, fact, context.beneath())


def _established(instance: Rule, then: Attempt, context: Context) -> Theorem | None:
    """What `then` proves from the instance's conclusion, once the instance's hypotheses are proved too."""
    name, gives, search = instance.source, conjuncts(instance.conclusion)[-1], context.search
    nearest = search.trail.nearest if name and context.mode.main else {}
    if any(looks_false(premise, context) for premise in instance.premises if premise not in context.known):
        return None
    nearest.setdefault(name, NearMiss(name, gives, None))
    if not (theorem := then()) or instance.conclusion not in theorem.hypotheses:
        return theorem
    proofs = []
    for premise in instance.premises:
        nearest[name] = NearMiss(name, gives, premise)
        if not (proof := context.side(premise) or context.beneath().prove(premise)):
            return None
        proofs.append(proof)
    search.retrieved = {name, *(search.retrieved or ())}
    return derived.cut(theorem, [derived.apply_rule(instance.theorem, *proofs)])


def using(goal: Term, fact: Theorem, context: Context) -> Theorem | None:
    """The goal from one new fact, which is all that is new."""
    inner = context.beneath().knowing(fact, focus=True)
    if goal.op == "with_probability":
        theorem = events.prove_with_probability(goal, inner)
    elif not is_comparison(goal):
        theorem = inner.side(goal)
    else:
        last = derived.split(fact)[-1]
        both = list({f.conclusion: f for f in (last, restated(last, inner))}.values())
        inner = inner.knowing(*both, focus=True)
        theorem = with_new(goal, [f.conclusion for f in both], inner) or first(
            with_facts(goal, both, inner), inner
        )
    return theorem and inner.leave(theorem, context)


def from_library(goals: Sequence[Term], context: Context) -> Iterator[Attempt]:
    nearer = context.nearer()
    nearer = replace(nearer, mode=replace(nearer.mode, cited=())) if context.mode.reach == 1 else nearer
    found = [(goal, *pair) for goal in goals for pair in retrieval.instances(goal, context.near, context)]
    distinct = {
        instance.conclusion: (goal, instance) for goal, instance, c in sorted(found, key=lambda f: f[2])
    }
    for goal, instance in list(distinct.values())[::-1][:MAX_LEMMAS]:
        if conjuncts(instance.conclusion)[-1] not in context.known:
            then = partial(using, goal, rules.assume(instance.conclusion), nearer)
            yield partial(_established, instance, then, nearer)


def _is_total(formula: Term) -> bool:
    return formula.op == "eq" and formula.operands[0].op == "sum" and not formula.operands[1].free


def relevant(goal: Term, context: Context) -> list[Theorem]:
    """The comparisons known of the goal's deep terms, or of means over its laws: the latest first,
    but for the value of a total, such as that of some weights."""
    ground = Ground(goal, context)
    ground.instantiate()
    own = {part.operands[0] if part.op in ("E", "sum") else part for part in subterms(goal) if is_deep(part)}
    facts = [
        part for fact in reversed(ground.facts.values()) for part in enrichment.unconditional(fact, context)
    ]
    return [
        fact
        for fact in sorted(facts, key=lambda fact: not _is_total(fact.conclusion))
        if is_comparison(formula := fact.conclusion)
        and any(
            part in own or (part.op in ("E", "sum") and part.operands[0] in own) for part in subterms(formula)
        )
    ]
