chapter "PAC-Bayes from Rademacher complexity"

use rademacher, kl_levels, comparators

-- The posteriors within divergence `kappa` of the prior form a class like any other. Its complexity is small, so
-- the Rademacher bound applies to it, and a union over `kappa` then reaches every posterior.

lemma kl_ball_subgaussian "The mean of a sub-Gaussian process at its best posterior in a ball" in none
  given L : dist X, P : dist H, W : (X, H) -> real, W bounded, kappa >= 0, v >= 0
  given moment: for all t > 0, h: E[x ~ L] exp(t * W(x, h)) <= exp(t^2 * v / 2)
  show E[x ~ L] sup[Q with KL(Q, P) <= kappa] E[h ~ Q] W(x, h) <= sqrt(2 * kappa * v)
proof
  have KL(P, P) = 0                                                    by KL_self
  let top(x) = sup[Q with KL(Q, P) <= kappa] E[h ~ Q] W(x, h)
  have for all t > 0: E[x ~ L] top(x) <= kappa / t + v / 2 * t
    fix t
    let z(x) = E[h ~ P] exp(t * W(x, h))
    have dual: for all x: t * top(x) <= kappa + log(z(x))
      fix x
      have for all Q with KL(Q, P) <= kappa: t * E[h ~ Q] W(x, h) <= kappa + log(z(x))
        by change_of_measure
    have small: E[x ~ L] z(x) = E[h ~ P] E[x ~ L] exp(t * W(x, h))     by fubini
      <= exp(t^2 * v / 2)                                              by moment(t)
    t * E[x ~ L] top(x) <= kappa + E[x ~ L] log(z(x))                  by dual
      <= kappa + log(E[x ~ L] z(x))                                    by jensen_log
      <= kappa + t^2 * v / 2                                           by small
  conclude by best_tradeoff
qed

section "One ball"

setting kl_ball in gibbs_setting
  given kappa >= 0
  let ball(Q) = finite KL(Q, P) and KL(Q, P) <= kappa
  let gibbs(Q, z) = E[h ~ Q] loss(h, z)
  let deviation(S) = sup[Q in ball] (risk(Q) - empirical(S, Q))
  let complexity(S) = E[sigma ~ coin(1/2)^n] sup[Q in ball] (sum[i = 1..n] sgn(sigma(i)) * gibbs(Q, S(i))) / n

use kl_ball

lemma gibbs_gap "A posterior acts as one function of the example"
  given S : sample Z, Q : dist H
  show risk(Q) - empirical(S, Q) = E[z ~ D] gibbs(Q, z) - (sum[i = 1..n] gibbs(Q, S(i))) / n
proof
  have risk(Q) = E[z ~ D] gibbs(Q, z)                                  by fubini
  have E[h ~ Q] sum[i = 1..n] loss(h, S(i)) = sum[i = 1..n] gibbs(Q, S(i))  by E_sum
qed

lemma kl_ball_gap
  show for all S: deviation(S) = sup[Q in ball] (E[z ~ D] gibbs(Q, z) - (sum[i = 1..n] gibbs(Q, S(i))) / n)
proof
  have ball(P)                                                         by KL_self
  fix S
  have for all Q: risk(Q) - empirical(S, Q) = E[z ~ D] gibbs(Q, z) - (sum[i = 1..n] gibbs(Q, S(i))) / n
    by gibbs_gap
qed

-- The poster has `n` where the next bound has `2 * n`, so this one implies it.
theorem kl_ball_deviation "Yang, Sun and Roy 2019 poster, (3)"
  show with probability 1 - delta over S ~ D^n:
    deviation(S) <= E[T ~ D^n] deviation(T) + sqrt(log(1 / delta) / (2 * n))
proof
  have ball(P)                                                         by KL_self
  let gap(S) = sup[Q in ball] (E[z ~ D] gibbs(Q, z) - (sum[i = 1..n] gibbs(Q, S(i))) / n)
  have same: for all S: deviation(S) = gap(S)                          by kl_ball_gap
  have means: E[T ~ D^n] deviation(T) = E[T ~ D^n] gap(T)              by same
  have good: with probability 1 - delta over S ~ D^n: gap(S) <= E[T ~ D^n] gap(T) + sqrt(log(1 / delta) / (2 * n))
    by gap_concentration
  on good:
    conclude by same, means
qed

lemma kl_ball_symmetrization "Yang, Sun and Roy 2019 poster, (4), for a ball"
  show E[S ~ D^n] deviation(S) <= 2 * E[S ~ D^n] complexity(S)
proof
  have ball(P)                                                         by KL_self
  let gap(S) = sup[Q in ball] (E[z ~ D] gibbs(Q, z) - (sum[i = 1..n] gibbs(Q, S(i))) / n)
  have same: for all S: deviation(S) = gap(S)                          by kl_ball_gap
  E[S ~ D^n] deviation(S) = E[S ~ D^n] gap(S)                          by same
    <= 2 * E[S ~ D^n] complexity(S)                                    by symmetrization
qed

lemma gibbs_centred
  given S : sample Z, s : real -> real, Q : dist H
  show (sum[i = 1..n] s(i) * gibbs(Q, S(i))) / n =
    E[h ~ Q] ((sum[i = 1..n] s(i) * (loss(h, S(i)) - 1/2)) / n) + (sum[i = 1..n] s(i) * (1/2)) / n
proof
  E[h ~ Q] sum[i = 1..n] s(i) * (loss(h, S(i)) - 1/2) = sum[i = 1..n] E[h ~ Q] (s(i) * (loss(h, S(i)) - 1/2))  by E_sum
    = sum[i = 1..n] s(i) * gibbs(Q, S(i)) - sum[i = 1..n] s(i) * (1/2)  by pointwise
qed

-- Subtracting 1/2 from the loss leaves the complexity as it is, and halves the constant. The bound holds on every
-- sample, and so also in the mean.
theorem kl_ball_rademacher "Kakade, Sridharan and Tewari 2008; Yang, Sun and Roy 2019 poster, (5)"
  given S : sample Z
  show complexity(S) <= sqrt(kappa / (2 * n))
proof
  have ball(P)                                                         by KL_self
  let W(sigma, h) = (sum[i = 1..n] sgn(sigma(i)) * (loss(h, S(i)) - 1/2)) / n
  let drift(sigma) = (sum[i = 1..n] sgn(sigma(i)) * (1/2)) / n
  have moment: for all t > 0, h: E[sigma ~ coin(1/2)^n] exp(t * W(sigma, h)) <= exp(t^2 * (1 / (4 * n)) / 2)
    fix t, h
    let a(i) = t / n * (loss(h, S(i)) - 1/2)
    have small: sum[i = 1..n] a(i)^2 <= sum[i = 1..n] (t / n)^2 / 4    by pointwise
      = t^2 * (1 / (4 * n))
    E[sigma ~ coin(1/2)^n] exp(t * W(sigma, h)) = E[sigma ~ coin(1/2)^n] exp(sum[i = 1..n] sgn(sigma(i)) * a(i))
      <= exp((sum[i = 1..n] a(i)^2) / 2)                               by signs_mgf
      <= exp(t^2 * (1 / (4 * n)) / 2)                                  by small
  let top(sigma) = sup[Q in ball] E[h ~ Q] W(sigma, h)
  let best(sigma) = sup[Q in ball] (sum[i = 1..n] sgn(sigma(i)) * gibbs(Q, S(i))) / n
  have centred: fix sigma:
    have each: fix Q in ball:
      (sum[i = 1..n] sgn(sigma(i)) * gibbs(Q, S(i))) / n = E[h ~ Q] W(sigma, h) + drift(sigma)  by gibbs_centred
        <= top(sigma) + drift(sigma)
    best(sigma) <= top(sigma) + drift(sigma)
  complexity(S) <= E[sigma ~ coin(1/2)^n] (top(sigma) + drift(sigma))  by coins_mono
    = E[sigma ~ coin(1/2)^n] top(sigma)                                by signs_mean(a := i -> 1/2)
    <= sqrt(2 * kappa * (1 / (4 * n)))                                 by kl_ball_subgaussian, moment
    = sqrt(kappa / (2 * n))
qed

lemma kl_ball_bound "The three steps together"
  show with probability 1 - delta over S ~ D^n, for all Q with KL(Q, P) <= kappa:
    risk(Q) - empirical(S, Q) <= 2 * sqrt(kappa / (2 * n)) + sqrt(log(1 / delta) / (2 * n))
proof
  have ball(P)                                                         by KL_self
  have each: for all S: complexity(S) <= sqrt(kappa / (2 * n))         by kl_ball_rademacher
  have mean: E[S ~ D^n] deviation(S) <= 2 * E[S ~ D^n] complexity(S)
      by kl_ball_symmetrization
    <= 2 * sqrt(kappa / (2 * n))                                       by each
  have good: with probability 1 - delta over S ~ D^n:
    deviation(S) <= E[T ~ D^n] deviation(T) + sqrt(log(1 / delta) / (2 * n))
    by kl_ball_deviation
  on good, fix Q:
    have risk(Q) - empirical(S, Q) <= deviation(S)
    conclude by good, mean
qed

section "All posteriors"

use gibbs_setting

lemma log_share "The price of the share of level j" in none
  given j : nat, 0 < delta <= 1
  show 0 < delta / 2^j <= 1 and 0 <= log(1 / (delta / 2^j)) <= 3/4 * j + log(1 / delta)
proof
  have 0 <= log(2) <= 3/4                                              by calculus
  have 2^j >= 1
  have log(1 / (delta / 2^j)) = j * log(2) + log(1 / delta)
qed

-- The ball of radius `j + 1` gets the share `delta / 2^j` of the confidence, and a posterior is judged in the
-- first ball that holds it. The bound `b` for a ball may depend on its radius and on the logarithm of its share.
lemma union_over_kappa "The union bound over the radius of the ball" in none
  given L : dist X, P : dist H, F : (X, dist H) -> real, b : (real, real) -> real, u : real -> real, 0 < delta <= 1
  given each: for all kappa > 0, d in (0, 1]: with probability 1 - d over x ~ L:
    for all Q with KL(Q, P) <= kappa: F(x, Q) <= b(kappa, log(1 / d))
  given envelope: for all j, K, l with K >= 2 and 1 <= j <= K and 0 <= l <= 3/4 * j + log(1 / delta):
    b(j + 1, l) <= u(K)
  show with probability 1 - delta over x ~ L, for all Q with finite KL(Q, P): F(x, Q) <= u(max(KL(Q, P), 2))
proof
  let K(Q) = max(KL(Q, P) - 1, 0)
  let price(j) = log(1 / (delta / pow(2, j)))
  have levels: fix j in nat with j >= 1:
    have level: with probability 1 - delta / 2^j over x ~ L:
      for all Q with KL(Q, P) <= j + 1: F(x, Q) <= b(j + 1, price(j))  by each
    have with probability 1 - delta / 2^j over x ~ L:
      for all Q with finite KL(Q, P) and K(Q) <= j: F(x, Q) <= b(j + 1, price(j))
      on level, fix Q:
        have KL(Q, P) <= j + 1
  on union_floor(A := (j, x, Q) -> F(x, Q) <= b(j + 1, price(j)), G := Q -> finite KL(Q, P)), fix Q:
    let j = floor(K(Q)) + 1
    have nat(j) and 1 <= j <= max(KL(Q, P), 2)
    have 0 <= price(j) <= 3/4 * j + log(1 / delta)                     by log_share
    F(x, Q) <= b(j + 1, price(j))
      <= u(max(KL(Q, P), 2))                                           by envelope
qed

theorem kakade "Kakade, Sridharan and Tewari 2008; Yang, Sun and Roy 2019 poster, Theorem 3"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + 4.5 * sqrt(max(KL(Q, P), 2) / n) + sqrt(log(1 / delta) / n)
proof
  let b(kappa, l) = 2 * sqrt(kappa / (2 * n)) + sqrt(l / (2 * n))
  let u(K) = 4.5 * sqrt(K / n) + sqrt(log(1 / delta) / n)
  have envelope: fix j, K, l with K >= 2 and 1 <= j <= K and 0 <= l <= 3/4 * j + log(1 / delta):
    have sqrt(l / (2 * n)) <= sqrt(K / n) + sqrt(log(1 / delta) / n)   by sqrt_add_le
    b(j + 1, l) <= u(K)
  have each: fix kappa > 0, d in (0, 1]:
    have with probability 1 - d over S ~ D^n, for all Q with KL(Q, P) <= kappa:
      risk(Q) - empirical(S, Q) <= b(kappa, log(1 / d))                by kl_ball_bound
  on union_over_kappa(L := D^n, F := (S, Q) -> risk(Q) - empirical(S, Q)), fix Q:
    have risk(Q) - empirical(S, Q) <= u(max(KL(Q, P), 2))
qed

section "A sharper constant"

-- Change of measure bounds a ball directly, with neither symmetrization nor McDiarmid's inequality.

lemma gap_linear "The linear bound at a fixed rate"
  given t : real
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    n * t * (risk(Q) - empirical(S, Q)) <= KL(Q, P) + log(1 / delta) + n * t^2 / 8
proof
  let W(S, h) = n * (-t * r(S, h) + (t * R(h) - t^2 / 8))
  have moment: fix h:
    have E[z ~ D] exp(-t * (loss(h, z) - R(h))) <= exp(t^2 / 8)        by hoeffding_lemma
    have one: E[z ~ D] exp(-t * loss(h, z) + (t * R(h) - t^2 / 8))
      = exp(-t^2 / 8) * E[z ~ D] exp(-t * (loss(h, z) - R(h)))
      <= 1
    E[S ~ D^n] exp(W(S, h)) = (E[z ~ D] exp(-t * loss(h, z) + (t * R(h) - t^2 / 8)))^n  by risk_mgf
      <= 1                                                             by one
  on pac_bayes_linear(M := 1), fix Q:
    have E[h ~ Q] W(S, h) = n * t * (risk(Q) - empirical(S, Q)) - n * t^2 / 8  by linearity
qed

lemma kl_ball_hoeffding
  given kappa > 0
  show with probability 1 - delta over S ~ D^n, for all Q with KL(Q, P) <= kappa:
    risk(Q) - empirical(S, Q) <= sqrt((kappa + log(1 / delta)) / (2 * n))
proof
  let b = sqrt((kappa + log(1 / delta)) / (2 * n))
  have b > 0 and kappa + log(1 / delta) = 2 * n * b^2
  on gap_linear(t := 4 * b), fix Q:
    have n * (4 * b) * (risk(Q) - empirical(S, Q)) <= n * (4 * b) * b
qed

theorem kakade_sharp "The same bound, with 17/16 for 4.5"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + 17/16 * sqrt(max(KL(Q, P), 2) / n) + sqrt(log(1 / delta) / (2 * n))
proof
  let b(kappa, l) = sqrt((kappa + l) / (2 * n))
  let u(K) = 17/16 * sqrt(K / n) + sqrt(log(1 / delta) / (2 * n))
  have envelope: fix j, K, l with K >= 2 and 1 <= j <= K and 0 <= l <= 3/4 * j + log(1 / delta):
    b(j + 1, l) <= u(K)                                                by sqrt_add_le
  have each: fix kappa > 0, d in (0, 1]:
    have with probability 1 - d over S ~ D^n, for all Q with KL(Q, P) <= kappa:
      risk(Q) - empirical(S, Q) <= b(kappa, log(1 / d))                by kl_ball_hoeffding
  on union_over_kappa(L := D^n, F := (S, Q) -> risk(Q) - empirical(S, Q)), fix Q:
    have risk(Q) - empirical(S, Q) <= u(max(KL(Q, P), 2))
qed
