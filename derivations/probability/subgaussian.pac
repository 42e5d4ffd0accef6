chapter "Sub-Gaussian variables"

use foundations

lemma subgaussian_tail "A sub-Gaussian variable has a Gaussian tail"
  given D : dist X, f : X -> real, t >= 0, v > 0
  given moment: for all s >= 0: E[x ~ D] exp(s * f(x)) <= exp(s^2 * v / 2)
  show Pr[x ~ D](f(x) >= t) <= exp(-t^2 / (2 * v))
proof
  let s = t / v
  have s >= 0
  have small: E[x ~ D] exp(s * f(x)) <= exp(s^2 * v / 2)               by moment(s)
  Pr[x ~ D](f(x) >= t) <= Pr[x ~ D](s * f(x) >= s * t)                 by pointwise
    <= exp(-(s * t)) * E[x ~ D] exp(s * f(x))                          by chernoff
    <= exp(-(s * t) + s^2 * v / 2)                                     by small
    = exp(-t^2 / (2 * v))
qed

lemma best_tradeoff "Choosing the free parameter of a bound"
  given x : real, a >= 0, b >= 0
  given each: for all t > 0: x <= a / t + b * t
  show x <= sqrt(4 * a * b)
proof
  case x <= 0:
  case x > 0 and b = 0:
    have x <= a / ((a + 1) / x)                                        by each((a + 1) / x)
  case x > 0 and b > 0:
    have x^2 <= 4 * a * b                                              by each(x / (2 * b))
qed

lemma sqrt_add_le "The square root is subadditive"
  given a >= 0, b >= 0, c >= 0, 0 <= x <= c^2 * a + b
  show sqrt(x) <= c * sqrt(a) + sqrt(b)
proof
  have sqrt(x)^2 <= (c * sqrt(a) + sqrt(b))^2
qed
