"""Linearity of expectations and sums: splitting one into many, and merging many into one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import takewhile
from operator import is_

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, add, div, eq, forall, implies, le, lt, mul, sub
from pacsym.kernel.memory import memo
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, lam, var
from pacsym.logic import derived
from pacsym.logic.notation import almost_surely, call, fresh_for, heads, in_range, lambdas, product, total
from pacsym.logic.polynomials import (
    Polynomial,
    collect,
    collect_in,
    monomial_term,
    plus,
    polynomial,
    reciprocal,
    times,
    to_term,
)

from .congruence import equate
from .context import Context
from .matching import flattened

LINEAR = ("E", "sum")
MAX_PARTS = 12


def combination(
    op: str, over: Term, parts: Sequence[tuple[Term, Term]], rest: Term, context: Context
) -> list[Theorem]:
    """For the function `c1 * f1 + (... + rest)`: that it is integrable, if `op` is `E`, and its
    expectation or sum in terms of those of the `f`. Nothing, unless each `f` is integrable."""
    place = {"D" if op == "E" else "n": over}
    facts = context.by_lemma(f"{op}_const", c=rest, **place)
    for coefficient, part in parts if facts else ():
        so_far = facts[-1].conclusion.operands[0].operands[1]
        step = context.by_lemma(f"{op}_linear", *facts, f=part, g=so_far, a=coefficient, **place)
        if not step:
            return []
        multiple = step[-1].conclusion.operands[1].operands[0]
        facts = [*step[:-1], derived.transitivity(step[-1], derived.congruence(add(multiple), facts[-1]))]
    return facts


@memo
def ring_identity(left: Term, right: Term) -> Theorem | None:
    """Two terms are equal if they are the same polynomial, or differ only in parts that are."""
    if left.sort.kind == "function":
        x = fresh_for(left, left.free | right.free)
        inside = ring_identity(left(x), right(x))
        return inside and rules.extensionality(x, inside)
    if left is right:
        return rules.reflexivity(left)
    if left.sort is REAL and polynomial(left) == polynomial(right):
        found = rules.decide([], eq(left, right))
        return found if isinstance(found, Theorem) else None
    if left.head is not right.head or len(left.operands) != len(right.operands):
        return None
    equations = list(takewhile(bool, map(ring_identity, left.operands, right.operands)))
    return derived.same_head(left, equations) if len(equations) == len(left.operands) else None


def monomials(function: Term) -> tuple[list[tuple[Term, Term]], Term]:
    """A function as a linear combination of monomials in its argument, and a constant."""
    x = var("%m", function.sort.args[0])
    groups = collect_in(polynomial(function(x)), x)
    rest = to_term(groups.pop((), {}))
    return [
        (to_term(coefficient), lam(x, monomial_term(monomial))) for monomial, coefficient in groups.items()
    ], rest


def scaled(atom: Term, context: Context) -> list[Theorem]:
    """A constant factor comes out, even if the terms that it multiplies have no means of their own."""
    x = var("%m", atom.operands[1].sort.args[0])
    factors = flattened(atom.operands[1](x), "mul")
    fixed, moving = ([f for f in factors if (x in f.free) == moves] for moves in (False, True))
    parts = [(product(fixed), lam(x, product(moving)))]
    return combination(atom.op, atom.operands[0], parts, ZERO, context) if fixed and moving else []


def split(atom: Term, context: Context) -> Theorem | None:
    """An expectation or a sum in terms of those of its monomials."""
    over, function = atom.operands
    parts, rest = monomials(function)
    if len(parts) > MAX_PARTS or any(part is function for _, part in parts):
        return None
    facts = combination(atom.op, over, parts, rest, context) or scaled(atom, context)
    same = facts and ring_identity(function, facts[-1].conclusion.operands[0].operands[1])
    return derived.transitivity(derived.congruence(atom.head(over), same), facts[-1]) if same else None


def _linear_parts(
    difference: Polynomial, op: str, over: Term, powers: bool
) -> tuple[dict[Term, Polynomial], Polynomial]:
    """The coefficient of each `op` over `over` in a polynomial, and what remains.

    With `powers`, `m^2` counts as `m` with the coefficient `m`."""
    parts: dict[Term, Polynomial] = {}
    rest: Polynomial = {}
    for monomial, coefficient in difference.items():
        own = [
            atom
            for atom, exponent in monomial
            if atom.op == op and atom.operands[0] is over and (exponent == 1 or powers)
        ]
        if own:
            lowered = ((atom, exponent - (atom is own[-1])) for atom, exponent in monomial)
            others = tuple(factor for factor in lowered if factor[1])
            parts[own[-1]] = plus(parts.get(own[-1], {}), {others: coefficient})
        else:
            rest[monomial] = coefficient
    return parts, rest


def _at_point(term: Term, atoms: Sequence[Term], x: Var) -> Term:
    if term in atoms:
        return term.operands[1](x)
    return term.head(*(_at_point(o, atoms, x) for o in term.operands)) if term.op in ("add", "mul") else term


def domains(goal: Term) -> list[tuple[str, Term]]:
    """The kinds of expectation and sum that a comparison could be merged under, the largest first."""
    atoms = [
        atom for monomial in polynomial(sub(*goal.operands)) for atom, _ in monomial if atom.op in LINEAR
    ]
    return list(
        dict.fromkeys((atom.op, atom.operands[0]) for atom in sorted(atoms, key=lambda atom: -atom.size))
    )


def has_power(goal: Term, op: str, over: Term) -> bool:
    """Whether a comparison has a power of an `op` over `over`, and also one such `op` inside another."""
    factors = [factor for monomial in polynomial(sub(*goal.operands)) for factor in monomial]
    own = [(atom, exponent) for atom, exponent in factors if atom.op == op and atom.operands[0] is over]
    return any(exponent > 1 for _, exponent in own) and any(op in heads(atom.operands[1]) for atom, _ in own)


def pointwise(goal: Term, op: str, over: Term, context: Context, powers: bool = False) -> Theorem | None:
    """Prove `a <= b` or `a = b` by merging its expectations, or its sums, and comparing inside."""
    left, right = goal.operands
    parts, remainder = _linear_parts(polynomial(sub(right, left)), op, over, powers)
    for atom in context.named.intersection(parts) if context.mode.reach else ():
        remainder = plus(remainder, times(parts.pop(atom), {((atom, 1),): Fraction(1)}))
    return merging(goal, {atom: to_term(part) for atom, part in parts.items()}, to_term(remainder), context)


def _shared_out(rest: Term, n: Term, context: Context) -> tuple[Term, list[Theorem]] | None:
    """What each of `n` terms is given of a constant, and why `n` such shares do not exceed it."""
    share = to_term(times(polynomial(rest), reciprocal(polynomial(n)) or {}))
    if rest is ZERO or polynomial(mul(share, n)) == polynomial(rest):
        return share, []
    if positive := context.side(lt(ZERO, n)):
        return div(rest, n), [positive]
    groups = collect(polynomial(rest), partial(is_, n))
    spare = context.side(le(ZERO, to_term(groups.get((), {}))))
    return (to_term(groups.get(((n, 1),), {})), [spare]) if spare else None


def merging(
    goal: Term, coefficients: Mapping[Term, Term], rest: Term, context: Context, *known: Theorem
) -> Theorem | None:
    """Prove a comparison whose margin is a combination of like expectations, or like sums, and a constant."""
    if not coefficients or (context.mode.reach and not context.named.isdisjoint(coefficients)):
        return None
    (left, right), atoms, extra = goal.operands, list(coefficients), list(known)
    op, over = atoms[0].op, atoms[0].operands[0]
    if op == "sum":
        if not (shared := _shared_out(rest, over, context)):
            return None
        rest, extra = shared[0], extra + shared[1]
    facts = combination(op, over, [(coefficients[atom], atom.operands[1]) for atom in atoms], rest, context)
    if not facts:
        return None
    merged = facts[-1].conclusion.operands[0].operands[1]
    x, _ = context.fixing(atoms[0].operands[1], goal)
    # The author's own arrangement of the terms is kept where it can be, for citations to match.
    inner = goal.head(_at_point(left, atoms, x), _at_point(right, atoms, x))
    if polynomial(sub(*reversed(inner.operands))) != polynomial(merged(x)):
        inner = goal.head(ZERO, merged(x))
    wanted = goal.head(ZERO, merged(x))
    if op == "E":
        claims = [almost_surely(over, x, claim) for claim in (inner, wanted)]
    else:
        claims = [forall(x, implies(in_range(x, ONE, over), claim)) for claim in (inner, wanted)]
    proof = replace(context, named=context.named.union(atoms)).prove(claims[0])
    bare = Context(context.search, variables=context.variables)
    proof = proof and bare.knowing(proof).side(claims[1])
    name, place = f"{op}_{'zero' if goal.op == 'eq' else 'nonneg'}", {"D" if op == "E" else "n": over}
    sign = context.by_lemma(name, proof, *facts, f=merged, **place) if proof else []
    if not sign:
        return None
    used = [facts[-1], sign[-1], *extra]
    arithmetic = context.search.arithmetic
    return arithmetic.by_algebra(goal, used) or arithmetic.prove(
        goal, used, [f.conclusion for f in used], True
    )


def exchanged(atom: Term, op: str, law: Term, context: Context) -> Term | None:
    """An expectation or a sum, written with an `op` over `law` that stands inside it on the outside."""
    over, f = atom.operands
    x, inner = context.fixing(f, atom, law)
    y, parts = None, []
    for monomial, coefficient in polynomial(f(x)).items():
        for factor, _ in monomial:
            is_own = factor.op == op and factor.operands[0] is law
            found = factor if is_own else exchanged(factor, op, law, inner) if factor.op in LINEAR else None
            if found:
                y = y or inner.fixing(found.operands[1], atom)[0]
                others = to_term(times({monomial: coefficient}, {((factor, -1),): Fraction(1)}))
                parts.append(found.operands[1](y) if others is ONE else mul(others, found.operands[1](y)))
                break
        else:
            if op == "sum":
                return None
            parts.append(to_term({monomial: coefficient}))
    return y and call(op, law, lam(y, atom.head(over, lam(x, total(parts)))))


def exchange(atom: Term, other: Term, context: Context) -> Theorem | None:
    """`atom = other`, where the two differ in the order of their two outer binders."""
    (over, _), (law, outer) = atom.operands, other.operands
    y, inner = context.fixing(outer, atom)
    x, _ = inner.fixing(outer(y).operands[1], atom)
    body = outer(y).operands[1](x)
    if atom.op != other.op:
        swap = context.concluding("E_sum", D=over, n=law, f=lambdas([y, x], body))
    elif atom.op == "E":
        swap = context.concluding("fubini", P=over, Q=law, f=lambdas([x, y], body))
    else:
        swap = context.concluding("sum_exchange", n=over, d=law, u=lambdas([x, y], body))
    if swap is None or swap.conclusion.operands[0] is atom:
        return swap
    same = equate(atom, swap.conclusion.operands[0], context)
    return same and derived.transitivity(same, swap)


def below_supremum(goal: Term, context: Context) -> Theorem | None:
    """Prove `c * sup f + r <= b`, for `c >= 0`, by proving it of every value of `f`."""
    left, right = goal.operands
    difference = polynomial(sub(left, right))
    suprema = [atom for monomial in difference for atom, _ in monomial if atom.op == "sup"]
    for atom in dict.fromkeys(suprema):
        groups = collect(difference, partial(is_, atom))
        c, r = to_term(groups.pop(((atom, 1),), {})), to_term(groups.pop((), {}))
        if groups or not (sign := context.side(le(ZERO, c))):
            continue
        A, f = atom.operands
        y, inner = context.fixing(f, goal)
        inside = inner.assuming(A(y))
        proof = inside.prove_from(inner, le(_at_point(left, [atom], y), _at_point(right, [atom], y)))
        if proof:
            each = rules.generalise(
                y, rules.discharge(A(y), rules.smt([proof], le(add(mul(c, f(y)), r), ZERO)))
            )
            if bound := context.by_lemma("sup_affine", each, sign, A=A, f=f, c=c, r=r):
                return rules.smt(bound[-1:], goal)
    return None
