"""Taking a goal apart by its logical form."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from pacsym.kernel import rules
from pacsym.kernel.formulas import FALSE, ONE, TRUE, ZERO, implies, not_
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import PROP, REAL
from pacsym.kernel.terms import Term, var
from pacsym.logic import derived
from pacsym.logic.notation import conjuncts, heads, ordered, subterms, unfolded

from . import boundedness, congruence, events, foresight
from .clauses import SCHEMATIC, is_plain
from .context import Context
from .ground import Ground, by_contradiction, prove_ground
from .instances import from_context, with_citations
from .integrability import prove_integrable
from .matching import Matcher, is_open
from .methods import enrichment, strategy
from .normal import normal
from .plausibility import FEW_GLANCES, looks_false

MAX_WITNESSES = 6


def unfolding(formula: Term, context: Context) -> Theorem | None:
    """That a formula equals itself with the cited definitions written out."""
    names = context.mode.definitions
    if names.isdisjoint(heads(formula)):
        return None
    return derived.rewrite(
        formula,
        lambda term: derived.unfold(term) if term.op in names else None,
        context.variables | formula.free,
    )


def _with_definitions(context: Context) -> Context:
    equations = (
        [(unfolding(formula, context), fact) for formula, fact in context.known.items()]
        if context.mode.definitions
        else []
    )
    return context.knowing(
        *(derived.convert(equation, fact) for equation, fact in equations if equation), focus=True
    )


def _is_hopeless(goal: Term, context: Context) -> bool:
    """What the author wrote is tried with their reasons in any case, to see how far those go."""
    mode = context.mode
    if goal.op in ("and", "integrable", "finite_kl", "int"):
        return False
    if mode.reach:
        return looks_false(goal, context)
    is_whole = goal.op not in ("all", "almost_surely", "implies") or is_plain(goal)  # Else its part will be.
    return context.search.is_wary and not mode.main and is_whole and looks_false(goal, context, FEW_GLANCES)


def prove(goal: Term, context: Context) -> Theorem | None:
    """The strategy of every context."""
    if goal is TRUE:
        return derived.truth()
    if _is_hopeless(goal, context):
        return None
    inner = _with_definitions(context)
    if goal.op not in ("all", "implies") or any(not rule.variables for rule in context.mode.cited):
        inner = _with_definitions(with_citations([goal], inner))
    inner = enrichment.with_witnesses(inner) if context.mode.reach else inner
    if not is_plain(goal) and goal.op not in ("and", "all", "implies") and goal not in inner.known:
        inner = inner.knowing(*from_context([goal], inner))
    theorem = inner.known.get(goal)
    if theorem is None and (equation := unfolding(goal, inner)):
        written_out = inner.prove(equation.conclusion.operands[1])
        theorem = written_out and derived.convert(derived.symmetry(equation), written_out)
    elif theorem is None:
        theorem = _by_form(goal, inner)
    if theorem is None and context.mode.main:
        context.search.trail.stuck.append(goal)
    return theorem and inner.leave(theorem, context)


def _by_form(goal: Term, context: Context) -> Theorem | None:
    if goal.op == "and":
        return _conjunction(goal, context)
    if is_plain(goal) and context.mode.reach:
        return _implication(goal, context) if goal.op == "implies" else strategy.prove_plain(goal, context)
    if is_plain(goal):
        return prove_ground(goal, context) or (
            _FORMS[goal.op](goal, context) if goal.op == "implies" and context.mode.depth else None
        )
    return (
        _propositional(goal, context)
        or _FORMS.get(goal.op, _predicate)(goal, context)
        or (
            context.mode.reach > 0
            and goal.op not in ("all", "implies")
            and strategy.prove_other(goal, context)
        )
        or _vacuously(goal, context)
    )


def _propositional(goal: Term, context: Context) -> Theorem | None:
    """Where known facts have the goal as a part, it may follow from them as an atom."""
    involved = [f for f in context.known if f.op in ("implies", "or", "eq") and goal in subterms(f)]
    if not involved:
        return None
    ground = Ground(goal, context)
    ground.add([context.known[formula] for formula in involved])
    return ground.ask()


def _vacuously(goal: Term, context: Context) -> Theorem | None:
    if not context.mode.depth and (
        goal.op in ("integrable", "almost_surely") or len(context.search.active) > 1
    ):
        return None
    return by_contradiction(goal, context)


def prove_all(goals: list[Term], context: Context) -> tuple[Context, list[Term]]:
    """Prove goals in whatever order works. Returns what is then known, and the goals that remain."""
    while goals:
        remaining = []
        for goal in goals:
            theorem = context.side(goal) if len(goals) > 1 and goal is not goals[-1] else None
            theorem = theorem or context.prove(goal)
            context = context.knowing(theorem) if theorem else context
            remaining += [] if theorem else [goal]
            if remaining and not context.mode.depth and is_plain(goal):
                return context, goals[goals.index(remaining[0]) :]
        if len(remaining) == len(goals) or remaining == goals[-len(remaining) :]:
            return context, remaining
        goals = remaining
    return context, []


def _conjunction(goal: Term, context: Context) -> Theorem | None:
    inner, remaining = prove_all(list(conjuncts(goal)), context)
    theorem = None if remaining else derived.assemble(goal, inner.known.get)
    return theorem and inner.leave(theorem, context)


def _implication(goal: Term, context: Context) -> Theorem | None:
    guard, rest = goal.operands
    theorem = context.assuming(guard).prove_from(context, rest)
    return theorem and rules.discharge(guard, theorem)


def _universal(goal: Term, context: Context) -> Theorem | None:
    x, inner = context.fixing(goal.operands[0])
    theorem = inner.prove(goal.operands[0](x))
    return theorem and rules.generalise(x, theorem)


def _negation(goal: Term, context: Context) -> Theorem | None:
    theorem = context.assuming(goal.operands[0], focus=True).prove_from(context, FALSE)
    return theorem and derived.refute(goal.operands[0], theorem)


def _disjunction(goal: Term, context: Context) -> Theorem | None:
    left, right = goal.operands
    theorem = context.prove(implies(not_(left), right)) or context.prove(implies(not_(right), left))
    return theorem and rules.smt([theorem], goal)


def _equation(goal: Term, context: Context) -> Theorem | None:
    left, right = goal.operands
    if left.sort is not PROP:
        return congruence.extensional(goal, context)
    if left.head is right.head and normal(left) is normal(right) and (theorem := prove_ground(goal, context)):
        return theorem
    forth = context.prove(implies(left, right))
    back = forth and context.prove(implies(right, left))
    return rules.smt([forth, back], goal) if forth and back else None


def _witnesses(predicate: Term, context: Context) -> Iterator[Term]:
    """Values that an equation or the known facts suggest, then those at hand."""
    sort = predicate.sort.args[0]
    unknown, matcher = var(SCHEMATIC + "w", sort), Matcher()
    body = predicate(unknown)
    while body.op == "exists":
        body = body.operands[0](var(f"{unknown.name}{body.size}", body.operands[0].sort.args[0]))
    for equation in (part for part in conjuncts(body) if part.op == "eq" and unknown in part.operands):
        yield from (side for side in equation.operands if not is_open(side))
    facts = sorted(reversed(context.known), key=lambda formula: formula not in context.focus)
    for pattern in sorted(conjuncts(body), key=lambda part: -part.size):
        for fact in (fact for fact in facts if fact.op == pattern.op and unknown in pattern.free):
            yield from (
                m.values[unknown.name]
                for m in matcher.matches(pattern, fact, flaws=0)
                if unknown.name in m.values
            )
    at_hand = [
        *reversed(context.locals),
        *(w for _, w in context.witnesses),
        *ordered(context.names.values()),
        ZERO,
        ONE,
    ]
    yield from (term for term in at_hand if term.sort is sort)


def _existence(goal: Term, context: Context) -> Theorem | None:
    (predicate,) = goal.operands
    unknown = var(SCHEMATIC + "B", predicate.sort.args[0])
    if unknown.sort is REAL and predicate(unknown).op == "all":
        theorem = boundedness.solve(predicate(unknown), frozenset(), context.aside())
        theorem = theorem or boundedness.of_finitely_many(predicate(unknown), context)
        if theorem and (match := Matcher().exact(predicate(unknown), theorem.conclusion)):
            return derived.exists_intro(predicate, match.values.get(unknown.name, ZERO), theorem)
    if predicate(unknown) is TRUE:
        anything, _ = context.fixing(predicate)
        return derived.exists_intro(predicate, anything, derived.truth())
    witnesses = list(islice(dict.fromkeys(islice(_witnesses(predicate, context), 50)), MAX_WITNESSES))
    is_worthwhile = context.mode.main or (context.mode.depth and not context.search.is_wary)
    for attempt in (context.side, context.auxiliary().prove)[: 1 + bool(is_worthwhile)]:
        for witness in witnesses:
            if theorem := context.search.sharing(0.3, partial(attempt, predicate(witness))):
                return derived.exists_intro(predicate, witness, theorem)
    return None


def _predicate(goal: Term, context: Context) -> Theorem | None:
    """A defined property: from a like fact, or else from its definition."""
    if any(fact.head is goal.head for fact in context.known):
        ground = Ground(goal, context)
        ground.add(context.facts(goal.op)[:3])
        for fact in context.facts(goal.op)[:3]:
            same = (
                congruence.equate(fact.conclusion, goal, context.aside())
                if fact.conclusion.head is goal.head
                else None
            )
            ground.add([same] if same else [])
        if theorem := ground.ask():
            return theorem
    if goal.op in foresight.PREDICATES and (theorem := foresight.prove_unseen(goal, context)):
        return theorem
    body = unfolded(goal)
    is_worthwhile = context.mode.main or (context.mode.depth and not context.search.is_wary)
    theorem = context.prove(body) if body is not None and is_worthwhile else None
    return theorem and derived.convert(derived.symmetry(derived.unfold(goal)), theorem)


_FORMS: dict[str, Callable[[Term, Context], Theorem | None]] = {
    "implies": _implication,
    "all": _universal,
    "not": _negation,
    "or": _disjunction,
    "eq": _equation,
    "exists": _existence,
    "almost_surely": events.prove_almost_surely,
    "with_probability": events.prove_with_probability,
    "integrable": prove_integrable,
}
