"""Instances of citations, quantified facts and tagged lemmas, with their hypotheses proved."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pacsym.kernel import rules
from pacsym.kernel.formulas import not_
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, var
from pacsym.logic import derived
from pacsym.logic.notation import conjuncts, heads, subterms
from pacsym.reals.arithmetic import QUICK

from .candidates import Candidate, Targets, candidates, is_telling
from .clauses import SCHEMATIC, Rule, is_plain
from .context import Context

MAX_CHAINED = 2
APT = 1.5  # the score from which a citation is said to match


def discharged(instance: Rule, context: Context) -> Theorem | Term:
    """The instance's conclusion, or the premise that stands in its way. A plain premise may remain."""
    proofs: dict[Term, Theorem] = {}
    open_plain = []
    for premise in sorted(instance.premises, key=lambda premise: not is_plain(premise)):
        proof = context.side(premise)
        if proof is None and context.mode.depth and any(map(is_telling, subterms(premise))):
            proof = context.search.sharing(0.5, partial(context.prove, premise))
        if proof is None and is_plain(premise) and is_plain(conjuncts(instance.conclusion)[-1]):
            proof = rules.assume(premise)
            open_plain.append(premise)
            context = context.assuming(premise)
        if proof is None:
            return premise
        proofs[premise] = proof
    return derived.discharge_all(
        open_plain, derived.apply_rule(instance.theorem, *(proofs[p] for p in instance.premises))
    )


def _is_guessed(premise: Term, rule: Rule, instance: Rule, candidate: Candidate) -> bool:
    """Whether the premise owes its form to a guess at a variable, or could not hold whatever is known."""
    general = rule.premises[instance.premises.index(premise)] if premise in instance.premises else premise
    guesses = {v.name for v in general.free.intersection(rule.variables)} - candidate.match.values.keys()
    is_absurd = is_plain(premise) and isinstance(rules.decide([], not_(premise), QUICK[0]), Theorem)
    return is_absurd or any(var(name.removeprefix(SCHEMATIC), REAL) not in premise.free for name in guesses)


def _apply_citation(rule: Rule, targets: Targets, context: Context) -> list[Theorem]:
    mode, trail = context.mode, context.search.trail
    others = tuple(other for other in mode.cited if other.source != rule.source)
    inner = replace(context, mode=replace(mode, cited=others, depth=mode.depth - 1, main=False))
    inner = inner.beneath() if inner.mode.depth and not mode.reach else inner.aside()
    theorems: list[Theorem] = []
    conditional: list[Theorem] = []
    covered: frozenset[Term] = frozenset()
    top, failures = 0.0, 0
    goal_is_event = targets.goal.op == conjuncts(rule.conclusion)[-1].op == "with_probability"
    for instance, candidate in candidates(rule, targets, context, cited=True):
        top = max(top, candidate.score)
        fresh = covered.isdisjoint(candidate.covered) and candidate.score > top / 3
        if not mode.wide and (failures > 1 or (theorems and not fresh and candidate.score < top)):
            continue
        if theorems and not candidate.score and top:
            continue
        apt = candidate.score >= APT or rule.directed or not rule.variables or goal_is_event
        if apt:
            trail.matched.add(rule.source)
        outcome = discharged(instance, inner)
        if isinstance(outcome, Theorem):
            if outcome.conclusion is instance.conclusion:
                theorems.append(outcome)
                covered |= candidate.covered
                if candidate.score == top and (apt or rule.source not in trail.premises):
                    trail.applied.add(rule.source)
                continue
            conditional.append(outcome)
        failures += 1
        unproved = outcome if isinstance(outcome, Term) else outcome.conclusion.operands[0]
        if not _is_guessed(unproved, rule, instance, candidate):
            trail.premises.setdefault(rule.source, unproved)
    return theorems + conditional if mode.wide else theorems or conditional[: not mode.reach]


def _waits_for_fact(rule: Rule, context: Context) -> bool:
    """Whether only a fact that is not at hand could give a number of the rule its value, as
    `kl(q, p) <= c` does for `p <= q + sqrt(c / 2)`. It may be an instance of a quantified fact."""
    shown = {variable for trigger in rule.triggers for variable in trigger.free}
    hidden = [
        v
        for v in rule.variables
        if v.sort is REAL and v not in shown and v.name.removeprefix(SCHEMATIC) not in context.names
    ]
    telling = [
        p for p in rule.premises if not p.free.isdisjoint(hidden) and any(map(is_telling, subterms(p)))
    ]
    return bool(telling) and not any(
        fact.op == premise.op and heads(premise) <= heads(fact)
        for premise in telling
        for fact in context.known
    )


def with_citations(goals: Sequence[Term], context: Context) -> Context:
    """The context with the instances of the step's citations that bear on the goals, or on each other."""
    cited = context.mode.cited
    for _ in range(0 if not cited else 2 if len(cited) > 1 or context.mode.wide else 1):
        before = context
        for rule in cited:
            if context.rules and _waits_for_fact(rule, context):
                context = context.knowing(*from_context(goals, context.aside()))
            own = () if context.mode.wide else (rule.source,)
            others = [fact for fact in context.near if context.search.origins.get(fact, "") not in own]
            theorems = _apply_citation(rule, Targets([*goals, *others]), context)
            for theorem in theorems:
                context.search.origins.update(dict.fromkeys(conjuncts(theorem.conclusion), rule.source))
            context = context.knowing(*theorems, focus=True)
            context = context.knowing(*_detached(theorems, context), focus=True)
            if goals[0] in context.known:
                return context
        if context is before:
            break
    return context


def _detached(theorems: Sequence[Theorem], context: Context) -> Iterator[Theorem]:
    """The consequents of those parts that still wait on a side condition such as integrability."""
    for part in (part for theorem in theorems for part in derived.split(theorem)):
        waiting = part.conclusion.op == "implies" and not is_plain(part.conclusion.operands[0])
        if waiting and (condition := context.side(part.conclusion.operands[0])):
            yield rules.modus_ponens(part, condition)


def from_context(formulas: Sequence[Term], context: Context) -> list[Theorem]:
    """The instances of quantified facts that speak of terms in the formulas."""
    targets, theorems = Targets(formulas), []
    inner = context.waiting()
    for rule in context.rules:
        parts = conjuncts(rule.conclusion)
        wanted = [part for part in parts if is_plain(part) or (part.op in targets.by_head)]
        for instance, _ in candidates(rule, targets, context, cited=False) if wanted else ():
            if all(map(is_plain, (*instance.premises, *wanted))):
                theorems.append(instance.theorem)
            elif context.chained < MAX_CHAINED and isinstance(
                outcome := discharged(instance, inner), Theorem
            ):
                theorems.append(outcome)
    return theorems


def library_instances(formulas: Sequence[Term], context: Context) -> list[tuple[Rule, int]]:
    """The instances of lemmas tagged [fact] about terms in the formulas, each with its term's size."""
    targets, found = Targets(formulas), []
    for rule in context.search.tagged("fact"):
        for instance, candidate in candidates(rule, targets, context, cited=False):
            size = max((term.size for term in candidate.covered), default=0)
            hopeless = (instance.theorem.conclusion, context.hypotheses) in context.search.failed
            if (
                size < context.ceiling
                and not hopeless
                and conjuncts(instance.conclusion)[-1] not in context.known
            ):
                found.append((instance, size))
    return found


def established(instance: Rule, size: int, context: Context) -> Theorem | None:
    """The conclusion of one of those instances, if its hypotheses are routine."""
    inner, proofs = replace(context.aside(), ceiling=size), []
    key = (instance.theorem.conclusion, context.hypotheses)
    context.search.failed[key] = math.inf  # It stays there if the work runs out.
    for premise in reversed(instance.premises):
        if (proof := inner.side(premise)) is None:
            return None
        proofs.append(proof)
    context.search.failed.pop(key, None)
    return derived.apply_rule(instance.theorem, *reversed(proofs))
