"""The mistakes that dependent randomness invites are caught, in a theorist's words."""

import pytest

import pacsym

MAURER = """
  given D : dist Z, near : Z -> dist H, loss : (H, Z) -> [0, 1], n : nat, n >= 2, 0 < delta <= 1
  let empirical(S, Q) = E[h ~ Q] ((sum[i = {first}..{last}] loss(h, S(i))) / {size})
  show with probability 1 - delta over S ~ D^{drawn}, for all Q with finite KL(Q, near(S({seen}))):
    kl(empirical(S, Q), E[h ~ Q] E[z ~ D] loss(h, z))
      <= (KL(Q, near(S({seen}))) + log(2 * sqrt({size}) / delta)) / {size}  by {reason}
"""
ALL_SIZES = """
  given D : dist Z, f : Z -> [0, 1], N : nat, N >= 1, 0 < delta <= 1
  show with probability 1 - delta over S ~ D^N, for all n in 1..N:
    E[z ~ D] f(z) <= (sum[i = 1..n] f(S(i))) / n + sqrt(log(1 / delta) / (2 * n))  by test_set_hoeffding
"""
CENTRED = """
  given D : dist Z, f : Z -> [-1, 1], E[z ~ D] f(z) = 0, lambda : Z -> real, n : nat, 0 < delta <= 1
  show with probability 1 - delta over S ~ D^(n + 1), for all t in 0..n + 1:
    sum[i = 1..t] ({}) <= log(1 / delta)  by ville_sum
"""
RATE = """
  given K : (nat, sample Z) -> dist Z, n : nat, X : (nat, sample Z) -> [0, 1], adapted(X), delta > 0
  given lambda : (nat, sample Z) -> [0, inf), {}(lambda)
  given for all t in 1..n: a.s. S ~ process(K, t - 1): E[z ~ K(t, S)] X(t, S[t := z]) <= 0
  show with probability 1 - delta over S ~ process(K, n), for all t in 0..n:
    sum[i = 1..t] (lambda(i, S) * X(i, S)) <= (sum[i = 1..t] (lambda(i, S)^2 * 1^2)) / 8 + log(1 / delta)
    by hoeffding_time_uniform(A := (t, S) -> 0, c := t -> 1)
"""


@pytest.fixture
def step(tmp_path):
    def step(statement):
        (tmp_path / "paper.pac").write_text(f"theorem mine{statement}", encoding="utf-8")
        return pacsym.verify(str(tmp_path / "paper.pac"), quick=True, jobs=1)["mine"].steps[0]

    return step


def maurer(seen, reason="maurer", first="1", last="n", size="n", drawn="n"):
    return MAURER.format_map(locals())


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        (maurer(1), "The prior sees the point `1` of the sample, and the bound averages over the points `1`"),
        (maurer("n", "informed_prior", first="2", size="(n - 1)"), "over the points `2` to `n`"),
        (ALL_SIZES, "holds for one sample size, fixed in advance. This step claims it for all `n` at once"),
        (CENTRED.format("lambda(S(i)) * f(S(i)) - lambda(S(i))^2 / 2"), "can see the point whose term it"),
        (RATE.format("adapted"), "It may depend only on the points before that one"),
        (CENTRED.format("f(S(n + 1)) * f(S(i)) - 1 / 2"), "A process may not look ahead"),
    ],
    ids=["prior", "informed prior", "all n", "rate", "any rate", "looking ahead"],
)  # fmt: skip
def test_a_point_that_plays_two_parts(step, statement, words):
    failed = step(statement)
    assert failed.failed
    assert words in " ".join(failed.details)


@pytest.mark.parametrize(
    "statement",
    [
        maurer(1, "informed_prior(m := 1)", first="1 + 1", size="(n - 1)"),
        maurer("n + 1", "informed_prior_last", drawn="(n + 1)"),
        RATE.format("predictable"),
    ],
    ids=["first point", "last point", "predictable rate"],
)
def test_a_point_that_plays_one_part(step, statement):
    assert not step(statement).failed


def test_a_prior_on_an_unused_point_needs_no_other_name_than_maurer(step, searching):
    assert not step(maurer("n + 1", drawn="(n + 1)")).failed
