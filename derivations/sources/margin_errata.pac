chapter "What Shi's margin bounds leave out"

use gaussian_margins, shi_steps

section "The average classifier"

-- The slide's bound is asymptotic, and right as such. With a constant written in, it needs two points: for one,
-- its last term tends to zero as `delta` tends to 1. The corrected form is `average_classifier_rate`.
erratum shi_average_classifier_one_point "Shi 2012, the average classifier, if its constant is 4.1 and n is 1" in averaged_voters
  let K(Q) = KL(Q, P) * log(n) / gamma^2
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    Pr[z ~ D](margin(Q, z) <= 0) <= margin_error(S, margin(Q)) + 4.1 * sqrt((K(Q) + log(n) + log(1 / delta)) / n)
  model n = 1, delta = 99/100, gamma = 1/2, D = (1/2, 1/2), P = (1/2, 1/2), y = (1, -1), g = ((1, 1), (-1, -1))

section "The single classifier"

-- The slide does not bound the features. Scaling them up and the weights down keeps every margin, and takes the
-- norm of the weights out of the bound. So `single_classifier_rate`, which has the constant 4, needs its bound on the
-- features. One feature and one point are enough to show that much.
erratum shi_single_classifier_unbounded "Shi 2012, the single classifier, if its constant is 4 and the features are unbounded" in margins
  given phi : Z -> real, y : Z -> {-1, 1}
  let margin(w, z) = y(z) * w * phi(z)
  let K(w) = w^2 * log(2 * n) / (2 * gamma^2)
  show with probability 1 - delta over S ~ D^n, for all w:
    Pr[z ~ D](margin(w, z) <= 0) <= margin_error(S, margin(w)) + 4 * sqrt((K(w) + log(n) + log(1 / delta)) / n)
  model n = 1, delta = 99/100, gamma = 100, D = (1/2, 1/2), y = (1, -1), phi = (1000, 1000)

-- The slide names no constant, and its bound is asymptotic. But no constant `C` serves, however large the sample.
-- Each of `2 * n` equally likely inputs has a large feature of its own, every label is 1, and `gamma` and `delta` are
-- 1/2. Short weights then fit the sample with no margin error, and give no margin to half of the inputs.

lemma rate_vanishes in none
  given C : real, n >= 1, n > 400 * C^4, 0 <= K <= 4
  show C * sqrt((K + log(n) + log(2)) / n) < 1/2
proof
  let u = K + log(n) + log(2)
  have log(n) = 2 * log(sqrt(n)) <= 2 * (sqrt(n) - 1)
  have 20 * C^2 < sqrt(n)
  (C * sqrt(u / n))^2 = C^2 * u / n <= C^2 * 5 * sqrt(n) / n < 1/4
qed

theorem shi_single_classifier_no_constant "With unbounded features, no constant gives the bound for a single classifier" in none
  given C : real, n : nat, n > 400 * C^4
  let d = 2 * n
  let gamma = 1/2
  let delta = 1/2
  let phi(z, j) = if j = z then n^2 else 0
  let margin(w, z) = sum[j = 1..d] (w(j) * phi(z, j))
  let margin_error(S : sample real, w) = (sum[i = 1..n] 1[margin(w, S(i)) <= gamma]) / n
  let K(w) = (sum[j = 1..d] w(j)^2) * log(2 * n) / (2 * gamma^2)
  show exists (D : dist real): a.s. S ~ D^n: exists w:
    Pr[z ~ D](margin(w, z) <= 0) > margin_error(S, w) + C * sqrt((K(w) + log(n) + log(1 / delta)) / n)
proof
  have n >= 1
  obtain D with (a.s. z ~ D: z in 1..d), for all x: Pr[z ~ D](z = x) <= 1 / d  by uniform_exists
  have a.s. S ~ D^n: for all i in 1..n: S(i) in 1..d                   by iid_all
  have fix S ~ D^n:
    let slack(w) = sum[i = 1..n] max(0, 1 - margin(w, S(i)))
    obtain w with short: slack(w) = 0, Pr[z ~ D](margin(w, z) <= 0) >= 1 - n / d, for all j: 0 <= w(j) <= n / n^2
      by long_weights_memorise
    sum[i = 1..n] 1[margin(w, S(i)) <= gamma] <= sum[i = 1..n] (2 * max(0, 1 - margin(w, S(i))))  by pointwise
      = 0                                                              by linearity
    have margin_error(S, w) <= 0
    have for all j: w(j)^2 <= 1 / n^2                                  by short
    0 <= sum[j = 1..d] w(j)^2 <= sum[j = 1..d] (1 / n^2) = 2 / n
    have 0 <= log(2 * n) <= n
    have 0 <= K(w) <= 4
    have C * sqrt((K(w) + log(n) + log(1 / delta)) / n) < 1/2          by rate_vanishes
    have Pr[z ~ D](margin(w, z) <= 0) > margin_error(S, w) + C * sqrt((K(w) + log(n) + log(1 / delta)) / n)
    have exists v: Pr[z ~ D](margin(v, z) <= 0) > margin_error(S, v) + C * sqrt((K(v) + log(n) + log(1 / delta)) / n)
qed

section "The symmetry argument"

-- No finite model holds a Gaussian, so the two counterexamples of this section are proved as theorems. The first
-- shows why `gaussian_vote_symmetry` excludes features that vanish: its two sides are then 1 and 0.
theorem shi_vote_symmetry_fails_at_zero in features
  given w : real -> real, for all z: y(z) = -1 and for all j: phi(z, j) = 0
  show Pr[z ~ D](margin(w, z) <= 0) = 1 and
    Pr[z ~ D](y(z) * E[u ~ gaussian(d, w)] sgn(dot(d, u, phi(z)) > 0) <= 0) = 0
proof
  have zero: for all z, u: dot(d, u, phi(z)) = 0                       by dot
  have vote: for all z: E[u ~ gaussian(d, w)] sgn(dot(d, u, phi(z)) > 0) = -1  by zero
  have Pr[z ~ D](margin(w, z) <= 0) = 1                                by zero
  have Pr[z ~ D](y(z) * E[u ~ gaussian(d, w)] sgn(dot(d, u, phi(z)) > 0) <= 0) = 0  by vote
qed

-- The lecture derives the bound for a single classifier from that for the average one. The two classifiers agree,
-- but their margins do not: a linear margin of 1 is a margin of less than 4/5 for the vote. So the margin errors
-- differ, and the argument has a gap. `single_classifier` reaches the conclusion by another route.

lemma vote_weights_le in none
  given x, q : real
  show exp(x - q) * sgn(x > 0) + exp(-x - q) * sgn(-x > 0) <= exp(-q) * (5/4 * (exp(x) + exp(-x)) - 3/2)
proof
  have exp(x) * sgn(x > 0) + exp(-x) * sgn(-x > 0) <= 5/4 * (exp(x) + exp(-x)) - 3/2
  have exp(x - q) = exp(-q) * exp(x) and exp(-x - q) = exp(-q) * exp(-x)
qed

lemma gaussian_vote_le in projection
  show E[u ~ normal^d] sgn(X(u) + v > 0) <= 5/4 - 3/4 * exp(-v / 2)
proof
  let weight(x) = exp(x - v / 2) * sgn(x > 0)
  have up: E[u ~ normal^d] exp(X(u)) = exp(v / 2)                      by gaussian_mgf
  have down: E[u ~ normal^d] exp(-X(u)) = exp(v / 2)                   by gaussian_mgf
  2 * E[u ~ normal^d] sgn(X(u) + v > 0)
    = E[u ~ normal^d] (weight(X(u)) + weight(-X(u)))  by gaussian_vote_formula(a := 1)
    <= E[u ~ normal^d] (exp(-v / 2) * (5/4 * (exp(X(u)) + exp(-X(u))) - 3/2))  by vote_weights_le
    = exp(-v / 2) * (5/2 * exp(v / 2) - 3/2)                           by up, down
qed

theorem shi_vote_margin_smaller in none
  given d : nat, w : real -> real, dot(d, w, w) = 1
  show E[u ~ gaussian(d, w)] sgn(dot(d, u, w) > 0) < 4/5
proof
  have 0.6 < exp(-1/2)
  E[u ~ gaussian(d, w)] sgn(dot(d, u, w) > 0) = E[u ~ normal^d] sgn(dot(d, u, w) + dot(d, w, w) > 0)
    by gaussian_projection
    <= 5/4 - 3/4 * exp(-dot(d, w, w) / 2)                              by gaussian_vote_le
    < 4/5
qed
