chapter "Contraction"

use signs, finite_sums

-- A Lipschitz map applied to every value of a class raises its complexity by at most the Lipschitz constant. The
-- proof replaces one coordinate at a time, and carries those already replaced in an offset `u`.

setting indexed_class
  given G : H -> prop, n : nat, exists g: G(g)

use indexed_class

lemma signs_sup_finite
  given v : (H, real) -> real, exists B: for all g in G, i in 1..n: |v(g, i)| <= B
  show finite E[sigma ~ coin(1/2)^n] sup[g in G] sum[i = 1..n] sgn(sigma(i)) * v(g, i)

lemma contraction_pair "The case of one sign"
  given u, p, q : H -> real, exists B: for all g in G: |u(g)| <= B
  given (exists B: for all g in G: |p(g)| <= B), exists B: for all g in G: |q(g)| <= B
  given closer: for all g in G, h in G: |p(g) - p(h)| <= |q(g) - q(h)|
  let up(v : H -> real) = sup[g in G] (u(g) + v(g))
  let down(v : H -> real) = sup[g in G] (u(g) - v(g))
  show up(p) + down(p) <= up(q) + down(q)
proof
  have for all g in G: u(g) + p(g) + down(p) <= up(q) + down(q)
    fix g
    have for all h in G: u(g) + p(g) + u(h) - p(h) <= up(q) + down(q)
      fix h
      have u(g) + q(g) <= up(q) and u(h) + q(h) <= up(q)
      have u(g) - q(g) <= down(q) and u(h) - q(h) <= down(q)
      conclude by closer(g, h)
qed

lemma contraction_last "The same, in the mean over the other signs"
  given u, p, q : H -> real, r : (sample prop, H) -> real, exists B: for all g in G: |u(g)| <= B
  given (exists B: for all g in G: |p(g)| <= B), exists B: for all g in G: |q(g)| <= B
  given exists B: for all sigma, g in G: |r(sigma, g)| <= B
  given for all g in G, h in G: |p(g) - p(h)| <= |q(g) - q(h)|
  let up(v : H -> real, sigma) = sup[g in G] (u(g) + v(g) + r(sigma, g))
  let down(v : H -> real, sigma) = sup[g in G] (u(g) - v(g) + r(sigma, g))
  show E[sigma ~ coin(1/2)^n] up(p, sigma) + E[sigma ~ coin(1/2)^n] down(p, sigma) <=
    E[sigma ~ coin(1/2)^n] up(q, sigma) + E[sigma ~ coin(1/2)^n] down(q, sigma)
proof
  have each: fix sigma:
    up(p, sigma) + down(p, sigma) <= up(q, sigma) + down(q, sigma)     by contraction_pair
  E[sigma ~ coin(1/2)^n] up(p, sigma) + E[sigma ~ coin(1/2)^n] down(p, sigma) <=
    E[sigma ~ coin(1/2)^n] up(q, sigma) + E[sigma ~ coin(1/2)^n] down(q, sigma)  by coins_mono
qed

lemma coins_halves in none
  given n : nat, F, U, V : sample prop -> real
  given (for all sigma: F(sigma[n + 1 := true]) = U(sigma)), for all sigma: F(sigma[n + 1 := false]) = V(sigma)
  show 2 * E[sigma ~ coin(1/2)^(n + 1)] F(sigma) = E[sigma ~ coin(1/2)^n] U(sigma) + E[sigma ~ coin(1/2)^n] V(sigma)
proof
  E[sigma ~ coin(1/2)^(n + 1)] F(sigma)
    = E[sigma ~ coin(1/2)^n] ((F(sigma[n + 1 := true]) + F(sigma[n + 1 := false])) / 2)  by coins_succ
    = (E[sigma ~ coin(1/2)^n] U(sigma) + E[sigma ~ coin(1/2)^n] V(sigma)) / 2  by pointwise
qed

lemma signs_sup_succ "The last sign joins the offset"
  given u : H -> real, p : (H, real) -> real, exists B: for all g in G: |u(g)| <= B
  given exists B: for all g in G, i in 1..n + 1: |p(g, i)| <= B
  let X(k, sigma, g) = sum[i = 1..k] sgn(sigma(i)) * p(g, i)
  show 2 * E[sigma ~ coin(1/2)^(n + 1)] sup[g in G] (u(g) + X(n + 1, sigma, g)) =
    E[sigma ~ coin(1/2)^n] sup[g in G] (u(g) + p(g, n + 1) + X(n, sigma, g)) +
    E[sigma ~ coin(1/2)^n] sup[g in G] (u(g) - p(g, n + 1) + X(n, sigma, g))
proof
  let top(sigma) = sup[g in G] (u(g) + X(n + 1, sigma, g))
  let up(sigma, g) = u(g) + p(g, n + 1) + X(n, sigma, g)
  let down(sigma, g) = u(g) - p(g, n + 1) + X(n, sigma, g)
  have plus: fix sigma:
    have for all g in G: u(g) + X(n + 1, sigma[n + 1 := true], g) = up(sigma, g)
      fix g
      conclude by signs_last
    top(sigma[n + 1 := true]) = sup[g in G] up(sigma, g)               by sup_congr
  have minus: fix sigma:
    have for all g in G: u(g) + X(n + 1, sigma[n + 1 := false], g) = down(sigma, g)
      fix g
      conclude by signs_last
    top(sigma[n + 1 := false]) = sup[g in G] down(sigma, g)            by sup_congr
  conclude by coins_halves
qed

lemma contraction_offset "Comparison of two signed processes"
  given u : H -> real, p, q : (H, real) -> real, exists B: for all g in G: |u(g)| <= B
  given (exists B: for all g in G, i in 1..n: |p(g, i)| <= B), exists B: for all g in G, i in 1..n: |q(g, i)| <= B
  given for all i in 1..n, g in G, h in G: |p(g, i) - p(h, i)| <= |q(g, i) - q(h, i)|
  let X(k, sigma, v : (H, real) -> real, g) = sum[i = 1..k] sgn(sigma(i)) * v(g, i)
  let top(k, w : H -> real, v : (H, real) -> real) = E[sigma ~ coin(1/2)^k] sup[g in G] (w(g) + X(k, sigma, v, g))
  show top(n, u, p) <= top(n, u, q)
proof
  induction n, generalising u
  case 0:
    top(0, u, p) = top(0, u, q)                                        by sum_empty
  case n + 1:
    let up(v : (H, real) -> real, g) = u(g) + v(g, n + 1)
    let down(v : (H, real) -> real, g) = u(g) - v(g, n + 1)
    2 * top(n + 1, u, p) = top(n, up(p), p) + top(n, down(p), p)       by signs_sup_succ
      <= top(n, up(p), q) + top(n, down(p), q)                         by hypothesis
      <= top(n, up(q), q) + top(n, down(q), q)                         by contraction_last
      = 2 * top(n + 1, u, q)                                           by signs_sup_succ
qed

lemma signs_sup_scaled
  given v : (H, real) -> real, L >= 0, exists B: for all g in G, i in 1..n: |v(g, i)| <= B
  let top(sigma, c) = sup[g in G] sum[i = 1..n] sgn(sigma(i)) * (c * v(g, i))
  let plain(sigma) = sup[g in G] sum[i = 1..n] sgn(sigma(i)) * v(g, i)
  show E[sigma ~ coin(1/2)^n] top(sigma, L) <= L * E[sigma ~ coin(1/2)^n] plain(sigma)
proof
  have each: fix sigma:
    have for all g in G: sum[i = 1..n] sgn(sigma(i)) * (L * v(g, i)) <= L * plain(sigma)
      fix g
      have sum[i = 1..n] sgn(sigma(i)) * v(g, i) <= plain(sigma)
    top(sigma, L) <= L * plain(sigma)
  E[sigma ~ coin(1/2)^n] top(sigma, L) <= L * E[sigma ~ coin(1/2)^n] plain(sigma)  by coins_mono
qed

lemma lipschitz_bounded
  given v : (H, real) -> real, psi : (real, real) -> real, L >= 0, exists B: for all g in G, i in 1..n: |v(g, i)| <= B
  given lipschitz: for all i in 1..n, x, y: |psi(i, x) - psi(i, y)| <= L * |x - y|
  show exists B: for all g in G, i in 1..n: |psi(i, v(g, i))| <= B
proof
  obtain B with for all g in G, i in 1..n: |v(g, i)| <= B
  obtain C with for all i in 1..n: |psi(i, 0)| <= C                    by finitely_many_bounded
  have each: fix g in G, i in 1..n:
    |psi(i, v(g, i))| <= |psi(i, 0)| + L * |v(g, i)|                   by lipschitz
      <= C + L * B
qed

theorem contraction "Contraction in the mean, without absolute values; Ledoux and Talagrand 1991; Meir and Zhang 2003"
  given v : (H, real) -> real, psi : (real, real) -> real, L >= 0
  given lipschitz: for all i in 1..n, x, y: |psi(i, x) - psi(i, y)| <= L * |x - y|
  given exists B: for all g in G, i in 1..n: |v(g, i)| <= B because "the supremum of an unbounded class has no value"
  show E[sigma ~ coin(1/2)^n] sup[g in G] sum[i = 1..n] sgn(sigma(i)) * psi(i, v(g, i)) <=
    L * E[sigma ~ coin(1/2)^n] sup[g in G] sum[i = 1..n] sgn(sigma(i)) * v(g, i)
proof
  have exists B: for all g in G, i in 1..n: |psi(i, v(g, i))| <= B     by lipschitz_bounded
  have for all i in 1..n, g in G, h in G: |psi(i, v(g, i)) - psi(i, v(h, i))| <= |L * v(g, i) - L * v(h, i)|
    fix i, g, h
    conclude by lipschitz(i, v(g, i), v(h, i))
  E[sigma ~ coin(1/2)^n] sup[g in G] sum[i = 1..n] sgn(sigma(i)) * psi(i, v(g, i))
    <= E[sigma ~ coin(1/2)^n] sup[g in G] sum[i = 1..n] sgn(sigma(i)) * (L * v(g, i))  by contraction_offset
    <= L * E[sigma ~ coin(1/2)^n] sup[g in G] sum[i = 1..n] sgn(sigma(i)) * v(g, i)  by signs_sup_scaled
qed
