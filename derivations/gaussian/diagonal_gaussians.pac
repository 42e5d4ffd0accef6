chapter "Gaussians with diagonal covariances"

use gaussians, elementary

-- The axioms speak only of shifts. That a Gaussian of another width has the usual density follows from them,
-- as a measure that shifts leave alone is unique up to a factor.

section "The first two moments"

lemma normal_shifted
  given f : real -> real, a : real, finite E[x ~ normal] f(x + a)
  show E[x ~ normal] f(x + a) = E[x ~ normal] (exp(a * x - a^2 / 2) * f(x))
proof
  have density(map(normal, x -> x + a), normal, x -> exp(a * x - a^2 / 2))  by normal_shift
  conclude by density_map_E
qed

lemma normal_moved
  given f, g : real -> real, a : real, f integrable under normal
  given same: for all x: g(x) = exp(-a * x - a^2 / 2) * f(x + a)
  show E[x ~ normal] g(x) = E[x ~ normal] f(x)
proof
  have back: for all x: f(x + -a + a) = f(x)
  E[x ~ normal] f(x) = E[x ~ normal] f(x + -a + a)                     by E_congr, back
    = E[x ~ normal] (exp(-a * x - (-a)^2 / 2) * f(x + a))              by normal_shifted
    = E[x ~ normal] g(x)                                               by E_congr, same
qed

lemma normal_mgf
  given a : real
  show E[x ~ normal] exp(a * x) = exp(a^2 / 2)
proof
  have E[x ~ normal] exp(a * x) = E[x ~ normal] exp(a^2 / 2)
    by normal_moved(f := x -> exp(a^2 / 2), g := x -> exp(a * x), a := -a)
qed

lemma normal_square_le
  given 0 < a <= 1
  show E[x ~ normal] x^2 <= 1 + a^2
proof
  have up: E[x ~ normal] exp(a * x) = exp(a^2 / 2)                     by normal_mgf
  have down: E[x ~ normal] exp(-a * x) = exp((-a)^2 / 2)               by normal_mgf
  have for all y: y^2 <= exp(y) + exp(-y) - 2                          by calculus
  have below: for all x: x^2 <= (exp(a * x) + exp(-a * x) - 2) / a^2
    fix x
    have (a * x)^2 <= exp(a * x) + exp(-a * x) - 2
  have exp(a^2 / 2) <= 1 + a^2 / 2 + (e - 2) * (a^2 / 2)^2             by exp_le_quadratic
  E[x ~ normal] x^2 <= E[x ~ normal] ((exp(a * x) + exp(-a * x) - 2) / a^2)  by E_mono, below
    = (E[x ~ normal] exp(a * x) + E[x ~ normal] exp(-a * x) - 2) / a^2
    = (2 * exp(a^2 / 2) - 2) / a^2                                     by up, down
    <= 1 + a^2
qed

lemma normal_mean
  show E[x ~ normal] x = 0
proof
  have E[x ~ normal] x^2 <= 2                                          by normal_square_le(a := 1)
  have E[y ~ map(normal, x -> -x)] y = E[x ~ normal] -x                by map_E
  have E[x ~ normal] x = E[x ~ normal] -x                              by normal_symmetric
qed

lemma normal_square_ge
  given 0 < a <= 1
  show E[x ~ normal] x^2 >= 1 - a^2
proof
  let rho(x) = exp(a * x - a^2 / 2)
  have E[x ~ normal] x^2 <= 2                                          by normal_square_le
  have E[x ~ normal] x = 0                                             by normal_mean
  have mean: a = E[x ~ normal] (x + a)
    = E[x ~ normal] (rho(x) * x)                                       by normal_shifted
  have one: E[x ~ normal] rho(x) = E[x ~ normal] 1                     by normal_moved
  have square: E[x ~ normal] rho(x)^2 = E[x ~ normal] exp(a^2)
    by normal_moved(f := x -> exp(a^2), g := x -> rho(x)^2, a := -2 * a)
  have young: for all x: 2 * a * (rho(x) * x) <= a^2 * x^2 + 2 * a * x + rho(x)^2 - 2 * rho(x) + 1
  2 * a * E[x ~ normal] (rho(x) * x)
    <= a^2 * E[x ~ normal] x^2 + 2 * a * E[x ~ normal] x + E[x ~ normal] rho(x)^2 - 2 * E[x ~ normal] rho(x) + 1  by young
    = a^2 * E[x ~ normal] x^2 + exp(a^2) - 1                           by one, square
  have exp(a^2) <= 1 + a^2 + a^4                                       by calculus
qed

theorem normal_variance "The standard Gaussian has variance 1"
  show E[x ~ normal] x^2 = 1
proof
  have 0 <= E[x ~ normal] x^2 <= 2                                     by normal_square_le(a := 1)
  let m = E[x ~ normal] x^2
  case m > 1:
    conclude by normal_square_le(a := (m - 1) / 2)
  case m < 1:
    conclude by normal_square_ge(a := (1 - m) / 2)
  case m = 1:
qed

section "Another width"

lemma normal_sheared "Shift the inner variable, and exchange the two"
  given F, G : (real, real) -> real, a : real -> real, for all x, y: F(x, y) >= 0
  given finite E[y ~ normal] E[x ~ normal] F(x, y)
  given same: for all x, y: G(y, x) = exp(-a(y) * x - a(y)^2 / 2) * F(x + a(y), y)
  show E[x ~ normal] E[y ~ normal] G(y, x) = E[y ~ normal] E[x ~ normal] F(x, y)
proof
  have each: fix y ~ normal:
    have E[x ~ normal] G(y, x) = E[x ~ normal] F(x, y)                 by normal_moved(f := x -> F(x, y), g := G(y), a := a(y)), same
  have E[y ~ normal] E[x ~ normal] G(y, x) = E[y ~ normal] E[x ~ normal] F(x, y)  by E_congr, each
  conclude by tonelli
qed

-- `w(s)` is the density of `s * x` against that of `x`, but for a factor.
setting widths
  let w(s, x) = exp(x^2 / 2 - x^2 / (2 * s^2))
  let Z(s) = E[x ~ normal] w(s, x)

use widths

lemma normal_scaled_twice
  given s > 0, f : real -> real, B : real, for all x: 0 <= f(x) <= B
  show E[x ~ normal] f(s * x) = E[x ~ normal] E[y ~ normal] (w(1 / s, x) * (w(s, y) * f(y)))
proof
  let first(y, x) = exp(-x * y / s - y^2 / (2 * s^2)) * f(s * x + y)
  let second(x, y) = exp(s * x * y + (1 - s^2) * x^2 / 2 - y^2 / (2 * s^2)) * f(y)
  let third(y, x) = w(1 / s, x) * (w(s, y) * f(y))
  let weight(a, x) = exp(-a * x - a^2 / 2)
  have E[x ~ normal] f(s * x) = E[y ~ normal] E[x ~ normal] f(s * x)
  have E[x ~ normal] E[y ~ normal] first(y, x) = E[y ~ normal] E[x ~ normal] f(s * x)
    have fix x, y:
      have f(s * (x + y / s)) = f(s * x + y)
      have first(y, x) = weight(y / s, x) * f(s * (x + y / s))
    conclude by normal_sheared(F := (x, y) -> f(s * x), G := first, a := y -> y / s)
  have E[y ~ normal] E[x ~ normal] second(x, y) = E[x ~ normal] E[y ~ normal] first(y, x)
    have fix y, x:
      have f(s * x + (y + -s * x)) = f(y)
      have second(x, y) = weight(-s * x, y) * first(y + -s * x, x)
    conclude by normal_sheared(F := first, G := second, a := x -> -s * x)
  have E[x ~ normal] E[y ~ normal] third(y, x) = E[y ~ normal] E[x ~ normal] second(x, y)
    have for all x, y: third(y, x) = weight(y / s, x) * second(x + y / s, y)
    conclude by normal_sheared(F := second, G := third, a := y -> y / s)
qed

lemma width_finite
  given s > 0
  show Z(s) > 0
proof
  have finite E[x ~ normal] E[y ~ normal] (w(1 / s, x) * (w(s, y) * 1))  by normal_scaled_twice
  have fix x ~ normal:
    have w(s) integrable under normal               by dominated
qed

lemma normal_scaled_positive
  given s > 0, f : real -> real, B : real, for all x: 0 <= f(x) <= B
  show E[x ~ normal] f(s * x) = Z(1 / s) * E[y ~ normal] (w(s, y) * f(y))
proof
  have Z(s) > 0 and Z(1 / s) > 0                                       by width_finite
  let c = E[y ~ normal] (w(s, y) * f(y))
  have finite c                                                        by dominated(g := y -> B * w(s, y))
  have each: for all x: E[y ~ normal] (w(1 / s, x) * (w(s, y) * f(y))) = c * w(1 / s, x)
  E[x ~ normal] f(s * x) = E[x ~ normal] E[y ~ normal] (w(1 / s, x) * (w(s, y) * f(y)))  by normal_scaled_twice
    = E[x ~ normal] (c * w(1 / s, x))                                  by E_congr, each
    = Z(1 / s) * c
qed

lemma width_inverse
  given s > 0
  show Z(1 / s) * Z(s) = 1
proof
  have E[x ~ normal] 1 = Z(1 / s) * E[y ~ normal] (w(s, y) * 1)        by normal_scaled_positive
qed

lemma scaled_density
  given s > 0
  show density(map(normal, x -> s * x), normal, x -> Z(1 / s) * w(s, x))
proof
  have Z(1 / s) * Z(s) = 1                                             by width_inverse
  have same: fix f, B with (for all x: |f(x)| <= B):
    have finite E[y ~ normal] (w(s, y) * f(y))                         by dominated(g := y -> B * w(s, y))
    have raised: E[x ~ normal] (f(s * x) + B) = Z(1 / s) * E[y ~ normal] (w(s, y) * (f(y) + B))
      by normal_scaled_positive
    have E[y ~ normal] (w(s, y) * (f(y) + B)) = E[y ~ normal] (w(s, y) * f(y)) + B * Z(s)
    E[x ~ map(normal, x -> s * x)] f(x) = E[x ~ normal] f(s * x)       by map_E
      = Z(1 / s) * E[y ~ normal] (w(s, y) * f(y))                      by raised
      = E[x ~ normal] (Z(1 / s) * w(s, x) * f(x))
  conclude by density_of_bounded, same
qed

lemma width_product
  given s > 0, t > 0
  show Z(s * t) = Z(s) * Z(t)
proof
  have Z(t) > 0 and Z(s * t) > 0                                       by width_finite
  have Z(1 / s) * Z(s) = 1                                             by width_inverse
  have back: for all x: w(t, s * x / s) = w(t, x)
  have joined: for all x: Z(1 / s) * w(s, x) * w(t, x / s) = Z(1 / s) * w(s * t, x)
  Z(t) = E[x ~ normal] w(t, s * x / s)                                 by E_congr, back
    = E[x ~ normal] (Z(1 / s) * w(s, x) * w(t, x / s))
      by density_map_E(Q := normal, P := normal, g := x -> s * x, rho := x -> Z(1 / s) * w(s, x), f := x -> w(t, x / s)), scaled_density
    = E[x ~ normal] (Z(1 / s) * w(s * t, x))                           by E_congr, joined
    = Z(1 / s) * Z(s * t)
qed

-- Jensen's inequality is nearly sharp for a width near 1, and any width is a power of such a one.
lemma width_power
  given |u| <= 1 / 2, k : nat
  show Z(exp(k * u)) >= exp(k * (u - 2 * u^2))
proof
  induction k
  case 0:
    have for all x: w(exp(0 * u), x) = 1
    have Z(exp(0 * u)) = 1
  case k + 1:
    let c = (1 - 1 / exp(u)^2) / 2
    have Z(exp(u)) > 0                                                 by width_finite
    have E[x ~ normal] x^2 = 1                                         by normal_variance
    have tangent: for all x: exp(c) * (1 + c * x^2 - c) <= w(exp(u), x)
      fix x
      exp(c) * (1 + c * x^2 - c) <= exp(c) * exp(c * x^2 - c) = w(exp(u), x)
    have u - 2 * u^2 <= c                                              by calculus
    have last: exp(u - 2 * u^2) <= exp(c)
      <= Z(exp(u))                                                     by tangent
    have exp((k + 1) * u) = exp(k * u) * exp(u)
    Z(exp((k + 1) * u)) = Z(exp(k * u) * exp(u))
      = Z(exp(k * u)) * Z(exp(u))                                      by width_product
      >= exp(k * (u - 2 * u^2)) * exp(u - 2 * u^2)                     by hypothesis, last
      = exp((k + 1) * (u - 2 * u^2))
qed

lemma width_ge
  given s > 0
  show Z(s) >= s
proof
  have Z(s) > 0                                                        by width_finite
  let t = log(s)
  let gap = t - log(Z(s))
  case gap > 0:
    obtain k with k in int, k <= 2 * |t| + 2 * t^2 / gap + 1 < k + 1   by archimedes
    have k > 2 * |t| and k * gap > 2 * t^2 and exp(k * (t / k)) = s
    have Z(exp(k * (t / k))) >= exp(k * (t / k - 2 * (t / k)^2))       by width_power
    have log(Z(s)) >= k * (t / k - 2 * (t / k)^2)
  case otherwise:
qed

theorem normal_affine "The density of a Gaussian of any mean and width" in none
  given m : real, s > 0
  show density(map(normal, x -> m + s * x), normal, x -> exp(x^2 / 2 - (x - m)^2 / (2 * s^2) - log(s)))
proof
  let w(t, x) = exp(x^2 / 2 - x^2 / (2 * t^2))
  let c = E[x ~ normal] w(1 / s, x)
  let rho(x) = exp(x^2 / 2 - (x - m)^2 / (2 * s^2) - log(s))
  have c = 1 / s                                    by width_ge, width_inverse
  have same: fix f, B with (for all x: |f(x)| <= B):
    have moved: fix x:
      have f(m + (x + -m)) = f(x)
      have rho(x) = exp(-(-m) * x - (-m)^2 / 2) * (1 / s) * w(s, x + -m)
      have rho(x) * f(x) = exp(-(-m) * x - (-m)^2 / 2) * (c * w(s, x + -m) * f(m + (x + -m)))
    have E[x ~ map(normal, x -> m + s * x)] f(x) = E[x ~ normal] f(m + s * x)  by map_E
    have density(map(normal, x -> s * x), normal, x -> c * w(s, x))    by scaled_density
    have E[x ~ normal] f(m + s * x) = E[x ~ normal] (c * w(s, x) * f(m + x))
      by density_map_E(Q := normal, P := normal, g := x -> s * x, rho := x -> c * w(s, x), f := x -> f(m + x))
    have E[x ~ normal] (rho(x) * f(x)) = E[x ~ normal] (c * w(s, x) * f(m + x))
      by normal_moved(f := x -> c * w(s, x) * f(m + x), g := x -> rho(x) * f(x), a := -m), moved
    have E[x ~ map(normal, x -> m + s * x)] f(x) = E[x ~ normal] (rho(x) * f(x))
  conclude by density_of_bounded, same
qed

section "The divergence"

-- The coordinates are independent, and that at `i` has the mean `m(i)` and the standard deviation `s(i)`.
define diagonal_gaussian(d, m, s) = map(normal^d, each_point(d, (i, x) -> m(i) + s(i) * x))

lemma diagonal_density in none
  given d : nat, m : real -> real, s : real -> (0, inf)
  let l(i, x) = x^2 / 2 - (x - m(i))^2 / (2 * s(i)^2) - log(s(i))
  show density(diagonal_gaussian(d, m, s), normal^d, u -> exp(sum[i = 1..d] l(i, u(i))))
proof
  have fix i:
    have density(map(normal, x -> m(i) + s(i) * x), normal, x -> exp(l(i, x)))  by normal_affine
  have product: density(diagonal_gaussian(d, m, s), normal^d, u -> prod[i = 1..d] exp(l(i, u(i))))
    by diagonal_gaussian, iid_map_density
  have for all u: prod[i = 1..d] exp(l(i, u(i))) = exp(sum[i = 1..d] l(i, u(i)))  by exp_sum
  have (u -> prod[i = 1..d] exp(l(i, u(i)))) = (u -> exp(sum[i = 1..d] l(i, u(i))))
  conclude by product
qed

lemma density_ratio in none
  given Q, P, L : dist X, f, g : X -> real, density(Q, L, x -> exp(f(x))), density(P, L, x -> exp(g(x)))
  show density(Q, P, x -> exp(f(x) - g(x)))
proof
  have same: fix F, B with (for all x: |F(x)| <= B):
    have both: for all x: exp(g(x)) * (exp(f(x) - g(x)) * F(x)) = exp(f(x)) * F(x)
    E[x ~ Q] F(x) = E[x ~ L] (exp(f(x)) * F(x))                        by density_E
      = E[x ~ L] (exp(g(x)) * (exp(f(x) - g(x)) * F(x)))               by E_congr, both
      = E[x ~ P] (exp(f(x) - g(x)) * F(x))   by density_E
  conclude by density_of_bounded, same
qed

lemma iid_sum_of_means in none
  given D : dist Z, d : nat, F : sample Z -> real, f : (real, Z) -> real, m : real -> real
  given same: for all S: F(S) = sum[i = 1..d] f(i, S(i))
  given each: for all i: E[z ~ D] f(i, z) = m(i)
  show E[S ~ D^d] F(S) = sum[i = 1..d] m(i)
proof
  have E[S ~ D^d] sum[i = 1..d] f(i, S(i)) = sum[i = 1..d] E[z ~ D] f(i, z)
    = sum[i = 1..d] m(i)                                               by each
  have E[S ~ D^d] F(S) = E[S ~ D^d] sum[i = 1..d] f(i, S(i))           by E_congr, same
qed

theorem gaussian_kl_diagonal "The divergence between Gaussians with diagonal covariances" in none
  given d : nat, m, mu : real -> real, s, sigma : real -> (0, inf)
  show KL(diagonal_gaussian(d, m, s), diagonal_gaussian(d, mu, sigma))
    = sum[i = 1..d] (log(sigma(i) / s(i)) + (s(i)^2 + (m(i) - mu(i))^2) / (2 * sigma(i)^2) - 1 / 2)
proof
  let Q = diagonal_gaussian(d, m, s)
  let l(a, b, x) = x^2 / 2 - (x - a)^2 / (2 * b^2) - log(b)
  let f(u) = sum[i = 1..d] l(m(i), s(i), u(i))
  let g(u) = sum[i = 1..d] l(mu(i), sigma(i), u(i))
  let moved = each_point(d, (i, x) -> m(i) + s(i) * x)
  let ratio(i, x) = l(m(i), s(i), m(i) + s(i) * x) - l(mu(i), sigma(i), m(i) + s(i) * x)
  let term(i) = log(sigma(i) / s(i)) + (s(i)^2 + (m(i) - mu(i))^2) / (2 * sigma(i)^2) - 1 / 2
  have density(Q, normal^d, u -> exp(f(u)))                            by diagonal_density
  have density(diagonal_gaussian(d, mu, sigma), normal^d, u -> exp(g(u)))  by diagonal_density
  have density(Q, diagonal_gaussian(d, mu, sigma), u -> exp(f(u) - g(u)))  by density_ratio
  have E[x ~ normal] x = 0 and E[x ~ normal] x^2 = 1                   by normal_mean, normal_variance
  have each: fix i:
    let a = (s(i)^2 / sigma(i)^2 - 1) / 2
    let b = s(i) * (m(i) - mu(i)) / sigma(i)^2
    have quadratic: for all x: ratio(i, x) = a * x^2 + b * x + (term(i) - a)
    E[x ~ normal] ratio(i, x) = E[x ~ normal] (a * x^2 + b * x + (term(i) - a))  by E_congr, quadratic
      = term(i)
  have same: for all u: f(moved(u)) - g(moved(u)) = sum[i = 1..d] ratio(i, u(i))  by each_point
  have mean: E[u ~ normal^d] (f(moved(u)) - g(moved(u))) = sum[i = 1..d] term(i)
    by iid_sum_of_means(D := normal, F := u -> f(moved(u)) - g(moved(u)), f := ratio, m := term), same, each
  have E[u ~ map(normal^d, moved)] (f(u) - g(u)) = E[u ~ normal^d] (f(moved(u)) - g(moved(u)))
    by map_E(P := normal^d, g := moved, f := u -> f(u) - g(u))
  have E[u ~ Q] (f(u) - g(u)) = sum[i = 1..d] term(i)                  by diagonal_gaussian, mean
  conclude by KL_of_log_density
qed
