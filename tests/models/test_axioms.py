"""The axioms hold on random models, and near misses of them do not."""

from pathlib import Path

import mpmath
import pytest

from pacsym.kernel.formulas import not_
from pacsym.language.modules import AXIOM_FILES, Loader
from pacsym.logic.notation import conjuncts
from pacsym.models import check, refute
from pacsym.models.numbers import digits
from pacsym.models.reading import Reading

LOADER = Loader()
AXIOMS, GAUSSIAN = ({r.name: r for r in LOADER.load(path).results} for path in AXIOM_FILES)


@pytest.mark.parametrize("name", AXIOMS)
def test_every_part_of_an_axiom_is_exercised_and_holds(name):
    axiom = AXIOMS[name]
    for part in conjuncts(axiom.claim):
        result = check(axiom.premises, part, models=20)
        assert result.disagreement is None
        assert result.models >= 10, result.why
        assert check(axiom.premises, not_(part), models=20).models == 0
    assert refute(axiom.premises, axiom.claim, tries=60) is None


BROKEN = [
    ("int_ring", "int(a * b)", "int(a * b / 2)"),
    ("int_discrete", "given a : int, a > 0", "given a > 0"),
    ("archimedes", "k <= x < k + 1", "k < x and x - 1 < k"),
    ("sum_rec", "+ f(n + 1)", "+ f(n)"),
    ("prod_rec", "f(i) = 1 and", "f(i) = 0 and"),
    ("sup_upper", "<= b), A(x)", "<= b)"),
    ("sup_least", ", exists y: A(y)", ""),
    ("sup_least", "show sup[y in A] f(y) <= b", "show sup[y in A] f(y) < b"),
    ("inverse", "given x != 0", "given x : real"),
    ("exponential", "exp(x) * exp(y)", "exp(x) + exp(y)"),
    ("exponential", "1 + x <= exp(x)", "1 + x < exp(x)"),
    ("logarithm", "given x > 0", "given x >= 0"),
    ("square_root", "sqrt(x) >= 0", "sqrt(x) > 0"),
    ("E_const", "] c = c", "] c = 0"),
    ("E_linear", "= a * E[x ~ D] f(x)", "= E[x ~ D] f(x)"),
    ("E_mono", "a.s. x ~ D: f(x) <= g(x)", "exists x: f(x) <= g(x)"),
    ("jensen", "given mu convex on C, ", "given "),
    ("jensen", "v(x)) <= E[x ~ D] mu", "v(x)) >= E[x ~ D] mu"),
    ("E_point", "f(x) = f(a)", "f(x) < f(a)"),
    ("E_coin", "p * f(true) + (1 - p) * f(false)", "p * f(false) + (1 - p) * f(true)"),
    ("E_bind", "= E[x ~ P] E[y ~ K(x)] f(y)", "= sup[x] E[y ~ K(x)] f(y)"),
    ("process_rec", "bind(K(n + 1, S)", "bind(K(n, S)"),

    ("join_swap", "show join(P, Q, g) =", "given a : X\n  show join(point(a), Q, g) ="),
    ("tilt_density", ", E[x ~ P] rho(x) = 1", ""),
    ("KL_density", "show KL(Q, P) = E[x ~ Q]", "show KL(Q, P) = E[x ~ P]"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "right", "wrong"), BROKEN)
def test_a_broken_axiom_is_caught(name, right, wrong):
    text = AXIOM_FILES[0].read_text(encoding="utf-8")
    start = text.index(f"axiom {name} ")
    block = text[start:].split("\n\n")[0]
    assert right in block
    edited = text[:start] + block.replace(right, wrong)
    broken = Loader().load(Path(AXIOM_FILES[0]), edited + "\n").results[-1]
    assert refute(broken.premises, broken.claim, tries=600)


def test_a_wrong_recursion_for_samples_is_caught(refuted):
    statement = """
        given D : dist X, n : nat, n >= 1, f : X -> real
        show E[S ~ D^(n + 1)] sum[i = 1..n] i * f(S(i))^2 * f(S(n)) =
          E[S ~ D^n] E[z ~ D] sum[i = 1..n] i * f(S[n + 1 := z](i))^2 * f(S(n))
    """
    assert refuted(statement, tries=50) is None
    assert refuted(statement.replace("n + 1 :=", "n :="))


def test_a_law_that_reads_the_wrong_point_of_the_past_is_caught(refuted):
    statement = """
        given L : Z -> dist Z, D : dist Z, f : Z -> real, n : nat, n >= 1
        let K(t, S) = if t = 1 then D else L(S(t - 1))
        show E[S ~ process(K, n + 1)] f(S(n + 1)) = E[S ~ process(K, n)] E[z ~ L(S(n))] f(z)
    """
    assert refuted(statement, tries=50) is None
    assert refuted(statement.replace("L(S(n))", "L(S(1))"))


# `normal` has no finite model. Its axioms' own terms are integrated against the Gaussian density instead.

MP = digits(15).library
PROBES = [lambda x: 1, lambda x: x, lambda x: x**3 + x**2, MP.cos, lambda x: MP.exp(x / 2)]


def _function(term, env):
    reading = Reading({}, digits(15), 10**6)
    return lambda x: reading.value(term, env).at(x, reading)


def _gaussian_mean(function):
    return MP.quad(lambda x: function(x) * MP.npdf(x), [-14, -4, 0, 4, 14], method="gauss-legendre")


@pytest.mark.parametrize("a", [-1, 2])
def test_the_shifted_gaussian_has_the_stated_density(a):
    axiom = GAUSSIAN["normal_shift"]
    shifted, base, density = axiom.claim.operands
    assert (axiom.claim.op, shifted.op, shifted.operands[0].op, base.op) == (
        "density",
        "map",
        "normal",
        "normal",
    )
    env = {axiom.variables[0]: a}
    shift, rho = _function(shifted.operands[1], env), _function(density, env)
    for probe in PROBES:
        left = _gaussian_mean(lambda x, probe=probe: probe(shift(x)))
        assert mpmath.almosteq(left, _gaussian_mean(lambda x, probe=probe: rho(x) * probe(x)), 1e-12, 1e-12)


def test_the_gaussian_is_symmetric():
    image, base = GAUSSIAN["normal_symmetric"].claim.operands
    assert (image.op, image.operands[0].op, base.op) == ("map", "normal", "normal")
    flip = _function(image.operands[1], {})
    for probe in PROBES:
        left = _gaussian_mean(lambda x, probe=probe: probe(flip(x)))
        assert mpmath.almosteq(left, _gaussian_mean(probe), 1e-12, 1e-12)


def test_gaussian_statements_are_reported_as_not_exercised():
    assert set(GAUSSIAN) == {"normal_shift", "normal_symmetric"}
    for axiom in GAUSSIAN.values():
        result = check(axiom.premises, axiom.claim)
        assert result.models == 0 and "normal" in result.why
