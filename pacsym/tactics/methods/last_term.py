"""Sums and products by their last term: an induction on their limit, and the shift of an index."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, add, eq, implies, le, neg, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, lam, num, substitute, var
from pacsym.logic import derived
from pacsym.logic.notation import is_nat, subterms, total
from pacsym.logic.polynomials import monomial_term, polynomial, to_term

from ..context import Attempt, Context
from ..normal import normal
from ..plausibility import looks_false
from ..rewriting import normal_form, right
from .terms import families

FIRST_CASES = (0, 1, 2)


def shifts(formulas: list[Term], context: Context) -> Iterator[Theorem]:
    """How two sums differ if each term of one is the next of the other. That is how a sum telescopes."""
    i = var("%i", REAL)
    for family in families(*formulas):
        for first, second in permutations(family[:6], 2) if family[0].op == "sum" else ():
            (n, f), g = first.operands, second.operands[1]
            if normal(f(add(i, ONE))) is normal(g(i)):
                yield from context.by_lemma("sum_shift", n=n, f=f, g=g)


def telescopes(goal: Term) -> bool:
    """Whether it has a sum with one part of each term the same as a part of the next."""
    i = var("%i", REAL)
    summands = [term.operands[1] for term in subterms(goal) if term.op == "sum"]
    parts = [[set(polynomial(normal(f(at)))) - {()} for at in (i, add(i, ONE))] for f in summands]
    return any(i in monomial_term(m).free for own, later in parts for m in own & later)


def collapsed(goal: Term, context: Context) -> Iterator[Theorem]:
    """The value of each sum whose term, as it is written, is `g(i) - g(i - 1)`."""
    for n, f in (term.operands for term in subterms(goal) if term.op == "sum"):
        i, _ = context.fixing(f, goal)
        parts = [lam(i, to_term({monomial: c})) for monomial, c in polynomial(f(i)).items()]
        forms = {normal(part(i)) for part in parts}
        g = lam(i, total([part(i) for part in parts if normal(neg(part(sub(i, ONE)))) in forms]))
        is_difference = normal(sub(g(i), g(sub(i, ONE)))) is normal(f(i))
        if is_difference and (fact := context.concluding("sum_of_differences", n=n, f=f, g=g)):
            plainer = normal_form(right(fact), context)
            yield derived.transitivity(fact, plainer) if plainer else fact


def _lacks_value(case: Term) -> bool:
    """Whether it takes the logarithm of an empty sum, or divides by one. No model can tell against that."""
    arguments = (term.operands[0] for term in subterms(case) if term.op in ("log", "inv"))
    return any(term.op == "sum" and term.operands[0] is ZERO for term in arguments)


def _by_induction(goal: Term, limit: Term, n: Var, context: Context) -> Theorem | None:
    """For each `k` up to the limit, the goal holds with `n` so changed that the limit is `k`.

    What is known of `n` stays as it is, so the hypotheses need not be carried through the induction."""
    k = var("k" + "'" * max(len(v.name) for v in context.variables | goal.free), REAL)
    offset = normal(sub(n, limit))
    at = lam(k, substitute(goal, {n: k if offset is ZERO else add(k, offset)}))
    stepping = context.with_variable(k).assuming(is_nat(k))
    for first in map(num, FIRST_CASES):
        if not (started := context.side(le(first, limit))):
            return None
        if _lacks_value(at(first)):
            continue
        inner = stepping.assuming(le(first, k)).assuming(le(add(k, ONE), limit))
        if looks_false(at(first), context) or looks_false(implies(at(k), at(add(k, ONE))), inner):
            continue
        if (base := context.prove(at(first))) and (
            step := inner.assuming(at(k), focus=True).prove_from(context, at(add(k, ONE)))
        ):
            step = derived.discharge_all([is_nat(k), le(first, k), le(add(k, ONE), limit), at(k)], step)
            whole = context.concluding(
                "bounded_induction", started, base, rules.generalise(k, step), A=at, m=first, n=limit
            )
            if whole and whole.conclusion is not goal:
                same = rules.smt([], eq(add(limit, offset), n))
                whole = rules.substitute_equals(same, lam(n, goal), whole)
            if whole:
                return whole
    return None


def attempts(goal: Term, context: Context) -> Iterator[Attempt]:
    limits = [term.operands[term.op == "pow"] for term in subterms(goal) if term.op in ("sum", "prod", "pow")]
    for limit in dict.fromkeys(sorted(limits, key=lambda limit: -limit.size)):
        for monomial, coefficient in polynomial(limit).items():
            n = monomial[0][0] if coefficient == 1 and len(monomial) == 1 else None
            if isinstance(n, Var) and n not in normal(sub(n, limit)).free and n not in context.locals:
                yield partial(_by_induction, goal, limit, n, context)
