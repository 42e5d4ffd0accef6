chapter "Independent variables, each with its own law"

use one_step, subgaussian, moments

-- In `independent(D, n)` the point `S(i)` has the law `D(i)`.

setting own_laws
  given D : nat -> dist Z, n : nat

use own_laws

lemma independent_zero
  given F : sample Z -> real
  show E[S ~ independent(D, 0)] F(S) = F(pad)                          by independent, process_zero

lemma independent_succ
  given F, g : sample Z -> real, g integrable under independent(D, n)
  given for all S: E[z ~ D(n + 1)] |F(S[n + 1 := z])| <= g(S)
  show E[S ~ independent(D, n + 1)] F(S) = E[S ~ independent(D, n)] E[z ~ D(n + 1)] F(S[n + 1 := z])
proof
  have finite E[S ~ independent(D, n)] E[z ~ D(n + 1)] |F(S[n + 1 := z])|  by dominated
  conclude by independent, process_succ
qed

lemma independent_succ_le
  given F, g : sample Z -> real, g integrable under independent(D, n), for all S: F(S) >= 0
  given for all S: E[z ~ D(n + 1)] F(S[n + 1 := z]) <= g(S)
  show E[S ~ independent(D, n + 1)] F(S) <= E[S ~ independent(D, n)] g(S)
    by independent, process_succ_le

lemma independent_mgf "The exponential moment of a sum of independent terms"
  given g : (nat, Z) -> real, for all i in 1..n: E[z ~ D(i)] exp(g(i, z)) <= 1
  show E[S ~ independent(D, n)] exp(sum[i = 1..n] g(i, S(i))) <= 1
proof
  induction n
  case 0:
    conclude by independent_zero, sum_empty
  case n + 1:
    let F(S) = exp(sum[i = 1..n] g(i, S(i)))
    have E[z ~ D(n + 1)] exp(g(n + 1, z)) <= 1
    have split: fix S, z:
      have sum[i = 1..n] g(i, S[n + 1 := z](i)) = sum[i = 1..n] g(i, S(i))
      have sum[i = 1..n + 1] g(i, S[n + 1 := z](i)) = sum[i = 1..n] g(i, S(i)) + g(n + 1, z)
        by sum_succ
      have exp(sum[i = 1..n + 1] g(i, S[n + 1 := z](i))) = F(S) * exp(g(n + 1, z))
    have each: fix S:
      E[z ~ D(n + 1)] exp(sum[i = 1..n + 1] g(i, S[n + 1 := z](i))) = F(S) * E[z ~ D(n + 1)] exp(g(n + 1, z))  by split
        <= F(S)
    E[S ~ independent(D, n + 1)] exp(sum[i = 1..n + 1] g(i, S(i))) <= E[S ~ independent(D, n)] F(S)  by independent_succ_le, each
      <= 1
qed

lemma independent_tail "Chernoff's method"
  given f : (nat, Z) -> real, c : nat -> real, s >= 0, x : real
  given for all i in 1..n: E[z ~ D(i)] exp(s * f(i, z) - c(i)) <= 1
  show Pr[S ~ independent(D, n)](sum[i = 1..n] f(i, S(i)) >= x) <= exp(sum[i = 1..n] c(i) - s * x)
proof
  let G(S) = sum[i = 1..n] (s * f(i, S(i)) - c(i))
  let a = s * x - sum[i = 1..n] c(i)
  have small: E[S ~ independent(D, n)] exp(G(S)) <= 1                  by independent_mgf
  have total: for all S: G(S) = s * sum[i = 1..n] f(i, S(i)) - sum[i = 1..n] c(i)
  Pr[S ~ independent(D, n)](sum[i = 1..n] f(i, S(i)) >= x) <= Pr[S ~ independent(D, n)](G(S) >= a)  by total
    <= exp(-a) * E[S ~ independent(D, n)] exp(G(S))                    by chernoff
    <= exp(sum[i = 1..n] c(i) - s * x)                                 by small
qed

setting own_terms in own_laws
  given f : (nat, Z) -> real
  let mean(i) = E[z ~ D(i)] f(i, z)
  let deviation(S) = sum[i = 1..n] (f(i, S(i)) - mean(i))

use own_terms

section "Hoeffding"

lemma hoeffding_above
  given a, b : nat -> real
  given range: for all i in 1..n: a.s. z ~ D(i): a(i) <= f(i, z) <= b(i)
  let v = sum[i = 1..n] (b(i) - a(i))^2
  given x >= 0, v > 0
  show Pr[S ~ independent(D, n)](deviation(S) >= x) <= exp(-2 * x^2 / v)
proof
  let s = 4 * x / v
  have s >= 0
  have fix i in 1..n:
    have a.s. z ~ D(i): a(i) <= f(i, z) <= b(i)                        by range
    have E[z ~ D(i)] exp(s * (f(i, z) - mean(i)) - s^2 * (b(i) - a(i))^2 / 8) <= 1
      by hoeffding_factor
  Pr[S ~ independent(D, n)](deviation(S) >= x) <= exp(sum[i = 1..n] (s^2 * (b(i) - a(i))^2 / 8) - s * x)
      by independent_tail
    = exp(s^2 * v / 8 - s * x)
    = exp(-2 * x^2 / v)
qed

lemma deviation_mirrored
  given for all i in 1..n: finite mean(i)
  show for all S: sum[i = 1..n] (-f(i, S(i)) - E[z ~ D(i)] -f(i, z)) = -deviation(S)

theorem hoeffding_independent "Hoeffding's inequality, for independent variables; Hoeffding 1963"
  given a, b : nat -> real, for all i in 1..n: a.s. z ~ D(i): a(i) <= f(i, z) <= b(i)
  let v = sum[i = 1..n] (b(i) - a(i))^2
  given x >= 0
  given v > 0 because "the bound divides by it"
  show Pr[S ~ independent(D, n)](deviation(S) >= x) <= exp(-2 * x^2 / v)
    and Pr[S ~ independent(D, n)](deviation(S) <= -x) <= exp(-2 * x^2 / v)
proof
  have Pr[S ~ independent(D, n)](deviation(S) >= x) <= exp(-2 * x^2 / v)  by hoeffding_above
  have sum[i = 1..n] (-a(i) - -b(i))^2 = v
  Pr[S ~ independent(D, n)](deviation(S) <= -x)
    = Pr[S ~ independent(D, n)](sum[i = 1..n] (-f(i, S(i)) - E[z ~ D(i)] -f(i, z)) >= x)  by deviation_mirrored
    <= exp(-2 * x^2 / v)               by hoeffding_above
qed

section "Bernstein"

lemma bernstein_each
  given s >= 0, b >= 0, s * b < 3, for all i in 1..n: finite E[z ~ D(i)] f(i, z)^2
  given above: for all i in 1..n: a.s. z ~ D(i): f(i, z) - mean(i) <= b
  show for all i in 1..n: E[z ~ D(i)] exp(s * (f(i, z) - mean(i)) - s^2 / (2 * (1 - s * b / 3)) * Var[y ~ D(i)] f(i, y)) <= 1
proof
  fix i
  have a.s. z ~ D(i): f(i, z) - mean(i) <= b                           by above
  conclude by bernstein_centred
qed

theorem bernstein_above "Bernstein's inequality, for variables that are bounded on one side"
  given b >= 0, x >= 0, v > 0, for all i in 1..n: finite E[z ~ D(i)] f(i, z)^2
  given above: for all i in 1..n: a.s. z ~ D(i): f(i, z) - mean(i) <= b
  given sum[i = 1..n] Var[z ~ D(i)] f(i, z) <= v
  show Pr[S ~ independent(D, n)](deviation(S) >= x) <= exp(-x^2 / (2 * (v + b * x / 3)))
proof
  let V(i) = Var[z ~ D(i)] f(i, z)
  let s = x / (v + b * x / 3)
  let w = s^2 / (2 * (1 - s * b / 3))
  have s >= 0 and s * b < 3 and w >= 0 and s * x - w * v = x^2 / (2 * (v + b * x / 3))  by bernstein_rate
  have for all i in 1..n: E[z ~ D(i)] exp(s * (f(i, z) - mean(i)) - w * V(i)) <= 1  by bernstein_each
  Pr[S ~ independent(D, n)](deviation(S) >= x) <= exp(sum[i = 1..n] (w * V(i)) - s * x)
      by independent_tail
    = exp(w * sum[i = 1..n] V(i) - s * x)
    <= exp(-x^2 / (2 * (v + b * x / 3)))
qed

theorem bernstein "Bernstein's inequality, for independent variables; Bernstein 1924"
  given b >= 0, x >= 0, v > 0
  given near: for all i in 1..n: a.s. z ~ D(i): |f(i, z) - mean(i)| <= b
  given sum[i = 1..n] Var[z ~ D(i)] f(i, z) <= v
  show Pr[S ~ independent(D, n)](deviation(S) >= x) <= exp(-x^2 / (2 * (v + b * x / 3)))
    and Pr[S ~ independent(D, n)](deviation(S) <= -x) <= exp(-x^2 / (2 * (v + b * x / 3)))
proof
  have each: fix i in 1..n:
    have a.s. z ~ D(i): |f(i, z) - mean(i)| <= b                       by near
    have a.s. z ~ D(i): |f(i, z)| <= b + |mean(i)|
    have finite E[z ~ D(i)] f(i, z)^2 and E[z ~ D(i)] -f(i, z) = -mean(i)
      and (a.s. z ~ D(i): f(i, z) - mean(i) <= b) and a.s. z ~ D(i): -f(i, z) - E[y ~ D(i)] -f(i, y) <= b
  have Pr[S ~ independent(D, n)](deviation(S) >= x) <= exp(-x^2 / (2 * (v + b * x / 3)))  by bernstein_above
  have sum[i = 1..n] Var[z ~ D(i)] -f(i, z) = sum[i = 1..n] Var[z ~ D(i)] f(i, z)
  Pr[S ~ independent(D, n)](deviation(S) <= -x)
    = Pr[S ~ independent(D, n)](sum[i = 1..n] (-f(i, S(i)) - E[z ~ D(i)] -f(i, z)) >= x)  by deviation_mirrored
    <= exp(-x^2 / (2 * (v + b * x / 3)))                               by bernstein_above
qed

section "Chernoff"

lemma chernoff_unit
  given unit: for all i in 1..n: a.s. z ~ D(i): 0 <= f(i, z) <= 1
  given s >= 0, u in {-1, 1}, x : real
  show Pr[S ~ independent(D, n)](sum[i = 1..n] (u * f(i, S(i))) >= x) <= exp((exp(s * u) - 1) * (sum[i = 1..n] mean(i)) - s * x)
proof
  let c(i) = (exp(s * u) - 1) * mean(i)
  have fix i in 1..n:
    have small: E[z ~ D(i)] exp(s * u * f(i, z)) <= 1 + c(i)           by mgf_le_coin
      <= exp(c(i))
    E[z ~ D(i)] exp(s * (u * f(i, z)) - c(i)) = exp(-c(i)) * E[z ~ D(i)] exp(s * u * f(i, z))  by pointwise
      <= 1                                                             by small
  Pr[S ~ independent(D, n)](sum[i = 1..n] (u * f(i, S(i))) >= x) <= exp(sum[i = 1..n] c(i) - s * x)
      by independent_tail
    = exp((exp(s * u) - 1) * (sum[i = 1..n] mean(i)) - s * x)
qed

-- The two bounds are often written as powers: the first is that of `e^x / (1 + x)^(1 + x)` by `mu`.
theorem chernoff_multiplicative "Chernoff's multiplicative bounds, for independent variables in [0, 1]"
  given x >= 0, for all i in 1..n: a.s. z ~ D(i): 0 <= f(i, z) <= 1
  let mu = sum[i = 1..n] mean(i)
  let total(S) = sum[i = 1..n] f(i, S(i))
  show Pr[S ~ independent(D, n)](total(S) >= (1 + x) * mu) <= exp(mu * (x - (1 + x) * log(1 + x)))
    and (x < 1 => Pr[S ~ independent(D, n)](total(S) <= (1 - x) * mu) <= exp(mu * (-x - (1 - x) * log(1 - x))))
proof
  Pr[S ~ independent(D, n)](total(S) >= (1 + x) * mu)
    = Pr[S ~ independent(D, n)](sum[i = 1..n] (1 * f(i, S(i))) >= (1 + x) * mu)
    <= exp((exp(log(1 + x) * 1) - 1) * mu - log(1 + x) * ((1 + x) * mu))  by chernoff_unit
    = exp(mu * (x - (1 + x) * log(1 + x)))
  have x < 1 => Pr[S ~ independent(D, n)](total(S) <= (1 - x) * mu) <= exp(mu * (-x - (1 - x) * log(1 - x)))
    suppose x < 1
    let s = -log(1 - x)
    have s >= 0 and exp(s * -1) = 1 - x
    Pr[S ~ independent(D, n)](total(S) <= (1 - x) * mu)
      = Pr[S ~ independent(D, n)](sum[i = 1..n] (-1 * f(i, S(i))) >= -(1 - x) * mu)
      <= exp((exp(s * -1) - 1) * mu - s * (-(1 - x) * mu))             by chernoff_unit
      = exp(mu * (-x - (1 - x) * log(1 - x)))
qed

section "McDiarmid"

setting own_differences in own_laws
  given F : sample Z -> real, c : real -> real
  given differences: for all S, i in 1..n, z: |F(S[i := z]) - F(S)| <= c(i)

use own_differences

lemma own_differences_integrable
  show F integrable under independent(D, n)
proof
  induction n
  case 0:
    conclude by independent_zero
  case n + 1:
    have for all S, z: |F(S[n + 1 := z])| <= |F(S)| + c(n + 1)
    conclude by independent_succ(g := S -> |F(S)| + c(n + 1)), hypothesis
qed

lemma own_differences_mgf "A function of independent variables with bounded differences is sub-Gaussian"
  given s : real
  show E[S ~ independent(D, n)] exp(s * (F(S) - E[T ~ independent(D, n)] F(T))) <= exp(s^2 * (sum[i = 1..n] c(i)^2) / 8)
proof
  induction n, generalising F
  case 0:
    conclude by independent_zero, sum_empty
  case n + 1:
    let G(S) = E[z ~ D(n + 1)] F(S[n + 1 := z])
    let m = E[T ~ independent(D, n)] G(T)
    have for all S, z: |F(S[n + 1 := z])| <= |F(S)| + c(n + 1)
    have for all S: finite G(S)
    have for all S, i in 1..n, w: |G(S[i := w]) - G(S)| <= c(i)
      fix S, i, w
      have for all z: |F(S[i := w][n + 1 := z]) - F(S[n + 1 := z])| <= c(i)
        fix z
        conclude by differences(S[n + 1 := z], i, w)
      conclude by E_close
    have earlier: E[S ~ independent(D, n)] exp(s * (G(S) - m)) <= exp(s^2 * (sum[i = 1..n] c(i)^2) / 8)  by hypothesis(F := G)
    have F integrable under independent(D, n)                          by own_differences_integrable
    have for all S: E[z ~ D(n + 1)] |F(S[n + 1 := z])| <= |F(S)| + c(n + 1)
    have mean: E[T ~ independent(D, n + 1)] F(T) = m     by independent_succ
    let bound(S) = exp(s^2 * c(n + 1)^2 / 8) * exp(s * (G(S) - m))
    have last: for all S: E[z ~ D(n + 1)] exp(s * (F(S[n + 1 := z]) - m)) <= bound(S)
      fix S
      have for all x, y: F(S[n + 1 := x]) - F(S[n + 1 := y]) <= c(n + 1)
        fix x, y
        conclude by differences(S[n + 1 := y], n + 1, x)
      conclude by hoeffding_shifted
    have E[S ~ independent(D, n + 1)] exp(s * (F(S) - m)) <= E[S ~ independent(D, n)] bound(S)  by independent_succ_le
      <= exp(s^2 * c(n + 1)^2 / 8) * exp(s^2 * (sum[i = 1..n] c(i)^2) / 8)  by earlier
      = exp(s^2 * (sum[i = 1..n + 1] c(i)^2) / 8)                      by sum_succ(f := i -> c(i)^2)
    have (S -> exp(s * (F(S) - E[T ~ independent(D, n + 1)] F(T)))) = (S -> exp(s * (F(S) - m)))  by mean
qed

theorem mcdiarmid_independent "McDiarmid's inequality, for independent variables; McDiarmid 1989"
  let m = E[T ~ independent(D, n)] F(T)
  let v = sum[i = 1..n] c(i)^2
  given x >= 0
  given v > 0 because "the bound divides by it"
  show Pr[S ~ independent(D, n)](F(S) - m >= x) <= exp(-2 * x^2 / v)
    and Pr[S ~ independent(D, n)](m - F(S) >= x) <= exp(-2 * x^2 / v)
proof
  have F integrable under independent(D, n)                            by own_differences_integrable
  have Pr[S ~ independent(D, n)](F(S) - m >= x) <= exp(-2 * x^2 / v)
    by subgaussian_tail(D := independent(D, n), f := S -> F(S) - m, v := v / 4), own_differences_mgf
  have fix s >= 0:
    have E[S ~ independent(D, n)] exp(s * (m - F(S))) <= exp(s^2 * (v / 4) / 2)  by own_differences_mgf(s := -s)
  have Pr[S ~ independent(D, n)](m - F(S) >= x) <= exp(-2 * x^2 / v)
    by subgaussian_tail(D := independent(D, n), f := S -> m - F(S), v := v / 4)
qed
