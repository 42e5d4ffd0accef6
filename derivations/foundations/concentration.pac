chapter "Concentration and union bounds"

use markov, convexity, series, quadratic_forms, images

section "Tails from moments"

setting one_variable
  given D : dist X, f : X -> real

use one_variable

lemma bhatia_davis "The second moment on an interval; Bhatia and Davis 2000"
  given a, b : real, a.s. x ~ D: a <= f(x) <= b
  show E[x ~ D] f(x)^2 <= (a + b) * (E[x ~ D] f(x)) - a * b by pointwise

lemma below_mean "Some point is no larger than the mean"
  given f integrable under D
  show exists x: f(x) <= E[y ~ D] f(y)
proof
  let m = E[y ~ D] f(y)
  case for all x: f(x) > m:
    have E[x ~ D] (f(x) - m) > 0                                       by E_pos
    have false
  case otherwise:
    obtain x with f(x) <= m
qed

lemma above_mean "Some point is no smaller than the mean"
  given f integrable under D
  show exists x: f(x) >= E[y ~ D] f(y) by below_mean(f := x -> -f(x))

lemma pow_tangent "A power lies above its tangents" in none
  given n : nat, x >= 0, m >= 0
  show m^n * (m + (n + 1) * (x - m)) <= x^(n + 1)
proof
  induction n
  case 0:
    conclude by pow_zero, pow_succ
  case n + 1:
    have shorter: m^n * (m + (n + 1) * (x - m)) <= x^(n + 1)           by hypothesis
    m^(n + 1) * (m + (n + 2) * (x - m)) = m^n * (m * (m + (n + 2) * (x - m)))  by pow_succ
      <= m^n * (x * (m + (n + 1) * (x - m)))
      <= x^(n + 1) * x                                                 by shorter
      = x^(n + 1 + 1)                                                  by pow_succ
qed

lemma jensen_power "Jensen's inequality for a power"
  given n : nat, (a.s. x ~ D: f(x) >= 0), f integrable under D, finite E[x ~ D] f(x)^n
  let m = E[x ~ D] f(x)
  show m^n <= E[x ~ D] f(x)^n
proof
  case n = 0:
    conclude by pow_zero
  case n >= 1:
    have tangent: a.s. x ~ D: m^(n - 1) * (m + n * (f(x) - m)) <= f(x)^n  by pow_tangent
    m^n = m^(n - 1) * m                                                by pow_succ
      = E[x ~ D] (m^(n - 1) * (m + n * (f(x) - m)))
      <= E[x ~ D] f(x)^n                                               by tangent
qed

theorem chebyshev "Chebyshev's inequality"
  let m = E[x ~ D] f(x)
  given t > 0, finite E[x ~ D] (f(x) - m)^2
  show Pr[x ~ D](|f(x) - m| >= t) <= (E[x ~ D] (f(x) - m)^2) / t^2
proof
  t^2 * Pr[x ~ D](|f(x) - m| >= t) <= E[x ~ D] (f(x) - m)^2            by pointwise
qed

lemma chernoff "Chernoff's bound"
  given t : real, finite E[x ~ D] exp(f(x))
  show Pr[x ~ D](f(x) >= t) <= exp(-t) * E[x ~ D] exp(f(x))
proof
  Pr[x ~ D](f(x) >= t) <= E[x ~ D] (exp(-t) * exp(f(x)))               by exp_tangent(x := 0), exp_add(x := -t)
qed

lemma chernoff_iid "Chernoff's bound, for a sum of i.i.d. terms"
  given n : nat, s >= 0, t : real, finite E[x ~ D] exp(s * f(x))
  show Pr[S ~ D^n](sum[i = 1..n] f(S(i)) >= t) <= exp(-s * t) * (E[x ~ D] exp(s * f(x)))^n
proof
  Pr[S ~ D^n](sum[i = 1..n] f(S(i)) >= t)
    <= Pr[S ~ D^n](sum[i = 1..n] s * f(S(i)) >= s * t)                 by pointwise
    <= exp(-(s * t)) * E[S ~ D^n] exp(sum[i = 1..n] s * f(S(i)))       by chernoff
    = exp(-s * t) * (E[x ~ D] exp(s * f(x)))^n                         by iid_exp
qed

lemma chernoff_confidence "Chernoff's bound, at a given confidence"
  given m : real, delta > 0, E[x ~ D] exp(f(x)) <= exp(m)
  show with probability 1 - delta over x ~ D: f(x) <= m + log(1 / delta)
proof
  have good: with probability 1 - delta over x ~ D: exp(f(x)) <= exp(m) / delta  by markov
  on good:
    f(x) = log(exp(f(x))) <= log(exp(m) / delta)
qed

section "Hoeffding's inequality"

lemma exp_chord "The exponential lies below its chords"
  given s : real, 0 <= x <= 1
  show exp(s * x) <= 1 - x + x * exp(s)
proof
  have 1 - s * x <= exp(-s * x) and 1 + s * (1 - x) <= exp(s * (1 - x))
  have 1 <= (1 - x) * exp(-s * x) + x * exp(s * (1 - x))
  exp(s * x) <= exp(s * x) * ((1 - x) * exp(-s * x) + x * exp(s * (1 - x)))
    = 1 - x + x * exp(s)
qed

lemma mgf_le_coin "Among variables in [0, 1] of a given mean, a coin has the largest exponential moments"
  given s : real, a.s. x ~ D: 0 <= f(x) <= 1
  show E[x ~ D] exp(s * f(x)) <= 1 - E[x ~ D] f(x) + exp(s) * E[x ~ D] f(x) by exp_chord

lemma hoeffding_coin
  given s : real, 0 <= p <= 1
  show 1 - p + p * exp(s) <= exp(p * s + s^2 / 8)
proof
  have log(1 - p + p * exp(s)) <= p * s + s^2 / 8                      by calculus
qed

theorem hoeffding_lemma "Hoeffding's lemma; Hoeffding 1963"
  given s, a, b : real, a.s. x ~ D: a <= f(x) <= b
  let m = E[x ~ D] f(x)
  show E[x ~ D] exp(s * (f(x) - m)) <= exp(s^2 * (b - a)^2 / 8)
proof
  have a <= m <= b                                                     by pointwise
  case a = b:
    have E[x ~ D] exp(s * (f(x) - m)) <= 1                             by pointwise
  case a < b:
    let u(x) = (f(x) - a) / (b - a)
    let t = s * (b - a)
    let p = E[x ~ D] u(x)
    have mean: p * t = s * (m - a)                                     by pointwise
    E[x ~ D] exp(s * (f(x) - m)) = exp(-s * (m - a)) * E[x ~ D] exp(t * u(x))  by pointwise
      <= exp(-s * (m - a)) * (1 - p + p * exp(t))                      by mgf_le_coin
      <= exp(-s * (m - a)) * exp(p * t + t^2 / 8)                      by hoeffding_coin
      = exp(-s * (m - a) + (p * t + t^2 / 8))
      = exp(s^2 * (b - a)^2 / 8)                                       by mean
qed

lemma hoeffding_mgf "Hoeffding's lemma, not centred"
  given s, a, b : real, a.s. x ~ D: a <= f(x) <= b
  show E[x ~ D] exp(s * f(x)) <= exp(s * E[x ~ D] f(x) + s^2 * (b - a)^2 / 8)  by hoeffding_lemma

lemma hoeffding_osc "Hoeffding's lemma, for a function of bounded oscillation"
  given s, c : real, for all x, y: f(x) - f(y) <= c
  show E[x ~ D] exp(s * (f(x) - E[y ~ D] f(y))) <= exp(s^2 * c^2 / 8)
proof
  obtain (w : X) with true
  have for all x: f(x) <= f(w) + c
  let b = sup[x] f(x)
  have a.s. x ~ D: b - c <= f(x) <= b
  conclude by hoeffding_lemma
qed

theorem hoeffding "Hoeffding's inequality, for i.i.d. terms; Hoeffding 1963"
  given n : nat, n >= 1, t >= 0, a < b, for all x: a <= f(x) <= b
  show Pr[S ~ D^n]((sum[i = 1..n] f(S(i))) / n - E[x ~ D] f(x) >= t) <= exp(-2 * n * t^2 / (b - a)^2)
proof
  let m = E[x ~ D] f(x)
  let s = 4 * t / (b - a)^2
  Pr[S ~ D^n]((sum[i = 1..n] f(S(i))) / n - m >= t)
    <= Pr[S ~ D^n](sum[i = 1..n] s * (f(S(i)) - m) >= s * n * t)       by pointwise
    <= exp(-(s * n * t)) * E[S ~ D^n] exp(sum[i = 1..n] s * (f(S(i)) - m))  by chernoff
    = exp(-(s * n * t)) * (E[x ~ D] exp(s * (f(x) - m)))^n             by iid_exp
    <= exp(-(s * n * t)) * exp(s^2 * (b - a)^2 / 8)^n                  by pow_mono, hoeffding_lemma
    = exp(-(s * n * t) + n * (s^2 * (b - a)^2 / 8))
    = exp(-2 * n * t^2 / (b - a)^2)
qed

theorem hoeffding_two_sided "Hoeffding's inequality, for both tails"
  given n : nat, n >= 1, t >= 0, a < b, for all x: a <= f(x) <= b
  let gap(S) = (sum[i = 1..n] f(S(i))) / n - E[x ~ D] f(x)
  show Pr[S ~ D^n](|gap(S)| >= t) <= 2 * exp(-2 * n * t^2 / (b - a)^2)
proof
  have upper: Pr[S ~ D^n](gap(S) >= t) <= exp(-2 * n * t^2 / (b - a)^2)  by hoeffding
  have Pr[S ~ D^n](-gap(S) >= t) = Pr[S ~ D^n]((sum[i = 1..n] (-f(S(i)))) / n - E[x ~ D] (-f(x)) >= t)
    <= exp(-2 * n * t^2 / (-a + b)^2)                                  by hoeffding
  Pr[S ~ D^n](|gap(S)| >= t) <= Pr[S ~ D^n](gap(S) >= t) + Pr[S ~ D^n](-gap(S) >= t)  by pointwise
qed

theorem hoeffding_sum "Hoeffding's inequality, for terms with ranges of their own; Hoeffding 1963" in none
  given D : dist X, n : nat, f : (real, X) -> real, a, b : real -> real, t >= 0
  given for all i in 1..n, x: a(i) <= f(i, x) <= b(i)
  let v = sum[i = 1..n] (b(i) - a(i))^2
  given v > 0 because "the bound divides by it"
  show Pr[S ~ D^n](sum[i = 1..n] f(i, S(i)) - sum[i = 1..n] E[x ~ D] f(i, x) >= t) <= exp(-2 * t^2 / v)
proof
  let m(i) = E[x ~ D] f(i, x)
  let total(S) = sum[i = 1..n] f(i, S(i)) - sum[i = 1..n] m(i)
  have moment: fix s:
    have each: for all i in 1..n: E[x ~ D] exp(s * (f(i, x) - m(i))) <= exp(s^2 * (b(i) - a(i))^2 / 8)
      fix i in 1..n
      conclude by hoeffding_lemma
    E[S ~ D^n] exp(s * total(S)) = E[S ~ D^n] exp(sum[i = 1..n] s * (f(i, S(i)) - m(i)))
      = prod[i = 1..n] E[x ~ D] exp(s * (f(i, x) - m(i)))              by E_of_exp_sum
      <= exp(sum[i = 1..n] s^2 * (b(i) - a(i))^2 / 8)                  by prod_le_exp_sum, each
      = exp(s^2 * v / 8)
  obtain s with s = 4 * t / v
  have small: E[S ~ D^n] exp(s * total(S)) <= exp(s^2 * v / 8)         by moment(s)
  Pr[S ~ D^n](total(S) >= t) <= Pr[S ~ D^n](s * total(S) >= s * t)     by pointwise
    <= exp(-(s * t)) * E[S ~ D^n] exp(s * total(S))                    by chernoff
    <= exp(-(s * t) + s^2 * v / 8)                                     by small
    = exp(-2 * t^2 / v)
qed

section "Union bounds"

setting events
  given D : dist X, A : (real, X) -> prop, w : real -> real

use events

theorem union_bound "The union bound"
  given k : nat, for all j in 1..k: with probability 1 - w(j) over x ~ D: A(j, x)
  show with probability 1 - sum[j = 1..k] w(j) over x ~ D: for all j in 1..k: A(j, x)
proof
  induction k
  case 0:
    conclude by sum_empty
  case k + 1:
    have first: with probability 1 - sum[j = 1..k] w(j) over x ~ D: for all j in 1..k: A(j, x)  by hypothesis
    have last: with probability 1 - w(k + 1) over x ~ D: A(k + 1, x)
    have sum[j = 1..k + 1] w(j) = sum[j = 1..k] w(j) + w(k + 1)        by sum_succ
    on first, last, fix j:
      conclude by cases(j <= k)
qed

lemma union_uniform "The union bound, with equal shares"
  given k : nat, k >= 1, delta : real, for all j in 1..k: with probability 1 - delta / k over x ~ D: A(j, x)
  show with probability 1 - delta over x ~ D: for all j in 1..k: A(j, x)  by union_bound

lemma whp_limit "Probability is continuous from above"
  given p : real, for all k in nat: with probability p over x ~ D: for all j in 1..k: A(j, x)
  show with probability p over x ~ D: for all j in nat with j >= 1: A(j, x)
proof
  let fails(k, x) = 1[not (for all j in 1..k: A(j, x))]
  let ever(x) = 1[not (for all j in nat with j >= 1: A(j, x))]
  have small: for all k in nat: E[x ~ D] fails(k, x) <= 1 - p
    fix k
    have with probability p over x ~ D: for all j in 1..k: A(j, x)
    conclude by with_probability, Pr_not
  have rising: for all k in nat, x: fails(k, x) <= fails(k + 1, x)
    fix k, x
    have (for all j in 1..k + 1: A(j, x)) => for all j in 1..k: A(j, x)
  have reached: for all x, y with y < ever(x): exists k in nat: y < fails(k, x)
    fix x, y
    case for all j in nat with j >= 1: A(j, x):
      have nat(0) and y < fails(0, x)
    case otherwise:
      obtain k with nat(k), k >= 1, not A(k, x)
      have not (for all j in 1..k: A(j, x))
      have y < fails(k, x)
  have E[x ~ D] ever(x) <= 1 - p                                       by monotone_convergence, small, rising, reached
  conclude by with_probability, Pr_not
qed

theorem union_countable "The union bound, for countably many events"
  given delta : real, for all k in nat: sum[j = 1..k] w(j) <= delta
  given for all j in nat with j >= 1: with probability 1 - w(j) over x ~ D: A(j, x)
  show with probability 1 - delta over x ~ D: for all j in nat with j >= 1: A(j, x)
proof
  have for all k in nat: with probability 1 - delta over x ~ D: for all j in 1..k: A(j, x)  by union_bound
  conclude by whp_limit
qed

lemma Pr_exists_nat [descent] in none
  given D : dist X, A : (real, X) -> prop, for all k in nat: sum[j = 1..k] Pr[x ~ D](A(j, x)) <= b
  show Pr[x ~ D](exists j in nat with j >= 1: A(j, x)) <= b
proof
  have each: for all j in nat with j >= 1: with probability 1 - Pr[x ~ D](A(j, x)) over x ~ D: not A(j, x)
    by with_probability, Pr_not
  have all: with probability 1 - b over x ~ D: for all j in nat with j >= 1: not A(j, x)  by union_countable
  have with probability 1 - b over x ~ D: not (exists j in nat with j >= 1: A(j, x))
    on all:
      suppose exists j in nat with j >= 1: A(j, x)
      obtain j with j in nat and j >= 1 and A(j, x)
  conclude by with_probability, Pr_not
qed

lemma sum_halves
  given k : nat, delta : real
  show sum[j = 1..k] delta / 2^j = delta - delta / 2^k
proof
  induction k
  case 0:
    conclude by sum_empty, pow_zero
  case k + 1:
    have 2^(k + 1) = 2^k * 2                                           by pow_succ
    conclude by sum_succ
qed

lemma sum_telescoping
  given k : nat, delta : real
  show sum[j = 1..k] delta / (j * (j + 1)) = delta - delta / (k + 1)
proof
  induction k
  case 0:
    conclude by sum_empty
  case k + 1:
    conclude by sum_succ
qed

lemma union_geometric "The union bound, with shares 1/2, 1/4, 1/8, ..."
  given delta >= 0, for all j in nat with j >= 1: with probability 1 - delta / 2^j over x ~ D: A(j, x)
  show with probability 1 - delta over x ~ D: for all j in nat with j >= 1: A(j, x)  by union_countable, sum_halves

lemma union_telescoping "The union bound, with shares 1/2, 1/6, 1/12, ..."
  given delta >= 0, for all j in nat with j >= 1: with probability 1 - delta / (j * (j + 1)) over x ~ D: A(j, x)
  show with probability 1 - delta over x ~ D: for all j in nat with j >= 1: A(j, x)  by union_countable, sum_telescoping
