chapter "The Gibbs posterior"

use densities

setting tilted
  given P : dist H, f : H -> real, finite E[h ~ P] exp(f(h))
  let Z = E[h ~ P] exp(f(h))
  let weight(h) = exp(f(h)) / Z
  let gibbs = tilt(P, weight)

use tilted

lemma gibbs_density
  show density(gibbs, P, weight)                                       by tilt_density

lemma gibbs_mean
  given g : H -> real, finite E[h ~ P] (exp(f(h)) * g(h))
  show E[h ~ gibbs] g(h) = (E[h ~ P] (exp(f(h)) * g(h))) / Z
proof
  have density(gibbs, P, weight)                                       by gibbs_density
  E[h ~ gibbs] g(h) = E[h ~ P] (weight(h) * g(h))                      by density_E
    = (E[h ~ P] (exp(f(h)) * g(h))) / Z
qed

lemma gibbs_gain
  given finite E[h ~ P] (exp(f(h)) * f(h))
  show E[h ~ gibbs] f(h) - KL(gibbs, P) = log(Z)
proof
  have density(gibbs, P, weight)                                       by gibbs_density
  have f integrable under gibbs                                        by gibbs_mean
  have for all h: weight(h) = exp(f(h) - log(Z))
  have KL(gibbs, P) = E[h ~ gibbs] (f(h) - log(Z))                     by KL_of_log_density
qed

lemma gibbs_truncated "The Gibbs posterior of a truncation does at least as well for the whole"
  given k >= 0
  show exists Q: log(E[h ~ P] exp(min(f(h), k))) <= E[h ~ Q] f(h) - KL(Q, P)
proof
  let g(h) = min(f(h), k)
  let Q = tilt(P, h -> exp(g(h)) / E[x ~ P] exp(g(x)))
  have size: fix h:
    have f(h) <= 0 => exp(f(h)) * -f(h) <= 1                           by calculus
    have exp(g(h)) <= exp(k) and f(h) <= exp(f(h))
    have |exp(g(h)) * f(h)| <= 1 + exp(k) * exp(f(h))                  by cases(f(h) <= 0)
  have for all h: |g(h)| <= |f(h)| and exp(g(h)) <= exp(k)
  have finite E[h ~ P] exp(g(h))
  have finite E[h ~ P] (exp(g(h)) * f(h))                              by dominated, size
  have finite E[h ~ P] (exp(g(h)) * g(h))                              by dominated
  have E[h ~ Q] g(h) - KL(Q, P) = log(E[h ~ P] exp(g(h)))              by gibbs_gain
  have f integrable under Q                                            by gibbs_mean
  have E[h ~ Q] g(h) <= E[h ~ Q] f(h)
  have log(E[h ~ P] exp(g(h))) <= E[h ~ Q] f(h) - KL(Q, P)
qed

-- The Gibbs posterior attains the supremum, unless both its mean of `f` and its divergence are infinite.
theorem donsker_varadhan "The variational formula; Donsker and Varadhan 1975"
  let gain(Q) = E[h ~ Q] f(h) - KL(Q, P)
  let best = sup[Q with finite KL(Q, P) and f integrable under Q] gain(Q)
  show best = log(Z) and (finite E[h ~ P] (exp(f(h)) * f(h)) => gain(gibbs) = log(Z))
proof
  have most: for all Q with finite KL(Q, P) and f integrable under Q: gain(Q) <= log(Z)  by change_of_measure
  obtain Q0 with log(E[h ~ P] exp(min(f(h), 0))) <= gain(Q0)           by gibbs_truncated
  have best <= log(Z)                                                  by sup_at_most, most
  have each: fix k in nat:
    obtain U with log(E[h ~ P] exp(min(f(h), k))) <= gain(U)           by gibbs_truncated
    have gain(U) <= best                                               by le_sup
    have below: for all h: 1 * min(exp(f(h)), k) <= exp(min(f(h), k))
    E[h ~ P] (1 * min(exp(f(h)), k)) <= E[h ~ P] exp(min(f(h), k))     by below
      <= exp(best)
  have E[h ~ P] (1 * exp(f(h))) <= exp(best)                           by E_truncated, each
  have best = log(Z)
  have finite E[h ~ P] (exp(f(h)) * f(h)) => gain(gibbs) = log(Z)      by gibbs_gain
qed
