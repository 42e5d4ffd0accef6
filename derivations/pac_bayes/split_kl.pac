chapter "Split-kl and recursive bounds"

use informed_priors, kl_inverses, gibbs_setting

section "The inverse of kl"

theorem maurer_inverted "Maurer's bound, with the inverses of kl"
  let c(Q) = (KL(Q, P) + log(2 * sqrt(n) / delta)) / n
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    kl_lower(empirical(S, Q), c(Q)) <= risk(Q) <= kl_upper(empirical(S, Q), c(Q))
proof
  on maurer, fix Q:
    have kl(empirical(S, Q), risk(Q)) <= c(Q)
    have c(Q) >= 0                                                     by kl_nonneg
    have risk(Q) <= kl_upper(empirical(S, Q), c(Q))                    by le_kl_upper
    have kl_lower(empirical(S, Q), c(Q)) <= risk(Q)                    by kl_lower_le
qed

section "Split-kl"

-- A loss in `[a, b]` is `mu`, plus its part above `mu`, less its part below. Each part is scaled to `[0, 1]`.
theorem split_kl "PAC-Bayes-split-kl; Wu and Seldin 2022" in none
  given D : dist Z, P : dist H, a < mu < b, loss : (H, Z) -> [a, b], n : nat, n >= 1, 0 < delta <= 1
  let up(h, z) = max(0, loss(h, z) - mu) / (b - mu)
  let down(h, z) = max(0, mu - loss(h, z)) / (mu - a)
  let above(S, Q) = E[h ~ Q] ((sum[i = 1..n] up(h, S(i))) / n)
  let below(S, Q) = E[h ~ Q] ((sum[i = 1..n] down(h, S(i))) / n)
  let risk(Q) = E[h ~ Q] E[z ~ D] loss(h, z)
  let c(Q) = (KL(Q, P) + log(4 * sqrt(n) / delta)) / n
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= mu + (b - mu) * kl_upper(above(S, Q), c(Q)) - (mu - a) * kl_lower(below(S, Q), c(Q))
proof
  have parts: for all h, z: loss(h, z) = mu + (b - mu) * up(h, z) - (mu - a) * down(h, z)
  have 2 * sqrt(n) / (delta / 2) = 4 * sqrt(n) / delta
  have upper: with probability 1 - delta / 2 over S ~ D^n, for all Q with finite KL(Q, P):
    E[h ~ Q] E[z ~ D] up(h, z) <= kl_upper(above(S, Q), c(Q))          by maurer_inverted(loss := up, delta := delta / 2)
  have lower: with probability 1 - delta / 2 over S ~ D^n, for all Q with finite KL(Q, P):
    kl_lower(below(S, Q), c(Q)) <= E[h ~ Q] E[z ~ D] down(h, z)        by maurer_inverted(loss := down, delta := delta / 2)
  on upper, lower, fix Q:
    have E[h ~ Q] E[z ~ D] up(h, z) <= kl_upper(above(S, Q), c(Q))     by upper
    have kl_lower(below(S, Q), c(Q)) <= E[h ~ Q] E[z ~ D] down(h, z)   by lower
    have risk(Q) = mu + (b - mu) * E[h ~ Q] E[z ~ D] up(h, z) - (mu - a) * E[h ~ Q] E[z ~ D] down(h, z)  by parts
qed

section "Recursive PAC-Bayes"

lemma later_inverted in none
  given D : dist Z, prior : sample Z -> dist H, A : (sample Z, H, Z) -> prop, m, n : nat, m < n, 0 < delta <= 1
  given reads_first(prior, m), reads_first(A, m)
  let seen(S, Q) = E[h ~ Q] ((sum[i = m + 1..n] 1[A(S, h, S(i))]) / (n - m))
  let c(S, Q) = (KL(Q, prior(S)) + log(2 * sqrt(n - m) / delta)) / (n - m)
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, prior(S)):
    E[h ~ Q] Pr[z ~ D](A(S, h, z)) <= kl_upper(seen(S, Q), c(S, Q))
proof
  on maurer_later(loss := (S, h, z) -> 1[A(S, h, z)]), fix Q:
    let p = E[h ~ Q] Pr[z ~ D](A(S, h, z))
    have kl(seen(S, Q), p) <= c(S, Q)
    have c(S, Q) >= 0                                                  by kl_nonneg
    conclude by le_kl_upper
qed

-- The excess loss `loss(h, z) - gamma * other(z)` takes the values `-gamma`, 0, `1 - gamma` and 1. It reaches
-- the second, the third and the last on these events.
lemma recursive_stage "One stage of the recursion" in none
  given D : dist Z, prior : sample Z -> dist H, loss : (H, Z) -> {0, 1}, other : (sample Z, Z) -> {0, 1}
  given gamma : sample Z -> [0, 1], m, n : nat, m < n, 0 < delta <= 1
  given reads_first(prior, m), reads_first(other, m)
  let reaches(j, S, h, z) = 2 * loss(h, z) - other(S, z) >= j - 1
  let seen(j, S, Q) = E[h ~ Q] ((sum[i = m + 1..n] 1[reaches(j, S, h, S(i))]) / (n - m))
  let u(j, S, Q) = kl_upper(seen(j, S, Q), (KL(Q, prior(S)) + log(6 * sqrt(n - m) / delta)) / (n - m))
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, prior(S)):
    E[h ~ Q] E[z ~ D] loss(h, z) - gamma(S) * E[z ~ D] other(S, z)
      <= -gamma(S) + gamma(S) * u(1, S, Q) + (1 - gamma(S)) * u(2, S, Q) + gamma(S) * u(3, S, Q)
proof
  let p(j, S, Q) = E[h ~ Q] Pr[z ~ D](reaches(j, S, h, z))
  have 2 * sqrt(n - m) / (delta / 3) = 6 * sqrt(n - m) / delta
  have fix j in 1..3:
    have with probability 1 - delta / 3 over S ~ D^n, for all Q with finite KL(Q, prior(S)): p(j, S, Q) <= u(j, S, Q)
      by later_inverted(A := reaches(j), delta := delta / 3)
  have good: with probability 1 - delta over S ~ D^n, for all j in 1..3: for all Q with finite KL(Q, prior(S)):
    p(j, S, Q) <= u(j, S, Q)                                           by union_uniform
  on good, fix Q:
    let g = gamma(S)
    have p(1, S, Q) <= u(1, S, Q)                                      by good(1)
    have p(2, S, Q) <= u(2, S, Q)                                      by good(2)
    have p(3, S, Q) <= u(3, S, Q)                                      by good(3)
    have parts: for all h, z: loss(h, z) - g * other(S, z)
      = -g + g * 1[reaches(1, S, h, z)] + (1 - g) * 1[reaches(2, S, h, z)] + g * 1[reaches(3, S, h, z)]
    E[h ~ Q] E[z ~ D] loss(h, z) - g * E[z ~ D] other(S, z) = E[h ~ Q] E[z ~ D] (loss(h, z) - g * other(S, z))
      = -g + g * p(1, S, Q) + (1 - g) * p(2, S, Q) + g * p(3, S, Q)    by parts
      <= -g + g * u(1, S, Q) + (1 - g) * u(2, S, Q) + g * u(3, S, Q)
qed

lemma union_from_two in none
  given L : dist X, A : (real, X) -> prop, T : nat, T >= 1, for all t in 2..T: with probability 1 - w over x ~ L: A(t, x)
  show with probability 1 - (T - 1) * w over x ~ L: for all t in 2..T: A(t, x)
proof
  have for all j in 1..T - 1: with probability 1 - w over x ~ L: A(j + 1, x)
  have sum[j = 1..T - 1] w = (T - 1) * w
  have good: with probability 1 - sum[j = 1..T - 1] w over x ~ L: for all j in 1..T - 1: A(j + 1, x)
    by union_bound
  on good, fix t:
    conclude by good(t - 1)
qed

-- Stage `t` has the prior `prior(t, S)`, learnt on the first `m(t)` points, and is judged on all the others.
-- `other(t, S, z)` is the loss at `z` of a hypothesis drawn from that prior; the randomness of the draw is a part of `z`.
-- With `B` a bound from the stage before on the risk of the prior, the last line is the bound of stage `t`.
theorem recursive_pac_bayes "Recursive PAC-Bayes; Wu, Zhang, Chérief-Abdellatif and Seldin 2024" in none
  given D : dist Z, P : dist H, loss : (H, Z) -> {0, 1}, n, T : nat, n >= 1, T >= 1, 0 < delta <= 1
  given m : nat -> nat, prior : (nat, sample Z) -> dist H, other : (nat, sample Z, Z) -> {0, 1}, gamma : (nat, sample Z) -> [0, 1]
  let risk(Q) = E[h ~ Q] E[z ~ D] loss(h, z)
  given stages: for all t in 2..T: m(t) < n and reads_first(prior(t), m(t)) and reads_first(other(t), m(t))
  given drawn: for all t in 2..T, S: E[z ~ D] other(t, S, z) = risk(prior(t, S))
  let empirical(S, Q) = E[h ~ Q] ((sum[i = 1..n] loss(h, S(i))) / n)
  let seen(j, t, S, Q) = E[h ~ Q] ((sum[i = m(t) + 1..n] 1[2 * loss(h, S(i)) - other(t, S, S(i)) >= j - 1]) / (n - m(t)))
  let u(j, t, S, Q) = kl_upper(seen(j, t, S, Q), (KL(Q, prior(t, S)) + log(6 * T * sqrt(n - m(t)) / delta)) / (n - m(t)))
  let excess(t, S, Q) = gamma(t, S) * (u(1, t, S, Q) + u(3, t, S, Q) - 1) + (1 - gamma(t, S)) * u(2, t, S, Q)
  show with probability 1 - delta over S ~ D^n:
    (for all Q with finite KL(Q, P): risk(Q) <= kl_upper(empirical(S, Q), (KL(Q, P) + log(2 * T * sqrt(n) / delta)) / n))
    and for all t in 2..T, Q, B with finite KL(Q, prior(t, S)) and risk(prior(t, S)) <= B:
      risk(Q) <= excess(t, S, Q) + gamma(t, S) * B
proof
  have 2 * sqrt(n) / (delta / T) = 2 * T * sqrt(n) / delta
  have first: with probability 1 - delta / T over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= kl_upper(empirical(S, Q), (KL(Q, P) + log(2 * T * sqrt(n) / delta)) / n)  by maurer_inverted(delta := delta / T)
  have each: fix t in 2..T:
    have m(t) < n and reads_first(prior(t), m(t)) and reads_first(other(t), m(t))  by stages
    have 6 * sqrt(n - m(t)) / (delta / T) = 6 * T * sqrt(n - m(t)) / delta
    have with probability 1 - delta / T over S ~ D^n, for all Q with finite KL(Q, prior(t, S)):
      risk(Q) - gamma(t, S) * risk(prior(t, S)) <= excess(t, S, Q)
      on recursive_stage(prior := prior(t), other := other(t), gamma := gamma(t), m := m(t), delta := delta / T), fix Q:
        conclude by drawn(t, S)
  have later: with probability 1 - (T - 1) * (delta / T) over S ~ D^n, for all t in 2..T: for all Q with finite KL(Q, prior(t, S)):
    risk(Q) - gamma(t, S) * risk(prior(t, S)) <= excess(t, S, Q)       by union_from_two, each
  on first, later:
    have for all t in 2..T, Q, B with finite KL(Q, prior(t, S)) and risk(prior(t, S)) <= B:
        risk(Q) <= excess(t, S, Q) + gamma(t, S) * B
      fix t, Q, B
      have risk(Q) - gamma(t, S) * risk(prior(t, S)) <= excess(t, S, Q)  by later(t)
qed
