chapter "Successive draws"

use suprema

setting successive
  given P : dist X, K : X -> dist Y, f : Y -> real

use successive

lemma bind_E "The tower rule"
  given finite E[x ~ P] E[y ~ K(x)] |f(y)|
  show E[y ~ bind(P, K)] f(y) = E[x ~ P] E[y ~ K(x)] f(y)
proof
  have a.s. x ~ P: f integrable under K(x)                             by dominated
  have f integrable under bind(P, K)                                   by bind_integrable
  have finite E[x ~ P] E[y ~ K(x)] f(y)                                by dominated, E_abs
  conclude by E_bind
qed

lemma bind_absolute
  given f integrable under bind(P, K)
  show finite E[x ~ P] E[y ~ K(x)] |f(y)|
proof
  have (a.s. x ~ P: f integrable under K(x)) and (x -> E[y ~ K(x)] |f(y)|) integrable under P  by bind_integrable
qed

setting pushed
  given Q : dist Y, g : Y -> W, f : W -> real

lemma image_of_integrable in pushed
  given finite E[y ~ Q] f(g(y))
  show E[w ~ bind(Q, y -> point(g(y)))] f(w) = E[y ~ Q] f(g(y))
proof
  have size: for all y: E[w ~ point(g(y))] |f(w)| = |f(g(y))|          by E_point
  have each: for all y: E[w ~ point(g(y))] f(w) = f(g(y))              by E_point
  have finite E[y ~ Q] E[w ~ point(g(y))] |f(w)|                       by dominated, size
  E[w ~ bind(Q, y -> point(g(y)))] f(w) = E[y ~ Q] E[w ~ point(g(y))] f(w)  by bind_E
    = E[y ~ Q] f(g(y))                                                 by each
qed

lemma integrable_of_image in pushed
  given f integrable under bind(Q, y -> point(g(y)))
  show finite E[y ~ Q] f(g(y))
proof
  have size: for all y: E[w ~ point(g(y))] |f(w)| = |f(g(y))|          by E_point
  have finite E[y ~ Q] E[w ~ point(g(y))] |f(w)|                       by bind_absolute
  conclude by dominated, size
qed

-- `both` is the law of `g(x, y)`, for `x` drawn from `P` and then `y` from `K(x)`.
setting pair_of_draws
  given P : dist X, K : X -> dist Y, g : (X, Y) -> W, f : W -> real
  let after(x) = bind(K(x), y -> point(g(x, y)))
  let both = bind(P, after)

use pair_of_draws

lemma pair_absolute
  given f integrable under both
  show finite E[x ~ P] E[y ~ K(x)] |f(g(x, y))|
proof
  have finite E[x ~ P] E[w ~ after(x)] |f(w)|                          by bind_absolute
  have same: fix x ~ P:
    have finite E[y ~ K(x)] |f(g(x, y))|                               by integrable_of_image
    have E[w ~ after(x)] |f(w)| = E[y ~ K(x)] |f(g(x, y))|             by image_of_integrable
  conclude by dominated, same
qed

lemma pair_E
  given finite E[x ~ P] E[y ~ K(x)] |f(g(x, y))|
  show E[w ~ both] f(w) = E[x ~ P] E[y ~ K(x)] f(g(x, y))
proof
  have size: fix x ~ P:
    have E[w ~ after(x)] |f(w)| = E[y ~ K(x)] |f(g(x, y))|             by image_of_integrable
  have a.s. x ~ P: finite E[y ~ K(x)] f(g(x, y))                       by dominated
  have each: fix x ~ P:
    have E[w ~ after(x)] f(w) = E[y ~ K(x)] f(g(x, y))                 by image_of_integrable
  have finite E[x ~ P] E[w ~ after(x)] |f(w)|                          by dominated, size
  E[w ~ both] f(w) = E[x ~ P] E[w ~ after(x)] f(w)                     by bind_E
    = E[x ~ P] E[y ~ K(x)] f(g(x, y))                                  by each
qed

section "Independent draws"

setting joined
  given P : dist X, Q : dist Y, g : (X, Y) -> W, f : W -> real

use joined

lemma join_absolute
  given f integrable under join(P, Q, g)
  show finite E[x ~ P] E[y ~ Q] |f(g(x, y))|                           by join, pair_absolute

lemma join_of_absolute
  given finite E[x ~ P] E[y ~ Q] |f(g(x, y))|
  show E[w ~ join(P, Q, g)] f(w) = E[x ~ P] E[y ~ Q] f(g(x, y))        by join, pair_E

theorem join_integrable "Integrability under independent draws"
  show f integrable under join(P, Q, g) <=>
    (a.s. x ~ P: (y -> f(g(x, y))) integrable under Q) and (x -> E[y ~ Q] |f(g(x, y))|) integrable under P
proof
  have f integrable under join(P, Q, g) =>
    (a.s. x ~ P: (y -> f(g(x, y))) integrable under Q) and (x -> E[y ~ Q] |f(g(x, y))|) integrable under P
    suppose f integrable under join(P, Q, g)
    have finite E[x ~ P] E[y ~ Q] |f(g(x, y))|                         by join_absolute
    have a.s. x ~ P: (y -> f(g(x, y))) integrable under Q              by dominated
  have (a.s. x ~ P: (y -> f(g(x, y))) integrable under Q) and (x -> E[y ~ Q] |f(g(x, y))|) integrable under P
    => f integrable under join(P, Q, g)
    suppose (a.s. x ~ P: (y -> f(g(x, y))) integrable under Q) and (x -> E[y ~ Q] |f(g(x, y))|) integrable under P
    conclude by join_of_absolute
qed

theorem E_join "Expectation under independent draws"
  given f integrable under join(P, Q, g)
  show E[w ~ join(P, Q, g)] f(w) = E[x ~ P] E[y ~ Q] f(g(x, y))
proof
  have finite E[x ~ P] E[y ~ Q] |f(g(x, y))|                           by join_absolute
  conclude by join_of_absolute
qed

theorem iid_rec "Independent, identically distributed samples" in none
  given D : dist X, n : real
  show D^0 = point(pad) and (nat(n) => D^(n + 1) = join(D^n, D, (S, z) -> S[n + 1 := z]))
    by iid, join, process_rec
