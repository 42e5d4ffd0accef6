chapter "Germain's theorem"

use markov, divergence, gibbs_setting

-- Any convex measure `mu` of the gap between empirical and true risk gives a bound. The event is
-- chosen before the posterior and does not mention it, so the bound holds for all posteriors at once.

theorem germain "Germain, Lacasse, Laviolette and Marchand 2009"
  given mu : (real, real) -> real, mu convex on [0, 1] x [0, 1]
  let z(S) = E[h ~ P] exp(n * mu(r(S, h), R(h)))
  let m = E[S ~ D^n] z(S)
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    mu(E[h ~ Q] r(S, h), E[h ~ Q] R(h)) <= (KL(Q, P) + log(m / delta)) / n
proof
  obtain B with for all q in [0, 1], p in [0, 1]: |mu(q, p)| <= B      by convex_bounded
  have good: with probability 1 - delta over S ~ D^n: z(S) <= m / delta  by markov
  on good, fix Q:
    n * mu(E[h ~ Q] r(S, h), E[h ~ Q] R(h))
      <= E[h ~ Q] (n * mu(r(S, h), R(h)))                              by jensen
      <= KL(Q, P) + log(z(S))                                          by change_of_measure
      <= KL(Q, P) + log(m / delta)                                     by good
qed
