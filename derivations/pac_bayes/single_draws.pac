chapter "One hypothesis drawn from the posterior, and other divergences"

use comparators, second_moments, densities, subgaussian

section "A single draw"

-- `A(S)` is the posterior for the sample `S`, and `rho(S)` its density against the prior, which may depend on `S` too.
theorem disintegrated "The bound for one draw from the posterior; Rivasplata, Kuzborskij, Szepesvári and Shawe-Taylor 2020"
  given L : dist X, A, P : X -> dist H, rho, F : (X, H) -> real, delta > 0
  given ratio: for all S: density(A(S), P(S), rho(S))
  given moment: E[S ~ L] E[h ~ P(S)] exp(F(S, h)) <= M
  show with probability 1 - delta over S ~ L, h ~ A(S): F(S, h) <= log(rho(S, h)) + log(M / delta)
proof
  let good(S, h) = M / delta > 0 and rho(S, h) > 0 and F(S, h) <= log(rho(S, h)) + log(M / delta)
  have 0 < E[S ~ L] E[h ~ P(S)] exp(F(S, h))
  have M / delta > 0
  have each: fix S ~ L:
    have density(A(S), P(S), rho(S))                                   by ratio
    have weights: fix h:
      have rho(S, h) * 1[not good(S, h)] <= delta / M * exp(F(S, h))   by cases(rho(S, h) = 0, good(S, h))
    1 - Pr[h ~ A(S)](good(S, h)) = Pr[h ~ A(S)](not good(S, h))
      = E[h ~ P(S)] (rho(S, h) * 1[not good(S, h)])                    by density_E
      <= delta / M * E[h ~ P(S)] exp(F(S, h))                          by weights
  1 - E[S ~ L] Pr[h ~ A(S)](good(S, h)) <= delta / M * E[S ~ L] E[h ~ P(S)] exp(F(S, h))  by each
    <= delta                                                           by moment
qed

section "Rényi divergences"

lemma renyi_change_of_measure "The Rényi change of measure; Bégin, Germain, Laviolette and Roy 2016"
  given Q, P : dist H, rho, f : H -> real, density(Q, P, rho), for all h: f(h) >= 0
  given alpha > 1, beta > 1, 1 / alpha + 1 / beta = 1, for all h: rho(h) >= 0
  given finite E[h ~ P] rho(h)^alpha, finite E[h ~ P] f(h)^beta
  show E[h ~ Q] f(h) <= (E[h ~ P] rho(h)^alpha)^(1 / alpha) * (E[h ~ P] f(h)^beta)^(1 / beta)
proof
  have first: E[h ~ P] |rho(h)|^alpha = E[h ~ P] rho(h)^alpha          by E_congr
  have second: E[h ~ P] |f(h)|^beta = E[h ~ P] f(h)^beta               by E_congr
  have E[h ~ P] |rho(h) * f(h)| <= (E[h ~ P] |rho(h)|^alpha)^(1 / alpha) * (E[h ~ P] |f(h)|^beta)^(1 / beta)
    by holder
  E[h ~ Q] f(h) = E[h ~ P] (rho(h) * f(h))                             by density_E
    = E[h ~ P] |rho(h) * f(h)|
    <= (E[h ~ P] rho(h)^alpha)^(1 / alpha) * (E[h ~ P] f(h)^beta)^(1 / beta)  by first, second
qed

-- The Rényi divergence of order `alpha` is `log(E[h ~ P] rho(h)^alpha) / (alpha - 1)`. The source takes logarithms of both sides.
theorem pac_bayes_renyi "The bound with a Rényi divergence; Bégin, Germain, Laviolette and Roy 2016" in gibbs_setting
  given mu : (real, real) -> [0, inf), mu convex on [0, 1] x [0, 1], alpha > 1, M > 0
  let beta = alpha / (alpha - 1)
  given moment: E[h ~ P] E[S ~ D^n] mu(r(S, h), R(h))^beta <= M
  show with probability 1 - delta over S ~ D^n,
    for all Q, (rho : H -> [0, inf)) with density(Q, P, rho) and finite E[h ~ P] rho(h)^alpha:
    mu(empirical(S, Q), risk(Q)) <= (E[h ~ P] rho(h)^alpha)^(1 / alpha) * (M / delta)^(1 / beta)
proof
  let z(S) = E[h ~ P] mu(r(S, h), R(h))^beta
  have beta > 1 and 1 / alpha + 1 / beta = 1
  have small: E[S ~ D^n] z(S) <= M                                     by tonelli, moment
  have good: with probability 1 - delta over S ~ D^n: z(S) <= M / delta  by markov, small
  on good, fix Q, rho:
    let size = (E[h ~ P] rho(h)^alpha)^(1 / alpha)
    have E[h ~ P] rho(h)^alpha >= 0 and z(S) >= 0
    have size >= 0
    have mean: E[h ~ Q] mu(r(S, h), R(h)) <= size * z(S)^(1 / beta)    by renyi_change_of_measure
    have z(S)^(1 / beta) <= (M / delta)^(1 / beta)
    mu(empirical(S, Q), risk(Q)) <= E[h ~ Q] mu(r(S, h), R(h))         by jensen
      <= size * (M / delta)^(1 / beta)                                 by mean
qed
