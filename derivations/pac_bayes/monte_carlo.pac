chapter "Estimating a Gibbs risk by sampling"

use kl_moments

-- The empirical risk of a posterior is an expectation over hypotheses, which can seldom be computed. It
-- is estimated from `m` hypotheses drawn from `Q`, and the error of the estimate is bounded in turn.

lemma lower_tail_union "Nested lower tails are no likelier together than apart"
  given D : dist X, g : X -> real, B : real -> prop, b : real, delta >= 0
  given for all q in B: q <= b
  given tail: for all q in B: with probability 1 - delta over x ~ D: g(x) > q
  show with probability 1 - delta over x ~ D: not B(g(x))
proof
  case not (exists q: B(q)):
    have for all x: not B(g(x))
  case exists q: B(q):
    let t = sup[q in B] q
    have top: for all q in B: q <= t
    case B(t):
      on tail(t):
        conclude by top(g(x))
    case otherwise:
      have near: fix j in nat with j >= 1:
        obtain q with B(q), t - 1 / j < q  by sup_approached(A := B, f := q -> q, t := t - 1 / j)
        have with probability 1 - delta over x ~ D: g(x) > t - 1 / j   by tail(q)
      have nearer: fix k in nat:
        have last: with probability 1 - delta over x ~ D: g(x) > t - 1 / (k + 1)  by near(k + 1)
        have with probability 1 - delta over x ~ D: for all j in 1..k: g(x) > t - 1 / j  by last
      on whp_limit(A := (j, x) -> g(x) > t - 1 / j, p := 1 - delta, D := D):
        case g(x) < t:
          obtain k with int(k), k <= 1 / (t - g(x)) < k + 1            by archimedes
          have nat(k + 1) and k + 1 >= 1
          have g(x) > t - 1 / (k + 1)
        case g(x) >= t:
          conclude by top(g(x))
qed

lemma kl_dual "The divergence is approached by Chernoff's exponents"
  given 0 <= q < p, p < 1, 0 <= c < kl(q, p)
  show exists t: 0 < t <= 1 and c <= q * log(t) - log(1 - p + p * t)
proof
  case q = 0:
    let t = (exp(-c) - (1 - p)) / p
    have c < -log(1 - p)                                               by kl
    have 1 - p < exp(-c) <= 1
    have 0 < t <= 1 and c <= q * log(t) - log(1 - p + p * t)
  case q > 0:
    let t = (q / p) / ((1 - q) / (1 - p))
    have 0 < t <= 1 and 1 - p + p * t = 1 / ((1 - q) / (1 - p))
    have log(t) = log(q / p) - log((1 - q) / (1 - p))
    have log(1 - p + p * t) = -log((1 - q) / (1 - p))
    have c <= q * log(t) - log(1 - p + p * t)                          by kl
qed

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
    = exp(-(s * n * q)) * (E[z ~ D] exp(s * f(z)))^n                   by iid_exp(f := z -> s * f(z))
    <= exp(-(s * n * q)) * (1 - p + p * t)^n                           by pow_mono, mgf_le_coin(s := s, f := f)
    = exp(-(s * n * q) + n * log(1 - p + p * t))
    = exp(-n * (q * log(t) - log(1 - p + p * t)))
qed

lemma kl_lower_tail
  given 0 < delta <= 1, 0 <= q < p, p < 1, log(1 / delta) / n < kl(q, p)
  show with probability 1 - delta over S ~ D^n: mean(S) > q
proof
  have 0 <= log(1 / delta) / n
  obtain t with 0 < t <= 1, log(1 / delta) / n <= q * log(t) - log(1 - p + p * t)
    by kl_dual(q := q, p := p, c := log(1 / delta) / n)
  1 - Pr[S ~ D^n](mean(S) > q) = Pr[S ~ D^n](mean(S) <= q)             by pointwise
    <= exp(-n * (q * log(t) - log(1 - p + p * t)))                     by chernoff_lower(t := t, q := q, f := f)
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
    have a.s. W ~ Q^m: estimate(W) = mean                              by mean_at_edge(D := Q, n := m, f := f)
  case mean < 1:
    let far(q) = 0 <= q < mean and log(1 / delta) / m < kl(q, mean)
    have for all q with far(q): with probability 1 - delta over W ~ Q^m: estimate(W) > q
      by kl_lower_tail(D := Q, n := m, f := f)
    conclude by lower_tail_union(D := Q^m, g := estimate, B := far, b := 1, delta := delta)
qed
