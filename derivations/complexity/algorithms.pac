chapter "Bounds for an algorithm: information, stability and regret"

use unbounded, mcdiarmid, gibbs_posterior

section "Mutual information"

lemma information_linear in none
  given L : dist X, A : X -> dist H, P : dist H, W : (X, H) -> real, finite E[S ~ L] KL(A(S), P)
  given moment: for all h: E[S ~ L] exp(W(S, h)) <= M
  given a.s. S ~ L: W(S) integrable under A(S) or for all h: W(S, h) >= 0
  show a.s. S ~ L: E[h ~ A(S)] W(S, h) <= KL(A(S), P) + log(M) - 1 + (E[h ~ P] exp(W(S, h))) / M
proof
  obtain h0 with 0 < E[S ~ L] exp(W(S, h0)) <= M
  have a.s. S ~ L: finite E[h ~ P] exp(W(S, h))                        by tonelli_inner
  fix S ~ L:
    have W(S) integrable under A(S) or exists b: a.s. h ~ A(S): W(S, h) >= b
      case for all h: W(S, h) >= 0:
        have exists b: a.s. h ~ A(S): W(S, h) >= b
      case otherwise:
    E[h ~ A(S)] W(S, h) <= KL(A(S), P) + log(E[h ~ P] exp(W(S, h)))    by change_of_measure
      <= KL(A(S), P) + log(M) - 1 + (E[h ~ P] exp(W(S, h))) / M
qed

lemma information_bound "Donsker and Varadhan's inequality, on average over the sample" in none
  given L : dist X, A : X -> dist H, P : dist H, W : (X, H) -> real, finite E[S ~ L] KL(A(S), P)
  given moment: for all h: E[S ~ L] exp(W(S, h)) <= M
  given finite E[S ~ L] E[h ~ A(S)] W(S, h) or for all S, h: W(S, h) >= 0
  show E[S ~ L] E[h ~ A(S)] W(S, h) <= E[S ~ L] KL(A(S), P) + log(M)
proof
  let z(S) = E[h ~ P] exp(W(S, h))
  obtain h0 with 0 < E[S ~ L] exp(W(S, h0)) <= M
  have small: E[S ~ L] z(S) = E[h ~ P] E[S ~ L] exp(W(S, h))           by tonelli
    <= M                                                               by moment
  have a.s. S ~ L: W(S) integrable under A(S) or for all h: W(S, h) >= 0
    case for all S, h: W(S, h) >= 0:
      fix S ~ L
      have for all h: W(S, h) >= 0
    case otherwise:
      have a.s. S ~ L: W(S) integrable under A(S)
      fix S ~ L
  have each: a.s. S ~ L: E[h ~ A(S)] W(S, h) <= KL(A(S), P) + log(M) - 1 + z(S) / M  by information_linear
  have finite E[S ~ L] E[h ~ A(S)] W(S, h)
    case for all S, h: W(S, h) >= 0:
      conclude by sandwich(g := S -> 0, h := S -> KL(A(S), P) + log(M) - 1 + z(S) / M), each
    case otherwise:
  E[S ~ L] E[h ~ A(S)] W(S, h) <= E[S ~ L] KL(A(S), P) + log(M) - 1 + (E[S ~ L] z(S)) / M  by each
    <= E[S ~ L] KL(A(S), P) + log(M)                                   by small
qed

-- `bind(D^n, A)` is the law of the algorithm's output, so `I` is the mutual information of sample and output.
theorem xu_raginsky "The bound by mutual information; Xu and Raginsky 2017" in none
  given D : dist Z, loss : (H, Z) -> real, A : sample Z -> dist H, n : nat, n >= 1, sigma : real
  let R(h) = E[z ~ D] loss(h, z)
  let gap(S, h) = R(h) - (sum[i = 1..n] loss(h, S(i))) / n
  let I = E[S ~ D^n] KL(A(S), bind(D^n, A))
  given for all h: finite R(h)
  given light: for all h, s: E[z ~ D] exp(s * (R(h) - loss(h, z))) <= exp(s^2 * sigma^2 / 2)
  given finite I
  show |E[S ~ D^n] E[h ~ A(S)] gap(S, h)| <= sqrt(2 * sigma^2 * I / n)
proof
  let P = bind(D^n, A)
  let v = sigma^2 / (2 * n)
  have moment: fix t, h:
    let s = t / n
    have small: E[z ~ D] exp(s * (R(h) - loss(h, z))) <= exp(s^2 * sigma^2 / 2)  by light(h, s)
    have same: for all S: t * gap(S, h) = sum[i = 1..n] (s * (R(h) - loss(h, S(i))))
    have E[S ~ D^n] exp(sum[i = 1..n] (s * (R(h) - loss(h, S(i))))) = (E[z ~ D] exp(s * (R(h) - loss(h, z))))^n
        by E_of_exp_sum, prod_const
      <= exp(n * (s^2 * sigma^2 / 2))                                  by pow_le_exp, small
      = exp(t^2 * v)
    have E[S ~ D^n] exp(t * gap(S, h)) <= exp(t^2 * v)                 by E_congr, same
  have fix h:
    have E[S ~ D^n] exp(1 * gap(S, h)) <= exp(1^2 * v)                 by moment(1, h)
    have E[S ~ D^n] exp(-1 * gap(S, h)) <= exp((-1)^2 * v)             by moment(-1, h)
    have both: for all S: exp(|gap(S, h)|) <= exp(1 * gap(S, h)) + exp(-1 * gap(S, h))
    have finite E[S ~ D^n] exp(|gap(S, h)|)                            by dominated(g := S -> exp(1 * gap(S, h)) + exp(-1 * gap(S, h))), both
    E[S ~ D^n] exp(|gap(S, h)|) <= E[S ~ D^n] (exp(1 * gap(S, h)) + exp(-1 * gap(S, h)))  by E_mono, both
      = E[S ~ D^n] exp(1 * gap(S, h)) + E[S ~ D^n] exp(-1 * gap(S, h))
      <= 2 * exp(v)
  have finite E[S ~ D^n] E[h ~ A(S)] |gap(S, h)|                       by information_bound
  have finite E[S ~ D^n] E[h ~ A(S)] gap(S, h)                         by dominated, E_abs
  let G = E[S ~ D^n] E[h ~ A(S)] gap(S, h)
  have linear: fix t:
    have for all h: E[S ~ D^n] exp(t * gap(S, h)) <= exp(t^2 * v)      by moment(t)
    have inside: fix S ~ D^n:
      have E[h ~ A(S)] (t * gap(S, h)) = t * E[h ~ A(S)] gap(S, h)
    have finite E[S ~ D^n] E[h ~ A(S)] (t * gap(S, h))                 by dominated(g := S -> t * E[h ~ A(S)] gap(S, h)), inside
    t * G = E[S ~ D^n] E[h ~ A(S)] (t * gap(S, h))                     by inside
      <= I + log(exp(t^2 * v))                                         by information_bound
      = I + t^2 * v
  have I >= 0 and v >= 0
  have fix t > 0:
    have |G| <= I / t + v * t                                          by linear(t), linear(-t)
  have |G| <= sqrt(4 * I * v)                                          by best_tradeoff
qed

section "Stability"

-- `without(i, S)` is the algorithm's output on the sample less its point at `i`.
theorem stability "The bound for uniformly stable algorithms; Bousquet and Elisseeff 2002, Theorem 12" in none
  given D : dist Z, M > 0, loss : (H, Z) -> [0, M], n : nat, n >= 1, 0 < delta <= 1
  given A : sample Z -> H, without : (nat, sample Z) -> H, beta >= 0
  given blind: for all i in 1..n, S, w: without(i, S[i := w]) = without(i, S)
  given stable: for all i in 1..n, S, z: |loss(A(S), z) - loss(without(i, S), z)| <= beta
  let R(S) = E[z ~ D] loss(A(S), z)
  let r(S) = (sum[i = 1..n] loss(A(S), S(i))) / n
  show with probability 1 - delta over S ~ D^n: R(S) <= r(S) + 2 * beta + (4 * n * beta + M) * sqrt(log(1 / delta) / (2 * n))
proof
  have replaced: fix i in 1..n, S, w, z:
    have |loss(A(S[i := w]), z) - loss(A(S), z)| <= 2 * beta           by stable(i, S, z), stable(i, S[i := w], z), blind(i, S, w)
  have each: fix i in 1..n:
    have near: for all S, z: loss(A(S), z) <= loss(A(S[i := z]), z) + 2 * beta  by replaced
    E[S ~ D^n] R(S) <= E[S ~ D^n] E[z ~ D] loss(A(S[i := z]), z) + 2 * beta  by near
      = E[S ~ D^n] loss(A(S), S(i)) + 2 * beta                         by E_of_exchanged
  have n * E[S ~ D^n] R(S) <= sum[i = 1..n] (E[S ~ D^n] loss(A(S), S(i)) + 2 * beta)  by each
    = E[S ~ D^n] sum[i = 1..n] loss(A(S), S(i)) + 2 * n * beta
  have mean: E[S ~ D^n] (R(S) - r(S)) <= 2 * beta
  have fix S, k in 1..n, w:
    let T = S[k := w]
    have |R(T) - R(S)| <= 2 * beta                                     by E_close, replaced
    have for all i in 1..n with i != k: |loss(A(T), T(i)) - loss(A(S), S(i))| <= 2 * beta  by replaced
    have |sum[i = 1..n] loss(A(T), T(i)) - sum[i = 1..n] loss(A(S), S(i))| <= 2 * n * beta + M
      by sum_close_but_one
    have |r(T) - r(S)| <= 2 * beta + M / n
    have |(R(T) - r(T)) - (R(S) - r(S))| <= (4 * n * beta + M) / n
  on mcdiarmid_confidence(F := S -> R(S) - r(S), b := 4 * n * beta + M):
    conclude by mean
qed

section "Exponential weights"

setting experts
  given P : dist H, loss : (nat, H) -> [0, 1], eta > 0, T : nat
  let total(t, h) = sum[i = 1..t] loss(i, h)
  let Z(t) = E[h ~ P] exp(-eta * total(t, h))
  let weights(t) = tilt(P, h -> exp(-eta * total(t - 1, h)) / Z(t - 1))

use experts

lemma hedge_round
  given t : nat, t >= 1
  show log(Z(t)) <= log(Z(t - 1)) - eta * E[h ~ weights(t)] loss(t, h) + eta^2 / 8
proof
  have for all k in nat, h: 0 <= total(k, h)
  have finite Z(t) and finite Z(t - 1)                                 by integrable_bounded
  have last: for all h: exp(-eta * total(t - 1, h)) * exp(-eta * loss(t, h)) = exp(-eta * total(t, h))
    by sum_succ(n := t - 1)
  have E[h ~ weights(t)] exp(-eta * loss(t, h)) = (E[h ~ P] (exp(-eta * total(t - 1, h)) * exp(-eta * loss(t, h)))) / Z(t - 1)
      by gibbs_mean
    = Z(t) / Z(t - 1)                                                  by last
  have E[h ~ weights(t)] exp(-eta * loss(t, h)) <= exp(-eta * E[h ~ weights(t)] loss(t, h) + eta^2 / 8)
    by hoeffding_mgf
qed

-- For `N` experts, a uniform `P` and a `Q` on the best of them, the divergence is `log(N)`.
theorem hedge "The regret of exponential weights; Freund and Schapire 1997; Cesa-Bianchi and Lugosi 2006, Theorem 2.2"
  given Q : dist H, finite KL(Q, P)
  show sum[t = 1..T] E[h ~ weights(t)] loss(t, h) <= E[h ~ Q] total(T, h) + KL(Q, P) / eta + eta * T / 8
proof
  have potential: eta * sum[t = 1..T] E[h ~ weights(t)] loss(t, h) <= -log(Z(T)) + eta^2 * T / 8
    induction T
    case 0:
      have Z(0) = 1                                                    by sum_empty
      conclude by sum_empty
    case T + 1:
      have Z(T + 1 - 1) = Z(T)
      conclude by hypothesis, hedge_round(t := T + 1), sum_succ(n := T, f := t -> E[h ~ weights(t)] loss(t, h))
  have -eta * E[h ~ Q] total(T, h) = E[h ~ Q] (-eta * total(T, h))
    <= KL(Q, P) + log(Z(T))                                            by change_of_measure
qed
