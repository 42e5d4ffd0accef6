import pytest

SYMMETRIZATION = """
    given D : dist Z, G : (Z -> real) -> prop, n : nat, n >= 1, (exists g: G(g))
    given for all g in G, z: 0 <= g(z) <= 1
    show E[S ~ D^n] sup[g in G] (E[z ~ D] g(z) - (sum[i = 1..n] g(S(i))) / n) <=
      2 * E[S ~ D^n] E[s ~ coin(1/2)^n] sup[g in G] (sum[i = 1..n] (if s(i) then 1 else -1) * g(S(i))) / n
"""
GHOST = """
    given D : dist Z, n : nat, F : (sample Z, sample Z) -> real, F bounded, s : real -> prop
    let mix(S : sample Z, T) = i -> if s(i) then S(i) else T(i)
    show E[S ~ D^n] E[T ~ D^n] F(mix(S, T), mix(T, S)) = E[S ~ D^n] E[T ~ D^n] F(S, T)
"""
INDUCTION_STEP = """
    given D : dist Z, n : nat, c > 0, t : real, F : sample Z -> real
    let smooth(G : sample Z -> real, k) = for all S, i in 1..k, z: |G(S) - G(S[i := z])| <= c
    let mgf(G, k) = E[S ~ D^k] exp(t * (G(S) - E[T ~ D^k] G(T)))
    given for all G: smooth(G, n) => mgf(G, n) <= exp(n * t^2 * c^2 / 8)
    given smooth(F, n + 1)
    show mgf(F, n + 1) <= exp((n + 1) * t^2 * c^2 / 8)
"""
KL_BALL = """
    GIBBS
    given kappa >= 0
    show E[S ~ D^n] E[s ~ coin(1/2)^n] sup[Q with KL(Q, P) <= kappa] (
      (sum[i = 1..n] (if s(i) then 1 else -1) * E[h ~ Q] loss(h, S(i))) / n) <= sqrt(kappa / (2 * n))
"""
MAURER = "GIBBS\ngiven n >= 8, h : H\nshow E[S ~ D^n] exp(n * kl(r(S, h), R(h))) <= 2 * sqrt(n)"


@pytest.mark.parametrize("statement", [SYMMETRIZATION, GHOST, INDUCTION_STEP, KL_BALL, MAURER], ids=range(5))
def test_signs_ghost_samples_and_suprema_are_exercised(checked, statement):
    result = checked(statement)
    assert result.models >= 2 and result.disagreement is None


def test_says_when_a_quantifier_was_only_sampled(checked):
    assert not checked(SYMMETRIZATION).sampled
    assert checked(KL_BALL).sampled
    assert checked(INDUCTION_STEP).sampled
    assert checked("show for all x: exp(x) > 0").sampled
    assert not checked("given f : X -> [0, 1]\nshow for all x: f(x)^2 <= f(x)").sampled


@pytest.mark.parametrize(
    "statement", ["given x > 1, x < 0\nshow x = 7", "given x : real\nshow x^2 < 0 => x = 7"]
)
def test_a_claim_that_is_never_reached_is_not_exercised(checked, statement):
    result = checked(statement)
    assert result.models == 0 and "satisfies the assumptions" in result.why


def test_a_model_too_large_to_evaluate_is_reported(checked):
    result = checked("given n : nat, n >= 500\nshow E[s ~ coin(1/2)^n] 1[s(1)] = 1/2")
    assert result.models == 0 and "too large" in result.why


def test_a_false_step_is_a_confirmed_disagreement(checked):
    assert checked(SYMMETRIZATION.replace("2 * E", "-1 + E")).disagreement.kind == "false"


def test_more_digits_see_a_smaller_error(checked):
    statement = "given x > 1\nshow log(2 * x) = log(2) + log(x) + 10^-900"
    assert checked(statement, dps=50).disagreement is None
    assert checked(statement, dps=1000).disagreement
    assert checked(statement.replace(" + 10^-900", ""), dps=1000).models == 6


def test_the_precision_of_mpmath_and_arb_is_left_alone(checked):
    import flint
    import mpmath

    before = mpmath.mp.dps, flint.ctx.prec
    assert checked("given x > 1\nshow log(x) < 0", dps=200).disagreement
    assert (mpmath.mp.dps, flint.ctx.prec) == before


def test_the_result_does_not_depend_on_earlier_checks(checked):
    first = checked(KL_BALL, seed=7)
    checked(KL_BALL, seed=7, models=20)
    assert checked(KL_BALL, seed=7) == first


@pytest.mark.parametrize(
    "claim", ["exp(exp(exp(exp(x + 3)))) > 0", "(x + 2)^(n^20 + 10^9) > 0", "sum[i = 1..10^12] x >= 0"]
)
def test_huge_numbers_give_no_answer_and_no_crash(checked, refuted, claim):
    statement = f"given x > 0, n : nat\nshow {claim}"
    assert checked(statement).models == 0
    assert refuted(statement, tries=20) is None
