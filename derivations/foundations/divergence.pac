chapter "Change of measure"

use convexity

setting two_laws
  given Q, P : dist H, f : H -> real

use two_laws

section "Densities"

lemma density_nonneg
  given rho : H -> real, density(Q, P, rho)
  show for all h: rho(h) >= 0 by density

lemma density_integrable
  given rho : H -> real, density(Q, P, rho)
  show f integrable under Q <=> (h -> rho(h) * f(h)) integrable under P by density

lemma density_E "Importance weighting"
  given rho : H -> real, density(Q, P, rho), f integrable under Q or (h -> rho(h) * f(h)) integrable under P
  show E[h ~ Q] f(h) = E[h ~ P] (rho(h) * f(h))
proof
  have f integrable under Q
    case f integrable under Q:
    case otherwise:
      conclude by density_integrable
  conclude by density
qed

lemma density_null
  given A : H -> prop, rho : H -> real, density(Q, P, rho), a.s. h ~ P: rho(h) = 0 or A(h)
  show a.s. h ~ Q: A(h)
proof
  Pr[h ~ Q](not A(h)) = E[h ~ P] (rho(h) * 1[not A(h)])                by density_E
    = 0                                                                by pointwise
  conclude by almost_surely
qed

lemma density_pos
  given rho : H -> real, density(Q, P, rho)
  show a.s. h ~ Q: rho(h) > 0 by density_null, density_nonneg

section "The Kullback-Leibler divergence"

lemma density_le in none
  given Q, P : dist H, u, v : H -> real, density(Q, P, u), density(Q, P, v)
  show a.s. h ~ P: v(h) <= u(h)
proof
  let less(h) = 1[u(h) < v(h)]
  have first: E[h ~ Q] less(h) = E[h ~ P] (u(h) * less(h))             by density_E
  have second: E[h ~ Q] less(h) = E[h ~ P] (v(h) * less(h))            by density_E
  have none: E[h ~ P] (v(h) * less(h) - u(h) * less(h)) <= 0           by first, second
  have a.s. h ~ P: v(h) * less(h) - u(h) * less(h) = 0                 by zero_mean, none
qed

lemma density_unique "Two densities agree almost surely" in none
  given Q, P : dist H, u, v : H -> real, density(Q, P, u), density(Q, P, v)
  show a.s. h ~ Q: u(h) = v(h)
proof
  have a.s. h ~ P: v(h) <= u(h)                                        by density_le
  have a.s. h ~ P: u(h) <= v(h)                                        by density_le
  conclude by density_null
qed

lemma kl_density
  given finite KL(Q, P)
  show exists rho: density(Q, P, rho) and KL(Q, P) = E[h ~ Q] log(rho(h))
proof
  obtain rho with density(Q, P, rho), finite E[h ~ Q] log(rho(h))      by finite_kl, density_pos
  have KL(Q, P) = E[h ~ Q] log(rho(h))                                 by KL_density
qed

lemma finite_kl_null "A posterior of finite divergence ignores what the prior does"
  given A : H -> prop, finite KL(Q, P), a.s. h ~ P: A(h)
  show a.s. h ~ Q: A(h)
proof
  obtain rho with density(Q, P, rho)                                   by kl_density
  conclude by density_null
qed

-- The weights `w` are set to zero off the support of `Q`, so their mean may fall short of that of
-- `exp(f)` under `P`. That is why the posterior may have any support.
theorem change_of_measure "The change-of-measure inequality; Csiszár 1975; Donsker and Varadhan 1975"
  given finite KL(Q, P), finite E[h ~ P] exp(f(h))
  given f integrable under Q or exists b: a.s. h ~ Q: f(h) >= b
  show E[h ~ Q] f(h) <= KL(Q, P) + log(E[h ~ P] exp(f(h)))
proof
  obtain rho with density(Q, P, rho), KL(Q, P) = E[h ~ Q] log(rho(h))  by kl_density
  let w(h) = if rho(h) > 0 then exp(f(h)) / rho(h) else 0
  have weights: E[h ~ Q] w(h) = E[h ~ P] (rho(h) * w(h))               by density_E
    <= E[h ~ P] exp(f(h))                                              by pointwise
  have logs: a.s. h ~ Q: log(w(h)) = f(h) - log(rho(h))
  have young: a.s. h ~ Q: f(h) <= log(rho(h)) + w(h) - 1               by logs
  have f integrable under Q                                            by integrable_below
  E[h ~ Q] f(h) - KL(Q, P)
    = E[h ~ Q] (f(h) - log(rho(h)))                                    by linearity
    = E[h ~ Q] log(w(h))                                               by logs
    <= log(E[h ~ Q] w(h))                                              by jensen_log
    <= log(E[h ~ P] exp(f(h)))                                         by weights
qed

theorem KL_nonneg [fact] "Gibbs' inequality"
  given finite KL(Q, P)
  show KL(Q, P) >= 0 by change_of_measure(f := h -> 0)

lemma KL_self "A distribution does not diverge from itself" in none
  given P : dist H
  show KL(P, P) = 0
proof
  have density(P, P, h -> 1)                                           by density
  KL(P, P) = E[h ~ P] log(1) = 0                                       by KL_density
qed
