chapter "The inequalities of Azuma and Freedman"

use ville, one_step

-- `X(t, S)` is the increment at time `t`, and `mean(t, S)` its mean given the past. That this is at most 0
-- covers martingales and supermartingales. Each bound holds at all times up to `n` at once.

setting differences
  given K : (nat, sample Z) -> dist Z, n : nat, X : (nat, sample Z) -> real, adapted(X)
  let mean(t, S) = E[z ~ K(t, S)] X(t, S[t := z])
  given drift: for all t in 1..n: a.s. S ~ process(K, t - 1): mean(t, S) <= 0

use differences

section "Bounded increments"

setting bounded_increments in differences
  given A : (nat, sample Z) -> real, c : nat -> real
  given range: for all t in 1..n: a.s. S ~ process(K, t - 1): a.s. z ~ K(t, S): A(t, S) <= X(t, S[t := z]) <= A(t, S) + c(t)

lemma hoeffding_increments in bounded_increments
  given lambda : (nat, sample Z) -> [0, inf), predictable(lambda)
  let Y(t, S) = lambda(t, S) * X(t, S) - lambda(t, S)^2 * c(t)^2 / 8
  show for all t in 1..n: a.s. S ~ process(K, t - 1): E[z ~ K(t, S)] exp(Y(t, S[t := z])) <= 1
proof
  fix t
  have same: for all S, z: lambda(t, S[t := z]) = lambda(t, S)         by predictable_now
  have a.s. S ~ process(K, t - 1): a.s. z ~ K(t, S): A(t, S) <= X(t, S[t := z]) <= A(t, S) + c(t)  by range
  fix S ~ process(K, t - 1):
    E[z ~ K(t, S)] exp(Y(t, S[t := z]))
      = E[z ~ K(t, S)] exp(lambda(t, S) * X(t, S[t := z]) - lambda(t, S)^2 * c(t)^2 / 8)  by same
      <= 1                  by hoeffding_factor
qed

theorem hoeffding_time_uniform "Hoeffding's bound at all times, with rates that depend on the past" in bounded_increments
  given lambda : (nat, sample Z) -> [0, inf), predictable(lambda), delta > 0
  show with probability 1 - delta over S ~ process(K, n), for all t in 0..n:
    sum[i = 1..t] (lambda(i, S) * X(i, S)) <= (sum[i = 1..t] (lambda(i, S)^2 * c(i)^2)) / 8 + log(1 / delta)
proof
  let Y(t, S) = lambda(t, S) * X(t, S) - lambda(t, S)^2 * c(t)^2 / 8
  have for all t in 1..n: a.s. S ~ process(K, t - 1): E[z ~ K(t, S)] exp(Y(t, S[t := z])) <= 1  by hoeffding_increments
  on ville_sum, fix t:
    have sum[i = 1..t] Y(i, S) <= log(1 / delta)
qed

theorem azuma_hoeffding "The Azuma-Hoeffding inequality, for increments in intervals of given lengths; Hoeffding 1963" in bounded_increments
  let v = sum[i = 1..n] c(i)^2
  given x >= 0
  given v > 0 because "the bound divides by it"
  show Pr[S ~ process(K, n)](exists t in 0..n: sum[i = 1..t] X(i, S) >= x) <= exp(-2 * x^2 / v)
proof
  let s = 4 * x / v
  let Y(t, S) = s * X(t, S) - s^2 * c(t)^2 / 8
  have s >= 0 and s * x - s^2 * v / 8 = 2 * x^2 / v
  have for all t in 1..n: a.s. S ~ process(K, t - 1): E[z ~ K(t, S)] exp(Y(t, S[t := z])) <= 1
    by hoeffding_increments(lambda := (t, S) -> s)
  have far: fix S with exists t in 0..n: sum[i = 1..t] X(i, S) >= x:
    obtain t with t in 0..n, sum[i = 1..t] X(i, S) >= x
    have sum[i = 1..t] c(i)^2 <= v                                     by sum_prefix_le
    sum[i = 1..t] Y(i, S) = s * sum[i = 1..t] X(i, S) - s^2 / 8 * sum[i = 1..t] c(i)^2
      >= s * x - s^2 * v / 8
    have exists u in 0..n: sum[i = 1..u] Y(i, S) >= 2 * x^2 / v
  Pr[S ~ process(K, n)](exists t in 0..n: sum[i = 1..t] X(i, S) >= x)
    <= Pr[S ~ process(K, n)](exists t in 0..n: sum[i = 1..t] Y(i, S) >= 2 * x^2 / v)  by Pr_mono, far
    <= exp(-2 * x^2 / v)                                               by chernoff_time_uniform(Y := Y, a := 2 * x^2 / v)
qed

theorem azuma "Azuma's inequality; Azuma 1967"
  given c : nat -> real
  given size: for all t in 1..n: a.s. S ~ process(K, t - 1): a.s. z ~ K(t, S): |X(t, S[t := z])| <= c(t)
  let v = sum[i = 1..n] c(i)^2
  given x >= 0
  given v > 0 because "the bound divides by it"
  show Pr[S ~ process(K, n)](exists t in 0..n: sum[i = 1..t] X(i, S) >= x) <= exp(-x^2 / (2 * v))
proof
  have fix t in 1..n:
    have a.s. S ~ process(K, t - 1): a.s. z ~ K(t, S): |X(t, S[t := z])| <= c(t)  by size
    have a.s. S ~ process(K, t - 1): a.s. z ~ K(t, S): -c(t) <= X(t, S[t := z]) <= -c(t) + 2 * c(t)
  have sum[i = 1..n] (2 * c(i))^2 = 4 * v
  Pr[S ~ process(K, n)](exists t in 0..n: sum[i = 1..t] X(i, S) >= x)
    <= exp(-2 * x^2 / (sum[i = 1..n] (2 * c(i))^2))  by azuma_hoeffding
    = exp(-x^2 / (2 * v))
qed

section "Increments of small variance"

-- The variances are read off the whole sample, so `K(t, S)` must look only at the points before `t`.
theorem freedman "Freedman's inequality; Freedman 1975"
  given predictable(K), b >= 0, x >= 0, v > 0
  let V(t, S) = E[z ~ K(t, S)] X(t, S[t := z])^2
  given for all t in 1..n, S: finite V(t, S)
  given above: for all t in 1..n: a.s. S ~ process(K, t - 1): a.s. z ~ K(t, S): X(t, S[t := z]) <= b
  show Pr[S ~ process(K, n)](exists t in 0..n: sum[i = 1..t] X(i, S) >= x and sum[i = 1..t] V(i, S) <= v)
    <= exp(-x^2 / (2 * (v + b * x / 3)))
proof
  let a = x^2 / (2 * (v + b * x / 3))
  obtain s, w with s >= 0, s * b < 3, w = s^2 / (2 * (1 - s * b / 3)), w >= 0, s * x - w * v = a  by bernstein_rate
  let W(t, S) = if t <= n then V(t, S) else 0
  let Y(t, S) = s * X(t, S) - w * W(t, S)
  have predictable(W)
  have fix t in 1..n:
    have same: for all S, z: W(t, S[t := z]) = W(t, S)                 by predictable_now(M := W, k := t)
    have a.s. S ~ process(K, t - 1): a.s. z ~ K(t, S): X(t, S[t := z]) <= b  by above
    fix S ~ process(K, t - 1):
      E[z ~ K(t, S)] exp(Y(t, S[t := z])) = E[z ~ K(t, S)] exp(s * X(t, S[t := z]) - w * V(t, S))  by same
        <= 1                                                           by bernstein_factor(f := z -> X(t, S[t := z]))
  have far: fix S with exists t in 0..n: sum[i = 1..t] X(i, S) >= x and sum[i = 1..t] V(i, S) <= v:
    obtain t with t in 0..n, sum[i = 1..t] X(i, S) >= x, sum[i = 1..t] V(i, S) <= v
    sum[i = 1..t] Y(i, S) = s * sum[i = 1..t] X(i, S) - w * sum[i = 1..t] V(i, S)
      >= a
    have exists u in 0..n: sum[i = 1..u] Y(i, S) >= a
  Pr[S ~ process(K, n)](exists t in 0..n: sum[i = 1..t] X(i, S) >= x and sum[i = 1..t] V(i, S) <= v)
    <= Pr[S ~ process(K, n)](exists t in 0..n: sum[i = 1..t] Y(i, S) >= a)  by Pr_mono, far
    <= exp(-a)                                                         by chernoff_time_uniform(Y := Y, a := a)
qed
