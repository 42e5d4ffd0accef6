chapter "The binomial distribution"

use finite_sums

section "Binomial coefficients"

setting choosing
  given n : real, k : nat

use choosing

lemma binom_zero [normal]
  show binom(n, 0) = 1                                                 by binom, prod_empty

lemma binom_succ
  show binom(n, k + 1) = binom(n, k) * (n - k) / (k + 1)               by binom, prod_succ

lemma binom_absorption
  show binom(n + 1, k + 1) = binom(n, k) * (n + 1) / (k + 1)
proof
  induction k
  case 0:
    conclude by binom_succ, binom_zero
  case k + 1:
    conclude by hypothesis, binom_succ
qed

theorem pascal "Pascal's rule"
  show binom(n + 1, k + 1) = binom(n, k) + binom(n, k + 1)             by binom_absorption, binom_succ

lemma binom_beyond
  given n in nat, n < k
  show binom(n, k) = 0
proof
  induction k
  case k + 1:
    conclude by binom_succ, hypothesis, cases(n = k)
qed

section "The number of successes"

setting trials
  given D : dist Z, A : Z -> prop, n : nat
  let p = Pr[z ~ D](A(z))
  let count(m, S) = sum[i = 1..m] 1[A(S(i))]
  let mass(m, j) = binom(m, j) * pow(p, j) * pow(1 - p, m - j)

use trials

lemma count_whole
  show for all S: count(n, S) in 0..n
proof
  induction n
  case 0:
    conclude by sum_empty
  case n + 1:
    fix S
    have count(n + 1, S) = count(n, S) + 1[A(S(n + 1))]                by sum_succ
    have int(count(n, S) + 1)
    conclude by cases(A(S(n + 1)))
qed

lemma count_next
  given j : real
  show Pr[S ~ D^(n + 1)](count(n + 1, S) = j) = p * Pr[S ~ D^n](count(n, S) = j - 1) + (1 - p) * Pr[S ~ D^n](count(n, S) = j)
proof
  have last: for all S, z: count(n + 1, S[n + 1 := z]) = count(n, S) + 1[A(z)]  by sum_appended(f := z -> 1[A(z)])
  have each: fix S:
    Pr[z ~ D](count(n + 1, S[n + 1 := z]) = j)
      = E[z ~ D] (1[A(z)] * 1[count(n, S) = j - 1] + (1 - 1[A(z)]) * 1[count(n, S) = j])  by last
      = p * 1[count(n, S) = j - 1] + (1 - p) * 1[count(n, S) = j]
  Pr[S ~ D^(n + 1)](count(n + 1, S) = j) = E[S ~ D^n] Pr[z ~ D](count(n + 1, S[n + 1 := z]) = j)  by iid_succ
    = p * Pr[S ~ D^n](count(n, S) = j - 1) + (1 - p) * Pr[S ~ D^n](count(n, S) = j)  by each
qed

lemma count_outside
  given j < 0 or j > n
  show Pr[S ~ D^n](count(n, S) = j) = 0                                by count_whole

theorem binomial_mass "The number of successes in independent trials has the binomial law"
  given j in 0..n
  show Pr[S ~ D^n](count(n, S) = j) = mass(n, j)
proof
  induction n, generalising j
  case 0:
    have j = 0
    have Pr[S ~ D^0](count(0, S) = j) = 1                              by sum_empty
    conclude by binom_zero, pow_zero
  case n + 1:
    let before(i) = Pr[S ~ D^n](count(n, S) = i)
    have next: Pr[S ~ D^(n + 1)](count(n + 1, S) = j) = p * before(j - 1) + (1 - p) * before(j)  by count_next
    case j = 0:
      have before(j - 1) = 0                                           by count_outside
      have before(j) = mass(n, j)                                      by hypothesis
      have binom(n, j) = 1 and binom(n + 1, j) = 1                     by binom_zero
      have pow(1 - p, n + 1 - j) = pow(1 - p, n - j) * (1 - p)         by pow_succ
    case j >= 1:
      have before(j - 1) = mass(n, j - 1)                              by hypothesis(j := j - 1)
      have binom(n + 1, j) = binom(n, j - 1) + binom(n, j)             by pascal
      have pow(p, j) = pow(p, j - 1) * p                               by pow_succ
      have pow(1 - p, n - (j - 1)) = pow(1 - p, n + 1 - j)
      case j = n + 1:
        have before(j) = 0                                             by count_outside
        have binom(n, j) = 0                                           by binom_beyond
      case j <= n:
        have before(j) = mass(n, j)                                    by hypothesis
        have pow(1 - p, n + 1 - j) = pow(1 - p, n - j) * (1 - p)       by pow_succ
qed

theorem binomial_tail
  given k in 0..n
  show Pr[S ~ D^n](count(n, S) <= k) = sum[j = 0..k] mass(n, j)
proof
  have for all S: count(n, S) in 0..n                                  by count_whole
  induction k
  case 0:
    Pr[S ~ D^n](count(n, S) <= 0) = Pr[S ~ D^n](count(n, S) = 0)
      = mass(n, 0)                                                     by binomial_mass
      = sum[j = 0..0] mass(n, j)
  case k + 1:
    Pr[S ~ D^n](count(n, S) <= k + 1) = Pr[S ~ D^n](count(n, S) <= k) + Pr[S ~ D^n](count(n, S) = k + 1)
      = sum[j = 0..k] mass(n, j) + mass(n, k + 1)                      by hypothesis, binomial_mass
      = sum[j = 0..k + 1] mass(n, j)
qed

lemma p_value "The lower tail of a count, at the count that was seen, is seldom small" in none
  given L : dist X, N : X -> nat, F : real -> real, n : nat, delta >= 0
  given tail: for all k in 0..n: Pr[x ~ L](N(x) <= k) <= F(k)
  show Pr[x ~ L](N(x) <= n and F(N(x)) < delta) <= delta
proof
  induction n
  case 0:
    case F(0) < delta:
      Pr[x ~ L](N(x) <= 0 and F(N(x)) < delta) <= Pr[x ~ L](N(x) <= 0) <= F(0)
    case otherwise:
      have Pr[x ~ L](N(x) <= 0 and F(N(x)) < delta) = 0                by pointwise
  case n + 1:
    case F(n + 1) < delta:
      Pr[x ~ L](N(x) <= n + 1 and F(N(x)) < delta) <= Pr[x ~ L](N(x) <= n + 1) <= F(n + 1)
    case otherwise:
      Pr[x ~ L](N(x) <= n + 1 and F(N(x)) < delta) <= Pr[x ~ L](N(x) <= n and F(N(x)) < delta)  by pointwise
        <= delta                                                       by hypothesis
qed
