chapter "Inequalities between numbers"

use foundations

lemma sqrt_add_le "The square root is subadditive"
  given a >= 0, b >= 0, c >= 0, 0 <= x <= c^2 * a + b
  show sqrt(x) <= c * sqrt(a) + sqrt(b)
proof
  have sqrt(x)^2 <= (c * sqrt(a) + sqrt(b))^2
qed

lemma best_tradeoff "Choosing the free parameter of a bound"
  given x : real, a >= 0, b >= 0
  given each: for all t > 0: x <= a / t + b * t
  show x <= sqrt(4 * a * b)
proof
  case x <= 0:
  case x > 0 and b = 0:
    have x <= a / ((a + 1) / x)                                        by each
  case x > 0 and b > 0:
    have x^2 <= 4 * a * b                                              by each(x / (2 * b))
qed

lemma cosh_le_exp
  given x : real
  show cosh(x) <= exp(x^2 / 2) by calculus

lemma exp_le_quadratic
  given x <= 1
  show exp(x) <= 1 + x + (e - 2) * x^2                                 by calculus

lemma exp_midpoint
  given s > 0, c <= a + b
  show exp(s * c) <= exp(2 * s * a) / 2 + exp(2 * s * b) / 2
proof
  exp(s * c) <= exp(s * a + s * b) = exp(s * a) * exp(s * b) <= exp(s * a)^2 / 2 + exp(s * b)^2 / 2
qed
