chapter "Suprema, means and tails"

use elementary

lemma sup_close "Families that are close have suprema that are close"
  given A : X -> prop, u, v : X -> real, c : real, (exists x: A(x)), finite sup[x in A] u(x), finite sup[x in A] v(x)
  given for all x in A: |u(x) - v(x)| <= c
  show |sup[x in A] u(x) - sup[x in A] v(x)| <= c
proof
  have sup[x in A] u(x) <= sup[x in A] v(x) + c
  have sup[x in A] v(x) <= sup[x in A] u(x) + c
qed

lemma sup_subadditive
  given A : X -> prop, f, u, v : X -> real, (exists x: A(x)), finite sup[x in A] u(x), finite sup[x in A] v(x)
  given for all x in A: f(x) <= u(x) + v(x)
  show sup[x in A] f(x) <= sup[x in A] u(x) + sup[x in A] v(x)
proof
  have for all x in A: f(x) <= sup[y in A] u(y) + sup[y in A] v(y)
qed

lemma sup_E "A supremum of means is at most the mean of the supremum"
  given D : dist Y, A : X -> prop, f : (X, Y) -> real, exists x: A(x)
  given (for all x in A: f(x) integrable under D), finite E[y ~ D] sup[x in A] f(x, y)
  show sup[x in A] E[y ~ D] f(x, y) <= E[y ~ D] sup[x in A] f(x, y)
proof
  have for all x in A: E[y ~ D] f(x, y) <= E[y ~ D] sup[u in A] f(u, y)  by pointwise
qed

lemma E_sup_divided
  given D : dist X, A : Y -> prop, f : (X, Y) -> real, c > 0, exists w: A(w)
  given exists B: for all x, w in A: |f(x, w)| <= B
  show E[x ~ D] sup[w in A] f(x, w) / c <= (E[x ~ D] sup[w in A] f(x, w)) / c by pointwise

lemma sup_le_root_mean "Young's inequality, tuned after taking the mean"
  given D : dist X, A : Y -> prop, f : (X, Y) -> real, q : X -> real, v >= 0, E[x ~ D] q(x) = v, exists w: A(w)
  given finite E[x ~ D] sup[w in A] f(x, w)
  given young: for all x, w in A, t > 0: f(x, w) <= q(x) / (2 * t) + t / 2
  show E[x ~ D] sup[w in A] f(x, w) <= sqrt(v)
proof
  have for all t > 0: E[x ~ D] sup[w in A] f(x, w) <= v / 2 / t + 1/2 * t
    fix t
    have for all x, w in A: f(x, w) <= q(x) / (2 * t) + t / 2
      fix x, w
      conclude by young(x, w, t)
    have E[x ~ D] sup[w in A] f(x, w) <= (E[x ~ D] q(x)) / (2 * t) + t / 2  by pointwise
  conclude by best_tradeoff
qed

lemma exp_sup_le
  given A : X -> prop, u : X -> real, s > 0, b : real, exists x: A(x)
  given each: for all x in A: exp(s * u(x)) <= b
  show exp(s * sup[x in A] u(x)) <= b
proof
  obtain w with A(w)
  have b > 0                                                           by each
  have top: fix x in A:
    s * u(x) = log(exp(s * u(x))) <= log(b)                            by each
    have u(x) <= log(b) / s
  have sup[x in A] u(x) <= log(b) / s                                  by sup_least, top
  exp(s * sup[x in A] u(x)) <= exp(log(b)) = b
qed

lemma Pr_from_above "The probability of reaching a level is continuous from above"
  given D : dist X, f : X -> real, t, p : real
  given near: for all eta > 0: Pr[x ~ D](f(x) >= t - eta) >= p
  show Pr[x ~ D](f(x) >= t) >= p
proof
  have each: for all k in nat: with probability p over x ~ D: for all j in 1..k: f(x) >= t - 1 / j
    fix k
    have close: with probability p over x ~ D: f(x) >= t - 1 / (k + 1)  by near(1 / (k + 1)), with_probability
    on close, fix j:
      have 1 / (k + 1) <= 1 / j
  have every: with probability p over x ~ D: for all j in nat with j >= 1: f(x) >= t - 1 / j  by whp_limit, each
  have with probability p over x ~ D: f(x) >= t
    on every:
      case f(x) < t:
        obtain k with int(k), k <= 1 / (t - f(x)) < k + 1              by archimedes
        have nat(k + 1) and k + 1 >= 1
        have f(x) >= t - 1 / (k + 1)
      case otherwise:
  conclude by with_probability
qed

-- A supremum that reaches `t` need not be attained. So take a member that reaches `t - eta`, and let `eta` tend to 0.
lemma near_maximiser "A supremum survives noise that each member survives"
  given L : dist Y, G : X -> prop, a : X -> real, b : (X, Y) -> real, s, t, p : real
  given (exists x: G(x)), a bounded, b bounded, sup[x in G] a(x) >= t
  given each: for all x in G: Pr[y ~ L](b(x, y) >= -s) >= p
  show Pr[y ~ L](sup[x in G] (a(x) + b(x, y)) >= t - s) >= p
proof
  let top(y) = sup[x in G] (a(x) + b(x, y))
  have near: for all eta > 0: Pr[y ~ L](top(y) >= t - s - eta) >= p
    fix eta
    obtain x with G(x), t - eta < a(x)                                 by sup_approached
    have for all y: a(x) + b(x, y) <= top(y)
    p <= Pr[y ~ L](b(x, y) >= -s)                                      by each
      <= Pr[y ~ L](top(y) >= t - s - eta)                              by pointwise
  conclude by Pr_from_above, near
qed

lemma whp_below_sup "Off the tail of a supremum, every member is small"
  given L : dist X, G : Y -> prop
  given F : (X, Y) -> real, F bounded, (exists y: G(y)), t : real, Pr[x ~ L](sup[y in G] F(x, y) >= t) <= p
  show with probability 1 - p over x ~ L: for all y in G: F(x, y) <= t
proof
  have below: with probability 1 - p over x ~ L: not sup[y in G] F(x, y) >= t  by with_probability, Pr_not
  on below, fix y:
    F(x, y) <= sup[y in G] F(x, y) <= t
qed

lemma lower_tail_union "Nested lower tails are no likelier together than apart"
  given D : dist X, g : X -> real, B : real -> prop, b : real, delta >= 0
  given for all q in B: q <= b
  given tail: for all q in B: with probability 1 - delta over x ~ D: g(x) > q
  show with probability 1 - delta over x ~ D: not B(g(x))
proof
  case not (exists q: B(q)):
    have for all x: not B(g(x))
  case exists q: B(q):
    let t = sup[q in B] q
    have top: for all q in B: q <= t
    case B(t):
      on tail(t):
        conclude by top(g(x))
    case otherwise:
      have near: fix j in nat with j >= 1:
        obtain q with B(q), t - 1 / j < q                              by sup_approached
        have with probability 1 - delta over x ~ D: g(x) > t - 1 / j   by tail
      have nearer: fix k in nat:
        have last: with probability 1 - delta over x ~ D: g(x) > t - 1 / (k + 1)  by near
        have with probability 1 - delta over x ~ D: for all j in 1..k: g(x) > t - 1 / j  by last
      on whp_limit(A := (j, x) -> g(x) > t - 1 / j, p := 1 - delta):
        case g(x) < t:
          obtain k with int(k), k <= 1 / (t - g(x)) < k + 1            by archimedes
          have nat(k + 1) and k + 1 >= 1
          have g(x) > t - 1 / (k + 1)
        case g(x) >= t:
          conclude by top(g(x))
qed
