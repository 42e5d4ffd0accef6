chapter "Inequalities of Hölder, Cantelli and Paley"

use foundations

setting two_variables
  given D : dist X, f, g : X -> real

use two_variables

theorem cauchy_schwarz "The Cauchy-Schwarz inequality"
  given finite E[x ~ D] f(x)^2, finite E[x ~ D] g(x)^2
  show |E[x ~ D] (f(x) * g(x))| <= sqrt(E[x ~ D] f(x)^2) * sqrt(E[x ~ D] g(x)^2)
proof
  have (E[x ~ D] (f(x) * g(x)))^2 <= (E[x ~ D] f(x)^2) * E[x ~ D] g(x)^2
qed

lemma young "Young's inequality" in none
  given a >= 0, b >= 0, p > 1, q > 1, 1 / p + 1 / q = 1
  show a * b <= a^p / p + b^q / q
proof
  case a = 0 or b = 0:
  case a > 0 and b > 0:
    have log(a) + log(b) <= log(a^p / p + b^q / q)                     by log_chord(a := a^p, c := b^q, t := 1 / p)
qed

lemma young_scaled in none
  given a >= 0, b >= 0, p > 1, q > 1, 1 / p + 1 / q = 1, A > 0, B > 0
  show a * b <= A^(1 / p) * B^(1 / q) * (a^p / (p * A) + b^q / (q * B))
proof
  let u = a / A^(1 / p)
  let v = b / B^(1 / q)
  have u^p = a^p / A                                                   by cases(a = 0)
  have v^q = b^q / B                                                   by cases(b = 0)
  have u * v <= u^p / p + v^q / q                                      by young
qed

theorem holder "Hölder's inequality"
  given p > 1, q > 1, 1 / p + 1 / q = 1, finite E[x ~ D] |f(x)|^p, finite E[x ~ D] |g(x)|^q
  show E[x ~ D] |f(x) * g(x)| <= (E[x ~ D] |f(x)|^p)^(1 / p) * (E[x ~ D] |g(x)|^q)^(1 / q)
proof
  let A = E[x ~ D] |f(x)|^p
  let B = E[x ~ D] |g(x)|^q
  have A >= 0 and B >= 0
  case A = 0:
    have a.s. x ~ D: |f(x)|^p = 0                                      by zero_mean
    have E[x ~ D] |f(x) * g(x)| = 0
  case B = 0:
    have a.s. x ~ D: |g(x)|^q = 0                                      by zero_mean
    have E[x ~ D] |f(x) * g(x)| = 0
  case A > 0 and B > 0:
    let bound(x) = A^(1 / p) * B^(1 / q) * (|f(x)|^p / (p * A) + |g(x)|^q / (q * B))
    have each: fix x:
      have |f(x) * g(x)| <= bound(x)                                   by young_scaled
    E[x ~ D] |f(x) * g(x)| <= E[x ~ D] bound(x)                        by each
      = A^(1 / p) * B^(1 / q) * (A / (p * A) + B / (q * B))
      = A^(1 / p) * B^(1 / q)
qed

lemma variance_formula "The variance is the mean square less the squared mean"
  given finite E[x ~ D] f(x)^2
  show Var[x ~ D] f(x) = E[x ~ D] f(x)^2 - (E[x ~ D] f(x))^2

theorem cantelli "Cantelli's inequality"
  given finite E[x ~ D] f(x)^2, t > 0
  let m = E[x ~ D] f(x)
  let v = Var[x ~ D] f(x)
  show Pr[x ~ D](f(x) - m >= t) <= v / (v + t^2)
proof
  let u = v / t
  have v >= 0
  have each: for all x: (t + u)^2 * 1[f(x) - m >= t] <= (f(x) - m + u)^2
  (t + u)^2 * Pr[x ~ D](f(x) - m >= t) <= E[x ~ D] (f(x) - m + u)^2    by each
    = v + u^2
qed

theorem paley_zygmund "The Paley-Zygmund inequality"
  given (a.s. x ~ D: f(x) >= 0), 0 <= theta <= 1
  given E[x ~ D] f(x)^2 > 0 because "the bound divides by it"
  let m = E[x ~ D] f(x)
  show Pr[x ~ D](f(x) > theta * m) >= (1 - theta)^2 * m^2 / (E[x ~ D] f(x)^2)
proof
  let large(x) = 1[f(x) > theta * m]
  have m >= 0
  have (1 - theta) * m <= E[x ~ D] (f(x) * large(x))                   by pointwise
  have (E[x ~ D] (f(x) * large(x)))^2 <= (E[x ~ D] f(x)^2) * E[x ~ D] large(x)
    by E_cauchy_schwarz
qed
