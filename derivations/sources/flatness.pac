chapter "Flatness"

use fast_rate

-- A posterior is flat if the hypotheses that it draws have nearly the same loss on each example. Yang, Sun and Roy
-- bound the gap between the risks by a multiple of this flatness. Here `h` is a number, as on their poster, and
-- a hypothesis is called `f`.

setting flatness_constants
  given c > 0, 0 < h, h < 1
  let C = 2 * h^4 * c / (1 + 16 * h^2 * c)
  let K = 1 + 1 / (2 * (c * h^2))

setting flat_posteriors in posterior_ball
  given c, h : real
  let flat(S : sample Z, Q) = (sum[i = 1..n] E[f ~ Q] (loss(f, S(i)) - (1 + h) * gibbs(Q, S(i)))^2) / n
  let second(S : sample Z, Q) = E[f ~ Q] (sum[i = 1..n] loss(f, S(i))^2) / n
  let squared(S : sample Z, Q) = (sum[i = 1..n] gibbs(Q, S(i))^2) / n

use flat_posteriors

section "The flatness of a posterior"

-- The poster's (9) defines `flat(S, Q)`, with the square inside the expectation.

lemma flatness_expanded
  given S : sample Z, Q : dist H
  show flat(S, Q) = second(S, Q) - (1 - h^2) * squared(S, Q)
proof
  have each: for all z:
    E[f ~ Q] (loss(f, z) - (1 + h) * gibbs(Q, z))^2 = E[f ~ Q] loss(f, z)^2 - (1 - h^2) * gibbs(Q, z)^2
  have E[f ~ Q] sum[i = 1..n] loss(f, S(i))^2 = sum[i = 1..n] E[f ~ Q] loss(f, S(i))^2  by E_sum
  n * flat(S, Q)
    = sum[i = 1..n] E[f ~ Q] loss(f, S(i))^2 - (1 - h^2) * sum[i = 1..n] gibbs(Q, S(i))^2  by each
    = n * (second(S, Q) - (1 - h^2) * squared(S, Q))                   by linearity
qed

lemma flatness_lower
  given S : sample Z, Q : dist H, h^2 <= 1
  show flat(S, Q) >= h^2 * second(S, Q)
proof
  have each: fix z:
    0 <= E[f ~ Q] (loss(f, z) - gibbs(Q, z))^2 = E[f ~ Q] loss(f, z)^2 - gibbs(Q, z)^2
  sum[i = 1..n] gibbs(Q, S(i))^2 <= sum[i = 1..n] E[f ~ Q] loss(f, S(i))^2  by each
    = E[f ~ Q] sum[i = 1..n] loss(f, S(i))^2                           by E_sum
  have squared(S, Q) <= second(S, Q)
  conclude by flatness_expanded
qed

theorem flatness_identity "Yang, Sun and Roy 2019 poster, (9) and (10)"
  given S : sample Z, Q : dist H, for all f, z: loss(f, z) in {0, 1}
  show flat(S, Q) = empirical(S, Q) - (1 - h^2) * squared(S, Q) and
    risk(Q) - empirical(S, Q) - c * flat(S, Q) =
      risk(Q) - (1 + c) * empirical(S, Q) + c * (1 - h^2) * squared(S, Q)
proof
  have second(S, Q) = empirical(S, Q)                                  by pointwise
  conclude by flatness_expanded
qed

section "A direct proof"

lemma flatness_relaxed "The printed constants exceed K" in flatness_constants
  given x >= 0, l >= 0, n > 0
  show K * (x + l) / n <= 4 / (C * n) * (3 * x + l + 5)

-- The poster assumes losses of 0 or 1. This proof serves any loss in `[0, 1]`.
theorem flatness "Yang, Sun and Roy 2019 poster, Theorem 5" in flat_posteriors, flatness_constants
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + c * flat(S, Q) + 4 / (C * n) * (3 * KL(Q, P) + log(1 / delta) + 5)
proof
  have c * h^2 > 0 and h^2 <= 1 and log(1 / delta) >= 0
  on fast_rate_second_moment(b := c * h^2), fix Q:
    have flat(S, Q) >= h^2 * second(S, Q)                              by flatness_lower
    have KL(Q, P) >= 0                                                 by KL_nonneg
    risk(Q) <= empirical(S, Q) + c * flat(S, Q) + K * (KL(Q, P) + log(1 / delta)) / n
      <= empirical(S, Q) + c * flat(S, Q) + 4 / (C * n) * (3 * KL(Q, P) + log(1 / delta) + 5)
        by flatness_relaxed
qed

section "Through shifted symmetrization"

setting flat_ball in flat_posteriors, flat_shift
  let excess(S, Q) = L(Q) - (1 + c) * Lhat(S, Q) + c * (1 - h^2) * squared(S, Q)
  let process(S : sample Z, sigma : sample prop, Q) = (sum[i = 1..n] term(sigma(i), gibbs(Q, S(i)))) / n
  let tail = E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](sup[Q in ball] process(S, sigma, Q) >= t / 4)

theorem flatness_symmetrization "Yang, Sun and Roy 2019 poster, (11)" in flat_ball
  given t >= V / n because "for smaller t the display can be false"
  show Pr[S ~ D^n](sup[Q in ball] excess(S, Q) >= t) <= 4 * tail
proof
  have ball(P)                                                         by KL_self
  conclude by flatness_symmetrization_class
qed

-- The summand of (11) is not linear in the posterior, but it lies below one that is.
lemma flatness_linearized in flat_shift
  given c_2 < b <= c * h^2, 0 <= x <= 1, side : prop
  show term(side, x) <= (2 + b + c_2) / 2 * (sgn(side) - (b - c_2) / (2 + b + c_2)) * x
proof
  have h^2 * x <= x - (1 - h^2) * x^2 <= x
  have term(side, x) <= ((2 + b + c_2) / 2 * sgn(side) - (b - c_2) / 2) * x  by cases(side)
qed

lemma flatness_tail in flat_ball
  given c_2 < b <= c * h^2, t >= V / n
  let B = (2 + b + c_2)^2 / (b - c_2)
  show Pr[S ~ D^n](sup[Q in ball] excess(S, Q) >= t) <= 4 * exp(kappa - n * t / B)
proof
  have ball(P)                                                         by KL_self
  let k = (2 + b + c_2) / 2
  let a = (b - c_2) / (2 + b + c_2)
  let s = t / (4 * k)
  let linear(S : sample Z, sigma : sample prop, Q) = (sum[i = 1..n] (sgn(sigma(i)) - a) * gibbs(Q, S(i))) / n
  have k > 0 and a > 0 and k * s = t / 4 and 2 * a * n * s = n * t / B
  have below: fix S, sigma, Q:
    have sum[i = 1..n] term(sigma(i), gibbs(Q, S(i))) <= sum[i = 1..n] k * (sgn(sigma(i)) - a) * gibbs(Q, S(i))
      by flatness_linearized
    process(S, sigma, Q) <= k * linear(S, sigma, Q)
  Pr[S ~ D^n](sup[Q in ball] excess(S, Q) >= t)
    <= 4 * tail                                                        by flatness_symmetrization
    <= 4 * E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](sup[Q in ball] linear(S, sigma, Q) >= s)
      by sup_tail_mono_two(F := process, W := linear, a := k, s := t / 4, t := s), below
    <= 4 * exp(kappa - 2 * a * n * s)                                  by shifted_process_tail
    = 4 * exp(kappa - n * t / B)
qed

lemma flatness_on_ball in flat_ball
  given c_2 < b <= c * h^2, t >= V / n, for all f, z: loss(f, z) in {0, 1}
  let B = (2 + b + c_2)^2 / (b - c_2)
  show with probability 1 - 4 * exp(kappa - n * t / B) over S ~ D^n, for all Q with KL(Q, P) <= kappa:
    risk(Q) - empirical(S, Q) - c * flat(S, Q) <= t
proof
  have ball(P)                                                         by KL_self
  have Pr[S ~ D^n](sup[Q in ball] excess(S, Q) >= t) <= 4 * exp(kappa - n * t / B)  by flatness_tail
  on whp_below_sup(L := D^n, G := ball, F := excess, p := 4 * exp(kappa - n * t / B)), fix Q:
    conclude by flatness_identity, gibbs_risks
qed

lemma flatness_peeled "What the route yields, for any choice of its two parameters" in flat_ball
  given c_2 < b <= c * h^2, for all f, z: loss(f, z) in {0, 1}
  let B = (2 + b + c_2)^2 / (b - c_2)
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) - empirical(S, Q) - c * flat(S, Q) <=
      ((1 + log(2)) * B * KL(Q, P) + B * log(1 / delta) + max((1 + log(2 * 4)) * B, V)) / n
proof
  let F(S, Q) = risk(Q) - empirical(S, Q) - c * flat(S, Q)
  have B > 0
  have for all Q with finite KL(Q, P): KL(Q, P) >= 0                   by KL_nonneg
  have balls: for all kappa >= 1, t >= V / n: with probability 1 - 4 * exp(kappa - n * t / B) over S ~ D^n:
    for all Q with KL(Q, P) <= kappa: F(S, Q) <= t                     by flatness_on_ball
  conclude by balls, peeling
qed

setting flatness_route in flatness_constants
  let A = if h^2 <= 9/20 or c * h^2 >= 1/10 then 4 else 9
  let b = min(c * h^2, 1)
  let c_2 = b / 10
  let B = (2 + b + c_2)^2 / (b - c_2)
  let V = (1 + c_2) * (1 + c_2 * h^2) / (c_2 * h^2)

lemma flatness_route_constants in flatness_route
  show 0 < c_2 < b <= c * h^2 < c and C > 0 and 0 < B <= A / C and V <= 5 * A / C

lemma peeled_relaxed in none
  given 0 < B <= A / C, V <= 5 * A / C, C > 0, x >= 0, l >= 0, n > 0
  show ((1 + log(2)) * B * x + B * l + max((1 + log(2 * 4)) * B, V)) / n <= A / (C * n) * (3 * x + l + 5)
proof
  have (1 + log(2)) * B * x <= 3 * A / C * x and B * l <= A / C * l
  have max((1 + log(2 * 4)) * B, V) <= 5 * A / C
qed

-- This route reaches the printed 4 unless `h` is large and `c` small, and reaches 9 everywhere. It passes through
-- (10), so it keeps the poster's losses of 0 or 1.
theorem flatness_via_rademacher "Theorem 5 of the poster, through (11)" in flat_posteriors, flatness_route
  given for all f, z: loss(f, z) in {0, 1}
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + c * flat(S, Q) + A / (C * n) * (3 * KL(Q, P) + log(1 / delta) + 5)
proof
  have log(1 / delta) >= 0
  have 0 < c_2 < b <= c * h^2 < c and C > 0 and 0 < B <= A / C and V <= 5 * A / C  by flatness_route_constants
  on flatness_peeled, fix Q:
    have KL(Q, P) >= 0                                                 by KL_nonneg
    conclude by peeled_relaxed(A := A, B := B, C := C, V := V, x := KL(Q, P), l := log(1 / delta), n := n)
qed

section "The comparison with Catoni's bound"

-- The left side is the bound of `catoni`, at the parameter that gives it the slope `1 + c * h^2`. There is always
-- such a parameter, by `catoni_slope_attained`. The right side is the bound of `flatness`. The comparison holds
-- on every sample and for every posterior.
theorem flatness_weaker_than_catoni "Catoni's bound is at least as tight" in flat_posteriors, flatness_constants
  given S : sample Z, Q : dist H, finite KL(Q, P), for all f, z: loss(f, z) in {0, 1}
  given lambda > 0, lambda / (1 - exp(-lambda)) = 1 + c * h^2
  show (lambda * empirical(S, Q) + (KL(Q, P) + log(1 / delta)) / n) / (1 - exp(-lambda)) <=
    empirical(S, Q) + c * flat(S, Q) + 4 / (C * n) * (3 * KL(Q, P) + log(1 / delta) + 5)
proof
  have c * h^2 > 0 and h^2 <= 1 and log(1 / delta) >= 0
  have KL(Q, P) >= 0                                                   by KL_nonneg
  have 0 < 1 / (1 - exp(-lambda)) <= K                                 by catoni_coefficient
  flat(S, Q) >= h^2 * second(S, Q)                                     by flatness_lower
    = h^2 * empirical(S, Q)                                            by pointwise
  (lambda * empirical(S, Q) + (KL(Q, P) + log(1 / delta)) / n) / (1 - exp(-lambda))
    = (1 + c * h^2) * empirical(S, Q) + 1 / (1 - exp(-lambda)) * (KL(Q, P) + log(1 / delta)) / n
    <= empirical(S, Q) + c * flat(S, Q) + K * (KL(Q, P) + log(1 / delta)) / n
    <= empirical(S, Q) + c * flat(S, Q) + 4 / (C * n) * (3 * KL(Q, P) + log(1 / delta) + 5)  by flatness_relaxed
qed

-- Theorem 5 multiplies `KL(Q, P) / n` by `12 / C`, and `log(1 / delta) / n` by `4 / C`. Catoni's bound at the same
-- slope multiplies both by at most `K`. The route through (11) has `A` in the place of 4.
table "The constants of Theorem 5 of the poster, beside Catoni's" in flatness_route
  column C, 12 / C, 4 / C, A, K
  row c = 1/100, h = 1/2
  row c = 1/100, h = 9/10
  row c = 1/10, h = 1/2
  row c = 1/10, h = 9/10
  row c = 1, h = 1/10
  row c = 1, h = 1/2
  row c = 1, h = 9/10
  row c = 10, h = 1/2

-- The poster prints (11) with no lower limit on `t`, and the witness that refutes (7) refutes it too. With the
-- limit it is `flatness_symmetrization`. This concerns the poster, not the paper.
erratum flatness_symmetrization_as_printed "Yang, Sun and Roy 2019 poster, (11) as printed" in flat_ball
  given t > 0, for all f, z: loss(f, z) in {0, 1}
  show Pr[S ~ D^n](sup[Q in ball] excess(S, Q) >= t) <= 4 * tail            by KL_self(P := P)
  model D = (1/4, 3/4), P = 1, loss = (1, 0), n = 1, t = 1/4, c = 2, c_2 = 1, h = 1/2, kappa = 0

-- The poster is right to assume losses of 0 or 1 for (10). Theorem 5 does not need them.
erratum flatness_identity_real_loss "Yang, Sun and Roy 2019 poster, (10), for a loss with values in [0, 1]"
  given S : sample Z, Q : dist H, c > 0, 0 < h < 1
  show risk(Q) - empirical(S, Q) - c * flat(S, Q) =
    risk(Q) - (1 + c) * empirical(S, Q) + c * (1 - h^2) * squared(S, Q)
  model loss = 1/2, n = 1, c = 1, h = 1/2
