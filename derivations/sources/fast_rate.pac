chapter "Fast rates"

use shifted, comparators, catoni

-- If the empirical risk may be multiplied by `1 + c`, the rest of the bound falls as `1 / n`. The poster of Yang,
-- Sun and Roy says that constants exist that depend on `c` alone. Its route yields `C_1`, `C_2` and `C_3`, and
-- Catoni's bound yields `K`. The poster assumes losses of 0 or 1; both proofs serve any loss in `[0, 1]`.

setting fast_rate_constants
  given c > 0
  let C_2 = (4 + 3 * c)^2 / (2 * c)
  let C_1 = (1 + log(2)) * C_2
  let C_3 = (1 + log(8)) * C_2
  let K = 1 + 1 / (2 * c)

section "Through shifted symmetrization"

lemma fast_rate_tail "The tail of the shifted gap on a ball" in shifted_ball
  given t >= (1 + c_2)^2 / (n * c_2)
  let B = (2 + c + c_2)^2 / (c - c_2)
  show Pr[S ~ D^n](sup[Q in ball] (L(Q) - (1 + c) * Lhat(S, Q)) >= t) <= 4 * exp(kappa - n * t / B)
proof
  have ball(P)                                                         by KL_self
  let k = 1 + c' / 2
  let s = t / (2 * (2 + c + c_2))
  have k > 0 and shift = (c - c_2) / (2 + c + c_2) and shift > 0 and k * s = t' / 2
  have 2 * shift * n * s = n * t / B
  Pr[S ~ D^n](sup[Q in ball] (L(Q) - (1 + c) * Lhat(S, Q)) >= t)
    <= 4 * tail(k)                                                     by shifted_symmetrization
    <= 4 * E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](sup[Q in ball] process(S, sigma, Q) >= s)
      by sup_tail_mono_two(F := (S, sigma, Q) -> k * process(S, sigma, Q), W := process, a := k, s := t' / 2, t := s)
    <= 4 * exp(kappa - 2 * shift * n * s)                              by shifted_process_tail
    = 4 * exp(kappa - n * t / B)
qed

lemma fast_rate_on_ball "The same at `c_2 = c/2`, for each posterior" in posterior_ball, fast_rate_constants
  given t >= (2 + c)^2 / (2 * c) / n
  show with probability 1 - 4 * exp(kappa - n * t / C_2) over S ~ D^n, for all Q with KL(Q, P) <= kappa:
    risk(Q) - (1 + c) * empirical(S, Q) <= t
proof
  let F(S, Q) = L(Q) - (1 + c) * Lhat(S, Q)
  have ball(P)                                                         by KL_self
  have t >= (1 + c / 2)^2 / (n * (c / 2)) and (2 + c + c / 2)^2 / (c - c / 2) = C_2
  have Pr[S ~ D^n](sup[Q in ball] F(S, Q) >= t) <= 4 * exp(kappa - n * t / C_2)  by fast_rate_tail(c_2 := c / 2)
  on whp_below_sup(L := D^n, G := ball, F := F, t := t, p := 4 * exp(kappa - n * t / C_2)), fix Q:
    conclude by gibbs_risks
qed

theorem fast_rate "Yang, Sun and Roy 2019 poster, Theorem 4" in gibbs_setting, fast_rate_constants
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= (1 + c) * empirical(S, Q) + (C_1 * KL(Q, P) + C_2 * log(1 / delta) + C_3) / n
proof
  let V = (2 + c)^2 / (2 * c)
  have C_2 > 0 and max((1 + log(2 * 4)) * C_2, V) = C_3
  have for all Q with finite KL(Q, P): KL(Q, P) >= 0                   by KL_nonneg
  have balls: for all kappa >= 1, t >= V / n: with probability 1 - 4 * exp(kappa - n * t / C_2) over S ~ D^n:
    for all Q with KL(Q, P) <= kappa: risk(Q) - (1 + c) * empirical(S, Q) <= t  by fast_rate_on_ball
  conclude by balls, peeling
qed

section "Through Catoni's bound"

lemma catoni_slope "A parameter whose slope is at most `1 + c`" in fast_rate_constants
  let lambda = log(1 + 2 * c)
  show lambda > 0 and 1 / (1 - exp(-lambda)) = K and lambda * K <= 1 + c
proof
  have lambda > 0 and exp(-lambda) = 1 / (1 + 2 * c)
  have 1 / (1 - exp(-lambda)) = K
  have lambda * K <= 1 + c                                             by calculus
qed

lemma catoni_relaxed in fast_rate_constants
  given q >= 0, x : real
  let lambda = log(1 + 2 * c)
  show (lambda * q + x) / (1 - exp(-lambda)) <= (1 + c) * q + K * x by catoni_slope

theorem fast_rate_via_catoni "Theorem 4 of the poster, with Catoni's constants" in gibbs_setting, fast_rate_constants
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= (1 + c) * empirical(S, Q) + (K * KL(Q, P) + K * log(1 / delta)) / n
proof
  have positive: for all S, Q: empirical(S, Q) >= 0
  on catoni(C := log(1 + 2 * c)), fix Q:
    conclude by catoni_relaxed(q := empirical(S, Q), x := (KL(Q, P) + log(1 / delta)) / n), positive(S, Q)
qed

table "The constants of Theorem 4 of the poster, beside Catoni's" in fast_rate_constants
  column C_1, C_2, C_3, K, C_2 / K
  row c = 1/100
  row c = 1/10
  row c = 1/2
  row c = 1
  row c = 10

-- The parameter whose slope is exactly `1 + c` does at least as well as `K`. It is the greatest fixed point of an
-- increasing function.
lemma catoni_slope_attained "Every slope above 1 is Catoni's, for some parameter" in fast_rate_constants
  show exists lambda > 0: lambda / (1 - exp(-lambda)) = 1 + c
proof
  let f(x) = (1 + c) * (1 - exp(-x))
  let root = sup[x with x <= f(x)] x
  have start: 0 < log(1 + 2 * c) <= f(log(1 + 2 * c))                  by catoni_slope
  have for all x with x <= f(x): x <= 1 + c
  have log(1 + 2 * c) <= root
  have root <= f(root)
    have for all x with x <= f(x): x <= f(root)
      fix x
      have x <= root
      have f(x) <= f(root)
  have f(root) <= f(f(root))
  have f(root) <= root                                                 by le_sup
  have root > 0 and root / (1 - exp(-root)) = 1 + c
qed

lemma catoni_coefficient "At the slope `1 + c`, Catoni's coefficient is at most K" in fast_rate_constants
  given lambda > 0, lambda / (1 - exp(-lambda)) = 1 + c
  show 0 < 1 / (1 - exp(-lambda)) <= K
proof
  have 2 * lambda <= exp(lambda) - exp(-lambda)                        by calculus
  have exp(-lambda) < 1 and exp(lambda) * exp(-lambda) = 1
  have 1 + 2 * c <= exp(lambda)
qed

section "With a second moment"

lemma second_moment_chord in none
  given b > 0, 0 <= x <= 1
  let s = 2 * b / (1 + 2 * b)
  show exp(-s * (x + b * x^2)) <= 1 - s * x
proof
  have series: for all y in [0, 1): -y - y^2 / (2 * (1 - y)) <= log(1 - y)  by calculus
  have (s * x)^2 / (2 * (1 - s * x)) <= s * b * x^2
  have -s * (x + b * x^2) <= log(1 - s * x)                            by series
  exp(-s * (x + b * x^2)) <= exp(log(1 - s * x)) = 1 - s * x
qed

-- For losses below 1, the empirical second moment is smaller than the empirical risk, and may take its place.
theorem fast_rate_second_moment "A fast rate from the empirical second moment" in gibbs_setting
  given b > 0
  let second(S, h) = (sum[i = 1..n] loss(h, S(i))^2) / n
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + b * E[h ~ Q] second(S, h) + (1 + 1 / (2 * b)) * (KL(Q, P) + log(1 / delta)) / n
proof
  let s = 2 * b / (1 + 2 * b)
  let w(h, z) = s * (R(h) - loss(h, z) - b * loss(h, z)^2)
  have moment: for all h: E[S ~ D^n] exp(sum[i = 1..n] w(h, S(i))) <= 1
    fix h
    have one: E[z ~ D] exp(w(h, z)) = exp(s * R(h)) * E[z ~ D] exp(-s * (loss(h, z) + b * loss(h, z)^2))
      <= exp(s * R(h)) * (1 - s * R(h))                                by second_moment_chord
      <= exp(s * R(h)) * exp(-s * R(h))
      = 1
    E[S ~ D^n] exp(sum[i = 1..n] w(h, S(i))) = (E[z ~ D] exp(w(h, z)))^n  by iid_exp
      <= 1^n                                                           by pow_mono, one
      = 1
  on pac_bayes_linear(W := (S, h) -> sum[i = 1..n] w(h, S(i)), M := 1), fix Q:
    have for all h: sum[i = 1..n] w(h, S(i)) = s * n * (R(h) - r(S, h) - b * second(S, h))
    s * n * (risk(Q) - empirical(S, Q) - b * E[h ~ Q] second(S, h)) = E[h ~ Q] sum[i = 1..n] w(h, S(i))
      <= KL(Q, P) + log(1 / delta)
qed
