chapter "PAC-Bayes bounds for martingales"

use martingale_bounds, comparators

section "Mixtures of supermartingales"

setting supermartingales
  given K : (nat, sample Z) -> dist Z, n : nat, P : dist H, M : (H, nat, sample Z) -> [0, inf)
  given each: for all h: supermartingale(M(h), K, n)
  given start: for all h, S: M(h, 0, S) <= 1

use supermartingales

lemma mixture_finite
  given t in 0..n, k in t..n
  show a.s. S ~ process(K, k): finite E[h ~ P] M(h, t, S)
proof
  have fix h:
    have supermartingale(M(h), K, n)                                   by each
    have supermartingale(M(h), K, k)                                   by supermartingale
    have E[S ~ process(K, k)] M(h, t, S) <= 1                          by supermartingale_mean
  conclude by tonelli_inner
qed

-- On a null set the mixture may diverge. There it is given the value 0.
lemma mixture_supermartingale "A mixture of supermartingales is one"
  let W(t, S) = if (h -> M(h, t, S)) integrable under P then E[h ~ P] M(h, t, S) else 0
  show supermartingale(W, K, n)
proof
  have (for all h: reads_first(M(h, 0), 0)) and for all h: adapted(M(h))  by each, supermartingale
  have reads_first(W(0), 0) and adapted(W)
  have fix t in nat with t + 1 <= n:
    let next(h, S, z) = M(h, t + 1, S[t + 1 := z])
    have for all h: a.s. S ~ process(K, t): E[z ~ K(t + 1, S)] next(h, S, z) <= M(h, t, S)
      fix h
      conclude by supermartingale_step
    have a.s. S ~ process(K, t): a.s. h ~ P: E[z ~ K(t + 1, S)] next(h, S, z) <= M(h, t, S)  by as_swap
    have a.s. S ~ process(K, t): finite E[h ~ P] M(h, t, S)            by mixture_finite
    fix S ~ process(K, t):
      have finite E[h ~ P] E[z ~ K(t + 1, S)] next(h, S, z)            by dominated
      have swap: E[h ~ P] E[z ~ K(t + 1, S)] next(h, S, z) = E[z ~ K(t + 1, S)] E[h ~ P] next(h, S, z)  by tonelli
      have same: a.s. z ~ K(t + 1, S): W(t + 1, S[t + 1 := z]) = E[h ~ P] next(h, S, z)
      E[z ~ K(t + 1, S)] W(t + 1, S[t + 1 := z]) = E[z ~ K(t + 1, S)] E[h ~ P] next(h, S, z)  by E_congr, same
        = E[h ~ P] E[z ~ K(t + 1, S)] next(h, S, z)                    by swap
        <= E[h ~ P] M(h, t, S)
        = W(t, S)
  conclude by supermartingale
qed

lemma mixture_small
  given delta > 0
  show with probability 1 - delta over S ~ process(K, n), for all t in 0..n: E[h ~ P] M(h, t, S) <= 1 / delta
proof
  let W(t, S) = if (h -> M(h, t, S)) integrable under P then E[h ~ P] M(h, t, S) else 0
  have supermartingale(W, K, n)                                        by mixture_supermartingale
  have for all t in nat, S: W(t, S) >= 0
    fix t, S
    case (h -> M(h, t, S)) integrable under P:
      have E[h ~ P] M(h, t, S) >= 0
    case otherwise:
  have for all t in 0..n: a.s. S ~ process(K, n): finite E[h ~ P] M(h, t, S)  by mixture_finite
  have sure: a.s. S ~ process(K, n): for all t in 0..n: finite E[h ~ P] M(h, t, S)  by as_all_up_to
  have good: with probability 1 - delta over S ~ process(K, n): for all t in 0..n: W(t, S) < 1 / delta  by ville_confidence
  on good, sure, fix t:
    conclude by good(t), sure(t)
qed

theorem pac_bayes_time_uniform "The bound for any family of non-negative supermartingales; Chugg, Wang and Ramdas 2023"
  given F : (H, nat, sample Z) -> real, delta > 0
  given below: for all h, t in 0..n, S: exp(F(h, t, S)) <= M(h, t, S)
  show with probability 1 - delta over S ~ process(K, n),
    for all t in 0..n, Q with finite KL(Q, P) and finite E[h ~ Q] F(h, t, S):
    E[h ~ Q] F(h, t, S) <= KL(Q, P) + log(1 / delta)
proof
  have good: with probability 1 - delta over S ~ process(K, n), for all t in 0..n: E[h ~ P] M(h, t, S) <= 1 / delta
    by mixture_small
  on good, fix t, Q:
    have E[h ~ P] M(h, t, S) <= 1 / delta                              by good
    have finite E[h ~ P] exp(F(h, t, S))                               by dominated, below
    have small: E[h ~ P] exp(F(h, t, S)) <= E[h ~ P] M(h, t, S)        by below
    E[h ~ Q] F(h, t, S) <= KL(Q, P) + log(E[h ~ P] exp(F(h, t, S)))    by change_of_measure
      <= KL(Q, P) + log(1 / delta)                                     by small
qed

theorem pac_bayes_increments "The same, for sums of increments" in none
  given K : (nat, sample Z) -> dist Z, n : nat, P : dist H, Y : (H, nat, sample Z) -> real, delta > 0
  given for all h: adapted(Y(h))
  given small: for all h, t in 1..n: a.s. S ~ process(K, t - 1): E[z ~ K(t, S)] exp(Y(h, t, S[t := z])) <= 1
  show with probability 1 - delta over S ~ process(K, n),
    for all t in 0..n, Q with finite KL(Q, P) and finite E[h ~ Q] sum[i = 1..t] Y(h, i, S):
    E[h ~ Q] sum[i = 1..t] Y(h, i, S) <= KL(Q, P) + log(1 / delta)
proof
  let F(h, t, S) = sum[i = 1..t] Y(h, i, S)
  have fix h:
    have for all t in 1..n: a.s. S ~ process(K, t - 1): E[z ~ K(t, S)] exp(Y(h, t, S[t := z])) <= 1  by small(h)
    have supermartingale((t, S) -> exp(F(h, t, S)), K, n)              by exp_supermartingale(Y := Y(h))
  conclude by pac_bayes_time_uniform
qed

section "Families of martingales"

-- Each hypothesis has a martingale `M(h, t, S)`, whose increments are at most `b` in size.
setting martingales
  given K : (nat, sample Z) -> dist Z, n : nat, P : dist H, X : (H, nat, sample Z) -> real, 0 < delta <= 1
  given for all h: adapted(X(h))
  given centred: for all h, t in 1..n: a.s. S ~ process(K, t - 1): E[z ~ K(t, S)] X(h, t, S[t := z]) = 0
  let M(h, t, S) = sum[i = 1..t] X(h, i, S)

setting bounded_martingales in martingales
  given predictable(K), b > 0
  given size: for all h, t in nat, S: |X(h, t, S)| <= b
  let W(h, t, S) = E[z ~ K(t, S)] X(h, t, S[t := z])^2
  let V(h, t, S) = sum[i = 1..t] W(h, i, S)

use bounded_martingales

lemma martingale_one_side
  given |s| * b <= 1
  show with probability 1 - delta over S ~ process(K, n), for all t in 0..n, Q with finite KL(Q, P):
    s * E[h ~ Q] M(h, t, S) <= (e - 2) * s^2 * E[h ~ Q] V(h, t, S) + KL(Q, P) + log(1 / delta)
proof
  let w = (e - 2) * s^2
  let Y(h, t, S) = s * X(h, t, S) - w * W(h, t, S)
  have fix h, t in 1..n:
    have predictable(W(h))
    have same: for all S, z: W(h, t, S[t := z]) = W(h, t, S)           by predictable_now(M := W(h), k := t)
    have a.s. S ~ process(K, t - 1): E[z ~ K(t, S)] X(h, t, S[t := z]) = 0  by centred
    fix S ~ process(K, t - 1):
      let f(z) = X(h, t, S[t := z])
      have fix z:
        have |f(z)| <= b                                               by size
        have exp(s * f(z)) <= 1 + s * f(z) + w * f(z)^2                by exp_le_quadratic
      E[z ~ K(t, S)] exp(Y(h, t, S[t := z])) = E[z ~ K(t, S)] exp(s * f(z) - w * W(h, t, S))  by same
        <= 1                                                           by quadratic_factor
  on pac_bayes_increments(Y := Y), fix t, Q:
    have total: for all h: sum[i = 1..t] Y(h, i, S) = s * M(h, t, S) - w * V(h, t, S)
    s * E[h ~ Q] M(h, t, S) - w * E[h ~ Q] V(h, t, S) = E[h ~ Q] sum[i = 1..t] Y(h, i, S)  by total
      <= KL(Q, P) + log(1 / delta)                                     by pac_bayes_increments
qed

-- The source has this at the horizon. It holds at all times at once for the same price.
theorem pac_bayes_martingale "PAC-Bayes-Bernstein for martingales; Seldin, Laviolette, Cesa-Bianchi, Shawe-Taylor and Auer 2012"
  given 0 < lambda <= 1 / b
  show with probability 1 - delta over S ~ process(K, n), for all t in 0..n, Q with finite KL(Q, P):
    |E[h ~ Q] M(h, t, S)| <= (KL(Q, P) + log(2 / delta)) / lambda + (e - 2) * lambda * E[h ~ Q] V(h, t, S)
proof
  let cost(t, S, Q) = (e - 2) * lambda^2 * E[h ~ Q] V(h, t, S) + KL(Q, P) + log(2 / delta)
  have log(1 / (delta / 2)) = log(2 / delta)
  have up: with probability 1 - delta / 2 over S ~ process(K, n), for all t in 0..n, Q with finite KL(Q, P):
    lambda * E[h ~ Q] M(h, t, S) <= cost(t, S, Q)                      by martingale_one_side
  have down: with probability 1 - delta / 2 over S ~ process(K, n), for all t in 0..n, Q with finite KL(Q, P):
    -lambda * E[h ~ Q] M(h, t, S) <= cost(t, S, Q)                     by martingale_one_side
  on up, down, fix t, Q:
    have lambda * E[h ~ Q] M(h, t, S) <= cost(t, S, Q)                 by up(t, Q)
    have -lambda * E[h ~ Q] M(h, t, S) <= cost(t, S, Q)                by down(t, Q)
    have lambda * |E[h ~ Q] M(h, t, S)| <= cost(t, S, Q)
qed
