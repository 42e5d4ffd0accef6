chapter "Sub-Gaussian variables"

use foundations, elementary

lemma subgaussian_tail "A sub-Gaussian variable has a Gaussian tail"
  given D : dist X, f : X -> real, t >= 0, v > 0
  given moment: for all s >= 0: E[x ~ D] exp(s * f(x)) <= exp(s^2 * v / 2)
  show Pr[x ~ D](f(x) >= t) <= exp(-t^2 / (2 * v))
proof
  let s = t / v
  have small: E[x ~ D] exp(s * f(x)) <= exp(s^2 * v / 2)               by moment
  Pr[x ~ D](f(x) >= t) <= Pr[x ~ D](s * f(x) >= s * t)                 by pointwise
    <= exp(-(s * t)) * E[x ~ D] exp(s * f(x))                          by chernoff
    <= exp(-(s * t) + s^2 * v / 2)                                     by small
    = exp(-t^2 / (2 * v))
qed
