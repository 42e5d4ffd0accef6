"""Case splits, and forms of goal that reduce to inequalities."""

from collections.abc import Iterator
from dataclasses import replace as changed
from functools import partial

from pacsym.kernel import rules
from pacsym.kernel.formulas import FALSE, ZERO, eq, le, lt, ne
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.logic import derived
from pacsym.logic.notation import ordered

from ..inference import infer
from ..problems import Move, Problem, sequent
from ..shapes import (
    INEQUALITIES,
    applications,
    is_comparison,
    line,
    margin,
    opposite,
    parts,
    transcendentals,
    variables,
)
from .hypotheses import still_true


def conditionals(problem: Problem) -> Iterator[Move]:
    """Decide each `if`: first those that a hypothesis decides, then the goal's, the innermost first."""
    found = [part for formula in problem.formulas for part in ordered(parts(formula)) if part.op == "if"]
    if not found:
        return
    found.sort(key=lambda conditional: conditional.operands[0] not in problem.hypotheses)
    test, *values = found[0].operands
    cases = (test, opposite(test))
    equations = [partial(_branch, found[0], case, value) for case, value in zip(cases, values, strict=True)]
    branches = [
        problem.rewriting(found[0], value, equation)
        for value, equation in zip(values, equations, strict=True)
    ]
    for case, branch in zip(cases, branches, strict=True):
        if case in problem.hypotheses:
            yield branch
            return
    split = problem.cases(test)

    def join(*theorems: Theorem) -> Theorem:
        return split.join(*(branch.join(theorem) for branch, theorem in zip(branches, theorems, strict=True)))

    goals = [
        sequent([*b.goals[0].hypotheses, case], b.goals[0].goal)
        for b, case in zip(branches, cases, strict=True)
    ]
    yield changed(split, goals=goals, join=join, final=True)


def _branch(conditional: Term, case: Term, value: Term) -> Theorem:
    """case |- conditional = value."""
    return infer([rules.assume(case)], eq(conditional, value), *conditional.operands[1:])


def _either(problem: Problem, hypothesis: Term, cases: tuple[Term, ...]) -> Move:
    def join(*theorems: Theorem) -> Theorem:
        branches = [rules.discharge(case, theorem) for case, theorem in zip(cases, theorems, strict=True)]
        return infer([rules.assume(hypothesis), *branches], problem.goal, problem.goal)

    goals = [sequent(problem.without(hypothesis, case), problem.goal) for case in cases]
    return Move(goals, join, headings=[("If ", case) for case in cases], final=True)


def disjunctions(problem: Problem) -> Iterator[Move]:
    """Split a disjunction, or a `!=` that is linear. One that is not is seldom needed."""
    for h in problem.hypotheses:
        if h.op == "or":
            yield _either(problem, h, h.operands)
            return
    for h in problem.hypotheses:
        if h.op == "not" and is_comparison(equation := h.operands[0]) and equation.free & problem.goal.free:
            split = _either(problem, h, (lt(*equation.operands), lt(*equation.operands[::-1])))
            slopes = [line(margin(equation), x) for x in variables(h)]
            linear = all(slope and not slope[0].free for slope in slopes)
            yield split if linear else changed(split, cost=2, final=False)


def equalities(problem: Problem) -> Iterator[Move]:
    """`a = b` by algebra or by two inequalities, and `a != b` by one."""
    goal, sample = problem.goal, problem.sample
    if goal.op == "eq" and is_comparison(goal):
        a, b = goal.operands
        if problem.expanded.value(problem.margin).top.is_zero():
            yield Move([], lambda: problem.expanded.equal(a, b))
        goals = [problem.asking(le(a, b)), problem.asking(le(b, a))]
        yield Move(goals, lambda *both: infer(both, goal, a, b), final=True)
    elif goal.op == "not" and is_comparison(equation := goal.operands[0]):
        a, b = equation.operands
        if a.op == "mul" and b is ZERO:
            goals = [problem.asking(ne(factor, ZERO)) for factor in a.operands]
            yield Move(goals, lambda *both: infer(both, goal, *a.operands), final=True)
        elif sign := sample.sign(margin(equation)):
            yield Move([problem.asking(lt(a, b) if sign > 0 else lt(b, a))], lambda t: infer([t], goal, a, b))
        yield Move(
            [problem.asking(FALSE, equation)], lambda theorem: derived.refute(equation, theorem), cost=1
        )


def contradictions(problem: Problem) -> Iterator[Move]:
    """Disprove one hypothesis: from the others if they leave no point, or else from the goal's failure."""
    candidates = [h for h in reversed(problem.hypotheses) if h.op in ("eq", *INEQUALITIES)]
    if not problem.sample.size:
        yield from (problem.denying(h, cost=0 if applications(h) else 1) for h in candidates)
    if problem.goal is not FALSE:
        hard = [h for h in candidates if transcendentals(h) and h.free & problem.goal.free]
        needed = (h for h in hard if not still_true(problem, problem.without(h)))
        yield from (problem.denying(h, opposite(problem.goal), cost=2) for h in needed)
