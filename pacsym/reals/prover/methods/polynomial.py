"""The end of most branches: z3, with true facts about the atoms."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from pacsym.kernel import balls, rules
from pacsym.kernel.formulas import ONE, PI, ZERO
from pacsym.kernel.rules import Theorem
from pacsym.kernel.solver import Answer, Effort
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Num, Term
from pacsym.logic.notation import subterms
from pacsym.sentences import Pieces

from ..inference import QUERY_SECONDS, cite, infer
from ..problems import Move, Problem
from ..shapes import (
    FUNCTIONS,
    HIGH_DEGREE,
    INEQUALITIES,
    TRANSCENDENTAL,
    applications,
    degree,
    distinct,
    is_comparison,
    parts,
    transcendentals,
)
from ..wording import balanced, if_short

QUICK, THOROUGH = 40_000, 600_000
_RLIMIT_PER_WORK = 2500
_MAX_BITS = 700
_LEMMAS = {"inv": "inverse", "sqrt": "square_root", "exp": "exp_pos"}


def ask(
    problem: Problem, premises: Sequence[Theorem], goal: Term, work: int, strategy: str = "nlsat"
) -> Theorem | Answer:
    budget = problem.context.budget
    budget.spend(2)
    answer = rules.decide(premises, goal, Effort(strategy, work, min(QUERY_SECONDS, budget.seconds_left)))
    if answer is Answer.UNKNOWN:
        budget.spend(10 + work // _RLIMIT_PER_WORK)
    return answer


def _basic_facts(problem: Problem, formulas: Sequence[Term]) -> Iterator[Theorem]:
    """The value of each constant, the sign of each function, and what defines roots and quotients."""
    # A numeral with many digits may be that close to a constant.
    digits = [part.value.denominator.bit_length() for part in subterms(*formulas) if isinstance(part, Num)]
    bits = min(max([40, *(size + 20 for size in digits)]), _MAX_BITS)
    for atom in subterms(*formulas):
        if atom.op not in FUNCTIONS and atom is not PI:
            continue
        with suppress(Refused):
            if not atom.free and atom.op != "inv":
                yield rules.ball(atom, {}, bits)
        with suppress(Refused):
            if atom.op in _LEMMAS:
                yield _unconditional(problem, cite(problem.lemmas, _LEMMAS[atom.op], x=atom.operands[0]))
            if atom.free and atom.op == "exp":
                yield cite(problem.lemmas, "exp_zero")
                yield cite(problem.lemmas, "exp_mono", x=atom.operands[0], y=ZERO)
            if atom.free and atom.op == "log":
                yield cite(problem.lemmas, "log_one")
                yield cite(problem.lemmas, "log_mono", x=atom.operands[0], y=ONE)


def _unconditional(problem: Problem, fact: Theorem) -> Theorem:
    """Leave a condition that is beyond z3 to the search, as a side condition."""
    if fact.conclusion.op != "implies" or not transcendentals(condition := fact.conclusion.operands[0]):
        return fact
    if condition is problem.goal or not problem.sample.size or problem.sample.refutes(condition):
        return fact
    return rules.modus_ponens(fact, rules.assume(condition))


def _hopeless(problem: Problem, premises: Sequence[Theorem]) -> bool:
    """Whether the goal fails, and the premises hold, for some wrong values of exp and log."""
    sample, random = problem.sample, np.random.default_rng(0)
    wrong = {}
    for atom in distinct(atom for formula in problem.formulas for atom in transcendentals(formula)):
        value, error = sample.estimate(atom)
        factor = np.exp(random.normal(size=sample.size) * 10 ** random.uniform(-2, 0.5, sample.size))
        wrong[atom] = (
            (value**factor, error / value * value**factor)
            if atom.op == "exp"
            else (value * factor, error * factor)
        )
    if not wrong:
        return False
    sample = sample.moved(wrong)
    failing = sample.holds(problem.goal, wanted=False, ties=False)
    for premise in premises:
        if not failing.any():
            break
        failing &= sample.holds(premise.conclusion)
    return bool(failing.any())


def _is_long(term: Term) -> bool:
    """z3 can take minutes over such a numeral."""
    return (
        isinstance(term, Num)
        and term.value.numerator.bit_length() + term.value.denominator.bit_length() > 1500
    )


def _attempts(problem: Problem, premises: list[Theorem], says: Pieces, cost: int) -> Iterator[Move]:
    """A quick query, and later a thorough one. z3 remembers a definite answer."""
    if _hopeless(problem, premises):
        return
    answers: list[Theorem | Answer] = []
    cost += 2 * any(_is_long(part) for formula in problem.formulas for part in parts(formula))
    cost += 2 * (degree(problem.goal) > HIGH_DEGREE and len(problem.goal.free) > 1)

    def attempt(work: int, strategy: str) -> Theorem:
        if Answer.SAT not in answers:
            answers.append(ask(problem, premises, problem.goal, work, strategy))
        return rules.required(answers[-1])

    yield Move([], lambda: attempt(QUICK, "nlsat"), says, cost=cost)
    yield Move([], lambda: attempt(QUICK // 2, "core"), says, cost=cost + 1)
    yield Move([], lambda: attempt(THOROUGH, "nlsat"), says, cost=cost + 3)


def _is_unwieldy(problem: Problem) -> bool:
    """Whether to simplify the goal before z3 sees it."""
    goal, known = problem.goal, {atom for h in problem.hypotheses for atom in applications(h)}
    if goal.size <= 20 or not is_comparison(goal) or not problem.sample.size:
        return False
    return any(atom.free and atom not in known for atom in applications(goal)) and not problem.algebra


def arithmetic(problem: Problem) -> Iterator[Move]:
    """Try the hypotheses that bring in no new function, then no new exp or log, and then all."""
    circles = [
        tuple(h for h in problem.hypotheses if set(atoms(h)).issubset(atoms(problem.goal)))
        for atoms in (applications, transcendentals)
    ]
    for hypotheses in dict.fromkeys([*circles, problem.hypotheses]):
        facts = {fact.conclusion: fact for fact in _basic_facts(problem, [problem.goal, *hypotheses])}
        premises = [*map(rules.assume, hypotheses), *facts.values()]
        yield from _attempts(problem, premises, (), int(_is_unwieldy(problem)))


def known_facts(problem: Problem) -> Iterator[Move]:
    """Add monotonicity, tangents, the functional equations and the gaps between integers."""
    formulas = problem.formulas
    analytic = any(map(transcendentals, formulas))
    if analytic or any(formula.op == "int" for formula in formulas):
        facts = problem.context.facts.about(formulas)
        problem.context.budget.spend(0.15 * len(facts))
        values = [fact for fact in _basic_facts(problem, formulas) if not fact.conclusion.free]
        says = ("By the tangents, monotonicity and laws of exp and log, ", balanced(problem.goal), ".")
        premises = [*map(rules.assume, problem.hypotheses), *facts, *values]
        yield from _attempts(problem, premises, says if analytic else (), 1)


def constants(problem: Problem) -> Iterator[Move]:
    """Compare two numbers in ball arithmetic."""
    goal = problem.goal
    if goal.op in INEQUALITIES and not goal.free and applications(goal, (*TRANSCENDENTAL, "sqrt", "pi")):
        bits = next((bits for bits in (64, 512, 4096) if _is_positive(problem.margin, bits)), 0)
        if bits:
            says = ("By ball arithmetic, ", *(if_short(balanced(goal)) or ("this holds",)), ".")
            yield Move([], lambda: infer([rules.ball(problem.margin, {}, bits)], goal, *goal.operands), says)


def _is_positive(term: Term, bits: int) -> bool:
    with suppress(Refused):
        return balls.enclose(term, {}, bits)[0] > 0
    return False
