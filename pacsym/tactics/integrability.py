"""That a function is integrable: it is bounded, built from integrable ones, or dominated by one."""

from dataclasses import replace
from functools import partial
from itertools import takewhile

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, exp, le, mul, ne, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, lam, var
from pacsym.logic import derived
from pacsym.logic.notation import almost_surely, call, conjuncts, total
from pacsym.logic.polynomials import polynomial

from . import boundedness
from .candidates import properties
from .clauses import SCHEMATIC, Rule
from .context import Context
from .events import draw, drawn_from
from .instances import MAX_CHAINED, from_context
from .linearity import combination, monomials, ring_identity
from .matching import Match, Matcher, flattened, is_open
from .normal import normal
from .ranges import stated_bounds
from .rewriting import equal_forms, normal_form, right

MAX_DOMINATING = 4


def prove_integrable(goal: Term, context: Context) -> Theorem | None:
    same_sort = (fact for fact in context.facts("integrable") if fact.conclusion.head is goal.head)
    known = [fact for old in same_sort if (fact := drawn_from(goal.operands[0], old, context))]
    known += _square(goal, context)
    known += [root for fact in known if (root := _root(fact, context))]
    known += [split for fact in known if (split := _split_exponent(fact, goal.operands[1], context))]
    for tactic in (
        _restated,
        _multiple,
        _bounded,
        _by_rules,
        _linear,
        _implied,
        _dominated_as_stated,
        _dominated_by_all,
        _dominated,
        _in_normal_form,
    ):
        if theorem := tactic(goal, known, context):
            return theorem
    return None


def _square(goal: Term, context: Context) -> list[Theorem]:
    """What a fact about a whole family says of the squares of the goal's factors."""
    D, f = goal.operands
    x, _ = context.fixing(f, goal)
    factors = [
        factor for factor in flattened(f(x), "mul") if isinstance(factor.head, Var) and x in factor.free
    ]
    wanted = [goal.head(D, lam(x, mul(factor, factor))) for factor in factors[:2]]
    wanted = [square for square in wanted if square is not goal and square not in context.known]
    inner = context.knowing(*from_context(wanted, context)) if wanted and context.rules else context
    return [inner.known[square] for square in wanted if square in inner.known]


def _root(fact: Theorem, context: Context) -> Theorem | None:
    """A function whose square is integrable is so too."""
    D, f = fact.conclusion.operands
    x, _ = context.fixing(f, fact.conclusion)
    if f(x).op != "mul" or f(x).operands[0] is not f(x).operands[1]:
        return None
    return context.concluding("integrable_root", fact, D=D, f=lam(x, f(x).operands[0]))


def _split_exponent(fact: Theorem, wanted: Term, context: Context) -> Theorem | None:
    """A fact about `exp(f(x) + c)`, as one about `exp(c) * exp(f(x))`, if `exp(f(x))` is wanted."""
    g = fact.conclusion.operands[1]
    x, inner = context.fixing(g, fact.conclusion, wanted)
    if (
        g(x).op != "exp"
        or wanted(x).op != "exp"
        or x in normal(sub(g(x).operands[0], wanted(x).operands[0])).free
    ):
        return None
    shift = exp(normal(sub(g(x).operands[0], wanted(x).operands[0])))
    equation = equal_forms(g(x), mul(shift, wanted(x)), inner)
    if not equation or any(x in hypothesis.free for hypothesis in equation.hypotheses):
        return None
    return derived.convert(
        derived.same_head(fact.conclusion, [None, rules.extensionality(x, equation)]), fact
    )


def _implied(goal: Term, known: list[Theorem], context: Context) -> Theorem | None:
    """A finite variance says, almost surely, that the mean inside it has a value."""
    for sure in context.facts("almost_surely"):
        D, event = sure.conclusion.operands
        x, _ = context.fixing(event, goal)
        if goal in conjuncts(event(x)):
            return context.concluding("as_possible", D=D, A=goal)
    return None


def _transported(theorem: Theorem, goal: Term, context: Context) -> Theorem | None:
    """The goal, from the integrability of an equal function."""
    f, g = theorem.conclusion.operands[1], goal.operands[1]
    equation = ring_identity(f, g) or context.side(call("eq", f, g))
    return equation and derived.convert(derived.same_head(theorem.conclusion, [None, equation]), theorem)


def _restated(goal: Term, known: list[Theorem], context: Context) -> Theorem | None:
    twins = (fact for fact in known if normal(fact.conclusion.operands[1]) is normal(goal.operands[1]))
    return next(filter(None, (_transported(fact, goal, context) for fact in twins)), None)


def _multiple(goal: Term, known: list[Theorem], context: Context) -> Theorem | None:
    D, f = goal.operands
    x, _ = context.fixing(f, goal)
    is_multiple = f(x).op == "mul" and x not in f(x).operands[0].free
    return (
        _by_rules(goal, known, context)
        if is_multiple and goal.head(D, lam(x, f(x).operands[1])) in context.known
        else None
    )


def _bounded(goal: Term, known: list[Theorem], context: Context) -> Theorem | None:
    D, f = goal.operands
    x, _ = context.fixing(f, goal)
    if not (size := boundedness.absolute(f(x), context)):
        return None
    pattern = almost_surely(D, x, le(size, var(SCHEMATIC + "B", REAL)))
    small = boundedness.solve(pattern, frozenset(), context.aside())
    if small is None:
        return None
    B = small.conclusion.operands[1](x).operands[1]
    return context.concluding("integrable_bounded", small, D=D, f=f, B=B)


def _by_rules(goal: Term, known: list[Theorem], context: Context) -> Theorem | None:
    for rule in context.search.tagged("rule"):
        pattern = conjuncts(rule.conclusion)[-1]
        if pattern.op != goal.op or pattern.operands[0].op not in ("", goal.operands[0].op):
            continue
        match = Matcher().exact(pattern, goal)
        if not match and pattern.operands[0].op:  # A rule about one kind of law is worth a rearrangement.
            match = next(iter(Matcher().matches(pattern, goal, flaws=0)), None)
        for instance in _completed(rule, match, context) if match else ():
            inner = context.waiting() if any(p.op == "density" for p in rule.premises) else context
            proofs = list(takewhile(bool, map(inner.side, instance.premises)))
            if len(proofs) == len(instance.premises):
                theorem = derived.split(derived.apply_rule(instance.theorem, *filter(None, proofs)))[-1]
                return theorem if theorem.conclusion is goal else _transported(theorem, goal, context)
    return None


def _completed(rule: Rule, match: Match, context: Context) -> list[Rule]:
    """A rule that needs a density applies only where that is known."""
    matches = [match]
    for pattern in (match.apply(premise) for premise in rule.premises if premise.op == "density"):
        if context.chained >= MAX_CHAINED:
            return []
        facts = [*(fact.conclusion for fact in context.facts(pattern.op)), *properties(pattern, context)]
        matches = [
            m
            for fact in facts
            if fact.operands[0] is not fact.operands[1] and (m := Matcher().exact(pattern, fact, match))
        ]
    instances = (rule.instance(m.sorts, m.substitution()) for m in matches[:1])
    return [instance for instance in instances if not is_open(instance.theorem.conclusion)]


def _linear(goal: Term, known: list[Theorem], context: Context) -> Theorem | None:
    """A combination of integrable monomials, or a monomial that can be solved for in a known combination."""
    D, f = goal.operands
    parts, rest = monomials(f)
    if not any(part is f for _, part in parts) and (facts := combination("E", D, parts, rest, context)):
        return _transported(facts[0], goal, context)
    for fact in known if len(parts) == 1 else ():
        g = fact.conclusion.operands[1]
        own = [c for c, part in monomials(g)[0] if part is f]
        if own and (nonzero := context.side(ne(own[0], ZERO))):
            others = [(c, part) for c, part in monomials(g)[0] if part is not f]
            remainder = combination("E", D, others, monomials(g)[1], context)
            h = remainder[0].conclusion.operands[1] if remainder else None
            if h and (
                solved := context.by_lemma(
                    "integrable_solve", fact, nonzero, *remainder, D=D, f=f, g=g, h=h, a=own[0]
                )
            ):
                return solved[-1]
    return None


def _dominated_as_stated(goal: Term, known: list[Theorem], context: Context) -> Theorem | None:
    """By what the author has said that the function equals, or lies between."""
    D, f = goal.operands
    x, _ = context.fixing(f, goal)
    if not context.mode.depth or context.chained >= MAX_CHAINED or not context.search.lemmas("dominated"):
        return None
    inner, body = draw(D, x, context).inner, f(x).operands[0] if f(x).op == "abs" else f(x)
    said = stated_bounds(body, frozenset(), inner.knowing(*from_context([le(body, body)], inner)))
    ends = dict.fromkeys(end for ends in said for end in ends[-1:] if x in end.free)
    sizes = [size for term in (f(x), *ends) if (size := boundedness.absolute(term, context))]
    if len(sizes) < 2 or not (ceiling := context.waiting().side(goal.head(D, g := lam(x, total(sizes[1:]))))):
        return None
    below = partial(context.auxiliary().prove, almost_surely(D, x, le(sizes[0], g(x))))
    smaller = context.search.sharing(0.5, below)
    return smaller and context.knowing(ceiling, smaller).concluding("dominated", D=D, f=f, g=g)


def _dominated_by_all(goal: Term, known: list[Theorem], context: Context) -> Theorem | None:
    """By 1 and the known functions together, as a product is by two squares and a moment by a higher one."""
    D, f = goal.operands
    x, _ = context.fixing(f, goal)
    own = {v for v in f.free if v.sort.kind == "function"}
    others = [g for fact in known if not own.isdisjoint((g := fact.conclusion.operands[1]).free)][
        :MAX_DOMINATING
    ]
    if (
        not others
        or not own <= frozenset().union(*(g.free for g in others))
        or context.chained >= MAX_CHAINED
    ):
        return None
    sizes = [size for g in (f, *others) if (size := boundedness.absolute(g(x), context))]
    inner = context.waiting().knowing(*known)
    ceiling = lam(x, total([ONE, *sizes[1:]]))
    prove = replace(inner, mode=replace(context.mode, main=False)).prove if context.mode.reach else inner.side
    smaller = sizes and prove(almost_surely(D, x, le(sizes[0], ceiling(x))))
    return (
        inner.concluding("dominated", D=D, f=f, g=ceiling, prove=inner.knowing(smaller).side)
        if smaller
        else None
    )


def _cancels(term: Term) -> bool:
    return (
        len(polynomial(term)) == 1
        and polynomial(term) != polynomial(term, True)
        and normal(term).size < term.size
    )


def _in_normal_form(goal: Term, known: list[Theorem], context: Context) -> Theorem | None:
    D, f = goal.operands
    x, _ = context.fixing(f, goal)
    point = draw(D, x, context) if context.mode.reach or _cancels(f(x)) else None
    equation = point and normal_form(f(x), point.inner, x)
    if not point or not equation or not (agree := point.close(derived.symmetry(equation))):
        return None
    other = context.side(goal.head(D, g := lam(x, right(equation))))
    return other and next(iter(context.by_lemma("E_congr", other, agree, D=D, f=g, g=f)), None)


def _dominated(goal: Term, known: list[Theorem], context: Context) -> Theorem | None:
    """Tried only for what the author wrote, since it compares with each known function in turn."""
    D, f = goal.operands
    x, _ = context.fixing(f, goal)
    for fact in known[:MAX_DOMINATING] if context.mode.depth else ():
        g = fact.conclusion.operands[1]
        sizes = [size for h in (f, g) if (size := boundedness.absolute(h(x), context))]
        claim = almost_surely(D, x, le(*sizes)) if sizes else None
        smaller = claim and context.search.sharing(0.3, partial(context.auxiliary().prove, claim))
        if smaller:
            return context.concluding("dominated", fact, smaller, D=D, f=f, g=g)
    return None
