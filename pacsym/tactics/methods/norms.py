"""Norms and inner products: the Cauchy-Schwarz and triangle inequalities, between the vectors at hand."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations_with_replacement, islice

from pacsym.kernel.formulas import ZERO, mul
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, Var, lam
from pacsym.logic.notation import subterms
from pacsym.logic.polynomials import Polynomial, collect_in, plus, polynomial, reciprocal, times, to_term

from ..clauses import is_plain
from ..context import Attempt, Context
from ..ground import Ground, routinely

MAX_VECTORS, MAX_FACTS = 6, 8


def _sums(formulas: list[Term], i: Var) -> Iterator[tuple[Term, Term, Term]]:
    """The limit and the two factors of each sum of products, at the index `i`."""
    for term in subterms(*formulas):
        if term.op == "sum" and (entry := term.operands[1](i)).op == "mul":
            yield term.operands[0], entry.operands[0], entry.operands[1]


def _without(w: Polynomial, u: Term, other: Term, i: Var) -> tuple[Term, Polynomial] | None:
    """The multiple of `u` that `w` holds, as judged by a part that the `other` lacks; and the rest."""
    own, shared = collect_in(polynomial(u), i), collect_in(polynomial(other), i)
    part = next((monomial for monomial in own if monomial not in shared), None)
    if part is None or not (inverse := reciprocal(own[part])):
        return None
    factor = times(collect_in(w, i).get(part, {}), inverse)
    return to_term(factor), plus(w, times(factor, polynomial(u)), -1)


def _weights(w: Term, u: Term, v: Term, i: Var) -> tuple[Term, Term] | None:
    """Such that `w = a * u + b * v`."""
    for first, second in ((u, v), (v, u)):
        if (a := _without(polynomial(w), first, ZERO if u is v else second, i)) and (
            (b := _without(a[1], second, ZERO, i)) and not b[1]
        ):
            return (a[0], b[0]) if first is u else (b[0], a[0])
    return None


def _facts(formulas: list[Term], i: Var, context: Context) -> Iterator[Theorem]:
    sums = list(dict.fromkeys(_sums(formulas, i)))
    squares = [(n, u) for n, u, v in sums if u is v][:MAX_VECTORS]
    factors = [(n, x) for n, u, v in sums if u is not v for x in (u, v)]
    for n, u, v in sums:
        if u is not v and not {(n, u), (n, v)}.isdisjoint(squares):
            values = {"u": lam(i, u), "v": lam(i, v), "w": lam(i, mul(u, v))}
            yield from context.by_lemma("inner_le_norms", n=n, **values)[-1:]
    for n, w in dict.fromkeys([*squares, *factors[:MAX_VECTORS]]):
        for u, v in combinations_with_replacement([x for m, x in squares if m is n and x is not w], 2):
            if (weights := _weights(w, u, v, i)) and (u is v or ZERO not in weights):
                values = {"u": lam(i, u), "v": lam(i, v), "w": lam(i, w), "a": weights[0], "b": weights[1]}
                yield from context.by_lemma("norm_triangle", n=n, **values)[-1:]


def _by_norms(goal: Term, i: Var, context: Context) -> Theorem | None:
    vectors = {x for x in goal.free if x.sort.kind == "function"}
    known = [fact for fact in reversed(context.known) if is_plain(fact) and not vectors.isdisjoint(fact.free)]
    if not (facts := list(islice(_facts([goal, *known], i, context), MAX_FACTS))):
        return None
    ground = Ground(goal, context.knowing(*facts, focus=True))
    return routinely(ground) or (ground.ask(thorough=True) if ground.undecided else None)


def attempts(goal: Term, context: Context) -> Iterator[Attempt]:
    roots = [
        term.operands[0] for term in subterms(goal) if term.op == "sqrt" and term.operands[0].op == "sum"
    ]
    if roots:
        i, _ = context.fixing(roots[0].operands[1], goal)
        if any(u is v for _, u, v in _sums(roots, i)):
            yield partial(_by_norms, goal, i, context)
