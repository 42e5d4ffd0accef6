"""Every high-probability theorem of the library gives a number, or says truly why not."""

from fractions import Fraction
from random import Random

import mpmath
import numpy as np
import pytest
from mpmath import log, mpf, sqrt

import pacsym
from pacsym.bounds.catalog import NamedBound
from pacsym.bounds.certify.evaluation import INPUTS, evaluate, parameters, read_inputs, takes
from pacsym.inequalities import library
from pacsym.learning.statements import R
from pacsym.learning.theorems import NoBound, statement_of
from pacsym.logic.notation import conjuncts

USUAL = {"n": 2000, "risk": "0.1", "kl": "0.5", "delta": "0.05"}


def theorems():
    results = library.sources().everything()
    return [
        r for r in results if r.kind == "theorem" and r.show.nodes[0].kind in ("with_probability", "jointly")
    ]


def is_true(reason, result):
    claim, variables = conjuncts(result.conclusion)[-1], {v.name: v for v in result.variables}
    if "left arbitrary" in reason:
        return variables[reason.split("`")[1]].sort.kind == "function"
    if "one sample" in reason:
        return result.show.nodes[0].kind == "jointly"
    if "independent draws" in reason:
        return claim.operands[0].op != "iid"
    return "quantity of the distribution" in reason and variables["D"] not in claim.operands[2].free


def some_value(bound):
    """At the first values, of a seeded few, that meet its hypotheses."""
    random, usual = Random(0), {name: Fraction(USUAL[name]) for name in INPUTS if takes(bound, name)}
    for _ in range(3000):
        own = {name: Fraction(random.choice((0, 1, 2, 4, 8)), 4) for name in parameters(bound.statement)}
        own |= {name: 0 * x for name, x in usual.items() if name in ("risk", "kl") and random.random() < 0.3}
        try:
            return evaluate(bound, read_inputs(bound, usual | own), 6).risk
        except pacsym.InputError:
            continue


def test_the_whole_library():
    valued = set()
    for result in theorems():
        try:
            bound = NamedBound(result, statement_of(result))
        except NoBound as reason:
            assert is_true(str(reason), result), result.name
            continue
        assert R in bound.statement.goal.free and some_value(bound) is not None, result.name
        valued.add(result.name)
    assert {
        "flatness",
        "vc_bound",
        "rademacher_bound",
        "margin_bound",
        "pac_bayes_bernstein",
        "split_kl",
    } < valued


def upper(q, c):
    def excess(p):
        return q * log(q / p) + (1 - q) * log((1 - q) / (1 - p)) - c

    return mpmath.findroot(
        excess, (q, 1 - mpf(10) ** -30), solver="bisect", maxsteps=200, tol=1e-60, verify=False
    )


def binomial(n, k, delta):
    def excess(p):
        return sum(mpmath.binomial(n, j) * p**j * (1 - p) ** (n - j) for j in range(k + 1)) - delta

    return mpmath.findroot(excess, (0, 1), solver="bisect", maxsteps=100, verify=False)


def cost(n, kl, delta, times=2):
    return (kl + log(times * sqrt(n) / delta)) / n


def flatness(n, risk, kl, delta, flat, c, h):
    return risk + c * flat + 2 * (1 + 16 * h**2 * c) / (h**4 * c * n) * (3 * kl + log(1 / delta) + 5)


FORMULAS = {
    "tandem_kl": lambda n, risk, kl, delta: 4 * upper(risk, cost(n, 2 * kl, delta)),
    "vote_kl": lambda n, risk, kl, delta: 2 * upper(risk, cost(n, kl, delta)),
    "test_set_bound": lambda n, risk, delta: binomial(int(n), int(mpmath.nint(n * risk)), delta),
    "test_set_kl": lambda n, risk, delta: upper(risk, log(1 / delta) / n),
    "flatness": flatness,
    "rademacher_bound": lambda n, risk, delta, Rad_S: risk + Rad_S + 3 * sqrt(log(2 / delta) / (2 * n)),
    "rademacher_margin": lambda n, risk, delta, gamma, trace: (
        risk / gamma + 4 * sqrt(trace) / (n * gamma) + 3 * sqrt(log(2 / delta) / (2 * n))
    ),
    "pac_bayes_bernstein": lambda n, risk, kl, delta, V, rate: (
        risk + (mpmath.e - 2) * rate * V + (kl + log(2 / delta)) / (rate * n)
    ),
    "split_kl": lambda n, kl, delta, above, below, mu: (
        mu
        + (2 - mu) * upper(above, cost(n, kl, delta, 4))
        - (mu + 1) * (1 - upper(1 - below, cost(n, kl, delta, 4)))
    ),
}


@pytest.mark.parametrize("name", FORMULAS)
def test_a_number_is_never_below_the_truth_and_is_close(name):
    formula, random = FORMULAS[name], Random(name)
    for _ in range(3):
        n = random.randrange(500, 3000)
        code = formula.__code__
        values = {
            key: Fraction(random.randrange(10, 40), 100) for key in code.co_varnames[: code.co_argcount]
        }
        values |= {"n": Fraction(n)} | (
            {"risk": Fraction(random.randrange(1, 40), n)} if "risk" in values else {}
        )
        own = {key.replace("rate", "lambda"): x for key, x in values.items() if key not in INPUTS}
        own |= {"a": -1, "b": 2} if name == "split_kl" else {}
        found = pacsym.bound(
            name, **{key: x for key, x in values.items() if key in INPUTS}, set=own, digits=12
        )
        with mpmath.workdps(40):
            truth = formula(**{key: mpf(x.numerator) / x.denominator for key, x in values.items()})
            assert 0 <= mpf(found.bound) - truth < 1e-9


def test_known_values():
    assert pacsym.bound("vote_kl", **USUAL).bound == "0.257856"
    assert pacsym.bound("vc_bound", n=10000, risk=0.05, delta=0.05, set={"h": 10}).bound == "0.317878"


@pytest.mark.parametrize(
    "name, change, message",
    [
        ("flatness", {"set": {"c": 1, "h": 0.5}}, "needs flat"),
        ("flatness", {"set": {"c": 1, "h": 0.5, "flat": -1}}, "flat >= 0"),
        ("vc_bound", {"set": {"h": 10}}, "would ignore `kl`"),
        ("split_kl", {}, "would ignore `risk`"),
        ("tandem_kl", {"set": {"T": 0.1}}, "no parameter `T`"),
        ("tandem_kl", {"set": {"t": 0.1}}, "given twice"),
        ("test_set_bound", {"kl": None, "risk": "0.00001"}, "int"),
        ("germain", {}, "`mu` is left arbitrary"),
        ("maurer", {"solve": "n", "target": 0.2}, "only n can be solved for"),
        ("maurer", {"n": None, "solve": "n", "target": 0.1}, "does not reach"),
    ],
)
def test_what_is_missing_or_idle_is_named(name, change, message):
    with pytest.raises(pacsym.InputError, match=message):
        pacsym.bound(name, **USUAL | change)


def test_the_least_size_is_the_least():
    given = {"risk": 0.02, "kl": 0.5, "delta": 0.05}
    n = pacsym.bound("tandem_kl", **given, solve="n", target=0.15).to_json()["n"]
    before, at = (float(pacsym.bound("tandem_kl", n=size, **given, digits=15)) for size in (n - 1, n))
    assert at <= 0.15 < before
    counted = pacsym.bound("test_set_bound", risk="1/20", delta=0.05, solve="n", target=0.1)
    assert counted.n % 20 == 0 and float(counted) <= 0.1


def test_a_bound_on_an_unbounded_loss_may_exceed_one():
    found = pacsym.bound("pac_bayes_subgaussian", **USUAL | {"risk": 7}, set={"lambda": 100, "sigma": 1})
    assert 7 < float(found) < 7.1 and not found.says_nothing


def test_an_authors_own_kl_upper_is_not_the_librarys(theory):
    path = theory(
        "define kl_upper(q, c) = 1\ntheorem own\n  show EVENT risk(Q) <= kl_upper(empirical(S, Q), 0)\n"
    )
    with pytest.raises(pacsym.InputError, match="not the library's"):
        pacsym.bound(path, **USUAL)


def test_a_vote_from_arrays():
    losses, weights = np.random.default_rng(0).random((5, 400)) < 0.1, np.array([0.1, 0.2, 0.3, 0.4, 0])
    share, kl = weights @ losses, sum(w * np.log(5 * w) for w in weights if w)
    assert 0 <= pacsym.discrete_kl(3 * weights) - kl + 1e-15 < 1e-12
    for order, name in enumerate(("vote_kl", "tandem_kl"), 1):
        expected = pacsym.bound(name, n=400, risk=float(np.mean(share**order)), kl=float(kl), delta=0.05)
        assert pacsym.vote_bound(losses, weights, delta=0.05, order=order).bound == expected.bound
    for wrong, message in ((losses.T, "shape"), (losses / 2, "0 or 1")):
        with pytest.raises(pacsym.InputError, match=message):
            pacsym.vote_bound(wrong, weights, delta=0.05)
    with pytest.raises(pacsym.InputError, match="infinite"):
        pacsym.discrete_kl([1, 1], [1, 0])


def test_a_certificate_as_a_paragraph(run):
    arguments = "bound vc_bound --n 10000 --risk 0.05 --delta 0.05 --set h=10 --latex"
    status, text, _ = run(*arguments.split())
    assert status == 0 and "\\pac" not in text
    for part in (
        r"\texttt{vc\_bound}",
        "$h = 10$",
        r"R \le 0.317878",
        "spent as $0.05$",
        "It remains to ensure",
    ):
        assert part in text


def test_bounds_on_other_things_get_values_and_no_verdict():
    found = pacsym.compare("tandem_kl", "vote_kl", n=2000, kl=0.5, set={"t": 0.02})
    assert [value.bound for value in found.values.values()] == ["0.142852", "0.257856"]
    assert found.verdict is None
