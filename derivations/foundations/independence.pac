chapter "Independence"

use draws

setting two_draws
  given P : dist X, Q : dist Y, f : (X, Y) -> real

use two_draws

section "The theorems of Tonelli and Fubini"

lemma join_E
  given finite E[x ~ P] E[y ~ Q] |f(x, y)|
  show E[w ~ join(P, Q, f)] w = E[x ~ P] E[y ~ Q] f(x, y)
proof
  have a.s. x ~ P: f(x) integrable under Q                             by dominated
  have (w -> w) integrable under join(P, Q, f)                         by join_integrable
  conclude by E_join
qed

theorem fubini "Fubini's theorem, for distributions"
  given finite E[x ~ P] E[y ~ Q] |f(x, y)|
  show E[x ~ P] E[y ~ Q] f(x, y) = E[y ~ Q] E[x ~ P] f(x, y)
proof
  have one: E[w ~ join(P, Q, f)] w = E[x ~ P] E[y ~ Q] f(x, y)         by join_E
  have swap: join(P, Q, f) = join(Q, P, (y, x) -> f(x, y))             by join_swap
  have (w -> w) integrable under join(Q, P, (y, x) -> f(x, y))
  have finite E[y ~ Q] E[x ~ P] |f(x, y)|                              by join_integrable
  have two: E[w ~ join(Q, P, (y, x) -> f(x, y))] w = E[y ~ Q] E[x ~ P] f(x, y)  by join_E
  conclude by one, two, swap
qed

theorem tonelli "Tonelli's theorem, for distributions and a finite mean"
  given (a.s. x ~ P: a.s. y ~ Q: f(x, y) >= 0), finite E[x ~ P] E[y ~ Q] f(x, y)
  show E[x ~ P] E[y ~ Q] f(x, y) = E[y ~ Q] E[x ~ P] f(x, y)
proof
  have E[x ~ P] E[y ~ Q] f(x, y) = E[x ~ P] E[y ~ Q] |f(x, y)|         by pointwise
  conclude by fubini
qed

lemma tonelli_inner
  given (for all x, y: f(x, y) >= 0), finite E[x ~ P] E[y ~ Q] f(x, y)
  show a.s. y ~ Q: finite E[x ~ P] f(x, y) by tonelli

lemma tonelli_outer
  given (for all x, y: f(x, y) >= 0), finite E[x ~ P] E[y ~ Q] f(x, y)
  show (y -> E[x ~ P] f(x, y)) integrable under Q by tonelli

lemma as_swap
  given A : (X, Y) -> prop, a.s. x ~ P: a.s. y ~ Q: A(x, y)
  show a.s. y ~ Q: a.s. x ~ P: A(x, y)
proof
  have null: a.s. x ~ P: Pr[y ~ Q](not A(x, y)) = 0                    by as_null
  E[y ~ Q] Pr[x ~ P](not A(x, y)) = E[x ~ P] Pr[y ~ Q](not A(x, y))    by fubini
    = 0                                                                by null
  have a.s. y ~ Q: Pr[x ~ P](not A(x, y)) = 0                          by zero_mean
  conclude by null_as
qed

section "Samples"

setting sample_of
  given D : dist Z, n : nat

use sample_of

lemma iid_zero
  given F : sample Z -> real
  show E[S ~ D^0] F(S) = F(pad)
proof
  have D^0 = point(pad)                                                by iid_rec
  have E[S ~ point(pad)] F(S) = F(pad)                                 by E_point
qed

lemma iid_succ_integrable
  given F : sample Z -> real
  show F integrable under D^(n + 1) <=> finite E[S ~ D^n] E[z ~ D] |F(S[n + 1 := z])|
proof
  have law: D^(n + 1) = join(D^n, D, (S, z) -> S[n + 1 := z])          by iid_rec
  have F integrable under D^(n + 1) => finite E[S ~ D^n] E[z ~ D] |F(S[n + 1 := z])|
    suppose F integrable under D^(n + 1)
    conclude by join_integrable
  have finite E[S ~ D^n] E[z ~ D] |F(S[n + 1 := z])| => F integrable under D^(n + 1)
    suppose finite E[S ~ D^n] E[z ~ D] |F(S[n + 1 := z])|
    have F integrable under join(D^n, D, (S, z) -> S[n + 1 := z])      by join_integrable
qed

lemma iid_succ "A sample is a shorter one and a last point"
  given F : sample Z -> real, F integrable under D^(n + 1)
  show E[S ~ D^(n + 1)] F(S) = E[S ~ D^n] E[z ~ D] F(S[n + 1 := z])
proof
  have law: D^(n + 1) = join(D^n, D, (S, z) -> S[n + 1 := z])          by iid_rec
  conclude by law, E_join
qed

lemma iid_succ_dominated "The last point may be integrated first, if the result is dominated"
  given F, g : sample Z -> real, g integrable under D^n
  given for all S: E[z ~ D] |F(S[n + 1 := z])| <= g(S)
  show E[S ~ D^(n + 1)] F(S) = E[S ~ D^n] E[z ~ D] F(S[n + 1 := z])
proof
  have finite E[S ~ D^n] E[z ~ D] |F(S[n + 1 := z])|                   by dominated
  have F integrable under D^(n + 1)                                    by iid_succ_integrable
  conclude by iid_succ
qed

lemma iid_coordinate "Each point of a sample has the law D"
  given f : Z -> real, f integrable under D, i in 1..n
  show E[S ~ D^n] f(S(i)) = E[z ~ D] f(z)
proof
  induction n
  case n + 1:
    case i = n + 1:
      have finite E[S ~ D^n] E[z ~ D] |f(S[n + 1 := z](i))|            by dominated(g := S -> E[z ~ D] |f(z)|)
      have finite E[S ~ D^(n + 1)] f(S(i))                             by iid_succ_integrable
      E[S ~ D^(n + 1)] f(S(i)) = E[S ~ D^n] E[z ~ D] f(S[n + 1 := z](i))  by iid_succ
        = E[S ~ D^n] E[z ~ D] f(z)
    case i <= n:
      have E[S ~ D^n] f(S(i)) = E[z ~ D] f(z)                          by hypothesis
      have fixed: fix S:
        have E[z ~ D] |f(S[n + 1 := z](i))| = E[z ~ D] |f(S(i))|       by E_congr
      have finite E[S ~ D^(n + 1)] f(S(i))                             by iid_succ_integrable
      E[S ~ D^(n + 1)] f(S(i)) = E[S ~ D^n] E[z ~ D] f(S[n + 1 := z](i))  by iid_succ
        = E[S ~ D^n] f(S(i))
qed

lemma iid_pair "A sample of two points is two independent draws"
  given f : (Z, Z) -> real, f bounded
  show E[S ~ D^2] f(S(1), S(2)) = E[x ~ D] E[y ~ D] f(x, y)
proof
  E[S ~ D^2] f(S(1), S(2)) = E[S ~ D^1] E[y ~ D] f(S(1), y)            by iid_succ
    = E[x ~ D] E[y ~ D] f(x, y)                                        by iid_coordinate
qed

lemma iid_mean "The empirical mean is unbiased"
  given f : Z -> real, f integrable under D
  show E[S ~ D^n] sum[i = 1..n] f(S(i)) = n * E[z ~ D] f(z)
proof
  have each: for all i in 1..n: E[S ~ D^n] f(S(i)) = E[z ~ D] f(z)     by iid_coordinate
  E[S ~ D^n] sum[i = 1..n] f(S(i)) = sum[i = 1..n] E[S ~ D^n] f(S(i))  by E_sum
    = sum[i = 1..n] E[z ~ D] f(z)                                      by each
qed

lemma iid_all
  given A : Z -> prop, a.s. z ~ D: A(z)
  show a.s. S ~ D^n: for all i in 1..n: A(S(i))
proof
  E[S ~ D^n] sum[i = 1..n] 1[not A(S(i))] = n * Pr[z ~ D](not A(z))    by iid_mean
    = 0                                                                by as_null
  have none: a.s. S ~ D^n: sum[i = 1..n] 1[not A(S(i))] = 0            by zero_mean
  on none, fix i:
    conclude by term_le_sum(k := i, f := j -> 1[not A(S(j))])
qed

theorem iid_factorisation "The expectation of a product of independent, integrable factors"
  given f : (real, Z) -> real, for all i in 1..n: f(i) integrable under D
  show E[S ~ D^n] prod[i = 1..n] f(i, S(i)) = prod[i = 1..n] E[z ~ D] f(i, z)
proof
  induction n
  case 0:
    conclude by iid_zero, prod_empty
  case n + 1:
    let F(S) = prod[i = 1..n] f(i, S(i))
    have last: for all S, z: prod[i = 1..n + 1] f(i, S[n + 1 := z](i)) = F(S) * f(n + 1, z)
      fix S, z
      prod[i = 1..n + 1] f(i, S[n + 1 := z](i)) = (prod[i = 1..n] f(i, S[n + 1 := z](i))) * f(n + 1, z)  by prod_succ
        = F(S) * f(n + 1, z)
    have shorter: E[S ~ D^n] F(S) = prod[i = 1..n] E[z ~ D] f(i, z)    by hypothesis
    have for all S: E[z ~ D] |prod[i = 1..n + 1] f(i, S[n + 1 := z](i))| = |F(S)| * E[z ~ D] |f(n + 1, z)|
      fix S
      conclude by last
    have finite E[S ~ D^(n + 1)] prod[i = 1..n + 1] f(i, S(i))         by iid_succ_integrable
    E[S ~ D^(n + 1)] prod[i = 1..n + 1] f(i, S(i))
      = E[S ~ D^n] E[z ~ D] prod[i = 1..n + 1] f(i, S[n + 1 := z](i))  by iid_succ
      = E[S ~ D^n] (F(S) * E[z ~ D] f(n + 1, z))                       by last
      = (prod[i = 1..n] E[z ~ D] f(i, z)) * E[z ~ D] f(n + 1, z)       by shorter
      = prod[i = 1..n + 1] E[z ~ D] f(i, z)                            by prod_succ
qed

theorem iid_product "The same, for bounded factors"
  given f : (real, Z) -> real, f bounded
  show E[S ~ D^n] prod[i = 1..n] f(i, S(i)) = prod[i = 1..n] E[z ~ D] f(i, z) by iid_factorisation

lemma iid_exp "The moment generating function of a sum of independent terms"
  given f : Z -> real, f bounded
  show E[S ~ D^n] exp(sum[i = 1..n] f(S(i))) = (E[z ~ D] exp(f(z)))^n
proof
  E[S ~ D^n] exp(sum[i = 1..n] f(S(i))) = E[S ~ D^n] prod[i = 1..n] exp(f(S(i)))  by exp_sum
    = prod[i = 1..n] E[z ~ D] exp(f(z))                                by iid_product
    = (E[z ~ D] exp(f(z)))^n                                           by prod_const
qed
