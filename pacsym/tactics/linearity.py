"""Linearity of expectations and sums: splitting one into many, and merging many into one."""

from collections.abc import Sequence
from functools import partial
from operator import is_

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, add, div, eq, forall, implies, le, lt, mul, sub
from pacsym.kernel.memory import memo
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Term, Var, lam, var
from pacsym.logic import derived
from pacsym.logic.notation import almost_surely, fresh_for, heads, in_range
from pacsym.logic.polynomials import Polynomial, collect, collect_in, monomial_term, plus, polynomial, to_term

from .context import Context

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
        scaled = step[-1].conclusion.operands[1].operands[0]
        facts = [*step[:-1], derived.transitivity(step[-1], derived.congruence(add(scaled), facts[-1]))]
    return facts


@memo
def ring_identity(left: Term, right: Term) -> Theorem | None:
    """Two functions are equal if they are the same polynomial."""
    x = fresh_for(left, right.free)
    try:
        return rules.extensionality(x, rules.smt([], eq(left(x), right(x))))
    except Refused:
        return None


def monomials(function: Term) -> tuple[list[tuple[Term, Term]], Term]:
    """A function as a linear combination of monomials in its argument, and a constant."""
    x = var("%m", function.sort.args[0])
    groups = collect_in(polynomial(function(x)), x)
    rest = to_term(groups.pop((), {}))
    return [
        (to_term(coefficient), lam(x, monomial_term(monomial))) for monomial, coefficient in groups.items()
    ], rest


def split(atom: Term, context: Context) -> Theorem | None:
    """An expectation or a sum in terms of those of its monomials."""
    over, function = atom.operands
    parts, rest = monomials(function)
    if len(parts) > MAX_PARTS or any(part is function for _, part in parts):
        return None
    facts = combination(atom.op, over, parts, rest, context)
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
    if not parts:  # They cancel.
        return None
    atoms, rest, extra = list(parts), to_term(remainder), []
    if op == "sum" and remainder:
        if not (positive := context.side(lt(ZERO, over))):
            return None
        rest, extra = div(rest, over), [positive]
    scaled = [(to_term(parts[atom]), atom.operands[1]) for atom in atoms]
    facts = combination(op, over, scaled, rest, context)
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
    proof = context.prove(claims[0])
    bare = Context(context.search, variables=context.variables)
    proof = proof and bare.knowing(proof).side(claims[1])
    name, place = f"{op}_{'zero' if goal.op == 'eq' else 'nonneg'}", {"D" if op == "E" else "n": over}
    sign = context.by_lemma(name, proof, *facts, f=merged, **place) if proof else []
    return (
        context.search.arithmetic.prove(
            goal, [facts[-1], sign[-1], *extra], [sign[-1].conclusion, facts[-1].conclusion], True
        )
        if sign
        else None
    )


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
