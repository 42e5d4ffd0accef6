chapter "Gaussian vectors"

use densities, signs, subgaussian, gaussian_axioms

section "Inner products"

-- A vector is a function of the coordinates `1..d`.

define dot(d, u, v) = sum[i = 1..d] u(i) * v(i)

setting vectors
  given d : nat, t, w : real -> real

use vectors

lemma dot_scale
  given a : real
  show dot(d, i -> a * w(i), t) = a * dot(d, w, t) and dot(d, t, i -> a * w(i)) = a * dot(d, t, w) by dot

lemma dot_young "Young's inequality"
  given a : real
  show 2 * a * dot(d, w, t) <= dot(d, w, w) + a^2 * dot(d, t, t)
proof
  2 * a * sum[i = 1..d] w(i) * t(i) <= sum[i = 1..d] w(i) * w(i) + a^2 * sum[i = 1..d] t(i) * t(i)  by pointwise
  conclude by dot
qed

lemma dot_square
  given a : real
  show dot(d, i -> a * w(i), i -> a * w(i)) = a^2 * dot(d, w, w) by dot

lemma dot_nonneg
  show dot(d, w, w) >= 0 by dot

lemma dot_shift
  given u : real -> real
  show dot(d, each_point(d, (i, x) -> x + w(i), u), t) = dot(d, u, t) + dot(d, w, t) by dot, each_point

section "The density"

-- The standard Gaussian in dimension `d` is `normal^d`, and `gaussian(d, w)` is its shift by `w`: the Gaussian
-- with mean `w` whose covariance is the identity.

define gaussian(d, w) = map(normal^d, each_point(d, (i, x) -> x + w(i)))

lemma gaussian_density "The density of a shifted Gaussian vector"
  show density(gaussian(d, w), normal^d, u -> exp(dot(d, u, w) - dot(d, w, w) / 2))
proof
  let rho(i, x) = exp(w(i) * x - w(i)^2 / 2)
  have for all i: density(map(normal, x -> x + w(i)), normal, rho(i))  by normal_shift
  have product: density(gaussian(d, w), normal^d, u -> prod[i = 1..d] rho(i, u(i)))  by gaussian, iid_map_density
  have for all u: prod[i = 1..d] rho(i, u(i)) = exp(dot(d, u, w) - dot(d, w, w) / 2)
    fix u
    prod[i = 1..d] rho(i, u(i)) = exp(sum[i = 1..d] (w(i) * u(i) - w(i)^2 / 2))  by exp_sum
      = exp(dot(d, u, w) - dot(d, w, w) / 2)                           by dot
  have (u -> prod[i = 1..d] rho(i, u(i))) = (u -> exp(dot(d, u, w) - dot(d, w, w) / 2))
  conclude by product
qed

lemma gaussian_projection
  given f : real -> real, finite E[u ~ normal^d] f(dot(d, u, t) + dot(d, w, t))
  show E[u ~ gaussian(d, w)] f(dot(d, u, t)) = E[u ~ normal^d] f(dot(d, u, t) + dot(d, w, t))
proof
  let shift = each_point(d, (i, x) -> x + w(i))
  have moved: E[u ~ normal^d] f(dot(d, u, t) + dot(d, w, t)) = E[u ~ normal^d] f(dot(d, shift(u), t))
    by E_congr, dot_shift
  have E[u ~ map(normal^d, shift)] f(dot(d, u, t)) = E[u ~ normal^d] f(dot(d, shift(u), t))  by map_E
  conclude by gaussian
qed

section "Moments, tails and the divergence"

-- The projection `X` of a standard Gaussian vector on `t` has variance `v`.

setting projection in vectors
  let X(u) = dot(d, u, t)
  let v = dot(d, t, t)

use projection

lemma gaussian_tilt "To shift a Gaussian is to weight it by an exponential"
  given a : real, f : real -> real, f bounded
  show E[u ~ normal^d] f(X(u) + a * v) = E[u ~ normal^d] (exp(a * X(u) - a^2 * v / 2) * f(X(u)))
proof
  let c(i) = a * t(i)
  have scaled: for all u: dot(d, u, c) = a * X(u)                      by dot_scale
  have dot(d, c, t) = a * v and dot(d, c, c) = a^2 * v                 by dot_scale, dot_square
  have density(gaussian(d, c), normal^d, u -> exp(dot(d, u, c) - dot(d, c, c) / 2))  by gaussian_density
  E[u ~ normal^d] f(X(u) + a * v) = E[u ~ normal^d] f(X(u) + dot(d, c, t))
    = E[u ~ gaussian(d, c)] f(X(u))                                    by gaussian_projection
    = E[u ~ normal^d] (exp(dot(d, u, c) - dot(d, c, c) / 2) * f(X(u)))  by density_E
  have E[u ~ normal^d] (exp(dot(d, u, c) - dot(d, c, c) / 2) * f(X(u))) =
      E[u ~ normal^d] (exp(a * X(u) - a^2 * v / 2) * f(X(u)))          by E_congr, scaled
qed

theorem gaussian_mgf "The moment generating function of a Gaussian"
  given a : real
  show E[u ~ normal^d] exp(a * X(u)) = exp(a^2 * v / 2)
proof
  have one: E[u ~ normal^d] 1 = E[u ~ normal^d] (exp(a * X(u) - a^2 * v / 2) * 1)  by gaussian_tilt(f := x -> 1)
  have E[u ~ normal^d] (exp(a^2 * v / 2) * exp(a * X(u) - a^2 * v / 2)) = E[u ~ normal^d] exp(a * X(u))  by E_congr
  conclude by one
qed

theorem gaussian_tail "Either tail of a Gaussian"
  given x >= 0, s in {-1, 1}, b > 0, v <= b
  show Pr[u ~ normal^d](s * X(u) >= x) <= exp(-x^2 / (2 * b))
proof
  have for all a >= 0: E[u ~ normal^d] exp(a * (s * X(u))) <= exp(a^2 * b / 2)
    fix a
    E[u ~ normal^d] exp(a * (s * X(u))) = exp((a * s)^2 * v / 2)       by gaussian_mgf
      <= exp(a^2 * b / 2)
  conclude by subgaussian_tail
qed

-- A mean other than zero would make the moment generating function too large on one side of the origin.
lemma gaussian_centred
  show E[u ~ normal^d] X(u) = 0
proof
  have up: finite E[u ~ normal^d] exp(1 * X(u))                        by gaussian_mgf
  have down: finite E[u ~ normal^d] exp(-1 * X(u))                     by gaussian_mgf
  let m = E[u ~ normal^d] X(u)
  let a = m / (v + 1)
  have v >= 0                                                          by dot_nonneg
  have mgf: E[u ~ normal^d] exp(a * X(u)) = exp(a^2 * v / 2)           by gaussian_mgf
  have exp(a * m) <= exp(a^2 * v / 2)
    have tangent: for all x: exp(a * m) * (1 + a * (x - m)) <= exp(a * x)
      fix x
      exp(a * m) * (1 + a * (x - m)) <= exp(a * m) * exp(a * (x - m)) = exp(a * x)
    exp(a * m) = E[u ~ normal^d] (exp(a * m) * (1 + a * (X(u) - m)))   by linearity
      <= E[u ~ normal^d] exp(a * X(u))                                 by tangent
qed

theorem gaussian_kl "The divergence of a shifted Gaussian from the standard one" in vectors
  show KL(gaussian(d, w), normal^d) = dot(d, w, w) / 2
proof
  let f(x) = x - dot(d, w, w) / 2
  have density(gaussian(d, w), normal^d, u -> exp(f(dot(d, u, w))))    by gaussian_density
  have centred: E[u ~ normal^d] dot(d, u, w) = 0                       by gaussian_centred
  have E[u ~ gaussian(d, w)] f(dot(d, u, w)) = E[u ~ normal^d] f(dot(d, u, w) + dot(d, w, w))  by gaussian_projection
    = dot(d, w, w) / 2                                                 by centred
  conclude by KL_of_log_density
qed

section "The sign of a projection"

lemma gaussian_symmetric
  given f : real -> real, B : real, for all x: |f(x)| <= B
  show E[u ~ normal^d] f(-X(u)) = E[u ~ normal^d] f(X(u))
proof
  have density(normal, normal, x -> 1)                                 by density
  have density(map(normal, x -> -x), normal, x -> 1)                   by normal_symmetric
  have flipped: for all u: X(each_point(d, (i, x) -> -x, u)) = -X(u)   by dot, each_point
  have one: prod[i = 1..d] 1 = 1                                       by exp_sum(f := i -> 0)
  E[u ~ normal^d] f(-X(u)) = E[u ~ normal^d] f(X(each_point(d, (i, x) -> -x, u)))  by flipped
    = E[u ~ normal^d] ((prod[i = 1..d] 1) * f(X(u)))
      by iid_reweighted(Q := normal, P := normal, g := (i, x) -> -x, rho := (i, x) -> 1, F := u -> f(X(u)))
    = E[u ~ normal^d] f(X(u))                                          by one
qed

-- A small shift moves all the mass at zero to the positive side, yet it hardly changes the density.
lemma gaussian_no_atom
  given v > 0
  show a.s. u ~ normal^d: X(u) != 0
proof
  let p = Pr[u ~ normal^d](X(u) = 0)
  have mgf: E[u ~ normal^d] exp(1 * X(u)) = exp(1^2 * v / 2)           by gaussian_mgf
  have small: for all a in (0, 1]: p <= a * exp(v / 2)
    fix a
    have chord: for all x: exp(a * x - a^2 * v / 2) * 1[x > 0] <= 1[x > 0] + a * exp(x)
      fix x
      exp(a * x - a^2 * v / 2) <= exp(x * a) <= 1 + a * exp(x)         by exp_chord
    p + Pr[u ~ normal^d](X(u) > 0) <= Pr[u ~ normal^d](X(u) + a * v > 0)  by pointwise
      = E[u ~ normal^d] (exp(a * X(u) - a^2 * v / 2) * 1[X(u) > 0])
        by gaussian_tilt
      <= Pr[u ~ normal^d](X(u) > 0) + a * E[u ~ normal^d] exp(1 * X(u))  by chord
  have p <= 0                                                          by small(p / (2 * exp(v / 2)))
  have Pr[u ~ normal^d](not X(u) != 0) <= p                            by pointwise
  conclude by null_as(A := u -> X(u) != 0)
qed

lemma gaussian_vote_formula
  given a : real
  let weight(x) = exp(a * x - a^2 * v / 2) * sgn(x > 0)
  show 2 * E[u ~ normal^d] sgn(X(u) + a * v > 0) = E[u ~ normal^d] (weight(X(u)) + weight(-X(u)))
proof
  have one: E[u ~ normal^d] sgn(X(u) + a * v > 0) = E[u ~ normal^d] weight(X(u))  by gaussian_tilt
  have two: E[u ~ normal^d] sgn(X(u) + a * v > 0) = E[u ~ normal^d] sgn(-X(u) + a * v > 0)
    by gaussian_symmetric(f := x -> sgn(x + a * v > 0), B := 1)
    = E[u ~ normal^d] sgn(-(X(u) + -a * v) > 0)
    = E[u ~ normal^d] (exp(-a * X(u) - (-a)^2 * v / 2) * sgn(-X(u) > 0))  by gaussian_tilt
    = E[u ~ normal^d] weight(-X(u))
  conclude by one, two
qed

lemma gaussian_vote_sign "The mean of the sign has the sign of the mean"
  given v > 0, y in {-1, 1}
  show y * dot(d, w, t) > 0 <=> y * E[u ~ gaussian(d, w)] sgn(X(u) > 0) > 0
proof
  let a = dot(d, w, t) / v
  have a * v = dot(d, w, t)
  let weight(x) = exp(a * x - a^2 * v / 2) * sgn(x > 0)
  let both(u) = weight(X(u)) + weight(-X(u))
  have E[u ~ gaussian(d, w)] sgn(X(u) > 0) = E[u ~ normal^d] sgn(X(u) + dot(d, w, t) > 0)  by gaussian_projection
    = E[u ~ normal^d] sgn(X(u) + a * v > 0)
    = (E[u ~ normal^d] both(u)) / 2                                    by gaussian_vote_formula
  have a.s. u ~ normal^d: X(u) != 0                                    by gaussian_no_atom
  have signs: a.s. u ~ normal^d: y * both(u) > 0 <=> y * a > 0
    fix u ~ normal^d
    conclude by cases(X(u) > 0)
  have y * E[u ~ normal^d] both(u) = E[u ~ normal^d] (y * both(u))     by linearity
  have y * E[u ~ gaussian(d, w)] sgn(X(u) > 0) = (E[u ~ normal^d] (y * both(u))) / 2
  have y * a > 0 <=> y * dot(d, w, t) > 0
  case y * a > 0:
    have E[u ~ normal^d] (y * both(u)) > 0                             by E_pos
  case otherwise:
    have E[u ~ normal^d] (-(y * both(u))) >= 0                         by E_nonneg
    have E[u ~ normal^d] (y * both(u)) <= 0
qed
