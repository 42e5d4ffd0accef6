chapter "Sums, products and powers"

use expectation

setting terms
  given n : nat, f, g : real -> real

use terms

section "Sums"

lemma sum_empty
  show sum[i = 1..0] f(i) = 0 by sum_rec

lemma sum_succ
  show sum[i = 1..n + 1] f(i) = sum[i = 1..n] f(i) + f(n + 1) by sum_rec

lemma sum_const
  given c : real
  show sum[i = 1..n] c = n * c
proof
  induction n
  case 0: 
    conclude by sum_empty
  case n + 1:
    conclude by sum_succ
qed

lemma sum_linear
  given a : real
  show sum[i = 1..n] (a * f(i) + g(i)) = a * sum[i = 1..n] f(i) + sum[i = 1..n] g(i)
proof
  induction n
  case 0:
    conclude by sum_empty
  case n + 1:
    conclude by sum_succ
qed

lemma sum_nonneg [fact]
  given for all i in 1..n: f(i) >= 0
  show sum[i = 1..n] f(i) >= 0
proof
  induction n
  case 0:
    conclude by sum_empty
  case n + 1:
    conclude by sum_succ, hypothesis
qed

lemma sum_pos [fact]
  given n >= 1, for all i in 1..n: f(i) > 0
  show sum[i = 1..n] f(i) > 0
proof
  have sum[i = 1..n] f(i) = (sum[i = 1..n - 1] f(i)) + f(n)            by sum_succ
qed

lemma sum_zero
  given for all i in 1..n: 0 = f(i)
  show 0 = sum[i = 1..n] f(i)
proof
  0 <= sum[i = 1..n] f(i) <= 0                                         by pointwise
qed

lemma sum_congr
  given for all i in 1..n: f(i) = g(i)
  show sum[i = 1..n] f(i) = sum[i = 1..n] g(i) by pointwise

lemma sum_le_count [fact]
  given for all i in 1..n: f(i) <= 1
  show sum[i = 1..n] f(i) <= n
proof
  have sum[i = 1..n] f(i) <= sum[i = 1..n] 1                           by pointwise
qed

lemma bound_sum [rule]
  given B : real, for all i in 1..n: |f(i)| <= B
  show |sum[i = 1..n] f(i)| <= n * B
proof
  sum[i = 1..n] (-B) <= sum[i = 1..n] f(i) <= sum[i = 1..n] B          by pointwise
qed

lemma bound_terms [rule]
  given for all i in 1..n: |f(i)| <= g(i)
  show |sum[i = 1..n] f(i)| <= sum[i = 1..n] g(i)
proof
  -(sum[i = 1..n] g(i)) <= sum[i = 1..n] f(i) <= sum[i = 1..n] g(i)    by pointwise
qed

lemma term_le_sum
  given k in 1..n, for all i in 1..n: f(i) >= 0
  show f(k) <= sum[i = 1..n] f(i)
proof
  induction n
  case n + 1:
    conclude by sum_succ, hypothesis, cases(k <= n)
qed

lemma sum_without "A sum less one of its terms"
  given k in 1..n
  show sum[i = 1..n] f(i) = f(k) + sum[i = 1..n] (if i = k then 0 else f(i))
proof
  induction n
  case n + 1:
    have sum[i = 1..n + 1] f(i) = (sum[i = 1..n] f(i)) + f(n + 1)      by sum_succ
    have sum[i = 1..n + 1] (if i = k then 0 else f(i))
      = (sum[i = 1..n] (if i = k then 0 else f(i))) + (if n + 1 = k then 0 else f(n + 1))  by sum_succ
    case k <= n:
      conclude by hypothesis
    case k = n + 1:
      have sum[i = 1..n] (if i = k then 0 else f(i)) = sum[i = 1..n] f(i)      by pointwise
qed

lemma sum_close "Terms that are close have sums that are close"
  given c : real, for all i in 1..n: |f(i) - g(i)| <= c
  show |(sum[i = 1..n] f(i)) - sum[i = 1..n] g(i)| <= n * c
proof
  have |sum[i = 1..n] (f(i) - g(i))| <= n * c                          by bound_sum
qed

lemma sum_close_but_one "The same, but for one term"
  given c : real, k in 1..n, for all i in 1..n with i != k: |f(i) - g(i)| <= c
  show |(sum[i = 1..n] f(i)) - (sum[i = 1..n] g(i)) - (f(k) - g(k))| <= (n - 1) * c
proof
  let others(h) = sum[i = 1..n] (if i = k then 0 else h(i))
  have sum[i = 1..n] f(i) = f(k) + others(f)                           by sum_without
  have sum[i = 1..n] g(i) = g(k) + others(g)                           by sum_without
  have sum[i = 1..n] c = c + others(i -> c)                            by sum_without
  have -others(i -> c) <= others(f) - others(g) <= others(i -> c)      by pointwise
qed

lemma E_close "Functions that are close have means that are close" in none
  given D : dist X, f, g : X -> real, c : real, f integrable under D, g integrable under D
  given for all x: |f(x) - g(x)| <= c
  show |E[x ~ D] f(x) - E[x ~ D] g(x)| <= c
proof
  -c <= E[x ~ D] f(x) - E[x ~ D] g(x) <= c                             by pointwise
qed

lemma E_sum in none
  given D : dist X, n : nat, f : (real, X) -> real, for all i in 1..n: f(i) integrable under D
  show E[x ~ D] sum[i = 1..n] f(i, x) = sum[i = 1..n] E[x ~ D] f(i, x)
proof
  induction n
  case 0:
    have empty: a.s. x ~ D: 0 = sum[i = 1..0] f(i, x)                  by sum_empty
    conclude by E_zero, sum_empty
  case n + 1:
    have E[x ~ D] sum[i = 1..n] f(i, x) = sum[i = 1..n] E[x ~ D] f(i, x)       by hypothesis
    have E[x ~ D] (sum[i = 1..n] f(i, x) + f(n + 1, x)) = E[x ~ D] sum[i = 1..n + 1] f(i, x)  by E_congr, sum_succ
    conclude by sum_succ
qed

lemma integrable_sum [rule] in none
  given D : dist X, n : nat, f : (real, X) -> real, for all i in 1..n: f(i) integrable under D
  show (x -> sum[i = 1..n] f(i, x)) integrable under D by E_sum

section "Products"

lemma prod_empty
  show prod[i = 1..0] f(i) = 1 by prod_rec

lemma prod_succ
  show prod[i = 1..n + 1] f(i) = (prod[i = 1..n] f(i)) * f(n + 1) by prod_rec

lemma prod_nonneg [fact]
  given for all i in 1..n: f(i) >= 0
  show prod[i = 1..n] f(i) >= 0
proof
  induction n
  case 0:
    conclude by prod_empty
  case n + 1:
    conclude by prod_succ, hypothesis
qed

lemma prod_congr
  given for all i in 1..n: f(i) = g(i)
  show prod[i = 1..n] f(i) = prod[i = 1..n] g(i)
proof
  induction n
  case 0:
    conclude by prod_empty
  case n + 1:
    conclude by prod_succ, hypothesis
qed

lemma prod_mono
  given for all i in 1..n: 0 <= f(i) <= g(i)
  show prod[i = 1..n] f(i) <= prod[i = 1..n] g(i)
proof
  induction n
  case 0:
    conclude by prod_empty
  case n + 1:
    conclude by prod_succ, hypothesis
qed

lemma bound_prod [rule]
  given B : real, for all i in 1..n: |f(i)| <= B
  show |prod[i = 1..n] f(i)| <= prod[i = 1..n] B
proof
  induction n
  case 0:
    conclude by prod_empty
  case n + 1:
    have |prod[i = 1..n] f(i)| <= prod[i = 1..n] B                     by hypothesis
    have |(prod[i = 1..n] f(i)) * f(n + 1)| <= (prod[i = 1..n] B) * B  by bound_mul
    conclude by prod_succ
qed

lemma exp_sum
  show exp(sum[i = 1..n] f(i)) = prod[i = 1..n] exp(f(i))
proof
  induction n
  case 0:
    conclude by sum_empty, prod_empty
  case n + 1:
    exp(sum[i = 1..n + 1] f(i)) = exp(sum[i = 1..n] f(i) + f(n + 1))   by sum_succ
      = prod[i = 1..n + 1] exp(f(i))                                   by prod_succ
qed

section "Powers"

lemma prod_const
  given c : real
  show prod[i = 1..n] c = c^n by pow

lemma pow_zero
  given x : real
  show pow(x, 0) = 1 by pow, prod_empty

lemma pow_succ
  given x : real
  show x^(n + 1) = x^n * x by pow, prod_succ

lemma pow_nonneg [fact]
  given x >= 0
  show x^n >= 0 by pow

lemma pow_mono
  given 0 <= x <= y
  show x^n <= y^n by pow, prod_mono

lemma pow_le_one
  given 0 <= x <= 1
  show x^n <= 1
proof
  induction n
  case 0:
    conclude by pow_zero
  case n + 1:
    conclude by pow_succ
qed

lemma bound_pow [rule]
  given |x| <= B
  show |x^n| <= B^n by pow, bound_prod

lemma pow_exp [fact]
  given x > 0, k : int
  show x^k = exp(k * log(x))
proof
  have natural: for all m in nat: prod[i = 1..m] x = exp(m * log(x))
    fix m
    prod[i = 1..m] x = prod[i = 1..m] exp(log(x))
      = exp(sum[i = 1..m] log(x))                                      by exp_sum
      = exp(m * log(x))
  case k >= 0:
    conclude by pow, natural
  case k < 0:
    conclude by pow, natural
qed
