"""Simpler hypotheses. They are only guessed here: the search proves those that get used."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import islice

from pacsym.kernel import rules
from pacsym.kernel.formulas import ZERO, add, eq, le, lt, ne, sub
from pacsym.kernel.terms import Num, Term, Var

from ..algebra.expansion import Expansion
from ..algebra.roots import roots
from ..problems import Move, Problem, same, sequent
from ..shapes import (
    INEQUALITIES,
    applications,
    is_comparison,
    line,
    margin,
    parts,
    positive,
    scaled,
    transcendentals,
    variables,
)

_MAX_PAIRS = 9
_FEW_TIES = 0.02  # A strict goal that is tight at more of the points than this share is false there.


def still_true(problem: Problem, hypotheses: Sequence[Term]) -> bool:
    """Whether the goal looks defined and true under these hypotheses alone."""
    sample, goal = problem.sample_of(hypotheses), problem.goal
    arguments = [] if applications(goal, ("if",)) else applications(goal, ("log", "sqrt"))
    conditions = [positive(atom.operands[0], strict=False) for atom in arguments]
    clear = problem.strict and not problem.sample.zeros(problem.margin).any()
    if clear and sample.zeros(problem.margin).sum() > _FEW_TIES * sample.size:
        return False
    return sample.size > 0 and not any(map(sample.refutes, [*conditions, goal]))


def lost_signs(problem: Problem, hypotheses: Sequence[Term], formula: Term) -> list[Term]:
    """The signs that give the formula a value, where these hypotheses no longer ensure them."""
    found: list[Term] = []
    for atom in () if applications(formula, ("if",)) else applications(formula, ("log", "inv")):
        (inside,) = atom.operands
        sign = problem.sample.strict_sign(inside) if inside.free else 0
        if sign and problem.sample_of([*hypotheses, *found], formula).strict_sign(inside) != sign:
            found.append(positive(scaled(sign, inside)))
    return found


def projection(problem: Problem) -> Iterator[Move]:
    """Eliminate the variables that the goal does not mention, by pairing their bounds."""
    hypotheses, exact = list(problem.hypotheses), True
    for x in problem.variables:
        if x not in problem.goal.free and problem.sample.size:
            own = [h for h in hypotheses if x in h.free]
            paired, complete = _paired(problem, own, x)
            fewer = [h for h in hypotheses if x not in h.free] + paired
            if complete or still_true(problem, fewer):
                hypotheses, exact = fewer, exact and complete
    if hypotheses != list(problem.hypotheses) and problem.goal not in hypotheses:
        plain = [h for h in hypotheses if h in problem.hypotheses or not applications(h)]
        hypotheses = [h for h in hypotheses if h in plain or problem.sample_of(plain, *hypotheses).refutes(h)]
        hypotheses += lost_signs(problem, hypotheses, problem.goal)
        yield Move([sequent(hypotheses, problem.goal)], same, final=exact)


def _paired(problem: Problem, hypotheses: list[Term], x: Var) -> tuple[list[Term], bool]:
    """Each lower bound on `x` against each upper bound, and whether that loses nothing."""
    sides: dict[int, list[tuple[Term, Term]]] = {1: [], -1: [], 0: []}
    signs = []
    for h in hypotheses:
        found = line(margin(h), x) if h.op in INEQUALITIES else None
        side, bound = (problem.sample.strict_sign(found[0]), found[1]) if found else (0, x)
        sides[side].append((h, bound))
        signs += [positive(scaled(side, found[0]))] if found and side and found[0].free else []
    if len(sides[1]) * len(sides[-1]) > _MAX_PAIRS:
        return [], False
    pairs = [(le if g.op == h.op == "le" else lt)(a, b) for g, a in sides[1] for h, b in sides[-1]]
    others = [h for h in problem.hypotheses if x not in h.free]
    pairs += [sign for sign in signs if problem.sample_of(others, sign).refutes(sign)]
    return [pair for pair in pairs if pair.free and pair.operands[0] is not pair.operands[1]], not sides[0]


def weakening(problem: Problem) -> Iterator[Move]:
    """Drop what the goal does not need: hypotheses that cause case splits, or bring in exp and log."""
    plain = [h for h in problem.hypotheses if not any(part.op in ("or", "if", "pow") for part in parts(h))]
    algebraic = plain if transcendentals(problem.goal) else [h for h in plain if not transcendentals(h)]
    for fewer in (algebraic, plain):
        if len(fewer) < len(problem.hypotheses) and still_true(problem, fewer):
            yield Move([sequent(fewer, problem.goal)], same)
            return


def equations(problem: Problem) -> Iterator[Move]:
    """Solve an equation for a variable. An inequality that can hold only with equality is one too."""
    for h in problem.hypotheses:
        if h.op == "le" and problem.sample.vanishes(margin(h)):
            slopes = [line(margin(h), x) for x in variables(h)]
            if any(slope and isinstance(slope[0], Num) for slope in slopes):
                yield Move([sequent(problem.without(h, eq(*h.operands)), problem.goal)], same)
                break
    for h in problem.hypotheses:
        if h.op == "eq" and is_comparison(h):
            solved = [(x, *found) for x in variables(h) if (found := line(margin(h), x))]
            for x, slope, root in solved:
                if problem.sample_of(problem.without(h), h).strict_sign(slope):
                    yield problem.substitution(h, x, root, partial(rules.assume, eq(x, root)))
                    return
            yield from islice(_branches(problem, h), 1)
            for _, slope, _ in solved[:1]:
                if all(case not in problem.hypotheses for case in (eq(slope, ZERO), ne(slope, ZERO))):
                    yield problem.cases(eq(slope, ZERO), 1)


def _branches(problem: Problem, equation: Term) -> Iterator[Move]:
    """Solve `y^2 = t` or `log y = t` for `y`. Where the hypotheses allow two roots, tell them apart."""
    sample, algebra = problem.sample, Expansion(problem.sample, problem.lemmas)
    for x in (
        sorted(variables(equation), key=lambda x: _occurrences(x, problem.formulas)) if sample.size else ()
    ):
        found = [root for root in roots(algebra, margin(equation), x) if sample.zeros(sub(x, root)).any()]
        if whole := [root for root in found if sample.vanishes(sub(x, root))]:
            goal, back = problem.rewritten(x, whole[0], problem.without(equation))
            value = problem.asking(eq(x, whole[0]))
            yield Move(
                [value, goal], lambda v, t, back=back: back(t, v), ("Here ", value.goal, "."), [None, ()]
            )
        elif len(found) == 2:
            yield problem.cases(le(algebra.simplify(scaled(Fraction(1, 2), add(*found))), x), 1)


def _occurrences(x: Var, formulas: Sequence[Term]) -> int:
    return sum(x in part.free for formula in formulas for part in parts(formula))


def solved_bounds(problem: Problem) -> Iterator[Move]:
    """Turn `x^2 <= 1` or `log x >= 1` into bounds on `x`, or split a region that has several pieces."""
    sample = problem.sample
    for h in problem.hypotheses:
        if not sample.size or not is_comparison(h) or len(names := variables(h)) != 1:
            continue
        if line(margin(h), x := names[0]):
            continue
        places = roots(Expansion(sample, problem.lemmas), margin(h), x)
        below = lt if h.op == "lt" else le
        for place in places:
            if not sample.sign(sub(x, place)) and sample.signs(sub(x, place)).any():
                yield problem.cases(le(x, place))
                return
        bounds = [below(place, x) if sample.sign(sub(x, place)) > 0 else below(x, place) for place in places]
        if bounds and x in problem.goal.free and still_true(problem, problem.without(h, *bounds)):
            yield Move([sequent(problem.without(h, *bounds), problem.goal)], same)
            return
