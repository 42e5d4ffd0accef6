chapter "The divergence between two coins"

use foundations

-- `kl(q, p)` is the sum of two parts, one for heads and one for tails. It is finite on `kl_domain`:
-- where `0 < p < 1`, and at the two corners where `q = p`. Every lemma here covers the edges too.

setting kl_parts
  let part(a, b) = if a = 0 then 0 else a * log(a / b)

use kl_parts

section "Convexity"

lemma kl_part_tangent "Each part lies above its tangent planes"
  given a >= 0, b >= 0, a = 0 or b > 0, s > 0
  show a * log(s) + a - s * b <= part(a, b)
proof
  case a = 0:
  case a > 0:
    log(s) - log(a / b) = log(s * b / a)                               by log_mul
      <= s * b / a - 1
qed

lemma log_sum_inequality "The log-sum inequality, for two terms"
  given a >= 0, b >= 0, a = 0 or b > 0, c >= 0, d >= 0, c = 0 or d > 0
  given 0 < t < 1, u = t * a + (1 - t) * c, v = t * b + (1 - t) * d
  show part(u, v) <= t * part(a, b) + (1 - t) * part(c, d)
proof
  case a = 0 and c = 0:
  case otherwise:
    let s = u / v
    have a * log(s) + a - s * b <= part(a, b)                          by kl_part_tangent
    have c * log(s) + c - s * d <= part(c, d)                          by kl_part_tangent
    part(u, v) = t * (a * log(s) + a - s * b) + (1 - t) * (c * log(s) + c - s * d)
      <= t * part(a, b) + (1 - t) * part(c, d)
qed

lemma kl_chord
  given a, b, c, d : real, kl_domain(a, b), kl_domain(c, d), 0 <= t <= 1
  let q = t * a + (1 - t) * c
  let p = t * b + (1 - t) * d
  show kl(q, p) <= t * kl(a, b) + (1 - t) * kl(c, d)
proof
  case t = 0 or t = 1:
  case 0 < t < 1:
    have kl_domain(q, p)
    have heads: part(q, p) <= t * part(a, b) + (1 - t) * part(c, d)    by log_sum_inequality
    have tails: part(1 - q, 1 - p) <= t * part(1 - a, 1 - b) + (1 - t) * part(1 - c, 1 - d)  by log_sum_inequality
    conclude by kl, heads, tails
qed

theorem kl_convex "The divergence is jointly convex"
  show ((q, p) -> kl(q, p)) convex on ((q, p) -> kl_domain(q, p))      by kl_chord

lemma jensen_kl "Jensen's inequality for the divergence"
  given D : dist X, q, p : X -> real, (a.s. x ~ D: kl_domain(q(x), p(x))), finite E[x ~ D] kl(q(x), p(x))
  show kl(E[x ~ D] q(x), E[x ~ D] p(x)) <= E[x ~ D] kl(q(x), p(x))     by jensen, kl_convex

section "Order"

lemma kl_self
  given 0 <= p <= 1
  show kl(p, p) = 0                                                    by kl

lemma kl_nonneg
  given q, p : real, kl_domain(q, p)
  show kl(q, p) >= 0
  by kl, kl_part_tangent(a := q, b := p, s := 1), kl_part_tangent(a := 1 - q, b := 1 - p, s := 1)

-- The next two lemmas are why a bound on `kl(q, p)` can be solved for `p` by bisection, and why the
-- solution stays valid when `q` is replaced by an upper bound.
lemma kl_mono_right "The divergence grows as the upper coin moves away"
  given q <= p, p <= u, kl_domain(q, u)
  show kl(q, p) <= kl(q, u)
proof
  case p = u:
  case p < u:
    let t = (u - p) / (u - q)
    have 0 <= t <= 1 and t * q + (1 - t) * u = p
    conclude by kl_chord(a := q, b := q, c := q, d := u), kl_self(p := q), kl_nonneg(p := u)
qed

lemma kl_mono_left "The divergence shrinks as the lower coin moves closer"
  given q <= u, u <= p, kl_domain(q, p)
  show kl(u, p) <= kl(q, p)
proof
  case q = u:
  case q < u:
    let t = (p - u) / (p - q)
    have 0 <= t <= 1 and t * q + (1 - t) * p = u
    conclude by kl_chord(a := q, b := p, c := p, d := p), kl_self, kl_nonneg
qed

lemma log_ge_sinh
  given 0 < x <= 1
  show x - 1 / x <= 2 * log(x)                                         by calculus

lemma pinsker_refined "A refinement of Pinsker's inequality for small risks"
  given q <= p, kl_domain(q, p)
  show (p - q)^2 <= 2 * p * kl(q, p)
proof
  have heads: q^2 - p^2 <= 2 * p * part(q, p)
    case q = 0:
    case q > 0:
      have q / p - p / q <= 2 * log(q / p)                             by log_ge_sinh
  have tails: p - q <= part(1 - q, 1 - p)  by kl_part_tangent(a := 1 - q, b := 1 - p, s := 1)
  conclude by kl, heads, tails
qed

lemma kl_le_of_tilts "The variational formula for two coins" in none
  given 0 <= q <= 1, 0 < p < 1, K : real
  given tilts: for all s: s * q <= K + log(1 - p + p * exp(s))
  show kl(q, p) <= K
proof
  case q = 0 and exp(-K) > 1 - p:
    let u = (exp(-K) - (1 - p)) / (2 * p)
    have log(1 - p + p * u) < -K
    have 0 <= K + log(1 - p + p * u)                                   by tilts(log(u))
  case q = 1 and exp(-K) > p:
    let u = 2 * (1 - p) / (exp(-K) - p)
    have 0 < 1 - p + p * u < u * exp(-K)
    have log(1 - p + p * u) < log(u) - K
    have log(u) <= K + log(1 - p + p * u)                              by tilts(log(u))
  case q = 0 and exp(-K) <= 1 - p:
  case q = 1 and exp(-K) <= p:
  case 0 < q < 1:
    let u = q * (1 - p) / (p * (1 - q))
    have 1 - p + p * u = (1 - p) / (1 - q)
    have log(u) * q <= K + log((1 - p) / (1 - q))                      by tilts(log(u))
    have log(u) = log(q / p) + log((1 - p) / (1 - q))
    have kl(q, p) = q * log(q / p) - (1 - q) * log((1 - p) / (1 - q))
qed

theorem kl_data_processing "The data-processing inequality, for one test" in none
  given Q, P : dist X, f : X -> [0, 1], finite KL(Q, P)
  let q = E[x ~ Q] f(x)
  let p = E[x ~ P] f(x)
  given 0 < p < 1
  show kl(q, p) <= KL(Q, P)
proof
  have each: fix s:
    s * q = E[x ~ Q] (s * f(x))
      <= KL(Q, P) + log(E[x ~ P] exp(s * f(x)))                        by change_of_measure
      <= KL(Q, P) + log(1 - p + p * exp(s))                            by mgf_le_coin
  conclude by kl_le_of_tilts, each
qed
