chapter "Bounds with no term in log n"

use linear_bounds, monte_carlo, gibbs_setting

-- The `log(n)` in Maurer's bound pays for a parameter that suits every posterior. It can be dropped where the
-- best parameter is known in advance.

section "A divergence within a budget"

-- For a finite class of `N` hypotheses and a uniform prior, `K = log(N)` admits every posterior.
theorem pac_bayes_budget "The square-root bound, for posteriors within K of the prior"
  given K >= 0
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P) and KL(Q, P) <= K:
    risk(Q) <= empirical(S, Q) + sqrt((K + log(1 / delta)) / (2 * n))
proof
  case delta < 1:
    have (K + log(1 / delta)) / (2 * n) > 0
    obtain s with s > 0, s = sqrt((K + log(1 / delta)) / (2 * n))
    have K + log(1 / delta) = 2 * n * s^2
    on pac_bayes_hoeffding(lambda := 4 * n * s), fix Q:
      have 4 * n * s / (8 * n) + (KL(Q, P) + log(1 / delta)) / (4 * n * s) <= s
  case delta = 1:
qed

theorem pac_bayes_budget_below "The same, from below"
  given K >= 0
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P) and KL(Q, P) <= K:
    empirical(S, Q) <= risk(Q) + sqrt((K + log(1 / delta)) / (2 * n))
proof
  on pac_bayes_budget(loss := (h, z) -> 1 - loss(h, z)), fix Q:
    have E[h ~ Q] E[z ~ D] (1 - loss(h, z)) = 1 - risk(Q)
    have E[h ~ Q] ((sum[i = 1..n] (1 - loss(h, S(i)))) / n) = 1 - empirical(S, Q)
qed

section "No divergence at all"

lemma mean_of_no_divergence in none
  given Q, P : dist H, f : H -> [0, 1], KL(Q, P) <= 0
  show E[h ~ Q] f(h) = E[h ~ P] f(h)
proof
  let gap = E[h ~ Q] f(h) - E[h ~ P] f(h)
  gap * E[h ~ Q] f(h) = E[h ~ Q] (gap * f(h))
    <= KL(Q, P) + log(E[h ~ P] exp(gap * f(h)))                        by change_of_measure
  have E[h ~ P] exp(gap * f(h)) <= exp(gap * E[h ~ P] f(h) + gap^2 * (1 - 0)^2 / 8)  by hoeffding_mgf
  have log(E[h ~ P] exp(gap * f(h))) <= gap * E[h ~ P] f(h) + gap^2 / 8
qed

theorem pac_bayes_at_prior "The test set bound, for the prior itself"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P) and KL(Q, P) <= 0:
    risk(Q) <= empirical(S, Q) or kl(empirical(S, Q), risk(Q)) <= log(1 / delta) / n
proof
  let f(z) = E[h ~ P] loss(h, z)
  have for all z: 0 <= f(z) <= 1
  on monte_carlo_risk(Q := D, f := f, m := n), fix Q:
    have true_risk: risk(Q) = E[h ~ P] R(h)                            by mean_of_no_divergence
      = E[z ~ D] f(z)                                                  by fubini
    have seen: empirical(S, Q) = E[h ~ P] r(S, h)                      by mean_of_no_divergence
      = (sum[i = 1..n] f(S(i))) / n
qed

section "No empirical risk"

lemma realisable_factor in none
  given D : dist Z, f : Z -> [0, 1]
  let p = E[z ~ D] f(z)
  show E[z ~ D] exp((if p > 0 then log(p / 3) else 0) * f(z) + p) <= 1
proof
  let s = (if p > 0 then log(p / 3) else 0)
  have 0 <= p <= 1
  have exp(s) * p = p^2 / 3                                            by cases(p > 0)
  have exp(p) * (1 - p + p^2 / 3) <= 1                                 by calculus
  have coin_like: E[z ~ D] exp(s * f(z)) <= 1 - p + exp(s) * p         by mgf_le_coin
  E[z ~ D] exp(s * f(z) + p) = exp(p) * E[z ~ D] exp(s * f(z))
    <= 1                                                               by coin_like
qed

-- Each hypothesis has a parameter of its own, which does not matter where it makes no error.
theorem pac_bayes_realisable "The bound for posteriors that make no error on the sample; McAllester 1999"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P) and empirical(S, Q) <= 0:
    risk(Q) <= (KL(Q, P) + log(1 / delta)) / n
proof
  let s(h) = (if R(h) > 0 then log(R(h) / 3) else 0)
  let W(S, h) = n * (s(h) * r(S, h) + R(h))
  have each: fix h:
    have small: E[z ~ D] exp(s(h) * loss(h, z) + R(h)) <= 1            by realisable_factor
    E[S ~ D^n] exp(W(S, h)) <= 1                                       by risk_mgf, pow_le_one, small
  have E[h ~ P] E[S ~ D^n] exp(W(S, h)) <= 1                           by each
  have good: with probability 1 - delta over S ~ D^n: E[h ~ P] exp(W(S, h)) <= 1 / delta  by pac_bayes_moment
  on good, fix Q:
    have a.s. h ~ Q: r(S, h) = 0                                       by zero_mean
    have same: a.s. h ~ Q: W(S, h) = n * R(h)
    n * risk(Q) = E[h ~ Q] W(S, h)                                     by same
      <= KL(Q, P) + log(E[h ~ P] exp(W(S, h)))                         by change_of_measure
      <= KL(Q, P) + log(1 / delta)                                     by good
qed
