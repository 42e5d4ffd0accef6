chapter "Bounds from a comparator"

use foundations, gibbs_setting

-- A new bound takes three steps: choose a comparator, bound its exponential moment for one
-- hypothesis, and cite `germain_on`. Where the comparator is not a function of the two risks,
-- `pac_bayes_linear` serves.

lemma pac_bayes_moment "The moment under the prior is small with high probability" in none
  given L : dist X, P : dist H, W : (X, H) -> real, M : real, delta > 0
  given E[h ~ P] E[S ~ L] exp(W(S, h)) <= M
  show with probability 1 - delta over S ~ L: E[h ~ P] exp(W(S, h)) <= M / delta
proof
  have moment: 0 < E[S ~ L] E[h ~ P] exp(W(S, h)) <= M                 by tonelli
  conclude by markov, moment
qed

theorem pac_bayes_linear "The PAC-Bayes inequality for any bounded statistic"
  given W : (sample Z, H) -> real, W bounded, M : real
  given for all h: E[S ~ D^n] exp(W(S, h)) <= M
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    E[h ~ Q] W(S, h) <= KL(Q, P) + log(M / delta)
proof
  have good: with probability 1 - delta over S ~ D^n: E[h ~ P] exp(W(S, h)) <= M / delta  by pac_bayes_moment
  on good, fix Q:
    E[h ~ Q] W(S, h) <= KL(Q, P) + log(E[h ~ P] exp(W(S, h)))          by change_of_measure
      <= KL(Q, P) + log(M / delta)                                     by good
qed

-- Germain's theorem asks for a comparator that is finite on the whole square, and `kl` is not. It is
-- enough that it be convex on a set in which the two risks almost surely lie.
theorem germain_on "Germain's theorem on a convex set"
  given mu : (real, real) -> real, C : (real, real) -> prop, M : real, mu convex on C
  given exists b: for all q, p with C(q, p): mu(q, p) >= b
  given inside: for all h: a.s. S ~ D^n: C(r(S, h), R(h))
  given moment: E[h ~ P] E[S ~ D^n] exp(n * mu(r(S, h), R(h))) <= M
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    C(empirical(S, Q), risk(Q)) and mu(empirical(S, Q), risk(Q)) <= (KL(Q, P) + log(M / delta)) / n
proof
  let z(S) = E[h ~ P] exp(n * mu(r(S, h), R(h)))
  obtain b with for all q, p with C(q, p): mu(q, p) >= b
  have good: with probability 1 - delta over S ~ D^n: z(S) <= M / delta  by pac_bayes_moment, moment
  have sure: a.s. S ~ D^n: a.s. h ~ P: C(r(S, h), R(h))                by as_swap, inside
  on good, sure, fix Q:
    have a.s. h ~ Q: C(r(S, h), R(h))                                  by finite_kl_null, sure
    have C(empirical(S, Q), risk(Q))                                   by jensen
    have a.s. h ~ Q: n * mu(r(S, h), R(h)) >= n * b
    n * mu(empirical(S, Q), risk(Q))
      <= E[h ~ Q] (n * mu(r(S, h), R(h)))                              by jensen
      <= KL(Q, P) + log(z(S))                                          by change_of_measure
      <= KL(Q, P) + log(M / delta)                                     by good
qed

lemma germain_square "Germain's theorem, from a bound on the moment of each hypothesis"
  given mu : (real, real) -> real, M : real, mu convex on [0, 1] x [0, 1]
  given moment: for all h: E[S ~ D^n] exp(n * mu(r(S, h), R(h))) <= M
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    mu(empirical(S, Q), risk(Q)) <= (KL(Q, P) + log(M / delta)) / n
proof
  obtain B with for all q in [0, 1], p in [0, 1]: |mu(q, p)| <= B      by convex_bounded
  have for all q in [0, 1], p in [0, 1]: mu(q, p) >= -B
  conclude by germain_on, moment
qed

lemma risk_mgf "The exponential moments of the empirical risk"
  given s, t : real, h : H
  show E[S ~ D^n] exp(n * (s * r(S, h) + t)) = (E[z ~ D] exp(s * loss(h, z) + t))^n
proof
  E[S ~ D^n] exp(n * (s * r(S, h) + t)) = E[S ~ D^n] exp(sum[i = 1..n] (s * loss(h, S(i)) + t))
    = (E[z ~ D] exp(s * loss(h, z) + t))^n                             by iid_exp
qed

lemma linear_moment "The moment of a comparator that is linear in the empirical risk"
  given s, t, c : real, h : H, F : sample Z -> real
  given same: for all S: F(S) = s * r(S, h) + t
  given t + log(1 - R(h) + R(h) * exp(s)) <= c because "that is the moment for a coin, which is the worst case"
  show E[S ~ D^n] exp(n * F(S)) <= exp(n * c)
proof
  have coin_like: E[z ~ D] exp(s * loss(h, z)) <= 1 - R(h) + exp(s) * R(h)  by mgf_le_coin
  have one: E[z ~ D] exp(s * loss(h, z) + t) = exp(t) * E[z ~ D] exp(s * loss(h, z))
    <= exp(t) * (1 - R(h) + R(h) * exp(s))                             by coin_like
    <= exp(c)
  have finite E[S ~ D^n] exp(n * F(S))                                 by dominated(g := S -> exp(n * (s * r(S, h) + t))), same
  E[S ~ D^n] exp(n * F(S)) = E[S ~ D^n] exp(n * (s * r(S, h) + t))     by E_congr, same
    = (E[z ~ D] exp(s * loss(h, z) + t))^n                             by risk_mgf
    <= exp(n * c)                                                      by pow_le_exp, one
qed

lemma germain_excess "Germain's theorem, where the moment grows by a factor with each point"
  given mu : (real, real) -> real, c : real, mu convex on [0, 1] x [0, 1]
  given moment: for all h: E[S ~ D^n] exp(n * mu(r(S, h), R(h))) <= exp(n * c)
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    mu(empirical(S, Q), risk(Q)) <= c + (KL(Q, P) + log(1 / delta)) / n
proof
  on germain_square(M := exp(n * c)), fix Q:
    have log(exp(n * c) / delta) = n * c + log(1 / delta)
qed
