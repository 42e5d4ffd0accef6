chapter "Exponential moments of one bounded variable"

use foundations, elementary

setting one_term
  given D : dist X, f : X -> real

use one_term

lemma hoeffding_factor "Hoeffding's lemma, for a mean of at most 0"
  given s >= 0, (a.s. x ~ D: a <= f(x) <= a + c), E[x ~ D] f(x) <= 0
  show E[x ~ D] exp(s * f(x) - s^2 * c^2 / 8) <= 1
proof
  have small: E[x ~ D] exp(s * f(x)) <= exp(s * E[x ~ D] f(x) + s^2 * c^2 / 8)  by hoeffding_mgf
    <= exp(s^2 * c^2 / 8)
  E[x ~ D] exp(s * f(x) - s^2 * c^2 / 8) = exp(-s^2 * c^2 / 8) * E[x ~ D] exp(s * f(x))  by pointwise
    <= 1                                                               by small
qed

lemma exp_le_bernstein in none
  given x <= c, 0 <= c < 3
  show exp(x) <= 1 + x + x^2 / (2 * (1 - c / 3))
proof
  have (exp(x) - 1 - x) * (1 - x / 3) <= x^2 / 2                       by calculus
  have (exp(x) - 1 - x) * (1 - c / 3) <= x^2 / 2
qed

lemma quadratic_factor "A quadratic bound on the exponential gives a bound by the second moment"
  given s, w : real, (a.s. x ~ D: exp(s * f(x)) <= 1 + s * f(x) + w * f(x)^2), s * E[x ~ D] f(x) <= 0
  given finite E[x ~ D] f(x)^2
  let v = E[x ~ D] f(x)^2
  show E[x ~ D] exp(s * f(x) - w * v) <= 1
proof
  have small: E[x ~ D] exp(s * f(x)) <= 1 + s * E[x ~ D] f(x) + w * v  by pointwise
    <= exp(w * v)
  E[x ~ D] exp(s * f(x) - w * v) = exp(-w * v) * E[x ~ D] exp(s * f(x))  by pointwise
    <= 1                                                               by small
qed

lemma bernstein_factor "Bernstein's bound on the exponential moment of a variable that is bounded above"
  given s >= 0, b >= 0, s * b < 3, (a.s. x ~ D: f(x) <= b), E[x ~ D] f(x) <= 0, finite E[x ~ D] f(x)^2
  let w = s^2 / (2 * (1 - s * b / 3))
  show E[x ~ D] exp(s * f(x) - w * E[y ~ D] f(y)^2) <= 1
proof
  have fix x ~ D:
    have exp(s * f(x)) <= 1 + s * f(x) + w * f(x)^2                    by exp_le_bernstein
  conclude by quadratic_factor
qed

lemma bernstein_centred
  let m = E[x ~ D] f(x)
  given s >= 0, b >= 0, s * b < 3, finite E[x ~ D] f(x)^2, a.s. x ~ D: f(x) - m <= b
  show E[x ~ D] exp(s * (f(x) - m) - s^2 / (2 * (1 - s * b / 3)) * Var[y ~ D] f(y)) <= 1
proof
  have E[x ~ D] (f(x) - m) = 0 and finite Var[x ~ D] f(x)
  conclude by bernstein_factor
qed

lemma bernstein_rate "The rate at which Bernstein's exponent is reached" in none
  given x >= 0, v > 0, b >= 0
  let s = x / (v + b * x / 3)
  let w = s^2 / (2 * (1 - s * b / 3))
  show s >= 0 and s * b < 3 and w >= 0 and s * x - w * v = x^2 / (2 * (v + b * x / 3))
proof
  have s >= 0 and 1 - s * b / 3 = v / (v + b * x / 3)
  have w = s * x / (2 * v)
qed
