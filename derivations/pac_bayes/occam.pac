chapter "One hypothesis, and countably many"

use monte_carlo, binomial, kl_inverses, gibbs_setting

section "One hypothesis"

setting one_hypothesis
  given D : dist Z, loss : Z -> [0, 1], n : nat, n >= 1, delta : real, 0 < delta, delta <= 1
  let R = E[z ~ D] loss(z)
  let r(S) = (sum[i = 1..n] loss(S(i))) / n

use one_hypothesis

theorem test_set_kl "The test set bound, relaxed to the inverse of kl; Langford 2005"
  show with probability 1 - delta over S ~ D^n: R <= kl_upper(r(S), log(1 / delta) / n)
proof
  on monte_carlo_risk(Q := D, f := loss, m := n):
    conclude by le_kl_upper, kl_upper_range
qed

theorem test_set_hoeffding "The test set bound, by Hoeffding's inequality"
  show with probability 1 - delta over S ~ D^n: R <= r(S) + sqrt(log(1 / delta) / (2 * n))
proof
  on test_set_kl:
    conclude by kl_upper_pinsker(q := r(S), c := log(1 / delta) / n)
qed

-- The risk is at most the largest `p` under which so few errors have a chance of `delta`.
theorem test_set_bound "The test set bound; Langford 2005, Theorem 3.3" in none
  given D : dist Z, wrong : Z -> prop, n : nat, 0 < delta <= 1
  let R = Pr[z ~ D](wrong(z))
  let errors(S) = sum[i = 1..n] 1[wrong(S(i))]
  let Bin(k, p) = binomial_cdf(n, k, p)
  show with probability 1 - delta over S ~ D^n: R <= sup[p in [0, 1] with Bin(errors(S), p) >= delta] p
proof
  let F(k) = Pr[S ~ D^n](errors(S) <= k)
  have whole: for all S: errors(S) in 0..n                             by count_whole
  have Pr[S ~ D^n](errors(S) <= n and F(errors(S)) < delta) <= delta   by p_value
  have likely: with probability 1 - delta over S ~ D^n: F(errors(S)) >= delta
    by whp_of_tail, whole
  on likely:
    have F(errors(S)) = Bin(errors(S), R)                              by binomial_cdf, binomial_tail
    have for all p in [0, 1] with Bin(errors(S), p) >= delta: p <= 1
    conclude by le_sup
qed

section "Countably many"

-- The class is `h(1), h(2), ...`, and the weights `w(j)` are fixed before the sample is drawn.
setting countable_class in gibbs_setting
  given h : nat -> H, w : nat -> (0, 1], sum[j = 1..inf] w(j) <= 1

use countable_class

theorem occam_kl "Occam's razor, with the inverse of kl; Langford 2005"
  show with probability 1 - delta over S ~ D^n, for all j in nat with j >= 1:
    R(h(j)) <= kl_upper(r(S, h(j)), log(1 / (w(j) * delta)) / n)
proof
  have fix k in nat:
    sum[j = 1..k] (w(j) * delta) = delta * sum[j = 1..k] w(j)
      <= delta                                                         by series_partial
  have each: fix j in nat with j >= 1:
    have with probability 1 - w(j) * delta over S ~ D^n: R(h(j)) <= kl_upper(r(S, h(j)), log(1 / (w(j) * delta)) / n)
      by test_set_kl
  conclude by union_countable, each
qed

theorem occam "Occam's razor, for a countable class with weights; Blumer, Ehrenfeucht, Haussler and Warmuth 1987"
  show with probability 1 - delta over S ~ D^n, for all j in nat with j >= 1:
    R(h(j)) <= r(S, h(j)) + sqrt((log(1 / w(j)) + log(1 / delta)) / (2 * n))
proof
  on occam_kl, fix j:
    have log(1 / (w(j) * delta)) = log(1 / w(j)) + log(1 / delta)
    conclude by occam_kl, kl_upper_pinsker
qed
