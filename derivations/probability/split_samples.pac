chapter "A sample in two parts"

use foundations

-- `followed(U, m, T, k)` is the first `m` points of `U`, and then the first `k` of `T`.
define followed(U : sample Z, m, T : sample Z, k) = i -> if i in m + 1..m + k then T(i - m) else U(i)

setting two_parts
  given D : dist Z, m, k : nat

use two_parts

theorem iid_split "The two parts of a sample are independent samples"
  given F : sample Z -> real, B : real, for all S: |F(S)| <= B
  show E[S ~ D^(m + k)] F(S) = E[U ~ D^m] E[T ~ D^k] F(followed(U, m, T, k))
proof
  induction k, generalising F
  case 0:
    have none: for all U, T: followed(U, m, T, 0) = U                  by followed
    have m + 0 = m
    E[S ~ D^(m + 0)] F(S) = E[U ~ D^m] F(U)
      = E[U ~ D^m] E[T ~ D^0] F(followed(U, m, T, 0))                  by none
  case k + 1:
    let G(S) = E[z ~ D] F(S[m + k + 1 := z])
    have longer: for all (U : sample Z), T, z: followed(U, m, T[k + 1 := z], k + 1) = followed(U, m, T, k)[m + k + 1 := z]
      fix U, T, z
      have for all i: followed(U, m, T[k + 1 := z], k + 1, i) = followed(U, m, T, k)[m + k + 1 := z](i)
        fix i
        case i = m + k + 1:
          have int(m + k + 1)
          conclude by followed
        case i in m + 1..m + k:
          conclude by followed
        case otherwise:
          have not i in m + 1..m + (k + 1)
          conclude by followed
    have for all S: |G(S)| <= B
    have each: fix U:
      have same: fix T, z:
        have F(followed(U, m, T[k + 1 := z], k + 1)) = F(followed(U, m, T, k)[m + k + 1 := z])  by longer(U, T, z)
      E[T ~ D^(k + 1)] F(followed(U, m, T, k + 1)) = E[T ~ D^k] E[z ~ D] F(followed(U, m, T[k + 1 := z], k + 1))  by iid_succ
        = E[T ~ D^k] G(followed(U, m, T, k))                           by same
    E[S ~ D^(m + (k + 1))] F(S) = E[S ~ D^(m + k + 1)] F(S)
      = E[S ~ D^(m + k)] G(S)                                          by iid_succ
      = E[U ~ D^m] E[T ~ D^k] G(followed(U, m, T, k))                  by hypothesis(F := G)
      = E[U ~ D^m] E[T ~ D^(k + 1)] F(followed(U, m, T, k + 1))        by each
qed

-- `A(U, T)` is an event about a fresh sample `T`, for what was chosen on `U`.
setting a_choice in two_parts
  given A : (sample Z, sample Z) -> prop, n : real, p : real, n = m + k
  given fresh: for all U: with probability p over T ~ D^k: A(U, T)
  given reads_first(A, m), for all U: reads_first(A(U), k)

use a_choice

lemma event_of_parts
  given U, V, T, W : sample Z, (for all i in 1..m: V(i) = U(i)), for all i in 1..k: W(i) = T(i)
  show A(V, W) = A(U, T)
proof
  have reads_first(X -> A(X, W), m)
  have first: for all X, Y with (for all i in 1..m: X(i) = Y(i)): A(X, W) = A(Y, W)  by reads_first
  have reads_first(A(U), k)
  have later: for all X, Y with (for all i in 1..k: X(i) = Y(i)): A(U, X) = A(U, Y)  by reads_first
  have A(V, W) = A(U, W)                                               by first(V, U)
  have A(U, W) = A(U, T)                                               by later(W, T)
qed

theorem held_out "What holds of a fresh sample holds of the later points, for a choice made on the first"
  show with probability p over S ~ D^n: A(S, i -> S(i + m))
proof
  let good(S) = A(S, i -> S(i + m))
  have same: fix U, T:
    let S = followed(U, m, T, k)
    have (for all i in 1..m: S(i) = U(i)) and for all i in 1..k: S(i + m) = T(i)  by followed
    have good(S) = A(U, T)                                             by event_of_parts
  have each: for all U: p <= Pr[T ~ D^k](A(U, T))                      by fresh, with_probability
  p <= E[U ~ D^m] Pr[T ~ D^k](A(U, T))                                 by each
    = E[U ~ D^m] Pr[T ~ D^k](good(followed(U, m, T, k)))               by same
    = Pr[S ~ D^(m + k)](good(S))                                       by iid_split
    = Pr[S ~ D^n](good(S))
  conclude by with_probability
qed

theorem held_out_first "The same for the first points, and a choice made on the later ones"
  show with probability p over S ~ D^n: A(i -> S(i + k), S)
proof
  let good(S) = A(i -> S(i + k), S)
  have same: fix T, U:
    let S = followed(T, k, U, m)
    have (for all i in 1..k: S(i) = T(i)) and for all i in 1..m: S(i + k) = U(i)  by followed
    have good(S) = A(U, T)                                             by event_of_parts
  have each: for all U: p <= Pr[T ~ D^k](A(U, T))                      by fresh, with_probability
  p <= E[U ~ D^m] Pr[T ~ D^k](A(U, T))                                 by each
    = E[T ~ D^k] Pr[U ~ D^m](A(U, T))                                  by fubini
    = E[T ~ D^k] Pr[U ~ D^m](good(followed(T, k, U, m)))               by same
    = Pr[S ~ D^(k + m)](good(S))                                       by iid_split
    = Pr[S ~ D^n](good(S))
  conclude by with_probability
qed
