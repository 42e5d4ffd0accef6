chapter "A margin bound from Rademacher complexity"

use rademacher, contraction, finite_sums, maximal

section "Linear functions"

-- A vector is a function of the coordinates `1..d`.

setting unit_ball
  given d : nat
  let ball(w : real -> real) = sum[j = 1..d] w(j)^2 <= 1

use unit_ball

lemma unit_ball_inhabited
  show exists w: ball(w)
proof
  have ball(j -> 0)
qed

lemma inner_product_le "Young's inequality on the unit ball"
  given w, x : real -> real, ball(w), t > 0
  show |sum[j = 1..d] w(j) * x(j)| <= (sum[j = 1..d] x(j)^2) / (2 * t) + t / 2
proof
  have 2 * t * sum[j = 1..d] w(j) * x(j) <= sum[j = 1..d] x(j)^2 + t^2 * sum[j = 1..d] w(j)^2  by pointwise
  have -2 * t * sum[j = 1..d] w(j) * x(j) <= sum[j = 1..d] x(j)^2 + t^2 * sum[j = 1..d] w(j)^2  by pointwise
  have 2 * t * |sum[j = 1..d] w(j) * x(j)| <= sum[j = 1..d] x(j)^2 + t^2
qed

lemma inner_products_bounded
  given n : nat, x : (real, real) -> real
  show exists B: for all w in ball, i in 1..n: |sum[j = 1..d] w(j) * x(i, j)| <= B
proof
  let size(i) = sum[j = 1..d] x(i, j)^2
  have for all w in ball, i in 1..n: |sum[j = 1..d] w(j) * x(i, j)| <= sum[k = 1..n] size(k) + 1
    fix w, i
    have 0 <= size(i) <= sum[k = 1..n] size(k)                         by term_le_sum
    conclude by inner_product_le(x := x(i), t := 1)
qed

theorem rademacher_linear "The complexity of the unit ball, in finite dimension; Bartlett and Mendelson 2002"
  given n : nat, x : (real, real) -> real
  let trace = sum[i = 1..n] sum[j = 1..d] x(i, j)^2
  let process(sigma, w) = sum[i = 1..n] sgn(sigma(i)) * sum[j = 1..d] w(j) * x(i, j)
  show E[sigma ~ coin(1/2)^n] sup[w in ball] process(sigma, w) <= sqrt(trace)
proof
  have exists w: ball(w)                                               by unit_ball_inhabited
  have exists B: for all w in ball, i in 1..n: |sum[j = 1..d] w(j) * x(i, j)| <= B  by inner_products_bounded
  have finite E[sigma ~ coin(1/2)^n] sup[w in ball] process(sigma, w)  by signs_sup_finite
  let V(sigma, j) = sum[i = 1..n] sgn(sigma(i)) * x(i, j)
  let square(sigma) = sum[j = 1..d] V(sigma, j)^2
  have mean: E[sigma ~ coin(1/2)^n] square(sigma) = sum[j = 1..d] E[sigma ~ coin(1/2)^n] V(sigma, j)^2  by E_sum
    = sum[j = 1..d] sum[i = 1..n] x(i, j)^2                            by signs_variance
    = trace                                                            by sum_exchange
  have young: fix sigma, w in ball, t > 0:
    process(sigma, w) = sum[i = 1..n] sum[j = 1..d] w(j) * (sgn(sigma(i)) * x(i, j))
      = sum[j = 1..d] sum[i = 1..n] w(j) * (sgn(sigma(i)) * x(i, j))   by sum_exchange
      = sum[j = 1..d] w(j) * V(sigma, j)
      <= square(sigma) / (2 * t) + t / 2                               by inner_product_le
  conclude by sup_le_root_mean
qed

section "The ramp loss"

define ramp(m) = min(1, max(0, 1 - m))

lemma ramp_range [fact] in none
  given m : real
  show 0 <= ramp(m) <= 1 by ramp

lemma bound_ramp [rule] in none
  given m : real
  show |ramp(m)| <= 1

lemma ramp_lipschitz in none
  given s, u, v : real, |s| <= 1, gamma > 0
  show |ramp(s * u / gamma) - ramp(s * v / gamma)| <= 1 / gamma * |u - v|
proof
  have |s * u / gamma - s * v / gamma| <= 1 / gamma * |u - v|
  conclude by ramp
qed

lemma ramp_between "The ramp lies between the error and the slack" in none
  given m : real, gamma > 0
  show 1[m <= 0] <= ramp(m / gamma) <= max(0, gamma - m) / gamma by ramp

-- The next two results hold for any class of real-valued scores `v`.

lemma ramp_complexity "The complexity of the ramp loss" in none
  given G : H -> prop, v : (H, real) -> real, s : real -> [-1, 1], exists g: G(g)
  given n : nat, n >= 1, gamma > 0, M : real
  given exists B: for all g in G, i in 1..n: |v(g, i)| <= B
  given E[sigma ~ coin(1/2)^n] sup[g in G] sum[i = 1..n] sgn(sigma(i)) * v(g, i) <= M
  let losses(sigma, g) = sum[i = 1..n] sgn(sigma(i)) * ramp(s(i) * v(g, i) / gamma)
  show E[sigma ~ coin(1/2)^n] sup[g in G] losses(sigma, g) / n <= M / (n * gamma)
proof
  have lipschitz: fix i in 1..n, u, w:
    |ramp(s(i) * u / gamma) - ramp(s(i) * w / gamma)| <= 1 / gamma * |u - w|  by ramp_lipschitz
  have contracted: E[sigma ~ coin(1/2)^n] sup[g in G] losses(sigma, g)
    <= 1 / gamma * E[sigma ~ coin(1/2)^n] sup[g in G] sum[i = 1..n] sgn(sigma(i)) * v(g, i)  by contraction
    <= M / gamma
  E[sigma ~ coin(1/2)^n] sup[g in G] losses(sigma, g) / n <= (E[sigma ~ coin(1/2)^n] sup[g in G] losses(sigma, g)) / n
    by E_sup_divided
    <= M / (n * gamma)                                                 by contracted
qed

theorem margin_bound "The margin bound, at a fixed margin; after Koltchinskii and Panchenko 2002" in none
  given D : dist Z, G : H -> prop, v : (H, Z) -> real, y : Z -> [-1, 1], M : sample Z -> real, exists g: G(g)
  given n : nat, n >= 1, gamma > 0, 0 < delta <= 1
  given finite_scores: for all S: exists B: for all g in G, i in 1..n: |v(g, S(i))| <= B
  given complexity: for all S: E[sigma ~ coin(1/2)^n] sup[g in G] sum[i = 1..n] sgn(sigma(i)) * v(g, S(i)) <= M(S)
  let xi(g, z) = max(0, gamma - y(z) * v(g, z))
  show with probability 1 - delta over S ~ D^n, for all g in G: Pr[z ~ D](y(z) * v(g, z) <= 0) <=
    (sum[i = 1..n] xi(g, S(i))) / (n * gamma) + 2 * M(S) / (n * gamma) + 3 * sqrt(log(2 / delta) / (2 * n))
proof
  let f(g, z) = ramp(y(z) * v(g, z) / gamma)
  let rad(S) = E[sigma ~ coin(1/2)^n] sup[g in G] (sum[i = 1..n] sgn(sigma(i)) * f(g, S(i))) / n
  on rademacher_empirical(G := G, f := f, a := 0, D := D, n := n, delta := delta), fix g:
    have error: Pr[z ~ D](y(z) * v(g, z) <= 0) <= E[z ~ D] f(g, z)     by ramp_between
    have slack: sum[i = 1..n] f(g, S(i)) <= sum[i = 1..n] xi(g, S(i)) / gamma  by ramp_between
      = (sum[i = 1..n] xi(g, S(i))) / gamma
    have small: rad(S) <= M(S) / (n * gamma)
      by ramp_complexity,
        finite_scores(S), complexity(S)
    have (sum[i = 1..n] f(g, S(i))) / n <= (sum[i = 1..n] xi(g, S(i))) / (n * gamma)  by slack
qed

section "Linear classifiers"

-- An example `z` has features `phi(z, j)` and a label `y(z)`. The features need no bound: the trace of the Gram
-- matrix is that of the sample. The slack `xi` is the amount by which an example falls short of the margin.

setting linear_classifiers in unit_ball
  given D : dist Z, phi : (Z, real) -> real, y : Z -> {-1, 1}, n : nat, n >= 1, gamma > 0, 0 < delta <= 1
  let score(w, z) = sum[j = 1..d] w(j) * phi(z, j)
  let xi(w, z) = max(0, gamma - y(z) * score(w, z))
  let trace(S) = sum[i = 1..n] sum[j = 1..d] phi(S(i), j)^2
  let epsilon = sqrt(log(2 / delta) / (2 * n))

use linear_classifiers

lemma linear_scores
  show for all S: E[sigma ~ coin(1/2)^n] sup[w in ball] sum[i = 1..n] sgn(sigma(i)) * score(w, S(i)) <= sqrt(trace(S))
proof
  fix S
  conclude by rademacher_linear
qed

-- Counting a score of zero as an error covers every way of breaking ties.
theorem rademacher_margin_sharp "The margin bound, with the constant 2"
  show with probability 1 - delta over S ~ D^n, for all w in ball:
    Pr[z ~ D](y(z) * score(w, z) <= 0) <=
      (sum[i = 1..n] xi(w, S(i))) / (n * gamma) + 2 * sqrt(trace(S)) / (n * gamma) + 3 * epsilon
proof
  have exists w: ball(w)                                               by unit_ball_inhabited
  have finite_scores: fix (S : sample Z):
    have exists B: for all w in ball, i in 1..n: |score(w, S(i))| <= B  by inner_products_bounded
  conclude by margin_bound, linear_scores
qed

lemma sign_errors in none
  given D : dist Z, y : Z -> {-1, 1}, v : Z -> real
  show Pr[z ~ D](y(z) != (if v(z) > 0 then 1 else -1)) <= Pr[z ~ D](y(z) * v(z) <= 0) by pointwise

-- Shi 2012 states this with no bound on the norm of `w`, and compares the label with the score, not its sign, which
-- `shi_margin_without_sign` refutes.
-- Without the bound, scaling up a `w` that separates the sample makes every slack vanish, whatever its risk.
theorem rademacher_margin "The linear margin bound, in finite dimension; Shawe-Taylor and Cristianini 2004; Shi 2012"
  let prediction(w, z) = if score(w, z) > 0 then 1 else -1
  show with probability 1 - delta over S ~ D^n, for all w with sum[j = 1..d] w(j)^2 <= 1:
    Pr[z ~ D](y(z) != prediction(w, z)) <=
      (sum[i = 1..n] xi(w, S(i))) / (n * gamma) + 4 * sqrt(trace(S)) / (n * gamma) + 3 * epsilon
proof
  on rademacher_margin_sharp, fix w:
    Pr[z ~ D](y(z) != prediction(w, z)) <= Pr[z ~ D](y(z) * score(w, z) <= 0)
      by sign_errors
    have sqrt(trace(S)) / (n * gamma) >= 0
qed
