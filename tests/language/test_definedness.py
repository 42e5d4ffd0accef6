import pytest

from pacsym.language.readback import show_term

GIVEN = "lemma t ; given D, Q : dist X, f : X -> real, A : X -> prop, x, y, n : real, k : int ; "


@pytest.mark.parametrize(
    ("term", "conditions"),
    [
        ("exp(x) + |x| + max(x, y) + floor(x) + tanh(x) + x / 2 + x^3", []),
        ("log(x) / sqrt(y)", ["x > 0", "y >= 0", "sqrt(y) != 0"]),
        ("x^-1", ["x != 0"]),
        ("x^k", ["int(k)", "k >= 0 or x != 0"]),
        ("x^y", ["x > 0 or x = 0 and y > 0"]),
        ("kl(x, y)", ["kl_domain(x, y)"]),
        ("(if x > 0 then log(x) else 1 / y)", ["not x > 0 => y != 0"]),
        ("1[x = 0 or 1 / y > 0]", ["x != 0 => y != 0"]),
        ("E[z ~ D] f(z)", ["f integrable under D"]),
        ("E[z ~ D] log(f(z))", ["a.s. z ~ D: f(z) > 0", "(z -> log(f(z))) integrable under D"]),
        ("Pr[z ~ D](A(z))", []),
        ("Pr[z ~ D](log(f(z)) > 0)", ["a.s. z ~ D: f(z) > 0"]),
        ("Pr[S ~ D^n](A(S(1)))", ["int(n)", "n >= 0"]),
        ("Pr[b ~ coin(x)](b)", ["x >= 0", "x <= 1"]),
        ("KL(Q, D)", ["finite KL(Q, D)"]),
        ("sum[i = 1..n] 1 / (i - x)", ["int(n)", "n >= 0", "for all i in 1..n: i - x != 0"]),
        ("sup[z in A] f(z)", ["exists z: A(z)", "exists b: for all z with A(z): f(z) <= b"]),
    ],
)
def test_conditions(load, term, conditions):
    (result,) = load(GIVEN + f"let t = {term} ; show true").results
    found = result.scope.conditions(result.scope.locals["t"])
    wanted = [load(GIVEN + f"show {text}").results[0].claim for text in conditions]
    assert len(found) == len(wanted), list(map(show_term, found))
    for condition, claim, text in zip(found, wanted, conditions, strict=True):
        assert condition is claim or show_term(condition) == text


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("a.s. z ~ D: log(f(z)) < 1", "a.s. z ~ D: f(z) > 0 and log(f(z)) < 1"),
        (
            "with probability y over z ~ D: 1 / f(z) < 1",
            "with probability y over z ~ D: f(z) != 0 and 1 / f(z) < 1",
        ),
        ("exists z: log(z) < 1", "exists z > 0: log(z) < 1"),
        ("KL(Q, D) < 1 => x > 0", "finite KL(Q, D) and KL(Q, D) < 1 => x > 0"),
        ("finite kl(x, y)", "kl_domain(x, y)"),
        ("(t -> exists z: z < t)(log(x))", "exists z: z < log(x)"),
    ],
)
def test_definedness_goes_inside(load, written, meant):
    first, second = (load(GIVEN + f"show {text}").results[0] for text in (written, meant))
    assert first.claim is second.claim


def test_a_hypothesis_absorbs_finiteness_and_a_conclusion_asserts_everything(load):
    (result,) = load(GIVEN + "given (E[z ~ D] f(z)) / x < 1 ; show (E[z ~ Q] f(z)) / x < 1").results
    assert list(map(show_term, result.hypotheses[-1].absorbed)) == ["f integrable under D"]
    assert show_term(result.conclusion).startswith("f integrable under Q and x != 0 and")
