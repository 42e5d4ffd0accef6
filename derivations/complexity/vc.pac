chapter "The VC bound"

use sauer, symmetrization, elementary, maximal, moments

section "Classes of events"

-- Each `g` in `G` names an event `A(g)`, which `v` reads as a sign. The proof bounds the exponential moments of the
-- largest gap between a mean and its estimate. After symmetrization only the patterns on one sample matter, so the
-- growth function enters at `n`, where the classical argument has `2 * n`.

setting event_class
  given D : dist Z, G : H -> prop, A : (H, Z) -> prop, n : nat, n >= 1, exists g: G(g)
  let v(g, z) = sgn(A(g, z))
  let average(S, g) = (sum[i = 1..n] v(g, S(i))) / n
  let gap(S) = sup[g in G] (E[z ~ D] v(g, z) - average(S, g))
  let correlation(sigma, S, g) = (sum[i = 1..n] sgn(sigma(i)) * v(g, S(i))) / n
  let best(S, sigma) = sup[g in G] correlation(sigma, S, g)
  let ghost(S, T) = sup[g in G] (average(T, g) - average(S, g))

use event_class

lemma pattern_mgf in none
  given n : nat, n >= 1, s : real, tau : sample prop
  show E[sigma ~ coin(1/2)^n] exp(s * (sum[i = 1..n] sgn(sigma(i)) * sgn(tau(i))) / n) <= exp(s^2 / (2 * n))
proof
  let a(i) = s * sgn(tau(i)) / n
  have squares: sum[i = 1..n] a(i)^2 = sum[i = 1..n] s^2 / n^2         by pointwise
  E[sigma ~ coin(1/2)^n] exp(s * (sum[i = 1..n] sgn(sigma(i)) * sgn(tau(i))) / n)
    = E[sigma ~ coin(1/2)^n] exp(sum[i = 1..n] sgn(sigma(i)) * a(i))   by pointwise
    <= exp((sum[i = 1..n] a(i)^2) / 2)                                 by signs_mgf
    = exp(s^2 / (2 * n))                                               by squares
qed

lemma massart_mgf "Massart 2000: a maximum over patterns is at most their sum"
  given S : sample Z, s > 0
  show E[sigma ~ coin(1/2)^n] exp(s * best(S, sigma)) <= patterns(G, A, n, S) * exp(s^2 / (2 * n))
proof
  let weight(sigma, tau) = exp(s * (sum[i = 1..n] sgn(sigma(i)) * sgn(tau(i))) / n)
  let term(sigma, tau) = 1[realises(G, A, n, S, tau)] * weight(sigma, tau)
  let total(sigma) = 2^n * E[tau ~ coin(1/2)^n] term(sigma, tau)
  have top: fix sigma:
    have each: fix g in G:
      have own: fix tau with agree(n, i -> A(g, S(i)), tau):
        have realises(G, A, n, S, tau)                                 by realises
        have same: for all i in 1..n: A(g, S(i)) <=> tau(i)            by agree
        have sum[i = 1..n] sgn(sigma(i)) * v(g, S(i)) = sum[i = 1..n] sgn(sigma(i)) * sgn(tau(i))  by same
        have exp(s * correlation(sigma, S, g)) <= term(sigma, tau)
      have exp(s * correlation(sigma, S, g)) <= total(sigma)           by term_le_total, own
    have exp(s * best(S, sigma)) <= total(sigma)                       by exp_sup_le, each
  have single: fix tau:
    E[sigma ~ coin(1/2)^n] term(sigma, tau) = 1[realises(G, A, n, S, tau)] * E[sigma ~ coin(1/2)^n] weight(sigma, tau)
      <= 1[realises(G, A, n, S, tau)] * exp(s^2 / (2 * n))             by pattern_mgf
  have E[tau ~ coin(1/2)^n] E[sigma ~ coin(1/2)^n] term(sigma, tau)
    <= Pr[tau ~ coin(1/2)^n](realises(G, A, n, S, tau)) * exp(s^2 / (2 * n))  by single
  E[sigma ~ coin(1/2)^n] exp(s * best(S, sigma))
    <= 2^n * E[sigma ~ coin(1/2)^n] E[tau ~ coin(1/2)^n] term(sigma, tau)  by top
    = 2^n * E[tau ~ coin(1/2)^n] E[sigma ~ coin(1/2)^n] term(sigma, tau)  by fubini
    <= patterns(G, A, n, S) * exp(s^2 / (2 * n))                       by patterns, count
qed

lemma ghost_mgf
  given s > 0
  let F(S, T) = exp(s * ghost(S, T))
  let U(S, sigma) = exp(2 * s * best(S, sigma)) / 2
  show E[S ~ D^n] E[T ~ D^n] F(S, T) <= 2 * E[S ~ D^n] E[sigma ~ coin(1/2)^n] U(S, sigma)
proof
  let mix(sigma : sample prop, S : sample Z, T : sample Z) = i -> if sigma(i) then S(i) else T(i)
  let flip(sigma : sample prop) = i -> if i in 1..n then not sigma(i) else sigma(i)
  have splits: fix S, T, sigma:
    let mixed = ghost(mix(sigma, S, T), mix(sigma, T, S))
    have mixed <= best(T, sigma) + best(S, flip(sigma))                by ghost_splits(f := v)
    have F(mix(sigma, S, T), mix(sigma, T, S)) <= U(T, sigma) + U(S, flip(sigma))  by exp_midpoint
  conclude by swap_split, splits
qed

lemma growth_mgf
  given s > 0, m : real, growth(G, A, n) <= m
  show E[S ~ D^n] exp(s * gap(S)) <= m * exp(2 * s^2 / n)
proof
  let F(S, T) = exp(s * ghost(S, T))
  let U(S, sigma) = exp(2 * s * best(S, sigma)) / 2
  have jensen: fix S:
    have gap(S) <= E[T ~ D^n] ghost(S, T)                              by ghost_sample
    exp(s * gap(S)) <= exp(E[T ~ D^n] (s * ghost(S, T)))
      <= E[T ~ D^n] F(S, T)                                            by exp_mean_le
  have few: fix S:
    have patterns(G, A, n, S) <= m                                     by patterns_le_growth
    2 * E[sigma ~ coin(1/2)^n] U(S, sigma) = E[sigma ~ coin(1/2)^n] exp(2 * s * best(S, sigma))
      <= patterns(G, A, n, S) * exp((2 * s)^2 / (2 * n))               by massart_mgf
      <= m * exp(2 * s^2 / n)
  have E[S ~ D^n] exp(s * gap(S)) <= E[S ~ D^n] E[T ~ D^n] F(S, T)     by jensen
  have 2 * E[S ~ D^n] E[sigma ~ coin(1/2)^n] U(S, sigma) <= m * exp(2 * s^2 / n)  by few
  have E[S ~ D^n] E[T ~ D^n] F(S, T) <= 2 * E[S ~ D^n] E[sigma ~ coin(1/2)^n] U(S, sigma)  by ghost_mgf
qed

theorem growth_bound "Frequencies converge uniformly; after Vapnik and Chervonenkis 1971"
  given 0 < delta <= 1, m >= 1, growth(G, A, n) <= m
  show with probability 1 - delta over S ~ D^n, for all g in G:
    Pr[z ~ D](A(g, z)) <= (sum[i = 1..n] 1[A(g, S(i))]) / n + sqrt(2 * (log(m) + log(1 / delta)) / n)
proof
  case delta = 1:
    conclude by with_probability
  case delta < 1:
    let epsilon = sqrt(2 * (log(m) + log(1 / delta)) / n)
    have size: epsilon > 0 and n * epsilon^2 = 2 * (log(m) + log(1 / delta))
    let s = n * epsilon / 2
    have moment: E[S ~ D^n] exp(s * gap(S)) <= m * exp(2 * s^2 / n)    by growth_mgf
      = exp(log(m) + 2 * s^2 / n)
    have good: with probability 1 - delta over S ~ D^n: s * gap(S) <= log(m) + 2 * s^2 / n + log(1 / delta)
      by chernoff_confidence
    on good, fix g:
      have mean: E[z ~ D] v(g, z) = 2 * Pr[z ~ D](A(g, z)) - 1         by pointwise
      have frequency: sum[i = 1..n] v(g, S(i)) = 2 * sum[i = 1..n] 1[A(g, S(i))] - n  by pointwise
      have small: gap(S) <= 2 * epsilon                                by good, size
      have E[z ~ D] v(g, z) - average(S, g) <= gap(S)
      conclude by mean, frequency, small
qed

section "Classifiers"

-- An example `z` has the input `x(z)` and the label `y(z)`. A classifier has the risk `R(g)` and the empirical risk
-- `r(S, g)`.

setting classification
  given D : dist Z, x : Z -> X, y : Z -> prop, G : H -> prop, f : (H, X) -> prop, exists g: G(g)
  given n : nat, n >= 1, delta : real, 0 < delta, delta <= 1
  let wrong(g, z) = f(g, x(z)) != y(z)
  let R(g) = Pr[z ~ D](wrong(g, z))
  let r(S, g) = (sum[i = 1..n] 1[wrong(g, S(i))]) / n

use classification

lemma mistakes_vc "The sets of mistakes have no larger dimension than the classifiers"
  given h : real, vc_at_most(G, f, h)
  show vc_at_most(G, wrong, h)
proof
  have few: for all k in nat, T with shatters(G, f, k, T): k <= h      by vc_at_most
  have mistakes: fix k in nat, S with shatters(G, wrong, k, S):
    have each: fix sigma:
      have realises(G, wrong, k, S, i -> sigma(i) != y(S(i)))          by shatters
      obtain g with G(g), agree(k, i -> wrong(g, S(i)), i -> sigma(i) != y(S(i)))  by realises
      have agree(k, i -> f(g, x(S(i))), sigma)                         by agree
      have realises(G, f, k, i -> x(S(i)), sigma)                      by realises
    have shatters(G, f, k, i -> x(S(i)))                               by shatters, each
    have k <= h                                                        by few
  conclude by vc_at_most, mistakes
qed

theorem vc_bound_sharp "The VC bound, at under half the usual size"
  given h : nat, 1 <= h <= n, vc_at_most(G, f, h)
  show with probability 1 - delta over S ~ D^n, for all g in G:
    R(g) <= r(S, g) + sqrt(2 * (h * log(e * n / h) + log(1 / delta)) / n)
proof
  let m = exp(h * log(e * n / h))
  have vc_at_most(G, wrong, h)                                         by mistakes_vc
  have growth(G, wrong, n) <= (e * n / h)^h                            by sauer
    = m
  conclude by growth_bound
qed

-- For `h` between `n` and `2 * n` the usual bound exceeds 1.
theorem vc_bound "Vapnik and Chervonenkis 1971, as in Shi 2012"
  given h : nat, h >= 1, vc_at_most(G, f, h)
  given h <= 2 * n because "beyond that the formula falls as the class grows, and can drop below the risk"
  show with probability 1 - delta over S ~ D^n, for all g in G:
    R(g) <= r(S, g) + 2 * sqrt(2 * (h * log(2 * e * n / h) + log(2 / delta)) / n)
proof
  let printed = 2 * sqrt(2 * (h * log(2 * e * n / h) + log(2 / delta)) / n)
  have log(2 * e * n / h) >= 1
  case h <= n:
    have 0 <= log(e * n / h) <= log(2 * e * n / h)
    have sqrt(2 * (h * log(e * n / h) + log(1 / delta)) / n) <= printed  by calculus
    conclude by vc_bound_sharp
  case h > n:
    have 1 <= printed                                                  by calculus
    have a.s. S ~ D^n: for all g in G: R(g) <= r(S, g) + printed
qed

-- Shi's slides assume `h <= n` in the lines that lead up to the theorem, and with it the theorem is true. Its
-- statement does not repeat the condition, and must not be quoted without it. Here the class is that of all
-- classifiers on `h` distinct inputs `T`, whose VC dimension is exactly `h`.
erratum shi_vc_without_size "Shi 2012, the VC bound, if it is quoted without h <= n" in none
  given D : dist Z, x : Z -> X, y : Z -> prop, n : nat, n >= 1, 0 < delta <= 1, h : nat, h >= 1, T : sample X
  given (for all i in 1..h, j in 1..h with i != j: T(i) != T(j)), for all u: exists i in 1..h: u = T(i)
  let R(g : X -> prop) = Pr[z ~ D](g(x(z)) != y(z))
  let r(S, g : X -> prop) = (sum[i = 1..n] 1[g(x(S(i))) != y(S(i))]) / n
  let complexity = h * log(2 * e * n / h) + log(2 / delta)
  given complexity >= 0
  show with probability 1 - delta over S ~ D^n, for all g: R(g) <= r(S, g) + 2 * sqrt(2 * complexity / n)
  model D = (1/2, 1/2), x = (1, 1), y = (true, false), n = 1, delta = 1/3, h = 7, T = (1, 2, 3, 4, 5, 6, 7)
