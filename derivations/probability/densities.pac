chapter "Images and powers of distributions"

use foundations

section "Recognising a density"

lemma E_truncated "An expectation is the limit of its truncations" in none
  given D : dist X, w, f : X -> real, b : real, for all x: w(x) >= 0 and f(x) >= 0
  given for all k in nat: E[x ~ D] (w(x) * min(f(x), k)) <= b
  show E[x ~ D] (w(x) * f(x)) <= b
proof
  let cut(k, x) = w(x) * min(f(x), k)
  have reached: for all x, y with y < w(x) * f(x): exists k in nat: y < cut(k, x)
    fix x, y
    obtain k with int(k), k <= f(x) < k + 1                            by archimedes
    have f(x) >= 0
    have nat(k + 1) and y < cut(k + 1, x)
  conclude by monotone_convergence, reached
qed

lemma weighted_le_of_truncated in none
  given Q, P : dist X, v, w, f : X -> real, for all x: v(x) >= 0 and w(x) >= 0 and f(x) >= 0
  given same: for all k in nat: E[x ~ Q] (v(x) * min(f(x), k)) = E[x ~ P] (w(x) * min(f(x), k))
  given finite E[x ~ P] (w(x) * f(x))
  show E[x ~ Q] (v(x) * f(x)) <= E[x ~ P] (w(x) * f(x))
proof
  have for all k in nat: E[x ~ Q] (v(x) * min(f(x), k)) <= E[x ~ P] (w(x) * f(x))
    fix k
    E[x ~ Q] (v(x) * min(f(x), k)) = E[x ~ P] (w(x) * min(f(x), k))    by same(k)
      <= E[x ~ P] (w(x) * f(x))                                        by pointwise
  conclude by E_truncated
qed

-- The definition of a density speaks of every function. Truncation extends it from the bounded ones to the
-- non-negative ones, and `|f(x)| + f(x)` from those to the rest.
lemma density_of_bounded "Bounded functions determine a density" in none
  given Q, P : dist X, rho : X -> real, for all x: rho(x) >= 0
  given same: for all f, B with (for all x: |f(x)| <= B): E[x ~ Q] f(x) = E[x ~ P] (rho(x) * f(x))
  show density(Q, P, rho)
proof
  let agree(f) = E[x ~ Q] f(x) = E[x ~ P] (rho(x) * f(x))
  have positive: for all f with (for all x: f(x) >= 0) and
      (f integrable under Q or finite E[x ~ P] (rho(x) * f(x))): agree(f)
    fix f
    have for all k in nat: E[x ~ Q] (1 * min(f(x), k)) = E[x ~ P] (rho(x) * min(f(x), k))
      fix k
      have agree(x -> min(f(x), k))                                    by same(x -> min(f(x), k), k)
    have f integrable under Q
      case f integrable under Q:
      case otherwise:
        have finite E[x ~ P] (rho(x) * f(x))
        have finite E[x ~ Q] (1 * f(x))  by weighted_le_of_truncated
    E[x ~ P] (rho(x) * f(x)) <= E[x ~ Q] (1 * f(x))
      by weighted_le_of_truncated
    E[x ~ Q] (1 * f(x)) <= E[x ~ P] (rho(x) * f(x))
      by weighted_le_of_truncated
  have forth: for all f with f integrable under Q: agree(f)
    fix f
    have size: agree(x -> |f(x)|)                                      by positive
    have finite E[x ~ P] (rho(x) * f(x))                               by dominated
    have total: agree(x -> |f(x)| + f(x))                              by positive
    conclude by size, total
  have back: for all f with finite E[x ~ P] (rho(x) * f(x)): f integrable under Q
    fix f
    have finite E[x ~ P] (rho(x) * |f(x)|)                             by dominated
    have agree(x -> |f(x)|)                                            by positive
    conclude by integrable_of_abs
  conclude by density, forth, back
qed

section "Samples"

-- `each_point(n, g, S)` applies `g(i)` to the `i`-th point of a sample of size `n`.
define each_point(n, g : (real, Z) -> Z, S : sample Z) = i -> if i in 1..n then g(i, S(i)) else S(i)

setting reweighting
  given Q, P : dist Z, n : nat

use reweighting

lemma density_map_E in none
  given Q : dist X, P : dist Y, g : X -> Y, rho, f : Y -> real, density(map(Q, g), P, rho)
  given finite E[x ~ Q] f(g(x))
  show E[x ~ Q] f(g(x)) = E[y ~ P] (rho(y) * f(y))
proof
  have image: E[y ~ map(Q, g)] f(y) = E[x ~ Q] f(g(x))                 by map_E
  conclude by image, density_E
qed

-- If `L` weights the first `n` points and `rho` the last, then `M` weights the whole sample.
lemma last_reweighted
  given g : Z -> Z, rho : Z -> real, density(map(Q, g), P, rho)
  given F, L, M : sample Z -> real, B : real, (for all S: |F(S)| <= B), L integrable under P^n
  given weight: for all S, z: M(S[n + 1 := z]) = L(S) * rho(z)
  show E[S ~ P^(n + 1)] (M(S) * F(S)) = E[S ~ P^n] (L(S) * E[z ~ Q] F(S[n + 1 := g(z)]))
proof
  have for all z: rho(z) >= 0                                          by density_nonneg
  have rho integrable under P                                          by density_integrable
  have finite E[S ~ P^n] E[z ~ P] |M(S[n + 1 := z]) * F(S[n + 1 := z])|
    have each: for all S: 0 <= E[z ~ P] |M(S[n + 1 := z]) * F(S[n + 1 := z])| <= B * |L(S)| * E[z ~ P] rho(z)
      fix S
      have small: for all z: |M(S[n + 1 := z]) * F(S[n + 1 := z])| <= B * |L(S)| * rho(z)
        fix z
        conclude by weight(S, z),
          bound_mul
      conclude by small
    conclude by dominated, each
  have finite E[S ~ P^(n + 1)] (M(S) * F(S))                           by iid_succ_integrable
  have last: for all S: E[z ~ P] (M(S[n + 1 := z]) * F(S[n + 1 := z])) = L(S) * E[z ~ Q] F(S[n + 1 := g(z)])
    fix S
    have E[z ~ Q] F(S[n + 1 := g(z)]) = E[z ~ P] (rho(z) * F(S[n + 1 := z]))  by density_map_E
    conclude by weight,
      E_congr(f := z -> L(S) * (rho(z) * F(S[n + 1 := z])), g := z -> M(S[n + 1 := z]) * F(S[n + 1 := z]))
  E[S ~ P^(n + 1)] (M(S) * F(S)) = E[S ~ P^n] E[z ~ P] (M(S[n + 1 := z]) * F(S[n + 1 := z]))  by iid_succ
    = E[S ~ P^n] (L(S) * E[z ~ Q] F(S[n + 1 := g(z)]))                 by last
qed

lemma iid_reweighted "Importance weighting, one point at a time"
  given g : (real, Z) -> Z, rho : (real, Z) -> real, for all i: density(map(Q, g(i)), P, rho(i))
  given F : sample Z -> real, B : real, for all S: |F(S)| <= B
  show E[S ~ Q^n] F(each_point(n, g, S)) = E[S ~ P^n] ((prod[i = 1..n] rho(i, S(i))) * F(S))
proof
  let L(k, S) = prod[i = 1..k] rho(i, S(i))
  induction n, generalising F, B
  case 0:
    have same: for all S: each_point(0, g, S) = S                      by each_point
    have E[S ~ Q^0] F(each_point(0, g, S)) = F(each_point(0, g, pad))  by iid_zero
    have E[S ~ P^0] (L(0, S) * F(S)) = L(0, pad) * F(pad)              by iid_zero
    conclude by same, prod_empty
  case n + 1:
    let G(S) = E[z ~ Q] F(S[n + 1 := g(n + 1, z)])
    have finite E[S ~ P^n] (L(n, S) * 1)                               by hypothesis
    have for all S: |G(S)| <= B                                        by bound_E
    have moved: for all S, z: each_point(n + 1, g, S[n + 1 := z]) = each_point(n, g, S)[n + 1 := g(n + 1, z)]
      by each_point
    have for all S, z: L(n + 1, S[n + 1 := z]) = L(n, S) * rho(n + 1, z)  by prod_succ
    have last: E[S ~ P^(n + 1)] (L(n + 1, S) * F(S)) = E[S ~ P^n] (L(n, S) * G(S))  by last_reweighted
    have inner: for all S: E[z ~ Q] F(each_point(n + 1, g, S[n + 1 := z])) = G(each_point(n, g, S))  by moved
    E[S ~ Q^(n + 1)] F(each_point(n + 1, g, S))
      = E[S ~ Q^n] E[z ~ Q] F(each_point(n + 1, g, S[n + 1 := z]))     by iid_succ
      = E[S ~ Q^n] G(each_point(n, g, S))                              by inner
      = E[S ~ P^n] (L(n, S) * G(S))                                    by hypothesis
qed

lemma iid_map_density "The densities of independent draws multiply"
  given g : (real, Z) -> Z, rho : (real, Z) -> real, for all i: density(map(Q, g(i)), P, rho(i))
  show density(map(Q^n, each_point(n, g)), P^n, S -> prod[i = 1..n] rho(i, S(i)))
proof
  let L(S) = prod[i = 1..n] rho(i, S(i))
  have for all i, z: rho(i, z) >= 0
    fix i
    conclude by density_nonneg(Q := map(Q, g(i)), rho := rho(i))
  have for all F, B with (for all S: |F(S)| <= B):
      E[S ~ map(Q^n, each_point(n, g))] F(S) = E[S ~ P^n] (L(S) * F(S))
    fix F, B
    E[S ~ map(Q^n, each_point(n, g))] F(S) = E[S ~ Q^n] F(each_point(n, g, S))  by map_E
      = E[S ~ P^n] (L(S) * F(S))                                       by iid_reweighted
  conclude by density_of_bounded
qed

lemma iid_density "The density of a sample"
  given rho : Z -> real, density(Q, P, rho)
  show density(Q^n, P^n, S -> prod[i = 1..n] rho(S(i)))
proof
  let L(S) = prod[i = 1..n] rho(S(i))
  have for all z: rho(z) >= 0                                          by density_nonneg
  have for all f, B with (for all z: |f(z)| <= B): E[z ~ map(Q, z -> z)] f(z) = E[z ~ P] (rho(z) * f(z))
    fix f, B
    E[z ~ map(Q, z -> z)] f(z) = E[z ~ Q] f(z)                         by map_E
      = E[z ~ P] (rho(z) * f(z))                                       by density_E
  have density(map(Q, z -> z), P, rho)                                 by density_of_bounded
  have same: for all (S : sample Z): each_point(n, (i, z) -> z, S) = S  by each_point
  have for all F, B with (for all S: |F(S)| <= B): E[S ~ Q^n] F(S) = E[S ~ P^n] (L(S) * F(S))
    fix F, B
    E[S ~ Q^n] F(S) = E[S ~ Q^n] F(each_point(n, (i, z) -> z, S))      by same
      = E[S ~ P^n] (L(S) * F(S))                                       by iid_reweighted
  conclude by density_of_bounded
qed

section "The divergence between samples"

lemma KL_of_log_density in none
  given Q, P : dist X, rho, f : X -> real, density(Q, P, rho), f integrable under Q
  given a.s. x ~ Q: rho(x) = exp(f(x))
  show KL(Q, P) = E[x ~ Q] f(x)
proof
  have same: E[x ~ Q] f(x) = E[x ~ Q] log(rho(x))                      by E_congr
  conclude by KL_density, same
qed

theorem iid_KL "The divergences of independent draws add up"
  given finite KL(Q, P)
  show KL(Q^n, P^n) = n * KL(Q, P)
proof
  obtain rho with density(Q, P, rho), KL(Q, P) = E[z ~ Q] log(rho(z))  by kl_density
  have a.s. S ~ Q^n: for all i in 1..n: rho(S(i)) > 0                  by iid_all
  have a.s. S ~ Q^n: prod[i = 1..n] rho(S(i)) = exp(sum[i = 1..n] log(rho(S(i))))
    fix S ~ Q^n
    prod[i = 1..n] rho(S(i)) = prod[i = 1..n] exp(log(rho(S(i))))
      = exp(sum[i = 1..n] log(rho(S(i))))                              by exp_sum
  have density(Q^n, P^n, S -> prod[i = 1..n] rho(S(i)))                by iid_density
  have total: E[S ~ Q^n] sum[i = 1..n] log(rho(S(i))) = n * E[z ~ Q] log(rho(z))  by iid_mean
  have KL(Q^n, P^n) = E[S ~ Q^n] sum[i = 1..n] log(rho(S(i)))          by KL_of_log_density
qed
