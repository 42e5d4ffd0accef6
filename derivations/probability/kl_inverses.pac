chapter "The inverses of the binary divergence"

use kl_inversions

setting a_level
  given 0 <= q <= 1, c >= 0
  let near(p) = kl_domain(q, p) and kl(q, p) <= c

use a_level

lemma kl_level_set "The two inverses are finite, as their definitions take for granted"
  show near(q) and finite sup[p with near(p)] p and finite inf[p with near(p)] p
proof
  have near(q)                                                         by kl_self
qed

lemma le_kl_upper [descent] "Whatever is within c of q lies below the upper inverse"
  given near(p)
  show p <= kl_upper(q, c)
proof
  have for all u with near(u): u <= 1
  conclude by kl_upper, sup_upper
qed

lemma kl_lower_le [descent]
  given near(p)
  show kl_lower(q, c) <= p
proof
  conclude by kl_lower, sup_upper(A := near, f := u -> -u, b := 0, x := p)
qed

lemma kl_upper_least
  given b : real, for all p with near(p): p <= b
  show kl_upper(q, c) <= b
proof
  have near(q)                                                         by kl_level_set
  conclude by kl_upper, sup_least
qed

lemma kl_lower_greatest
  given b : real
  given below: for all p with near(p): b <= p
  show b <= kl_lower(q, c)
proof
  have near(q)                                                         by kl_level_set
  have for all p with near(p): -p <= -b
    fix p
    conclude by below(p)
  conclude by kl_lower, sup_least
qed

lemma kl_upper_range [fact]
  show q <= kl_upper(q, c) <= 1
proof
  have near(q)                                                         by kl_level_set
  have q <= kl_upper(q, c)                                             by le_kl_upper
  conclude by kl_upper_least
qed

lemma kl_lower_range [fact]
  show 0 <= kl_lower(q, c) <= q
proof
  have near(q)                                                         by kl_level_set
  have kl_lower(q, c) <= q                                             by kl_lower_le
  conclude by kl_lower_greatest
qed

lemma kl_upper_le [descent] "A coin above q that is further than c lies above the upper inverse"
  given q <= b, 0 < b < 1, c < kl(q, b)
  show kl_upper(q, c) <= b
proof
  have fix p with near(p):
    have b <= p => kl(q, b) <= kl(q, p)                                by kl_mono_right(p := b, u := p)
    have p <= b
  conclude by kl_upper_least
qed

lemma kl_mirrored in none
  given kl_domain(q, p)
  show kl(1 - q, 1 - p) = kl(q, p)                                     by kl

lemma le_kl_lower [descent]
  given b <= q, 0 < b < 1, c < kl(q, b)
  show b <= kl_lower(q, c)
proof
  have fix p with near(p):
    have kl(1 - q, 1 - p) = kl(q, p)                                   by kl_mirrored
    have kl(1 - q, 1 - b) = kl(q, b)                                   by kl_mirrored
    have p <= b => kl(1 - q, 1 - b) <= kl(1 - q, 1 - p)                by kl_mono_right(q := 1 - q, p := 1 - b, u := 1 - p)
    have b <= p
  conclude by kl_lower_greatest
qed

theorem kl_upper_pinsker "Pinsker's inequality, for the inverses"
  show kl_upper(q, c) <= q + sqrt(c / 2) and q - sqrt(c / 2) <= kl_lower(q, c)
proof
  have both: fix p with near(p):
    have q - sqrt(c / 2) <= p <= q + sqrt(c / 2)                       by pinsker_binary
  have kl_upper(q, c) <= q + sqrt(c / 2)                               by kl_upper_least, both
  conclude by kl_lower_greatest, both
qed

theorem kl_upper_refined "The refined form, which is better where q is small"
  show kl_upper(q, c) <= q + sqrt(2 * q * c) + c
proof
  have each: fix p with near(p):
    have p <= q + sqrt(2 * q * c) + c                                  by kl_le_poisson
  conclude by kl_upper_least(b := q + sqrt(2 * q * c) + c), each
qed
