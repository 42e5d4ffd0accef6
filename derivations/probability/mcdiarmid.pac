chapter "McDiarmid's inequality"

use subgaussian, moments

-- The proof averages over the last point, bounds that point's share by Hoeffding's lemma, and goes on by induction.

section "Integrating over the last point"

lemma azuma_step "One step of the martingale method"
  given D : dist Z, n : nat, F, G : sample Z -> real, s, c, v, w : real, w = v + c^2, F integrable under D^(n + 1)
  given average: for all S: G(S) = E[z ~ D] F(S[n + 1 := z])
  given moves: for all S, z: |F(S[n + 1 := z]) - F(S)| <= c
  let m = E[T ~ D^n] G(T)
  given earlier: E[S ~ D^n] exp(s * (G(S) - m)) <= exp(s^2 * v / 8)
  show E[S ~ D^(n + 1)] exp(s * (F(S) - E[T ~ D^(n + 1)] F(T))) <= exp(s^2 * w / 8)
proof
  let bound(S) = exp(s^2 * c^2 / 8) * exp(s * (G(S) - m))
  have mean: E[T ~ D^(n + 1)] F(T) = m                                 by iid_succ, average
  have last: for all S: E[z ~ D] exp(s * (F(S[n + 1 := z]) - m)) <= bound(S)
    fix S
    have for all x, y: F(S[n + 1 := x]) - F(S[n + 1 := y]) <= c
      fix x, y
      conclude by moves(S[n + 1 := y], x)
    conclude by hoeffding_shifted, average(S)
  have E[S ~ D^(n + 1)] exp(s * (F(S) - m)) <= E[S ~ D^n] bound(S)     by iid_succ_le
    <= exp(s^2 * c^2 / 8) * exp(s^2 * v / 8)                           by earlier
    = exp(s^2 * w / 8)                                                 by exp_add
  have same: (S -> exp(s * (F(S) - E[T ~ D^(n + 1)] F(T)))) = (S -> exp(s * (F(S) - m)))  by mean
qed

section "Bounded differences"

-- Replacing the point at `i` moves `F` by at most `c(i)`. Nothing else is asked of `F`.

setting bounded_differences
  given D : dist Z, n : nat, F : sample Z -> real, c : real -> real
  given differences: for all S, i in 1..n, z: |F(S[i := z]) - F(S)| <= c(i)

use bounded_differences

lemma differences_integrable
  given for all S, i in 1..n, z: |F(S[i := z]) - F(S)| <= c(i)
  show F integrable under D^n
proof
  induction n
  case 0:
    conclude by iid_zero
  case n + 1:
    have for all S, z: |F(S[n + 1 := z])| <= |F(S)| + c(n + 1)
    conclude by iid_succ_dominated(g := S -> |F(S)| + c(n + 1)), hypothesis
qed

lemma mcdiarmid_mgf "A function of an i.i.d. sample with bounded differences is sub-Gaussian"
  given s : real
  show E[S ~ D^n] exp(s * (F(S) - E[T ~ D^n] F(T))) <= exp(s^2 * (sum[i = 1..n] c(i)^2) / 8)
proof
  induction n, generalising F
  case 0:
    conclude by iid_zero, sum_empty
  case n + 1:
    let G(S) = E[z ~ D] F(S[n + 1 := z])
    have for all S: finite E[z ~ D] F(S[n + 1 := z])
      have for all S, z: |F(S[n + 1 := z])| <= |F(S)| + c(n + 1)
    have for all S, i in 1..n, w: |G(S[i := w]) - G(S)| <= c(i)
      fix S, i, w
      have for all z: |F(S[i := w][n + 1 := z]) - F(S[n + 1 := z])| <= c(i)
        fix z
        conclude by differences(S[n + 1 := z], i, w)
      conclude by E_close
    have F integrable under D^(n + 1)                                  by differences_integrable
    conclude by hypothesis(F := G), sum_succ(f := i -> c(i)^2),
      azuma_step(c := c(n + 1), v := sum[i = 1..n] c(i)^2, w := sum[i = 1..n + 1] c(i)^2)
qed

theorem mcdiarmid "McDiarmid's inequality, for an i.i.d. sample; McDiarmid 1989"
  let v = sum[i = 1..n] c(i)^2
  given t >= 0
  given v > 0 because "the bound divides by it"
  show Pr[S ~ D^n](F(S) - E[T ~ D^n] F(T) >= t) <= exp(-2 * t^2 / v)
proof
  have F integrable under D^n                                          by differences_integrable
  conclude by subgaussian_tail(D := D^n, f := S -> F(S) - E[T ~ D^n] F(T), v := v / 4), mcdiarmid_mgf
qed

lemma mcdiarmid_confidence "McDiarmid's inequality for an i.i.d. average, at a given confidence" in none
  given D : dist Z, n : nat, n >= 1, F : sample Z -> real, b > 0, 0 < delta <= 1
  given for all S, i in 1..n, z: |F(S[i := z]) - F(S)| <= b / n
  show with probability 1 - delta over S ~ D^n: F(S) <= E[T ~ D^n] F(T) + b * sqrt(log(1 / delta) / (2 * n))
proof
  let t = b * sqrt(log(1 / delta) / (2 * n))
  have F integrable under D^n                                          by differences_integrable
  have spread: sum[i = 1..n] (b / n)^2 = b^2 / n
  have t >= 0 and t^2 = b^2 * log(1 / delta) / (2 * n)
  1 - Pr[S ~ D^n](F(S) <= E[T ~ D^n] F(T) + t)
    <= Pr[S ~ D^n](F(S) - E[T ~ D^n] F(T) >= t)                        by pointwise
    <= exp(-2 * t^2 / (sum[i = 1..n] (b / n)^2))                       by mcdiarmid
    = exp(-log(1 / delta))                                             by spread
    = delta
  conclude by with_probability
qed

lemma mcdiarmid_lower "The same, from below" in none
  given D : dist Z, n : nat, n >= 1, F : sample Z -> real, b > 0, 0 < delta <= 1
  given for all S, i in 1..n, z: |F(S[i := z]) - F(S)| <= b / n
  show with probability 1 - delta over S ~ D^n: E[T ~ D^n] F(T) <= F(S) + b * sqrt(log(1 / delta) / (2 * n))
proof
  conclude by mcdiarmid_confidence(F := S -> -F(S))
qed
