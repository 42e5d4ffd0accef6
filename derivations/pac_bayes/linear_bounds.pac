chapter "Linear bounds: Hoeffding and Bernstein"

use relaxations, gibbs_setting, elementary, moments

-- The bounds of this chapter are linear in the posterior. Each has a parameter `lambda`, which is fixed
-- before the sample is drawn.

section "Hoeffding"

-- The best `lambda` in `pac_bayes_hoeffding` depends on the posterior, and so on the sample. A choice
-- among `k` values costs `log(k)`.
theorem pac_bayes_hoeffding_grid "The linear bound, for the best of k values of λ; Alquier 2024"
  given k : nat, k >= 1, lambda : real -> real, for all j in 1..k: lambda(j) > 0
  show with probability 1 - delta over S ~ D^n, for all j in 1..k, Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + lambda(j) / (8 * n) + (KL(Q, P) + log(k / delta)) / lambda(j)
proof
  have log(1 / (delta / k)) = log(k / delta)
  have each: fix j in 1..k:
    have with probability 1 - delta / k over S ~ D^n, for all Q with finite KL(Q, P):
      risk(Q) <= empirical(S, Q) + lambda(j) / (8 * n) + (KL(Q, P) + log(k / delta)) / lambda(j)  by pac_bayes_hoeffding
  conclude by union_uniform, each
qed

section "Bernstein"

lemma pac_bayes_mgf "From the exponential moment of one loss to a bound for all posteriors"
  given s : real, v : H -> real, v bounded
  given one: for all h: E[z ~ D] exp(s * (R(h) - loss(h, z))) <= exp(v(h))
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    s * (risk(Q) - empirical(S, Q)) <= E[h ~ Q] v(h) + (KL(Q, P) + log(1 / delta)) / n
proof
  let W(S, h) = n * (-s * r(S, h) + (s * R(h) - v(h)))
  have moment: fix h:
    have small: E[z ~ D] exp(-s * loss(h, z) + (s * R(h) - v(h)))
      = exp(-v(h)) * E[z ~ D] exp(s * (R(h) - loss(h, z)))             by pointwise
      <= 1                                                             by one
    E[S ~ D^n] exp(W(S, h)) <= 1                                       by risk_mgf, pow_le_one, small
  on pac_bayes_linear(M := 1), fix Q:
    n * (s * (risk(Q) - empirical(S, Q)) - E[h ~ Q] v(h)) = E[h ~ Q] W(S, h)  by linearity
      <= KL(Q, P) + log(1 / delta)
qed

-- The variance `V(h)` of the loss is the true one, under `D`. Where it is small, so is the bound.
setting loss_variance in gibbs_setting
  let V(h) = E[z ~ D] (loss(h, z) - R(h))^2

use loss_variance

lemma gibbs_variance_le "A loss in [0, 1] varies no more than a coin"
  given Q : dist H
  show 0 <= E[h ~ Q] V(h) <= risk(Q) * (1 - risk(Q))
proof
  have each: fix h:
    have E[z ~ D] loss(h, z)^2 <= R(h)
    have V(h) = E[z ~ D] loss(h, z)^2 - R(h)^2
    have V(h) <= R(h) - R(h)^2
  have risk(Q)^2 <= E[h ~ Q] R(h)^2                                    by jensen_square
  0 <= E[h ~ Q] V(h) <= E[h ~ Q] (R(h) - R(h)^2)                       by E_mono, each
    = risk(Q) - E[h ~ Q] R(h)^2
qed

lemma bernstein_one_side "Bernstein's bound on one side, which the sign of s selects"
  given -1 <= s <= 1
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    s * (risk(Q) - empirical(S, Q)) <= (e - 2) * s^2 * E[h ~ Q] V(h) + (KL(Q, P) + log(1 / delta)) / n
  by pac_bayes_mgf(v := h -> (e - 2) * s^2 * V(h)), bernstein_lemma

-- The source treats martingales. This is its bound for a sum of i.i.d. losses, divided by `n`.
theorem pac_bayes_bernstein "PAC-Bayes-Bernstein, for i.i.d. losses; Seldin, Laviolette, Cesa-Bianchi, Shawe-Taylor and Auer 2012"
  given 0 < lambda <= 1
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    |risk(Q) - empirical(S, Q)| <= (e - 2) * lambda * E[h ~ Q] V(h) + (KL(Q, P) + log(2 / delta)) / (lambda * n)
proof
  on bernstein_one_side(s := lambda, delta := delta / 2),
    bernstein_one_side(s := -lambda, delta := delta / 2), fix Q:
    have log(1 / (delta / 2)) = log(2 / delta)
qed
