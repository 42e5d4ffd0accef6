chapter "The remaining lines of Shi's lecture"

use shi_errata, kl_bounds, gibbs_setting

-- The main proofs of the library take other routes than the slides do. This chapter checks the lines that they
-- pass by.

section "The divergence"

theorem shi_kl_ge_square "Shi 2012, the weak form of Pinsker's inequality" in none
  given q, p : real, kl_domain(q, p)
  show kl(q, p) >= (q - p)^2 by pinsker_binary

theorem shi_kl_moment "Shi 2012, the moment behind Seeger's bound"
  show E[S ~ D^n] E[h ~ P] exp(n * kl(r(S, h), R(h))) <= n + 1
proof
  have each: fix h:
    have E[S ~ D^n] exp(n * kl(r(S, h), R(h))) <= n + 1                by kl_moment
  have E[h ~ P] E[S ~ D^n] exp(n * kl(r(S, h), R(h))) <= n + 1         by each
  have a.s. h ~ P: a.s. S ~ D^n: kl_domain(r(S, h), R(h))              by each
  have a.s. S ~ D^n: a.s. h ~ P: kl_domain(r(S, h), R(h))              by as_swap
  conclude by tonelli
qed

section "The proof of Germain's theorem"

setting shi_comparator in gibbs_setting
  given mu : (real, real) -> real, mu convex on [0, 1] x [0, 1]
  let weight(S, h) = exp(n * mu(r(S, h), R(h)))
  let z(S) = E[h ~ P] weight(S, h)
  let m = E[S ~ D^n] z(S)

use shi_comparator

lemma shi_moment_positive
  show m > 0 and for all S: z(S) > 0
proof
  obtain B with for all q in [0, 1], p in [0, 1]: |mu(q, p)| <= B      by convex_bounded
qed

lemma shi_moment_event
  show with probability 1 - delta over S ~ D^n: z(S) <= m / delta and log(z(S)) <= log(m / delta)
proof
  have positive: m > 0 and for all S: z(S) > 0                         by shi_moment_positive
  have good: with probability 1 - delta over S ~ D^n: z(S) <= m / delta  by markov
  on good:
    have z(S) > 0                                                      by positive
qed

lemma shi_weighted_event
  show with probability 1 - delta over S ~ D^n, for all Q, rho with density(Q, P, rho):
    log(E[h ~ Q] (weight(S, h) / rho(h))) <= log(m / delta)
proof
  on shi_moment_event, fix Q, rho:
    have a.s. h ~ Q: rho(h) > 0                                        by density_pos
    have E[h ~ Q] (weight(S, h) / rho(h)) <= z(S)
      by shi_change_of_measure_corrected
qed

-- A density is almost surely positive, by `density_pos`.
lemma shi_log_splits in none
  given Q, P : dist H, rho, f : H -> real, density(Q, P, rho), a.s. h ~ Q: rho(h) > 0
  given finite E[h ~ Q] log(rho(h)), f integrable under Q
  show E[h ~ Q] log(exp(f(h)) / rho(h)) = E[h ~ Q] f(h) - KL(Q, P)
proof
  E[h ~ Q] f(h) - KL(Q, P) = E[h ~ Q] (f(h) - log(rho(h)))             by KL_density
    = E[h ~ Q] log(exp(f(h)) / rho(h))                                 by pointwise
qed

lemma shi_gibbs_risks "The mean risks are the risks of the randomised classifier" in gibbs_setting
  given Q : dist H, S : sample Z
  show risk(Q) = E[z ~ D] E[h ~ Q] loss(h, z) and empirical(S, Q) = (sum[i = 1..n] E[h ~ Q] loss(h, S(i))) / n
proof
  have risk(Q) = E[z ~ D] E[h ~ Q] loss(h, z)                          by fubini
  have E[h ~ Q] sum[i = 1..n] loss(h, S(i)) = sum[i = 1..n] E[h ~ Q] loss(h, S(i))  by E_sum
  have empirical(S, Q) = (E[h ~ Q] sum[i = 1..n] loss(h, S(i))) / n    by linearity
qed

lemma shi_each_posterior
  given Q : dist H, finite KL(Q, P)
  show with probability 1 - delta over S ~ D^n: n * mu(empirical(S, Q), risk(Q)) - KL(Q, P) <= log(m / delta)
proof
  have m > 0                                                           by shi_moment_positive
  on germain:
    have mu(empirical(S, Q), risk(Q)) <= (KL(Q, P) + log(m / delta)) / n
qed

section "From the vote to a margin bound"

-- The factor 2 of `majority_vote` leaves twice the Gibbs error on the sample. A margin bound has the share of small
-- margins there, which can be less. So that theorem alone does not give `average_classifier`.
erratum shi_vote_gives_margin "The step that would lead from the vote's bound to a margin bound" in voters
  given 0 < gamma < 1
  show 2 * E[z ~ D] wrong(z) <= Pr[z ~ D](y(z) * E[h ~ Q] g(h, z) <= gamma)
  model D = 1, Q = (2/3, 1/3), g = ((1), (-1)), y = 1, gamma = 1/4

section "The norm of the weights"

lemma sum_pick "A sum with one term" in none
  given n : nat, k in 1..n, f : real -> real
  show sum[j = 1..n] (if j = k then f(j) else 0) = f(k)
proof
  induction n
  case n + 1:
    case k <= n:
      conclude by sum_succ, hypothesis
    case k = n + 1:
      have sum[j = 1..n] (if j = k then f(j) else 0) = 0               by pointwise
      conclude by sum_succ
qed

-- The slides do not bound the weights, and `rademacher_margin` does. The example that shows why is too large for a
-- finite model, so its failure is proved. Each of `d` equally likely inputs has a small feature of its own, every
-- label is 1, and the margin asked for is 1. Long weights memorise the sample at no cost in the trace. There is such
-- a distribution, by `uniform_exists`.

setting own_features
  given D : dist real, d : nat, d >= 1, n : nat, c > 0
  given (a.s. z ~ D: z in 1..d), for all x: Pr[z ~ D](z = x) <= 1 / d
  let phi(z, j) = if j = z then c else 0
  let score(w, z) = sum[j = 1..d] w(j) * phi(z, j)
  let slack(S, w) = sum[i = 1..n] max(0, 1 - score(w, S(i)))
  let trace(S) = sum[i = 1..n] sum[j = 1..d] phi(S(i), j)^2

lemma uniform_exists "Some distribution makes the inputs equally likely" in none
  given d : nat, d >= 1
  show exists (D : dist real): (a.s. z ~ D: z in 1..d) and for all x: Pr[z ~ D](z = x) <= 1 / d
proof
  induction d
  case d + 1:
    case d = 0:
      have Pr[z ~ point(1)](not z in 1..d + 1) = 0                     by E_point
      have a.s. z ~ point(1): z in 1..d + 1                            by almost_surely
      have for all x: Pr[z ~ point(1)](z = x) <= 1 / (d + 1)
    case d >= 1:
      obtain D with old: (a.s. z ~ D: z in 1..d), for all x: Pr[z ~ D](z = x) <= 1 / d  by hypothesis
      let pick(z, b : prop) = if b then d + 1 else z
      let U = join(D, coin(1 / (d + 1)), pick)
      have mixed: fix (A : real -> prop):
        Pr[u ~ U](A(u)) = E[z ~ D] Pr[b ~ coin(1 / (d + 1))](A(pick(z, b)))  by E_join
          = E[z ~ D] (1 / (d + 1) * 1[A(d + 1)] + d / (d + 1) * 1[A(z)])  by E_coin
          = 1 / (d + 1) * 1[A(d + 1)] + d / (d + 1) * Pr[z ~ D](A(z))  by linearity
      have Pr[z ~ D](not z in 1..d + 1) = 0                            by old
      have Pr[u ~ U](not u in 1..d + 1) = 0                            by mixed
      have a.s. u ~ U: u in 1..d + 1                                   by almost_surely
      have for all x: Pr[u ~ U](u = x) <= 1 / (d + 1)
        fix x
        have Pr[u ~ U](u = x) = 1 / (d + 1) * 1[d + 1 = x] + d / (d + 1) * Pr[z ~ D](z = x)  by mixed(u -> u = x)
        case x = d + 1:
          have Pr[z ~ D](z = x) = 0                                    by old
        case otherwise:
          have Pr[z ~ D](z = x) <= 1 / d                               by old
qed

lemma long_weights_memorise in own_features
  given S : sample real, for all i in 1..n: S(i) in 1..d
  show trace(S) = n * c^2 and exists w:
    slack(S, w) = 0 and Pr[z ~ D](score(w, z) <= 0) >= 1 - n / d and for all j: 0 <= w(j) <= n / c
proof
  let seen(z) = sum[i = 1..n] 1[z = S(i)]
  let w(j) = seen(j) / c
  have scores: fix z in 1..d:
    score(w, z) = sum[j = 1..d] (if j = z then seen(j) else 0)         by pointwise
      = seen(z)                                                        by sum_pick
  have each: fix i in 1..n:
    have score(w, S(i)) = seen(S(i))                                   by scores
    have seen(S(i)) >= 1                                               by term_le_sum
    sum[j = 1..d] phi(S(i), j)^2 = sum[j = 1..d] (if j = S(i) then c^2 else 0)  by pointwise
      = c^2                                                            by sum_pick
    have max(0, 1 - score(w, S(i))) = 0 and sum[j = 1..d] phi(S(i), j)^2 = c^2
  trace(S) = sum[i = 1..n] c^2                                         by each
  have slack(S, w) = 0                                                 by each
  have missed: fix z ~ D:
    have score(w, z) = seen(z)                                         by scores
    have 1[score(w, z) <= 0] >= 1 - seen(z)
      case exists i in 1..n: z = S(i):
        obtain i with i in 1..n, z = S(i)
        have seen(z) >= 1                                              by term_le_sum
      case otherwise:
        have seen(z) = 0                                               by pointwise
  have E[z ~ D] seen(z) = sum[i = 1..n] Pr[z ~ D](z = S(i))            by E_sum
    <= sum[i = 1..n] 1 / d                                             by pointwise
    = n / d
  have Pr[z ~ D](score(w, z) <= 0) >= 1 - E[z ~ D] seen(z)             by missed
  have short: fix j:
    have 0 <= seen(j) <= n
    have 0 <= w(j) <= n / c
  have slack(S, w) = 0 and Pr[z ~ D](score(w, z) <= 0) >= 1 - n / d and for all j: 0 <= w(j) <= n / c  by short
qed

theorem shi_margin_needs_norm "With unbounded weights the margin bound fails on every sample" in own_features
  given d = 51, n = 25, c = 1/100, delta = 1/2
  let bound(S, w) = slack(S, w) / n + 4 * sqrt(trace(S)) / n + 3 * sqrt(log(2 / delta) / (2 * n))
  show a.s. S ~ D^n: exists w: Pr[z ~ D](score(w, z) <= 0) > bound(S, w)
proof
  log(2 / delta) = log(4) < 1.387
  have small: sqrt(log(2 / delta) / (2 * n)) < 0.1666
  have a.s. S ~ D^n: for all i in 1..n: S(i) in 1..d                   by iid_all
  fix S ~ D^n:
    have trace(S) = n * c^2 and exists w: slack(S, w) = 0 and Pr[z ~ D](score(w, z) <= 0) >= 1 - n / d
      by long_weights_memorise
    obtain w with slack(S, w) = 0, Pr[z ~ D](score(w, z) <= 0) >= 1 - n / d
    have sqrt(trace(S)) = 1/20
    have Pr[z ~ D](score(w, z) <= 0) > bound(S, w)
qed
