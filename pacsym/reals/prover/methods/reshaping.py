"""Apply an increasing function to both sides: the logarithm, the exponential or the square."""

import math
from collections.abc import Iterator

from pacsym.kernel import rules
from pacsym.kernel.formulas import exp, log, mul, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.logic.notation import power

from ..algebra.expansion import Expansion
from ..algebra.identities import fraction
from ..algebra.ratios import Algebra
from ..inference import cite, infer
from ..problems import Move, Problem
from ..shapes import (
    INEQUALITIES,
    applications,
    is_nested,
    line,
    margin,
    positive,
    scaled,
    transcendentals,
    variables,
)
from ..wording import balanced, if_short

_MAX_POWER = 8  # that exponentiating may bring in


def _sides(problem: Problem, algebra: Algebra, atom: Term) -> tuple[Term, Term] | None:
    """`small <= large` for a goal with just two powers of the atom, where `large` is nonnegative."""
    low, *between, high = algebra.coefficients(algebra.value(problem.margin).top, atom)
    if not all(c.is_zero() for c in between):
        return None
    with_atom = high * algebra.value(power(atom, len(between) + 1)).top
    for large, other in ((with_atom, low), (low, with_atom)):
        if problem.sample.sign(algebra.term(large)) > 0:
            return algebra.term(-other), algebra.term(large)
    return None


def _compared(
    problem: Problem, sides: tuple[Term, Term], images: tuple[Term, Term], law: str, says: str
) -> Move:
    """Compare the images of the sides where the smaller side is positive."""
    (small, large), goal = sides, problem.goal.head(*images)
    case = positive(small, strict=law == "log_mono" or not problem.strict)
    always = not problem.sample.refutes(case)

    def join(theorem: Theorem) -> Theorem:
        premises = [rules.discharge(case, theorem), problem.expanded.equal(problem.margin, sub(large, small))]
        if law:
            premises += [cite(problem.lemmas, law, x=small, y=large)]
        premises += [rules.assume(positive(large, strict=bool(law)))]
        return infer(premises, problem.goal, problem.margin, small, large)

    shown = problem.goal.head(small, large)
    where = () if shown is balanced(problem.goal) else if_short(" in ", shown)
    guard = () if always else (", where the smaller side is positive",)
    idle = always and not law and transcendentals(case)
    return Move([problem.asking(goal, *([] if idle else [case]))], join, (says, *where, *guard, "."))


def _is_familiar(problem: Problem, goal: Term) -> bool:
    """Whether some hypothesis has all the exponentials and logarithms of this goal."""
    if not (known := [h for h in problem.hypotheses if h.op in INEQUALITIES and transcendentals(h)]):
        return False
    algebra = Expansion(problem.sample, problem.lemmas)
    own, *theirs = (set(transcendentals(algebra.simplify(margin(formula)))) for formula in (goal, *known))
    return any(own <= atoms for atoms in theirs)


def logarithms(problem: Problem) -> Iterator[Move]:
    algebra = problem.algebra
    if algebra is not problem.expanded:
        return
    atoms = [
        atom
        for atom in algebra.atoms(algebra.value(problem.margin).top)
        if atom.op == "exp" and atom.free == (atom.free or problem.goal.free)
    ]
    seen: list[tuple[Term, Term]] = []
    for atom in sorted(atoms, key=lambda atom: -atom.size):
        sides = _sides(problem, algebra, atom)
        if sides and sides not in seen and problem.sample.sign(sides[0]) >= 0:
            move = _compared(problem, sides, (log(sides[0]), log(sides[1])), "log_mono", "Take logarithms")
            straight = all(line(atom.operands[0], x) for x in variables(atom))
            move.cost = len(seen) + (1 + (len(variables(atom)) == 1) if straight else 0)
            move.cost *= not _is_familiar(problem, move.goals[0].goal)
            seen.append(sides)
            yield move


def exponentials(problem: Problem) -> Iterator[Move]:
    """Remove the outermost logarithm, and with it all whose coefficients are multiples of its own."""
    algebra = problem.algebra
    if algebra is not problem.expanded:
        return
    f = algebra.value(problem.margin).top
    logs = [atom for atom in algebra.atoms(f) if atom.op == "log" and atom.free]
    if not logs or any(len(algebra.coefficients(f, atom)) != 2 for atom in logs):
        return
    outer = max(logs, key=lambda atom: (len(transcendentals(atom)), atom.size))
    nested, lead = is_nested(outer), algebra.coefficients(f, outer)[1]
    ratios = [algebra.ratio(algebra.coefficients(f, atom)[1], lead) for atom in logs]
    multiples = [fraction(a.leading_coefficient()) for a, b in ratios if a.is_constant() and b.is_one()]
    scale = math.lcm(*(multiple.denominator for multiple in multiples))
    sign = problem.sample.strict_sign(algebra.term(lead))
    if not sign or len(multiples) < len(logs) or scale * max(map(abs, multiples)) > _MAX_POWER:
        return
    unit = algebra.term(sign * lead / scale)
    rest = algebra.coefficients(f, outer)[0]
    other = algebra.written(algebra.ratio(-rest * scale, lead))
    small, large = (other, scaled(scale, outer))[::sign]
    goal = problem.goal.head(exp(small), exp(large))
    left = transcendentals(Expansion(problem.sample, problem.lemmas).simplify(sub(exp(large), exp(small))))
    clean = not any(atom.op == "exp" and atom not in transcendentals(problem.goal) for atom in left)

    def join(theorem: Theorem) -> Theorem:
        law = cite(problem.lemmas, "exp_mono", x=small, y=large)
        equation = algebra.equal(problem.margin, mul(unit, sub(large, small)))
        premises = [theorem, law, equation, rules.assume(positive(unit))]
        return infer(premises, problem.goal, problem.margin, unit, small, large)

    if clean or nested:
        yield Move(
            [problem.asking(goal)],
            join,
            ("Exponentiate both sides.",),
            cost=int(not clean and not _is_familiar(problem, goal)),
        )


def squares(problem: Problem) -> Iterator[Move]:
    if not (algebra := problem.algebra):
        return
    polynomial = algebra.value(problem.margin).top
    found = [atom for atom in algebra.atoms(polynomial) if atom.op == "sqrt" and atom.free]
    alone = not any(atom.free and atom.op != "sqrt" for atom in applications(problem.goal, ("exp", "log")))
    for position, atom in enumerate(sorted(found, key=lambda atom: -atom.size)[:2]):
        cost = position + (0 if alone or len(applications(atom, ("exp", "log"))) else 2)
        if sides := _sides(problem, algebra, atom):
            move = _compared(
                problem,
                sides,
                (mul(sides[0], sides[0]), mul(sides[1], sides[1])),
                "",
                "Square both sides",
            )
            move.cost = cost
            yield move
        elif len(coefficients := algebra.coefficients(polynomial, atom)) == 2:
            yield problem.cases(positive(algebra.term(coefficients[1]), strict=False), cost + 1)
