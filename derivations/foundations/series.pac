chapter "Common sums"

use normal_forms, suprema

use terms

section "Closed forms"

lemma sum_of_indices [normal]
  show sum[i = 1..n] i = n * (n + 1) / 2

lemma sum_of_squares [normal]
  show sum[i = 1..n] i^2 = n * (n + 1) * (2 * n + 1) / 6

lemma geometric_sum [normal] "The geometric series"
  given r != 1
  show sum[i = 1..n] r^i = (r - r * r^n) / (1 - r)

lemma geometric_sum_from_zero [normal]
  given r != 1
  show sum[i = 1..n] pow(r, i - 1) = (1 - r^n) / (1 - r)

lemma geometric_sum_of_inverses [normal]
  given r > 1
  show sum[i = 1..n] 1 / r^i = (1 - 1 / r^n) / (r - 1)

lemma sum_of_consecutive_inverses [normal]
  show sum[i = 1..n] 1 / (i + i^2) = 1 - 1 / (n + 1)

section "Comparison with an integral"

lemma harmonic_le "The harmonic series"
  given n >= 1
  show sum[i = 1..n] 1 / i <= 1 + log(n)

lemma le_harmonic
  show log(n + 1) <= sum[i = 1..n] 1 / i
proof
  induction n
  case 0:
    conclude by sum_empty
  case n + 1:
    have log(n + 2) = log(n + 1) + log((n + 2) / (n + 1))              by log_mul
    have log((n + 2) / (n + 1)) <= 1 / (n + 1)
    conclude by sum_succ, hypothesis
qed

lemma inverse_squares_le
  show sum[i = 1..n] 1 / i^2 <= 5/3 - 2 / (2 * n + 1) + 1[n = 0] / 3

lemma inverse_roots_le
  show sum[i = 1..n] 1 / sqrt(i) <= 2 * sqrt(n)

section "Ranges"

lemma sum_prefix_le
  given m : nat, m <= n, for all i in 1..n: f(i) >= 0
  show sum[i = 1..m] f(i) <= sum[i = 1..n] f(i)
proof
  induction n
  case n + 1:
    case m = n + 1:
    case m <= n:
      conclude by sum_succ, hypothesis
qed

lemma sum_reversed [normal]
  given c : real
  show sum[i = 1..n] f(c - i) = sum[i = 1..n] f(c - n - 1 + i)
proof
  induction n
  case 0:
    conclude by sum_empty
  case n + 1:
    have shorter: sum[i = 1..n] f(c - i) = sum[i = 1..n] f(c - n - 1 + i)  by hypothesis
    have sum[i = 1..n] f(c - n - 1 + i) = sum[i = 1..n] f(c - (n + 1) - 1 + i) + f(c - 1) - f(c - n - 1)  by sum_shift
    conclude by sum_succ, shorter
qed

section "Infinite sums"

setting a_series
  given a : nat -> real, for all j in nat with j >= 1: a(j) >= 0

lemma series_partial "A partial sum is at most the whole" in a_series
  given k : nat, finite sum[j = 1..inf] a(j)
  show sum[j = 1..k] a(j) <= sum[j = 1..inf] a(j)

lemma series_le "A bound on all partial sums is one on the whole" in a_series
  given for all k in nat: sum[j = 1..k] a(j) <= b
  show sum[j = 1..inf] a(j) <= b
