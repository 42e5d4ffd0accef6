chapter "From balls to all posteriors"

use foundations, binary_kl, maximal

-- A bound for each ball of radius 1, 2, 3, ... gives one for every member of the class, at a radius of its own.

section "Any measure of complexity"

setting graded_class
  given L : dist X, G : Y -> prop, K : Y -> real, (for all y in G: K(y) >= 0), delta > 0

use graded_class

lemma union_floor "The union bound, indexed by the integer part of a complexity"
  given A : (real, X, Y) -> prop
  given each: for all j in nat with j >= 1: with probability 1 - delta / 2^j over x ~ L:
    for all y in G with K(y) <= j: A(j, x, y)
  show with probability 1 - delta over x ~ L: for all y in G: A(floor(K(y)) + 1, x, y)
proof
  have every: with probability 1 - delta over x ~ L:
    for all j in nat with j >= 1: for all y in G with K(y) <= j: A(j, x, y)  by union_geometric, each
  on every, fix y:
    have nat(floor(K(y)) + 1) and floor(K(y)) + 1 >= 1 and K(y) <= floor(K(y)) + 1
qed

lemma level_share "Level `j` takes its share of the confidence" in none
  given j : nat, B > 0, M > 0, delta > 0
  given t >= (1 + log(2)) * B * (j - 1) + B * log(1 / delta) + (1 + log(2 * M)) * B
  show M * exp(j - t / B) <= delta / 2^j
proof
  let l = log(delta) - j * log(2) - log(M)
  have log(2 * M) = log(2) + log(M) and log(1 / delta) = -log(delta)
  have t >= B * (j - l)
  have small: j - t / B <= l
  have M * exp(l) * 2^j = delta
    M * exp(l) * 2^j = exp(log(M)) * exp(l) * exp(j * log(2)) = exp(log(delta)) = delta
  M * exp(j - t / B) <= M * exp(l)                                     by small
    = delta / 2^j
qed

lemma union_linear "Thresholds that rise evenly with the level"
  given F : (X, Y) -> real, a >= 0, b : real
  given for all j in nat with j >= 1: with probability 1 - delta / 2^j over x ~ L:
    for all y in G with K(y) <= j: F(x, y) <= a * (j - 1) + b
  show with probability 1 - delta over x ~ L, for all y in G: F(x, y) <= a * K(y) + b
proof
  on union_floor(A := (j, x, y) -> F(x, y) <= a * (j - 1) + b), fix y:
    F(x, y) <= a * floor(K(y)) + b <= a * K(y) + b
qed

theorem peeling "Exponential tails on every ball give a bound that is linear in the complexity"
  given F : (X, Y) -> real, n > 0, B > 0, M > 0, V : real, delta <= 1
  given tail: for all kappa >= 1, t >= V / n: with probability 1 - M * exp(kappa - n * t / B) over x ~ L:
    for all y in G with K(y) <= kappa: F(x, y) <= t
  let a = (1 + log(2)) * B
  let b = B * log(1 / delta) + max((1 + log(2 * M)) * B, V)
  show with probability 1 - delta over x ~ L, for all y in G: F(x, y) <= (a * K(y) + b) / n
proof
  have a / n >= 0 and b >= V
  have levels: for all j in nat with j >= 1: with probability 1 - delta / 2^j over x ~ L:
    for all y in G with K(y) <= j: F(x, y) <= a / n * (j - 1) + b / n
    fix j
    let t = a / n * (j - 1) + b / n
    have t >= V / n
    have M * exp(j - n * t / B) <= delta / 2^j                         by level_share
    conclude by tail(j, t)
  conclude by union_linear, levels
qed

section "The Kullback-Leibler divergence"

lemma kl_ball_chernoff "Chernoff's bound, for all posteriors in a ball" in none
  given L : dist X, P : dist H, W : (X, H) -> real, W bounded, kappa >= 0, s : real
  given moment: for all h: E[x ~ L] exp(W(x, h)) <= 1
  show Pr[x ~ L](sup[Q with KL(Q, P) <= kappa] E[h ~ Q] W(x, h) >= s) <= exp(kappa - s)
proof
  have KL(P, P) = 0                                                    by KL_self
  let top(x) = sup[Q with KL(Q, P) <= kappa] E[h ~ Q] W(x, h)
  have dual: for all x: exp(top(x)) <= exp(kappa) * E[h ~ P] exp(W(x, h))
    fix x
    have top(x) <= kappa + log(E[h ~ P] exp(W(x, h)))                  by change_of_measure
    exp(top(x)) <= exp(kappa + log(E[h ~ P] exp(W(x, h)))) = exp(kappa) * E[h ~ P] exp(W(x, h))
  have E[x ~ L] exp(top(x)) <= exp(kappa) * E[x ~ L] E[h ~ P] exp(W(x, h))  by dual
    = exp(kappa) * E[h ~ P] E[x ~ L] exp(W(x, h))                      by fubini
    <= exp(kappa)                                                      by moment
  Pr[x ~ L](top(x) >= s) <= exp(-s) * E[x ~ L] exp(top(x))             by chernoff
    <= exp(-s) * exp(kappa)
    = exp(kappa - s)
qed
