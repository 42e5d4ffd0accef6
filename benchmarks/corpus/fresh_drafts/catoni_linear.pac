theorem linear_bound "A PAC-Bayes bound that is linear in the divergence"
  given D : dist Z, P : dist H, n : nat, n >= 1, l : (H, Z) -> [0, 1], t > 0, 0 < delta < 1
  let gap(S, h) = E[z ~ D] l(h, z) - (sum[i = 1..n] l(h, S(i))) / n
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    E[h ~ Q] gap(S, h) <= (KL(Q, P) + log(1 / delta)) / t + t / (8 * n)
proof
  have for all h: E[S ~ D^n] exp(t * gap(S, h)) <= exp(t^2 / (8 * n))
  E[S ~ D^n] E[h ~ P] exp(t * gap(S, h)) = E[h ~ P] E[S ~ D^n] exp(t * gap(S, h))
    <= exp(t^2 / (8 * n))
  have small: with probability 1 - delta over S ~ D^n: E[h ~ P] exp(t * gap(S, h)) <= exp(t^2 / (8 * n)) / delta
  on small, fix Q:
    t * E[h ~ Q] gap(S, h) <= KL(Q, P) + log(E[h ~ P] exp(t * gap(S, h)))
      <= KL(Q, P) + t^2 / (8 * n) + log(1 / delta)
qed
