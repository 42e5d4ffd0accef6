chapter "The second-order bound for majority votes"

use majority_vote, densities, kl_bounds, voters, moments

section "The oracle bound"

-- `majority_vote` applies Markov's inequality to the share of the voters that err. Applied to the square
-- of that share, it gives a bound by the tandem loss: the probability that two voters err on the same
-- example. This bound rewards voters whose errors are unrelated.

theorem tandem_bound "The oracle bound, for two labels; Masegosa, Lorenzen, Igel and Seldin 2020"
  let tandem(h_1, h_2) = Pr[z ~ D](g(h_1, z) != y(z) and g(h_2, z) != y(z))
  show vote_risk <= 4 * E[h_1 ~ Q] E[h_2 ~ Q] tandem(h_1, h_2)
proof
  vote_risk <= Pr[z ~ D](wrong(z) >= 1/2)                              by vote_margin
    <= 4 * E[h_1 ~ Q] E[h_2 ~ Q] tandem(h_1, h_2)                      by second_order_markov
qed

-- From here on the labels come from any set `Y`. The vote errs if some wrong label has as much weight as the
-- right one, so the bounds hold for every way of breaking ties.

setting plurality
  given D : dist Z, P : dist H, g : (H, Z) -> Y, y : Z -> Y
  given n : nat, n >= 1, delta : real, 0 < delta, delta <= 1
  let weight(Q, z, c) = Pr[h ~ Q](g(h, z) = c)
  let outvoted(Q, z) = exists c: c != y(z) and weight(Q, z, y(z)) <= weight(Q, z, c)
  let vote_risk(Q) = Pr[z ~ D](outvoted(Q, z))
  let both(h_1, h_2, z) = g(h_1, z) != y(z) and g(h_2, z) != y(z)
  let T(Q) = E[h_1 ~ Q] E[h_2 ~ Q] Pr[z ~ D](both(h_1, h_2, z))
  let t(S, Q) = E[h_1 ~ Q] E[h_2 ~ Q] (sum[i = 1..n] 1[both(h_1, h_2, S(i))]) / n

use plurality

lemma outvoted_half
  given Q : dist H
  show for all z with outvoted(Q, z): Pr[h ~ Q](g(h, z) != y(z)) >= 1/2
proof
  fix z
  obtain c with c != y(z), weight(Q, z, y(z)) <= weight(Q, z, c)
  1 - Pr[h ~ Q](g(h, z) != y(z)) = weight(Q, z, y(z))                  by pointwise
    <= weight(Q, z, c)
    <= Pr[h ~ Q](g(h, z) != y(z))                                      by pointwise
qed

theorem tandem_multiclass "The oracle bound, for any number of labels; Masegosa, Lorenzen, Igel and Seldin 2020"
  given Q : dist H
  show vote_risk(Q) <= 4 * T(Q)
proof
  let wrong(z) = Pr[h ~ Q](g(h, z) != y(z))
  have half: for all z with outvoted(Q, z): wrong(z) >= 1/2            by outvoted_half
  vote_risk(Q) <= Pr[z ~ D](wrong(z) >= 1/2)                           by Pr_mono, half
    <= 4 * T(Q)                                                        by second_order_markov
qed

section "The bound from a sample"

-- A pair of voters is one hypothesis, with the prior `P^2` and the posterior `Q^2`. Maurer's bound applies to
-- it, and the divergence doubles. This holds for any loss of a pair.

lemma maurer_pairs "Maurer's bound for pairs of hypotheses" in none
  given D : dist Z, P : dist H, loss : (H, H, Z) -> [0, 1], n : nat, n >= 1, 0 < delta <= 1
  let R(h_1, h_2) = E[z ~ D] loss(h_1, h_2, z)
  let r(S, h_1, h_2) = (sum[i = 1..n] loss(h_1, h_2, S(i))) / n
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    kl(E[h_1 ~ Q] E[h_2 ~ Q] r(S, h_1, h_2), E[h_1 ~ Q] E[h_2 ~ Q] R(h_1, h_2))
      <= (2 * KL(Q, P) + log(2 * sqrt(n) / delta)) / n
proof
  on maurer(P := P^2, loss := (w, z) -> loss(w(1), w(2), z)), fix Q:
    have KL(Q^2, P^2) = 2 * KL(Q, P)                                   by iid_KL
    have E[w ~ Q^2] R(w(1), w(2)) = E[h_1 ~ Q] E[h_2 ~ Q] R(h_1, h_2)  by iid_pair
    have E[w ~ Q^2] r(S, w(1), w(2)) = E[h_1 ~ Q] E[h_2 ~ Q] r(S, h_1, h_2)  by iid_pair
    conclude by maurer(Q^2)
qed

theorem tandem_kl "The tandem bound, in its kl form; Masegosa, Lorenzen, Igel and Seldin 2020"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    vote_risk(Q) <= 4 * T(Q) and kl(t(S, Q), T(Q)) <= (2 * KL(Q, P) + log(2 * sqrt(n) / delta)) / n
proof
  on maurer_pairs(loss := (h_1, h_2, z) -> 1[both(h_1, h_2, z)]), fix Q:
    have vote_risk(Q) <= 4 * T(Q)                                      by tandem_multiclass
qed

-- As in `thiemann`, one event serves for every `lambda`, which may therefore be tuned on the sample.
theorem tandem_lambda "The tandem bound, in its PAC-Bayes-λ form; Masegosa, Lorenzen, Igel and Seldin 2020"
  let cost(Q) = 2 * KL(Q, P) + log(2 * sqrt(n) / delta)
  show with probability 1 - delta over S ~ D^n, for all lambda in (0, 2), Q with finite KL(Q, P):
    vote_risk(Q) <= 4 * (t(S, Q) / (1 - lambda / 2) + cost(Q) / (n * lambda * (1 - lambda / 2)))
proof
  on tandem_kl, fix lambda, Q:
    vote_risk(Q) <= 4 * T(Q)
      <= 4 * (t(S, Q) / (1 - lambda / 2) + cost(Q) / (n * lambda * (1 - lambda / 2)))
        by kl_le_linear(q := t(S, Q), p := T(Q), c := cost(Q))
qed
