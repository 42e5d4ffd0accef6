"""The best value of the free parameter in a fact that holds for all `lambda`."""

from collections.abc import Iterator
from functools import partial, reduce

from pacsym.kernel import rules
from pacsym.kernel.formulas import ZERO, div, lt, mul, neg, sqrt
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, lam, num
from pacsym.logic import derived
from pacsym.logic.notation import ARITHMETIC, conjuncts, subterms
from pacsym.logic.polynomials import collect_in, polynomial, to_term

from ..algebra import expansion
from ..clauses import Rule
from ..context import Context
from ..ground import follows
from ..instances import discharged
from ..normal import margin


def _powers(term: Term, t: Var) -> dict[int, Term]:
    """The coefficient of each power of `t`, negative ones too. Nothing, if `t` occurs in another way."""
    groups = collect_in(polynomial(term, True), t)
    if any(atom is not t for monomial in groups for atom, _ in monomial):
        return {}
    return {sum(k for _, k in monomial): to_term(coefficient) for monomial, coefficient in groups.items()}


def _stationary(relation: Term, t: Var) -> Iterator[Term]:
    """Where a part of the form `a * t + b * t^2` or `a / t + b * t` is flat."""
    insides = (o for part in subterms(relation) if part.op not in ARITHMETIC for o in part.operands)
    for part in (term for term in insides if term.sort is REAL and t in term.free):
        powers = {k: c for k, c in _powers(part, t).items() if k}
        if set(powers) == {1, 2}:
            yield expansion(neg(div(powers[1], mul(num(2), powers[2]))))
        elif set(powers) == {-1, 1}:
            yield sqrt(expansion(div(powers[-1], powers[1])))


def _discriminant(rule: Rule, t: Var, context: Context) -> Iterator[Theorem]:
    """A quadratic that is never negative. This needs no case for a coefficient that is 0."""
    powers = _powers(margin(conjuncts(rule.conclusion)[-1]) or ZERO, t)
    if len(powers) < 2 or max(powers) - min(powers) != 2:
        return
    a, b, c = (powers.get(min(powers) + k, ZERO) for k in range(3))
    s, inner = context.aside().fixing(lam(t, rule.conclusion))
    inner = inner.assuming(lt(ZERO, s))

    def for_all(value: Term, premise: Term) -> Theorem | None:
        outcome = discharged(rule.instance({}, {t: value}), inner)
        guard, claim = premise.operands[0](s).operands
        theorem = follows(claim, [outcome], inner) if isinstance(outcome, Theorem) else None
        return theorem and rules.generalise(s, rules.discharge(guard, theorem))

    sides = [(s, b), (neg(s), neg(b))]
    found = [
        context.concluding("quadratic_nonneg", a=a, b=slope, c=c, prove=partial(for_all, at))
        for at, slope in sides
    ]
    yield from [reduce(derived.conjoin, filter(None, found))] if any(found) else ()


def best_instances(goal: Term, context: Context) -> Iterator[Theorem]:
    """What the facts with one free number say at its best value."""
    for rule in (*context.mode.cited, *reversed(context.rules)):
        relation = conjuncts(rule.conclusion)[-1]
        if len(rule.variables) == 1 and (t := rule.variables[0]).sort is REAL and relation.op in ("le", "lt"):
            if relation.free.isdisjoint(goal.free) or any(premise.op == "int" for premise in rule.premises):
                continue
            found = list(_discriminant(rule, t, context))
            yield from found
            for value in dict.fromkeys(_stationary(relation, t)) if not found else ():
                outcome = discharged(rule.instance({}, {t: value}), context.aside())
                yield from [outcome] if isinstance(outcome, Theorem) else ()
