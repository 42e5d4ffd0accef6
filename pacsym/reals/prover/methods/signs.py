"""From any inequality to the sign of one irreducible polynomial in the atoms."""

from collections.abc import Iterator
from functools import reduce

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, lt, mul, ne, neg
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Num, Term, num
from pacsym.logic.notation import power, product

from ..algebra.ratios import Algebra, multiplied
from ..inference import cite, infer
from ..problems import Move, Problem
from ..shapes import INEQUALITIES, applications, positive, transcendentals
from ..wording import balanced, if_short


def products(problem: Problem) -> Iterator[Move]:
    """The sign of a product, a reciprocal or a root, from the signs of its parts."""
    goal = problem.goal
    if goal.op not in INEQUALITIES or goal.operands[0] is not ZERO:
        return
    term = problem.margin
    if term.op == "sqrt":
        (x,) = term.operands
        law = cite(problem.lemmas, "square_root", x=x)
        yield Move([problem.asking(problem.likewise(x))], lambda t: infer([law, t], goal, x), final=True)
    if term.op == "inv":
        (x,) = term.operands
        law = cite(problem.lemmas, "inverse", x=x)
        yield Move([problem.asking(positive(x))], lambda t: infer([law, t], goal, x), final=True)
    if term.op != "mul":
        return
    a, b = term.operands
    if a is b:
        goals = [problem.asking(ne(a, ZERO))] if problem.strict else []
        yield Move(goals, lambda *nonzero: infer(nonzero, goal, a), final=True)
    elif not any(problem.sample.refutes(positive(part, strict=False)) for part in (a, b)):
        goals = [problem.asking(problem.likewise(part)) for part in (a, b)]
        yield Move(goals, lambda *both: infer(both, goal, a, b), final=True)
    elif not isinstance(a, Num) and problem.sample.sign(a) >= 0:
        yield _by_sign(problem, a, b)


def _by_sign(problem: Problem, a: Term, b: Term) -> Move:
    cases = positive(a), lt(a, ZERO)

    def join(*theorems: Theorem) -> Theorem:
        premises = [rules.discharge(case, theorem) for case, theorem in zip(cases, theorems, strict=True)]
        return infer([*premises, *[rules.assume(ne(a, ZERO))] * problem.strict], problem.goal, a, b)

    goals = [
        problem.asking(problem.likewise(part), case) for part, case in zip((b, neg(b)), cases, strict=True)
    ]
    return Move(goals, join, headings=[("If ", balanced(case)) for case in cases], final=True)


def normal_forms(problem: Problem) -> Iterator[Move]:
    """Clear denominators and factor: with the functional equations, and failing that without them."""
    if problem.goal.op not in INEQUALITIES or not problem.sample.size or problem.algebra is problem.expanded:
        return
    # A root of something intricate is better squared away whole than taken apart.
    intricate = any(transcendentals(root) for root in applications(problem.goal, ("sqrt",)))
    expanded = _factored(problem, problem.expanded)
    if intricate and expanded.goals:
        expanded.cost = int(
            bool(problem.algebra) or _factored(problem, problem.as_written).goals != expanded.goals
        )
    yield expanded
    if problem.algebra is None and (plain := _factored(problem, problem.as_written)).goals != expanded.goals:
        plain.cost = 1 - expanded.cost
        yield plain


def _factored(problem: Problem, algebra: Algebra) -> Move:
    f = problem.margin
    number, factors = algebra.factors(algebra.value(f))
    if number == 0:
        sides = problem.goal.operands
        return Move([], lambda: infer([algebra.equal(f, ZERO)], problem.goal, *sides), final=True)
    bottom = multiplied(factors, -1)
    clear = all(factor.signed or factor.exponent % 2 == 0 for factor in factors if factor.exponent < 0)
    odd = [factor for factor in factors if factor.exponent > 0 and factor.exponent % 2]
    split = len(odd) - 1 if all(factor.signed for factor in odd) else 0
    terms = [factor.term for factor in odd[split:]] or [ONE]
    if number < 0:
        terms[-1] = algebra.simplify(neg(terms[-1]))
    main = reduce(lambda rest, term: mul(term, rest), reversed(terms))
    squares = [power(factor.term, factor.exponent // 2 * 2) for factor in factors if factor.exponent > 1]
    easy = product([*(factor.term for factor in odd[:split]), *squares])
    goal = problem.likewise(main if clear else mul(bottom, main))

    def join(theorem: Theorem) -> Theorem:
        conditions = [positive(bottom) if clear else ne(bottom, ZERO)] if bottom is not ONE else []
        conditions += [problem.likewise(easy)] if easy is not ONE else []
        equation = algebra.equal(mul(f, bottom), mul(num(abs(number)), mul(easy, main)))
        premises = [equation, theorem, *map(rules.assume, conditions)]
        sides = problem.goal.operands
        if ZERO not in sides:
            return infer([infer(premises, problem.likewise(f), f, bottom, easy, main)], problem.goal, *sides)
        return infer(premises, problem.goal, *sides, bottom, easy, main)

    says = if_short("This comes down to ", balanced(goal), ".")
    if bottom is ONE and easy is ONE:
        verb, factor = ("Divide by ", abs(number)) if abs(number) > 1 else ("Multiply by ", 1 / abs(number))
        says = () if factor == 1 else (verb, num(factor), ".")
    elif not says:
        says = ("Clear denominators, and cancel the positive factors.",)
    return Move([problem.asking(goal)], join, says, minor=True)
