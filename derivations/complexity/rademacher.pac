chapter "Rademacher bounds"

use symmetrization, mcdiarmid, finite_sums, maximal

section "Changing one point"

setting unit_class in function_class
  given a : real
  let slack(delta) = sqrt(log(1 / delta) / (2 * n))

use unit_class

lemma signed_average_moves "One point moves an average of signed values by at most 1 / n"
  given S : sample Z, z : Z, k in 1..n, g : H, s : real -> real, |s(k)| <= 1, |f(g, z) - f(g, S(k))| <= 1
  let term(S, i) = s(i) * f(g, S(i))
  show |(sum[i = 1..n] term(S[k := z], i)) / n - (sum[i = 1..n] term(S, i)) / n| <= 1 / n
proof
  have sum[i = 1..n] term(S[k := z], i) - sum[i = 1..n] term(S, i) = s(k) * (f(g, z) - f(g, S(k)))  by sum_differ_at
  have |s(k) * (f(g, z) - f(g, S(k)))| <= 1
qed

lemma gap_moves
  given S : sample Z, z : Z, k in 1..n, for all g in G, z: a <= f(g, z) <= a + 1
  show |gap(S[k := z]) - gap(S)| <= 1 / n
proof
  let each(S, g) = E[w ~ D] f(g, w) - average(S, g)
  have for all g in G: |average(S[k := z], g) - average(S, g)| <= 1 / n
    fix g
    conclude by signed_average_moves(s := i -> 1)
  conclude by sup_close
qed

lemma best_moves
  given S : sample Z, z : Z, k in 1..n, sigma : sample prop, for all g in G, z: a <= f(g, z) <= a + 1
  show |best(S[k := z], sigma) - best(S, sigma)| <= 1 / n
proof
  have for all g in G: |correlation(sigma, S[k := z], g) - correlation(sigma, S, g)| <= 1 / n
    fix g
    conclude by signed_average_moves
  conclude by sup_close
qed

lemma gap_concentration "The largest gap is close to its mean"
  given 0 < delta <= 1, for all g in G, z: a <= f(g, z) <= a + 1
  show with probability 1 - delta over S ~ D^n: gap(S) <= E[T ~ D^n] gap(T) + slack(delta)
  by mcdiarmid_confidence(F := gap, b := 1), gap_moves

lemma rad_concentration "The empirical complexity is close to its mean"
  given 0 < delta <= 1, for all g in G, z: a <= f(g, z) <= a + 1
  show with probability 1 - delta over S ~ D^n: E[T ~ D^n] rad(T) <= rad(S) + slack(delta)
proof
  have moves: fix S, k in 1..n, z:
    |rad(S[k := z]) - rad(S)| <= 1 / n                                 by E_close, best_moves
  conclude by mcdiarmid_lower
qed

section "The bound"

-- Shi 2012 does not define the complexity. His bound holds with the factor `2 / n`, which is twice `rad`.

theorem rademacher_bound "Bartlett and Mendelson 2002; Shi 2012, both lines"
  given 0 < delta <= 1, for all g in G, z: a <= f(g, z) <= a + 1
  let Rad_S(S) = 2 * rad(S)
  let Rad = E[S ~ D^n] Rad_S(S)
  let epsilon = sqrt(log(2 / delta) / (2 * n))
  show with probability 1 - delta over S ~ D^n, for all g in G:
    E[z ~ D] f(g, z) <= average(S, g) + Rad + epsilon <= average(S, g) + Rad_S(S) + 3 * epsilon
proof
  have same: slack(delta / 2) = epsilon
  have first: with probability 1 - delta / 2 over S ~ D^n: gap(S) <= E[T ~ D^n] gap(T) + slack(delta / 2)
    by gap_concentration
  have second: with probability 1 - delta / 2 over S ~ D^n: E[T ~ D^n] rad(T) <= rad(S) + slack(delta / 2)
    by rad_concentration
  have mean: E[S ~ D^n] gap(S) <= 2 * E[S ~ D^n] rad(S)                by symmetrization
  have twice: Rad = 2 * E[S ~ D^n] rad(S)                              by linearity
  on first, second, fix g:
    have E[z ~ D] f(g, z) - average(S, g) <= gap(S)
    conclude by first, second, mean, twice, same
qed

lemma rademacher_empirical "The second line alone, which the sample determines"
  given 0 < delta <= 1, for all g in G, z: a <= f(g, z) <= a + 1
  show with probability 1 - delta over S ~ D^n, for all g in G:
    E[z ~ D] f(g, z) <= average(S, g) + 2 * rad(S) + 3 * sqrt(log(2 / delta) / (2 * n))
  by rademacher_bound
