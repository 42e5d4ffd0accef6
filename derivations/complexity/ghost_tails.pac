chapter "Symmetrization of tails"

use symmetrization

-- The results of this chapter hold for any class `G`. They bound the probability that a supremum is large,
-- where `symmetrization` bounds its mean.

section "Near-maximisers"

lemma Pr_from_above "The probability of reaching a level is continuous from above"
  given D : dist X, f : X -> real, t, p : real
  given near: for all eta > 0: Pr[x ~ D](f(x) >= t - eta) >= p
  show Pr[x ~ D](f(x) >= t) >= p
proof
  have each: for all k in nat: with probability p over x ~ D: for all j in 1..k: f(x) >= t - 1 / j
    fix k
    have close: with probability p over x ~ D: f(x) >= t - 1 / (k + 1)  by near(1 / (k + 1)), with_probability
    on close, fix j:
      have 1 / (k + 1) <= 1 / j
  have every: with probability p over x ~ D: for all j in nat with j >= 1: f(x) >= t - 1 / j
    by whp_limit(A := (j, x) -> f(x) >= t - 1 / j), each
  have with probability p over x ~ D: f(x) >= t
    on every:
      case f(x) < t:
        obtain k with int(k), k <= 1 / (t - f(x)) < k + 1              by archimedes
        have nat(k + 1) and k + 1 >= 1
        have f(x) >= t - 1 / (k + 1)
      case otherwise:
  conclude by with_probability
qed

-- A supremum that reaches `t` need not be attained. So take a member that reaches `t - eta`, and let `eta` tend to 0.
lemma near_maximiser "A supremum survives noise that each member survives"
  given L : dist Y, G : X -> prop, a : X -> real, b : (X, Y) -> real, s, t, p : real
  given (exists x: G(x)), a bounded, b bounded, sup[x in G] a(x) >= t
  given each: for all x in G: Pr[y ~ L](b(x, y) >= -s) >= p
  show Pr[y ~ L](sup[x in G] (a(x) + b(x, y)) >= t - s) >= p
proof
  let top(y) = sup[x in G] (a(x) + b(x, y))
  have near: for all eta > 0: Pr[y ~ L](top(y) >= t - s - eta) >= p
    fix eta
    obtain x with G(x), t - eta < a(x)                                 by sup_approached(A := G, f := a, t := t - eta)
    have for all y: a(x) + b(x, y) <= top(y)
    p <= Pr[y ~ L](b(x, y) >= -s)                                      by each
      <= Pr[y ~ L](top(y) >= t - s - eta)                              by pointwise
  conclude by Pr_from_above(f := top, t := t - s), near
qed

section "The ghost sample"

lemma sum_appended
  given n : nat, f : Z -> real, S : sample Z, z : Z
  show sum[i = 1..n + 1] f(S[n + 1 := z](i)) = sum[i = 1..n] f(S(i)) + f(z)
proof
  sum[i = 1..n + 1] f(S[n + 1 := z](i)) = sum[i = 1..n] f(S[n + 1 := z](i)) + f(z)  by sum_succ
    = sum[i = 1..n] f(S(i)) + f(z)
qed

lemma iid_variance "Variances add"
  given D : dist Z, n : nat, f : Z -> real, f bounded, E[z ~ D] f(z) = 0
  show E[S ~ D^n] (sum[i = 1..n] f(S(i)))^2 = n * E[z ~ D] f(z)^2
proof
  induction n
  case 0:
    conclude by sum_empty
  case n + 1:
    let total(S) = sum[i = 1..n] f(S(i))
    let last(S) = E[z ~ D] (sum[i = 1..n + 1] f(S[n + 1 := z](i)))^2
    have split: fix S:
      last(S) = E[z ~ D] (total(S) + f(z))^2                           by sum_appended
        = total(S)^2 + E[z ~ D] f(z)^2                                 by linearity
    E[S ~ D^(n + 1)] (sum[i = 1..n + 1] f(S(i)))^2 = E[S ~ D^n] last(S)  by iid_succ
      = E[S ~ D^n] (total(S)^2 + E[z ~ D] f(z)^2)                      by split
      = (n + 1) * E[z ~ D] f(z)^2                                      by hypothesis
qed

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
    = n * E[z ~ D] (f(z) - mu)^2                                       by iid_variance(f := z -> f(z) - mu)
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
        = tail(T) + tail(S)                                    by coins_flip(F := sigma -> 1[W(sigma, S) >= t / 2])
  E[S ~ D^n] Pr[T ~ D^n](F(S, T) >= t)
    = E[S ~ D^n] E[T ~ D^n] swapped(S, T)                    by swap_random(F := (S, T) -> 1[F(S, T) >= t])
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
    conclude by close, near_maximiser(L := D^n, G := G, a := x -> m(x) - mean(S, v(x)),
      b := (x, T) -> mean(T, u(x)) - m(x), s := t / 2, t := t, p := 1/2)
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
    conclude by ghost_close(f := u(x), m := m(x), V := V), margin
  Pr[S ~ D^n](sup[x in G] (m(x) - mean(S, v(x))) >= t)
    <= 2 * E[S ~ D^n] Pr[T ~ D^n](gap(S, T) >= t / 2)                  by ghost_tail(u := u, v := v, m := m), close
    <= 4 * E[S ~ D^n] Pr[sigma ~ coin(1/2)^n](signed(sigma, S) >= t / 4)
      by swap_tail(F := gap, W := signed, t := t / 2), gap_halves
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
    conclude by sup_tail_mono(F := F(z), W := W(z), a := a, s := s, t := t, G := G, L := L)
qed
