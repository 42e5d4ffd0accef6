chapter "The margin of a single linear classifier"

use gaussians, margin_sandwich

-- An example `z` has `d` features `phi(z, j)` and a label `y(z)`. The weights `w` classify it by the sign of
-- their inner product with the features.

setting features in margins
  given d : nat, phi : (Z, real) -> real, y : Z -> {-1, 1}
  let margin(w, z) = y(z) * dot(d, w, phi(z))

section "A linear classifier is the vote of a Gaussian"

-- The voters are the classifiers `u`, drawn from the Gaussian with mean `w`. Each answers -1 at a score of zero.
theorem gaussian_vote_symmetry "Shi 2012, the symmetry argument" in features
  given w : real -> real
  given a.s. z ~ D: dot(d, phi(z), phi(z)) > 0
    because "where the features vanish, the linear margin is zero but the vote is unanimous"
  show Pr[z ~ D](margin(w, z) <= 0) = Pr[z ~ D](y(z) * E[u ~ gaussian(d, w)] sgn(dot(d, u, phi(z)) > 0) <= 0)
proof
  have same: a.s. z ~ D: margin(w, z) > 0 <=> y(z) * E[u ~ gaussian(d, w)] sgn(dot(d, u, phi(z)) > 0) > 0
    fix z ~ D
    conclude by gaussian_vote_sign
  conclude by same
qed

section "The margin bound"

-- The proof does not go through the vote, whose margin is not the linear one. It takes the random score
-- `margin(u, z) / a`, with `u` drawn from the Gaussian whose mean is `a` times `w`, to `margin_sandwich`.

setting bounded_features in features
  given rho > 0
  given a.s. z ~ D: dot(d, phi(z), phi(z)) <= rho^2
    because "large features let short weights fit any sample with a wide margin"

use bounded_features

lemma gaussian_score_tail in none
  given d : nat, t, w : real -> real, s in {-1, 1}, a > 0, gamma > 0, rho > 0, dot(d, t, t) <= rho^2
  show Pr[u ~ gaussian(d, i -> a * w(i))](s * dot(d, u, t) / a - s * dot(d, w, t) >= gamma / 2) <=
    exp(-a^2 * gamma^2 / (8 * rho^2))
proof
  let far(x) = s * x / a - s * dot(d, w, t) >= gamma / 2
  have scaled: dot(d, i -> a * w(i), t) = a * dot(d, w, t)             by dot_scale
  Pr[u ~ gaussian(d, i -> a * w(i))](far(dot(d, u, t)))
    = Pr[u ~ normal^d](far(dot(d, u, t) + dot(d, i -> a * w(i), t)))   by gaussian_projection
    <= Pr[u ~ normal^d](s * dot(d, u, t) >= a * gamma / 2)             by scaled
    <= exp(-(a * gamma / 2)^2 / (2 * rho^2))                           by gaussian_tail
    = exp(-a^2 * gamma^2 / (8 * rho^2))
qed

theorem single_classifier_scaled "The bound for a posterior of any scale"
  given a > 0
  show with probability 1 - delta over S ~ D^n, for all w:
    Pr[z ~ D](margin(w, z) <= 0) <= margin_error(S, margin(w)) + 2 * exp(-a^2 * gamma^2 / (8 * rho^2))
      + sqrt((a^2 * dot(d, w, w) / 2 + log(2 * sqrt(n) / delta)) / (2 * n))
proof
  let Q(w) = gaussian(d, i -> a * w(i))
  let V(u, z) = margin(u, z) / a
  let epsilon = exp(-a^2 * gamma^2 / (8 * rho^2))
  have a.s. z ~ D: for all w: Pr[u ~ Q(w)](V(u, z) - margin(w, z) >= gamma / 2) <= epsilon
      and Pr[u ~ Q(w)](margin(w, z) - V(u, z) >= gamma / 2) <= epsilon
    fix z ~ D
    fix w
    have Pr[u ~ Q(w)](V(u, z) - margin(w, z) >= gamma / 2) <= epsilon
      by gaussian_score_tail
    have Pr[u ~ Q(w)](margin(w, z) - V(u, z) >= gamma / 2) <= epsilon
      by gaussian_score_tail(t := phi(z), s := -y(z))
  on margin_sandwich(P := normal^d, m := margin), fix w:
    have KL(Q(w), normal^d) = dot(d, i -> a * w(i), i -> a * w(i)) / 2  by gaussian_kl
      = a^2 * dot(d, w, w) / 2                                         by dot_square
    have dot(d, w, w) >= 0                                             by dot_nonneg
    have radius(KL(Q(w), normal^d)) = radius(a^2 * dot(d, w, w) / 2)
qed

theorem single_classifier "The margin bound for a single classifier, with two labels and finitely many features; Shi 2012, with explicit constants"
  show with probability 1 - delta over S ~ D^n, for all w:
    Pr[z ~ D](margin(w, z) <= 0) <= margin_error(S, margin(w)) + 2 / sqrt(n)
      + sqrt((2 * rho^2 * dot(d, w, w) * log(n) / gamma^2 + log(2 * sqrt(n) / delta)) / (2 * n))
proof
  case n = 1:
    have log(n) = 0 and log(2 * sqrt(n) / delta) >= 0 and sqrt(n) = 1
    have sure: a.s. S ~ D^n: true
    on sure, fix w:
      have Pr[z ~ D](margin(w, z) <= 0) <= 1 and margin_error(S, margin(w)) >= 0
  case n > 1:
    let a = 2 * rho * sqrt(log(n)) / gamma
    have a > 0 and a^2 = 4 * rho^2 * log(n) / gamma^2
    have exp(-a^2 * gamma^2 / (8 * rho^2)) = exp(-log(n) / 2) = 1 / sqrt(n)
    have 2 * exp(-a^2 * gamma^2 / (8 * rho^2)) = 2 / sqrt(n)
    have same: for all K >= 0: radius(a^2 * K / 2) = radius(2 * rho^2 * K * log(n) / gamma^2)
    on single_classifier_scaled, fix w:
      have dot(d, w, w) >= 0                                           by dot_nonneg
      conclude by same(dot(d, w, w))
qed

-- On a sample of one point, either the weights are long and the bound exceeds 1, or the margin is small.
theorem single_classifier_rate "The same in the form of Shi 2012, with the constant 4" in features
  given a.s. z ~ D: dot(d, phi(z), phi(z)) <= 1
    because "large features let short weights fit any sample with a wide margin"
  let K(w) = dot(d, w, w) * log(2 * n) / (2 * gamma^2)
  let rate(w) = sqrt((K(w) + log(n) + log(1 / delta)) / n)
  show with probability 1 - delta over S ~ D^n, for all w:
    Pr[z ~ D](margin(w, z) <= 0) <= margin_error(S, margin(w)) + 4 * rate(w)
proof
  have 0 <= log(n) <= log(2 * n) and log(1 / delta) >= 0
  case n >= 2:
    on single_classifier(rho := 1), fix w:
      let A = 2 * 1^2 * dot(d, w, w) * log(n) / gamma^2
      have dot(d, w, w) >= 0                                           by dot_nonneg
      have 2 / sqrt(n) + radius(A) <= (2.41 + 1.59) * rate(w)
        by radius_rate
  case n = 1:
    have 0.69 <= log(2) = log(2 * n)
    have short: a.s. S ~ D^n: for all i in 1..n: dot(d, phi(S(i)), phi(S(i))) <= 1  by iid_all
    on short, fix w:
      have dot(d, w, w) >= 0                                           by dot_nonneg
      have Pr[z ~ D](margin(w, z) <= 0) <= 1 and margin_error(S, margin(w)) >= 0
      case dot(d, w, w) >= gamma^2:
        have K(w) >= 1/4
        have rate(w) >= 1/2
      case otherwise:
        have for all i in 1..n: margin(w, S(i)) <= gamma
          fix i
          have dot(d, phi(S(i)), phi(S(i))) <= 1
          conclude by dot_young(a := y(S(i)) * gamma, t := phi(S(i)))
        have margin_error(S, margin(w)) = 1                            by margin_error_one
qed
