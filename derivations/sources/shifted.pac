chapter "Shifted symmetrization"

use ghost_tails, kl_levels, gibbs_setting

-- Yang, Sun and Roy compare the risk with `1 + c` times the empirical risk. Symmetrization then yields signs with
-- a negative mean, and the supremum of their process has an exponential tail, where fair signs give a Gaussian one.
-- Displays are numbered as on their NeurIPS 2019 poster, which writes m for `n` and assumes losses of 0 or 1.
-- Losses in `[0, 1]` serve throughout this chapter.

section "Constants"

setting shift_constants
  given c, c_2, t : real, 0 < c_2, c_2 < c
  let c' = (c - c_2) / (1 + c_2)
  let t' = t / (2 * (1 + c_2))
  let shift = c' / (2 + c')

lemma shifted_sign_mgf "A shift pays for the variance of a sign" in none
  given a : real, 0 <= x <= 1
  show E[b ~ coin(1/2)] exp(2 * a * (sgn(b) - a) * x) = exp(-2 * a^2 * x) * cosh(2 * a * x) <= 1
proof
  E[b ~ coin(1/2)] exp(2 * a * (sgn(b) - a) * x)
    = (exp(2 * a * (sgn(true) - a) * x) + exp(2 * a * (sgn(false) - a) * x)) / 2  by E_coin
    = (exp(-2 * a^2 * x + 2 * a * x) + exp(-2 * a^2 * x - 2 * a * x)) / 2
    = exp(-2 * a^2 * x) * cosh(2 * a * x)
  exp(-2 * a^2 * x) * cosh(2 * a * x) <= exp(-2 * a^2 * x) * exp((2 * a * x)^2 / 2)  by cosh_le_exp
    = exp(-2 * a^2 * x * (1 - x))
    <= 1
qed

theorem shifted_symmetrization_constants "Yang, Sun and Roy 2019 poster, the constants of (7)" in shift_constants
  let weight(b : prop) = (1 + c' / 2) * (sgn(b) - shift)
  show c' > 0 and 0 < shift < 1 and 1 + c = (1 + c_2) * (1 + c') and (1 + c_2) * (t' / 2) = t / 4
    and weight(true) = 1 and weight(false) = -(1 + c') and E[b ~ coin(1/2)] (sgn(b) - shift) = -shift
    and for all x in [0, 1]: E[b ~ coin(1/2)] exp(2 * shift * (sgn(b) - shift) * x) =
      exp(-2 * shift^2 * x) * cosh(2 * shift * x) <= 1
proof
  have c' > 0 and 1 + c = (1 + c_2) * (1 + c') and (1 + c_2) * (t' / 2) = t / 4
  have 0 < shift < 1 and weight(true) = 1 and weight(false) = -(1 + c')
  have E[b ~ coin(1/2)] (sgn(b) - shift) = -shift                      by E_coin
  conclude by shifted_sign_mgf
qed

section "Any class"

setting shifted_class
  given D : dist Z, n : nat, n >= 1, G : X -> prop, (exists x: G(x)), g : (X, Z) -> [0, 1]
  let L(x) = E[z ~ D] g(x, z)
  let Lhat(S : sample Z, x) = (sum[i = 1..n] g(x, S(i))) / n

-- Display (11) comes first, since (7) is its case `h = 1`. It sums `term(b, y)`, at a sign `b` and a loss `y`.
setting flat_shift
  given t : real, 0 < c_2, c_2 < c, 0 < h, h <= 1
  let shifted(b : prop) = sgn(b) * (c + c_2) / 2 - (c - c_2) / 2
  let term(b : prop, y) = (sgn(b) + shifted(b)) * y - shifted(b) * (1 - h^2) * y^2
  let V = (1 + c_2) * (1 + c_2 * h^2) / (c_2 * h^2)

lemma shift_margin "The shift pays for the second moment" in none
  given 0 < c_2, 0 < h, h <= 1, 0 <= y <= 1
  let V = (1 + c_2) * (1 + c_2 * h^2) / (c_2 * h^2)
  let psi = y - (1 - h^2) * y^2
  show (y + c_2 * psi)^2 <= V * (c_2 * psi)
proof
  have h^2 * (y + c_2 * psi) <= (1 + c_2 * h^2) * psi and 0 <= y + c_2 * psi <= 1 + c_2
  have h^2 * (y + c_2 * psi)^2 <= (1 + c_2) * (1 + c_2 * h^2) * psi
qed

theorem flatness_symmetrization_class "Display (11) of the poster, for any class" in shifted_class, flat_shift
  given t >= V / n
  let excess(S, x) = L(x) - (1 + c) * Lhat(S, x) + c * (1 - h^2) * ((sum[i = 1..n] g(x, S(i))^2) / n)
  let process(S : sample Z, sigma : sample prop, x) = (sum[i = 1..n] term(sigma(i), g(x, S(i)))) / n
  show Pr[S ~ D^n](sup[x in G] excess(S, x) >= t) <=
    4 * E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](sup[x in G] process(S, sigma, x) >= t / 4)
proof
  let u(x, z) = g(x, z) + c_2 * (g(x, z) - (1 - h^2) * g(x, z)^2)
  let v(x, z) = g(x, z) + c * (g(x, z) - (1 - h^2) * g(x, z)^2)
  let signed(S : sample Z, sigma : sample prop, x) =
    (sum[i = 1..n] (if sigma(i) then u(x, S(i)) else -v(x, S(i)))) / n
  have V > 0
  have margin: for all x in G: E[z ~ D] u(x, z)^2 <= V * (E[z ~ D] u(x, z) - L(x))
    fix x
    have for all z: u(x, z)^2 <= V * (u(x, z) - g(x, z))
      fix z
      conclude by shift_margin
  have alike: fix S, sigma:
    have each: for all x, i: term(sigma(i), g(x, S(i))) = (if sigma(i) then u(x, S(i)) else -v(x, S(i)))
    have sup[x in G] signed(S, sigma, x) = sup[x in G] process(S, sigma, x)  by each
  Pr[S ~ D^n](sup[x in G] excess(S, x) >= t)
    = Pr[S ~ D^n](sup[x in G] (L(x) - (sum[i = 1..n] v(x, S(i))) / n) >= t)  by linearity
    <= 4 * E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](sup[x in G] signed(S, sigma, x) >= t / 4)  by tail_symmetrization, margin
    = 4 * E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](sup[x in G] process(S, sigma, x) >= t / 4)  by alike
qed

theorem shifted_symmetrization_class "Display (7) of the poster, for any class" in shifted_class, shift_constants
  given t >= (1 + c_2)^2 / (n * c_2)
  let process(S : sample Z, sigma : sample prop, x) = (sum[i = 1..n] (sgn(sigma(i)) - shift) * g(x, S(i))) / n
  let tail(k) = E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](sup[x in G] k * process(S, sigma, x) >= t' / 2)
  show Pr[S ~ D^n](sup[x in G] (L(x) - (1 + c) * Lhat(S, x)) >= t) <= 4 * tail(1 + c' / 2) <= 4 * tail(1 + c')
proof
  let w(b : prop) = sgn(b) + sgn(b) * (c + c_2) / 2 - (c - c_2) / 2
  let plain(S : sample Z, sigma : sample prop, x) = (sum[i = 1..n] w(sigma(i)) * g(x, S(i))) / n
  let k = 1 + c' / 2
  have c' > 0 and t' > 0 and (1 + c_2) * (t' / 2) = t / 4
  have (1 + c_2) * k = 1 + (c + c_2) / 2 and (1 + c_2) * k * shift = (c - c_2) / 2
  Pr[S ~ D^n](sup[x in G] (L(x) - (1 + c) * Lhat(S, x)) >= t)
    <= 4 * E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](sup[x in G] plain(S, sigma, x) >= t / 4)
      by flatness_symmetrization_class(h := 1)
    <= 4 * tail(k)
      by sup_tail_mono_two(F := plain, W := (S, sigma, x) -> k * process(S, sigma, x),
        a := 1 + c_2, s := t / 4, t := t' / 2)
  have tail(k) <= tail(1 + c')
    by sup_tail_mono_two(F := (S, sigma, x) -> k * process(S, sigma, x),
      W := (S, sigma, x) -> (1 + c') * process(S, sigma, x), a := k / (1 + c'), s := t' / 2, t := t' / 2)
qed

section "A ball of posteriors"

setting posterior_ball in gibbs_setting
  given kappa >= 0
  let ball(Q) = finite KL(Q, P) and KL(Q, P) <= kappa
  let gibbs(Q, z) = E[f ~ Q] loss(f, z)
  let L(Q) = E[z ~ D] gibbs(Q, z)
  let Lhat(S : sample Z, Q) = (sum[i = 1..n] gibbs(Q, S(i))) / n

lemma gibbs_risks "A posterior has the risks of its mean loss" in posterior_ball
  given S : sample Z, Q : dist H
  show risk(Q) = L(Q) and empirical(S, Q) = Lhat(S, Q)
proof
  have risk(Q) = L(Q)                                                  by fubini
  have E[f ~ Q] sum[i = 1..n] loss(f, S(i)) = sum[i = 1..n] gibbs(Q, S(i))  by E_sum
qed

setting shifted_ball in posterior_ball, shift_constants
  let process(S : sample Z, sigma : sample prop, Q) = (sum[i = 1..n] (sgn(sigma(i)) - shift) * gibbs(Q, S(i))) / n
  let tail(k) = E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](sup[Q in ball] k * process(S, sigma, Q) >= t' / 2)

use shifted_ball

-- The poster prints the factor `1 + c'`. The argument yields `1 + c' / 2`, which is sharper.
theorem shifted_symmetrization "Yang, Sun and Roy 2019 poster, (7)"
  given t >= (1 + c_2)^2 / (n * c_2) because "for smaller t the display can be false"
  show Pr[S ~ D^n](sup[Q in ball] (L(Q) - (1 + c) * Lhat(S, Q)) >= t) <= 4 * tail(1 + c' / 2) <= 4 * tail(1 + c')
proof
  have ball(P)                                                         by KL_self
  conclude by shifted_symmetrization_class(G := ball, g := gibbs)
qed

section "The shifted process"

lemma shifted_signs_mgf in none
  given n : nat, a : real, x : real -> [0, 1]
  show E[sigma ~ coin(1/2)^n] exp(sum[i = 1..n] 2 * a * (sgn(sigma(i)) - a) * x(i)) <= 1
proof
  E[sigma ~ coin(1/2)^n] exp(sum[i = 1..n] 2 * a * (sgn(sigma(i)) - a) * x(i))
    = E[sigma ~ coin(1/2)^n] prod[i = 1..n] exp(2 * a * (sgn(sigma(i)) - a) * x(i))  by exp_sum
    = prod[i = 1..n] E[b ~ coin(1/2)] exp(2 * a * (sgn(b) - a) * x(i))  by iid_product
    <= prod[i = 1..n] 1                                                by prod_mono, shifted_sign_mgf
    = 1                                                                by prod_const
qed

theorem shifted_process_tail "The tail of a shifted Rademacher process on a ball" in posterior_ball
  given a > 0, s : real
  let process(S : sample Z, sigma : sample prop, Q) = (sum[i = 1..n] (sgn(sigma(i)) - a) * gibbs(Q, S(i))) / n
  show E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](sup[Q in ball] process(S, sigma, Q) >= s) <= exp(kappa - 2 * a * n * s)
proof
  have ball(P)                                                         by KL_self
  have each: fix (S : sample Z):
    let W(sigma : sample prop, h) = sum[i = 1..n] 2 * a * (sgn(sigma(i)) - a) * loss(h, S(i))
    have linear: fix sigma, Q:
      E[h ~ Q] W(sigma, h) = sum[i = 1..n] E[h ~ Q] (2 * a * (sgn(sigma(i)) - a) * loss(h, S(i)))  by E_sum
        = 2 * a * n * process(S, sigma, Q)                             by linearity
    Pr[sigma ~ coin(1/2)^n](sup[Q in ball] process(S, sigma, Q) >= s)
      <= Pr[sigma ~ coin(1/2)^n](sup[Q in ball] E[h ~ Q] W(sigma, h) >= 2 * a * n * s)
        by sup_tail_mono(F := process(S), W := (sigma, Q) -> E[h ~ Q] W(sigma, h),
          a := 1 / (2 * a * n), t := 2 * a * n * s), linear
      <= exp(kappa - 2 * a * n * s)                                    by kl_ball_chernoff, shifted_signs_mgf
qed

-- The poster prints (7) with no lower limit on `t`. Take one hypothesis of risk 1/4 and one example. The event on the
-- left is that the loss is 0, and the event on the right is that the loss is 1 and the sign positive. With the limit,
-- the display is `shifted_symmetrization`. This concerns the poster, not the paper.
erratum shifted_symmetrization_as_printed "Yang, Sun and Roy 2019 poster, (7) as printed"
  given t > 0, for all h, z: loss(h, z) in {0, 1}
  show Pr[S ~ D^n](sup[Q in ball] (L(Q) - (1 + c) * Lhat(S, Q)) >= t) <= 4 * tail(1 + c')  by KL_self(P := P)
  model D = (1/4, 3/4), P = 1, loss = (1, 0), n = 1, t = 1/4, c = 2, c_2 = 1, kappa = 0
