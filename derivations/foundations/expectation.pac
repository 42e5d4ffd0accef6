chapter "Expectation"

use reals

-- The checker does its bookkeeping with the lemmas of this chapter. One tagged `fact` is added
-- wherever its term occurs, and one tagged `rule` is tried on each goal of its form.

setting one_draw
  given D : dist X, f, g, h : X -> real

use one_draw

section "Almost sure events"

lemma as_always
  given A : X -> prop, for all x: A(x)
  show a.s. x ~ D: A(x) by almost_surely, E_const(c := 0)

lemma integrable_indicator [rule]
  given A : X -> prop
  show (x -> 1[A(x)]) integrable under D by dominated(g := x -> 1), E_const(c := 1)

lemma Pr_nonneg
  given A : X -> prop
  show 0 <= Pr[x ~ D](A(x)) by E_mono(f := x -> 0, g := x -> 1[A(x)]), E_const(c := 0)

lemma as_mp
  given A, B : X -> prop, (a.s. x ~ D: A(x)), a.s. x ~ D: A(x) => B(x)
  show a.s. x ~ D: B(x)
proof
  let u(x) = 1[not A(x)]
  let v(x) = 1[not (A(x) => B(x))]
  0 <= Pr[x ~ D](not B(x))                                             by Pr_nonneg
  Pr[x ~ D](not B(x)) <= E[x ~ D] (1 * u(x) + v(x))                    by E_mono
    = 1 * E[x ~ D] u(x) + E[x ~ D] v(x)                                by E_linear
    = 0                                                                by almost_surely
  conclude by almost_surely
qed

section "Order"

lemma E_nonneg [fact]
  given f integrable under D, a.s. x ~ D: f(x) >= 0
  show E[x ~ D] f(x) >= 0 by E_mono, E_const

lemma E_congr
  given f integrable under D, a.s. x ~ D: f(x) = g(x)
  show E[x ~ D] f(x) = E[x ~ D] g(x)
proof
  have g integrable under D                                            by dominated
  conclude by E_mono
qed

lemma E_zero
  given a.s. x ~ D: 0 = f(x)
  show 0 = E[x ~ D] f(x) by E_congr, E_const

lemma integrable_bounded
  given B : real, a.s. x ~ D: |f(x)| <= B
  show f integrable under D by dominated(g := x -> B), E_const(c := B)

lemma E_le_one [fact]
  given f integrable under D, a.s. x ~ D: f(x) <= 1
  show E[x ~ D] f(x) <= 1

section "Bounds"

lemma bound_constant
  given x : real
  show |x| <= |x|

lemma bound_upper
  given |x| <= A
  show x <= A

lemma bound_add [rule]
  given |x| <= A, |y| <= B
  show |x + y| <= A + B

lemma bound_mul [rule]
  given |x| <= A, |y| <= B
  show |x * y| <= A * B

lemma bound_abs [rule]
  given |x| <= A
  show | |x| | <= A

lemma bound_max [rule]
  given |x| <= A, |y| <= B
  show |max(x, y)| <= A + B

lemma bound_min [rule]
  given |x| <= A, |y| <= B
  show |min(x, y)| <= A + B

lemma bound_if [rule]
  given c : prop, c => |x| <= A, not c => |y| <= B
  show |(if c then x else y)| <= |A| + |B|

lemma bound_exp [rule]
  given x <= A
  show |exp(x)| <= exp(A)

lemma bound_sqrt [rule]
  given x >= 0, |x| <= A
  show |sqrt(x)| <= A + 1

lemma bound_log [rule]
  given x > 0, |x| <= A, |1 / x| <= B
  show |log(x)| <= A + B by log_tangent(x := 1 / x)

lemma bound_inv_exp [rule]
  given |x| <= A
  show |1 / exp(x)| <= exp(A) by exp_add(y := -x, z := 0)

lemma bound_inv [rule]
  given a <= x, 0 < a
  show |1 / x| <= 1 / a

lemma bound_inv_mul [rule]
  given x != 0, y != 0, |1 / x| <= A, |1 / y| <= B
  show |1 / (x * y)| <= A * B
proof
  have 1 / (x * y) = (1 / x) * (1 / y)
  conclude by bound_mul
qed

lemma bound_kl_inv [rule]
  given q, p : real, 0 <= q <= 1, 0 < p < 1, |1 / p| <= A, |1 / (1 - p)| <= B
  show |kl(q, p)| <= A + B
proof
  have part: fix a in (0, 1], b in (0, 1]:
    have log(a / b) <= a / b - 1 and log(b / a) <= b / a - 1 and log(1) = log(a / b) + log(b / a)
    have -1 <= a * log(a / b) <= 1 / b
  conclude by kl, part
qed

lemma bound_E [rule]
  given B : real, a.s. x ~ D: |f(x)| <= B
  show |E[x ~ D] f(x)| <= B
proof
  -B <= E[x ~ D] f(x) <= B                                             by pointwise
qed

section "Integrability"

lemma integrable_add [rule]
  given f integrable under D, g integrable under D
  show (x -> f(x) + g(x)) integrable under D

lemma integrable_scale [rule]
  given c : real, f integrable under D
  show (x -> c * f(x)) integrable under D

lemma integrable_abs [rule]
  given f integrable under D
  show (x -> |f(x)|) integrable under D by dominated

lemma integrable_of_abs
  given (x -> |f(x)|) integrable under D
  show f integrable under D by dominated

lemma E_abs
  given f integrable under D
  show |E[x ~ D] f(x)| <= E[x ~ D] |f(x)|
proof
  -(E[x ~ D] |f(x)|) <= E[x ~ D] f(x) <= E[x ~ D] |f(x)|               by pointwise
qed

lemma integrable_max [rule]
  given f integrable under D, g integrable under D
  show (x -> max(f(x), g(x))) integrable under D by dominated

lemma integrable_min [rule]
  given f integrable under D, g integrable under D
  show (x -> min(f(x), g(x))) integrable under D by dominated

lemma integrable_if [rule]
  given A : X -> prop, f integrable under D, g integrable under D
  show (x -> if A(x) then f(x) else g(x)) integrable under D by dominated(g := x -> |f(x)| + |g(x)|)

lemma integrable_mul [rule]
  given B : real, (a.s. x ~ D: |f(x)| <= B), g integrable under D
  show (x -> f(x) * g(x)) integrable under D by dominated(g := x -> B * g(x))

lemma integrable_mul_right [rule]
  given B : real, (a.s. x ~ D: |g(x)| <= B), f integrable under D
  show (x -> f(x) * g(x)) integrable under D by dominated(g := x -> B * f(x))

lemma integrable_root "A finite second moment gives a finite mean"
  given finite E[x ~ D] f(x)^2
  show f integrable under D by dominated

lemma integrable_solve
  given a != 0, g integrable under D, h integrable under D, for all x: g(x) = a * f(x) + h(x)
  show f integrable under D by dominated(g := x -> (g(x) - h(x)) / a)

lemma sandwich
  given g integrable under D, h integrable under D, a.s. x ~ D: g(x) <= f(x) <= h(x)
  show f integrable under D by dominated

lemma integrable_below
  given g integrable under D, a.s. x ~ D: f(x) <= g(x)
  given f integrable under D or exists b: a.s. x ~ D: f(x) >= b
  show f integrable under D
proof
  case f integrable under D:
  case otherwise:
    obtain b with a.s. x ~ D: f(x) >= b
    conclude by sandwich(g := x -> b, h := g)
qed

section "Events of high probability"

lemma as_null
  given A : X -> prop, a.s. x ~ D: A(x)
  show Pr[x ~ D](not A(x)) = 0 by almost_surely

lemma null_as
  given A : X -> prop, Pr[x ~ D](not A(x)) = 0
  show a.s. x ~ D: A(x) by almost_surely

lemma Pr_not
  given A : X -> prop
  show Pr[x ~ D](not A(x)) = 1 - Pr[x ~ D](A(x)) by pointwise

lemma Pr_mono
  given A, B : X -> prop, a.s. x ~ D: A(x) => B(x)
  show Pr[x ~ D](A(x)) <= Pr[x ~ D](B(x)) by pointwise

lemma whp_mono
  given A, B : X -> prop, (with probability p over x ~ D: A(x)), a.s. x ~ D: A(x) => B(x)
  show with probability p over x ~ D: B(x)
proof
  have Pr[x ~ D](A(x)) <= Pr[x ~ D](B(x))                              by pointwise
  conclude by with_probability
qed

lemma whp_trivial
  given A : X -> prop, p <= 0
  show with probability p over x ~ D: A(x) by with_probability, Pr_nonneg

lemma whp_weaken
  given A : X -> prop, (with probability p over x ~ D: A(x)), q <= p
  show with probability q over x ~ D: A(x) by with_probability

lemma whp_and "The union bound for two events"
  given A, B : X -> prop, (with probability p over x ~ D: A(x)), with probability q over x ~ D: B(x)
  show with probability p + q - 1 over x ~ D: A(x) and B(x)
proof
  have Pr[x ~ D](A(x)) + Pr[x ~ D](B(x)) - 1 <= Pr[x ~ D](A(x) and B(x))  by pointwise
  conclude by with_probability
qed

lemma as_whp
  given A : X -> prop, a.s. x ~ D: A(x)
  show with probability 1 over x ~ D: A(x) by with_probability

section "Positivity"

lemma zero_mean
  given (a.s. x ~ D: f(x) >= 0), E[x ~ D] f(x) <= 0
  show a.s. x ~ D: f(x) = 0
proof
  let step(k, x) = min(1, k * |f(x)|)
  have small: for all k in nat: E[x ~ D] step(k, x) <= 0
    fix k
    E[x ~ D] step(k, x) <= k * E[x ~ D] f(x)                           by pointwise
      <= 0
  have rises: for all x, y with y < 1[not f(x) = 0]: exists k in nat: y < step(k, x)
    fix x, y
    case f(x) = 0:
      have nat(0) and y < step(0, x)
    case otherwise:
      obtain k with int(k), k <= 1 / |f(x)| < k + 1                    by archimedes
      have nat(k + 1) and y < step(k + 1, x)
  have Pr[x ~ D](not f(x) = 0) <= 0                                    by monotone_convergence, small, rises
  conclude by almost_surely
qed

lemma as_possible
  given A : prop, a.s. x ~ D: A
  show A
proof
  case not A:
    have E[x ~ D] 1 = E[x ~ D] 0                                       by pointwise
  case A:
qed

lemma E_pos [fact]
  given f integrable under D, a.s. x ~ D: f(x) > 0
  show E[x ~ D] f(x) > 0
proof
  case E[x ~ D] f(x) <= 0:
    have a.s. x ~ D: f(x) = 0                                          by zero_mean
    have false                                                         by as_possible
  case otherwise:
qed

lemma bound_inv_E [rule]
  given B : real, f integrable under D, (a.s. x ~ D: f(x) > 0), a.s. x ~ D: |1 / f(x)| <= B
  show |1 / (E[x ~ D] f(x))| <= B
proof
  have 1 <= B * E[x ~ D] f(x)                                          by pointwise
qed
