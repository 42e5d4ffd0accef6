chapter "Priors that are learnt on part of the sample"

use kl_bounds, split_samples

-- The prior may depend on the first `m` points. The posterior may depend on all, and is judged on the others.
setting split_setting
  given D : dist Z, prior : sample Z -> dist H, loss : (H, Z) -> [0, 1]
  given m, n : nat, m < n, delta : real, 0 < delta, delta <= 1
  given reads_first(prior, m)
  let risk(Q) = E[h ~ Q] E[z ~ D] loss(h, z)
  let empirical(S, Q) = E[h ~ Q] ((sum[i = m + 1..n] loss(h, S(i))) / (n - m))

use split_setting

lemma maurer_later "Maurer's bound on the later points, for a prior and a loss that depend on the first" in none
  given D : dist Z, prior : sample Z -> dist H, loss : (sample Z, H, Z) -> [0, 1], m, n : nat, m < n, 0 < delta <= 1
  given reads_first(prior, m), reads_first(loss, m)
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, prior(S)):
    kl(E[h ~ Q] ((sum[i = m + 1..n] loss(S, h, S(i))) / (n - m)), E[h ~ Q] E[z ~ D] loss(S, h, z))
      <= (KL(Q, prior(S)) + log(2 * sqrt(n - m) / delta)) / (n - m)
proof
  let k = n - m
  let holds(q, p, Q, U) = kl_domain(q, p) and kl(q, p) <= (KL(Q, prior(U)) + log(2 * sqrt(k) / delta)) / k
  let A(U, T) = for all Q with finite KL(Q, prior(U)):
    holds(E[h ~ Q] ((sum[i = 1..k] loss(U, h, T(i))) / k), E[h ~ Q] E[z ~ D] loss(U, h, z), Q, U)
  have fresh: fix U:
    have with probability 1 - delta over T ~ D^k: A(U, T)              by maurer
  on held_out(A := A, k := k, p := 1 - delta), fix Q:
qed

theorem informed_prior "Maurer's bound, for a prior learnt on the first points; Ambroladze, Parrado-Hernández and Shawe-Taylor 2006"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, prior(S)):
    kl(empirical(S, Q), risk(Q)) <= (KL(Q, prior(S)) + log(2 * sqrt(n - m) / delta)) / (n - m)
  by maurer_later

theorem informed_prior_last "The same, for a prior learnt on the last points" in none
  given D : dist Z, prior : sample Z -> dist H, loss : (H, Z) -> [0, 1], k, n : nat, 1 <= k <= n, 0 < delta <= 1
  given later: for all S, T with (for all i in k + 1..n: S(i) = T(i)): prior(S) = prior(T)
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, prior(S)):
    kl(E[h ~ Q] ((sum[i = 1..k] loss(h, S(i))) / k), E[h ~ Q] E[z ~ D] loss(h, z))
      <= (KL(Q, prior(S)) + log(2 * sqrt(k) / delta)) / k
proof
  let P(U) = prior(i -> U(i - k))
  let holds(q, p, Q, U) = kl_domain(q, p) and kl(q, p) <= (KL(Q, P(U)) + log(2 * sqrt(k) / delta)) / k
  let A(U, T) = for all Q with finite KL(Q, P(U)):
    holds(E[h ~ Q] ((sum[i = 1..k] loss(h, T(i))) / k), E[h ~ Q] E[z ~ D] loss(h, z), Q, U)
  have fresh: fix U:
    have with probability 1 - delta over T ~ D^k: A(U, T)              by maurer
  have for all U, V with (for all i in 1..n - k: U(i) = V(i)): P(U) = P(V)
    fix U, V
    have fix i in k + 1..n:
      have U(i - k) = V(i - k)
    conclude by later(i -> U(i - k), i -> V(i - k))
  have reads_first(P, n - k)                                           by reads_first
  have good: with probability 1 - delta over S ~ D^n: A(i -> S(i + k), S)
    by held_out_first(m := n - k, p := 1 - delta), fresh
  on good:
    have P(i -> S(i + k)) = prior(S)                                   by later(i -> S(i - k + k), S)
    conclude by good
qed
