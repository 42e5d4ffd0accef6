chapter "The binary divergence, solved for its second argument"

use binary_kl, pinsker

lemma kl_le_root "Pinsker's inequality, solved for the true risk"
  given kl_domain(q, p), kl(q, p) <= c / n, n > 0
  show p <= q + sqrt(c / (2 * n))                                      by pinsker_binary

lemma kl_le_quadratic
  given kl_domain(q, p), kl(q, p) <= c
  show p <= (sqrt(q + c / 2) + sqrt(c / 2))^2
proof
  have c >= 0                                                          by kl_nonneg
  have q <= p => (p - q)^2 <= 2 * p * c                                by pinsker_refined
qed

lemma kl_le_sqrt
  given kl_domain(q, p), kl(q, p) <= c
  show p <= q + sqrt(2 * q * c) + 2 * c
proof
  have c >= 0                                                          by kl_nonneg
  have q <= p => (p - q)^2 <= 2 * p * c                                by pinsker_refined
qed

lemma kl_le_linear
  given kl_domain(q, p), kl(q, p) <= c / n, n > 0, 0 < lambda < 2
  show p <= q / (1 - lambda / 2) + c / (n * lambda * (1 - lambda / 2))
proof
  have lambda * (p - q) <= lambda^2 * p / 2 + kl(q, p)                 by pinsker_refined, kl_nonneg, cases(q <= p)
  have n * lambda * (1 - lambda / 2) * p <= n * lambda * q + c
qed

lemma kl_ge_poisson
  given kl_domain(q, p), t >= 0
  show p * (t + t^2 / 2) <= (1 + t + t^2 / 2) * (kl(q, p) + q * t)
proof
  let s = 1 / (1 + t + t^2 / 2)
  have -t <= log(s)                                                    by calculus
  have q * log(s) + (1 - s) * p <= kl(q, p)
    by kl, kl_part_tangent(a := q, b := p), kl_part_tangent(a := 1 - q, b := 1 - p, s := 1)
  have (1 - s) * p <= kl(q, p) + q * t
qed

lemma kl_le_poisson
  given kl_domain(q, p), kl(q, p) <= c
  show p <= q + sqrt(2 * q * c) + c
proof
  have c >= 0                                                          by kl_nonneg
  case c = 0:
    conclude by pinsker_binary
  case q = 0:
    have p <= kl(q, p)                                                 by kl, kl_part_tangent
  case otherwise:
    have exists t: t > 0 and q * t = sqrt(2 * q * c)
      have sqrt(2 * q * c) / q > 0 and q * (sqrt(2 * q * c) / q) = sqrt(2 * q * c)
    obtain t with t > 0, q * t = sqrt(2 * q * c)
    have c = q * t^2 / 2
    have p * (t + t^2 / 2) <= (1 + t + t^2 / 2) * (c + q * t)          by kl_ge_poisson
    have p <= q * (1 + t + t^2 / 2)
qed

lemma kl_dual "The divergence is approached by Chernoff's exponents"
  given 0 <= q < p, p < 1, 0 <= c < kl(q, p)
  show exists t: 0 < t <= 1 and c <= q * log(t) - log(1 - p + p * t)
proof
  case q = 0:
    let t = (exp(-c) - (1 - p)) / p
    have c < -log(1 - p)                                               by kl
    have 0 < t <= 1 and c <= q * log(t) - log(1 - p + p * t)
  case q > 0:
    let t = (q / p) / ((1 - q) / (1 - p))
    have 0 < t <= 1 and 1 - p + p * t = 1 / ((1 - q) / (1 - p))
    have log(t) = log(q / p) - log((1 - q) / (1 - p))
    have log(1 - p + p * t) = -log((1 - q) / (1 - p))
    have c <= q * log(t) - log(1 - p + p * t)                          by kl
qed
