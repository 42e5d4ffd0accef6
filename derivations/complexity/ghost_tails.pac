chapter "Symmetrization of tails"

use symmetrization, finite_sums, maximal, moments

-- The results of this chapter hold for any class `G`. They bound the probability that a supremum is large,
-- where `symmetrization` bounds its mean.

section "The ghost sample"

-- The mean of `f` exceeds `m` by a margin that pays for its variance. Chebyshev's inequality then needs only
-- `t` of order `1 / n`, where without a margin it would need `1 / sqrt(n)`.
lemma ghost_close "A ghost sample is rarely far below a shifted mean"
  given D : dist Z, n : nat, n >= 1, f : Z -> real, f bounded, m : real, V > 0, t >= V / n
  given margin: E[z ~ D] f(z)^2 <= V * (E[z ~ D] f(z) - m)
  show Pr[T ~ D^n]((sum[i = 1..n] f(T(i))) / n - m >= -t / 2) >= 1/2
proof
  let mu = E[z ~ D] f(z)
  let d = n * (mu - m + t / 2)
  let excess(T) = sum[i = 1..n] (f(T(i)) - mu)
  have mu >= m and t > 0 and d > 0                                     by margin
  have E[z ~ D] (f(z) - mu) = 0
  d^2 * (1 - Pr[T ~ D^n]((sum[i = 1..n] f(T(i))) / n - m >= -t / 2))
    <= d^2 * Pr[T ~ D^n](excess(T) <= -d)                              by pointwise
    <= E[T ~ D^n] excess(T)^2                                          by pointwise
    = n * E[z ~ D] (f(z) - mu)^2                                       by iid_variance
    <= n * (V * (mu - m))                                              by margin
    <= d^2 / 2
qed

section "Random signs"

setting swapping in sample_of
  let mix(sigma : sample prop, S : sample Z, T : sample Z) = i -> if sigma(i) then S(i) else T(i)
  let flip(sigma : sample prop) = i -> if i in 1..n then not sigma(i) else sigma(i)

lemma swap_tail "Random signs replace the ghost sample" in swapping
  given F : (sample Z, sample Z) -> real, W : (sample prop, sample Z) -> real, t : real
  given halves: for all sigma, S, T: F(mix(sigma, S, T), mix(sigma, T, S)) <= W(sigma, T) + W(flip(sigma), S)
  show E[S ~ D^n] Pr[T ~ D^n](F(S, T) >= t) <= 2 * E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](W(sigma, S) >= t / 2)
proof
  let tail(S) = Pr[sigma ~ coin(1/2)^n](W(sigma, S) >= t / 2)
  let swapped(S, T) = Pr[sigma ~ coin(1/2)^n](F(mix(sigma, S, T), mix(sigma, T, S)) >= t)
  have each: for all S: E[T ~ D^n] swapped(S, T) <= E[T ~ D^n] tail(T) + tail(S)
    fix S
    have for all T: swapped(S, T) <= tail(T) + tail(S)
      fix T
      swapped(S, T) <= tail(T) + Pr[sigma ~ coin(1/2)^n](W(flip(sigma), S) >= t / 2)  by halves
        = tail(T) + tail(S)                                    by coins_flip
  E[S ~ D^n] Pr[T ~ D^n](F(S, T) >= t)
    = E[S ~ D^n] E[T ~ D^n] swapped(S, T)                              by swap_random
    <= E[S ~ D^n] (E[T ~ D^n] tail(T) + tail(S))                       by each
    = 2 * E[S ~ D^n] tail(S)                                           by linearity
qed

-- A member `x` of the class has a true value `m(x)`. It is scored by `v(x)` on the sample and by `u(x)` on the ghost
-- sample. A positive sign picks the one, and a negative sign the other.
setting two_sided_class in swapping
  given n >= 1, G : X -> prop, (exists x: G(x)), t : real
  given u, v : (X, Z) -> real, u bounded, v bounded, m : X -> real, m bounded
  let mean(S : sample Z, f : Z -> real) = (sum[i = 1..n] f(S(i))) / n
  let gap(S, T) = sup[x in G] (mean(T, u(x)) - mean(S, v(x)))
  let signed(sigma : sample prop, S : sample Z) =
    sup[x in G] (sum[i = 1..n] (if sigma(i) then u(x, S(i)) else -v(x, S(i)))) / n

use two_sided_class

lemma ghost_tail "A ghost sample replaces the true means"
  given close: for all x in G: Pr[T ~ D^n](mean(T, u(x)) - m(x) >= -t / 2) >= 1/2
  show Pr[S ~ D^n](sup[x in G] (m(x) - mean(S, v(x))) >= t) <= 2 * E[S ~ D^n] Pr[T ~ D^n](gap(S, T) >= t / 2)
proof
  have half: for all S with sup[x in G] (m(x) - mean(S, v(x))) >= t: Pr[T ~ D^n](gap(S, T) >= t / 2) >= 1/2
    fix S
    conclude by close, near_maximiser(L := D^n, a := x -> m(x) - mean(S, v(x)),
      b := (x, T) -> mean(T, u(x)) - m(x), s := t / 2, p := 1/2)
  conclude by half
qed

lemma gap_halves "After a swap, the gap is at most the sum of two signed suprema"
  given sigma : sample prop, S, T : sample Z
  show gap(mix(sigma, S, T), mix(sigma, T, S)) <= signed(sigma, T) + signed(flip(sigma), S)
proof
  let total(sigma : sample prop, S : sample Z, x) = sum[i = 1..n] (if sigma(i) then u(x, S(i)) else -v(x, S(i)))
  let bound = signed(sigma, T) + signed(flip(sigma), S)
  have for all x in G: mean(mix(sigma, T, S), u(x)) - mean(mix(sigma, S, T), v(x)) <= bound
    fix x
    have sum[i = 1..n] u(x, mix(sigma, T, S)(i)) - sum[i = 1..n] v(x, mix(sigma, S, T)(i)) =
      total(sigma, T, x) + total(flip(sigma), S, x)                    by pointwise
    have total(sigma, T, x) / n <= signed(sigma, T)
    have total(flip(sigma), S, x) / n <= signed(flip(sigma), S)
qed

theorem tail_symmetrization "Symmetrization in probability, at a fast rate"
  given V > 0, t >= V / n
  given margin: for all x in G: E[z ~ D] u(x, z)^2 <= V * (E[z ~ D] u(x, z) - m(x))
  show Pr[S ~ D^n](sup[x in G] (m(x) - mean(S, v(x))) >= t) <=
    4 * E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](signed(sigma, S) >= t / 4)
proof
  have close: for all x in G: Pr[T ~ D^n](mean(T, u(x)) - m(x) >= -t / 2) >= 1/2
    fix x
    conclude by ghost_close, margin
  Pr[S ~ D^n](sup[x in G] (m(x) - mean(S, v(x))) >= t)
    <= 2 * E[S ~ D^n] Pr[T ~ D^n](gap(S, T) >= t / 2)                  by ghost_tail, close
    <= 4 * E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](signed(sigma, S) >= t / 4)  by swap_tail, gap_halves
qed

section "Comparing two suprema"

lemma sup_tail_mono in none
  given L : dist Y, G : X -> prop, (exists x: G(x)), F, W : (Y, X) -> real, F bounded, W bounded, a > 0, a * t <= s
  given below: for all y, x in G: F(y, x) <= a * W(y, x)
  show Pr[y ~ L](sup[x in G] F(y, x) >= s) <= Pr[y ~ L](sup[x in G] W(y, x) >= t)
proof
  have for all y with sup[x in G] F(y, x) >= s: sup[x in G] W(y, x) >= t
    fix y
    have sup[x in G] F(y, x) <= a * sup[x in G] W(y, x)                by below
qed

lemma sup_tail_mono_two "The same, for two independent draws" in none
  given K : dist Z, L : dist Y, G : X -> prop, (exists x: G(x)), a > 0, a * t <= s
  given F, W : (Z, Y, X) -> real, F bounded, W bounded
  given below: for all z, y, x in G: F(z, y, x) <= a * W(z, y, x)
  show E[z ~ K] Pr[y ~ L](sup[x in G] F(z, y, x) >= s) <= E[z ~ K] Pr[y ~ L](sup[x in G] W(z, y, x) >= t)
proof
  have for all z: Pr[y ~ L](sup[x in G] F(z, y, x) >= s) <= Pr[y ~ L](sup[x in G] W(z, y, x) >= t)
    fix z
    conclude by sup_tail_mono
qed
