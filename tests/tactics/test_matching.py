"""Matching does a bounded amount of work, and prefers what an author would mean."""

from pacsym.kernel.formulas import add, exp, log, mul
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import var
from pacsym.logic.notation import product
from pacsym.tactics.clauses import SCHEMATIC
from pacsym.tactics.matching import Matcher

X, UNKNOWN = var("x", REAL), var(SCHEMATIC + "u", REAL)
PATTERN = product([*[X] * 12, exp(UNKNOWN)])


def test_equal_factors_are_not_tried_in_every_order():
    matcher = Matcher()
    assert matcher.matches(PATTERN, product([log(X), *[X] * 12]), flaws=0) == []
    assert matcher.work() <= 100


def test_equal_factors_still_match():
    match = Matcher().matches(PATTERN, product([exp(X), *[X] * 12]), flaws=0)[0]
    assert match.values == {UNKNOWN.name: X}


def test_to_cancel_a_function_that_the_term_lacks_is_a_flaw():
    pattern = add(UNKNOWN, log(X))
    assert Matcher().matches(pattern, mul(X, X), flaws=0) == []
    assert Matcher().matches(pattern, add(mul(X, X), log(X)), flaws=0)
