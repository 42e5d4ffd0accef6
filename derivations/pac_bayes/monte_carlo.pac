chapter "Estimating a Gibbs risk by sampling"

use kl_moments, maximal, kl_inversions

-- The empirical risk of a posterior is an expectation over hypotheses, which can seldom be computed. It
-- is estimated from `m` hypotheses drawn from `Q`, and the error of the estimate is bounded in turn.

use unit_sample

lemma chernoff_lower "Chernoff's bound on the lower tail of an i.i.d. mean"
  given 0 < t <= 1, q : real, p < 1
  show Pr[S ~ D^n](mean(S) <= q) <= exp(-n * (q * log(t) - log(1 - p + p * t)))
proof
  let s = log(t)
  have s <= 0 and exp(s) = t and 1 - p + p * t > 0
  Pr[S ~ D^n](mean(S) <= q)
    <= Pr[S ~ D^n](sum[i = 1..n] s * f(S(i)) >= s * n * q)             by pointwise
    <= exp(-(s * n * q)) * E[S ~ D^n] exp(sum[i = 1..n] s * f(S(i)))   by chernoff
    = exp(-(s * n * q)) * (E[z ~ D] exp(s * f(z)))^n                   by iid_exp
    <= exp(-(s * n * q)) * (1 - p + p * t)^n                           by pow_mono, mgf_le_coin
    = exp(-(s * n * q) + n * log(1 - p + p * t))
    = exp(-n * (q * log(t) - log(1 - p + p * t)))
qed

lemma kl_lower_tail
  given 0 < delta <= 1, 0 <= q < p, p < 1, log(1 / delta) / n < kl(q, p)
  show with probability 1 - delta over S ~ D^n: mean(S) > q
proof
  obtain t with 0 < t <= 1, log(1 / delta) / n <= q * log(t) - log(1 - p + p * t)  by kl_dual
  1 - Pr[S ~ D^n](mean(S) > q) = Pr[S ~ D^n](mean(S) <= q)             by pointwise
    <= exp(-n * (q * log(t) - log(1 - p + p * t)))                     by chernoff_lower
    <= exp(log(delta))
    = delta
  conclude by with_probability
qed

-- For the empirical risk of a posterior, hold the sample `S` fixed and take `f(h) = r(S, h)`. The
-- posterior is chosen before the draws `W`. The `delta` spent here adds to that of the PAC-Bayes bound.
theorem monte_carlo_risk "The sample convergence bound, on one side; Langford and Caruana 2001" in none
  given Q : dist H, f : H -> [0, 1], m : nat, m >= 1, 0 < delta, delta <= 1
  let mean = E[h ~ Q] f(h)
  let estimate(W) = (sum[i = 1..m] f(W(i))) / m
  show with probability 1 - delta over W ~ Q^m: mean <= estimate(W) or kl(estimate(W), mean) <= log(1 / delta) / m
proof
  case mean = 1:
    have a.s. W ~ Q^m: estimate(W) = mean                              by mean_at_edge
  case mean < 1:
    let far(q) = 0 <= q < mean and log(1 / delta) / m < kl(q, mean)
    have for all q with far(q): with probability 1 - delta over W ~ Q^m: estimate(W) > q  by kl_lower_tail
    conclude by lower_tail_union
qed
