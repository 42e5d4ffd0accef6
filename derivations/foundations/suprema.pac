chapter "Suprema"

use sums

setting family
  given A : X -> prop, f, g : X -> real

use family

lemma below_total "Finitely many numbers have a bound" in terms
  show for all k in 1..n: f(k) <= sum[i = 1..n] |f(i)|
proof
  fix k in 1..n:
    have |f(k)| <= sum[i = 1..n] |f(i)|                                by term_le_sum
qed

lemma le_sup [fact]
  given x : X, A(x), exists b: for all y in A: f(y) <= b
  show f(x) <= sup[y in A] f(y) by sup_upper

lemma sup_affine
  given c >= 0, (exists y: A(y)), finite sup[y in A] f(y), for all y in A: c * f(y) + r <= 0
  show c * sup[y in A] f(y) + r <= 0
proof
  case c = 0:
    obtain y with A(y)
    have c * f(y) + r <= 0
  case c > 0:
    have sup[y in A] f(y) <= -r / c                                    by sup_least
qed

lemma bound_sup [rule]
  given B : real, (exists y: A(y)), for all y in A: |f(y)| <= B
  show |sup[y in A] f(y)| <= B
proof
  obtain y with A(y)
  -B <= f(y) <= sup[y in A] f(y) <= B
qed

lemma sup_congr
  given (exists y: A(y)), finite sup[y in A] f(y), for all y in A: f(y) = g(y)
  show sup[y in A] f(y) = sup[y in A] g(y)
proof
  obtain b with for all y in A: f(y) <= b
  have for all y in A: g(y) <= b
qed

lemma sup_approached "A supremum is nearly attained"
  given (exists y: A(y)), t < sup[y in A] f(y)
  show exists y in A: t < f(y)
proof
  case not (exists y in A: t < f(y)):
    have sup[y in A] f(y) <= t
  case otherwise:
qed
