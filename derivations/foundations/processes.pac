chapter "Processes"

use independence

-- In `process(K, n)` the point at time `t` is drawn from `K(t, S)`, given the points before it. A mean under
-- `K(t, S)` is therefore a mean given the past.

define reads_first(F : sample Z -> Y, m) = for all S, T with (for all i in 1..m: S(i) = T(i)): F(S) = F(T)
define adapted(M : (real, sample Z) -> Y) = for all t in nat with t >= 1: reads_first(M(t), t)
define predictable(M : (real, sample Z) -> Y) = for all t in nat with t >= 1: reads_first(M(t), t - 1)
define past(S : sample Z, m) = i -> if i in 1..m then S(i) else pad(i)
define independent(D : real -> dist Z, n) = process((t, S) -> D(t), n)

define supermartingale(M, K : (real, sample Z) -> dist Z, n) = reads_first(M(0), 0) and adapted(M)
  and for all t in nat with t + 1 <= n: a.s. S ~ process(K, t): E[z ~ K(t + 1, S)] M(t + 1, S[t + 1 := z]) <= M(t, S)

section "The past"

lemma unread_point
  given F : sample Z -> Y, reads_first(F, m), m < k, S : sample Z, z : Z
  show F(S[k := z]) = F(S)
proof
  have agree: for all S, T with (for all i in 1..m: S(i) = T(i)): F(S) = F(T)  by reads_first
  conclude by agree(S[k := z], S)
qed

lemma adapted_later "An adapted process does not see a later point"
  given M : (real, sample Z) -> Y, adapted(M), k : real
  show for all t in nat, S, z with 1 <= t < k: M(t, S[k := z]) = M(t, S)
proof
  fix t, S, z
  have reads_first(M(t), t)
  conclude by unread_point
qed

lemma predictable_now "A predictable one does not see the present point"
  given M : (real, sample Z) -> Y, predictable(M), k : real
  show for all t in nat, S, z with 1 <= t <= k: M(t, S[k := z]) = M(t, S)
proof
  fix t, S, z
  have reads_first(M(t), t - 1)
  conclude by unread_point
qed

section "The last point"

setting a_process
  given K : (real, sample Z) -> dist Z, n : nat, F : sample Z -> real

use a_process

lemma process_zero
  show E[S ~ process(K, 0)] F(S) = F(pad)
proof
  have process(K, 0) = point(pad)                                      by process_rec
  have E[S ~ point(pad)] F(S) = F(pad)                                 by E_point
qed

lemma process_succ "The tower rule for a process"
  given finite E[S ~ process(K, n)] E[z ~ K(n + 1, S)] |F(S[n + 1 := z])|
  show E[S ~ process(K, n + 1)] F(S) = E[S ~ process(K, n)] E[z ~ K(n + 1, S)] F(S[n + 1 := z])
proof
  let longer = bind(process(K, n), S -> bind(K(n + 1, S), z -> point(S[n + 1 := z])))
  have law: process(K, n + 1) = longer                                 by process_rec
  have E[S ~ longer] F(S) = E[S ~ process(K, n)] E[z ~ K(n + 1, S)] F(S[n + 1 := z])
    by pair_E
qed

lemma process_succ_le
  given g : sample Z -> real, g integrable under process(K, n), for all S: F(S) >= 0
  given each: a.s. S ~ process(K, n): E[z ~ K(n + 1, S)] F(S[n + 1 := z]) <= g(S)
  show E[S ~ process(K, n + 1)] F(S) <= E[S ~ process(K, n)] g(S)
proof
  have size: fix S ~ process(K, n):
    E[z ~ K(n + 1, S)] |F(S[n + 1 := z])| = E[z ~ K(n + 1, S)] F(S[n + 1 := z]) <= g(S)
  have finite E[S ~ process(K, n)] E[z ~ K(n + 1, S)] |F(S[n + 1 := z])|  by dominated, size
  E[S ~ process(K, n + 1)] F(S) = E[S ~ process(K, n)] E[z ~ K(n + 1, S)] F(S[n + 1 := z])  by process_succ
    <= E[S ~ process(K, n)] g(S)                                       by each
qed
