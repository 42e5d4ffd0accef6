chapter "Monotonicity"

use suprema

-- A lemma tagged `descent` strips the outer function from one side of an inequality. Its last
-- hypothesis is what is left to prove.

section "Functions of a number"

lemma exp_le_exp [descent]
  given x <= y
  show exp(x) <= exp(y)

lemma log_le_log [descent]
  given x > 0, x <= y
  show log(x) <= log(y)

lemma sqrt_le_sqrt [descent]
  given x >= 0, x <= y
  show sqrt(x) <= sqrt(y)

lemma log_le [descent]
  given x > 0, x <= exp(b)
  show log(x) <= b

lemma log_le_by_tangent [descent]
  given x > 0, x - 1 <= b
  show log(x) <= b

lemma le_log [descent]
  given exp(a) <= x
  show a <= log(x)

lemma exp_le [descent]
  given b > 0, x <= log(b)
  show exp(x) <= b

lemma le_exp_by_tangent [descent]
  given a <= 1 + x
  show a <= exp(x)

lemma le_exp [descent]
  given a > 0, log(a) <= x
  show a <= exp(x)

lemma sqrt_le [descent]
  given x >= 0, b >= 0, x <= b^2
  show sqrt(x) <= b

lemma le_sqrt [descent]
  given a^2 <= x
  show a <= sqrt(x)

lemma inv_le [descent]
  given x > 0, 1 <= b * x
  show 1 / x <= b

lemma le_inv [descent]
  given x > 0, a * x <= 1
  show a <= 1 / x

lemma abs_le [descent]
  given -b <= x, x <= b
  show |x| <= b

lemma le_abs [descent]
  given a <= x
  show a <= |x|

lemma le_abs_neg [descent]
  given a <= -x
  show a <= |x|

lemma max_le [descent]
  given x <= b, y <= b
  show max(x, y) <= b

lemma le_min [descent]
  given a <= x, a <= y
  show a <= min(x, y)

lemma abs_square
  given x : real
  show |x|^2 = x^2

lemma quadratic_nonneg "A quadratic that is never negative"
  given a, b, c : real
  given each: for all t > 0: 0 <= a + b * t + c * t^2
  show a >= 0 and c >= 0 and (b >= 0 or b^2 <= 4 * a * c)
proof
  let size = 1 + |a| + |b| + |c|
  have a >= 0
    case a < 0:
      conclude by each(t := -a / (2 * size))
    case otherwise:
  have c >= 0
    case c < 0:
      conclude by each(t := -size / c)
    case otherwise:
  case b >= 0:
  case b < 0 and c = 0:
    conclude by each(t := -(a + 1) / b)
  case otherwise:
    conclude by each(t := -b / (2 * c))
qed

section "Events"

lemma indicator_mono [descent]
  given A, B : prop, A => B
  show 1[A] <= 1[B]

lemma indicator_le [descent]
  given A : prop, 0 <= b, A => 1 <= b
  show 1[A] <= b

lemma le_indicator [descent]
  given A : prop, a <= 1, not A => a <= 0
  show a <= 1[A]

lemma whp_of_tail
  given D : dist X, A, B : X -> prop, (a.s. x ~ D: not B(x) => A(x)), Pr[x ~ D](B(x)) <= 1 - p
  show with probability p over x ~ D: A(x)
proof
  have 1 - Pr[x ~ D](B(x)) <= Pr[x ~ D](A(x))                          by pointwise
  conclude by with_probability
qed

lemma Pr_abs_ge [descent]
  given D : dist X, f : X -> real, Pr[x ~ D](-f(x) >= t) <= b / 2, Pr[x ~ D](f(x) >= t) <= b / 2
  show Pr[x ~ D](|f(x)| >= t) <= b
proof
  Pr[x ~ D](|f(x)| >= t) <= Pr[x ~ D](-f(x) >= t) + Pr[x ~ D](f(x) >= t)  by pointwise
qed

lemma Pr_abs_gt [descent]
  given D : dist X, f : X -> real, Pr[x ~ D](-f(x) > t) <= b / 2, Pr[x ~ D](f(x) > t) <= b / 2
  show Pr[x ~ D](|f(x)| > t) <= b
proof
  Pr[x ~ D](|f(x)| > t) <= Pr[x ~ D](-f(x) > t) + Pr[x ~ D](f(x) > t)  by pointwise
qed

lemma Pr_or [descent]
  given D : dist X, A, B : X -> prop, Pr[x ~ D](A(x)) + Pr[x ~ D](B(x)) <= b
  show Pr[x ~ D](A(x) or B(x)) <= b
proof
  Pr[x ~ D](A(x) or B(x)) <= Pr[x ~ D](A(x)) + Pr[x ~ D](B(x))         by pointwise
qed

lemma le_Pr_below [descent] "Markov's inequality, for the complement"
  given D : dist X, f : X -> real, c > 0, f integrable under D, (a.s. x ~ D: f(x) >= 0), a <= 1 - (E[x ~ D] f(x)) / c
  show a <= Pr[x ~ D](f(x) <= c)
proof
  have E[x ~ D] (1 - f(x) / c) <= Pr[x ~ D](f(x) <= c)                 by pointwise
qed

section "Means, sums and products"

lemma E_at_least
  given D : dist X, f : X -> real, b : real, f integrable under D, a.s. x ~ D: b <= f(x)
  show b <= E[x ~ D] f(x)

lemma E_at_most
  given D : dist X, f : X -> real, b : real, f integrable under D, a.s. x ~ D: f(x) <= b
  show E[x ~ D] f(x) <= b

use terms

lemma bounded_induction "Induction from one integer up to another"
  given A : real -> prop, m : nat, m <= n, A(m)
  given for all k: nat(k) => m <= k => k + 1 <= n => A(k) => A(k + 1)
  show A(n)
proof
  induction n
  case n + 1:
    case m = n + 1:
    case otherwise:
      have A(n)                                                        by hypothesis
qed

lemma sum_at_least
  given b : real, for all i in 1..n: b <= n * f(i)
  given n = 0 => b <= 0
  show b <= sum[i = 1..n] f(i)
proof
  case n = 0:
    conclude by sum_empty
  case otherwise:
qed

lemma sum_at_most
  given b : real, for all i in 1..n: n * f(i) <= b
  given n = 0 => b >= 0
  show sum[i = 1..n] f(i) <= b
proof
  case n = 0:
    conclude by sum_empty
  case otherwise:
qed

lemma le_sum [descent]
  given k in 1..n, (for all i in 1..n: f(i) >= 0), a <= f(k)
  show a <= sum[i = 1..n] f(i) by term_le_sum

lemma prod_pos [fact]
  given for all i in 1..n: f(i) > 0
  show prod[i = 1..n] f(i) > 0
proof
  induction n
  case 0:
    conclude by prod_empty
  case n + 1:
    conclude by prod_succ, hypothesis
qed

lemma prod_le_prod [descent]
  given (for all i in 1..n: 0 <= f(i)), for all i in 1..n: f(i) <= g(i)
  show prod[i = 1..n] f(i) <= prod[i = 1..n] g(i) by prod_mono

lemma prod_le_pow [descent]
  given c : real, (for all i in 1..n: 0 <= f(i)), for all i in 1..n: f(i) <= c
  show prod[i = 1..n] f(i) <= c^n by prod_mono, prod_const

lemma prod_le_exp_sum [descent]
  given (for all i in 1..n: 0 <= f(i)), for all i in 1..n: f(i) <= exp(g(i))
  show prod[i = 1..n] f(i) <= exp(sum[i = 1..n] g(i)) by prod_mono, exp_sum

lemma prod_le_exp [descent]
  given c : real, (for all i in 1..n: 0 <= f(i)), for all i in 1..n: f(i) <= exp(c)
  show prod[i = 1..n] f(i) <= exp(n * c) by prod_le_exp_sum

lemma pow_le_pow [descent]
  given 0 <= x, x <= y
  show x^n <= y^n by pow_mono

lemma pow_le_exp [descent]
  given 0 <= x, x <= exp(c)
  show x^n <= exp(n * c) by prod_le_exp, prod_const

section "Suprema"

use family

lemma sup_at_least
  given b : real, (exists y: A(y)), finite sup[y in A] f(y), for all y in A: b <= f(y)
  show b <= sup[y in A] f(y)

lemma sup_at_most
  given b : real, (exists y: A(y)), for all y in A: f(y) <= b
  show sup[y in A] f(y) <= b

lemma le_sup_at [descent]
  given x : X, A(x), finite sup[y in A] f(y), a <= f(x)
  show a <= sup[y in A] f(y)

-- A lemma tagged `witness` is applied to each fact that matches its last hypothesis.

lemma above_of_sup [witness]
  given t : real, finite sup[y in A] f(y), t < sup[y in A] f(y)
  show exists y in A: t < f(y) by sup_approached

lemma above_of_not_sup [witness]
  given t : real, finite sup[y in A] f(y), not sup[y in A] f(y) <= t
  show exists y in A: t < f(y) by sup_approached
