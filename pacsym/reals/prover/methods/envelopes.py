"""Replace logarithms and exponentials by their Pade and Taylor bounds, each proved when it is needed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import islice, product
from math import factorial
from typing import NamedTuple

from flint import fmpq, fmpq_poly

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, add, div, eq, exp, inv, le, log, mul, neg, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, substitute, var
from pacsym.logic import derived
from pacsym.logic.notation import power, total

from ..algebra.identities import fraction
from ..algebra.ratios import Algebra
from ..inference import infer
from ..problems import Move, Problem, Sequent, sequent
from ..shapes import (
    INEQUALITIES,
    TRANSCENDENTAL,
    distinct,
    is_nested,
    margin,
    positive,
    quotient,
    scaled,
    transcendentals,
)
from .hypotheses import still_true

_t, _v = var("t", REAL), var("v", REAL)
_ORDERS = (1, 2, 3, 4)


def _convergent(order: int) -> tuple[fmpq_poly, fmpq_poly]:
    """A convergent of the continued fraction for `log t`, which exceeds it for all `t > 0`."""
    z, one = fmpq_poly([-1, 1]), fmpq_poly([1])
    before, last = (0 * one, one), (z, one)
    for k in range(2, 2 * order):
        step = (k // 2) ** 2 * z
        before, last = last, (k * last[0] + step * before[0], k * last[1] + step * before[1])
    return last


def _quotient(top: Sequence[fmpq], bottom: Sequence[fmpq]) -> Term:
    """A rational function of `t`, from its coefficients."""
    a, b = (
        total(scaled(fraction(c), power(_t, k) if k else ONE) for k, c in enumerate(cs) if c)
        for cs in (top, bottom)
    )
    return quotient(a, b)


@cache
def _envelope(op: str, order: int, from_below: bool) -> Sequent:
    """A bound on `log t` or `exp t` whose error has order `2 * order`."""
    if op == "log":
        top, bottom = (part.coeffs() for part in _convergent(order))
        lower = _quotient([-c for c in reversed(top)], [fmpq(0), *reversed(bottom)])  # by log t = -log(1 / t)
        return sequent(
            [positive(_t)], le(lower, log(_t)) if from_below else le(log(_t), _quotient(top, bottom))
        )
    taylor = total([ONE, *(scaled(Fraction(1, factorial(k)), power(_t, k)) for k in range(1, 2 * order))])
    mirror = substitute(taylor, {_t: neg(_t)})
    return (
        sequent([], le(taylor, exp(_t)))
        if from_below
        else sequent([positive(mirror)], le(exp(_t), inv(mirror)))
    )


@cache
def _tangent(op: str, from_below: bool) -> Sequent | None:
    """A bound on `log t` or `exp t` that is exact at `t = v`."""
    if op == "exp":
        return sequent([], le(mul(exp(_v), add(ONE, sub(_t, _v))), exp(_t))) if from_below else None
    lower, upper = add(log(_v), sub(ONE, div(_v, _t))), add(log(_v), sub(div(_t, _v), ONE))
    return sequent([positive(_t), positive(_v)], le(lower, log(_t)) if from_below else le(log(_t), upper))


class _Use(NamedTuple):
    atom: Term
    envelope: Sequent
    at: dict[Var, Term]
    weight: Term  # how much of the envelope's margin the term contains


def coefficient(algebra: Algebra, f: Term, atom: Term) -> tuple[int, Term]:
    """The sign and the coefficient of an atom in which `f` is linear. Sign 0 if there is none."""
    top, bottom = algebra.value(f)
    coefficients = algebra.coefficients(top, atom)
    if len(coefficients) != 2 or atom in algebra.atoms(bottom):
        return 0, ZERO
    weight = algebra.written(algebra.ratio(coefficients[1], bottom))
    return algebra.sample.sign(weight), weight


def _lower_bound(
    algebra: Algebra, f: Term, plan: Mapping[Term, int | Term]
) -> tuple[Term, list[_Use]] | None:
    """A lower bound on `f`. The plan gives each atom to remove an order, or an atom to be tangent at."""
    uses = []
    for atom, how in plan.items():
        (sign, weight), at = coefficient(algebra, f, atom), {_t: atom.operands[0]}
        if isinstance(how, int):
            envelope: Sequent | None = _envelope(atom.op, how, sign > 0)
        else:
            envelope, at[_v] = _tangent(atom.op, sign > 0), how.operands[0]
        if (
            not sign
            or not envelope
            or any(algebra.sample.refutes(substitute(h, at)) for h in envelope.hypotheses)
        ):
            return None
        uses.append(_Use(atom, envelope, at, scaled(sign, weight)))
        f = algebra.simplify(sub(f, mul(uses[-1].weight, margin(substitute(envelope.goal, at)))))
    return f, uses


def _move(
    algebra: Algebra, f: Term, bound: Term, uses: list[_Use], goal: Sequent, finish: Callable[..., Theorem]
) -> Move:
    """`finish` gets a theorem for `goal`, and |- bound <= f."""
    envelopes = list(dict.fromkeys(use.envelope for use in uses))

    def join(theorem: Theorem, *proved: Theorem) -> Theorem:
        whole, below = bound, infer([], le(bound, bound), bound)
        for _, envelope, at, weight in uses:
            known = rules.instantiate(proved[envelopes.index(envelope)], at)
            larger = add(whole, mul(weight, margin(known.conclusion)))
            premises = [below, known, rules.assume(positive(weight, strict=False))]
            whole, below = (
                larger,
                infer(premises, le(bound, larger), bound, whole, weight, *known.conclusion.operands),
            )
        return finish(theorem, infer([below, algebra.equal(f, whole)], le(bound, f), f, bound, whole))

    named = [piece for use in uses for piece in (" and ", use.atom)][1:]
    laws = [piece for envelope in envelopes for piece in (" and ", envelope.goal)][1:]
    pivots = [piece for v in distinct(u.at[_v] for u in uses if _v in u.at) for piece in (" or ", eq(_v, v))][
        1:
    ]
    headings = [(), *(("To see that ", envelope.goal) for envelope in envelopes)]
    says = ("Bound ", *named, ", using ", *laws, *([" with ", *pivots] if pivots else []), ".")
    return Move([goal, *envelopes], join, says, headings)


def _outermost(algebra: Algebra, f: Term) -> list[Term]:
    atoms = [atom for atom in algebra.atoms(algebra.value(f).top) if atom.op in TRANSCENDENTAL and atom.free]
    return sorted(atoms, key=lambda atom: -atom.size)


def by_first_plan(
    problem: Problem, algebra: Algebra, plans: Iterable[Mapping[Term, int | Term]]
) -> Move | None:
    """Bound the atoms by the first plan that leaves a true goal."""
    f = problem.margin
    for plan in plans:
        found = _lower_bound(algebra, f, plan)
        if found and not problem.sample.refutes(weaker := problem.likewise(found[0])):
            return _move(algebra, f, *found, problem.asking(weaker), partial(_chained, problem, found[0]))
    return None


def _chained(problem: Problem, bound: Term, *premises: Theorem) -> Theorem:
    return infer(premises, problem.goal, *problem.goal.operands, bound)


def _algebra(problem: Problem) -> Algebra | None:
    usable = problem.goal.op in INEQUALITIES and problem.sample.size and transcendentals(problem.goal)
    return problem.algebra or problem.as_written if usable else None


def in_goal(problem: Problem) -> Iterator[Move]:
    """All atoms at once if that can work, and otherwise one."""
    if not (algebra := _algebra(problem)):
        return
    atoms, cost = _outermost(algebra, problem.margin), 1 + (len(problem.goal.free) == 1)
    for chosen in [atoms, *([atom] for atom in atoms[:4] if len(atoms) > 1)] if atoms else ():
        orders = _ORDERS if chosen is atoms else _ORDERS[:2]
        if move := by_first_plan(problem, algebra, (dict.fromkeys(chosen, order) for order in orders)):
            move.cost, cost = cost + (chosen is not atoms), cost + 1
            yield move


def tangents(problem: Problem) -> Iterator[Move]:
    """Jensen's and the log-sum inequality: bound the atoms of one sign by tangents at those of the other."""
    if not (algebra := _algebra(problem)) or len(transcendentals(problem.goal)) < 2:
        return
    f = problem.margin
    weights = {atom: coefficient(algebra, f, atom) for atom in _outermost(algebra, f)}
    for op, sign in (("log", 1), ("log", -1), ("exp", 1)):
        kin = [atom for atom in weights if atom.op == op]
        bounded, pivots = ([atom for atom in kin if weights[atom][0] == side] for side in (sign, -sign))
        if not 0 < len(pivots) <= 2 or not len(pivots) <= len(bounded) <= 6:
            continue
        plans = [dict(zip(bounded, choice, strict=True)) for choice in product(pivots, repeat=len(bounded))]

        def cancels(plan: dict[Term, Term], pivot: Term) -> bool:
            group = [pivot, *(atom for atom in plan if plan[atom] is pivot)]
            return problem.sample.vanishes(total(weights[atom][1] for atom in group))

        if move := by_first_plan(
            problem, algebra, (plan for plan in plans if all(cancels(plan, p) for p in pivots))
        ):
            single = len(problem.goal.free) == 1  # Derivatives do better, short of `log log`.
            move.cost = int(not any(map(is_nested, pivots)) if single else len(pivots) == len(bounded))
            yield move


def in_hypotheses(problem: Problem) -> Iterator[Move]:
    """Make a hypothesis algebraic, where the goal is so already."""
    if transcendentals(problem.goal) or not problem.sample.size:
        return
    for h in problem.hypotheses:
        if h.op in INEQUALITIES and h.free & problem.goal.free and transcendentals(h):
            if still_true(problem, problem.without(h)):
                continue
            atoms = _outermost(problem.as_written, margin(h))
            moves = (_weakened(problem, h, dict.fromkeys(atoms, order)) for order in _ORDERS[:3] if atoms)
            yield from islice(filter(None, moves), 1)


def _weakened(problem: Problem, h: Term, plan: Mapping[Term, int | Term]) -> Move | None:
    algebra, f = problem.as_written, neg(margin(h))
    found = _lower_bound(algebra, f, plan)
    if not found or not still_true(
        problem, hypotheses := problem.without(h, weaker := h.head(found[0], ZERO))
    ):
        return None

    def finish(theorem: Theorem, below: Theorem) -> Theorem:
        return derived.cut(theorem, [infer([below, rules.assume(h)], weaker, *weaker.operands, *h.operands)])

    move = _move(algebra, f, *found, sequent(hypotheses, problem.goal), finish)
    move.cost = int(any(map(is_nested, plan)))  # One bound goes inside another.
    return move
