chapter "Ville's inequality"

use foundations

-- A bound that holds at all times is stated up to a horizon `n`, on which nothing in it depends.

setting a_supermartingale
  given K : (nat, sample Z) -> dist Z, n : nat, M : (nat, sample Z) -> [0, inf)

use a_supermartingale

lemma supermartingale_later
  given supermartingale(M, K, n), k : real
  show for all t in nat, S, z with t < k: M(t, S[k := z]) = M(t, S)
proof
  have reads_first(M(0), 0) and adapted(M)                             by supermartingale
  fix t, S, z
  case t = 0:
    have M(0, S[k := z]) = M(0, S)                                     by unread_point
  case t >= 1:
    conclude by adapted_later
qed

lemma supermartingale_step
  given supermartingale(M, K, n), t : nat, t + 1 <= n
  show a.s. S ~ process(K, t): E[z ~ K(t + 1, S)] M(t + 1, S[t + 1 := z]) <= M(t, S)  by supermartingale

lemma supermartingale_shorter
  given supermartingale(M, K, n + 1)
  show supermartingale(M, K, n)                                        by supermartingale

lemma supermartingale_mean "The mean of a supermartingale does not grow"
  given supermartingale(M, K, n), for all S: M(0, S) <= m
  given t in 0..n
  show E[S ~ process(K, n)] M(t, S) <= m
proof
  induction n, generalising t
  case 0:
    have t = 0 and M(0, pad) <= m
    conclude by process_zero
  case n + 1:
    have supermartingale(M, K, n)                                      by supermartingale_shorter
    case t = n + 1:
      have earlier: E[S ~ process(K, n)] M(n, S) <= m                  by hypothesis(t := n)
      have a.s. S ~ process(K, n): E[z ~ K(n + 1, S)] M(t, S[n + 1 := z]) <= M(n, S)
        by supermartingale_step
      E[S ~ process(K, n + 1)] M(t, S) <= E[S ~ process(K, n)] M(n, S)  by process_succ_le
        <= m
    case t <= n:
      have earlier: E[S ~ process(K, n)] M(t, S) <= m                  by hypothesis
      have same: for all S, z: M(t, S[n + 1 := z]) = M(t, S)           by supermartingale_later
      have a.s. S ~ process(K, n): E[z ~ K(n + 1, S)] M(t, S[n + 1 := z]) <= M(t, S)  by same
      E[S ~ process(K, n + 1)] M(t, S) <= E[S ~ process(K, n)] M(t, S)  by process_succ_le
        <= m
qed

-- Stop the process when it first reaches `a`, and hold it there.
lemma stopped_mean
  given supermartingale(M, K, n), (for all S: M(0, S) <= m), a > 0
  let stopped(k, S) = if exists t in 0..k: M(t, S) >= a then a else M(k, S)
  show E[S ~ process(K, n)] stopped(n, S) <= m
proof
  induction n
  case 0:
    have stopped(0, pad) <= M(0, pad)
      case exists t in 0..0: M(t, pad) >= a:
        obtain t with t in 0..0, M(t, pad) >= a
      case otherwise:
    conclude by process_zero
  case n + 1:
    have supermartingale(M, K, n)                                      by supermartingale_shorter
    have earlier: E[S ~ process(K, n)] stopped(n, S) <= m              by hypothesis
    have same: for all t in nat, S, z with t < n + 1: M(t, S[n + 1 := z]) = M(t, S)  by supermartingale_later
    have a.s. S ~ process(K, n): E[z ~ K(n + 1, S)] M(n + 1, S[n + 1 := z]) <= M(n, S)
      by supermartingale_step
    have each: fix S ~ process(K, n):
      have E[z ~ K(n + 1, S)] stopped(n + 1, S[n + 1 := z]) <= stopped(n, S)
        case exists t in 0..n: M(t, S) >= a:
          obtain t with t in 0..n, M(t, S) >= a
          have held: fix z:
            have M(t, S[n + 1 := z]) >= a                              by same
            have exists u in 0..n + 1: M(u, S[n + 1 := z]) >= a
            have stopped(n + 1, S[n + 1 := z]) = a
          E[z ~ K(n + 1, S)] stopped(n + 1, S[n + 1 := z]) = a         by held
        case otherwise:
          have below: for all z: stopped(n + 1, S[n + 1 := z]) <= M(n + 1, S[n + 1 := z])
            fix z
            case exists u in 0..n + 1: M(u, S[n + 1 := z]) >= a:
              obtain u with u in 0..n + 1, M(u, S[n + 1 := z]) >= a
              have u <= n => M(u, S) < a
              have u = n + 1                                           by same(u, S, z)
            case otherwise:
          E[z ~ K(n + 1, S)] stopped(n + 1, S[n + 1 := z]) <= E[z ~ K(n + 1, S)] M(n + 1, S[n + 1 := z])  by below
            <= M(n, S)
    E[S ~ process(K, n + 1)] stopped(n + 1, S) <= E[S ~ process(K, n)] stopped(n, S)  by process_succ_le, each
      <= m
qed

theorem ville "Ville's inequality, for a non-negative supermartingale; Ville 1939"
  given supermartingale(M, K, n), (for all S: M(0, S) <= m), a > 0
  show Pr[S ~ process(K, n)](exists t in 0..n: M(t, S) >= a) <= m / a
proof
  let stopped(S) = if exists t in 0..n: M(t, S) >= a then a else M(n, S)
  have small: E[S ~ process(K, n)] stopped(S) <= m                     by stopped_mean
  a * Pr[S ~ process(K, n)](exists t in 0..n: M(t, S) >= a) <= E[S ~ process(K, n)] stopped(S)  by pointwise
    <= m
qed

theorem ville_confidence "Ville's inequality, at a given confidence"
  given supermartingale(M, K, n), (for all S: M(0, S) <= 1), delta > 0
  show with probability 1 - delta over S ~ process(K, n): for all t in 0..n: M(t, S) < 1 / delta
proof
  have Pr[S ~ process(K, n)](exists t in 0..n: M(t, S) >= 1 / delta) <= delta  by ville
  conclude by whp_of_tail
qed

section "Exponential supermartingales"

setting increments
  given K : (nat, sample Z) -> dist Z, n : nat, Y : (nat, sample Z) -> real, adapted(Y)
  given small: for all t in 1..n: a.s. S ~ process(K, t - 1): E[z ~ K(t, S)] exp(Y(t, S[t := z])) <= 1

use increments

lemma exp_supermartingale "Increments whose exponentials have means of at most 1, given the past"
  show supermartingale((t, S) -> exp(sum[i = 1..t] Y(i, S)), K, n)
proof
  let M(t, S) = exp(sum[i = 1..t] Y(i, S))
  have reads_first(M(0), 0)
  have adapted(M)
  have fix t in nat with t + 1 <= n:
    have same: for all i in nat, S, z with 1 <= i < t + 1: Y(i, S[t + 1 := z]) = Y(i, S)  by adapted_later
    have split: fix S, z:
      have sum[i = 1..t] Y(i, S[t + 1 := z]) = sum[i = 1..t] Y(i, S)   by same
      have M(t + 1, S[t + 1 := z]) = M(t, S) * exp(Y(t + 1, S[t + 1 := z]))  by sum_succ(f := i -> Y(i, S[t + 1 := z]), n := t)
    have t + 1 - 1 = t
    have a.s. S ~ process(K, t + 1 - 1): E[z ~ K(t + 1, S)] exp(Y(t + 1, S[t + 1 := z])) <= 1  by small(t + 1)
    have a.s. S ~ process(K, t): E[z ~ K(t + 1, S)] exp(Y(t + 1, S[t + 1 := z])) <= 1
    fix S ~ process(K, t):
      E[z ~ K(t + 1, S)] M(t + 1, S[t + 1 := z]) = M(t, S) * E[z ~ K(t + 1, S)] exp(Y(t + 1, S[t + 1 := z]))  by split
        <= M(t, S)
  conclude by supermartingale
qed

theorem chernoff_time_uniform "Chernoff's bound, at all times at once"
  given a : real
  show Pr[S ~ process(K, n)](exists t in 0..n: sum[i = 1..t] Y(i, S) >= a) <= exp(-a)
proof
  let M(t, S) = exp(sum[i = 1..t] Y(i, S))
  have supermartingale(M, K, n)                                        by exp_supermartingale
  Pr[S ~ process(K, n)](exists t in 0..n: sum[i = 1..t] Y(i, S) >= a)
    <= Pr[S ~ process(K, n)](exists t in 0..n: M(t, S) >= exp(a))      by Pr_mono
    <= 1 / exp(a)                                                      by ville
    = exp(-a)
qed

theorem ville_sum "The same, at a given confidence"
  given delta > 0
  show with probability 1 - delta over S ~ process(K, n): for all t in 0..n: sum[i = 1..t] Y(i, S) <= log(1 / delta)
proof
  Pr[S ~ process(K, n)](exists t in 0..n: sum[i = 1..t] Y(i, S) >= log(1 / delta))
    <= exp(-log(1 / delta))                                            by chernoff_time_uniform
    = delta
  conclude by whp_of_tail
qed

theorem ville_iid "The same, for independent draws from one law" in none
  given D : dist Z, n : nat, y : Z -> real, E[z ~ D] exp(y(z)) <= 1, delta > 0
  show with probability 1 - delta over S ~ D^n: for all t in 0..n: sum[i = 1..t] y(S(i)) <= log(1 / delta)
proof
  have for all t, S, z: y(S[t := z](t)) = y(z)
  conclude by iid, ville_sum
qed

lemma as_all_up_to "Finitely many sure events hold together" in none
  given L : dist X, n : nat, A : (real, X) -> prop, for all t in 0..n: a.s. x ~ L: A(t, x)
  show a.s. x ~ L: for all t in 0..n: A(t, x)
proof
  induction n
  case 0:
    have a.s. x ~ L: A(0, x)
  case n + 1:
    have earlier: a.s. x ~ L: for all t in 0..n: A(t, x)               by hypothesis
    have last: a.s. x ~ L: A(n + 1, x)
    on earlier, last, fix t:
      conclude by cases(t <= n)
qed
