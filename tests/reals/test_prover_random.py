"""Seeded random terms. The kernel guards against wrong proofs; these look for lost ones and crashes."""

import random
from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest

from pacsym.kernel import balls, rules
from pacsym.kernel.formulas import ONE, ZERO, add, div, eq, exp, le, log, lt, mul, sqrt, sub
from pacsym.kernel.sorts import REAL, Refused
from pacsym.kernel.terms import num, substitute, var
from pacsym.reals.prover import Budget, prove
from pacsym.reals.prover.algebra.expansion import Expansion
from pacsym.reals.prover.sampling import draw

x, y = var("x", REAL), var("y", REAL)
HYPOTHESES = [lt(ZERO, x), lt(ZERO, y), le(y, num(3))]


def positive_term(dice, depth):
    if depth == 0:
        return dice.choice([x, x, y, num(Fraction(dice.randint(1, 6), dice.randint(1, 3)))])
    a, b = positive_term(dice, depth - 1), positive_term(dice, dice.randrange(depth))
    return dice.choice([add(a, b), mul(a, b), div(a, b), sqrt(a), log(add(ONE, a)), exp(sub(log(a), b))])


def attempt(goal, lemmas, work):
    return prove(goal, [*map(rules.assume, HYPOTHESES)], lemmas, Budget(work, seconds=600))


def test_an_identity_among_the_hypotheses_costs_no_samples_and_an_equation_is_still_solved():
    identity, equation = eq(exp(log(add(ONE, x))), add(ONE, x)), eq(exp(x), add(x, num(2)))
    with np.errstate(all="ignore"):
        free = draw([lt(ZERO, x), identity], [x], Budget()).estimate(x)[0]
        fixed = draw([lt(ZERO, x), identity, equation], [x], Budget()).estimate(x)[0]
    assert len(set(free)) > 100 and len(fixed) and fixed == pytest.approx(1.1461932206)


@pytest.mark.parametrize("seed", range(25))
def test_a_term_is_proved_equal_to_its_expansion(real_lemmas, seed):
    term = log(positive_term(random.Random(seed), 3))
    with np.errstate(all="ignore"):
        expanded = Expansion(draw(HYPOTHESES, [x, y], Budget()), real_lemmas).simplify(term)
    assert attempt(eq(term, expanded), real_lemmas, 2000)
    assert not attempt(eq(term, add(expanded, num(Fraction(1, 10**30)))), real_lemmas, 50)


@pytest.mark.parametrize("seed", range(25))
def test_what_is_proved_holds_at_exact_points(real_lemmas, seed):
    dice = random.Random(seed)
    a, b = positive_term(dice, 2), positive_term(dice, 2)
    for small, large in ((a, b), (b, a), (a, add(mul(a, a), b))):
        if attempt(le(small, large), real_lemmas, 120):
            for _ in range(5):
                point = {
                    x: num(Fraction(2) ** dice.randint(-6, 6)),
                    y: num(Fraction(dice.randint(1, 30), 10)),
                }
                with suppress(Refused):
                    assert balls.enclose(substitute(sub(large, small), point), {}, 200)[1] >= 0
