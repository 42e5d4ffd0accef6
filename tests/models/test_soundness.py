"""True statements that sampling, rounding or junk would seem to refute, each beside a false neighbour."""

import math
from random import Random

import pytest
from flint import arb, ctx, fmpq, fmpz

from pacsym.models.exact import EXACT, ball
from pacsym.models.numbers import digits
from pacsym.models.values import Unknown

TRUE = {
    "a witness that is never sampled": "given x > 0\nshow exists y: y^2 = x + 7/13",
    "a counterexample that is never sampled": "show not (for all x: x^2 != 2)",
    "an assumption that only samples satisfy": "given c : real, for all x: x^2 != 2 or c = 5\nshow c = 5",
    "an assumption about all integers": "given c : real, for all k in nat: k <= c\nshow false",
    "a bound on a growing function": "given f : real -> real, f bounded\nshow not (for all x: f(x) = x)",
    "a table's exceptions": """
        given f : real -> real, for all x: f(x) <= 1
        show f(1) + f(2) + f(3) + f(7) <= 4""",
    "a supremum between the samples": """
        given f : H -> real, a, b : H, a != b
        show sup[Q] (Pr[h ~ Q](h = a) * (1 - Pr[h ~ Q](h = a)^2)) >= 0.38""",
    "a supremum that is not attained": "show sup[x in (0, 1)] x >= 1",
    "an exact tie": "given x > 0\nshow log(x^2) <= 2 * log(x) and exp(log(x)) >= x and sqrt(x) * sqrt(x) = x",
    "a gap below machine precision": "given x : real\nshow exp(x) < exp(x) + 1e-40 and log(1 + 1e-30) > 0",
    "a point of mass zero": """
        given D : dist X, f : X -> real, a.s. x ~ D: f(x) > 0
        show E[x ~ D] (f(x) / f(x)) = 1""",
    "a guarded quotient": "given x : real\nshow x != 0 => x / x = 1",
    "entries beyond a sample": """
        given D : dist X, a, b : X, a != b
        show Pr[S ~ D^1](S(2) = a) = 1""",
    "convex only on its set": """
        given mu : (real, real) -> real, mu convex on [0, 1] x [0, 1], t in [0, 1]
        show mu(t, t) <= t * mu(1, 1) + (1 - t) * mu(0, 0)""",
    "convex on the grid alone": """
        given c : real, ((q, p) -> if q = 1/7 then c else 0) convex on [0, 1] x [0, 1]
        show c = 0""",
    "bounded differences": """
        given D : dist Z, F : sample Z -> real, c : real, S, T : sample Z
        given for all U, i in 1..2, z: |F(U) - F(U[i := z])| <= c
        show |F(S) - F(S[1 := T(1)][2 := T(2)])| <= 2 * c""",
    "a hypothesis about all functions": """
        given P, Q : dist X, a : X, for all f: E[x ~ P] (f(x) + 0) = E[x ~ Q] f(x)
        show Pr[x ~ P](x = a) = Pr[x ~ Q](x = a)""",
}  # fmt: skip

FALSE = {
    "bounded differences": TRUE["bounded differences"].replace("2 * c", "c"),
    "a table's exceptions": TRUE["a table's exceptions"].replace("<= 4", "<= 3"),
    "a bounded function": "given f : X -> real, f bounded, x : X\nshow f(x) <= 1",
    "a strict tie": "given x > 1\nshow log(x^2) < 2 * log(x)",
    "an equation with an irrational solution": "given x > 1, y = log(x)\nshow y >= 1",
    "a normalised weight": "given P : dist X, w : X -> real, E[x ~ P] w(x) = 1\nshow E[x ~ P] w(x)^2 <= 1",
    "an existential over a finite range": "given n : nat\nshow exists k in 0..n: k^2 = n",
    "an existential over all samples": "given F : sample Z -> real\nshow exists S: F(S) >= 0",
    "a finite class of functions": """
        given D : dist Z, G : (Z -> real) -> prop, (exists g: G(g)), for all g in G, z: 0 <= g(z) <= 1
        show E[z ~ D] sup[g in G] g(z) <= sup[g in G] E[z ~ D] g(z)""",
    "a sequence of priors": """
        given Q : dist H, P : real -> dist H, for all j in nat: finite KL(Q, P(j))
        show KL(Q, P(1)) <= KL(Q, P(2))""",
    "a real random variable": "given D : dist real\nshow E[x ~ D] x^2 <= (E[x ~ D] x)^2",
    "a convex function on the line": """
        given D : dist X, u : X -> [0, 1], f : real -> real, f convex on [0, 1]
        show E[x ~ D] f(u(x)) <= f(E[x ~ D] u(x))""",
}  # fmt: skip


@pytest.mark.parametrize("name", TRUE)
def test_is_not_refuted(refuted, checked, name):
    assert refuted(TRUE[name], tries=150) is None
    assert checked(TRUE[name]).disagreement is None


@pytest.mark.parametrize("name", FALSE)
def test_is_refuted(refuted, name):
    found = refuted(FALSE[name])
    assert found and found.kind == "false"


@pytest.mark.parametrize(
    ("statement", "subterm"),
    [
        ("given x >= 0\nshow x / x = 1", "1 / x"),
        ("given x : real\nshow 0 * log(x^2) = 0", "log(x^2)"),
        ("given x : real\nshow log(x) > 0 => x > 1", "log(x)"),
        ("given q in [0, 1], p in [0, 1]\nshow kl(q, p) >= 0", "kl(q, p)"),
        ("given Q, P : dist H\nshow KL(Q, P) >= 0", "KL(Q, P)"),
        ("given D : dist X, f : X -> [0, 1]\nshow E[x ~ D] log(f(x)) <= 0", "log(f(x))"),
        ("given A : X -> prop, f : X -> [0, 1]\nshow sup[x in A] f(x) <= 1", "sup["),
    ],
)
def test_junk_is_reported_as_undefined_and_named(refuted, statement, subterm):
    found = refuted(statement, tries=200)
    assert found.kind == "undefined" and subterm in found.description.partition(": ")[2]


def _expression(random, depth):
    """A function that computes one random number in any arithmetic."""
    if not depth:
        leaf = fmpq(random.randint(-6, 6), random.randint(1, 4))
        return lambda numbers: leaf
    op = random.choice(["add", "sub", "mul", "exp", "log", "sqrt", "inv"])
    a, b = _expression(random, depth - 1), _expression(random, random.randrange(depth))
    if op in ("add", "sub", "mul"):
        return lambda numbers: getattr(numbers, op)(a(numbers), b(numbers))
    return lambda numbers: numbers.function(op, x) if numbers.order(x := a(numbers), 0) > 0 else x


def test_exact_arithmetic_agrees_with_mpmath():
    random, reference, decided = Random(0), digits(120), 0
    with ctx.workprec(256):
        for _ in range(1500):
            a, b = _expression(random, 4), _expression(random, 2)
            try:
                order, value, expected = EXACT.order(a(EXACT), b(EXACT)), a(EXACT), a(reference)
            except Unknown:
                continue
            decided += 1
            assert order == reference.order(expected, b(reference))
            if abs(ball(value)) < 1e100:
                assert float(ball(value)) == pytest.approx(float(expected))
    assert decided > 1400


def test_flint_behaves_as_the_evaluators_assume():
    assert all(hash(fmpq(n)) == hash(n) for n in (-1, 0, 2, 2**70))
    number = 12 * (2**61 - 1) * (2**89 - 1)
    assert math.prod(int(base) ** count for base, count in fmpz(number).factor_smooth(15)) == number
    assert not arb(1).union(arb.nan()).is_finite() and not arb(0, 1).sqrt().is_finite()
