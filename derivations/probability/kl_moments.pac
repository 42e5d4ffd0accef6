chapter "The exponential moment of the divergence"

use binary_kl, finite_sums

-- Let `q` be the mean of `n` independent points of `[0, 1]`, each of mean `p`. We show that
-- `exp(n * kl(q, p)) / sqrt(n)` is a supermartingale in `n`, whose mean at `n = 1` is at most 2. This is
-- the argument by which Willems, Shtarkov and Tjalkens (1995) bound the redundancy of the
-- Krichevsky-Trofimov estimator. It needs neither binomial coefficients nor Stirling's formula, and it
-- holds for every `n >= 1`, where Maurer's proof asks for `n >= 8`.

section "One more point"

setting kl_counting in kl_parts
  let xlog(a) = if a = 0 then 0 else a * log(a)

use kl_counting

lemma kl_part_count
  given n > 0, q >= 0, p > 0, a = n * q
  show n * part(q, p) = xlog(a) - a * log(n) - a * log(p)
proof
  case q = 0:
  case q > 0:
    have log(a) = log(n) + log(q)                                      by log_mul
    have log(q / p) = log(q) - log(p)
qed

lemma kl_counts "The divergence in terms of counts"
  given n > 0, 0 <= s <= n, 0 < p < 1
  show n * kl(s / n, p) = xlog(s) + xlog(n - s) - n * log(n) - s * log(p) - (n - s) * log(1 - p)
proof
  have heads: n * part(s / n, p) = xlog(s) - s * log(n) - s * log(p)   by kl_part_count
  have tails: n * part(1 - s / n, 1 - p) = xlog(n - s) - (n - s) * log(n) - (n - s) * log(1 - p)  by kl_part_count
  conclude by kl, heads, tails
qed

lemma kl_le_cross_entropy
  given 0 <= q <= 1, 0 < p < 1
  show kl(q, p) <= q * log(1 / p) + (1 - q) * log(1 / (1 - p))
proof
  conclude by kl_counts
qed

lemma bound_kl [rule]
  given 0 <= q <= 1, 0 < p < 1
  show |kl(q, p)| <= -log(p) - log(1 - p)                              by kl_le_cross_entropy, kl_nonneg

lemma xlog_increment
  given a >= 0, 0 <= x <= 1
  show xlog(a + x) - xlog(a) <= x * (1 + log(a + 1/2))                 by calculus

lemma kl_next "The effect of one more point"
  given n > 0, 0 <= s <= n, 0 <= x <= 1, 0 < p < 1
  show (n + 1) * kl((s + x) / (n + 1), p) <= n * kl(s / n, p) - (log(n) + log(n + 1)) / 2
    + x * (log(s + 1/2) - log(p)) + (1 - x) * (log(n - s + 1/2) - log(1 - p))
proof
  have heads: xlog(s + x) - xlog(s) <= x * (1 + log(s + 1/2))          by xlog_increment
  have tails: xlog(n + 1 - (s + x)) - xlog(n - s) <= (1 - x) * (1 + log(n - s + 1/2))  by xlog_increment
  have total: (n + 1/2) * (log(n + 1) - log(n)) >= 1                   by calculus
  conclude by kl_counts, heads, tails, total
qed

-- The two sides of the next lemma agree at `x = 0` and at `x = 1`, and the right one is linear in `x`.
-- So a loss in `[0, 1]` costs no more than a coin of the same mean.
lemma exp_mixture "The reduction from losses in [0, 1] to losses in {0, 1}"
  given 0 <= x <= 1, u > 0, v > 0
  show exp(x * log(u) + (1 - x) * log(v)) <= x * u + (1 - x) * v
proof
  exp(x * log(u) + (1 - x) * log(v)) = v * exp(log(u / v) * x)
    <= v * (1 - x + x * exp(log(u / v)))                               by exp_chord
    = x * u + (1 - x) * v
qed

lemma exp_kl_first
  given 0 <= x <= 1, 0 < p < 1
  show exp(kl(x, p)) <= x / p + (1 - x) / (1 - p)
proof
  exp(kl(x, p)) <= exp(x * log(1 / p) + (1 - x) * log(1 / (1 - p)))    by kl_le_cross_entropy
    <= x / p + (1 - x) / (1 - p)                                       by exp_mixture
qed

lemma exp_kl_next
  given n > 0, 0 <= s <= n, 0 <= x <= 1, 0 < p < 1
  let u = (s + 1/2) / p
  let v = (n - s + 1/2) / (1 - p)
  let c = sqrt(n) * sqrt(n + 1)
  show exp((n + 1) * kl((s + x) / (n + 1), p)) <= exp(n * kl(s / n, p)) / c * (x * u + (1 - x) * v)
proof
  let gain = x * log(u) + (1 - x) * log(v)
  have log(u) = log(s + 1/2) - log(p)
  have log(v) = log(n - s + 1/2) - log(1 - p)
  have log(c) = (log(n) + log(n + 1)) / 2
  have (n + 1) * kl((s + x) / (n + 1), p) <= n * kl(s / n, p) - log(c) + gain  by kl_next
  exp((n + 1) * kl((s + x) / (n + 1), p)) <= exp(n * kl(s / n, p) - log(c) + gain)
    = exp(n * kl(s / n, p) - log(c)) * exp(gain)
    = exp(n * kl(s / n, p)) / c * exp(gain)
    <= exp(n * kl(s / n, p)) / c * (x * u + (1 - x) * v)               by exp_mixture
qed

section "The moment"

setting unit_sample
  given D : dist Z, f : Z -> [0, 1], n : nat, n >= 1
  let p = E[z ~ D] f(z)
  let mean(S) = (sum[i = 1..n] f(S(i))) / n

use unit_sample

lemma mean_at_edge "A mean of 0 or 1 leaves nothing to chance"
  given p = 0 or p = 1
  show a.s. S ~ D^n: mean(S) = p
proof
  have a.s. z ~ D: f(z) = p
    case p = 0:
      conclude by zero_mean
    case p = 1:
      have a.s. z ~ D: 1 - f(z) = 0                                    by zero_mean
  have each: a.s. S ~ D^n: for all i in 1..n: f(S(i)) = p              by iid_all
  on each:
    have sum[i = 1..n] f(S(i)) = sum[i = 1..n] p
qed

lemma kl_supermartingale "The supermartingale inequality"
  given 0 < p < 1, 0 <= s <= n
  show E[z ~ D] exp((n + 1) * kl((s + f(z)) / (n + 1), p)) <= sqrt(n + 1) / sqrt(n) * exp(n * kl(s / n, p))
proof
  let w = exp(n * kl(s / n, p)) / (sqrt(n) * sqrt(n + 1))
  E[z ~ D] exp((n + 1) * kl((s + f(z)) / (n + 1), p))
    <= E[z ~ D] (w * (f(z) * ((s + 1/2) / p) + (1 - f(z)) * ((n - s + 1/2) / (1 - p))))  by exp_kl_next
    = w * (n + 1)                                                      by linearity
    = sqrt(n + 1) / sqrt(n) * exp(n * kl(s / n, p))
qed

theorem maurer_moment "The moment bound of Maurer 2004, for every sample size"
  show E[S ~ D^n] exp(n * kl(mean(S), p)) <= 2 * sqrt(n)
proof
  case p = 0 or p = 1:
    have a.s. S ~ D^n: mean(S) = p                                     by mean_at_edge
    have a.s. S ~ D^n: kl(mean(S), p) = 0                              by kl_self
    have E[S ~ D^n] exp(n * kl(mean(S), p)) = 1
  case 0 < p < 1:
    induction n
    case n + 1:
      let F(s) = exp((n + 1) * kl(s / (n + 1), p))
      let total(S) = sum[i = 1..n] f(S(i))
      E[S ~ D^(n + 1)] F(sum[i = 1..n + 1] f(S(i)))
        = E[S ~ D^n] E[z ~ D] F(sum[i = 1..n + 1] f(S[n + 1 := z](i)))  by iid_succ
        = E[S ~ D^n] E[z ~ D] F(total(S) + f(z))                       by sum_last_point
      case n = 0:
        E[S ~ D^n] E[z ~ D] F(total(S) + f(z)) = E[z ~ D] exp(kl(f(z), p))  by sum_empty
          <= E[z ~ D] (f(z) / p + (1 - f(z)) / (1 - p))                by exp_kl_first
          = 2
      case n >= 1:
        E[S ~ D^n] E[z ~ D] F(total(S) + f(z))
          <= E[S ~ D^n] (sqrt(n + 1) / sqrt(n) * exp(n * kl(total(S) / n, p)))  by kl_supermartingale
          <= 2 * sqrt(n + 1)                                           by hypothesis
qed

theorem kl_moment "Seeger 2002; Langford 2005"
  show E[S ~ D^n] exp(n * kl(mean(S), p)) <= n + 1
proof
  E[S ~ D^n] exp(n * kl(mean(S), p)) <= 2 * sqrt(n)                    by maurer_moment
    <= n + 1
qed
